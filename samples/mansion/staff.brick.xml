<brick format="1" layer="ambient" doc="The people who are in the mansion whatever the mission.">
  <uses href="mansion.brick.xml"/>

  <entity id="cook" type="Servant" name="Cook" parent="kitchen" position="3 2 0">
    <property name="route" value="stove hall_east"/>
  </entity>
  <entity id="watchman" type="Guard" name="Watchman" parent="hall" position="4 4 0">
    <property name="route" value="hall_west hall_east"/>
    <property name="watches" value="safe"/>
  </entity>
</brick>
