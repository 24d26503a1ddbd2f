// The host's threads: as a job system, and as callers.
#include "heap.hpp"

#include <atomic>
#include <thread>
#include <vector>
#ifdef __GLIBC__
#include <ucontext.h>
#endif

namespace {

template <class Work> void on_threads(uint32_t count, Work work) {
    std::vector<std::thread> threads;
    while (count-- > 0) threads.emplace_back(work, count);
    for (std::thread &thread : threads) thread.join();
}

uint64_t hash_after(int frames, int cloths, const CrumpleWorldDesc *desc = nullptr) {
    const Scene scene = make_scene(desc, cloths);
    step(scene.world, frames);
    return hash_of(scene.world);
}

struct Host {
    std::atomic<int> depth, calls;
};

void the_hosts_jobs_run_on_its_threads_and_are_never_nested() {
    Host host{{0}, {0}};
    const auto parallel_for = [](void *user, uint32_t count, CrumpleJobFn job, void *job_data) {
        Host &self = *static_cast<Host *>(user);
        EXPECT(self.depth++ == 0 && count > 0 && count <= 3);
        on_threads(count, [=](uint32_t index) { job(job_data, index); });
        self.depth--;
        self.calls++;
    };
    const CrumpleJobSystem jobs = {parallel_for, &host, 3, 0};
    CrumpleWorldDesc desc = describe_world();
    desc.job_system = &jobs;
    EXPECT(hash_after(30, 20, &desc) == hash_after(30, 20));
    EXPECT(host.calls >= 30);
}

#ifdef __GLIBC__
// A fiber that steps a world, and yields in each `parallel_for`.
struct Fiber {
    ucontext_t own, scheduler;
    CrumpleWorld world;
    bool done;
} fiber;

void a_step_can_end_on_another_thread_than_it_began() {
    const auto parallel_for = [](void *, uint32_t count, CrumpleJobFn job, void *job_data) {
        swapcontext(&fiber.own, &fiber.scheduler);
        run_backwards(nullptr, count, job, job_data);
    };
    const CrumpleJobSystem jobs = {parallel_for, nullptr, 2, 0};
    CrumpleWorldDesc desc = describe_world();
    desc.job_system = &jobs;
    Heap heap;
    heap.install();
    fiber.world = make_scene(&desc, 3).world;
    // Recording allocates after the move.
    OK(crumple_capture_start(fiber.world, nullptr));

    std::vector<char> stack(1 << 20);
    getcontext(&fiber.own);
    fiber.own.uc_stack.ss_sp = stack.data();
    fiber.own.uc_stack.ss_size = stack.size();
    fiber.own.uc_link = &fiber.scheduler;
    makecontext(&fiber.own, [] { step(fiber.world, 20), fiber.done = true; }, 0);

    // This thread and new ones take turns, so that no two turns have the same thread-locals.
    const auto resume = [](uint32_t) { swapcontext(&fiber.scheduler, &fiber.own); };
    for (int turn = 0; !fiber.done; turn++) {
        const uint64_t before = heap.allocations();
        turn % 2 ? on_threads(1, resume) : resume(0);
        EXPECT(heap.allocations() > before);
    }
    EXPECT(hash_of(fiber.world) == hash_after(20, 3));
    OK(crumple_shutdown());
    EXPECT(heap.live_bytes() == 0);
}
#endif

void worlds_step_at_once_on_one_pool() {
    const uint64_t wanted = hash_after(30, 5);
    CrumpleWorldDesc desc = describe_world();
    OK(crumple_thread_pool_create(2, &desc.thread_pool));
    on_threads(6, [&](uint32_t) { EXPECT(hash_after(30, 5, &desc) == wanted); });
}

void shared_calls_run_at_once_and_a_world_changes_threads() {
    const uint32_t count = 4;
    uint64_t hashes[2];
    for (int threaded = 0; threaded < 2; threaded++) {
        const Scene scene = make_scene(nullptr, 0);
        CrumpleCloth cloths[count];
        for (CrumpleCloth &cloth : cloths) cloth = add_cloth(scene.world, scene.asset);
        for (int frame = 0; frame < 30; frame++) {
            const auto animate = [&](uint32_t i) {
                float normals[VERTICES][3];
                for (uint32_t other = 0; other < count; other++) {
                    OK(set_anchor(scene.world, cloths[i], pose_at(0.01 * frame * i, 0, 0)));
                    OK(read_cloth({scene.world, scene.asset, cloths[other]}, NO_OUTPUT,
                                  output_of(normals, VERTICES, CRUMPLE_FORMAT_F32X3)));
                }
            };
            if (threaded) on_threads(count, animate);
            else
                for (uint32_t i = 0; i < count; i++) animate(i);
            on_threads(1, [&](uint32_t) { step(scene.world, 1); });
        }
        hashes[threaded] = hash_of(scene.world);
    }
    EXPECT(hashes[0] == hashes[1]);
}

void a_race_with_a_step_or_a_destroy_is_an_error_and_no_worse() {
    const Scene scene = make_scene(nullptr, 2);
    std::atomic<int> steps(0);
    on_threads(3, [&](uint32_t) {
        CrumpleResult result;
        do {
            result = steps < 200 ? step_once(scene.world) : crumple_world_destroy(scene.world);
            if (result == CRUMPLE_OK) steps++;
            std::this_thread::yield();
        } while (result == CRUMPLE_OK || result == CRUMPLE_ERROR_BUSY);
        EXPECT(result == CRUMPLE_ERROR_INVALID_HANDLE);
    });
    EXPECT(steps > 200);
}

void each_thread_has_its_own_message() {
    FAILS(crumple_world_create(nullptr, nullptr), INVALID_ARGUMENT, "world must not be null");
    on_threads(1, [](uint32_t) {
        EXPECT(*crumple_last_error() == 0);
        FAILS(step_once(CrumpleWorld()), INVALID_HANDLE, "handle is null");
    });
    EXPECT(strcmp(crumple_last_error(), "world must not be null") == 0);
}

} // namespace

int main() {
    RUN(the_hosts_jobs_run_on_its_threads_and_are_never_nested);
#ifdef __GLIBC__
    RUN(a_step_can_end_on_another_thread_than_it_began);
#endif
    RUN(worlds_step_at_once_on_one_pool);
    RUN(shared_calls_run_at_once_and_a_world_changes_threads);
    RUN(a_race_with_a_step_or_a_destroy_is_an_error_and_no_worse);
    RUN(each_thread_has_its_own_message);
}
