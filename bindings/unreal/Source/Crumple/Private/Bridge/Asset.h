// Cooked bytes of any kind, loaded.
#pragma once

#include "Calls.h"
#include "Mesh.h"
#include "Rig.h"

#include <memory>
#include <span>

namespace Crumple {

enum class AssetKind { Cloth, Ragdoll, Chain, SoftBody, Destructible, Level };

/// What Unreal keeps beside the bytes, since Crumple has no use for it or does not give it back.
struct AssetExtras {
    /// Of a cloth's or a soft body's vertices.
    std::vector<Uv> uvs;
    /// Of their triangles.
    std::vector<uint32_t> materials;
    /// What a cloth is skinned to.
    Skeleton skeleton;
};

/// It never changes, and any thread may use it. Only the handle of its kind is set.
class Asset {
public:
    /// Null, with the reason in the log, unless the bytes are whole and of a kind in `AssetKind`.
    static std::shared_ptr<const Asset> load(std::span<const uint8_t> bytes, AssetExtras extras,
                                             std::string_view subject);

    /// Whether there is an asset, and it is of that kind. If not, it logs so.
    static bool expect(const Asset *asset, AssetKind wanted, std::string_view subject);

    /// A cloth, a soft body or a destructible, whole and at rest.
    Mesh rest_mesh() const;
    Mesh chunk_mesh(uint32_t chunk) const;

    AssetKind kind{};
    Owned<CrumpleClothAsset, crumple_cloth_asset_destroy> cloth;
    Owned<CrumpleRagdollAsset, crumple_ragdoll_asset_destroy> ragdoll;
    Owned<CrumpleChainAsset, crumple_chain_asset_destroy> chain;
    Owned<CrumpleSoftAsset, crumple_soft_asset_destroy> soft;
    Owned<CrumpleDestructibleAsset, crumple_destructible_asset_destroy> destructible;
    Shape level;
    /// Of a ragdoll, chains or a skinned cloth.
    Skeleton skeleton;
    /// The metres in one unit of its poses.
    float unit = 1;

private:
    bool adopt(std::span<const uint8_t> bytes, std::string_view subject);
    Mesh deformable_mesh() const;

    AssetExtras extras_;
    std::vector<CrumpleChunk> chunks_;
};

} // namespace Crumple
