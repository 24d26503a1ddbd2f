// Shapes, bodies, joints and characters through the C++ wrapper.
#include "../c/rigid.h"

#include <crumple.hpp>
#include <vector>

static_assert(!std::is_copy_constructible<crumple::Shape>::value, "an owner is unique");
static_assert(std::is_nothrow_move_constructible<crumple::Body>::value, "vectors can move it");
static_assert(!std::is_convertible<crumple::Joint &, CrumpleBody>::value, "handles are typed");

namespace {

using crumple::Body;
using crumple::Joint;
using crumple::Shape;
using crumple::pose;

template <class T> T take(crumple::Result<T> result) {
    EXPECT(result);
    return *std::move(result);
}

uint32_t kind_of(crumple::Result<Shape> shape) { return take(shape->info()).kind; }

void each_shape_is_made_and_its_owner_destroys_it() {
    const std::vector<float> heights(4, 0.5f);
    const float points[][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const CrumpleInput corners = crumple::input(points, CRUMPLE_FORMAT_F32X3);
    crumple::HeightFieldDesc field;
    field.columns = field.rows = 2;
    field.heights = crumple::input(heights, CRUMPLE_FORMAT_F32);
    crumple::Material steel;
    steel.user_id = 4;
    Shape box = take(Shape::box(1, 2, 3, steel));
    const CrumpleShapeChild children[] = {{box, {}, {0, 0, 0, 1}, 0}};

    EXPECT(kind_of(Shape::sphere(1)) == CRUMPLE_SHAPE_SPHERE);
    EXPECT(kind_of(Shape::capsule(1, 0)) == CRUMPLE_SHAPE_CAPSULE);
    EXPECT(kind_of(Shape::cylinder(1, 1)) == CRUMPLE_SHAPE_CYLINDER);
    EXPECT(kind_of(Shape::hull(corners)) == CRUMPLE_SHAPE_HULL);
    EXPECT(kind_of(Shape::compound(children)) == CRUMPLE_SHAPE_COMPOUND);
    EXPECT(kind_of(Shape::plane(0, 0, 1)) == CRUMPLE_SHAPE_PLANE);
    EXPECT(kind_of(Shape::mesh(describe_square())) == CRUMPLE_SHAPE_MESH);
    EXPECT(kind_of(Shape::height_field(field)) == CRUMPLE_SHAPE_HEIGHT_FIELD);
    NEAR(take(box.scaled(1, 1, 0.5f)->info()).volume, 24, 1e-4);
    EXPECT(Shape::sphere(-1).code() == CRUMPLE_ERROR_INVALID_ARGUMENT);

    std::vector<char> bytes;
    EXPECT(box.save(bytes));
    box = take(Shape::load(bytes.data(), bytes.size()));
    EXPECT(take(box.material()).user_id == 4);
    FAILS(crumple_shape_destroy(children[0].shape), INVALID_HANDLE, "shape");
}

void a_box_lands_and_is_read() {
    crumple::World world = take(crumple::World::create());
    const Shape ground = take(Shape::plane(0, 1, 0)), cube = take(Shape::box(0.5f, 0.5f, 0.5f));
    const Body floor = take(Body::create(world, ground, pose(0, 0, 0), CRUMPLE_BODY_STATIC));
    Body box = take(Body::create(world, cube, pose(0, 1, 0)));

    const CrumpleBody both[] = {floor, box};
    CrumpleBodyState states[3] = {};
    EXPECT(world.step(0.01f) && take(crumple::read_moved_bodies(world, states)) == 1);
    step(world, 120);
    EXPECT(crumple::read_bodies(world, both, states) && states[2].body.id == 0);
    NEAR(states[1].pose.position[1], 0.5, 0.002);

    CrumpleContactEvent contacts[4];
    CrumpleSweptBounds swept[1];
    EXPECT(take(crumple::read_contact_events(world, contacts)).taken >= 1);
    EXPECT(contacts[0].kind == CRUMPLE_CONTACT_EVENT_BEGIN);
    EXPECT(take(crumple::read_body_events(world, {})).left == 0);
    EXPECT(take(crumple::read_swept_bounds(world, 0.1f, swept)) == 1 && swept[0].asleep == 1);
    EXPECT(box.wake() && take(box.state()).asleep == 0);
}

void a_body_is_changed_pushed_and_mirrored() {
    crumple::World world = take(crumple::World::create());
    const Shape ball = take(Shape::sphere(1)), cube = take(Shape::box(1, 1, 1));
    Body body = take(Body::create(world, ball, pose(0, 0, 0)));
    crumple::BodySettings settings = take(body.settings());
    crumple::MassDesc mass = take(body.mass());
    settings.gravity_scale = 0;
    mass.given = CRUMPLE_GIVEN_MASS;
    mass.mass = 2;
    EXPECT(body.set_settings(settings) && body.set_mass(mass) && body.set_shape(cube));
    EXPECT(kind_of(body.shape()) == CRUMPLE_SHAPE_BOX);

    EXPECT(body.teleport(pose(5, 0, 0)) && body.set_velocity(0, 1, 0));
    EXPECT(body.add_impulse(0, 4, 0) && body.add_force(0, 0, 20) && world.step(0.1f));
    EXPECT(body.set_angular_velocity(7, 0, 0));
    const CrumpleBodyInfo info = take(body.info());
    EXPECT(info.pose.position[0] == 5 && info.angular_velocity[0] == 7);
    NEAR(info.velocity[1], 3, 1e-5);
    NEAR(info.velocity[2], 1, 1e-4);

    EXPECT(!body.move_to(pose(6, 0, 0)) && body.set_kind(CRUMPLE_BODY_KINEMATIC));
    EXPECT(body.move_to(pose(6, 0, 0)) && world.step(0.1f));
    NEAR(take(body.state(0.5f)).pose.position[0], 5.5, 1e-9);

    const CrumpleBody bodies[] = {body};
    const CrumpleBodyMirror mirrors[] = {
        {body, pose(0, 9, 0), {}, {}, CRUMPLE_MIRROR_KEEP_MASS, 0, {}, {}}};
    CrumpleBodyImpulse impulses[1];
    EXPECT(body.set_kind(CRUMPLE_BODY_MIRRORED) && crumple::mirror_bodies(world, mirrors));
    EXPECT(body.add_impulse(3, 0, 0) && crumple::read_impulses(world, bodies, impulses));
    EXPECT(impulses[0].linear[0] == 3 && take(body.state()).pose.position[1] == 9);
}

void a_door_is_driven_open_and_torn_off() {
    crumple::World world = take(crumple::World::create());
    const Shape panel = take(Shape::box(0.5f, 0.5f, 0.02f));
    const Body door = take(Body::create(world, panel, pose(0, -0.5, 0)));
    crumple::JointSettings axes = take(crumple::hinge_joint(-1, 1));
    axes.drive_max_force[CRUMPLE_AXIS_ANGULAR_X] = 1e3f;
    axes.drive_compliance[CRUMPLE_AXIS_ANGULAR_X] = 1e-5f;
    axes.drive_damping[CRUMPLE_AXIS_ANGULAR_X] = 1e4f;
    Joint hinge = take(Joint::create(world, {}, door, pose(0, 0, 0), axes));

    EXPECT(hinge.set_target(CRUMPLE_AXIS_ANGULAR_X, 0.5f));
    step(world, 90);
    NEAR(take(hinge.info()).coordinates[CRUMPLE_AXIS_ANGULAR_X], 0.5, 0.01);
    EXPECT(hinge.set_target_rotation(0.6f, 0, 0, 0.8f));
    axes = take(hinge.settings());
    NEAR(axes.drive_target[CRUMPLE_AXIS_ANGULAR_X], 2 * asin(0.6), 1e-6);

    CrumpleJointEvent events[2];
    axes.break_force = 1;
    EXPECT(hinge.set_settings(axes) && world.step(0.02f));
    EXPECT(take(crumple::read_joint_events(world, events)).taken == 1);
    hinge = Joint();
    FAILS(crumple_joint_destroy(world, events[0].joint), INVALID_HANDLE, "joint");
}

void each_preset_frees_its_own_axes() {
    EXPECT(crumple::fixed_joint()->freedom[CRUMPLE_AXIS_ANGULAR_Z] == CRUMPLE_FREEDOM_LOCKED);
    EXPECT(take(crumple::ball_joint()).freedom[CRUMPLE_AXIS_ANGULAR_Z] == CRUMPLE_FREEDOM_FREE);
    EXPECT(crumple::slider_joint(1, 2)->max[CRUMPLE_AXIS_LINEAR_X] == 2);
    EXPECT(crumple::distance_joint(1, 2)->min[CRUMPLE_AXIS_DISTANCE] == 1);
    EXPECT(crumple::cone_joint(1, 2, 0, 0)->min[CRUMPLE_AXIS_ANGULAR_Z] == -2);
    EXPECT(!crumple::hinge_joint(0, 4));
}

void a_character_walks_crouches_and_turns() {
    const float dt = 1.0f / 60;
    const crumple::World world = take(crumple::World::create());
    const Shape plane = take(Shape::plane(0, 1, 0)), ball = take(Shape::sphere(0.3f));
    const Shape capsule = take(Shape::capsule(0.3f, 0.6f));
    const Body ground = take(Body::create(world, plane, pose(0, 0, 0), CRUMPLE_BODY_STATIC));
    const Body roof = take(Body::create(world, ball, pose(4, 1.5, 0), CRUMPLE_BODY_STATIC));
    crumple::CharacterSettings settings;
    settings.acceleration = 600;
    crumple::Character hero = take(crumple::Character::create(world, capsule, pose(0, 1, 0)));
    EXPECT(hero.set_settings(settings) && take(hero.settings()).acceleration == 600);

    CrumpleHit hits[CRUMPLE_MAX_CHARACTER_HITS];
    NEAR(take(hero.move(0, -2, 0, dt)).pose.position[1], 0, 1e-4);
    EXPECT(take(hero.read_hits(hits)) == 1 && hits[0].body.id == CrumpleBody(ground).id);
    NEAR(take(hero.drive(0, 0, 3, dt)).motor_velocity[2], 3, 1e-5);
    EXPECT(take(hero.drive(0, 0, 0, dt, CRUMPLE_MOVE_JUMP)).footing == CRUMPLE_FOOTING_AIR);
    EXPECT(hero.set_motor_velocity(1, 2, 3) && take(hero.state()).motor_velocity[1] == 2);

    EXPECT(take(hero.resize(ball)) && kind_of(hero.shape()) == CRUMPLE_SHAPE_SPHERE);
    EXPECT(hero.teleport(pose(4, 0, 0)) && !take(hero.resize(capsule)));
    EXPECT(hero.set_rotation(0, 1, 0, 0) && take(hero.state()).pose.rotation[1] == 1);
    EXPECT(hero.set_up(1, 0, 0) && take(hero.info()).up[0] > 0.999f);
    EXPECT(take(crumple::read_character_events(world, {})).left == 0);

    const crumple::Character other = take(crumple::Character::create(world, ball, pose(9, 0, 0)));
    const CrumpleCharacterMove moves[] = {{hero, 0, 0, {}, {}}, {other, 0, 0, {1, 0, 0}, {}}};
    CrumpleCharacterState one[1];
    EXPECT(!crumple::move_characters(world, moves, dt, one));
    EXPECT(crumple::move_characters(world, moves, dt));
    NEAR(take(other.state()).pose.position[0], 10, 1e-5);
}

} // namespace

int main() {
    RUN(each_shape_is_made_and_its_owner_destroys_it);
    RUN(a_box_lands_and_is_read);
    RUN(a_body_is_changed_pushed_and_mirrored);
    RUN(a_door_is_driven_open_and_torn_off);
    RUN(each_preset_frees_its_own_axes);
    RUN(a_character_walks_crouches_and_turns);
}
