<brickwork format="1" doc="What the mansion's entities can be, and how they behave.">
  <import href="brickwork:scene"/>

  <type name="Switch" doc="A switch on a wall. Wire its event to what it works." tree="Rest">
    <input name="Press"/>
    <event name="Used"/>
  </type>
  <type name="Safe" extends="Mesh">
    <property name="size" default="0.8 0.8 1.2"/>
    <property name="color" default="dimgray"/>
    <property name="jewels" type="int" default="3" min="0"/>
  </type>
  <type name="Servant" doc="Walks a route." tree="Rounds">
    <property name="route" type="entity[]"/>
    <property name="pace" type="float" default="1.2" min="0.1" doc="Metres a second."/>
  </type>
  <type name="Guard" extends="Servant" doc="Walks a route, and runs to the safe on an alarm." tree="Watch">
    <property name="health" type="int" default="100" min="0"/>
    <property name="watches" type="entity"/>
    <input name="Alarm"/>
  </type>

  <!-- A variable with the name and type of a property is that property. -->
  <var name="route" type="entity[]"/>
  <var name="pace" type="float"/>
  <var name="watches" type="entity"/>
  <var name="alarmed" type="bool"/>

  <tree name="Rest">
    <WaitUntil test="false"/>
  </tree>
  <tree name="Pressed" on="Press">
    <Fire event="Used" by="{by}"/>
  </tree>

  <tree name="Rounds">
    <Patrol route="{route}" speed="{pace}"/>
  </tree>

  <tree name="Watch">
    <Selector>
      <If test="alarmed and watches != none" abort="both">
        <Sequence _label="Check on the safe">
          <Log text="The alarm! To the {Name(watches)}!"/>
          <MoveTo target="{Position(watches)}" speed="3" within="1.5"/>
          <Log text="{GetInt(watches, 'jewels')} jewels are left."/>
          <Wait seconds="3"/>
          <Script code="alarmed = false"/>
        </Sequence>
      </If>
      <Rounds/>
    </Selector>
  </tree>
  <tree name="Alarmed" on="Alarm">
    <Script code="alarmed = true"/>
  </tree>
</brickwork>
