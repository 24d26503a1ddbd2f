#include "models.hpp"

#include "Bridge/Chain.h"

namespace {

// One bone of `reach` that swings, under a root.
struct Pendulum {
    Pendulum(Vec reach, StrandEnd figures, std::vector<BoneCapsule> colliders = {})
        : mesh{{"root", -1, {}}, {"tail", 0, {{}, yaw(70)}}, {"tip", 1, {reach}}},
          driver(Chain::create(
              "tail", mesh, {.strands = {{"tail", figures, figures}}, .colliders = colliders})) {}

    // Gives the tip, from the root.
    Vec play(double seconds, Jump jump = Jump::None) {
        Pose pose;
        for (long i = 0; i < std::lround(seconds / frame); i++) {
            pose = bind_pose(mesh);
            EXPECT(driver->evaluate(component, pose, settings, frame, std::exchange(jump, {})));
        }
        return component.apply(pose.bones[2].position) - component.position;
    }

    Skeleton mesh;
    std::shared_ptr<Chain> driver;
    Transform component{far_off};
    ChainSettings settings;
};

TEST(a_chain_as_stiff_as_gravity_sags_by_half_a_right_angle) {
    Pendulum tail(forward * 50, {.stiffness = gravity});
    tail.component.rotation = yaw(90);
    EXPECT_NEAR(tail.play(4), Vec{0, 1, -1} * (50 / std::sqrt(2)), 0.5);
    EXPECT(tail.driver->swings(1) && !tail.driver->swings(0) && !tail.driver->swings(9));
}

TEST(a_free_chain_swings_with_a_pendulums_period) {
    const Vec aside = turn(right, 0.1) * (upward * -99.3);
    Pendulum weight(aside, {.stiffness = 0, .damping = 0, .drag = 0});
    // 2 pi sqrt(99.3 / 980) is 2 s, and it is shown from the end of the first frame.
    weight.play(frame);
    EXPECT_NEAR(weight.play(0.5).x, 0, 0.3);
    EXPECT_NEAR(weight.play(0.5).x, -aside.x, 0.3);
}

TEST(wind_leans_a_chain_by_its_drag_over_gravity) {
    Pendulum hair(upward * -30, {.stiffness = 0, .drag = 2});
    hair.settings.wind = right * (gravity / 2);
    EXPECT_NEAR(hair.play(4), Vec{0, 1, -1} * (30 / std::sqrt(2)), 0.5);
}

TEST(a_chain_keeps_to_its_angle_and_rests_on_a_capsule) {
    Pendulum stiff(forward * 50, {.stiffness = 0, .max_angle = 30});
    EXPECT_NEAR(stiff.play(3).z, -25, 0.5);

    // The capsule on the swinging bone is left out.
    const BoneCapsule shelf{0, {40, -100, -36}, {40, 100, -36}, 5}, own{1, {}, {}, 60};
    Pendulum lying(forward * 50, {.stiffness = 0, .radius = 1}, {shelf, own});
    const Vec tip = lying.play(3), axis{40, 0, -36};
    EXPECT(tip.z > -36);
    EXPECT_NEAR(length(tip - axis), 6, 0.5);
}

TEST(a_teleport_keeps_a_chains_shape_and_a_reset_returns_it_to_the_animation) {
    Pendulum tail(forward * 50, {.stiffness = gravity});
    const Vec sagging = tail.play(4);
    tail.component.position = tail.component.position + right * 100;
    EXPECT_NEAR(tail.play(0.1, Jump::KeepMotion), sagging, 0.1);
    EXPECT_NEAR(tail.play(frame, Jump::Reset), forward * 50, 0.1);
}

TEST(tied_strands_hold_each_other) {
    const Skeleton skirt{{"root", -1, {}},        {"a", 0, {right * 10}},
                         {"a2", 1, {{0, 10, -40}}}, {"b", 0, {right * -10}},
                         {"b2", 3, {{0, -10, -40}}}};
    const StrandEnd rigid{.max_angle = 0}, loose{.stiffness = 0, .drag = 2};
    const auto spread = [&](bool tied) {
        const auto chain = Chain::create(
            "skirt", skirt, {{{"a", loose, loose}, {"b", rigid, rigid}}, tied, tied});
        Pose pose;
        for (int i = 0; i < 180; i++)
            chain->evaluate({}, pose = bind_pose(skirt), {.wind = right * 490}, frame);
        return length(pose.bones[2].position - pose.bones[4].position);
    };
    EXPECT(spread(false) > 45);
    EXPECT_NEAR(spread(true), 20 * 1.1, 1);
}

// As `crumple cook chain` makes one: in Crumple's axes, here with a rig in millimetres.
TEST(a_cooked_chain_in_other_units_drives_a_mesh) {
    const int32_t parents[] = {1, 2, -1};
    const char *const names[] = {"Tip", "Tail", "Root"};
    const float places[][3] = {{0, 0, 500}, {0, 1000, 0}, {0, 0, 0}};
    const float rotations[][4] = {{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}};
    CrumpleSkeletonDesc rig = defaults(crumple_skeleton_desc_init);
    rig.parents = parents;
    rig.names = names;
    rig.bind_pose = {places, rotations, nullptr, nullptr,
                     3,      0, 0, 0, CRUMPLE_FORMAT_F32X3, CRUMPLE_BONES_LOCAL};
    CrumpleChainBone bone = defaults(crumple_chain_bone_init);
    bone.bone = 1;
    bone.tail = 0;
    bone.stiffness = 9.8f;
    CrumpleChainAssetDesc desc = defaults(crumple_chain_asset_desc_init);
    desc.unit = 0.001f;
    desc.skeleton = &rig;
    desc.bones = &bone;
    desc.bone_count = 1;
    desc.bone_stride = sizeof bone;
    Asset built;
    std::vector<uint8_t> bytes(4096);
    uint64_t size = 0;
    EXPECT(crumple_chain_asset_create(&desc, built.chain.out()) == CRUMPLE_OK);
    EXPECT(crumple_chain_asset_save(*built.chain, bytes.data(), bytes.size(), &size) == CRUMPLE_OK);
    bytes.resize(size);

    const Skeleton mesh{
        {"root", -1, {}}, {"tail", 0, {upward * 100, yaw(30)}}, {"tip", 1, {{0, 50, 100}}}};
    const auto chain = Chain::create("tail", mesh, Asset::load(bytes, {}, "file").get());
    Pose pose;
    for (int i = 0; i < 240; i++) chain->evaluate({}, pose = bind_pose(mesh), {}, frame);
    EXPECT_NEAR(pose.bones[2].position, upward * 100 + Vec{0, 1, -1} * (50 / std::sqrt(2)), 0.5);
}

TEST(a_chain_with_no_strands_or_an_unknown_bone_says_so) {
    EXPECT(!Chain::create("Hair", mannequin(), ChainRecipe{}) && logged("Hair: it has no strands"));
    EXPECT(!Chain::create("Hair", mannequin(), {.strands = {{"braid"}}}));
    EXPECT(logged("Hair: the mesh has no bone \"braid\""));
}

} // namespace
