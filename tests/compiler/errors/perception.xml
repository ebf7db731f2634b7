<brickwork format="1">
  <import href="brickwork:perception"/>
  <senses name="Bad" barks="Gaurds"> <!-- unknown-tuning: Guards -->
    <cone name="a" angle="30" range="0 -6" time="1"/> <!-- out-of-range: negative -->
    <cone name="b" angle="190" range="6" time="1"/> <!-- out-of-range: at most 180 -->
    <cone name="c" angle="30" range="6 2" time="1"/> <!-- bad-shape: farther -->
    <cone name="d" angle="30" range="6" time="0,2 0,8"/> <!-- bad-literal: 0.2 -->
    <cone name="e" angle="30" range="6" time="1 2 3"/> <!-- bad-literal: 1 to 2 numbers -->
    <cone name="f" angle="30" time="1"/> <!-- missing-attribute: range -->
    <cone name="f" angle="30" range="1e99" time="1"/> <!-- duplicate-name --> <!-- out-of-range -->
    <coffin name="g" widths="0 1, 10" time="1"/> <!-- bad-literal -->
    <coffin name="h" widths="0 1, 10 6, 5 2" time="1"/> <!-- bad-shape: must rise -->
    <coffin name="i" widths="0 1, 10 -6" time="1"/> <!-- bad-shape: negative -->
    <coffin name="j" widths="0 1, 10 6, 30" time="1"/> <!-- bad-shape: pairs -->
    <coffin name="k" widths="0 0, 10 0" time="1"/> <!-- bad-shape: no width -->
    <stance name="crouchng" scale="2"/> <!-- unknown-tuning: crouching -->
    <stance name="standing" needs="9"/> <!-- out-of-range: at most 8 -->
    <light below="2" scale="0"/> <!-- out-of-range: at most 1 --> <!-- out-of-range: at least -->
    <alertness serching="0.5"/> <!-- unknown-attribute: searching -->
    <vantage near="9" far="3"/> <!-- out-of-range: far -->
    <cown/> <!-- misplaced: cone -->
  </senses>
  <senses name="Heir" extends="Bad" allies="1.5"/> <!-- bad-literal: whole -->
  <senses name="Heir"/> <!-- duplicate-name -->
  <senses name="Loop" extends="Loop" investigate="1.1"/> <!-- cycle --> <!-- out-of-range -->
  <senses name="Orphan" extends="Defualt"/> <!-- unknown-tuning: Default -->

  <stance name="prone" bones="0.1 0.2" needs="3"/> <!-- out-of-range: at most 2 -->
  <stance name="tall" bones="1 2 3 4 5 6 7 8 9" needs="1"/> <!-- bad-literal: 1 to 8 -->
  <stance name="bent" bones="1 2" left="1" needs="1" footstep="Step"/> <!-- bad-literal: 2 numbers --> <!-- unknown-tuning -->
  <sound name="Thud" radius="-1" fair="maybe"/> <!-- out-of-range: negative --> <!-- bad-choice -->
  <change name="Moved" type="Area" property="size"/> <!-- unknown-property: bool -->
  <change name="Lost" property="open"/> <!-- missing-attribute: type -->
  <difficulty name="a" default="true"/>
  <difficulty name="b" default="true"/> <!-- duplicate-default -->

  <barks name="Guards">
    <bark event="Empty"/> <!-- empty-pool -->
    <bark event="Hollow"><tier/></bark> <!-- empty-pool -->
    <bark event="Noise" state="calm angry"><tier><line text=""/></tier></bark> <!-- bad-choice: angry --> <!-- missing-attribute -->
    <bark event="Noise" state="calm"><tier><line text="a"/><line text="a"/></tier></bark> <!-- duplicate-name --> <!-- repeated-line -->
  </barks>
  <barks name="Mute"/> <!-- empty-pool -->
  <conversation name="Silence"/> <!-- empty-pool -->
  <conversation name="Chat"><line speaker="3" text="a"/></conversation> <!-- out-of-range: at most 2 -->

  <type name="Sentry" extends="Guard">
    <property name="senses" type="string" default="Nobody"/> <!-- unknown-tuning -->
  </type>
  <tree name="T">
    <Sequence>
      <Bark event="Nose"/> <!-- unknown-tuning: Noise -->
      <SetStance stance="flying"/> <!-- unknown-tuning: standing -->
      <MakeSound sound="Thump"/> <!-- unknown-tuning -->
      <TakeRole role="boss"/> <!-- unknown-tuning -->
      <StartTalk conversation="Chat"/> <!-- speaker-count -->
    </Sequence>
  </tree>
</brickwork>
