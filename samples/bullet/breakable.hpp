// A destructible whose pieces are Bullet's own bodies. Crumple only says what breaks.
#pragma once

#include "convert.hpp"

#include <map>
#include <memory>

class Breakable {
public:
    // Declare it after both worlds.
    Breakable(btDynamicsWorld &engine, CrumpleWorld world, const crumple::DestructibleAsset &asset,
              crumple::DestructibleDesc desc)
        : engine_(engine), world_(world) {
        // Hulls are built once, and shared by every piece that will ever have them.
        for (uint32_t i = 0, count = must(asset.info()).hull_count; i < count; i++) {
            btVector3 points[256];
            const uint32_t size = must(asset.read_hull(i, crumple::output(points, CRUMPLE_FORMAT_F32X3)));
            hulls_.emplace_back(new btConvexHullShape(points[0], int(size), sizeof(btVector3)));
            // Neighbours fit exactly, so Bullet's margin would make them overlap.
            hulls_.back()->setMargin(0.001f);
        }
        desc.asset = asset;
        desc.hosted = 1;
        object_ = must(crumple::Destructible::create(world, desc));
        add_pieces(0);
    }
    Breakable(const Breakable &) = delete;
    Breakable &operator=(const Breakable &) = delete;
    ~Breakable() {
        for (auto &entry : pieces_) engine_.removeRigidBody(entry.second.body.get());
    }

    // Call it after each of Bullet's steps.
    void update() {
        write_motions();
        for (const Blow &blow : find_blows()) {
            // An earlier blow may have split it.
            if (!pieces_.count(blow.piece)) continue;
            crumple::Damage impact;
            impact.piece = blow.piece;
            put(impact.point, blow.point);
            put(impact.vector, blow.impulse);
            const CrumpleDamageOutcome outcome = must(object_.damage(impact));
            if (outcome.born_count == 0) continue;

            // Bullet stopped the projectile against what has now given way.
            const bool stood = pieces_[blow.piece].body->isStaticObject();
            if (stood && blow.projectile)
                blow.projectile->applyCentralImpulse(to_bullet(outcome.unspent_impulse));
            engine_.removeRigidBody(pieces_[blow.piece].body.get());
            pieces_.erase(blow.piece);
            add_pieces(outcome.first_born);
        }
    }

    const crumple::Destructible &object() const { return object_; }

private:
    struct Piece {
        std::unique_ptr<btCompoundShape> shape;
        std::unique_ptr<btRigidBody> body;
        // Bullet's frame is the centre of mass and the principal axes. This is the asset's, in it.
        btTransform asset_frame;
    };

    struct Blow {
        uint32_t piece;
        btRigidBody *projectile;
        btVector3 point, impulse;
    };

    void add_pieces(uint32_t first) {
        std::vector<CrumplePiece> born(must(object_.read_pieces({}, first)));
        must(object_.read_pieces(born, first));
        for (const CrumplePiece &island : born) {
            const float *i = island.inertia;
            btMatrix3x3 inertia(i[0], i[1], i[2], i[3], i[4], i[5], i[6], i[7], i[8]), axes;
            inertia.diagonalize(axes, 1e-6f, 20);
            const btTransform centre(axes, to_bullet(island.centre));

            Piece &piece = pieces_[island.piece];
            piece.asset_frame = centre.inverse();
            piece.shape.reset(new btCompoundShape);
            std::vector<uint32_t> hulls(island.hull_count);
            must(object_.read_piece_hulls(island.piece, hulls));
            for (uint32_t hull : hulls) piece.shape->addChildShape(piece.asset_frame, hulls_[hull].get());

            const btScalar share = island.anchored ? 0 : 1;
            const btVector3 moments(inertia[0][0], inertia[1][1], inertia[2][2]);
            btRigidBody::btRigidBodyConstructionInfo info(share * island.mass, nullptr,
                                                          piece.shape.get(), share * moments);
            info.m_startWorldTransform = to_bullet(island.pose) * centre;
            piece.body.reset(new btRigidBody(info));
            piece.body->setLinearVelocity(to_bullet(island.velocity));
            piece.body->setAngularVelocity(to_bullet(island.angular_velocity));
            piece.body->setUserPointer(this);
            piece.body->setUserIndex(int(island.piece));
            engine_.addRigidBody(piece.body.get());
        }
    }

    void write_motions() {
        std::vector<CrumplePieceMotion> motions;
        for (const auto &entry : pieces_) {
            const btRigidBody &body = *entry.second.body;
            const CrumplePose pose = to_crumple(body.getWorldTransform() * entry.second.asset_frame);
            motions.push_back({object_, entry.first, 0, pose, {}, {}});
            put(motions.back().velocity, body.getLinearVelocity());
            put(motions.back().angular_velocity, body.getAngularVelocity());
        }
        must(crumple::write_piece_motions(world_, motions));
    }

    // The points that are new in this step. The others are only weight.
    std::vector<Blow> find_blows() const {
        std::vector<Blow> blows;
        btDispatcher &pairs = *engine_.getDispatcher();
        for (int i = 0; i < pairs.getNumManifolds(); i++) {
            const btPersistentManifold &pair = *pairs.getManifoldByIndexInternal(i);
            const btCollisionObject *ends[] = {pair.getBody0(), pair.getBody1()};
            // Pieces that were born touching would seem to strike each other.
            if ((ends[0]->getUserPointer() == this) == (ends[1]->getUserPointer() == this)) continue;
            const int own = ends[1]->getUserPointer() == this;
            const btRigidBody *other = btRigidBody::upcast(ends[1 - own]);
            for (int j = 0; j < pair.getNumContacts(); j++) {
                const btManifoldPoint &point = pair.getContactPoint(j);
                if (point.getLifeTime() > 1 || point.getAppliedImpulse() <= 0) continue;
                blows.push_back({uint32_t(ends[own]->getUserIndex()), const_cast<btRigidBody *>(other),
                                 own ? point.getPositionWorldOnB() : point.getPositionWorldOnA(),
                                 point.m_normalWorldOnB * point.getAppliedImpulse() * (own ? -1 : 1)});
            }
        }
        return blows;
    }

    btDynamicsWorld &engine_;
    CrumpleWorld world_;
    crumple::Destructible object_;
    std::vector<std::unique_ptr<btConvexHullShape>> hulls_;
    std::map<uint32_t, Piece> pieces_;
};
