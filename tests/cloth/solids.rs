//! Cloth against boxes, hulls, meshes, fields and bodies, and against limbs that are thin or fast.

use crumple::cloth::ClothSettings;
use crumple::collision::{Material, MeshDesc, Shape};
use crumple::cook;
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{BodyDesc, BodyKind, BodySettings};
use crumple::{Collider, DistanceField, Form, Pose};
use crumple_scenes::assets;
use crumple_scenes::cloth::quality;
use crumple_scenes::mesh::Mesh;

use crate::common::*;

fn shape_of(Mesh { positions, triangles }: &Mesh) -> Form {
    Form::Shape(Shape::mesh(&MeshDesc { positions, triangles, ..Default::default() }).unwrap())
}

fn field_of(mesh: &Mesh, resolution: u32) -> Form {
    Form::Field(cook::distance_field(&mesh.positions, &mesh.triangles, resolution).unwrap())
}

fn cube(half: f32) -> Mesh {
    let corner = |i: u32| Vec3::from([1, 2, 4].map(|bit| if i & bit == 0 { -half } else { half }));
    let quads =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    Mesh { positions: (0..8).map(corner).collect(), triangles }
}

fn cubes(half: f32) -> [Form; 4] {
    [
        Form::Shape(Shape::cuboid(Vec3::splat(half), Material::default()).unwrap()),
        Form::Shape(Shape::hull(&cube(half).positions, Material::default()).unwrap()),
        field_of(&cube(half), 24),
        shape_of(&cube(half)),
    ]
}

fn crossings(rig: &Rig, mesh: &Mesh, other: &Mesh) -> usize {
    let points = Vec::from_iter(rig.positions().iter().map(|point| point.as_vec3()));
    quality::crossings((&points, &mesh.edges()), (&other.positions, &other.triangles), false)
        + quality::crossings((&other.positions, &other.edges()), (&points, &mesh.triangles), false)
}

#[test]
fn a_cloth_drapes_over_a_cube_of_any_form_and_no_corner_pokes_through() {
    let mesh = level(16, 0.9);
    for (index, form) in cubes(0.2).iter().enumerate() {
        let settings =
            ClothSettings { thickness: 0.02, friction: 0.6, damping: 4.0, ..Default::default() };
        let mut rig = Rig::at(&loose(&mesh), settings, DVec3::new(0.01, 0.4, 0.02));
        rig.set_solid(form, Pose::IDENTITY);
        rig.run(2.0);
        assert_near(rig.positions()[8 * 16 + 8].y, 0.22, 0.01);
        assert_eq!(crossings(&rig, &mesh, &cube(0.2)), 0, "form {index}");
        assert!(rig.positions()[0].y < 0.0, "form {index}");
    }
}

#[test]
fn a_solid_carries_cloth_by_friction_five_kilometres_out_and_across_a_restore() {
    for form in cubes(0.5) {
        let far = DVec3::new(5000.0, 0.0, -5000.0);
        let settings = ClothSettings { friction: 1.0, damping: 0.0, ..Default::default() };
        let mut rig = Rig::at(&loose(&level(5, 0.4)), settings, far + DVec3::Y * 0.505);
        let pose = |time: f32| Pose {
            position: far + DVec3::X * f64::from(time * time),
            rotation: Quat::from_rotation_y(0.5 * time * time),
        };
        rig.set_solid(&form, pose(0.0));
        for frame in 1..=60u8 {
            rig.set_solid(&form, pose(f32::from(frame) * FRAME));
            rig.step(FRAME);
        }
        let corner = pose(1.0).transform(Vec3::new(-0.2, 0.505, -0.2));
        // Its speed steps up by 4 cm/s in each frame, which slips by v² / 2μg.
        assert!(
            rig.positions()[0].distance(corner) < 60.0 * 0.04 * 0.04 / (2.0 * 9.81),
            "{}",
            rig.positions()[0] - corner
        );
        let asset: std::sync::Arc<dyn crumple::Asset> = match form {
            Form::Field(field) => field,
            Form::Shape(shape) => shape,
            _ => unreachable!(),
        };
        rig.check_replay(&[asset], 3);
    }
}

#[test]
fn cloth_meets_the_bodies_on_its_layers_and_wakes_when_one_goes() {
    let settings = ClothSettings { body_mask: 2, ..Default::default() };
    let mut rig = Rig::at(&loose(&level(5, 0.4)), settings, DVec3::Y * 2.0);
    let slab = Shape::cuboid(Vec3::new(1.0, 0.1, 1.0), Material::default()).unwrap();
    let [_, lower, _] =
        [(1.5, 1, false), (0.0, 2, false), (1.0, 2, true)].map(|(y, layers, sensor)| {
            let settings = BodySettings { layers, sensor, ..Default::default() };
            let desc = BodyDesc {
                kind: BodyKind::Static,
                pose: Pose::at(DVec3::Y * y),
                settings,
                ..Default::default()
            };
            rig.world.create_body(&slab, &desc).unwrap()
        });
    rig.run(2.0);
    assert_near(rig.centre().y, 0.105, 0.001);
    assert!(rig.world.cloth(rig.cloth).unwrap().is_asleep());
    rig.world.destroy_body(lower).unwrap();
    rig.run(0.5);
    assert!(rig.centre().y < -0.5);
}

#[test]
fn cloth_that_is_hurled_into_a_corner_of_triangles_stays_inside() {
    let room = shape_of(&cube(1.0));
    for gravity in
        [Vec3::new(900.0, -300.0, 100.0), Vec3::new(0.0, -5000.0, 0.0), Vec3::splat(-2000.0)]
    {
        let mut rig = Rig::new(
            &loose(&level(8, 0.5)),
            ClothSettings { substep_rate: 300, ..Default::default() },
        );
        rig.set_solid(&room, Pose::IDENTITY);
        rig.change(|settings| settings.gravity_scale = 100.0);
        rig.set_gravity(gravity / 100.0);
        rig.run(0.2);
        assert!(rig.positions().iter().all(|point| point.abs().max_element() < 1.0), "{gravity}");
    }
}

/// How far a hanging sheet's lower half ends in front of where a level rod went through it.
fn swept_by(radius: f32, speed: f64, height: f64) -> f64 {
    let mut rig = Rig::new(
        &pinned(&Mesh::grid(8, 8, Vec3::X, Vec3::NEG_Y)),
        ClothSettings { damping: 5.0, ..Default::default() },
    );
    let rod = |z: f64| Collider::Capsule {
        a: DVec3::new(-1.0, height, z),
        b: DVec3::new(1.0, height, z),
        radius_a: radius,
        radius_b: radius,
    };
    let mut z = -0.3;
    rig.set_colliders(&[rod(z)]);
    rig.step(FRAME);
    while z < 0.2 {
        z = (z + speed * f64::from(FRAME)).min(0.2);
        rig.set_colliders(&[rod(z)]);
        rig.step(FRAME);
    }
    rig.positions()[24..40].iter().map(|point| point.z).fold(f64::MAX, f64::min)
}

#[test]
fn a_thin_rod_does_not_slip_between_rows_at_any_speed() {
    // Rows are 14 cm apart, and the rod is half way between two.
    for (radius, speed) in [(0.005, 0.5), (0.005, 5.0), (0.002, 30.0)] {
        let pushed = swept_by(radius, speed, -0.5);
        assert!(pushed > 0.12, "{radius} m at {speed} m/s: {pushed}");
    }
}

#[test]
fn a_limb_that_goes_further_than_its_width_in_a_substep_takes_the_sheet_along() {
    let settings = ClothSettings { substep_rate: 120, ..Default::default() };
    let mut rig = Rig::new(&loose(&Mesh::grid(21, 21, Vec3::X * 0.4, Vec3::NEG_Y * 0.4)), settings);
    rig.set_gravity(Vec3::ZERO);
    for z in [-0.37, 0.43] {
        rig.set_colliders(&[Collider::sphere(DVec3::new(0.0, -0.2, z), 0.06)]);
        rig.step(FRAME);
    }
    assert!(rig.positions()[220].z > 0.48, "{}", rig.positions()[220]);
}

#[test]
fn a_spike_holds_up_the_face_that_it_is_under() {
    let base = [[-0.02, -0.02], [0.02, -0.02], [0.0, 0.02]].map(|[x, z]| Vec3::new(x, -0.5, z));
    let spike = Mesh {
        positions: [&base[..], &[Vec3::ZERO]].concat(),
        triangles: vec![[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]],
    };
    let hull = Form::Shape(Shape::hull(&spike.positions, Material::default()).unwrap());
    let needle = Collider::Capsule {
        a: DVec3::NEG_Y,
        b: DVec3::NEG_Y * 0.002,
        radius_a: 0.002,
        radius_b: 0.002,
    };
    let mesh = level(9, 0.8);
    for form in [None, Some(hull), Some(shape_of(&spike))] {
        let settings =
            ClothSettings { thickness: 0.01, friction: 2.0, damping: 4.0, ..Default::default() };
        let mut rig = Rig::at(&loose(&mesh), settings, DVec3::new(0.03, 0.1, 0.025));
        match &form {
            Some(form) => rig.set_solid(form, Pose::IDENTITY),
            None => rig.set_colliders(&[needle]),
        }
        rig.run(0.4);
        let top = rig.positions().iter().map(|point| point.y).fold(f64::MIN, f64::max);
        assert!(top > 0.0, "{top} on {:?}", form.is_some());
    }
}

#[test]
fn a_sheet_slides_over_the_koala_without_snagging_or_passing_through() {
    let mut koala = match assets::read_obj("props/koala_low_resolution.obj") {
        Ok(mesh) => mesh,
        Err(why) => return eprintln!("skipped: {why}"),
    };
    koala.hang_at_height(0.5);
    let mesh = Mesh::grid(25, 25, Vec3::X * 0.9, Vec3::NEG_Z * 0.9);
    let hem = cook::ClothSource { pins: &Vec::from_iter(0..25), ..source(&mesh) };
    let asset = cook::cloth(&hem, &Default::default()).unwrap();
    for (form, heading) in
        [(field_of(&koala, 48), 0.0), (shape_of(&koala), 0.0), (shape_of(&koala), 2.0)]
    {
        let settings = ClothSettings {
            thickness: 0.015,
            friction: 0.2,
            damping: 3.0,
            tethers: false,
            ..Default::default()
        };
        let rotation = Quat::from_rotation_y(heading);
        let anchor = |way: f32| Pose {
            position: (rotation * Vec3::new(0.0, 0.06, 0.45 + way)).into(),
            rotation,
        };
        let mut rig = Rig::new(&asset, settings);
        rig.world
            .cloth_mut(rig.cloth)
            .unwrap()
            .teleport(anchor(0.0), crumple::cloth::Teleport::Reset)
            .unwrap();
        rig.set_solid(&form, Pose::IDENTITY);
        let (mut crossed, mut strain) = (0, 0.0f32);
        for frame in 1..=150u8 {
            rig.set_anchor(anchor(0.7 * (f32::from(frame) * FRAME - 0.5).max(0.0)));
            rig.step(FRAME);
            if frame % 3 == 0 {
                crossed = crossed.max(crossings(&rig, &mesh, &koala));
                strain = strain.max(rig.strain(&mesh).p99);
            }
            assert!(frame != 30 || rig.centre().y > -0.2, "it lies on the koala first");
        }
        let behind = rig
            .positions()
            .iter()
            .map(|&p| (rotation.inverse() * p.as_vec3()).z)
            .fold(f32::MAX, f32::min);
        assert!(
            crossed == 0 && strain < 0.3 && behind > 1.0,
            "{heading}: {crossed} crossed, {strain}, {behind}"
        );
    }
}

#[test]
fn a_field_holds_the_distance_to_a_mesh_with_holes_or_that_is_inside_out() {
    let whole = Mesh::ball(24, 0.5);
    let holed = Mesh {
        triangles: whole.triangles[..whole.triangles.len() - 192].to_vec(),
        ..whole.clone()
    };
    let inverted = Mesh {
        triangles: whole.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect(),
        ..whole.clone()
    };
    for mesh in [whole, holed, inverted] {
        let field = cook::distance_field(&mesh.positions, &mesh.triangles, 24).unwrap();
        let field = DistanceField::from_bytes(&field.to_bytes()).unwrap();
        for radius in [0.2, 0.48, 0.55, 2.0] {
            let way = Vec3::new(0.3, 0.8, -0.5).normalize();
            let (distance, normal) = field.sample(way * radius);
            assert!(
                (distance - (radius - 0.5)).abs() < if radius < 1.0 { 0.01 } else { 0.1 },
                "{radius}: {distance}"
            );
            assert!(radius > 1.0 || normal.dot(way) > 0.97);
        }
    }
    let error = cook::distance_field(&cube(1.0).positions, &cube(1.0).triangles, 1000).unwrap_err();
    assert_eq!(error.to_string(), "resolution must be from 4 to 500, got 1000");
}
