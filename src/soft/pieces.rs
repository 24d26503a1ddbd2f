//! The connected pieces of a mesh, and the rigid motion of each.

use std::f32::consts::PI;

use glam::{DMat3, DVec3, Vec3};

use super::elements::{Elements, NONE};
use super::svd::Svd;
use super::{SoftAsset, SoftData};
use crate::graph::Sets;
use crate::simd::{Lanes, Point, Scalar, Vector};

/// A node that is held counts as this many times its mass, so that the fit follows what holds it.
const HELD_WEIGHT: f32 = 1e4;

#[derive(Debug)]
pub(super) struct Pieces {
    pub of_nodes: Vec<u32>,
    pub all: Vec<Piece>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// The mean, in seconds.
    pub damping: f32,
    /// About the square of its lowest angular frequency: free, and held at one end.
    pub slowest: [f32; 2],
    /// The same if it could not bend.
    pub stretching: [f32; 2],
}

impl Pieces {
    pub fn new(data: &SoftData, elements: &Elements, masses: &[f32]) -> Self {
        let (count, mut sets) = (elements.nodes.len(), Sets::default());
        sets.reset(count);
        for tet in &data.tets {
            let slots = tet.map(|node| elements.slots[node as usize]);
            slots[1..].iter().for_each(|&other| sets.join([slots[0], other]));
        }
        let (mut of_nodes, mut sums) = (vec![NONE; count], Vec::<Sums>::new());
        for (slot, &node) in elements.nodes.iter().enumerate() {
            let first = sets.first(slot as u32) as usize;
            if first == slot {
                of_nodes[slot] = sums.len() as u32;
                sums.push(Sums::default());
            }
            of_nodes[slot] = of_nodes[first];
            sums[of_nodes[slot] as usize].add(masses[slot], data.nodes[node as usize], Vec3::ZERO);
        }

        // The volume, and its products with the compliance and the damping.
        let mut stuff = vec![DVec3::ZERO; sums.len()];
        for (index, tet) in data.tets.iter().enumerate() {
            let it = data.materials[data.region(index)];
            stuff[of_nodes[elements.slots[tet[0] as usize] as usize] as usize] +=
                Vec3::new(1.0, 1.0 / it.youngs_modulus, it.damping).as_dvec3()
                    * data.signed_volume(index);
        }
        let piece = |(sums, stuff): (&Sums, &DVec3)| {
            let spread = (sums.spread() / sums.mass).as_mat3();
            let columns = [spread.x_axis, spread.y_axis, spread.z_axis];
            let size = columns[0].x + columns[1].y + columns[2].z;
            let sigma =
                Svd::<Scalar>::of(&columns.map(|column| Vector::splat(column / size))).sigma;
            let radii = Vec3::from(sigma.map(|it| it.lanes()[0].abs() * size));
            let speed_squared = (stuff.x * stuff.x / (stuff.y * sums.mass)) as f32;
            // As a bar of its proportions stretches or bends, whichever is slower.
            let length_squared = 12.0 * radii.max_element();
            let slenderness = radii.min_element() / length_squared;
            let scaled = |factor: f32| factor * speed_squared / length_squared;
            let stretching = [PI * PI, PI * PI / 4.0].map(scaled);
            let bending = [500.0, 12.4].map(|factor| scaled(factor * slenderness));
            let slowest = [0, 1].map(|at| stretching[at].min(bending[at]));
            Piece { damping: (stuff.z / stuff.x) as f32, slowest, stretching }
        };
        Self { all: sums.iter().zip(&stuff).map(piece).collect(), of_nodes }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    mass: f64,
    moment: DVec3,
    /// Of x², y² and z², and of yz, zx and xy.
    second: [DVec3; 2],
    momentum: DVec3,
    spin: DVec3,
}

impl Sums {
    #[inline]
    fn add(&mut self, mass: f32, x: Vec3, v: Vec3) {
        let (mass, x, v) = (f64::from(mass), x.as_dvec3(), v.as_dvec3());
        let moment = x * mass;
        self.mass += mass;
        self.moment += moment;
        self.second[0] += moment * x;
        self.second[1] += DVec3::new(moment.y * x.z, moment.z * x.x, moment.x * x.y);
        self.momentum += v * mass;
        self.spin += moment.cross(v);
    }

    /// Σ m r rᵀ about the centre.
    fn spread(&self) -> DMat3 {
        let ([s, p], m) = (self.second, self.moment);
        DMat3::from_cols_array(&[s.x, p.z, p.y, p.z, s.y, p.x, p.y, p.x, s.z])
            - DMat3::from_cols(m * m.x, m * m.y, m * m.z) / self.mass
    }
}

/// The rigid motion that has a piece's momenta.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub centre: Vec3,
    pub linear: Vec3,
    pub angular: Vec3,
    /// About its centre.
    pub angular_momentum: DVec3,
    pub inverse_inertia: DMat3,
}

impl Motion {
    #[inline]
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.linear + self.angular.cross(point - self.centre)
    }
}

/// The motion of each piece.
#[derive(Debug, Default)]
pub(super) struct Motions {
    pub all: Vec<Motion>,
    sums: Vec<Sums>,
}

impl Motions {
    pub fn fit(&mut self, asset: &SoftAsset, positions: &[Point], velocities: &[Point]) {
        self.sums.clear();
        self.sums.resize(asset.pieces.all.len(), Sums::default());
        let mut nodes = positions.iter().zip(velocities).zip(&asset.masses);
        for run in asset.pieces.of_nodes.chunk_by(|a, b| a == b) {
            let mut sums = self.sums[run[0] as usize];
            for ((x, v), &mass) in nodes.by_ref().take(run.len()) {
                sums.add(if x.0[3] > 0.0 { mass } else { mass * HELD_WEIGHT }, x.xyz(), v.xyz());
            }
            self.sums[run[0] as usize] = sums;
        }
        self.all.clear();
        self.all.extend(self.sums.iter().map(|sums| {
            let (centre, spread) = (sums.moment / sums.mass, sums.spread());
            // The excess keeps a piece that is crushed to a line from having no inverse.
            let trace =
                (spread.x_axis.x + spread.y_axis.y + spread.z_axis.z) * (1.0 + 1e-9) + 1e-30;
            let inverse_inertia = (DMat3::IDENTITY - spread / trace).inverse() / trace;
            let angular_momentum = sums.spin - centre.cross(sums.momentum);
            Motion {
                centre: centre.as_vec3(),
                linear: (sums.momentum / sums.mass).as_vec3(),
                angular: (inverse_inertia * angular_momentum).as_vec3(),
                angular_momentum,
                inverse_inertia,
            }
        }));
    }
}
