// Collider sets.
#pragma once

#include "owner.hpp"

namespace crumple {

/// A point in metres, or a direction.
struct Double3 {
    double x, y, z;
};

inline CrumpleCollider sphere(Double3 centre, float radius) noexcept {
    return {CRUMPLE_COLLIDER_SPHERE, radius, 0, 0, {centre.x, centre.y, centre.z}, {0, 0, 0}};
}

inline CrumpleCollider capsule(Double3 a, float radius_a, Double3 b, float radius_b) noexcept {
    return {CRUMPLE_COLLIDER_CAPSULE, radius_a, radius_b, 0, {a.x, a.y, a.z}, {b.x, b.y, b.z}};
}

/// Everything behind the plane through `a`.
inline CrumpleCollider plane(Double3 a, Double3 normal) noexcept {
    return {CRUMPLE_COLLIDER_PLANE, 0, 0, 0, {a.x, a.y, a.z}, {normal.x, normal.y, normal.z}};
}

/// One set's part of a batch. It borrows the colliders and the frame.
inline CrumpleColliderWrite collider_write(CrumpleColliderSet set,
                                           Span<const CrumpleCollider> colliders,
                                           const CrumplePose *frame = nullptr,
                                           uint32_t flags = 0) noexcept {
    const uint32_t count = detail::count(colliders);
    return {set, colliders.data(), frame, count, sizeof(CrumpleCollider), flags, 0};
}

/// Writes many sets, or none.
inline Result<> write_colliders(CrumpleWorld world,
                                Span<const CrumpleColliderWrite> writes) noexcept {
    return crumple_collider_set_write(world, writes.data(), detail::count(writes),
                                      sizeof(CrumpleColliderWrite));
}

using FieldCookDesc = Defaults<CrumpleFieldCookDesc, crumple_field_cook_desc_init>;

/// A signed distance field. Sets that hold it may outlive this owner.
class Field : public Owner<CrumpleField, crumple_field_destroy> {
public:
    using Owner::Owner;

    static Result<Field> cook(const CrumpleFieldCookDesc &desc) noexcept {
        return detail::get<Field, CrumpleField>(crumple_field_cook, &desc);
    }
    static Result<Field> load(const void *bytes, uint64_t size) noexcept {
        return detail::get<Field, CrumpleField>(crumple_field_load, bytes, size);
    }
    /// Resizes a container of bytes to the field, and fills it.
    template <class Bytes> Result<> save(Bytes &bytes) const {
        return detail::save(crumple_field_save, handle_, bytes);
    }
    Result<CrumpleFieldInfo> info() const noexcept {
        return detail::get_sized<CrumpleFieldInfo>(crumple_field_get_info, handle_);
    }
};

inline CrumpleSolid solid(CrumpleShape shape, const CrumplePose &at) noexcept {
    return {shape, CrumpleField(), at};
}

inline CrumpleSolid solid(CrumpleField field, const CrumplePose &at) noexcept {
    return {CrumpleShape(), field, at};
}

using ColliderSetDesc = Defaults<CrumpleColliderSetDesc, crumple_collider_set_desc_init>;

/// Colliders that are written together, such as a character's.
class ColliderSet : public ObjectOwner<CrumpleColliderSet, crumple_collider_set_destroy> {
public:
    using ObjectOwner::ObjectOwner;

    static Result<ColliderSet>
    create(CrumpleWorld world, const CrumpleColliderSetDesc &desc = ColliderSetDesc()) noexcept {
        return detail::create<ColliderSet>(crumple_collider_set_create, world, desc);
    }

    Result<CrumpleColliderSetInfo> info() const noexcept {
        return detail::get_sized<CrumpleColliderSetInfo>(crumple_collider_set_get_info, world_,
                                                         handle_);
    }
    /// What was last written. Each gives the number that there are.
    Result<uint32_t> read(Span<CrumpleCollider> colliders) const noexcept {
        return detail::get<uint32_t>(crumple_collider_set_read, world_, handle_, colliders.data(),
                                     detail::count(colliders), uint32_t{sizeof(CrumpleCollider)});
    }
    Result<uint32_t> read_solids(Span<CrumpleSolidState> solids) const noexcept {
        return detail::get<uint32_t>(crumple_collider_set_read_solids, world_, handle_,
                                     solids.data(), detail::count(solids),
                                     uint32_t{sizeof(CrumpleSolidState)});
    }

    /// Where the colliders are at the end of the next step, in `frame` or else in the world.
    Result<> write(Span<const CrumpleCollider> colliders, const CrumplePose *frame = nullptr,
                   uint32_t flags = 0) noexcept {
        const CrumpleColliderWrite one[] = {collider_write(handle_, colliders, frame, flags)};
        return write_colliders(world_, one);
    }
    /// Likewise its boxes, hulls, meshes and fields, in the world.
    Result<> write_solids(Span<const CrumpleSolid> solids, uint32_t flags = 0) noexcept {
        return crumple_collider_set_write_solids(world_, handle_, solids.data(),
                                                 detail::count(solids), sizeof(CrumpleSolid), flags);
    }
};

} // namespace crumple
