#include "game.hpp"
#include "models.hpp"

#include "Bridge/Destructible.h"

namespace {

constexpr double brick_mass = 64;
// In cm: bodies rest this far into or off each other.
constexpr double slop = 0.5;

struct Brick {
    Brick(Game &game, Vec centre)
        : driver(Destructible::create(game.scene, "brick", brick(), {centre}, {})) {}

    Transform place() {
        driver->update();
        return driver->pieces()[0].frame;
    }

    std::shared_ptr<Destructible> driver;
};

// Where a brick that is dropped on the origin of this geometry comes to rest.
Vec resting_place(Geometry geometry, Transform place, Vec from) {
    Game game;
    geometry.restitution = 0;
    game[game.add(place, splat(500))].geometry = geometry;
    Brick dropped(game, from);
    game.run(1.5);
    return dropped.place().position;
}

// The height of what a ray meets on its way down, among the `CRUMPLE_INCLUDE_*` not in `left_out`.
double height_under(Game &game, Vec from, uint32_t left_out) {
    CrumpleFilter filter = defaults(crumple_filter_init);
    filter.include &= ~left_out;
    CrumpleQuery ray{};
    ray.filter = &filter;
    ray.pose = pose_of({from});
    ray.start = CRUMPLE_START_IGNORE;
    put(ray.translation, upward * -1000, units::cm);
    CrumpleHit hit{};
    crumple_query_cast(game.scene->world(), &ray, 1, sizeof ray, &hit, sizeof hit);
    EXPECT(hit.kind != CRUMPLE_HIT_NONE);
    return get(hit.point, units::cm).z;
}

TEST(what_a_sweep_begins_in_does_not_hide_what_comes_after) {
    Game game;
    game.add_floor(upward * 30);
    game.add({upward * 200}, splat(50));
    EXPECT_NEAR(height_under(game, upward * 200, CRUMPLE_INCLUDE_BODIES), 30, 0.01);
}

TEST(a_negative_scale_mirrors_the_tilt_of_an_element) {
    for (const double side : {1.0, -1.0}) {
        // Its top falls by 45 degrees along X, from 10 sqrt(2) over the origin.
        Geometry ramp;
        ramp.elements = {{Element::Kind::Box, {{}, turn(right, half_turn / 4)}, {200, 50, 10}}};
        ramp.elements[0].owner.scale.x = side;
        Game game;
        const BodyId body = game.add({}, splat(200));
        game[body].geometry = ramp;
        game.scene->mirrors().hold(body);
        EXPECT_NEAR(height_under(game, {50, 0, 300}, CRUMPLE_INCLUDE_HOST),
                    10 * std::sqrt(2) - 50 * side, 0.01);
    }
}

TEST(a_body_falls_by_unreals_gravity_near_and_far) {
    for (const Vec start : {Vec{}, far_off, far_off * 500}) {
        Game game;
        Brick dropped(game, start);
        game.run(1);
        EXPECT_NEAR(dropped.place().position, start - upward * (gravity / 2), 1.5);
    }
}

TEST(only_what_is_near_is_mirrored_and_its_shape_is_read_once) {
    Game game;
    game.add_floor(far_off);
    game.add({far_off + forward * 5000}, splat(50));
    game.run(0.1);
    EXPECT(game.scene->mirrors().count() == 0 && game.host->finds == 0);
    {
        Brick dropped(game, far_off + upward * 50);
        game.run(1);
        EXPECT_NEAR(dropped.place().position, far_off + upward * 20, slop);
        EXPECT(game.scene->mirrors().count() == 1 && game.host->geometry_reads == 1);
    }
    game.run(11);
    EXPECT(game.scene->mirrors().count() == 0);
}

TEST(what_lies_together_shares_one_query) {
    Game game(weightless());
    std::vector<Brick> heap;
    for (int i = 0; i < 6; i++) heap.emplace_back(game, Vec{50.0 + 50 * i, 50, 50});
    game.tick();
    EXPECT(game.host->finds == 1);
}

TEST(a_body_falls_once_the_hosts_floor_is_gone) {
    Game game;
    const BodyId floor = game.add_floor();
    Brick lying(game, upward * 20);
    game.run(2);
    game.host->blocks.erase(floor);
    game.run(0.5);
    EXPECT_NEAR(lying.place().position.z, 20 - gravity / 8, 2);
}

TEST(a_glancing_blow_keeps_momentum_and_angular_momentum_across_both_engines) {
    Game game(weightless());
    Brick struck(game, {});
    const BodyId id = game.add({{-100, 25, 10}}, {10, 15, 20}, Motion::Dynamic, 30);
    BodyState &crate = game[id].state;
    crate.velocity = forward * 300;
    crate.mass_frame = {{2, -3, 4}, yaw(30)};
    const Vec momentum = crate.velocity * crate.mass;
    const Vec about_origin = cross(crate.centre(), momentum);
    // The crate's is summed from its pushes, since the stand-in has no gyroscopic term.
    Vec crate_moment = about_origin;
    for (int i = 0; i < 60; i++) {
        const Vec centre = crate.centre();
        game.tick();
        crate_moment =
            crate_moment + (game[id].last_torque + cross(centre, game[id].last_force)) * frame;
    }

    const Transform before = struck.place();
    game.tick();
    const Transform after = struck.place();
    const Vec velocity = (after.position - before.position) / frame;
    const Quat turned = after.rotation * inverse(before.rotation);
    const Vec spin = Vec{turned.x, turned.y, turned.z} * (2 / frame);
    EXPECT(velocity.x > 50 && length(spin) > 0.5);
    EXPECT_NEAR(crate.velocity * crate.mass + velocity * brick_mass, momentum,
                0.001 * length(momentum));
    // Crumple damps spin by 5% a second, and the crate moves on within the step of the blow.
    const Vec brick_moment =
        cross(after.position, velocity) * brick_mass + spin * (brick_mass * 40 * 40 / 6);
    EXPECT_NEAR(crate_moment + brick_moment, about_origin, 0.05 * length(about_origin));
}

TEST(a_load_hands_its_weight_and_its_moment_to_the_hosts_body) {
    Game game;
    const BodyId table = game.add({upward * 20}, {100, 100, 20}, Motion::Dynamic, 200);
    game[table].lowest_height = 20;
    Brick load(game, {40, 0, 60});
    game.run(3);
    const Vec weight = upward * (-gravity * brick_mass);
    EXPECT_NEAR(game[table].last_force, weight, 0.02 * length(weight));
    EXPECT_NEAR(game[table].last_torque, cross(forward * 40, weight), 0.05 * 40 * length(weight));
    EXPECT_NEAR(load.place().position, Vec{40, 0, 60}, 1);
}

TEST(a_moving_platform_carries_a_body_and_a_teleported_one_does_not) {
    Game game;
    const BodyId lift = game.add({upward * -10}, {100, 100, 10}, Motion::Kinematic);
    Brick rider(game, upward * 20);
    game.run(0.5);
    game[lift].state.velocity = {0, 20, 50};
    game.run(2);
    EXPECT_NEAR(rider.place().position, Vec{0, 40, 120}, 2);

    game[lift].state.frame.position.z += 1000;
    game[lift].state.velocity = {};
    game.run(0.5);
    EXPECT(rider.place().position.z < 120);
}

TEST(a_mirror_follows_a_change_of_scale_and_of_motion) {
    Game game;
    const BodyId block = game.add({}, {100, 100, 50});
    Brick lying(game, upward * 70);
    game.run(0.5);
    game[block].state.frame.scale = {1, 1, 0.5};
    game.run(1);
    EXPECT_NEAR(lying.place().position.z, 45, slop);

    game[block].state.motion = Motion::Dynamic;
    game[block].state.mass = 500;
    game[block].state.inertia = splat(1e6);
    game.run(0.5);
    // A mirror keeps its speed through a step, so its load is up to one step's gravity slower.
    const double lag = lying.place().position.z - (45 - gravity / 8);
    EXPECT(lag >= 0 && lag <= gravity * frame * 0.5);
}

TEST(elements_keep_unreals_axes_and_scales) {
    const auto rest_on = [](std::vector<Element> elements, Vec scale) {
        Geometry geometry;
        geometry.elements = std::move(elements);
        for (Element &element : geometry.elements) element.owner.scale = scale;
        return resting_place(geometry, {}, upward * 150).z - 20;
    };
    // Four of each, under the brick's corners.
    const auto four = [](Element element, double spread) {
        std::vector<Element> all;
        for (int i = 0; i < 4; i++) {
            element.frame.position = yaw(90 * i) * Vec{spread, spread, 10};
            all.push_back(element);
        }
        return all;
    };
    using Kind = Element::Kind;
    EXPECT_NEAR(rest_on(four({.kind = Kind::Sphere, .radius = 5}, 7), {2, 2, 3}), 30 + 10, slop);
    EXPECT_NEAR(rest_on(four({.kind = Kind::Capsule, .radius = 4, .half_height = 30}, 14),
                        {1, 1, 2}),
                20 + 60, slop);
    const Element on_its_side{Kind::Box, {{}, turn(forward, half_turn / 2)}, {50, 35, 60}};
    EXPECT_NEAR(rest_on({on_its_side}, splat(1)), 35, slop);
    const Element flat{.kind = Kind::Box, .half_size = {50, 50, 0}};
    EXPECT_NEAR(rest_on({flat}, splat(1)), 0, slop);
    Element hull{.kind = Kind::Hull, .frame = {upward * -5}};
    for (const Float3 point : box_mesh({50, 50, 25}).positions)
        hull.points.push_back(widened(point));
    EXPECT_NEAR(rest_on({hull}, {1, 1, -2}), 60, slop);
}

TEST(a_refresh_reads_changed_collision) {
    Game game;
    const BodyId block = game.add({}, {100, 100, 50});
    Brick lying(game, upward * 70);
    game.run(1);
    game[block].half_size.z = 30;
    game.scene->mirrors().refresh(block, block);
    game.run(1);
    EXPECT_NEAR(lying.place().position.z, 50, slop);
}

TEST(a_physics_assets_round_elements_become_capsules_on_their_bone) {
    const Transform lying{forward * 10, turn(right, half_turn / 2)};
    const Element elements[] = {{Element::Kind::Capsule, lying, {}, 5, 25},
                                {Element::Kind::Box, {}, splat(9)},
                                {Element::Kind::Sphere, lying, {}, 7}};
    std::vector<BoneCapsule> capsules;
    add_capsules(capsules, 3, elements);
    EXPECT(capsules.size() == 2 && capsules[0].bone == 3 && capsules[0].radius == 5);
    EXPECT_NEAR(capsules[0].a, forward * -10, 1e-12);
    EXPECT_NEAR(capsules[0].b, forward * 30, 1e-12);
    EXPECT(capsules[1].a == forward * 10 && capsules[1].b == forward * 10);
}

TEST(triangles_and_cooked_levels_take_the_bodys_scale) {
    Geometry level;
    level.triangles = box_mesh({100, 100, 10});
    const Transform stretched{{}, yaw(20), {1, 2, 3}};
    EXPECT_NEAR(resting_place(level, stretched, {0, 150, 80}), Vec{0, 150, 50}, slop);
    level.cooked = loaded(cook_level(box_mesh({100, 100, 5}), 0.7f, "level"));
    EXPECT_NEAR(resting_place(level, stretched, {0, 150, 80}), Vec{0, 150, 35}, slop);
}

TEST(terrain_has_its_heights_and_its_holes_where_they_were_sampled) {
    Geometry ground;
    ground.terrain = {8, 100, 50, [](double x, double y) -> std::optional<double> {
                          EXPECT(x > 0 && x < 800 && y > 0 && y < 400);
                          if (x > 650 && y < 120) return {};
                          return x > 350 && y > 175 ? 40 : 0;
                      }};
    const Transform corner{{-400, -200, 5}};
    const auto rest_at = [&](double x, double y) {
        return resting_place(ground, corner, corner.apply(Vec{x, y, 70})).z - 25;
    };
    EXPECT_NEAR(rest_at(600, 300), 40, slop);
    EXPECT_NEAR(rest_at(150, 300), 0, slop);
    EXPECT_NEAR(rest_at(450, 75), 0, slop);
    EXPECT(rest_at(750, 50) < -500);
}

TEST(nothing_feels_a_shift_of_the_origin) {
    Game game;
    const BodyId floor = game.add({far_off - upward * 10}, {100, 100, 10}, Motion::Kinematic);
    Brick lying(game, far_off + upward * 20);
    game.run(0.3);
    game[floor].state.frame.position = upward * -10;
    game.scene->shift_origin(-far_off);
    EXPECT_NEAR(lying.place().position, upward * 20, slop);
    game.run(0.5);
    EXPECT_NEAR(lying.place().position, upward * 20, slop);
}

TEST(a_change_of_gravity_acts_and_a_frame_of_no_time_does_not) {
    Game game(weightless());
    Brick floating(game, {});
    game.scene->set_gravity(right * 200);
    game.scene->step_bodies(0);
    EXPECT_NEAR(floating.place().position, Vec{}, 0);
    game.run(1);
    EXPECT_NEAR(floating.place().position, right * 100, 0.5);

    const std::vector<Vec> lines = game.scene->outline();
    EXPECT(!lines.empty() && lines.size() % 2 == 0);
    for (const Vec end : lines) EXPECT_NEAR(length(end - right * 100), 20 * std::sqrt(3), 0.5);
}

} // namespace
