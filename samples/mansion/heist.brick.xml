<brick format="1" layer="mission" doc="A thief goes for the jewels, and trips the alarm.">
  <uses href="mansion.brick.xml"/>
  <uses href="staff.brick.xml"/>

  <override entity="chandelier" property="on" value="false"/>
  <override entity="watchman" property="health" value="80"/>
  <entity id="tripwire" type="Trigger" name="Tripwire" parent="study" position="5.5 3 0">
    <property name="once" value="true"/>
  </entity>
  <connect from="tripwire" event="Entered" to="watchman" input="Alarm"/>
  <connect from="tripwire" event="Entered" to="chandelier" input="TurnOn"/>
  <entity id="thief" name="Thief" parent="gate" tree="Steal"/>

  <tree name="Steal">
    <var name="why" type="WalkResult"/>
    <Sequence>
      <IfElse>
        <MoveTo target="{Position(Find('safe'))}" speed="2" within="1.2" reason="{why}"/>
        <Sequence>
          <SetInt entity="{Find('safe')}" property="jewels" value="0"/>
          <Log text="Got them."/>
          <MoveTo target="{Position(Find('gate'))}" speed="4"/>
          <Log text="Away."/>
        </Sequence>
        <Log text="No way in: {why}."/>
      </IfElse>
      <Rest/>
    </Sequence>
  </tree>

  <test name="the thief takes the jewels, and the alarm brings the watchman" entity="watchman">
    <expect test="not GetBool(Find('chandelier'), 'on')"/>
    <tick count="150"/>
    <expect test="alarmed and GetBool(Find('chandelier'), 'on')"/>
    <tick count="150"/>
    <expect test="GetInt(watches, 'jewels') == 0 and not alarmed"/>
    <expect test="distance(Position(Find('thief')), Position(Find('gate'))) &lt; 0.5"/>
  </test>
  <test name="in winter the study is locked" entity="thief">
    <switch brick="winter.brick.xml"/>
    <tick count="20"/>
    <expect test="why == locked"/>
  </test>
  <test name="in winter the watchman sings, and still makes his rounds">
    <switch brick="winter.brick.xml"/>
    <tick count="100"/>
    <expect test="Position(Find('watchman')).x > 6"/>
  </test>
  <test name="winter leaves no trace, and the thief's work stays">
    <tick count="150"/>
    <switch brick="winter.brick.xml"/>
    <expect test="Find('snowman') != none and Find('crate') == none"/>
    <tick count="10"/>
    <switch brick="winter.brick.xml" on="false"/>
    <expect test="Find('snowman') == none and Find('crate') != none"/>
    <expect test="GetInt(Find('safe'), 'jewels') == 0"/>
  </test>
</brick>
