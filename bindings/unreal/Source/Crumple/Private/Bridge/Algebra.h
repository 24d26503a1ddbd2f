// Unreal's vectors and transforms without Unreal: centimetres, X forward, Y right and Z up.
#pragma once

#include <algorithm>
#include <cmath>

namespace Crumple {

struct Vec {
    double x = 0, y = 0, z = 0;

    bool operator==(const Vec &) const = default;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator-(Vec a) { return {-a.x, -a.y, -a.z}; }
inline Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vec operator*(Vec a, double s) { return {a.x * s, a.y * s, a.z * s}; }
inline Vec operator/(Vec a, double s) { return {a.x / s, a.y / s, a.z / s}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
inline Vec splat(double s) { return {s, s, s}; }
inline Vec absolute(Vec a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
inline double largest(Vec a) { return std::max({a.x, a.y, a.z}); }
inline double smallest(Vec a) { return std::min({a.x, a.y, a.z}); }

inline Vec cross(Vec a, Vec b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Zero stays zero.
inline Vec normalised(Vec a) { return dot(a, a) > 0 ? a / length(a) : a; }

/// Zero stays zero: a scale of zero is how a bone is hidden.
inline Vec reciprocal(Vec a) {
    const auto one_over = [](double s) { return s == 0 ? 0 : 1 / s; };
    return {one_over(a.x), one_over(a.y), one_over(a.z)};
}

struct Quat {
    double x = 0, y = 0, z = 0, w = 1;

    bool operator==(const Quat &) const = default;
};

inline Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }

/// Turns by `b`, and then by `a`.
inline Quat operator*(Quat a, Quat b) {
    const Vec u{a.x, a.y, a.z}, v{b.x, b.y, b.z};
    const Vec axis = v * a.w + u * b.w + cross(u, v);
    return {axis.x, axis.y, axis.z, a.w * b.w - dot(u, v)};
}

inline Vec operator*(Quat q, Vec v) {
    const Vec axis{q.x, q.y, q.z}, twice = cross(axis, v) * 2;
    return v + twice * q.w + cross(axis, twice);
}

inline Quat turn(Vec unit_axis, double angle) {
    const Vec axis = unit_axis * std::sin(angle / 2);
    return {axis.x, axis.y, axis.z, std::cos(angle / 2)};
}

/// A scale, then a rotation, then a translation.
struct Transform {
    Vec position{};
    Quat rotation{};
    Vec scale{1, 1, 1};

    bool operator==(const Transform &) const = default;

    Vec apply(Vec point) const { return position + rotation * (scale * point); }
    Vec undo(Vec point) const {
        return (inverse(rotation) * (point - position)) * reciprocal(scale);
    }
    /// Where `child`, which is given in this frame, is outside it.
    Transform apply(const Transform &child) const {
        return {apply(child.position), rotation * child.rotation, scale * child.scale};
    }
    /// Where `other` is in this frame.
    Transform undo(const Transform &other) const {
        return {undo(other.position), inverse(rotation) * other.rotation,
                other.scale * reciprocal(scale)};
    }
    Transform unscaled() const { return {position, rotation}; }
};

struct Box {
    Vec low{}, high{};

    Vec centre() const { return (low + high) / 2; }
    Vec half_size() const { return (high - low) / 2; }
    Box grown(double by) const { return {low - splat(by), high + splat(by)}; }
    Box joined(const Box &b) const {
        return {{std::min(low.x, b.low.x), std::min(low.y, b.low.y), std::min(low.z, b.low.z)},
                {std::max(high.x, b.high.x), std::max(high.y, b.high.y),
                 std::max(high.z, b.high.z)}};
    }
};

inline constexpr double half_turn = 3.14159265358979323846;

} // namespace Crumple
