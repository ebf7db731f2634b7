<!-- What the guards say. Each bark's tiers go from specific to generic. -->
<brickwork format="1" library="true">
  <import href="brickwork:perception"/>

  <barks name="Sentries">
    <bark event="Heard" state="calm suspicious" gap="4">
      <tier><line text="Was that a footstep?"/><line text="Something moved over there."/></tier>
      <tier><line text="I heard something."/><line text="What was that noise?"/></tier>
      <tier><line text="Huh?"/><line text="Hello?"/></tier>
    </bark>
    <bark event="Heard" state="searching" gap="4">
      <tier><line text="There! I can hear him."/></tier>
      <tier><line text="He's close. Listen."/></tier>
      <tier><line text="Huh?"/></tier>
    </bark>
    <bark event="Bottle" gap="4">
      <tier><line text="That was glass breaking."/><line text="Who's throwing bottles?"/></tier>
      <tier><line text="What was that noise?"/></tier>
      <tier><line text="Huh?"/></tier>
    </bark>
    <bark event="Gunshot" gap="10">
      <tier><line text="Shots fired!"/></tier>
      <tier><line text="That's trouble."/></tier>
    </bark>
    <bark event="Glimpse" state="calm suspicious" gap="3">
      <tier><line text="Is somebody standing there?"/><line text="That shadow has legs."/></tier>
      <tier><line text="I saw something."/><line text="Who's there?"/></tier>
      <tier><line text="Huh?"/><line text="Hello?"/></tier>
    </bark>
    <bark event="Glimpse" state="searching" gap="3">
      <tier><line text="I think I have him."/></tier>
      <tier><line text="Movement!"/></tier>
    </bark>
    <bark event="DoorOpened">
      <tier><line text="That door was shut a minute ago."/><line text="Who left that open?"/></tier>
      <tier><line text="Something's off here."/></tier>
      <tier><line text="Huh?"/></tier>
    </bark>
    <bark event="LightOut">
      <tier><line text="Who put out the lamp?"/><line text="That light was on."/></tier>
      <tier><line text="Something's off here."/></tier>
      <tier><line text="Huh?"/></tier>
    </bark>
    <bark event="Missing">
      <tier>
        <line text="You've gone quiet. Are you there?"/>
        <line text="Where did he get to?"/>
      </tier>
      <tier><line text="Hello?"/></tier>
    </bark>
    <bark event="Body">
      <tier>
        <line text="Man down! Search the grounds!"/>
        <line text="He's out cold. Someone is in here!"/>
      </tier>
      <tier><line text="Man down!"/></tier>
    </bark>
    <bark event="AllClear" gap="3">
      <tier><line text="Only a cat."/><line text="Just the wind."/></tier>
      <tier><line text="Nothing here."/><line text="All clear."/></tier>
      <tier><line text="Hm."/></tier>
    </bark>
    <bark event="PutRight">
      <tier><line text="There. Now stay that way."/><line text="Must I do everything myself?"/></tier>
      <tier><line text="Hm."/></tier>
    </bark>
    <bark event="NoSign">
      <tier><line text="Slipped off for a smoke, I'll bet."/></tier>
      <tier><line text="Hm."/></tier>
    </bark>
    <bark event="Spotted" gap="6">
      <tier><line text="Intruder! There he is!"/><line text="Stop right there!"/></tier>
      <tier><line text="I see him!"/><line text="Contact!"/></tier>
      <tier><line text="There!"/></tier>
    </bark>
    <bark event="Coming" gap="6">
      <tier><line text="On my way!"/><line text="Hold him, I'm coming!"/></tier>
      <tier><line text="Moving!"/></tier>
    </bark>
    <bark event="Cover">
      <tier>
        <line text="I have this way out."/>
        <line text="He won't get past me."/>
        <line text="I'll watch this side."/>
      </tier>
      <tier><line text="Covering!"/></tier>
    </bark>
    <bark event="Unreachable">
      <tier><line text="He's up where we can't get at him! Find a line of fire!"/></tier>
      <tier><line text="I can't reach him!"/></tier>
    </bark>
    <bark event="Lost" gap="10">
      <tier><line text="I've lost him. Spread out!"/><line text="He can't have gone far."/></tier>
      <tier><line text="Find him!"/></tier>
    </bark>
    <bark event="Won" gap="10">
      <tier><line text="He's down. Back to your posts."/></tier>
      <tier><line text="That's the end of that."/></tier>
    </bark>
    <bark event="StandDown" gap="10">
      <tier><line text="He's long gone. Back to your posts."/></tier>
      <tier><line text="Call it off."/></tier>
    </bark>
  </barks>

  <conversation name="Ledger" seconds="3" patience="25">
    <line text="What does he keep in that study, anyway?"/>
    <line text="A ledger. Names and sums."/>
    <line text="Five of us, all night, for a book?"/>
    <line text="You're in it. So am I."/>
    <line text="Then I hope the back door is locked."/>
    <line text="It hasn't locked since spring."/>
    <pause text="Stay here. I'll have a look."/>
    <resume text="Where was I?"/>
    <resume text="As I was saying."/>
  </conversation>
</brickwork>
