// A game's movement code, which knows nothing of baddie's: it runs, jumps and dashes, in pixels with y upward.
#include <math.h>

#include "baddie.h"

// Neither a tile nor the origin is a power of two, so no conversion to tiles is exact.
#define TILE 24.0f
#define LEFT -100.0f
#define BOTTOM 7.0f
#define HALF_WIDTH (0.375f * TILE)
#define HALF_HEIGHT (0.6875f * TILE)
#define DT (1.0f / 60)

enum { COLUMNS = 26, ROWS = 7 };

struct terrain {
    char rows[ROWS][COLUMNS + 2];
};

// Times count down, in ticks.
struct dasher {
    uint8_t jump_time, grace_time, dash_time, dash_cooldown;
    uint8_t is_dash_spent, faces_left, jump_held, dash_held;
};

static int is_solid(const struct terrain *terrain, int column, int rows_up) {
    if (column < 0 || column >= COLUMNS) return 1;
    return rows_up >= 0 && rows_up < ROWS && terrain->rows[ROWS - 1 - rows_up][column] == '#';
}

// There is no tolerance: a box that is a hair inside the floor is in a wall.
static int collides(const struct terrain *terrain, float x, float y) {
    double across = (double)x - LEFT, up = (double)y - BOTTOM;
    for (int column = floor((across - HALF_WIDTH) / TILE); column < ceil((across + HALF_WIDTH) / TILE); column++) {
        for (int row = floor((up - HALF_HEIGHT) / TILE); row < ceil((up + HALF_HEIGHT) / TILE); row++) {
            if (is_solid(terrain, column, row)) return 1;
        }
    }
    return 0;
}

// The centre of a box whose leading edge has just crossed a grid line, put back against that line.
static float snap(float centre, float speed, float half, float origin) {
    if (speed > 0) return origin + floorf((centre + half - origin) / TILE) * TILE - half;
    return origin + ceilf((centre - half - origin) / TILE) * TILE + half;
}

static float approach(float value, float target, float by) {
    return value < target ? fminf(value + by, target) : fmaxf(value - by, target);
}

static void run_and_jump(baddie_body *body, struct dasher *me, const baddie_intent *intent) {
    int is_grounded = body->footing == BADDIE_FOOTING_GROUND;
    body->vx = approach(body->vx, intent->x * 11.25f * TILE, (is_grounded ? 125 : 81) * TILE * DT);
    float gravity = intent->jump && fabsf(body->vy) < 5 * TILE ? 56 : 112;
    body->vy = approach(body->vy, -20 * TILE, gravity * TILE * DT);
    if (intent->jump && !me->jump_held && (is_grounded || me->grace_time)) {
        me->jump_time = 12;
        me->grace_time = 0;
    }
    if (!intent->jump) me->jump_time = 0;
    if (me->jump_time) {
        me->jump_time--;
        body->vy = 13.1f * TILE;
    }
}

static void move(const struct terrain *terrain, baddie_body *body, struct dasher *me) {
    body->x += body->vx * DT;
    if (collides(terrain, body->x, body->y)) {
        body->x = snap(body->x, body->vx, HALF_WIDTH, LEFT);
        body->vx = 0;
    }
    body->y += body->vy * DT;
    if (collides(terrain, body->x, body->y)) {
        body->y = snap(body->y, body->vy, HALF_HEIGHT, BOTTOM);
        body->vy = 0;
        me->jump_time = 0;
    }
    int stands = body->vy <= 0 && collides(terrain, body->x, body->y - 0.01f);
    if (me->grace_time) me->grace_time--;
    if (body->footing == BADDIE_FOOTING_GROUND && !stands && body->vy <= 0) me->grace_time = 6;
    if (stands) me->is_dash_spent = 0;
    body->footing = stands ? BADDIE_FOOTING_GROUND : BADDIE_FOOTING_AIR;
}

static void step_dasher(void *user, baddie_body *body, void *memory, const baddie_intent *intent) {
    struct dasher *me = memory;
    if (intent->x != 0 && !me->dash_time) me->faces_left = intent->x < 0;
    if (me->dash_cooldown) me->dash_cooldown--;
    if (intent->dash && !me->dash_held && !me->is_dash_spent && !me->dash_cooldown) {
        me->dash_time = 9;
        me->dash_cooldown = 12;
        me->is_dash_spent = 1;
        me->jump_time = 0;
    }
    float way = me->faces_left ? -1 : 1;
    if (me->dash_time) {
        body->vx = way * 30 * TILE;
        body->vy = 0;
    } else {
        run_and_jump(body, me, intent);
    }
    move(user, body, me);
    if (me->dash_time && !--me->dash_time) body->vx = way * 11.25f * TILE;
    me->jump_held = intent->jump;
    me->dash_held = intent->dash;
}
