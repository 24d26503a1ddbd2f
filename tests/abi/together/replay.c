// The combined scene for 3,600 steps on one thread and on eight, and again from a save of step 600.
// It fails if any step's hash differs, and prints a digest of them all to compare between processors.
#include "../../../samples/scenes/c/together.h"

enum { STEPS = 3600, SAVED = 600 };

static uint64_t play(Together *game) {
    const float time = (float)game->frame * FRAME_TIME;
    uint64_t hash;
    together_frame(game, (Controls){0.05f * swing(time / 7), 0.2f * swing(time / 1.7f)});
    MUST(crumple_world_get_hash(game->world, &hash));
    return hash;
}

static void expect(Together *game, const uint64_t *hashes, const char *run) {
    while (game->frame < STEPS) {
        const uint32_t step = game->frame;
        if (play(game) != hashes[step]) printf("%s differs at step %u\n", run, step), exit(1);
    }
}

int main(void) {
    static uint64_t hashes[STEPS];
    static unsigned char snapshot[1 << 20];
    uint64_t size = 0, digest = 0;
    Together game = together_create(NULL), saved = game;
    for (int step = 0; step < STEPS; step++) {
        if (step == SAVED) {
            saved = game;
            MUST(crumple_world_save(game.world, snapshot, sizeof snapshot, &size));
        }
        hashes[step] = play(&game);
        digest = digest * 31 + hashes[step];
    }
    MUST(crumple_world_restore(saved.world, snapshot, size));
    expect(&saved, hashes, "the replay");

    CrumpleWorldDesc desc;
    MUST(crumple_world_desc_init(&desc, sizeof desc));
    MUST(crumple_thread_pool_create(8, &desc.thread_pool));
    game = together_create(&desc);
    expect(&game, hashes, "the run on eight threads");
    printf("%016llx\n", (unsigned long long)digest);
    return crumple_shutdown();
}
