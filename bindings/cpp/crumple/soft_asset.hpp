// Soft-body assets, and their materials.
#pragma once

#include "view.hpp"

namespace crumple {

using SoftCookDesc = Defaults<CrumpleSoftCookDesc, crumple_soft_cook_desc_init>;
using SoftMaterial = Defaults<CrumpleSoftMaterial, crumple_soft_material_init>;

/// A `CRUMPLE_SOFT_MATERIAL_*`.
inline Result<CrumpleSoftMaterial> soft_material(uint32_t preset) noexcept {
    return detail::preset(crumple_soft_material_init_preset, preset);
}

/// Tets, their materials, and the mesh that they carry. Its instances may outlive this owner.
class SoftAsset : public Owner<CrumpleSoftAsset, crumple_soft_asset_destroy> {
public:
    using Owner::Owner;

    static Result<SoftAsset> cook(const CrumpleSoftCookDesc &desc) noexcept {
        return detail::get<SoftAsset, CrumpleSoftAsset>(crumple_soft_asset_cook, &desc);
    }
    static Result<SoftAsset> load(const void *bytes, uint64_t size) noexcept {
        return detail::get<SoftAsset, CrumpleSoftAsset>(crumple_soft_asset_load, bytes, size);
    }
    /// Resizes a container of bytes to the asset, and fills it.
    template <class Bytes> Result<> save(Bytes &bytes) const {
        return detail::save(crumple_soft_asset_save, handle_, bytes);
    }

    Result<CrumpleSoftAssetInfo> info() const noexcept {
        return detail::get_sized<CrumpleSoftAssetInfo>(crumple_soft_asset_get_info, handle_);
    }
    Result<CrumpleSoftMaterial> material(uint32_t region = 0) const noexcept {
        return detail::get_sized<CrumpleSoftMaterial>(crumple_soft_asset_get_material, handle_,
                                                      region);
    }
    Result<> read_tets(const CrumpleOutput &nodes,
                       const CrumpleOutput &indices = CrumpleOutput()) const noexcept {
        return crumple_soft_asset_read_tets(handle_, &nodes, &indices);
    }
    Result<> read_mesh(const CrumpleOutput &positions,
                       const CrumpleOutput &indices = CrumpleOutput()) const noexcept {
        return crumple_soft_asset_read_mesh(handle_, &positions, &indices);
    }
};

} // namespace crumple
