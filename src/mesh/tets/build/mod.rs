//! What only the cooker does with tets.

mod collapse;
mod fill;
mod fit;
mod flip;
mod grid;
mod lattice;
mod mend;
mod mesh;
mod nearest;
mod samples;

pub(crate) use fill::fill;
pub(crate) use grid::grid;
pub(crate) use mend::mend;
pub(crate) use mesh::TetMesh;
pub(crate) use nearest::{Facets, nearest_tets};

use super::tet::{EDGES, FACES};
use super::{SLIVER_ANGLE, Tet};
