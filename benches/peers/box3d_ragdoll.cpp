// Ragdolls of Box3D's capsules and joints.
#include "box3d_world.h"
#include "ragdoll.h"

#include <cmath>
#include <memory>

namespace bench {
namespace {

// A mesh must outlive its shape, and so the world.
struct Level {
    explicit Level(const Mesh& given) {
        std::vector<b3Vec3> points;
        std::vector<int32_t> indices;
        for (Float3 point : given.positions) {
            points.push_back(vector(point));
        }
        for (const auto& triangle : given.triangles) {
            indices.insert(indices.end(), triangle, triangle + 3);
        }
        b3MeshDef def = {};
        def.vertices = points.data();
        def.vertexCount = int(points.size());
        def.indices = indices.data();
        def.triangleCount = int(given.triangles.size);
        def.identifyEdges = true;
        mesh.reset(b3CreateMesh(&def, nullptr, 0));
    }

    std::unique_ptr<b3MeshData, decltype(&b3DestroyMesh)> mesh{nullptr, b3DestroyMesh};
};

class Box3dRagdolls final : Level, public Box3dWorld {
public:
    explicit Box3dRagdolls(const RagdollDesc& desc)
        : Level(desc.level), Box3dWorld(desc.gravity, desc.frame_time) {
        b3ShapeDef shape = b3DefaultShapeDef();
        shape.baseMaterial.friction = desc.friction;
        b3CreateMeshShape(add_body({{0, 0, 0, 1}, {}}, b3_staticBody), &shape, mesh.get(),
                          {1, 1, 1});

        while (bodies_.size() < desc.poses.size) {
            const size_t first = bodies_.size();
            for (const Part& part : desc.parts) {
                const b3BodyId body = add_body(desc.poses[bodies_.size()], b3_dynamicBody);
                const auto& [start, end, radius] = part.capsule;
                const b3Capsule capsule = {vector(start), vector(end), radius};
                shape.density = part.mass / b3ComputeCapsuleMass(&capsule, 1).mass;
                b3CreateCapsuleShape(body, &shape, &capsule);
                if (part.parent >= 0) {
                    join(part, desc.parts[part.parent], body, bodies_[first + part.parent]);
                }
            }
        }
    }

private:
    void join(const Part& part, const Part& parent, b3BodyId body, b3BodyId parent_body) {
        // Box3D's joints twist and hinge about z.
        const b3Quat z_to_x = {{0, std::sqrt(0.5f), 0}, std::sqrt(0.5f)};
        const b3Quat frame = b3MulQuat(rotation(part.frame), z_to_x);
        const auto attach = [&](b3JointDef& base) {
            base.bodyIdA = parent_body;
            base.bodyIdB = body;
            base.localFrameA = {b3Sub(vector(part.pivot), vector(parent.pivot)), frame};
            base.localFrameB = {{0, 0, 0}, frame};
        };
        if (part.cone == 0) {
            b3RevoluteJointDef hinge = b3DefaultRevoluteJointDef();
            attach(hinge.base);
            hinge.enableLimit = true;
            hinge.lowerAngle = part.twist[0];
            hinge.upperAngle = part.twist[1];
            b3CreateRevoluteJoint(world_, &hinge);
        } else {
            b3SphericalJointDef cone = b3DefaultSphericalJointDef();
            attach(cone.base);
            cone.enableConeLimit = cone.enableTwistLimit = true;
            cone.coneAngle = part.cone;
            cone.lowerTwistAngle = part.twist[0];
            cone.upperTwistAngle = part.twist[1];
            b3CreateSphericalJoint(world_, &cone);
        }
    }
};

} // namespace

extern "C" RigidPeer* bench_box3d_ragdolls_create(const RagdollDesc* desc) {
    return new Box3dRagdolls(*desc);
}

} // namespace bench
