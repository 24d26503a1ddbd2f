//! A joint as rows: one scalar constraint each, for the frames as they lie now.

use glam::{Mat3, Quat, Vec2, Vec3};

use super::settings::{in_cone, twist_and_swing, unwound};
use super::{Axis, Freedom, JointSettings};
use crate::math::rotation_vector;

/// A limit, a drive and friction for each of seven axes.
pub(in crate::rigid) const SLOTS: usize = 3 * 7;

/// A joint's two frames, in world axes.
#[derive(Clone, Copy, Debug)]
pub(in crate::rigid) struct Frames {
    pub rotations: [Quat; 2],
    /// From each body's centre of mass to its frame.
    pub arms: [Vec3; 2],
    /// From the first frame to the second.
    pub offset: Vec3,
}

/// A coordinate, whose rate is `linear` · (v₁ − v₀) + `angular[1]` · ω₁ − `angular[0]` · ω₀.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::rigid) struct Row {
    pub linear: Vec3,
    pub angular: [Vec3; 2],
    /// How far the coordinate is above where it should be.
    pub error: f32,
    pub kind: RowKind,
    /// Zero is rigid, and infinity no spring.
    pub compliance: f32,
    pub damping: f32,
    /// Which of the joint's forces it starts from.
    pub slot: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::rigid) enum RowKind {
    /// The error must be zero.
    #[default]
    Lock,
    /// The error must not be negative. A force is stored with the `sign` of the limit's side.
    Limit {
        sign: f32,
    },
    Drive {
        velocity: f32,
        max_force: f32,
    },
}

/// The most rows that [`describe`] gives.
pub(in crate::rigid) fn row_capacity(settings: &JointSettings) -> usize {
    let rows = |axis: &Axis| [axis.range().is_some(), axis.drive.is_on(), axis.friction > 0.0];
    settings.axes().flat_map(rows).filter(|&present| present).count()
}

/// Hands over a joint's rows: locks, then drives and friction, then limits, which so have the last word.
#[inline]
pub(in crate::rigid) fn describe(
    settings: &JointSettings,
    frames: &Frames,
    mut emit: impl FnMut(Row),
) {
    let (coordinates, swing) = coordinates(settings, frames);
    let axes = || (0..).step_by(3).zip(settings.axes()).zip(&coordinates);
    let held = |slot: u8, axis: &Axis, row: Row| Row {
        compliance: axis.compliance,
        damping: axis.damping,
        slot,
        ..row
    };

    for ((slot, axis), row) in axes().filter(|((_, axis), _)| axis.is_held()) {
        emit(held(
            slot,
            axis,
            Row { error: row.error - axis.range().unwrap_or_default()[0], ..*row },
        ));
    }

    let turning = settings.angular.iter().any(|axis| axis.drive.is_on() || axis.friction > 0.0);
    let turns = turning.then(|| turns_from_target(settings, frames));
    for (index, ((slot, axis), row)) in axes().enumerate() {
        let row = match (turns, index) {
            (Some(turns), 3..6) => turns[index - 3],
            _ => Row { error: row.error - axis.drive.target, ..*row },
        };
        let super::Drive { max_force, compliance, damping, velocity, .. } = axis.drive;
        if axis.drive.is_on() {
            emit(Row {
                kind: RowKind::Drive { velocity, max_force },
                compliance,
                damping,
                slot: slot + 1,
                ..row
            });
        }
        if axis.friction > 0.0 {
            let kind = RowKind::Drive { velocity: 0.0, max_force: axis.friction };
            emit(Row {
                kind,
                compliance: f32::INFINITY,
                damping: f32::INFINITY,
                slot: slot + 2,
                ..row
            });
        }
    }

    let limits = |axis: &Axis| axis.range().filter(|_| !axis.is_held());
    let cone = settings.cone();
    for (index, ((slot, axis), row)) in axes().enumerate() {
        match (limits(axis), cone, index) {
            (_, Some(ranges), 4) => {
                let (room, inward) = room_in_cone(swing, ranges);
                let axis_in =
                    coordinates[4].angular[0] * inward.x + coordinates[5].angular[0] * inward.y;
                emit(held(
                    slot,
                    axis,
                    Row { kind: RowKind::Limit { sign: 1.0 }, ..turn(axis_in, room) },
                ));
            }
            (_, Some(_), 5) | (None, ..) => {}
            // Only the nearer side can be reached within a substep.
            (Some([min, max]), ..) => {
                let (sign, edge) =
                    if row.error - min < max - row.error { (1.0, min) } else { (-1.0, max) };
                let (linear, angular) = (row.linear * sign, row.angular.map(|axis| axis * sign));
                let (error, kind) = ((row.error - edge) * sign, RowKind::Limit { sign });
                emit(held(slot, axis, Row { linear, angular, error, kind, ..*row }));
            }
        }
    }
}

fn turn(axis: Vec3, error: f32) -> Row {
    Row { angular: [axis; 2], error, ..Row::default() }
}

/// Each axis as a row whose error is its value, and the swing.
#[inline]
fn coordinates(settings: &JointSettings, frames: &Frames) -> ([Row; 7], Vec2) {
    let Frames { rotations, arms, offset } = *frames;
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = Mat3::from_quat(rotations[0]);
    // The axes turn with the first body, so its arm reaches to the second frame. If the frames are
    // to coincide, the way there is only error, and would make a wild lever.
    let pinned = settings.linear.iter().all(|axis| axis.freedom == Freedom::Locked);
    let reach = if pinned { arms[0] } else { arms[0] + offset };
    let slide = |axis: Vec3| Row {
        linear: axis,
        angular: [reach.cross(axis), arms[1].cross(axis)],
        error: offset.dot(axis),
        ..Row::default()
    };
    let mut rows = [
        slide(x),
        slide(y),
        slide(z),
        Row::default(),
        Row::default(),
        Row::default(),
        Row::default(),
    ];
    if settings.distance != Axis::free() {
        rows[6] = slide(offset.normalize_or(x));
    }
    if settings.angular.iter().all(|axis| axis.range().is_none()) {
        return (rows, Vec2::ZERO);
    }

    let (twist, swing) = twist_and_swing(rotations[0].conjugate() * rotations[1]);
    let middle = settings.angular[0].range().map_or(0.0, |[min, max]| (min + max) / 2.0);
    let twist = unwound(twist, middle);
    let tilted = rotations[1] * Vec3::X;
    let cos = x.dot(tilted);
    // Both gradients grow without bound as the swing nears a half turn.
    rows[3] = turn((x + tilted) / (1.0 + cos).max(0.05), twist);

    let (direction, angle) = (swing.normalize_or(Vec2::X), swing.length());
    let (about, beside) = (y * direction.x + z * direction.y, z * direction.x - y * direction.y);
    let sin = x.cross(tilted).length();
    let stretch = if cos > 0.999 { 1.0 } else { angle / sin.max(0.04) };
    let around = (beside * cos + x * sin) * stretch;
    rows[4] = turn(about * direction.x - around * direction.y, swing.x);
    rows[5] = turn(about * direction.y + around * direction.x, swing.y);
    (rows, swing)
}

/// The shortest turn from the drives' target, about each of the second frame's axes.
fn turns_from_target(settings: &JointSettings, frames: &Frames) -> [Row; 3] {
    let target = settings.target_rotation();
    let error = rotation_vector((frames.rotations[0] * target).conjugate() * frames.rotations[1]);
    let axes = Mat3::from_quat(frames.rotations[1]);
    [0, 1, 2].map(|i| turn(axes.col(i), error[i]))
}

/// How far a swing is inside a cone of four quarter ellipses, and the way further in.
fn room_in_cone(swing: Vec2, ranges: [[f32; 2]; 2]) -> (f32, Vec2) {
    let (offset, semi_axes) = in_cone(swing, ranges);
    let level = (offset / semi_axes).length();
    let gradient = offset / (semi_axes * semi_axes);
    match gradient.try_normalize() {
        Some(outward) => ((1.0 - level) * level / gradient.length(), -outward),
        None => (semi_axes.x, Vec2::NEG_X),
    }
}
