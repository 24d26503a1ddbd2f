//! Meshes that are not solids.

use crumple::cook::{self, FractureLevel, FractureSettings};
use crumple::destruction::FractureReport;
use crumple::glam::{Quat, Vec3};
use crumple_scenes::destruction::{block, together, tube};
use crumple_scenes::mesh::Mesh;
use crumple_scenes::random::Random;

use crate::quarry::*;

#[track_caller]
fn expect(mesh: &Mesh, volume: f64) -> FractureReport {
    let asset = cut(mesh, FractureLevel::uniform(20));
    let report = asset.data().report;
    assert_eq!(report.overlapping_meshes, 0);
    assert_near(sound_volume(&asset), volume, 1e-4);
    assert_near(report.source_volume, volume, 1e-4);
    report
}

fn cube_at(corner: Vec3) -> Mesh {
    block(corner, corner + 1.0)
}

/// D1.
#[test]
fn unwelded_open_and_overlapping_cubes_give_closed_chunks() {
    let clean = expect(&cube(), 1.0);
    assert_eq!((clean.welded_vertices, clean.filled_holes, clean.united_meshes), (16, 0, 0));
    for missing in 0..12 {
        let mut open = cube();
        open.triangles.remove(missing);
        assert_eq!(expect(&open, 1.0).filled_holes, 1);
    }
    assert_eq!(expect(&together([cube(), cube_at(Vec3::X * 0.5)]), 1.5).united_meshes, 1);
}

#[test]
fn parts_that_touch_repeat_or_hide_in_others_become_one_solid() {
    expect(&together([cube(), cube()]), 1.0);
    expect(&together([cube(), block(Vec3::splat(0.2), Vec3::splat(0.7))]), 1.0);
    for (corner, volume) in
        [(Vec3::X, 2.0), (Vec3::new(1.0, 0.5, 0.0), 2.0), (Vec3::splat(0.5), 1.875)]
    {
        let mesh = together([cube(), cube_at(corner)]);
        expect(&mesh, volume);
        assert_eq!(cut(&mesh, FractureLevel::uniform(1)).leaves().len(), 1, "{corner}");
    }
    expect(&together([cube(), cube_at(Vec3::new(1.0, 1.0, 0.0)), cube_at(Vec3::splat(-1.0))]), 3.0);
}

#[test]
fn heaps_of_boxes_on_a_lattice_enclose_the_cells_that_they_cover() {
    for seed in 0..150 {
        let mut random = Random::new(seed);
        let mut corners = || {
            let min = random.vector(0.0, 3.99).floor();
            (min, (min + random.vector(1.0, 3.99).floor()).min(Vec3::splat(4.0)))
        };
        let boxes = Vec::from_iter((0..2 + seed % 9).map(|_| corners()));
        let cells = (0..64).map(|i| Vec3::new((i % 4) as f32, (i / 4 % 4) as f32, (i / 16) as f32));
        let covered =
            cells.filter(|&p| boxes.iter().any(|b| p.cmpge(b.0).all() && p.cmplt(b.1).all()));
        let mut mesh = together(boxes.iter().map(|b| block(b.0, b.1)));
        if seed % 2 == 1 {
            let turn = random.rotation();
            mesh.positions.iter_mut().for_each(|position| *position = turn * *position);
        }
        println!("seed {seed}");
        expect(&mesh, covered.count() as f64);
    }
}

#[test]
fn faces_that_are_turned_over_or_two_sided_are_put_right() {
    let turned = |mut mesh: Mesh, count: usize| {
        mesh.triangles[..count].iter_mut().for_each(|triangle| triangle.reverse());
        mesh
    };
    for count in [1, 5, 9, 12] {
        assert_eq!(expect(&turned(cube(), count), 1.0).flipped_triangles, count as u32);
    }
    assert_eq!(expect(&together([cube(), turned(cube(), 12)]), 1.0).dropped_triangles, 12);
    expect(&together([turned(block(Vec3::splat(2.0), Vec3::splat(2.5)), 12), cube()]), 1.125);
}

#[test]
fn a_pipe_with_no_ends_gets_rings_and_keeps_its_bore() {
    let mut pipe = tube([0.4, 0.5], 1.0, 32);
    let (positions, triangles) = (&pipe.positions, &mut pipe.triangles);
    triangles.retain(|t| t.iter().any(|&i| positions[i as usize].y != positions[t[0] as usize].y));
    assert_eq!(expect(&pipe, 0.28093).filled_holes, 2);
    assert_eq!(cut(&pipe, grid([2, 1, 1])).leaves().len(), 2);
}

#[test]
fn sheets_are_given_a_thickness() {
    let mut sheet = Mesh::grid(4, 4, Vec3::X, Vec3::Z);
    sheet.positions.iter_mut().for_each(|p| *p = Quat::from_rotation_x(0.7) * *p);
    assert_eq!(expect(&sheet, 0.01).thickened_parts, 1);

    let settings =
        FractureSettings { thicken_open_parts: true, thickness: 0.1, ..Default::default() };
    let vase = cook::fracture(&source(&Mesh::cylinder(32, 3, 0.5, 1.0)), &settings).unwrap();
    assert_near(sound_volume(&vase), 0.2809, 0.01);
}

#[test]
fn any_soup_of_triangles_gives_closed_chunks() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let positions =
            Vec::from_iter((0..12).map(|_| (random.vector(0.0, 1.0) * 8.0).round() / 8.0));
        let triangles =
            Vec::from_iter((0..20).map(|_| random.vector(0.0, 11.99).as_uvec3().to_array()));
        println!("seed {seed}");
        let asset = cut(&Mesh { positions, triangles }, FractureLevel::uniform(8));
        let report = asset.data().report;
        assert_eq!(report.overlapping_meshes, 0);
        assert_near(
            sound_volume(&asset) + f64::from(report.dropped_volume),
            report.source_volume,
            1e-3,
        );
    }
}
