<!-- A guard: place a Sentry, and give it a route or leave it at its post. Perception writes the
     variables that these trees test, so a sentry with nothing to notice sleeps. -->
<brickwork format="1" library="true" main="Sentry">
  <import href="tuning.xml"/>
  <import href="intruder.xml"/>

  <type name="Sentry" extends="Guard" tree="Sentry" doc="Patrols, talks, investigates, searches and fights.">
    <property name="senses" type="string" default="Sentry"/>
    <property name="route" type="entity[]" doc="Waypoints. With none, it keeps to where it was placed."/>
    <property name="chats_with" type="entity" doc="A sentry nearby, with whom it starts a conversation."/>
    <property name="topic" type="string" default="Ledger" doc="The name of that conversation."/>
  </type>

  <var name="down" type="bool" host="true"/>
  <var name="route" type="entity[]" host="true"/>
  <var name="chats_with" type="entity" host="true"/>
  <var name="topic" type="string" host="true"/>
  <var name="post" type="vec3"/>
  <var name="outlook" type="vec3" doc="What it faces at its post."/>
  <var name="hunting" type="bool" doc="Someone is about, and a search is due."/>
  <var name="trail" type="vec3" doc="Where the search starts."/>

  <event name="ManDown"><in name="where" type="vec3"/></event>

  <tree name="Sentry" doc="The most urgent branch comes first, and interrupts those after it.">
    <Sequence>
      <Once>
        <Script code="post = Position(self); outlook = post + rotate(vec3(5, 0, 0), Heading(self))"/>
      </Once>
      <Selector>
        <If test="down" abort="both"><WaitUntil test="not down"/></If>
        <If test="awareness == detected" abort="both"><Fight/></If>
        <If test="lead != nothing" abort="both"><Investigate/></If>
        <If test="hunting" abort="both"><Search/></If>
        <If test="talk != silent" abort="both"><Converse/></If>
        <KeepWatch/>
      </Selector>
    </Sequence>
  </tree>

  <!-- Calm -->

  <tree name="KeepWatch">
    <Sequence>
      <Script code="alertness = calm"/>
      <IfElse>
        <Check test="len(route) > 0"/>
        <Patrol route="{route}"/>
        <Sequence _label="Stand at the post">
          <ForceSuccess><MoveTo target="{post}"/></ForceSuccess>
          <Face target="{outlook}" speed="180"/>
          <WaitUntil test="chats_with != none"/>
          <Wait seconds="2"/>
          <Cooldown seconds="90"><StartTalk conversation="{topic}" with="{[chats_with]}"/></Cooldown>
        </Sequence>
      </IfElse>
    </Sequence>
  </tree>

  <tree name="Converse" doc="Perception speaks the lines. One who went to check comes back for the rest.">
    <Sequence>
      <Script code="alertness = calm"/>
      <If test="talk == checking" else="success">
        <ForceSuccess><MoveTo target="{post}"/></ForceSuccess>
      </If>
      <If test="talk_partner != none" else="success">
        <Face target="{Position(talk_partner)}" speed="180"/>
      </If>
      <WaitUntil test="talk == silent"/>
    </Sequence>
  </tree>

  <!-- Suspicious -->

  <tree name="Remark" on="NewLead">
    <If test="awareness != detected and talk != checking">
      <Switch on="kind">
        <Case is="sight"><Bark event="Glimpse"/></Case>
        <Case is="sound">
          <Selector _label="By its name, if there are lines for that">
            <Bark event="{lead_name}"/>
            <Bark event="Heard"/>
          </Selector>
        </Case>
        <Case is="change"><Bark event="{lead_name}"/></Case>
        <Case is="partner"><Bark event="Missing"/></Case>
        <Case is="body">
          <Sequence>
            <Bark event="Body"/>
            <Raise event="ManDown" to="group" where="{where}"/>
          </Sequence>
        </Case>
      </Switch>
    </If>
  </tree>

  <tree name="Rally" on="ManDown">
    <Sequence>
      <Script code="hunting = true; trail = where"/>
      <EndTalk/>
    </Sequence>
  </tree>

  <tree name="Investigate" doc="Of those who hear one small sound, one goes and the others look.">
    <Finally>
      <Sequence>
        <Script code="alertness = hunting ? Alertness.searching : suspicious"/>
        <Face target="{lead_position}" speed="270"/>
        <IfElse>
          <Selector>
            <Check test="lead != sound or lead_priority > 5 or talk == checking"/>
            <TakeRole role="investigator" near="{lead_position}"/>
          </Selector>
          <Sequence _label="Go and see">
            <Approach goal="{vec3(lead_position.x, lead_position.y, post.z)}" speed="{lead_priority > 5 ? 3.5 : 1.8}" within="1.2"/>
            <LookAround/>
            <If test="lead == change" else="success" _label="Put it right">
              <ForceSuccess>
                <Send entity="{lead_entity}" input="{lead_name == 'LightOut' ? 'TurnOn' : 'Close'}"/>
              </ForceSuccess>
            </If>
            <If test="not hunting" else="success">
              <Bark event="{lead == change ? 'PutRight' : lead == partner ? 'NoSign' : 'AllClear'}"/>
            </If>
          </Sequence>
          <Wait seconds="3"/>
        </IfElse>
        <DropLead/>
      </Sequence>
      <DropRole/>
    </Finally>
  </tree>

  <!-- Searching -->

  <tree name="Search" doc="Two comb the place, and the others watch its ways out.">
    <var name="corner" type="vec3"/>
    <Finally>
      <Sequence>
        <Script code="alertness = searching"/>
        <ForceSuccess>
          <Timeout seconds="20">
            <Selector>
              <Sequence _label="Comb the place">
                <TakeRole role="searcher" near="{trail}"/>
                <Approach goal="{trail}" speed="3"/>
                <Loop>
                  <Sequence>
                    <LookAround/>
                    <Script code="corner = random_in_circle(trail, 4)"/>
                    <Approach goal="{corner}" speed="2"/>
                  </Sequence>
                </Loop>
              </Sequence>
              <Sequence _label="Watch a way out">
                <ClaimChoke around="{trail}"/>
                <Approach goal="{duty_spot}" speed="3"/>
                <Loop><LookAround/></Loop>
              </Sequence>
              <Loop><LookAround/></Loop>
            </Selector>
          </Timeout>
        </ForceSuccess>
        <Bark event="StandDown"/>
        <Script code="hunting = false"/>
      </Sequence>
      <Sequence>
        <DropRole/>
        <Disengage/>
      </Sequence>
    </Finally>
  </tree>

  <!-- Fighting -->

  <tree name="Fight" doc="Perception shares out the duties, and this carries them out.">
    <Finally>
      <Sequence>
        <Script code="alertness = fighting"/>
        <Bark event="{threat_visible ? 'Spotted' : 'Coming'}"/>
        <Engage/>
        <Parallel>
          <Loop _label="Keep the others told">
            <Sequence>
              <WaitUntil test="threat_visible"/>
              <ForceSuccess><RaiseAlarm radius="45"/></ForceSuccess>
              <Wait seconds="0.5"/>
            </Sequence>
          </Loop>
          <Loop>
            <Switch on="duty">
              <Case is="engage"><Attack/></Case>
              <Case is="cover">
                <Sequence>
                  <ForceSuccess><Cooldown seconds="15"><Bark event="Cover"/></Cooldown></ForceSuccess>
                  <Loop><Hold/></Loop>
                </Sequence>
              </Case>
              <Case is="vantage"><Hold/></Case>
              <Default><Aim/></Default>
            </Switch>
          </Loop>
        </Parallel>
      </Sequence>
      <Sequence>
        <Script code="hunting = threat != none; trail = last_known"/>
        <Disengage/>
        <DropLead/>
        <Bark event="{hunting ? 'Lost' : 'Won'}"/>
      </Sequence>
    </Finally>
  </tree>

  <tree name="GiveUpTheChase" on="Unreachable">
    <Bark event="Unreachable"/>
  </tree>

  <tree name="Attack">
    <Selector>
      <If test="threat_visible and distance(Position(self), last_known) &lt; 3" abort="both">
        <Aim/>
      </If>
      <Sequence>
        <Approach goal="{last_known}" speed="3.5" within="1"/>
        <Face target="{last_known}" speed="360"/>
        <LookAround/>
      </Sequence>
    </Selector>
  </tree>

  <tree name="Hold" doc="Goes to its spot, and fires from there.">
    <Sequence>
      <Approach goal="{duty_spot}" speed="3.5"/>
      <Aim/>
    </Sequence>
  </tree>

  <tree name="Aim" doc="Turns on the threat, and fires if it is in sight.">
    <Sequence>
      <Face target="{last_known}" speed="360"/>
      <Wait seconds="1"/>
      <If test="threat_visible and Is(threat, 'Intruder')" else="success">
        <Sequence _label="Fire">
          <MakeSound sound="Gunshot"/>
          <SetInt entity="{threat}" property="health" value="{max(GetInt(threat, 'health') - 1, 0)}"/>
          <SetBool entity="{threat}" property="down" value="{GetInt(threat, 'health') == 0}"/>
        </Sequence>
      </If>
    </Sequence>
  </tree>

  <!-- Moving -->

  <tree name="Approach" doc="Walks to a goal that may move, and succeeds even where there is no way.">
    <in name="goal" type="vec3"/>
    <in name="speed" type="float"/>
    <in name="within" type="float" default="0"/>
    <var name="aim" type="vec3"/>
    <Retry count="forever">
      <Sequence>
        <Script code="aim = goal"/>
        <If test="distance(aim, goal) &lt; 1" abort="self">
          <ForceSuccess>
            <If test="distance(Position(self), aim) > within + 0.1 and CanReach(aim, within)">
              <MoveTo target="{aim}" speed="{speed}" within="{within}"/>
            </If>
          </ForceSuccess>
        </If>
      </Sequence>
    </Retry>
  </tree>

  <tree name="LookAround">
    <var name="ahead" type="float"/>
    <var name="turn" type="float"/>
    <Sequence>
      <Script code="ahead = Heading(self)"/>
      <ForEach in="70 -70 0" as="{turn}">
        <Sequence>
          <Face target="{Position(self) + rotate(vec3(1, 0, 0), ahead + turn)}" speed="180"/>
          <Wait seconds="0.5"/>
        </Sequence>
      </ForEach>
    </Sequence>
  </tree>
</brickwork>
