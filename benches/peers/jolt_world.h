// A Jolt physics system on the calling thread, for the adapters to fill.
#pragma once

#include "types.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace bench {

inline JPH::Vec3 vector(Float3 v) { return {v.x, v.y, v.z}; }

inline JPH::Quat rotation(const Pose& pose) {
    return {pose.rotation[0], pose.rotation[1], pose.rotation[2], pose.rotation[3]};
}

class JoltWorld {
    struct Library {
        Library() {
            if (JPH::Factory::sInstance == nullptr) {
                JPH::RegisterDefaultAllocator();
                JPH::Factory::sInstance = new JPH::Factory;
                JPH::RegisterTypes();
            }
        }
    };

    // Each object layer has a tree of its own. Cloth and bodies meet colliders, and bodies each other.
    struct Layers final : JPH::BroadPhaseLayerInterface,
                          JPH::ObjectVsBroadPhaseLayerFilter,
                          JPH::ObjectLayerPairFilter {
        JPH::uint GetNumBroadPhaseLayers() const override { return 3; }
        JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
            return JPH::BroadPhaseLayer(JPH::uint8(layer));
        }
        bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override {
            return layer != collider_layer && ShouldCollide(layer, tree.GetValue());
        }
        bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
            return a == b ? a == body_layer : a == collider_layer || b == collider_layer;
        }
    };

    Library library_; // first, as the other members allocate through it
    Layers layers_;
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};

public:
    static constexpr JPH::ObjectLayer collider_layer = 0, cloth_layer = 1, body_layer = 2;

    JPH::TempAllocatorImpl scratch{128 << 20};
    JPH::PhysicsSystem system;

    JoltWorld(JPH::uint bodies, JPH::Vec3 gravity, JPH::uint pairs = 1024) {
        system.Init(bodies, 0, pairs, pairs, layers_, layers_, layers_);
        system.SetGravity(gravity);
    }

    JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }

    void add_level(const Mesh& mesh, float friction) {
        JPH::VertexList points;
        JPH::IndexedTriangleList triangles;
        for (Float3 point : mesh.positions) {
            points.emplace_back(point.x, point.y, point.z);
        }
        for (const auto& [a, b, c] : mesh.triangles) {
            triangles.emplace_back(a, b, c, 0);
        }
        JPH::BodyCreationSettings level(new JPH::MeshShapeSettings(points, triangles),
                                        JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                        JPH::EMotionType::Static, collider_layer);
        level.mFriction = friction;
        bodies().CreateAndAddBody(level, JPH::EActivation::DontActivate);
    }

    // False if contacts were dropped for lack of room.
    bool step(float dt) {
        return system.Update(dt, 1, &scratch, &jobs_) == JPH::EPhysicsUpdateError::None;
    }
};

} // namespace bench
