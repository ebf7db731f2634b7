<brickwork format="1" main="Top">
  <import href="robot.xml"/>
  <tree name="Top"><Main/></tree>
</brickwork>
