<!-- Who lives here: their postures, their needs, and what they do with each other. A day takes
     about twenty minutes. -->
<brickwork format="1">
  <import href="brickwork:interaction"/>

  <type name="Person" extends="Actor" tree="Resident">
    <property name="hunger" type="float" default="0.8" min="0" max="1" doc="Where the need starts."/>
    <property name="thirst" type="float" default="0.8" min="0" max="1" doc="Where the need starts."/>
    <property name="energy" type="float" default="0.9" min="0" max="1" doc="Where the need starts."/>
    <property name="fun" type="float" default="0.7" min="0" max="1" doc="Where the need starts."/>
    <property name="company" type="float" default="0.8" min="0" max="1" doc="Where the need starts."/>

    <posture name="sit" from="stand"/>
    <posture name="lie" from="sit" seconds="2" carries="false"/>

    <need name="hunger" seconds="700" weight="1.5"/>
    <need name="thirst" seconds="400" weight="1.2"/>
    <need name="energy" seconds="1200" weight="0.6"/>
    <need name="fun" seconds="400"/>
    <need name="company" seconds="500"/>
    <need name="comfort" seconds="400" start="0.7" weight="0.7"/>

    <interaction name="Chat" social="true" seconds="30">
      <constraint posture="stand sit"/>
      <satisfies need="company" gain="0.6"/>
      <satisfies need="fun" gain="0.1"/>
      <subaction name="Nod" seconds="1" weight="3"/>
      <subaction name="Joke" tree="Joke" check="IsCheerful" seconds="3"/>
      <subaction name="Gesture" seconds="2">
        <constraint hands="free"/>
      </subaction>
    </interaction>
  </type>

  <event name="Order" doc="Tells one of them what to do. The two entities go by their ids.">
    <in name="who" type="string"/>
    <in name="what" type="string"/>
    <in name="with" type="string"/>
  </event>

  <tree name="Resident" doc="Needs and orders move a resident, so its own tree only waits.">
    <Unoccupied/>
  </tree>

  <tree name="Obey" on="Order">
    <If test="Id(self) == who">
      <Sequence>
        <If test="not CanStart(self, what, Find(with))" else="success">
          <Log text="{WhyNot(self, what, Find(with))}"/>
        </If>
        <Push interaction="{what}" target="{Find(with)}"/>
      </Sequence>
    </If>
  </tree>

  <tree name="IsCheerful">
    <Check test="Need(self, 'fun') > 0.5"/>
  </tree>

  <tree name="Joke">
    <var name="listener" type="entity"/>
    <ForEach in="{Company(self)}" as="{listener}">
      <ChangeNeed actor="{listener}" need="fun" by="0.03"/>
    </ForEach>
  </tree>
</brickwork>
