<brickwork format="1">
  <tree name="Wave"><in name="number" type="int"/><Succeed/></tree>
</brickwork>
