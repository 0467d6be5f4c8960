// A game that gives baddie its own step function.
#include <stdio.h>
#include <string.h>

#include "baddie.h"
#include "dash.h"
#include "expect.h"

// No jump clears this gap without a dash.
static struct terrain terrain = {{
    "..........................\n",
    "..........................\n",
    "..........................\n",
    "..........................\n",
    "..........................\n",
    "..........................\n",
    "########..........########\n",
}};
static const char DASHER[] = "controller = 'dash'\nbody = { width = 0.75, height = 1.375, steering = 'digital' }";
static const baddie_body START = {.x = LEFT + 1.5f * TILE, .y = BOTTOM + TILE + HALF_HEIGHT};

static baddie_sim open_level(baddie_step_fn *step, void *user) {
    char rows[sizeof terrain] = "";
    baddie_sim sim = 0;
    for (int row = 0; row < ROWS; row++) strcat(rows, terrain.rows[row]);
    OK(baddie_parse(BADDIE_ABI, rows, "tile_size = 24\ny_up = true\norigin = [-100, 7]", &sim));
    if (step) OK(baddie_add_controller(sim, "dash", step, user, sizeof(struct dasher)));
    return sim;
}

static baddie_actor last_actor(baddie_sim sim) {
    baddie_actor actors[2] = {{.state = "", .current_move = ""}};
    size_t count = 0;
    OK(baddie_get_actors(sim, actors, 2, &count));
    return actors[count > 1];
}

// Runs at the gap, jumps on one tick, and dashes on another.
static baddie_intent script(int tick, int jump_at, int dash_at) {
    return (baddie_intent){.x = 1, .jump = tick >= jump_at, .dash = tick == dash_at};
}

static int crosses(int jump_at, int dash_at) {
    baddie_body body = START;
    struct dasher memory = {0};
    for (int tick = 0; tick < 200 && body.y > BOTTOM; tick++) {
        baddie_intent intent = script(tick, jump_at, dash_at);
        step_dasher(&terrain, &body, &memory, &intent);
    }
    return body.y == START.y && body.x > LEFT + 18 * TILE;
}

static void the_gap_needs_a_dash(void) {
    for (int jump_at = 0; jump_at < 80; jump_at++) EXPECT(!crosses(jump_at, -1));
    EXPECT(crosses(36, 58));
}

// The game's own copy of a body that baddie moves.
static baddie_body twin;

static void step_twin(void *user, baddie_body *body, void *memory, const baddie_intent *intent) {
    EXPECT(body->x == twin.x && body->y == twin.y && body->vx == twin.vx && body->vy == twin.vy);
    EXPECT(body->footing == twin.footing && (uintptr_t)memory % 16 == 0);
    step_dasher(user, body, memory, intent);
}

static void the_step_gets_its_own_numbers_back_even_from_a_snapshot(void) {
    baddie_sim sim = open_level(step_twin, &terrain), bare = open_level(NULL, NULL);
    baddie_actor_id player;
    struct dasher memory = {0};
    OK(baddie_add_player(sim, NULL, 1, 5, DASHER, &player));
    twin = START;
    for (int tick = 0; tick < 120; tick++) {
        baddie_intent intent = script(tick, 36, 58);
        OK(baddie_press(sim, player, &intent));
        OK(baddie_step(sim));
        step_dasher(&terrain, &twin, &memory, &intent);
        if (tick != 60) continue;
        uint8_t bytes[1024];
        size_t count;
        OK(baddie_snapshot(sim, bytes, sizeof bytes, &count));
        FAILS(baddie_restore(bare, bytes, count), BADDIE_UNREADABLE, "controller \"dash\"");
        OK(baddie_free(sim));
        sim = open_level(step_twin, &terrain);
        OK(baddie_restore(sim, bytes, count));
    }
    EXPECT(twin.x > LEFT + 18 * TILE && fabsf(last_actor(sim).body.x - twin.x) < 0.01f);

    // Handed the middle of a dash to the left, it goes on with that.
    memory = (struct dasher){.dash_time = 5, .faces_left = 1};
    OK(baddie_set_memory(sim, player, &memory, sizeof memory));
    OK(baddie_step(sim));
    EXPECT(fabsf(last_actor(sim).body.vx + 30 * TILE) < 0.1f);
    OK(baddie_free(sim));
    OK(baddie_free(bare));
}

enum mover { BADDIE_MOVES_IT, THE_GAME_MOVES_IT, THE_GAME_HANDS_OVER_MEMORY };

static void the_hunter_dashes_to_the_player(enum mover mover) {
    baddie_sim sim = open_level(step_dasher, &terrain);
    baddie_actor_id player;
    baddie_body body = START;
    struct dasher memory = {0};
    baddie_info info = {.outcome = ""};
    int has_cued_a_dash = 0;
    OK(baddie_add_player(sim, NULL, 24, 5, NULL, &player));
    OK(baddie_add_enemy(sim, "hunter", 1, 5, DASHER, &body.actor));
    for (int tick = 0; tick < 600 && !*info.outcome && !last_actor(sim).is_player; tick++) {
        if (mover == THE_GAME_HANDS_OVER_MEMORY) OK(baddie_set_memory(sim, body.actor, &memory, sizeof memory));
        if (mover == BADDIE_MOVES_IT) {
            OK(baddie_step(sim));
        } else {
            baddie_intent intent;
            OK(baddie_think(sim, &body, &intent, 1));
            EXPECT(intent.x == 0 || fabsf(intent.x) == 1);
            step_dasher(&terrain, &body, &memory, &intent);
        }
        has_cued_a_dash |= !strcmp(last_actor(sim).current_move, "dash");
        OK(baddie_get_info(sim, &info));
    }
    EXPECT(!strcmp(info.outcome, "caught"));
    EXPECT(has_cued_a_dash);
    OK(baddie_free(sim));
}

struct meddler {
    baddie_sim own, other;
    int calls;
};

static void step_meddler(void *user, baddie_body *body, void *memory, const baddie_intent *intent) {
    struct meddler *meddler = user;
    (void)memory, (void)intent;
    OK(baddie_step(meddler->other));
    INVALID(baddie_step(meddler->own), "inside a step function");
    INVALID(baddie_free(meddler->own), "inside a step function");
    body->x = meddler->calls++ ? NAN : INFINITY;
    body->footing = 200;
}

static void bad_input_is_refused(void) {
    struct meddler meddler = {.other = open_level(NULL, NULL)};
    baddie_sim sim = meddler.own = open_level(step_meddler, &meddler);
    baddie_actor_id id;
    struct dasher memory = {0};
    FAILS(baddie_add_controller(sim, "none", NULL, NULL, 0), BADDIE_BAD_POINTER, "`step`");
    FAILS(baddie_add_controller(sim, NULL, step_dasher, NULL, 0), BADDIE_BAD_POINTER, "`name`");
    INVALID(baddie_add_controller(sim, "dash", step_dasher, NULL, 0), "added already");
    INVALID(baddie_add_controller(sim, "big", step_dasher, NULL, BADDIE_MEMORY_SIZE + 1), "0 to 256");
    INVALID(baddie_add_enemy(sim, "hunter", 1, 5, "controller = 'big'", &id), "one of `dash`");
    OK(baddie_add_player(sim, NULL, 1, 5, DASHER, &id));
    INVALID(baddie_set_memory(sim, id, &memory, 3), "give the 8");
    FAILS(baddie_set_memory(sim, id, NULL, sizeof memory), BADDIE_BAD_POINTER, "`memory`");
    OK(baddie_step(sim));
    OK(baddie_step(sim));
    EXPECT(meddler.calls == 2 && last_actor(sim).body.x == START.x);
    OK(baddie_free(sim));
    OK(baddie_free(meddler.other));
}

int main(void) {
    the_gap_needs_a_dash();
    the_step_gets_its_own_numbers_back_even_from_a_snapshot();
    bad_input_is_refused();
    the_hunter_dashes_to_the_player(BADDIE_MOVES_IT);
    the_hunter_dashes_to_the_player(THE_GAME_MOVES_IT);
    the_hunter_dashes_to_the_player(THE_GAME_HANDS_OVER_MEMORY);
    return failures != 0;
}
