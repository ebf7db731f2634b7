<brickwork format="1">
  <import href="samples/guard/guard.xml"/>

  <test name="flees when hurt" tree="Guard">
    <mock node="MoveTo" returns="running"/>
    <raise event="Damaged" amount="90" attacker="none"/>
    <tick/>
    <expect test="health == 20"/>
  </test>
</brickwork>
