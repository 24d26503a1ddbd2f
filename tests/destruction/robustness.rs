//! Seeded runs over awkward meshes and sites.

use crumple::Bounds;
use crumple::cook::FractureLevel;
use crumple::glam::{Vec2, Vec3};
use crumple_scenes::assets::{self, AssetError};
use crumple_scenes::destruction::{block, lathe, together, torus, tube};
use crumple_scenes::mesh::Mesh;
use crumple_scenes::random::Random;

use crate::quarry::*;

/// Sites of one of several kinds that make cuts coincide with each other or with the mesh.
fn awkward_sites(mesh: &Mesh, count: usize, kind: u64, random: &mut Random) -> Vec<Vec3> {
    let bounds = Bounds::of(mesh.positions.iter().copied());
    let place = |share: Vec3| bounds.min + share * bounds.size();
    let pick =
        |random: &mut Random, count: usize| random.between(0.0, count as f32 - 0.01) as usize;
    let mut sites: Vec<Vec3> = Vec::new();
    let steps = random.between(2.0, 8.99).floor();
    while sites.len() < count {
        let free = place(random.vector(0.0, 1.0));
        let earlier = sites.last().copied().unwrap_or(free);
        let [a, b, c] =
            mesh.triangles[pick(random, mesh.triangles.len())].map(|i| mesh.positions[i as usize]);
        let index = sites.len() as f32;
        let row = (index / steps).floor();
        let cell = Vec3::new(index % steps, row % steps, (row / steps).floor());
        match kind % 9 {
            0 => sites.extend([free, earlier]),
            1 => sites.extend([free, free + random.vector(-1e-7, 1e-7)]),
            2 => sites.push(place((cell + 0.5) / steps)),
            3 => sites.push(place(cell / (steps - 1.0))),
            4 => sites.push(a.lerp(b.lerp(c, random.between(0.0, 1.0)), random.between(0.0, 1.0))),
            5 => sites.push(a),
            // Their bisector is the plane of a face.
            6 => {
                let lift = (b - a).cross(c - a).normalize_or_zero() * 0.05;
                sites.extend([a + lift, a - lift]);
            }
            7 => sites.extend([
                free,
                free + random.vector(-1.0, 1.0) * 10_f32.powi(-3 - sites.len() as i32 % 3),
            ]),
            _ => sites.push(place((cell + 0.5) / steps) + random.vector(-3e-6, 3e-6)),
        }
    }
    sites
}

/// D4.
#[test]
fn a_thin_pane_survives_a_thousand_awkward_sets_of_sites() {
    let pane = block(Vec3::ZERO, Vec3::new(1.0, 1.0, 0.004));
    for seed in 0..1000 {
        println!("seed {seed}");
        let sites = awkward_sites(&pane, 50, seed, &mut Random::new(seed));
        let asset = cut(&pane, FractureLevel::of_sites(sites));
        let dropped = f64::from(asset.data().report.dropped_volume);
        assert_near(sound_volume(&asset) + dropped, 0.004, 1e-3);
        assert!(dropped < 0.004 * 0.01);
        for chunk in leaves(&asset) {
            let hull = &asset.data().hulls[chunk.hulls[0] as usize];
            let mut corners =
                Vec::from_iter(chunk.mesh.vertices.iter().map(|vertex| vertex.position));
            corners.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap());
            corners.dedup();
            assert!(
                corners.iter().all(|&corner| hull.closest_point(corner.into(), 1e-4).is_some())
            );
        }
    }
}

#[test]
fn every_chunk_is_closed_and_volume_is_kept() {
    let stairs =
        (0..4).map(|i| block(Vec3::X * i as f32 / 4.0, Vec3::new(1.0, (i + 1) as f32 / 4.0, 1.0)));
    let vase =
        [(0.0, 0.0), (0.3, 0.0), (0.5, 0.5), (0.2, 1.0), (0.18, 1.0), (0.47, 0.5), (0.0, 0.05)];
    let meshes = [
        cube(),
        tube([0.4, 0.5], 1.0, 16),
        torus(0.5, 0.15, 12),
        together(stairs),
        lathe(&vase.map(Vec2::from), 10),
        block(Vec3::ZERO, Vec3::new(2.0, 0.002, 1.0)),
        together([
            torus(0.5, 0.15, 8),
            block(Vec3::new(-0.6, -0.1, -0.1), Vec3::new(0.6, 0.1, 0.1)),
        ]),
    ];
    for seed in 0..9 * 7 * 4 {
        println!("seed {seed}");
        let (mut mesh, random) = (meshes[seed as usize % 7].clone(), &mut Random::new(seed));
        let mut sites = awkward_sites(&mesh, 27, seed, random);
        // As they are, turned, far from the origin, and tiny.
        let (turn, round) = (random.rotation(), seed / 63);
        let (scale, shift) = [(1.0, 0.0), (1.0, 0.0), (3.0, 20.0), (0.02, 0.0)][round as usize];
        for point in mesh.positions.iter_mut().chain(&mut sites).filter(|_| round > 0) {
            *point = turn * *point * scale + shift;
        }
        let asset = cut(&mesh, FractureLevel::of_sites(sites));
        assert_eq!(asset.data().report.overlapping_meshes, 0);
        assert_near(sound_volume(&asset), asset.data().report.source_volume, 1e-3);
    }
}

#[test]
fn real_props_keep_their_volume() {
    for name in ["spot_control_mesh", "torus", "koala_low_resolution"] {
        let mesh = match assets::read_obj(format!("props/{name}.obj")) {
            Err(absent @ AssetError::Absent(_)) => return eprintln!("skipped: {absent}"),
            other => other.unwrap(),
        };
        let asset = cut(&mesh, FractureLevel::uniform(100));
        assert_near(sound_volume(&asset), asset.data().report.source_volume, 1e-4);
    }
}
