<brickwork format="1">
  <tree name="T">
    <Sequence>
      <Bark event="Heard"/> <!-- unknown-node: brickwork:perception -->
      <MoveTo target="1 2 3"/> <!-- unknown-node: brickwork:scene -->
    </Sequence>
  </tree>
  <sound name="Thud" radius="3"/> <!-- misplaced: brickwork:perception -->
</brickwork>
