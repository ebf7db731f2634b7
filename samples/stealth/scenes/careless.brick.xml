<!-- Runs across the yard and in at the front door. -->
<brick format="1" layer="mission">
  <uses href="../heist.brick.xml"/>
  <import href="script.xml"/>

  <override entity="player" property="tree" value="Careless"/>

  <tree name="Careless">
    <Scripted>
      <Sequence>
        <Wait seconds="6"/>
        <SetStance stance="running"/>
        <MoveTo target="12 10 0" speed="4"/>
        <MoveTo target="25.2 20 0" speed="4"/>
        <SetStance stance="standing"/>
      </Sequence>
    </Scripted>
  </tree>

  <test name="a careless route is detected" entity="player" dt="0.05">
    <tick count="1400"/>
    <expect test="worst == detected and down and not escaped"/>
  </test>
</brick>
