//! Seeded inputs, and slow, plain geometry in doubles that shares nothing with the library's.

use std::sync::Arc;

use crumple::Pose;
use crumple::collision::{HeightFieldDesc, Material, MeshDesc, Probe, Shape};
use crumple::glam::{DVec3, Quat, Vec2, Vec3};

pub const PLAIN: Material = Material { friction: 0.5, restitution: 0.0, user_id: 0 };

pub struct Random(pub u64);

impl Random {
    pub fn range(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        low + (high - low) * (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn float(&mut self, low: f64, high: f64) -> f32 {
        self.range(low, high) as f32
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.range(0.0, count as f64) as usize
    }

    pub fn point(&mut self, reach: f64) -> DVec3 {
        DVec3::from([(); 3].map(|()| self.range(-reach, reach)))
    }

    pub fn direction(&mut self) -> DVec3 {
        self.point(1.0).normalize()
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_axis_angle(self.direction().as_vec3(), self.float(0.0, 6.0))
    }

    pub fn pose(&mut self, reach: f64) -> Pose {
        Pose { position: self.point(reach), rotation: self.rotation() }
    }
}

#[track_caller]
pub fn assert_close(got: impl Into<f64>, expected: impl Into<f64>, tolerance: f64) {
    let (got, expected) = (got.into(), expected.into());
    assert!((got - expected).abs() <= tolerance, "got {got}, expected {expected}");
}

#[track_caller]
pub fn assert_at(got: impl Into<DVec3>, expected: impl Into<DVec3>, tolerance: f64) {
    let (got, expected) = (got.into(), expected.into());
    assert!(got.distance(expected) <= tolerance, "got {got}, expected {expected}");
}

pub fn at(shape: &Shape, x: f64, y: f64, z: f64) -> Probe<'_> {
    Probe::new(shape, Pose::at(DVec3::new(x, y, z)))
}

pub fn mesh(positions: &[Vec3], triangles: &[[u32; 3]]) -> Arc<Shape> {
    Shape::mesh(&MeshDesc { positions, triangles, ..Default::default() }).unwrap()
}

/// Triangles that share no vertex.
pub fn soup(triangles: &[[Vec3; 3]]) -> Arc<Shape> {
    let indices = (0..triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]);
    mesh(triangles.as_flattened(), &Vec::from_iter(indices))
}

/// The same ground three ways.
pub struct Terrain {
    pub triangles: Vec<[Vec3; 3]>,
    pub mesh: Arc<Shape>,
    pub field: Arc<Shape>,
}

impl Terrain {
    pub fn new(cells: u32, spacing: f32, mut height: impl FnMut(u32, u32) -> f32) -> Self {
        let side = cells + 1;
        let heights = Vec::from_iter((0..side * side).map(|i| height(i % side, i / side)));
        let point = |[x, z]: [u32; 2]| {
            Vec3::new(x as f32 * spacing, heights[(z * side + x) as usize], z as f32 * spacing)
        };
        let triangles = Vec::from_iter((0..cells * cells).flat_map(|i| {
            let (x, z) = (i % cells, i / cells);
            [[[x, z], [x, z + 1], [x + 1, z + 1]], [[x, z], [x + 1, z + 1], [x + 1, z]]]
                .map(|corners| corners.map(point))
        }));
        let desc = HeightFieldDesc {
            columns: side,
            rows: side,
            spacing: Vec2::splat(spacing),
            heights: &heights,
            ..Default::default()
        };
        Self { mesh: soup(&triangles), field: Shape::height_field(&desc).unwrap(), triangles }
    }
}

/// A convex shape, with what it was made from.
pub struct Solid {
    pub shape: Arc<Shape>,
    points: Vec<DVec3>,
    /// Of a disc about each point, square to y.
    disc: f64,
    ball: f64,
}

impl Solid {
    /// A sphere, capsule, cylinder, cuboid or hull, by `kind`.
    pub fn new(kind: usize, random: &mut Random) -> Self {
        let [r, h, d] = [(); 3].map(|()| random.float(0.1, 1.0));
        let ends = vec![Vec3::Y * h, Vec3::Y * -h];
        let (shape, points, disc, ball) = match kind % 5 {
            0 => (Shape::sphere(r, PLAIN), vec![Vec3::ZERO], 0.0, r),
            1 => (Shape::capsule(r, h, PLAIN), ends, 0.0, r),
            2 => (Shape::cylinder(r, h, PLAIN), ends, r, 0.0),
            3 => {
                let half = Vec3::new(r, h, d);
                (Shape::cuboid(half, PLAIN), box_corners(half), 0.0, 0.0)
            }
            _ => {
                let points = (0..16).map(|_| random.direction().as_vec3() * Vec3::new(r, h, d));
                let points = Vec::from_iter(points);
                (Shape::hull(&points, PLAIN), points, 0.0, 0.0)
            }
        };
        let points = points.into_iter().map(DVec3::from).collect();
        Self { shape: shape.unwrap(), points, disc: disc.into(), ball: ball.into() }
    }

    /// How far it reaches along a unit vector.
    pub fn reach(&self, pose: &Pose, direction: DVec3) -> f64 {
        let local = pose.rotation.as_dquat().normalize().inverse() * direction;
        let furthest = self.points.iter().map(|point| point.dot(local)).fold(f64::MIN, f64::max);
        pose.position.dot(direction) + furthest + self.disc * local.x.hypot(local.z) + self.ball
    }
}

pub fn box_corners(half: Vec3) -> Vec<Vec3> {
    let signs = |i: u32| Vec3::from([1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }));
    (0..8).map(|i| signs(i) * half).collect()
}

pub fn point_to_segment(point: DVec3, [a, b]: [DVec3; 2]) -> f64 {
    let share = (point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
    point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
}

pub fn point_to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let (normal, sides) = ((b - a).cross(c - a).normalize(), [[a, b], [b, c], [c, a]]);
    match sides.iter().all(|&[p, q]| (q - p).cross(point - p).dot(normal) >= 0.0) {
        true => (point - a).dot(normal).abs(),
        false => {
            sides.map(|side| point_to_segment(point, side)).into_iter().fold(f64::MAX, f64::min)
        }
    }
}

pub fn segment_to_triangle([a, b]: [DVec3; 2], corners: [DVec3; 3]) -> f64 {
    least(|share| point_to_triangle(a.lerp(b, share), corners)).1
}

/// Where a convex function is least from 0 to 1, and its value, by golden section.
pub fn least(function: impl Fn(f64) -> f64) -> (f64, f64) {
    let golden = (5f64.sqrt() - 1.0) / 2.0;
    let (mut near, mut far, mut inner) = (0.0, 1.0, (golden, function(golden)));
    for _ in 0..52 {
        let next = inner.0 + (near - inner.0) * (1.0 - golden);
        match function(next) {
            value if value < inner.1 => (far, inner) = (inner.0, (next, value)),
            _ => (near, far) = (far, next),
        }
    }
    inner
}

/// Where a convex gap first closes, and the least that it gets.
pub fn first_contact(gap: impl Fn(f64) -> f64) -> (f64, f64) {
    let (mut high, lowest) = least(&gap);
    let mut low = 0.0;
    for _ in 0..45 {
        let middle = (low + high) / 2.0;
        if gap(middle) > 0.0 { low = middle } else { high = middle }
    }
    (high, lowest)
}
