//! Closing the seams of a mesh.

use std::collections::HashMap;

use glam::{I64Vec3, Vec3};

/// For each vertex, the first leader within `distance` of it; it leads itself if there is none.
pub(crate) fn weld(positions: &[Vec3], distance: f32) -> Vec<u32> {
    // Leaders are `distance` apart, so a cell holds a bounded number of them.
    let reach = f64::from(distance);
    let cell = |p: glam::DVec3| (p / (4.0 * reach).max(1e-9)).floor().as_i64vec3();
    let mut grid: HashMap<I64Vec3, Vec<u32>> = HashMap::new();

    let lead = |(vertex, position): (u32, &Vec3)| {
        let centre = position.as_dvec3();
        let (low, high) = (cell(centre - reach), cell(centre + reach));
        let cells = (low.x..=high.x).flat_map(|x| {
            (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| I64Vec3::new(x, y, z)))
        });
        let near = cells.filter_map(|cell| grid.get(&cell)).flatten().copied();
        let leader = near.filter(|&v| positions[v as usize].distance(*position) <= distance).min();
        leader.unwrap_or_else(|| {
            grid.entry(cell(centre)).or_default().push(vertex);
            vertex
        })
    };
    (0..).zip(positions).map(lead).collect()
}
