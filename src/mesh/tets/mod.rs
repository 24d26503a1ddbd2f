//! Meshes of tetrahedra: measuring them, mending them, and filling a surface with them.

#[cfg(feature = "cook")]
mod grid;
mod tet;

#[cfg(feature = "cook")]
pub(crate) use grid::grid;
pub(crate) use tet::{SLIVER_ANGLE, Tet};
