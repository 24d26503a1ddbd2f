#include "game.hpp"
#include "models.hpp"

#include "Bridge/Cloth.h"

namespace {

// A level square of a metre, from the origin along X and Y. Its vertex 0 is there.
Mesh sheet() {
    Mesh mesh;
    add_grid(mesh, {}, right * 100, forward * 100, 10);
    return mesh;
}

// Pinned along its edge on the Y axis.
const ClothRecipe by_its_edge{.pin_rule = CRUMPLE_PIN_TOP_BAND, .pin_side = -forward};
// The middle of the opposite edge.
constexpr std::size_t hem = 115;

struct Hanging {
    Hanging(Game &home, const Mesh &mesh, const ClothRecipe &recipe, Transform where,
            ClothSettings settings = {}, ClothContacts contacts = {})
        : game(home), anchor(where), pose(bind_pose(recipe.skeleton)),
          driver(Cloth::create(game.scene, "cloth", loaded(cook_cloth(mesh, recipe, "cloth")).get(),
                               recipe.skeleton, anchor, settings, contacts)) {}

    void play(double seconds, Jump jump = Jump::None) {
        game.run(seconds, [&] { driver->follow(anchor, pose, std::exchange(jump, {})); });
        has_torn |= driver->read(anchor);
    }
    Vec local(std::size_t vertex) const { return widened(driver->mesh().positions[vertex]); }

    Game &game;
    Transform anchor;
    Pose pose;
    std::shared_ptr<Cloth> driver;
    bool has_torn = false;
};

TEST(cloth_hangs_straight_down_from_a_far_turned_and_scaled_component) {
    Game game;
    game.add_floor(far_off - upward * 50);
    Hanging banner(game, sheet(), by_its_edge, {far_off, yaw(70), splat(2)}, {.damping = 3});
    banner.play(5);
    EXPECT_NEAR(banner.local(0), Vec{}, 0.001);
    EXPECT_NEAR(banner.local(hem), Vec{0, 50, -100}, 1);
    EXPECT(share_facing_front(banner.driver->mesh()) == 1);
    // Its front was up, and has swung round to face forwards.
    EXPECT_NEAR(widened(banner.driver->mesh().normals[hem]), forward, 0.1);
    EXPECT_NEAR(widened(banner.driver->mesh().tangents[hem]), right, 0.1);
    EXPECT(game.host->finds == 0);
}

TEST(pins_never_lag_and_a_teleport_keeps_the_shape) {
    Game game;
    Hanging banner(game, sheet(), by_its_edge, {}, {.damping = 3});
    banner.play(5);
    banner.anchor = {forward * 200, yaw(120)};
    banner.play(frame, Jump::KeepMotion);
    EXPECT_NEAR(banner.local(hem), Vec{0, 50, -100}, 1);
    banner.anchor.position.y += 10;
    banner.play(frame);
    EXPECT_NEAR(banner.local(10), right * 100, 0.001);
    banner.play(frame, Jump::Reset);
    EXPECT_NEAR(banner.local(hem), Vec{100, 50, 0}, 0.5);
}

TEST(wind_blows_cloth_its_own_way) {
    Game game;
    Hanging flag(game, sheet(), by_its_edge, {}, {.damping = 3});
    flag.play(1);
    flag.driver->configure({.wind = forward * -1000, .damping = 3});
    flag.play(3);
    EXPECT(flag.local(hem).x < -80);
}

TEST(cloth_lies_its_thickness_above_the_hosts_floor_and_meets_pawns_only_if_asked) {
    for (const bool pawns : {false, true}) {
        Game game;
        game.add_floor();
        game[game.add({upward * 10}, {300, 300, 10}, Motion::Kinematic)].state.is_pawn = true;
        Hanging rug(game, sheet(), {.pin_rule = CRUMPLE_PIN_NONE}, {upward * 30}, {.thickness = 2},
                    {true, pawns});
        rug.play(2);
        EXPECT_NEAR(rug.anchor.apply(rug.local(60)).z, pawns ? 22 : 2, 0.2);
    }
}

TEST(a_garment_follows_its_bones_and_stays_out_of_their_capsules) {
    Mesh cape = sheet();
    cape.influences = 2;
    for (std::size_t i = 0; i < cape.positions.size(); i++) {
        cape.bones.insert(cape.bones.end(), {0, 1});
        cape.weights.insert(cape.weights.end(), {0, 1});
    }
    ClothRecipe recipe = by_its_edge;
    recipe.max_distance_gradient = 10;
    recipe.skeleton = {{"root", -1, {}}, {"back", 0, {upward * -30, yaw(90)}}};
    // A bar along the component's Y, 10 cm under the pins and 40 cm out.
    recipe.colliders = {{1, {-50, -40, 10}, {150, -40, 10}, 10}};
    Game game;
    Hanging worn(game, cape, recipe, {far_off}, {.damping = 3});
    EXPECT(worn.driver->is_worn());
    bend(worn.pose, recipe.skeleton, "back", yaw(90));
    worn.play(4);
    EXPECT_NEAR(worn.local(10), forward * -100, 0.01);
    // It hangs from the bar's far side, which the turn has put along Y.
    EXPECT_NEAR(worn.local(hem).y, 50, 3);
}

TEST(torn_cloth_gets_new_vertices_with_the_uvs_of_their_sources) {
    Game game;
    Hanging rag(game, sheet(), by_its_edge, {}, {.gravity_scale = 300, .tear_strain = 0.02f});
    rag.play(0.3);
    const Mesh &torn = rag.driver->mesh(), whole = sheet();
    EXPECT(rag.has_torn && torn.positions.size() > whole.positions.size() && torn.is_sound());
    for (std::size_t corner = 0; corner < whole.indices.size(); corner++) {
        const Uv now = torn.uvs[torn.indices[corner]], before = whole.uvs[whole.indices[corner]];
        EXPECT(now.u == before.u && now.v == before.v);
    }
}

} // namespace
