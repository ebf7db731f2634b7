<brickwork format="1">
  <import href="brickwork:scene"/>
  <type name="Crate" extends="Mesh">
    <property name="weight" type="float" default="1.5" min="0.5" max="1000"/>
    <property name="count" type="int" default="1000"/>
    <property name="open" type="bool" default="true"/>
    <property name="near" type="entity[]"/>
    <property name="label" type="string" default="Café"/>
    <input name="Kick"/>
  </type>
</brickwork>
