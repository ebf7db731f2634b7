<brick format="1" layer="location">
  <import href="brickwork:perception"/>
  <import href="brickwork:interaction"/>

  <var name="alarm" type="bool" scope="world"/>
  <var name="morale" type="int" scope="group"/>
  <var name="health" type="float" value="100" scope="agent"/>
  <event name="Hit"><in name="amount" type="float"/></event>
  <action name="Fetch">
    <in name="prices" type="int[]"/>
    <out name="total" type="int"/>
  </action>
  <function name="Twice" returns="int"><in name="number" type="int"/></function>
  <action name="Cheer" instant="true"/>

  <tree name="Porter">
    <var name="paid" type="int"/>
    <Selector>
      <If test="alarm" abort="both"><Cheer/></If>
      <Sequence>
        <Fetch prices="{[1, 2, 3]}" total="{paid}"/>
        <Log text="Paid {Twice(paid)}"/>
      </Sequence>
    </Selector>
  </tree>
  <tree name="Hurt" on="Hit">
    <Script code="health -= amount; morale -= 1"/>
  </tree>

  <type name="Person" extends="Actor">
    <posture name="sit" from="stand"/>
  </type>
  <type name="Chair" extends="Mesh">
    <slot name="seat" posture="sit"/>
    <interaction name="Sit" linger="forever" autonomous="false">
      <constraint posture="sit" slot="any"/>
    </interaction>
  </type>

  <block id="floor" vertices="-10 -10, 10 -10, 10 10, -10 10" bottom="-1" top="0"/>
  <block id="wall" vertices="-2 4, 2 4, 2 5, -2 5" bottom="0" top="3"/>
  <entity id="sun" type="AmbientLight"><property name="level" value="1"/></entity>
  <entity id="lamp" type="Light" position="0 0 2"/>
  <entity id="guard" type="Guard"/>
  <entity id="thief" type="Target" position="3 0 0"/>
  <entity id="ada" type="Person" position="-5 -5 0"/>
  <entity id="chair" type="Chair" position="-5 -1 0"/>
</brick>
