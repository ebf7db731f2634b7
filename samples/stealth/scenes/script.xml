<!-- What the scripted intruders share. -->
<brickwork format="1" library="true">
  <import href="../sentry.xml"/>

  <var name="worst" type="Awareness" scope="world" doc="The most that any guard has made of the intruder."/>

  <tree name="Scripted" doc="Runs its child once, and keeps the score meanwhile.">
    <Every seconds="0">
      <If test="int(AwarenessOf(self)) > int(worst)">
        <Script code="worst = AwarenessOf(self)"/>
      </If>
      <Sequence>
        <ForceSuccess><If test="not down" abort="self"><Slot/></If></ForceSuccess>
        <Loop><Wait seconds="60"/></Loop>
      </Sequence>
    </Every>
  </tree>
</brickwork>
