//! Soft-body scenes: [`jelly`].

use glam::{UVec3, Vec3};

use crate::GRAVITY;

/// A cube of 1 m that falls 0.5 m, flat, onto the plane y = 0.
#[derive(Clone, Debug, PartialEq)]
pub struct JellyScene {
    /// In world space.
    pub nodes: Vec<Vec3>,
    /// Each has a positive volume.
    pub tets: Vec<[u32; 4]>,
    /// What it is made of.
    pub matter: Matter,
}

/// An elastic solid in SI units, laid out so that C can read it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Matter {
    /// In kg/m³.
    pub density: f32,
    /// In Pa.
    pub youngs_modulus: f32,
    /// From 0 to 0.5.
    pub poisson_ratio: f32,
    /// Against the floor. Any would confine the base, and so change the resting volume.
    pub friction: f32,
}

/// With `cells` along each side, of six tets each. The usual 17 make 29,478.
pub fn jelly(cells: u32) -> JellyScene {
    let side = cells + 1;
    let place =
        |index: u32, side: u32| UVec3::new(index % side, index / side % side, index / side / side);
    let node = |index| place(index, side).as_vec3() / cells as f32 + Vec3::new(-0.5, 0.5, -0.5);
    let nodes = Vec::from_iter((0..side.pow(3)).map(node));
    let mut tets = Vec::new();
    for cell in (0..cells.pow(3)).map(|index| place(index, cells)) {
        // Each tet walks from one corner to the opposite, and each cell mirrors its neighbours.
        for [first, second] in [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]] {
            let (a, b) = (UVec3::AXES[first], UVec3::AXES[second]);
            let corners =
                [UVec3::ZERO, a, a + b, UVec3::ONE].map(|step| cell + (step ^ (cell % 2)));
            let mut tet = corners.map(|at| at.x + side * (at.y + side * at.z));
            if volume(&nodes, tet) < 0.0 {
                tet.swap(2, 3);
            }
            tets.push(tet);
        }
    }
    let matter = Matter { density: 1000.0, youngs_modulus: 1e5, poisson_ratio: 0.4, friction: 0.0 };
    JellyScene { nodes, tets, matter }
}

/// A tet's, which is negative if it is inside out.
pub fn volume(nodes: &[Vec3], tet: [u32; 4]) -> f64 {
    let [a, b, c, d] = tet.map(|node| nodes[node as usize].as_dvec3());
    (b - a).cross(c - a).dot(d - a) / 6.0
}

impl JellyScene {
    /// A quarter of each of its tets, for each node.
    pub fn masses(&self) -> Vec<f32> {
        let mut masses = vec![0.0; self.nodes.len()];
        for &tet in &self.tets {
            let share = 0.25 * self.matter.density * volume(&self.nodes, tet) as f32;
            tet.iter().for_each(|&node| masses[node as usize] += share);
        }
        masses
    }

    /// In m³, under its own weight, by Hooke's law.
    pub fn resting_volume(&self) -> f64 {
        let Matter { density, youngs_modulus, poisson_ratio, .. } = self.matter;
        (1.0 + (1.0 - 2.0 * poisson_ratio) * density * GRAVITY.y / (2.0 * youngs_modulus)).into()
    }
}
