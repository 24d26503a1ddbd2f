// 200 dressed characters at each level, and then held to a quarter of their full cost as a camera
// moves along them. Given a path, it then writes a capture there.
#include "../../samples/scenes/c/dressed.h"
#include "clock.h"

static Dressed crowd;

static double step_ms(void) {
    dressed_animate(&crowd);
    const double start = now_ms();
    MUST(crumple_world_step(crowd.world, FRAME_TIME, CRUMPLE_STAGE_ALL));
    return now_ms() - start;
}

static CrumpleBudget budget(void) {
    CrumpleBudget found;
    MUST(crumple_world_get_budget(crowd.world, &found, sizeof found));
    return found;
}

// Holds all at a level, and gives the mean time of a step once they have faded into it.
static double hold(uint32_t level) {
    double total = 0;
    for (uint32_t i = 0; i < crowd.count; i++) {
        const CrumpleLod lods[] = {{crowd.cloths[i][0].id, 1, level, level, 0},
                                   {crowd.cloths[i][1].id, 1, level, level, 0},
                                   {crowd.hair[i].id, 1, level, level, 0}};
        MUST(crumple_world_set_lods(crowd.world, lods, WORN, sizeof *lods));
    }
    for (int frame = 0; frame < 32; frame++) step_ms();
    for (int frame = 0; frame < 30; frame++) total += step_ms();
    return total / 30;
}

// With a target, the budget follows the measured times.
static void fly(const char *name, double full_ms, double target_ms) {
    double total = 0;
    uint32_t levels[CRUMPLE_LOD_FROZEN + 1] = {0};
    for (int frame = 0; frame < 240; frame++) {
        float limit;
        dressed_look_from(&crowd, 3 - frame / 60.0);
        const double taken = step_ms();
        total += frame >= 60 ? taken / 180 : 0;
        if (target_ms == 0) continue;
        MUST(crumple_world_suggest_budget(crowd.world, (float)taken, (float)target_ms, &limit));
        MUST(crumple_world_set_budget(crowd.world, limit));
    }
    for (uint32_t i = 0; i < 2 * crowd.count; i++) {
        CrumpleLod lod;
        MUST(crumple_world_get_lods(crowd.world, &crowd.cloths[i / 2][i % 2].id, &lod, 1, sizeof lod));
        levels[lod.level]++;
    }
    printf("%-16s %6.2f ms  time %.2f  work %.2f  cloths: %u full, %u half, %u quarter, %u skinned\n",
           name, total, total / full_ms, (double)(budget().work / budget().finest_work), levels[0],
           levels[1], levels[2], levels[CRUMPLE_LOD_SKINNED]);
}

int main(int count, char **arguments) {
    static const char *const NAMES[] = {"full", "half", "quarter", NULL, "skinned", "frozen"};
    double full_ms = 0, full_work = 0;
    dressed_create(&crowd, NULL, MAX_WALKERS, CRUMPLE_OBJECT_COSMETIC);
    for (uint32_t level = 0; level < LENGTH(NAMES); level++) {
        if (!NAMES[level]) continue;
        const double taken = hold(level), work = budget().work;
        if (level == CRUMPLE_LOD_FULL) full_ms = taken, full_work = work;
        printf("%-16s %6.2f ms  time %.2f  work %.2f\n", NAMES[level], taken, taken / full_ms,
               work / full_work);
    }
    MUST(crumple_world_set_budget(crowd.world, (float)full_work / 4));
    fly("quarter of work", full_ms, 0);
    fly("quarter of time", full_ms, full_ms / 4);
    if (count > 1) {
        MUST(crumple_capture_start(crowd.world, NULL));
        for (int frame = 0; frame < 4; frame++) step_ms();
        write_capture(crowd.world, arguments[1]);
    }
    return crumple_shutdown();
}
