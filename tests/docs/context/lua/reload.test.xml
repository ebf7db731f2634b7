<brickwork format="1">
  <import href="weapons.xml"/>
  <event name="Fumbled"><in name="missing" type="int"/></event>
  <var name="ammo" type="int" value="2"/>
  <var name="dropped" type="int"/>
  <tree name="Count" on="Fumbled"><Script code="dropped = missing"/></tree>

  <tree name="Calm"><Reload ammo="{ammo}"/></tree>
  <test name="loads a round in each tick" tree="Calm">
    <tick count="5" status="success"/>
    <expect test="ammo == 6"/>
  </test>

  <tree name="Hurried"><Timeout seconds="0.1"><Reload ammo="{ammo}"/></Timeout></tree>
  <test name="fumbles when it is halted" tree="Hurried">
    <tick count="2" status="failure"/>
    <expect test="dropped == 3"/>
  </test>
</brickwork>
