<brickwork format="1">
  <import href="brickwork:interaction"/>
  <type name="Person" extends="Actor">
    <actor think="1.5"/>
    <posture name="sit" from="stand" cost="2.5" carries="false"/>
    <need name="thirst" seconds="1000" start="0.5"/>
  </type>
  <type name="Café">
    <slot name="seat" posture="sit" position="0.5 0" rotation="22.5"/>
    <surface size="0.5 1.5" places="2" position="0 0 0.75"/>
    <interaction name="Sit" label="Café &lt;1> &amp;&amp; 2" linger="forever" autonomous="false">
      <constraint posture="sit" slot="any"/>
    </interaction>
    <interaction name="Drink" seconds="1000" linger="2.5" until="full" for="Person">
      <constraint hand="free">
        <circle radius="0.5 3"/>
        <polygon vertices="0 0, 4.5 0, 0 1000"/>
        <face angle="22.5"/>
      </constraint>
      <satisfies need="thirst" gain="0.75"/>
      <subaction name="Sip" seconds="2.5"/>
    </interaction>
  </type>
  <tree name="Main"><Succeed/></tree>
</brickwork>
