//! Cutting a solid into Voronoi cells, or by planes.

use glam::DVec3;

use crate::destruction::MAX_CHUNKS;
use crate::error::{Result, check_limit};
use crate::mesh::{BoxTree, Cutter, Extent, HalfSpace, Solid};

/// The bisectors that bound a site's cell within some box.
struct Cell {
    site: usize,
    walls: Vec<HalfSpace>,
    extent: Extent,
}

/// The sites that are at least `distance` from every earlier one that is kept.
pub(super) fn distinct(sites: &[DVec3], distance: f64) -> Vec<DVec3> {
    let tree = BoxTree::new(sites.iter().map(|&site| Extent::of([site])));
    let (mut kept, mut crowded) = (Vec::new(), vec![false; sites.len()]);
    for (index, &site) in sites.iter().enumerate() {
        if !crowded[index] {
            kept.push(site);
            tree.overlap(&Extent::of([site]).grown(distance), |other| {
                crowded[other as usize] = true
            });
        }
    }
    kept
}

/// The part of a solid in each site's cell, in the sites' order. It may be empty.
pub(super) fn voronoi(cutter: &mut Cutter, solid: &Solid, sites: &[DVec3]) -> Vec<Solid> {
    let tree = BoxTree::new(sites.iter().map(|&site| Extent::of([site])));
    let room = solid.extent();
    let room = room.grown(0.01 * room.size().max_element());
    let cell = |site: u32| Cell::new(site as usize, sites, &tree, room, cutter.tolerance);
    let cells: Vec<Cell> = tree.order().filter_map(cell).collect();
    let mut parts = vec![Solid::default(); sites.len()];
    carve(cutter, solid.clone(), &cells, &mut parts);
    parts
}

/// Cells that lie together share the work of cutting away what is far from all of them.
fn carve(cutter: &mut Cutter, mut solid: Solid, cells: &[Cell], parts: &mut [Solid]) {
    if let [cell] = cells {
        cell.walls.iter().for_each(|&wall| _ = cutter.clip(&mut solid, wall));
        parts[cell.site] = solid;
    } else if !cells.is_empty() {
        let extent = Extent::around(cells.iter().map(|cell| cell.extent));
        // Well clear of the cells, so that none of these cuts shows in a chunk.
        let margin = 100.0 * cutter.tolerance + 0.01 * extent.size().max_element();
        cutter.crop(&mut solid, extent.grown(margin));
        let (first, second) = cells.split_at(cells.len() / 2);
        carve(cutter, solid.clone(), first, parts);
        carve(cutter, solid, second, parts);
    }
}

impl Cell {
    fn new(
        site: usize,
        sites: &[DVec3],
        tree: &BoxTree,
        room: Extent,
        tolerance: f64,
    ) -> Option<Self> {
        let mut cutter = Cutter { normals: Vec::new(), tolerance };
        let (own, mut cell, mut walls) = (sites[site], cutter.block(room), Vec::new());
        tree.walk(own, |extent, other| {
            let claims = |&p: &DVec3| extent.distance_squared(p) < own.distance_squared(p);
            if !cell.points.iter().any(claims) {
                return false;
            }
            if let Some(other) = other.map(|other| sites[other as usize]) {
                let wall = HalfSpace::behind(own.midpoint(other), (other - own).normalize());
                walls.extend(cutter.clip(&mut cell, wall).map(|face| (face, wall)));
            }
            true
        });
        walls.retain(|(face, _)| cell.edges.iter().any(|edge| edge.faces.contains(face)));
        let walls = walls.into_iter().map(|(_, wall)| wall).collect();
        (!cell.points.is_empty()).then(|| Self { site, walls, extent: cell.extent() })
    }
}

/// The parts that some planes cut a solid into.
pub(super) fn slice(
    cutter: &mut Cutter,
    solid: &Solid,
    planes: &[HalfSpace],
) -> Result<Vec<Solid>> {
    let mut parts = vec![solid.clone()];
    for &plane in planes {
        let mut cut = Vec::with_capacity(parts.len());
        for part in parts {
            let reaches =
                |space: HalfSpace| part.points.iter().any(|&p| space.height(p) > cutter.tolerance);
            if reaches(plane) && reaches(plane.opposite()) {
                for (mut half, space) in [(part.clone(), plane), (part, plane.opposite())] {
                    cutter.clip(&mut half, space);
                    cut.push(half);
                }
            } else {
                cut.push(part);
            }
        }
        check_limit("chunks", cut.len(), MAX_CHUNKS)?;
        parts = cut;
    }
    Ok(parts)
}
