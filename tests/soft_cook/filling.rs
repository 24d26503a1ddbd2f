//! Filling surfaces with tets.

use std::collections::HashSet;
use std::f64::consts::PI;

use crumple::cook::{self, SoftCookSettings, SoftSource};
use crumple::glam::{Quat, Vec3};
use crumple::soft::{SoftAsset, SoftMaterial};
use crumple_scenes::mesh::Mesh;

use crate::solids::{block, inside_out, join, moved, table, torus};
use crate::{assert_near, boundary, corners, count, fill, source};

const BALL: f64 = 4.0 / 3.0 * PI;

/// Checks the count, the volume and the shapes, and that the boundary is a closed surface with this
/// Euler characteristic: 2 for each shell, less 2 for each handle.
#[track_caller]
fn check(asset: &SoftAsset, tets: u32, volume: f64, characteristic: i32) {
    assert_near(asset.data().tets.len() as u32, tets, 0.1);
    assert_near(asset.volume(), volume, 0.05);
    let quality = asset.quality();
    assert!(quality.slivers.is_empty() && quality.unused_nodes == 0, "{quality:?}");
    assert!(quality.min_height > quality.median_height / 4.0, "{quality:?}");

    let faces = boundary(asset.data());
    let sides = faces.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    assert_eq!(sides.collect::<HashSet<_>>().len(), 3 * faces.len(), "an edge is pinched");
    let nodes = faces.iter().flatten().collect::<HashSet<_>>().len();
    assert_eq!(nodes as i32 - faces.len() as i32 / 2, characteristic);
}

#[test]
fn a_ball_is_filled_at_any_count_with_its_boundary_on_the_surface() {
    for tets in [100, 700, 5000] {
        let asset = fill(&Mesh::ball(32, 1.0), tets);
        check(&asset, tets, BALL, 2);
        // That of a regular tet of the mean volume.
        let edge = (72_f64.sqrt() * BALL / f64::from(tets)).cbrt() as f32;
        for &node in boundary(asset.data()).as_flattened() {
            assert!((asset.data().nodes[node as usize].length() - 1.0).abs() < 0.2 * edge);
        }
    }
}

#[test]
fn the_fewest_tets_still_make_one_body() {
    for mesh in [Mesh::ball(8, 1.0), torus(1.0, 0.3), table()] {
        let asset = fill(&mesh, 6);
        assert!(
            asset.quality().parts == 1 && asset.data().tets.len() < 200,
            "{:?}",
            asset.quality()
        );
    }
}

#[test]
fn a_box_becomes_an_exact_grid_however_it_is_turned() {
    let turn = Quat::from_scaled_axis(Vec3::new(0.3, 0.5, 0.7));
    let asset = fill(&moved(block(Vec3::ONE, Vec3::new(0.4, 0.1, 0.2)), |at| turn * at), 384);
    assert_eq!(asset.data().tets.len(), 384);
    assert_near(asset.volume(), 0.008, 1e-4);
    assert_near(asset.quality().min_dihedral_angle, 45.0, 1e-3);
}

#[test]
fn holes_cavities_and_thin_legs_stay() {
    check(&fill(&torus(1.0, 0.25), 800), 800, 2.0 * PI * PI * 0.0625, 0);
    let hollow = join(Mesh::ball(24, 1.0), inside_out(Mesh::ball(24, 0.6)));
    check(&fill(&hollow, 1000), 1000, BALL * (1.0 - 0.216), 4);

    let asset = fill(&table(), 1500);
    check(&asset, 1500, 0.1 + 4.0 * 0.006, 2);
    for foot in [[0.1, 0.1], [0.1, 0.9], [0.9, 0.1], [0.9, 0.9]].map(|[x, z]| Vec3::new(x, 0.0, z))
    {
        assert!(asset.data().nodes.iter().any(|node| node.y < 0.02 && node.distance(foot) < 0.1));
    }
}

#[test]
fn parts_that_overlap_are_one_and_those_with_a_gap_stay_two() {
    let pair = |x| join(Mesh::ball(24, 1.0), moved(Mesh::ball(24, 1.0), |at| at + Vec3::X * x));
    check(&fill(&pair(1.0), 600), 600, 2.0 * BALL - 5.0 * PI / 12.0, 2);
    // A tet's edge is about 0.5.
    for apart in [2.1, 2.25, 2.4] {
        check(&fill(&pair(apart), 600), 600, 2.0 * BALL, 4);
    }
}

#[test]
fn a_short_thin_neck_still_joins_its_ends() {
    for offset in [0.0, 0.13, 0.29] {
        let ends = [0.0, 1.2].map(|x| block(Vec3::X * x, Vec3::ONE));
        let neck = block(Vec3::new(0.9, 0.4 + offset, 0.5), Vec3::new(0.4, 0.04, 0.04));
        assert_eq!(fill(&ends.into_iter().fold(neck, join), 300).quality().parts, 1);
    }
}

#[test]
fn a_dirty_surface_is_repaired_and_the_report_says_how() {
    let mut mesh = inside_out(Mesh::ball(24, 1.0));
    mesh.triangles.drain(1000..1004);
    mesh.triangles[700].swap(0, 1);
    mesh.triangles.extend([mesh.triangles[800], [5, 5, 900]]);
    let asset = fill(&mesh, 500);
    check(&asset, 500, BALL, 2);
    let report = asset.data().report;
    assert!(report.filled_holes == 1 && report.flipped_triangles > 2000, "{report:?}");
    assert_near(report.source_volume, BALL, 0.01);
}

#[test]
fn an_open_tube_gets_lids_or_a_wall_and_a_sheet_a_thickness() {
    let tube = Mesh::cylinder(48, 4, 0.5, 1.0);
    check(&fill(&tube, 600), 600, PI / 4.0, 2);
    let walled = SoftCookSettings { thickness: Some(0.1), ..count(1200) };
    check(&cook::soft(&source(&tube), &walled).unwrap(), 1200, PI * (0.25 - 0.16), 0);
    check(&fill(&Mesh::grid(3, 3, Vec3::X, Vec3::Z), 1000), 1000, 0.03, 2);
}

#[test]
fn size_and_distance_from_the_origin_do_not_matter() {
    for (radius, away) in [(0.002, 0.0), (300.0, 0.0), (1.0, 5000.0)] {
        let asset = fill(&moved(Mesh::ball(24, radius), |at| at + away), 300);
        check(&asset, 300, BALL * f64::from(radius).powi(3), 2);
    }
}

#[test]
fn a_shell_inside_another_is_a_region() {
    let mesh = join(Mesh::ball(16, 1.0), Mesh::ball(16, 0.6));
    let half = mesh.triangles.len() / 2;
    let regions = Vec::from_iter((0..2 * half).map(|triangle| u32::from(triangle >= half)));
    let materials = [SoftMaterial::JELLY, SoftMaterial::RUBBER];
    let source = SoftSource { regions: &regions, materials: &materials, ..source(&mesh) };
    let asset = cook::soft(&source, &count(1000)).unwrap();
    check(&asset, 1000, BALL, 2);
    for tet in 0..asset.data().tets.len() {
        let radius = corners(asset.data(), tet).iter().sum::<Vec3>().length() / 4.0;
        let is_inner = asset.data().region(tet) == 1;
        assert!(if is_inner { radius < 0.6 } else { radius > 0.59 }, "{radius}");
    }
}

#[test]
fn a_pinned_vertex_pins_the_node_by_it_and_a_side_its_whole_face() {
    let mesh = block(Vec3::ZERO, Vec3::ONE);
    let settings = SoftCookSettings { pin_side: Some(Vec3::NEG_Y), pin_band: 0.0, ..count(162) };
    let asset = cook::soft(&SoftSource { pins: &[7], ..source(&mesh) }, &settings).unwrap();
    let pins = asset.data().pins.iter().map(|&pin| asset.data().nodes[pin as usize]);
    let (floor, others): (Vec<_>, Vec<_>) = pins.partition(|pin| pin.y.abs() < 1e-6);
    assert_eq!((floor.len(), others), (16, vec![Vec3::ONE]));
}

#[test]
fn progress_rises_to_one_and_the_bytes_repeat() {
    let (mesh, mut shares) = (torus(1.0, 0.4), Vec::new());
    let asset = cook::soft_with_progress(&source(&mesh), &count(200), &mut |it| shares.push(it));
    assert!(shares.len() > 3 && shares.is_sorted() && shares.ends_with(&[1.0]), "{shares:?}");
    let bytes = asset.unwrap().to_bytes();
    assert_eq!(bytes, fill(&mesh, 200).to_bytes());
    assert_eq!(SoftAsset::from_bytes(&bytes).unwrap().to_bytes(), bytes);
}

#[test]
fn bad_surfaces_are_named() {
    let mesh = block(Vec3::ZERO, Vec3::ONE);
    let (good, line) = (source(&mesh), moved(mesh.clone(), |at| Vec3::X * at.element_sum()));
    for (source, expected) in [
        (SoftSource::default(), "tets or triangles must not be empty"),
        (source(&line), "must enclose a volume"),
        (SoftSource { positions: &[Vec3::ONE; 8], ..good }, "must enclose a volume"),
        (SoftSource { positions: &[Vec3::NAN; 8], ..good }, "positions[0]"),
        (SoftSource { triangles: &[[0, 1, 2], [0, 1, 8]], ..good }, "triangles[1]"),
        (SoftSource { normals: &[Vec3::Y], ..good }, "normals must number 0 or 8"),
        (SoftSource { regions: &[1; 12], ..good }, "regions[0]"),
        (SoftSource { pins: &[8], ..good }, "pins[0]"),
    ] {
        let error = cook::soft(&source, &count(100)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
