//! What a joint allows, and what it drives.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range, ensure};

/// The furthest linear limit or target, in metres.
const MAX_LENGTH: f32 = 1e6;

/// How far an axis may move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Freedom {
    /// Anywhere.
    #[default]
    Free,
    /// Between two values, which may be equal.
    Limited {
        /// The lower.
        min: f32,
        /// The upper.
        max: f32,
    },
    /// Not from zero.
    Locked,
}

impl Freedom {
    pub(crate) fn scale(&mut self, factor: f32) {
        if let Self::Limited { min, max } = self {
            (*min, *max) = (*min * factor, *max * factor);
        }
    }
}

/// A spring and a damper towards a target, under a cap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drive {
    /// The most force or torque that it gives. Zero turns it off, and infinity leaves it uncapped.
    pub max_force: f32,
    /// One over the spring's stiffness, in m/N or rad/(N·m). Zero is rigid, and infinity no spring.
    pub compliance: f32,
    /// Force for each unit of speed away from `velocity`, in N·s/m or N·m·s/rad. Infinity makes a
    /// motor that keeps to that velocity.
    pub damping: f32,
    /// Where the spring pulls to.
    pub target: f32,
    /// What the damper pulls to.
    pub velocity: f32,
}

impl Default for Drive {
    fn default() -> Self {
        Self { max_force: 0.0, compliance: f32::INFINITY, damping: 0.0, target: 0.0, velocity: 0.0 }
    }
}

impl Drive {
    /// An uncapped spring.
    pub fn spring(target: f32, compliance: f32, damping: f32) -> Self {
        Self { max_force: f32::INFINITY, compliance, damping, target, velocity: 0.0 }
    }

    /// A motor that keeps a velocity if it can.
    pub fn motor(velocity: f32, max_force: f32) -> Self {
        Self { max_force, damping: f32::INFINITY, velocity, ..Self::default() }
    }

    pub(crate) fn check_aim(&self) -> Result<()> {
        check_range("target", self.target, -MAX_LENGTH..=MAX_LENGTH)?;
        check_range("velocity", self.velocity, -1e4..=1e4)
    }

    pub(in crate::rigid) fn is_on(&self) -> bool {
        self.max_force > 0.0 && (self.compliance.is_finite() || self.damping > 0.0)
    }
}

/// One way in which a joint can move, in metres and newtons or in radians and newton-metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Axis {
    /// How far.
    pub freedom: Freedom,
    /// How far its lock or its limits give for each unit of force. Zero is rigid.
    pub compliance: f32,
    /// Their force for each unit of speed, if they have a compliance.
    pub damping: f32,
    /// The force that it takes to move at all.
    pub friction: f32,
    /// What moves it.
    pub drive: Drive,
}

impl Axis {
    /// Free, with no drive.
    pub fn free() -> Self {
        Self::default()
    }

    /// Rigid at zero.
    pub fn locked() -> Self {
        Self { freedom: Freedom::Locked, ..Self::default() }
    }

    /// Free between two rigid limits.
    pub fn limited(min: f32, max: f32) -> Self {
        Self { freedom: Freedom::Limited { min, max }, ..Self::default() }
    }

    /// The lowest and highest value, unless it is free.
    pub(crate) fn range(&self) -> Option<[f32; 2]> {
        match self.freedom {
            Freedom::Free => None,
            Freedom::Limited { min, max } => Some([min, max]),
            Freedom::Locked => Some([0.0; 2]),
        }
    }

    pub(crate) fn is_held(&self) -> bool {
        self.range().is_some_and(|[min, max]| min == max)
    }

    fn validate(&self, [lowest, highest]: [f32; 2]) -> Result<()> {
        if let Freedom::Limited { min, max } = self.freedom {
            check_range("min", min, lowest..=highest).and(check_range(
                "max",
                max,
                min..=highest,
            ))?;
        }
        check_range("compliance", self.compliance, 0.0..=1e9)?;
        check_range("damping", self.damping, 0.0..=1e15)?;
        check_range("friction", self.friction, 0.0..=f32::INFINITY)?;
        check_range("drive.max_force", self.drive.max_force, 0.0..=f32::INFINITY)?;
        check_range("drive.compliance", self.drive.compliance, 0.0..=f32::INFINITY)?;
        check_range("drive.damping", self.drive.damping, 0.0..=f32::INFINITY)?;
        self.drive.check_aim().map_err(|error| error.inside("drive"))
    }
}

/// A joint's axes. They say how the second frame may lie in the first, and can change between steps.
///
/// Its rotation is a twist about x, and then a swing that tilts x. The swing is stated as a rotation
/// vector, which has only a y and a z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct JointSettings {
    /// Along the first frame's x, y and z.
    pub linear: [Axis; 3],
    /// The twist, and the swing about y and about z, each within ±π. If both swings are limited,
    /// they make a cone of four quarter ellipses, with the compliance and damping of the first.
    pub angular: [Axis; 3],
    /// Between the frames' origins.
    pub distance: Axis,
    /// The force at which it breaks, in N.
    pub break_force: f32,
    /// The torque at which it breaks, in N·m.
    pub break_torque: f32,
    /// Whether its two bodies collide.
    pub collide: bool,
}

impl Default for JointSettings {
    /// A fixed joint.
    fn default() -> Self {
        Self {
            linear: [Axis::locked(); 3],
            angular: [Axis::locked(); 3],
            distance: Axis::free(),
            break_force: f32::INFINITY,
            break_torque: f32::INFINITY,
            collide: false,
        }
    }
}

impl JointSettings {
    /// No motion at all.
    pub fn fixed() -> Self {
        Self::default()
    }

    /// Any rotation about one point.
    pub fn ball() -> Self {
        Self { angular: [Axis::free(); 3], ..Self::fixed() }
    }

    /// Rotation about x.
    pub fn hinge(twist: Axis) -> Self {
        Self { angular: [twist, Axis::locked(), Axis::locked()], ..Self::fixed() }
    }

    /// Motion along x.
    pub fn slider(slide: Axis) -> Self {
        Self { linear: [slide, Axis::locked(), Axis::locked()], ..Self::fixed() }
    }

    /// A rod, a rope or a spring between two points.
    pub fn distance(distance: Axis) -> Self {
        Self { linear: [Axis::free(); 3], distance, collide: true, ..Self::ball() }
    }

    /// Sets the angular drives' targets to a rotation of the second frame in the first.
    pub fn set_target_rotation(&mut self, rotation: Quat) {
        let (twist, swing) = twist_and_swing(rotation);
        for (axis, target) in self.angular.iter_mut().zip([twist, swing.x, swing.y]) {
            axis.drive.target = target;
        }
    }

    /// The rotation that the angular drives' targets make.
    pub(in crate::rigid) fn target_rotation(&self) -> Quat {
        let [twist, y, z] = self.angular.each_ref().map(|axis| axis.drive.target);
        twisted_and_swung(twist, Vec2::new(y, z))
    }

    /// The ranges of the two swings, if they make a cone.
    pub(in crate::rigid) fn cone(&self) -> Option<[[f32; 2]; 2]> {
        let limits = |axis: &Axis| axis.range().filter(|_| !axis.is_held());
        limits(&self.angular[1]).zip(limits(&self.angular[2])).map(Into::into)
    }

    /// A rotation on the angular limits that is near one that is past them.
    pub(crate) fn nearest_allowed(&self, rotation: Quat) -> Option<Quat> {
        let (twist, swing) = twist_and_swing(rotation);
        let [x, y, z] = self.angular.each_ref().map(|axis| axis.range().unwrap_or([-PI, PI]));
        let twist = unwound(twist, (x[0] + x[1]) / 2.0);
        let allowed = match self.cone() {
            Some(ranges) => {
                let (offset, semi_axes) = in_cone(swing, ranges);
                swing - offset * (1.0 - 1.0 / (offset / semi_axes).length().max(1.0))
            }
            None => swing.clamp(Vec2::new(y[0], z[0]), Vec2::new(y[1], z[1])),
        };
        let allowed = (twist.clamp(x[0], x[1]), allowed);
        (allowed != (twist, swing)).then(|| twisted_and_swung(allowed.0, allowed.1))
    }

    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        let check = |axis: &Axis, range, name: std::fmt::Arguments<'_>| {
            axis.validate(range).map_err(|e| e.inside(name))
        };
        for i in 0..3 {
            check(&self.linear[i], [-MAX_LENGTH, MAX_LENGTH], format_args!("joint.linear[{i}]"))?;
            check(&self.angular[i], [-PI, PI], format_args!("joint.angular[{i}]"))?;
        }
        check(&self.distance, [0.0, MAX_LENGTH], format_args!("joint.distance"))?;
        let has_direction = self.distance.range().is_none_or(|[_, max]| max > 0.0);
        ensure!(
            has_direction,
            InvalidArgument,
            "joint.distance cannot be held at 0: lock the linear axes"
        );
        check_range("joint.break_force", self.break_force, 0.0..=f32::INFINITY)?;
        check_range("joint.break_torque", self.break_torque, 0.0..=f32::INFINITY)
    }

    /// Linear, angular, then distance.
    pub(super) fn axes(&self) -> impl Iterator<Item = &Axis> {
        self.linear.iter().chain(&self.angular).chain([&self.distance])
    }
}

/// A twist within a half turn of the middle of its range, so that one that is past a limit is never
/// taken to be past the other.
pub(super) fn unwound(twist: f32, middle: f32) -> f32 {
    twist - TAU * (f32::from(twist - middle > PI) - f32::from(twist - middle < -PI))
}

/// The centre of a cone along one swing: no swing wherever that is inside, so that each stated
/// limit can be reached from there.
pub(crate) fn cone_centre([min, max]: [f32; 2]) -> f32 {
    if min < 0.0 && 0.0 < max { 0.0 } else { (min + max) / 2.0 }
}

/// A swing from the centre of a cone, and the semi-axes of the quarter ellipse that it is in.
pub(super) fn in_cone(swing: Vec2, ranges: [[f32; 2]; 2]) -> (Vec2, Vec2) {
    let centre = Vec2::from(ranges.map(cone_centre));
    let offset = swing - centre;
    let edge = |i: usize| ranges[i][usize::from(offset[i] >= 0.0)];
    (offset, (Vec2::new(edge(0), edge(1)) - centre).abs().max(Vec2::splat(1e-4)))
}

fn twisted_and_swung(twist: f32, swing: Vec2) -> Quat {
    Quat::from_scaled_axis(Vec3::new(0.0, swing.x, swing.y)) * Quat::from_rotation_x(twist)
}

/// A rotation as a twist about x, and the y and z of the swing that follows it.
pub(crate) fn twist_and_swing(rotation: Quat) -> (f32, Vec2) {
    let Quat { x, y, z, w } = if rotation.w < 0.0 { -rotation } else { rotation };
    let (across, along) = ((y * y + z * z).sqrt(), (x * x + w * w).sqrt());
    let axis =
        Vec2::new(w * y - x * z, w * z + x * y).normalize_or(Vec2::new(y, z).normalize_or_zero());
    (2.0 * libm::atan2f(x, w), axis * 2.0 * libm::atan2f(across, along))
}
