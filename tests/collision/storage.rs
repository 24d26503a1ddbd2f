//! Shapes as bytes.

use std::sync::Arc;

use crumple::collision::{Child, Shape, StartOverlap};
use crumple::glam::{DVec3, Vec3};
use crumple::{Asset, ErrorKind, Isometry};
use xxhash_rust::xxh3::xxh3_64;

use crate::reference::*;

pub fn one_of_each() -> Vec<Arc<Shape>> {
    let random = &mut Random(1);
    let mut shapes = Vec::from_iter((0..5).map(|kind| Solid::new(kind, random).shape));
    let children = Vec::from_iter(shapes.iter().map(|shape| Child {
        shape: shape.clone(),
        frame: Isometry { position: random.point(1.0).as_vec3(), rotation: random.rotation() },
    }));
    let terrain = Terrain::new(5, 1.0, |_, _| random.float(0.0, 1.0));
    shapes.extend([
        Shape::compound(&children).unwrap(),
        Shape::plane(Vec3::ONE, 0.5, PLAIN).unwrap(),
        Shape::scaled(&terrain.mesh, Vec3::new(2.0, -1.0, 1.0)).unwrap(),
        terrain.mesh,
        terrain.field,
    ]);
    shapes
}

/// Asks every kind of question, and gives the answers.
pub fn question(shape: &Shape, ball: &Shape) -> impl PartialEq + std::fmt::Debug + use<> {
    let (probe, translation) = (at(ball, 0.1, 4.0, 0.05), DVec3::Y * -9.0);
    let motion = crumple::collision::Motion { translation, turn: Vec3::X, ..Default::default() };
    (
        shape.cast_ray(probe.pose.position, translation, StartOverlap::Report),
        shape.cast_shape(&probe, translation, StartOverlap::Report),
        shape.time_of_impact(&probe, &motion, 0.005),
        shape.distance(&probe, f64::INFINITY),
        shape.closest_point(DVec3::splat(0.01), f64::INFINITY),
        shape.overlap(&at(ball, 0.1, 0.1, 0.1), |touch| _ = shape.material(touch.part)),
        shape.mass_properties(1.0),
    )
}

#[test]
fn a_loaded_shape_is_the_same_to_the_bit() {
    let shapes = one_of_each();
    for (index, shape) in shapes.iter().enumerate() {
        let loaded = Shape::from_bytes(&shape.to_bytes()).unwrap();
        assert_eq!(loaded.to_bytes(), shape.to_bytes());
        assert_eq!(loaded.content_hash(), shape.content_hash());
        assert_eq!(question(&loaded, &shapes[1]), question(shape, &shapes[1]));
        assert!(shapes[..index].iter().all(|other| other.content_hash() != shape.content_hash()));
    }
}

#[test]
fn a_cut_or_damaged_file_is_refused() {
    for shape in one_of_each() {
        let bytes = shape.to_bytes();
        for place in 0..bytes.len() {
            assert_eq!(
                Shape::from_bytes(&bytes[..place]).unwrap_err().kind(),
                ErrorKind::InvalidData
            );
            let mut damaged = bytes.clone();
            damaged[place] ^= 4;
            assert!(Shape::from_bytes(&damaged).is_err());
        }
    }
}

#[test]
fn nonsense_under_a_good_checksum_is_refused_or_harmless() {
    let shapes = one_of_each();
    for shape in &shapes {
        let (bytes, mut refused) = (shape.to_bytes(), 0);
        for (place, value) in (32..bytes.len()).flat_map(|p| [0, 1, 0x7f, 0xff].map(|v| (p, v))) {
            let mut changed = bytes.clone();
            changed[place] = value;
            let checksum = xxh3_64(&changed[32..]);
            changed[24..32].copy_from_slice(&checksum.to_le_bytes());
            match Shape::from_bytes(&changed) {
                Ok(loaded) => _ = (question(&loaded, &shapes[0]), question(&shapes[0], &loaded)),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 0);
    }
}
