<!-- Stands on the terrace, where no guard can follow. -->
<brick format="1" layer="mission">
  <uses href="../heist.brick.xml"/>
  <import href="script.xml"/>

  <override entity="player" property="tree" value="Terrace"/>
  <override entity="player" property="health" value="100"/>

  <tree name="Terrace">
    <Scripted>
      <Sequence>
        <Place entity="{self}" at="31.6 3.4 2.5"/>
        <SetStance stance="standing"/>
        <MakeSound sound="Running"/>
      </Sequence>
    </Scripted>
  </tree>

  <test name="a guard from indoors finds a line of fire" entity="dunn" dt="0.05">
    <tick count="300"/>
    <expect test="duty == vantage and threat_visible and Position(self).z &lt; 1"/>
  </test>
</brick>
