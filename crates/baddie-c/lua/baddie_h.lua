-- Written by generate; do not edit.
return [[
enum baddie_event_kind
 {
  BADDIE_EVENT_STARTED = 1,
  BADDIE_EVENT_STOPPED = 2,
  BADDIE_EVENT_STATE_CHANGED = 3,
  BADDIE_EVENT_JUMPED = 4,
  BADDIE_EVENT_LANDED = 5,
  BADDIE_EVENT_DIED = 6,
  BADDIE_EVENT_CAUGHT = 7,
  BADDIE_EVENT_ATTACKED = 8,
  BADDIE_EVENT_HURT = 9,
  BADDIE_EVENT_FIRED = 10,
  BADDIE_EVENT_SHOT = 11,
  BADDIE_EVENT_MISSILE_STOPPED = 12,
  BADDIE_EVENT_COLLECTED = 13,
  BADDIE_EVENT_PUSHED = 14,
  BADDIE_EVENT_TILE_CHANGED = 15,
  BADDIE_EVENT_STUNNED = 16,
  BADDIE_EVENT_RECOVERED = 17,
  BADDIE_EVENT_INVULNERABLE = 18,
  BADDIE_EVENT_VULNERABLE = 19,
  BADDIE_EVENT_KNOCKED = 20,
  BADDIE_EVENT_REVIVED = 21,
  BADDIE_EVENT_TEAM_CHANGED = 22,
  BADDIE_EVENT_SPRUNG = 23,
  BADDIE_EVENT_ENTERED_LINK = 24,
  BADDIE_EVENT_LEFT_LINK = 25,
  BADDIE_EVENT_STOMPED = 26,
  BADDIE_EVENT_SPAWNED = 27,
  BADDIE_EVENT_SHOUTED = 28,
  BADDIE_EVENT_TOLD = 29,
  BADDIE_EVENT_ANIMATED = 30,
  BADDIE_EVENT_HIT = 31,
  BADDIE_EVENT_LIMITED = 32,
};
typedef uint32_t baddie_event_kind;
enum baddie_facing
 {
  BADDIE_FACING_AUTO = 0,
  BADDIE_FACING_RIGHT = 1,
  BADDIE_FACING_DOWN = 2,
  BADDIE_FACING_LEFT = 3,
  BADDIE_FACING_UP = 4,
};
typedef uint8_t baddie_facing;
enum baddie_footing
 {
  BADDIE_FOOTING_GROUND = 0,
  BADDIE_FOOTING_AIR = 1,
  BADDIE_FOOTING_LADDER = 2,
};
typedef uint8_t baddie_footing;
enum baddie_status
 {
  BADDIE_OK = 0,
  BADDIE_BAD_POINTER = 1,
  BADDIE_BAD_HANDLE = 2,
  BADDIE_INVALID = 3,
  BADDIE_SHORT_BUFFER = 4,
  BADDIE_UNREADABLE = 5,
  BADDIE_BUG = 6,
  BADDIE_UNFIT = 7,
};
typedef int32_t baddie_status;
typedef uint32_t baddie_sim;
typedef struct baddie_info {
  uint64_t tick;
  uint64_t hash;
  int32_t width;
  int32_t height;
  float scrolled;
  const char *world;
  const char *outcome;
  const char *warnings;
} baddie_info;
typedef struct baddie_spawn {
  int32_t column;
  int32_t row;
  uint8_t is_player;
} baddie_spawn;
typedef uint32_t baddie_actor_id;
typedef struct baddie_body {
  baddie_actor_id actor;
  float x;
  float y;
  float vx;
  float vy;
  uint8_t footing;
  uint8_t facing;
} baddie_body;
typedef struct baddie_actor {
  struct baddie_body body;
  float width;
  float height;
  uint16_t health;
  uint8_t is_player;
  uint8_t is_alive;
  const char *state;
  const char *current_move;
} baddie_actor;
typedef struct baddie_intent {
  float x;
  float y;
  uint8_t jump;
  uint8_t drop;
  uint8_t attack;
  uint8_t dash;
  uint8_t look;
} baddie_intent;
typedef struct baddie_fighter {
  const char *team;
  uint32_t stunned_for;
  uint32_t invulnerable_for;
  float knockback_x;
  float knockback_y;
  int32_t lives;
  uint16_t max_health;
  uint8_t is_stunned;
  uint8_t is_invulnerable;
  uint8_t is_respawning;
} baddie_fighter;
typedef struct baddie_push {
  baddie_actor_id actor;
  baddie_actor_id by;
  float vx;
  float vy;
} baddie_push;
typedef struct baddie_overrides {
  const char *animation;
  float speed_x;
  float speed_y;
  float jump_height;
  float gravity;
  uint8_t floats;
  uint8_t through;
  uint8_t invulnerable;
} baddie_overrides;
typedef struct baddie_missile {
  const char *name;
  baddie_actor_id owner;
  float x;
  float y;
  float width;
  float height;
  float vx;
  float vy;
  float gravity;
  float altitude;
  uint32_t ticks_left;
  uint16_t damage;
  uint8_t through;
  uint8_t is_aloft;
} baddie_missile;
typedef struct baddie_mover {
  const char *name;
  const char *state;
  float x;
  float y;
  float width;
  float height;
  char tile;
} baddie_mover;
typedef struct baddie_timed {
  int32_t at[2];
  int32_t to[2];
  char tile;
  uint8_t is_on;
} baddie_timed;
typedef struct baddie_link {
  const char *name;
  const char *team;
  int32_t from[2];
  int32_t to[2];
  float time;
  uint8_t both_ways;
  uint8_t is_open;
  uint8_t is_custom;
} baddie_link;
typedef void baddie_step_fn(void *user, struct baddie_body *body, void *memory, const struct baddie_intent *intent);
typedef struct baddie_event {
  baddie_event_kind kind;
  baddie_actor_id actor;
  baddie_actor_id by;
  int32_t column;
  int32_t row;
  uint32_t amount;
  const char *name;
} baddie_event;
typedef struct baddie_line {
  float from[2];
  float to[2];
  const char *label;
} baddie_line;
typedef struct baddie_route {
  uint8_t arrives;
  float seconds;
  const char *reason;
  int32_t fails_from[2];
  int32_t fails_to[2];
} baddie_route;
typedef struct baddie_waypoint {
  struct baddie_body body;
  struct baddie_intent intent;
  const char *current_move;
} baddie_waypoint;
typedef struct baddie_play_step {
  double time;
  float x;
  float y;
  struct baddie_intent intent;
  uint8_t has_footing;
  uint8_t footing;
} baddie_play_step;
typedef struct baddie_fit {
  float error;
  float seconds;
  uint32_t tick_rate;
  uint32_t lag;
  uint8_t is_steady;
  const char *unseen;
} baddie_fit;
const char *baddie_error(void);
baddie_status baddie_parse(uint32_t abi, const char *rows, const char *options, baddie_sim *sim);
baddie_status baddie_load(uint32_t abi, const char *path, const char *options, baddie_sim *sim);
baddie_status baddie_load_scene(uint32_t abi,
                                const char *path,
                                const char *options,
                                baddie_sim *sim);
baddie_status baddie_free(baddie_sim sim);
baddie_status baddie_get_info(baddie_sim sim, struct baddie_info *info);
baddie_status baddie_get_spawns(baddie_sim sim, struct baddie_spawn *spawns, size_t capacity, size_t *count);
baddie_status baddie_get_tiles(baddie_sim sim, char *tiles, size_t capacity, size_t *count);
baddie_status baddie_set_tile(baddie_sim sim, int32_t column, int32_t row, char tile);
baddie_status baddie_set_floor(baddie_sim sim, int32_t column, int32_t row, float left, float right);
baddie_status baddie_get_floor(baddie_sim sim, int32_t column, int32_t row, float *left, float *right);
baddie_status baddie_set_cost(baddie_sim sim, int32_t column, int32_t row, int32_t cost);
baddie_status baddie_get_cost(baddie_sim sim, int32_t column, int32_t row, int32_t *cost);
baddie_status baddie_add_enemy(baddie_sim sim,
                               const char *brain,
                               int32_t column,
                               int32_t row,
                               const char *options,
                               baddie_actor_id *actor);
baddie_status baddie_add_player(baddie_sim sim,
                                const char *brain,
                                int32_t column,
                                int32_t row,
                                const char *options,
                                baddie_actor_id *actor);
baddie_status baddie_remove(baddie_sim sim, baddie_actor_id actor);
baddie_status baddie_get_actors(baddie_sim sim, struct baddie_actor *actors, size_t capacity, size_t *count);
baddie_status baddie_get_actor(baddie_sim sim, baddie_actor_id actor, struct baddie_actor *description);
baddie_status baddie_press(baddie_sim sim, baddie_actor_id actor, const struct baddie_intent *intent);
baddie_status baddie_set_assist(baddie_sim sim, baddie_actor_id actor, const char *options);
baddie_status baddie_set_health(baddie_sim sim, baddie_actor_id actor, uint16_t health);
baddie_status baddie_knock(baddie_sim sim, baddie_actor_id actor, float x, float y, float vx, float vy);
baddie_status baddie_make_noise(baddie_sim sim, float x, float y, float reach);
baddie_status baddie_signal(baddie_sim sim, baddie_actor_id actor, const char *name);
baddie_status baddie_add_team(baddie_sim sim, const char *name);
baddie_status baddie_set_team(baddie_sim sim, baddie_actor_id actor, const char *team);
baddie_status baddie_stun(baddie_sim sim, baddie_actor_id actor, float seconds);
baddie_status baddie_make_invulnerable(baddie_sim sim, baddie_actor_id actor, float seconds);
baddie_status baddie_knock_back(baddie_sim sim,
                                baddie_actor_id actor,
                                float vx,
                                float vy);
baddie_status baddie_revive(baddie_sim sim,
                            baddie_actor_id actor,
                            int32_t column,
                            int32_t row,
                            uint16_t health);
baddie_status baddie_clear_outcome(baddie_sim sim);
baddie_status baddie_get_fighter(baddie_sim sim, baddie_actor_id actor, struct baddie_fighter *fighter);
baddie_status baddie_get_pushes(baddie_sim sim,
                                struct baddie_push *pushes,
                                size_t capacity,
                                size_t *count);
baddie_status baddie_get_overrides(baddie_sim sim, baddie_actor_id actor, struct baddie_overrides *overrides);
baddie_status baddie_get_missiles(baddie_sim sim,
                                  struct baddie_missile *missiles,
                                  size_t capacity,
                                  size_t *count);
baddie_status baddie_get_launches(baddie_sim sim,
                                  struct baddie_missile *missiles,
                                  size_t capacity,
                                  size_t *count);
baddie_status baddie_get_bounces(baddie_sim sim,
                                 struct baddie_push *bounces,
                                 size_t capacity,
                                 size_t *count);
baddie_status baddie_add_mover(baddie_sim sim,
                               const float *path,
                               size_t points,
                               float width,
                               float height,
                               float speed,
                               const char *options,
                               uint32_t *mover);
baddie_status baddie_add_timed(baddie_sim sim,
                               int32_t column,
                               int32_t row,
                               int32_t to_column,
                               int32_t to_row,
                               char tile,
                               float on,
                               float off,
                               float offset);
baddie_status baddie_add_spring(baddie_sim sim, int32_t column, int32_t row, float height);
baddie_status baddie_add_conveyor(baddie_sim sim,
                                  int32_t column,
                                  int32_t row,
                                  int32_t to_column,
                                  float speed);
baddie_status baddie_add_link(baddie_sim sim,
                              int32_t column,
                              int32_t row,
                              int32_t to_column,
                              int32_t to_row,
                              const char *options,
                              uint32_t *link);
baddie_status baddie_report_mover(baddie_sim sim, uint32_t mover, float x, float y);
baddie_status baddie_set_mover_state(baddie_sim sim, uint32_t mover, const char *state);
baddie_status baddie_set_link_open(baddie_sim sim, uint32_t link, uint8_t is_open);
baddie_status baddie_set_link_team(baddie_sim sim, uint32_t link, const char *team);
baddie_status baddie_finish_link(baddie_sim sim, baddie_actor_id actor);
baddie_status baddie_get_transit(baddie_sim sim, baddie_actor_id actor, int32_t *link);
baddie_status baddie_get_movers(baddie_sim sim, struct baddie_mover *movers, size_t capacity, size_t *count);
baddie_status baddie_get_timed(baddie_sim sim, struct baddie_timed *timed, size_t capacity, size_t *count);
baddie_status baddie_get_links(baddie_sim sim, struct baddie_link *links, size_t capacity, size_t *count);
baddie_status baddie_add_controller(baddie_sim sim,
                                    const char *name,
                                    baddie_step_fn *step,
                                    void *user,
                                    size_t memory_size);
baddie_status baddie_set_memory(baddie_sim sim, baddie_actor_id actor, const void *memory, size_t size);
baddie_status baddie_forget_moves(baddie_sim sim);
baddie_status baddie_step(baddie_sim sim);
baddie_status baddie_think(baddie_sim sim,
                           const struct baddie_body *bodies,
                           struct baddie_intent *intents,
                           size_t count);
baddie_status baddie_get_events(baddie_sim sim, struct baddie_event *events, size_t capacity, size_t *count);
baddie_status baddie_get_lines(baddie_sim sim,
                               const char *layer,
                               struct baddie_line *lines,
                               size_t capacity,
                               size_t *count);
baddie_status baddie_snapshot(baddie_sim sim, uint8_t *bytes, size_t capacity, size_t *count);
baddie_status baddie_restore(baddie_sim sim, const uint8_t *bytes, size_t count);
baddie_status baddie_restore_adapted(baddie_sim sim, const uint8_t *bytes, size_t count, size_t *moved);
baddie_status baddie_find_route(baddie_sim sim,
                                int32_t from_column,
                                int32_t from_row,
                                int32_t to_column,
                                int32_t to_row,
                                const char *options,
                                struct baddie_route *route);
baddie_status baddie_get_waypoints(baddie_sim sim,
                                   struct baddie_waypoint *waypoints,
                                   size_t capacity,
                                   size_t *count);
baddie_status baddie_bake_graph(baddie_sim sim,
                                const char *options,
                                uint8_t *bytes,
                                size_t capacity,
                                size_t *count);
baddie_status baddie_add_graph(baddie_sim sim, const char *options, const uint8_t *bytes, size_t count);
baddie_status baddie_set_planning_budget(baddie_sim sim, int32_t steps);
baddie_status baddie_add_fitter(baddie_sim sim, const char *name, float width, float height);
baddie_status baddie_remove_fitter(baddie_sim sim, const char *name);
baddie_status baddie_feed_fitter(baddie_sim sim, const char *name, const struct baddie_play_step *step);
baddie_status baddie_fit_body(baddie_sim sim, const char *name, struct baddie_fit *fit);
baddie_status baddie_get_body_file(baddie_sim sim,
                                   const char *name,
                                   char *file,
                                   size_t capacity,
                                   size_t *count);
enum { BADDIE_HEADER_ABI = 1 };
]]
