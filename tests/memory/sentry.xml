<!-- A tree that gets a decision table, and a copy with constant ports. -->
<brickwork format="1" main="Sentry">
  <var name="fire" type="int" value="3"/>
  <action name="March"><in name="pace" type="int" default="1"/></action>

  <tree name="Round">
    <in name="pace" type="int"/>
    <March pace="{pace}"/>
  </tree>
  <tree name="Sentry">
    <ReactiveSelector>
      <Check test="fire &lt; 2"/>
      <Check test="fire > 5"/>
      <Round pace="2"/>
    </ReactiveSelector>
  </tree>
</brickwork>
