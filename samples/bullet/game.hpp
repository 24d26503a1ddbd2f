// Stands for a game that runs on Bullet, and has added Crumple.
#pragma once

#include "bridge.hpp"

#include <memory>

inline btTransform at(btScalar x, btScalar y, btScalar z) {
    return btTransform(btQuaternion::getIdentity(), {x, y, z});
}

// Bullet's world, and all that it borrows.
class Engine {
public:
    Engine() : dispatcher_(&setup_), world_(&dispatcher_, &broadphase_, &solver_, &setup_) {}
    ~Engine() {
        for (const auto &joint : joints_) world_.removeConstraint(joint.get());
    }

    btDiscreteDynamicsWorld &world() { return world_; }

    // Takes the shape over. A mass of zero makes it static.
    btRigidBody &add(btCollisionShape *shape, btScalar mass, const btTransform &pose) {
        shapes_.emplace_back(shape);
        btVector3 inertia(0, 0, 0);
        if (mass > 0) shape->calculateLocalInertia(mass, inertia);
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
        info.m_startWorldTransform = pose;
        bodies_.emplace_back(new btRigidBody(info));
        world_.addRigidBody(bodies_.back().get());
        return *bodies_.back();
    }

    // Takes the joint over.
    template <class Joint> Joint &join(Joint *joint) {
        joints_.emplace_back(joint);
        world_.addConstraint(joint);
        return *joint;
    }

private:
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;
    std::vector<std::unique_ptr<btTypedConstraint>> joints_;
    btDefaultCollisionConfiguration setup_;
    btCollisionDispatcher dispatcher_;
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_;
};

struct Game {
    explicit Game(float gravity = 9.81f)
        : world(must(crumple::World::create())), bridge(engine.world(), world) {
        CrumpleWorldSettings settings = must(world.settings());
        settings.gravity[1] = -gravity;
        must(world.set_settings(settings));
        engine.world().setGravity({0, -gravity, 0});
    }

    // One of Crumple's own bodies.
    crumple::Body add(const crumple::Shape &shape, float mass, const btTransform &pose) {
        crumple::MassDesc weight;
        weight.given = CRUMPLE_GIVEN_MASS;
        weight.mass = mass;
        crumple::BodyDesc desc;
        desc.shape = shape;
        desc.mass = &weight;
        desc.pose = to_crumple(pose);
        return must(crumple::Body::create(world, desc));
    }

    Engine engine;
    crumple::World world;
    BulletBridge bridge;
};

// A square metre of Crumple's cloth, that hangs by its top edge from the x axis of a Bullet body.
class Banner {
public:
    static constexpr uint32_t side = 12;

    Banner(Game &game, const btRigidBody &pole) : game_(game), pole_(pole) {
        std::vector<uint32_t> indices, pins;
        for (uint32_t i = 0; i < side * side; i++) {
            points_.push_back(rest_point(i));
            if (i < side) pins.push_back(i);
            if (i / side + 1 < side && i % side + 1 < side)
                indices.insert(indices.end(), {i, i + side, i + 1, i + 1, i + side, i + side + 1});
        }
        crumple::ClothCookDesc cook;
        cook.positions = crumple::input(points_, CRUMPLE_FORMAT_F32X3);
        cook.indices = crumple::input(indices, CRUMPLE_FORMAT_U32);
        cook.pins = crumple::input(pins, CRUMPLE_FORMAT_U32);
        const crumple::ClothAsset asset = must(crumple::ClothAsset::cook(cook));
        crumple::ClothDesc desc;
        desc.asset = asset;
        desc.anchor = to_crumple(pole.getWorldTransform());
        cloth_ = must(crumple::Cloth::create(game.world, desc));
    }

    // In the pole's frame. The first `side` are pinned.
    static btVector3 rest_point(uint32_t i) {
        return btVector3(btScalar(i % side), -btScalar(i / side), 0) / (side - 1) -
               btVector3(0.5f, 0, 0);
    }

    // Call it before the frame's step of cloth, once the bodies have advanced.
    void follow() { must(cloth_.set_anchor(to_crumple(game_.bridge.drawn_pose(pole_)))); }

    const std::vector<btVector3> &points() {
        must(cloth_.read(crumple::output(points_, CRUMPLE_FORMAT_F32X3)));
        return points_;
    }

private:
    Game &game_;
    const btRigidBody &pole_;
    crumple::Cloth cloth_;
    std::vector<btVector3> points_;
};

// From 1/144 to 1/20 s, in no rhythm with the bodies' steps.
inline float uneven_frame_time(int frame) {
    const float times[] = {1 / 60.0f, 1 / 144.0f, 1 / 31.0f, 1 / 90.0f,
                           1 / 20.0f, 1 / 73.0f,  1 / 120.0f};
    return times[frame % 7];
}
