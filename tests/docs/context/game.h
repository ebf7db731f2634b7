/* What the manual's fragments of C take for granted: the public headers, and a game around them. */
#pragma once

#include <brickwork/brick.h>
#include <brickwork/brickwork.h>
#include <brickwork/interaction.h>
#include <brickwork/lua.h>
#include <brickwork/navigation.h>
#include <brickwork/perception.h>
#include <brickwork/scene.h>
#include <brickwork/schedule.h>
#include <brickwork/threads.h>
#include <stdio.h>
#include <stdlib.h>

extern bw_world *world;
extern bw_scene *scene;
extern bw_agent_id agent;
extern const void *bytes;
extern size_t size;
extern double dt;
