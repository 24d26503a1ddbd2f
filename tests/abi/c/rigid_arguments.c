// Bad input to shapes, bodies and joints gets a clear error, and changes nothing.
#include "rigid.h"

static CrumpleWorld world;
static CrumpleShape cube, square, made;
static CrumpleBody level, body, lift, mirrored, gone;
static CrumpleJoint joint;
static uint64_t before;

#define UNCHANGED(call, error, words) (FAILS(call, error, words), EXPECT(hash_of(world) == before))
#define REFUSED(call, words) UNCHANGED(call, INVALID_ARGUMENT, words)

// Spoils one field of a copy of `good`, which `call` knows as `it`.
#define SPOILED(Type, good, change, call, error, words) \
    do {                                                \
        Type it = good;                                 \
        it.change;                                      \
        UNCHANGED(call, error, words);                  \
    } while (0)

// Spoils the second element of a batch whose first would change the world.
#define SPOILED_BATCH(Type, function, good, change, error, words)         \
    do {                                                                  \
        Type batch[] = {good, good};                                      \
        batch[1].change;                                                  \
        UNCHANGED(function(world, batch, 2, sizeof(Type)), error, words); \
    } while (0)

static void begin(void) {
    world = make_world(9.81f);
    cube = make_cube();
    square = make_square();
    level = add_level(world, square);
    body = add_body(world, cube, 0, 1, 0);
    lift = place(world, cube, CRUMPLE_BODY_KINEMATIC, pose_at(3, 1, 0));
    mirrored = place(world, cube, CRUMPLE_BODY_MIRRORED, pose_at(6, 1, 0));
    gone = add_body(world, cube, 9, 1, 0);
    OK(crumple_body_destroy(world, gone));
    joint = create_joint(world, describe_joint(body, mirrored, pose_at(0, 0, 0), NULL));
    step(world, 5);
    before = hash_of(world);
}

static void shapes_are_checked(void) {
    const CrumpleMaterial bouncy = material_of(0.5f, 2, 0), unset = {0, 0, 0, 0};
    const float line[][3] = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}};
    const CrumpleInput points = input_of(line, 4, CRUMPLE_FORMAT_F32X3);
    CrumpleMaterial material;
    begin();
    REFUSED(crumple_shape_create_sphere(NAN, NULL, &made), "sphere.radius");
    REFUSED(crumple_shape_create_sphere(1, &bouncy, &made), "material.restitution");
    REFUSED(crumple_shape_create_sphere(1, &unset, &made), "material.struct_size");
    REFUSED(crumple_shape_create_sphere(1, NULL, NULL), "shape must not be null");
    REFUSED(crumple_shape_create_capsule(1, -1, NULL, &made), "capsule.half_height");
    REFUSED(crumple_shape_create_cylinder(0, 1, NULL, &made), "cylinder.radius");
    REFUSED(crumple_shape_create_box(1, 0, 1, NULL, &made), "half_extents");
    REFUSED(crumple_shape_create_plane(0, 0, 0, 0, NULL, &made), "plane.normal");
    REFUSED(crumple_shape_create_hull(NULL, NULL, &made), "points must not be null");
    REFUSED(crumple_shape_create_hull(&points, NULL, &made), "line");
    REFUSED(crumple_shape_create_scaled(make_ball(1), 1, 2, 1, &made), "one size");
    REFUSED(crumple_shape_get_material(cube, 1, &material, sizeof material), "part");
    SPOILED(CrumpleInput, points, count = UINT32_MAX, crumple_shape_create_hull(&it, NULL, &made),
            LIMIT_EXCEEDED, "points");

    const CrumpleShapeChild child = {cube, {0}, {0, 0, 0, 1}, 0};
#define CHILD(change, error, words)                                                      \
    SPOILED(CrumpleShapeChild, child, change,                                            \
            crumple_shape_create_compound(&it, 1, sizeof it, &made), error, words)
    CHILD(shape.id = body.id, INVALID_HANDLE, "children[0]");
    CHILD(shape = square, INVALID_ARGUMENT, "children[0]");
    CHILD(rotation[3] = 0, INVALID_ARGUMENT, "children[0].rotation");
    CHILD(reserved = 1, INVALID_ARGUMENT, "children[0].reserved");
    REFUSED(crumple_shape_create_compound(NULL, 0, 0, &made), "empty");
    EXPECT(made.id == 0);
}

static void meshes_and_height_fields_are_checked(void) {
    const uint32_t large[] = {0, 65536};
    const float heights[] = {0, 0, 0, 0};
    CrumpleHeightFieldDesc field;
    begin();
#define MESH(change, error, words)                                                             \
    SPOILED(CrumpleMeshDesc, describe_square(), change, crumple_shape_create_mesh(&it, &made), \
            error, words)
    MESH(indices.count = 5, INVALID_ARGUMENT, "mesh.indices.count must be a multiple of 3");
    MESH(indices.format = CRUMPLE_FORMAT_U8, INVALID_ARGUMENT, "mesh.indices.format");
    MESH(positions.count = 3, INVALID_ARGUMENT, "must be below 3");
    MESH(positions.count = UINT32_MAX, LIMIT_EXCEEDED, "mesh.positions");
    MESH(material_count = 1, INVALID_ARGUMENT, "mesh.materials must not be null");
    MESH(triangle_materials = input_of(large, 2, CRUMPLE_FORMAT_U32), INVALID_ARGUMENT,
         "mesh.triangle_materials[1]");
    MESH(reserved = large, INVALID_ARGUMENT, "mesh.reserved");

    OK(crumple_height_field_desc_init(&field, sizeof field));
    field.columns = field.rows = 2;
    field.heights = input_of(heights, 4, CRUMPLE_FORMAT_F32);
#define FIELD(change, error, words)                                                              \
    SPOILED(CrumpleHeightFieldDesc, field, change, crumple_shape_create_height_field(&it, &made), \
            error, words)
    FIELD(rows = 3, INVALID_ARGUMENT, "height_field.heights");
    FIELD(rows = UINT32_MAX, INVALID_ARGUMENT, "height_field.rows");
    FIELD(height_scale = NAN, INVALID_ARGUMENT, "height_field.height_scale");
    FIELD(holes = input_of(large, 2, CRUMPLE_FORMAT_U32), INVALID_ARGUMENT, "height_field.holes");
    FIELD(flags = 1, INVALID_ARGUMENT, "height_field.flags");
    EXPECT(made.id == 0);
}

static void bodies_are_checked(void) {
    CrumpleBodySettings settings;
    CrumpleMassDesc mass;
    CrumpleBody added = {0};
    begin();
#define BODY(change, error, words)                                                               \
    SPOILED(CrumpleBodyDesc, describe_body(cube, CRUMPLE_BODY_DYNAMIC, pose_at(0, 5, 0)), change, \
            crumple_body_create(world, &it, &added), error, words)
    BODY(shape.id = 0, INVALID_HANDLE, "the shape handle is null");
    BODY(shape = square, INVALID_ARGUMENT, "body.kind must be static or kinematic");
    BODY(kind = 0, INVALID_ARGUMENT, "body.kind");
    BODY(pose.position[1] = NAN, INVALID_ARGUMENT, "body.pose.position");
    BODY(angular_velocity[0] = INFINITY, INVALID_ARGUMENT, "body.angular_velocity");
    BODY(flags = CRUMPLE_OBJECT_COSMETIC, UNSUPPORTED, "cosmetic");
    BODY(reserved = 1, INVALID_ARGUMENT, "body.reserved");
    BODY(reserved_pointer = &added, INVALID_ARGUMENT, "body.reserved_pointer");
    EXPECT(added.id == 0);

    OK(crumple_body_settings_init(&settings, sizeof settings));
#define SETTINGS(change, words)                                                               \
    SPOILED(CrumpleBodySettings, settings, change, crumple_body_set_settings(world, body, &it), \
            INVALID_ARGUMENT, words)
    SETTINGS(sensor = 2, "body.sensor");
    SETTINGS(linear_damping = -1, "body.linear_damping");

    OK(crumple_mass_desc_init(&mass, sizeof mass));
#define MASS(change, words)                                                        \
    SPOILED(CrumpleMassDesc, mass, change, crumple_body_set_mass(world, body, &it), \
            INVALID_ARGUMENT, words)
    MASS(density = 0, "body.density");
    MASS(given = CRUMPLE_GIVEN_MASS, "body.mass must be above 0");
    MASS(given = CRUMPLE_GIVEN_INERTIA, "body.inertia");
    MASS(given = 8, "mass.given");

    REFUSED(crumple_body_set_kind(world, level, CRUMPLE_BODY_DYNAMIC), "body.kind");
    REFUSED(crumple_body_set_kind(world, body, 5), "body.kind");
    REFUSED(crumple_body_set_shape(world, body, square), "mesh");
    UNCHANGED(crumple_body_destroy(world, gone), INVALID_HANDLE, "destroyed");
    UNCHANGED(crumple_body_wake(make_world(0), body), INVALID_HANDLE, "never belonged");
}

static void one_bad_element_fails_a_whole_batch(void) {
    begin();
    const uint32_t all = CRUMPLE_SET_POSE | CRUMPLE_SET_VELOCITY | CRUMPLE_SET_ANGULAR_VELOCITY;
    const CrumpleBodyWrite write = {body, all, 0, pose_at(1, 2, 3), {1}, {1}};
#define WRITE(change, error, words) \
    SPOILED_BATCH(CrumpleBodyWrite, crumple_body_write, write, change, error, words)
    WRITE(body = gone, INVALID_HANDLE, "writes[1]");
    WRITE(flags = 16, INVALID_ARGUMENT, "writes[1].flags");
    WRITE(flags = all | CRUMPLE_SET_TARGET, INVALID_ARGUMENT, "alone");
    WRITE(flags = CRUMPLE_SET_TARGET, INVALID_ARGUMENT, "kinematic");
    WRITE(pose.rotation[3] = 0, INVALID_ARGUMENT, "writes[1].pose.rotation");
    WRITE(angular_velocity[2] = NAN, INVALID_ARGUMENT, "writes[1].angular_velocity");
    WRITE(reserved = 1, INVALID_ARGUMENT, "writes[1].reserved");
    REFUSED(crumple_body_write(world, &write, 1, 8), "stride");
    REFUSED(crumple_body_write(world, NULL, 1, sizeof write), "writes must not be null");

    const CrumpleBodyLoad load = {body, CRUMPLE_LOAD_AT_POINT, 0, {1e10f}, {0}, {0}};
#define LOAD(change, error, words)                                                      \
    SPOILED_BATCH(CrumpleBodyLoad, crumple_body_add_forces, load, change, error, words); \
    SPOILED_BATCH(CrumpleBodyLoad, crumple_body_add_impulses, load, change, error, words)
    LOAD(body = gone, INVALID_HANDLE, "s[1]");
    LOAD(flags = 2, INVALID_ARGUMENT, "s[1].flags");
    LOAD(linear[1] = NAN, INVALID_ARGUMENT, "s[1].linear");
    LOAD(point[1] = INFINITY, INVALID_ARGUMENT, "s[1].point");
    LOAD(point[1] = 9e8, INVALID_ARGUMENT, "s[1].angular");

    const CrumpleBodyMirror mirror = {mirrored, pose_at(1, 2, 3), {1}, {1}, 0, 5, {0},
                                      {1, 0, 0, 0, 1, 0, 0, 0, 1}};
#define MIRROR(change, error, words) \
    SPOILED_BATCH(CrumpleBodyMirror, crumple_body_mirror, mirror, change, error, words)
    MIRROR(body = lift, INVALID_ARGUMENT, "mirrors[1].body must be of the kind");
    MIRROR(mass = 0, INVALID_ARGUMENT, "mass must be above 0");
    MIRROR(inertia[4] = -1, INVALID_ARGUMENT, "positive definite");
    MIRROR(velocity[0] = NAN, INVALID_ARGUMENT, "mirrors[1].velocity");
    MIRROR(pose.position[0] = 2e9, INVALID_ARGUMENT, "mirrors[1].pose.position");
    MIRROR(flags = 2, INVALID_ARGUMENT, "mirrors[1].flags");
}

static void a_failed_read_writes_and_takes_nothing(void) {
    CrumpleBodyState states[2];
    CrumpleBodyImpulse impulses[2];
    uint32_t count;
    begin();
    const CrumpleBody bodies[] = {mirrored, gone};
    memset(states, 0xAB, sizeof states);
    memset(impulses, 0xAB, sizeof impulses);
    UNCHANGED(crumple_body_read(world, bodies, states, 2, sizeof *states, 1), INVALID_HANDLE,
              "bodies[1]");
    UNCHANGED(crumple_body_read_impulses(world, bodies, impulses, 2, sizeof *impulses),
              INVALID_HANDLE, "bodies[1]");
    REFUSED(crumple_body_read(world, bodies, states, 1, sizeof *states, NAN), "blend");
    REFUSED(crumple_body_read(world, NULL, states, 1, sizeof *states, 1), "bodies");
    REFUSED(crumple_body_read_moved(world, states, 2, sizeof *states, 1, NULL), "count");
    REFUSED(crumple_body_read_impulses(world, bodies, NULL, 1, sizeof *impulses), "impulses");
    REFUSED(crumple_world_read_swept_bounds(world, CRUMPLE_SYSTEM_ALL, -1, NULL, 0, 0, &count),
            "dt");
    EXPECT(all_bytes(states, sizeof states, 0xAB) && all_bytes(impulses, sizeof impulses, 0xAB));

    // The hash would have seen an impulse taken.
    OK(crumple_body_read_impulses(world, bodies, impulses, 1, sizeof *impulses));
    EXPECT(hash_of(world) != before);
}

static void joints_are_checked(void) {
    CrumpleJointSettings settings;
    CrumpleJoint added = {0};
    begin();
#define JOINT(change, error, words)                                                      \
    SPOILED(CrumpleJointDesc, describe_joint(body, lift, pose_at(0, 0, 0), NULL), change, \
            crumple_joint_create(world, &it, &added), error, words)
    JOINT(bodies[1] = body, INVALID_ARGUMENT, "joint.bodies must differ");
    JOINT(bodies[0] = gone, INVALID_HANDLE, "body");
    JOINT(second_frame.rotation[0] = NAN, INVALID_ARGUMENT, "joint.second_frame.rotation");
    JOINT(space = 2, INVALID_ARGUMENT, "joint.space");
    JOINT(reserved = 1, INVALID_ARGUMENT, "joint.reserved");
    EXPECT(added.id == 0);

    REFUSED(crumple_joint_settings_init_hinge(&settings, sizeof settings, 1, -1), "angular[0].max");
    REFUSED(crumple_joint_settings_init_distance(&settings, sizeof settings, 0, 0), "distance");
    OK(crumple_joint_settings_init_ball(&settings, sizeof settings));
#define AXES(change, words)                                                                       \
    SPOILED(CrumpleJointSettings, settings, change, crumple_joint_set_settings(world, joint, &it), \
            INVALID_ARGUMENT, words)
    AXES(freedom[CRUMPLE_AXIS_DISTANCE] = 3, "joint.freedom[6]");
    AXES(friction[CRUMPLE_AXIS_LINEAR_Z] = -1, "joint.linear[2].friction");
    AXES(drive_target[CRUMPLE_AXIS_ANGULAR_Y] = NAN, "joint.angular[1].drive.target");
    AXES(collide = 2, "joint.collide");

    const CrumpleJointTarget target = {joint, CRUMPLE_AXIS_DISTANCE, 1, 1, 0};
#define TARGET(change, error, words) \
    SPOILED_BATCH(CrumpleJointTarget, crumple_joint_set_targets, target, change, error, words)
    TARGET(joint.id = body.id, INVALID_HANDLE, "targets[1]");
    TARGET(axis = CRUMPLE_AXIS_COUNT, INVALID_ARGUMENT, "targets[1].axis");
    TARGET(target = INFINITY, INVALID_ARGUMENT, "targets[1].target");

    const CrumpleJointTargetRotation turn = {joint, {0.6f, 0, 0, 0.8f}, {0}, 0};
#define TURN(change, words)                                                                    \
    SPOILED_BATCH(CrumpleJointTargetRotation, crumple_joint_set_target_rotations, turn, change, \
                  INVALID_ARGUMENT, words)
    TURN(rotation[1] = 9, "targets[1].rotation");
    TURN(velocity[2] = NAN, "targets[1].velocity");
}

int main(void) {
    RUN(shapes_are_checked);
    RUN(meshes_and_height_fields_are_checked);
    RUN(bodies_are_checked);
    RUN(one_bad_element_fails_a_whole_batch);
    RUN(a_failed_read_writes_and_takes_nothing);
    RUN(joints_are_checked);
    return 0;
}
