<library name="Time" doc="Times are in seconds. A guard that calls one of these keeps its agent awake, which Wait, Timeout and Cooldown do not.">
  <function name="now" returns="float" doc="The world's clock. As a float it is good to a millisecond for the first four hours."/>

  <function name="since" returns="float" doc="How long ago now() gave that time.">
    <in name="time" type="float"/>
  </function>

  <function name="dt" returns="float" doc="How far the clock has moved between the agent's latest turn and the one before, which by default is one update."/>
</library>
