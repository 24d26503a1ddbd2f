mod convex;
mod mesh;
mod resting;

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::{ContactScratch, Manifold, ManifoldPoint, PairCache, collide};
use crate::collision::random::Random;
use crate::collision::{Convex, Material, Shape};
use crate::math::Isometry;

const MARGIN: f32 = 0.02;
/// Two slops: one for the choice of axis, and one for the points along it.
const TOLERANCE: f32 = 1.1e-3;

fn sphere(radius: f32) -> Arc<Shape> {
    Shape::sphere(radius, Material::default()).unwrap()
}

fn capsule(radius: f32, half_height: f32) -> Arc<Shape> {
    Shape::capsule(radius, half_height, Material::default()).unwrap()
}

fn cylinder(radius: f32, half_height: f32) -> Arc<Shape> {
    Shape::cylinder(radius, half_height, Material::default()).unwrap()
}

fn cuboid(x: f32, y: f32, z: f32) -> Arc<Shape> {
    Shape::cuboid(Vec3::new(x, y, z), Material::default()).unwrap()
}

fn rock(random: &mut Random, vertices: usize) -> Arc<Shape> {
    let size = random.vector(0.075) + 0.275;
    let points: Vec<_> = (0..vertices).map(|_| random.direction() * size).collect();
    Shape::hull(&points, Material::default()).unwrap()
}

const KINDS: usize = 6;

fn any_of_kind(random: &mut Random, kind: usize) -> Arc<Shape> {
    let Vec3 { x, y, z } = random.vector(0.2) + 0.25;
    match kind {
        0 => sphere(x),
        1 => capsule(x / 2.0, y),
        2 => cylinder(x, y),
        3 => cuboid(x, y, z),
        4 => rock(random, 16),
        _ => rock(random, 4 + (x * x * 400.0) as usize),
    }
}

fn pose(x: f32, y: f32, z: f32, rotation: Quat) -> Isometry {
    Isometry { position: Vec3::new(x, y, z), rotation }
}

/// How far a shape reaches along a direction, in doubles.
fn reach(shape: &Shape, frame: Isometry, direction: Vec3) -> f32 {
    let (convex, direction) = (Convex::of(shape, &frame).unwrap(), direction.as_dvec3());
    (convex.support(direction).dot(direction) + convex.radius) as f32
}

/// The pose at which a shape is `gap` above y = 0.
fn above(shape: &Shape, x: f32, z: f32, rotation: Quat, gap: f32) -> Isometry {
    pose(x, gap + reach(shape, pose(0.0, 0.0, 0.0, rotation), -Vec3::Y), z, rotation)
}

/// Collides, and checks what every manifold promises.
fn cached(
    a: &Shape,
    b: &Shape,
    frame: Isometry,
    margin: f32,
    cache: &mut PairCache,
) -> Vec<Manifold> {
    let mut out = Vec::new();
    collide(a, b, frame, margin, cache, &mut ContactScratch::default(), &mut out);
    for manifold in &out {
        assert!(manifold.normal.is_normalized() && !manifold.points.is_empty(), "{manifold:?}");
        assert!(manifold.points.iter().all(|p| p.separation <= margin && p.position.is_finite()));
        assert!(ids(manifold).windows(2).all(|pair| pair[0] != pair[1]), "{manifold:?}");
    }
    out
}

fn contacts(a: &Shape, b: &Shape, frame: Isometry, margin: f32) -> Vec<Manifold> {
    cached(a, b, frame, margin, &mut PairCache::default())
}

#[track_caller]
fn only(manifolds: Vec<Manifold>) -> Manifold {
    assert_eq!(manifolds.len(), 1, "{manifolds:#?}");
    manifolds[0].clone()
}

fn deepest(manifold: &Manifold) -> ManifoldPoint {
    *manifold.points.iter().min_by(|a, b| a.separation.total_cmp(&b.separation)).unwrap()
}

fn ids(manifold: &Manifold) -> Vec<u32> {
    let mut ids: Vec<_> = manifold.points.iter().map(|point| point.id).collect();
    ids.sort_unstable();
    ids
}
