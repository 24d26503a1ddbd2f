// A car whose chassis is Bullet's body. Crumple gives it wheels, which feel for Bullet's ground.
#pragma once

#include "game.hpp"

#include <array>

class Car {
public:
    static constexpr btScalar mass = 1450;

    // `start` is on the ground under it.
    Car(Game &game, const btTransform &start)
        : game_(game), body_(game.engine.add(new btBoxShape({0.78f, 0.3f, 2.1f}), mass,
                                             start * btTransform(btMatrix3x3::getIdentity(), centre()))) {
        CrumpleVehicleSettings settings = must(crumple::vehicle_preset(CRUMPLE_VEHICLE_SALOON));
        // A Bullet body's frame is at its centre of mass.
        put(settings.frame_position, -centre());
        settings.mask = ~BulletBridge::mirror_layer;
        settings.has_host_id = 1;
        settings.host_id = id_of(body_);
        crumple::VehicleDesc desc;
        desc.name = "car";
        desc.chassis = game.bridge.hold_chassis(body_);
        desc.preset = CRUMPLE_VEHICLE_SALOON;
        desc.settings = &settings;
        vehicle = must(crumple::Vehicle::create(game.world, desc));
    }

    // One step of both engines.
    void step() {
        // Bullet answered for its loose things, and so must push them back itself.
        for (const CrumpleWheelState &wheel : wheels()) {
            if (wheel.ground_kind != CRUMPLE_HIT_HOST) continue;
            btRigidBody *ground = btRigidBody::upcast(object_of(wheel.ground_user_data));
            if (!ground || ground->isStaticOrKinematicObject()) continue;
            ground->activate();
            ground->applyForce(-to_bullet(wheel.force),
                               to_bullet(wheel.ground_point) - ground->getCenterOfMassPosition());
        }
        game_.bridge.step();
    }

    std::array<CrumpleWheelState, 4> wheels() const {
        std::array<CrumpleWheelState, 4> all;
        must(vehicle.read_wheels(all));
        return all;
    }

    btRigidBody &body() const { return body_; }

    crumple::Vehicle vehicle;

private:
    static btVector3 centre() { return {0, 0.53f, 0.2f}; }

    Game &game_;
    btRigidBody &body_;
};

// A static box of Bullet's, as grippy as asphalt, with its top's middle at a pose.
inline btRigidBody &pave(Game &game, btScalar half_width, btScalar half_length,
                         const btTransform &top) {
    btRigidBody &road =
        game.engine.add(new btBoxShape({half_width, 0.5f, half_length}), 0, top * at(0, -0.5f, 0));
    road.setFriction(1);
    return road;
}
