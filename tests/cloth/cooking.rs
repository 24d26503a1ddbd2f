//! What the cooker makes of artists' meshes.

use std::f32::consts::PI;

use crumple::cloth::{ClothAsset, ClothSettings};
use crumple::cook::{self, ClothCookSettings, ClothSource, PinRule};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::{Asset, ErrorKind};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

fn pinned_vertices(asset: &ClothAsset) -> Vec<u32> {
    let data = asset.data();
    (0..)
        .zip(&data.vertex_particles)
        .filter(|(_, p)| **p >= data.free_count)
        .map(|(v, _)| v)
        .collect()
}

fn joined(a: &Mesh, b: &Mesh) -> Mesh {
    let shifted = b.triangles.iter().map(|corners| corners.map(|v| v + a.positions.len() as u32));
    Mesh {
        positions: [&a.positions[..], &b.positions].concat(),
        triangles: a.triangles.iter().copied().chain(shifted).collect(),
    }
}

fn mapped(mesh: &Mesh, map: impl Fn(Vec3) -> Vec3) -> Mesh {
    Mesh { positions: mesh.positions.iter().copied().map(map).collect(), ..mesh.clone() }
}

#[test]
fn a_render_cylinder_with_a_seam_and_flat_triangles_stays_sewn() {
    let mut mesh = Mesh::cylinder(24, 10, 0.2, 0.5);
    mesh.triangles.extend([[3, 3, 4], [0, 25, 50]]);
    let asset = loose(&mesh);
    let report = asset.data().report;
    assert_eq!(
        (asset.particle_count(), report.welded_vertices, report.degenerate_triangles),
        (264, 11, 2)
    );

    let mut rig = Rig::at(&asset, ClothSettings::default(), DVec3::Y * 1.5);
    let start: Vec<DVec3> = mesh.positions.iter().map(|p| p.as_dvec3() + DVec3::Y * 1.5).collect();
    assert!(largest_gap(&rig.positions(), &start) < 1e-6);
    rig.set_colliders(&[FLOOR]);
    for _ in 0..180 {
        rig.step(FRAME);
        let (positions, normals) = (rig.positions(), rig.normals());
        assert_eq!(positions.len(), 275);
        assert!(positions.chunks(25).all(|ring| ring[0].distance(ring[24]) < 1e-6));
        assert!(normals.chunks(25).all(|ring| ring[0] == ring[24] && ring[0].is_normalized()));
    }
    assert!(rig.positions().iter().all(|p| (0.0..0.55).contains(&p.y)));
}

#[test]
fn a_grid_gets_the_constraints_and_masses_of_woven_cloth() {
    let asset = pinned(&Mesh::grid(64, 64, Vec3::X, Vec3::Z));
    let data = asset.data();
    // All but those between two pins.
    let counts = [2 * 64 * 63 - 63, 2 * 63 * 63, 2 * 64 * 62 - 62];
    assert_eq!([data.stretch.len(), data.shear.len(), data.bend.len()], counts);
    assert_near(data.area(), 1.0, 1e-5);
    for (vertex, cells) in [(0, 0.25), (63, 0.25), (1, 0.5), (65, 1.0)] {
        assert_near(
            data.areas[data.vertex_particles[vertex] as usize],
            cells / (63.0 * 63.0),
            1e-3,
        );
    }
}

#[test]
fn each_part_hangs_by_its_own_top_rim() {
    let tilted = mapped(&Mesh::cylinder(8, 4, 0.2, 1.0), |p| Quat::from_rotation_z(0.3) * p);
    let lower = mapped(&Mesh::grid(4, 4, Vec3::X, Vec3::NEG_Y), |p| p + Vec3::new(3.0, -5.0, 0.0));
    let asset = pinned(&joined(&tilted, &lower));
    assert_eq!(pinned_vertices(&asset), Vec::from_iter((0..9).chain(45..49)));
    assert_eq!((asset.data().report.parts, asset.data().report.unpinned_parts), (2, 0));
}

#[test]
fn an_open_jacket_hangs_by_the_whole_of_its_turned_down_collar() {
    let flat = Mesh::grid(12, 11, Vec3::X * 6.0, Vec3::NEG_Y);
    let jacket = mapped(&flat, |p| {
        let (radius, y) = if p.y == 0.0 { (0.3, -0.15) } else { (0.2, p.y) };
        Vec3::new(radius * p.x.sin(), y, radius * p.x.cos())
    });
    let pins = pinned_vertices(&pinned(&jacket));
    assert!(pins.starts_with(&Vec::from_iter(0..12)) && pins.iter().all(|&v| v < 24), "{pins:?}");
}

#[test]
fn rules_follow_up_and_give_way_to_given_pins() {
    let mesh = Mesh::grid(4, 4, Vec3::X, Vec3::Z);
    let cook = |pins, pin_rule, up| {
        let settings = ClothCookSettings { pin_rule, up, pin_band: 0.4, ..Default::default() };
        pinned_vertices(&cook::cloth(&ClothSource { pins, ..source(&mesh) }, &settings).unwrap())
    };
    assert_eq!(cook(&[], PinRule::Auto, Vec3::Z), [12, 13, 14, 15]);
    assert_eq!(cook(&[5], PinRule::Auto, Vec3::Z), [5]);
    assert_eq!(cook(&[5], PinRule::TopRim, Vec3::Z), [5, 12, 13, 14, 15]);
    assert_eq!(cook(&[], PinRule::TopBand, Vec3::Z), Vec::from_iter(8..16));
    assert_eq!(cook(&[], PinRule::Auto, Vec3::Y), [0, 1, 2, 3]);
}

#[test]
fn a_part_that_is_closed_on_top_hangs_by_its_crown() {
    let cone = mapped(&Mesh::cylinder(8, 4, 0.5, 1.0), |p| Vec3::new(p.x * -p.y, p.y, p.z * -p.y));
    assert_eq!(pinned_vertices(&pinned(&cone)), Vec::from_iter(0..9));
}

#[test]
fn tethers_take_the_shortest_way_over_the_surface() {
    // Half a cylinder unrolls flat, where the way to a corner is a straight line.
    let flat = Mesh::grid(25, 17, Vec3::X * PI, Vec3::NEG_Y * 2.0);
    let rolled = mapped(&flat, |p| Vec3::new(p.x.sin(), p.y, p.x.cos()));
    let asset =
        cook::cloth(&ClothSource { pins: &[0], ..source(&rolled) }, &Default::default()).unwrap();
    let data = asset.data();
    for (position, &particle) in flat.positions.iter().zip(&data.vertex_particles).skip(1) {
        let length = data.tethers[particle as usize].unwrap().length;
        assert_near(length, position.distance(flat.positions[0]), 0.01);
    }
}

#[test]
fn each_side_of_a_double_sided_mesh_keeps_its_normals() {
    let front = Mesh::grid(5, 5, Vec3::X, Vec3::NEG_Y);
    let back = Mesh {
        triangles: front.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect(),
        ..front.clone()
    };
    let asset = pinned(&joined(&front, &back));
    assert_eq!((asset.particle_count(), asset.data().report.duplicate_triangles), (25, 32));
    let normals = Rig::new(&asset, ClothSettings::default()).normals();
    assert_eq!(normals, [[Vec3::Z; 25], [Vec3::NEG_Z; 25]].concat());
}

#[test]
fn triangles_that_are_wound_against_the_rest_are_turned() {
    let mut mesh = Mesh::grid(5, 5, Vec3::X, Vec3::NEG_Y);
    [0, 1, 17].into_iter().for_each(|triangle| mesh.triangles[triangle].swap(1, 2));
    let asset = pinned(&mesh);
    let corners =
        asset.data().triangles.iter().map(|t| t.map(|p| asset.data().rest_positions[p as usize]));
    assert!(corners.into_iter().all(|[a, b, c]| (b - a).cross(c - a).z > 0.0));
}

#[test]
fn soups_fins_fans_and_stray_vertices_all_simulate() {
    let grid = Mesh::grid(6, 6, Vec3::X, Vec3::NEG_Y);
    let soup = Mesh {
        positions: grid.triangles.iter().flatten().map(|&v| grid.positions[v as usize]).collect(),
        triangles: (0..50).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect(),
    };
    let mut finned = grid.clone();
    finned.positions.extend([Vec3::new(0.0, -0.5, 0.2), Vec3::splat(7.0)]);
    finned.triangles.push([14, 20, 36]);
    let spoke = |i: u32| Quat::from_rotation_y(i as f32 * PI / 100.0) * Vec3::new(0.5, -0.5, 0.0);
    let fan = Mesh {
        positions: (0..200).map(spoke).chain([Vec3::ZERO]).collect(),
        triangles: (0..200).map(|i| [200, i, (i + 1) % 200]).collect(),
    };
    assert_eq!(pinned(&soup).particle_count(), 36);
    let report = pinned(&finned).data().report;
    assert_eq!((report.non_manifold_edges, report.unused_vertices), (1, 1));

    for mesh in [soup, finned, fan] {
        for bending in [cook::Bending::Edge, cook::Bending::Dihedral] {
            let settings = ClothCookSettings { bending, ..Default::default() };
            let mut rig = Rig::new(
                &cook::cloth(&source(&mesh), &settings).unwrap(),
                ClothSettings::default(),
            );
            rig.run(3.0);
            assert_eq!(rig.positions().len(), mesh.positions.len());
            assert!(rig.strain(&mesh).mean < 0.02 && rig.world.cloth_events().waiting() == 0);
        }
    }
}

#[test]
fn a_bad_mesh_gets_an_error_that_names_the_fault() {
    let points = [Vec3::ZERO, Vec3::X, Vec3::Y];
    let good = ClothSource { positions: &points, triangles: &[[0, 1, 2]], ..Default::default() };
    for (source, message) in [
        (ClothSource { triangles: &[[0, 1, 3]], ..good }, "cook.indices[2] must be below 3, got 3"),
        (
            ClothSource { triangles: &[[0, 1, 1]], ..good },
            "cook.indices must hold a triangle that has area",
        ),
        (ClothSource::default(), "cook.indices must hold a triangle that has area"),
        (ClothSource { pins: &[9], ..good }, "cook.pins[0] must be below 3, got 9"),
        (
            ClothSource { positions: &[Vec3::ZERO, Vec3::NAN, Vec3::Y], ..good },
            "cook.positions[1] must be finite",
        ),
        (
            ClothSource { max_distances: &[1.0], ..good },
            "cook.max_distances must hold one value for each",
        ),
        (
            ClothSource { max_distances: &[1.0, -1.0, 0.0], ..good },
            "cook.max_distances[1] must be from 0",
        ),
    ] {
        let error = cook::cloth(&source, &Default::default()).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn an_asset_survives_its_bytes_and_no_damaged_one_loads() {
    let asset = pinned(&Mesh::cylinder(5, 2, 0.2, 0.5));
    let bytes = asset.to_bytes();
    let loaded = ClothAsset::from_bytes(&bytes).unwrap();
    assert_eq!((loaded.data(), loaded.content_hash()), (asset.data(), asset.content_hash()));

    for at in 0..bytes.len() {
        assert_eq!(
            ClothAsset::from_bytes(&bytes[..at]).unwrap_err().kind(),
            ErrorKind::InvalidData
        );
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        let kind =
            if (12..16).contains(&at) { ErrorKind::NewerVersion } else { ErrorKind::InvalidData };
        assert_eq!(ClothAsset::from_bytes(&damaged).unwrap_err().kind(), kind);
    }
}
