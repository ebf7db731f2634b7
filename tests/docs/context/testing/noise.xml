<brickwork format="1">
  <event name="Noise"><in name="where" type="vec3"/></event>
  <tree name="Sleeper">
    <StateMachine>
      <State name="Calm"><Start tree="Nap"/><Transition event="Noise" to="Search"/></State>
      <State name="Search"/>
    </StateMachine>
  </tree>
  <tree name="Nap"><Wait seconds="9"/></tree>
  <tree name="Hears" on="Noise"><Stop tree="Nap"/></tree>
</brickwork>
