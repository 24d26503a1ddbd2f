// Shapes and their materials.
#pragma once

#include "owner.hpp"

namespace crumple {

using Material = Defaults<CrumpleMaterial, crumple_material_init>;
using MeshDesc = Defaults<CrumpleMeshDesc, crumple_mesh_desc_init>;
using HeightFieldDesc = Defaults<CrumpleHeightFieldDesc, crumple_height_field_desc_init>;

/// Geometry with its materials. Its bodies may outlive this owner.
class Shape : public Owner<CrumpleShape, crumple_shape_destroy> {
public:
    using Owner::Owner;

    static Result<Shape> sphere(float radius,
                                const CrumpleMaterial &surface = Material()) noexcept {
        return make(crumple_shape_create_sphere, radius, &surface);
    }
    static Result<Shape> capsule(float radius, float half_height,
                                 const CrumpleMaterial &surface = Material()) noexcept {
        return make(crumple_shape_create_capsule, radius, half_height, &surface);
    }
    static Result<Shape> box(float half_x, float half_y, float half_z,
                             const CrumpleMaterial &surface = Material()) noexcept {
        return make(crumple_shape_create_box, half_x, half_y, half_z, &surface);
    }
    static Result<Shape> cylinder(float radius, float half_height,
                                  const CrumpleMaterial &surface = Material()) noexcept {
        return make(crumple_shape_create_cylinder, radius, half_height, &surface);
    }
    static Result<Shape> hull(const CrumpleInput &points,
                              const CrumpleMaterial &surface = Material()) noexcept {
        return make(crumple_shape_create_hull, &points, &surface);
    }
    static Result<Shape> compound(Span<const CrumpleShapeChild> children) noexcept {
        return make(crumple_shape_create_compound, children.data(), detail::count(children),
                    uint32_t{sizeof(CrumpleShapeChild)});
    }
    static Result<Shape> plane(float normal_x, float normal_y, float normal_z, float offset = 0,
                               const CrumpleMaterial &surface = Material()) noexcept {
        return make(crumple_shape_create_plane, normal_x, normal_y, normal_z, offset, &surface);
    }
    static Result<Shape> mesh(const CrumpleMeshDesc &desc) noexcept {
        return make(crumple_shape_create_mesh, &desc);
    }
    static Result<Shape> height_field(const CrumpleHeightFieldDesc &desc) noexcept {
        return make(crumple_shape_create_height_field, &desc);
    }
    static Result<Shape> load(const void *bytes, uint64_t size) noexcept {
        return make(crumple_shape_load, bytes, size);
    }
    /// Resizes a container of bytes to the shape, and fills it.
    template <class Bytes> Result<> save(Bytes &bytes) const {
        return detail::save(crumple_shape_save, handle_, bytes);
    }
    Result<Shape> scaled(float x, float y, float z) const noexcept {
        return make(crumple_shape_create_scaled, handle_, x, y, z);
    }

    Result<CrumpleShapeInfo> info() const noexcept {
        return detail::get_sized<CrumpleShapeInfo>(crumple_shape_get_info, handle_);
    }
    Result<CrumpleMaterial> material(uint32_t part = 0) const noexcept {
        return detail::get_sized<CrumpleMaterial>(crumple_shape_get_material, handle_, part);
    }

private:
    template <class Function, class... Arguments>
    static Result<Shape> make(Function function, Arguments... arguments) noexcept {
        return detail::get<Shape, CrumpleShape>(function, arguments...);
    }
};

} // namespace crumple
