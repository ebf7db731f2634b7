<!-- A house of four rooms: the living room and the kitchen in the south, two bedrooms in the north. -->
<brick format="1" layer="location">
  <import href="furniture.xml"/>

  <entity id="building" name="Building"/>
  <block id="floor" parent="building" position="-0.2 -0.2 0" vertices="0 0, 14.4 0, 14.4 10.4, 0 10.4" bottom="-0.3" top="0" texture="textures/wood.png"/>
  <block id="wall_south" parent="building" position="-0.2 -0.2 0" vertices="0 0, 14.4 0, 14.4 0.2, 0 0.2" top="2.6" texture="textures/plaster.png"/>
  <block id="wall_north" parent="building" position="-0.2 10 0" vertices="0 0, 14.4 0, 14.4 0.2, 0 0.2" top="2.6" texture="textures/plaster.png"/>
  <block id="wall_west" parent="building" position="-0.2 0 0" vertices="0 0, 0.2 0, 0.2 10, 0 10" top="2.6" texture="textures/plaster.png"/>
  <block id="wall_east" parent="building" position="14 0 0" vertices="0 0, 0.2 0, 0.2 10, 0 10" top="2.6" texture="textures/plaster.png"/>
  <block id="kitchen_wall_1" parent="building" position="7.9 0 0" vertices="0 0, 0.2 0, 0.2 3.8, 0 3.8" top="2.6" texture="textures/plaster.png"/>
  <block id="kitchen_wall_2" parent="building" position="7.9 5.4 0" vertices="0 0, 0.2 0, 0.2 1, 0 1" top="2.6" texture="textures/plaster.png"/>
  <block id="bedroom_wall_1" parent="building" position="0 6.4 0" vertices="0 0, 5.6 0, 5.6 0.2, 0 0.2" top="2.6" texture="textures/plaster.png"/>
  <block id="bedroom_wall_2" parent="building" position="6.8 6.4 0" vertices="0 0, 2 0, 2 0.2, 0 0.2" top="2.6" texture="textures/plaster.png"/>
  <block id="bedroom_wall_3" parent="building" position="10 6.4 0" vertices="0 0, 4 0, 4 0.2, 0 0.2" top="2.6" texture="textures/plaster.png"/>
  <block id="partition" parent="building" position="7.4 6.6 0" vertices="0 0, 0.2 0, 0.2 3.4, 0 3.4" top="2.6" texture="textures/plaster.png"/>
  <entity id="west_door" type="Door" name="West door" parent="building" position="6.2 6.5 0">
    <property name="size" value="1.2 0.1 2.1"/>
  </entity>
  <entity id="east_door" type="Door" name="East door" parent="building" position="9.4 6.5 0">
    <property name="size" value="1.2 0.1 2.1"/>
  </entity>
  <entity id="daylight" type="AmbientLight" name="Daylight" parent="building">
    <property name="level" value="0.8"/>
  </entity>

  <entity id="living_room" name="Living room"/>
  <entity id="tv" type="Television" name="TV" parent="living_room" position="0.5 3 0"/>
  <entity id="sofa" type="Sofa" name="Sofa" parent="living_room" position="5.2 3 0" rotation="180"/>
  <entity id="coffee_table" type="CoffeeTable" name="Coffee table" parent="living_room" position="3.5 3 0"/>
  <entity id="armchair" type="Armchair" name="Armchair" parent="living_room" position="3.4 5.4 0" rotation="230"/>
  <entity id="side_table" type="CoffeeTable" name="Side table" parent="living_room" position="4.7 5.9 0" rotation="90"/>
  <entity id="shelf" type="Counter" name="Shelf" parent="living_room" position="6.6 0.3 0" rotation="90"/>
  <entity id="novel" type="Book" name="Novel" parent="living_room" position="3.5 2.7 0.45"/>
  <entity id="atlas" type="Book" name="Atlas" parent="living_room" position="6.4 0.3 0.9"/>
  <entity id="mug" type="Cup" name="Mug" parent="living_room" position="3.6 3.3 0.45"/>

  <entity id="kitchen" name="Kitchen"/>
  <entity id="stove" type="Stove" name="Stove" parent="kitchen" position="13.7 5.2 0" rotation="180"/>
  <entity id="counter" type="Counter" name="Counter" parent="kitchen" position="13.7 3.6 0" rotation="180"/>
  <entity id="dining_table" type="DiningTable" name="Dining table" parent="kitchen" position="10.7 2 0"/>
  <entity id="chair_1" type="Seat" name="Chair 1" parent="kitchen" position="9.9 1.6 0"/>
  <entity id="chair_2" type="Seat" name="Chair 2" parent="kitchen" position="9.9 2.4 0"/>
  <entity id="chair_3" type="Seat" name="Chair 3" parent="kitchen" position="11.5 1.6 0" rotation="180"/>
  <entity id="chair_4" type="Seat" name="Chair 4" parent="kitchen" position="11.5 2.4 0" rotation="180"/>
  <entity id="teacup" type="Cup" name="Teacup" parent="kitchen" position="13.7 3.4 0.9"/>
  <entity id="glass" type="Cup" name="Glass" parent="kitchen" position="13.7 3.8 0.9"/>
  <entity id="beaker" type="Cup" name="Beaker" parent="kitchen" position="13.7 4.2 0.9"/>

  <entity id="bedrooms" name="Bedrooms"/>
  <entity id="bed_1" type="Bed" name="Bed 1" parent="bedrooms" position="1.2 9.3 0" rotation="180"/>
  <entity id="bed_2" type="Bed" name="Bed 2" parent="bedrooms" position="4.2 9.3 0" rotation="180"/>
  <entity id="bed_3" type="Bed" name="Bed 3" parent="bedrooms" position="9.2 9.3 0" rotation="180"/>
  <entity id="bed_4" type="Bed" name="Bed 4" parent="bedrooms" position="12.6 9.3 0" rotation="180"/>
  <entity id="west_nightstand" type="CoffeeTable" name="West nightstand" parent="bedrooms" position="2.7 9.4 0"/>
  <entity id="east_nightstand" type="CoffeeTable" name="East nightstand" parent="bedrooms" position="10.9 9.4 0"/>
</brick>
