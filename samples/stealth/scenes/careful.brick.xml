<!-- Keeps low, waits for Egan to turn the corner, and shuts the door behind him. -->
<brick format="1" layer="mission">
  <uses href="../heist.brick.xml"/>
  <import href="script.xml"/>

  <override entity="player" property="tree" value="Careful"/>

  <tree name="Careful">
    <Scripted>
      <Sequence>
        <WaitUntil test="Position(Find('egan')).y &lt; 23"/>
        <MoveTo target="24 22.5 0" speed="1.6"/>
        <Send entity="{Find('back_door')}" input="Close"/>
        <MoveTo target="25.2 20 0" speed="1.6"/>
        <MoveTo target="24 25.5 0" speed="1.6"/>
        <Send entity="{Find('back_door')}" input="Close"/>
        <MoveTo target="1.5 22 0" speed="1.6"/>
      </Sequence>
    </Scripted>
  </tree>

  <test name="a careful route is never noticed" entity="player" dt="0.05">
    <tick count="1400"/>
    <expect test="escaped and worst == unaware"/>
  </test>
</brick>
