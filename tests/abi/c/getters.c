// What was set can be asked for again.
#include "rally.h"
#include "tower.h"

static void colliders_and_their_users(void) {
    const Scene scene = make_scene(NULL, 1);
    const CrumpleCollider given[] = {{CRUMPLE_COLLIDER_SPHERE, 0.5f, 0, 0, {1, 2, 3}, {0}},
                                     {CRUMPLE_COLLIDER_CAPSULE, 0.5f, 1, 0, {1, 2, 3}, {4, 5, 6}},
                                     {CRUMPLE_COLLIDER_PLANE, 0, 0, 0, {0, -9, 0}, {0, 1, 0}}};
    CrumpleSolid solid = {{0}, {0}, pose_at(7, 8, 9)};
    CrumpleCollider found[3];
    CrumpleColliderSet set, used[2] = {{0}, {0}};
    CrumpleColliderSetInfo info;
    CrumpleSolidState state;
    CrumpleShapeInfo shape;
    uint32_t count;
    OK(crumple_collider_set_create(scene.world, NULL, &set));
    OK(write_set(scene.world, set, given, 3));
    OK(crumple_collider_set_read(scene.world, set, found, 3, sizeof *found, &count));
    EXPECT(count == 3 && memcmp(found, given, sizeof given) == 0);

    OK(crumple_shape_create_box(1, 1, 1, NULL, &solid.shape));
    OK(crumple_shape_get_info(solid.shape, &shape, sizeof shape));
    OK(crumple_collider_set_write_solids(scene.world, set, &solid, 1, sizeof solid, 0));
    OK(crumple_collider_set_read_solids(scene.world, set, &state, 1, sizeof state, &count));
    EXPECT(count == 1 && state.content_hash == shape.content_hash && state.pose.position[2] == 9);
    OK(crumple_collider_set_get_info(scene.world, set, &info, sizeof info));
    EXPECT(info.collider_count == 3 && info.solid_count == 1);

    OK(crumple_cloth_set_collider_sets(scene.world, scene.cloth, &set, 1));
    OK(crumple_cloth_get_collider_sets(scene.world, scene.cloth, used, 2, &count));
    EXPECT(count == 1 && used[0].id == set.id && used[1].id == 0);
}

static void a_cloths_playback(void) {
    const Scene scene = make_scene(NULL, 1);
    CrumpleClothBake bake;
    CrumpleClothBakeInfo info;
    CrumpleClothPlayback playback;
    OK(crumple_cloth_start_recording(scene.world, scene.cloth));
    step(scene.world, 30);
    OK(crumple_cloth_stop_recording(scene.world, scene.cloth, 0.01f, &bake));
    OK(crumple_cloth_bake_get_info(bake, &info, sizeof info));
    OK(crumple_cloth_play(scene.world, scene.cloth, bake, 0.25f, 0.5f));
    OK(crumple_cloth_get_playback(scene.world, scene.cloth, &playback, sizeof playback));
    EXPECT(playback.bake_hash == info.content_hash);
    EXPECT(playback.time == 0.25f && playback.weight == 0.5f);
}

static void a_vehicles_controls(void) {
    const CrumpleWorld world = make_scene(NULL, 0).world;
    const Rally rally = start_rally(world);
    const CrumpleWheelInput given = {rally.vehicles[0], 2, 100, 50, 0.25f};
    CrumpleVehicleInput inputs[ENTRANTS];
    CrumpleWater waters[ENTRANTS];
    CrumpleWheelInput wheels[4];
    CrumpleVehicleInfo info;
    uint32_t count;
    drive_rally(world, &rally, 0.5f);
    OK(crumple_vehicle_get_inputs(world, rally.vehicles, inputs, ENTRANTS, sizeof *inputs));
    OK(crumple_vehicle_get_waters(world, rally.vehicles, waters, ENTRANTS, sizeof *waters));
    EXPECT(inputs[1].vehicle.id == rally.vehicles[1].id && inputs[1].steer == 0.5f);
    EXPECT(waters[0].dry == 1 && waters[4].dry == 0 && waters[4].density == 1025);

    OK(crumple_vehicle_set_wheel_inputs(world, &given, 1, sizeof given));
    OK(crumple_vehicle_get_wheel_inputs(world, given.vehicle, wheels, 4, sizeof *wheels, &count));
    OK(crumple_vehicle_get_info(world, given.vehicle, &info, sizeof info));
    EXPECT(count == 4 && info.wheel_count == 4 && memcmp(&wheels[2], &given, sizeof given) == 0);
}

static void a_destructibles_loads(void) {
    const CrumpleWorld world = make_scene(NULL, 0).world;
    const CrumpleDestructibleCookDesc desc = describe_tower();
    CrumpleDestructibleAsset asset;
    uint32_t leaf;
    float force[3];
    OK(crumple_destructible_asset_cook(&desc, &asset));
    const CrumpleDestructible tower = add_tower(world, asset, pose_at(0, 0, 0), 0);
    OK(crumple_destructible_find_leaf(world, tower, 0.5, 4, 0.5, &leaf));
    OK(crumple_destructible_set_load(world, tower, leaf, 1, 2, 3));
    OK(crumple_destructible_get_load(world, tower, leaf, force));
    EXPECT(force[0] == 1 && force[1] == 2 && force[2] == 3);
}

int main(void) {
    RUN(colliders_and_their_users);
    RUN(a_cloths_playback);
    RUN(a_vehicles_controls);
    RUN(a_destructibles_loads);
}
