#include "game.hpp"

#include "Bridge/Character.h"

namespace {

// Unreal's default capsule, and the default skin under it.
constexpr double radius = 34, half_height = 88, standing = 90;

// With a capsule of its own in the host, as a pawn has.
struct Walker {
    Walker(Game &home, Vec feet, CharacterSettings settings = {})
        : game(home), capsule(game.add({feet + upward * standing}, {radius, radius, half_height},
                                       Motion::Kinematic)),
          driver(Character::create(game.scene, "walker", capsule, feet + upward * standing, radius,
                                   half_height, settings)) {}

    void walk(Vec velocity, double seconds, bool jump = false) {
        game.run(seconds, [&] {
            driver->walk(velocity, std::exchange(jump, false), frame);
            game[capsule].state.frame.position = driver->state().centre;
            turned += driver->state().turned;
            highest = std::max(highest, feet().z);
        });
    }
    Vec feet() const { return driver->state().centre - upward * standing; }

    Game &game;
    BodyId capsule;
    std::shared_ptr<Character> driver;
    double turned = 0, highest = -1e30;
};

TEST(a_character_reaches_its_speed_by_its_acceleration_far_from_the_origin) {
    Game game;
    game.add_floor(far_off);
    Walker hero(game, far_off);
    hero.walk({}, 0.1);
    hero.walk(right * 600, 1);
    EXPECT_NEAR(hero.feet(), far_off + right * (600 - 600.0 * 600 / (2 * 4000)), 1);
    EXPECT_NEAR(hero.driver->state().velocity, right * 600, 0.5);
    EXPECT_NEAR(hero.driver->state().ground_normal, upward, 1e-6);
    EXPECT(hero.driver->state().on_ground);
}

TEST(a_jump_and_a_launch_rise_as_their_speeds_say) {
    Game game;
    game.add_floor();
    Walker hero(game, {});
    hero.walk({}, 0.1);
    hero.walk({}, 1.2, true);
    EXPECT_NEAR(hero.highest, 420.0 * 420 / (2 * gravity), 0.5);
    hero.driver->launch(upward * 700);
    hero.walk({}, 1.6);
    EXPECT_NEAR(hero.highest, 700.0 * 700 / (2 * gravity), 0.5);
    EXPECT_NEAR(hero.feet().z, 0, 0.1);
}

TEST(a_character_climbs_a_step_and_stops_its_skin_short_of_a_wall) {
    Game game;
    game.add_floor();
    game.add({{400, 0, 20}}, {200, 200, 20});
    game.add({{550, 0, 200}}, {50, 200, 200});
    Walker hero(game, {});
    hero.walk(forward * 300, 2.5);
    EXPECT_NEAR(hero.feet(), Vec{500 - radius - 2, 0, 40}, 0.2);
}

TEST(the_slope_limit_is_in_degrees) {
    for (const double limit : {25.0, 35.0}) {
        Game game;
        game.add_floor();
        const Quat tilt = turn(right, -radians(30));
        game.add({forward * 100 + tilt * Vec{500, 0, -10}, tilt}, {500, 200, 10});
        Walker hero(game, {}, {.slope_limit = limit, .step_height = 0});
        hero.walk(forward * 300, 1.5);
        EXPECT(limit > 30 ? hero.feet().z > 100 : hero.feet().z < 10);
    }
}

TEST(a_turntable_carries_a_character_round_and_adds_to_its_yaw) {
    Game game;
    const BodyId table = game.add({upward * -10}, {300, 300, 10}, Motion::Kinematic);
    Walker hero(game, forward * 100);
    hero.walk({}, 0.1);
    game[table].state.angular_velocity = upward * (half_turn / 2);
    hero.walk({}, 1);
    game[table].state.angular_velocity = {};
    hero.walk({}, 0.1);
    EXPECT_NEAR(hero.feet(), right * 100, 0.5);
    EXPECT_NEAR(hero.turned, 90, 0.1);
}

TEST(a_character_weighs_on_and_pushes_the_hosts_bodies) {
    Game game;
    const BodyId raft = game.add({upward * -10}, {400, 400, 10}, Motion::Dynamic, 1e6);
    game[raft].lowest_height = -10;
    const BodyId crate = game.add({{50, 100, 60}}, {50, 50, 60}, Motion::Dynamic, 500);
    game[crate].lowest_height = 60;
    Walker hero(game, forward * 50);
    hero.walk({}, 0.2);
    const Vec weight = upward * (-70 * gravity);
    EXPECT_NEAR(game[raft].last_force, weight, 1);
    EXPECT_NEAR(game[raft].last_torque, cross(forward * 50, weight), 100);

    // 500 N on 500 kg is 100 cm/s^2.
    hero.walk(right * 300, 0.3);
    const double before = game[crate].state.velocity.y;
    hero.walk(right * 300, 1);
    EXPECT_NEAR(game[crate].state.velocity, right * (before + 100), 2);
}

TEST(a_crouching_character_cannot_stand_up_under_a_beam) {
    Game game;
    game.add_floor();
    game.add({{300, 0, 140}}, {100, 200, 20});
    Walker hero(game, {});
    hero.walk({}, 0.1);
    EXPECT(hero.driver->resize(50));
    hero.driver->teleport({300, 0, 52});
    hero.walk({}, 0.1);
    EXPECT(!hero.driver->resize(half_height));
    EXPECT_NEAR(hero.driver->state().centre, Vec{300, 0, 52}, 0.1);
    hero.walk(forward * 300, 1);
    EXPECT(hero.driver->resize(half_height));
    EXPECT_NEAR(hero.feet().z, 0, 0.1);
}

TEST(a_character_gets_out_of_what_it_starts_in_and_keeps_its_settings_if_new_ones_are_bad) {
    Game game;
    game.add_floor();
    Walker hero(game, upward * -15);
    hero.driver->configure({.slope_limit = 120});
    EXPECT(logged("slope_limit"));
    // It says so once.
    hero.driver->configure({.slope_limit = 120});
    hero.walk({}, 0.3);
    EXPECT_NEAR(hero.feet(), Vec{}, 0.1);
}

} // namespace
