// What a build for size could lose: the panic guard, and the words of messages.
#include "files.h"

static void run_nothing(void *user, uint32_t count, CrumpleJobFn job, void *job_data) {
    (void)user, (void)count, (void)job, (void)job_data;
}

static void show(CrumpleResult result) {
    printf("%s: %s\n", crumple_result_name(result), crumple_last_error());
}

int main(void) {
    // A job system that drops its jobs makes a step panic, with no test hook.
    const CrumpleJobSystem jobs = {run_nothing, NULL, 2, 0};
    CrumpleWorldDesc desc;
    MUST(crumple_world_desc_init(&desc, sizeof desc));
    desc.job_system = &jobs;
    Together struck = together_open(&desc, load_assets), other = together_open(NULL, load_assets);
    begin_round(&struck);
    const CrumpleResult result = crumple_world_step(struck.world, FRAME_TIME, CRUMPLE_STAGE_CLOTH);
    if (result != CRUMPLE_ERROR_INTERNAL) return EXIT_FAILURE;
    show(result);
    show(crumple_world_step(struck.world, FRAME_TIME, CRUMPLE_STAGE_CLOTH));
    MUST(crumple_world_destroy(struck.world));

    uint64_t hash;
    show(crumple_world_step(other.world, -1.5f, CRUMPLE_STAGE_CLOTH));
    together_frame(&other, (Controls){0, 0});
    MUST(crumple_world_get_hash(other.world, &hash));
    printf("hash: %016llx\n", (unsigned long long)hash);
    return crumple_shutdown();
}
