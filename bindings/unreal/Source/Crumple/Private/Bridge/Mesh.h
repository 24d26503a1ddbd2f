// Triangles as Unreal has them: a face's normal is (c - a) x (b - a), the opposite of Crumple's.
#pragma once

#include "Algebra.h"

#include <cstdint>
#include <vector>

namespace Crumple {

struct Float3 {
    float x = 0, y = 0, z = 0;
};

inline Vec widened(Float3 v) { return {v.x, v.y, v.z}; }
inline Float3 narrowed(Vec v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

struct Uv {
    float u = 0, v = 0;
};

/// The triangles of one material, with vertices of their own.
struct Section {
    /// Indices into the mesh's vertices.
    std::vector<uint32_t> vertices;
    /// Indices into `vertices`.
    std::vector<uint32_t> indices;
};

/// All but `positions` and `indices` may be empty.
struct Mesh {
    /// The most materials. Unreal gets a section for each number below the highest.
    static constexpr uint32_t max_materials = 256;

    std::vector<Float3> positions, normals, tangents;
    /// 1 if v rises along normal x tangent, or -1.
    std::vector<float> tangent_signs;
    std::vector<Uv> uvs;
    std::vector<uint32_t> indices;
    /// One for each triangle.
    std::vector<uint32_t> materials;
    /// `influences` of each for each vertex.
    std::vector<uint32_t> bones;
    std::vector<float> weights;
    uint32_t influences = 0;

    /// Whether every index is in range, and every list is empty or as long as it should be.
    bool is_sound() const;
    /// A section for each material from 0, so some may be empty.
    std::vector<Section> sections() const;
    /// What has one material.
    Mesh part(uint32_t material) const;
    /// Adds a mesh that has the same lists.
    void append(const Mesh &other);
    /// Sets the tangents from the positions, normals and UVs.
    void fit_tangents();
};

/// Changes between Unreal's winding and Crumple's.
void turn_triangles(std::vector<uint32_t> &indices);

} // namespace Crumple
