// A jelly as a Bullet deformable body, with explicit Neo-Hookean forces.
#include "soft.h"

#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletSoftBody/btDeformableBodySolver.h>
#include <BulletSoftBody/btDeformableMultiBodyDynamicsWorld.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

namespace bench {
namespace {

btVector3 vector(Float3 v) { return {v.x, v.y, v.z}; }

class BulletJelly final : public JellyPeer {
public:
    explicit BulletJelly(const JellyDesc& desc)
        : substeps_(desc.substeps), substep_time_(desc.frame_time / float(desc.substeps)),
          weight_(vector(desc.gravity)), elasticity_(desc.mu(), desc.lambda(), 0) {
        solver_.setDeformableSolver(&deformables_);
        world_.setGravity(vector(desc.gravity));
        world_.getWorldInfo().m_sparsesdf.Initialize();
        floor_.getWorldTransform().setOrigin({0, -1, 0});
        floor_.setFriction(1);
        world_.addRigidBody(&floor_);

        std::vector<btVector3> nodes;
        for (Float3 node : desc.nodes) {
            nodes.push_back(vector(node));
        }
        body_.reset(new btSoftBody(&world_.getWorldInfo(), int(nodes.size()), nodes.data(),
                                   desc.masses.data));
        for (const auto& [a, b, c, d] : desc.tets) {
            body_->appendTetra(int(a), int(b), int(c), int(d));
        }
        // No force uses them, but its tree of nodes is built along them.
        for (const auto& [a, b] : desc.edges()) {
            body_->appendLink(int(a), int(b));
        }
        body_->initializeDmInverse();
        body_->m_tetraScratches.resizeNoInitialize(body_->m_tetras.size());
        body_->m_tetraScratchesTn.resizeNoInitialize(body_->m_tetras.size());
        body_->getCollisionShape()->setMargin(0.005f);
        body_->m_cfg.kDF = desc.friction;
        body_->m_cfg.collisions = btSoftBody::fCollision::SDF_RD | btSoftBody::fCollision::SDF_RDN;
        body_->m_sleepingThreshold = 0;
        world_.addSoftBody(body_.get());
        world_.addForce(body_.get(), &weight_);
        world_.addForce(body_.get(), &elasticity_);
    }

    ~BulletJelly() override {
        world_.removeSoftBody(body_.get());
        world_.removeRigidBody(&floor_);
    }

    void frame(Float3* nodes) override {
        for (uint32_t substep = 0; substep < substeps_; ++substep) {
            world_.stepSimulation(substep_time_, 0);
        }
        for (int i = 0; i < body_->m_nodes.size(); ++i) {
            const btVector3& p = body_->m_nodes[i].m_x;
            nodes[i] = {p.x(), p.y(), p.z()};
        }
    }

private:
    uint32_t substeps_;
    float substep_time_;
    btDeformableGravityForce weight_;
    btDeformableNeoHookeanForce elasticity_;
    btSoftBodyRigidBodyCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btDeformableBodySolver deformables_;
    btDeformableMultiBodyConstraintSolver solver_;
    btBoxShape slab_{btVector3(10, 1, 10)};
    btRigidBody floor_{0, nullptr, &slab_};
    btDeformableMultiBodyDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_,
                                              &deformables_};
    std::unique_ptr<btSoftBody> body_;
};

} // namespace

extern "C" JellyPeer* bench_bullet_jelly_create(const JellyDesc* desc) {
    return new BulletJelly(*desc);
}

} // namespace bench
