// The collision of one of Unreal's bodies, as a shape of Crumple's.
#pragma once

#include "Asset.h"

#include <functional>
#include <optional>

namespace Crumple {

/// One element of a body setup.
struct Element {
    enum class Kind { Sphere, Box, Capsule, Hull };

    Kind kind = Kind::Sphere;
    /// In the body setup's frame.
    Transform frame{};
    Vec half_size{};
    double radius = 0;
    /// Of a capsule along its Z, with the cap.
    double half_height = 0;
    std::vector<Vec> points{};
    /// The body setup's frame in the body's, with its scale. A welded body has several.
    Transform owner{};
};

/// A square of ground that starts at the body's origin, and runs along its X and Y.
struct Terrain {
    uint32_t cells = 0;
    /// Of a cell, once scaled.
    double width = 0, depth = 0;
    /// The height over a place in the body's unscaled frame, or nothing in a hole.
    std::function<std::optional<double>(double x, double y)> height_at{};
};

/// The first of `cooked`, `terrain`, `triangles` and `elements` that is there counts.
struct Geometry {
    std::string name;
    std::shared_ptr<const Asset> cooked;
    Terrain terrain;
    Mesh triangles;
    std::vector<Element> elements;
    float friction = 0.7f, restitution = 0.3f;
};

/// `scale` is for `cooked` and `triangles`. It is empty if there is nothing to collide with.
Shape make_shape(const Geometry &geometry, Vec scale);

/// Adds the spheres and capsules among the elements of a bone's body.
void add_capsules(std::vector<BoneCapsule> &capsules, int32_t bone,
                  std::span<const Element> elements);

} // namespace Crumple
