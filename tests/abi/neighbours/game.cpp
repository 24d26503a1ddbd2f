// A game that links Crumple beside another Rust library, and throws exceptions of its own.
#include "../c/support.h"

extern "C" bool other_recovers();

static void run_nothing(void *, uint32_t, CrumpleJobFn, void *) {}

int main() {
    const Scene scene = make_scene(nullptr, 3);
    int caught = 0;
    for (int frame = 0; frame < 600; frame++) {
        try {
            step(scene.world, 1);
            throw frame;
        } catch (int) {
            caught++;
        }
    }
    EXPECT(caught == 600 && other_recovers());

    // Crumple still unwinds too: dropping its jobs makes it panic.
    const CrumpleJobSystem jobs = {run_nothing, nullptr, 2, 0};
    CrumpleWorldDesc desc = describe_world();
    desc.job_system = &jobs;
    FAILS(step_once(make_scene(&desc, 3).world), INTERNAL, "parallel_for");
}
