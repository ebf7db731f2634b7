<brick format="1" layer="location">
  <import href="brickwork:interaction"/>

  <type name="Person" extends="Actor" tree="Slips"><need name="thirst" seconds="100"/></type>
  <type name="Robot" extends="Mesh"><property name="solid" default="false"/><actor/></type>
  <type name="Crate" extends="Mesh"><carryable/></type>
  <type name="Cup" extends="Carryable"><interaction name="Drink"/></type>

  <entity id="ada" type="Person"/>
  <entity id="ben" type="Person"><property name="solid" value="true"/></entity> <!-- solid-mover: “ben” -->
  <entity id="robot" type="Robot"/> <!-- no-tree: Have “Robot” extend “Actor” -->
  <entity id="crate" type="Crate"/> <!-- solid-mover: “crate” -->
  <entity id="cup" type="Cup"/>

  <tree name="Slips">
    <Sequence>
      <Push interaction="Drink" target="{Find('cup')}"/>
      <Push interaction="Drnk" target="{Find('cup')}"/> <!-- unknown-name: Did you mean “Drink”? -->
      <Do interaction="thirst" target="{Find('cup')}"/> <!-- unknown-name: No <interaction> is named “thirst” -->
      <Cancel/>
      <Cancel interaction="{Posture(self)}"/>
      <Finish interaction="Eat"/> <!-- unknown-name: “Eat” -->
      <Check test="IsDoing(self, 'Drinks')"/> <!-- unknown-name: “Drinks” -->
      <Check test="Need(self, 'thirst') > Need(self, 'thirsty')"/> <!-- unknown-name: No <need> is named “thirsty” -->
      <ChangeNeed need="Drink" by="1"/> <!-- unknown-name: No <need> is named “Drink” -->
    </Sequence>
  </tree>
</brick>
