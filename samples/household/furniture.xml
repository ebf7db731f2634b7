<!-- What the house holds, and what each thing offers. Nothing here says which interactions go
     together: that follows from their constraints. Every object faces +x. -->
<brickwork format="1">
  <import href="people.xml"/>

  <!-- Seats and tables -->

  <type name="Seat" extends="Mesh">
    <property name="size" default="0.45 0.45 0.5"/>
    <property name="mesh" default="meshes/chair.obj"/>
    <property name="color" default="#a9744f"/>
    <slot name="middle" posture="sit" approach="-0.75 0"/>
    <interaction name="Sit" seconds="20" linger="forever">
      <constraint posture="sit" slot="any"/>
      <satisfies need="comfort" gain="0.2"/>
    </interaction>
  </type>

  <type name="Armchair" extends="Seat">
    <property name="size" default="0.8 0.8 0.6"/>
    <property name="mesh" default="meshes/armchair.obj"/>
    <property name="color" default="#5b7fa6"/>
    <slot name="middle" posture="sit" position="0.1 0" approach="0.9 0"/>
    <interaction name="Sit" seconds="20" linger="forever">
      <constraint posture="sit" slot="any"/>
      <satisfies need="comfort" gain="0.6"/>
    </interaction>
  </type>

  <type name="Sofa" extends="Armchair">
    <property name="size" default="0.8 2.2 0.6"/>
    <property name="mesh" default="meshes/sofa.obj"/>
    <slot name="left" posture="sit" position="0.1 0.7" approach="0.9 0.7"/>
    <slot name="right" posture="sit" position="0.1 -0.7" approach="0.9 -0.7"/>
  </type>

  <type name="Bed" extends="Mesh">
    <property name="size" default="2 1 0.5"/>
    <property name="mesh" default="meshes/bed.obj"/>
    <property name="color" default="#c9b8d9"/>
    <slot name="mattress" posture="sit lie" approach="0.2 1"/>
    <interaction name="Sleep" seconds="150" until="full">
      <constraint posture="lie" slot="any"/>
      <satisfies need="energy" gain="1.2"/>
      <satisfies need="comfort" gain="0.6" advertised="0"/>
      <subaction name="Snore" seconds="4"/>
    </interaction>
  </type>

  <type name="CoffeeTable" extends="Mesh">
    <property name="size" default="0.6 1 0.45"/>
    <property name="mesh" default="meshes/coffee-table.obj"/>
    <property name="color" default="#8a5a3b"/>
    <surface position="0 0 0.45" size="0.6 1" reach="1.45" places="6"/>
  </type>

  <type name="DiningTable" extends="Mesh">
    <property name="size" default="1 1.6 0.75"/>
    <property name="mesh" default="meshes/dining-table.obj"/>
    <property name="color" default="#8a5a3b"/>
    <surface position="0 0 0.75" size="1 1.6" places="8"/>
  </type>

  <type name="Counter" extends="Mesh">
    <property name="size" default="0.6 1.6 0.9"/>
    <property name="color" default="#d8d4c8"/>
    <surface position="0 0 0.9" size="0.6 1.6" places="4"/>
  </type>

  <!-- Pastimes -->

  <type name="Television" extends="Mesh">
    <property name="size" default="0.3 1.4 1.5"/>
    <property name="mesh" default="meshes/television.obj"/>
    <property name="color" default="#30343b"/>
    <property name="on" type="bool"/>
    <interaction name="WatchTV" label="Watch TV" body="TurnOn" exit="TurnOff" seconds="60" linger="30">
      <constraint posture="stand sit">
        <cone range="1.5 6" angle="50"/>
        <sight range="6"/>
        <face angle="60"/>
        <prefer posture="sit" weight="10"/>
        <prefer distance="4" weight="0.5"/>
        <prefer direction="0" weight="0.5"/>
      </constraint>
      <satisfies need="fun" gain="0.6"/>
      <subaction name="Laugh" seconds="2" weight="2"/>
      <subaction name="Clap" seconds="2">
        <constraint hands="free"/>
      </subaction>
    </interaction>
  </type>

  <tree name="TurnOn">
    <in name="target" type="entity"/>
    <SetBool entity="{target}" property="on" value="true"/>
  </tree>

  <tree name="TurnOff" doc="The last viewer does it.">
    <in name="target" type="entity"/>
    <If test="not any(FindAll('Person'), other => IsDoing(other, 'WatchTV'))">
      <SetBool entity="{target}" property="on" value="false"/>
    </If>
  </tree>

  <type name="Book" extends="Carryable">
    <property name="size" default="0.22 0.15 0.05"/>
    <property name="color" default="#b5443c"/>
    <interaction name="Read" seconds="50">
      <constraint posture="sit" hands="target"/>
      <satisfies need="fun" gain="0.6"/>
      <subaction name="TurnPage" seconds="1"/>
    </interaction>
  </type>

  <!-- Food and drink -->

  <type name="Cup" extends="Carryable">
    <property name="size" default="0.1 0.1 0.12"/>
    <property name="color" default="#e8c547"/>
    <interaction name="Drink" seconds="20" linger="20">
      <constraint hand="target"/>
      <satisfies need="thirst" gain="0.7"/>
      <subaction name="Sip" seconds="2"/>
    </interaction>
  </type>

  <type name="Stove" extends="Mesh">
    <property name="size" default="0.6 0.8 0.9"/>
    <property name="color" default="#6f757c"/>
    <slot name="front" posture="stand" position="0.8 0" rotation="180"/>
    <surface position="0 0 0.9" size="0.6 0.8" places="2"/>
    <interaction name="Cook" body="Cook" check="HasNoLeftovers">
      <constraint slot="front" hands="free"/>
      <satisfies need="hunger" gain="0" advertised="0.7"/>
      <subaction name="Stir" seconds="2"/>
    </interaction>
  </type>

  <tree name="HasNoLeftovers">
    <Check test="len(FindAll('Meal')) &lt; len(FindAll('Person'))"/>
  </tree>

  <tree name="Cook">
    <in name="target" type="entity"/>
    <var name="meal" type="entity"/>
    <Sequence>
      <Wait seconds="12"/>
      <Check test="target != none"/>
      <Spawn type="Meal" at="{Position(target) + vec3(0, 0, 0.9)}" entity="{meal}"/>
      <Push interaction="Eat" target="{meal}" order="false"/>
    </Sequence>
  </tree>

  <type name="Meal" extends="Carryable">
    <property name="size" default="0.28 0.28 0.06"/>
    <property name="color" default="#7fb069"/>
    <carryable hands="2"/>
    <interaction name="Eat" exit="ClearAway" seconds="30">
      <constraint posture="sit" surface="DiningTable" lay="target" hand="free"/>
      <satisfies need="hunger" gain="0.9"/>
      <subaction name="Bite" seconds="2"/>
    </interaction>
  </type>

  <tree name="ClearAway">
    <in name="target" type="entity"/>
    <Sequence>
      <Wait seconds="2"/>
      <Destroy entity="{target}"/>
    </Sequence>
  </tree>
</brickwork>
