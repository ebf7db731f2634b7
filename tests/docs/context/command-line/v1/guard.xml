<brickwork format="1">
  <action name="Walk"/>
  <var name="hp" type="int"/>

  <tree name="Guard">
    <Sequence _id="round" _label="Patrol">
      <Script _id="heal" code="hp += 1"/>

      <Walk _id="k3f9"/>
    </Sequence>
  </tree>
</brickwork>
