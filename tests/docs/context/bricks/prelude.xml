<brickwork format="1">
  <import href="brickwork:scene"/>
  <type name="Servant"><property name="pace" type="float" default="1"/></type>
  <type name="Switch"><event name="Used"/></type>
  <tree name="Watch"><Wait seconds="1"/></tree>
</brickwork>
