#include "game.hpp"
#include "models.hpp"

#include "Bridge/SoftBody.h"

namespace {

// 20 by 20 by 40 cm, and 16 kg.
std::shared_ptr<SoftBody> jelly(Game &game, const Transform &place, Vec pin_side = {}) {
    const SoftRecipe recipe{.tets = 150, .poisson_ratio = 0, .pin_side = pin_side};
    return SoftBody::create(game.scene, "jelly",
                            loaded(cook_soft_body(box_mesh({10, 10, 20}), recipe, "jelly")).get(),
                            place, {.damping_scale = 5});
}

TEST(a_hanging_soft_body_stretches_as_its_density_and_modulus_say) {
    Game game;
    const Transform hook{far_off, yaw(30)};
    const auto body = jelly(game, hook, upward);
    game.run(1.5, [&] { body->follow(hook); });
    body->read(hook);
    // rho g L^2 / (2 E), in cm.
    const double stretch = 100 * 1000 * 9.8 * 0.4 * 0.4 / (2 * 100e3);
    EXPECT_NEAR(bounds_of(body->mesh()).low.z, -20 - stretch, 0.1 * stretch);
    EXPECT_NEAR(bounds_of(body->mesh()).high.z, 20, 0.01);
    EXPECT(share_facing_front(body->mesh()) == 1 && volume_of(body->mesh()) > 16000);
}

TEST(a_soft_body_lands_on_the_hosts_floor) {
    Game game;
    game.add_floor();
    const Transform start{upward * 40, turn(forward, half_turn / 2)};
    const auto body = jelly(game, start);
    game.run(1.5);
    body->read(start);
    EXPECT_NEAR(bounds_of(body->mesh(), start).low.z, 0, 0.3);
    EXPECT_NEAR(body->centre(), upward * 10, 1);
}

TEST(an_impulse_a_teleport_and_a_hand_move_a_soft_body) {
    Game game(weightless());
    const auto body = jelly(game, {});
    body->add_impulse(right * 1600, {}, 0);
    game.run(1);
    EXPECT_NEAR(body->centre(), right * 100, 0.5);
    body->follow({forward * 500}, Jump::Reset);
    EXPECT_NEAR(body->centre(), forward * 500, 0.1);

    body->grab(forward * 500, 100, 1e4f);
    Vec hand = forward * 500;
    game.run(0.5, [&] { body->move_grab(hand = hand + upward * (60 * frame)); });
    EXPECT_NEAR(body->centre(), Vec{500, 0, 30}, 1);
    body->release();
    game.run(0.5);
    EXPECT_NEAR(body->centre(), Vec{500, 0, 60}, 2);
}

TEST(a_scaled_soft_body_warns_that_it_keeps_its_size) {
    Game game;
    const Transform doubled{{}, {}, splat(2)};
    const auto body = jelly(game, doubled);
    EXPECT(logged("jelly: its scale is ignored"));
    body->read(doubled);
    EXPECT_NEAR(bounds_of(body->mesh(), doubled).high, Vec{10, 10, 20}, 0.01);
}

} // namespace
