<brickwork format="1">
  <action name="Reload">
    <inout name="ammo" type="int"/>
    <state name="left" type="int" value="30"/>
  </action>
  <var name="health" type="float"/>
  <event name="Damaged"><in name="amount" type="float"/></event>
</brickwork>
