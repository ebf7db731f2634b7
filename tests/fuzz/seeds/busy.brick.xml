<!-- Calls the modules' nodes within a few updates, with values that the fuzzer's game writes. -->
<brick format="1" layer="location">
  <import href="brickwork:perception"/>
  <import href="brickwork:interaction"/>
  <var name="spot" type="vec3" value="3 1 0" scope="world"/>
  <var name="amount" type="float" value="2" scope="world"/>

  <senses name="Keen">
    <cone name="ahead" angle="90" range="0 12" time="0.5 1"/>
    <partners distance="6" together="0.2" silence="0.5"/>
  </senses>
  <stance name="low" bones="0.5 1" needs="1"/>
  <sound name="Creak" radius="10"/>
  <change name="Pried" type="Box" property="pried"/>
  <role name="scout" count="1"/>
  <conversation name="Gossip" seconds="1"><line text="One."/><line text="Two."/></conversation>

  <type name="Box"><property name="pried" type="bool"/></type>
  <type name="Watchman" extends="Guard" tree="Watch">
    <property name="senses" type="string" default="Keen"/>
    <property name="stance" type="string" default="low"/>
  </type>
  <type name="Guest" extends="Actor" tree="Dine">
    <posture name="sit" from="stand"/>
    <need name="hunger" seconds="100" start="0.3"/>
  </type>
  <type name="Stool">
    <slot name="seat" posture="sit"/>
    <interaction name="Sit" seconds="2"><constraint posture="sit" slot="any"/></interaction>
  </type>
  <type name="Bun" extends="Carryable">
    <interaction name="Eat" seconds="1">
      <constraint hand="target" posture="stand sit"/>
      <satisfies need="hunger" gain="0.6"/>
    </interaction>
  </type>

  <tree name="Meddle">
    <var name="made" type="entity"/>
    <Sequence>
      <ForceSuccess><Spawn type="Box" at="{spot}" heading="{amount}" entity="{made}"/></ForceSuccess>
      <ForceSuccess><Attach entity="{made}" to="{Find('room')}"/></ForceSuccess>
      <ForceSuccess><Place entity="{Find('door')}" at="{spot}" heading="{amount}"/></ForceSuccess>
      <ForceSuccess><Send entity="{Find('door')}" input="Toggle"/></ForceSuccess>
      <ForceSuccess><SetBool entity="{Find('box')}" property="pried" value="true"/></ForceSuccess>
      <ForceSuccess><SetVec3 entity="{Find('room')}" property="size" value="{spot * 3}"/></ForceSuccess>
      <ForceSuccess><SetFloat entity="{Find('lamp')}" property="range" value="{amount}"/></ForceSuccess>
      <ForceSuccess><Log text="{Children(Parent(made))} {Is(made, 'Box')} {Heading(made)} {LightAt(spot)} {PathLength(spot)}"/></ForceSuccess>
      <ForceSuccess><CanSee target="{made}"/></ForceSuccess>
      <ForceSuccess><IsClear from="0 0 1" to="{spot}"/></ForceSuccess>
      <ForceSuccess><Timeout seconds="0.4"><Follow target="{made}" speed="{amount}"/></Timeout></ForceSuccess>
      <ForceSuccess><Face target="{spot}" speed="9000"/></ForceSuccess>
      <ForceSuccess><Destroy entity="{made}"/></ForceSuccess>
    </Sequence>
  </tree>
  <tree name="Watch">
    <Sequence>
      <ForceSuccess><ClaimChoke around="{spot}"/></ForceSuccess>
      <ForceSuccess><Reveal target="{Find('thief')}" at="{spot}"/></ForceSuccess>
      <ForceSuccess><RaiseAlarm radius="{amount}"/></ForceSuccess>
      <ForceSuccess><MakeSoundAt sound="Creak" at="{spot}"/></ForceSuccess>
      <ForceSuccess><TakeRole role="scout" near="{spot}"/></ForceSuccess>
      <ForceSuccess><StartTalk conversation="Gossip" with="{[Find('berg')]}"/></ForceSuccess>
      <ForceSuccess><Log text="{AreaAt(spot)} {AwarenessOf(Find('thief'))}"/></ForceSuccess>
      <ForceSuccess><Wait seconds="0.4"/></ForceSuccess>
      <ForceSuccess><Engage/></ForceSuccess>
      <ForceSuccess><EndTalk/></ForceSuccess>
      <ForceSuccess><DropRole/></ForceSuccess>
      <ForceSuccess><DropLead/></ForceSuccess>
      <ForceSuccess><SetStance stance="low"/></ForceSuccess>
      <ForceSuccess><Wait seconds="0.9"/></ForceSuccess>
      <ForceSuccess><Disengage/></ForceSuccess>
    </Sequence>
  </tree>
  <tree name="Dine">
    <Sequence>
      <ForceSuccess><Push interaction="Eat" target="{Find('bun')}"/></ForceSuccess>
      <ForceSuccess><ChangeNeed need="hunger" by="{amount}"/></ForceSuccess>
      <ForceSuccess><Wait seconds="0.9"/></ForceSuccess>
      <ForceSuccess><Log text="{WhyNot(self, 'Sit', Find('stool'), true)} {Posture(self)} {Seat(self)} {Held(self)} {Company(self)}"/></ForceSuccess>
      <ForceSuccess><Push interaction="Sit" target="{Find('stool')}"/></ForceSuccess>
      <ForceSuccess><IsQueued interaction="Sit"/></ForceSuccess>
      <ForceSuccess><Finish/></ForceSuccess>
      <ForceSuccess><Wait seconds="0.9"/></ForceSuccess>
      <ForceSuccess><Cancel/></ForceSuccess>
    </Sequence>
  </tree>

  <block id="floor" vertices="-2 -2, 6 -2, 6 4, -2 4" bottom="-0.2" top="0"/>
  <entity id="room" type="Area" position="4 0 0"/>
  <entity id="gap" type="Choke" position="2 0 0"/>
  <entity id="door" type="Door" position="2 0 0"/>
  <entity id="lamp" type="Light" position="3 0 2"/>
  <entity id="mat" type="Trigger" position="1 0 0"/>
  <entity id="box" type="Box" position="1 1 0"/>
  <entity id="thief" type="Target" tree="Meddle" position="4 0 0">
    <property name="stance" value="low"/>
  </entity>
  <entity id="ames" type="Watchman" position="-1 0 0"/>
  <entity id="berg" type="Watchman" position="-1 1 0"/>
  <entity id="stool" type="Stool" position="5 3 0"/>
  <entity id="bun" type="Bun" position="4 3 0"/>
  <entity id="ann" type="Guest" position="3 3 0"/>
</brick>
