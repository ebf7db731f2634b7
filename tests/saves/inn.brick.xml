<!-- A small level in which, after eight seconds, every kind of state is under way. -->
<brick format="1" layer="mission">
  <import href="brickwork:perception"/>
  <import href="brickwork:interaction"/>

  <senses name="Keen" barks="Voice" hold="2" decay="0.1">
    <cone name="ahead" angle="60" range="0 12" time="3 5"/>
    <partners distance="6" together="2" silence="5"/>
  </senses>
  <stance name="lurking" bones="0.5 1" needs="1"/>
  <sound name="Creak" radius="10" priority="2"/>
  <change name="Pried" type="Chest" property="pried"/>
  <role name="scout" count="1"/>
  <difficulty name="Harsh" sight="0.9"/>
  <barks name="Voice">
    <bark event="Idle" gap="3">
      <tier><line text="Cold."/><line text="Dark."/><line text="Late."/><line text="Damp."/></tier>
    </bark>
  </barks>
  <conversation name="Gossip" seconds="4">
    <line text="One."/>
    <line text="Two."/>
    <line text="Three."/>
    <line text="Four."/>
  </conversation>

  <type name="Chest">
    <property name="pried" type="bool" default="false"/>
  </type>
  <type name="Watchman" extends="Guard" tree="Watch">
    <property name="senses" type="string" default="Keen"/>
    <property name="friend" type="entity"/>
  </type>

  <tree name="Watch">
    <var name="friend" type="entity"/>
    <Sequence>
      <Wait seconds="0.5"/>
      <Engage/>
      <ForceSuccess><StartTalk conversation="Gossip" with="{[friend]}"/></ForceSuccess>
      <Loop>
        <Sequence>
          <ForceSuccess><TakeRole role="scout"/></ForceSuccess>
          <Bark event="Idle"/>
        </Sequence>
      </Loop>
    </Sequence>
  </tree>

  <tree name="Lurk">
    <Sequence>
      <SetDifficulty difficulty="Harsh"/>
      <Wait seconds="7"/>
      <MakeSoundAt sound="Creak" at="0 -20 0"/>
      <MoveTo target="5 -3 0" speed="0.2"/>
      <Wait seconds="1000"/>
    </Sequence>
  </tree>

  <type name="Guest" extends="Actor">
    <property name="mug" type="entity"/>
    <property name="goal" type="entity"/>
    <actor think="1" pause="0.5"/>
    <posture name="sit" from="stand"/>
    <posture name="lie" from="sit"/>
    <need name="thirst" seconds="100" start="0.3"/>
    <need name="rest" seconds="200" start="0.6"/>
    <interaction name="Chat" social="true" seconds="20">
      <constraint posture="stand sit"/>
    </interaction>
  </type>
  <type name="Bench">
    <slot name="left" posture="sit" position="0 0.5"/>
    <slot name="right" posture="sit" position="0 -0.5"/>
    <interaction name="Rest" seconds="20" body="Doze">
      <constraint posture="sit" slot="any"/>
      <satisfies need="rest" gain="0.4"/>
    </interaction>
  </type>
  <type name="Table">
    <surface position="0 0 0.75" size="0.6 0.6" places="2"/>
  </type>
  <type name="Mug" extends="Carryable">
    <interaction name="Drink" seconds="15">
      <constraint hand="target"/>
      <satisfies need="thirst" gain="0.6"/>
      <subaction name="Sip" tree="Swallow" seconds="20"/>
    </interaction>
  </type>

  <tree name="Doze">
    <Sequence><Wait seconds="10"/><Log text="zzz"/></Sequence>
  </tree>
  <tree name="Swallow">
    <Sequence><Wait seconds="10"/><Log text="gulp"/></Sequence>
  </tree>
  <tree name="Regular">
    <var name="mug" type="entity"/>
    <var name="goal" type="entity"/>
    <Sequence>
      <Push interaction="Drink" target="{mug}"/>
      <Do interaction="Rest" target="{goal}"/>
      <Log text="rested"/>
      <Wait seconds="1000"/>
    </Sequence>
  </tree>
  <tree name="Talker">
    <var name="goal" type="entity"/>
    <Sequence>
      <Do interaction="Chat" target="{goal}"/>
      <Wait seconds="1000"/>
    </Sequence>
  </tree>
  <tree name="Latecomer">
    <var name="goal" type="entity"/>
    <Sequence>
      <Do interaction="Rest" target="{goal}"/>
      <Wait seconds="1000"/>
    </Sequence>
  </tree>
  <tree name="Linger">
    <Wait seconds="1000"/>
  </tree>

  <entity id="yard" type="Area" position="5 0 0"/>
  <entity id="gate" type="Choke" position="2 0 0"/>
  <entity id="chest" type="Chest" position="4 -22 0"/>
  <entity id="thief" type="Target" tree="Lurk" position="5 0 0">
    <property name="stance" value="lurking"/>
  </entity>
  <entity id="sentry" type="Watchman"/>
  <entity id="porter" type="Watchman" position="0 -22 0"/>
  <entity id="groom" type="Watchman" position="0 20 0">
    <property name="friend" value="cook"/>
  </entity>
  <entity id="cook" type="Watchman" position="1 20 0"/>

  <entity id="bench" type="Bench" position="30 0 0"/>
  <entity id="table" type="Table" position="32 2 0"/>
  <entity id="mug" type="Mug" position="32 2 0.75"/>
  <entity id="ann" type="Guest" tree="Regular" position="33 2 0">
    <property name="mug" value="mug"/>
    <property name="goal" value="bench"/>
  </entity>
  <entity id="bob" type="Guest" tree="Latecomer" position="48 0 0">
    <property name="goal" value="bench"/>
    <property name="autonomous" value="false"/>
  </entity>
  <entity id="carl" type="Guest" tree="Talker" position="30 10 0">
    <property name="goal" value="dora"/>
    <property name="autonomous" value="false"/>
  </entity>
  <entity id="dora" type="Guest" tree="Linger" position="32 10 0">
    <property name="autonomous" value="false"/>
  </entity>
</brick>
