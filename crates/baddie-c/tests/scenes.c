// Every scene ends on its pinned hash. Run it from the project's root.
#include <inttypes.h>

#include "expect.h"

int main(void) {
    FILE *pinned = fopen("crates/baddie-determinism/hashes.txt", "r");
    char name[64], path[128];
    uint64_t ticks, hash;
    int scenes = 0;
    while (pinned && fscanf(pinned, "%63s %" SCNu64 " %" SCNx64, name, &ticks, &hash) == 3) {
        int is_classic = strncmp(name, "classic-", 8) == 0;
        snprintf(path, sizeof path, "scenes/%s%s.toml", is_classic ? "classics/" : "", name + 8 * is_classic);
        baddie_sim sim = 0;
        baddie_info info = {0};
        OK(baddie_load_scene(BADDIE_ABI, path, NULL, &sim));
        while (ticks-- > 0) OK(baddie_step(sim));
        OK(baddie_get_info(sim, &info));
        expect(info.hash == hash, __LINE__, path);
        OK(baddie_free(sim));
        scenes++;
    }
    EXPECT(scenes > 0 && feof(pinned));
    printf("%d scenes, %d failures\n", scenes, failures);
    return failures != 0;
}
