//! Cloth scenes: [`sheet`], [`dress`], [`cape`], [`crowd`] and [`fold`].

pub mod quality;

use glam::Vec3;

use crate::FRAME_TIME;
use crate::assets::{self, AssetError};
use crate::jogger::Jogger;
use crate::mesh::{Mesh, grid_edges};
use crate::shape::{Capsule, Pose};

/// Instances of one cloth, and what moves them. Every constraint is as stiff as it can be.
#[derive(Clone, Debug, PartialEq)]
pub struct ClothScene {
    /// The cloth at rest, in its anchor's frame.
    pub mesh: Mesh,
    /// The edges on which strain is measured.
    pub structural_edges: Vec<[u32; 2]>,
    /// The vertices that are fixed to the anchor.
    pub pins: Vec<u32>,
    /// How far each vertex may stray from its place in the anchor's frame, in metres. Empty for no
    /// limit.
    pub max_distances: Vec<f32>,
    /// Whether each vertex is kept within its rest distance of the nearest pin.
    pub tethers: bool,
    /// Solver steps a frame.
    pub substeps: u32,
    /// In kg/m².
    pub density: f32,
    /// The rate at which velocity in the world decays, in 1/s.
    pub damping: f32,
    /// Against the capsules and the floor.
    pub friction: f32,
    /// How far particles keep from each other, in metres. Zero lets them pass.
    pub self_thickness: f32,
    /// Whether there is a floor at a height of 0.
    pub floor: bool,
    /// What each instance hangs from.
    pub mounts: Vec<Mount>,
}

/// What an instance hangs from, and collides with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mount {
    /// An anchor that stays still, with nothing near it.
    Fixed(Pose),
    /// The collar and the body of a jogger.
    Jogger(Jogger),
}

/// Where a scene's moving parts are at the end of a frame, in world space.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClothInputs {
    /// One for each instance.
    pub anchors: Vec<Pose>,
    /// The same number for each instance, an instance at a time.
    pub capsules: Vec<Capsule>,
}

impl ClothInputs {
    /// The capsules that one instance collides with.
    pub fn capsules_of(&self, instance: usize) -> &[Capsule] {
        let count = self.capsules.len() / self.anchors.len();
        &self.capsules[instance * count..][..count]
    }
}

impl ClothScene {
    /// One instance of a mesh that hangs by `pins` from a still anchor 1.5 m above the origin.
    pub fn hanging(mesh: Mesh, pins: Vec<u32>) -> Self {
        Self {
            structural_edges: mesh.edges(),
            mesh,
            pins,
            max_distances: Vec::new(),
            tethers: false,
            substeps: 10,
            density: 0.2,
            damping: 2.0,
            friction: 0.2,
            self_thickness: 0.0,
            floor: false,
            mounts: vec![Mount::Fixed(Pose { position: Vec3::Y * 1.5, ..Pose::default() })],
        }
    }

    /// A [`Mesh::grid`] of `side` × `side` vertices that hangs by its first row.
    pub fn hanging_grid(side: u32, across: Vec3, down: Vec3) -> Self {
        Self {
            structural_edges: grid_edges(side, side),
            ..Self::hanging(Mesh::grid(side, side, across, down), (0..side).collect())
        }
    }

    /// The inputs after `frame` frames. Frame 0 is where the instances are created.
    pub fn inputs(&self, frame: u32) -> ClothInputs {
        let mut inputs = ClothInputs::default();
        for mount in &self.mounts {
            match mount {
                Mount::Fixed(pose) => inputs.anchors.push(*pose),
                Mount::Jogger(jogger) => {
                    let body = jogger.body(frame as f32 * FRAME_TIME);
                    inputs.anchors.push(body.collar);
                    inputs.capsules.extend(body.capsules);
                }
            }
        }
        inputs
    }

    /// Whether no anchor moves, so that the cloth should come to rest.
    pub fn settles(&self) -> bool {
        self.mounts.iter().all(|mount| matches!(mount, Mount::Fixed(_)))
    }
}

/// A 1 m square of 64 × 64 vertices that starts level and swings down from one pinned edge.
pub fn sheet() -> ClothScene {
    ClothScene::hanging_grid(64, Vec3::X, Vec3::Z)
}

/// The [`sheet`] with no pins, dropped edge first on a floor, where it folds on itself.
pub fn fold() -> ClothScene {
    // It leans a little, or it would have no side to buckle to.
    let cloth = ClothScene::hanging_grid(64, Vec3::X, Vec3::new(0.0, -1.0, 0.02).normalize());
    ClothScene { pins: Vec::new(), self_thickness: 0.0127, floor: true, ..cloth }
}

/// A gathered skirt of irregular triangles, 1 m tall and pinned at the waist. Its mesh is one of
/// the [`assets`].
pub fn dress() -> Result<ClothScene, AssetError> {
    let mut mesh = assets::read_obj("garments/dress-handsup-drape.obj")?;
    mesh.hang_at_height(1.0);
    let waist = mesh.top_rim();
    Ok(ClothScene::hanging(mesh, waist))
}

/// A 0.6 × 1 m cape of 32 × 32 vertices on a jogger, whose back, elbows and heels push it.
pub fn cape() -> ClothScene {
    capes(1)
}

/// 64 of the [`cape`], each on its own jogger.
pub fn crowd() -> ClothScene {
    capes(64)
}

/// Any number of the [`cape`], each on its own jogger.
pub fn capes(count: u32) -> ClothScene {
    let cloth = ClothScene::hanging_grid(32, Vec3::NEG_X * 0.6, Vec3::NEG_Y);
    ClothScene {
        // Room grows fastest near the collar, so that the elbows can lift the cloth within it.
        max_distances: cloth.mesh.positions.iter().map(|p| 0.5 * p.y.abs().sqrt()).collect(),
        tethers: true,
        substeps: 5,
        mounts: (0..count).map(|index| Mount::Jogger(Jogger::new(index))).collect(),
        ..cloth
    }
}
