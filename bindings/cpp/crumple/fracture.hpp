// Fracturing meshes, and the assets that it gives.
#pragma once

#include "view.hpp"

namespace crumple {

using DestructibleCookDesc = Defaults<CrumpleDestructibleCookDesc, crumple_destructible_cook_desc_init>;
using FractureLevel = Defaults<CrumpleFractureLevel, crumple_fracture_level_init>;
using ChunkMeshOutput = Defaults<CrumpleChunkMeshOutput, crumple_chunk_mesh_output_init>;

/// Fixes to the world the side that lies furthest in a direction.
inline CrumpleFractureAnchor anchor_side(float x, float y, float z) noexcept {
    return {CRUMPLE_ANCHOR_SIDE, {x, y, z}, {0, 0, 0}, {0, 0, 0}};
}

/// Chunks, hulls and bonds. Its instances may outlive this owner.
class DestructibleAsset
    : public Owner<CrumpleDestructibleAsset, crumple_destructible_asset_destroy> {
public:
    using Owner::Owner;

    static Result<DestructibleAsset> cook(const CrumpleDestructibleCookDesc &desc) noexcept {
        return detail::get<DestructibleAsset, CrumpleDestructibleAsset>(
            crumple_destructible_asset_cook, &desc);
    }
    static Result<DestructibleAsset> load(const void *bytes, uint64_t size) noexcept {
        return detail::get<DestructibleAsset, CrumpleDestructibleAsset>(
            crumple_destructible_asset_load, bytes, size);
    }
    /// Resizes a container of bytes to the asset, and fills it.
    template <class Bytes> Result<> save(Bytes &bytes) const {
        return detail::save(crumple_destructible_asset_save, handle_, bytes);
    }

    Result<CrumpleDestructibleAssetInfo> info() const noexcept {
        return detail::get_sized<CrumpleDestructibleAssetInfo>(crumple_destructible_asset_get_info,
                                                               handle_);
    }
    /// Gives the number that there are.
    Result<uint32_t> read_chunks(Span<CrumpleChunk> chunks) const noexcept {
        return detail::get<uint32_t>(crumple_destructible_asset_read_chunks, handle_, chunks.data(),
                                     detail::count(chunks), uint32_t{sizeof(CrumpleChunk)});
    }
    /// Gives the number that there are.
    Result<uint32_t> read_bonds(Span<CrumpleBond> bonds) const noexcept {
        return detail::get<uint32_t>(crumple_destructible_asset_read_bonds, handle_, bonds.data(),
                                     detail::count(bonds), uint32_t{sizeof(CrumpleBond)});
    }
    Result<> read_mesh(uint32_t chunk, const CrumpleChunkMeshOutput &mesh) const noexcept {
        return crumple_destructible_asset_read_mesh(handle_, chunk, &mesh);
    }
    /// Gives the number that it has.
    Result<uint32_t> read_chunk_hulls(uint32_t chunk, Span<uint32_t> hulls) const noexcept {
        const CrumpleOutput view = output(hulls, CRUMPLE_FORMAT_U32);
        return detail::get<uint32_t>(crumple_destructible_asset_read_chunk_hulls, handle_, chunk,
                                     &view);
    }
    /// Gives the number of its points.
    Result<uint32_t> read_hull(uint32_t hull, const CrumpleOutput &points,
                               const CrumpleOutput &indices = CrumpleOutput()) const noexcept {
        return detail::get<uint32_t>(crumple_destructible_asset_read_hull, handle_, hull, &points,
                                     &indices);
    }
};

} // namespace crumple
