// The host's allocator, and what is left when worlds are gone.
#include "heap.hpp"

#include <atomic>
#include <chrono>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace {

// First, while the locks have never been waited for: what that takes lasts as long as the process.
void waiting_for_a_lock_takes_nothing_from_the_host() {
    Heap heap;
    heap.install();
    const Scene scene = make_scene(nullptr, 64);
    std::vector<std::thread> threads;
    for (int i = 0; i < 8; i++) {
        threads.emplace_back([&] {
            uint64_t size;
            for (int round = 0; round < 200; round++)
                OK(crumple_world_save(scene.world, nullptr, 0, &size));
        });
    }
    for (std::thread &thread : threads) thread.join();
    OK(crumple_shutdown());
    EXPECT(heap.live_bytes() == 0);
}

void shutdown_gives_everything_back_and_clears_the_hook() {
    Heap heap;
    heap.install();
    CrumpleWorldDesc desc = describe_world();
    OK(crumple_thread_pool_create(2, &desc.thread_pool));
    const Scene scene = make_scene(&desc, 9);
    OK(crumple_capture_start(scene.world, nullptr));
    step(scene.world, 100);
    FAILS(crumple_world_step(scene.world, -1, CRUMPLE_STAGE_ALL), INVALID_ARGUMENT, "dt");
    // At the least, every particle's position and velocity.
    EXPECT(heap.live_bytes() > 9 * VERTICES * 24);

    OK(crumple_shutdown());
    EXPECT(heap.live_bytes() == 0);
    const uint64_t before = heap.allocations();
    step(make_scene(nullptr, 1).world, 1);
    EXPECT(heap.allocations() == before);
}

void memory_goes_back_to_the_allocator_that_gave_it() {
    Heap first, second;
    const Scene early = make_scene(nullptr, 1);
    first.install();
    const Scene middle = make_scene(nullptr, 1);
    second.install();
    step(middle.world, 5);
    EXPECT(first.live_bytes() > 0 && second.live_bytes() > 0);
    second.refuse();
    step(early.world, 5);
    EXPECT(hash_of(early.world) == hash_of(middle.world));

    FAILS(crumple_set_allocator(
              nullptr, [](void *, void *, uint64_t, uint32_t) {}, nullptr),
          INVALID_ARGUMENT, "together");
    OK(crumple_shutdown());
    EXPECT(first.live_bytes() == 0 && second.live_bytes() == 0);
}

void a_settled_frame_allocates_nothing() {
    Heap heap;
    heap.install();
    const Scene scene = make_scene(nullptr, 11);
    CrumpleColliderSet set;
    OK(crumple_collider_set_create(scene.world, nullptr, &set));
    OK(crumple_cloth_set_collider_sets(scene.world, scene.cloth, &set, 1));

    std::vector<char> snapshot(1 << 17);
    uint64_t settled = 0, size;
    for (int frame = 0; frame < 100; frame++) {
        if (frame == 2) settled = heap.allocations();
        const CrumpleCollider ball = {CRUMPLE_COLLIDER_SPHERE, 0.3f, 0, 0,
                                      {0.01 * frame, -0.5, 0}, {}};
        float seen[2][VERTICES][3];
        uint32_t count;
        OK(write_set(scene.world, set, &ball, 1));
        OK(set_anchor(scene.world, scene.cloth, pose_at(0.01 * frame, 0, 0)));
        step(scene.world, 1);
        OK(read_cloth(scene, output_of(seen[0], VERTICES, CRUMPLE_FORMAT_F32X3),
                      output_of(seen[1], VERTICES, CRUMPLE_FORMAT_F32X3)));
        OK(crumple_cloth_read_events(scene.world, nullptr, 0, 0, &count, nullptr));
        OK(crumple_world_save(scene.world, snapshot.data(), snapshot.size(), &size));
        hash_of(scene.world);
    }
    EXPECT(settled > 0 && heap.allocations() == settled);
    OK(crumple_shutdown());
}

void an_empty_world_is_a_few_kibibytes() {
    Heap heap;
    CrumpleWorld world;
    heap.install();
    OK(crumple_world_create(nullptr, &world));
    EXPECT(heap.live_bytes() > 0 && heap.live_bytes() <= 4096);
    OK(crumple_shutdown());
}

// Zero where the system does not say.
int thread_count() {
    std::ifstream status("/proc/self/status");
    int count = 0;
    for (std::string word; status >> word;)
        if (word == "Threads:") status >> count;
    return count;
}

// The kernel may list a thread for a moment after it was joined.
bool threads_fall_to(int wanted) {
    for (int tries = 0; tries < 5000 && thread_count() != wanted; tries++)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return thread_count() == wanted;
}

const int threads_at_start = thread_count();

void two_hundred_worlds_leave_no_thread_byte_or_callback() {
    Heap heap;
    std::atomic<int> zones(0);
    heap.install();
    OK(crumple_set_profiler(
        [](void *user, const char *) -> uint64_t {
            return ++*static_cast<std::atomic<int> *>(user), 0;
        },
        [](void *user, const char *, uint64_t) { ++*static_cast<std::atomic<int> *>(user); },
        &zones));

    Scene earlier = {};
    uint64_t bytes_between_rounds = 0;
    for (int round = 0; round < 200; round++) {
        CrumpleWorldDesc desc = describe_world();
        OK(crumple_thread_pool_create(4, &desc.thread_pool));
        const Scene scene = make_scene(&desc, 4);
        EXPECT(zones == 0 && (threads_at_start == 0 || thread_count() >= threads_at_start + 4));
        step(scene.world, 10);
        FAILS(step_once(earlier.world), INVALID_HANDLE, "world");
        FAILS(crumple_world_destroy(earlier.world), INVALID_HANDLE, "world");
        FAILS(crumple_cloth_destroy(scene.world, earlier.cloth), INVALID_HANDLE, "cloth");

        // Whichever goes last joins the threads.
        if (round % 2) OK(crumple_thread_pool_destroy(desc.thread_pool));
        OK(crumple_world_destroy(scene.world));
        if (round % 2 == 0) OK(crumple_thread_pool_destroy(desc.thread_pool));
        OK(crumple_cloth_asset_destroy(scene.asset));
        EXPECT(zones.exchange(0) > 0 && threads_fall_to(threads_at_start));

        // The tables of handles keep their room until shutdown.
        if (round == 0) bytes_between_rounds = heap.live_bytes();
        EXPECT(heap.live_bytes() == bytes_between_rounds);
        earlier = scene;
    }
    OK(crumple_shutdown());
    EXPECT(heap.live_bytes() == 0 && zones == 0);
}

void shutdown_joins_the_threads() {
    CrumpleWorldDesc desc = describe_world();
    OK(crumple_thread_pool_create(4, &desc.thread_pool));
    step(make_scene(&desc, 4).world, 1);
    OK(crumple_shutdown());
    EXPECT(threads_fall_to(threads_at_start));
}

} // namespace

int main() {
    RUN(waiting_for_a_lock_takes_nothing_from_the_host);
    RUN(shutdown_gives_everything_back_and_clears_the_hook);
    RUN(memory_goes_back_to_the_allocator_that_gave_it);
    RUN(a_settled_frame_allocates_nothing);
    RUN(an_empty_world_is_a_few_kibibytes);
    RUN(two_hundred_worlds_leave_no_thread_byte_or_callback);
    RUN(shutdown_joins_the_threads);
}
