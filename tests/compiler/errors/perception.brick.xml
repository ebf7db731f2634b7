<brick format="1" layer="location">
  <import href="brickwork:perception"/>
  <entity id="hall" type="Area"/>
  <entity id="yard" type="Area" position="6 0 0"/>
  <entity id="doorway" type="Choke" position="3 0 0"/>
  <entity id="attic" type="Area" position="0 0 9"/> <!-- unconnected-area: attic -->
  <entity id="shed" type="Area" position="0 40 0">
    <property name="size" value="2 0 2"/> <!-- out-of-range -->
  </entity>
  <entity id="stray" type="Choke" position="50 0 0"/> <!-- loose-choke -->
  <entity id="hatch" type="Choke">
    <property name="areas" value="shed g"/> <!-- bad-choke: not an area -->
    <property name="door" value="hall"/> <!-- bad-choke: not a door -->
  </entity>
  <entity id="crossing" type="Choke">
    <property name="areas" value="hall yard shed"/> <!-- bad-choke: two different -->
  </entity>
  <entity id="g" type="Guard">
    <property name="senses" value="Defualt"/> <!-- unknown-tuning: Default -->
  </entity>
  <entity id="t" type="Target">
    <property name="stance" value="flying"/> <!-- unknown-tuning: standing -->
  </entity>
</brick>
