#pragma once

extern bw_program *old, *edited;
