// A ball falls on the ground.
#include <crumple.hpp>

#include <cstdio>

int main() {
    const CrumplePose origin = {{0, 0, 0}, {0, 0, 0, 1}}, above = {{0, 2, 0}, {0, 0, 0, 1}};
    auto world = crumple::World::create();
    auto plane = crumple::Shape::plane(0, 1, 0), sphere = crumple::Shape::sphere(0.5f);
    auto ground = crumple::Body::create(*world, *plane, origin, CRUMPLE_BODY_STATIC);
    auto ball = crumple::Body::create(*world, *sphere, above);

    // What is made from something that failed fails too, so the last result speaks for all.
    crumple::Result<> stepped;
    for (int frame = 0; frame < 120 && stepped; frame++) stepped = world->step(1.0f / 60);
    const auto state = ball->state();
    if (!ground || !stepped || !state) {
        std::fprintf(stderr, "%s\n", crumple_last_error());
        return 1;
    }
    std::printf("the ball rests %.2f m up\n", state->pose.position[1]);
}
