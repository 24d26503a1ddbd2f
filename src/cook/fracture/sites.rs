//! Where a level puts its sites and planes in one chunk.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::{FractureLevel, Pattern, Region};
use crate::mesh::{Extent, HalfSpace, Moments, Surface, Winding};
use crate::random::Random;

/// Draws that may miss the solid before a site is put on its surface, which is then thin.
const DRAWS: usize = 200;
/// At full bias, a site's distance from the centre, as a share, is raised to this much more.
const BIAS_POWER: f64 = 3.0;
/// Of a cluster, as a share of the chunk's size.
const CLUSTER_RADIUS: f64 = 0.25;
/// Cells of the radial pattern are about this many times as many round as outwards.
const SPOKES_PER_RING: f64 = 3.0;

pub(super) struct Sower<'a> {
    level: &'a FractureLevel,
    surface: &'a Surface,
    random: &'a mut Random,
    extent: Extent,
    centre: DVec3,
    axis: DVec3,
}

impl<'a> Sower<'a> {
    pub fn new(
        level: &'a FractureLevel,
        (surface, moments): (&'a Surface, &Moments),
        random: &'a mut Random,
    ) -> Self {
        let centre = level.centre.map_or(moments.centre, Into::into);
        let axis = level.axis.map_or_else(|| thinnest(moments), |axis| axis.as_dvec3().normalize());
        Self { level, surface, random, extent: surface.extent(), centre, axis }
    }

    /// The planes, if the pattern is made of them.
    pub fn planes(&mut self) -> Option<Vec<HalfSpace>> {
        let given = |&[point, normal]: &[glam::Vec3; 2]| {
            HalfSpace::behind(point.into(), normal.as_dvec3().normalize())
        };
        match self.level.pattern {
            Pattern::Planes => Some(self.level.planes.iter().map(given).collect()),
            Pattern::Slices => Some((0..3).flat_map(|axis| self.slices(axis)).collect()),
            _ => None,
        }
    }

    fn slices(&mut self, axis: usize) -> Vec<HalfSpace> {
        let (slabs, size) = (self.level.slices[axis], self.extent.size());
        let width = size[axis] / f64::from(slabs);
        let stray = f64::from(self.level.jitter) * width / 4.0;
        let slice = |index: u32| {
            let (mut point, offsets) = (self.extent.centre(), self.random.in_cube() * stray);
            point[axis] = self.extent.min[axis] + width * f64::from(index) + offsets[axis];
            // Tilted no more than keeps it clear of its neighbours, nor across a thin chunk.
            let mut normal = offsets / size.max_element();
            normal[axis] = 1.0;
            HalfSpace::behind(point, normal.normalize())
        };
        (1..slabs).map(slice).collect()
    }

    pub fn sites(&mut self) -> Vec<DVec3> {
        let mut sites = match self.level.pattern {
            Pattern::Sites => self.level.sites.iter().map(|site| site.as_dvec3()).collect(),
            Pattern::Radial => self.radial(),
            _ => self.scattered(),
        };
        if self.level.flat {
            sites.iter_mut().for_each(|p| *p -= self.axis * (*p - self.centre).dot(self.axis));
        }
        sites
    }

    fn scattered(&mut self) -> Vec<DVec3> {
        let (winding, surface) = (Winding::new(self.surface), self.surface);
        let areas = surface.facets.iter().scan(0.0, |sum, facet| {
            *sum += surface.area_vector(facet).length();
            Some(*sum)
        });
        let areas: Vec<f64> = areas.collect();
        let inside = |sower: &mut Self, draw: &dyn Fn(&mut Self) -> DVec3| {
            (0..DRAWS).map(|_| draw(sower)).find(|&site| winding.contains(site))
        };
        let anywhere = |sower: &mut Self| {
            inside(sower, &Self::draw).unwrap_or_else(|| match sower.level.region {
                Region::Whole => sower.on_surface(&areas),
                _ => sower.draw(),
            })
        };
        let (count, clusters) = (self.level.chunks as usize, self.level.clusters as usize);
        if self.level.pattern != Pattern::Clustered {
            return (0..count).map(|_| anywhere(self)).collect();
        }
        let hubs: Vec<DVec3> = (0..clusters.min(count)).map(|_| anywhere(self)).collect();
        let radius = CLUSTER_RADIUS * self.extent.size().max_element();
        let near = |&hub: &DVec3| {
            let draw =
                |sower: &mut Self| hub + sower.random.in_ball() * sower.random.share() * radius;
            inside(self, &draw).unwrap_or_else(|| draw(self))
        };
        hubs.iter().cycle().take(count).map(near).collect()
    }

    /// A point of the region, which may lie outside the solid.
    fn draw(&mut self) -> DVec3 {
        let cube = self.random.in_cube();
        // With how far out it lies, as a share of the way to the region's edge.
        let (offset, share) = match self.level.region {
            Region::Whole => {
                let point = self.extent.centre() + cube * self.extent.size() / 2.0;
                (point - self.centre, point.distance(self.centre) / self.reach(|offset| offset))
            }
            Region::Box { half_extents } => {
                (cube * half_extents.as_dvec3(), cube.abs().max_element())
            }
            Region::Sphere { radius } => {
                let ball = self.random.in_ball();
                (ball * f64::from(radius), ball.length())
            }
            Region::Cylinder { radius, half_height } => {
                let share = self.random.share().sqrt();
                let across = self.spoke(cube.x * TAU) * share * f64::from(radius);
                (across + self.axis * cube.y * f64::from(half_height), share)
            }
        };
        self.centre + offset * libm::pow(share, BIAS_POWER * f64::from(self.level.bias))
    }

    fn on_surface(&mut self, areas: &[f64]) -> DVec3 {
        let target = self.random.share() * areas[areas.len() - 1];
        let facet = areas.partition_point(|&sum| sum < target).min(areas.len() - 1);
        let [a, b, c] = self.surface.corners(&self.surface.facets[facet]);
        a.lerp(b.lerp(c, self.random.share()), self.random.share().sqrt())
    }

    fn radial(&mut self) -> Vec<DVec3> {
        let count = self.level.chunks;
        let spokes = match self.level.spokes {
            0 => (f64::from(count) * SPOKES_PER_RING).sqrt().round() as u32,
            given => given,
        };
        let (spokes, jitter) = (spokes.min(count), f64::from(self.level.jitter));
        let radius = match self.level.region {
            // Halfway between the box's sides and its corners.
            Region::Whole => 0.85 * self.reach(|offset| offset.reject_from_normalized(self.axis)),
            Region::Box { half_extents } => half_extents.max_element().into(),
            Region::Cylinder { radius, .. } | Region::Sphere { radius } => radius.into(),
        };
        // Sites keep to their spokes, so that cracks run straight out.
        let angle = |spoke: u32| f64::from(spoke) + jitter * self.random.between(-0.5, 0.5);
        let angles: Vec<f64> = (0..spokes).map(angle).collect();
        let power = 1.5 + BIAS_POWER * f64::from(self.level.bias);
        let site = |index: u32| {
            let ring = f64::from(index / spokes) + 0.5 + jitter * self.random.between(-0.25, 0.25);
            let share = ring / f64::from(count.div_ceil(spokes));
            let spoke = self.spoke(angles[(index % spokes) as usize] * TAU / f64::from(spokes));
            self.centre + spoke * radius * libm::pow(share, power)
        };
        (0..count).map(site).collect()
    }

    /// A unit vector across the axis.
    fn spoke(&self, angle: f64) -> DVec3 {
        let ((u, v), way) = (self.axis.any_orthonormal_pair(), DVec2::from_angle(angle));
        u * way.x + v * way.y
    }

    /// The furthest that the chunk's box reaches from the centre, by some measure.
    fn reach(&self, measure: impl Fn(DVec3) -> DVec3) -> f64 {
        measure((self.extent.max - self.centre).max(self.centre - self.extent.min)).length()
    }
}

/// The direction in which a solid's mass is least spread.
fn thinnest(moments: &Moments) -> DVec3 {
    let inertia = moments.inertia;
    let half_trace = (inertia.x_axis.x + inertia.y_axis.y + inertia.z_axis.z) / 2.0;
    // Powers of the spread's inverse are left with only that direction.
    let mut power = (glam::DMat3::from_diagonal(DVec3::splat(half_trace)) - inertia).inverse();
    for _ in 0..8 {
        power /= power.x_axis.x + power.y_axis.y + power.z_axis.z;
        power *= power;
    }
    let column = DVec3::new(power.x_axis.x, power.y_axis.y, power.z_axis.z).max_position();
    power.col(column).normalize_or(DVec3::Z)
}
