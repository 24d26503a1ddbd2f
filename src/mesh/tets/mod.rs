//! Meshes of tetrahedra: measuring them, mending them, and filling a surface with them.

#[cfg(feature = "cook")]
mod build;
mod tet;

#[cfg(feature = "cook")]
pub(crate) use build::{Facets, TetMesh, fill, grid, mend, nearest_tets};
pub(crate) use tet::{SLIVER_ANGLE, Tet};
