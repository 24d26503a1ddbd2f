#include "Chain.h"

namespace Crumple {
namespace {

// The lengths of a tie between strands, as shares of what the animation gives it.
constexpr float shortest_tie = 0.5f, longest_tie = 1.1f;

CrumpleChainBone chain_bone(const StrandEnd &end, uint32_t bone) {
    CrumpleChainBone result = defaults(crumple_chain_bone_init);
    result.bone = bone;
    result.stiffness = metres(end.stiffness);
    result.damping = end.damping;
    result.drag = end.drag;
    result.max_angle = radians(end.max_angle);
    result.radius = metres(end.radius);
    return result;
}

std::vector<CrumpleChainLink> ties_of(const ChainRecipe &recipe,
                                      const std::vector<uint32_t> &roots) {
    std::vector<CrumpleChainLink> ties;
    if (!recipe.ties_neighbours) return ties;
    const std::size_t count = roots.size() - (recipe.closes_loop && roots.size() > 2 ? 0 : 1);
    for (std::size_t i = 0; i < count; i++)
        ties.push_back(
            {{roots[i], roots[(i + 1) % roots.size()]}, UINT32_MAX, shortest_tie, longest_tie});
    return ties;
}

std::vector<CrumpleChainCollider> colliders_of(const ChainRecipe &recipe, const Skeleton &mesh,
                                               const std::vector<uint32_t> &roots) {
    std::vector<CrumpleChainCollider> colliders;
    for (const BoneCapsule &capsule : recipe.colliders) {
        const auto carries = [&](uint32_t root) {
            return is_under(mesh, capsule.bone, static_cast<int32_t>(root));
        };
        CrumpleChainCollider collider{};
        collider.bone = static_cast<uint32_t>(capsule.bone);
        if (collider.bone >= mesh.size() || std::any_of(roots.begin(), roots.end(), carries))
            continue;
        collider.kind = CRUMPLE_COLLIDER_CAPSULE;
        collider.groups = 1;
        collider.radius_a = collider.radius_b = metres(capsule.radius);
        put(collider.a, capsule.a, units::cm);
        put(collider.b, capsule.b, units::cm);
        colliders.push_back(collider);
    }
    return colliders;
}

} // namespace

std::shared_ptr<Chain> Chain::create(std::string name, const Skeleton &mesh,
                                     const ChainRecipe &recipe) {
    auto made = std::make_shared<Chain>();
    made->name_ = std::move(name);
    if (recipe.strands.empty()) {
        fail(made->name_, "it has no strands");
        return nullptr;
    }
    const SkeletonView skeleton(mesh);
    std::vector<uint32_t> roots;
    std::vector<CrumpleChainBone> bones, grown;
    for (const Strand &strand : recipe.strands) {
        const int32_t root = find_bone(mesh, strand.root);
        if (root < 0) {
            fail(made->name_, "the mesh has no bone \"" + strand.root + '"');
            return nullptr;
        }
        roots.push_back(static_cast<uint32_t>(root));
        const CrumpleChainBone ends[] = {chain_bone(strand.base, roots.back()),
                                         chain_bone(strand.tip, roots.back())};
        const auto grow = [&](CrumpleChainBone *to, uint32_t room, uint32_t *count) {
            return crumple_chain_grow(skeleton.desc(), 1, ends, metres(strand.tip_length), to, room,
                                      sizeof *to, count);
        };
        if (!made->ok(read_all(grown, grow))) return nullptr;
        bones.insert(bones.end(), grown.begin(), grown.end());
    }

    const std::vector<CrumpleChainLink> ties = ties_of(recipe, roots);
    const std::vector<CrumpleChainCollider> colliders = colliders_of(recipe, mesh, roots);
    CrumpleChainAssetDesc desc = defaults(crumple_chain_asset_desc_init);
    desc.skeleton = skeleton.desc();
    desc.bones = bones.data();
    desc.bone_count = count_of(bones);
    desc.bone_stride = sizeof(CrumpleChainBone);
    desc.links = ties.data();
    desc.link_count = count_of(ties);
    desc.link_stride = sizeof(CrumpleChainLink);
    desc.colliders = colliders.data();
    desc.collider_count = count_of(colliders);
    desc.collider_stride = sizeof(CrumpleChainCollider);
    Asset built;
    if (!made->ok(crumple_chain_asset_create(&desc, built.chain.out()))) return nullptr;
    return made->start(*built.chain, mesh, 1, mesh) ? made : nullptr;
}

std::shared_ptr<Chain> Chain::create(std::string name, const Skeleton &mesh, const Asset *asset) {
    if (!Asset::expect(asset, AssetKind::Chain, name)) return nullptr;
    auto made = std::make_shared<Chain>();
    made->name_ = std::move(name);
    return made->start(*asset->chain, asset->skeleton, asset->unit, mesh) ? made : nullptr;
}

bool Chain::start(CrumpleChainAsset asset, const Skeleton &bones, float unit,
                  const Skeleton &mesh) {
    if (!map_.link(bones, unit, mesh, name_)) return false;
    std::vector<CrumpleChainBone> swinging;
    read_all(swinging, [&](CrumpleChainBone *to, uint32_t room, uint32_t *count) {
        return crumple_chain_asset_read_bones(asset, to, room, sizeof *to, count);
    });
    swings_.assign(mesh.size(), 0);
    for (const CrumpleChainBone &bone : swinging)
        if (const int32_t index = map_.mesh_bone(bone.bone); index >= 0)
            swings_[static_cast<std::size_t>(index)] = 1;

    CrumpleWorldSettings weightless = defaults(crumple_world_settings_init);
    put(weightless.gravity, gravity_, units::cm);
    CrumpleWorldDesc home = defaults(crumple_world_desc_init);
    home.settings = &weightless;
    CrumpleChainDesc desc = defaults(crumple_chain_desc_init);
    desc.asset = asset;
    return ok(crumple_world_create(&home, world_.out())) &&
           ok(crumple_chain_create(*world_, &desc, &handle_));
}

bool Chain::configure(const Transform &component, const ChainSettings &settings) {
    if (settings.gravity != gravity_) {
        CrumpleWorldSettings shared = defaults(crumple_world_settings_init);
        put(shared.gravity, settings.gravity, units::cm);
        if (!ok(crumple_world_set_settings(*world_, &shared))) return false;
        gravity_ = settings.gravity;
    }
    CrumpleChainSettings own = defaults(crumple_chain_settings_init);
    put(own.wind, settings.wind, units::cm);
    own.stiffness_scale = settings.stiffness_scale;
    own.damping_scale = settings.damping_scale;
    own.linear_inertia = settings.linear_inertia;
    own.angular_inertia = settings.angular_inertia;
    own.scale = size_of(component);
    return ok(crumple_chain_set_settings(*world_, handle_, &own));
}

bool Chain::evaluate(const Transform &component, Pose &pose, const ChainSettings &settings,
                     float dt, Jump jump) {
    if (!configure(component, settings)) return false;
    const CrumpleChainAnimation animation{handle_, pose_of(component), map_.from_mesh(pose)};
    if (!std::exchange(has_posed_, true)) jump = Jump::Reset;
    if (jump != Jump::None)
        ok(crumple_chain_teleport(*world_, handle_, &animation.root, teleport_mode(jump)));
    const CrumpleChainRead read{handle_, map_.room()};
    if (!ok(crumple_chain_animate(*world_, &animation, 1, sizeof animation)) ||
        !ok(crumple_world_step(*world_, std::max(dt, 0.0f), CRUMPLE_STAGE_CLOTH)) ||
        !ok(crumple_chain_read(*world_, &read, 1, sizeof read)))
        return false;
    map_.to_mesh(pose);
    return true;
}

} // namespace Crumple
