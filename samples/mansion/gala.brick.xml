<brick format="1" layer="mission" doc="A party in the same house. A guest walks up to the terrace.">
  <uses href="mansion.brick.xml"/>
  <uses href="staff.brick.xml"/>
  <uses href="furniture.brick.xml"/>

  <override entity="chandelier" property="color" value="gold"/>
  <override entity="front_door" property="open" value="true"/>
  <override entity="cook" property="pace" value="2"/>
  <delete entity="crate"/>
  <!-- Nobody is to put the lights out tonight. -->
  <disconnect from="switch" event="Used" to="chandelier" input="Toggle"/>

  <entity id="buffet" template="Desk" name="Buffet" parent="hall" position="6 10.5 0"/>
  <entity id="view" type="Waypoint" parent="garden" position="17 -4 1" rotation="270">
    <property name="wait" value="20"/>
  </entity>
  <entity id="guest" type="Servant" name="Guest" parent="hall" position="8 8 0">
    <property name="route" value="view hall_west"/>
  </entity>

  <tree name="Prank">
    <Once>
      <Sequence>
        <Send entity="{Find('switch')}" input="Press"/>
        <Send entity="{Find('buffet/switch')}" input="Press"/>
      </Sequence>
    </Once>
  </tree>

  <test name="the guest takes the ramp to the terrace" entity="guest">
    <tick count="250"/>
    <expect test="distance(Position(self), Position(Find('view'))) &lt; 0.3"/>
  </test>
  <test name="the hall's switch is cut off, and the buffet's works" tree="Prank">
    <tick count="2"/>
    <expect test="GetBool(Find('chandelier'), 'on') and not GetBool(Find('buffet/lamp'), 'on')"/>
  </test>
</brick>
