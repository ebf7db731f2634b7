<brickwork format="1" main="Body">
  <!-- A tree that gets a chart with regions. -->
  <var name="n" type="int"/>
  <var name="range" type="float"/>
  <var name="siren" type="int" scope="world"/>
  <event name="Shout"/>
  <action name="Go">
    <in name="to" type="int"/>
  </action>
  <condition name="Is"/>
  <function name="Level" returns="float"/>

  <tree name="Limb">
    <in name="id" type="int"/>
    <in name="when" type="bool"/>
    <ReactiveSelector _id="049w6m">
      <ReactiveSequence _id="x763s9">
        <Check test="when" _id="qbnxtx"/>
        <Cooldown seconds="1" _id="7xhj7m">
          <Go to="{n}" _id="hpn8nd"/>
        </Cooldown>
      </ReactiveSequence>
      <Repeat count="2" _id="82vj6j">
        <Sequence _id="7qv9n4">
          <Go to="{id}" _id="rwmpcq"/>
          <Script code="n += 1" _id="tpmcbg"/>
          <Wait seconds="0.2" _id="0qbd8t"/>
        </Sequence>
      </Repeat>
    </ReactiveSelector>
  </tree>

  <tree name="Body">
    <ReactiveSelector _id="vj6gpq">
      <ReactiveSequence _id="0pcb2f">
        <Check test="n &gt; 5" _id="0zg1vw"/>
        <Script code="n = 0" _id="8n9hbk"/>
        <Go to="0" _id="j30c8h"/>
      </ReactiveSequence>
      <Parallel _id="rkg94k">
        <Limb id="1" when="{n == 3}" _id="228tdd"/>
        <Limb id="2" when="{siren &gt; range}" _id="p0g92h"/>
        <StateMachine _id="k90q97">
          <State name="Calm" _id="gb8nd5">
            <Transition event="Shout" to="Wary" _id="mqprv0"/>
            <Transition test="Level() &gt; 2 and Is()" to="Wary" _id="qbgknv"/>
            <Go to="3" _id="n06p2w"/>
          </State>
          <State name="Wary" _id="ncr3pj">
            <Transition after="finish" to="Calm" _id="drc3n6"/>
            <Timeout seconds="1" _id="gpq623">
              <WaitFor event="Shout" _id="gkr2z4"/>
            </Timeout>
          </State>
        </StateMachine>
      </Parallel>
    </ReactiveSelector>
  </tree>
</brickwork>
