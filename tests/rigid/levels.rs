//! Real levels, rained on.

use std::sync::Arc;

use crumple::collision::{Child, MeshDesc, Shape, StartOverlap};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::{Bounds, Isometry};
use crumple_scenes::assets::{self, AssetError};

use crate::lab::*;

/// One of each kind that has a volume, about half a metre across.
pub fn assortment() -> Vec<Arc<Shape>> {
    let stuff = material(0.6, 0.1);
    let corners = (0..14).map(|i| {
        Quat::from_rotation_y(2.4 * i as f32)
            * Quat::from_rotation_z(0.22 * i as f32)
            * Vec3::Y
            * 0.3
    });
    let child = |shape, x: f32| Child { shape, frame: Isometry::at(Vec3::X * x) };
    let shapes = [
        Shape::sphere(0.2, stuff),
        Shape::capsule(0.12, 0.25, stuff),
        Shape::cuboid(Vec3::new(0.3, 0.1, 0.2), stuff),
        Shape::cylinder(0.25, 0.1, stuff),
        Shape::hull(&Vec::from_iter(corners), stuff),
        Shape::compound(&[
            child(ball(0.15), -0.25),
            child(cuboid(0.5, 0.15, 0.15), 0.0),
            child(ball(0.15), 0.25),
        ]),
    ];
    shapes.map(Result::unwrap).to_vec()
}

fn rain_on(name: &str) {
    let mesh = match assets::read_obj(format!("levels/{name}.obj")) {
        Ok(mesh) => mesh,
        Err(absent @ AssetError::Absent(_)) => return eprintln!("skipped: {absent}"),
        Err(error) => panic!("{error}"),
    };
    let level = Shape::mesh(&MeshDesc {
        positions: &mesh.positions,
        triangles: &mesh.triangles,
        ..Default::default()
    })
    .unwrap();
    let bounds = Bounds::of(mesh.positions.iter().copied());
    let (mut lab, shapes) = (Lab::new(60), assortment());
    lab.ground(&level);

    // Ten to a column, so that they also land on each other, from up to 40 m above the top.
    let drop = |i: u32| {
        let share = Vec3::new((i % 10) as f32 + 0.5, 10.0, (i / 10 % 10) as f32 + 0.5) / 10.0;
        let start = (bounds.min + bounds.size() * share + Vec3::Y * (1.0 + 4.0 * (i / 100) as f32))
            .as_dvec3();
        let desc = at(start.x, start.y, start.z)
            .turned(Quat::from_rotation_z(i as f32))
            .spinning(Vec3::X * (i % 7) as f32);
        lab.add(
            &shapes[i as usize % shapes.len()],
            desc.weighing(1.0 + (i % 11) as f32 * 5.0).with(|s| s.can_sleep = true),
        )
    };
    let bodies: Vec<_> = (0..1000).map(drop).collect();

    let mut centres: Vec<DVec3> = bodies.iter().map(|&body| lab.body(body).centre()).collect();
    let mut crossings = Vec::new();
    lab.watch(10.0, |lab| {
        for (i, (&body, centre)) in bodies.iter().zip(&mut centres).enumerate() {
            let way = lab.body(body).centre() - *centre;
            if level.cast_ray(*centre, way, StartOverlap::Report).is_some() {
                crossings.push((i, lab.world.tick(), way.length()));
            }
            *centre += way;
        }
    });
    assert_eq!(crossings, []);
    let landed = centres.iter().filter(|centre| centre.y > f64::from(bounds.min.y)).count();
    assert!(landed > 300, "only {landed} landed");
}

#[test]
fn no_body_passes_through_nav_test() {
    rain_on("nav_test");
}

#[test]
fn no_body_passes_through_test_map01() {
    rain_on("test_map01");
}
