//! Filling a closed surface with about so many even tets.
//!
//! A lattice that is finer than was asked for finds the solid's limbs and gaps. It is then drawn onto
//! the surface and coarsened by turns, and nothing after the lattice changes its topology.

use glam::{DMat3, DVec3, UVec3};

use super::fit::{Fit, POOR};
use super::samples::Target;
use super::{EDGES, TetMesh, grid, lattice, mend};
use crate::mesh::{Extent, Surface};

/// A solid that lacks less than this share of the box around it is that box.
const BOX_LOSS: f64 = 1e-3;
/// The share of its tets that a round of coarsening leaves.
const ROUND: f64 = 0.7;
/// Enough for any mesh that can reach its count.
const MAX_ROUNDS: usize = 30;
/// See [`Fit::firmness`]. This leaves the boundary within a few hundredths of an edge of a flat face.
const FIRMNESS: f64 = 800.0;
/// The fit is made firmer until the volume is within this share, or stops gaining.
const VOLUME_ERROR: f64 = 0.025;

/// About `count` tets in the solid that a surface encloses. `progress` is told the share that is done.
pub(crate) fn fill(surface: &Surface, count: usize, progress: &mut dyn FnMut(f32)) -> TetMesh {
    let volume = surface.moments().volume;
    if let Some(mesh) = fill_box(surface, volume, count) {
        return mesh;
    }
    let target = Target::new(surface);
    let mut mesh = cover(&target, surface, volume, count);
    if mesh.count() == 0 {
        return mesh;
    }
    let mut fit = Fit { target: &target, edge: mean_edge(&mesh), firmness: FIRMNESS };
    let mut restless = vec![false; mesh.nodes.len()];
    settle(&fit, &mut mesh, &mut restless, 3);

    let (start, mut limit) = (mesh.count() as f32, 3.0 * POOR);
    for _ in 0..MAX_ROUNDS {
        let before = mesh.count();
        if before <= count + count / 50 {
            break;
        }
        progress(0.2 + 0.6 * (start - before as f32).max(0.0) / (start - count as f32).max(1.0));
        let goal = count.max((ROUND * before as f64) as usize);
        let quadrics = fit.quadrics(&mesh, &target.samples(fit.edge / 2.0));
        fit.edge *= libm::cbrt(before as f64 / goal as f64);
        fit.coarsen(&mut mesh, &quadrics, (goal, limit), &mut restless);
        // Where few edges could go, worse tets are let in.
        limit *= if 2 * mesh.count() > before + goal { 2.0 } else { 1.0 };
        fit.edge = mean_edge(&mesh);
        settle(&fit, &mut mesh, &mut restless, 2);
    }

    let mut last_error = f64::INFINITY;
    for round in 0..5 {
        progress(0.8 + 0.04 * round as f32);
        settle(&fit, &mut mesh, &mut restless, 6);
        let error = (mesh.volume() / volume - 1.0).abs();
        if error < VOLUME_ERROR || error > 0.85 * last_error {
            break;
        }
        (fit.firmness, last_error) = (4.0 * fit.firmness, error);
    }
    mend(&mut mesh, &[], false);
    mesh
}

/// Moves nodes and flips tets, by turns.
fn settle(fit: &Fit<'_>, mesh: &mut TetMesh, restless: &mut [bool], rounds: usize) {
    let samples = fit.target.samples(fit.edge / 2.5);
    for _ in 0..rounds {
        fit.flip(mesh, restless);
        fit.sharpen(mesh);
        let quadrics = fit.quadrics(mesh, &samples);
        fit.smooth(mesh, &quadrics, restless);
        fit.smooth(mesh, &quadrics, restless);
    }
}

fn mean_edge(mesh: &TetMesh) -> f64 {
    let edges = mesh.tets().flat_map(|(tet, _)| EDGES.map(|edge| edge.map(|it| mesh.at(tet[it]))));
    edges.map(|[a, b]| a.distance(b)).sum::<f64>() / (6 * mesh.count()) as f64
}

/// A lattice with several times `count` tets, or not many more where that is fine enough already.
fn cover(target: &Target<'_>, surface: &Surface, volume: f64, count: usize) -> TetMesh {
    let (count, area, extent) = (count as f64, surface.area(), surface.extent());
    // So many would put two cells across a wall.
    let resolving = 12.0 * area * area * area / (volume * volume);
    let wanted = (6.0 * count).clamp(4e3, 2e4).max(resolving.clamp(1.3 * count, 2.5 * count));
    // A cell holds 12 tets. The thinnest wall is two cells thick, and so is the thinnest wire.
    let mut cell = libm::cbrt(12.0 * volume / wanted)
        .max((8.0 * area / wanted).sqrt())
        .max(20.0 * extent.size().length() / wanted);
    let mut mesh = lattice::cover(target, extent.centre(), cell);
    for _ in 0..4 {
        let excess = mesh.count() as f64 / wanted;
        if (0.9..1.5).contains(&excess) || excess == 0.0 {
            break;
        }
        cell *= libm::pow(excess / 1.1, 0.4);
        mesh = lattice::cover(target, extent.centre(), cell);
    }
    mesh
}

/// A grid of cells, if the solid is a box, turned any way.
fn fill_box(surface: &Surface, volume: f64, count: usize) -> Option<TetMesh> {
    let areas = surface.facets.iter().map(|facet| surface.area_vector(facet));
    let largest = |across: DVec3| {
        let upright = areas.clone().filter(|area| area.dot(across).abs() < 1e-3 * area.length());
        upright.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    };
    let x = largest(DVec3::ZERO)?.try_normalize()?;
    let y = largest(x)?.reject_from_normalized(x).try_normalize()?;
    let axes = DMat3::from_cols(x, y, x.cross(y));
    let extent = Extent::of(surface.points.iter().map(|&point| axes.transpose() * point));
    let size =
        Some(extent.size()).filter(|size| volume > (1.0 - BOX_LOSS) * size.element_product())?;

    let miss = |cells: UVec3| (6.0 * cells.as_dvec3().element_product() / count as f64 - 1.0).abs();
    let (mut cells, mut best) = (UVec3::ONE, UVec3::ONE);
    while 6 * (cells.element_product() as usize) < count {
        cells += UVec3::AXES[(size / cells.as_dvec3()).max_position()];
        best = if miss(cells) < miss(best) { cells } else { best };
    }
    // One more cell across a bar can double its count, so its length makes up the difference.
    if miss(best) > 0.1 {
        let longest = best.max_position();
        let slice = 6 * best.element_product() / best[longest];
        best[longest] = ((count as u32 + slice / 2) / slice).max(1);
    }
    let (nodes, tets) = grid(best);
    let nodes = nodes.into_iter().map(|node| axes * (extent.centre() + node * size));
    Some(TetMesh::new(nodes.collect(), tets, Vec::new()))
}
