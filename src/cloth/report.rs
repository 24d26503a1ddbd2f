//! What the cooker found and mended.

use serde::{Deserialize, Serialize};

/// What cooking did to a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClothCookReport {
    /// Vertices that share a particle with an earlier one.
    pub welded_vertices: u32,
    /// Vertices of no sound triangle. Each follows the nearest particle.
    pub unused_vertices: u32,
    /// Triangles dropped for having no area.
    pub degenerate_triangles: u32,
    /// Triangles dropped for repeating another, in either winding.
    pub duplicate_triangles: u32,
    /// Edges of more than two triangles.
    pub non_manifold_edges: u32,
    /// Pairs of triangles that act as a quad of woven cloth.
    pub quads: u32,
    /// Pieces that are not joined to each other.
    pub parts: u32,
    /// Pieces with no pin, which will fall.
    pub unpinned_parts: u32,
}
