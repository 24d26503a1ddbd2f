#include "Cook.h"

#include "Hooks.h"

namespace Crumple {
namespace {

// In kg/m^3.
constexpr float gram_per_cubic_centimetre = 1000;

bool can_cook(const Mesh &mesh, std::string_view subject) {
    if (mesh.indices.empty()) return fail(subject, "there are no triangles to cook");
    return mesh.is_sound() || fail(subject, "the mesh's vertices and indices do not agree");
}

// Sets a descriptor's positions and indices. The caller keeps the indices until it has cooked.
template <class Desc> std::vector<uint32_t> describe_surface(Desc &desc, const Mesh &mesh) {
    std::vector<uint32_t> indices = mesh.indices;
    turn_triangles(indices);
    desc.positions = input(mesh.positions, CRUMPLE_FORMAT_F32X3, &to_crumple);
    desc.indices = input(indices, CRUMPLE_FORMAT_U32);
    return indices;
}

template <class Desc> void describe_skin(Desc &desc, const Mesh &mesh) {
    if (mesh.influences == 0) return;
    desc.influences = mesh.influences;
    const uint32_t vertices = count_of(mesh.positions);
    desc.bones = {mesh.bones.data(), nullptr, vertices, 0, CRUMPLE_FORMAT_U32, 0};
    desc.weights = {mesh.weights.data(), nullptr, vertices, 0, CRUMPLE_FORMAT_F32, 0};
}

template <class Handle, class Save>
std::optional<Cooked> saved(CrumpleResult cooking, const Handle &asset, Save save,
                            AssetExtras extras, std::string_view subject) {
    uint64_t size = 0;
    if (!succeeded(cooking, subject) || !succeeded(save(*asset, nullptr, 0, &size), subject))
        return {};
    Cooked cooked{std::vector<uint8_t>(static_cast<std::size_t>(size)), std::move(extras)};
    if (!succeeded(save(*asset, cooked.bytes.data(), size, &size), subject)) return {};
    return cooked;
}

std::vector<CrumpleBoneCollider> body_of(const ClothRecipe &recipe) {
    std::vector<CrumpleBoneCollider> colliders;
    for (const BoneCapsule &capsule : recipe.colliders) {
        CrumpleBoneCollider collider{};
        collider.bone = static_cast<uint32_t>(capsule.bone);
        if (collider.bone >= recipe.skeleton.size()) continue;
        const Transform &bind = recipe.skeleton[collider.bone].bind;
        collider.radius_a = metres(capsule.radius * largest(absolute(bind.scale)));
        collider.radius_b = collider.radius_a;
        put(collider.a, bind.apply(capsule.a), units::cm);
        put(collider.b, bind.apply(capsule.b), units::cm);
        colliders.push_back(collider);
    }
    return colliders;
}

} // namespace

std::optional<Cooked> cook_cloth(const Mesh &whole, const ClothRecipe &recipe,
                                 std::string_view subject) {
    if (!can_cook(whole, subject)) return {};
    const Mesh mesh =
        recipe.material < 0 ? whole : whole.part(static_cast<uint32_t>(recipe.material));
    if (!can_cook(mesh, subject)) return {};

    CrumpleClothCookDesc desc = defaults(crumple_cloth_cook_desc_init);
    const std::vector<uint32_t> indices = describe_surface(desc, mesh);
    desc.render_normals = input(mesh.normals, CRUMPLE_FORMAT_F32X3, &to_crumple);
    desc.pin_rule = recipe.pin_rule;
    put(desc.up, normalised(recipe.pin_side), units::ratio);
    desc.pin_band = recipe.pin_band;
    desc.physical_share = recipe.physical_share;
    desc.max_distance_gradient = recipe.max_distance_gradient;
    desc.bending = recipe.keeps_pleats ? CRUMPLE_BENDING_DIHEDRAL : CRUMPLE_BENDING_EDGE;

    const SkeletonView skeleton(recipe.skeleton);
    const std::vector<CrumpleBoneCollider> colliders = body_of(recipe);
    if (!recipe.skeleton.empty()) {
        describe_skin(desc, mesh);
        desc.skeleton = skeleton.desc();
        desc.colliders = colliders.data();
        desc.collider_count = count_of(colliders);
        desc.collider_stride = sizeof(CrumpleBoneCollider);
    }
    Asset made;
    return saved(crumple_cloth_asset_cook(&desc, made.cloth.out()), made.cloth,
                 crumple_cloth_asset_save, {mesh.uvs, mesh.materials, recipe.skeleton}, subject);
}

std::optional<Cooked> cook_ragdoll(const Mesh &mesh, const Skeleton &bones,
                                   const RagdollRecipe &recipe, std::string_view subject) {
    if (!mesh.positions.empty() && !can_cook(mesh, subject)) return {};
    const SkeletonView skeleton(bones);
    CrumpleRagdollCookDesc desc = defaults(crumple_ragdoll_cook_desc_init);
    const std::vector<uint32_t> indices = describe_surface(desc, mesh);
    describe_skin(desc, mesh);
    desc.skeleton = skeleton.desc();
    desc.mass = recipe.mass;
    desc.max_bodies = recipe.max_bodies;
    put(desc.up, Vec{0, 0, 1}, units::ratio);
    put(desc.forward, normalised(recipe.forward), units::ratio);

    Asset made;
    CrumpleRagdollCookReport report{};
    const CrumpleResult result =
        crumple_ragdoll_asset_cook(&desc, &report, sizeof report, made.ragdoll.out());
    if (report.facing_is_guessed)
        warn(subject, "nothing shows which way it faces. If its knees bend backwards, set Forward");
    return saved(result, made.ragdoll, crumple_ragdoll_asset_save, {}, subject);
}

std::optional<Cooked> cook_soft_body(const Mesh &mesh, const SoftRecipe &recipe,
                                     std::string_view subject) {
    if (!can_cook(mesh, subject)) return {};
    CrumpleSoftMaterial material = defaults(crumple_soft_material_init);
    material.density = recipe.density * gram_per_cubic_centimetre;
    material.youngs_modulus = recipe.youngs_modulus * 1000;
    material.poisson_ratio = recipe.poisson_ratio;

    CrumpleSoftCookDesc desc = defaults(crumple_soft_cook_desc_init);
    const std::vector<uint32_t> indices = describe_surface(desc, mesh);
    desc.normals = input(mesh.normals, CRUMPLE_FORMAT_F32X3, &to_crumple);
    desc.tet_count = recipe.tets;
    desc.materials = &material;
    desc.material_count = 1;
    desc.material_stride = sizeof material;
    put(desc.pin_side, recipe.pin_side, units::ratio);
    desc.pin_band = recipe.pin_band;
    Asset made;
    return saved(crumple_soft_asset_cook(&desc, made.soft.out()), made.soft,
                 crumple_soft_asset_save, {mesh.uvs, mesh.materials, {}}, subject);
}

std::optional<Cooked> cook_fracture(const Mesh &mesh, const FractureRecipe &recipe,
                                    std::string_view subject) {
    if (!can_cook(mesh, subject)) return {};
    CrumpleDestructibleCookDesc desc = defaults(crumple_destructible_cook_desc_init);
    const std::vector<uint32_t> indices = describe_surface(desc, mesh);
    desc.normals = input(mesh.normals, CRUMPLE_FORMAT_F32X3, &to_crumple);
    desc.uvs = input(mesh.uvs, CRUMPLE_FORMAT_F32X2);
    desc.triangle_materials = input(mesh.materials, CRUMPLE_FORMAT_U32);
    desc.chunks = recipe.chunks;
    desc.seed = recipe.seed;
    desc.density = recipe.density * gram_per_cubic_centimetre;
    desc.interior_material = recipe.interior_material;

    CrumpleFractureAnchor anchor{};
    if (recipe.anchor_side != Vec{}) {
        anchor.kind = CRUMPLE_ANCHOR_SIDE;
        put(anchor.direction, recipe.anchor_side, units::ratio);
        desc.anchors = &anchor;
        desc.anchor_count = 1;
        desc.anchor_stride = sizeof anchor;
    }
    Asset made;
    return saved(crumple_destructible_asset_cook(&desc, made.destructible.out()), made.destructible,
                 crumple_destructible_asset_save, {}, subject);
}

std::optional<Cooked> cook_level(const Mesh &mesh, float friction, std::string_view subject) {
    if (!can_cook(mesh, subject)) return {};
    CrumpleMaterial material = defaults(crumple_material_init);
    material.friction = friction;
    CrumpleMeshDesc desc = defaults(crumple_mesh_desc_init);
    const std::vector<uint32_t> indices = describe_surface(desc, mesh);
    desc.materials = &material;
    desc.material_count = 1;
    desc.material_stride = sizeof material;
    Shape made;
    return saved(crumple_shape_create_mesh(&desc, made.out()), made, crumple_shape_save, {},
                 subject);
}

} // namespace Crumple
