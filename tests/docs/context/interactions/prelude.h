#pragma once

extern bw_interactions *interactions;
extern bw_entity_id ada, book;
