#include "game.hpp"

#include "Bridge/Vehicle.h"

namespace {

// The saloon's, in kg.
constexpr double car_mass = 1450;
// Out of order, as a designer might list them: rear right, front left, rear left, front right.
const std::vector<WheelPlace> listed{
    {{-150, 85, -20}, 40}, {{150, -85, -20}, 40}, {{-150, -85, -20}, 40}, {{150, 85, -20}, 40}};

// Its chassis's middle is 60 cm up.
struct Car {
    Car(Game &home, Transform ground, VehicleRecipe recipe = {.wheels = listed})
        : game(home), chassis(game.add(ground.apply(Transform{upward * 60}), {210, 80, 30},
                                       Motion::Dynamic, car_mass)),
          driver(Vehicle::create(game.scene, "car", chassis, recipe)) {}

    BodyState &body() { return game[chassis].state; }
    void drive(const VehicleControls &controls, double seconds) {
        driver->control(controls);
        game.run(seconds);
    }

    Game &game;
    BodyId chassis;
    std::shared_ptr<Vehicle> driver;
};

TEST(a_car_rests_on_its_wheels_where_they_were_placed_at_any_frame_time) {
    Game game;
    game.add_floor(far_off);
    Car car(game, {far_off, yaw(30)});
    car.driver->control({.handbrake = 1});
    for (int i = 0; i < 150; i++) game.tick(i % 3 == 0 ? 1.0f / 30 : 1.0f / 90);
    EXPECT_NEAR(car.body().frame.position, far_off + upward * 60, 1);
    for (std::size_t i = 0; i < 4; i++) {
        const WheelState &wheel = car.driver->wheels()[i];
        EXPECT_NEAR(wheel.frame.position, listed[i].centre, 1);
        EXPECT_NEAR(wheel.frame.rotation * right, right, 0.05);
        EXPECT_NEAR(wheel.load, car_mass * 9.8 / 4, 50);
        EXPECT(wheel.on_ground);
    }
    EXPECT_NEAR(Vehicle::preset_mass(CRUMPLE_VEHICLE_SALOON), car_mass, 0.01);
}

TEST(throttle_drives_a_car_along_its_x_and_its_wheels_roll_forwards) {
    Game game;
    game.add_floor();
    Car car(game, {{}, yaw(90)});
    car.drive({.throttle = 1}, 2);
    const double speed = car.driver->state().speed;
    EXPECT(speed > 300 && car.driver->state().gear >= 1 && car.driver->state().rpm > 1000);
    EXPECT_NEAR(car.body().velocity, right * speed, 0.02 * speed);

    // The top of a rear wheel moves ahead of its hub as fast as the car goes.
    const Quat before = car.driver->wheels()[0].frame.rotation;
    game.tick();
    const Vec top = car.driver->wheels()[0].frame.rotation * (inverse(before) * upward);
    EXPECT_NEAR(std::atan2(top.x, top.z) * 40 / frame, speed, 0.03 * speed);
}

TEST(steering_right_turns_the_front_wheels_and_the_car_as_its_wheelbase_says) {
    Game game;
    game.add_floor();
    Car car(game, {});
    car.body().velocity = forward * 300;
    car.drive({.steer = 0.5f}, 1.5);
    const auto cotangent = [&](std::size_t wheel) {
        const Vec axle = car.driver->wheels()[wheel].frame.rotation * right;
        return axle.y / -axle.x;
    };
    const double turning_radius = 300 * (cotangent(1) + cotangent(3)) / 2;
    EXPECT(turning_radius > 0 && cotangent(3) < cotangent(1));
    const double yaw_rate = car.driver->state().speed / turning_radius;
    EXPECT_NEAR(car.body().angular_velocity.z, yaw_rate, 0.05 * yaw_rate);
}

TEST(brakes_stop_a_car_in_about_the_distance_that_the_hosts_friction_allows) {
    Game game;
    game[game.add_floor()].state.friction = 0.3f;
    Car car(game, {});
    car.drive({}, 0.5);
    car.body().velocity = forward * 1000;
    car.driver->reset();
    car.drive({.brake = 1}, 4);
    // The tyres' own peak is a little over 1.
    const double distance = 1000.0 * 1000 / (2 * 0.3 * gravity);
    EXPECT_NEAR(car.body().frame.position.x, distance, 0.15 * distance);
    EXPECT_NEAR(car.driver->state().speed, 0, 1);
}

TEST(a_car_with_the_presets_wheels_weighs_on_the_hosts_loose_ground) {
    Game game;
    const BodyId barge = game.add({upward * -50}, {500, 500, 50}, Motion::Dynamic, 1e7);
    game[barge].lowest_height = -50;
    Car car(game, {}, {.origin = upward * -60});
    car.drive({.brake = 1}, 2);
    EXPECT_NEAR(game[barge].last_force, upward * (-car_mass * gravity), 0.02 * car_mass * gravity);
    EXPECT_NEAR(car.body().frame.position.z, 60, 1);
}

TEST(a_boat_floats_at_the_draught_that_displaces_its_mass) {
    Game game;
    Car boat(game, {upward * 480}, {.preset = CRUMPLE_VEHICLE_BOAT});
    boat.driver->set_water(500);
    boat.drive({}, 6);
    EXPECT_NEAR(boat.body().frame.position.z - 30, 500 - car_mass * 1000 / (420 * 160), 0.5);
}

TEST(a_vehicle_needs_a_simulated_chassis_and_as_many_wheels_as_its_preset) {
    Game game;
    EXPECT(!Vehicle::create(game.scene, "Statue", game.add_floor(), {}));
    EXPECT(logged("Statue: its chassis must simulate physics"));
    EXPECT(!Car(game, {}, {.wheels = {{}, {}, {}}}).driver);
    EXPECT(logged("car: its preset has 4 wheels, and 3 are listed"));
    game.run(0.5);
    EXPECT(game.scene->mirrors().count() == 0);
}

TEST(a_vehicle_waits_while_its_chassis_is_out_of_the_world) {
    Game game;
    game.add_floor();
    Car car(game, {});
    car.drive({.throttle = 9}, 0.2);
    auto pooled = game.host->blocks.extract(car.chassis);
    game.run(0.2);
    EXPECT(game.scene->mirrors().count() == 0);

    pooled.mapped().state.frame = {{0, 2000, 60}};
    game.host->blocks.insert(std::move(pooled));
    car.driver->reset();
    car.drive({.throttle = 1}, 2);
    EXPECT(car.driver->state().speed > 300);
    EXPECT_NEAR(car.body().frame.position.z, 60, 3);
}

} // namespace
