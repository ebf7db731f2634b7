<!-- Names that are no identifiers, that C or C++ has taken, or that would give the same one. -->
<brickwork format="1">
  <enum name="Mood" values="calm t NULL class 静" doc="Ends a comment */ or starts one /* ??/"/>
  <enum name="t" values="a"/>
  <enum name="assert" values="a"/>
  <enum name="EXACT" values="a"/>
  <handle name="float list"/>
  <handle name="*/"/>
  <var name="-" type="float[][]" doc="Two&#10;lines\"/>
  <var name="+" type="Mood[]" scope="group" doc="*\&#10;/ #error &#x202E; &#x2028; %s%n"/>
  <var name="id" type="float list" scope="world"/>
  <var name="Ping" type="bool"/>

  <event name="Ping"/>
  <event name="Mood">
    <in name="class" type="float"/>
    <in name="errno" type="Mood"/>
    <in name="fields" type="*/"/>
  </event>
  <condition name="守卫 &quot;??/\ %s"/>
  <control name="a b"/>
  <condition name="a_b_2"/>
  <condition name="a__b"/>
  <action name="a-b" instant="true">
    <in name="set x" type="float[]"/>
    <inout name="x" type="entity"/>
    <in name="x_" type="entity"/>
    <in name="-" type="tree"/>
    <out name="return" type="string" doc="*/"/>
  </action>
  <function name="return" returns="t[]"/>
  <action name="Mood">
    <in name="call" type="bool"/>
    <in name="call_" type="bool"/>
    <in name="call 2" type="bool"/>
    <in name="bw_vec3" type="vec3"/>
    <in name="int32_t" type="int"/>
    <in name="names_Mood" type="Mood"/>
    <in name="bool" type="bool"/>
    <in name="3d" type="int"/>
    <in name="größe" type="int"/>
    <in name="EOF" type="int"/>
    <in name="NULL" type="int"/>
    <in name="I" type="int"/>
    <in name="BW_API" type="int"/>
    <in name="PRId32" type="int"/>
    <in name="linux" type="int"/>
    <in name="stdin" type="int"/>
    <in name="complex" type="int"/>
    <in name="offsetof" type="int"/>
    <in name="delta_t" type="float"/>
    <state name="__cplusplus" type="int"/>
    <state name="_Bool" type="int"/>
    <state name="new" type="int"/>
    <state name="co_await" type="int"/>
    <state name="restrict" type="int"/>
  </action>

  <tree name="int main()">
    <var name="while" type="int"/>
    <_Call _node="守卫 &quot;??/\ %s"/>
  </tree>
</brickwork>
