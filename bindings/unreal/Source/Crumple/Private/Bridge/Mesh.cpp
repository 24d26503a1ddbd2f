#include "Mesh.h"

#include "Calls.h"

namespace Crumple {
namespace {

template <class T>
std::vector<T> picked(const std::vector<T> &all, const std::vector<uint32_t> &vertices,
                      std::size_t each = 1) {
    std::vector<T> some;
    if (all.empty()) return some;
    for (const uint32_t vertex : vertices)
        for (std::size_t i = 0; i < each; i++) some.push_back(all[vertex * each + i]);
    return some;
}

template <class T> void extend(std::vector<T> &list, const std::vector<T> &more) {
    list.insert(list.end(), more.begin(), more.end());
}

} // namespace

bool Mesh::is_sound() const {
    const std::size_t count = positions.size();
    const auto fits = [](const auto &list, std::size_t size) {
        return list.empty() || list.size() == size;
    };
    const auto below = [](const std::vector<uint32_t> &list, std::size_t limit) {
        return std::all_of(list.begin(), list.end(), [=](uint32_t i) { return i < limit; });
    };
    return indices.size() % 3 == 0 && below(indices, count) && fits(normals, count) &&
           fits(uvs, count) && fits(materials, indices.size() / 3) &&
           below(materials, max_materials) && bones.size() == count * influences &&
           weights.size() == bones.size();
}

std::vector<Section> Mesh::sections() const {
    const auto material_of = [this](std::size_t corner) {
        return materials.empty() ? 0 : std::min(materials[corner / 3], max_materials - 1);
    };
    std::vector<Section> all;
    for (std::size_t corner = 0; corner < indices.size(); corner++) {
        if (material_of(corner) >= all.size()) all.resize(material_of(corner) + 1);
        all[material_of(corner)].indices.push_back(indices[corner]);
    }
    std::vector<uint32_t> renumbered(positions.size(), CRUMPLE_NO_INDEX);
    for (Section &section : all) {
        for (uint32_t &index : section.indices) {
            if (renumbered[index] == CRUMPLE_NO_INDEX) {
                renumbered[index] = count_of(section.vertices);
                section.vertices.push_back(index);
            }
            index = renumbered[index];
        }
        for (const uint32_t vertex : section.vertices) renumbered[vertex] = CRUMPLE_NO_INDEX;
    }
    return all;
}

Mesh Mesh::part(uint32_t material) const {
    const std::vector<Section> all = sections();
    Mesh result;
    if (material >= all.size()) return result;
    const Section &section = all[material];
    result.positions = picked(positions, section.vertices);
    result.normals = picked(normals, section.vertices);
    result.uvs = picked(uvs, section.vertices);
    result.bones = picked(bones, section.vertices, influences);
    result.weights = picked(weights, section.vertices, influences);
    result.influences = influences;
    result.indices = section.indices;
    result.materials.assign(section.indices.size() / 3, material);
    return result;
}

void Mesh::append(const Mesh &other) {
    for (const uint32_t index : other.indices) indices.push_back(index + count_of(positions));
    extend(positions, other.positions);
    extend(normals, other.normals);
    extend(tangents, other.tangents);
    extend(tangent_signs, other.tangent_signs);
    extend(uvs, other.uvs);
    extend(materials, other.materials);
}

void Mesh::fit_tangents() {
    if (uvs.empty() || normals.empty()) return;
    tangents.assign(positions.size(), {});
    tangent_signs.assign(positions.size(), 0);
    for (std::size_t corner = 0; corner < indices.size(); corner += 3) {
        const uint32_t a = indices[corner], b = indices[corner + 1], c = indices[corner + 2];
        const Vec ab = widened(positions[b]) - widened(positions[a]);
        const Vec ac = widened(positions[c]) - widened(positions[a]);
        const Uv to_b{uvs[b].u - uvs[a].u, uvs[b].v - uvs[a].v};
        const Uv to_c{uvs[c].u - uvs[a].u, uvs[c].v - uvs[a].v};
        const float area = to_b.u * to_c.v - to_c.u * to_b.v;
        const Vec along_u = (ab * to_c.v - ac * to_b.v) * (area < 0 ? -1 : 1);
        for (const uint32_t vertex : {a, b, c}) {
            tangents[vertex] = narrowed(widened(tangents[vertex]) + along_u);
            tangent_signs[vertex] -= area;
        }
    }
    for (std::size_t i = 0; i < positions.size(); i++) {
        const Vec normal = widened(normals[i]), sum = widened(tangents[i]);
        tangents[i] = narrowed(normalised(sum - normal * dot(normal, sum)));
        tangent_signs[i] = tangent_signs[i] < 0 ? -1.0f : 1.0f;
    }
}

void turn_triangles(std::vector<uint32_t> &indices) {
    for (std::size_t corner = 0; corner + 2 < indices.size(); corner += 3)
        std::swap(indices[corner + 1], indices[corner + 2]);
}

} // namespace Crumple
