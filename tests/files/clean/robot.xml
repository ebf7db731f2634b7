<root BTCPP_format="4" main_tree_to_execute="Main">
  <include path="parts.xml"/>
  <BehaviorTree ID="Main">
    <Sequence>
      <Script code="level := 3; ready := level &lt; 5 &amp;&amp; true"/>
      <Action ID="Café" speed="2.5" loud="true" rounds="1000" goal="{level}"/>
      <Repeat num_cycles="2"><SubTree ID="Rest" _autoremap="true"/></Repeat>
      <Timeout msec="1000"><Café speed="1000" loud="false" rounds="1" goal="2" _skipIf="level &lt; 1"/></Timeout>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Café">
      <input_port name="speed" type="double"/>
      <input_port name="loud" type="bool"/>
      <input_port name="rounds" type="int"/>
      <input_port name="goal" type="int"/>
      <input_port name="reach" type="double" default="1.5"/>
    </Action>
  </TreeNodesModel>
</root>
