<brick format="1" layer="location">
  <import href="types.xml"/>
  <entity id="hall"/>
  <entity id="safe"/>
  <entity id="crate"/>
  <entity id="lamp" type="Light"/>
  <entity id="switch" type="Switch"/>
</brick>
