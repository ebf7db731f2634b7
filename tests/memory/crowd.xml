<!-- All that a concurrent tree asks memory for. -->
<brickwork format="1" main="Chatter">
  <var name="words" type="string[]" value="['a']"/>
  <var name="friend" type="entity"/>
  <event name="Nudged"><in name="with" type="string"/></event>
  <action name="Work" concurrent="true"><state name="ticket" type="int"/></action>
  <action name="Roll" instant="true" concurrent="true"/>

  <tree name="Chatter" concurrent="true">
    <Sequence>
      <Script code="words = append(words, words[0] + 'b')"/>
      <Log text="{words}"/>
      <Roll/>
      <Raise event="Nudged" with="{words[0]}!"/>
      <Start tree="Idler"/>
      <Work/>
    </Sequence>
  </tree>
  <tree name="Idler" concurrent="true">
    <WaitUntil test="friend != none"/>
  </tree>
  <tree name="Nudge" on="Nudged">
    <Script code="words[0] = with"/>
  </tree>
</brickwork>
