//! Bodies on triangles: seams, ledges, ramps and rough ground.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::*;
use crate::collision::{HeightFieldDesc, Kind, MeshDesc, separation};

fn mesh(positions: &[Vec3], triangles: &[[u32; 3]]) -> Arc<Shape> {
    Shape::mesh(&MeshDesc { positions, triangles, ..MeshDesc::default() }).unwrap()
}

fn sheet(
    columns: u32,
    rows: u32,
    mut point: impl FnMut(u32, u32) -> Vec3,
) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let width = columns + 1;
    let corners = (0..columns * rows).map(|cell| cell / columns * width + cell % columns);
    (
        (0..width * (rows + 1)).map(|i| point(i % width, i / width)).collect(),
        corners.flat_map(|i| [[i, i + width, i + 1], [i + 1, i + width, i + width + 1]]).collect(),
    )
}

/// Square cells about the origin.
pub(super) fn grid(cells: u32, size: f32, mut height: impl FnMut(f32, f32) -> f32) -> Arc<Shape> {
    let (positions, triangles) = sheet(cells, cells, |i, j| {
        let [x, z] = [i, j].map(|n| (n as f32 - cells as f32 / 2.0) * size);
        Vec3::new(x, height(x, z), z)
    });
    mesh(&positions, &triangles)
}

/// A profile in x and y, drawn out along z from −4 to 4.
fn extruded(profile: &[[f32; 2]]) -> Arc<Shape> {
    let (positions, triangles) = sheet(profile.len() as u32 - 1, 8, |i, j| {
        Vec3::new(profile[i as usize][0], profile[i as usize][1], j as f32 - 4.0)
    });
    mesh(&positions, &triangles)
}

fn sliders() -> [(Arc<Shape>, Quat); 7] {
    let (yawed, lying) = (Quat::from_rotation_y(0.4), Quat::from_rotation_z(FRAC_PI_2));
    [
        (sphere(0.3), yawed),
        (capsule(0.1, 0.3), yawed * lying),
        (cylinder(0.3, 0.2), yawed),
        (cylinder(0.3, 0.2), Quat::from_rotation_x(FRAC_PI_2)),
        (cuboid(0.3, 0.2, 0.25), Quat::IDENTITY),
        (cuboid(0.3, 0.2, 0.25), yawed),
        (cuboid(0.3, 0.2, 0.25), Quat::from_rotation_z(2e-4)),
    ]
}

#[test]
fn seams_give_no_normal_but_the_floors_from_either_side() {
    let floor = grid(24, 0.25, |_, _| 0.0);
    for (body, rotation) in sliders() {
        for (gap, margin) in [(0.0, MARGIN), (-0.003, MARGIN), (-0.06, MARGIN), (0.01, 1.0)] {
            for step in 0..100 {
                let side = if step % 2 == 0 { 1.0 } else { -1.0 };
                let mut frame =
                    above(&body, step as f32 * 0.0125, (step / 50) as f32 * 0.07, rotation, gap);
                frame.position.y *= side;
                let manifold = only(contacts(&floor, &body, frame, margin));
                assert!(manifold.normal.distance(Vec3::Y * side) < 1e-5, "{manifold:?}");
                assert!((deepest(&manifold).separation - gap).abs() < 2e-4, "{gap} {manifold:?}");
            }
        }
    }
}

#[test]
fn nothing_catches_on_the_wall_under_a_ledge_or_across_a_crack() {
    let ledge = [[-4.0, 0.0], [-0.5, 0.0], [0.0, 0.0], [0.0, -1.0]];
    let crack = [ledge.as_slice(), &[[0.002, -1.0], [0.002, 0.0], [4.0, 0.0]]].concat();
    for (ground, end) in [(extruded(&ledge), 0.0), (extruded(&crack), 1.0)] {
        for (body, rotation) in sliders() {
            for (gap, margin) in [(-2e-4, MARGIN), (-0.003, MARGIN), (-2e-4, 0.5)] {
                for step in 0..600 {
                    let frame = above(&body, end - step as f32 * 0.0031, 0.1, rotation, gap);
                    let found = contacts(&ground, &body, frame, margin);
                    assert!(
                        !found.is_empty() && found.iter().all(|m| m.normal.y > 0.9999),
                        "{:?} {frame:?} {found:#?}",
                        body.shape_type()
                    );
                }
            }
        }
    }
}

#[test]
fn a_fast_body_meets_a_ramp_before_it_is_over_it() {
    for angle in [0.05, 0.35_f32] {
        let ground = extruded(&[
            [-4.0, 0.0],
            [-1.0, 0.0],
            [0.0, 0.0],
            [3.0 * angle.cos(), 3.0 * angle.sin()],
        ]);
        let slope = Quat::from_rotation_z(angle) * Vec3::Y;
        for (body, rotation) in sliders() {
            let frame = above(&body, -1.5, 0.3, rotation, 0.0);
            let found = contacts(&ground, &body, frame, 2.0);
            assert_eq!(found.len(), 2, "{found:#?}");
            assert!(
                found[0].normal.distance(Vec3::Y) < 1e-4 && found[1].normal.distance(slope) < 1e-4
            );
            assert!((deepest(&found[1]).separation + reach(&body, frame, -slope)).abs() < 1e-4);
        }
    }
}

#[test]
fn a_ball_is_held_by_ridges_and_peaks_however_low() {
    let ball = sphere(0.5);
    for slope in [0.002, 0.008, 0.05, 1.0] {
        let ridge = grid(8, 0.5, |x, _| -slope * x.abs());
        let peak = grid(8, 0.5, |x, z| -slope * (x * x + z * z).sqrt());
        for (ground, z) in [(ridge, 0.2), (peak, 0.0)] {
            let manifold =
                only(contacts(&ground, &ball, pose(0.0, 0.499, z, Quat::IDENTITY), MARGIN));
            assert!(
                manifold.normal.y > 0.9996 && (deepest(&manifold).separation + 1e-3).abs() < 2e-4,
                "{manifold:?}"
            );
        }
    }
}

#[test]
fn a_plank_and_a_pole_lie_across_two_rails() {
    let rails =
        extruded(&[[-0.6, -0.3], [-0.5, 0.0], [-0.4, -0.3], [0.4, -0.3], [0.5, 0.0], [0.6, -0.3]]);
    let lying = Quat::from_rotation_z(FRAC_PI_2);
    for (body, count) in
        [(cuboid(0.05, 1.0, 0.2), 4), (capsule(0.05, 1.0), 2), (cylinder(0.05, 1.0), 2)]
    {
        let manifold = only(contacts(&rails, &body, above(&body, 0.1, 0.1, lying, -1e-3), MARGIN));
        assert!(manifold.normal.y > 0.99999 && manifold.points.len() == count, "{manifold:#?}");
        assert!(manifold.points.iter().all(|point| (point.position.x.abs() - 0.5).abs() < 2e-3));
        assert!(manifold.points.iter().map(|point| point.position.x).sum::<f32>().abs() < 4e-3);
    }
}

#[test]
fn the_nearest_of_rough_ground_is_always_found() {
    let mut random = Random::new(1);
    let grounds = [(0.1, 0.03), (0.4, 0.2), (1.0, 0.02), (0.3, 0.003)]
        .map(|(size, bumps)| grid(16, size, |_, _| random.range(-bumps, bumps)));
    for round in 0..KINDS * 600 {
        let (body, ground) = (any_of_kind(&mut random, round % KINDS), &grounds[round / KINDS % 4]);
        let Kind::Triangles(triangles) = ground.kind() else { unreachable!() };
        let distance = |frame: Isometry| {
            let (convex, mut least) = (Convex::of(&body, &frame).unwrap(), 2.0);
            triangles.visit(&ground.bounds(), &mut |triangle| {
                least = separation(&convex, &Convex::triangle(triangle.corners), least)
                    .map_or(least, |s| s.distance);
            });
            least as f32
        };
        let mut frame =
            Isometry { position: random.vector(0.9).with_y(1.0), rotation: random.rotation() };
        let gap = random.range(-0.003, 0.015);
        for _ in 0..4 {
            frame.position.y -= distance(frame) - gap;
        }
        let truth = distance(frame);
        if truth > MARGIN - TOLERANCE {
            continue;
        }
        for found in [
            contacts(ground, &body, frame, MARGIN),
            contacts(&body, ground, frame.inverse(), MARGIN),
        ] {
            let least = found.iter().map(|m| deepest(m).separation).fold(f32::MAX, f32::min);
            assert!(
                (least - truth).abs() < TOLERANCE,
                "{round} {:?} {truth} {found:#?}",
                body.shape_type()
            );
        }
    }
}

#[test]
fn a_small_body_is_placed_to_microns_on_a_huge_slope() {
    let ground = grid(1, 200.0, |x, z| 0.25 * x + 0.125 * z);
    let (normal, mut random) = (glam::DVec3::new(-0.25, 1.0, -0.125).normalize(), Random::new(2));
    let body = capsule(0.03, 0.1);
    for _ in 0..300 {
        let Vec3 { x, z, .. } = random.vector(95.0);
        let mut frame = pose(x, 0.25 * x + 0.125 * z, z, random.rotation());
        let depth = reach(&body, pose(0.0, 0.0, 0.0, frame.rotation), -normal.as_vec3());
        frame.position += normal.as_vec3() * depth;
        let truth = frame.position.as_dvec3().dot(normal) as f32 - depth;
        let manifold = only(contacts(&ground, &body, frame, MARGIN));
        assert!((deepest(&manifold).separation - truth).abs() < 1e-6);
        assert!(manifold.normal.distance(normal.as_vec3()) < 2e-6);
    }
}

#[test]
fn each_material_gets_its_own_manifold() {
    let (positions, triangles) =
        sheet(2, 1, |i, j| Vec3::new(i as f32 - 1.0, 0.0, j as f32 * 2.0 - 1.0));
    let materials = [0, 1].map(|user_id| Material { user_id, ..Material::default() });
    let desc = MeshDesc {
        positions: &positions,
        triangles: &triangles,
        materials: &materials,
        triangle_materials: &[0, 0, 1, 1],
        ..MeshDesc::default()
    };
    let floor = Shape::mesh(&desc).unwrap();
    let found =
        contacts(&floor, &cuboid(0.5, 0.5, 0.5), pose(0.0, 0.5, 0.0, Quat::IDENTITY), MARGIN);
    assert_eq!(found.len(), 2);
    for manifold in found {
        let side = floor.material(manifold.parts[0]).user_id as f32 * 2.0 - 1.0;
        assert!(
            manifold.points.len() == 4
                && manifold.points.iter().all(|p| p.position.x * side > -1e-3)
        );
    }
}

#[test]
fn a_body_in_a_corner_is_held_by_floor_and_wall() {
    let corner = extruded(&[[-4.0, 0.0], [0.0, 0.0], [0.0, 4.0]]);
    for (body, rotation) in sliders() {
        for depth in [0.001, 0.05] {
            let x = depth - reach(&body, pose(0.0, 0.0, 0.0, rotation), Vec3::X);
            let found = contacts(&corner, &body, above(&body, x, 0.1, rotation, -depth), MARGIN);
            assert_eq!(found.len(), 2, "{found:#?}");
            for normal in [Vec3::Y, -Vec3::X] {
                let manifold = found.iter().find(|m| m.normal.distance(normal) < 1e-4).unwrap();
                assert!((deepest(manifold).separation + depth).abs() < TOLERANCE);
            }
        }
    }
}

#[test]
fn no_contact_with_rough_ground_pushes_in_a_way_that_the_surface_could_not() {
    // Every normal of a height field, ridges and peaks included, is within its steepest slope.
    let mut random = Random::new(3);
    let (size, bumps) = (0.25, 0.02);
    let heights: Vec<_> = (0..33 * 33).map(|_| random.range(-bumps, bumps)).collect();
    let desc = HeightFieldDesc {
        columns: 33,
        rows: 33,
        spacing: Vec2::splat(size),
        heights: &heights,
        ..HeightFieldDesc::default()
    };
    let ground = Shape::height_field(&desc).unwrap();
    let least = Vec3::new(2.0 * bumps, size, 2.0 * bumps).normalize().y;
    for round in 0..KINDS * 500 {
        let body = any_of_kind(&mut random, round % KINDS);
        let Vec3 { x, y, z } = random.vector(1.0);
        let rotation = if round % 5 == 0 { Quat::IDENTITY } else { random.rotation() };
        let frame = above(&body, x + 4.0, z + 4.0, rotation, y * bumps);
        let found = contacts(&ground, &body, frame, if round % 7 == 0 { 1.0 } else { MARGIN });
        assert!(
            found.iter().all(|m| m.normal.y >= least),
            "{round} {:?} {found:#?}",
            body.shape_type()
        );
    }
}

#[test]
fn a_sliding_box_keeps_its_four_corners_across_seams() {
    let (floor, body) = (grid(24, 0.25, |_, _| 0.0), cuboid(0.3, 0.2, 0.25));
    let at = |step: u32| {
        let frame = pose(step as f32 * 0.0013, 0.1999, 0.03, Quat::from_rotation_y(0.4));
        ids(&only(contacts(&floor, &body, frame, MARGIN)))
    };
    for step in 1..1000 {
        assert_eq!(at(step), at(0), "at step {step}");
    }
}

#[test]
fn a_thin_pole_sunk_in_a_fine_floor_is_pushed_up() {
    let floor = grid(24, 0.01, |_, _| 0.0);
    for body in [
        capsule(0.02, 0.5),
        cylinder(0.02, 0.5),
        cuboid(0.02, 0.5, 0.02),
        cuboid(0.002, 0.5, 0.002),
    ] {
        for x in [0.0, 0.003, 0.005] {
            let manifold =
                only(contacts(&floor, &body, above(&body, x, 0.0, Quat::IDENTITY, -0.2), MARGIN));
            assert!(
                manifold.normal.y > 0.9999
                    && (deepest(&manifold).separation + 0.2).abs() < TOLERANCE,
                "{manifold:?}"
            );
        }
    }
}
