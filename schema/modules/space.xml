<brickwork format="1" library="true" doc="The part of brickwork:scene that concerns the space.">
  <type name="Block" doc="A floor, wall or ramp. It is written as a block element."/>

  <type name="Mesh" doc="A model, with a box that stands for it in rays and paths.">
    <property name="mesh" type="string" look="mesh" doc="The file of the model."/>
    <property name="texture" type="string" look="texture"/>
    <property name="color" type="string" look="color" default="white"/>
    <property name="size" type="vec3" default="1 1 1" doc="Its box, which is centred on x and y and stands on z."/>
    <property name="solid" type="bool" default="true" doc="Whether the box stops rays and walkers."/>
  </type>

  <type name="Light" doc="A lamp that shines in all directions and casts shadows.">
    <property name="on" type="bool" default="true"/>
    <property name="color" type="string" look="color" default="white"/>
    <property name="intensity" type="float" default="1" min="0" doc="The light at the lamp. It falls evenly to 0 at its range."/>
    <property name="range" type="float" default="8" min="0" doc="In metres."/>
    <event name="TurnedOn"/>
    <event name="TurnedOff"/>
    <input name="TurnOn"/>
    <input name="TurnOff"/>
    <input name="Toggle"/>
  </type>

  <type name="AmbientLight" doc="Light that reaches every point of the level. The brightest one counts.">
    <property name="level" type="float" default="0.2" min="0" max="1" doc="From 0 for darkness to 1 for full light."/>
  </type>

  <type name="Door" doc="Stops rays while it is shut, and walkers while it is locked.">
    <property name="size" type="vec3" default="1 0.1 2" doc="Its box, which is centred on x and y and stands on z."/>
    <property name="open" type="bool" default="false"/>
    <property name="locked" type="bool" default="false"/>
    <event name="Opened"/>
    <event name="Closed"/>
    <event name="Rattled" doc="Someone has tried to open it while it was locked."/>
    <input name="Open"/>
    <input name="Close"/>
    <input name="Toggle"/>
    <input name="Lock" doc="Also shuts it."/>
    <input name="Unlock"/>
  </type>

  <type name="Trigger" doc="A box that notices who enters and leaves it.">
    <property name="size" type="vec3" default="2 2 2" doc="Its box, which is centred on x and y and stands on z."/>
    <property name="enabled" type="bool" default="true" doc="Whether it notices newcomers. Those who are inside still leave."/>
    <property name="once" type="bool" default="false" doc="The first who enters disables it."/>
    <property name="only" type="string" doc="The type of the entities that it notices. Empty for any."/>
    <event name="Entered"/>
    <event name="Left"/>
    <input name="Enable"/>
    <input name="Disable"/>
  </type>

  <type name="SpawnPoint" doc="A place where the game or a tree can put someone."/>

  <type name="Waypoint" doc="A stop on a patrol.">
    <property name="wait" type="float" default="0" min="0" doc="Seconds that a patrol stays, facing as the waypoint does."/>
  </type>

  <event name="EnteredTrigger" doc="The agent has entered a trigger.">
    <in name="trigger" type="entity"/>
  </event>
  <event name="LeftTrigger" doc="The agent has left a trigger, or the trigger is gone.">
    <in name="trigger" type="entity"/>
  </event>

  <enum name="WalkResult" values="arrived unreachable locked off_floor interrupted no_target"/>

  <action name="MoveTo" doc="Walks to a point, and opens the doors on the way. Its ports are read as it starts.">
    <in name="target" type="vec3"/>
    <in name="speed" type="float" default="1.5" doc="Metres a second."/>
    <in name="within" type="float" default="0" doc="It stops this many metres short."/>
    <out name="reason" type="WalkResult" doc="Why it has ended."/>
    <state name="walk" type="int"/>
  </action>
  <action name="Follow" doc="Walks after an entity, which may move, until it is near.">
    <in name="target" type="entity"/>
    <in name="speed" type="float" default="1.5" doc="Metres a second."/>
    <in name="within" type="float" default="1" doc="It stops this many metres short."/>
    <out name="reason" type="WalkResult" doc="Why it has ended."/>
    <state name="walk" type="int"/>
  </action>
  <action name="Patrol" doc="Walks one round of a route. After a halt it goes on where it was, and after a failure with the next stop.">
    <in name="route" type="entity[]"/>
    <in name="speed" type="float" default="1.5" doc="Metres a second."/>
    <in name="within" type="float" default="0" doc="It stops this many metres short of each."/>
    <out name="reason" type="WalkResult" doc="Why it has ended."/>
    <state name="walk" type="int"/>
    <state name="next" type="int" keep="true"/>
    <state name="resting" type="bool"/>
  </action>
  <action name="Face" doc="Turns toward a point, the shorter way round.">
    <in name="target" type="vec3"/>
    <in name="speed" type="float" default="0" doc="Degrees a second. With 0, at once."/>
  </action>

  <condition name="CanSee" doc="Whether a line from the agent's eyes to the entity, or to 1.6 m above it, is clear.">
    <in name="target" type="entity"/>
  </condition>
  <condition name="IsClear" doc="Whether no solid lies between two points.">
    <in name="from" type="vec3"/>
    <in name="to" type="vec3"/>
  </condition>
  <condition name="CanReach" doc="Whether MoveTo would find a way.">
    <in name="target" type="vec3"/>
    <in name="within" type="float" default="0"/>
  </condition>
  <function name="PathLength" returns="float" doc="Metres from the agent to the point on foot, or -1 if there is no way.">
    <in name="target" type="vec3"/>
    <in name="within" type="float" default="0"/>
  </function>
  <function name="LightAt" returns="float" doc="From 0 for darkness to 1 for full light.">
    <in name="point" type="vec3"/>
  </function>
</brickwork>
