<brickwork format="1">
  <action name="Patrol"/>
  <action name="Investigate"><in name="at" type="vec3"/></action>
  <action name="OpenDoor"><in name="door" type="entity"/></action>
  <event name="Noise"><in name="where" type="vec3"/></event>
  <var name="health" type="int"/>
  <var name="spot" type="vec3"/>
  <var name="door" type="entity"/>
</brickwork>
