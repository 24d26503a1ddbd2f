// The rigid bodies: a wrecking ball swings through a wall, and rubble rolls down to a paddle.
#pragma once

#include "figures.hpp"

class Yard {
public:
    explicit Yard(CrumpleWorld world) : world_(world) {
        add("ground", must(Shape::plane(0, 1, 0)), crumple::pose(0, 0, 0), CRUMPLE_BODY_STATIC);
        add_wall();
        add_wrecking_ball();
        add_hill();
        add_paddle();
        rubble_.push_back(rock(1));
        rubble_.push_back(must(Shape::cylinder(0.15f, 0.13f)));
        rubble_.push_back(rock(2));
        rubble_.push_back(must(Shape::capsule(0.1f, 0.14f)));
        rubble_.push_back(must(Shape::sphere(0.15f)));
    }

    std::size_t body_count() const { return bodies_.size(); }
    std::size_t joint_count() const { return joints_.size(); }

    // Does what is due by this time.
    void run(double seconds) {
        if (seconds > 1.5) latch_ = crumple::Joint();
        for (; poured_ < 40 && poured_ < 7 * seconds; poured_++) {
            const double turn = 2.4 * poured_;
            const crumple::Double3 at{hill_x + 0.8 * std::sin(turn), 2.7, -4.2};
            add("rubble", rubble_[poured_ % rubble_.size()], stance(at, turn, 1.3 * turn));
            must(bodies_.back().set_velocity(0, 0, 1.5f));
        }
    }

private:
    using Shape = crumple::Shape;
    static constexpr double wall_x = -5, wall_z = -0.6, hill_x = 4.9;

    // A running bond, with half bricks at the ends of every other course.
    void add_wall() {
        const Shape whole = must(Shape::box(0.2f, 0.1f, 0.1f));
        const Shape half = must(Shape::box(0.1f, 0.1f, 0.1f));
        const int halves = 12;
        for (int course = 0; course < 9; course++) {
            for (int at = 0; at < halves;) {
                const int length = course % 2 && (at == 0 || at == halves - 1) ? 1 : 2;
                const double x = wall_x + 0.101 * (2 * at + length - halves);
                add("brick", length == 2 ? whole : half,
                    crumple::pose(x, 0.1 + 0.2 * course, wall_z));
                at += length;
            }
        }
    }

    // The chain starts drawn back, with the ball latched to the world.
    void add_wrecking_ball() {
        const double drawn = 1.0, link_length = 0.3;
        const crumple::Double3 hook{wall_x, 3.6, wall_z - 0.3};
        const auto along = [&](double metres) {
            return stance(reach(hook, metres, -drawn), 0, drawn);
        };
        const Shape post = must(Shape::box(0.07f, 1.8f, 0.07f));
        const Shape beam = must(Shape::box(1.7f, 0.07f, 0.09f));
        const CrumpleShapeChild gantry[] = {child(post, -1.55f, -1.8f, 0),
                                            child(post, 1.55f, -1.8f, 0), child(beam, 0, 0.07f, 0)};
        CrumpleBody above =
            add("gantry", must(Shape::compound(gantry)), stance(hook, 0), CRUMPLE_BODY_STATIC);

        const int links = 8;
        const Shape link = must(Shape::capsule(0.045f, 0.11f));
        for (int i = 0; i <= links; i++) {
            const double top = link_length * i;
            const CrumplePose middle = along(top + link_length / 2);
            const CrumpleBody below =
                i < links ? add("link", link, middle, CRUMPLE_BODY_DYNAMIC, 7800)
                          : add("wrecking ball", must(Shape::sphere(0.4f)), along(top + 0.4));
            joints_.push_back(join(above, below, along(top), must(crumple::ball_joint())));
            above = below;
        }
        latch_ = join({}, above, along(link_length * links + 0.4), must(crumple::fixed_joint()));
    }

    // A bumpy gully that falls towards +z. Its rim is at the ground, so that it looks solid.
    void add_hill() {
        const uint32_t columns = 16, rows = 21;
        std::vector<float> heights(columns * rows);
        for (uint32_t row = 1; row < rows; row++) {
            for (uint32_t column = 1; column < columns - 1; column++) {
                const double across = 2.0 * column / (columns - 1) - 1;
                const double left = 1 - 1.0 * row / (rows - 1);
                const double bumps = 0.05 * std::sin(1.3 * column) * std::sin(1.1 * row);
                const double banks = (0.6 * across * across + bumps) * std::sqrt(left);
                heights[row * columns + column] = static_cast<float>(2 * left + banks);
            }
        }
        crumple::Material scree;
        scree.friction = 0.2f;
        crumple::HeightFieldDesc desc;
        desc.columns = columns;
        desc.rows = rows;
        desc.spacing[0] = desc.spacing[1] = 0.2f;
        desc.heights = crumple::input(heights, CRUMPLE_FORMAT_F32);
        desc.materials = &scree;
        desc.material_count = 1;
        desc.material_stride = sizeof(CrumpleMaterial);
        add("hill", must(Shape::height_field(desc)), crumple::pose(hill_x - 1.5, 0, -5),
            CRUMPLE_BODY_STATIC);
    }

    // A motor turns it, in a pen at the foot of the hill.
    void add_paddle() {
        const Shape side = must(Shape::box(0.05f, 0.2f, 1.9f));
        const Shape end = must(Shape::box(1.6f, 0.2f, 0.05f));
        const CrumpleShapeChild pen[] = {child(side, -1.55f, 0, -0.4f),
                                         child(side, 1.55f, 0, -0.4f), child(end, 0, 0, 1.55f)};
        add("pen", must(Shape::compound(pen)), crumple::pose(hill_x, 0.2, 0.4),
            CRUMPLE_BODY_STATIC);

        const Shape blade = must(Shape::box(0.95f, 0.16f, 0.04f));
        const Shape hub = must(Shape::cylinder(0.12f, 0.3f));
        const CrumpleShapeChild parts[] = {child(blade, 0, 0, 0), child(hub, 0, 0.14f, 0)};
        const CrumpleBody paddle =
            add("paddle", must(Shape::compound(parts)), crumple::pose(hill_x, 0.19, 0.4));

        CrumpleJointSettings motor = must(crumple::hinge_joint(-INFINITY, INFINITY));
        motor.drive_max_force[CRUMPLE_AXIS_ANGULAR_X] = 3000;
        motor.drive_damping[CRUMPLE_AXIS_ANGULAR_X] = INFINITY;
        motor.drive_velocity[CRUMPLE_AXIS_ANGULAR_X] = 1.5f;
        // A hinge turns about its frame's x, so that is stood upright.
        const float root = std::sqrt(0.5f);
        const CrumplePose axle = crumple::pose(hill_x, 0.63, 0.4, 0, 0, root, root);
        joints_.push_back(join({}, paddle, axle, motor));
    }

    // The hull of points that spiral over a lumpy ball.
    static Shape rock(int seed) {
        std::vector<crumple::Double3> points;
        for (int i = 0; i < 16; i++) {
            const double y = (i - 7.5) / 8, ring = std::sqrt(1 - y * y), turn = 2.4 * i;
            const double size = 0.19 + 0.03 * std::sin(5.0 * seed * i);
            const double across = size * ring;
            points.push_back({across * std::cos(turn), size * y, across * std::sin(turn)});
        }
        return must(Shape::hull(crumple::input(points, CRUMPLE_FORMAT_F64X3)));
    }

    static CrumpleShapeChild child(CrumpleShape shape, float x, float y, float z) {
        return {shape, {x, y, z}, {0, 0, 0, 1}, 0};
    }

    CrumpleBody add(const char *name, const Shape &shape, const CrumplePose &pose,
                    uint32_t kind = CRUMPLE_BODY_DYNAMIC, float density = 2000) {
        crumple::MassDesc mass;
        mass.density = density;
        crumple::BodyDesc desc;
        desc.name = name;
        desc.shape = shape;
        desc.pose = pose;
        desc.kind = kind;
        desc.mass = &mass;
        bodies_.push_back(must(crumple::Body::create(world_, desc)));
        return bodies_.back();
    }

    crumple::Joint join(CrumpleBody first, CrumpleBody second, const CrumplePose &frame,
                        const CrumpleJointSettings &settings) const {
        return must(crumple::Joint::create(world_, first, second, frame, settings));
    }

    CrumpleWorld world_;
    std::vector<Shape> rubble_;
    std::vector<crumple::Body> bodies_;
    std::vector<crumple::Joint> joints_;
    crumple::Joint latch_;
    uint32_t poured_ = 0;
};
