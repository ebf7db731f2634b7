<brickwork format="1" library="true" doc="What guards see, hear and make of it.">
  <import href="brickwork:scene"/>

  <!-- Entities -->

  <type name="Guard" doc="Sees, hears and speaks. Extend it to give it a tree.">
    <property name="senses" type="string" default="Default" doc="The name of its profile."/>
    <property name="team" type="int" default="1" min="0" max="31" doc="It watches the targets of other teams."/>
    <property name="stance" type="string" default="" doc="With one, it is also a target for other teams."/>
    <property name="down" type="bool" default="false" doc="It lies there as a body."/>
    <property name="on_screen" type="bool" default="true" doc="Off screen, it hears fair sounds less far."/>
  </type>
  <type name="Target" doc="Someone whom guards watch for, such as the player.">
    <property name="stance" type="string" default="standing" doc="Says where its bones are, and how loud its steps."/>
    <property name="team" type="int" default="0" min="0" max="31"/>
    <property name="down" type="bool" default="false" doc="It lies there as a body."/>
  </type>
  <type name="Area" doc="A room or yard. Sound gets in and out only through chokes.">
    <property name="size" type="vec3" default="6 6 3"/>
    <property name="capacity" type="int" default="0" min="0" doc="How many guards go in after one target. 0 for any number."/>
    <property name="margin" type="float" default="0.3" min="0" doc="What is in no area, but this near, counts as in this one."/>
  </type>
  <type name="Choke" doc="A doorway, window or gap between two areas.">
    <property name="areas" type="entity[]" doc="The two that it joins, or one that it joins to the outside. If empty, the nearest two."/>
    <property name="reach" type="float" default="1" min="0" doc="How far it looks for areas."/>
    <property name="muffling" type="float" default="0" min="0" doc="Metres added to the route of a sound."/>
    <property name="door" type="entity" doc="The door in it, if any."/>
    <property name="shut_muffling" type="float" default="4" min="0" doc="Further metres while that is shut."/>
    <property name="standoff" type="float" default="1.5" min="0" doc="How far from it a guard stands to cover it."/>
  </type>

  <!-- What a guard knows -->

  <enum name="Alertness" values="calm suspicious searching fighting"/>
  <enum name="Awareness" values="unaware noticed detected"/>
  <enum name="Lead" values="nothing sight sound change partner body"/>
  <enum name="Duty" values="off engage cover vantage reserve"/>
  <enum name="Talk" values="silent talking checking waiting"/>
  <enum name="Verdict" values="witnessed in_battle companion fresh cold"/>

  <var name="alertness" type="Alertness" host="true" doc="The guard's state. Its tree sets it, and it scales sight and picks barks."/>
  <var name="threat" type="entity" host="true" doc="The target that matters most, until it is forgotten."/>
  <var name="awareness" type="Awareness" host="true" doc="Of the threat. It stays until the meter is empty."/>
  <var name="suspicion" type="float" host="true" doc="The threat's meter, from 0 to 1."/>
  <var name="threat_visible" type="bool" host="true"/>
  <var name="last_known" type="vec3" host="true" doc="Where the threat was last seen."/>
  <var name="last_known_time" type="float" host="true" doc="When. since(last_known_time) is its age."/>
  <var name="lead" type="Lead" host="true" doc="What the guard should look into, until DropLead."/>
  <var name="lead_name" type="string" host="true" doc="The name of the sound or change."/>
  <var name="lead_entity" type="entity" host="true"/>
  <var name="lead_position" type="vec3" host="true"/>
  <var name="lead_priority" type="int" host="true"/>
  <var name="duty" type="Duty" host="true" doc="Its part in a fight, after Engage."/>
  <var name="duty_spot" type="vec3" host="true" doc="Where that has it go."/>
  <var name="duty_choke" type="entity" host="true" doc="The choke that it has claimed."/>
  <var name="role" type="string" host="true" doc="The role that it holds, or nothing."/>
  <var name="talk" type="Talk" host="true" doc="Its part in a conversation."/>
  <var name="talk_partner" type="entity" host="true" doc="The first of the other speakers."/>

  <event name="Noticed" doc="The meter has reached the threshold.">
    <in name="target" type="entity"/>
    <in name="where" type="vec3"/>
  </event>
  <event name="Detected" doc="The meter is full.">
    <in name="target" type="entity"/>
    <in name="where" type="vec3"/>
  </event>
  <event name="LostSight" doc="A target that it has noticed is out of sight.">
    <in name="target" type="entity"/>
    <in name="where" type="vec3"/>
  </event>
  <event name="Unreachable" doc="Nobody who engages can walk to the target. Only the nearest gets it.">
    <in name="target" type="entity"/>
    <in name="where" type="vec3"/>
  </event>
  <event name="Heard">
    <in name="source" type="entity"/>
    <in name="where" type="vec3"/>
    <in name="name" type="string"/>
    <in name="priority" type="int"/>
    <in name="distance" type="float" doc="Along the route."/>
  </event>
  <event name="SawChange" doc="It is the first of its team to see a changed object.">
    <in name="object" type="entity"/>
    <in name="where" type="vec3"/>
    <in name="name" type="string"/>
  </event>
  <event name="MissedPartner" doc="A partner has gone silent.">
    <in name="who" type="entity"/>
    <in name="where" type="vec3"/>
  </event>
  <event name="FoundBody" doc="It is the first of its team to see a body.">
    <in name="who" type="entity"/>
    <in name="where" type="vec3"/>
    <in name="verdict" type="Verdict"/>
  </event>
  <event name="NewLead" doc="It has something else to look into.">
    <in name="about" type="entity"/>
    <in name="where" type="vec3"/>
    <in name="kind" type="Lead"/>
  </event>

  <!-- Nodes -->

  <action name="Bark" instant="true" doc="Says a line for that event in the guard's state. Fails if its table has none.">
    <in name="event" type="string"/>
  </action>
  <action name="DropLead" instant="true" doc="The guard is done with its lead."/>
  <action name="RaiseAlarm" instant="true" doc="Allies within earshot detect the guard's threat. Fails if it has none.">
    <in name="radius" type="float" default="30" doc="Along the route of a sound."/>
  </action>
  <action name="Reveal" instant="true" doc="The guard detects a target at once, and believes it to be there.">
    <in name="target" type="entity"/>
    <in name="at" type="vec3"/>
  </action>
  <action name="Engage" instant="true" doc="Joins the fight against the threat. From the next update, duty says how."/>
  <action name="Disengage" instant="true" doc="Leaves the fight, and gives up its choke."/>
  <action name="ClaimChoke" instant="true" doc="Outside a fight: claims the nearest free choke of the area around a point, and sets duty_spot.">
    <in name="around" type="vec3"/>
  </action>
  <action name="TakeRole" doc="Asks for a role in the guard's group, and learns in the next update. The nearest win.">
    <in name="role" type="string"/>
    <in name="near" type="vec3" default="0 0 0"/>
  </action>
  <action name="DropRole" instant="true" doc="Gives the role back."/>
  <action name="StartTalk" instant="true" doc="Starts a conversation. Fails if a speaker is busy or too far away.">
    <in name="conversation" type="string"/>
    <in name="with" type="entity[]" default="[]" doc="The speakers after this guard."/>
  </action>
  <action name="EndTalk" instant="true" doc="Ends the guard's conversation, if it is in one."/>
  <action name="MakeSound" instant="true" doc="Makes a sound where the agent is.">
    <in name="sound" type="string"/>
  </action>
  <action name="MakeSoundAt" instant="true" doc="Makes a sound elsewhere, as a thrown bottle does.">
    <in name="sound" type="string"/>
    <in name="at" type="vec3"/>
  </action>
  <action name="SetStance" instant="true" doc="Changes the agent's stance. Fails if it is no target.">
    <in name="stance" type="string"/>
  </action>
  <action name="SetDifficulty" instant="true" doc="Chooses a difficulty for all guards.">
    <in name="difficulty" type="string"/>
  </action>
  <function name="AreaAt" returns="entity" doc="The area around a point, or none.">
    <in name="at" type="vec3"/>
  </function>
  <function name="AwarenessOf" returns="Awareness" doc="The most that any guard is aware of a target.">
    <in name="target" type="entity"/>
  </function>

  <!-- Tuning to start from. A file's own takes the place of that of the same name. -->

  <senses name="Default">
    <cone name="near" angle="30" range="0 6" time="0.2 0.8"/>
    <coffin name="far" widths="0 1, 10 6, 30 2" time="1 4"/>
    <cone name="peripheral" angle="90" range="0 4" time="1 2.5"/>
    <cone name="behind" direction="180" angle="90" range="0 1" time="2 4"/>
    <light below="0.5" scale="2"/>
    <light below="0.15" scale="5"/>
    <alertness suspicious="0.8" searching="0.5" fighting="0.25"/>
    <partners/>
  </senses>

  <stance name="standing" bones="0.1 0.5 0.9 1.1 1.1 1.4 1.4 1.7" left="0 0 0 0.25 -0.25 0.2 -0.2 0" needs="2" footstep="Footstep"/>
  <stance name="running" bones="0.1 0.5 0.9 1.1 1.1 1.4 1.4 1.7" left="0 0 0 0.25 -0.25 0.2 -0.2 0" needs="1" scale="0.7" footstep="Running" stride="1.5"/>
  <stance name="crouching" bones="0.1 0.3 0.5 0.7 0.8 0.9 1 1.1" needs="4" scale="1.5"/>

  <sound name="Footstep" radius="3" fair="true"/>
  <sound name="Running" radius="10" priority="2" fair="true"/>

  <change name="DoorOpened" type="Door" property="open" to="true" priority="2"/>
  <change name="LightOut" type="Light" property="on" to="false" priority="2" height="0"/>

  <difficulty name="easy" sight="1.5" hearing="0.75" decay="1.5"/>
  <difficulty name="normal"/>
  <difficulty name="hard" sight="0.6" hearing="1.25" decay="0.6"/>
</brickwork>
