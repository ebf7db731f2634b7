<!-- Each kind of thing that a scene and its space keep. -->
<brick format="1" layer="location">
  <type name="Switch" tree="Rest">
    <property name="notes" type="string[]" default="['a']"/>
    <property name="near" type="entity[]"/>
    <input name="Press"/>
    <event name="Used"/>
  </type>
  <type name="Walker" tree="Stroll">
    <property name="motto" type="string" default="onward"/>
  </type>
  <var name="motto" type="string"/>
  <action name="Work"><state name="ticket" type="int"/></action>

  <tree name="Rest"><Work/></tree>
  <tree name="Pressed" on="Press"><Fire event="Used" by="{by}"/></tree>
  <tree name="Stroll">
    <Sequence>
      <Send entity="{Find('desk/switch')}" input="Press"/>
      <SetString entity="{self}" property="motto" value="{motto}!"/>
      <Log text="{Name(self)} {motto} {FindAll('Light')}"/>
      <MoveTo target="3 1 0" speed="2"/>
      <Wait seconds="100"/>
    </Sequence>
  </tree>

  <template name="Desk">
    <entity id="lamp" type="Light" position="0.5 0 1.2"/>
    <entity id="switch" type="Switch">
      <property name="near" value="lamp lamp switch lamp switch"/>
    </entity>
    <connect from="switch" event="Used" to="lamp" input="Toggle"/>
  </template>

  <block id="floor" vertices="0.2 0.2, 3.8 0.2, 3.8 3.8, 0.2 3.8" bottom="-0.2" top="0"/>
  <block id="wall" vertices="1.9 0.2, 2.1 0.2, 2.1 2, 1.9 2" top="2"/>
  <entity id="door" type="Door" position="2 2.9 0" rotation="90">
    <property name="size" value="1.8 0.1 2"/>
  </entity>
  <entity id="desk" template="Desk" position="1 3 0"/>
  <entity id="shelf" template="Desk"/>
  <entity id="old"/>
  <block id="pillar" vertices="3.2 3.2, 3.4 3.1, 3.6 3.2, 3.7 3.4, 3.6 3.6, 3.4 3.7, 3.2 3.6" top="2"/>
  <entity id="mat" type="Trigger" position="2 1 0"><property name="size" value="4 2 2"/></entity>
  <entity id="wire" type="Trigger" position="3 1 0"/>
  <entity id="ann" type="Walker" position="1 1 0"/>
  <connect from="wire" event="Entered" to="desk/switch" input="Press"/>
</brick>
