//! A box of cells, each cut into six tets.

use glam::{DVec3, UVec3};

/// The orders in which a path along a cell's edges can take the three axes.
const PATHS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];

/// Nodes from -0.5 to 0.5 on each axis, with x running fastest, and tets of positive volume. Each
/// cell is the mirror image of its neighbours, so that no diagonal is stiffer than another.
pub(crate) fn grid(cells: UVec3) -> (Vec<DVec3>, Vec<[u32; 4]>) {
    let places = |UVec3 { x, y, z }| {
        (0..x * y * z).map(move |at| UVec3::new(at % x, at / x % y, at / (x * y)))
    };
    let index = |at: UVec3| at.x + (cells.x + 1) * (at.y + (cells.y + 1) * at.z);
    let mut tets = Vec::with_capacity(6 * cells.element_product() as usize);
    for cell in places(cells) {
        let mirrors = cell % 2;
        for (number, path) in (0..).zip(PATHS) {
            let (mut corner, mut tet) = (mirrors, [index(cell + mirrors); 4]);
            for (node, axis) in tet[1..].iter_mut().zip(path) {
                corner[axis] ^= 1;
                *node = index(cell + corner);
            }
            if (number / 3 + mirrors.element_sum()) % 2 == 1 {
                tet.swap(2, 3);
            }
            tets.push(tet);
        }
    }
    (places(cells + 1).map(|at| at.as_dvec3() / cells.as_dvec3() - 0.5).collect(), tets)
}
