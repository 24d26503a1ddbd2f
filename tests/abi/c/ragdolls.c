// Ragdoll assets and instances, and the views of their poses.
#include "puppet.h"

static CrumpleRagdollInfo info_of(CrumpleWorld world, CrumpleRagdoll ragdoll) {
    CrumpleRagdollInfo info;
    OK(crumple_ragdoll_get_info(world, ragdoll, &info, sizeof info));
    return info;
}

static CrumpleRagdollBodyState forearm_of(CrumpleWorld world, CrumpleRagdoll ragdoll) {
    CrumpleRagdollBodyState states[PUPPET_BODIES];
    uint32_t count;
    OK(crumple_ragdoll_read_bodies(world, ragdoll, states, COUNT(states), sizeof *states, &count));
    EXPECT(count == PUPPET_BODIES && states[2].bone == FOREARM);
    return states[2];
}

static uint64_t content_of(CrumpleRagdollAsset asset) {
    CrumpleRagdollAssetInfo info;
    OK(crumple_ragdoll_asset_get_info(asset, &info, sizeof info));
    return info.content_hash;
}

static void an_asset_can_be_read_saved_and_built_again(void) {
    static const float POINTS[][3] = {{0, 1, 0}, {0.1f, 1, 0}, {0, 1.4f, 0}, {0, 1, 0.1f}};
    static const uint16_t FOLLOWERS[] = {1, HAND}, IGNORED[] = {0, 2};
    Puppet puppet, copy;
    CrumpleRagdollAsset asset, again;
    CrumpleRagdollAssetInfo info;
    CrumpleRagdollAssetDesc desc = describe_puppet(&puppet);
    puppet.shapes[0].kind = CRUMPLE_RAGDOLL_SHAPE_HULL;
    puppet.shapes[0].point_count = 4;
    desc.points = input_of(POINTS, 4, CRUMPLE_FORMAT_F32X3);
    desc.followers = input_of(FOLLOWERS, 2, CRUMPLE_FORMAT_U16);
    desc.ignored_pairs = input_of(IGNORED, 2, CRUMPLE_FORMAT_U16);
    OK(crumple_ragdoll_asset_create(&desc, &asset));
    OK(crumple_ragdoll_asset_get_info(asset, &info, sizeof info));
    EXPECT(info.bone_count == BONES && info.point_count == 4 && info.mass == 24);

    float points[4][3];
    uint32_t followers[2], ignored[2], count, bone;
    const CrumpleOutput lists[] = {output_of(points, 4, CRUMPLE_FORMAT_F32X3),
                                   output_of(followers, 2, CRUMPLE_FORMAT_U32),
                                   output_of(ignored, 2, CRUMPLE_FORMAT_U32)};
    OK(crumple_ragdoll_asset_read_lists(asset, &lists[0], &lists[1], &lists[2]));
    OK(crumple_ragdoll_asset_read_bodies(asset, copy.bodies, 3, sizeof *copy.bodies, &count));
    OK(crumple_ragdoll_asset_read_shapes(asset, copy.shapes, 3, sizeof *copy.shapes, &count));
    EXPECT(copy.bodies[2].given & CRUMPLE_RAGDOLL_GIVEN_MUSCLE && copy.bodies[2].muscle_damping > 0);
    desc.skeleton = NULL;
    desc.skeleton_of = asset;
    desc.bodies = copy.bodies;
    desc.shapes = copy.shapes;
    desc.points = input_of(points, 4, CRUMPLE_FORMAT_F32X3);
    desc.followers = input_of(followers, 2, CRUMPLE_FORMAT_U32);
    desc.ignored_pairs = input_of(ignored, 2, CRUMPLE_FORMAT_U32);
    OK(crumple_ragdoll_asset_create(&desc, &again));
    EXPECT(content_of(again) == info.content_hash);

    char bytes[2048];
    uint64_t size;
    OK(crumple_ragdoll_asset_save(asset, bytes, sizeof bytes, &size));
    FAILS(crumple_ragdoll_asset_load(bytes, size - 1, &again), INVALID_DATA, "truncated");
    OK(crumple_ragdoll_asset_load(bytes, size, &again));
    EXPECT(content_of(again) == info.content_hash);

    Bone bind[BONES];
    int32_t parents[BONES];
    const CrumpleBonesOutput model = bones_out(bind, CRUMPLE_BONES_MODEL);
    OK(crumple_ragdoll_asset_read_skeleton(again, parents, BONES, &model));
    EXPECT(memcmp(parents, PARENTS, sizeof parents) == 0 && bind[HAND].translation[0] == 80);
    OK(crumple_ragdoll_asset_get_bone_name(again, ARM, bytes, sizeof bytes, &size));
    OK(crumple_ragdoll_asset_find_bone(again, bytes, &bone));
    EXPECT(size == 4 && bone == ARM);
    OK(crumple_ragdoll_asset_find_bone(again, "tail", &bone));
    EXPECT(bone == CRUMPLE_NO_INDEX);
    OK(crumple_ragdoll_asset_destroy(again));
    FAILS(crumple_ragdoll_asset_destroy(again), INVALID_HANDLE, "ragdoll asset");
}

static void a_limp_forearm_hangs_and_blends_back_into_its_animation(void) {
    const CrumpleWorld world = make_world(9.81f);
    const CrumpleRagdoll ragdoll =
        add_ragdoll(world, make_puppet(), CRUMPLE_RAGDOLL_KINEMATIC, pose_at(5000, 0, 0));
    Bone pose[BONES];
    OK(crumple_ragdoll_set_mode(world, ragdoll, CRUMPLE_PART_BELOW, FOREARM,
                                CRUMPLE_RAGDOLL_DYNAMIC, 0, 0));
    step(world, 240);
    read_pose(world, ragdoll, pose, 1);
    NEAR(pose[HAND].translation[0], 50, 1.5);
    NEAR(pose[HAND].translation[1], 110, 0.1);
    NEAR(forearm_of(world, ragdoll).bend, 1.571, 0.05);
    EXPECT(info_of(world, ragdoll).asleep && !info_of(world, ragdoll).at_rest);

    OK(crumple_ragdoll_set_weight(world, ragdoll, CRUMPLE_PART_BODY, HAND, 0.5f, 0));
    read_pose(world, ragdoll, pose, 1);
    NEAR(pose[HAND].translation[1], 140 - 30 * sqrt(0.5), 0.6);

    CrumpleRagdollEvent event;
    uint32_t count;
    OK(crumple_ragdoll_set_mode(world, ragdoll, CRUMPLE_PART_WHOLE, 0, CRUMPLE_RAGDOLL_KINEMATIC, 0,
                                0.5f));
    step(world, 30);
    read_pose(world, ragdoll, pose, 1);
    EXPECT(pose[HAND].translation[0] == 80 && pose[HAND].translation[1] == 140);
    OK(crumple_ragdoll_read_events(world, &event, 1, sizeof event, &count, NULL));
    EXPECT(count == 1 && event.kind == CRUMPLE_RAGDOLL_EVENT_REJOINED && event.user_data == 7);
}

// A host with doubles, z up, the other handedness, and millimetres.
static void poses_come_and_go_in_the_hosts_own_axes(void) {
    const CrumpleTransform in = {{0.1, 0, 0}, {0, 0, 0.1}, {0, 0.1, 0}, {0}};
    const CrumpleTransform out = {{10, 0, 0}, {0, 0, 10}, {0, 10, 0}, {0}};
    const double half = sqrt(0.5);
    double places[BONES][3] = {{0, 0, 1000}, {50, 0, 400}, {150, 0, 0}, {300, 0, 0}, {300, 0, 0}};
    // A quarter turn of the forearm about y takes x to the host's -z.
    double turns[BONES][4] = {{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}, {0, half, 0, half}, {0, 0, 0, 1}};
    const CrumpleWorld world = make_world(9.81f);
    const CrumpleRagdoll ragdoll =
        add_ragdoll(world, make_puppet(), CRUMPLE_RAGDOLL_POWERED, pose_at(0, 0, 0));
    const CrumpleRagdollAnimation animation = {
        ragdoll, pose_at(0, 0, 0),
        {places, turns, NULL, &in, BONES, 0, 0, 0, CRUMPLE_FORMAT_F64X3, CRUMPLE_BONES_LOCAL}};
    OK(crumple_ragdoll_animate(world, &animation, 1, sizeof animation));
    step(world, 60);
    NEAR(forearm_of(world, ragdoll).bend, 1.571, 0.01);

    const CrumpleRagdollRead read = {
        ragdoll,
        {places, turns, NULL, &out, BONES, 0, 0, 0, CRUMPLE_FORMAT_F64X3, CRUMPLE_BONES_MODEL}};
    OK(crumple_ragdoll_read(world, &read, 1, sizeof read, 1));
    NEAR(places[HAND][0], 500, 10);
    NEAR(places[HAND][2], 1100, 10);
    NEAR(turns[HAND][1] * turns[HAND][3], 0.5, 0.001);
}

static void it_is_hit_cut_thrown_and_mended(void) {
    const CrumpleWorld world = make_world(0);
    const CrumpleRagdoll ragdoll =
        add_ragdoll(world, make_puppet(), CRUMPLE_RAGDOLL_DYNAMIC, pose_at(0, 0, 0));
    const CrumpleBody forearm = forearm_of(world, ragdoll).body;
    CrumpleRagdoll found;
    CrumpleRagdollBlow blow;
    CrumpleBodySettings settings;
    uint32_t bone;
    OK(crumple_ragdoll_find_bone(world, forearm, &found, &bone));
    EXPECT(found.id == ragdoll.id && bone == FOREARM);
    OK(crumple_ragdoll_find_bone(world, add_body(world, make_cube(), 9, 9, 9), &found, &bone));
    EXPECT(found.id == 0 && bone == CRUMPLE_NO_INDEX);
    FAILS(crumple_body_destroy(world, forearm), INVALID_ARGUMENT, "among the ragdolls");

    OK(crumple_ragdoll_sever(world, ragdoll, HAND));
    OK(crumple_ragdoll_blow_init(&blow, sizeof blow));
    blow.bone = HAND;
    blow.impulse[0] = 4;
    OK(crumple_ragdoll_hit(world, ragdoll, &blow));
    step(world, 60);
    NEAR(forearm_of(world, ragdoll).severed * body_info(world, forearm).pose.position[0], 2.65, 1e-3);

    const CrumplePose root = pose_at(0, 3, 0), earlier = pose_at(0, 3, -0.1);
    const float rising[] = {0, 2, 0};
    OK(crumple_ragdoll_teleport(world, ragdoll, &root, CRUMPLE_TELEPORT_KEEP));
    NEAR(body_info(world, forearm).pose.position[1], 4.4, 1e-3);
    OK(crumple_ragdoll_teleport(world, ragdoll, &root, CRUMPLE_TELEPORT_RESET));
    NEAR(info_of(world, ragdoll).bounds_max[0], 0.84, 1e-3);
    OK(crumple_ragdoll_set_velocity_from(world, ragdoll, &earlier, NULL, 0.1f));
    NEAR(body_info(world, forearm).velocity[2], 1, 1e-4);
    OK(crumple_ragdoll_set_velocity(world, ragdoll, rising, NULL));
    NEAR(body_info(world, forearm).velocity[1], 2, 1e-4);

    OK(crumple_body_settings_init(&settings, sizeof settings));
    settings.layers = 4;
    OK(crumple_ragdoll_set_body_settings(world, ragdoll, CRUMPLE_PART_BELOW, COLLAR, &settings));
    memset(&settings, 0, sizeof settings);
    OK(crumple_body_get_settings(world, forearm, &settings, sizeof settings));
    EXPECT(settings.layers == 4);
    OK(crumple_ragdoll_destroy(world, ragdoll));
    FAILS(crumple_ragdoll_wake(world, ragdoll), INVALID_HANDLE, "ragdoll");
}

static void bad_input_changes_nothing(void) {
    Puppet puppet;
    CrumpleRagdollAsset asset;
    CrumpleRagdollAssetDesc desc = describe_puppet(&puppet);
    puppet.shapes[1].body = 3;
    FAILS(crumple_ragdoll_asset_create(&desc, &asset), INVALID_ARGUMENT, "shapes[1].body must be");
    puppet.shapes[0].kind = CRUMPLE_RAGDOLL_SHAPE_HULL;
    puppet.shapes[0].point_count = 4;
    FAILS(crumple_ragdoll_asset_create(&desc, &asset), INVALID_ARGUMENT, "past the 0 points");
    puppet.bodies[2].joint = 7;
    FAILS(crumple_ragdoll_asset_create(&desc, &asset), INVALID_ARGUMENT, "bodies[2].joint must be");
    puppet.skeleton.parents = NULL;
    FAILS(crumple_ragdoll_asset_create(&desc, &asset), INVALID_ARGUMENT, "parents must not be null");
    desc.skeleton = NULL;
    FAILS(crumple_ragdoll_asset_create(&desc, &asset), INVALID_ARGUMENT, "skeleton must not be");

    const CrumpleWorld world = make_world(9.81f);
    const CrumpleRagdoll ragdoll =
        add_ragdoll(world, make_puppet(), CRUMPLE_RAGDOLL_POWERED, pose_at(0, 0, 0));
    const uint64_t hash = hash_of(world);
    const CrumpleTransform shifted = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 0}};
    Bone pose[BONES];
    memcpy(pose, BIND, sizeof pose);
    pose[HAND].scale[1] = NAN;
    CrumpleRagdollAnimation both[] = {{ragdoll, pose_at(1, 0, 0), bones_in(BIND, 0)},
                                      {ragdoll, pose_at(1, 0, 0), bones_in(pose, 0)}};
#define ANIMATING_FAILS(words)                                                                     \
    FAILS(crumple_ragdoll_animate(world, both, 2, sizeof *both), INVALID_ARGUMENT, words)
    ANIMATING_FAILS("animations[1].pose[4].scale must be finite");
    both[1].pose.count = 2;
    ANIMATING_FAILS("animations[1].pose must have 5 bones, got 2");
    both[1].pose.transform = &shifted;
    ANIMATING_FAILS("pose.transform must");
    both[1].pose.rotation_stride = 12;
    ANIMATING_FAILS("pose.rotation_stride must be 0 or at least 16");
    both[1].pose.space = 2;
    ANIMATING_FAILS("pose.space must be");

    CrumpleRagdollRead read = {ragdoll, bones_out(pose, CRUMPLE_BONES_LOCAL)};
    read.pose.count = 4;
    FAILS(crumple_ragdoll_read(world, &read, 1, sizeof read, 1), BUFFER_TOO_SMALL, "at least 5");
    FAILS(crumple_ragdoll_set_mode(world, ragdoll, 3, 0, 1, 1, 0), INVALID_ARGUMENT, "part must");
    FAILS(crumple_ragdoll_set_mode(world, ragdoll, 0, 0, 0, 1, 0), INVALID_ARGUMENT, "mode must");
    FAILS(crumple_ragdoll_hit(world, ragdoll, NULL), INVALID_ARGUMENT, "blow must not be null");
    FAILS(crumple_ragdoll_sever(world, ragdoll, BONES), INVALID_ARGUMENT, "bone must be below 5");
    EXPECT(hash_of(world) == hash);
}

int main(void) {
    RUN(an_asset_can_be_read_saved_and_built_again);
    RUN(a_limp_forearm_hangs_and_blends_back_into_its_animation);
    RUN(poses_come_and_go_in_the_hosts_own_axes);
    RUN(it_is_hit_cut_thrown_and_mended);
    RUN(bad_input_changes_nothing);
    return 0;
}
