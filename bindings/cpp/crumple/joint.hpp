// Joints, and the presets for their axes.
#pragma once

#include "owner.hpp"

namespace crumple {

using JointDesc = Defaults<CrumpleJointDesc, crumple_joint_desc_init>;
using JointSettings = Defaults<CrumpleJointSettings, crumple_joint_settings_init>;

/// No motion at all.
inline Result<CrumpleJointSettings> fixed_joint() noexcept {
    return detail::preset(crumple_joint_settings_init_fixed);
}

/// Any rotation about one point.
inline Result<CrumpleJointSettings> ball_joint() noexcept {
    return detail::preset(crumple_joint_settings_init_ball);
}

/// Rotation about x. Here and below, `-INFINITY` and `INFINITY` together leave an axis free.
inline Result<CrumpleJointSettings> hinge_joint(float lowest, float highest) noexcept {
    return detail::preset(crumple_joint_settings_init_hinge, lowest, highest);
}

/// Motion along x.
inline Result<CrumpleJointSettings> slider_joint(float lowest, float highest) noexcept {
    return detail::preset(crumple_joint_settings_init_slider, lowest, highest);
}

/// A rod or a rope.
inline Result<CrumpleJointSettings> distance_joint(float shortest, float longest) noexcept {
    return detail::preset(crumple_joint_settings_init_distance, shortest, longest);
}

/// A ball joint whose x stays in an elliptical cone.
inline Result<CrumpleJointSettings> cone_joint(float swing_y, float swing_z, float lowest_twist,
                                               float highest_twist) noexcept {
    return detail::preset(crumple_joint_settings_init_cone, swing_y, swing_z, lowest_twist,
                          highest_twist);
}

/// Aims many drives, or none.
inline Result<> set_joint_targets(CrumpleWorld world,
                                  Span<const CrumpleJointTarget> targets) noexcept {
    return detail::batch(crumple_joint_set_targets, world, targets);
}

/// Aims the angular drives of many joints, or of none.
inline Result<> set_joint_target_rotations(
    CrumpleWorld world, Span<const CrumpleJointTargetRotation> targets) noexcept {
    return detail::batch(crumple_joint_set_target_rotations, world, targets);
}

inline Result<EventCount> read_joint_events(CrumpleWorld world,
                                            Span<CrumpleJointEvent> events) noexcept {
    return detail::read_events(crumple_joint_read_events, world, events);
}

/// Holds two bodies, or a body and the world, together.
class Joint : public ObjectOwner<CrumpleJoint, crumple_joint_destroy> {
public:
    using ObjectOwner::ObjectOwner;

    static Result<Joint> create(CrumpleWorld world, const CrumpleJointDesc &desc) noexcept {
        return detail::create<Joint>(crumple_joint_create, world, desc);
    }
    /// Joins two bodies as they now stand, at one frame in world space. A null body is the world.
    static Result<Joint> create(CrumpleWorld world, CrumpleBody first, CrumpleBody second,
                                const CrumplePose &frame,
                                const CrumpleJointSettings &axes) noexcept {
        JointDesc desc;
        desc.settings = &axes;
        desc.bodies[0] = first;
        desc.bodies[1] = second;
        desc.first_frame = desc.second_frame = frame;
        desc.space = CRUMPLE_SPACE_WORLD;
        return create(world, desc);
    }

    Result<CrumpleJointInfo> info() const noexcept {
        return detail::get_sized<CrumpleJointInfo>(crumple_joint_get_info, world_, handle_);
    }
    Result<CrumpleJointSettings> settings() const noexcept {
        return detail::get_sized<CrumpleJointSettings>(crumple_joint_get_settings, world_, handle_);
    }
    Result<> set_settings(const CrumpleJointSettings &changed) noexcept {
        return crumple_joint_set_settings(world_, handle_, &changed);
    }

    /// Aims the drive of one `CRUMPLE_AXIS_*`.
    Result<> set_target(uint32_t axis, float target, float velocity = 0) noexcept {
        const CrumpleJointTarget one[] = {{handle_, axis, target, velocity, 0}};
        return set_joint_targets(world_, one);
    }
    /// Aims the angular drives at a rotation of the second frame in the first, and at rest.
    Result<> set_target_rotation(float x, float y, float z, float w) noexcept {
        const CrumpleJointTargetRotation one[] = {{handle_, {x, y, z, w}, {}, 0}};
        return set_joint_target_rotations(world_, one);
    }
};

} // namespace crumple
