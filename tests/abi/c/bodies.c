// Bodies follow mechanics, and say what happened to them.
#include "rigid.h"

static uint32_t count_moved(CrumpleWorld world) {
    uint32_t count;
    OK(crumple_body_read_moved(world, NULL, 0, 0, 1, &count));
    return count;
}

static CrumpleContactEvent only_contact_event(CrumpleWorld world) {
    CrumpleContactEvent event;
    uint32_t count, lost;
    OK(crumple_contact_read_events(world, &event, 1, sizeof event, &count, &lost));
    EXPECT(count == 1 && lost == 0);
    return event;
}

static void a_body_falls_in_its_own_stage_and_reads_blend(void) {
    const CrumpleWorld world = make_world(9.81f);
    CrumpleBodyDesc desc = describe_body(make_cube(), CRUMPLE_BODY_DYNAMIC, pose_at(5000, 0, 0));
    desc.user_data = UINT64_C(1) << 40;
    desc.velocity[2] = 6;
    const CrumpleBody body = create_body(world, desc);
    OK(crumple_shape_destroy(desc.shape));

    OK(crumple_world_step(world, 0.1f, CRUMPLE_STAGE_CLOTH));
    EXPECT(count_moved(world) == 0);
    for (int i = 0; i < 60; i++) OK(crumple_world_step(world, 1.0f / 60, CRUMPLE_STAGE_BODIES));

    CrumpleBodyState state;
    OK(crumple_body_read(world, &body, &state, 1, sizeof state, 1));
    EXPECT(state.body.id == body.id && state.user_data == desc.user_data);
    EXPECT(state.moved == 1 && state.asleep == 0);
    NEAR(state.pose.position[1], -GRAVITY / 2, 0.02);
    NEAR(state.velocity[1], -GRAVITY, 1e-3);
    OK(crumple_body_read(world, &body, &state, 1, sizeof state, 0.25f));
    NEAR(state.pose.position[2], 6 - 0.75 * 6 * FRAME, 1e-4);
}

static void what_rests_sleeps_and_leaves_the_list_of_what_moved(void) {
    const CrumpleWorld world = make_world(9.81f);
    add_level(world, make_square());
    const CrumpleBody first = add_body(world, make_cube(), 0, 1, 0);
    add_body(world, make_cube(), 3, 1, 0);
    step(world, 1);

    CrumpleBodyState states[2];
    uint32_t count;
    memset(states, 0xAB, sizeof states);
    OK(crumple_body_read_moved(world, states, 1, sizeof *states, 1, &count));
    EXPECT(count == 2 && states[0].body.id == first.id);
    EXPECT(all_bytes(&states[1], sizeof states[1], 0xAB));

    step(world, 180);
    EXPECT(count_moved(world) == 0 && body_info(world, first).asleep == 1);
    NEAR(body_info(world, first).bounds_max[1], 1, 0.002);
    OK(crumple_body_wake(world, first));
    EXPECT(body_info(world, first).asleep == 0);
}

static void mass_is_given_in_part_or_follows_from_the_shape(void) {
    const CrumpleWorld world = make_world(0);
    CrumpleBodyDesc desc = describe_body(make_cube(), CRUMPLE_BODY_DYNAMIC, pose_at(0, 0, 0));
    CrumpleMassDesc mass, found;
    OK(crumple_mass_desc_init(&mass, sizeof mass));
    mass.density = 600;
    desc.mass = &mass;
    const CrumpleBody body = create_body(world, desc);
    NEAR(body_info(world, body).inertia[4], 100, 1e-3);

    OK(crumple_body_set_shape(world, body, make_ball(1)));
    NEAR(body_info(world, body).mass, 600 * 4.18879, 0.01);

    mass.given = CRUMPLE_GIVEN_MASS | CRUMPLE_GIVEN_CENTRE;
    mass.mass = 10;
    mass.centre[1] = -0.25f;
    OK(crumple_body_set_mass(world, body, &mass));
    EXPECT(body_info(world, body).mass == 10 && body_info(world, body).centre[1] == -0.25f);
    NEAR(body_info(world, body).inertia[0], 0.4 * 10, 1e-5);

    mass.given |= CRUMPLE_GIVEN_INERTIA;
    mass.inertia[0] = mass.inertia[4] = mass.inertia[8] = 7;
    OK(crumple_body_set_mass(world, body, &mass));
    OK(crumple_body_get_mass(world, body, &found, sizeof found));
    EXPECT(body_info(world, body).inertia[8] == 7 && memcmp(&found, &mass, sizeof mass) == 0);

    CrumpleShape shape;
    CrumpleShapeInfo info;
    OK(crumple_shape_create_from_body(world, body, &shape));
    OK(crumple_shape_get_info(shape, &info, sizeof info));
    EXPECT(info.kind == CRUMPLE_SHAPE_SPHERE);
    EXPECT(info.content_hash == body_info(world, body).shape_hash);
}

static void settings_and_kinds_change_between_steps(void) {
    const CrumpleWorld world = make_world(9.81f);
    const CrumpleBody body = add_body(world, make_cube(), 0, 0, 0);
    const CrumpleBodySettings settings = {sizeof settings, 6, 9, -0.5f, 0, 2, 1, 0, 1, 0, 1};
    CrumpleBodySettings found;
    OK(crumple_body_set_settings(world, body, &settings));
    OK(crumple_body_get_settings(world, body, &found, sizeof found));
    EXPECT(memcmp(&found, &settings, sizeof found) == 0);
    step(world, 60);
    NEAR(body_info(world, body).velocity[1], GRAVITY / 2, 1e-3);

    OK(crumple_body_set_kind(world, body, CRUMPLE_BODY_KINEMATIC));
    step(world, 60);
    NEAR(body_info(world, body).velocity[1], GRAVITY / 2, 1e-3);
    OK(crumple_body_set_kind(world, body, CRUMPLE_BODY_STATIC));
    step(world, 1);
    EXPECT(body_info(world, body).kind == CRUMPLE_BODY_STATIC && count_moved(world) == 0);
}

static void a_write_changes_only_what_its_flags_name(void) {
    const CrumpleWorld world = make_world(0);
    const CrumpleBody body = add_body(world, make_cube(), 0, 0, 0);
    const CrumpleBodyWrite writes[] = {
        {body, CRUMPLE_SET_VELOCITY, 0, {{NAN}, {0}}, {1, 2, 3}, {NAN}},
        {body, CRUMPLE_SET_ANGULAR_VELOCITY, 0, {{NAN}, {0}}, {NAN}, {4, 5, 6}},
        {body, CRUMPLE_SET_POSE, 0, pose_at(7, 8, 9), {NAN}, {NAN}}};
    OK(crumple_body_write(world, writes, COUNT(writes), sizeof *writes));
    const CrumpleBodyInfo info = body_info(world, body);
    EXPECT(info.velocity[2] == 3 && info.angular_velocity[1] == 5 && info.pose.position[0] == 7);
}

static void a_kinematic_body_reaches_its_target_and_lifts_what_is_on_it(void) {
    const CrumpleWorld world = make_world(9.81f);
    const CrumpleBody lift = place(world, make_cube(), CRUMPLE_BODY_KINEMATIC, pose_at(0, 0, 0));
    const CrumpleBody load = add_body(world, make_cube(), 0, 1, 0);
    for (int frame = 1; frame <= 60; frame++) {
        const CrumplePose target = pose_at(0, frame * FRAME, 0);
        OK(write_body(world, (CrumpleBodyWrite){lift, CRUMPLE_SET_TARGET, 0, target, {0}, {0}}));
        step(world, 1);
    }
    EXPECT(body_info(world, lift).pose.position[1] == 60 * FRAME);
    NEAR(body_info(world, load).pose.position[1], 2, 0.005);
}

static void impulses_act_at_once_and_forces_for_one_step(void) {
    const CrumpleWorld world = make_world(0);
    const CrumpleBody struck = add_body(world, make_cube(), 5000, 0, 0);
    const CrumpleBody pushed = add_body(world, make_cube(), 0, 0, 0);
    const CrumpleBodyLoad blow = {struck,      CRUMPLE_LOAD_AT_POINT, 0, {0, 1000, 0},
                                  {500, 0, 0}, {5000.5, 0, 0}};
    const CrumpleBodyLoad push = {pushed, 0, 0, {30000, 0, 0}, {0, 10000, 0}, {NAN}};
    const CrumpleBodyLoad pushes[] = {push, push};
    OK(crumple_body_add_impulses(world, &blow, 1, sizeof blow));
    OK(crumple_body_add_forces(world, pushes, 2, sizeof push));
    NEAR(body_info(world, struck).velocity[1], 1, 1e-5);
    NEAR(body_info(world, struck).angular_velocity[0], 3, 1e-5);
    NEAR(body_info(world, struck).angular_velocity[2], 3, 1e-5);
    EXPECT(body_info(world, pushed).velocity[0] == 0);

    step(world, 2);
    NEAR(body_info(world, pushed).velocity[0], 1, 1e-4);
    NEAR(body_info(world, pushed).angular_velocity[1], 2, 0.01);
}

static void a_contact_event_has_the_point_the_impulse_and_the_materials(void) {
    const CrumpleWorld world = make_world(0);
    const CrumpleMaterial clay = material_of(0.25f, 0, 42);
    CrumpleShape shape;
    OK(crumple_shape_create_sphere(0.5f, &clay, &shape));
    CrumpleBodyDesc desc = describe_body(shape, CRUMPLE_BODY_DYNAMIC, pose_at(4, 1, -3));
    desc.velocity[1] = -2;
    desc.user_data = 99;
    const CrumpleBody floor = add_level(world, make_square()), ball = create_body(world, desc);
    step(world, 30);

    CrumpleContactEvent event = only_contact_event(world);
    const int b = event.bodies[1].id == ball.id;
    EXPECT(event.kind == CRUMPLE_CONTACT_EVENT_BEGIN && event.bodies[!b].id == floor.id);
    EXPECT(event.user_data[b] == 99 && event.material_ids[b] == 42 && event.frictions[b] == 0.25f);
    EXPECT(event.parts[!b] == 1 && event.tick >= 15 && event.tick <= 16);
    NEAR(event.point[0], 4, 1e-4);
    NEAR(event.normal[1], b ? 1 : -1, 1e-5);
    NEAR(event.speed, 2, 0.01);
    NEAR(event.impulse, 2 * body_info(world, ball).mass, 0.05 * 1047);

    OK(crumple_body_destroy(world, ball));
    step(world, 1);
    event = only_contact_event(world);
    EXPECT(event.kind == CRUMPLE_CONTACT_EVENT_END && event.user_data[b] == 99);
    EXPECT(event.impulse == 0 && event.frictions[b] == 0);
}

static void a_sensor_reports_what_passes_through_it(void) {
    const CrumpleWorld world = make_world(9.81f);
    CrumpleBodyDesc desc = describe_body(make_cube(), CRUMPLE_BODY_STATIC, pose_at(0, 0, 0));
    CrumpleBodySettings settings;
    OK(crumple_body_settings_init(&settings, sizeof settings));
    settings.sensor = 1;
    desc.settings = &settings;
    add_body(world, make_ball(0.1f), 0, 1, 0);
    const CrumpleBody sensor = create_body(world, desc);

    step(world, 27);
    const CrumpleContactEvent event = only_contact_event(world);
    EXPECT(event.kind == CRUMPLE_CONTACT_EVENT_ENTER && event.bodies[0].id == sensor.id);
    step(world, 27);
    EXPECT(only_contact_event(world).kind == CRUMPLE_CONTACT_EVENT_EXIT);
}

static void a_body_that_leaves_the_world_is_parked(void) {
    const CrumpleWorld world = make_world(0);
    CrumpleBodyDesc desc = describe_body(make_cube(), CRUMPLE_BODY_DYNAMIC, pose_at(1e9, 0, 0));
    desc.velocity[0] = 100;
    desc.user_data = 5;
    const CrumpleBody body = create_body(world, desc);
    step(world, 3);

    CrumpleBodyEvent event;
    uint32_t count;
    OK(crumple_body_read_events(world, &event, 1, sizeof event, &count, NULL));
    EXPECT(count == 1 && event.kind == CRUMPLE_BODY_EVENT_PARKED && event.tick == 1);
    EXPECT(event.body.id == body.id && event.user_data == 5);
}

static void a_restore_undoes_creation_and_removal(void) {
    static unsigned char snapshot[1 << 14];
    const CrumpleWorld world = make_world(9.81f), other = make_world(0);
    const CrumpleShape square = make_square(), cube = make_cube();
    const CrumpleBody level = add_level(world, square);
    const CrumpleBody left = add_body(world, cube, 0, 1, 0), right = add_body(world, cube, 2, 2, 0);
    const CrumpleJoint joint =
        create_joint(world, describe_joint(left, right, pose_at(1, 1, 0), NULL));
    uint64_t size;
    step(world, 25);
    OK(crumple_world_save(world, snapshot, sizeof snapshot, &size));
    step(world, 30);
    const uint64_t future = hash_of(world);

    // The mesh is then known only by its handle, and the cube not at all.
    OK(crumple_body_destroy(world, level));
    OK(crumple_body_destroy(world, left));
    OK(crumple_shape_destroy(cube));
    FAILS(crumple_joint_destroy(world, joint), INVALID_HANDLE, "joint");
    const CrumpleBody later = add_body(world, make_ball(1), 0, 5, 0);
    const CrumpleJoint tie =
        create_joint(world, describe_joint(later, right, pose_at(0, 0, 0), NULL));
    step(world, 5);

    OK(crumple_world_restore(world, snapshot, size));
    FAILS(crumple_body_wake(world, later), INVALID_HANDLE, "body");
    FAILS(crumple_joint_destroy(world, tie), INVALID_HANDLE, "joint");
    EXPECT(joint_info(world, joint).bodies[0].id == left.id);
    step(world, 30);
    EXPECT(hash_of(world) == future);

    OK(crumple_shape_destroy(square));
    FAILS(crumple_world_restore(other, snapshot, size), MISSING_ASSET, "mesh");
    make_square();
    OK(crumple_world_restore(other, snapshot, size));
    step(other, 30);
    EXPECT(hash_of(other) == future);
}

int main(void) {
    RUN(a_body_falls_in_its_own_stage_and_reads_blend);
    RUN(what_rests_sleeps_and_leaves_the_list_of_what_moved);
    RUN(mass_is_given_in_part_or_follows_from_the_shape);
    RUN(settings_and_kinds_change_between_steps);
    RUN(a_write_changes_only_what_its_flags_name);
    RUN(a_kinematic_body_reaches_its_target_and_lifts_what_is_on_it);
    RUN(impulses_act_at_once_and_forces_for_one_step);
    RUN(a_contact_event_has_the_point_the_impulse_and_the_materials);
    RUN(a_sensor_reports_what_passes_through_it);
    RUN(a_body_that_leaves_the_world_is_parked);
    RUN(a_restore_undoes_creation_and_removal);
    return 0;
}
