// An editor that never unloads the library, and starts and stops a game of every system 200 times.
#include "../../../samples/scenes/c/together.h"
#include "../c/support.h"

#include <dirent.h>
#include <time.h>

static int64_t live_bytes, callbacks;

static int64_t add(int64_t *counter, int64_t amount) {
    return __atomic_add_fetch(counter, amount, __ATOMIC_RELAXED);
}

static void *allocate(void *user, uint64_t size, uint32_t alignment) {
    void *memory = NULL;
    add(user, (int64_t)size);
    if (alignment < sizeof memory) alignment = sizeof memory;
    EXPECT(posix_memalign(&memory, alignment, size) == 0);
    return memory;
}

static void release(void *user, void *memory, uint64_t size, uint32_t alignment) {
    (void)alignment;
    add(user, -(int64_t)size);
    free(memory);
}

static uint64_t begin_zone(void *user, const char *name) {
    (void)name;
    return (uint64_t)add(user, 1);
}

static void end_zone(void *user, const char *name, uint64_t zone) {
    (void)name, (void)zone;
    add(user, 1);
}

static int thread_count(void) {
    DIR *threads = opendir("/proc/self/task");
    int count = 0;
    EXPECT(threads);
    for (struct dirent *entry; (entry = readdir(threads));) count += entry->d_name[0] != '.';
    closedir(threads);
    return count;
}

// The kernel may list a thread for a moment after it was joined.
static int threads_fall_to(int wanted) {
    const struct timespec millisecond = {0, 1000000};
    for (int tries = 0; tries < 5000 && thread_count() != wanted; tries++)
        nanosleep(&millisecond, NULL);
    return thread_count() == wanted;
}

// The new round has made the same things in the same order, so every slot is in use again.
static void expect_stale(const Together *old, CrumpleThreadPool pool, CrumpleWorld world) {
#define STALE(call) EXPECT((call) == CRUMPLE_ERROR_INVALID_HANDLE)
    STALE(step_once(old->world));
    STALE(crumple_world_destroy(old->world));
    STALE(crumple_thread_pool_destroy(pool));
    STALE(crumple_shape_destroy(old->capsule));
    STALE(crumple_cloth_asset_destroy(old->cloth_assets[CAPE]));
    STALE(crumple_chain_asset_destroy(old->ponytail));
    STALE(crumple_ragdoll_asset_destroy(old->person));
    STALE(crumple_soft_asset_destroy(old->jelly_asset));
    STALE(crumple_destructible_asset_destroy(old->wall_asset));
    STALE(crumple_body_destroy(world, old->chassis));
    STALE(crumple_vehicle_destroy(world, old->car));
    STALE(crumple_character_destroy(world, old->rider));
    STALE(crumple_collider_set_destroy(world, old->back));
    STALE(crumple_cloth_destroy(world, old->cloths[CAPE]));
    STALE(crumple_chain_destroy(world, old->hair));
    STALE(crumple_ragdoll_destroy(world, old->victim));
    STALE(crumple_soft_destroy(world, old->jelly));
    STALE(crumple_destructible_destroy(world, old->wall));
#undef STALE
}

int main(void) {
    const int threads_at_start = thread_count();
    Together earlier = {0};
    CrumpleThreadPool earlier_pool = {0};
    int64_t callbacks_at_destroy = 0;

    for (int round = 0; round < 200; round++) {
        EXPECT(add(&callbacks, 0) == callbacks_at_destroy);
        CrumpleWorldDesc desc = describe_world();
        OK(crumple_set_allocator(allocate, release, &live_bytes));
        OK(crumple_set_profiler(begin_zone, end_zone, &callbacks));
        OK(crumple_thread_pool_create(4, &desc.thread_pool));
        Together game = together_create(&desc);
        while (game.frame < 10) together_frame(&game, (Controls){0, 0});
        EXPECT(thread_count() >= threads_at_start + 4 && add(&live_bytes, 0) > 0);
        EXPECT(add(&callbacks, 0) > callbacks_at_destroy);
        if (round > 0) expect_stale(&earlier, earlier_pool, game.world);

        OK(crumple_world_destroy(game.world));
        callbacks_at_destroy = add(&callbacks, 0);
        OK(crumple_thread_pool_destroy(desc.thread_pool));
        EXPECT(threads_fall_to(threads_at_start));
        OK(crumple_shutdown());
        EXPECT(add(&live_bytes, 0) == 0);
        earlier = game, earlier_pool = desc.thread_pool;
    }
    EXPECT(add(&callbacks, 0) == callbacks_at_destroy);
    return 0;
}
