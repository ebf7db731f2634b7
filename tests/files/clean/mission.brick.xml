<brick format="1" layer="mission">
  <uses href="town.brick.xml"/>
  <entity id="Café" type="Crate" name="Café" parent="hall" position="1.5 1000 0" rotation="22.5" scale="0.5">
    <property name="weight" value="2.5"/>
    <property name="count" value="1000"/>
    <property name="open" value="true"/>
    <property name="near" value="lamp hall"/>
  </entity>
  <entity id="desk" template="Desk" group="1000"/>
  <override entity="lamp" property="range" value="7.5"/>
  <delete entity="bin"/>
  <connect from="gate" event="Opened" to="lamp" input="Toggle"/>
</brick>
