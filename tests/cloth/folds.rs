//! Cloth against itself.

use crumple::cloth::ClothSettings;
use crumple::glam::{DVec3, Vec3};
use crumple_scenes::cloth::quality;
use crumple_scenes::mesh::Mesh;

use crate::common::*;

fn crossings(rig: &Rig, mesh: &Mesh) -> usize {
    let points = rig.offsets();
    quality::crossings((&points, &mesh.edges()), (&points, &mesh.triangles), true)
}

#[test]
fn a_sheet_that_is_dropped_edge_first_folds_without_crossing_itself() {
    // Below the mesh's spacing, layers nest, and a few edges may graze each other.
    let cases = [(32, 0.042, 60.0, 0.0), (20, 0.07, 144.0, 0.0), (32, 0.001, 30.0, 0.02)];
    for (side, self_thickness, rate, share) in cases {
        let mesh = Mesh::grid(side, side, Vec3::X, Vec3::new(0.0, -1.0, 0.02));
        let worst = [(0.0, 300), (self_thickness, 1200)].map(|(self_thickness, substep_rate)| {
            let settings = ClothSettings { self_thickness, substep_rate, ..Default::default() };
            let mut rig = Rig::at(&loose(&mesh), settings, DVec3::Y * 1.5);
            rig.set_colliders(&[FLOOR]);
            let tenth = |_| {
                (0..(0.1 * rate) as u32).for_each(|_| rig.step(1.0 / rate));
                crossings(&rig, &mesh)
            };
            (0..15).map(tenth).max().unwrap()
        });
        assert!(
            worst[0] > 100 && worst[1] as f32 <= share * worst[0] as f32,
            "{side} a side: {worst:?}"
        );
    }
}

/// Two level squares in one mesh, the second smaller and `gap` above the first.
fn pair(gap: f32) -> Mesh {
    let (mut mesh, upper) = (level(21, 0.4), level(11, 0.2));
    mesh.triangles.extend(upper.triangles.iter().map(|it| it.map(|corner| corner + 441)));
    mesh.positions.extend(upper.positions.iter().map(|&p| p + Vec3::new(0.003, gap, 0.002)));
    mesh
}

#[test]
fn layers_rest_a_thickness_apart_and_then_sleep() {
    let settings = ClothSettings { self_thickness: 0.04, damping: 5.0, ..Default::default() };
    let mut rig = Rig::at(&loose(&pair(0.3)), settings, DVec3::Y * 0.005);
    rig.set_colliders(&[FLOOR]);
    rig.run(0.4);
    rig.check_replay(&[], 10);
    rig.run(3.0);
    // Each particle lies on one of the lower's, or in the hollow between four.
    let lowest = (0.04f64.powi(2) - 0.02f64.powi(2) / 2.0).sqrt();
    assert!(
        rig.positions()[441..].iter().all(|p| (lowest - 0.001..0.041).contains(&(p.y - 0.005)))
    );
    assert!(rig.world.cloth(rig.cloth).unwrap().is_asleep());
}

#[test]
fn friction_holds_one_layer_on_another() {
    let slid = [0.0, 1.0].map(|self_friction| {
        let settings = ClothSettings {
            self_thickness: 0.08,
            self_friction,
            friction: 10.0,
            ..Default::default()
        };
        let mut rig = Rig::at(&loose(&pair(0.125)), settings, DVec3::Y * 0.005);
        rig.set_colliders(&[FLOOR]);
        rig.run(0.5);
        let start = rig.positions()[501];
        rig.set_gravity(Vec3::new(4.0, -G, 0.0));
        rig.run(0.25);
        rig.positions()[501].x - start.x
    });
    // It may settle into the hollows between particles, which are a centimetre off.
    assert!(slid[0] > 0.05 && slid[1] < 0.01, "{slid:?}");
}

#[test]
fn a_hanging_sheet_does_not_feel_its_own_neighbours() {
    let [plain, thick] = [0.0, 0.04].map(|self_thickness| {
        let mut rig =
            Rig::new(&pinned(&sheet()), ClothSettings { self_thickness, ..Default::default() });
        rig.run(0.5);
        rig.positions()
    });
    assert!(largest_gap(&plain, &thick) < 1e-6);
}
