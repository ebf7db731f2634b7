<!-- Is caught in the study, holds out for ten seconds, and vanishes. -->
<brick format="1" layer="mission">
  <uses href="../heist.brick.xml"/>
  <import href="script.xml"/>

  <override entity="player" property="tree" value="Cornered"/>
  <override entity="player" property="health" value="100"/>

  <tree name="Cornered">
    <Scripted>
      <Sequence>
        <Place entity="{self}" at="22 18 0"/>
        <SetStance stance="standing"/>
        <Send entity="{Find('study_door')}" input="Open"/>
        <MakeSound sound="Running"/>
        <WaitUntil test="worst == detected"/>
        <MoveTo target="25.2 20 0" speed="3"/>
        <Wait seconds="10"/>
        <Place entity="{self}" at="1.5 22 0"/>
        <SetStance stance="crouching"/>
      </Sequence>
    </Scripted>
  </tree>

  <test name="the nearest goes in, searches, and stands down" entity="dunn" dt="0.05">
    <tick count="240"/>
    <expect test="duty == engage and Id(AreaAt(Position(self))) == 'study'"/>
    <tick count="300"/>
    <expect test="alertness == searching and role == 'searcher'"/>
    <tick count="500"/>
    <expect test="alertness == calm and role == ''"/>
  </test>

  <test name="one from the yard covers a way out" entity="ames" dt="0.05">
    <tick count="240"/>
    <expect test="duty == cover and distance(Position(self), Position(duty_choke)) &lt; 2"/>
  </test>
</brick>
