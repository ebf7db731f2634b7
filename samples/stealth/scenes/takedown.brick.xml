<!-- Knocks Brandt out, and drags him across the yard. -->
<brick format="1" layer="mission">
  <uses href="../heist.brick.xml"/>
  <import href="script.xml"/>

  <override entity="player" property="tree" value="Takedown"/>

  <tree name="Takedown">
    <Scripted>
      <Sequence>
        <Wait seconds="25"/>
        <SetBool entity="{Find('brandt')}" property="down" value="true"/>
        <Place entity="{Find('brandt')}" at="18 3 0"/>
      </Sequence>
    </Scripted>
  </tree>

  <test name="a silent partner is looked for, and his body starts a search" entity="ames" dt="0.05">
    <tick count="595"/>
    <expect test="lead == nothing"/>
    <tick count="10"/>
    <expect test="lead == partner"/>
    <tick count="200"/>
    <expect test="alertness == searching"/>
    <tick count="600"/>
    <expect test="alertness == calm and not hunting"/>
  </test>
</brick>
