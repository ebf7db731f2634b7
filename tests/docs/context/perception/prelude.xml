<brickwork format="1">
  <import href="brickwork:perception"/>
</brickwork>
