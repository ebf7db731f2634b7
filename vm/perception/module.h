/* What the parts of the module ask of each other. */
#pragma once

#include "perception/state.h"

/* module.c */
bw_difficulty bw_sense_difficulty(const bw_perception *perception);
/* Keeps a failure that has no caller to go to. */
void bw_sense_defer(bw_perception *perception, bw_result result);
/* NULL, with the error's text set, if there is no such tuning. */
const bw_tuned *bw_sense_require(bw_perception *perception, bw_tuning_kind kind, const char *name);
/* Reads the tuning that had found no memory. False if it finds none again. */
bool bw_sense_complete_tuning(bw_perception *perception);
/* For public functions: BW_OK if the module may be changed now. */
bw_result bw_sense_enter(bw_perception *perception);
bw_result bw_sense_starved(bw_perception *perception);
/* Counts the rays against the update's budget, which the caller has checked. */
void bw_sense_cast(bw_perception *perception, uint32_t count);
void bw_sense_rank(bw_ranked *ranks, uint32_t count);

/* members.c. Each finder gives NULL if the entity does not play that part. */
bw_guard *bw_sense_guard(const bw_perception *perception, bw_entity_id entity);
bw_target *bw_sense_target(const bw_perception *perception, bw_entity_id entity);
bw_area *bw_sense_area(const bw_perception *perception, bw_entity_id entity);
bw_choke *bw_sense_choke(const bw_perception *perception, bw_entity_id entity);
/* A new record, all zero but for its entity. NULL if memory runs out. */
void *bw_sense_join(bw_perception *perception, bw_entity_id entity, bw_part part);
/* The same for a guard, with what else it needs. */
bw_guard *bw_sense_join_guard(bw_perception *perception, bw_entity_id entity);
void bw_sense_leave(bw_perception *perception, bw_entity_id entity, bw_part part);
void bw_sense_release_guard(bw_perception *perception, bw_guard *guard);
void bw_sense_tidy(bw_perception *perception);
/* False, with nothing changed, if the entity is nowhere. */
bool bw_sense_place(const bw_perception *perception, bw_entity_id entity, bw_viewpoint *view,
                    float *heading);
void bw_sense_locate_targets(bw_perception *perception);
void bw_sense_locate_guard(bw_perception *perception, bw_guard *guard);

/* signals.c: variables and events. */
void bw_signals_find(bw_perception *perception);
void bw_signal_set(bw_perception *perception, const bw_guard *guard, bw_sense_variable variable,
                   bw_value value);
void bw_signal_send(bw_perception *perception, const bw_guard *guard, bw_sense_event event,
                    const bw_value *fields);
/* For the events whose fields are an entity and a place. */
void bw_signal_about(bw_perception *perception, const bw_guard *guard, bw_sense_event event,
                     bw_entity_id entity, bw_vec3 where);
void bw_signal_read_alertness(const bw_perception *perception, bw_guard *guard);
void bw_publish_meter(bw_perception *perception, const bw_guard *guard, const bw_contact *contact);
void bw_publish_threat(bw_perception *perception, const bw_guard *guard, const bw_contact *contact);
void bw_publish_lead(bw_perception *perception, const bw_guard *guard);
void bw_publish_post(bw_perception *perception, const bw_guard *guard);
void bw_publish_role(bw_perception *perception, const bw_guard *guard);
void bw_publish_talk(bw_perception *perception, const bw_guard *guard);
void bw_publish_all(bw_perception *perception, const bw_guard *guard);
bw_value bw_text_value(const char *text);

/* causes.c: each comes just before the write of its variable. */
void bw_explain_sight(const bw_perception *perception, const bw_guard *guard,
                      const bw_contact *contact);
void bw_explain_awareness(const bw_perception *perception, const bw_guard *guard,
                          const bw_contact *contact);
void bw_explain_lead(const bw_perception *perception, const bw_guard *guard);

/* nodes.c */
bw_result bw_sense_bind(bw_perception *perception);

/* sight/scan.c and sight/meter.c */
/* These two return false if memory runs out. Without the index, a guard sees nothing. */
bool bw_sight_index(bw_perception *perception);
bool bw_sight_scan(bw_perception *perception, bw_guard *guard, bool indexed);
void bw_sight_cast(bw_perception *perception);
void bw_sight_place_bones(const bw_stance *stance, const bw_viewpoint *view, bw_vec3 *bones);
uint32_t bw_sight_bones_needed(const bw_guard *guard, const bw_target *target);
bw_contact *bw_sight_contact(const bw_guard *guard, bw_entity_id target);
/* Finds or adds it. NULL if memory runs out. */
bw_contact *bw_sight_meet(bw_perception *perception, bw_guard *guard, bw_entity_id target);
/* Fills in the times and scales. */
void bw_sight_weigh(const bw_perception *perception, const bw_guard *guard,
                    const bw_contact *contact, const bw_target *target, bw_sighting *sighting);
void bw_sight_measure(bw_perception *perception, bw_guard *guard, double dt);
bw_result bw_sight_reveal(bw_perception *perception, bw_guard *guard, bw_entity_id target,
                          bw_vec3 at, int64_t known_at);

/* sight/clues.c */
bw_clue *bw_clue_find(const bw_perception *perception, bw_entity_id entity, const bw_tuned *change);
/* NULL if memory runs out. */
bw_clue *bw_clue_add(bw_perception *perception, bw_entity_id entity, const bw_tuned *change);
void bw_clue_withdraw(bw_perception *perception, bw_clue *clue);
/* Ages it and finds its place. Returns whether it can be seen. */
bool bw_clue_update(bw_perception *perception, bw_clue *clue);
bool bw_clue_concerns(const bw_clue *clue, const bw_guard *guard);
/* Whether that body has been reported to the guard's team. */
bool bw_clue_is_settled(const bw_perception *perception, bw_entity_id body, const bw_guard *guard);
void bw_clue_witness(bw_perception *perception, bw_clue *clue, bw_guard *guard);

/* layout/areas.c. Areas count from 1, and 0 is all that lies in none. */
void bw_areas_index(bw_perception *perception);
/* A reach below 0 stands for each area's margin. */
bw_nearest_rooms bw_areas_nearest(const bw_layout *layout, bw_vec3 at, float reach);
uint32_t bw_layout_area_at(const bw_layout *layout, bw_vec3 at);
uint32_t bw_layout_area_of(const bw_layout *layout, bw_guard *guard);
bw_entity_id bw_layout_area_entity(const bw_layout *layout, uint32_t area);

/* layout/graph.c */
/* Makes room for that many, so that no route or refresh can fail. */
bool bw_layout_reserve(bw_perception *perception, uint32_t areas, uint32_t chokes);
void bw_layout_refresh(bw_perception *perception);
void bw_layout_release(bw_perception *perception);
/* Routes from one source to any number of places. The search goes only as far as they need. */
void bw_route_begin(bw_perception *perception, bw_vec3 source);
/* The length, which is infinite if there is none. `last` gets its last choke, from 1, or 0. */
float bw_route_to(bw_layout *layout, bw_vec3 at, uint32_t area, uint32_t *last);

/* layout/hearing.c. With `team` below BW_MAX_TEAMS, that team's allies ignore it. */
void bw_hearing_spread(bw_perception *perception, const bw_tuned *sound, bw_vec3 at,
                       bw_entity_id source, uint32_t team);
void bw_hearing_footsteps(bw_perception *perception);
void bw_hearing_alarm(bw_perception *perception, const bw_guard *caller, float radius);

/* layout/posts.c and layout/squads.c */
bw_path_status bw_post_path(const bw_perception *perception, bw_vec3 from, bw_vec3 to,
                            float *length);
/* Claims the free choke of that area that the guard can reach soonest. */
bool bw_post_claim_choke(bw_perception *perception, bw_guard *guard, uint32_t area);
void bw_post_release_choke(bw_perception *perception, bw_guard *guard);
/* Goes on looking for a spot with sight of the squad's target, as far as the budget allows. */
void bw_post_seek_vantage(bw_perception *perception, bw_guard *guard, const bw_squad *squad);
void bw_post_leave(bw_perception *perception, bw_guard *guard);
void bw_squads_update(bw_perception *perception);

/* social/leads.c. Returns the guard that took it, which may be a partner in talk, or NULL. */
bw_guard *bw_lead_offer(bw_perception *perception, bw_guard *guard, bw_lead lead);
void bw_lead_drop(bw_perception *perception, bw_guard *guard);

/* social/speech.c. What is said waits for bw_speech_tell(), which calls the host and so comes when
   nothing points into a table or into tuning any more. */
void bw_speech_tell(bw_perception *perception);
void bw_speech_say(bw_perception *perception, bw_guard *guard, const char *topic,
                   const bw_line *line, uint32_t tier);
/* The least used, of the lowest tier. */
const bw_line *bw_speech_pick(bw_perception *perception, const bw_lines *lines);
/* BW_ERROR_NOT_FOUND if its table has no pool for this. Within a pool's gap it says nothing. */
bw_result bw_speech_bark(bw_perception *perception, bw_guard *guard, const char *event);

/* social/talk.c */
bw_chat *bw_chat_of(const bw_perception *perception, const bw_guard *guard);
/* BW_ERROR_BUSY if a speaker is not free to talk, or too far away. */
bw_result bw_chat_start(bw_perception *perception, const bw_tuned *conversation,
                        const bw_entity_id *speakers);
void bw_chat_end(bw_perception *perception, bw_chat *chat);
/* Pauses or ends the guard's talk for a lead, and returns the guard who should follow it. */
bw_guard *bw_chat_interrupt(bw_perception *perception, bw_guard *guard, const bw_lead *lead);
void bw_chats_update(bw_perception *perception);

/* social/partners.c */
/* False if memory runs out. Without the index, no new bond starts. */
bool bw_partners_index(bw_perception *perception);
void bw_partners_update(bw_perception *perception, bw_guard *guard, int64_t dt, bool indexed);
void bw_partner_miss(bw_perception *perception, bw_guard *guard, bw_entity_id partner, bw_vec3 at);
/* Ends the bond, and returns whether it had formed. */
bool bw_partner_forget(bw_guard *guard, bw_entity_id partner);

/* social/roles.c */
bw_result bw_role_ask(bw_perception *perception, bw_bid bid);
void bw_roles_hand_out(bw_perception *perception);
