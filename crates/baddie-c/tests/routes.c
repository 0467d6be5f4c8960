// Routes, and what shapes them: slopes, costs, baked graphs and the planning budget.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "baddie.h"
#include "dash.h"
#include "expect.h"

static const char LEDGE[] = "........\n"
                            "......##\n"
                            "......##\n"
                            "########";
static const char PIXELS[] = "tile_size = [20, 16]\ny_up = true\norigin = [100, 0]";

static baddie_sim open_level(const char *rows, const char *options) {
    baddie_sim sim = 0;
    OK(baddie_parse(BADDIE_ABI, rows, options, &sim));
    return sim;
}

static baddie_route route_to(baddie_sim sim, int from_row, int column, int row, const char *options) {
    baddie_route route = {.reason = "refused"};
    OK(baddie_find_route(sim, 0, from_row, column, row, options, &route));
    return route;
}

static baddie_waypoint waypoints[600];

static size_t read_waypoints(baddie_sim sim) {
    size_t count = 1;
    OK(baddie_get_waypoints(sim, waypoints, 600, &count));
    return count;
}

static baddie_body first_body(baddie_sim sim) {
    baddie_actor actors[2] = {0};
    size_t count;
    OK(baddie_get_actors(sim, actors, 2, &count));
    return actors[0].body;
}

// Steps until the player is caught, and returns how things then stand.
static baddie_info hunt(baddie_sim sim, int row, int player_column, int player_row, const char *options) {
    baddie_actor_id id;
    baddie_info info = {.outcome = ""};
    OK(baddie_add_enemy(sim, "hunter", 0, row, options, &id));
    OK(baddie_add_player(sim, NULL, player_column, player_row, NULL, &id));
    for (int tick = 0; tick < 900 && !*info.outcome; tick++) {
        OK(baddie_step(sim));
        OK(baddie_get_info(sim, &info));
    }
    EXPECT(!strcmp(info.outcome, "caught"));
    return info;
}

static void a_route_can_be_played_back_in_the_games_units(void) {
    baddie_sim sim = open_level(LEDGE, PIXELS);
    EXPECT(read_waypoints(sim) == 0);
    baddie_route route = route_to(sim, 2, 7, 0, NULL);
    size_t count = read_waypoints(sim);
    EXPECT(route.arrives && !*route.reason && lroundf(route.seconds * 60) + 1 == (long)count);
    EXPECT(waypoints[0].body.x == 110 && waypoints[0].body.y == 23);
    EXPECT(waypoints[count - 1].body.x >= 240 && waypoints[count - 1].body.y == 55);

    baddie_actor_id player;
    int has_jumped = 0;
    OK(baddie_add_player(sim, NULL, 0, 2, NULL, &player));
    for (size_t i = 1; i < count; i++) {
        OK(baddie_press(sim, player, &waypoints[i].intent));
        OK(baddie_step(sim));
        baddie_body body = first_body(sim), planned = waypoints[i].body;
        EXPECT(body.x == planned.x && body.y == planned.y && body.vy == planned.vy);
        EXPECT(body.footing == planned.footing);
        has_jumped |= !strcmp(waypoints[i].current_move, "jump");
    }
    EXPECT(has_jumped);
    OK(baddie_free(sim));
}

static void a_refusal_names_the_move_and_follows_edits(void) {
    const char *stubby = "body.jump_height = 1.25";
    baddie_sim sim = open_level(LEDGE, NULL);
    baddie_route route = route_to(sim, 2, 7, 0, stubby);
    EXPECT(!route.arrives && !strcmp(route.reason, "too high"));
    EXPECT(route.fails_from[1] == 2 && route.fails_to[0] >= 5 && route.fails_to[1] == 0);
    EXPECT(waypoints[read_waypoints(sim) - 1].body.x > 4);
    EXPECT(route_to(sim, 2, 7, 0, NULL).arrives);
    OK(baddie_set_tile(sim, 5, 2, '#'));
    EXPECT(route_to(sim, 2, 7, 0, stubby).arrives);
    OK(baddie_set_tile(sim, 5, 2, '.'));
    EXPECT(!strcmp(route_to(sim, 2, 7, 0, stubby).reason, "too high"));
    OK(baddie_free(sim));
}

static void a_gentle_slope_is_walked_up(void) {
    baddie_sim sim = open_level("......\n....##\n######", PIXELS);
    baddie_actor_id player;
    float left, right;
    OK(baddie_set_floor(sim, 2, 1, 0, 8));
    OK(baddie_set_floor(sim, 3, 1, 8, 16));
    OK(baddie_get_floor(sim, 3, 1, &left, &right));
    EXPECT(left == 8 && right == 16);
    OK(baddie_get_floor(sim, 4, 1, &left, &right));
    EXPECT(left == 16 && right == 16);
    OK(baddie_get_floor(sim, 4, 0, &left, &right));
    EXPECT(left == 0 && right == 0);

    OK(baddie_add_player(sim, NULL, 0, 1, NULL, &player));
    OK(baddie_press(sim, player, &(baddie_intent){.x = 1}));
    for (int tick = 0; tick < 25; tick++) OK(baddie_step(sim));
    // It rests on its right corner, which is 7.5 ahead of its centre and 7 below.
    baddie_body body = first_body(sim);
    EXPECT(body.x > 150 && fabsf(body.y - 7 - (16 + (body.x + 7.5f - 140) * 0.4f)) < 0.1f);
    OK(baddie_free(sim));
}

static float lowest_waypoint(baddie_sim sim) {
    float lowest = 0;
    for (size_t i = read_waypoints(sim); i--;) lowest = fmaxf(lowest, waypoints[i].body.y);
    return lowest;
}

static void a_route_from_above_avoids_costs_and_says_what_stops_it(void) {
    baddie_sim sim = open_level("..#..\n..#..\n.....", "world = 'topdown'");
    int32_t cost;
    EXPECT(route_to(sim, 0, 4, 0, "diagonal = true").seconds < route_to(sim, 0, 4, 0, NULL).seconds);
    EXPECT(!strcmp(route_to(sim, 0, 3, 0, "body = { width = 2, height = 2 }").reason, "too narrow"));
    OK(baddie_set_tile(sim, 2, 0, '.'));
    EXPECT(route_to(sim, 0, 4, 0, NULL).arrives && lowest_waypoint(sim) == 0.5f);
    OK(baddie_get_cost(sim, 2, 0, &cost));
    EXPECT(cost == 1);
    OK(baddie_set_cost(sim, 2, 0, 20));
    OK(baddie_get_cost(sim, 2, 0, &cost));
    EXPECT(cost == 20 && route_to(sim, 0, 4, 0, NULL).arrives && lowest_waypoint(sim) == 2.5f);
    OK(baddie_set_tile(sim, 2, 0, '#'));
    OK(baddie_set_tile(sim, 2, 2, '#'));
    baddie_route route = route_to(sim, 0, 4, 1, NULL);
    EXPECT(!route.arrives && !strcmp(route.reason, "cut off") && route.fails_to[0] == 4 && route.fails_to[1] == 1);
    OK(baddie_free(sim));
}

// The caller frees it.
static uint8_t *bake(baddie_sim sim, const char *options, size_t *count) {
    FAILS(baddie_bake_graph(sim, options, NULL, 0, count), BADDIE_SHORT_BUFFER, "room for");
    uint8_t *bytes = malloc(*count);
    OK(baddie_bake_graph(sim, options, bytes, *count, count));
    return bytes;
}

static void a_graph_is_only_for_its_own_level_and_body(void) {
    const char *ogre = "body = 'scenes/bodies/ogre.toml'";
    baddie_sim baker = open_level(LEDGE, NULL), sim = open_level(LEDGE, PIXELS);
    size_t count;
    uint8_t *bytes = bake(baker, ogre, &count);
    OK(baddie_add_graph(sim, ogre, bytes, count));
    FAILS(baddie_add_graph(sim, NULL, bytes, count), BADDIE_UNREADABLE, "another body");
    FAILS(baddie_add_graph(sim, ogre, bytes, count - 1), BADDIE_UNREADABLE, "cut off");
    FAILS(baddie_add_graph(sim, ogre, NULL, 0), BADDIE_UNREADABLE, "graph");
    OK(baddie_set_tile(sim, 3, 2, '#'));
    FAILS(baddie_add_graph(sim, ogre, bytes, count), BADDIE_UNREADABLE, "another level");
    free(bytes);
    OK(baddie_set_tile(baker, 3, 2, '#'));
    bytes = bake(baker, ogre, &count);
    OK(baddie_add_graph(sim, ogre, bytes, count));
    free(bytes);
    OK(baddie_free(baker));
    OK(baddie_free(sim));
}

static struct terrain gap = {{
    "..........................\n",
    "..........................\n",
    "..........................\n",
    "..........................\n",
    "..........................\n",
    "..........................\n",
    "########..........########\n",
}};
static const char DASHER[] = "controller = 'dash'\nbody = { width = 0.75, height = 1.375, steering = 'digital' }";

static void count_and_step(void *calls, baddie_body *body, void *memory, const baddie_intent *intent) {
    ++*(long *)calls;
    step_dasher(&gap, body, memory, intent);
}

static baddie_sim open_gap(long *calls) {
    char rows[sizeof gap] = "";
    for (int row = 0; row < ROWS; row++) strcat(rows, gap.rows[row]);
    baddie_sim sim = open_level(rows, "tile_size = 24\ny_up = true\norigin = [-100, 7]");
    OK(baddie_add_controller(sim, "dash", count_and_step, calls, sizeof(struct dasher)));
    return sim;
}

static void a_graph_saves_work_and_a_small_budget_spreads_it(void) {
    long calls;
    size_t count;
    baddie_sim asked = open_gap(&calls), baked = open_gap(&calls), slow = open_gap(&calls);
    EXPECT(route_to(asked, 5, 24, 5, DASHER).arrives);
    EXPECT(!strcmp(route_to(asked, 5, 24, 5, NULL).reason, "too far"));
    uint8_t *bytes = bake(asked, DASHER, &count);
    OK(baddie_add_graph(baked, DASHER, bytes, count));
    free(bytes);

    calls = 0;
    baddie_info without = hunt(asked, 5, 24, 5, DASHER);
    long calls_without = calls;
    calls = 0;
    EXPECT(hunt(baked, 5, 24, 5, DASHER).hash == without.hash && calls < calls_without);
    OK(baddie_set_planning_budget(slow, 100));
    EXPECT(hunt(slow, 5, 24, 5, DASHER).tick > without.tick);
    OK(baddie_free(asked));
    OK(baddie_free(baked));
    OK(baddie_free(slow));
}

static void bad_input_is_refused_and_changes_nothing(void) {
    baddie_sim sim = open_level(LEDGE, PIXELS), stale = open_level(LEDGE, NULL);
    OK(baddie_free(stale));
    baddie_info before, after;
    baddie_route route = route_to(sim, 2, 7, 0, NULL);
    size_t count, length = read_waypoints(sim);
    float height;
    int32_t cost;
    uint8_t byte = 0;
    OK(baddie_get_info(sim, &before));

    NULL_FAILS(baddie_find_route(sim, 0, 2, 1, 2, NULL, NULL));
    NULL_FAILS(baddie_get_waypoints(sim, NULL, 1, &count));
    NULL_FAILS(baddie_bake_graph(sim, NULL, &byte, 1, NULL));
    NULL_FAILS(baddie_add_graph(sim, NULL, NULL, 1));
    NULL_FAILS(baddie_get_floor(sim, 0, 0, &height, NULL));
    NULL_FAILS(baddie_get_cost(sim, 0, 0, NULL));
    STALE(baddie_find_route(stale, 0, 2, 1, 2, NULL, &route));
    STALE(baddie_get_waypoints(stale, NULL, 0, &count));
    STALE(baddie_bake_graph(stale, NULL, NULL, 0, &count));
    STALE(baddie_add_graph(stale, NULL, &byte, 1));
    STALE(baddie_set_planning_budget(stale, 100));
    STALE(baddie_set_floor(stale, 0, 0, 0, 1));
    STALE(baddie_get_floor(stale, 0, 0, &height, &height));
    STALE(baddie_set_cost(stale, 0, 0, 2));
    STALE(baddie_get_cost(stale, 0, 0, &cost));
    FAILS(baddie_get_waypoints(sim, waypoints, 1, &count), BADDIE_SHORT_BUFFER, "room for");

    const int32_t outside[] = {-1, 8, INT32_MIN, INT32_MAX};
    for (int i = 0; i < 4; i++) {
        int32_t far = outside[i];
        INVALID(baddie_find_route(sim, far, 2, 1, 2, NULL, &route), "outside the level");
        INVALID(baddie_find_route(sim, 0, 2, 1, far, NULL, &route), "outside the level");
        INVALID(baddie_find_route(sim, far, 2, 1, 2, "world = 'topdown'", &route), "outside the level");
        INVALID(baddie_find_route(sim, 0, 2, 1, far, "world = 'topdown'", &route), "outside the level");
        INVALID(baddie_set_floor(sim, far, 0, 0, 8), "outside the level");
        INVALID(baddie_get_floor(sim, 0, far, &height, &height), "outside the level");
        INVALID(baddie_set_cost(sim, far, 0, 2), "outside the level");
        INVALID(baddie_get_cost(sim, 0, far, &cost), "outside the level");
    }
    INVALID(baddie_find_route(sim, 0, 2, 7, 2, NULL, &route), "inside a wall");
    INVALID(baddie_find_route(sim, 0, 2, 7, 2, "world = 'topdown'", &route), "inside a wall");
    INVALID(baddie_find_route(sim, 0, 2, 1, 2, "world = 'flight'", &route), "ships");
    INVALID(baddie_find_route(sim, 0, 2, 1, 2, "diagonal = true", &route), "topdown");
    INVALID(baddie_find_route(sim, 0, 2, 1, 2, "world = 'topdown'\ncontroller = 'a'", &route), "platformer");
    INVALID(baddie_find_route(sim, 0, 2, 1, 2, "controller = 'none'", &route), "not been added");
    INVALID(baddie_find_route(sim, 0, 2, 1, 2, "body.gravity = nan", &route), "NaN");
    INVALID(baddie_find_route(sim, 0, 2, 1, 2, "body.width = 9", &route), "no room anywhere");
    INVALID(baddie_find_route(sim, 0, 2, 1, 2, "health = 1", &route), "`body`");
    INVALID(baddie_bake_graph(sim, "world = 'topdown'", NULL, 0, &count), "no graph");
    INVALID(baddie_set_floor(sim, 0, 0, NAN, 8), "`left` is NaN");
    INVALID(baddie_set_floor(sim, 0, 0, -1, 8), "0 to 16");
    INVALID(baddie_set_floor(sim, 0, 0, 0, 17), "`right` is 17");
    INVALID(baddie_set_cost(sim, 0, 0, 0), "1 to 255");
    INVALID(baddie_set_cost(sim, 0, 0, 258), "1 to 255");
    INVALID(baddie_set_planning_budget(sim, 99), "100 or more");
    INVALID(baddie_set_planning_budget(sim, -6000), "100 or more");

    OK(baddie_get_info(sim, &after));
    EXPECT(after.hash == before.hash && read_waypoints(sim) == length);
    OK(baddie_set_planning_budget(sim, INT32_MAX));
    hunt(sim, 2, 7, 0, NULL);
    OK(baddie_free(sim));
}

int main(void) {
    a_route_can_be_played_back_in_the_games_units();
    a_refusal_names_the_move_and_follows_edits();
    a_gentle_slope_is_walked_up();
    a_route_from_above_avoids_costs_and_says_what_stops_it();
    a_graph_is_only_for_its_own_level_and_body();
    a_graph_saves_work_and_a_small_budget_spreads_it();
    bad_input_is_refused_and_changes_nothing();
    return failures != 0;
}
