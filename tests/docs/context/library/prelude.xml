<brickwork format="1">
  <function name="PositionOf" returns="vec3"><in name="who" type="entity"/></function>
  <action name="GoBack"/>
  <var name="target" type="entity"/>
  <var name="foes" type="entity[]"/>
  <var name="here" type="vec3"/>
  <var name="post" type="vec3"/>
  <var name="arrived" type="float"/>
  <var name="health" type="float"/>
</brickwork>
