// An engine mirrors its bodies around swept bounds, and gets back the impulses on them.
#include "rigid.h"

static CrumpleBodyMirror add_mirrored(CrumpleWorld world, float mass) {
    CrumpleBodyDesc desc = describe_body(make_cube(), CRUMPLE_BODY_MIRRORED, pose_at(0, 0, 0));
    desc.user_data = 8;
    const CrumpleBodyMirror mirror = {.body = create_body(world, desc),
                                      .pose = desc.pose,
                                      .mass = mass,
                                      .inertia = {mass, 0, 0, 0, mass, 0, 0, 0, mass}};
    return mirror;
}

static CrumpleBodyImpulse take_impulse(CrumpleWorld world, CrumpleBody body) {
    CrumpleBodyImpulse impulse;
    OK(crumple_body_read_impulses(world, &body, &impulse, 1, sizeof impulse));
    EXPECT(impulse.body.id == body.id && impulse.user_data == 8);
    return impulse;
}

static void a_mirrored_body_is_struck_as_one_of_crumples_own_is(void) {
    const CrumpleWorld world = make_world(0), own = make_world(0);
    CrumpleBodyMirror engine = add_mirrored(world, 3000);
    CrumpleBodyDesc desc = describe_body(make_cube(), CRUMPLE_BODY_DYNAMIC, pose_at(-2, 0, 0));
    desc.velocity[0] = 4;
    const CrumpleBody thrown = create_body(world, desc);
    for (int frame = 0; frame < 60; frame++) {
        OK(crumple_body_mirror(world, &engine, 1, sizeof engine));
        step(world, 1);
        const CrumpleBodyImpulse impulse = take_impulse(world, engine.body);
        for (int axis = 0; axis < 3; axis++) {
            engine.velocity[axis] += impulse.linear[axis] / engine.mass;
            engine.angular_velocity[axis] += impulse.angular[axis] / engine.inertia[0];
        }
        // An engine that moves bodies as Crumple does must then reach the same velocities.
        engine.pose = body_info(world, engine.body).pose;
    }
    NEAR(3000 * engine.velocity[0] + 1000 * body_info(world, thrown).velocity[0], 4000, 4);

    const CrumpleBody struck = add_body(own, make_cube(), 0, 0, 0);
    CrumpleMassDesc mass;
    OK(crumple_body_get_mass(world, engine.body, &mass, sizeof mass));
    OK(crumple_body_set_mass(own, struck, &mass));
    create_body(own, desc);
    step(own, 60);
    NEAR(engine.velocity[0], body_info(own, struck).velocity[0], 1e-3);
}

static void impulses_are_summed_until_read_and_hold_no_gravity(void) {
    const CrumpleWorld world = make_world(9.81f);
    CrumpleBodyMirror engine = add_mirrored(world, 1e6f);
    engine.centre[0] = 0.25f;
    add_body(world, make_cube(), 0, 1, 0);
    for (int frame = 0; frame < 120; frame++) {
        if (frame == 60) take_impulse(world, engine.body);
        OK(crumple_body_mirror(world, &engine, 1, sizeof engine));
        step(world, 1);
    }
    // The cube's weight for a second, a quarter of a metre from the centre.
    const CrumpleBodyImpulse impulse = take_impulse(world, engine.body);
    NEAR(impulse.linear[1], -1000 * GRAVITY, 100);
    NEAR(impulse.angular[2], 250 * GRAVITY, 50);
    EXPECT(take_impulse(world, engine.body).linear[1] == 0);

    engine.flags = CRUMPLE_MIRROR_KEEP_MASS;
    engine.mass = NAN;
    engine.angular_velocity[1] = 2;
    OK(crumple_body_mirror(world, &engine, 1, sizeof engine));
    const CrumpleBodyInfo info = body_info(world, engine.body);
    EXPECT(info.mass == 1e6f && info.centre[0] == 0.25f && info.angular_velocity[1] == 2);
}

static void expect_inside(const CrumpleSweptBounds *swept, const double *min, const double *max) {
    for (int axis = 0; axis < 3; axis++) {
        EXPECT(swept->min[axis] <= min[axis] + 1e-3 && max[axis] - 1e-3 <= swept->max[axis]);
        EXPECT(swept->max[axis] - swept->min[axis] < 3);
    }
}

static void swept_bounds_hold_where_bodies_and_cloths_go(void) {
    const Scene scene = make_scene(NULL, 1);
    CrumpleBodyDesc desc = describe_body(make_cube(), CRUMPLE_BODY_DYNAMIC, pose_at(50, 9, 0));
    desc.velocity[0] = 20;
    desc.angular_velocity[2] = 5;
    desc.user_data = 3;
    const CrumpleBody body = create_body(scene.world, desc);
    add_mirrored(scene.world, 1);
    add_level(scene.world, make_square());

    CrumpleSweptBounds swept[3];
    uint32_t count;
    for (int frame = 1; frame <= 40; frame++) {
        CrumpleClothInfo cloth;
        OK(set_anchor(scene.world, scene.cloth, pose_at(0.002 * frame * frame, 0, 0)));
        OK(crumple_world_read_swept_bounds(scene.world, CRUMPLE_SYSTEM_ALL, 1.0f / 60, swept, 3,
                                           sizeof *swept, &count));
        step(scene.world, 1);
        OK(crumple_cloth_get_info(scene.world, scene.cloth, &cloth, sizeof cloth));
        const CrumpleBodyInfo info = body_info(scene.world, body);
        EXPECT(count == 2);
        expect_inside(&swept[0], info.bounds_min, info.bounds_max);
        expect_inside(&swept[1], cloth.bounds_min, cloth.bounds_max);
    }
    EXPECT(swept[0].system == CRUMPLE_SYSTEM_BODIES && swept[0].id == body.id);
    EXPECT(swept[1].system == CRUMPLE_SYSTEM_CLOTH && swept[1].id == scene.cloth.id);
    EXPECT(swept[0].user_data == 3 && swept[0].asleep == 0);
    OK(crumple_world_read_swept_bounds(scene.world, CRUMPLE_SYSTEM_CLOTH, 0, NULL, 0, 0, &count));
    EXPECT(count == 1);
}

int main(void) {
    RUN(a_mirrored_body_is_struck_as_one_of_crumples_own_is);
    RUN(impulses_are_summed_until_read_and_hold_no_gravity);
    RUN(swept_bounds_hold_where_bodies_and_cloths_go);
    return 0;
}
