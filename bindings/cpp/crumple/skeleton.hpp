// Skeletons, and views of their poses.
#pragma once

#include "view.hpp"

namespace crumple {

using SkeletonDesc = Defaults<CrumpleSkeletonDesc, crumple_skeleton_desc_init>;

/// One bone of a pose, for a host that has no type of its own.
struct Bone {
    float translation[3], rotation[4], scale[3];
};

namespace detail {

template <class View, class T, class Item, class Vector, class Quaternion>
View bones(Span<T> all, Vector Item::*translation, Quaternion Item::*rotation, Vector Item::*scale,
           uint32_t space, const CrumpleTransform *transform) {
    static_assert(sizeof(Quaternion) == 16 || sizeof(Quaternion) == 32,
                  "a rotation must be four floats or four doubles");
    const uint32_t format = sizeof(Quaternion) == 16 ? CRUMPLE_FORMAT_F32X3 : CRUMPLE_FORMAT_F64X3;
    return {first_member(all, translation), first_member(all, rotation), first_member(all, scale),
            transform, count(all), sizeof(T), sizeof(T), sizeof(T), format, space};
}

} // namespace detail

/// Reads a pose from the host's own transforms, of floats or of doubles. `space` is a
/// `CRUMPLE_BONES_*`.
template <class C, class Item, class Vector, class Quaternion>
CrumpleBonesInput bones_input(const C &items, Vector Item::*translation, Quaternion Item::*rotation,
                              Vector Item::*scale, uint32_t space,
                              const CrumpleTransform *transform = nullptr) {
    return detail::bones<CrumpleBonesInput>(crumple::span(items), translation, rotation, scale,
                                            space, transform);
}

/// Reads a pose from an array, container or span of `Bone`.
template <class C> CrumpleBonesInput bones_input(const C &items, uint32_t space) {
    return bones_input(items, &Bone::translation, &Bone::rotation, &Bone::scale, space);
}

/// Writes a pose to the host's own transforms.
template <class C, class Item, class Vector, class Quaternion>
CrumpleBonesOutput bones_output(C &&items, Vector Item::*translation, Quaternion Item::*rotation,
                                Vector Item::*scale, uint32_t space,
                                const CrumpleTransform *transform = nullptr) {
    return detail::bones<CrumpleBonesOutput>(crumple::span(items), translation, rotation, scale,
                                             space, transform);
}

/// Writes a pose to an array, container or span of `Bone`.
template <class C> CrumpleBonesOutput bones_output(C &&items, uint32_t space) {
    return bones_output(items, &Bone::translation, &Bone::rotation, &Bone::scale, space);
}

} // namespace crumple
