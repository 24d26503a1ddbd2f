//! The solid that is to be filled, and even samples of its surface.

use glam::{DVec3, I64Vec3};
use rustc_hash::FxHashMap;

use super::Facets;
use crate::mesh::{Surface, Winding};

pub(super) struct Target<'a> {
    pub facets: Facets,
    pub winding: Winding<'a>,
}

/// A patch of surface.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub point: DVec3,
    pub normal: DVec3,
    pub area: f64,
}

impl<'a> Target<'a> {
    pub fn new(surface: &'a Surface) -> Self {
        let corners = surface.facets.iter().map(|facet| surface.corners(facet));
        Self { facets: Facets::new(corners.collect()), winding: Winding::new(surface) }
    }

    /// How far inside a point is, which is negative outside.
    pub fn depth(&self, point: DVec3) -> f64 {
        self.facets.distance(point) * if self.winding.contains(point) { 1.0 } else { -1.0 }
    }

    /// Patches about `spacing` across, however large or small the triangles are.
    pub fn samples(&self, spacing: f64) -> Vec<Sample> {
        let mut samples: Vec<Sample> = Vec::new();
        let mut known: FxHashMap<[I64Vec3; 2], usize> = FxHashMap::default();
        for (&corners, &normal) in self.facets.corners.iter().zip(&self.facets.normals) {
            // Patches that face different ways stay apart, and so keep creases and thin walls.
            let facing = (normal * 2.0).round().as_i64vec3();
            scatter(corners, 0.7 * spacing, &mut |point, area| {
                let key = [(point / spacing).floor().as_i64vec3(), facing];
                let index = *known.entry(key).or_insert(samples.len());
                samples.resize(samples.len().max(index + 1), Sample::default());
                let sum = &mut samples[index];
                sum.point += point * area;
                sum.normal += normal * area;
                sum.area += area;
            });
        }
        samples.retain_mut(|it| {
            (it.point, it.normal) = (it.point / it.area, it.normal.normalize_or_zero());
            // The sides of a crack, or of an overlap that was not united, are no part of the shape.
            it.normal != DVec3::ZERO && !self.winding.contains(it.point + it.normal * spacing / 4.0)
        });
        samples
    }
}

/// Visits points of a triangle, in strips across its longest edge, each with its share of the area.
fn scatter(mut corners: [DVec3; 3], spacing: f64, visit: &mut dyn FnMut(DVec3, f64)) {
    let lengths = DVec3::from([0, 1, 2].map(|at| corners[at].distance(corners[(at + 1) % 3])));
    corners.rotate_left(lengths.max_position());
    let ([a, b, c], base) = (corners, lengths.max_element());
    let area = (b - a).cross(c - a).length() / 2.0;
    if area == 0.0 {
        return;
    } else if base < spacing {
        return visit((a + b + c) / 3.0, area);
    }
    let peak = (c - a).dot(b - a) / (base * base);
    let (up, strips) = (c - a.lerp(b, peak), (base / spacing).ceil());
    let places = (0..strips as u64).map(|strip| (strip as f64 + 0.5) / strips);
    let rise = |along: f64| if along < peak { along / peak } else { (1.0 - along) / (1.0 - peak) };
    let total: f64 = places.clone().map(rise).sum();
    for along in places {
        let rows = (up.length() * rise(along) / spacing).ceil();
        for row in 0..rows as u64 {
            let point = a.lerp(b, along) + up * (rise(along) * (row as f64 + 0.5) / rows);
            visit(point, area * rise(along) / (total * rows));
        }
    }
}
