<brickwork format="1">
  <action name="Reload">
    <inout name="ammo" type="int"/>
    <state name="left" type="int" value="30"/>
  </action>
  <event name="Damaged"><in name="amount" type="float"/></event>
  <var name="health" type="float" host="true"/>
  <var name="ammo" type="int"/>
  <tree name="Guard"><Reload ammo="{ammo}"/></tree>
</brickwork>
