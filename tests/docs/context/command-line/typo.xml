<brickwork format="1">
  <tree name="Guard">
    <Wiat seconds="2"/>
  </tree>
</brickwork>
