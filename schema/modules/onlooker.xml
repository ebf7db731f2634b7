<brickwork format="1" library="true" doc="What the tests of a brick need.">
  <tree name="Onlooker" doc="Runs in a test that names no entity and no tree.">
    <WaitUntil test="false"/>
  </tree>
</brickwork>
