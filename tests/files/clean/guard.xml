<brickwork format="1" main="Guard">
  <import href="nodes.xml"/>
  <var name="health" type="float" value="1000" scope="agent"/>
  <var name="armed" type="bool" value="true"/>
  <tree name="Guard">
    <var name="post" type="vec3" value="4.5 1000 0"/>
    <var name="stops" type="float[]" value="0.5 1000"/>
    <var name="mood" type="Mood" value="wary"/>
    <Sequence>
      <Log _disabled="true" text="never"/>
      <Log text="Café {health} {armed} {post} {stops} {mood}"/>
      <If test="health &lt; 2000 &amp;&amp; armed" abort="self">
        <Café speed="2.5" loud="true" rounds="1000" mood="calm" at="{post}"/>
      </If>
      <Repeat count="2"><Rest/></Repeat>
      <Script code="armed = health &lt; 5 &amp;&amp; true"/>
    </Sequence>
  </tree>
</brickwork>
