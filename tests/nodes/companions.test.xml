<brickwork format="1">
  <import href="hosts.xml"/>
  <tree name="Serves"><Every seconds="0.3"><Now/><Wait seconds="0.7"/></Every></tree>
  <test name="Every serves on entry and then at intervals" tree="Serves">
    <tick calls="Now:success"/>
    <tick count="2" calls=""/>
    <tick calls="Now:success"/>
    <tick count="2" calls=""/>
    <tick calls="Now:success"/>
    <tick status="success" calls=""/>
  </test>

  <tree name="KeepsTime"><Every seconds="0.25"><Now/><Wait seconds="9"/></Every></tree>
  <test name="Every does not drift with ticks that come late" tree="KeepsTime">
    <tick calls="Now:success"/>
    <tick count="2" calls=""/>
    <tick calls="Now:success"/>
    <tick calls=""/>
    <tick calls="Now:success"/>
    <tick count="2" calls=""/>
    <tick calls="Now:success"/>
  </test>
  <test name="Every makes up for no missed run" tree="KeepsTime" dt="0.6">
    <tick count="3" calls="Now:success Now:success Now:success"/>
  </test>

  <tree name="Cleans">
    <If test="not go" abort="self"><Finally><Finally><A/><Now/></Finally><Ok/></Finally></If>
  </tree>
  <test name="Finally runs once, inner first, however its child ends" tree="Cleans">
    <mock node="A" returns="failure running"/>
    <tick status="failure" calls="A:failure Now:success Ok:success"/>
    <tick count="2" calls="A:running A:running"/>
    <set var="go" to="true"/>
    <tick count="2" calls="A:halted Now:success Ok:success"/>
  </test>

  <tree name="Spends">
    <Finally><Repeat count="2000000000"><Succeed/></Repeat><Repeat count="2"><Now/></Repeat></Finally>
  </tree>
  <test name="Finally runs after a spent budget" tree="Spends">
    <tick status="failure" calls="Now:success Now:success" faults="budget"/>
  </test>

  <tree name="Twice"><Limit count="2"><A/></Limit></tree>
  <test name="Limit counts starts" tree="Twice">
    <mock node="A" returns="running success"/>
    <tick count="3" status="success" calls="A:running A:success A:success"/>
    <tick status="failure" calls=""/>
  </test>
</brickwork>
