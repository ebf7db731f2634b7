<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brickwork/editor">
    <file>bw-browser.ui</file>
    <file>bw-canvas.ui</file>
    <file alias="icons/scalable/actions/bw-minimap-symbolic.svg">canvas/minimap.svg</file>
    <file alias="icons/scalable/actions/bw-sideways-symbolic.svg">canvas/sideways.svg</file>
    <file>bw-blackboard.ui</file>
    <file>bw-declarations.ui</file>
    <file>bw-inspector.ui</file>
    <file>bw-palette.ui</file>
    <file>bw-problems.ui</file>
    <file>bw-run-log.ui</file>
    <file>bw-run-panel.ui</file>
    <file>bw-test-editor.ui</file>
    <file>bw-tests-panel.ui</file>
    <file>bw-welcome.ui</file>
    <file>bw-window.ui</file>
    <file>debug/attach.ui</file>
    <file>debug/bw-agent-picker.ui</file>
    <file>debug/bw-breakpoints.ui</file>
    <file>debug/bw-debug-bar.ui</file>
    <file>debug/bw-debug-panel.ui</file>
    <file>debug/bw-timeline.ui</file>
    <file alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file>level/bw-kinds-panel.ui</file>
    <file>level/bw-level-page.ui</file>
    <file alias="icons/scalable/actions/bw-area-symbolic.svg">level/icons/area.svg</file>
    <file alias="icons/scalable/actions/bw-block-symbolic.svg">level/icons/block.svg</file>
    <file alias="icons/scalable/actions/bw-choke-symbolic.svg">level/icons/choke.svg</file>
    <file alias="icons/scalable/actions/bw-door-symbolic.svg">level/icons/door.svg</file>
    <file alias="icons/scalable/actions/bw-route-symbolic.svg">level/icons/route.svg</file>
    <file alias="icons/scalable/actions/bw-select-symbolic.svg">level/icons/select.svg</file>
    <file alias="icons/scalable/actions/bw-wall-symbolic.svg">level/icons/wall.svg</file>
    <file alias="icons/scalable/actions/bw-wire-symbolic.svg">level/icons/wire.svg</file>
    <file>level/panels/bw-level-inspector.ui</file>
    <file>level/panels/panels.css</file>
    <file alias="icons/scalable/actions/bw-wheel-symbolic.svg">level/panels/wheel.svg</file>
    <file>level/play/bw-play-bar.ui</file>
    <file>level/play/bw-play-panel.ui</file>
    <file>level/play/bw-play-tree.ui</file>
    <file>level/play/bw-senses-panel.ui</file>
    <file>level/preview/bw-preview.ui</file>
    <file>level/preview/scene.frag</file>
    <file>level/preview/scene.vert</file>
    <file>level/preview/shadow.frag</file>
    <file>level/preview/shadow.vert</file>
    <file alias="icons/scalable/apps/brickwork.svg">../../packaging/desktop/brickwork.svg</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/brickwork/samples">
    <file>embed/courier.xml</file>
    <file>guard/guard.test.xml</file>
    <file>guard/guard.xml</file>
    <file>household/README.md</file>
    <file>household/evening.brick.xml</file>
    <file>household/furniture.xml</file>
    <file>household/house.brick.xml</file>
    <file>household/household.brick.xml</file>
    <file>household/meshes/armchair.obj</file>
    <file>household/meshes/bed.obj</file>
    <file>household/meshes/chair.obj</file>
    <file>household/meshes/coffee-table.obj</file>
    <file>household/meshes/dining-table.obj</file>
    <file>household/meshes/sofa.obj</file>
    <file>household/meshes/television.obj</file>
    <file>household/music.brick.xml</file>
    <file>household/people.xml</file>
    <file>household/textures/plaster.png</file>
    <file>household/textures/wood.png</file>
    <file>mansion/README.md</file>
    <file>mansion/furniture.brick.xml</file>
    <file>mansion/gala.brick.xml</file>
    <file>mansion/heist.brick.xml</file>
    <file>mansion/mansion.brick.xml</file>
    <file>mansion/staff.brick.xml</file>
    <file>mansion/textures/brick.png</file>
    <file>mansion/textures/grass.png</file>
    <file>mansion/textures/stone.png</file>
    <file>mansion/types.xml</file>
    <file>mansion/winter.brick.xml</file>
    <file>moba/armies.xml</file>
    <file>moba/buildings.xml</file>
    <file>moba/game.xml</file>
    <file>moba/hero.xml</file>
    <file>moba/match.xml</file>
    <file>moba/minion.xml</file>
    <file>moba/moba.xml</file>
    <file>moba/pupil.xml</file>
    <file>moba/shop.lua</file>
    <file>moba/shop.xml</file>
    <file>moba/tactics.xml</file>
    <file>moba/tutorial.xml</file>
    <file>stealth/README.md</file>
    <file>stealth/heist.brick.xml</file>
    <file>stealth/intruder.xml</file>
    <file>stealth/scenes/bottle.brick.xml</file>
    <file>stealth/scenes/careful.brick.xml</file>
    <file>stealth/scenes/careless.brick.xml</file>
    <file>stealth/scenes/cornered.brick.xml</file>
    <file>stealth/scenes/script.xml</file>
    <file>stealth/scenes/takedown.brick.xml</file>
    <file>stealth/scenes/terrace.brick.xml</file>
    <file>stealth/scenes/traces.brick.xml</file>
    <file>stealth/sentry.xml</file>
    <file>stealth/textures/brick.png</file>
    <file>stealth/textures/grass.png</file>
    <file>stealth/textures/hedge.png</file>
    <file>stealth/textures/stone.png</file>
    <file>stealth/textures/wood.png</file>
    <file>stealth/tuning.xml</file>
    <file>stealth/villa.brick.xml</file>
    <file>stealth/voices.xml</file>
    <file>stealth/watch.brick.xml</file>
  </gresource>
</gresources>
