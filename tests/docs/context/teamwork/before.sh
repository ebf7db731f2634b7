#!/usr/bin/env bash
git init --quiet
