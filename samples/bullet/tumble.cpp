// Crumple's ragdoll walks to the top of Bullet's stairs, trips, and tumbles down until it rests.
//
//     tumble [CAPTURE]
#include "stairwell.hpp"

int main(int argc, char **argv) {
    if (argc > 2) fail("usage", "tumble [CAPTURE]");
    Game game;
    Stairwell stairs(game, 1.5);
    // A capture shows only what Crumple has.
    for (btRigidBody *shown : stairs.blocks()) game.bridge.hold(*shown);

    crumple::CaptureDesc recording;
    recording.title = "A ragdoll on Bullet's stairs";
    CaptureFile capture(game.world, argc == 2 ? argv[1] : nullptr, recording);
    while (stairs.time() < 15 && !must(stairs.ragdoll.info()).at_rest) {
        stairs.step();
        capture.flush();
    }

    const CrumpleRagdollInfo body = must(stairs.ragdoll.info());
    std::printf("after %.2f s it is %s\n", stairs.time(), body.at_rest ? "at rest" : "moving");
    std::printf("it lies face %s, %.2f m above the floor\n", body.face_up ? "up" : "down",
                body.bounds_min[1]);
}
