<brick format="1" layer="mission">
  <enum name="Mood" values="calm wary"/>
  <type name="Prop">
    <property name="fragile" type="bool"/>
    <property name="worth" type="int" default="5"/>
    <property name="weight" type="float" default="1.5"/>
    <property name="text" type="string" default="plain"/>
    <property name="offset" type="vec3"/>
    <property name="mood" type="Mood"/>
    <property name="owner" type="entity"/>
    <property name="near" type="entity[]"/>
  </type>
  <type name="Bell" extends="Prop" tree="Hang">
    <property name="rings" type="int" default="10"/>
    <input name="Ring"/>
    <event name="Rang"/>
  </type>

  <var name="rings" type="int"/>
  <var name="ringer" type="entity" scope="world"/>
  <var name="made" type="entity" scope="world"/>
  <var name="crowd" type="int" scope="group"/>

  <tree name="Hang"><WaitUntil test="false"/></tree>
  <tree name="Rung" on="Ring">
    <Sequence>
      <Script code="rings += 1; ringer = by; crowd += 1"/>
      <Fire event="Rang"/>
    </Sequence>
  </tree>

  <entity id="hall" name="Great hall" position="10 0 0" rotation="90"/>
  <entity id="vase" type="Prop" parent="hall" position="2 0 0"/>
  <entity id="bell" type="Bell" parent="hall" group="1"/>
  <entity id="echo" type="Bell" group="2"/>
  <connect from="bell" event="Rang" to="echo" input="Ring"/>

  <test name="finds entities by id, type and parent">
    <expect test="Id(Find('vase')) == 'vase' and Find('ghost') == none and Id(none) == ''"/>
    <expect test="Name(Find('hall')) == 'Great hall' and Name(Find('vase')) == 'vase'"/>
    <expect test="map(FindAll('Prop'), e => Id(e)) == ['vase', 'bell', 'echo']"/>
    <expect test="Children(Find('hall')) == [Find('vase'), Find('bell')]"/>
    <expect test="Parent(Find('vase')) == Find('hall') and Parent(Find('hall')) == none"/>
    <expect test="Is(Find('bell'), 'Prop') and not Is(Find('vase'), 'Bell') and not Is(none, 'Prop')"/>
    <expect test="Position(Find('vase')) == vec3(10, 2, 0) and Heading(Find('vase')) == 90"/>
  </test>

  <tree name="Write">
    <var name="vase" type="entity"/>
    <Sequence>
      <Script code="vase = Find('vase')"/>
      <SetBool entity="{vase}" property="fragile" value="true"/>
      <SetInt entity="{vase}" property="worth" value="{GetInt(vase, 'worth') + 1}"/>
      <SetFloat entity="{vase}" property="weight" value="2.5"/>
      <SetString entity="{vase}" property="text" value="{GetString(vase, 'text')} and cracked"/>
      <SetString entity="{vase}" property="mood" value="wary"/>
      <SetVec3 entity="{vase}" property="position" value="3 0 0"/>
      <SetEntity entity="{vase}" property="owner" value="{Find('bell')}"/>
      <SetEntities entity="{vase}" property="near" value="{FindAll('Bell')}"/>
      <SetInt entity="{Find('bell')}" property="rings" value="3"/>
    </Sequence>
  </tree>
  <test name="writes and reads each type of property" tree="Write">
    <tick status="success"/>
    <expect test="GetBool(vase, 'fragile') and GetInt(vase, 'worth') == 6 and GetFloat(vase, 'weight') == 2.5"/>
    <expect test="GetString(vase, 'text') == 'plain and cracked' and GetString(vase, 'mood') == 'wary'"/>
    <expect test="Position(vase) == vec3(10, 3, 0) and GetVec3(vase, 'offset') == vec3(0, 0, 0)"/>
    <expect test="GetEntity(vase, 'owner') == Find('bell') and len(GetEntities(vase, 'near')) == 2"/>
    <expect test="GetInt(Find('bell'), 'rings') == 3"/>
  </test>

  <tree name="Pull"><Once><Send entity="{Find('bell')}" input="Ring"/></Once></tree>
  <test name="an input reaches a tree, whose event follows a wire" tree="Pull">
    <tick/>
    <expect test="GetInt(Find('bell'), 'rings') == 11 and GetInt(Find('echo'), 'rings') == 11"/>
    <expect test="ringer == Find('bell')"/>
  </test>
  <test name="an entity starts with its properties as variables, in its group" entity="echo">
    <expect test="rings == 10"/>
    <raise event="Ring" by="{none}"/>
    <tick calls="Fire:success"/>
    <expect test="rings == 11 and GetInt(self, 'rings') == 11 and crowd == 1"/>
  </test>

  <tree name="Make">
    <Once>
      <Sequence>
        <Spawn type="Bell" at="1 0 0" heading="45" entity="{made}"/>
        <Attach entity="{made}" to="{Find('vase')}"/>
        <Place entity="{Find('vase')}" at="10 7 0" heading="90"/>
      </Sequence>
    </Once>
  </tree>
  <test name="spawns, attaches and places" tree="Make">
    <tick status="success"/>
    <expect test="Position(made) == vec3(1, 5, 0) and Heading(made) == 45"/>
    <expect test="GetInt(made, 'rings') == 10 and len(FindAll('Bell')) == 3"/>
  </test>

  <tree name="Raze"><Destroy entity="{Find('hall')}"/></tree>
  <test name="destroys descendants too, and fails for none" tree="Raze">
    <tick status="success"/>
    <expect test="Find('vase') == none and FindAll('Prop') == [Find('echo')]"/>
    <tick status="failure" faults=""/>
  </test>
  <test name="a mock stands in for a node of the scene" tree="Raze">
    <mock node="Destroy" returns="failure"/>
    <tick status="failure" calls="Destroy:failure"/>
    <expect test="Find('hall') != none"/>
  </test>

  <tree name="Blunder">
    <var name="slip" type="int" host="true"/>
    <Switch on="slip">
      <Case is="0"><SetBool entity="{Find('hall')}" property="fragile" value="true"/></Case>
      <Case is="1"><SetString entity="{Find('vase')}" property="mood" value="livid"/></Case>
      <Case is="2"><Send entity="{Find('vase')}" input="Ring"/></Case>
      <Case is="3"><Check test="Position(none).x == 0"/></Case>
      <Default><Check test="GetInt(none, 'worth') == 0"/></Default>
    </Switch>
  </tree>
  <test name="what an entity does not have is a fault" tree="Blunder">
    <tick status="failure" faults="host"/>
    <set var="slip" to="1"/>
    <tick status="failure" faults="host"/>
    <set var="slip" to="2"/>
    <tick status="failure" faults="host"/>
    <set var="slip" to="3"/>
    <tick status="failure" faults="host"/>
    <set var="slip" to="4"/>
    <tick status="failure" faults="host"/>
  </test>
</brick>
