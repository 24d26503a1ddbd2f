//! Meshes: repair, topology, clipping, distances over a surface, and tets.

#[cfg(feature = "cook")]
mod boxes;
#[cfg(feature = "cook")]
mod coarsen;
#[cfg(feature = "cook")]
mod edges;
#[cfg(feature = "cook")]
mod geodesic;
#[cfg(feature = "cook")]
mod order;
#[cfg(feature = "cook")]
mod repair;
#[cfg(feature = "cook")]
mod solid;
#[cfg(feature = "cook")]
mod sound;
pub(crate) mod tets;
mod weld;

pub(crate) use weld::weld;
#[cfg(feature = "cook")]
pub(crate) use {
    boxes::{BoxTree, Extent},
    coarsen::coarsen,
    edges::{Edges, Side},
    geodesic::nearest_sources,
    order::sort_into_clusters,
    repair::{Repaired, repair},
    solid::{
        Closing, Cutter, Facet, HalfSpace, Moments, Repairs, Solid, Surface, Winding, close, unite,
    },
    sound::Mesh,
};
