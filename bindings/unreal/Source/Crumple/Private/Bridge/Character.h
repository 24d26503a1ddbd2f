// A capsule that walks on the host's level, and on Crumple's own bodies.
#pragma once

#include "Scene.h"

namespace Crumple {

/// In centimetres, degrees and kilograms.
struct CharacterSettings {
    double skin = 2, slope_limit = 45, step_height = 45, snap_distance = 45;
    double acceleration = 4000, braking = 6000, jump_speed = 420;
    float air_control = 0.25f, gravity_scale = 1, coyote_time = 0.1f, jump_buffer = 0.1f;
    float mass = 70;
    /// The most that it pushes with, in N.
    float strength = 500;

    bool operator==(const CharacterSettings &) const = default;
};

struct CharacterState {
    /// Of the capsule.
    Vec centre{};
    Vec velocity{}, ground_normal{};
    bool on_ground = false, crushed = false;
    /// How far its ground turned it in its last move, in degrees of yaw.
    double turned = 0;
    /// What to add to a camera's height for it to glide over steps.
    double camera_offset = 0;
};

class Character : public Driver {
public:
    /// `self` is the host's own capsule, or 0. `half_height` includes the cap.
    static std::shared_ptr<Character> create(std::shared_ptr<Scene> scene, std::string name,
                                             BodyId self, Vec centre, double radius,
                                             double half_height, const CharacterSettings &settings);
    using Driver::Driver;
    ~Character() override;

    /// It may be called in every frame: only a change does anything, or is refused.
    void configure(const CharacterSettings &settings);
    /// Once a frame, before the host's step: it pushes the host's bodies through that step.
    void walk(Vec velocity, bool jump, float dt);
    void launch(Vec velocity);
    void teleport(Vec centre);
    /// Keeps its feet where they are. False if there is no room.
    bool resize(double half_height);
    CharacterState state() const;

private:
    Shape capsule(double half_height) const;
    CrumplePose feet_under(Vec centre) const;
    CrumpleCharacterSettings converted() const;
    void push_bodies(const CrumpleCharacterState &moved, Vec velocity, float dt);

    CrumpleCharacter handle_{};
    CharacterSettings settings_, asked_;
    BodyId self_ = 0;
    double radius_ = 0, half_height_ = 0;

    BodyId pushed_ = 0;
    Vec push_direction_{};
    float push_time_left_ = 0;
};

} // namespace Crumple
