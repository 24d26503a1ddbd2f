// Joins a Crumple world to a Bullet one: mirrors Bullet's bodies where Crumple's may meet them,
// hands the impulses back, and has Bullet answer queries.
#pragma once

#include "answers.hpp"
#include "holds.hpp"

#include <cmath>
#include <map>

// The step of both engines' bodies, in seconds.
constexpr float fixed_dt = 1.0f / 50;

// Declare it after both worlds, and before any joint to one of its mirrors.
class BulletBridge {
public:
    // Every mirror is on this layer alone.
    static constexpr uint32_t mirror_layer = 1u << 31;

    BulletBridge(btDynamicsWorld &engine, crumple::World &world)
        : engine_(engine), world_(world), answers_(engine) {
        must(crumple::set_host(world_, crumple::HostDesc::of(answers_)));
        filter_.mask = ~mirror_layer;
    }
    BulletBridge(const BulletBridge &) = delete;
    BulletBridge &operator=(const BulletBridge &) = delete;
    ~BulletBridge() { must(crumple::clear_host(world_)); }

    // One step of both engines' bodies.
    void step() {
        find_near();
        write_mirrors();
        prop_mirrors();
        must(world_.step(fixed_dt, CRUMPLE_STAGE_BODIES));
        return_impulses();
        engine_.stepSimulation(fixed_dt, 0);
        // Bullet leaves its boxes where the step began, and queries need them where it ended.
        engine_.updateAabbs();
        must(world_.step(fixed_dt, CRUMPLE_STAGE_CHARACTERS));
    }

    // Takes as many steps as a frame of any length has room for, and calls `prepare` before each.
    template <class Prepare> void advance(float frame_time, Prepare prepare) {
        for (unspent_ += frame_time; unspent_ >= fixed_dt; unspent_ -= fixed_dt) {
            prepare();
            step();
        }
    }
    void advance(float frame_time) {
        advance(frame_time, [] {});
    }

    // Where a body is drawn in this frame, which ends between two steps.
    btTransform drawn_pose(const btRigidBody &body) const {
        btTransform pose;
        btTransformUtil::integrateTransform(body.getWorldTransform(), body.getLinearVelocity(),
                                            body.getAngularVelocity(), unspent_, pose);
        return pose;
    }

    // Mirrors an object from now on, however far off it is: to join it, or to drive it.
    CrumpleBody hold(btCollisionObject &object) {
        Link &link = mirror(object);
        link.held = true;
        return link.body;
    }

    // Holds a body as a vehicle's chassis. Crumple foresees its weight and knows what bears it, so
    // it takes no props and no brace.
    CrumpleBody hold_chassis(btRigidBody &body) {
        mirror(body).is_chassis = true;
        return hold(body);
    }

    // Call it before an object leaves Bullet's world, and after its shape or kind has changed.
    void forget(const btCollisionObject &object) { links_.erase(key_of(object)); }

    // Finds Crumple's own bodies and Bullet's, and none twice.
    const CrumpleFilter &filter() const { return filter_; }

    std::size_t mirror_count() const {
        std::size_t count = 0;
        for (const auto &entry : links_) count += bool(entry.second.body);
        return count;
    }

private:
    // How much further than a step's motion a mirror is kept, in metres.
    static constexpr btScalar spare_reach = 0.1f;

    // The shape outlasts the body, so that a level is converted once.
    struct Link {
        btCollisionObject *object = nullptr;
        crumple::Shape shape;
        crumple::Body body;
        bool held = false, wanted = false, is_chassis = false;
        Brace linear, angular;
        std::vector<Prop> props;
    };

    // Bullet counts these up, so unlike addresses they give each run the same order.
    static int key_of(const btCollisionObject &object) {
        return object.getBroadphaseHandle()->getUid();
    }

    static btRigidBody *if_dynamic(btCollisionObject &object) {
        return object.isStaticOrKinematicObject() ? nullptr : btRigidBody::upcast(&object);
    }

    Link &mirror(btCollisionObject &object) {
        Link &link = links_[key_of(object)];
        link.object = &object;
        link.wanted = true;
        if (!link.shape) {
            crumple::Material material;
            material.friction = object.getFriction();
            material.restitution = object.getRestitution();
            link.shape = to_crumple(*object.getCollisionShape(), material);
        }
        if (!link.body) {
            link.linear = link.angular = Brace();
            crumple::BodySettings settings;
            settings.layers = mirror_layer;
            crumple::BodyDesc desc;
            desc.settings = &settings;
            desc.shape = link.shape;
            desc.user_data = id_of(object);
            desc.pose = to_crumple(object.getWorldTransform());
            desc.kind = if_dynamic(object)           ? CRUMPLE_BODY_MIRRORED
                        : object.isKinematicObject() ? CRUMPLE_BODY_KINEMATIC
                                                     : CRUMPLE_BODY_STATIC;
            link.body = must(crumple::Body::create(world_, desc));
        }
        return link;
    }

    // Mirrors what may meet one of Crumple's bodies in this step, and nothing else.
    void find_near() {
        struct Finder : btBroadphaseAabbCallback {
            explicit Finder(BulletBridge &owner) : bridge(owner) {}
            bool process(const btBroadphaseProxy *proxy) override {
                auto &object = *static_cast<btCollisionObject *>(proxy->m_clientObject);
                if (object.hasContactResponse()) bridge.mirror(object);
                return true;
            }
            BulletBridge &bridge;
        } finder(*this);

        const auto read = [this] {
            const uint32_t systems =
                CRUMPLE_SYSTEM_BODIES | CRUMPLE_SYSTEM_RAGDOLLS | CRUMPLE_SYSTEM_DESTRUCTION;
            return must(crumple::read_swept_bounds(world_, fixed_dt, bounds_, systems));
        };
        const std::size_t room = bounds_.size();
        bounds_.resize(read());
        if (bounds_.size() > room) read();

        const btVector3 reach = btVector3(1, 1, 1) * (top_speed() * fixed_dt + spare_reach);
        for (auto &entry : links_) entry.second.wanted = entry.second.held;
        for (const CrumpleSweptBounds &box : bounds_)
            engine_.getBroadphase()->aabbTest(to_bullet(box.min) - reach,
                                              to_bullet(box.max) + reach, finder);
        for (auto &entry : links_)
            if (!entry.second.wanted) entry.second.body = crumple::Body();
    }

    // Crumple's boxes hold its own bodies' motion. This bounds that of Bullet's towards them.
    btScalar top_speed() const {
        btScalar top = 0;
        for (int i = 0; i < engine_.getNumCollisionObjects(); i++)
            if (const btRigidBody *body = btRigidBody::upcast(engine_.getCollisionObjectArray()[i]))
                top = std::max(top, body->getLinearVelocity().length());
        return top;
    }

    template <class Write> static Write motion_of(const Link &link) {
        Write write = Write();
        write.body = link.body;
        write.pose = to_crumple(link.object->getWorldTransform());
        if (const btRigidBody *body = btRigidBody::upcast(link.object)) {
            put(write.velocity, body->getLinearVelocity());
            put(write.angular_velocity, body->getAngularVelocity());
        }
        return write;
    }

    void write_mirrors() {
        mirrors_.clear();
        writes_.clear();
        mirrored_.clear();
        for (auto &entry : links_) {
            Link &link = entry.second;
            if (!link.body) continue;
            if (const btRigidBody *body = if_dynamic(*link.object)) {
                // A Bullet body's frame is at its centre of mass, along its principal axes.
                mirrors_.push_back(motion_of<CrumpleBodyMirror>(link));
                CrumpleBodyMirror &state = mirrors_.back();
                put(state.velocity, link.linear.braced(body->getLinearVelocity()));
                put(state.angular_velocity, link.angular.braced(body->getAngularVelocity()));
                state.mass = body->getMass();
                for (int axis = 0; axis < 3; axis++) {
                    // Bullet locks an axis by an inverse of zero.
                    const btScalar inverse = body->getInvInertiaDiagLocal()[axis];
                    state.inertia[4 * axis] = 1 / std::max(inverse, btScalar(1e-9));
                }
                mirrored_.push_back(link.body);
            } else if (link.object->isKinematicObject()) {
                writes_.push_back(motion_of<CrumpleBodyWrite>(link));
                writes_.back().flags =
                    CRUMPLE_SET_POSE | CRUMPLE_SET_VELOCITY | CRUMPLE_SET_ANGULAR_VELOCITY;
            }
        }
        must(crumple::mirror_bodies(world_, mirrors_));
        must(crumple::write_bodies(world_, writes_));
    }

    void prop_mirrors() {
        btDispatcher &pairs = *engine_.getDispatcher();
        for (int pair = 0; pair < pairs.getNumManifolds(); pair++) {
            const btPersistentManifold &manifold = *pairs.getManifoldByIndexInternal(pair);
            const btCollisionObject *ends[] = {manifold.getBody0(), manifold.getBody1()};
            const int side = ends[0]->isStaticObject();
            const btCollisionObject &ground = *ends[1 - side];
            if (!ground.isStaticObject() || ground.isKinematicObject() ||
                !ground.hasContactResponse())
                continue;
            const auto found = links_.find(key_of(*ends[side]));
            if (found == links_.end() || !found->second.body || !if_dynamic(*found->second.object))
                continue;
            Link &link = found->second;
            if (link.is_chassis) continue;
            for (int point = 0; point < manifold.getNumContacts(); point++)
                link.props.emplace_back(world_, link.body, manifold, side, point, fixed_dt);
        }
    }

    // As forces over the step: Bullet's dampers would take an impulse for motion, and carry part of
    // a resting weight.
    void return_impulses() {
        impulses_.resize(mirrored_.size());
        must(crumple::read_impulses(world_, mirrored_, impulses_));
        for (const CrumpleBodyImpulse &impulse : impulses_) {
            btRigidBody &body = *if_dynamic(*object_of(impulse.user_data));
            Link &link = links_[key_of(body)];
            btVector3 force = to_bullet(impulse.linear) / fixed_dt;
            btVector3 torque = to_bullet(impulse.angular) / fixed_dt;
            for (const Prop &prop : link.props) prop.withhold(force, torque);
            const bool propped = !link.props.empty();
            link.props.clear();
            // What has props needs no bracing.
            const btScalar time = propped || link.is_chassis ? 0 : fixed_dt;
            link.linear.change = force * body.getInvMass() * time;
            link.angular.change = body.getInvInertiaTensorWorld() * torque * time;
            if (force.fuzzyZero() && torque.fuzzyZero()) continue;
            body.activate();
            body.applyCentralForce(force);
            // Under a torque, Bullet's friction walks a body along the floor.
            if (propped) body.applyTorqueImpulse(torque * fixed_dt);
            else body.applyTorque(torque);
        }
    }

    btDynamicsWorld &engine_;
    crumple::World &world_;
    BulletAnswers answers_;
    crumple::Filter filter_;
    std::map<int, Link> links_;
    float unspent_ = 0;
    std::vector<CrumpleSweptBounds> bounds_;
    std::vector<CrumpleBodyMirror> mirrors_;
    std::vector<CrumpleBodyWrite> writes_;
    std::vector<CrumpleBody> mirrored_;
    std::vector<CrumpleBodyImpulse> impulses_;
};
