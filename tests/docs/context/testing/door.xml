<brickwork format="1">
  <var name="health" type="int" value="5"/>
  <tree name="Door">
    <StateMachine>
      <Transition test="health == 0" to="Broken"/>
      <State name="Shut"><Creak/><Transition after="finish" to="Open"/></State>
      <State name="Open"><Wait seconds="1"/></State>

      <State name="Broken"/>
    </StateMachine>
  </tree>
  <tree name="Creak"><Log text="Creak."/></tree>
  <test name="opens" tree="Door"><tick count="3" status="running"/></test>
</brickwork>
