#!/usr/bin/env bash
brickwork test reload.test.xml
