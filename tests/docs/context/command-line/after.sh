#!/usr/bin/env bash
cp samples/guard/guard.xml .
sed -i "1i project('game')\nbrickwork = find_program('brickwork')" meson.build
meson setup out
ninja -C out guard.h
grep -q guard_bind_MoveTo out/guard.h
ninja -C out -t deps | grep guard.xml
