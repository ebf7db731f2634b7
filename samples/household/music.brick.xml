<!-- A new object with two new interactions, in one file and with no code. It says nothing of the
     others, and yet residents listen while they sit, read or watch, and dance with a drink. -->
<brick format="1" layer="ambient">
  <uses href="house.brick.xml"/>
  <import href="people.xml"/>

  <type name="Radio" extends="Mesh">
    <property name="size" default="0.3 0.5 0.9"/>
    <property name="color" default="#c97b3a"/>
    <interaction name="Listen" seconds="40">
      <constraint posture="stand sit">
        <circle radius="5"/>
        <sight range="5"/>
      </constraint>
      <satisfies need="comfort" gain="0.5"/>
      <subaction name="Hum" seconds="3"/>
    </interaction>
    <interaction name="Dance" seconds="25">
      <constraint posture="stand">
        <cone range="1 3" angle="60"/>
        <face angle="90"/>
      </constraint>
      <satisfies need="fun" gain="0.5"/>
      <satisfies need="energy" gain="-0.05"/>
      <subaction name="Twirl" seconds="2">
        <constraint hands="free"/>
      </subaction>
    </interaction>
  </type>

  <entity id="radio" type="Radio" name="Radio" parent="living_room" position="3.6 0.3 0" rotation="110"/>
</brick>
