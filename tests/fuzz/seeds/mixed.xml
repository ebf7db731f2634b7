<!-- Keeps values of every kind in every place that a save or a recording holds. -->
<brickwork format="1" main="Main">
  <enum name="Mood" values="calm wary angry" was="idle=calm"/>
  <handle name="Gun"/>
  <var name="count" type="int" scope="world" was="total"/>
  <var name="names" type="string[]" scope="group"/>
  <var name="mood" type="Mood" scope="agent"/>
  <var name="errand" type="tree" scope="agent" value="Errand"/>
  <var name="grid" type="int[][]" scope="agent"/>
  <event name="Told">
    <in name="text" type="string"/>
    <in name="by" type="entity"/>
    <in name="spots" type="vec3[]"/>
  </event>
  <action name="Work" concurrent="true">
    <in name="text" type="string" default="x"/>
    <state name="gun" type="Gun"/>
    <state name="left" type="float[]"/>
  </action>
  <function name="Guess" returns="Mood"/>
  <control name="Pick"/>

  <tree name="Errand">
    <in name="goal" type="string" default="home"/>
    <Timeout seconds="3"><Work text="{goal}"/></Timeout>
  </tree>

  <tree name="Crowd" concurrent="true">
    <var name="line" type="string"/>
    <ReactiveSequence>
      <Check test="count &lt; 9"/>
      <Script code="line = line + string(random_int(0, 9))"/>
      <Work text="{line}"/>
    </ReactiveSequence>
  </tree>

  <tree name="Hear" on="Told">
    <Sequence>
      <Script code="names = append(names, text); count += len(spots)"/>
      <Start tree="Errand" goal="{text}"/>
    </Sequence>
  </tree>

  <tree name="Main">
    <var name="row" type="int[]"/>
    <Parallel>
      <If test="mood != angry" abort="self">
        <Pick>
          <Errand goal="{count} times"/>
          <Cooldown seconds="2"><Work/></Cooldown>
          <Run tree="{errand}"/>
        </Pick>
      </If>
      <Sequence>
        <Script code="grid = [range(3), [count]]; mood = Guess(); count += 1"/>
        <Raise event="Told" text="{mood}" by="{self}" spots="{[vec3(1, 2, 3)]}"/>
        <ForEach in="{grid}" as="{row}"><Wait seconds="0.7"/></ForEach>
      </Sequence>
    </Parallel>
  </tree>
</brickwork>
