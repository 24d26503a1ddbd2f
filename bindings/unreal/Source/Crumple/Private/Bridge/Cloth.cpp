#include "Cloth.h"

namespace Crumple {

std::shared_ptr<Cloth> Cloth::create(std::shared_ptr<Scene> scene, std::string name,
                                     const Asset *asset, const Skeleton &wearer,
                                     const Transform &anchor, const ClothSettings &settings,
                                     ClothContacts contacts) {
    if (!Asset::expect(asset, AssetKind::Cloth, name)) return nullptr;
    auto made = std::make_shared<Cloth>(std::move(scene), std::move(name));
    made->is_worn_ = !asset->skeleton.empty() && !wearer.empty();
    if (made->is_worn_ && !made->map_.link(asset->skeleton, 1, wearer, made->name_)) return nullptr;
    made->settings_ = made->asked_ = settings;
    made->contacts_ = contacts;
    made->size_ = size_of(anchor);
    made->mesh_ = asset->rest_mesh();

    const CrumpleClothSettings material = made->converted();
    CrumpleClothDesc desc = defaults(crumple_cloth_desc_init);
    desc.user_data = material.body_mask == 0 ? meets_no_mirrors : 0;
    desc.settings = &material;
    desc.asset = *asset->cloth;
    desc.anchor = pose_of(anchor);
    return made->ok(crumple_cloth_create(made->world(), &desc, &made->handle_)) ? made : nullptr;
}

Cloth::~Cloth() {
    if (handle_.id) crumple_cloth_destroy(world(), handle_);
}

CrumpleClothSettings Cloth::converted() const {
    CrumpleClothSettings material = defaults(crumple_cloth_settings_init);
    ok(crumple_cloth_settings_init_preset(&material, sizeof material, settings_.fabric));
    put(material.wind, settings_.wind, units::cm);
    material.gust = settings_.gust;
    material.damping = settings_.damping;
    material.friction = settings_.friction;
    material.gravity_scale = settings_.gravity_scale;
    material.linear_inertia = settings_.linear_inertia;
    material.angular_inertia = settings_.angular_inertia;
    material.blend = settings_.blend;
    material.thickness = metres(settings_.thickness);
    material.teleport_distance = metres(settings_.teleport_distance);
    material.substep_rate = settings_.substep_rate;
    material.self_thickness = settings_.meets_itself ? std::max(material.thickness, 1e-3f) : 0;
    if (settings_.tear_strain > 0) material.tear_strain = std::max(settings_.tear_strain, 1e-3f);
    material.scale = size_;
    material.body_mask = (contacts_.world ? layers::own | layers::mirror : 0) |
                         (contacts_.pawns ? layers::pawn | layers::character : 0);
    return material;
}

bool Cloth::apply_settings() {
    const CrumpleClothSettings material = converted();
    return ok(crumple_cloth_set_settings(world(), handle_, &material));
}

void Cloth::configure(const ClothSettings &settings) {
    if (std::exchange(asked_, settings) == settings) return;
    const ClothSettings before = std::exchange(settings_, settings);
    if (!apply_settings()) settings_ = before;
}

void Cloth::follow(const Transform &anchor, const Pose &pose, Jump jump) {
    if (const float size = size_of(anchor); size != size_) {
        size_ = size;
        apply_settings();
    }
    if (!std::exchange(has_posed_, true)) jump = Jump::Reset;
    CrumpleClothAnimation animation{handle_, pose_of(anchor), {}, {}};
    if (is_worn_) animation.pose = map_.from_mesh(pose);
    if (jump == Jump::KeepMotion)
        ok(crumple_cloth_teleport(world(), handle_, &animation.anchor, CRUMPLE_TELEPORT_KEEP));
    ok(crumple_cloth_animate(world(), &animation, 1, sizeof animation));
    if (jump == Jump::Reset)
        ok(crumple_cloth_teleport(world(), handle_, &animation.anchor, CRUMPLE_TELEPORT_RESET));
}

bool Cloth::read(const Transform &component) {
    CrumpleClothInfo info{};
    if (smallest(absolute(component.scale)) == 0 ||
        !ok(crumple_cloth_get_info(world(), handle_, &info, sizeof info)))
        return false;
    const bool is_torn = info.vertex_count != mesh_.positions.size();
    if (is_torn) read_torn_mesh(info.vertex_count);

    const CrumpleTransform space = to_component(component);
    const CrumpleClothRead views{handle_, output(mesh_.positions, CRUMPLE_FORMAT_F32X3, &space),
                                 output(mesh_.normals, CRUMPLE_FORMAT_F32X3, &space), {}};
    if (ok(crumple_cloth_read(world(), &views, 1, sizeof views, 1))) mesh_.fit_tangents();
    return is_torn;
}

void Cloth::read_torn_mesh(uint32_t vertex_count) {
    std::vector<uint32_t> sources(vertex_count);
    mesh_.positions.resize(vertex_count);
    mesh_.normals.resize(vertex_count);
    const CrumpleOutput positions = output(mesh_.positions, CRUMPLE_FORMAT_F32X3, &to_unreal);
    const CrumpleOutput indices = output(mesh_.indices, CRUMPLE_FORMAT_U32);
    const CrumpleOutput origins = output(sources, CRUMPLE_FORMAT_U32);
    if (ok(crumple_cloth_read_mesh(world(), handle_, &positions, &indices, &origins)))
        turn_triangles(mesh_.indices);
    if (mesh_.uvs.empty()) return;
    // The asset's own vertices come first, and are their own sources.
    mesh_.uvs.resize(vertex_count);
    for (uint32_t i = 0; i < vertex_count; i++) mesh_.uvs[i] = mesh_.uvs[sources[i]];
}

} // namespace Crumple
