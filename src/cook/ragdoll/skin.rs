//! A skinned mesh as points spread evenly over it, so that a dense face does not outvote a plain back.

use glam::Vec3;

use super::RagdollSource;

/// Large triangles are cut up until the mesh gives about this many samples.
const SAMPLES: f32 = 6000.0;
/// A bone that moves no vertex by this share holds only stray weights.
const LEAST_WEIGHT: f32 = 0.1;

/// A patch of skin.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// In metres.
    pub position: Vec3,
    /// As a share of the whole mesh.
    pub area: f32,
    /// The bone that moves it most.
    pub bone: usize,
}

pub struct Skin {
    pub samples: Vec<Sample>,
    /// The share of the mesh that each bone moves.
    pub areas: Vec<f32>,
    /// The middle of what each bone moves.
    pub centres: Vec<Vec3>,
}

impl Skin {
    pub fn new(source: &RagdollSource<'_>, unit: f32) -> Self {
        let bones = source.skeleton.bones().len();
        let mut skin =
            Self { samples: Vec::new(), areas: vec![0.0; bones], centres: vec![Vec3::ZERO; bones] };
        let area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|vertex| source.positions[vertex as usize].as_dvec3());
            (b - a).cross(c - a).length()
        };
        let total: f64 = source.triangles.iter().map(area).sum();
        let mut blend = Vec::new();
        if total > 0.0 {
            for triangle in source.triangles {
                let share = (area(triangle) / total) as f32;
                let cuts = (share * SAMPLES).sqrt().ceil() as u32;
                for point in lattice(cuts) {
                    let corners = triangle.iter().copied().zip(point.to_array());
                    skin.add(source, corners, share / (cuts * cuts) as f32, unit, &mut blend);
                }
            }
        } else {
            let count = source.positions.len();
            for vertex in 0..count as u32 {
                skin.add(source, [(vertex, 1.0)].into_iter(), 1.0 / count as f32, unit, &mut blend);
            }
        }
        for (centre, &area) in skin.centres.iter_mut().zip(&skin.areas) {
            *centre /= area.max(f32::MIN_POSITIVE);
        }
        skin
    }

    /// Adds the sample that is a mix of some vertices.
    fn add(
        &mut self,
        source: &RagdollSource<'_>,
        mix: impl Iterator<Item = (u32, f32)>,
        area: f32,
        unit: f32,
        blend: &mut Vec<(usize, f32)>,
    ) {
        let each = source.bones.len() / source.positions.len();
        let mut position = Vec3::ZERO;
        blend.clear();
        for (vertex, share) in mix {
            position += source.positions[vertex as usize] * (share * unit);
            let slots = vertex as usize * each..(vertex as usize + 1) * each;
            let total: f32 = source.weights[slots.clone()].iter().sum();
            for slot in slots.filter(|&slot| source.weights[slot] > 0.0) {
                let (bone, weight) = (source.bones[slot] as usize, source.weights[slot] / total);
                match blend.iter_mut().find(|(known, _)| *known == bone) {
                    Some((_, sum)) => *sum += weight * share,
                    None => blend.push((bone, weight * share)),
                }
            }
        }
        for &(bone, weight) in blend.iter().filter(|(_, weight)| *weight >= LEAST_WEIGHT) {
            self.areas[bone] += area * weight;
            self.centres[bone] += position * (area * weight);
        }
        let strongest = blend.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        self.samples.extend(strongest.map(|&(bone, _)| Sample { position, area, bone }));
    }
}

/// The barycentric middles of the `cuts²` equal triangles that a triangle is cut into.
fn lattice(cuts: u32) -> impl Iterator<Item = Vec3> {
    let cells = (0..cuts).flat_map(move |i| (0..cuts - i).map(move |j| (i, j)));
    cells.flat_map(move |(i, j)| {
        let thirds = if i + j + 1 < cuts { 1..3 } else { 1..2 };
        thirds.map(move |third| {
            let [u, v] = [i, j].map(|step| (step as f32 + third as f32 / 3.0) / cuts as f32);
            Vec3::new(u, v, 1.0 - u - v)
        })
    })
}
