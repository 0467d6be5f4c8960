// Checks that count their failures and go on.
#include <stdio.h>
#include <string.h>

#include "baddie.h"

static int failures;

static void expect(int holds, int line, const char *what) {
    if (!holds) {
        failures++;
        fprintf(stderr, "line %d: %s (last error: %s)\n", line, what, baddie_error());
    }
}

#define EXPECT(condition) expect(condition, __LINE__, #condition)
#define OK(call) EXPECT((call) == BADDIE_OK)
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(baddie_error(), words))
#define INVALID(call, words) FAILS(call, BADDIE_INVALID, words)
#define NULL_FAILS(call) FAILS(call, BADDIE_BAD_POINTER, "null")
#define STALE(call) FAILS(call, BADDIE_BAD_HANDLE, "there is no")
