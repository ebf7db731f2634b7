<!-- Throws a bottle over the wall while Ames and Brandt talk. -->
<brick format="1" layer="mission">
  <uses href="../heist.brick.xml"/>
  <import href="script.xml"/>

  <override entity="player" property="tree" value="Bottle"/>

  <tree name="Bottle">
    <Scripted>
      <Sequence>
        <Wait seconds="9"/>
        <MakeSoundAt sound="Bottle" at="3 10 0"/>
      </Sequence>
    </Scripted>
  </tree>

  <test name="the nearer of two who talk checks, and the talk goes on" entity="ames" dt="0.05">
    <tick count="200"/>
    <expect test="talk == checking and lead == sound"/>
    <tick count="400"/>
    <expect test="talk == talking and lead == nothing and distance(Position(self), post) &lt; 3"/>
  </test>

  <test name="the other waits" entity="brandt" dt="0.05">
    <tick count="300"/>
    <expect test="talk == waiting and Position(self) == post"/>
  </test>
</brick>
