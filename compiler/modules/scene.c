#include "modules/module.h"

const BwModule bw_module_scene = { 0 };
