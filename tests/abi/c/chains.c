// Bone chains from C: described, stored, animated and read.
#include "limp_arm.h"

static CrumpleWorld empty_world(void) {
    CrumpleWorld world;
    const CrumpleWorldDesc desc = describe_world();
    OK(crumple_world_create(&desc, &world));
    return world;
}

static void an_arm_falls_on_its_ball_and_sleeps(void) {
    LimpArm arm;
    Bone pose[BONES];
    CrumpleChainInfo info;
    const CrumpleWorld world = empty_world();
    const CrumpleChainAssetDesc desc = describe_arm(&arm);
    const CrumpleChain chain = add_chain(world, &desc);
    step(world, 600);
    read_chain(world, chain, pose);
    // The tangent leaves the vertical by 30°, and the forearm hangs.
    NEAR(pose[FOREARM].translation[0], 20 + 15, 0.1);
    NEAR(pose[HAND].translation[1], 140 - 25.98 - 30, 0.1);
    OK(crumple_chain_get_info(world, chain, &info, sizeof info));
    EXPECT(info.asleep && info.bone_count == BONES && info.user_data == 9);

    const CrumplePose far = pose_at(100, 0, 0);
    OK(crumple_chain_teleport(world, chain, &far, CRUMPLE_TELEPORT_RESET));
    read_chain(world, chain, pose);
    NEAR(pose[HAND].translation[0], 80, 1e-4);
}

static void an_asset_is_stored_and_read_back(void) {
    LimpArm arm;
    char bytes[2048], name[8];
    uint64_t size;
    uint32_t count, bone;
    int32_t parents[BONES];
    CrumpleChainAsset asset, loaded;
    CrumpleChainAssetInfo info;
    CrumpleChainBone bones[2];
    CrumpleChainAssetDesc desc = describe_arm(&arm);
    const CrumpleChainLink link = {{ARM, FOREARM}, UINT32_MAX, 0, 2};
    desc.links = &link;
    desc.link_count = 1;
    desc.link_stride = sizeof link;
    OK(crumple_chain_asset_create(&desc, &asset));
    OK(crumple_chain_asset_save(asset, bytes, sizeof bytes, &size));
    OK(crumple_chain_asset_destroy(asset));
    FAILS(crumple_chain_asset_load(bytes, size - 1, &loaded), INVALID_DATA, "truncated");
    OK(crumple_chain_asset_load(bytes, size, &loaded));

    OK(crumple_chain_asset_get_info(loaded, &info, sizeof info));
    EXPECT(info.swinging_count == 2 && info.thread_count == 1 && info.collider_count == 1);
    OK(crumple_chain_asset_read_bones(loaded, bones, 2, sizeof *bones, &count));
    EXPECT(count == 2 && bones[0].damping == 6 && bones[1].damping == 12 && bones[1].tail == HAND);
    OK(crumple_chain_asset_find_bone(loaded, "hand", &bone));
    OK(crumple_chain_asset_get_bone_name(loaded, bone, name, sizeof name, &size));
    OK(crumple_chain_asset_read_skeleton(loaded, parents, BONES, NULL));
    EXPECT(strcmp(name, "hand") == 0 && parents[bone] == FOREARM);
}

static void a_jump_is_reported_and_a_snapshot_goes_back(void) {
    LimpArm arm;
    char snapshot[4096];
    uint64_t size;
    uint32_t count;
    CrumpleChainEvent event;
    const CrumpleWorld world = empty_world(), twin = empty_world();
    const CrumpleChainAssetDesc desc = describe_arm(&arm);
    const CrumpleChainAnimation jump = {add_chain(world, &desc), pose_at(0, 0, 50),
                                        bones_in(BIND, CRUMPLE_BONES_LOCAL)};
    step(world, 5);
    OK(crumple_chain_animate(world, &jump, 1, sizeof jump));
    OK(crumple_world_save(world, snapshot, sizeof snapshot, &size));
    OK(crumple_world_restore(twin, snapshot, size));
    step(world, 5);
    step(twin, 5);
    EXPECT(hash_of(world) == hash_of(twin));
    OK(crumple_chain_read_events(twin, &event, 1, sizeof event, &count, NULL));
    EXPECT(count == 1 && event.kind == CRUMPLE_CHAIN_EVENT_TELEPORTED && event.user_data == 9);
}

static void a_rigid_arm_hangs_from_its_shoulder(void) {
    LimpArm arm;
    Bone pose[BONES];
    CrumpleChainAsset light;
    CrumpleRagdollAsset rigid;
    const CrumpleWorld world = empty_world();
    const CrumpleChainAssetDesc desc = describe_arm(&arm);
    OK(crumple_chain_asset_create(&desc, &light));
    OK(crumple_rigid_chain_cook(light, NULL, &rigid));
    const CrumpleRagdoll it = add_ragdoll(world, rigid, CRUMPLE_RAGDOLL_KINEMATIC, pose_at(0, 0, 0));
    OK(crumple_ragdoll_set_mode(world, it, CRUMPLE_PART_BELOW, ARM, CRUMPLE_RAGDOLL_POWERED, 1, 0));
    step(world, 300);
    read_pose(world, it, pose, 1);
    NEAR(pose[HAND].translation[1], 140 - 60, 0.5);
}

static void bad_input_changes_nothing(void) {
    LimpArm arm;
    Bone pose[BONES];
    CrumpleChainAsset asset;
    CrumpleChainSettings settings;
    const CrumpleWorld world = empty_world();
    const CrumpleChainAssetDesc desc = describe_arm(&arm);
    const CrumpleChain chain = add_chain(world, &desc);
    const uint64_t hash = hash_of(world);

    arm.ball.kind = 0;
    FAILS(crumple_chain_asset_create(&desc, &asset), INVALID_ARGUMENT, "chain.colliders[0].kind");
    OK(crumple_chain_get_settings(world, chain, &settings, sizeof settings));
    settings.wind[1] = NAN;
    FAILS(crumple_chain_set_settings(world, chain, &settings), INVALID_ARGUMENT, "chain.wind");
    memcpy(pose, BIND, sizeof pose);
    pose[HAND].rotation[0] = NAN;
    const CrumpleChainAnimation both[] = {
        {chain, pose_at(1, 0, 0), bones_in(BIND, CRUMPLE_BONES_LOCAL)},
        {chain, pose_at(0, 0, 0), bones_in(pose, CRUMPLE_BONES_LOCAL)}};
    FAILS(crumple_chain_animate(world, both, 2, sizeof *both), INVALID_ARGUMENT,
          "animations[1].pose[4].rotation");
    FAILS(crumple_chain_teleport(world, chain, &both->root, 7), INVALID_ARGUMENT, "mode");
    FAILS(crumple_chain_teleport(world, chain, NULL, 0), INVALID_ARGUMENT, "root");
    const CrumpleColliderSet stranger = {chain.id};
    FAILS(crumple_chain_set_collider_sets(world, chain, &stranger, 1), INVALID_HANDLE, "set");
    CrumpleChainRead read = {chain, bones_out(pose, CRUMPLE_BONES_LOCAL)};
    read.pose.count--;
    FAILS(crumple_chain_read(world, &read, 1, sizeof read), BUFFER_TOO_SMALL, "pose.count");
    EXPECT(hash_of(world) == hash);

    OK(crumple_chain_destroy(world, chain));
    FAILS(crumple_chain_destroy(world, chain), INVALID_HANDLE, "destroyed");
}

int main(void) {
    RUN(an_arm_falls_on_its_ball_and_sleeps);
    RUN(an_asset_is_stored_and_read_back);
    RUN(a_jump_is_reported_and_a_snapshot_goes_back);
    RUN(a_rigid_arm_hangs_from_its_shoulder);
    RUN(bad_input_changes_nothing);
}
