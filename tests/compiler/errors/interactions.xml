<brickwork format="1">
  <import href="brickwork:interaction"/>

  <type name="Person" extends="Actor">
    <posture name="sit" from="stand"/>
    <posture name="lie" from="sit" carries="false"/>
    <need name="fun" seconds="100"/>
  </type>
  <type name="Bird" extends="Actor">
    <posture name="perch" from="stand"/>
  </type>

  <!-- What can never run, by each field. -->
  <type name="Chair">
    <slot name="seat" posture="sit"/>
    <interaction name="Fine"><constraint posture="sit" slot="seat"><circle radius="0.1"/></constraint></interaction>
    <interaction name="Nap"><constraint posture="lie" slot="seat"/></interaction> <!-- never-runs: No posture is left -->
    <interaction name="Roost" for="Person"><constraint posture="perch"/></interaction> <!-- never-runs: “Roost” of “Chair” can never run -->
    <interaction name="Lift"><constraint hand="target"/></interaction> <!-- never-runs: must be a <carryable/> -->
    <interaction name="Serve"><constraint lay="target"/></interaction> <!-- never-runs: No surface can serve -->
    <interaction name="Lean"><constraint surface="target"/></interaction> <!-- never-runs: No surface can serve -->
    <interaction name="Hug"><constraint><circle radius="0.79"/></constraint></interaction> <!-- never-runs: less than 2 m² -->
    <interaction name="Admire"><constraint><circle radius="0.8"/></constraint></interaction>
    <interaction name="Apart"> <!-- never-runs: less than 2 m² -->
      <constraint><cone range="5" angle="40"/><cone range="5" angle="40" direction="180"/></constraint>
    </interaction>
    <interaction name="Hover"><constraint slot="any"><circle radius="2 3"/></constraint></interaction> <!-- never-runs: leave no slot -->
    <interaction name="Brood"><constraint slot="any"><face position="-1 0"/></constraint></interaction> <!-- never-runs: No heading -->
    <interaction name="Either">
      <constraint posture="sit" slot="any"/>
      <constraint posture="lie" slot="any"/> <!-- never-met -->
      <subaction name="Jump"><constraint posture="stand"/></subaction> <!-- never-runs: “Jump” can never run inside “Either” -->
    </interaction>
  </type>
  <type name="Stool" extends="Chair"/>
  <type name="Cup" extends="Carryable">
    <interaction name="Doze"><constraint posture="lie" hand="target"/></interaction> <!-- never-runs: in a posture that carries -->
    <interaction name="Clutch"><constraint left="target" right="target"/></interaction> <!-- never-runs: The hands cannot -->
    <interaction name="Both"><constraint hand="target" lay="target"/></interaction> <!-- never-runs: that no hand holds -->
    <interaction name="Drink"><constraint hand="target"/>
      <subaction name="Clap"><constraint hands="free"/></subaction> <!-- never-runs: The hands cannot -->
    </interaction>
  </type>
  <type name="Bench">
    <slot name="seat" posture="sit"/>
    <interaction name="Sit"><constraint posture="sit" slot="seat"/></interaction> <!-- never-runs: “Sit” of “Plank” -->
  </type>
  <type name="Plank" extends="Bench"><slot name="seat" posture="lie"/></type>
  <type name="Furniture"/>
  <type name="Desk" extends="Furniture"><surface size="1 1"/></type>
  <type name="Letter">
    <interaction name="Write"><constraint surface="Desk"/></interaction>
    <interaction name="Sign"><constraint surface="Furniture"/></interaction>
    <interaction name="Seal"><constraint surface="Bench"/></interaction> <!-- never-runs: needs a <surface> -->
    <interaction name="Stamp"><constraint surface="Light"/></interaction> <!-- never-runs: needs a <surface> -->
    <interaction name="Fold"><constraint surface="Wrong"/></interaction>
  </type>

  <type name="Wrong">
    <slot name="a b" posture="sit"/> <!-- bad-name -->
    <slot name="c" posture="sitt"/> <!-- unknown-tuning: Did you mean “sit”? -->
    <slot name="c" posture="sit"/> <!-- duplicate-name -->
    <slot name="d"/> <!-- missing-attribute -->
    <surface size="1"/> <!-- bad-literal: takes 2 numbers -->
    <surface size="1 1" places="33"/> <!-- out-of-range -->
    <need name="oil" seconds="5"/> <!-- misplaced: Only an actor -->
    <interaction/> <!-- missing-attribute -->
    <interaction name="A" body="Nowhere"/> <!-- unknown-tree -->
    <interaction name="B" check="Slow"/> <!-- lasts: must answer at once -->
    <interaction name="C" exit="Needy"/> <!-- missing-port: “how” --> <!-- wrong-type: must be an entity -->
    <interaction name="D" social="true"/> <!-- never-runs: Only an actor -->
    <interaction name="E" for="Cup"/> <!-- never-runs: is not an actor -->
    <interaction name="F" until="full"/> <!-- missing-attribute: seconds -->
    <interaction name="G" seconds="1,5" lable="x"/> <!-- bad-literal: comma --> <!-- unknown-attribute: label -->
    <interaction name="H">
      <satisfies need="fame" gain="1"/> <!-- unknown-tuning: fun -->
      <constraint slot="e"/> <!-- unknown-tuning: No <slot> -->
      <constraint hand="Chair"/> <!-- never-runs: cannot be carried -->
      <constraint hand="Cups"/> <!-- unknown-type: Cup -->
      <constraint hand="free" left="free"/> <!-- bad-attributes -->
      <constraint hand="target"><face/></constraint> <!-- misplaced: has the actor move -->
      <constraint>
        <circle radius="3 2"/> <!-- out-of-range: lesser -->
        <cone range="3" angle="181"/> <!-- out-of-range -->
        <polygon vertices="0 0, 2 2, 2 0, 0 2"/> <!-- bad-polygon -->
        <prefer weight="1"/> <!-- bad-attributes -->
        <square/> <!-- misplaced -->
      </constraint>
    </interaction>
  </type>
  <type name="Odd" extends="Actor"> <!-- bad-attributes: only one of -->
    <actor queue="17"/> <!-- out-of-range -->
    <carryable/>
    <posture name="walk"/>
    <posture name="fly"/> <!-- bad-posture: walks in “walk” already -->
    <posture name="dive" from="swim"/> <!-- bad-posture: No change of posture -->
    <posture name="swim" from="dive"/> <!-- bad-posture -->
  </type>
  <!-- An actor with errors gets the benefit of the doubt, for its own postures alone. -->
  <type name="Pool">
    <interaction name="Swim"><constraint posture="swim"/></interaction>
    <interaction name="Float" for="Odd"><constraint posture="lie"/></interaction> <!-- never-runs: No posture is left -->
  </type>

  <tree name="Slow"><Wait seconds="1"/></tree>
  <tree name="Needy"><in name="how" type="int"/><in name="target" type="vec3"/><Log text="{how} {target}"/></tree>
</brickwork>
