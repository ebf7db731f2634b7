<brick format="1" layer="location" doc="A garden, and a house with a hall, a kitchen and a study.">
  <uses href="furniture.brick.xml"/>

  <entity id="garden" name="Garden"/>
  <block id="lawn" parent="garden" position="-2 -10 0" vertices="0 0, 24 0, 24 24, 0 24" bottom="-0.5" top="0" texture="textures/grass.png"/>
  <block id="terrace" parent="garden" position="14 -6 0" vertices="0 0, 5 0, 5 4, 0 4" top="1" texture="textures/stone.png"/>
  <block id="ramp" parent="garden" position="9 -5.5 0" vertices="0 0, 5 0, 5 3, 0 3" bottom="-0.1" top="0" rises="0 1 1 0" texture="textures/stone.png"/>
  <entity id="gate" type="SpawnPoint" name="Garden gate" parent="garden" position="2 -8 0" rotation="90"/>
  <entity id="moon" type="AmbientLight" parent="garden"/>

  <entity id="house" name="House"/>
  <block id="south_1" parent="house" position="0 0 0" vertices="0 0, 4.2 0, 4.2 0.3, 0 0.3" top="3" texture="textures/brick.png"/>
  <block id="south_2" parent="house" position="5.8 0 0" vertices="0 0, 14.2 0, 14.2 0.3, 0 0.3" top="3" texture="textures/brick.png"/>
  <block id="north" parent="house" position="0 11.7 0" vertices="0 0, 20 0, 20 0.3, 0 0.3" top="3" texture="textures/brick.png"/>
  <block id="west" parent="house" position="0 0.3 0" vertices="0 0, 0.3 0, 0.3 11.4, 0 11.4" top="3" texture="textures/brick.png"/>
  <block id="east" parent="house" position="19.7 0.3 0" vertices="0 0, 0.3 0, 0.3 11.4, 0 11.4" top="3" texture="textures/brick.png"/>
  <block id="inner_1" parent="house" position="12 0.3 0" vertices="0 0, 0.3 0, 0.3 1.9, 0 1.9" top="3" texture="textures/brick.png"/>
  <block id="inner_2" parent="house" position="12 3.8 0" vertices="0 0, 0.3 0, 0.3 4.4, 0 4.4" top="3" texture="textures/brick.png"/>
  <block id="inner_3" parent="house" position="12 9.8 0" vertices="0 0, 0.3 0, 0.3 1.9, 0 1.9" top="3" texture="textures/brick.png"/>
  <block id="partition" parent="house" position="12.3 5.85 0" vertices="0 0, 7.4 0, 7.4 0.3, 0 0.3" top="3" texture="textures/brick.png"/>
  <entity id="front_door" type="Door" name="Front door" parent="house" position="5 0.15 0">
    <property name="size" value="1.6 0.1 3"/>
  </entity>

  <entity id="hall" name="Hall" parent="house"/>
  <entity id="chandelier" type="Light" name="Chandelier" parent="hall" position="6 6 2.8">
    <property name="range" value="10"/>
  </entity>
  <entity id="switch" type="Switch" parent="hall" position="6.5 0.4 1.2"/>
  <connect from="switch" event="Used" to="chandelier" input="Toggle"/>
  <entity id="crate" template="Crate" name="Crate" parent="hall" position="1.5 10.5 0"/>
  <entity id="hall_west" type="Waypoint" parent="hall" position="3 6 0">
    <property name="wait" value="2"/>
  </entity>
  <entity id="hall_east" type="Waypoint" parent="hall" position="10 6 0" rotation="180"/>

  <entity id="kitchen" name="Kitchen" parent="house" position="12 0 0"/>
  <entity id="kitchen_table" template="Desk" name="Kitchen table" parent="kitchen" position="5 4.5 0"/>
  <entity id="stove" type="Waypoint" parent="kitchen" position="6 1.5 0">
    <property name="wait" value="4"/>
  </entity>

  <entity id="study" name="Study" parent="house" position="12 6 0"/>
  <entity id="study_door" type="Door" name="Study door" parent="study" position="0.15 3 0" rotation="90">
    <property name="size" value="1.6 0.1 3"/>
  </entity>
  <entity id="desk" template="Desk" name="Desk" parent="study" position="3.5 4.8 0">
    <override entity="lamp" property="color" value="palegreen"/>
  </entity>
  <entity id="safe" type="Safe" name="safe" parent="study" position="7 3 0"/>
</brick>
