<!-- One of each thing that a generated header has. bindings.c uses them, and compilers.c edits them. -->
<brickwork format="1">
  <enum name="Mood" values="calm wary angry"/>
  <enum name="Side" values="left right"/>
  <handle name="Door"/>
  <handle name="Lamp"/>
  <var name="mood" type="Mood" value="wary"/>
  <var name="alarm" type="int" scope="world"/>
  <var name="rally" type="vec3" scope="group"/>
  <var name="hurt" type="float"/>
  <var name="pace" type="float"/>
  <var name="route" type="float[]"/>
  <var name="exit" type="Door"/>

  <action name="Ponder">
    <in name="mood" type="Mood"/>
    <in name="text" type="string"/>
    <in name="door" type="Door"/>
    <in name="steps" type="float[]"/>
    <out name="next" type="Mood"/>
    <state name="calls" type="int"/>
  </action>
  <function name="Twice" returns="int">
    <in name="number" type="float"/>
  </function>
  <condition name="Awake" concurrent="true"/>
  <event name="Damaged">
    <in name="amount" type="float"/>
    <in name="feeling" type="Mood"/>
  </event>
  <event name="Healed"/>

  <tree name="Main">
    <var name="answer" type="int"/>
    <Sequence>
      <Script code="answer = Twice(alarm)"/>
      <Awake/>
      <Ponder mood="{mood}" text="hello" door="{exit}" steps="{route}" next="{mood}"/>
    </Sequence>
  </tree>

  <tree name="Hurt" on="Damaged">
    <Script code="hurt += feeling == Mood.angry ? amount : 0"/>
  </tree>
  <tree name="Heal" on="Healed">
    <Script code="hurt -= 1"/>
  </tree>
</brickwork>
