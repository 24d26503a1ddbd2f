#include "Geometry.h"

#include "Hooks.h"

namespace Crumple {
namespace {

// In cm. Unreal allows a box of no thickness, as under its plane mesh.
constexpr double least_half_size = 0.01;
// In cm: how far inside its rim a terrain is sampled, since a trace along the rim may miss.
constexpr double terrain_inset = 0.05;

// What is round stays round under a scale, and a box stays square, as in Unreal.
CrumpleResult make_element(const Element &element, const CrumpleMaterial &material, Shape &shape) {
    const Vec scale = absolute(element.owner.scale * element.frame.scale);
    const auto size = [](double value) { return metres(std::max(value, least_half_size)); };
    switch (element.kind) {
    case Element::Kind::Sphere:
        return crumple_shape_create_sphere(size(element.radius * smallest(scale)), &material,
                                           shape.out());
    case Element::Kind::Box: {
        const Vec half = element.half_size * scale;
        return crumple_shape_create_box(size(half.x), size(half.z), size(half.y), &material,
                                        shape.out());
    }
    case Element::Kind::Capsule: {
        const double half = element.half_height * scale.z;
        const double radius = std::min(element.radius * std::max(scale.x, scale.y), half);
        return crumple_shape_create_capsule(size(radius), metres(half - radius), &material,
                                            shape.out());
    }
    case Element::Kind::Hull:
        break;
    }
    std::vector<Vec> points;
    for (const Vec point : element.points)
        points.push_back(element.owner.apply(element.frame.apply(point)));
    const CrumpleInput view = input(points, CRUMPLE_FORMAT_F64X3, &to_crumple);
    return crumple_shape_create_hull(&view, &material, shape.out());
}

Transform place_of(const Element &element) {
    if (element.kind == Element::Kind::Hull) return {};
    // A mirror reverses the turns about the axes that lie in it.
    const Vec s = element.owner.scale;
    const auto sign = [](double value) { return value < 0 ? -1.0 : 1.0; };
    const Quat q = element.frame.rotation;
    const Quat mirrored{q.x * sign(s.y * s.z), q.y * sign(s.x * s.z), q.z * sign(s.x * s.y), q.w};
    return {element.owner.apply(element.frame.position), element.owner.rotation * mirrored};
}

Shape make_compound(const Geometry &geometry, const CrumpleMaterial &material) {
    std::vector<Shape> parts;
    std::vector<CrumpleShapeChild> children;
    for (const Element &element : geometry.elements) {
        Shape part;
        if (!succeeded(make_element(element, material, part), geometry.name)) continue;
        CrumpleShapeChild child{};
        child.shape = *part;
        const Transform place = place_of(element);
        put(child.position, place.position, units::cm);
        put(child.rotation, place.rotation);
        children.push_back(child);
        parts.push_back(std::move(part));
    }
    if (parts.size() == 1 && geometry.elements.size() == 1 &&
        place_of(geometry.elements[0]) == Transform{})
        return std::move(parts[0]);
    Shape shape;
    if (!children.empty())
        succeeded(crumple_shape_create_compound(children.data(), count_of(children),
                                                sizeof(CrumpleShapeChild), shape.out()),
                  geometry.name);
    return shape;
}

Shape make_terrain(const Geometry &geometry, const CrumpleMaterial &material) {
    const Terrain &terrain = geometry.terrain;
    const uint32_t cells = terrain.cells, side = cells + 1;
    const auto along = [=](uint32_t index, double step) {
        return std::max(std::min(index * step, cells * step - terrain_inset), terrain_inset);
    };
    std::vector<float> heights(std::size_t{side} * side);
    std::vector<uint8_t> holes(std::size_t{cells} * cells);
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            const auto height = terrain.height_at(along(x, terrain.width), along(y, terrain.depth));
            heights[y * side + x] = metres(height.value_or(0));
            if (height) continue;
            for (const uint32_t row : {y - 1, y})
                for (const uint32_t column : {x - 1, x})
                    if (row < cells && column < cells) holes[row * cells + column] = 1;
        }
    }
    Shape shape;
    if (std::find(holes.begin(), holes.end(), 0) == holes.end()) return shape;
    CrumpleHeightFieldDesc desc = defaults(crumple_height_field_desc_init);
    desc.columns = desc.rows = side;
    desc.spacing[0] = metres(terrain.width);
    desc.spacing[1] = metres(terrain.depth);
    desc.heights = input(heights, CRUMPLE_FORMAT_F32);
    desc.holes = input(holes, CRUMPLE_FORMAT_U8);
    desc.materials = &material;
    desc.material_count = 1;
    desc.material_stride = sizeof material;
    succeeded(crumple_shape_create_height_field(&desc, shape.out()), geometry.name);
    return shape;
}

Shape make_mesh(const Geometry &geometry, const CrumpleMaterial &material) {
    CrumpleMeshDesc desc = defaults(crumple_mesh_desc_init);
    desc.positions = input(geometry.triangles.positions, CRUMPLE_FORMAT_F32X3, &to_crumple);
    desc.indices = input(geometry.triangles.indices, CRUMPLE_FORMAT_U32);
    desc.materials = &material;
    desc.material_count = 1;
    desc.material_stride = sizeof material;
    Shape shape;
    succeeded(crumple_shape_create_mesh(&desc, shape.out()), geometry.name);
    return shape;
}

Shape scaled(const Shape &original, Vec scale, std::string_view subject) {
    float factors[3];
    put(factors, scale, units::ratio);
    Shape shape;
    if (original)
        succeeded(
            crumple_shape_create_scaled(*original, factors[0], factors[1], factors[2], shape.out()),
            subject);
    return shape;
}

} // namespace

Shape make_shape(const Geometry &geometry, Vec scale) {
    CrumpleMaterial material = defaults(crumple_material_init);
    material.friction = geometry.friction;
    material.restitution = std::clamp(geometry.restitution, 0.0f, 1.0f);
    if (geometry.cooked) return scaled(geometry.cooked->level, scale, geometry.name);
    if (geometry.terrain.cells > 0) return make_terrain(geometry, material);
    if (!geometry.triangles.indices.empty())
        return scaled(make_mesh(geometry, material), scale, geometry.name);
    return make_compound(geometry, material);
}

void add_capsules(std::vector<BoneCapsule> &capsules, int32_t bone,
                  std::span<const Element> elements) {
    for (const Element &element : elements) {
        if (element.kind != Element::Kind::Sphere && element.kind != Element::Kind::Capsule)
            continue;
        const Vec end{0, 0, std::max(element.half_height - element.radius, 0.0)};
        capsules.push_back(
            {bone, element.frame.apply(-end), element.frame.apply(end), element.radius});
    }
}

} // namespace Crumple
