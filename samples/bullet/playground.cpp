// A game on Bullet, with Crumple beside it. Crumple's crate drops on Bullet's seesaw and throws
// Bullet's ball, while Crumple's banner swings from Bullet's pendulum. Before them, Crumple's
// character walks a course of Bullet's.
//
//     playground [CAPTURE]
#include "course.hpp"

int main(int argc, char **argv) {
    if (argc > 2) fail("usage", "playground [CAPTURE]");
    Game game;
    Engine &engine = game.engine;
    engine.add(new btBoxShape({6, 0.5f, 4}), 0, at(0, -0.5f, 0));
    btRigidBody &seesaw = engine.add(new btBoxShape({2, 0.05f, 0.4f}), 40, at(0, 0.5f, 0));
    engine.join(new btHingeConstraint(seesaw, {0, 0, 0}, {0, 0, 1}));
    btRigidBody &ball = engine.add(new btSphereShape(0.2f), 2, at(-1.6f, 0.75f, 0));
    btRigidBody &pole = engine.add(new btBoxShape({0.6f, 0.03f, 0.03f}), 5, at(0, 2, -2));
    engine.join(new btHingeConstraint(pole, {0, 1, 0}, {1, 0, 0}));
    pole.setLinearVelocity({0, 0, 2});
    // A capture shows only what Crumple has.
    for (btRigidBody *shown : {&seesaw, &ball, &pole}) game.bridge.hold(*shown);

    const crumple::Body crate =
        game.add(must(crumple::Shape::box(0.25f, 0.25f, 0.25f)), 20, at(1.5f, 2.5f, 0));
    Banner banner(game, pole);
    Course course(game, 4.7f);

    crumple::CaptureDesc recording;
    recording.title = "Crumple in Bullet";
    CaptureFile capture(game.world, argc == 2 ? argv[1] : nullptr, recording);

    btScalar highest = 0;
    for (int frame = 0; frame < 450; frame++) {
        const float frame_time = uneven_frame_time(frame);
        game.bridge.advance(frame_time, [&] { course.prepare_step(); });
        course.walk(frame_time);
        banner.follow();
        must(game.world.step(frame_time, CRUMPLE_STAGE_CLOTH));
        capture.flush();
        highest = std::max(highest, ball.getCenterOfMassPosition().y());
    }

    const crumple::Query down = crumple::Query(0, 5, 0).along(0, -9, 0);
    const CrumpleHit hit = must(crumple::cast(game.world, down.filtered(&game.bridge.filter())));
    std::printf("the ball rose to: %.2f m\n", highest);
    std::printf("the crate rests at: %.2f m\n", must(crate.state()).pose.position[1]);
    std::printf("the character got to: %.2f m\n", course.walker().feet().x());
    std::printf("it pushed its crate to: %.2f m\n", course.crate().getCenterOfMassPosition().x());
    std::printf("a ray finds: %s\n",
                hit.user_data == id_of(seesaw) ? "the seesaw" : "another thing");
}
