<brickwork format="1">
  <enum name="Mood" values="calm wary"/>
  <action name="Café" instant="true">
    <in name="speed" type="float"/>
    <in name="loud" type="bool"/>
    <in name="rounds" type="int"/>
    <in name="mood" type="Mood"/>
    <in name="at" type="vec3"/>
    <in name="reach" type="float" default="1.5"/>
    <in name="patience" type="int" default="1000"/>
  </action>
  <tree name="Rest">
    <If test="now() &lt; 1000 &amp;&amp; true"><Wait seconds="0.25"/></If>
  </tree>
</brickwork>
