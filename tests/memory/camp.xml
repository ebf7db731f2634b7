<!-- Each kind of state that the core keeps, and each way in which a tick asks for memory. -->
<brickwork format="1" main="Cook">
  <enum name="Mood" values="calm angry"/>
  <var name="mood" type="Mood"/>
  <var name="names" type="string[]" value="['a', 'b']"/>
  <var name="foe" type="entity"/>
  <var name="fire" type="int" value="3"/>
  <var name="motto" type="string" scope="group" value="onward"/>
  <var name="grid" type="int[][]" scope="world" value="[[1], [2, 3]]"/>
  <var name="moods" type="Mood[]" scope="world" value="[angry]"/>
  <event name="Told"><in name="what" type="string"/><in name="how" type="Mood" default="angry"/></event>
  <action name="Work">
    <in name="why" type="string" default="duty"/>
    <state name="ticket" type="int"/>
  </action>
  <function name="Label" returns="string"/>

  <tree name="Visit">
    <in name="place" type="string"/>
    <in name="often" type="int" default="2"/>
    <out name="count" type="int"/>
    <Sequence _id="visit">
      <Work _id="go" why="to {place}"/>
      <Script _id="tally" code="count += often * 2; grid[1][count % 2] = len(place)"/>
    </Sequence>
  </tree>
  <tree name="Cook">
    <var name="name" type="string"/>
    <var name="n" type="int"/>
    <Parallel _id="both">
      <Selector _id="choice">
        <If _id="cold" test="fire &lt; 2 and mood == calm" abort="both"><Work _id="stoke"/></If>
        <If _id="hot" test="fire > 5" abort="both"><Work _id="douse"/></If>
        <ForEach _id="each" in="{names}" as="{name}">
          <Visit _id="call" place="{name + motto}" count="{n}"/>
        </ForEach>
      </Selector>
      <Loop _id="loop">
        <Sequence _id="round">
          <After _id="after" halt="motto += '!'"><Wait _id="rest" seconds="1"/></After>
          <RandomSequence _id="draw" weights="1 2"><Work _id="one"/><Work _id="two"/></RandomSequence>
          <Log _id="say" text="{grid} {Label()} {random()} {moods} {sort(split('b a', ' '))}"/>
        </Sequence>
      </Loop>
    </Parallel>
  </tree>
  <tree name="Watch">
    <Selector>
      <If test="fire &lt; 2" abort="both"><Work/></If>
      <If test="mood == angry" abort="both"><Sequence><Work why="x"/><Work/></Sequence></If>
      <Wait seconds="9"/>
    </Selector>
  </tree>
  <tree name="Hear" on="Told">
    <Sequence>
      <Script code="names = append(names, what); mood = how; foe = self"/>
      <Log text="{shuffle(slice(insert(range(len(names)), 0, 99), 1))} {upper(substring(what, 2))}"/>
    </Sequence>
  </tree>
  <tree name="Errand">
    <in name="why" type="string" default="none"/>
    <Finally><Work why="{why}"/><Script code="motto = why"/></Finally>
  </tree>
  <tree name="Chief">
    <var name="heard" type="string"/>
    <var name="job" type="tree" value="Errand"/>
    <StateMachine>
      <State name="Opening">
        <Sequence>
          <Start tree="Errand" why="{motto}!"/>
          <Raise event="Told" to="group" what="{motto}?"/>
          <WaitFor event="Told" what="{heard}"/>
        </Sequence>
        <Transition after="finish" to="Busy"/>
      </State>
      <State name="Busy">
        <Run tree="{job}"/>
        <Transition after="finish" to="Opening"/>
      </State>
    </StateMachine>
  </tree>
</brickwork>
