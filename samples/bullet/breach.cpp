// Bullet's cannonballs break two walls. Bullet has the bodies of the first wall's pieces, and Crumple
// those of the second's.
//
//     breach [CAPTURE]
#include "../cpp/masonry.hpp"
#include "breakable.hpp"
#include "game.hpp"

int main(int argc, char **argv) {
    if (argc > 2) fail("usage", "breach [CAPTURE]");
    Game game;
    game.bridge.hold(game.engine.add(new btBoxShape({12, 0.5f, 12}), 0, at(0, -0.5f, 0)));

    const crumple::DestructibleAsset asset = fracture_wall({3, 2.5f, 0.1f}, 120);
    crumple::DestructibleSettings concrete;
    concrete.hardness = 400;
    concrete.min_radius = 0.55f;
    concrete.max_radius = 0.85f;
    crumple::DestructibleDesc desc;
    desc.asset = asset;
    desc.settings = &concrete;
    desc.name = "wall of Bullet's bodies";
    desc.pose = crumple::pose(-2.5, 0, 0);
    Breakable hosted(game.engine.world(), game.world, asset, desc);
    desc.name = "wall of Crumple's bodies";
    desc.pose = crumple::pose(2.5, 0, 0);
    const crumple::Destructible embedded = must(crumple::Destructible::create(game.world, desc));

    btRigidBody *balls[2];
    for (int i = 0; i < 2; i++) {
        balls[i] = &game.engine.add(new btSphereShape(0.25f), 400, at(i ? 2.5f : -2.5f, 1.6f, 2.6f));
        balls[i]->setLinearVelocity({0, 0, -12});
        // A capture shows only what Crumple has.
        game.bridge.hold(*balls[i]);
    }

    crumple::CaptureDesc recording;
    recording.title = "Walls break in Bullet";
    recording.details = CRUMPLE_DETAIL_SURFACES;
    CaptureFile capture(game.world, argc == 2 ? argv[1] : nullptr, recording);
    for (int step = 0; step < 75; step++) {
        game.bridge.step();
        hosted.update();
        capture.flush();
    }

    const crumple::Destructible *walls[] = {&hosted.object(), &embedded};
    for (int i = 0; i < 2; i++)
        std::printf("%s wall is in %u pieces, and its ball %.2f m behind it\n", i ? "Crumple's" : "Bullet's",
                    must(walls[i]->info()).piece_count, -balls[i]->getCenterOfMassPosition().z());
}
