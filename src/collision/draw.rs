//! Shapes as debug figures.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{Kind, Shape};
use crate::debug::{Figure, Primitive};
use crate::math::Isometry;

const CYLINDER_SEGMENTS: u32 = 24;

impl Shape {
    /// Hands over its figures, as it lies in `frame`: one, or one for each child of a compound.
    pub fn draw(&self, frame: &Isometry, figure: &mut dyn FnMut(Figure)) {
        let capsule = |radius: f32, half_height: f32| {
            let [a, b] = [-half_height, half_height].map(|y| frame.transform(Vec3::Y * y));
            Figure::Capsule { a, b, radius_a: radius, radius_b: radius }
        };
        let mesh = |(mut positions, indices): (Vec<Vec3>, Vec<u32>)| {
            positions.iter_mut().for_each(|position| *position = frame.transform(*position));
            Figure::mesh(Primitive::Triangles, positions, indices.into())
        };
        match *self.kind() {
            Kind::Sphere { radius } => figure(capsule(radius, 0.0)),
            Kind::Capsule { radius, half_height } => figure(capsule(radius, half_height)),
            Kind::Cylinder { radius, half_height } => figure(mesh(cylinder(radius, half_height))),
            Kind::Hull(ref hull) => {
                // Faces share no vertex, so that each is shaded flat.
                let mut flat = (Vec::new(), Vec::new());
                for face in 0..hull.faces().len() {
                    add_polygon(&mut flat, hull.polygon(face));
                }
                figure(mesh(flat));
            }
            Kind::Compound(ref compound) => {
                for child in compound.present() {
                    child.shape.draw(&(*frame * child.frame), figure);
                }
            }
            Kind::Plane(plane) => figure(Figure::Plane {
                point: frame.transform(plane.normal * plane.offset),
                normal: frame.rotation * plane.normal,
            }),
            Kind::Triangles(ref triangles) => {
                let mut flat = (Vec::new(), Vec::new());
                triangles.visit(&self.bounds(), &mut |triangle| {
                    add_polygon(&mut flat, triangle.corners)
                });
                figure(mesh(flat));
            }
        }
    }
}

fn add_polygon(
    (positions, indices): &mut (Vec<Vec3>, Vec<u32>),
    corners: impl IntoIterator<Item = Vec3>,
) {
    let first = positions.len() as u32;
    positions.extend(corners);
    indices.extend((first + 2..positions.len() as u32).flat_map(|i| [first, i - 1, i]));
}

fn cylinder(radius: f32, half_height: f32) -> (Vec<Vec3>, Vec<u32>) {
    let n = CYLINDER_SEGMENTS;
    let ring = |y: f32| {
        (0..n).map(move |segment| {
            let (sin, cos) = libm::sincosf(TAU * segment as f32 / n as f32);
            Vec3::new(radius * sin, y, radius * cos)
        })
    };
    let side = (0..n).map(|i| (i, (i + 1) % n)).flat_map(|(i, j)| [i, j, j + n, i, j + n, i + n]);
    let mut mesh = (ring(-half_height).chain(ring(half_height)).collect(), side.collect());
    add_polygon(&mut mesh, ring(half_height));
    add_polygon(&mut mesh, ring(-half_height).rev());
    mesh
}
