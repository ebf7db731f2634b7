<brickwork format="1" main="Grind">
  <import href="brickwork:scene"/>

  <enum name="Mood" values="calm busy" was="idle=calm"/>
  <var name="mood" type="Mood"/>
  <var name="sacks" type="int[]" was="bags"/>
  <var name="load" type="int" value="1"/>
  <var name="flour" type="float" scope="world"/>
  <event name="Ground"><in name="weight" type="float"/></event>
  <type name="Miller" tree="Grind">
    <property name="load" type="int" default="2"/>
  </type>

  <tree name="Fill">
    <in name="amount" type="int"/>
    <Sequence _id="fill">
      <Wait _id="pour" seconds="1"/>
      <Script _id="tie" code="sacks = append(sacks, amount + len(sacks)); mood = Mood.busy"/>
    </Sequence>
  </tree>
  <tree name="Grind">
    <StateMachine _id="day">
      <State _id="work" name="Working">
        <Repeat _id="thrice" count="3"><Fill _id="sack" amount="{load}"/></Repeat>
        <Transition _id="done" after="finish" to="Resting"/>
      </State>
      <State _id="rest" name="Resting">
        <Sequence _id="end">
          <Raise _id="tell" event="Ground" weight="{len(sacks) * 0.5}"/>
          <Wait _id="nap" seconds="1000"/>
        </Sequence>
      </State>
    </StateMachine>
  </tree>
  <tree name="Weigh" on="Ground">
    <Sequence>
      <Script code="flour += weight"/>
      <Log text="{Id(self)} is {mood} with {sacks}: {flour}"/>
    </Sequence>
  </tree>
</brickwork>
