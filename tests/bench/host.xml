<brickwork format="1">
  <action name="Act" concurrent="true">
    <in name="id" type="int"/>
    <in name="length" type="int"/>
  </action>
  <condition name="Has" concurrent="true">
    <in name="key" type="Key"/>
  </condition>
  <function name="Level" returns="float" concurrent="true">
    <in name="key" type="Key"/>
  </function>

  <enum name="Key" values="hp ammo dist noise stamina visible alarm medkit"/>
  <var name="rest" type="float" value="1000000"/>

  <tree name="Guard" concurrent="true">
    <ReactiveSelector>
      <ReactiveSequence _label="Survive">
        <Check test="Level(hp) &lt; 15"/>
        <ReactiveSelector>
          <ReactiveSequence>
            <Has key="medkit"/>
            <Sequence>
              <Act id="1" length="4"/>
              <Act id="2" length="12"/>
            </Sequence>
          </ReactiveSequence>
          <Act id="3" length="20"/>
        </ReactiveSelector>
      </ReactiveSequence>
      <ReactiveSequence _label="Fight">
        <Has key="visible"/>
        <Check test="Level(dist) &lt; 30"/>
        <ReactiveSelector>
          <ReactiveSequence>
            <Check test="Level(dist) &lt; 3"/>
            <Check test="Level(stamina) &gt; 20"/>
            <Sequence>
              <Act id="4" length="3"/>
              <Act id="5" length="1"/>
            </Sequence>
          </ReactiveSequence>
          <ReactiveSequence>
            <Check test="Level(ammo) == 0"/>
            <Sequence>
              <Act id="6" length="6"/>
              <Act id="7" length="15"/>
            </Sequence>
          </ReactiveSequence>
          <ReactiveSequence>
            <Check test="Level(dist) &lt; 18"/>
            <Sequence>
              <Act id="8" length="5"/>
              <Act id="9" length="1"/>
            </Sequence>
          </ReactiveSequence>
          <Act id="10" length="10"/>
        </ReactiveSelector>
      </ReactiveSequence>
      <ReactiveSequence _label="Answer the alarm">
        <Has key="alarm"/>
        <Check test="Level(hp) &gt; 49"/>
        <Act id="11" length="25"/>
      </ReactiveSequence>
      <ReactiveSequence _label="Investigate">
        <Check test="Level(noise) &gt; 20"/>
        <Sequence>
          <Act id="12" length="12"/>
          <Act id="13" length="8"/>
        </Sequence>
      </ReactiveSequence>
      <ReactiveSequence _label="Recover">
        <Check test="Level(stamina) &lt; 10"/>
        <Act id="14" length="30"/>
      </ReactiveSequence>
      <Sequence _label="Patrol">
        <Act id="15" length="8"/>
        <Wait seconds="{rest}"/>
      </Sequence>
    </ReactiveSelector>
  </tree>
</brickwork>
