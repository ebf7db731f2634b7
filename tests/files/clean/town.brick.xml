<brick format="1" layer="location">
  <import href="types.xml"/>
  <template name="Desk"><entity id="top" position="0 0 0.75"/></template>
  <block id="floor" vertices="0 0, 8.5 0, 8 1000, 0 6" bottom="-0.25" top="0" rises="0.5 0.5 0.5 0.5">
    <surface side="top" scale="2.5" angle="22.5" offset="0.25 0"/>
  </block>
  <entity id="hall" name="Café &lt;1> &amp;&amp; 2"/>
  <entity id="bin" type="Crate"/>
  <entity id="lamp" type="Light" position="2 3 2"><property name="on" value="false"/></entity>
  <entity id="gate" type="Door"><property name="size" value="1.5 0.25 2"/></entity>
</brick>
