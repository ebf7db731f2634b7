<brick format="1" layer="library" doc="Furniture to place in any location.">
  <import href="types.xml"/>

  <template name="Desk" doc="A desk with a lamp, and the switch that works it.">
    <block id="top" vertices="-0.8 -0.4, 0.8 -0.4, 0.8 0.4, -0.8 0.4" top="0.8"/>
    <entity id="lamp" type="Light" position="0.5 0 1.2">
      <property name="range" value="4"/>
    </entity>
    <entity id="switch" type="Switch" position="0.5 -0.3 0.85"/>
    <connect from="switch" event="Used" to="lamp" input="Toggle"/>
  </template>

  <template name="Crate" type="Mesh">
    <property name="color" value="peru"/>
  </template>
</brick>
