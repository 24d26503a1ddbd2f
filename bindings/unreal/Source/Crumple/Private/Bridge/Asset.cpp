#include "Asset.h"

#include "Hooks.h"

namespace Crumple {
namespace {

const char *const kind_names[] = {"cloth",     "ragdoll",      "bone chain",
                                  "soft body", "destructible", "level"};

// Ragdolls and chains give their skeletons by calls of the same form.
template <class Handle, class Info, class ReadSkeleton, class GetName>
void read_rig(Asset &asset, Handle handle, CrumpleResult (*get_info)(Handle, Info *, uint32_t),
              ReadSkeleton read_skeleton, GetName get_name) {
    Info info{};
    get_info(handle, &info, sizeof info);
    asset.unit = info.unit;
    std::vector<int32_t> parents(info.bone_count);
    std::vector<Transform> binds(info.bone_count);
    const CrumpleTransform in_centimetres = swapped(centimetres(info.unit));
    const CrumpleBonesOutput pose = bones_output(binds, &in_centimetres);
    read_skeleton(handle, parents.data(), info.bone_count, &pose);
    asset.skeleton.clear();
    for (uint32_t bone = 0; bone < info.bone_count; bone++) {
        char name[1025] = {};
        uint64_t size = 0;
        get_name(handle, bone, name, sizeof name, &size);
        asset.skeleton.push_back({name, parents[bone], binds[bone]});
    }
}

void smooth_normals(Mesh &mesh) {
    std::vector<Vec> sums(mesh.positions.size());
    for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        const uint32_t *corners = &mesh.indices[corner];
        const Vec a = widened(mesh.positions[corners[0]]);
        const Vec normal =
            cross(widened(mesh.positions[corners[2]]) - a, widened(mesh.positions[corners[1]]) - a);
        for (int i = 0; i < 3; i++) sums[corners[i]] = sums[corners[i]] + normal;
    }
    for (const Vec sum : sums) mesh.normals.push_back(narrowed(normalised(sum)));
}

} // namespace

std::shared_ptr<const Asset> Asset::load(std::span<const uint8_t> bytes, AssetExtras extras,
                                         std::string_view subject) {
    auto asset = std::make_shared<Asset>();
    asset->skeleton = std::move(extras.skeleton);
    asset->extras_ = std::move(extras);
    if (!asset->adopt(bytes, subject)) return nullptr;
    if (asset->ragdoll)
        read_rig(*asset, *asset->ragdoll, crumple_ragdoll_asset_get_info,
                 crumple_ragdoll_asset_read_skeleton, crumple_ragdoll_asset_get_bone_name);
    if (asset->chain)
        read_rig(*asset, *asset->chain, crumple_chain_asset_get_info,
                 crumple_chain_asset_read_skeleton, crumple_chain_asset_get_bone_name);
    if (asset->destructible)
        read_all(asset->chunks_, [&](CrumpleChunk *chunks, uint32_t room, uint32_t *count) {
            return crumple_destructible_asset_read_chunks(*asset->destructible, chunks, room,
                                                          sizeof *chunks, count);
        });
    return asset;
}

// Only the loaders know the kinds, so each is tried in turn.
bool Asset::adopt(std::span<const uint8_t> bytes, std::string_view subject) {
    std::string reason = "this is not a whole cloth, ragdoll, chain, soft body, destructible or "
                         "level as `crumple cook` writes them";
    const auto loads = [&](AssetKind tried, auto load_as, auto &handle) {
        const CrumpleResult result = load_as(bytes.data(), bytes.size(), handle.out());
        if (result == CRUMPLE_ERROR_NEWER_VERSION) reason = crumple_last_error();
        kind = tried;
        return result == CRUMPLE_OK;
    };
    return loads(AssetKind::Cloth, crumple_cloth_asset_load, cloth) ||
           loads(AssetKind::Ragdoll, crumple_ragdoll_asset_load, ragdoll) ||
           loads(AssetKind::Chain, crumple_chain_asset_load, chain) ||
           loads(AssetKind::SoftBody, crumple_soft_asset_load, soft) ||
           loads(AssetKind::Destructible, crumple_destructible_asset_load, destructible) ||
           loads(AssetKind::Level, crumple_shape_load, level) || fail(subject, reason);
}

bool Asset::expect(const Asset *asset, AssetKind wanted, std::string_view subject) {
    return (asset && asset->kind == wanted) ||
           fail(subject, std::string("it needs a cooked ") +
                             kind_names[static_cast<std::size_t>(wanted)] + " asset");
}

Mesh Asset::rest_mesh() const {
    if (cloth || soft) return deformable_mesh();
    Mesh whole;
    for (uint32_t chunk = 0; chunk < chunks_.size(); chunk++)
        if (chunks_[chunk].parent == CRUMPLE_NO_INDEX) whole.append(chunk_mesh(chunk));
    return whole;
}

Mesh Asset::deformable_mesh() const {
    Mesh mesh;
    const auto read = [&](auto handle, auto info, auto get_info, auto read_mesh) {
        get_info(handle, &info, sizeof info);
        mesh.positions.resize(info.vertex_count);
        mesh.indices.resize(info.index_count);
        const CrumpleOutput positions = output(mesh.positions, CRUMPLE_FORMAT_F32X3, &to_unreal);
        const CrumpleOutput indices = output(mesh.indices, CRUMPLE_FORMAT_U32);
        read_mesh(handle, &positions, &indices);
    };
    if (cloth)
        read(*cloth, CrumpleClothAssetInfo{}, crumple_cloth_asset_get_info,
             crumple_cloth_asset_read_mesh);
    else
        read(*soft, CrumpleSoftAssetInfo{}, crumple_soft_asset_get_info,
             crumple_soft_asset_read_mesh);
    turn_triangles(mesh.indices);
    if (extras_.uvs.size() == mesh.positions.size()) mesh.uvs = extras_.uvs;
    if (extras_.materials.size() == mesh.indices.size() / 3) mesh.materials = extras_.materials;
    smooth_normals(mesh);
    mesh.fit_tangents();
    return mesh;
}

Mesh Asset::chunk_mesh(uint32_t chunk) const {
    Mesh mesh;
    const uint32_t vertices = chunks_[chunk].vertex_count;
    mesh.positions.resize(vertices);
    mesh.normals.resize(vertices);
    mesh.tangents.resize(vertices);
    mesh.tangent_signs.resize(vertices);
    mesh.uvs.resize(vertices);
    mesh.indices.resize(chunks_[chunk].index_count);
    mesh.materials.resize(mesh.indices.size() / 3);

    CrumpleChunkMeshOutput views = defaults(crumple_chunk_mesh_output_init);
    views.positions = output(mesh.positions, CRUMPLE_FORMAT_F32X3, &to_unreal);
    views.normals = output(mesh.normals, CRUMPLE_FORMAT_F32X3, &to_unreal);
    views.tangents = output(mesh.tangents, CRUMPLE_FORMAT_F32X3, &to_unreal);
    views.tangent_signs = output(mesh.tangent_signs, CRUMPLE_FORMAT_F32);
    views.uvs = output(mesh.uvs, CRUMPLE_FORMAT_F32X2);
    views.indices = output(mesh.indices, CRUMPLE_FORMAT_U32);
    views.materials = output(mesh.materials, CRUMPLE_FORMAT_U32);
    if (!succeeded(crumple_destructible_asset_read_mesh(*destructible, chunk, &views), "Chunk"))
        return {};
    turn_triangles(mesh.indices);
    return mesh;
}

} // namespace Crumple
