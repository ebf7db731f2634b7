<!-- The five guards of the villa, and their rounds. -->
<brick format="1" layer="ambient">
  <uses href="villa.brick.xml"/>
  <import href="sentry.xml"/>

  <entity id="watch" name="Night watch"/>
  <entity id="ames" type="Sentry" name="Ames" parent="watch" position="16 9 0">
    <property name="chats_with" value="brandt"/>
    <property name="topic" value="Ledger"/>
  </entity>
  <entity id="brandt" type="Sentry" name="Brandt" parent="watch" position="18 9 0" rotation="180"/>
  <entity id="cole" type="Sentry" name="Cole" parent="watch" position="27 4 0" rotation="180">
    <property name="route" value="yard_west yard_east"/>
  </entity>
  <entity id="dunn" type="Sentry" name="Dunn" parent="watch" position="10 22 0" rotation="-90">
    <property name="senses" value="Veteran"/>
    <property name="route" value="hall_front hall_back"/>
  </entity>
  <entity id="egan" type="Sentry" name="Egan" parent="watch" position="18 26 0">
    <property name="route" value="lane_corner lane_gate lane_corner lane_middle"/>
  </entity>

  <entity id="rounds" name="Rounds"/>
  <entity id="yard_west" type="Waypoint" parent="rounds" position="8 4 0" rotation="180">
    <property name="wait" value="3"/>
  </entity>
  <entity id="yard_east" type="Waypoint" parent="rounds" position="27 4 0">
    <property name="wait" value="3"/>
  </entity>
  <entity id="hall_front" type="Waypoint" parent="rounds" position="14 15 0" rotation="-90">
    <property name="wait" value="4"/>
  </entity>
  <entity id="hall_back" type="Waypoint" parent="rounds" position="16 22 0" rotation="180">
    <property name="wait" value="4"/>
  </entity>
  <entity id="lane_middle" type="Waypoint" parent="rounds" position="18 26 0" rotation="180">
    <property name="wait" value="3"/>
  </entity>
  <entity id="lane_corner" type="Waypoint" parent="rounds" position="32 26 0"/>
  <entity id="lane_gate" type="Waypoint" parent="rounds" position="32 14 0" rotation="-90">
    <property name="wait" value="20"/>
  </entity>
</brick>
