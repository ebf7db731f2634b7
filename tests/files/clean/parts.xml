<root BTCPP_format="4">
  <BehaviorTree ID="Rest">
    <Parallel success_count="1" failure_count="1">
      <Sleep msec="1000"/>
      <Precondition if="level &lt; 5 &amp;&amp; ready" else="FAILURE"><AlwaysSuccess name="Café"/></Precondition>
    </Parallel>
  </BehaviorTree>
</root>
