//! Ragdoll scenes: [`ragdolls`].

mod humanoid;
pub mod quality;

use glam::{Quat, Vec3};

pub use self::humanoid::humanoid;
use crate::random::Random;
use crate::shape::{Capsule, Pose};
use crate::terrain::Terrain;

/// Limp copies of one figure, which start at rest in its bind pose. Only parts that share a joint
/// pass through each other. Nothing bounces, is damped or sleeps, and no joint has friction.
#[derive(Clone, Debug, PartialEq)]
pub struct RagdollScene {
    /// What they fall on.
    pub terrain: Terrain,
    /// The figure, with each part after its parent.
    pub parts: Vec<Part>,
    /// For each ragdoll, from the figure's space to the world.
    pub places: Vec<Pose>,
    /// Between any two things.
    pub friction: f32,
}

/// One body of a figure. Its frame is at its pivot, and in the bind pose has the figure's axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Unique in the figure.
    pub name: String,
    /// Where it is joined to its parent, in the figure's space.
    pub pivot: Vec3,
    /// In its own frame.
    pub capsule: Capsule,
    /// In kg, spread evenly.
    pub mass: f32,
    /// Only the first part has none.
    pub joint: Option<Joint>,
}

/// How a part may turn in its parent, from the bind pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// The parent's index.
    pub parent: usize,
    /// Takes +X to the axis that it twists or hinges about, in the frame of either part.
    pub frame: Quat,
    /// The least and the most twist, in radians.
    pub twist: [f32; 2],
    /// The half angle of the round cone that the axis stays in, in radians. Zero makes a hinge.
    pub cone: f32,
}

impl RagdollScene {
    /// Where the parts start, a ragdoll at a time.
    pub fn poses(&self) -> Vec<Pose> {
        let pose =
            |place: &Pose, part: &Part| Pose { position: place.transform(part.pivot), ..*place };
        self.places
            .iter()
            .flat_map(|place| self.parts.iter().map(move |part| pose(place, part)))
            .collect()
    }
}

const PILE: u32 = 4;
/// Between piles, in metres.
const PITCH: f32 = 5.0;
/// The middle of the figure, which all of it is within `REACH` metres of.
const MIDDLE: Vec3 = Vec3::new(0.0, 0.9, 0.0);
const REACH: f32 = 1.0;

/// 100 humanoids that fall in 25 piles of 4, from up to 8 m and at any angle, onto 8,192 triangles.
pub fn ragdolls() -> RagdollScene {
    ragdolls_of(100)
}

/// [`ragdolls`] with any number of them. The ground's width follows.
pub fn ragdolls_of(count: u32) -> RagdollScene {
    let side = count.div_ceil(PILE).saturating_sub(1).isqrt() + 1;
    let mut random = Random::new(1);
    let place = |index: u32| {
        let (pile, layer) = (index / PILE, index % PILE);
        let across = |cell: u32| (cell as f32 - (side - 1) as f32 / 2.0) * PITCH;
        let height = 1.5 + 2.0 * REACH * layer as f32;
        let (middle, rotation) =
            (Vec3::new(across(pile % side), height, across(pile / side)), random.rotation());
        Pose { rotation, position: middle - rotation * MIDDLE }
    };
    RagdollScene {
        terrain: Terrain::new(10 * side + 14, 0.5, 0.15),
        parts: humanoid(),
        places: (0..count).map(place).collect(),
        friction: 0.6,
    }
}
