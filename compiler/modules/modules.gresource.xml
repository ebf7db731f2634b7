<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brickwork/modules">
    <file>interaction.xml</file>
    <file>onlooker.xml</file>
    <file>perception.xml</file>
    <file>scene.xml</file>
    <file>space.xml</file>
  </gresource>
</gresources>
