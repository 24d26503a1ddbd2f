// A game in C with Crumple, a C++ library that throws, another Rust library and jemalloc.
#include "../../../samples/scenes/c/together.h"
#include "../c/support.h"

#include <jemalloc/jemalloc.h>
#include <stdbool.h>

bool other_recovers(void);
// Calls `body`, then throws its number and catches it.
int thrower_wrap(void (*body)(void *), void *data, int number);

static uint64_t taken_from_jemalloc(void) {
    uint64_t bytes = 0;
    size_t size = sizeof bytes;
    EXPECT(mallctl("thread.allocated", &bytes, &size, NULL, 0) == 0);
    return bytes;
}

static void play(void *game) { together_frame(game, (Controls){0, 0}); }

static void run_nothing(void *user, uint32_t count, CrumpleJobFn job, void *job_data) {
    (void)user, (void)count, (void)job, (void)job_data;
}

int main(void) {
    const uint64_t before = taken_from_jemalloc();
    Together game = together_create(NULL);
    EXPECT(taken_from_jemalloc() > before);
    for (int frame = 0; frame < 600; frame++) EXPECT(thrower_wrap(play, &game, frame) == frame);
    EXPECT(game.frame == 600 && game.crashed && take_recoveries(game.world) == 0);
    EXPECT(other_recovers());

    // Crumple still unwinds too: dropping its jobs makes it panic.
    const CrumpleJobSystem jobs = {run_nothing, NULL, 2, 0};
    CrumpleWorldDesc desc = describe_world();
    desc.job_system = &jobs;
    FAILS(step_once(make_scene(&desc, 3).world), INTERNAL, "parallel_for");
    return 0;
}
