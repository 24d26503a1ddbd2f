// A mirror knows nothing of what holds its body up in Bullet. A load would press it away in every
// step, find it put back in the next, and so sink through it. These two stand in for what holds it.
#pragma once

#include "convert.hpp"

#include <algorithm>

// For one step, a joint in the place of one contact with a static object of Bullet's.
class Prop {
public:
    // `side` is 0 if the propped body is the manifold's first, and 1 if its second.
    Prop(CrumpleWorld world, CrumpleBody mirror, const btPersistentManifold &manifold, int side,
         int index, float dt) {
        const btManifoldPoint &contact = manifold.getContactPoint(index);
        const btVector3 points[] = {
            manifold.getBody0()->getWorldTransform() * contact.m_localPointA,
            manifold.getBody1()->getWorldTransform() * contact.m_localPointB};
        const btVector3 normal = contact.m_normalWorldOnB * (side == 0 ? 1.0f : -1.0f);
        const btScalar gap = normal.dot(points[side] - points[1 - side]);
        const btCollisionObject *body = side == 0 ? manifold.getBody0() : manifold.getBody1();
        arm_ = points[side] - body->getWorldTransform().getOrigin();

        // It stops only motion into the surface, and drags as Bullet's contact did.
        crumple::JointSettings axes;
        for (uint32_t &freedom : axes.freedom) freedom = CRUMPLE_FREEDOM_FREE;
        axes.freedom[CRUMPLE_AXIS_LINEAR_X] = CRUMPLE_FREEDOM_LIMITED;
        axes.min[CRUMPLE_AXIS_LINEAR_X] = -std::max(gap, btScalar(0));
        axes.max[CRUMPLE_AXIS_LINEAR_X] = 1e6f;
        axes.friction[CRUMPLE_AXIS_LINEAR_Y] = axes.friction[CRUMPLE_AXIS_LINEAR_Z] =
            contact.m_combinedFriction * std::max(contact.getAppliedImpulse(), btScalar(0)) / dt;
        const btTransform frame(shortestArcQuat({1, 0, 0}, normal), points[side]);
        joint_ =
            must(crumple::Joint::create(world, CrumpleBody(), mirror, to_crumple(frame), axes));
    }

    // Takes its share out of the force and torque on the mirror: Bullet's own contact gives that.
    void withhold(btVector3 &force, btVector3 &torque) const {
        const CrumpleJointInfo load = must(joint_.info());
        force -= to_bullet(load.force);
        torque -= to_bullet(load.torque) + arm_.cross(to_bullet(load.force));
    }

private:
    crumple::Joint joint_;
    btVector3 arm_;
};

// For a body that a joint, a spring or another body holds: as much of Crumple's last push as Bullet
// undid, it is expected to undo again. One of these serves one of the body's two velocities.
struct Brace {
    // The velocity to mirror.
    btVector3 braced(const btVector3 &now) {
        const btScalar undone = change.dot(before + change - now);
        const btScalar share = undone > 0 ? std::min(undone / change.length2(), btScalar(1)) : 0;
        before = now;
        return now - change * share;
    }

    // The velocity as the last step began, and what Crumple added to it.
    btVector3 before{0, 0, 0}, change{0, 0, 0};
};
