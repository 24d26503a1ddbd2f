// What a save and a restore cost, beside a frame. Each frame is saved, played, restored and replayed.
#include "../../samples/scenes/c/dressed.h"
#include "../../samples/scenes/c/together.h"
#include "clock.h"

static Together game;
static Dressed crowd;

static void play_together(void) { together_frame(&game, (Controls){0, 0}); }
static void play_bodies(void) { MUST(crumple_world_step(game.world, FRAME_TIME, CRUMPLE_STAGE_ALL)); }
static void play_crowd(void) {
    dressed_animate(&crowd);
    MUST(crumple_world_step(crowd.world, FRAME_TIME, CRUMPLE_STAGE_ALL));
}

static void measure(const char *name, CrumpleWorld world, void (*play)(void), int frames) {
    static unsigned char snapshot[1 << 25];
    double save = 0, step = 0, restore = 0, hash = 0;
    uint64_t size, digest;
    for (int frame = 0; frame < frames; frame++) {
        const Together before = game;
        const uint32_t crowd_frame = crowd.frame;
        const double start = now_ms();
        MUST(crumple_world_save(world, snapshot, sizeof snapshot, &size));
        const double saved = now_ms();
        play();
        const double played = now_ms();
        MUST(crumple_world_restore(world, snapshot, size));
        const double restored = now_ms();
        MUST(crumple_world_get_hash(world, &digest));
        hash += now_ms() - restored;
        save += saved - start, step += played - saved, restore += restored - played;
        game = before, crowd.frame = crowd_frame;
        play();
    }
    printf("%-14s %7.3f %7.3f %7.3f %7.3f %7.2f %7.0f\n", name, step / frames, save / frames,
           restore / frames, hash / frames, (save + restore) / step, (double)size / 1024);
}

static CrumpleWorld floored(void) {
    MUST(crumple_world_create(NULL, &game.world));
    add_box(game.world, CRUMPLE_BODY_STATIC, place(0, -1, 0), 50, 1, 50);
    return game.world;
}

int main(void) {
    printf("%-14s %7s %7s %7s %7s %7s %7s\n", "ms", "frame", "save", "restore", "hash", "ratio", "KiB");
    game = together_create(NULL);
    measure("together", game.world, play_together, 4 * ROUND_FRAMES);

    dressed_create(&crowd, NULL, 32, 0);
    measure("32 dressed", crowd.world, play_crowd, 120);

    floored();
    for (int i = 0; i < 1000; i++) {
        const int layer = i / 100;
        const CrumplePose pose = place(0.6 * (i % 10) + 0.2 * layer, 0.3 + 0.6 * layer, 0.6 * (i / 10 % 10));
        add_box(game.world, CRUMPLE_BODY_DYNAMIC, pose, 0.25f, 0.25f, 0.25f);
    }
    measure("1000 boxes", game.world, play_bodies, 120);

    CrumpleRagdollDesc desc;
    CrumpleRagdoll ragdoll;
    MUST(crumple_ragdoll_desc_init(&desc, sizeof desc));
    desc.asset = cook_person();
    floored();
    for (int i = 0; i < 32; i++) {
        desc.root = place(3.0 * (i % 16), 0.5 + 2 * (i / 16), 0.1 * (i / 16));
        MUST(crumple_ragdoll_create(game.world, &desc, &ragdoll));
    }
    measure("32 ragdolls", game.world, play_bodies, 120);
    return crumple_shutdown();
}
