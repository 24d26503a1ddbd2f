// Stale, foreign and made-up handles are errors.
#include "support.h"

static void cloth_is_refused(CrumpleWorld world, CrumpleCloth cloth) {
    const uint64_t before = hash_of(world);
    const CrumplePose pose = pose_at(1, 2, 3);
    const CrumpleClothRead read = {.cloth = cloth};
    CrumpleClothInfo info;
    CrumpleClothSettings settings;
    OK(crumple_cloth_settings_init(&settings, sizeof settings));

    FAILS(crumple_cloth_get_info(world, cloth, &info, sizeof info), INVALID_HANDLE, "cloth");
    FAILS(crumple_cloth_get_settings(world, cloth, &settings, sizeof settings), INVALID_HANDLE, "");
    FAILS(crumple_cloth_set_settings(world, cloth, &settings), INVALID_HANDLE, "cloth");
    FAILS(crumple_cloth_set_collider_sets(world, cloth, NULL, 0), INVALID_HANDLE, "cloth");
    FAILS(crumple_cloth_teleport(world, cloth, &pose, CRUMPLE_TELEPORT_KEEP), INVALID_HANDLE, "");
    FAILS(set_anchor(world, cloth, pose), INVALID_HANDLE, "anchors[0]");
    FAILS(crumple_cloth_read(world, &read, 1, sizeof read, 1), INVALID_HANDLE, "reads[0]");
    FAILS(crumple_cloth_destroy(world, cloth), INVALID_HANDLE, "cloth");
    EXPECT(hash_of(world) == before);
}

static void a_stale_handle_misses_the_object_that_took_its_place(void) {
    const Scene scene = make_scene(NULL, 1);
    OK(crumple_cloth_destroy(scene.world, scene.cloth));
    const CrumpleCloth next = add_cloth(scene.world, scene.asset);
    cloth_is_refused(scene.world, scene.cloth);
    OK(crumple_cloth_destroy(scene.world, next));
}

static void a_handle_of_another_world_is_refused(void) {
    const Scene one = make_scene(NULL, 1), other = make_scene(NULL, 1);
    CrumpleClothDesc desc = describe_cloth(one.asset);
    CrumpleCloth cloth;
    cloth_is_refused(one.world, other.cloth);

    OK(crumple_collider_set_create(other.world, NULL, &desc.collider_sets[3]));
    const CrumpleColliderSet set = desc.collider_sets[3];
    FAILS(crumple_cloth_create(one.world, &desc, &cloth), INVALID_HANDLE, "collider set");
    FAILS(crumple_cloth_set_collider_sets(one.world, one.cloth, &set, 1), INVALID_HANDLE, "set");
    FAILS(write_set(one.world, set, NULL, 0), INVALID_HANDLE, "writes[0]");
    FAILS(crumple_collider_set_destroy(one.world, set), INVALID_HANDLE, "collider set");
}

static void a_handle_of_another_type_is_refused(void) {
    const Scene scene = make_scene(NULL, 1);
    CrumpleColliderSet set;
    OK(crumple_collider_set_create(scene.world, NULL, &set));
    cloth_is_refused(scene.world, (CrumpleCloth){set.id});
    cloth_is_refused(scene.world, (CrumpleCloth){scene.world.id});
    FAILS(step_once((CrumpleWorld){scene.asset.id}), INVALID_HANDLE, "world");
    FAILS(crumple_cloth_asset_destroy((CrumpleClothAsset){scene.world.id}), INVALID_HANDLE,
          "asset");
    FAILS(crumple_thread_pool_destroy((CrumpleThreadPool){scene.world.id}), INVALID_HANDLE, "pool");
}

static void null_and_made_up_handles_are_refused(void) {
    const Scene scene = make_scene(NULL, 1);
    cloth_is_refused(scene.world, (CrumpleCloth){0});
    cloth_is_refused(scene.world, (CrumpleCloth){UINT64_MAX});
    FAILS(step_once((CrumpleWorld){0}), INVALID_HANDLE, "the world handle is null");
    for (int bit = 0; bit < 64; bit++) {
        const uint64_t flip = UINT64_C(1) << bit;
        cloth_is_refused(scene.world, (CrumpleCloth){scene.cloth.id ^ flip});
        FAILS(step_once((CrumpleWorld){scene.world.id ^ flip}), INVALID_HANDLE, "world");
    }
}

static void handles_stay_stale_after_a_shutdown(void) {
    const Scene old = make_scene(NULL, 1);
    OK(crumple_shutdown());
    const Scene fresh = make_scene(NULL, 1);
    FAILS(crumple_world_destroy(old.world), INVALID_HANDLE, "world");
    FAILS(crumple_cloth_asset_destroy(old.asset), INVALID_HANDLE, "cloth asset");
    cloth_is_refused(fresh.world, old.cloth);
}

static void what_is_in_use_outlives_its_handle(void) {
    CrumpleWorldDesc desc = describe_world();
    CrumpleWorld world;
    OK(crumple_thread_pool_create(2, &desc.thread_pool));
    const Scene kept = make_scene(NULL, 3), orphaned = make_scene(&desc, 3);
    OK(crumple_cloth_asset_destroy(orphaned.asset));
    OK(crumple_thread_pool_destroy(desc.thread_pool));
    step(kept.world, 10);
    step(orphaned.world, 10);
    EXPECT(hash_of(kept.world) == hash_of(orphaned.world));

    const CrumpleClothDesc late = describe_cloth(orphaned.asset);
    CrumpleCloth cloth;
    FAILS(crumple_cloth_create(kept.world, &late, &cloth), INVALID_HANDLE, "cloth asset");
    FAILS(crumple_world_create(&desc, &world), INVALID_HANDLE, "thread pool");
}

int main(void) {
    RUN(a_stale_handle_misses_the_object_that_took_its_place);
    RUN(a_handle_of_another_world_is_refused);
    RUN(a_handle_of_another_type_is_refused);
    RUN(null_and_made_up_handles_are_refused);
    RUN(handles_stay_stale_after_a_shutdown);
    RUN(what_is_in_use_outlives_its_handle);
    return 0;
}
