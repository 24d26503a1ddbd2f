#include "SoftBody.h"

#include <limits>

namespace Crumple {
namespace {

CrumpleSoftSettings soft_settings(const SoftSettings &settings) {
    CrumpleSoftSettings result = defaults(crumple_soft_settings_init);
    result.solver = settings.is_accurate ? CRUMPLE_SOFT_SOLVER_ACCURATE : CRUMPLE_SOFT_SOLVER_FAST;
    result.stiffness_scale = settings.stiffness_scale;
    result.damping_scale = settings.damping_scale;
    result.gravity_scale = settings.gravity_scale;
    result.friction = settings.friction;
    result.self_collision = settings.meets_itself;
    result.layers = layers::own;
    return result;
}

} // namespace

std::shared_ptr<SoftBody> SoftBody::create(std::shared_ptr<Scene> scene, std::string name,
                                           const Asset *asset, const Transform &anchor,
                                           const SoftSettings &settings) {
    if (!Asset::expect(asset, AssetKind::SoftBody, name)) return nullptr;
    auto made = std::make_shared<SoftBody>(std::move(scene), std::move(name));
    made->expect_unscaled(anchor);
    made->asked_ = settings;
    made->mesh_ = asset->rest_mesh();
    const CrumpleSoftSettings own = soft_settings(settings);
    CrumpleSoftDesc desc = defaults(crumple_soft_desc_init);
    desc.settings = &own;
    desc.asset = *asset->soft;
    desc.pose = pose_of(anchor);
    return made->ok(crumple_soft_create(made->world(), &desc, &made->handle_)) ? made : nullptr;
}

SoftBody::~SoftBody() {
    if (handle_.id) crumple_soft_destroy(world(), handle_);
}

void SoftBody::configure(const SoftSettings &settings) {
    if (std::exchange(asked_, settings) == settings) return;
    const CrumpleSoftSettings own = soft_settings(settings);
    ok(crumple_soft_set_settings(world(), handle_, &own));
}

void SoftBody::follow(const Transform &anchor, Jump jump) {
    const CrumpleSoftAnchor target{handle_, pose_of(anchor)};
    if (jump == Jump::None)
        ok(crumple_soft_set_anchors(world(), &target, 1, sizeof target));
    else
        ok(crumple_soft_teleport(world(), handle_, &target.pose, teleport_mode(jump)));
}

void SoftBody::read(const Transform &component) {
    if (smallest(absolute(component.scale)) == 0) return;
    const CrumpleTransform space = to_component(component);
    const CrumpleSoftRead views{handle_, output(mesh_.positions, CRUMPLE_FORMAT_F32X3, &space),
                                output(mesh_.normals, CRUMPLE_FORMAT_F32X3, &space), {}};
    if (ok(crumple_soft_read(world(), &views, 1, sizeof views, 1))) mesh_.fit_tangents();
}

void SoftBody::add_impulse(Vec impulse, Vec point, double radius) {
    float push[3];
    double at[3];
    put(push, impulse, units::cm);
    put(at, point, units::cm);
    const float reach = radius > 0 ? metres(radius) : std::numeric_limits<float>::infinity();
    ok(crumple_soft_add_impulse(world(), handle_, push, at, reach));
}

void SoftBody::grab(Vec point, double radius, float strength) {
    const CrumplePose hand = pose_of({point});
    ok(crumple_soft_grab(world(), handle_, &hand, metres(radius), strength));
}

void SoftBody::move_grab(Vec point) {
    const CrumplePose hand = pose_of({point});
    ok(crumple_soft_move_grab(world(), handle_, &hand));
}

void SoftBody::release() { ok(crumple_soft_release_grab(world(), handle_)); }

Vec SoftBody::centre() const {
    CrumpleSoftTotals totals{};
    ok(crumple_soft_get_totals(world(), handle_, &totals, sizeof totals));
    return get(totals.centre, units::cm);
}

} // namespace Crumple
