//! The walkers' level.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::mesh::Mesh;
use crate::terrain::Terrain;

/// Of a step, in metres.
pub(super) const RISE: f32 = 0.18;
/// Of a step, in metres.
const TREAD: f32 = 0.35;
const STEPS: u32 = 9;
/// Half the width of a pyramid's top, in metres.
const LANDING: f32 = 1.0;
/// Of the bumps, in metres.
const AMPLITUDE: f32 = 0.25;
/// Between the pyramids, in metres.
const PITCH: f32 = 16.0;

/// 96 × 96 m of bumps, and on them 25 stepped pyramids, which can be climbed from any side.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    terrain: Terrain,
    blocks: Vec<Block>,
}

/// One step of a pyramid.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Block {
    centre: Vec2,
    half_width: f32,
    top: f32,
}

impl Ground {
    pub(super) fn new() -> Self {
        let pyramid = |index: u32| {
            let centre = (Vec2::new((index % 5) as f32, (index / 5) as f32) - 2.0) * PITCH;
            // The first rises from the lowest that the bumps go, so none is ever too high.
            (1..=STEPS).map(move |step| Block {
                centre,
                half_width: LANDING + (STEPS - step) as f32 * TREAD,
                top: step as f32 * RISE - AMPLITUDE,
            })
        };
        Self {
            terrain: Terrain::new(128, 0.75, AMPLITUDE),
            blocks: (0..25).flat_map(pyramid).collect(),
        }
    }

    /// All of it as one mesh. As in an artist's level, the parts only run into each other.
    pub fn mesh(&self) -> Mesh {
        let mut mesh = self.terrain.mesh().clone();
        for &Block { centre, half_width, top } in &self.blocks {
            let first = mesh.positions.len() as u32;
            for y in [top, top - RISE] {
                let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
                let corners = corners.map(|corner| centre + Vec2::from(corner) * half_width);
                mesh.positions.extend(corners.map(|corner| Vec3::new(corner.x, y, corner.y)));
            }
            let sides = (0..4).map(|i| [i, i + 4, (i + 1) % 4 + 4, (i + 1) % 4]);
            for quad in sides.chain([[0, 1, 2, 3]]) {
                let [a, b, c, d] = quad.map(|corner| first + corner);
                mesh.triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
        mesh
    }

    /// The height of the top surface that is over or under a point, if there is one.
    pub fn height(&self, point: Vec3) -> Option<f32> {
        let covers =
            |block: &&Block| (point.xz() - block.centre).abs().max_element() < block.half_width;
        let tops = self.blocks.iter().filter(covers).map(|block| block.top);
        Some(tops.fold(self.terrain.height(point)?, f32::max))
    }
}
