// Bullet answers Crumple's queries. Like Unity, it gives an overlap one direction and no point.
#pragma once

#include "convert.hpp"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <algorithm>

class BulletAnswers {
public:
    explicit BulletAnswers(btCollisionWorld &scene) : scene_(scene) {}

    void cast(const CrumpleHostQuery &query, crumple::HostAnswers &answers) {
        const btTransform from = to_bullet(query.pose);
        const btTransform to(from.getBasis(), from.getOrigin() + to_bullet(query.translation));
        if (query.shape == 0) return cast_ray(query, from.getOrigin(), to.getOrigin(), answers);

        // Bullet's sweep passes over what it is backing out of.
        for (const Found &inside : overlaps(query)) add(answers, *inside.object);
        Sweep sweep(query);
        scene_.convexSweepTest(Probe(query).shape(), from, to, sweep);
        for (const Found &touch : sweep.touches)
            put(add(answers, *touch.object).normal, touch.normal);
        if (sweep.first.object) add(answers, sweep.first, sweep.m_closestHitFraction);
    }

    void overlap(const CrumpleHostQuery &query, crumple::HostAnswers &answers) {
        for (const Found &inside : overlaps(query)) {
            CrumpleHostHit &hit = add(answers, *inside.object);
            hit.depth = inside.depth;
            put(hit.normal, inside.normal);
        }
    }

private:
    struct Found {
        const btCollisionObject *object;
        btVector3 point, normal;
        btScalar depth;
    };

    // A query's shape, as Bullet's.
    class Probe {
    public:
        explicit Probe(const CrumpleHostQuery &query)
            : kind_(query.shape), sphere_(query.radius),
              capsule_(query.radius, 2 * query.half_extents[1]),
              box_(to_bullet(query.half_extents)) {
            // Bullet rounds a box's edges by its margin.
            box_.setMargin(0.001f);
        }
        btConvexShape *shape() {
            if (kind_ == CRUMPLE_SHAPE_SPHERE) return &sphere_;
            return kind_ == CRUMPLE_SHAPE_BOX ? static_cast<btConvexShape *>(&box_) : &capsule_;
        }

    private:
        uint32_t kind_;
        btSphereShape sphere_;
        btCapsuleShape capsule_;
        btBoxShape box_;
    };

    // One of Bullet's callbacks, with a query's filter. Bullet's groups are the layers.
    template <class Callback> struct Filtered : Callback {
        template <class... Arguments>
        explicit Filtered(const CrumpleHostQuery &asked, const Arguments &...arguments)
            : Callback(arguments...), query(asked) {}

        bool needsCollision(btBroadphaseProxy *proxy) const override {
            const auto &object = *static_cast<const btCollisionObject *>(proxy->m_clientObject);
            const uint32_t kind = object.isKinematicObject() ? CRUMPLE_INCLUDE_KINEMATIC
                                  : object.isStaticObject()  ? CRUMPLE_INCLUDE_STATIC
                                                             : CRUMPLE_INCLUDE_DYNAMIC;
            const uint32_t needed =
                kind | (object.hasContactResponse() ? 0 : CRUMPLE_INCLUDE_SENSORS);
            const uint64_t *end = query.ignored_ids + query.ignored_id_count;
            return (uint32_t(proxy->m_collisionFilterGroup) & query.mask) != 0 &&
                   (query.include & needed) == needed &&
                   std::find(query.ignored_ids, end, id_of(object)) == end;
        }

        const CrumpleHostQuery &query;
    };

    // Keeps the first hit on the way, and apart from it all that are met at the very start.
    struct Sweep : Filtered<btCollisionWorld::ConvexResultCallback> {
        using Filtered::Filtered;

        btScalar addSingleResult(btCollisionWorld::LocalConvexResult &hit, bool in_world) override {
            const btMatrix3x3 &axes = hit.m_hitCollisionObject->getWorldTransform().getBasis();
            const Found found = {hit.m_hitCollisionObject, hit.m_hitPointLocal,
                                 in_world ? hit.m_hitNormalLocal : axes * hit.m_hitNormalLocal, 0};
            if (hit.m_hitFraction <= 0) {
                touches.push_back(found);
            } else if (hit.m_hitFraction <= m_closestHitFraction) {
                first = found;
                m_closestHitFraction = hit.m_hitFraction;
            }
            return m_closestHitFraction;
        }

        Found first = {nullptr, {0, 0, 0}, {0, 0, 0}, 0};
        std::vector<Found> touches;
    };

    // Keeps each object's deepest point. Bullet reports one object after another.
    struct Contacts : Filtered<btCollisionWorld::ContactResultCallback> {
        using Filtered::Filtered;

        btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *a, int,
                                 int, const btCollisionObjectWrapper *b, int, int) override {
            const bool swapped = b->getCollisionObject() == &probe;
            const Found found = {(swapped ? a : b)->getCollisionObject(), point.m_positionWorldOnB,
                                 point.m_normalWorldOnB * (swapped ? -1.0f : 1.0f),
                                 -point.getDistance()};
            if (found.depth < 0) return 0;
            if (deepest.empty() || deepest.back().object != found.object) deepest.push_back(found);
            if (found.depth > deepest.back().depth) deepest.back() = found;
            return 0;
        }

        btCollisionObject probe;
        std::vector<Found> deepest;
    };

    std::vector<Found> overlaps(const CrumpleHostQuery &query) {
        Probe probe(query);
        Contacts contacts(query);
        contacts.probe.setCollisionShape(probe.shape());
        contacts.probe.setWorldTransform(to_bullet(query.pose));
        scene_.contactTest(&contacts.probe, contacts);
        return std::move(contacts.deepest);
    }

    void cast_ray(const CrumpleHostQuery &query, const btVector3 &from, const btVector3 &to,
                  crumple::HostAnswers &answers) {
        Filtered<btCollisionWorld::ClosestRayResultCallback> ray(query, from, to);
        // The default may stop a centimetre short.
        ray.m_flags |= btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
        scene_.rayTest(from, to, ray);
        if (!ray.hasHit()) return;
        const Found found = {ray.m_collisionObject, ray.m_hitPointWorld, ray.m_hitNormalWorld, 0};
        add(answers, found, ray.m_closestHitFraction);
    }

    static CrumpleHostHit &add(crumple::HostAnswers &answers, const btCollisionObject &object) {
        CrumpleHostHit &hit = answers.add(id_of(object));
        hit.flags = CRUMPLE_HOST_HIT_POSE;
        hit.pose = to_crumple(object.getWorldTransform());
        hit.friction = object.getFriction();
        hit.restitution = object.getRestitution();
        if (const btRigidBody *body = btRigidBody::upcast(&object)) {
            put(hit.centre, body->getCenterOfMassPosition());
            put(hit.velocity, body->getLinearVelocity());
            put(hit.angular_velocity, body->getAngularVelocity());
        }
        return hit;
    }

    static void add(crumple::HostAnswers &answers, const Found &found, btScalar fraction) {
        CrumpleHostHit &hit = add(answers, *found.object);
        hit.flags |= CRUMPLE_HOST_HIT_POINT;
        hit.fraction = fraction;
        put(hit.point, found.point);
        put(hit.normal, found.normal);
    }

    btCollisionWorld &scene_;
};
