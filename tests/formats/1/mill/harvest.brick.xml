<brick format="1" layer="ambient">
  <uses href="mill.brick.xml"/>

  <type name="Hand" extends="Miller" tree="Help"/>
  <tree name="Help">
    <Sequence>
      <Wait seconds="2.5"/>
      <Log text="The cat is gone: {Find('cat') == none}"/>
      <Wait seconds="1000"/>
    </Sequence>
  </tree>

  <entity id="hand" type="Hand"/>
  <override entity="miller" property="load" value="10"/>
  <delete entity="cat"/>
</brick>
