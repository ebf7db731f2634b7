<!-- A tree that gets a decision table, and a copy with constant ports. -->
<brickwork format="1" main="Sentry">
  <var name="fire" type="int" value="3"/>
  <action name="Work">
    <in name="pace" type="int" default="1"/>
    <state name="ticket" type="int"/>
  </action>

  <tree name="Round">
    <in name="pace" type="int"/>
    <Work pace="{pace}"/>
  </tree>
  <tree name="Sentry">
    <Selector>
      <If test="fire &lt; 2" abort="both"><Work/></If>
      <If test="fire > 5" abort="both"><Work/></If>
      <Round pace="2"/>
    </Selector>
  </tree>
</brickwork>
