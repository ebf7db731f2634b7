<brickwork format="1">
  <action name="Go"><in name="speed" type="float" default="1"/></action>
  <condition name="Ok"/>
  <var name="hp" type="int" value="50"/>

  <tree name="While">
    <in name="holds" type="bool"/>
    <If test="holds" abort="self"><Go/></If>
  </tree>
  <tree name="Relay">
    <in name="level" type="int"/>
    <While holds="{level > 10}"/>
  </tree>
  <tree name="Live"><Relay level="{hp - 20}"/></tree>
  <test name="a guard sees the caller's changes through two calls" tree="Live">
    <mock node="Go" returns="running"/>
    <tick count="3" status="running"/>
    <set var="hp" to="30"/>
    <tick status="failure" calls="Go:halted"/>
  </test>
  <test name="ports are variables at the root" tree="Relay">
    <set var="level" to="11"/>
    <tick calls="Go:success"/>
  </test>

  <tree name="Asked"><While holds="{Ok()}"/></tree>
  <test name="a port that calls the host is evaluated once" tree="Asked">
    <mock node="Go" returns="running running success"/>
    <tick count="3" calls="Ok:success Go:running Go:running Go:success"/>
    <tick calls="Ok:success Go:success"/>
  </test>

  <tree name="Count">
    <out name="result" type="int"/>
    <var name="visits" type="int"/>
    <Script code="visits += 1; result = visits"/>
  </tree>
  <tree name="Sites">
    <var name="first" type="int"/>
    <Sequence><Repeat count="3"><Count result="{first}"/></Repeat><Count/><Count result="{hp}"/></Sequence>
  </tree>
  <test name="each call site has its own variables, from run to run" tree="Sites">
    <tick count="2"/>
    <expect test="first == 6 and hp == 2"/>
  </test>

  <tree name="Own">
    <out name="done" type="bool"/>
    <ReactiveSelector><Check test="done"/><Sequence><Script code="done = true"/><Go/></Sequence></ReactiveSelector>
  </tree>
  <tree name="Unbound"><Own/></tree>
  <test name="a guard sees a write to a port that was left off" tree="Unbound">
    <mock node="Go" returns="running"/>
    <tick calls="Go:running"/>
    <tick status="success" calls="Go:halted"/>
  </test>

  <tree name="Divides"><Selector><Go speed="{1 / hp}"/><Ok/></Selector></tree>
  <test name="a fault in a port halts the action and fails it" tree="Divides">
    <mock node="Go" returns="running"/>
    <tick calls="Go:running"/>
    <set var="hp" to="0"/>
    <tick status="success" calls="Go:halted Ok:success" faults="division"/>
  </test>

  <function name="Foes" returns="int"><in name="range" type="int"/></function>
  <tree name="Spare">
    <in name="limit" type="int"/>
    <in name="range" type="int"/>
    <Script code="hp = limit - Foes(range)"/>
  </tree>
  <tree name="Counts"><Spare limit="7" range="5"/></tree>
  <test name="a constant port that is read before a host function keeps its value" tree="Counts">
    <mock node="Foes" returns="2"/>
    <tick status="success"/>
    <expect test="hp == 5"/>
  </test>
</brickwork>
