<brickwork format="1">
  <action name="Stand"/>

  <tree name="Guard">
    <Selector _id="choose">
      <If _id="relieved" test="now() >= 6" abort="both">
        <Wait _id="rest" seconds="60"/>
      </If>
      <Stand _id="stand"/>
    </Selector>
  </tree>
</brickwork>
