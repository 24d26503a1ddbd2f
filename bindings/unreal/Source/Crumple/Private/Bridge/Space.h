// Between Unreal's space and Crumple's, which is right-handed and in metres.
//
// Y and Z change places. Unreal's glTF importer does the same, so a file that `crumple cook` made
// lies where the mesh imported from the same model does, and a capsule stands up in both.
#pragma once

#include "Algebra.h"

#include <crumple.h>

namespace Crumple {

/// The size of one of Unreal's units in SI, and whether a mirror reverses the quantity.
struct Unit {
    double si;
    bool axial;
};

namespace units {
inline constexpr Unit ratio{1, false};
/// Lengths, speeds, accelerations, forces and impulses.
inline constexpr Unit cm{1e-2, false};
/// Angular velocities, in rad/s.
inline constexpr Unit spin{1, true};
/// Torques and angular impulses.
inline constexpr Unit moment{1e-4, true};
} // namespace units

inline float metres(double centimetres) { return static_cast<float>(centimetres * units::cm.si); }
inline double centimetres(double in_metres) { return in_metres / units::cm.si; }
inline float radians(double angle) { return static_cast<float>(angle * half_turn / 180); }
inline double degrees(double angle) { return angle * 180 / half_turn; }

template <class T> void put(T *to, Vec value, Unit unit) {
    const Vec scaled = value * (unit.axial ? -unit.si : unit.si);
    to[0] = static_cast<T>(scaled.x);
    to[1] = static_cast<T>(scaled.z);
    to[2] = static_cast<T>(scaled.y);
}

template <class T> Vec get(const T *from, Unit unit) {
    return Vec{from[0], from[2], from[1]} / (unit.axial ? -unit.si : unit.si);
}

/// Unreal lets a quaternion drift further from unit length than Crumple does.
inline void put(float *to, Quat q) {
    const double size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    put(to, Vec{q.x, q.y, q.z} / size, units::spin);
    to[3] = static_cast<float>(q.w / size);
}

inline Quat get_rotation(const float *from) {
    const Vec axis = get(from, units::spin);
    return {axis.x, axis.y, axis.z, from[3]};
}

/// The scale is left out. The position stays in doubles.
inline CrumplePose pose_of(const Transform &transform) {
    CrumplePose pose{};
    put(pose.position, transform.position, units::cm);
    put(pose.rotation, transform.rotation);
    return pose;
}

inline Transform transform_of(const CrumplePose &pose) {
    return {get(pose.position, units::cm), get_rotation(pose.rotation)};
}

/// The tensor of principal `moments`, in kg*cm^2, about the axes of `frame`.
inline void put_inertia(float *to, Vec moments, Quat frame) {
    const Vec crumple_axes[] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const Vec a = inverse(frame) * crumple_axes[row];
            const Vec b = inverse(frame) * crumple_axes[column];
            to[3 * column + row] = static_cast<float>(dot(a * b, moments) * units::moment.si);
        }
    }
}

/// How a component came to be where it is.
enum class Jump { None, KeepMotion, Reset };

/// The `CRUMPLE_TELEPORT_*` of a jump.
inline uint32_t teleport_mode(Jump jump) {
    return jump == Jump::Reset ? CRUMPLE_TELEPORT_RESET : CRUMPLE_TELEPORT_KEEP;
}

/// The one size that stands for a component's scale, within what Crumple takes.
inline float size_of(const Transform &component) {
    return static_cast<float>(std::clamp(largest(absolute(component.scale)), 0.01, 100.0));
}

/// For a view: changes Y and Z, and multiplies by `factor`.
constexpr CrumpleTransform swapped(double factor) {
    return {{factor, 0, 0}, {0, 0, factor}, {0, factor, 0}, {0, 0, 0}};
}

inline constexpr CrumpleTransform to_crumple = swapped(0.01), to_unreal = swapped(100);

/// For a view: from Crumple's world to a component's own space. Crumple applies it in doubles, so
/// vertices far from the origin lose nothing as floats.
inline CrumpleTransform to_component(const Transform &component) {
    const auto store = [](double *to, Vec v) {
        to[0] = v.x;
        to[1] = v.y;
        to[2] = v.z;
    };
    const Transform turned{{}, component.rotation, component.scale};
    CrumpleTransform result{};
    store(result.x_axis, turned.undo(Vec{100, 0, 0}));
    store(result.y_axis, turned.undo(Vec{0, 0, 100}));
    store(result.z_axis, turned.undo(Vec{0, 100, 0}));
    store(result.origin, component.undo(Vec{}));
    return result;
}

} // namespace Crumple
