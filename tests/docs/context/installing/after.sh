#!/usr/bin/env bash
sed -i '1i cmake_minimum_required(VERSION 3.16)\nproject(game C)' CMakeLists.txt
cmake -B out -G Ninja
cmake --build out
for game in ./game out/game; do
    "$game" out/guard.bwc | grep 'Parcel delivered'
done
