<!-- What the guards see and hear. Change a number here, and the level plays differently. -->
<brickwork format="1" library="true">
  <import href="brickwork:perception"/>
  <import href="voices.xml"/>

  <senses name="Sentry" barks="Sentries" investigate="0.5" hold="2" decay="0.15" memory="45">
    <cone name="near" angle="30" range="0 6" time="0.2 0.8"/>
    <coffin name="far" widths="0 1, 10 6, 24 2" time="1 4"/>
    <cone name="peripheral" angle="90" range="0 4" time="1 2.5"/>
    <cone name="behind" direction="180" angle="90" range="0 1" time="2 4"/>
    <light below="0.4" scale="2"/>
    <light below="0.15" scale="4"/>
    <alertness suspicious="0.8" searching="0.5" fighting="0.25"/>
    <partners distance="6" together="10" silence="5"/>
    <vantage near="5" far="10"/>
  </senses>

  <senses name="Veteran" extends="Sentry" doc="Has sharper ears, and the dark helps less against him.">
    <hearing scale="1.3"/>
    <light below="0.15" scale="2.5"/>
  </senses>

  <sound name="Bottle" radius="14" priority="2"/>
  <sound name="Gunshot" radius="45" priority="9"/>

  <role name="investigator" count="1"/>
  <role name="searcher" count="2"/>
</brickwork>
