#include "Mirrors.h"

#include "Hooks.h"

#include <array>

namespace Crumple {
namespace {

// In cm. The boxes in one cell share a query, so a heap of debris costs few.
constexpr double query_cell = 400;
// In seconds: how long a mirror outlasts its need. A static one costs nothing to keep.
constexpr float static_linger = 10, moving_linger = 0.25f;
// In cm/s: a kinematic body that is faster has been teleported, and must sweep nothing along.
constexpr double teleport_speed = 10000;
// In kg*cm^2: Unreal reports none for a body that is locked, or not yet simulated.
constexpr double least_inertia = 1e-4;

std::array<double, 3> cell_of(const Box &box) {
    const Vec at = box.centre() / query_cell;
    return {std::floor(at.x), std::floor(at.y), std::floor(at.z)};
}

bool is_same_scale(Vec a, Vec b) { return length(a - b) <= 1e-3 * length(a); }

Vec inertia_of(const BodyState &state) { return state.inertia + splat(least_inertia); }

} // namespace

Vec Mirrors::Brace::braced(Vec velocity) {
    const double undone = dot(pushed, before + pushed - velocity);
    const double share = undone > 0 ? std::min(undone / dot(pushed, pushed), 1.0) : 0;
    before = velocity;
    return velocity - pushed * share;
}

CrumpleBody Mirrors::hold(BodyId body) {
    Link &link = links_[body];
    link.holds++;
    follow(body, link, 0);
    return link.body;
}

void Mirrors::release(BodyId body) {
    const auto found = links_.find(body);
    if (found != links_.end() && found->second.holds > 0) found->second.holds--;
}

void Mirrors::refresh(BodyId first, BodyId last) {
    for (auto entry = links_.lower_bound(first); entry != links_.upper_bound(last); ++entry)
        entry->second.is_read = false;
}

void Mirrors::update(float dt, double reach) {
    find_near(dt, reach);
    mirrors_.clear();
    writes_.clear();
    mirrored_.clear();
    for (auto entry = links_.begin(); entry != links_.end();) {
        Link &link = entry->second;
        const float linger = link.state.motion == Motion::Static ? static_linger : moving_linger;
        if ((link.holds > 0 || link.idle <= linger) && follow(entry->first, link, dt)) {
            link.idle += dt;
            ++entry;
        } else {
            remove_body(link);
            entry = links_.erase(entry);
        }
    }
    succeeded(crumple_body_write(world_, writes_.data(), count_of(writes_), sizeof writes_[0]),
              "Mirrors");
    succeeded(crumple_body_mirror(world_, mirrors_.data(), count_of(mirrors_), sizeof mirrors_[0]),
              "Mirrors");
}

void Mirrors::find_near(float dt, double reach) {
    read_all(bounds_, [&](CrumpleSweptBounds *bounds, uint32_t room, uint32_t *count) {
        return crumple_world_read_swept_bounds(world_, CRUMPLE_SYSTEM_ALL, dt, bounds, room,
                                               sizeof *bounds, count);
    });
    for (const CrumpleSweptBounds &swept : bounds_)
        if (swept.user_data != meets_no_mirrors)
            boxes_.push_back({get(swept.min, units::cm), get(swept.max, units::cm)});
    std::sort(boxes_.begin(), boxes_.end(),
              [](const Box &a, const Box &b) { return cell_of(a) < cell_of(b); });

    found_.clear();
    for (std::size_t first = 0, next = 0; first < boxes_.size(); first = next) {
        Box all = boxes_[first];
        while (++next < boxes_.size() && cell_of(boxes_[next]) == cell_of(boxes_[first]))
            all = all.joined(boxes_[next]);
        host_.find(all.grown(reach), found_);
    }
    boxes_.clear();
    for (const BodyId body : found_) links_[body].idle = 0;
}

// False once the host's body is gone. With no `dt`, it only makes the mirror.
bool Mirrors::follow(BodyId id, Link &link, float dt) {
    const std::optional<BodyState> state = host_.state(id);
    if (link.holds > 0) park(link, !state);
    if (!state) return link.holds > 0;
    if (!link.is_read || !is_same_scale(state->frame.scale, link.state.frame.scale))
        read_shape(id, link, *state);
    if (!link.shape) return true;

    // Triangles have no mass, so a body of them only pushes.
    const bool is_dynamic = state->motion == Motion::Dynamic && link.is_solid && state->mass > 0;
    const uint32_t kind = is_dynamic                        ? CRUMPLE_BODY_MIRRORED
                          : state->motion == Motion::Static ? CRUMPLE_BODY_STATIC
                                                            : CRUMPLE_BODY_KINEMATIC;
    if (!link.body.id) create_body(id, link, *state, kind);
    if (!link.body.id || dt == 0) return true;
    if (kind != link.kind) {
        succeeded(crumple_body_set_kind(world_, link.body, kind), "Mirrors");
        link.kind = kind;
        link.linear = link.angular = {};
        const CrumpleBodyWrite halt{
            link.body, CRUMPLE_SET_VELOCITY | CRUMPLE_SET_ANGULAR_VELOCITY, 0, {}, {}, {}};
        writes_.push_back(halt);
    }

    if (is_dynamic) {
        queue_mirror(link, *state);
    } else if (state->frame.unscaled() != link.state.frame.unscaled()) {
        const double travel = length(state->frame.position - link.state.frame.position);
        const bool glides = kind == CRUMPLE_BODY_KINEMATIC && travel <= teleport_speed * dt;
        writes_.push_back({link.body, glides ? CRUMPLE_SET_TARGET : CRUMPLE_SET_POSE, 0,
                           pose_of(state->frame), {}, {}});
    }
    // The scale stays that of the shape, so that a slow change adds up.
    const Vec scale = link.state.frame.scale;
    link.state = *state;
    link.state.frame.scale = scale;
    return true;
}

void Mirrors::read_shape(BodyId id, Link &link, const BodyState &state) {
    link.is_read = true;
    link.state = state;
    link.shape = make_shape(host_.geometry(id), state.frame.scale);
    CrumpleShapeInfo info{};
    if (link.shape) crumple_shape_get_info(*link.shape, &info, sizeof info);
    link.is_solid = info.volume > 0;
    // A vehicle keeps the handle of a held one.
    if (link.holds > 0 && link.body.id && link.is_solid)
        succeeded(crumple_body_set_shape(world_, link.body, *link.shape), "Mirrors");
    else
        remove_body(link);
}

void Mirrors::create_body(BodyId id, Link &link, const BodyState &state, uint32_t kind) {
    CrumpleBodySettings settings = defaults(crumple_body_settings_init);
    settings.layers = state.is_pawn ? layers::pawn : layers::mirror;
    settings.gravity_scale = state.has_gravity ? 1.0f : 0.0f;
    settings.reports_contacts = 0;
    CrumpleBodyDesc desc = defaults(crumple_body_desc_init);
    desc.user_data = id;
    desc.settings = &settings;
    desc.shape = *link.shape;
    desc.pose = pose_of(state.frame);
    desc.kind = link.kind = kind;
    link.linear = link.angular = {};
    // With no shape, it is not tried again in every frame.
    if (!succeeded(crumple_body_create(world_, &desc, &link.body), "Mirrors")) link.shape = {};
}

void Mirrors::queue_mirror(Link &link, const BodyState &state) {
    CrumpleBodyMirror mirror{};
    mirror.body = link.body;
    mirror.pose = pose_of(state.frame);
    // One body past Crumple's limits would fail the whole batch.
    const auto limited = [](Vec v, double most) { return v / std::max(length(v) / most, 1.0); };
    put(mirror.velocity, limited(link.linear.braced(state.velocity), 9e5), units::cm);
    put(mirror.angular_velocity, limited(link.angular.braced(state.angular_velocity), 900),
        units::spin);
    mirror.mass = static_cast<float>(state.mass);
    put(mirror.centre, state.mass_frame.position, units::cm);
    put_inertia(mirror.inertia, inertia_of(state), state.mass_frame.rotation);
    mirrors_.push_back(mirror);
    mirrored_.push_back(link.body);
}

// As forces: those are spread over the host's substeps, as the weight that they answer is.
void Mirrors::return_pushes(float dt) {
    impulses_.resize(mirrored_.size());
    if (!succeeded(crumple_body_read_impulses(world_, mirrored_.data(), impulses_.data(),
                                              count_of(mirrored_), sizeof impulses_[0]),
                   "Mirrors"))
        return;
    for (const CrumpleBodyImpulse &impulse : impulses_) {
        Link &link = links_[impulse.user_data];
        const Vec linear = get(impulse.linear, units::cm);
        const Vec angular = get(impulse.angular, units::moment);
        // Crumple knows what bears a chassis.
        const double braces = link.holds > 0 ? 0 : 1;
        const Quat axes = link.state.frame.rotation * link.state.mass_frame.rotation;
        link.linear.pushed = linear * (braces / link.state.mass);
        link.angular.pushed =
            axes * ((inverse(axes) * angular) * reciprocal(inertia_of(link.state))) * braces;
        if (linear != Vec{} || angular != Vec{})
            host_.push(impulse.user_data, linear / dt, angular / dt);
    }
}

void Mirrors::shift(Vec offset) {
    for (auto &entry : links_) {
        Vec &position = entry.second.state.frame.position;
        position = position + offset;
    }
}

std::size_t Mirrors::count() const {
    std::size_t bodies = 0;
    for (const auto &entry : links_)
        if (entry.second.body.id && !entry.second.is_parked) bodies++;
    return bodies;
}

// It keeps its handle, but meets nothing, and its vehicle does nothing.
void Mirrors::park(Link &link, bool parked) {
    if (!link.body.id || std::exchange(link.is_parked, parked) == parked) return;
    CrumpleBodySettings settings{};
    crumple_body_get_settings(world_, link.body, &settings, sizeof settings);
    settings.mask = parked ? 0 : ~0u;
    link.kind = CRUMPLE_BODY_STATIC;
    succeeded(crumple_body_set_settings(world_, link.body, &settings), "Mirrors");
    succeeded(crumple_body_set_kind(world_, link.body, link.kind), "Mirrors");
}

void Mirrors::remove_body(Link &link) {
    if (link.body.id) succeeded(crumple_body_destroy(world_, link.body), "Mirrors");
    link.body = {};
    link.is_parked = false;
}

} // namespace Crumple
