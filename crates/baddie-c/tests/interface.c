// Levels, actors and ticks, with good input and bad. Run from the project's root.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "baddie.h"
#include "expect.h"

static const char ROOM[] = "..........P.\n"
                           ".........===\n"
                           ".E..........\n"
                           "####^^######";
static const char YARD[] = "........\n........\n........\n........";

static baddie_sim open_level(const char *rows, const char *options) {
    baddie_sim sim = 0;
    OK(baddie_parse(BADDIE_ABI, rows, options, &sim));
    return sim;
}

static baddie_info info_of(baddie_sim sim) {
    baddie_info info = {0};
    OK(baddie_get_info(sim, &info));
    return info;
}

static void step(baddie_sim sim, int ticks) {
    while (ticks--) OK(baddie_step(sim));
}

// The first event of a kind on the last tick, or one of kind 0.
static baddie_event event_of(baddie_sim sim, baddie_event_kind kind) {
    baddie_event events[32], none = {.name = ""};
    size_t count = 0;
    OK(baddie_get_events(sim, events, 32, &count));
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind == kind) return events[i];
    }
    return none;
}

static void levels_are_read_and_edited(void) {
    baddie_sim sim = open_level(ROOM, NULL);
    baddie_spawn spawns[2];
    char tiles[48];
    size_t count;
    OK(baddie_get_spawns(sim, spawns, 2, &count));
    EXPECT(count == 2 && spawns[0].is_player && spawns[0].column == 10 && spawns[1].row == 2);
    OK(baddie_set_tile(sim, 4, 3, '='));
    OK(baddie_get_tiles(sim, tiles, sizeof tiles, &count));
    EXPECT(count == 48 && !memcmp(tiles + 36, "####=^######", 12));
    step(sim, 1);
    baddie_event edit = event_of(sim, BADDIE_EVENT_TILE_CHANGED);
    EXPECT(edit.column == 4 && edit.row == 3 && edit.amount == '=');
    INVALID(baddie_set_tile(sim, 12, 0, '#'), "outside the level");
    INVALID(baddie_set_tile(sim, 0, 0, (char)200), "not a tile");
    OK(baddie_free(sim));

    OK(baddie_load(BADDIE_ABI, "scenes/keep.tmx", NULL, &sim));
    EXPECT(info_of(sim).width > 12 && !strcmp(info_of(sim).world, "platformer"));
    OK(baddie_free(sim));
    FAILS(baddie_load(BADDIE_ABI, "scenes/none.tmx", NULL, &sim), BADDIE_UNREADABLE, "none.tmx");
    FAILS(baddie_load(BADDIE_ABI, "scenes/outpost.ldtk", "level = 'Moon'", &sim), BADDIE_UNREADABLE, "Moon");
    INVALID(baddie_parse(BADDIE_ABI, "", NULL, &sim), "empty");
    INVALID(baddie_parse(BADDIE_ABI, ".?", NULL, &sim), "column 2");
    INVALID(baddie_parse(BADDIE_ABI, "\xff", NULL, &sim), "UTF-8");
    INVALID(baddie_parse(BADDIE_ABI, ROOM, "tile = 3", &sim), "tile_size");
    INVALID(baddie_parse(BADDIE_ABI + 1, ROOM, NULL, &sim), "BADDIE_ABI");
}

static void a_game_moves_many_bodies_in_its_own_units(void) {
    baddie_sim sim = open_level(YARD, "world = 'topdown'\ntile_size = 10\ny_up = true\norigin = [100, 0]");
    baddie_body bodies[4] = {{.x = 175, .y = 35}, {.x = 105, .y = 5}, {.x = 125, .y = 5}, {.x = 175, .y = 5}};
    baddie_intent intents[4];
    OK(baddie_add_player(sim, NULL, 7, 0, NULL, &bodies[0].actor));
    for (int i = 1; i < 4; i++) OK(baddie_add_enemy(sim, "hunter", i, 3, "body.speed = 6", &bodies[i].actor));
    for (int tick = 0; tick < 25 && !*info_of(sim).outcome; tick++) {
        OK(baddie_think(sim, bodies, intents, 4));
        for (int i = 0; i < 4; i++) {
            bodies[i].x += (bodies[i].vx = intents[i].x * 60) / 60;
            bodies[i].y += (bodies[i].vy = intents[i].y * 60) / 60;
        }
    }
    EXPECT(event_of(sim, BADDIE_EVENT_CAUGHT).by == bodies[3].actor);
    EXPECT(bodies[1].x > 115 && bodies[2].x > 135 && bodies[3].y > 25);

    baddie_actor actors[4];
    baddie_line lines[16];
    size_t count;
    OK(baddie_get_actors(sim, actors, 4, &count));
    EXPECT(actors[0].body.x == 175 && actors[0].body.y == 35 && actors[0].width == 10 && actors[0].is_player);
    EXPECT(actors[3].body.facing == BADDIE_FACING_UP && *actors[3].state);
    OK(baddie_get_lines(sim, "bodies", lines, 16, &count));
    EXPECT(count == 16 && fabsf(lines[0].from[0] - 175) == 5 && fabsf(lines[0].from[1] - 35) == 5);
    INVALID(baddie_get_lines(sim, "legs", lines, 16, &count), "`route`");
    OK(baddie_free(sim));
}

static void a_player_is_driven_thrown_and_strikes(void) {
    baddie_sim sim = open_level("..........\n..........\n##########", NULL);
    baddie_actor_id player, guard;
    baddie_actor actors[2];
    size_t count;
    OK(baddie_add_player(sim, NULL, 0, 1, "attack.damage = 2", &player));
    OK(baddie_add_enemy(sim, "guard", 8, 1, "health = 5", &guard));
    OK(baddie_make_noise(sim, 5.5f, 1.5f, 6));
    step(sim, 1);
    EXPECT(event_of(sim, BADDIE_EVENT_STATE_CHANGED).actor == guard);

    OK(baddie_get_actors(sim, actors, 2, &count));
    OK(baddie_knock(sim, player, actors[1].body.x - 0.8f, 1.5f, 0, 0));
    OK(baddie_press(sim, player, &(baddie_intent){.attack = 1}));
    step(sim, 1);
    baddie_event hurt = event_of(sim, BADDIE_EVENT_HURT);
    EXPECT(hurt.actor == guard && hurt.by == player && hurt.amount == 2);
    OK(baddie_set_health(sim, guard, 0));
    step(sim, 1);
    baddie_event died = event_of(sim, BADDIE_EVENT_DIED);
    EXPECT(died.actor == guard && !strcmp(died.name, "wounds"));
    FAILS(baddie_set_health(sim, guard, 1), BADDIE_BAD_HANDLE, "no actor");
    OK(baddie_free(sim));
}

static void options_reach_bodies_and_brains(void) {
    baddie_sim sim = open_level(ROOM, NULL);
    baddie_actor_id id;
    OK(baddie_add_enemy(sim, "guard", 1, 2, "params = { route = [[0, 2], [3, 2]], sight_range = 3 }", &id));
    OK(baddie_add_enemy(sim, "hunter", 1, 0, "world = 'topdown'\nbody.speed = 2", &id));
    OK(baddie_add_player(sim, "ace", 5, 0, "world = 'flight'", &id));
    FAILS(baddie_add_enemy(sim, "none.toml", 1, 2, NULL, &id), BADDIE_UNREADABLE, "none.toml");
    INVALID(baddie_add_enemy(sim, "huntre", 1, 2, NULL, &id), "hunter");
    INVALID(baddie_add_enemy(sim, "hunter", 0, 3, NULL, &id), "inside a wall");
    INVALID(baddie_add_enemy(sim, "hunter", 1, 2, "body.speed = 2", &id), "run_speed");
    INVALID(baddie_add_enemy(sim, "hunter", 1, 2, "params.x = 2", &id), "plan_interval");
    INVALID(baddie_add_enemy(sim, "hunter", 1, 2, "params.plan_interval = 'a'", &id), "number");
    INVALID(baddie_add_enemy(sim, "hunter", 1, 2, "body = {", &id), "line 1");
    OK(baddie_free(sim));
}

static void a_snapshot_with_a_file_brain_goes_on_in_another_simulation(void) {
    baddie_sim sim = open_level(YARD, "world = 'topdown'"), bare = open_level(YARD, NULL);
    baddie_sim other = open_level(YARD, "brains = ['scenes/brains/boss.toml']");
    baddie_actor_id player, boss;
    OK(baddie_add_player(sim, NULL, 7, 0, NULL, &player));
    OK(baddie_add_enemy(sim, "scenes/brains/boss.toml", 0, 3, NULL, &boss));
    OK(baddie_signal(sim, boss, "doors shut"));
    step(sim, 1);
    EXPECT(!strcmp(event_of(sim, BADDIE_EVENT_STATE_CHANGED).name, "stalk"));

    size_t count = 0;
    FAILS(baddie_snapshot(sim, NULL, 0, &count), BADDIE_SHORT_BUFFER, "room for");
    uint8_t *bytes = malloc(count);
    OK(baddie_snapshot(sim, bytes, count, &count));
    FAILS(baddie_restore(bare, bytes, count), BADDIE_UNREADABLE, "boss");
    FAILS(baddie_restore(other, bytes, count - 1), BADDIE_UNREADABLE, "snapshot");
    FAILS(baddie_restore(other, NULL, 0), BADDIE_UNREADABLE, "snapshot");
    OK(baddie_restore(other, bytes, count));
    free(bytes);
    step(sim, 30);
    step(other, 30);
    EXPECT(info_of(sim).hash == info_of(other).hash && info_of(other).tick == 31);
    OK(baddie_remove(other, boss));
    OK(baddie_free(sim));
    OK(baddie_free(bare));
    OK(baddie_free(other));
}

static void a_saved_game_opens_on_a_patched_level(void) {
    baddie_sim sim = open_level(YARD, "world = 'topdown'");
    baddie_sim patched = open_level("##.......\n#........\n.........", "world = 'topdown'");
    baddie_actor_id player, wolf;
    OK(baddie_add_player(sim, NULL, 7, 3, NULL, &player));
    OK(baddie_add_enemy(sim, "hunter", 0, 0, NULL, &wolf));
    step(sim, 2);

    uint8_t bytes[4096];
    size_t count = 0, moved = 9;
    OK(baddie_snapshot(sim, bytes, sizeof bytes, &count));
    FAILS(baddie_restore(patched, bytes, count), BADDIE_UNREADABLE, "another level");
    FAILS(baddie_restore_adapted(patched, bytes, count - 1, &moved), BADDIE_UNREADABLE, "snapshot");
    OK(baddie_restore_adapted(sim, bytes, count, &moved));
    EXPECT(moved == 0);
    OK(baddie_restore_adapted(patched, bytes, count, &moved));
    EXPECT(moved == 2 && info_of(patched).tick == 2);
    while (!event_of(patched, BADDIE_EVENT_CAUGHT).kind && info_of(patched).tick < 600) step(patched, 1);
    EXPECT(info_of(patched).tick < 600);
    OK(baddie_free(sim));
    OK(baddie_free(patched));
}

static void bad_input_is_refused_and_changes_nothing(void) {
    baddie_sim sim = open_level(ROOM, NULL), stale = open_level(ROOM, NULL), unused;
    baddie_actor_id player, gone, id;
    OK(baddie_free(stale));
    OK(baddie_add_player(sim, NULL, 10, 0, NULL, &player));
    OK(baddie_add_enemy(sim, "hunter", 1, 2, NULL, &gone));
    OK(baddie_add_enemy(sim, "hunter", 2, 2, NULL, &id));
    step(sim, 1);
    OK(baddie_remove(sim, gone));
    uint64_t before = info_of(sim).hash;

    baddie_body good = {.actor = player, .x = 3, .y = 1};
    baddie_intent intents[2] = {0};
    baddie_info info;
    size_t count;
    NULL_FAILS(baddie_parse(BADDIE_ABI, NULL, NULL, &unused));
    NULL_FAILS(baddie_parse(BADDIE_ABI, ROOM, NULL, NULL));
    NULL_FAILS(baddie_load(BADDIE_ABI, NULL, NULL, &unused));
    NULL_FAILS(baddie_get_info(sim, NULL));
    NULL_FAILS(baddie_add_enemy(sim, NULL, 1, 2, NULL, &id));
    NULL_FAILS(baddie_add_enemy(sim, "hunter", 1, 2, NULL, NULL));
    NULL_FAILS(baddie_add_player(sim, NULL, 1, 2, NULL, NULL));
    NULL_FAILS(baddie_press(sim, player, NULL));
    NULL_FAILS(baddie_signal(sim, 0, NULL));
    NULL_FAILS(baddie_think(sim, NULL, intents, 1));
    NULL_FAILS(baddie_think(sim, &good, NULL, 1));
    NULL_FAILS(baddie_restore(sim, NULL, 1));
    NULL_FAILS(baddie_restore_adapted(sim, NULL, 0, NULL));
    NULL_FAILS(baddie_get_lines(sim, NULL, NULL, 0, &count));

// The array is on the heap, so that valgrind sees any write past it.
#define LIST_FAILS(type, function, ...)                                                \
    do {                                                                               \
        type *one = malloc(sizeof(type));                                              \
        FAILS(function(sim __VA_ARGS__, one, 1, &count), BADDIE_SHORT_BUFFER, "room"); \
        EXPECT(count > 1);                                                             \
        NULL_FAILS(function(sim __VA_ARGS__, NULL, 1, &count));                        \
        NULL_FAILS(function(sim __VA_ARGS__, one, 1, NULL));                           \
        INVALID(function(sim __VA_ARGS__, one, SIZE_MAX, &count), "length");           \
        STALE(function(stale __VA_ARGS__, one, 1, &count));                            \
        free(one);                                                                     \
    } while (0)
    LIST_FAILS(baddie_spawn, baddie_get_spawns, );
    LIST_FAILS(char, baddie_get_tiles, );
    LIST_FAILS(baddie_actor, baddie_get_actors, );
    LIST_FAILS(baddie_event, baddie_get_events, );
    LIST_FAILS(baddie_line, baddie_get_lines, , "links");
    LIST_FAILS(uint8_t, baddie_snapshot, );

    const uint32_t nobody[5][2] = {{stale, player}, {0, player}, {~0u, player}, {sim, gone}, {sim, ~0u}};
    for (int i = 0; i < 5; i++) {
        baddie_sim in = nobody[i][0];
        baddie_actor_id who = nobody[i][1];
        STALE(baddie_remove(in, who));
        STALE(baddie_press(in, who, intents));
        STALE(baddie_set_health(in, who, 1));
        STALE(baddie_set_assist(in, who, NULL));
        STALE(baddie_knock(in, who, 1, 1, 0, 0));
        STALE(baddie_signal(in, who, "a"));
        STALE(baddie_think(in, (baddie_body[]){good, {.actor = who}}, intents, 2));
    }
    STALE(baddie_remove(sim, 0));
    STALE(baddie_free(stale));
    STALE(baddie_step(stale));
    STALE(baddie_get_info(stale, &info));
    STALE(baddie_set_tile(stale, 0, 0, '#'));
    STALE(baddie_make_noise(stale, 0, 0, 1));
    STALE(baddie_restore(stale, NULL, 0));
    STALE(baddie_add_enemy(stale, "hunter", 1, 2, NULL, &id));
    STALE(baddie_add_player(stale, NULL, 1, 2, NULL, &id));

    for (int i = 0; i < 8; i++) {
        float n[4] = {1, 1, 1, 1};
        n[i % 4] = i < 4 ? NAN : -INFINITY;
        baddie_body bodies[2] = {good, {id, n[0], n[1], n[2], n[3], 0, 0}};
        INVALID(baddie_think(sim, bodies, intents, 2), "finite");
        INVALID(baddie_knock(sim, player, n[0], n[1], n[2], n[3]), "finite");
        INVALID(baddie_make_noise(sim, n[0], n[1], n[2] * n[3]), "finite");
        INVALID(baddie_press(sim, player, &(baddie_intent){.x = n[0] * n[1], .y = n[2] * n[3]}), "finite");
    }
    INVALID(baddie_parse(BADDIE_ABI, ROOM, "origin = [nan, 0]", &unused), "finite");
    INVALID(baddie_parse(BADDIE_ABI, ROOM, "tile_size = nan", &unused), "NaN");
    INVALID(baddie_add_enemy(sim, "hunter", 1, 2, "body.gravity = nan", &id), "NaN");
    INVALID(baddie_add_enemy(sim, "guard", 1, 2, "params.sight_range = nan", &id), "NaN");
    INVALID(baddie_think(sim, &(baddie_body){.actor = player, .footing = 3}, intents, 1), "0 to 2");
    INVALID(baddie_press(sim, player, &(baddie_intent){.look = 9}), "0 to 4");
    INVALID(baddie_make_noise(sim, 1, 1, -1), "reach");
    INVALID(baddie_knock(sim, player, 0.5f, 3.5f, 0, 0), "wall");
    EXPECT(info_of(sim).hash == before);

    // Huge numbers are finite, and are taken.
    const float huge = 3e38f;
    baddie_body far[2] = {{player, huge, huge, -huge, huge, 1, 0}, {id, -huge, -huge, huge, -huge, 2, 4}};
    OK(baddie_add_enemy(sim, "guard", 1, 2, NULL, &id));
    OK(baddie_make_noise(sim, huge, -huge, huge));
    OK(baddie_make_noise(sim, 2, 2, huge));
    OK(baddie_think(sim, far, intents, 2));
    OK(baddie_free(sim));
}

static void a_body_can_be_a_file_and_tiles_need_not_be_square(void) {
    baddie_sim sim = open_level(ROOM, "tile_size = [40, 32]\ny_up = true"), unused;
    baddie_actor_id id;
    baddie_actor actors[2];
    size_t count;
    OK(baddie_add_player(sim, NULL, 1, 2, NULL, &id));
    OK(baddie_add_player(sim, NULL, 2, 2, "body = 'scenes/bodies/ogre.toml'", &id));
    OK(baddie_get_actors(sim, actors, 2, &count));
    EXPECT(actors[0].body.x == 60 && actors[0].body.y == 46 && actors[0].width == 30 && actors[0].height == 28);
    EXPECT(actors[1].height > 32);
    FAILS(baddie_add_player(sim, NULL, 1, 2, "body = 'none.toml'", &id), BADDIE_UNREADABLE, "none.toml");
    INVALID(baddie_add_player(sim, NULL, 1, 2, "body = 3", &id), "body file");
    INVALID(baddie_parse(BADDIE_ABI, ROOM, "tile_size = [16]", &unused), "[width, height]");
    INVALID(baddie_parse(BADDIE_ABI, ROOM, "tile_size = [16, 0]", &unused), "`tile_size` is 0");
    OK(baddie_free(sim));
}

static void an_assisted_ship_is_kept_off_a_wall(void) {
    baddie_sim sim = open_level("....#\n....#", "world = 'flight'");
    baddie_actor_id ships[2], walker;
    OK(baddie_add_player(sim, NULL, 0, 0, "assist = ['bumpers']", &ships[0]));
    OK(baddie_add_player(sim, NULL, 0, 1, NULL, &ships[1]));
    OK(baddie_set_assist(sim, ships[1], "assist = ['bumpers', 'dodge']\nassist_params.reaction_time = 0.1"));
    INVALID(baddie_set_assist(sim, ships[1], "assist = ['wings']"), "front-scan");
    INVALID(baddie_set_assist(sim, ships[1], "assist_params.reaction_time = 1"), "add some");
    INVALID(baddie_set_assist(sim, ships[1], "assist = ['dodge']\nassist_params.x = 1"), "scan_length");
    INVALID(baddie_set_assist(sim, ships[1], "assist = ['dodge']\nassist_params.reaction_time = nan"), "NaN");
    INVALID(baddie_add_player(sim, NULL, 2, 0, "world = 'topdown'\nassist = ['dodge']", &walker), "for ships");
    for (int i = 0; i < 2; i++) OK(baddie_press(sim, ships[i], &(baddie_intent){.x = 1}));
    step(sim, 60);
    EXPECT(!*info_of(sim).outcome);
    OK(baddie_set_assist(sim, ships[1], NULL));
    step(sim, 10);
    baddie_actor actors[2];
    size_t count;
    OK(baddie_get_actors(sim, actors, 2, &count));
    EXPECT(actors[0].is_alive && actors[0].body.x > 3 && !actors[1].is_alive);
    OK(baddie_free(sim));
}

int main(void) {
    EXPECT(!strcmp(baddie_error(), ""));
    levels_are_read_and_edited();
    a_game_moves_many_bodies_in_its_own_units();
    a_player_is_driven_thrown_and_strikes();
    options_reach_bodies_and_brains();
    a_body_can_be_a_file_and_tiles_need_not_be_square();
    an_assisted_ship_is_kept_off_a_wall();
    a_snapshot_with_a_file_brain_goes_on_in_another_simulation();
    a_saved_game_opens_on_a_patched_level();
    bad_input_is_refused_and_changes_nothing();
    return failures != 0;
}
