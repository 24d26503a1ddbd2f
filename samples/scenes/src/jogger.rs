//! A figure of eight capsules that jogs round a circle, for things to hang from and collide with.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use libm::{cosf, expf, sinf};

use crate::shape::{Capsule, Pose};

/// The capsules of a body: on each side the back, the upper arm, the thigh and the shin.
pub const CAPSULES: usize = 8;

/// The radius of every capsule, in metres.
pub const RADIUS: f32 = 0.06;

/// The distance between the tracks of a crowd, in metres: enough that no two joggers meet.
const TRACK_SPACING: f32 = 7.0;
const TRACKS_A_ROW: u32 = 8;

// The body, in metres. It faces +Z.
const HIP_HEIGHT: f32 = 0.92;
const HALF_HIPS: f32 = 0.08;
const HALF_SHOULDERS: f32 = 0.2;
const TORSO: f32 = 0.48;
const UPPER_ARM: f32 = 0.3;
const THIGH: f32 = 0.43;
const SHIN: f32 = 0.43;
/// From the hips to the collar, which is just clear of the back.
const COLLAR: Vec3 = Vec3::new(0.0, TORSO + 0.06, -RADIUS - 0.015);

/// How one figure moves. It starts standing, then speeds up and slows down over and over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jogger {
    centre: Vec3,
    /// In metres; negative to run the other way round.
    track_radius: f32,
    first_heading: f32,
    /// In m/s.
    top_speed: f32,
    /// From one slowest moment to the next, in seconds.
    surge_period: f32,
    /// Pairs of steps a second.
    cadence: f32,
}

/// A jogger at one moment, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Behind the neck, with +Y up the spine and +Z forward.
    pub collar: Pose,
    /// Each keeps its length.
    pub capsules: [Capsule; CAPSULES],
}

impl Jogger {
    /// The jogger with this place in a crowd. Each has its own track, speed and rhythm.
    pub fn new(index: u32) -> Self {
        // Multiples of an irrational number spread evenly, and never repeat.
        let spread = |step: f32| (0.5 + index as f32 * step).fract();
        // Tracks alternate about the origin, where single precision is at its best.
        let place = |n: u32| n.div_ceil(2) as f32 * if n % 2 == 1 { 1.0 } else { -1.0 };
        let turn = if index % 2 == 1 { -1.0 } else { 1.0 };
        Self {
            centre: Vec3::new(place(index % TRACKS_A_ROW), 0.0, place(index / TRACKS_A_ROW))
                * TRACK_SPACING,
            track_radius: turn * (2.0 + 0.4 * spread(0.618_034)),
            first_heading: TAU * spread(0.754_878),
            top_speed: 2.0 + spread(0.569_84),
            surge_period: 3.0 + 2.0 * spread(0.414_214),
            cadence: 1.15 + 0.3 * spread(0.732_051),
        }
    }

    /// The body at a time in seconds.
    pub fn body(&self, time: f32) -> Body {
        // The limbs ease out of standing, so that nothing starts with a jolt.
        let effort = 1.0 - expf(-2.0 * time * time);
        let stride = TAU * self.cadence * time;

        let mut hips = self.place_on_track(time);
        hips.position.y = HIP_HEIGHT + effort * 0.025 * cosf(2.0 * stride);
        let lean = Quat::from_rotation_x(effort * 0.2);
        let twist = Quat::from_rotation_y(effort * 0.12 * sinf(stride));
        let torso = Pose { rotation: hips.rotation * lean * twist, ..hips };

        let [left, right] = [1.0, -1.0].map(|side: f32| {
            let (swing, recovery) = (side * sinf(stride), 0.5 - 0.5 * side * sinf(stride - 1.2));
            let hip = hips.transform(Vec3::X * side * HALF_HIPS);
            let blade = torso.transform(Vec3::new(side * HALF_HIPS, TORSO, 0.0));
            let shoulder = torso.transform(Vec3::new(side * HALF_SHOULDERS, TORSO, 0.0));
            let thigh_angle = -effort * (0.1 + 0.6 * swing);
            let knee_angle = effort * (0.2 + 1.3 * recovery);

            let back = limb(blade, torso.rotation, 0.0, TORSO);
            let arm = limb(shoulder, torso.rotation, effort * (0.1 + 0.6 * swing), UPPER_ARM);
            let thigh = limb(hip, hips.rotation, thigh_angle, THIGH);
            [back, arm, thigh, limb(thigh.end, hips.rotation, thigh_angle + knee_angle, SHIN)]
        });
        Body {
            collar: Pose { position: torso.transform(COLLAR), ..torso },
            capsules: std::array::from_fn(|i| [left, right][i % 2][i / 2]),
        }
    }

    fn place_on_track(&self, time: f32) -> Pose {
        // The integral of the speed, top_speed × (1 − cos ωt) / 2.
        let omega = TAU / self.surge_period;
        let distance = 0.5 * self.top_speed * (time - sinf(omega * time) / omega);
        let rotation = Quat::from_rotation_y(self.first_heading + distance / self.track_radius);
        Pose { rotation, position: self.centre - rotation * Vec3::X * self.track_radius }
    }
}

/// A limb that hangs from `start`, swung backwards by `angle`.
fn limb(start: Vec3, facing: Quat, angle: f32, length: f32) -> Capsule {
    let direction = facing * Vec3::new(0.0, -cosf(angle), -sinf(angle));
    Capsule { start, end: start + direction * length, radius: RADIUS }
}
