#!/usr/bin/env bash
# The recording is of a guard whose watch was longer.
mkdir old
sed 's/>= 6/>= 8/' guard.xml >old/guard.xml
brickwork run old/guard.xml --dt 1 --ticks 10 --mock Stand=running --record run.bwr
