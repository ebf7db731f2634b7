<brickwork format="1" main="Soldier">
  <action name="Legs">
    <in name="id" type="int"/>
    <in name="length" type="int"/>
  </action>
  <action name="Hands">
    <in name="id" type="int"/>
    <in name="length" type="int"/>
  </action>
  <action name="Voice">
    <in name="id" type="int"/>
    <in name="length" type="int"/>
  </action>

  <var name="hp" type="int" value="100"/>
  <var name="ammo" type="int" value="5"/>
  <var name="dist" type="float" value="50"/>
  <var name="noise" type="float"/>
  <var name="stamina" type="int" value="100"/>
  <var name="visible" type="bool"/>
  <var name="alarm" type="bool"/>
  <var name="medkit" type="bool"/>
  <var name="rest" type="float" value="1000000"/>

  <tree name="Soldier">
    <Parallel>
      <Conduct/>
      <Weapon reach="30"/>
      <Chatter/>
    </Parallel>
  </tree>

  <tree name="Conduct">
    <StateMachine>
      <Transition test="hp &lt; 15" to="Hurt"/>
      <State name="Calm">
        <Transition test="visible and dist &lt; 30" to="Combat"/>
        <Transition test="alarm or noise &gt; 20" to="Search"/>
        <State name="Walk">
          <Patrol laps="2"/>
          <Transition after="finish" to="Rest"/>
        </State>
        <State name="Rest">
          <Wait seconds="{rest}"/>
          <Transition after="success" to="Walk"/>
        </State>
      </State>
      <State name="Search">
        <Transition test="visible and dist &lt; 30" to="Combat"/>
        <Transition after="finish" to="Calm"/>
        <Timeout seconds="25">
          <Patrol laps="3"/>
        </Timeout>
      </State>
      <State name="Combat">
        <Transition test="not visible or dist &gt;= 30" to="Search"/>
        <State name="Close">
          <Travel id="5" winded="20"/>
          <Transition test="dist &lt; 10" to="Hold"/>
          <Transition after="finish" to="Hold"/>
        </State>
        <State name="Hold">
          <Parallel success="1">
            <Stride id="7" length="9" winded="5"/>
            <Wait seconds="6"/>
          </Parallel>
          <Transition after="finish" to="Close"/>
        </State>
      </State>
      <State name="Hurt">
        <Transition test="hp &gt;= 15" to="Calm"/>
        <Loop>
          <ReactiveSelector>
            <ReactiveSequence>
              <Check test="medkit"/>
              <Legs id="9" length="12"/>
            </ReactiveSequence>
            <Travel id="10" winded="0"/>
          </ReactiveSelector>
        </Loop>
      </State>
    </StateMachine>
  </tree>

  <tree name="Patrol">
    <in name="laps" type="int"/>
    <Repeat count="{laps}">
      <Sequence>
        <Travel id="1" winded="10"/>
        <Wait seconds="2"/>
        <Travel id="3" winded="30"/>
      </Sequence>
    </Repeat>
  </tree>

  <tree name="Travel">
    <in name="id" type="int"/>
    <in name="winded" type="int"/>
    <Selector>
      <Sequence>
        <Stride id="{id}" length="6" winded="{winded}"/>
        <Stride id="{id + 1}" length="4" winded="{winded + 5}"/>
      </Sequence>
      <Legs id="12" length="5"/>
    </Selector>
  </tree>

  <tree name="Stride">
    <in name="id" type="int"/>
    <in name="length" type="int"/>
    <in name="winded" type="int"/>
    <If test="stamina &gt;= winded" abort="self">
      <Step id="{id}" length="{length}"/>
    </If>
  </tree>

  <tree name="Step">
    <in name="id" type="int"/>
    <in name="length" type="int"/>
    <ReactiveSelector>
      <ReactiveSequence>
        <Check test="noise &gt; 22"/>
        <Legs id="13" length="3"/>
      </ReactiveSequence>
      <Legs id="{id}" length="{length}"/>
    </ReactiveSelector>
  </tree>

  <tree name="Weapon">
    <in name="reach" type="float"/>
    <StateMachine>
      <State name="Lowered">
        <Transition test="visible and dist &lt; reach" to="Raised"/>
        <Loop>
          <Hands id="1" length="16"/>
        </Loop>
      </State>
      <State name="Raised">
        <Transition test="not visible or dist &gt;= reach" to="Lowered"/>
        <State name="Fire">
          <Transition test="ammo == 0" to="Reload"/>
          <Transition after="finish" to="Fire"/>
          <Burst shots="3"/>
        </State>
        <State name="Reload">
          <Transition after="finish" to="Fire"/>
          <Sequence>
            <Hands id="4" length="8"/>
            <Script code="ammo = 5"/>
          </Sequence>
        </State>
      </State>
    </StateMachine>
  </tree>

  <tree name="Burst">
    <in name="shots" type="int"/>
    <Sequence>
      <Hands id="2" length="5"/>
      <Repeat count="{shots}">
        <Shot/>
      </Repeat>
    </Sequence>
  </tree>

  <tree name="Shot">
    <Sequence>
      <Check test="ammo &gt; 0"/>
      <Hands id="3" length="3"/>
      <Script code="ammo -= 1"/>
    </Sequence>
  </tree>

  <tree name="Chatter">
    <Loop>
      <ReactiveSelector>
        <Remark when="{hp &lt; 15}" id="1"/>
        <Remark when="{alarm and hp &gt; 49}" id="2"/>
        <Remark when="{visible and ammo == 0}" id="3"/>
        <Sequence>
          <Wait seconds="20"/>
          <Voice id="4" length="4"/>
        </Sequence>
      </ReactiveSelector>
    </Loop>
  </tree>

  <tree name="Remark">
    <in name="when" type="bool"/>
    <in name="id" type="int"/>
    <If test="when" abort="self">
      <Sequence>
        <Voice id="{id}" length="6"/>
        <Wait seconds="8"/>
      </Sequence>
    </If>
  </tree>
</brickwork>
