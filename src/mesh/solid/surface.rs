//! Triangles that enclose something, and what they enclose.

use glam::{DMat3, DVec3};

use super::{Edge, Solid, Winding};
use crate::graph::Sets;
use crate::mesh::Extent;

/// A triangle, anticlockwise from outside, and the face that it is part of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    pub corners: [u32; 3],
    pub face: u32,
}

impl Facet {
    pub fn sides(&self) -> [[u32; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    pub fn is_collapsed(&self) -> bool {
        self.sides().iter().any(|[a, b]| a == b)
    }

    pub fn flip(&mut self) {
        self.corners.swap(1, 2);
    }
}

/// A side of a facet. Sorted, those along one edge lie together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side {
    /// The lower, then the higher.
    pub ends: [u32; 2],
    pub facet: u32,
    /// The corner that it leaves.
    pub corner: u8,
    /// Whether it runs from the higher end.
    pub falls: bool,
}

/// A solid of unit density.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moments {
    pub volume: f64,
    pub centre: DVec3,
    /// About the centre.
    pub inertia: DMat3,
}

impl Moments {
    /// Whether a real solid could have them. One with parts that are inside out may not.
    pub fn is_physical(&self) -> bool {
        let DMat3 { x_axis, y_axis, .. } = self.inertia;
        let minor = x_axis.x * y_axis.y - x_axis.y * y_axis.x;
        [x_axis.x, minor, self.inertia.determinant()].iter().all(|&value| value > 0.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Surface {
    pub points: Vec<DVec3>,
    pub facets: Vec<Facet>,
}

impl Surface {
    pub fn corners(&self, facet: &Facet) -> [DVec3; 3] {
        facet.corners.map(|corner| self.points[corner as usize])
    }

    /// Along a facet's normal, and as long as its area.
    pub fn area_vector(&self, facet: &Facet) -> DVec3 {
        let [a, b, c] = self.corners(facet);
        (b - a).cross(c - a) / 2.0
    }

    pub fn area(&self) -> f64 {
        self.facets.iter().map(|facet| self.area_vector(facet).length()).sum()
    }

    pub fn extent(&self) -> Extent {
        Extent::of(self.points.iter().copied())
    }

    /// The signed volume between a facet and a point.
    pub fn cone(&self, facet: &Facet, apex: DVec3) -> f64 {
        self.area_vector(facet).dot(self.points[facet.corners[0] as usize] - apex) / 3.0
    }

    /// With no volume, the centre and inertia are not numbers.
    pub fn moments(&self) -> Moments {
        let outer = |v: DVec3| DMat3::from_cols(v * v.x, v * v.y, v * v.z);
        let apex = self.extent().centre();
        let (mut volume, mut moment, mut spread) = (0.0, DVec3::ZERO, DMat3::ZERO);
        for facet in &self.facets {
            let ([a, b, c], cone) = (self.corners(facet).map(|p| p - apex), self.cone(facet, apex));
            volume += cone;
            moment += (a + b + c) * (cone / 4.0);
            spread += (outer(a) + outer(b) + outer(c) + outer(a + b + c)) * (cone / 20.0);
        }
        let spread = spread - outer(moment / volume) * volume;
        let trace = spread.x_axis.x + spread.y_axis.y + spread.z_axis.z;
        let inertia = DMat3::from_diagonal(DVec3::splat(trace)) - spread;
        Moments { volume, centre: apex + moment / volume, inertia }
    }

    /// A unit vector out of each point, from its facets weighted by their angles there.
    pub(super) fn point_normals(&self) -> Vec<DVec3> {
        let mut normals = vec![DVec3::ZERO; self.points.len()];
        for facet in &self.facets {
            let (at, area) = (self.corners(facet), self.area_vector(facet));
            for (i, corner) in facet.corners.into_iter().enumerate() {
                let cosine = (at[(i + 1) % 3] - at[i]).dot(at[(i + 2) % 3] - at[i]);
                let angle = libm::atan2(2.0 * area.length(), cosine);
                normals[corner as usize] += area.normalize_or_zero() * angle;
            }
        }
        normals.into_iter().map(DVec3::normalize_or_zero).collect()
    }

    pub(super) fn sides(&self) -> Vec<Side> {
        let mut sides = Vec::with_capacity(3 * self.facets.len());
        for (facet, triangle) in (0..).zip(&self.facets) {
            sides.extend((0..).zip(triangle.sides()).map(|(corner, [a, b])| Side {
                ends: [a.min(b), a.max(b)],
                facet,
                corner,
                falls: a > b,
            }));
        }
        sides.sort_unstable();
        sides
    }

    /// The sides that run opposite ways along an edge, in pairs, and those that are left over.
    /// Where more than two meet, those nearest in the list pair up: a file keeps its parts together.
    pub(super) fn pair_sides(&self) -> (Vec<[Side; 2]>, Vec<Side>) {
        let (mut pairs, mut single) = (Vec::new(), Vec::<Side>::new());
        for side in self.sides() {
            match single.pop_if(|last| last.ends == side.ends && last.falls != side.falls) {
                Some(last) => pairs.push(if last.falls { [side, last] } else { [last, side] }),
                None => single.push(side),
            }
        }
        (pairs, single)
    }

    /// The solid whose faces are the facets, by their indices. The surface must be closed.
    pub fn solid(&self) -> Solid {
        let edge = |[a, b]: [Side; 2]| Edge { ends: a.ends, faces: [a.facet, b.facet] };
        let edges = self.pair_sides().0.into_iter().map(edge).collect();
        Solid { points: self.points.clone(), edges }
    }

    /// For each point, the number of the connected shell that it is in; and how many there are.
    pub fn shells(&self) -> (Vec<u32>, usize) {
        let mut sets = Sets::default();
        sets.reset(self.points.len());
        self.facets.iter().flat_map(Facet::sides).for_each(|side| sets.join(side));
        let (mut shells, mut count) = (Vec::with_capacity(self.points.len()), 0);
        for point in 0..self.points.len() as u32 {
            let first = sets.first(point);
            shells.push(if first == point { count } else { shells[first as usize] });
            count += u32::from(first == point);
        }
        (shells, count as usize)
    }

    /// The signed volume of each shell, and a point on it.
    pub fn shell_volumes(&self, shells: &[u32], count: usize) -> Vec<(f64, DVec3)> {
        let mut volumes = vec![(0.0, DVec3::ZERO); count];
        shells.iter().zip(&self.points).for_each(|(&shell, &p)| volumes[shell as usize].1 = p);
        for facet in &self.facets {
            let (volume, apex) = &mut volumes[shells[facet.corners[0] as usize] as usize];
            *volume += self.cone(facet, *apex);
        }
        volumes
    }

    /// Like [`Surface::shells`], but a cavity counts as part of the smallest shell around it.
    pub(super) fn bodies(&self) -> (Vec<u32>, usize) {
        let (shells, count) = self.shells();
        if count == 1 {
            return (shells, count);
        }
        let volumes = self.shell_volumes(&shells, count);
        let winding = volumes.iter().any(|shell| shell.0 < 0.0).then(|| Winding::new(self));
        let around = |(volume, point): (f64, DVec3)| {
            let mut turns = vec![0; count];
            winding.as_ref().filter(|_| volume < 0.0)?.cross(point, |facet, turn| {
                turns[shells[self.facets[facet as usize].corners[0] as usize] as usize] += turn;
            });
            let holders =
                (0..count).filter(|&shell| turns[shell] > 0 && volumes[shell].0 > -volume);
            holders.min_by(|&a, &b| volumes[a].0.total_cmp(&volumes[b].0))
        };
        let hosts: Vec<usize> = (0..count).map(|s| around(volumes[s]).unwrap_or(s)).collect();
        let kept: Vec<usize> = (0..count).filter(|&shell| hosts[shell] == shell).collect();
        let body = |shell: u32| kept.partition_point(|&k| k < hosts[shell as usize]) as u32;
        (shells.into_iter().map(body).collect(), kept.len())
    }
}
