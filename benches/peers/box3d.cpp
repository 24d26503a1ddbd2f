// Rigid bodies in Box3D.
#include "box3d_world.h"

#include <string>
#include <vector>

namespace bench {
namespace {

class Box3dRigid final : public Box3dWorld {
public:
    explicit Box3dRigid(const RigidDesc& desc) : Box3dWorld(desc.gravity, desc.frame_time) {
        b3ShapeDef shape = b3DefaultShapeDef();
        shape.density = desc.density;
        shape.baseMaterial.friction = desc.friction;
        for (const Solid& solid : desc.level) {
            add(solid, b3_staticBody, shape);
        }
        for (const Solid& solid : desc.bodies) {
            add(solid, b3_dynamicBody, shape);
        }
    }

private:
    void add(const Solid& solid, b3BodyType type, const b3ShapeDef& shape) {
        const b3BodyId body = add_body(solid.pose, type);
        switch (solid.kind) {
        case ShapeKind::cuboid: {
            const Float3 half = solid.points[0];
            const b3BoxHull box = b3MakeBoxHull(half.x, half.y, half.z);
            b3CreateHullShape(body, &shape, &box.base);
            break;
        }
        case ShapeKind::hull: {
            std::vector<b3Vec3> points;
            for (Float3 point : solid.points) {
                points.push_back(vector(point));
            }
            // A refused hull leaves the body without mass, which the runner reports.
            if (b3HullData* hull = b3CreateHull(points.data(), points.size(), points.size())) {
                b3CreateHullShape(body, &shape, hull);
                b3DestroyHull(hull);
            }
            break;
        }
        }
    }
};

} // namespace

extern "C" const char* bench_box3d_version() {
    const auto [major, minor, revision] = b3GetVersion();
    static const std::string version =
        std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(revision);
    return version.c_str();
}

extern "C" RigidPeer* bench_box3d_create(const RigidDesc* desc) { return new Box3dRigid(*desc); }

} // namespace bench
