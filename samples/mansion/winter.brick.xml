<brick format="1" layer="ambient" doc="A season for either mission. It can be compiled after the game has shipped.">
  <uses href="mansion.brick.xml"/>
  <uses href="staff.brick.xml"/>

  <type name="Snowman" extends="Mesh">
    <property name="size" default="1 1 1.8"/>
  </type>
  <tree name="Carol">
    <Sequence>
      <Log text="Fa la la."/>
      <Rounds/>
    </Sequence>
  </tree>

  <entity id="snowman" type="Snowman" name="Snowman" parent="garden" position="7 -7 0"/>
  <block id="snowdrift" parent="garden" position="1 -4 0" vertices="0 0, 3 0, 3 1.5, 0 1.5" top="0.9"/>
  <override entity="watchman" property="tree" value="Carol"/>
  <override entity="study_door" property="locked" value="true"/>
  <override entity="moon" property="level" value="0.4"/>
  <delete entity="crate"/>
</brick>
