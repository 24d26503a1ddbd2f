// NvCloth's CPU solver. Each cloth runs in its anchor's frame, as NvCloth intends: pins and motion
// constraints are then written once, and only the frame and the spheres change.
#include "cloth.h"

#include <NvCloth/Callbacks.h>
#include <NvCloth/Cloth.h>
#include <NvCloth/Fabric.h>
#include <NvCloth/Factory.h>
#include <NvCloth/Solver.h>
#include <foundation/PxErrorCallback.h>
#include <foundation/PxTransform.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <numeric>
#include <vector>

namespace bench {
namespace {

using namespace physx;
namespace nvc = nv::cloth;

struct Host final : PxAllocatorCallback, PxErrorCallback {
    static constexpr std::align_val_t cache_line{64};

    void* allocate(size_t size, const char*, const char*, int) override {
        return operator new(size, cache_line);
    }
    void deallocate(void* memory) override { operator delete(memory, cache_line); }
    void reportError(PxErrorCode::Enum, const char* message, const char*, int) override {
        std::fprintf(stderr, "NvCloth: %s\n", message);
    }
};

template <typename T> nvc::Range<const T> range(const std::vector<T>& items) {
    return {items.data(), items.data() + items.size()};
}

PxVec3 vector(Float3 v) { return {v.x, v.y, v.z}; }

PxTransform transform(const Pose& pose) {
    const float* q = pose.rotation;
    return {vector(pose.position), PxQuat(q[0], q[1], q[2], q[3])};
}

class NvCloth final : public ClothPeer {
public:
    NvCloth(const ClothDesc& desc, const ClothInputs& start) : frame_time_(desc.frame_time) {
        static Host host;
        nvc::InitializeNvCloth(&host, &host, nullptr, nullptr);
        factory_ = NvClothCreateFactoryCPU();
        solver_ = factory_->createSolver();
        fabric_ = create_fabric(desc);
        spheres_.resize(2 * start.capsules_each());
        for (size_t instance = 0; instance < start.anchors.size; ++instance) {
            cloths_.push_back(create_cloth(desc, start, instance));
            solver_->addCloth(cloths_.back());
        }
    }

    ~NvCloth() override {
        for (nvc::Cloth* cloth : cloths_) {
            solver_->removeCloth(cloth);
            delete cloth;
        }
        delete solver_;
        fabric_->decRefCount();
        NvClothDestroyFactory(factory_);
    }

    void frame(const ClothInputs& inputs, Float3* positions, Pose* spaces) override {
        for (size_t instance = 0; instance < cloths_.size(); ++instance) {
            move(*cloths_[instance], inputs, instance);
            spaces[instance] = inputs.anchors[instance];
        }
        if (solver_->beginSimulation(frame_time_)) {
            for (int chunk = 0; chunk < solver_->getSimulationChunkCount(); ++chunk) {
                solver_->simulateChunk(chunk);
            }
            solver_->endSimulation();
        }
        for (const nvc::Cloth* cloth : cloths_) {
            for (const PxVec4& particle : cloth->getCurrentParticles()) {
                *positions++ = {particle.x, particle.y, particle.z};
            }
        }
    }

private:
    // One phase for each colour. There are no triangles, which only wind would use.
    nvc::Fabric* create_fabric(const ClothDesc& desc) {
        std::vector<uint32_t> sets(desc.colour_ends.begin(), desc.colour_ends.end());
        std::vector<uint32_t> phases(sets.size()), pairs, pins;
        std::vector<float> lengths, tether_lengths;
        std::iota(phases.begin(), phases.end(), 0);
        for (const Link& link : desc.links) {
            pairs.insert(pairs.end(), {link.a, link.b});
            lengths.push_back(link.length);
        }
        for (const Link& tether : desc.tethers) {
            pins.push_back(tether.a);
            tether_lengths.push_back(tether.length);
        }
        return factory_->createFabric(uint32_t(desc.positions.size), range(phases), range(sets),
                                      range(lengths), {}, range(pairs), range(pins),
                                      range(tether_lengths), {});
    }

    nvc::Cloth* create_cloth(const ClothDesc& desc, const ClothInputs& start, size_t instance) {
        std::vector<PxVec4> particles;
        for (size_t i = 0; i < desc.positions.size; ++i) {
            particles.emplace_back(vector(desc.positions[i]), desc.inverse_masses[i]);
        }
        nvc::Cloth* cloth = factory_->createCloth(range(particles), *fabric_);
        cloth->setGravity(vector(desc.gravity));
        cloth->setSolverFrequency(float(desc.substeps) / desc.frame_time);

        // Damping acts in the cloth's frame and drag on the frame itself; equal, they damp the
        // velocity in the world.
        const PxVec3 loss(1.0f - std::exp(-desc.damping / cloth->getStiffnessFrequency()));
        cloth->setDamping(loss);
        cloth->setLinearDrag(loss);
        cloth->setAngularDrag(loss);

        std::vector<nvc::PhaseConfig> phases;
        for (uint16_t phase = 0; phase < desc.colour_ends.size; ++phase) {
            phases.emplace_back(phase);
        }
        cloth->setPhaseConfig(range(phases));

        if (desc.max_distances.size > 0) {
            nvc::Range<PxVec4> limits = cloth->getMotionConstraints();
            for (uint32_t i = 0; i < limits.size(); ++i) {
                limits[i] = PxVec4(vector(desc.positions[i]), desc.max_distances[i]);
            }
        }

        move(*cloth, start, instance);
        cloth->clearInertia();
        if (!spheres_.empty()) {
            std::vector<uint32_t> ends(spheres_.size());
            std::iota(ends.begin(), ends.end(), 0);
            cloth->setCapsules(range(ends), 0, 0);
            cloth->setFriction(desc.friction);
        }
        if (desc.floor) {
            // It lies under a level anchor that never moves.
            const std::vector<PxVec4> planes{PxVec4(0, 1, 0, start.anchors[instance].position.y)};
            cloth->setPlanes(range(planes), 0, 0);
            cloth->setConvexes(range(std::vector<uint32_t>{1}), 0, 0);
            cloth->setFriction(desc.friction);
        }
        // No two particles are this near at rest, so it needs no rest positions to ignore them by.
        cloth->setSelfCollisionDistance(desc.self_distance);
        cloth->setSelfCollisionStiffness(desc.self_distance > 0 ? 1.0f : 0.0f);
        return cloth;
    }

    void move(nvc::Cloth& cloth, const ClothInputs& inputs, size_t instance) {
        const PxTransform anchor = transform(inputs.anchors[instance]);
        cloth.setTranslation(anchor.p);
        cloth.setRotation(anchor.q);
        const size_t count = spheres_.size() / 2;
        for (size_t i = 0; i < count; ++i) {
            const Capsule& capsule = inputs.capsules[instance * count + i];
            spheres_[2 * i] = PxVec4(anchor.transformInv(vector(capsule.start)), capsule.radius);
            spheres_[2 * i + 1] = PxVec4(anchor.transformInv(vector(capsule.end)), capsule.radius);
        }
        cloth.setSpheres(range(spheres_), 0, cloth.getNumSpheres());
    }

    float frame_time_;
    nvc::Factory* factory_;
    nvc::Solver* solver_;
    nvc::Fabric* fabric_;
    std::vector<nvc::Cloth*> cloths_;
    std::vector<PxVec4> spheres_;
};

} // namespace

// The headers hold no version; this is the last release.
extern "C" const char* bench_nvcloth_version() { return "1.1.6"; }

extern "C" ClothPeer* bench_nvcloth_create(const ClothDesc* desc, const ClothInputs* start) {
    return new NvCloth(*desc, *start);
}

} // namespace bench
