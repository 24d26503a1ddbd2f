#include "Ragdoll.h"

namespace Crumple {
namespace {

uint32_t part_for(std::string_view bone) {
    return bone.empty() ? CRUMPLE_PART_WHOLE : CRUMPLE_PART_BELOW;
}

} // namespace

std::shared_ptr<Ragdoll> Ragdoll::create(std::shared_ptr<Scene> scene, std::string name,
                                         const Asset *asset, const Skeleton &mesh,
                                         const Transform &component, RagdollMode mode,
                                         float strength) {
    if (!Asset::expect(asset, AssetKind::Ragdoll, name)) return nullptr;
    auto made = std::make_shared<Ragdoll>(std::move(scene), std::move(name));
    if (!made->map_.link(asset->skeleton, asset->unit, mesh, made->name_)) return nullptr;

    // Like Unreal's own ragdolls it passes through pawns, since it starts inside one.
    CrumpleBodySettings settings = defaults(crumple_body_settings_init);
    settings.layers = layers::own;
    settings.mask = layers::own | layers::mirror;
    settings.reports_contacts = 0;
    CrumpleRagdollDesc desc = defaults(crumple_ragdoll_desc_init);
    desc.body_settings = &settings;
    desc.asset = *asset->ragdoll;
    desc.root = pose_of(component);
    desc.mode = static_cast<uint32_t>(mode);
    desc.strength = strength;
    desc.scale = made->size_ = size_of(component);
    return made->ok(crumple_ragdoll_create(made->world(), &desc, &made->handle_)) ? made : nullptr;
}

Ragdoll::~Ragdoll() {
    if (handle_.id) crumple_ragdoll_destroy(world(), handle_);
}

bool Ragdoll::evaluate(const Transform &component, Pose &pose, Jump jump) {
    const LockedWorld locked = world();
    const CrumpleRagdollAnimation animation{handle_, pose_of(component), map_.from_mesh(pose)};
    // The way from the bind pose to the first frame is no motion.
    if (!std::exchange(has_posed_, true)) jump = Jump::Reset;
    // The bodies keep their places relative to the root that was set before.
    if (jump == Jump::KeepMotion)
        ok(crumple_ragdoll_teleport(locked, handle_, &animation.root, CRUMPLE_TELEPORT_KEEP));
    if (!ok(crumple_ragdoll_animate(locked, &animation, 1, sizeof animation))) return false;
    if (jump == Jump::Reset)
        ok(crumple_ragdoll_teleport(locked, handle_, &animation.root, CRUMPLE_TELEPORT_RESET));

    const CrumpleRagdollRead read{handle_, map_.room()};
    if (!ok(crumple_ragdoll_read(locked, &read, 1, sizeof read, 1))) return false;
    map_.to_mesh(pose);
    return true;
}

std::optional<uint32_t> Ragdoll::find(std::string_view bone) const {
    const uint32_t index = map_.asset_bone(bone);
    if (index != CRUMPLE_NO_INDEX) return index;
    fail(name_, "it has no bone \"" + std::string(bone) + '"');
    return {};
}

bool Ragdoll::set_mode(std::string_view bone, RagdollMode mode, float strength, float seconds) {
    const std::optional<uint32_t> index = bone.empty() ? 0u : find(bone);
    return index && ok(crumple_ragdoll_set_mode(world(), handle_, part_for(bone), *index,
                                                static_cast<uint32_t>(mode), strength, seconds));
}

bool Ragdoll::set_weight(std::string_view bone, float weight, float seconds) {
    const std::optional<uint32_t> index = bone.empty() ? 0u : find(bone);
    return index && ok(crumple_ragdoll_set_weight(world(), handle_, part_for(bone), *index, weight,
                                                  seconds));
}

bool Ragdoll::sever(std::string_view bone) {
    const std::optional<uint32_t> index = find(bone);
    return index && ok(crumple_ragdoll_sever(world(), handle_, *index));
}

bool Ragdoll::hit(std::string_view bone, Vec impulse, Vec point, float recovery) {
    const std::optional<uint32_t> index = find(bone);
    if (!index) return false;
    CrumpleRagdollBlow blow = defaults(crumple_ragdoll_blow_init);
    blow.flags = CRUMPLE_LOAD_AT_POINT;
    blow.bone = *index;
    blow.recovery = recovery;
    put(blow.point, point, units::cm);
    put(blow.impulse, impulse, units::cm);
    return ok(crumple_ragdoll_hit(world(), handle_, &blow));
}

RagdollState Ragdoll::state() const {
    RagdollState result;
    CrumpleRagdollInfo info{};
    if (!ok(crumple_ragdoll_get_info(world(), handle_, &info, sizeof info))) return result;
    result.at_rest = info.at_rest != 0;
    result.face_up = info.face_up != 0;
    result.standing = transform_of(info.standing_root);
    result.standing.scale = splat(size_);
    result.bounds = {get(info.bounds_min, units::cm), get(info.bounds_max, units::cm)};
    for (const CrumpleRagdollEvent &event : scene_->ragdoll_events()) {
        if (event.ragdoll.id != handle_.id) continue;
        result.came_to_rest |= event.kind == CRUMPLE_RAGDOLL_EVENT_RESTED;
        result.rejoined |= event.kind == CRUMPLE_RAGDOLL_EVENT_REJOINED;
    }
    return result;
}

} // namespace Crumple
