<brickwork format="1">
  <action name="Go"/>
  <var name="hp" type="int"/>
  <tree name="Guard">
    <Selector _id="choose">
      <Sequence _id="fight">
        <Fail _id="peace"/>
      </Sequence>
      <Sequence _id="rest" _label="Rest">
        <Go _id="go"/>
        <Wait _id="nap" seconds="2"/>
      </Sequence>
    </Selector>
  </tree>
</brickwork>
