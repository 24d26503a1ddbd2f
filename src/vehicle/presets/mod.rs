//! Vehicles that drive as they are, and that others can start from.

mod cars;
mod craft;
mod heavy;

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{DVec3, Mat3, Vec3};

use super::{Grip, Spring, Suspension, Tyre, VehicleDesc, VehicleSettings, Wheel};
use crate::collision::{Child, Material, Shape};
use crate::handle::Handle;
use crate::math::{Isometry, Pose};
use crate::object::Label;
use crate::rigid::{Axis, Body, BodyDesc, BodySettings, JointDesc, JointSettings, MassDesc};

/// A whole vehicle. Its origin is on the ground, or the water, that it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// An arcade kart of 170 kg: electric, with drift assist, air control and self-righting.
    Kart,
    /// 1,450 kg, with front-wheel drive and every electronic aid.
    Saloon,
    /// 1,350 kg, with rear-wheel drive, a limited-slip differential and downforce.
    SportsCar,
    /// 2,100 kg, with long springs and all-wheel drive through a locked centre.
    OffRoader,
    /// A tractor unit of 8 t on three axles.
    Lorry,
    /// Its trailer of 14 t. Create both at one pose, join them by [`Preset::hitch`], and brake both.
    Trailer,
    /// 260 kg with its rider, who keeps it up and leans it.
    Motorcycle,
    /// 30 t on twelve road wheels.
    Tank,
    /// A motorboat of 5 m and 900 kg. It needs [`Water`](super::Water).
    Boat,
    /// A light aeroplane of 880 kg, with the figures of a Cessna 172P.
    Aeroplane,
}

/// What a preset's body is like.
struct Frame {
    /// The corners of each convex piece.
    pieces: Vec<Vec<Vec3>>,
    mass: f32,
    centre: Vec3,
    /// In pitch, yaw and roll.
    inertia: Vec3,
}

impl Preset {
    /// All of them.
    pub const ALL: &[Self] = &[
        Self::Kart,
        Self::Saloon,
        Self::SportsCar,
        Self::OffRoader,
        Self::Lorry,
        Self::Trailer,
        Self::Motorcycle,
        Self::Tank,
        Self::Boat,
        Self::Aeroplane,
    ];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Kart => "kart",
            Self::Saloon => "saloon",
            Self::SportsCar => "sports car",
            Self::OffRoader => "off-roader",
            Self::Lorry => "lorry",
            Self::Trailer => "trailer",
            Self::Motorcycle => "motorcycle",
            Self::Tank => "tank",
            Self::Boat => "boat",
            Self::Aeroplane => "aeroplane",
        }
    }

    /// Its parts.
    pub fn settings(self) -> VehicleSettings {
        self.design().1
    }

    /// Its parts, under its name.
    pub fn desc(self) -> VehicleDesc {
        VehicleDesc { label: self.label(), settings: self.settings() }
    }

    /// A body that suits it, at a pose.
    pub fn chassis(self, pose: Pose) -> (Arc<Shape>, BodyDesc) {
        let Frame { pieces, mass, centre, inertia } = self.design().0;
        let material = Material { friction: 0.3, ..Material::default() };
        let child = |corners: &Vec<Vec3>| {
            Shape::hull(corners, material).map(|shape| Child { shape, frame: Isometry::IDENTITY })
        };
        let children: crate::Result<Vec<_>> = pieces.iter().map(child).collect();
        let shape = children.and_then(|children| match &children[..] {
            [only] => Ok(only.shape.clone()),
            all => Shape::compound(all),
        });
        let (centre, inertia) = (Some(centre), Some(Mat3::from_diagonal(inertia)));
        let desc = BodyDesc {
            label: self.label(),
            pose,
            mass: MassDesc { centre, inertia, ..MassDesc::of(mass) },
            settings: BodySettings { angular_damping: 0.0, ..BodySettings::default() },
            ..BodyDesc::default()
        };
        (shape.expect("a preset's pieces are solid"), desc)
    }

    /// The fifth wheel between the chassis of a [`Preset::Lorry`] and of a [`Preset::Trailer`].
    pub fn hitch(lorry: Handle<Body>, trailer: Handle<Body>) -> JointDesc {
        // The twist is about the kingpin, and the swings are the pitch and the roll.
        let rotation = glam::Quat::from_rotation_z(TAU / 4.0);
        let frame = Pose { position: DVec3::from(heavy::KINGPIN), rotation };
        let angular = [1.7, 0.4, 0.08].map(|angle: f32| Axis::limited(-angle, angle));
        JointDesc {
            label: Label { name: "hitch".into(), ..Label::default() },
            bodies: [Some(lorry), Some(trailer)],
            frames: [frame; 2],
            settings: JointSettings { angular, ..JointSettings::ball() },
        }
    }

    fn label(self) -> Label {
        Label { name: self.name().into(), ..Label::default() }
    }

    fn design(self) -> (Frame, VehicleSettings) {
        match self {
            Self::Kart => cars::kart(),
            Self::Saloon => cars::saloon(),
            Self::SportsCar => cars::sports_car(),
            Self::OffRoader => cars::off_roader(),
            Self::Motorcycle => cars::motorcycle(),
            Self::Lorry => heavy::lorry(),
            Self::Trailer => heavy::trailer(),
            Self::Tank => heavy::tank(),
            Self::Boat => craft::boat(),
            Self::Aeroplane => craft::aeroplane(),
        }
    }
}

/// The corners of a piece that is alike on both sides, from those of its left as (x, y, z).
#[inline(never)]
fn piece(left: &[[f32; 3]]) -> Vec<Vec3> {
    left.iter().flat_map(|&[x, y, z]| [Vec3::new(x, y, z), Vec3::new(-x, y, z)]).collect()
}

/// A piece of one half width, from its outline as (y, z).
#[inline(never)]
fn slab(half_width: f32, outline: &[[f32; 2]]) -> Vec<Vec3> {
    piece(&Vec::from_iter(outline.iter().map(|&[y, z]| [half_width, y, z])))
}

/// A box, from its half width and its ranges of y and z.
#[inline(never)]
fn block(half_width: f32, [low, high]: [f32; 2], [back, front]: [f32; 2]) -> Vec<Vec3> {
    slab(half_width, &[[low, back], [low, front], [high, back], [high, front]])
}

/// A wheel on a spring of a frequency, mounted so that it rests with its tyre on y = 0.
#[inline(never)]
fn sprung(radius: f32, width: f32, travel: f32, frequency: f32) -> Wheel {
    let sag = 9.81 / (TAU * frequency * TAU * frequency);
    let spring = Spring::Tuned { frequency, bump: 0.4, rebound: 0.55 };
    Wheel {
        position: Vec3::Y * (radius + travel - sag),
        radius,
        width,
        suspension: Suspension { rest_length: travel, min_length: 0.0, max_length: travel, spring },
        ..Wheel::default()
    }
}

/// The left and the right wheel at a z.
#[inline(never)]
fn axle(wheel: &Wheel, track: f32, z: f32) -> [Wheel; 2] {
    let place = |side: f32| Vec3::new(side * track / 2.0, wheel.position.y, z);
    [1.0, -1.0].map(|side| Wheel { position: place(side), ..wheel.clone() })
}

/// A road tyre with a friction, and a cornering stiffness for each newton of load.
#[inline(never)]
fn tyre(friction: f32, stiffness: f32) -> Tyre {
    Tyre {
        along: Grip::Magic {
            stiffness: 22.0,
            friction: 1.08 * friction,
            shape: 1.5,
            curvature: 0.4,
        },
        across: Grip::Magic { stiffness, friction, shape: 1.3, curvature: 0.0 },
        ..Tyre::default()
    }
}
