#include "Character.h"

namespace Crumple {
namespace {

// In seconds. A pushed body gets ahead and is caught up with, so a push outlasts its hit.
constexpr float push_time = 0.1f;

} // namespace

std::shared_ptr<Character> Character::create(std::shared_ptr<Scene> scene, std::string name,
                                             BodyId self, Vec centre, double radius,
                                             double half_height,
                                             const CharacterSettings &settings) {
    auto made = std::make_shared<Character>(std::move(scene), std::move(name));
    made->settings_ = made->asked_ = settings;
    made->self_ = self;
    made->radius_ = radius;
    made->half_height_ = half_height;
    const Shape shape = made->capsule(half_height);
    if (!shape) return nullptr;
    const CrumpleCharacterSettings rules = made->converted();
    CrumpleCharacterDesc desc = defaults(crumple_character_desc_init);
    desc.settings = &rules;
    desc.shape = *shape;
    desc.pose = made->feet_under(centre);
    return made->ok(crumple_character_create(made->world(), &desc, &made->handle_)) ? made
                                                                                    : nullptr;
}

Character::~Character() {
    if (handle_.id) crumple_character_destroy(world(), handle_);
}

Shape Character::capsule(double half_height) const {
    Shape shape;
    ok(crumple_shape_create_capsule(metres(radius_), metres(std::max(half_height - radius_, 0.0)),
                                    nullptr, shape.out()));
    return shape;
}

CrumplePose Character::feet_under(Vec centre) const {
    return pose_of({centre - Vec{0, 0, std::max(half_height_, radius_) + settings_.skin}});
}

CrumpleCharacterSettings Character::converted() const {
    CrumpleCharacterSettings rules = defaults(crumple_character_settings_init);
    rules.skin = metres(settings_.skin);
    rules.slope_limit = radians(settings_.slope_limit);
    rules.step_height = metres(settings_.step_height);
    rules.snap_distance = metres(settings_.snap_distance);
    rules.acceleration = metres(settings_.acceleration);
    rules.braking = metres(settings_.braking);
    rules.jump_speed = metres(settings_.jump_speed);
    rules.air_control = settings_.air_control;
    rules.gravity_scale = settings_.gravity_scale;
    rules.coyote_time = settings_.coyote_time;
    rules.jump_buffer = settings_.jump_buffer;
    rules.mass = settings_.mass;
    rules.strength = settings_.strength;
    // The host's answers already have all that is mirrored.
    rules.layers = layers::character;
    rules.mask = layers::own | layers::character;
    rules.has_host_id = self_ != 0;
    rules.host_id = self_;
    return rules;
}

void Character::configure(const CharacterSettings &settings) {
    if (std::exchange(asked_, settings) == settings) return;
    const CharacterSettings before = std::exchange(settings_, settings);
    const CrumpleCharacterSettings rules = converted();
    if (!ok(crumple_character_set_settings(world(), handle_, &rules))) settings_ = before;
}

void Character::walk(Vec velocity, bool jump, float dt) {
    CrumpleCharacterMove move{};
    move.character = handle_;
    move.flags = CRUMPLE_MOVE_DRIVEN | (jump ? CRUMPLE_MOVE_JUMP : 0u);
    put(move.velocity, velocity, units::cm);
    CrumpleCharacterState moved{};
    if (ok(crumple_character_move(world(), &move, 1, sizeof move, dt, &moved, sizeof moved)) &&
        dt > 0)
        push_bodies(moved, velocity, dt);
}

// Crumple only reports what a character does to the host's bodies.
void Character::push_bodies(const CrumpleCharacterState &moved, Vec velocity, float dt) {
    Host &host = scene_->host();
    CrumpleHit hits[CRUMPLE_MAX_CHARACTER_HITS];
    uint32_t count = 0;
    ok(crumple_character_read_hits(world(), &handle_, 1, hits, CRUMPLE_MAX_CHARACTER_HITS,
                                   sizeof hits[0], &count));
    for (const CrumpleHit &hit : std::span(hits, std::min(count, CRUMPLE_MAX_CHARACTER_HITS))) {
        if (hit.kind != CRUMPLE_HIT_HOST || hit.user_data == moved.ground_user_data) continue;
        const std::optional<BodyState> body = host.state(hit.user_data);
        if (!body || body->motion != Motion::Dynamic) continue;
        pushed_ = hit.user_data;
        push_direction_ = normalised(get(hit.normal, units::ratio) * Vec{-1, -1, 0});
        push_time_left_ = push_time;
    }

    if (moved.ground_kind == CRUMPLE_HIT_HOST) {
        CrumpleWorldSettings shared{};
        ok(crumple_world_get_settings(world(), &shared, sizeof shared));
        const Vec weight = get(shared.gravity, units::cm) * settings_.mass;
        push_at(host, moved.ground_user_data, weight * settings_.gravity_scale,
                get(moved.ground_point, units::cm));
    }

    if (push_time_left_ <= 0) return;
    push_time_left_ -= dt;
    // No harder than gives the body the character's speed within a step.
    if (const std::optional<BodyState> body = host.state(pushed_)) {
        const double needed = dot(velocity - body->velocity, push_direction_) * body->mass / dt;
        const double force = std::clamp(needed, 0.0, centimetres(settings_.strength));
        host.push(pushed_, push_direction_ * force, {});
    }
}

void Character::launch(Vec velocity) {
    CrumpleCharacterWrite write{handle_, CRUMPLE_SET_VELOCITY, 0, {}, {}, {}};
    put(write.velocity, velocity, units::cm);
    ok(crumple_character_write(world(), &write, 1, sizeof write));
}

void Character::teleport(Vec centre) {
    const CrumpleCharacterWrite write{handle_, CRUMPLE_SET_POSE, 0, feet_under(centre), {}, {}};
    ok(crumple_character_write(world(), &write, 1, sizeof write));
}

bool Character::resize(double half_height) {
    const Shape shape = capsule(half_height);
    uint32_t resized = 0;
    if (shape) ok(crumple_character_resize(world(), handle_, *shape, 0, &resized));
    if (resized) half_height_ = half_height;
    return resized != 0;
}

CharacterState Character::state() const {
    CrumpleCharacterState read{};
    CrumpleCharacterInfo info{};
    ok(crumple_character_read(world(), &handle_, &read, 1, sizeof read));
    ok(crumple_character_get_info(world(), handle_, &info, sizeof info));
    CharacterState result;
    result.centre = get(info.shape_pose.position, units::cm);
    result.velocity = get(read.velocity, units::cm);
    result.ground_normal = get(read.ground_face_normal, units::ratio);
    result.on_ground = read.footing == CRUMPLE_FOOTING_GROUND;
    result.crushed = read.crushed != 0;
    result.turned = -degrees(read.turned);
    result.camera_offset = centimetres(read.camera_offset);
    return result;
}

} // namespace Crumple
