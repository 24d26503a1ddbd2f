// A car with a chassis of Bullet's takes a ramp, scatters Bullet's crates, and brakes in a turn.
//
//     drive [CAPTURE]
#include "car.hpp"

int main(int argc, char **argv) {
    if (argc > 2) fail("usage", "drive [CAPTURE]");
    Game game;
    // A capture shows only what Crumple has.
    game.bridge.hold(pave(game, 20, 45, at(0, 0, 35)));
    game.bridge.hold(pave(game, 2, 4, btTransform(btQuaternion({1, 0, 0}, -0.16f), {0, 0, 28})));
    std::vector<btRigidBody *> crates;
    for (const btScalar x : {-0.6f, 0.6f}) {
        crates.push_back(&game.engine.add(new btBoxShape({0.4f, 0.4f, 0.4f}), 20, at(x, 0.4f, 52)));
        game.bridge.hold(*crates.back());
    }
    Car car(game, at(0, 0, 0));

    crumple::CaptureDesc recording;
    recording.title = "A car with a chassis of Bullet's";
    CaptureFile capture(game.world, argc == 2 ? argv[1] : nullptr, recording);
    float top = 0, flight = 0;
    for (int step = 0; step < 500; step++) {
        const bool past = car.body().getCenterOfMassPosition().z() > 52;
        must(past ? car.vehicle.drive(0, 1, 1) : car.vehicle.drive(1, 0));
        car.step();
        capture.flush();
        const CrumpleVehicleState state = must(car.vehicle.state());
        top = std::max(top, state.speed);
        if (state.wheels_down == 0) flight += fixed_dt;
    }
    std::printf("it reached %.1f m/s, flew for %.2f s, and threw a crate %.1f m\n", top, flight,
                crates[0]->getCenterOfMassPosition().z() - 52);
    std::printf("it stands on %u wheels\n", must(car.vehicle.state()).wheels_down);
}
