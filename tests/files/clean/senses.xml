<brickwork format="1">
  <import href="brickwork:perception"/>
  <senses name="Café" eye="1.75" memory="1000" barks="Voice">
    <cone name="near" angle="22.5" range="0 6.5" time="0.25 0.75"/>
    <coffin name="far" widths="0 1.5, 10 6, 1000 2" time="1 4"/>
    <light below="0.5" scale="2"/>
    <alertness searching="0.5"/>
    <partners distance="6.5" together="2" silence="1000"/>
  </senses>
  <stance name="cover" bones="0.25 0.5 1" needs="2"/>
  <sound name="Creak" radius="10.5" priority="2"/>
  <role name="scout" count="1000"/>
  <difficulty name="hard" sight="0.5" default="true"/>
  <barks name="Voice">
    <bark event="Idle" gap="2.5"><tier><line text="Café &lt;1> &amp;&amp; 2"/></tier></bark>
  </barks>
  <tree name="Main"><Succeed/></tree>
</brickwork>
