<!-- Leaves the back door open and the porch dark. -->
<brick format="1" layer="mission">
  <uses href="../heist.brick.xml"/>
  <import href="script.xml"/>

  <override entity="player" property="tree" value="Traces"/>

  <tree name="Traces">
    <Scripted>
      <Sequence>
        <Send entity="{Find('porch_lamp')}" input="TurnOff"/>
        <WaitUntil test="Position(Find('egan')).y &lt; 15"/>
        <MoveTo target="24 25.5 0" speed="1.6"/>
        <Send entity="{Find('back_door')}" input="Open"/>
        <Place entity="{self}" at="1.5 22 0"/>
      </Sequence>
    </Scripted>
  </tree>

  <test name="guards put right what they notice" entity="player" dt="0.05">
    <tick count="20"/>
    <expect test="not GetBool(Find('porch_lamp'), 'on')"/>
    <tick count="640"/>
    <expect test="GetBool(Find('porch_lamp'), 'on') and GetBool(Find('back_door'), 'open')"/>
    <tick count="540"/>
    <expect test="not GetBool(Find('back_door'), 'open') and worst == unaware"/>
  </test>
</brick>
