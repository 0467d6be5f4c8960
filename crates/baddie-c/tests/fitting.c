// A game that has baddie learn its movement by watching. It is given the path of a file that it may write.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "baddie.h"
#include "dash.h"
#include "expect.h"

static struct terrain room = {{
    "..........................\n",
    "..........................\n",
    "..........................\n",
    "..........................\n",
    "......................####\n",
    "......................####\n",
    "##########################\n",
}};
static const char UNITS[] = "tile_size = 24\ny_up = true\norigin = [-100, 7]";
static const baddie_body START = {.x = LEFT + 1.5f * TILE, .y = BOTTOM + TILE + HALF_HEIGHT};

static baddie_sim open_room(const char *options) {
    char rows[sizeof room] = "";
    baddie_sim sim = 0;
    for (int row = 0; row < ROWS; row++) strcat(rows, room.rows[row]);
    OK(baddie_parse(BADDIE_ABI, rows, options, &sim));
    OK(baddie_add_fitter(sim, "hero", 2 * HALF_WIDTH, 2 * HALF_HEIGHT));
    return sim;
}

// Runs to and fro, with full jumps and short hops, and never dashes.
static void play(baddie_sim sim, int ticks) {
    const float ways[] = {1, 1, 0, -1, -1, 0, 1, -1};
    baddie_body body = START;
    struct dasher memory = {0};
    for (int tick = 0; tick < ticks; tick++) {
        baddie_intent intent = {.x = ways[tick / 43 % 8], .jump = tick % 67 < (tick / 67 % 3 ? 30 : 5)};
        OK(baddie_feed_fitter(sim, "hero", &(baddie_play_step){tick / 60.0, body.x, body.y, intent, 1, body.footing}));
        step_dasher(&room, &body, &memory, &intent);
    }
}

// The game moves the enemy, which must get up the step. Returns how things stand at the catch.
static uint64_t hunt(baddie_sim sim, const char *options) {
    baddie_body body = START;
    baddie_actor_id player;
    struct dasher memory = {0};
    baddie_info info = {.outcome = ""};
    OK(baddie_add_player(sim, NULL, 25, 3, NULL, &player));
    OK(baddie_add_enemy(sim, "hunter", 1, 5, options, &body.actor));
    for (int tick = 0; tick < 300 && !*info.outcome; tick++) {
        baddie_intent intent = {0};
        OK(baddie_think(sim, &body, &intent, 1));
        EXPECT(intent.x == 0 || fabsf(intent.x) == 1);
        step_dasher(&room, &body, &memory, &intent);
        OK(baddie_get_info(sim, &info));
    }
    EXPECT(!strcmp(info.outcome, "caught"));
    return info.hash;
}

static void an_enemy_takes_the_body_straight_or_from_its_file(const char *path) {
    baddie_sim sim = open_room(UNITS), later = open_room(UNITS);
    baddie_fit fit = {.unseen = ""};
    play(sim, 1200);
    OK(baddie_fit_body(sim, "hero", &fit));
    EXPECT(fit.tick_rate == 60 && fit.is_steady && fit.lag == 0 && fit.seconds > 10 && fit.seconds <= 20);
    EXPECT(fit.error > 0 && fit.error < TILE / 4);
    EXPECT(strstr(fit.unseen, "\ndash was never pressed") && !strstr(fit.unseen, "short hops"));

    size_t count = 0;
    FAILS(baddie_get_body_file(sim, "hero", NULL, 0, &count), BADDIE_SHORT_BUFFER, "room for");
    char *text = malloc(count), options[4096];
    OK(baddie_get_body_file(sim, "hero", text, count, &count));
    EXPECT(strlen(text) + 1 == count && strstr(text, "run_speed = 11.2") && strstr(text, "margin = "));
    FILE *file = fopen(path, "w");
    EXPECT(file && fputs(text, file) >= 0 && !fclose(file));
    free(text);
    snprintf(options, sizeof options, "body = '%s'", path);
    EXPECT(hunt(sim, "fitter = 'hero'") == hunt(later, options));

    baddie_route route = {0};
    OK(baddie_find_route(sim, 1, 5, 25, 3, "fitter = 'hero'", &route));
    EXPECT(route.arrives && route.seconds < 3);

    // A fit that is refused leaves the last one.
    for (int column = 0; column < COLUMNS; column++) OK(baddie_set_tile(sim, column, 5, '#'));
    FAILS(baddie_fit_body(sim, "hero", &fit), BADDIE_UNFIT, "the log");
    FAILS(baddie_get_body_file(sim, "hero", NULL, 0, &count), BADDIE_SHORT_BUFFER, "room for");
    OK(baddie_free(sim));
    OK(baddie_free(later));
}

static void a_refusal_gives_its_cause(const char *options, int ticks, const char *cause) {
    baddie_sim sim = open_room(options);
    baddie_fit fit;
    play(sim, ticks);
    FAILS(baddie_fit_body(sim, "hero", &fit), BADDIE_UNFIT, cause);
    OK(baddie_free(sim));
}

static void bad_input_is_refused(void) {
    baddie_sim sim = open_room(UNITS);
    baddie_play_step step = {0};
    baddie_fit fit;
    baddie_actor_id id;
    size_t count;
    NULL_FAILS(baddie_add_fitter(sim, NULL, 18, 18));
    NULL_FAILS(baddie_remove_fitter(sim, NULL));
    NULL_FAILS(baddie_feed_fitter(sim, NULL, &step));
    NULL_FAILS(baddie_feed_fitter(sim, "hero", NULL));
    NULL_FAILS(baddie_fit_body(sim, NULL, &fit));
    NULL_FAILS(baddie_fit_body(sim, "hero", NULL));
    NULL_FAILS(baddie_get_body_file(sim, NULL, NULL, 0, &count));
    INVALID(baddie_add_fitter(sim, "hero", 18, 18), "added already");
    INVALID(baddie_add_fitter(sim, "other", NAN, 18), "finite");
    INVALID(baddie_add_fitter(sim, "other", 18, -18), "`height`");
    INVALID(baddie_add_fitter(sim, "other", 1000, 18), "`width`");
    INVALID(baddie_feed_fitter(sim, "hero", &(baddie_play_step){.time = NAN}), "`time`");
    INVALID(baddie_feed_fitter(sim, "hero", &(baddie_play_step){.y = INFINITY}), "position");
    INVALID(baddie_feed_fitter(sim, "hero", &(baddie_play_step){.intent.x = NAN}), "`intent`");
    INVALID(baddie_feed_fitter(sim, "hero", &(baddie_play_step){.has_footing = 1, .footing = 3}), "0 to 2");
    INVALID(baddie_get_body_file(sim, "hero", NULL, 0, &count), "no body yet");
    INVALID(baddie_add_enemy(sim, "hunter", 1, 5, "fitter = 'hero'", &id), "no body yet");
    INVALID(baddie_add_enemy(sim, "hunter", 1, 5, "fitter = 'hero'\nbody.width = 1", &id), "leave one out");
    INVALID(baddie_add_enemy(sim, "hunter", 1, 5, "fitter = 'hero'\nworld = 'topdown'", &id), "platformer");

    // Huge numbers are finite, and are taken.
    for (int i = 0; i < 40; i++) {
        step = (baddie_play_step){.time = i < 30 ? i / 60.0 : i * 1e300, .x = i % 2 ? 3e38f : -3e38f, .y = 3e38f};
        OK(baddie_feed_fitter(sim, "hero", &step));
    }
    FAILS(baddie_fit_body(sim, "hero", &fit), BADDIE_UNFIT, "the log");

    OK(baddie_remove_fitter(sim, "hero"));
    for (int is_freed = 0; is_freed < 2; is_freed++) {
        STALE(baddie_remove_fitter(sim, "hero"));
        STALE(baddie_feed_fitter(sim, "hero", &step));
        STALE(baddie_fit_body(sim, "hero", &fit));
        STALE(baddie_get_body_file(sim, "hero", NULL, 0, &count));
        STALE(baddie_add_enemy(sim, "hunter", 1, 5, "fitter = 'hero'", &id));
        if (!is_freed) OK(baddie_free(sim));
    }
    STALE(baddie_add_fitter(sim, "hero", 18, 18));
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    an_enemy_takes_the_body_straight_or_from_its_file(arguments[1]);
    a_refusal_gives_its_cause(UNITS, 0, "too short");
    a_refusal_gives_its_cause(UNITS, 200, "too short");
    a_refusal_gives_its_cause("tile_size = 24\norigin = [-100, 7]", 1200, "y direction");
    bad_input_is_refused();
    return failures != 0;
}
