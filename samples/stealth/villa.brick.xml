<!-- A walled villa: a yard in front, lanes all round, and a hall and a study inside. -->
<brick format="1" layer="location">
  <import href="brickwork:perception"/>

  <entity id="grounds" name="Grounds"/>
  <block id="ground" parent="grounds" position="-1 -1 0" vertices="0 0, 38 0, 38 30, 0 30" bottom="-0.5" top="0" texture="textures/grass.png"/>
  <block id="wall_south" parent="grounds" position="0 -0.15 0" vertices="0 0, 36 0, 36 0.3, 0 0.3" top="3" texture="textures/stone.png"/>
  <block id="wall_north" parent="grounds" position="0 27.85 0" vertices="0 0, 36 0, 36 0.3, 0 0.3" top="3" texture="textures/stone.png"/>
  <block id="wall_west" parent="grounds" position="-0.15 0 0" vertices="0 0, 0.3 0, 0.3 28, 0 28" top="3" texture="textures/stone.png"/>
  <block id="wall_east" parent="grounds" position="35.85 0 0" vertices="0 0, 0.3 0, 0.3 28, 0 28" top="3" texture="textures/stone.png"/>
  <block id="west_front_wall_1" parent="grounds" position="0 11.85 0" vertices="0 0, 3 0, 3 0.3, 0 0.3" top="3" texture="textures/stone.png"/>
  <block id="west_front_wall_2" parent="grounds" position="5 11.85 0" vertices="0 0, 3 0, 3 0.3, 0 0.3" top="3" texture="textures/stone.png"/>
  <block id="west_back_wall_1" parent="grounds" position="0 23.85 0" vertices="0 0, 3 0, 3 0.3, 0 0.3" top="3" texture="textures/stone.png"/>
  <block id="west_back_wall_2" parent="grounds" position="5 23.85 0" vertices="0 0, 3 0, 3 0.3, 0 0.3" top="3" texture="textures/stone.png"/>
  <block id="east_front_wall_1" parent="grounds" position="28 11.85 0" vertices="0 0, 3 0, 3 0.3, 0 0.3" top="3" texture="textures/stone.png"/>
  <block id="east_front_wall_2" parent="grounds" position="33 11.85 0" vertices="0 0, 3 0, 3 0.3, 0 0.3" top="3" texture="textures/stone.png"/>
  <block id="east_back_wall_1" parent="grounds" position="28 23.85 0" vertices="0 0, 3 0, 3 0.3, 0 0.3" top="3" texture="textures/stone.png"/>
  <block id="east_back_wall_2" parent="grounds" position="33 23.85 0" vertices="0 0, 3 0, 3 0.3, 0 0.3" top="3" texture="textures/stone.png"/>
  <block id="terrace" parent="grounds" position="31 0.15 0" vertices="0 0, 4.85 0, 4.85 3.85, 0 3.85" top="2.5" texture="textures/stone.png"/>
  <block id="hedge_west" parent="grounds" position="6 7 0" vertices="0 0, 5 0, 5 0.8, 0 0.8" top="1" texture="textures/hedge.png"/>
  <block id="hedge_east" parent="grounds" position="22 7 0" vertices="0 0, 5 0, 5 0.8, 0 0.8" top="1" texture="textures/hedge.png"/>
  <block id="crates" parent="grounds" position="1 18 0" vertices="0 0, 1.5 0, 1.5 1.5, 0 1.5" top="1.4" texture="textures/wood.png"/>

  <entity id="house" name="House"/>
  <block id="house_west" parent="house" position="7.85 12 0" vertices="0 0, 0.3 0, 0.3 12, 0 12" top="3" texture="textures/brick.png"/>
  <block id="house_east" parent="house" position="27.85 12 0" vertices="0 0, 0.3 0, 0.3 12, 0 12" top="3" texture="textures/brick.png"/>
  <block id="house_front_1" parent="house" position="8 11.85 0" vertices="0 0, 5.2 0, 5.2 0.3, 0 0.3" top="3" texture="textures/brick.png"/>
  <block id="house_front_2" parent="house" position="14.8 11.85 0" vertices="0 0, 8.2 0, 8.2 0.3, 0 0.3" top="3" texture="textures/brick.png"/>
  <block id="window_sill" parent="house" position="23 11.85 0" vertices="0 0, 2 0, 2 0.3, 0 0.3" top="1" texture="textures/brick.png"/>
  <block id="window_head" parent="house" position="23 11.85 0" vertices="0 0, 2 0, 2 0.3, 0 0.3" bottom="2.2" top="3" texture="textures/brick.png"/>
  <block id="house_front_3" parent="house" position="25 11.85 0" vertices="0 0, 3 0, 3 0.3, 0 0.3" top="3" texture="textures/brick.png"/>
  <block id="house_back_1" parent="house" position="8 23.85 0" vertices="0 0, 15.2 0, 15.2 0.3, 0 0.3" top="3" texture="textures/brick.png"/>
  <block id="house_back_2" parent="house" position="24.8 23.85 0" vertices="0 0, 3.2 0, 3.2 0.3, 0 0.3" top="3" texture="textures/brick.png"/>
  <block id="partition_1" parent="house" position="19.85 12 0" vertices="0 0, 0.3 0, 0.3 5.2, 0 5.2" top="3" texture="textures/brick.png"/>
  <block id="partition_2" parent="house" position="19.85 18.8 0" vertices="0 0, 0.3 0, 0.3 5.2, 0 5.2" top="3" texture="textures/brick.png"/>
  <block id="pillar" parent="house" position="11 19 0" vertices="0 0, 1 0, 1 1, 0 1" top="3" texture="textures/brick.png"/>
  <block id="desk" parent="house" position="26 18.5 0" vertices="0 0, 1.2 0, 1.2 2.5, 0 2.5" top="0.9" texture="textures/wood.png"/>
  <entity id="front_door" type="Door" name="Front door" parent="house" position="14 12 0">
    <property name="size" value="1.6 0.1 3"/>
  </entity>
  <entity id="study_door" type="Door" name="Study door" parent="house" position="20 18 0" rotation="90">
    <property name="size" value="1.6 0.1 3"/>
  </entity>
  <entity id="back_door" type="Door" name="Back door" parent="house" position="24 24 0">
    <property name="size" value="1.6 0.1 3"/>
  </entity>

  <entity id="lights" name="Lights"/>
  <entity id="moon" type="AmbientLight" parent="lights" position="18 14 6">
    <property name="level" value="0.1"/>
  </entity>
  <entity id="porch_lamp" type="Light" parent="lights" position="14 10 2.6">
    <property name="range" value="14"/>
  </entity>
  <entity id="terrace_lamp" type="Light" parent="lights" position="29 6 4.5">
    <property name="range" value="12"/>
  </entity>
  <entity id="hall_lamp" type="Light" parent="lights" position="15 17 2.6">
    <property name="range" value="10"/>
  </entity>
  <entity id="study_lamp" type="Light" parent="lights" position="25 21 2.2">
    <property name="range" value="7"/>
  </entity>

  <entity id="areas" name="Areas and chokes"/>
  <entity id="yard" type="Area" parent="areas" position="18 6 0">
    <property name="size" value="36 12 6"/>
  </entity>
  <entity id="hall" type="Area" parent="areas" position="14 18 0">
    <property name="size" value="12 12 3"/>
  </entity>
  <entity id="study" type="Area" parent="areas" position="24 18 0">
    <property name="size" value="8 12 3"/>
    <property name="capacity" value="2"/>
  </entity>
  <entity id="west_lane" type="Area" parent="areas" position="4 18 0">
    <property name="size" value="8 12 3"/>
  </entity>
  <entity id="east_lane" type="Area" parent="areas" position="32 18 0">
    <property name="size" value="8 12 3"/>
  </entity>
  <entity id="back_lane" type="Area" parent="areas" position="18 26 0">
    <property name="size" value="36 4 3"/>
  </entity>
  <entity id="front_doorway" type="Choke" parent="areas" position="14 12 0">
    <property name="door" value="front_door"/>
  </entity>
  <entity id="study_doorway" type="Choke" parent="areas" position="20 18 0">
    <property name="door" value="study_door"/>
  </entity>
  <entity id="back_doorway" type="Choke" parent="areas" position="24 24 0">
    <property name="door" value="back_door"/>
  </entity>
  <entity id="study_window" type="Choke" parent="areas" position="24 12 1">
    <property name="muffling" value="2"/>
  </entity>
  <entity id="west_gate" type="Choke" parent="areas" position="4 12 0"/>
  <entity id="east_gate" type="Choke" parent="areas" position="32 12 0"/>
  <entity id="west_arch" type="Choke" parent="areas" position="4 24 0"/>
  <entity id="east_arch" type="Choke" parent="areas" position="32 24 0"/>
</brick>
