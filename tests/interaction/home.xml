<!-- The things of the tests and of the benchmark. -->
<brickwork format="1">
  <import href="brickwork:interaction"/>

  <type name="Person" extends="Actor">
    <actor think="4" pause="20"/>
    <posture name="sit" from="stand"/>
    <posture name="lie" from="sit" carries="false"/>
    <posture name="kneel" from="stand" floor="true" cost="1"/>
    <need name="thirst" seconds="3600"/>
    <need name="hunger" seconds="14400"/>
    <need name="fun" seconds="7200"/>
    <need name="energy" seconds="50000"/>
    <need name="company" seconds="7200"/>
    <interaction name="Chat" social="true" seconds="120">
      <constraint posture="stand sit"/>
      <satisfies need="company" gain="0.5"/>
      <subaction name="Wave" seconds="2">
        <constraint hands="free"/>
      </subaction>
    </interaction>
  </type>

  <type name="Chair">
    <slot name="middle" posture="sit"/>
    <interaction name="Sit" linger="forever">
      <constraint posture="sit" slot="any"/>
    </interaction>
  </type>

  <type name="Sofa" extends="Chair">
    <slot name="left" posture="sit" position="0 0.7"/>
    <slot name="right" posture="sit" position="0 -0.7"/>
  </type>

  <type name="Bed">
    <slot name="mattress" posture="sit lie" approach="0 1"/>
    <interaction name="Sleep" seconds="14400" until="full" exit="Stretch">
      <constraint posture="lie" slot="any"/>
      <satisfies need="energy" gain="1"/>
    </interaction>
  </type>

  <tree name="Stretch">
    <Wait seconds="3"/>
  </tree>

  <type name="Table">
    <surface position="0 0 0.75" size="0.6 0.6" places="4"/>
  </type>

  <type name="TV">
    <interaction name="Watch" label="Watch TV" seconds="600" linger="300">
      <constraint posture="stand sit">
        <cone range="1 8" angle="60"/>
        <sight/>
        <face angle="60"/>
        <prefer posture="sit" weight="20"/>
      </constraint>
      <satisfies need="fun" gain="0.5"/>
    </interaction>
  </type>

  <type name="Cup" extends="Carryable">
    <interaction name="Drink" seconds="60" linger="120">
      <constraint hand="target"/>
      <satisfies need="thirst" gain="0.6"/>
      <subaction name="Sip" seconds="2"/>
    </interaction>
  </type>

  <type name="Book" extends="Carryable">
    <interaction name="Read" seconds="600">
      <constraint posture="sit" hands="target"/>
      <satisfies need="fun" gain="0.5"/>
    </interaction>
  </type>

  <type name="Plate" extends="Carryable">
    <carryable hands="2"/>
    <interaction name="Eat" seconds="300" exit="Stretch">
      <constraint posture="sit" lay="target" hand="free"/>
      <satisfies need="hunger" gain="0.7"/>
    </interaction>
  </type>

  <type name="Sink">
    <slot name="front" posture="stand" position="0.6 0" rotation="180"/>
    <interaction name="Rinse" seconds="20">
      <constraint slot="front" hand="Cup"/>
      <satisfies need="thirst" gain="0.2"/>
    </interaction>
  </type>

  <type name="Plant">
    <interaction name="Tend" seconds="100" users="1">
      <constraint posture="kneel" hands="free">
        <circle radius="0.4 1.2"/>
        <sight range="2"/>
        <face/>
      </constraint>
      <satisfies need="fun" gain="0.2"/>
    </interaction>
  </type>
</brickwork>
