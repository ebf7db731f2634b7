<?xml version="1.0" encoding="UTF-8"?>
<!-- Files of trees end in plain .xml, which is not ours to claim. The German and Chinese lines are
     model-translated. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-brickwork-brick+xml">
    <comment>Brickwork brick</comment>
    <comment xml:lang="de">Brickwork-Baustein</comment>
    <comment xml:lang="zh_CN">Brickwork 积木</comment>
    <sub-class-of type="application/xml"/>
    <icon name="brickwork"/>
    <glob pattern="*.brick.xml"/>
  </mime-type>
  <mime-type type="application/x-brickwork-recording">
    <comment>Brickwork recording</comment>
    <comment xml:lang="de">Brickwork-Aufzeichnung</comment>
    <comment xml:lang="zh_CN">Brickwork 录像</comment>
    <icon name="brickwork"/>
    <glob pattern="*.bwr"/>
  </mime-type>
</mime-info>
