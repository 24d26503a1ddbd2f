// A panic in a step, and calls into a world that is stepping.
#include "support.h"

// Only in the build with test hooks: the next task of any step panics.
void crumple_test_panic(void);

static void panic_in_a_step(const CrumpleWorldDesc *desc) {
    const Scene struck = make_scene(desc, 3), other = make_scene(desc, 3),
                twin = make_scene(NULL, 3);
    uint64_t hash;
    step(struck.world, 2);
    crumple_test_panic();
    FAILS(step_once(struck.world), INTERNAL, "crumple_test_panic was called");
    FAILS(step_once(struck.world), INTERNAL, "retired");
    FAILS(crumple_world_get_hash(struck.world, &hash), INTERNAL, "retired");

    // The other world shares its threads.
    step(other.world, 10);
    step(twin.world, 10);
    EXPECT(hash_of(other.world) == hash_of(twin.world));
    OK(crumple_world_destroy(struck.world));
}

static void a_panic_retires_its_world_alone(void) { panic_in_a_step(NULL); }

static void a_panic_comes_back_from_a_pool(void) {
    CrumpleWorldDesc desc = describe_world();
    OK(crumple_thread_pool_create(4, &desc.thread_pool));
    panic_in_a_step(&desc);
}

static void a_panic_does_not_cross_the_hosts_job_system(void) {
    const CrumpleJobSystem jobs = {run_backwards, NULL, 4, 0};
    CrumpleWorldDesc desc = describe_world();
    desc.job_system = &jobs;
    panic_in_a_step(&desc);
}

typedef struct Caller {
    Scene stepping, idle;
    int calls;
} Caller;

static void call_back_in(void *user, uint32_t count, CrumpleJobFn job, void *job_data) {
    Caller *caller = user;
    const Scene scene = caller->stepping;
    uint64_t hash;
    FAILS(step_once(scene.world), BUSY, "another call");
    FAILS(crumple_world_get_hash(scene.world, &hash), BUSY, "another call");
    FAILS(crumple_cloth_destroy(scene.world, scene.cloth), BUSY, "another call");
    FAILS(crumple_world_destroy(scene.world), BUSY, "another call");
    FAILS(crumple_shutdown(), BUSY, "another call");
    step(caller->idle.world, 1);
    run_backwards(&caller->calls, count, job, job_data);
}

static void calling_into_a_stepping_world_is_an_error(void) {
    Caller caller = {.idle = make_scene(NULL, 3)};
    const CrumpleJobSystem jobs = {call_back_in, &caller, 2, 0};
    CrumpleWorldDesc desc = describe_world();
    desc.job_system = &jobs;
    caller.stepping = make_scene(&desc, 3);
    step(caller.stepping.world, 5);
    EXPECT(caller.calls == 5);
    EXPECT(hash_of(caller.stepping.world) == hash_of(caller.idle.world));
}

static void run_nothing(void *user, uint32_t count, CrumpleJobFn job, void *job_data) {
    (void)user, (void)count, (void)job, (void)job_data;
}

static void a_job_system_that_drops_its_jobs_is_found_out(void) {
    const CrumpleJobSystem jobs = {run_nothing, NULL, 2, 0};
    CrumpleWorldDesc desc = describe_world();
    desc.job_system = &jobs;
    FAILS(step_once(make_scene(&desc, 3).world), INTERNAL, "parallel_for");
}

static void a_job_system_is_checked(void) {
    CrumpleJobSystem jobs = {NULL, NULL, 2, 0};
    CrumpleWorldDesc desc = describe_world();
    CrumpleWorld world;
    desc.job_system = &jobs;
    FAILS(crumple_world_create(&desc, &world), INVALID_ARGUMENT, "parallel_for");
    jobs = (CrumpleJobSystem){run_backwards, NULL, 0, 0};
    FAILS(crumple_world_create(&desc, &world), INVALID_ARGUMENT, "workers");
    FAILS(crumple_thread_pool_create(257, &desc.thread_pool), INVALID_ARGUMENT, "workers");
    OK(crumple_thread_pool_create(1, &desc.thread_pool));
    FAILS(crumple_world_create(&desc, &world), INVALID_ARGUMENT, "cannot both be set");
}

int main(void) {
    RUN(a_panic_retires_its_world_alone);
    RUN(a_panic_comes_back_from_a_pool);
    RUN(a_panic_does_not_cross_the_hosts_job_system);
    RUN(calling_into_a_stepping_world_is_an_error);
    RUN(a_job_system_that_drops_its_jobs_is_found_out);
    RUN(a_job_system_is_checked);
    return 0;
}
