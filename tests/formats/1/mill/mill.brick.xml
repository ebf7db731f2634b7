<brick format="1" layer="location">
  <import href="trees.xml"/>

  <block id="floor" vertices="-5 -5, 5 -5, 5 5, -5 5" bottom="-1" top="0" rises="0 0.5 0.5 0"/>
  <entity id="door" type="Door" position="0 4 0"/>
  <entity id="lamp" type="Light" position="0 0 2"/>
  <connect from="door" event="Opened" to="lamp" input="Toggle"/>
  <entity id="miller" type="Miller" position="1 0 0"/>
  <entity id="cat" position="2 0 0"/>
</brick>
