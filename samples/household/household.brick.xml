<!-- The brick to play: four who live in the house, each short of something else. -->
<brick format="1" layer="mission">
  <uses href="house.brick.xml"/>

  <entity id="ada" type="Person" name="Ada" position="6.5 3.5 0" rotation="180">
    <property name="color" value="#d1495b"/>
    <property name="fun" value="0.3"/>
    <property name="thirst" value="0.5"/>
  </entity>
  <entity id="ben" type="Person" name="Ben" position="11.5 4.8 0">
    <property name="color" value="#00798c"/>
    <property name="hunger" value="0.3"/>
  </entity>
  <entity id="cleo" type="Person" name="Cleo" position="2 1 0" rotation="90">
    <property name="color" value="#edae49"/>
    <property name="company" value="0.3"/>
  </entity>
  <entity id="dev" type="Person" name="Dev" position="6.5 5.2 0" rotation="90">
    <property name="color" value="#66a182"/>
    <property name="energy" value="0.15"/>
  </entity>
</brick>
