// The bodies of the determinism scene: every shape, kind and joint, on a mesh and a height field.
#ifndef YARD_H
#define YARD_H

#include "rigid.h"

enum { SOLIDS = 6, PILE = 18, LINKS = 6, GRID = 9 };

typedef struct Yard {
    CrumpleBody paddle, mirrored;
    CrumpleJoint motor, shoulder;
} Yard;

// The yard lies 5 km out.
static CrumplePose in_yard(double x, double y, double z) { return pose_at(5000 + x, y, 40 + z); }

static void make_solids(CrumpleShape solids[SOLIDS]) {
    static const float POINTS[][3] = {{-0.3f, -0.2f, -0.3f}, {0.4f, -0.2f, -0.1f},
                                      {0, -0.3f, 0.4f}, {0, 0.3f, 0}, {0.2f, 0.2f, 0.3f}};
    const CrumpleInput points = input_of(POINTS, COUNT(POINTS), CRUMPLE_FORMAT_F32X3);
    const CrumpleMaterial rubber = material_of(0.9f, 0.6f, 1);
    OK(crumple_shape_create_sphere(0.3f, &rubber, &solids[0]));
    OK(crumple_shape_create_capsule(0.15f, 0.25f, NULL, &solids[1]));
    OK(crumple_shape_create_cylinder(0.3f, 0.15f, NULL, &solids[2]));
    OK(crumple_shape_create_hull(&points, NULL, &solids[3]));
    OK(crumple_shape_create_scaled(make_cube(), 0.6f, 0.3f, 0.4f, &solids[4]));
    const CrumpleShapeChild children[] = {{solids[4], {0, 0, 0}, {0, 0, 0, 1}, 0},
                                          {solids[1], {0.2f, 0.1f, 0}, {0.6f, 0, 0, 0.8f}, 0}};
    OK(crumple_shape_create_compound(children, COUNT(children), sizeof *children, &solids[5]));
}

// A mesh, and on its half towards +x a bumpy height field.
static void lay_ground(CrumpleWorld world) {
    uint16_t heights[GRID * GRID];
    CrumpleHeightFieldDesc desc;
    CrumpleShape field;
    for (int i = 0; i < GRID * GRID; i++) heights[i] = (uint16_t)(i * i % 7);
    OK(crumple_height_field_desc_init(&desc, sizeof desc));
    desc.columns = desc.rows = GRID;
    desc.height_scale = 0.04f;
    desc.heights = input_of(heights, COUNT(heights), CRUMPLE_FORMAT_U16);
    OK(crumple_shape_create_height_field(&desc, &field));
    place(world, field, CRUMPLE_BODY_STATIC, in_yard(0, 0.01, -4));
    place(world, make_square(), CRUMPLE_BODY_STATIC, in_yard(0, 0, 0));
}

// A chain from the world, with one joint of each preset. The last one breaks.
static void hang_chain(CrumpleWorld world, CrumpleShape shape, Yard *yard) {
    CrumpleJointSettings axes[LINKS];
    CrumpleJoint joints[LINKS];
    CrumpleBody held = THE_WORLD;
    OK(crumple_joint_settings_init_hinge(&axes[0], sizeof *axes, -INFINITY, INFINITY));
    OK(crumple_joint_settings_init_cone(&axes[1], sizeof *axes, 0.4f, 0.9f, -0.2f, 0.3f));
    OK(crumple_joint_settings_init_slider(&axes[2], sizeof *axes, -0.1f, 0.2f));
    OK(crumple_joint_settings_init_ball(&axes[3], sizeof *axes));
    OK(crumple_joint_settings_init_distance(&axes[4], sizeof *axes, 0, 0.3f));
    OK(crumple_joint_settings_init_fixed(&axes[5], sizeof *axes));
    axes[0].drive_max_force[CRUMPLE_AXIS_ANGULAR_X] = 800;
    axes[0].drive_damping[CRUMPLE_AXIS_ANGULAR_X] = INFINITY;
    for (uint32_t axis = CRUMPLE_AXIS_ANGULAR_X; axis <= CRUMPLE_AXIS_ANGULAR_Z; axis++) {
        axes[1].drive_max_force[axis] = 500;
        axes[1].drive_compliance[axis] = 1e-3f;
        axes[3].friction[axis] = 5;
    }
    axes[5].break_force = 1000;

    for (int i = 0; i < LINKS; i++) {
        const CrumplePose pivot = in_yard(-5 + 0.8 * i, 2, 3);
        const CrumplePose centre = in_yard(-4.6 + 0.8 * i, 2, 3);
        const CrumpleBody link = place(world, shape, CRUMPLE_BODY_DYNAMIC, centre);
        joints[i] = create_joint(world, describe_joint(held, link, pivot, &axes[i]));
        held = link;
    }
    yard->motor = joints[0];
    yard->shoulder = joints[1];
}

static Yard build_yard(CrumpleWorld world) {
    CrumpleShape solids[SOLIDS];
    Yard yard;
    make_solids(solids);
    lay_ground(world);
    hang_chain(world, solids[4], &yard);
    for (int i = 0; i < PILE; i++) {
        const CrumplePose pose =
            in_yard(0.9 * (i % 4) - 1.3, 0.7 + 0.8 * (i / 8), i / 4 % 2 - 0.03 * i);
        CrumpleBodyDesc desc = describe_body(solids[i % SOLIDS], CRUMPLE_BODY_DYNAMIC, pose);
        desc.angular_velocity[i % 3] = (float)i - 9;
        // The last is fast enough to be swept.
        desc.velocity[1] = i == PILE - 1 ? -80.0f : 0;
        create_body(world, desc);
    }
    yard.paddle = place(world, make_cube(), CRUMPLE_BODY_KINEMATIC, in_yard(-2.5, 0.5, 0));
    yard.mirrored = place(world, make_cube(), CRUMPLE_BODY_MIRRORED, in_yard(0, 0.5, -2));
    return yard;
}

// Writes the inputs of a step that ends at `time`. `sway` is from -1 to 1.
static void stir_yard(CrumpleWorld world, const Yard *yard, double time, float sway) {
    const CrumpleBodyMirror mirror = {yard->mirrored, in_yard(0, 0.5, time - 2), {0, 0, 1}, {0}, 0,
                                      300, {0, -0.1f, 0}, {50, 0, 0, 0, 60, 0, 0, 0, 70}};
    const CrumplePose target = in_yard(time - 2.5, 0.5, 0);
    const CrumpleBodyWrite sweep = {yard->paddle, CRUMPLE_SET_TARGET, 0, target, {0}, {0}};
    const CrumpleJointTarget spin = {yard->motor, CRUMPLE_AXIS_ANGULAR_X, 0, 3 * sway, 0};
    const CrumpleJointTargetRotation reach = {yard->shoulder, {0.1f, 0.3f * sway, 0.2f, 1}, {0}, 0};
    OK(crumple_body_mirror(world, &mirror, 1, sizeof mirror));
    OK(write_body(world, sweep));
    OK(crumple_joint_set_targets(world, &spin, 1, sizeof spin));
    OK(crumple_joint_set_target_rotations(world, &reach, 1, sizeof reach));
}

#endif
