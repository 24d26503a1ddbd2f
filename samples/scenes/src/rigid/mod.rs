//! Rigid-body scenes: [`debris`].

mod polytope;
pub mod quality;

use std::f32::consts::TAU;

use glam::Vec3;

pub use self::polytope::Polytope;
use crate::random::Random;
use crate::shape::Pose;

/// Bodies that start at rest, and the level that they fall on. Nothing bounces, is damped or sleeps.
#[derive(Clone, Debug, PartialEq)]
pub struct RigidScene {
    /// What never moves.
    pub level: Vec<Solid>,
    /// The dynamic bodies, where they start.
    pub bodies: Vec<Solid>,
    /// Of every body, in kg/m³.
    pub density: f32,
    /// Between any two solids.
    pub friction: f32,
    /// The lowest and the highest corner of the space that no body should leave.
    pub bounds: [Vec3; 2],
}

/// A shape in a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    /// In its own frame, whose origin is inside it but need not be its centre of mass.
    pub shape: Shape,
    /// From that frame to the world.
    pub pose: Pose,
}

/// The form of a [`Solid`].
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A box with these half extents.
    Cuboid(Vec3),
    /// The convex hull of these points.
    Hull(Vec<Vec3>),
}

impl RigidScene {
    /// Where the bodies start.
    pub fn poses(&self) -> Vec<Pose> {
        self.bodies.iter().map(|body| body.pose).collect()
    }
}

/// The range of a rock's semi-axes, in metres.
const SEMI_AXES: (f32, f32) = (0.2, 0.35);
/// The cell that each rock starts in, in metres: room for the largest at any angle.
const CELL: Vec3 = Vec3::new(10.0 / 12.0, 0.75, 10.0 / 12.0);
/// The most layers that rocks start in, which makes a pile about 2 m deep.
const LAYERS: u32 = 14;
/// Of the bin's floor and walls, in metres.
const THICKNESS: f32 = 1.0;

/// 2,000 rocks that fall into a 10 × 10 m bin. Each is a hull of its own, of 12 to 20 vertices on an
/// ellipsoid with semi-axes of 0.2 to 0.35 m.
pub fn debris() -> RigidScene {
    debris_of(2000)
}

/// [`debris`] with any number of rocks. The bin's width follows, so that the pile is about as deep.
/// Its floor is at y = 0, centred on the origin.
pub fn debris_of(count: u32) -> RigidScene {
    let side = (count.div_ceil(LAYERS).saturating_sub(1).isqrt() + 1).max(2);
    let half_width = side as f32 * CELL.x / 2.0;
    let height = (count.div_ceil(side * side) + 1) as f32 * CELL.y;
    let low = Vec3::new(-half_width, 0.0, -half_width);

    let mut random = Random::new(1);
    let body = |index: u32| {
        let cell = [index % side, index / (side * side), index / side % side].map(|i| i as f32);
        // Off centre, so that the rocks do not land in columns.
        let shift = random.vector(-1.0, 1.0) * (CELL / 2.0 - SEMI_AXES.1);
        let position = low + (Vec3::from_array(cell) + 0.5) * CELL + shift;
        Solid { pose: Pose { rotation: random.rotation(), position }, shape: rock(&mut random) }
    };
    RigidScene {
        level: bin(half_width, height),
        bodies: (0..count).map(body).collect(),
        density: 1000.0,
        friction: 0.6,
        bounds: [low, Vec3::new(half_width, height, half_width)],
    }
}

/// Points of a golden spiral, shaken: irregular, but never a sliver. All lie on the ellipsoid, so
/// each is a vertex of the hull.
fn rock(random: &mut Random) -> Shape {
    const GOLDEN_TURN: f32 = 0.381_966;
    let count = (random.between(12.0, 21.0) as u32).min(20);
    let semi_axes = random.vector(SEMI_AXES.0, SEMI_AXES.1);
    let point = |index: u32| {
        let y = 1.0 - (2 * index + 1) as f32 / count as f32;
        let (sin, cos) = libm::sincosf(index as f32 * GOLDEN_TURN * TAU);
        let ring = (1.0 - y * y).sqrt();
        (Vec3::new(ring * cos, y, ring * sin) + random.vector(-0.2, 0.2)).normalize() * semi_axes
    };
    Shape::Hull((0..count).map(point).collect())
}

/// A floor and four walls.
fn bin(half_width: f32, height: f32) -> Vec<Solid> {
    let block = |position, half_extents| Solid {
        shape: Shape::Cuboid(half_extents),
        pose: Pose { position, ..Pose::default() },
    };
    let (half, outer, y) = (THICKNESS / 2.0, half_width + THICKNESS, height / 2.0);
    let mut blocks = vec![block(Vec3::NEG_Y * half, Vec3::new(outer, half, outer))];
    for offset in [-half_width - half, half_width + half] {
        blocks.push(block(Vec3::new(offset, y, 0.0), Vec3::new(half, y, outer)));
        blocks.push(block(Vec3::new(0.0, y, offset), Vec3::new(outer, y, half)));
    }
    blocks
}
