// Bullet's vectors, poses and shapes as Crumple's, and back. Both are right-handed and in metres.
#pragma once

#include "../cpp/support.hpp"

#include <btBulletDynamicsCommon.h>

#include <vector>

template <class T> btVector3 to_bullet(const T (&v)[3]) {
    return {btScalar(v[0]), btScalar(v[1]), btScalar(v[2])};
}

inline btTransform to_bullet(const CrumplePose &pose) {
    const float *q = pose.rotation;
    return btTransform({q[0], q[1], q[2], q[3]}, to_bullet(pose.position));
}

template <class T> void put(T (&to)[3], const btVector3 &v) {
    for (int i = 0; i < 3; i++) to[i] = T(v[i]);
}

inline CrumplePose to_crumple(const btTransform &frame) {
    const btVector3 p = frame.getOrigin();
    const btQuaternion q = frame.getRotation();
    return crumple::pose(p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w());
}

// What Crumple knows one of Bullet's objects by: a mirror's user data, and a host hit's id.
inline uint64_t id_of(const btCollisionObject &object) {
    return reinterpret_cast<uintptr_t>(&object);
}
inline btCollisionObject *object_of(uint64_t id) {
    return reinterpret_cast<btCollisionObject *>(uintptr_t(id));
}

inline crumple::Shape to_crumple(const btCollisionShape &shape, const CrumpleMaterial &material);

inline crumple::Shape mesh_of(const btConcaveShape &shape, const CrumpleMaterial &material) {
    struct Triangles : btTriangleCallback {
        std::vector<btVector3> corners;
        std::vector<uint32_t> indices;
        void processTriangle(btVector3 *triangle, int, int) override {
            corners.insert(corners.end(), triangle, triangle + 3);
            while (indices.size() < corners.size()) indices.push_back(uint32_t(indices.size()));
        }
    } found;
    btVector3 low, high;
    shape.getAabb(btTransform::getIdentity(), low, high);
    shape.processAllTriangles(&found, low, high);

    crumple::MeshDesc desc;
    desc.positions = crumple::input(found.corners, CRUMPLE_FORMAT_F32X3);
    desc.indices = crumple::input(found.indices, CRUMPLE_FORMAT_U32);
    desc.materials = &material;
    desc.material_count = 1;
    desc.material_stride = sizeof material;
    return must(crumple::Shape::mesh(desc));
}

// Any convex shape, as the hull of its furthest points in many directions.
inline crumple::Shape hull_of(const btConvexShape &shape, const CrumpleMaterial &material) {
    std::vector<btVector3> points;
    for (int i = 0; i < 6 * 6 * 6; i++) {
        const btVector3 cell(btScalar(i % 6), btScalar(i / 6 % 6), btScalar(i / 36));
        const btVector3 direction = cell - btVector3(2.5f, 2.5f, 2.5f);
        points.push_back(shape.localGetSupportingVertex(direction.normalized()));
    }
    return must(crumple::Shape::hull(crumple::input(points, CRUMPLE_FORMAT_F32X3), material));
}

inline crumple::Shape compound_of(const btCompoundShape &shape, const CrumpleMaterial &material) {
    std::vector<crumple::Shape> parts;
    std::vector<CrumpleShapeChild> children;
    for (int i = 0; i < shape.getNumChildShapes(); i++) {
        parts.push_back(to_crumple(*shape.getChildShape(i), material));
        const btVector3 p = shape.getChildTransform(i).getOrigin();
        const btQuaternion q = shape.getChildTransform(i).getRotation();
        children.push_back({parts.back(), {p.x(), p.y(), p.z()}, {q.x(), q.y(), q.z(), q.w()}, 0});
    }
    return must(crumple::Shape::compound(children));
}

inline crumple::Shape to_crumple(const btCollisionShape &shape, const CrumpleMaterial &material) {
    using crumple::Shape;
    switch (shape.getShapeType()) {
    case SPHERE_SHAPE_PROXYTYPE:
        return must(Shape::sphere(static_cast<const btSphereShape &>(shape).getRadius(), material));
    case BOX_SHAPE_PROXYTYPE: {
        const btVector3 half = static_cast<const btBoxShape &>(shape).getHalfExtentsWithMargin();
        return must(Shape::box(half.x(), half.y(), half.z(), material));
    }
    case CAPSULE_SHAPE_PROXYTYPE: {
        const auto &capsule = static_cast<const btCapsuleShape &>(shape);
        if (capsule.getUpAxis() != 1) return hull_of(capsule, material);
        return must(Shape::capsule(capsule.getRadius(), capsule.getHalfHeight(), material));
    }
    case STATIC_PLANE_PROXYTYPE: {
        const auto &plane = static_cast<const btStaticPlaneShape &>(shape);
        const btVector3 n = plane.getPlaneNormal();
        return must(Shape::plane(n.x(), n.y(), n.z(), plane.getPlaneConstant(), material));
    }
    }
    if (shape.isCompound())
        return compound_of(static_cast<const btCompoundShape &>(shape), material);
    if (shape.isConvex()) return hull_of(static_cast<const btConvexShape &>(shape), material);
    if (!shape.isConcave()) fail(shape.getName(), "cannot be mirrored");
    return mesh_of(static_cast<const btConcaveShape &>(shape), material);
}
