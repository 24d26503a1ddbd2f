//! Cloth that tears.

use crumple::Collider;
use crumple::cloth::{ClothEventKind, ClothSettings};
use crumple::cook::{self, Bending, ClothCookSettings, ClothSource};
use crumple::glam::{DVec3, Vec3};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

fn frail() -> ClothSettings {
    ClothSettings {
        tear_strain: 0.3,
        stretch_compliance: 0.005,
        damping: 3.0,
        ..Default::default()
    }
}

/// The most that an edge of the mesh that is drawn is longer than in the whole `mesh`.
fn worst_stretch(rig: &Rig, mesh: &Mesh) -> f32 {
    let (cloth, points) = (rig.world.cloth(rig.cloth).unwrap(), rig.offsets());
    let sources = Vec::from_iter(cloth.vertex_sources());
    let triangles = cloth.asset().data().render_triangles();
    assert_eq!((sources.len(), triangles.len()), (points.len(), mesh.triangles.len()));
    let mut worst = 0.0f32;
    for (now, whole) in triangles.iter().zip(&mesh.triangles) {
        assert_eq!(now.map(|vertex| sources[vertex as usize]), *whole);
        for (a, b) in [(0, 1), (1, 2), (2, 0)] {
            let length = |points: &[Vec3], it: &[u32; 3]| {
                points[it[a] as usize].distance(points[it[b] as usize])
            };
            worst = worst.max(length(&points, now) / length(&mesh.positions, whole));
        }
    }
    worst
}

#[test]
fn a_ball_tears_through_a_banner_which_keeps_its_mass_and_stretches_no_triangle() {
    let mesh = Mesh::grid(25, 25, Vec3::X, Vec3::NEG_Y);
    let rims = ClothSource { pins: &Vec::from_iter((0..25).chain(600..625)), ..source(&mesh) };
    for (bending, physical_share) in
        [(Bending::Edge, 0.4), (Bending::Dihedral, 1.0), (Bending::Edge, 1.0)]
    {
        let asset = cook::cloth(
            &rims,
            &ClothCookSettings { bending, physical_share, ..Default::default() },
        )
        .unwrap();
        let mut rig = Rig::new(&asset, frail());
        for frame in 0..90 {
            rig.set_colliders(&[Collider::sphere(
                DVec3::new(0.0, -0.5, 0.025 * f64::from(frame) - 0.3),
                0.15,
            )]);
            rig.step(FRAME);
            if frame == 30 {
                rig.check_replay(&[], 3);
            }
        }
        rig.run(1.0);
        rig.check_replay(&[], 2);

        let event = rig.world.cloth_events().pop().unwrap();
        assert!(event.kind == ClothEventKind::Torn && event.position.x.abs() < 0.3);
        let stretch = worst_stretch(&rig, &mesh);
        assert!(
            stretch < if physical_share < 1.0 { 3.0 } else { 1.5 },
            "{bending:?}, {physical_share}: {stretch}"
        );
        let cloth = rig.world.cloth(rig.cloth).unwrap();
        assert!(cloth.asset().vertex_count() > 625 && cloth.whole_asset().vertex_count() == 625);
        assert_near(cloth.asset().data().area(), asset.data().area(), 1e-5);
    }
}

#[test]
fn cloth_holds_below_its_limit_and_a_piece_that_comes_off_falls() {
    let mesh = Mesh::grid(6, 12, Vec3::X * 0.25, Vec3::NEG_Y * 0.55);
    let limited = ClothSource {
        max_distances: &Vec::from_iter(mesh.positions.iter().map(|p| -2.0 * p.y)),
        ..source(&mesh)
    };
    let mut rig = Rig::new(
        &cook::cloth(&limited, &Default::default()).unwrap(),
        ClothSettings { damping: 30.0, substep_rate: 4800, ..frail() },
    );
    // The top row's strain is about ρgLc, which reaches 0.3 at 58 gravities.
    for gravity_scale in [10.0, 20.0, 30.0, 40.0] {
        rig.change(|settings| settings.gravity_scale = gravity_scale);
        rig.run(0.25);
    }
    assert_eq!(rig.world.cloth_events().waiting(), 0);
    rig.change(|settings| settings.gravity_scale = 70.0);
    rig.run(1.0);
    assert!(rig.positions()[71].y < -5.0 && rig.positions()[0].y == 0.0);
    assert!(worst_stretch(&rig, &mesh) < 1.4);
}

#[test]
fn a_rope_snaps_and_a_balloon_bursts() {
    let mut rig =
        Rig::new(&rope(11, Vec3::NEG_Y, &[0]), ClothSettings { gravity_scale: 50.0, ..frail() });
    rig.run(0.5);
    assert!(rig.positions()[10].y < -10.0);
    rig.check_replay(&[], 2);

    let mut rig =
        Rig::new(&loose(&Mesh::ball(10, 0.2)), ClothSettings { pressure: 5000.0, ..frail() });
    rig.run(0.5);
    assert_eq!(rig.world.cloth(rig.cloth).unwrap().asset().closed_part_count(), 0);
    assert!(
        std::iter::from_fn(|| rig.world.cloth_events().pop())
            .all(|it| it.kind == ClothEventKind::Torn)
    );
}
