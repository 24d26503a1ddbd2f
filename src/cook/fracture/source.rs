//! The mesh that is fractured.

use glam::{Vec2, Vec3, Vec4};

use crate::collision::MAX_EXTENT;
use crate::destruction::MAX_CHUNKS;
use crate::error::{Result, check_index, check_limit, ensure};
use crate::math::check_vector;
use crate::mesh::Facet;

/// The most vertices, and the most triangles, in a mesh to fracture.
pub const MAX_FRACTURE_ELEMENTS: usize = 1 << 22;
/// Blends of attributes stay finite below this.
const MAX_ATTRIBUTE: f32 = 1e12;

/// A render mesh, as an artist made it. It may be open, inside out, or made of parts that overlap.
#[derive(Clone, Copy, Debug, Default)]
pub struct FractureSource<'a> {
    /// In any unit: see [`FractureSettings::scale`](super::FractureSettings::scale).
    pub positions: &'a [Vec3],
    /// Indices into `positions`.
    pub triangles: &'a [[u32; 3]],
    /// One for each vertex. With none, edges flatter than 30° are smooth.
    pub normals: &'a [Vec3],
    /// One for each vertex, or none.
    pub uvs: &'a [Vec2],
    /// One for each vertex. With none, they follow from the UVs.
    pub tangents: &'a [Vec4],
    /// The game's own number for each triangle's material. With none, all have 0.
    pub triangle_materials: &'a [u32],
    /// For each triangle, any number that names the piece that an artist put it in. Pieces are the
    /// top chunks, in the order of their numbers. With none, the mesh is one.
    pub triangle_pieces: &'a [u32],
}

impl FractureSource<'_> {
    /// Checks it, once it is in metres.
    pub(super) fn check(&self) -> Result<()> {
        let (vertices, triangles) = (self.positions.len(), self.triangles.len());
        check_limit("positions", vertices, MAX_FRACTURE_ELEMENTS)?;
        check_limit("triangles", triangles, MAX_FRACTURE_ELEMENTS)?;
        ensure!(triangles > 0, InvalidArgument, "triangles must not be empty");
        for (name, given, wanted) in [
            ("normals", self.normals.len(), vertices),
            ("uvs", self.uvs.len(), vertices),
            ("tangents", self.tangents.len(), vertices),
            ("triangle_materials", self.triangle_materials.len(), triangles),
            ("triangle_pieces", self.triangle_pieces.len(), triangles),
        ] {
            let fits = given == 0 || given == wanted;
            ensure!(fits, InvalidArgument, "{name} must number 0 or {wanted}, got {given}");
        }
        for (index, &position) in self.positions.iter().enumerate() {
            check_vector(format_args!("positions[{index}]"), position, MAX_EXTENT.into())?;
        }
        for (index, triangle) in self.triangles.iter().enumerate() {
            let check = |&vertex| check_index(format_args!("triangles[{index}]"), vertex, vertices);
            triangle.iter().try_for_each(check)?;
        }
        let floats: [(&str, &[f32], usize); 3] = [
            ("normals", bytemuck::cast_slice(self.normals), 3),
            ("uvs", bytemuck::cast_slice(self.uvs), 2),
            ("tangents", bytemuck::cast_slice(self.tangents), 4),
        ];
        for (name, values, width) in floats {
            let index = values.iter().take_while(|value| value.abs() <= MAX_ATTRIBUTE).count();
            ensure!(
                index == values.len(),
                InvalidArgument,
                "{name}[{}] must be finite",
                index / width
            );
        }
        Ok(())
    }

    /// The triangles of each piece, with their indices for faces.
    pub(super) fn pieces(&self) -> Result<Vec<Vec<Facet>>> {
        let piece = |facet: &Facet| self.triangle_pieces.get(facet.face as usize);
        let mut facets: Vec<Facet> =
            (0..).zip(self.triangles).map(|(face, &corners)| Facet { corners, face }).collect();
        facets.sort_by_key(piece);
        let pieces = || facets.chunk_by(|a, b| piece(a) == piece(b));
        check_limit("pieces", pieces().count(), MAX_CHUNKS)?;
        Ok(pieces().map(<[Facet]>::to_vec).collect())
    }
}
