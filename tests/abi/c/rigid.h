// What the tests of shapes, bodies and joints share.
#ifndef RIGID_H
#define RIGID_H

#include "support.h"

#define GRAVITY 9.81
#define FRAME (1.0 / 60)

static const CrumpleBody THE_WORLD = {0};

static inline CrumpleWorld make_world(float gravity) {
    CrumpleWorld world;
    CrumpleWorldSettings settings;
    CrumpleWorldDesc desc = describe_world();
    OK(crumple_world_settings_init(&settings, sizeof settings));
    settings.gravity[1] = -gravity;
    desc.settings = &settings;
    OK(crumple_world_create(&desc, &world));
    return world;
}

static inline CrumpleMaterial material_of(float friction, float restitution, uint32_t user_id) {
    const CrumpleMaterial material = {sizeof material, friction, restitution, user_id};
    return material;
}

// A cube of 1 m: 1000 kg, with an inertia of 1000 / 6.
static inline CrumpleShape make_cube(void) {
    CrumpleShape shape;
    OK(crumple_shape_create_box(0.5f, 0.5f, 0.5f, NULL, &shape));
    return shape;
}

static inline CrumpleShape make_ball(float radius) {
    CrumpleShape shape;
    OK(crumple_shape_create_sphere(radius, NULL, &shape));
    return shape;
}

// A level square of 20 m about the origin. Triangle 0 is where z is above x.
static inline CrumpleMeshDesc describe_square(void) {
    static const float CORNERS[][3] = {{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {10, 0, -10}};
    static const uint16_t TRIANGLES[] = {0, 1, 2, 0, 2, 3};
    CrumpleMeshDesc desc;
    OK(crumple_mesh_desc_init(&desc, sizeof desc));
    desc.positions = input_of(CORNERS, 4, CRUMPLE_FORMAT_F32X3);
    desc.indices = input_of(TRIANGLES, 6, CRUMPLE_FORMAT_U16);
    return desc;
}

static inline CrumpleShape make_square(void) {
    CrumpleShape shape;
    const CrumpleMeshDesc desc = describe_square();
    OK(crumple_shape_create_mesh(&desc, &shape));
    return shape;
}

static inline CrumpleBodyDesc describe_body(CrumpleShape shape, uint32_t kind, CrumplePose pose) {
    CrumpleBodyDesc desc;
    OK(crumple_body_desc_init(&desc, sizeof desc));
    desc.shape = shape;
    desc.kind = kind;
    desc.pose = pose;
    return desc;
}

static inline CrumpleBody create_body(CrumpleWorld world, CrumpleBodyDesc desc) {
    CrumpleBody body;
    OK(crumple_body_create(world, &desc, &body));
    return body;
}

static inline CrumpleBody place(CrumpleWorld world, CrumpleShape shape, uint32_t kind,
                                CrumplePose pose) {
    return create_body(world, describe_body(shape, kind, pose));
}

static inline CrumpleBody add_body(CrumpleWorld world, CrumpleShape shape, double x, double y,
                                   double z) {
    return place(world, shape, CRUMPLE_BODY_DYNAMIC, pose_at(x, y, z));
}

static inline CrumpleBody add_level(CrumpleWorld world, CrumpleShape shape) {
    return place(world, shape, CRUMPLE_BODY_STATIC, pose_at(0, 0, 0));
}

static inline CrumpleBodyInfo body_info(CrumpleWorld world, CrumpleBody body) {
    CrumpleBodyInfo info;
    OK(crumple_body_get_info(world, body, &info, sizeof info));
    return info;
}

static inline CrumpleResult write_body(CrumpleWorld world, CrumpleBodyWrite write) {
    return crumple_body_write(world, &write, 1, sizeof write);
}

static inline CrumpleJointDesc describe_joint(CrumpleBody first, CrumpleBody second,
                                              CrumplePose frame,
                                              const CrumpleJointSettings *settings) {
    CrumpleJointDesc desc;
    OK(crumple_joint_desc_init(&desc, sizeof desc));
    desc.settings = settings;
    desc.bodies[0] = first;
    desc.bodies[1] = second;
    desc.first_frame = desc.second_frame = frame;
    desc.space = CRUMPLE_SPACE_WORLD;
    return desc;
}

static inline CrumpleJoint create_joint(CrumpleWorld world, CrumpleJointDesc desc) {
    CrumpleJoint joint;
    OK(crumple_joint_create(world, &desc, &joint));
    return joint;
}

static inline CrumpleJointInfo joint_info(CrumpleWorld world, CrumpleJoint joint) {
    CrumpleJointInfo info;
    OK(crumple_joint_get_info(world, joint, &info, sizeof info));
    return info;
}

#endif
