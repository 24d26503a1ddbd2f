// One cloth on a still anchor as a Bullet soft body. With nothing to collide with, the body is
// stepped directly, which spares it the cost of a world.
#include "cloth.h"

#include <BulletSoftBody/btSoftBody.h>

#include <cmath>
#include <memory>
#include <string>
#include <vector>

namespace bench {
namespace {

btVector3 vector(Float3 v) { return {v.x, v.y, v.z}; }

class BulletCloth final : public ClothPeer {
public:
    BulletCloth(const ClothDesc& desc, const Pose& anchor)
        : substeps_(desc.substeps), substep_time_(desc.frame_time / float(desc.substeps)) {
        const float* q = anchor.rotation;
        info_.m_gravity = quatRotate(btQuaternion(q[0], q[1], q[2], q[3]).inverse(),
                                     vector(desc.gravity));
        info_.m_sparsesdf.Initialize();

        std::vector<btVector3> positions;
        std::vector<btScalar> masses;
        for (size_t i = 0; i < desc.positions.size; ++i) {
            positions.push_back(vector(desc.positions[i]));
            masses.push_back(desc.inverse_masses[i] > 0 ? 1 / desc.inverse_masses[i] : 0);
        }
        body_.reset(new btSoftBody(&info_, int(positions.size()), positions.data(), masses.data()));
        for (const Link& link : desc.links) {
            body_->appendLink(int(link.a), int(link.b));
        }
        body_->m_cfg.piterations = 1;
        body_->m_cfg.kDP = 1 - std::exp(-desc.damping * substep_time_);
        body_->m_cfg.collisions = 0;
    }

    void frame(const ClothInputs& inputs, Float3* positions, Pose* spaces) override {
        for (uint32_t substep = 0; substep < substeps_; ++substep) {
            body_->predictMotion(substep_time_);
            body_->solveConstraints();
        }
        spaces[0] = inputs.anchors[0];
        for (int i = 0; i < body_->m_nodes.size(); ++i) {
            const btVector3& p = body_->m_nodes[i].m_x;
            positions[i] = {p.x(), p.y(), p.z()};
        }
    }

private:
    uint32_t substeps_;
    float substep_time_;
    btSoftBodyWorldInfo info_;
    std::unique_ptr<btSoftBody> body_;
};

} // namespace

extern "C" const char* bench_bullet_version() {
    static const std::string version = std::to_string(btGetVersion()).insert(1, ".");
    return version.c_str();
}

extern "C" ClothPeer* bench_bullet_cloth_create(const ClothDesc* desc, const ClothInputs* start) {
    return new BulletCloth(*desc, start->anchors[0]);
}

} // namespace bench
