<brickwork format="1">
  <import href="samples/guard/guard.xml"/>
  <action name="FindEnemy"><out name="enemy" type="entity"/><out name="at" type="vec3"/></action>
  <event name="Alarm"><in name="by" type="entity"/></event>

  <tree name="Example">
    <Sequence>
      <MoveTo target="4 2 0"/>
      <Raise event="Alarm" by="{self}"/>
    </Sequence>
  </tree>
</brickwork>
