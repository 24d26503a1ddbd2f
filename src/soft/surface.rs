//! The outside of a mesh of tets, in the solver's numbering.

use glam::Vec3;

use super::SoftData;
use super::elements::{Elements, sorted};
use crate::math::Bounds;

/// The faces of a tet of positive volume, each anticlockwise from outside and opposite its corner.
pub(super) const FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
/// An edge is a ridge if its faces' normals have a cosine below this.
const RIDGE_COSINE: f32 = 0.9;

#[derive(Debug)]
pub(super) struct Surface {
    /// Neighbours lie together.
    pub faces: Vec<[u32; 3]>,
    /// The tet behind each face.
    pub tets: Vec<u32>,
    /// Each with a tet that it is a corner of.
    pub nodes: Vec<(u32, u32)>,
    /// Edges that stand out, and so could cross each other between nodes.
    pub ridges: Vec<Ridge>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ridge {
    pub ends: [u32; 2],
    pub faces: [u32; 2],
}

/// For each face of each tet: the tet beyond it, if there is one.
pub(super) fn neighbours(tets: &[[u32; 4]]) -> Vec<[Option<u32>; 4]> {
    let keyed = tets.iter().zip(0_u32..).flat_map(|(corners, tet)| {
        (0..4).map(move |side| {
            let [a, b, c] = FACES[side].map(|corner| corners[corner]);
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            ([low, a ^ b ^ c ^ low ^ high, high], 4 * tet + side as u32)
        })
    });
    let mut beyond = vec![[None; 4]; tets.len()];
    for [a, b] in pairs(keyed) {
        beyond[a as usize / 4][a as usize % 4] = Some(b / 4);
        beyond[b as usize / 4][b as usize % 4] = Some(a / 4);
    }
    beyond
}

/// The values that have a key in common, two at a time.
fn pairs(keyed: impl Iterator<Item = ([u32; 3], u32)>) -> Vec<[u32; 2]> {
    let pack = |([a, b, c], value): ([u32; 3], u32)| {
        [a, b, c, value].into_iter().fold(0, |all, it| all << 32 | u128::from(it))
    };
    let mut packed: Vec<u128> = keyed.map(pack).collect();
    packed.sort_unstable();
    let alike = packed.chunk_by(|a, b| a >> 32 == b >> 32).flat_map(|alike| alike.chunks_exact(2));
    alike.map(|pair| [pair[0] as u32, pair[1] as u32]).collect()
}

impl Surface {
    /// `rest` is in the solver's order.
    pub fn new(data: &SoftData, elements: &Elements, rest: &[Vec3]) -> Self {
        let face = |side: u32| {
            FACES[side as usize % 4]
                .map(|at| elements.slots[data.tets[side as usize / 4][at] as usize])
        };
        let (beyond, bounds) = (neighbours(&data.tets), Bounds::of(rest.iter().copied()));
        let open = (0..).zip(beyond.as_flattened()).filter(|(_, beyond)| beyond.is_none());
        let sides = sorted(open.map(|(side, _)| {
            let centre: Vec3 =
                face(side).iter().map(|&node| rest[node as usize]).sum::<Vec3>() / 3.0;
            (morton((centre - bounds.min) / bounds.size().max_element()), side)
        }));
        let faces: Vec<[u32; 3]> = sides.iter().map(|&side| face(side)).collect();
        let tets: Vec<u32> = sides.iter().map(|side| side / 4).collect();

        let mut homes = vec![None; rest.len()];
        for (face, &tet) in faces.iter().zip(&tets) {
            face.iter().for_each(|&node| homes[node as usize] = Some(tet));
        }
        let nodes = (0..).zip(homes).filter_map(|(node, tet)| Some((node, tet?))).collect();

        let ends =
            |side: u32| [1, 2].map(|step| faces[side as usize / 3][(side as usize + step) % 3]);
        let keyed = (0..3 * faces.len() as u32).map(|side| {
            let [a, b] = ends(side);
            ([a.min(b), a.max(b), 0], side)
        });
        let ridge = |[first, second]: [u32; 2]| {
            let [a, b] = [first, second]
                .map(|side| normal(faces[side as usize / 3].map(|it| rest[it as usize])));
            let [from, to] = ends(first).map(|node| rest[node as usize]);
            let stands_out = a.dot(b) < RIDGE_COSINE && a.cross(b).dot(to - from) > 0.0;
            stands_out.then(|| Ridge { ends: ends(first), faces: [first / 3, second / 3] })
        };
        let all: Vec<Ridge> = pairs(keyed).into_iter().filter_map(ridge).collect();
        let order = sorted(all.iter().zip(0..).map(|(ridge, index)| (ridge.faces[0], index)));
        let ridges = order.into_iter().map(|index| all[index as usize]).collect();
        Self { faces, tets, nodes, ridges }
    }
}

/// The unit normal of a triangle, or zero.
#[inline]
pub(super) fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

/// The place along a Z curve of a point of the unit cube.
fn morton(point: Vec3) -> u32 {
    let cell = (point * 1023.0).as_uvec3();
    (0..30).fold(0, |code, bit| code | (cell[bit % 3] >> (bit / 3) & 1) << bit)
}
