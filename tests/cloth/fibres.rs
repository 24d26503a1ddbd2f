//! Rest lengths and what changes them: slack fibres, relaxation, scale and pressure.

use crumple::cloth::{ClothSettings, Method};
use crumple::cook::{self, Bending, ClothCookSettings, ClothSource};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::{Collider, Pose};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

#[test]
fn a_fibre_gives_by_its_own_compliance_up_to_its_limits() {
    for method in [Method::Xpbd, Method::MassSpring] {
        // Half a kilogram hangs from a metre of rope, or stands on it.
        for (gravity, strain) in
            [(2.0, 0.01), (G, 0.049), (30.0, 0.1), (-2.0, -0.01), (-30.0, -0.03)]
        {
            let settings = ClothSettings {
                method,
                density: 1.0,
                stretch_compliance: 1e-5,
                fibre_compliance: 0.01,
                fibre_expansion: 0.1,
                fibre_compression: 0.03,
                damping: 20.0,
                sleep_speed: 0.0,
                ..Default::default()
            };
            let mut rig = Rig::new(&rope(2, Vec3::NEG_Y, &[0]), settings);
            rig.set_gravity(Vec3::NEG_Y * gravity);
            rig.run(1.0);
            assert_near(-rig.positions()[1].y - 1.0, strain, 0.02);
        }
    }
}

#[test]
fn relaxation_lets_rest_lengths_out_or_takes_them_in() {
    let mut rig = Rig::new(
        &rope(11, Vec3::NEG_Y, &[0]),
        ClothSettings { damping: 10.0, ..Default::default() },
    );
    for relaxation in [-0.2, -0.1, 0.0] {
        rig.change(|settings| settings.relaxation = relaxation);
        rig.run(1.0);
        assert_near(rig.positions()[10].y, -1.0 - relaxation, 0.002);
    }
}

#[test]
fn a_garment_moves_alike_at_any_scale() {
    let mesh = Mesh::grid(15, 15, Vec3::X, Vec3::NEG_Y);
    let painted = ClothSource {
        max_distances: &Vec::from_iter(mesh.positions.iter().map(|p| -0.3 * p.y)),
        backstops: &[0.05; 225],
        ..source(&mesh)
    };
    let cooking =
        ClothCookSettings { bending: Bending::Dihedral, physical_share: 0.5, ..Default::default() };
    let asset = cook::cloth(&painted, &cooking).unwrap();
    let [small, plain, large] = [0.125, 1.0, 8.0].map(|scale: f32| {
        let settings = ClothSettings {
            scale,
            gravity_scale: scale,
            bend_compliance: 1e3,
            substep_rate: 300,
            ..Default::default()
        };
        let (mut rig, size) = (Rig::new(&asset, settings), f64::from(scale));
        rig.set_colliders(&[Collider::sphere(DVec3::new(0.2, -0.8, -0.4) * size, 0.2 * scale)]);
        for frame in 1..=30u8 {
            let time = f32::from(frame) * FRAME;
            rig.set_anchor(Pose {
                position: DVec3::Z * f64::from(-time * time) * size,
                rotation: Quat::from_rotation_y(time),
            });
            rig.step(FRAME);
        }
        Vec::from_iter(rig.positions().into_iter().map(|point| point / size))
    });
    assert!(largest_gap(&small, &plain).max(largest_gap(&large, &plain)) < 0.002);
}

fn volume(rig: &Rig, mesh: &Mesh) -> f32 {
    let points = rig.offsets();
    let cone = |&[a, b, c]: &[u32; 3]| {
        points[a as usize].dot(points[b as usize].cross(points[c as usize]))
    };
    mesh.triangles.iter().map(cone).sum::<f32>() / 6.0
}

#[test]
fn a_balloon_swells_until_its_skin_holds_the_pressure() {
    // An octahedron, all of whose edges strain alike.
    let positions = Vec3::AXES.into_iter().flat_map(|axis| [axis * 0.2, axis * -0.2]).collect();
    let face = |i: u32| {
        if i.count_ones().is_multiple_of(2) { [0, 2, 4] } else { [2, 0, 4] }
            .map(|a| a + (i >> (a / 2) & 1))
    };
    let mesh = Mesh { positions, triangles: (0..8).map(face).collect() };
    let cooking = ClothCookSettings {
        pin_rule: cook::PinRule::None,
        bending: Bending::None,
        ..Default::default()
    };
    let asset = cook::cloth(&source(&mesh), &cooking).unwrap();
    for pressure in [50.0, 500.0] {
        let settings = ClothSettings {
            pressure,
            stretch_compliance: 0.01,
            damping: 20.0,
            substep_rate: 6000,
            ..Default::default()
        };
        let mut rig = Rig::new(&asset, settings);
        let rest = volume(&rig, &mesh);
        rig.set_gravity(Vec3::ZERO);
        rig.run(1.0);
        // The skin stores 3Aε² / 2c and the gas gives 3p₀V₀ ln(1 + ε), so ε(1 + ε) = c p₀ V₀ / A.
        let strain = (volume(&rig, &mesh) / rest).cbrt() - 1.0;
        assert_near(strain * (1.0 + strain), 0.01 * pressure * rest / asset.data().area(), 0.03);
    }
}

#[test]
fn a_ball_of_cloth_stays_round_on_the_floor_only_under_pressure() {
    let mesh = Mesh::ball(10, 0.2);
    let kept = [0.0, 200.0].map(|pressure| {
        let mut rig = Rig::at(
            &loose(&mesh),
            ClothSettings {
                pressure,
                damping: 3.0,
                gravity_scale: 5.0,
                bend_compliance: 1e8,
                shear_compliance: 1.0,
                ..Default::default()
            },
            DVec3::Y,
        );
        let rest = volume(&rig, &mesh);
        rig.set_colliders(&[FLOOR]);
        rig.run(3.0);
        rig.check_replay(&[], 2);
        volume(&rig, &mesh) / rest
    });
    assert!(kept[0] < 0.5 && (0.98..1.2).contains(&kept[1]), "{kept:?}");

    let rig = Rig::new(&loose(&sheet()), Default::default());
    let blown = ClothSettings { pressure: 1.0, ..Default::default() };
    let error = rig.world.cloth_mut(rig.cloth).unwrap().set_settings(&blown).unwrap_err();
    assert_eq!(error.to_string(), "cloth.pressure needs a mesh that is closed");
}
