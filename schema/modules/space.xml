<brickwork format="1" library="true" doc="The part of brickwork:scene that concerns the space.">
  <type name="Block" doc="A floor, wall or ramp. It is written as a block element."/>
</brickwork>
