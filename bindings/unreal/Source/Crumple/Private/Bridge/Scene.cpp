#include "Scene.h"

namespace Crumple {
namespace {

// In seconds: more than Unreal's longest frame, so that Crumple drops no time that Unreal keeps.
constexpr float longest_step = 0.5f;
// In cm: how much further than a step's motion bodies are mirrored.
constexpr double spare_reach = 10;
constexpr std::size_t max_events = 256;

} // namespace

std::shared_ptr<Scene> Scene::create(std::unique_ptr<Host> host, const SceneSettings &settings) {
    CrumpleWorldSettings shared = defaults(crumple_world_settings_init);
    put(shared.gravity, settings.gravity, units::cm);
    shared.body_substep_rate = settings.substep_rate;
    shared.max_dt = longest_step;
    CrumpleWorldDesc desc = defaults(crumple_world_desc_init);
    desc.settings = &shared;
    if (settings.jobs.parallel_for) desc.job_system = &settings.jobs;

    CrumpleDebrisSettings debris = defaults(crumple_debris_settings_init);
    debris.max_count = settings.max_debris;
    if (settings.debris_lifetime > 0) debris.max_age = settings.debris_lifetime;

    OwnedWorld created;
    if (!succeeded(crumple_world_create(&desc, created.out()), "World") ||
        !succeeded(crumple_debris_set_settings(*created, &debris), "World"))
        return nullptr;
    return std::make_shared<Scene>(std::move(created), std::move(host), settings.max_host_speed);
}

Scene::Scene(OwnedWorld created, std::unique_ptr<Host> owner, double max_host_speed)
    : host_(std::move(owner)), answers_(*host_), world_(std::move(created)),
      mirrors_(*world_, *host_), max_host_speed_(max_host_speed) {
    const CrumpleHost callbacks = answers_.callbacks();
    succeeded(crumple_world_set_host(*world_, &callbacks), "World");
}

void Scene::step_bodies(float dt) {
    ragdoll_events_.clear();
    if (!(dt > 0)) return;
    dt = std::min(dt, longest_step);
    const LockedWorld locked = world();
    for (Driver *driver : drivers_) driver->before_bodies();
    mirrors_.update(dt, max_host_speed_ * dt + spare_reach);
    if (!succeeded(crumple_world_step(locked, dt, CRUMPLE_STAGE_BODIES), "World")) return;
    mirrors_.return_pushes(dt);
    for (Driver *driver : drivers_) driver->after_bodies();

    uint32_t waiting = 0;
    ragdoll_events_.resize(max_events);
    crumple_ragdoll_read_events(locked, ragdoll_events_.data(), count_of(ragdoll_events_),
                                sizeof ragdoll_events_[0], &waiting, nullptr);
    ragdoll_events_.resize(std::min<std::size_t>(waiting, max_events));
}

void Scene::finish_frame(float dt) {
    if (dt > 0)
        succeeded(crumple_world_step(world(), std::min(dt, longest_step),
                                     CRUMPLE_STAGE_CHARACTERS | CRUMPLE_STAGE_CLOTH),
                  "World");
}

void Scene::set_gravity(Vec gravity) {
    const LockedWorld locked = world();
    CrumpleWorldSettings settings{};
    if (!succeeded(crumple_world_get_settings(locked, &settings, sizeof settings), "World")) return;
    const Vec before = get(settings.gravity, units::cm);
    put(settings.gravity, gravity, units::cm);
    if (get(settings.gravity, units::cm) != before)
        succeeded(crumple_world_set_settings(locked, &settings), "World");
}

void Scene::shift_origin(Vec offset) {
    double by[3];
    put(by, -offset, units::cm);
    if (succeeded(crumple_world_shift_origin(world(), by[0], by[1], by[2]), "World"))
        mirrors_.shift(offset);
}

std::vector<Vec> Scene::outline() {
    std::vector<Vec> corners, ends;
    read_all(corners, [&](Vec *points, uint32_t room, uint32_t *count) {
        const CrumpleOutput view{points, &to_unreal, room, 0, CRUMPLE_FORMAT_F64X3, 0};
        return crumple_world_draw(world(), CRUMPLE_SYSTEM_ALL, CRUMPLE_DETAIL_SURFACES,
                                  CRUMPLE_PRIMITIVE_TRIANGLES, room ? &view : nullptr, count);
    });
    for (std::size_t i = 0; i < corners.size(); i++) {
        ends.push_back(corners[i]);
        ends.push_back(corners[i % 3 == 2 ? i - 2 : i + 1]);
    }
    return ends;
}

Driver::Driver(std::shared_ptr<Scene> scene, std::string name)
    : scene_(std::move(scene)), name_(std::move(name)) {
    const LockedWorld locked = world();
    scene_->drivers_.push_back(this);
}

Driver::~Driver() {
    const LockedWorld locked = world();
    std::erase(scene_->drivers_, this);
}

void Driver::expect_unscaled(const Transform &component) const {
    if (length(component.scale - splat(1)) > 1e-3)
        warn(name_, "its scale is ignored. Cook the asset from a mesh of the size that you want");
}

} // namespace Crumple
