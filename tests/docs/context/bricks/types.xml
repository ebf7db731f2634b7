<brickwork format="1">
  <import href="brickwork:scene"/>
  <type name="Servant"><property name="pace" type="float" default="1"/></type>
  <type name="Guard" extends="Servant">
    <property name="health" type="int"/>
    <property name="watches" type="entity"/>
  </type>
  <type name="Switch"><event name="Used"/></type>
</brickwork>
