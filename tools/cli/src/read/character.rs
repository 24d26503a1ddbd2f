//! A rig and its mesh.

use crumple::cook::{BoneRole, RagdollSource};
use crumple::skeleton::{Skeleton, Space, Transform};
use glam::{Affine3A, Vec3};

use super::{Clip, Mesh, Springs};

/// The bones that are kept for each vertex: the strongest.
pub const INFLUENCES: usize = 4;

/// In the file's own units and axes.
#[derive(Debug)]
pub struct Character {
    pub skeleton: Skeleton,
    /// Whether the file has a skin. Otherwise its nodes stand for bones.
    pub is_rigged: bool,
    /// From a VRM's humanoid map.
    pub roles: Vec<(u32, BoneRole)>,
    /// In the bind pose. It may be empty.
    pub mesh: Mesh,
    pub bones: Vec<[u32; INFLUENCES]>,
    /// Each vertex's add up to 1.
    pub weights: Vec<[f32; INFLUENCES]>,
    /// How many of the vertices and of the triangles are its body. The rest are things that it holds
    /// or wears, which are fixed to one bone.
    pub body: (usize, usize),
    pub clip: Option<Clip>,
    pub springs: Springs,
}

impl Character {
    pub fn source<'a>(&'a self, roles: &'a [(u32, BoneRole)]) -> RagdollSource<'a> {
        let (vertices, triangles) = self.body;
        RagdollSource {
            skeleton: &self.skeleton,
            roles,
            positions: &self.mesh.positions[..vertices],
            triangles: &self.mesh.triangles[..triangles],
            bones: self.bones[..vertices].as_flattened(),
            weights: self.weights[..vertices].as_flattened(),
        }
    }

    /// The vertices, in a pose that is in model space.
    pub fn skinned(&self, pose: &[Transform]) -> impl Iterator<Item = Vec3> {
        let bind = self.skeleton.bind_pose(Space::Model);
        let moves =
            (pose.iter().zip(bind)).map(|(now, then)| now.to_matrix() * then.to_matrix().inverse());
        // A bone that is bound at no size cannot be undone.
        let moves =
            Vec::from_iter(moves.map(|m| if m.is_finite() { m } else { Affine3A::IDENTITY }));
        let vertices = self.mesh.positions.iter().zip(&self.bones).zip(&self.weights);
        vertices.map(move |((&position, bones), weights)| {
            let pull = |i: usize| moves[bones[i] as usize].transform_point3(position) * weights[i];
            (0..INFLUENCES).map(pull).sum()
        })
    }
}
