<!-- The mission to play: take the ledger from the study, and get back to the west lane. The player
     has no tree; the game, or the editor, moves it. -->
<brick format="1" layer="mission">
  <uses href="watch.brick.xml"/>
  <import href="intruder.xml"/>

  <type name="Mission" tree="Mission">
    <input name="Take"/>
    <input name="Leave"/>
  </type>

  <var name="taken" type="bool" scope="world"/>
  <var name="escaped" type="bool" scope="world" host="true"/>

  <tree name="Mission">
    <Sequence>
      <WaitFor event="Take"/>
      <Script code="taken = true"/>
      <Log text="The ledger is taken."/>
      <Destroy entity="{Find('ledger')}"/>
      <WaitFor event="Leave" test="taken"/>
      <Script code="escaped = true"/>
      <Log text="The intruder is away with the ledger."/>
      <WaitUntil test="not escaped"/>
    </Sequence>
  </tree>

  <entity id="mission" type="Mission" name="Mission"/>
  <entity id="player" type="Intruder" name="Player" position="1.5 22 0"/>
  <entity id="ledger" type="Mesh" name="Ledger" position="26.4 20 0.9">
    <property name="size" value="0.3 0.4 0.08"/>
    <property name="solid" value="false"/>
  </entity>
  <entity id="at_desk" type="Trigger" position="25.4 20 0">
    <property name="only" value="Intruder"/>
  </entity>
  <entity id="way_out" type="Trigger" position="1.5 22 0">
    <property name="size" value="2.5 3 2"/>
    <property name="only" value="Intruder"/>
  </entity>
  <connect from="at_desk" event="Entered" to="mission" input="Take"/>
  <connect from="way_out" event="Entered" to="mission" input="Leave"/>
</brick>
