// Poses, and views into the caller's buffers.
#pragma once

#include "owner.hpp"

namespace crumple {

/// A position, and a unit quaternion.
inline CrumplePose pose(double x, double y, double z, float qx = 0, float qy = 0, float qz = 0,
                        float qw = 1) noexcept {
    return {{x, y, z}, {qx, qy, qz, qw}};
}

namespace detail {

template <class View, class T, class Data>
View view(Span<T> elements, Data *first, uint32_t format, const CrumpleTransform *transform) {
    return {first, transform, count(elements), sizeof(T), format, 0};
}

template <class T, class Member>
auto first_member(Span<T> elements, Member member) -> decltype(&(elements.data()->*member)) {
    return elements.size() > 0 ? &(elements.data()->*member) : nullptr;
}

} // namespace detail

/// Reads one element of a `CRUMPLE_FORMAT_*` from each item of an array, container or span.
template <class C>
CrumpleInput input(const C &items, uint32_t format, const CrumpleTransform *transform = nullptr) {
    return detail::view<CrumpleInput>(crumple::span(items), crumple::span(items).data(), format,
                                      transform);
}

/// Reads one member of each item: `input(vertices, &Vertex::position, CRUMPLE_FORMAT_F32X3)`.
template <class C, class Item, class Member>
CrumpleInput input(const C &items, Member Item::*member, uint32_t format,
                   const CrumpleTransform *transform = nullptr) {
    const auto all = crumple::span(items);
    return detail::view<CrumpleInput>(all, detail::first_member(all, member), format, transform);
}

/// Writes one element of a `CRUMPLE_FORMAT_*` to each item of an array, container or span.
template <class C>
CrumpleOutput output(C &&items, uint32_t format, const CrumpleTransform *transform = nullptr) {
    return detail::view<CrumpleOutput>(crumple::span(items), crumple::span(items).data(), format,
                                       transform);
}

/// Writes one member of each item: `output(vertices, &Vertex::normal, CRUMPLE_FORMAT_SNORM8X3)`.
template <class C, class Item, class Member>
CrumpleOutput output(C &&items, Member Item::*member, uint32_t format,
                     const CrumpleTransform *transform = nullptr) {
    const auto all = crumple::span(items);
    return detail::view<CrumpleOutput>(all, detail::first_member(all, member), format, transform);
}

} // namespace crumple
