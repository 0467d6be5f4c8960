/* baddie: enemy AI for 2D tile games. Written by `generate`; do not edit.
 *
 * - A call that fails changes nothing in the simulation, and baddie_error() says why.
 * - A pointer must be null, or valid for as many items as the call says. None is kept, but for a
 *   controller's. Null is an error, except for an array of no items and where a function allows it.
 * - A call that lists things writes at most `capacity` of them, and sets `count` to how many there are.
 * - Strings are terminated UTF-8. Those in structs last until the simulation is freed.
 * - Points, sizes and speeds are in your own units, as set by `tile_size`, `y_up` and `origin` in the
 *   options. Cells always count from 0,0 at the top left.
 * - Any thread may make any call. Calls on one simulation take turns.
 */

#ifndef BADDIE_H
#define BADDIE_H

#include <stddef.h>
#include <stdint.h>

// The layout of this header's structs. Later libraries go on serving it.
#define BADDIE_ABI 1

// The most bytes that a controller can remember about one body.
#define BADDIE_MEMORY_SIZE 256

// What happened. Skip any kind that you do not know.
enum baddie_event_kind
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
  // The brain of `actor` entered its first state, `name`.
  BADDIE_EVENT_STARTED = 1,
  // `actor` died or was removed in the state `name`.
  BADDIE_EVENT_STOPPED = 2,
  // The brain of `actor` entered the state `name`.
  BADDIE_EVENT_STATE_CHANGED = 3,
  // baddie's motor, or a controller that it ran, began a jump for `actor`.
  BADDIE_EVENT_JUMPED = 4,
  // baddie's motor, or a controller that it ran, landed `actor`.
  BADDIE_EVENT_LANDED = 5,
  // `actor` died of `name`. An enemy's id is stale from now on.
  BADDIE_EVENT_DIED = 6,
  // The enemy `by` caught the player `actor`.
  BADDIE_EVENT_CAUGHT = 7,
  // `actor` struck, whether or not it hit.
  BADDIE_EVENT_ATTACKED = 8,
  // `by` took `amount` of health from `actor`.
  BADDIE_EVENT_HURT = 9,
  // `actor` launched a missile. baddie_get_launches() describes it.
  BADDIE_EVENT_FIRED = 10,
  // A missile of `by` hit `actor`.
  BADDIE_EVENT_SHOT = 11,
  // A missile of `by` met terrain at the cell.
  BADDIE_EVENT_MISSILE_STOPPED = 12,
  // `actor` took the tile `amount` from the cell.
  BADDIE_EVENT_COLLECTED = 13,
  // `actor` pushed a block to the cell.
  BADDIE_EVENT_PUSHED = 14,
  // The cell now holds the tile `amount`.
  BADDIE_EVENT_TILE_CHANGED = 15,
  // `actor` was stunned for `amount` ticks, by a blow of `by` or by a call.
  BADDIE_EVENT_STUNNED = 16,
  // The stun of `actor` ended.
  BADDIE_EVENT_RECOVERED = 17,
  // `actor` became invulnerable for `amount` ticks.
  BADDIE_EVENT_INVULNERABLE = 18,
  // The invulnerability of `actor` ended.
  BADDIE_EVENT_VULNERABLE = 19,
  // `actor` was thrown, by a blow of `by` or by a call. baddie_get_pushes() says how fast.
  BADDIE_EVENT_KNOCKED = 20,
  // The player `actor` came back to life at the cell. A game that moves it must put it there.
  BADDIE_EVENT_REVIVED = 21,
  // `actor` joined the team `name`.
  BADDIE_EVENT_TEAM_CHANGED = 22,
  // The spring of index `amount` threw `actor`.
  BADDIE_EVENT_SPRUNG = 23,
  // `actor` went into the link `name`, of index `amount`, which leads to the cell.
  BADDIE_EVENT_ENTERED_LINK = 24,
  // `actor` came out of that link at the cell. A game that moves it must put it there, at rest.
  BADDIE_EVENT_LEFT_LINK = 25,
  // `by` landed on `actor` and bounced. baddie_get_bounces() says how fast.
  BADDIE_EVENT_STOMPED = 26,
  // The brain of `by` added the enemy `actor`. baddie moves it until you pass it to baddie_think().
  BADDIE_EVENT_SPAWNED = 27,
  // `actor` called to its team.
  BADDIE_EVENT_SHOUTED = 28,
  // The brain of `actor` tells the game `name`.
  BADDIE_EVENT_TOLD = 29,
  // The animation of `actor` became `name`. Only a brain file that names animations says so.
  BADDIE_EVENT_ANIMATED = 30,
  // With the option `events_only`, a strike, touch or gaze of `by` would take `amount` of health from `actor`.
  BADDIE_EVENT_HIT = 31,
  // The brain of `actor` asked for too much. `name` is a message with the cause and the fix.
  BADDIE_EVENT_LIMITED = 32,
};
#ifndef __cplusplus
typedef uint32_t baddie_event_kind;
#endif // __cplusplus

// The way that a body looks, as seen on the screen.
enum baddie_facing
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
  // It turns with its intent.
  BADDIE_FACING_AUTO = 0,
  // Rightward.
  BADDIE_FACING_RIGHT = 1,
  // Downward, for a top-down body.
  BADDIE_FACING_DOWN = 2,
  // Leftward.
  BADDIE_FACING_LEFT = 3,
  // Upward, for a top-down body.
  BADDIE_FACING_UP = 4,
};
#ifndef __cplusplus
typedef uint8_t baddie_facing;
#endif // __cplusplus

// What holds a platformer body up.
enum baddie_footing
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
  // It stands.
  BADDIE_FOOTING_GROUND = 0,
  // Nothing does.
  BADDIE_FOOTING_AIR = 1,
  // It holds a ladder.
  BADDIE_FOOTING_LADDER = 2,
};
#ifndef __cplusplus
typedef uint8_t baddie_footing;
#endif // __cplusplus

// How a call went. After any failure, baddie_error() gives the cause and the fix.
enum baddie_status
#ifdef __cplusplus
  : int32_t
#endif // __cplusplus
 {
  // It worked.
  BADDIE_OK = 0,
  // A pointer is null or misaligned.
  BADDIE_BAD_POINTER = 1,
  // There is no such simulation, actor or fitter, or no longer.
  BADDIE_BAD_HANDLE = 2,
  // A number, name or option is refused.
  BADDIE_INVALID = 3,
  // The array is too short. `count` says how long it must be.
  BADDIE_SHORT_BUFFER = 4,
  // A file, snapshot or graph is missing, broken or for something else.
  BADDIE_UNREADABLE = 5,
  // baddie itself failed. The simulation can only be freed.
  BADDIE_BUG = 6,
  // No body can be fitted to the steps so far. More play may help.
  BADDIE_UNFIT = 7,
};
#ifndef __cplusplus
typedef int32_t baddie_status;
#endif // __cplusplus

// Names a simulation. It is never 0, and never used again once freed.
typedef uint32_t baddie_sim;

// A simulation as a whole.
typedef struct baddie_info {
  // The number of steps taken.
  uint64_t tick;
  // Two runs that differ in this have diverged.
  uint64_t hash;
  // The level's columns.
  int32_t width;
  // The level's rows.
  int32_t height;
  // How far a flight field has scrolled.
  float scrolled;
  // "platformer", "topdown" or "flight".
  const char *world;
  // How a player's run first ended: "caught", "crashed" or "".
  const char *outcome;
  // Signs that the level's file was misread, one to a line, or "".
  const char *warnings;
} baddie_info;

// A cell where the level says that someone starts.
typedef struct baddie_spawn {
  // Counted rightward.
  int32_t column;
  // Counted downward.
  int32_t row;
  // 1 for a player and 0 for an enemy.
  uint8_t is_player;
} baddie_spawn;

// Names a player or an enemy within one simulation and its snapshots. It is never 0.
typedef uint32_t baddie_actor_id;

// Where a body is and how it moves.
typedef struct baddie_body {
  // Whose it is.
  baddie_actor_id actor;
  // The centre of its box, across.
  float x;
  // The centre of its box, up or down.
  float y;
  // Its speed across, a second.
  float vx;
  // Its speed up or down, a second.
  float vy;
  // A baddie_footing.
  uint8_t footing;
  // A baddie_facing.
  uint8_t facing;
} baddie_body;

// A player or an enemy.
typedef struct baddie_actor {
  // Its id, place and motion.
  struct baddie_body body;
  // Of its box.
  float width;
  // Of its box.
  float height;
  // What it has left.
  uint16_t health;
  // 1 or 0.
  uint8_t is_player;
  // 0 for a dead player. A dead enemy is not listed.
  uint8_t is_alive;
  // Its brain's state, or "".
  const char *state;
  // "walk", "climb", "jump", "air jump", "wall jump", "dash", "fall", "drop" or "": a cue for animation.
  const char *current_move;
} baddie_actor;

// What a gamepad could say. A button is 1 while it is held.
typedef struct baddie_intent {
  // From -1 to 1: the share of the top speed.
  float x;
  // From -1 to 1, growing as your y does. In a platformer it climbs ladders.
  float y;
  // A jump starts on the tick when this turns on.
  uint8_t jump;
  // Passes down through one-way platforms, and lets go of a ladder.
  uint8_t drop;
  // Strikes or fires.
  uint8_t attack;
  // A platformer body dashes, and a top-down one moves at its `dash_speed`.
  uint8_t dash;
  // A baddie_facing to turn to, whichever way the body moves.
  uint8_t look;
} baddie_intent;

// How an actor stands in a fight.
typedef struct baddie_fighter {
  // The name of its team.
  const char *team;
  // The ticks that are left of its stun.
  uint32_t stunned_for;
  // The same for its invulnerability.
  uint32_t invulnerable_for;
  // What is left of its knock-back, across, a second. A body with no inertia can move at this until it is 0.
  float knockback_x;
  // The same up or down. It is always 0 in a platformer.
  float knockback_y;
  // The lives that a player has left, or -1 if they are not counted.
  int32_t lives;
  // Its health when it is whole.
  uint16_t max_health;
  // 1 or 0.
  uint8_t is_stunned;
  // 1 or 0.
  uint8_t is_invulnerable;
  // 1 for a dead player who will come back by itself.
  uint8_t is_respawning;
} baddie_fighter;

// A knock-back or a bounce that began on the last tick.
typedef struct baddie_push {
  // Whose.
  baddie_actor_id actor;
  // By whose blow or off whose head, or 0.
  baddie_actor_id by;
  // The speed to give it across, a second.
  float vx;
  // The same up or down.
  float vy;
} baddie_push;

// What the state of an actor's brain changes about it. A number is -1 where the body's own holds.
typedef struct baddie_overrides {
  // What to play: its state's `animation`, or else its state's name.
  const char *animation;
  // Its top speed across, a second.
  float speed_x;
  // The same up or down, for a body that floats or is seen from above. It differs only if tiles are not square.
  float speed_y;
  // How high a held jump rises.
  float jump_height;
  // What is added to its downward speed in a second.
  float gravity;
  // 1 if its velocity is simply its intent times its speed, on both axes.
  uint8_t floats;
  // 1 if it collides with no terrain.
  uint8_t through;
  // 1 if blows should pass it by.
  uint8_t invulnerable;
} baddie_overrides;

// A missile, from a ship's gun or a brain's action.
typedef struct baddie_missile {
  // The `name` that it was fired with, or "missile".
  const char *name;
  // Who fired it, and may have died since.
  baddie_actor_id owner;
  // The centre of its box, across.
  float x;
  // The centre of its box, up or down.
  float y;
  // Of its box.
  float width;
  // Of its box.
  float height;
  // Its speed across, a second.
  float vx;
  // Its speed up or down, a second.
  float vy;
  // What is added to its downward speed in a second. Each tick's share comes before its move.
  float gravity;
  // How far over its place to draw one that is aloft, or 0.
  float altitude;
  // The ticks until it is gone or lands, if it hits nothing.
  uint32_t ticks_left;
  // The health that it takes.
  uint16_t damage;
  // 1 if terrain lets it by.
  uint8_t through;
  // 1 for a lob that is seen from above, which hits only where it lands.
  uint8_t is_aloft;
} baddie_missile;

// A platform or a saw.
typedef struct baddie_mover {
  // Its name, or "".
  const char *name;
  // "running", "stopped" or "gone".
  const char *state;
  // The centre of its box, across. It is 0 while the mover is gone.
  float x;
  // The same up or down.
  float y;
  // Of its box.
  float width;
  // Of its box.
  float height;
  // '=', '#' or '^'.
  char tile;
} baddie_mover;

// Cells that come and go.
typedef struct baddie_timed {
  // The column and row of one corner.
  int32_t at[2];
  // Those of the opposite one.
  int32_t to[2];
  // '=', '#' or '^'.
  char tile;
  // 1 while they are there.
  uint8_t is_on;
} baddie_timed;

// A door, a teleporter, or a move of the game's own.
typedef struct baddie_link {
  // Its name, or "".
  const char *name;
  // The only team that may take it, or "".
  const char *team;
  // The column and row of its entrance.
  int32_t from[2];
  // Those of its exit.
  int32_t to[2];
  // The seconds that it takes.
  float time;
  // 1 if the exit is an entrance too.
  uint8_t both_ways;
  // 1 or 0.
  uint8_t is_open;
  // 1 if it waits for baddie_finish_link().
  uint8_t is_custom;
} baddie_link;

// Moves `body` by one tick against your own terrain, in your own units, and sets its velocity and
// footing. baddie judges hazards and pits. `memory` is whatever else you must remember, aligned for any
// type. All zeros must mean at rest on the ground, and baddie copies it freely.
//
// It is called many times a tick on bodies that are only imagined, so their `actor` and `facing` are 0.
// It must depend only on its arguments and the terrain, change nothing else, and return: no longjmp
// and no exception. It runs inside your calls on the simulation, on their thread, and any call that it
// makes on that simulation fails. A body that it leaves at NaN or infinity stays where it was.
typedef void baddie_step_fn(void *user, struct baddie_body *body, void *memory, const struct baddie_intent *intent);

// Something that happened on a tick. Fields that its kind does not use are 0 or "".
typedef struct baddie_event {
  // What happened.
  baddie_event_kind kind;
  // To whom.
  baddie_actor_id actor;
  // Who did it to them.
  baddie_actor_id by;
  // Of the cell.
  int32_t column;
  // Of the cell.
  int32_t row;
  // Health, ticks, an index, or a tile's character.
  uint32_t amount;
  // A state, a cause, a team, a link, an animation or a message.
  const char *name;
} baddie_event;

// One straight piece of a debug shape.
typedef struct baddie_line {
  // The x and y of one end.
  float from[2];
  // The x and y of the other.
  float to[2];
  // A word or two about the shape, or "".
  const char *label;
} baddie_line;

// Whether a body can get from one cell to another, and if not, why.
typedef struct baddie_route {
  // 1 if it gets there. With 0, the route leads as near as it can.
  uint8_t arrives;
  // How long the route takes.
  float seconds;
  // Why it does not arrive, such as "too high" or "cut off", or "".
  const char *reason;
  // The column and row where the move that fails starts, if there is a reason.
  int32_t fails_from[2];
  // The column and row where that move should end.
  int32_t fails_to[2];
} baddie_route;

// One tick of a route.
typedef struct baddie_waypoint {
  // The body after the tick. Its `actor` and `facing` are 0.
  struct baddie_body body;
  // What was pressed during the tick.
  struct baddie_intent intent;
  // As an actor's.
  const char *current_move;
} baddie_waypoint;

// One physics step of your player.
typedef struct baddie_play_step {
  // When it began, in seconds.
  double time;
  // The centre of the box before it, across.
  float x;
  // The centre of the box before it, up or down.
  float y;
  // The buttons that were held during it.
  struct baddie_intent intent;
  // 1 if you give `footing`. With 0, that is worked out from the level.
  uint8_t has_footing;
  // A baddie_footing, before the step.
  uint8_t footing;
} baddie_play_step;

// How far to trust a fitted body.
typedef struct baddie_fit {
  // Three in four of its jumps stay this near to the player's throughout. It goes by a tile's width.
  float error;
  // How much movement it was learned from.
  float seconds;
  // Your game's steps a second, which the body should be run at. It is 60 if they are uneven.
  uint32_t tick_rate;
  // The ticks from a press to its effect. A hunter finds that out for itself.
  uint32_t lag;
  // 1 if the steps were all of one length.
  uint8_t is_steady;
  // What the player never tried, as advice, one to a line, or "".
  const char *unseen;
} baddie_fit;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why the last failed call on this thread failed, or "". It lasts until the next one fails.
const char *baddie_error(void);

// Opens a simulation of a level drawn as lines of text. Pass BADDIE_ABI. `options` may be null.
baddie_status baddie_parse(uint32_t abi, const char *rows, const char *options, baddie_sim *sim);

// As baddie_parse(), for a text, CSV, Tiled, LDtk or Moving AI file.
baddie_status baddie_load(uint32_t abi, const char *path, const char *options, baddie_sim *sim);

// Opens a simulation of a scene file, with its actors. Each tick makes the moves, edits and cues that the scene
// has for it. `options` may be null, or have `tile_size`, `y_up` and `origin`.
baddie_status baddie_load_scene(uint32_t abi,
                                const char *path,
                                const char *options,
                                baddie_sim *sim);

// Frees a simulation, and every string that it lent. Once this returns, its controllers are never called.
baddie_status baddie_free(baddie_sim sim);

// Reads the level's size, the tick and more.
baddie_status baddie_get_info(baddie_sim sim, struct baddie_info *info);

// Lists the level's spawns, players first.
baddie_status baddie_get_spawns(baddie_sim sim, struct baddie_spawn *spawns, size_t capacity, size_t *count);

// Lists the tiles' characters, row by row from the top, with no line breaks or terminator.
baddie_status baddie_get_tiles(baddie_sim sim, char *tiles, size_t capacity, size_t *count);

// Changes a tile to one of the characters of a text level. Brains notice by themselves.
baddie_status baddie_set_tile(baddie_sim sim, int32_t column, int32_t row, char tile);

// Makes a tile a slope or a low block, with these heights above the bottom of its cell at its left and
// right sides. Each is from 0 to a tile's height, and is kept to 1/64 of that.
baddie_status baddie_set_floor(baddie_sim sim, int32_t column, int32_t row, float left, float right);

// Reads those heights. They are a tile's height for '#', and 0 for any other tile that is not a floor.
baddie_status baddie_get_floor(baddie_sim sim, int32_t column, int32_t row, float *left, float *right);

// Makes top-down routes avoid a cell, as if it were `cost` tiles across, from 1 to 255. No body is slowed.
baddie_status baddie_set_cost(baddie_sim sim, int32_t column, int32_t row, int32_t cost);

// Reads a cell's cost. It is 1 unless it was set.
baddie_status baddie_get_cost(baddie_sim sim, int32_t column, int32_t row, int32_t *cost);

// Adds an enemy at a cell. `brain` is the name of a built-in brain, or the path of a brain file.
// `options` may be null. A hunter plans as the ticks go by, so it may take a few to set off.
baddie_status baddie_add_enemy(baddie_sim sim,
                               const char *brain,
                               int32_t column,
                               int32_t row,
                               const char *options,
                               baddie_actor_id *actor);

// As baddie_add_enemy(), for one whom the enemies chase. With a null `brain`, the game drives it.
baddie_status baddie_add_player(baddie_sim sim,
                                const char *brain,
                                int32_t column,
                                int32_t row,
                                const char *options,
                                baddie_actor_id *actor);

// Takes an actor out.
baddie_status baddie_remove(baddie_sim sim, baddie_actor_id actor);

// Lists every player and living enemy, in the order added.
baddie_status baddie_get_actors(baddie_sim sim, struct baddie_actor *actors, size_t capacity, size_t *count);

// Describes one player or living enemy.
baddie_status baddie_get_actor(baddie_sim sim, baddie_actor_id actor, struct baddie_actor *description);

// Sets what an actor with no brain presses, until it is set again.
baddie_status baddie_press(baddie_sim sim, baddie_actor_id actor, const struct baddie_intent *intent);

// Replaces the help that a ship gets. `options` has `assist` and `assist_params`, as
// when adding an actor. With null, it gets none.
baddie_status baddie_set_assist(baddie_sim sim, baddie_actor_id actor, const char *options);

// Sets an actor's health, up to its most. With none, it dies on the next tick. With some, a dead
// player is revived.
baddie_status baddie_set_health(baddie_sim sim, baddie_actor_id actor, uint16_t health);

// Throws a living actor from a point with a velocity. baddie moves it from then on.
baddie_status baddie_knock(baddie_sim sim, baddie_actor_id actor, float x, float y, float vx, float vy);

// Makes a noise at a point, for brains within `reach` of walking to hear on the next tick.
baddie_status baddie_make_noise(baddie_sim sim, float x, float y, float reach);

// Sends a signal that a brain file may wait for, to one actor, or with 0 to all.
baddie_status baddie_signal(baddie_sim sim, baddie_actor_id actor, const char *name);

// Declares a team besides "players" and "enemies", unless there is one of this name.
baddie_status baddie_add_team(baddie_sim sim, const char *name);

// Moves an actor to another team.
baddie_status baddie_set_team(baddie_sim sim, baddie_actor_id actor, const char *team);

// Stuns a living actor for 0 to 600 seconds. 0 ends a stun.
baddie_status baddie_stun(baddie_sim sim, baddie_actor_id actor, float seconds);

// Keeps blows and catches from a living actor for 0 to 600 seconds. 0 ends that.
baddie_status baddie_make_invulnerable(baddie_sim sim, baddie_actor_id actor, float seconds);

// Throws a living actor from where it is. A body that the game moves stays the game's: see baddie_get_pushes().
baddie_status baddie_knock_back(baddie_sim sim,
                                baddie_actor_id actor,
                                float vx,
                                float vy);

// Stands a dead, caught or living player in a cell with this health, and clears the outcome.
baddie_status baddie_revive(baddie_sim sim,
                            baddie_actor_id actor,
                            int32_t column,
                            int32_t row,
                            uint16_t health);

// Lets the game go on after a catch, with everyone where they are.
baddie_status baddie_clear_outcome(baddie_sim sim);

// Says how an actor stands in a fight.
baddie_status baddie_get_fighter(baddie_sim sim, baddie_actor_id actor, struct baddie_fighter *fighter);

// Lists the velocity of each BADDIE_EVENT_KNOCKED of the last tick, in order, for a game to give to its own bodies.
baddie_status baddie_get_pushes(baddie_sim sim,
                                struct baddie_push *pushes,
                                size_t capacity,
                                size_t *count);

// Says what an actor's state changes about it. A game that moves the body should apply that after each tick.
baddie_status baddie_get_overrides(baddie_sim sim, baddie_actor_id actor, struct baddie_overrides *overrides);

// Lists the missiles in flight, oldest first.
baddie_status baddie_get_missiles(baddie_sim sim,
                                  struct baddie_missile *missiles,
                                  size_t capacity,
                                  size_t *count);

// Lists the missile of each BADDIE_EVENT_FIRED of the last tick, in order, as it set off.
baddie_status baddie_get_launches(baddie_sim sim,
                                  struct baddie_missile *missiles,
                                  size_t capacity,
                                  size_t *count);

// Lists the velocity of each BADDIE_EVENT_STOMPED of the last tick, in order. Its `actor` is the one who bounces.
baddie_status baddie_get_bounces(baddie_sim sim,
                                 struct baddie_push *bounces,
                                 size_t capacity,
                                 size_t *count);

// Adds a platform or a saw whose centre goes through `points` places, and sets off from the first on tick 0. `path`
// holds the x and y of each. `options` may be null. `mover` gets its index: each kind of part is counted from 0.
baddie_status baddie_add_mover(baddie_sim sim,
                               const float *path,
                               size_t points,
                               float width,
                               float height,
                               float speed,
                               const char *options,
                               uint32_t *mover);

// Adds cells of '=', '#' or '^' between two corners. They are there for `on` seconds from `offset`, and gone for `off`.
baddie_status baddie_add_timed(baddie_sim sim,
                               int32_t column,
                               int32_t row,
                               int32_t to_column,
                               int32_t to_row,
                               char tile,
                               float on,
                               float off,
                               float offset);

// Throws a platformer body that stands in this cell so high.
baddie_status baddie_add_spring(baddie_sim sim, int32_t column, int32_t row, float height);

// Has the floor tiles of a row, from one column to another, carry bodies rightward at this speed.
baddie_status baddie_add_conveyor(baddie_sim sim,
                                  int32_t column,
                                  int32_t row,
                                  int32_t to_column,
                                  float speed);

// Adds a link from one cell to another. `options` may be null. `link` gets its index.
baddie_status baddie_add_link(baddie_sim sim,
                              int32_t column,
                              int32_t row,
                              int32_t to_column,
                              int32_t to_row,
                              const char *options,
                              uint32_t *link);

// Says where your game has put the centre of a mover. Call it before each tick.
baddie_status baddie_report_mover(baddie_sim sim, uint32_t mover, float x, float y);

// Makes a mover "running", "stopped" or "gone".
baddie_status baddie_set_mover_state(baddie_sim sim, uint32_t mover, const char *state);

// Opens a link, or with 0 shuts it.
baddie_status baddie_set_link_open(baddie_sim sim, uint32_t link, uint8_t is_open);

// Limits a link to one team, or with null lets all take it.
baddie_status baddie_set_link_team(baddie_sim sim, uint32_t link, const char *team);

// Says that your game has taken an actor through its custom link. It comes out on the next tick.
baddie_status baddie_finish_link(baddie_sim sim, baddie_actor_id actor);

// `link` gets the index of the link that an actor is in, or -1.
baddie_status baddie_get_transit(baddie_sim sim, baddie_actor_id actor, int32_t *link);

// Lists the movers as they are now: first the level's own, and then yours.
baddie_status baddie_get_movers(baddie_sim sim, struct baddie_mover *movers, size_t capacity, size_t *count);

// The same for timed tiles.
baddie_status baddie_get_timed(baddie_sim sim, struct baddie_timed *timed, size_t capacity, size_t *count);

// The same for links.
baddie_status baddie_get_links(baddie_sim sim, struct baddie_link *links, size_t capacity, size_t *count);

// Adds your movement code, for a platformer actor to take with the option `controller = "name"`. `step`
// and `user`, which may be null, are kept until the simulation is freed. `memory_size` is at most
// BADDIE_MEMORY_SIZE. Add it before restoring a snapshot that has it.
baddie_status baddie_add_controller(baddie_sim sim,
                                    const char *name,
                                    baddie_step_fn *step,
                                    void *user,
                                    size_t memory_size);

// Hands over what your real controller remembers about an actor, as of the coming tick. `size` is the
// controller's `memory_size`. Without it, baddie runs `step` on what the actor pressed to find that out.
baddie_status baddie_set_memory(baddie_sim sim, baddie_actor_id actor, const void *memory, size_t size);

// Drops the moves that were proven by running step functions, and proves them again on the next tick. After one
// has failed, restore a snapshot from before that, and then call this. It runs none of them itself.
baddie_status baddie_forget_moves(baddie_sim sim);

// Runs one tick. Every body that baddie_think() has not been given is moved by its controller, or else
// by baddie's motor.
baddie_status baddie_step(baddie_sim sim);

// Runs one tick for a game with its own physics. `bodies` says where it has put `count` actors,
// players too, and `intents` gets what each of them presses, in the same order.
baddie_status baddie_think(baddie_sim sim,
                           const struct baddie_body *bodies,
                           struct baddie_intent *intents,
                           size_t count);

// Lists what happened on the last tick.
baddie_status baddie_get_events(baddie_sim sim, struct baddie_event *events, size_t capacity, size_t *count);

// Lists the debug lines of a layer, such as "links", "route", "sight" or "bodies".
baddie_status baddie_get_lines(baddie_sim sim,
                               const char *layer,
                               struct baddie_line *lines,
                               size_t capacity,
                               size_t *count);

// Lists the bytes of everything that decides what happens next. They are the same on every machine.
baddie_status baddie_snapshot(baddie_sim sim, uint8_t *bytes, size_t capacity, size_t *count);

// Goes to a snapshot of any simulation that was opened with the same level.
baddie_status baddie_restore(baddie_sim sim, const uint8_t *bytes, size_t count);

// Loads a saved game, even if the level has been patched since. Actors keep their state, and one that is now
// in a wall is put in the nearest free place. `moved` gets how many were; baddie_get_actors() says where.
baddie_status baddie_restore_adapted(baddie_sim sim, const uint8_t *bytes, size_t count, size_t *moved);

// Plans the quickest trip between two cells, and makes it with an imagined body. No actor is affected.
// `options` may be null, or say which body. Having no route is not a failure: see `route`.
baddie_status baddie_find_route(baddie_sim sim,
                                int32_t from_column,
                                int32_t from_row,
                                int32_t to_column,
                                int32_t to_row,
                                const char *options,
                                struct baddie_route *route);

// Lists the last route that was found: its start, and then every tick.
baddie_status baddie_get_waypoints(baddie_sim sim,
                                   struct baddie_waypoint *waypoints,
                                   size_t capacity,
                                   size_t *count);

// Bakes every move of a platformer body in the level as it is now, and lists the bytes to ship with a game.
// `options` may be null, or say which body. Asking again does not bake again.
baddie_status baddie_bake_graph(baddie_sim sim,
                                const char *options,
                                uint8_t *bytes,
                                size_t capacity,
                                size_t *count);

// Takes the bytes of a baked graph, for the same level, body and tick rate. Enemies with that body do
// just as they would without it, in less of the processor's time.
baddie_status baddie_add_graph(baddie_sim sim, const char *options, const uint8_t *bytes, size_t count);

// Limits all the platformer planning of a tick to about the time of so many steps of a motor, 100 or more.
// The default is 6,000. Too low, and hunters are slow to set off. Too high, and a spawn costs a long frame.
baddie_status baddie_set_planning_budget(baddie_sim sim, int32_t steps);

// Adds a fitter, which learns how a player with a box of this size moves. Snapshots leave it alone.
baddie_status baddie_add_fitter(baddie_sim sim, const char *name, float width, float height);

// Frees a fitter's steps and its name. Actors keep the body that it gave them.
baddie_status baddie_remove_fitter(baddie_sim sim, const char *name);

// Gives a fitter one step. It keeps the latest 250,000. Deaths, pauses and knock-backs need no marking.
baddie_status baddie_feed_fitter(baddie_sim sim, const char *name, const struct baddie_play_step *step);

// Works out the body that best explains a fitter's steps so far, for an actor to take with the option
// `fitter = "name"`. If none does, it returns BADDIE_UNFIT and keeps any earlier one. It takes about a
// hundredth of the time that the steps did, and meanwhile other threads can go on using the simulation.
baddie_status baddie_fit_body(baddie_sim sim, const char *name, struct baddie_fit *fit);

// Lists the text of a body file for a fitter's last body. `count` includes the terminator.
baddie_status baddie_get_body_file(baddie_sim sim,
                                   const char *name,
                                   char *file,
                                   size_t capacity,
                                   size_t *count);

#ifdef __cplusplus
} // extern "C"
#endif // __cplusplus

#endif /* BADDIE_H */
