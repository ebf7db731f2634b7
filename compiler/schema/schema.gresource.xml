<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brickwork/schema">
    <file>bricks.xsd</file>
    <file>brickwork.xsd</file>
    <file>modules/interaction.xsd</file>
    <file>modules/perception.xsd</file>
  </gresource>
</gresources>
