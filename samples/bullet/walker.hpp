// Crumple's character in Bullet's level, which it feels through queries alone.
#pragma once

#include "game.hpp"

// A body that the game moves, and that others make way for.
inline btRigidBody &add_kinematic(Engine &engine, btCollisionShape *shape,
                                  const btTransform &pose) {
    btRigidBody &body = engine.add(shape, 0, pose);
    body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    return body;
}

class Walker {
public:
    static constexpr float radius = 0.3f, half_height = 0.6f;

    Walker(Game &game, const btVector3 &feet)
        : game_(game),
          capsule_(add_kinematic(game.engine, new btCapsuleShape(radius, 2 * half_height),
                                 at(0, 0, 0))) {
        // Bullet's answers already have all that is mirrored, and its own capsule is no obstacle.
        settings_.mask = game.bridge.filter().mask;
        settings_.has_host_id = 1;
        settings_.host_id = id_of(capsule_);
        const crumple::Shape shape = must(crumple::Shape::capsule(radius, half_height));
        const CrumplePose pose = crumple::pose(feet.x(), feet.y(), feet.z());
        character_ = must(crumple::Character::create(game.world, shape, pose, settings_));
        place_capsule();
    }

    // Call it in each frame, once the bodies have advanced.
    CrumpleCharacterState walk(const btVector3 &velocity, float frame_time, uint32_t flags = 0) {
        wanted_ = velocity;
        return must(character_.drive(velocity.x(), velocity.y(), velocity.z(), frame_time, flags));
    }

    // Call it before each step of the bodies. Crumple only reports what a character does to a
    // host's things, so the forces are the game's to apply.
    void act_on_bodies() {
        place_capsule();
        CrumpleHit hits[CRUMPLE_MAX_CHARACTER_HITS];
        const uint32_t count = must(character_.read_hits(hits));
        const CrumpleCharacterState now = state();
        for (const CrumpleHit &hit : crumple::span(hits, count)) {
            if (hit.kind != CRUMPLE_HIT_HOST) continue;
            btRigidBody *body = btRigidBody::upcast(object_of(hit.user_data));
            if (!body || body->isStaticOrKinematicObject()) continue;
            body->activate();
            if (hit.user_data == now.ground_user_data) weigh_on(*body, hit);
            else push_ = {body, {-hit.normal[0], 0, -hit.normal[2]}, push_time};
        }
        if (push_.time > 0) push(*push_.body, push_.way.safeNormalize());
        push_.time -= fixed_dt;
    }

    CrumpleCharacterState state() const { return must(character_.state()); }
    btVector3 feet() const { return to_bullet(state().pose.position); }

private:
    // A pushed body gets ahead in one step and is caught up with in the next frames, so a push
    // outlasts its hit by this many seconds.
    static constexpr float push_time = 0.1f;

    struct Push {
        btRigidBody *body;
        btVector3 way;
        float time;
    };

    void place_capsule() {
        capsule_.setWorldTransform(to_bullet(must(character_.info()).shape_pose));
    }

    void weigh_on(btRigidBody &body, const CrumpleHit &hit) const {
        body.applyForce(game_.engine.world().getGravity() * settings_.mass,
                        to_bullet(hit.point) - body.getCenterOfMassPosition());
    }

    // Level, and no harder than gives the body the character's speed within a step.
    void push(btRigidBody &body, const btVector3 &way) const {
        const btScalar lag = (wanted_ - body.getLinearVelocity()).dot(way);
        body.applyCentralForce(way * btClamped(lag * body.getMass() / fixed_dt, 0.0f,
                                               settings_.strength));
    }

    Game &game_;
    btRigidBody &capsule_;
    crumple::CharacterSettings settings_;
    crumple::Character character_;
    btVector3 wanted_{0, 0, 0};
    Push push_{nullptr, {0, 0, 0}, 0};
};
