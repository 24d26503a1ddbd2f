// Each preset holds what it should, drives reach their targets, and joints break.
#include "rigid.h"

static CrumpleWorld world;
static CrumpleBody body;
static CrumpleJoint joint;
static CrumpleJointSettings settings;

// Joins a cube to the world at the origin, with `settings`.
static void hang(float gravity, double x, double y, double z) {
    world = make_world(gravity);
    body = add_body(world, make_cube(), x, y, z);
    CrumpleJointDesc desc = describe_joint(THE_WORLD, body, pose_at(0, 0, 0), &settings);
    desc.user_data = 77;
    joint = create_joint(world, desc);
}

static double coordinate(uint32_t axis) { return joint_info(world, joint).coordinates[axis]; }

static void spring(uint32_t axis, float compliance, float damping) {
    settings.drive_max_force[axis] = INFINITY;
    settings.drive_compliance[axis] = compliance;
    settings.drive_damping[axis] = damping;
}

static void a_fixed_joint_bears_the_weight_and_its_moment(void) {
    OK(crumple_joint_settings_init_fixed(&settings, sizeof settings));
    hang(9.81f, 1, 0, 0);
    step(world, 20);
    const CrumpleJointInfo info = joint_info(world, joint);
    EXPECT(info.bodies[0].id == 0 && info.bodies[1].id == body.id && info.user_data == 77);
    EXPECT(info.broken == 0 && info.second_frame.position[0] == -1);
    NEAR(info.force[1], 1000 * GRAVITY, 100);
    NEAR(info.torque[2], 1000 * GRAVITY, 100);

    OK(crumple_joint_destroy(world, joint));
    step(world, 30);
    NEAR(body_info(world, body).velocity[1], -GRAVITY / 2, 0.02);
}

static void a_ball_joint_swings_down_in_a_quarter_period(void) {
    // The cube's own inertia lengthens the pendulum.
    const double length = 3.9365, quarter = 1.570796 * sqrt((length + 1 / (6 * length)) / GRAVITY);
    OK(crumple_joint_settings_init_ball(&settings, sizeof settings));
    hang(9.81f, 0.1, -length, 0);
    NEAR(quarter, 1, 0.001);
    step(world, 60);
    NEAR(body_info(world, body).pose.position[0], 0, 0.003);
    NEAR(coordinate(CRUMPLE_AXIS_DISTANCE), 0, 0.001);
}

static void a_hinge_and_a_slider_stop_at_their_limits(void) {
    OK(crumple_joint_settings_init_hinge(&settings, sizeof settings, -0.2f, 0.5f));
    hang(9.81f, 0, 0, 1);
    step(world, 120);
    NEAR(coordinate(CRUMPLE_AXIS_ANGULAR_X), 0.5, 0.005);

    OK(crumple_joint_settings_init_slider(&settings, sizeof settings, -0.75f, 2));
    hang(9.81f, 0, 0, 0);
    OK(write_body(world, (CrumpleBodyWrite){.body = body, CRUMPLE_SET_VELOCITY, .velocity = {-1}}));
    step(world, 48);
    NEAR(coordinate(CRUMPLE_AXIS_LINEAR_X), -0.75, 0.005);
    NEAR(coordinate(CRUMPLE_AXIS_LINEAR_Y), 0, 0.001);
}

static void a_cone_is_as_wide_as_each_half_angle(void) {
    OK(crumple_joint_settings_init_cone(&settings, sizeof settings, 0.9f, 0.3f, -0.1f, 0.2f));
    EXPECT(settings.max[CRUMPLE_AXIS_ANGULAR_Y] == 0.9f);
    EXPECT(settings.min[CRUMPLE_AXIS_ANGULAR_X] == -0.1f);
    hang(9.81f, 1, 0, 0);
    step(world, 120);
    NEAR(coordinate(CRUMPLE_AXIS_ANGULAR_Z), -0.3, 0.005);
}

static void a_rope_given_in_each_bodys_frame_catches_at_its_length(void) {
    OK(crumple_joint_settings_init_distance(&settings, sizeof settings, 0, 2));
    world = make_world(9.81f);
    body = add_body(world, make_cube(), 7, 4, 0);
    CrumpleJointDesc desc = describe_joint(THE_WORLD, body, pose_at(7, 5, 0), &settings);
    desc.space = CRUMPLE_SPACE_BODY;
    desc.second_frame = pose_at(0, 0.5, 0);
    joint = create_joint(world, desc);
    NEAR(coordinate(CRUMPLE_AXIS_DISTANCE), 0.5, 1e-6);
    step(world, 120);
    NEAR(body_info(world, body).pose.position[1], 2.5, 0.005);
}

static void frames_in_world_space_coincide_on_turned_bodies(void) {
    const CrumplePose poses[] = {{{5000, 1, 2}, {0.5f, 0.5f, 0.5f, 0.5f}},
                                 {{5003, 2, 1}, {0.6f, 0, 0, 0.8f}},
                                 {{5001, 0, 0}, {0, 0.8f, 0, 0.6f}}};
    world = make_world(0);
    body = place(world, make_cube(), CRUMPLE_BODY_DYNAMIC, poses[0]);
    const CrumpleBody other = place(world, make_cube(), CRUMPLE_BODY_DYNAMIC, poses[1]);
    joint = create_joint(world, describe_joint(body, other, poses[2], NULL));
    for (uint32_t axis = 0; axis < CRUMPLE_AXIS_COUNT; axis++) NEAR(coordinate(axis), 0, 1e-5);
}

static void every_setting_of_every_axis_reads_back(void) {
    CrumpleJointSettings found;
    OK(crumple_joint_settings_init(&settings, sizeof settings));
    hang(0, 0, 0, 0);
    float *const fields[] = {
        settings.min, settings.max, settings.compliance, settings.damping, settings.friction,
        settings.drive_max_force, settings.drive_compliance, settings.drive_damping,
        settings.drive_target, settings.drive_velocity};
    for (uint32_t axis = 0; axis < CRUMPLE_AXIS_COUNT; axis++) {
        settings.freedom[axis] = CRUMPLE_FREEDOM_LIMITED;
        for (uint32_t i = 0; i < COUNT(fields); i++) fields[i][axis] = (float)(8 * i + axis) / 64;
    }
    settings.collide = 1;
    settings.break_force = 5;
    settings.break_torque = 6;
    OK(crumple_joint_set_settings(world, joint, &settings));
    OK(crumple_joint_get_settings(world, joint, &found, sizeof found));
    EXPECT(memcmp(&found, &settings, sizeof found) == 0);
}

static void a_motor_keeps_its_speed_and_a_spring_sags_by_its_compliance(void) {
    OK(crumple_joint_settings_init_hinge(&settings, sizeof settings, -INFINITY, INFINITY));
    spring(CRUMPLE_AXIS_ANGULAR_X, INFINITY, INFINITY);
    hang(0, 0, 0, 0);
    const CrumpleJointTarget spin = {joint, CRUMPLE_AXIS_ANGULAR_X, 0, 5, 0};
    OK(crumple_joint_set_targets(world, &spin, 1, sizeof spin));
    step(world, 90);
    NEAR(body_info(world, body).angular_velocity[0], 5, 0.01);

    OK(crumple_joint_settings_init(&settings, sizeof settings));
    settings.freedom[CRUMPLE_AXIS_LINEAR_Y] = CRUMPLE_FREEDOM_FREE;
    spring(CRUMPLE_AXIS_LINEAR_Y, 1e-5f, 1.6e4f);
    hang(9.81f, 0, 0, 0);
    const CrumpleJointTarget lift = {joint, CRUMPLE_AXIS_LINEAR_Y, 1, 0, 0};
    OK(crumple_joint_set_targets(world, &lift, 1, sizeof lift));
    step(world, 180);
    NEAR(coordinate(CRUMPLE_AXIS_LINEAR_Y), 1 - 1000 * GRAVITY * 1e-5, 0.002);

    EXPECT(body_info(world, body).asleep == 1);
    OK(crumple_joint_set_targets(world, &lift, 1, sizeof lift));
    EXPECT(body_info(world, body).asleep == 1);
}

static void angular_drives_reach_a_rotation(void) {
    OK(crumple_joint_settings_init_ball(&settings, sizeof settings));
    for (uint32_t i = 0; i < 3; i++) spring(CRUMPLE_AXIS_ANGULAR_X + i, 1e-5f, 8000);
    hang(0, 0, 0, 0);
    const CrumpleJointTargetRotation target = {joint, {0.2f, -0.4f, 0.4f, 0.8f}, {0}, 0};
    OK(crumple_joint_set_target_rotations(world, &target, 1, sizeof target));
    step(world, 120);
    for (int i = 0; i < 4; i++)
        NEAR(body_info(world, body).pose.rotation[i], target.rotation[i], 0.002);
}

static void an_overloaded_joint_breaks_once_and_keeps_its_handle(void) {
    CrumpleJointEvent event;
    uint32_t count;
    OK(crumple_joint_settings_init_ball(&settings, sizeof settings));
    settings.break_force = 5000;
    hang(9.81f, 0, -1, 0);
    step(world, 60);
    OK(crumple_joint_read_events(world, &event, 1, sizeof event, &count, NULL));
    EXPECT(count == 1 && event.kind == CRUMPLE_JOINT_EVENT_BROKE);
    EXPECT(event.joint.id == joint.id && event.user_data == 77);
    EXPECT(joint_info(world, joint).broken == 1 && coordinate(CRUMPLE_AXIS_DISTANCE) > 4);
}

int main(void) {
    RUN(a_fixed_joint_bears_the_weight_and_its_moment);
    RUN(a_ball_joint_swings_down_in_a_quarter_period);
    RUN(a_hinge_and_a_slider_stop_at_their_limits);
    RUN(a_cone_is_as_wide_as_each_half_angle);
    RUN(a_rope_given_in_each_bodys_frame_catches_at_its_length);
    RUN(frames_in_world_space_coincide_on_turned_bodies);
    RUN(every_setting_of_every_axis_reads_back);
    RUN(a_motor_keeps_its_speed_and_a_spring_sags_by_its_compliance);
    RUN(angular_drives_reach_a_rotation);
    RUN(an_overloaded_joint_breaks_once_and_keeps_its_handle);
    return 0;
}
