<brickwork format="1">
  <action name="Walk"/>
  <var name="health" type="int"/>

  <tree name="Guard">
    <Sequence _id="round" _label="Patrol">
      <Script _id="heal" code="health += 1"/>

      <Walk _id="p2x7"/>
    </Sequence>
  </tree>
</brickwork>
