<brickwork format="1">
  <action name="Go"/>
  <tree name="Guard">
    <Selector _id="choose">
      <Sequence _id="fight">
        <Fail _id="peace"/>
        <Go _id="go"/>
      </Sequence>
      <Sequence _id="rest" _label="Rest">

        <Wait _id="nap" seconds="3"/>
      </Sequence>
    </Selector>
  </tree>
</brickwork>
