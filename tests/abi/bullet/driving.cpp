// A car whose chassis and ground are Bullet's, against mechanics.
#include "../../../samples/bullet/car.hpp"
#include "support.hpp"

namespace {

void run(Car &car, float seconds) {
    for (int step = 0; step < std::lround(seconds / fixed_dt); step++) car.step();
}

void it_parks_on_a_slope_without_creep() {
    for (const btScalar heading : {0.0f, 1.0f}) {
        Game game;
        const btTransform slope(btQuaternion({1, 0, 0}, 0.35f));
        pave(game, 10, 10, slope);
        Car car(game, slope * btTransform(btQuaternion({0, 1, 0}, heading)));
        must(car.vehicle.drive(0, 0, 1));
        run(car, 4);
        const btVector3 start = car.body().getCenterOfMassPosition();
        run(car, 20);
        within("creep", start.distance(car.body().getCenterOfMassPosition()), 0, bullet_error);
        double load = 0;
        for (const CrumpleWheelState &wheel : car.wheels()) load += wheel.load;
        within("load", load, Car::mass * 9.81 * std::cos(0.35), 150);
    }
}

void it_turns_by_its_steering_and_stops_by_its_tyres() {
    Game game;
    pave(game, 100, 100, at(0, 0, 0));
    Car car(game, at(0, 0, 0));
    for (int step = 0; step < 300; step++) {
        const float speed = must(car.vehicle.state()).speed;
        must(car.vehicle.drive(std::min(std::max(0.3f * (2 - speed), 0.0f), 1.0f), 0.5f));
        car.step();
    }
    // The lock is 0.6 rad, and halves at 9 m/s.
    const double speed = must(car.vehicle.state()).speed, angle = 0.3 / (1 + speed * speed / 81);
    within("radius", speed / -car.body().getAngularVelocity().y(), 2.7 / std::tan(angle), 0.25);

    must(car.vehicle.drive(1, 0));
    while (must(car.vehicle.state()).speed < 20) car.step();
    const btVector3 start = car.body().getCenterOfMassPosition();
    must(car.vehicle.drive(0, 0, 1));
    run(car, 4);
    // The tyres' peak is 1.08 at the front and 1.17 at the back.
    within("stopping distance", start.distance(car.body().getCenterOfMassPosition()),
           20 * 20 / (2 * 1.08 * 9.81), 1.0);
}

} // namespace

int main() {
    RUN(it_parks_on_a_slope_without_creep);
    RUN(it_turns_by_its_steering_and_stops_by_its_tyres);
}
