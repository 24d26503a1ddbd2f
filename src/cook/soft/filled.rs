//! From an artist's surface to tets.

use glam::{DVec3, Vec3};

use super::{SoftCookSettings, SoftSource, drop_flat, shape};
use crate::error::{Result, ensure};
use crate::mesh::tets::{self, Facets, TetMesh};
use crate::mesh::{self, Closing, Extent, Facet, Repairs, Surface, Winding};
use crate::soft::SoftData;

// As shares of the mesh's size.
/// Nearer vertices are one.
const WELD: f64 = 1e-5;
/// The thickness of a flat sheet.
const SHEET: f64 = 0.03;
/// A solid that is thinner than this on the whole has no inside.
const THINNEST: f64 = 1e-6;

const NO_VOLUME: &str = "cook.triangles must enclose a volume, or have an area to thicken";

pub(super) fn cook(
    source: &SoftSource<'_>,
    settings: &SoftCookSettings,
    progress: &mut dyn FnMut(f32),
) -> Result<SoftData> {
    let corners = source.triangles.iter().flatten();
    let extent = Extent::of(corners.map(|&vertex| source.positions[vertex as usize].into()));
    let size = extent.size().max_element().max(1e-9);
    // Far from its origin, a mesh's floats are coarser than its size suggests.
    let span = size.max(extent.max.max(-extent.min).max_element() / 16.0);
    let closing = Closing {
        weld_distance: (WELD * span) as f32,
        thickness: settings.thickness.map_or(SHEET * size, f64::from),
        thicken_all: settings.thickness.is_some(),
    };
    let facets = (0..).zip(source.triangles).map(|(face, &corners)| Facet { corners, face });
    let mut repairs = Repairs::default();
    let shells = mesh::close(source.positions, facets.collect(), closing, &mut repairs);
    let united = mesh::unite(&shells, span).filter(|(_, changed)| *changed).map(|(solid, _)| {
        let normals = shells.facets.iter().map(|it| shells.area_vector(it).normalize_or_zero());
        solid.surface(&Vec::from_iter(normals))
    });
    let outside = united.as_ref().unwrap_or(&shells);
    let volume = outside.moments().volume;
    ensure!(volume > THINNEST * size * outside.area(), InvalidArgument, "{NO_VOLUME}");
    progress(0.05);

    let mut data = packed(&tets::fill(outside, settings.tet_count as usize, progress));
    data.regions = regions(source, &shells, &data);
    drop_flat(&mut data);
    ensure!(!data.tets.is_empty(), InvalidArgument, "{NO_VOLUME}");
    data.pins = pins(source, &data);
    let report = &mut data.report;
    report.source_volume = volume as f32;
    Repairs {
        welded_vertices: _,
        dropped_triangles: report.dropped_triangles,
        flipped_triangles: report.flipped_triangles,
        filled_holes: report.filled_holes,
        thickened_parts: report.thickened_parts,
    } = repairs;
    Ok(data)
}

/// The nodes that are used, and their tets, in an order that keeps near things near.
fn packed(mesh: &TetMesh) -> SoftData {
    let points: Vec<Vec3> = mesh.nodes.iter().map(|node| node.as_vec3()).collect();
    let mut used: Vec<u32> = mesh.tets().flat_map(|(tet, _)| tet).collect();
    used.sort_unstable();
    used.dedup();
    mesh::sort_into_clusters(&mut used, &points, 8);
    let mut places = vec![0; points.len()];
    (0..).zip(&used).for_each(|(place, &node)| places[node as usize] = place);
    let mut tets = Vec::from_iter(mesh.tets().map(|(tet, _)| tet.map(|it| places[it as usize])));
    tets.sort_unstable();
    let nodes = used.into_iter().map(|node| points[node as usize]).collect();
    SoftData { nodes, tets, ..SoftData::default() }
}

/// For each tet, the region of the nearest triangle on the smallest shell that holds its centre.
fn regions(source: &SoftSource<'_>, surface: &Surface, data: &SoftData) -> Vec<u8> {
    if source.regions.is_empty() {
        return vec![0; data.tets.len()];
    }
    let (winding, (shells, count)) = (Winding::new(surface), surface.shells());
    let volumes = surface.shell_volumes(&shells, count);
    let shell_of = |facet: usize| shells[surface.facets[facet].corners[0] as usize] as usize;
    let facets = Facets::new(surface.facets.iter().map(|facet| surface.corners(facet)).collect());
    let region = |&tet: &[u32; 4]| {
        let centre = shape(&data.nodes, tet).0.iter().sum::<DVec3>() / 4.0;
        let mut turns = Vec::new();
        winding.cross(centre, |facet, turn| turns.push((shell_of(facet as usize), turn)));
        let holds = |shell: &usize| {
            turns.iter().filter(|it| it.0 == *shell).map(|it| it.1).sum::<i32>() > 0
        };
        let holders = turns.iter().map(|it| it.0).filter(holds);
        let holder = holders.min_by(|&a, &b| volumes[a].0.total_cmp(&volumes[b].0));
        let admits = |facet: usize| {
            surface.facets[facet].face != Facet::NEW
                && holder.is_none_or(|it| it == shell_of(facet))
        };
        let foot = facets.nearest(centre, f64::INFINITY, &admits);
        foot.map_or(0, |foot| source.regions[surface.facets[foot.facet].face as usize] as u8)
    };
    data.tets.iter().map(region).collect()
}

/// For each pinned vertex, the nearest corner of the nearest tet.
fn pins(source: &SoftSource<'_>, data: &SoftData) -> Vec<u32> {
    let points = Vec::from_iter(source.pins.iter().map(|&it| source.positions[it as usize]));
    let nearest = |(tet, point): (u32, &Vec3)| {
        let nodes = data.tets[tet as usize];
        let distances = nodes.map(|node| data.nodes[node as usize].distance(*point));
        nodes[glam::Vec4::from(distances).min_position()]
    };
    super::render::holders(data, &points).into_iter().zip(&points).map(nearest).collect()
}
