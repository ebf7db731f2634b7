<brickwork format="1" library="true" doc="Actors who do several things at once, and objects that offer them.">
  <import href="brickwork:scene"/>

  <type name="Actor" extends="Mesh" tree="Unoccupied" doc="Someone who runs interactions. A type that extends it adds postures and needs.">
    <property name="size" default="0.5 0.5 1.8"/>
    <property name="solid" default="false"/>
    <property name="autonomous" type="bool" default="true" doc="Whether it chooses interactions by itself."/>
    <actor/>
  </type>

  <type name="Carryable" extends="Mesh" doc="Something that an actor can hold in one hand.">
    <property name="size" default="0.2 0.2 0.2"/>
    <property name="solid" default="false"/>
    <carryable/>
  </type>

  <tree name="Unoccupied" doc="For an actor that leaves everything to its interactions.">
    <Wait seconds="1e9"/>
  </tree>

  <enum name="EndReason" values="finished cancelled displaced failed gone incompatible reserved no_place no_object unreachable check declined alone"/>

  <event name="InteractionStarted" doc="The actor has started an interaction.">
    <in name="interaction" type="string"/>
    <in name="target" type="entity"/>
  </event>
  <event name="InteractionEnded" doc="One that was active or queued is over, and so is its exit.">
    <in name="interaction" type="string"/>
    <in name="target" type="entity"/>
    <in name="reason" type="EndReason"/>
  </event>

  <action name="Push" instant="true" doc="Queues an interaction. Fails if it is not offered, or the queue is full.">
    <in name="actor" type="entity" default="none" doc="With none, this agent."/>
    <in name="interaction" type="string"/>
    <in name="target" type="entity" doc="What offers it."/>
    <in name="order" type="bool" default="true" doc="An order has high priority, and anything else low."/>
  </action>
  <action name="Do" doc="Queues an interaction, and succeeds once it has finished. Fails if it ends before that. A halt cancels it.">
    <in name="actor" type="entity" default="none" doc="With none, this agent."/>
    <in name="interaction" type="string"/>
    <in name="target" type="entity" doc="What offers it."/>
    <in name="order" type="bool" default="true" doc="An order has high priority, and anything else low."/>
    <state name="doer" type="entity"/>
    <state name="activity" type="int"/>
  </action>
  <action name="Cancel" instant="true" doc="Cancels those of that name, active or queued. Fails if there is none.">
    <in name="actor" type="entity" default="none" doc="With none, this agent."/>
    <in name="interaction" type="string" default="" doc="Empty for all."/>
  </action>
  <action name="Finish" instant="true" doc="Has those of that name finish now. Fails if none has started.">
    <in name="actor" type="entity" default="none" doc="With none, this agent."/>
    <in name="interaction" type="string" default="" doc="Empty for all."/>
  </action>

  <condition name="IsDoing" doc="Whether one of that name has started, and is not ending.">
    <in name="actor" type="entity" default="none" doc="With none, this agent."/>
    <in name="interaction" type="string" default="" doc="Empty for all."/>
  </condition>
  <condition name="IsQueued" doc="Whether one of that name has yet to start.">
    <in name="actor" type="entity" default="none" doc="With none, this agent."/>
    <in name="interaction" type="string" default="" doc="Empty for all."/>
  </condition>
  <condition name="CanStart" doc="Whether it could start from the head of the queue now, checks aside.">
    <in name="actor" type="entity" default="none" doc="With none, this agent."/>
    <in name="interaction" type="string"/>
    <in name="target" type="entity" doc="What offers it."/>
    <in name="order" type="bool" default="true" doc="An order has high priority, and anything else low."/>
  </condition>
  <function name="WhyNot" returns="string" doc="Why it could not start now, as an English sentence. Empty if it could.">
    <in name="actor" type="entity" default="none" doc="With none, this agent."/>
    <in name="interaction" type="string"/>
    <in name="target" type="entity" doc="What offers it."/>
    <in name="order" type="bool" default="true" doc="An order has high priority, and anything else low."/>
  </function>

  <function name="Need" returns="float" doc="From 0 for desperate to 1 for content. A fault if the actor has no such need.">
    <in name="actor" type="entity"/>
    <in name="need" type="string"/>
  </function>
  <action name="ChangeNeed" instant="true" doc="Adds to a need, which stays between 0 and 1.">
    <in name="actor" type="entity" default="none" doc="With none, this agent."/>
    <in name="need" type="string"/>
    <in name="by" type="float"/>
  </action>
  <function name="Posture" returns="string" doc="The name of its posture.">
    <in name="actor" type="entity"/>
  </function>
  <function name="Seat" returns="entity" doc="The object whose slot it is in, or none.">
    <in name="actor" type="entity"/>
  </function>
  <function name="Held" returns="entity[]" doc="What its hands hold, left first.">
    <in name="actor" type="entity"/>
  </function>
  <function name="Company" returns="entity[]" doc="The others in its social group.">
    <in name="actor" type="entity"/>
  </function>
</brickwork>
