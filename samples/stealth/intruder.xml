<brickwork format="1" library="true">
  <import href="brickwork:perception"/>

  <type name="Intruder" extends="Target" doc="A target that the sentries can shoot.">
    <property name="stance" type="string" default="crouching"/>
    <property name="health" type="int" default="12" min="0" doc="The hits that it can take."/>
  </type>
</brickwork>
