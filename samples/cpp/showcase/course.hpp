// The characters: runners take stairs, a jump and a slope, a porter pushes crates, and two ride a
// turntable that rises and falls.
#pragma once

#include "figures.hpp"

class Course {
public:
    explicit Course(CrumpleWorld world)
        : world_(world), figure_(must(Shape::capsule(0.22f, 0.55f))) {
        add_track();
        add_crates();
        turntable_ = bodies_.size();
        add("turntable", must(Shape::cylinder(0.9f, 0.06f)), turntable_pose(0),
            CRUMPLE_BODY_KINEMATIC);

        for (const double x : {-6.9, -5.2, -0.4}) enter("runner", {x, x < -6 ? 0 : deck, far_z}, 3);
        enter("porter", {3.1, 0, near_z}, 0.45f);
        for (const double side : {-0.55, 0.55}) enter("rider", {table_x + side, 0.12, table_z}, 0);
    }

    std::size_t character_count() const { return characters_.size(); }

    // Moves everyone in one call, for a frame that ends at this time.
    void run(double seconds, float frame_time) {
        must(bodies_[turntable_].move_to(turntable_pose(seconds)));
        for (std::size_t i = 0; i < runners; i++) steer(moves_[i], states_[i], goals_[i]);
        must(crumple::move_characters(world_, moves_, frame_time, states_));
    }

private:
    using Shape = crumple::Shape;
    static constexpr std::size_t runners = 3;
    static constexpr double far_z = 4.3, near_z = 5.7, table_x = 4.9, table_z = 3.9;
    // The height of the landings, and where the gap between them begins and ends.
    static constexpr double deck = 0.72, brink = -3.4, beyond = -1.9;

    // Round a loop, with a jump at the brink.
    static void steer(CrumpleCharacterMove &move, const CrumpleCharacterState &state,
                      std::size_t &goal) {
        const double loop[][2] = {{2.2, far_z}, {2.2, near_z}, {-7, near_z}, {-7, far_z}};
        const double *feet = state.pose.position;
        const double x = loop[goal][0] - feet[0], z = loop[goal][1] - feet[2];
        const double distance = std::hypot(x, z), speed = 3;
        move.velocity[0] = static_cast<float>(speed * x / distance);
        move.velocity[2] = static_cast<float>(speed * z / distance);
        const bool jumps = goal == 0 && feet[0] > brink - 0.3 && feet[0] < brink;
        move.flags = CRUMPLE_MOVE_DRIVEN | (jumps ? CRUMPLE_MOVE_JUMP : 0);
        if (distance < 0.2) goal = (goal + 1) % 4;
    }

    static CrumplePose turntable_pose(double seconds) {
        return stance({table_x, 0.06 + 0.45 * (1 - std::cos(1.5 * seconds)), table_z}, seconds);
    }

    void add_track() {
        for (int step = 0; step < 4; step++) {
            const double left = -6.2 + 0.35 * step, top = deck * (step + 1) / 4;
            add_prism("stair", left, step < 3 ? left + 0.35 : brink, top, top);
        }
        add_prism("landing", beyond, -0.2, deck, deck);
        add_prism("slope", -0.2, 1.5, deck, 0);
    }

    void add_crates() {
        const Shape crate = must(Shape::box(0.25f, 0.25f, 0.25f));
        for (const crumple::Double3 at : {crumple::Double3{3.8, 0.25, near_z},
                                          {4.5, 0.25, near_z + 0.1},
                                          {4.5, 0.75, near_z + 0.05}})
            add("crate", crate, stance(at, 0), CRUMPLE_BODY_DYNAMIC);
    }

    // A piece of the track, with a height at each end.
    void add_prism(const char *name, double left, double right, double first, double last) {
        std::vector<crumple::Double3> points;
        for (const double z : {-0.5, 0.5})
            points.insert(points.end(),
                          {{left, 0, z}, {left, first, z}, {right, 0, z}, {right, last, z}});
        add(name, must(Shape::hull(crumple::input(points, CRUMPLE_FORMAT_F64X3))),
            crumple::pose(0, 0, far_z), CRUMPLE_BODY_STATIC);
    }

    void add(const char *name, const Shape &shape, const CrumplePose &pose, uint32_t kind) {
        crumple::MassDesc wood;
        wood.density = 120;
        crumple::BodyDesc desc;
        desc.name = name;
        desc.shape = shape;
        desc.pose = pose;
        desc.kind = kind;
        desc.mass = &wood;
        bodies_.push_back(must(crumple::Body::create(world_, desc)));
    }

    // It walks along x at this speed, unless it is steered.
    void enter(const char *name, crumple::Double3 feet, float speed) {
        crumple::CharacterDesc desc;
        desc.name = name;
        desc.shape = figure_;
        desc.pose = stance(feet, 0);
        characters_.push_back(must(crumple::Character::create(world_, desc)));
        moves_.push_back({characters_.back(), CRUMPLE_MOVE_DRIVEN, 0, {}, {speed, 0, 0}});
        states_.push_back(must(characters_.back().state()));
    }

    CrumpleWorld world_;
    Shape figure_;
    std::vector<crumple::Body> bodies_;
    std::size_t turntable_;
    std::vector<crumple::Character> characters_;
    std::vector<CrumpleCharacterMove> moves_;
    std::vector<CrumpleCharacterState> states_;
    std::size_t goals_[runners] = {};
};
