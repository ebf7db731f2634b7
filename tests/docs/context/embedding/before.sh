#!/usr/bin/env bash
brickwork compile guard.xml -o guard.bwc --header guard.h
