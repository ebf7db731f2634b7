<brickwork format="1">
  <import href="brickwork:interaction"/>

  <type name="Person" extends="Actor">
    <posture name="sit" from="stand"/><posture name="lie" from="stand"/>
  </type>
  <type name="Chair" extends="Mesh">
    <slot name="seat" posture="sit"/>
    <interaction name="Nap"><constraint posture="lie" slot="any"/></interaction>
  </type>
</brickwork>
