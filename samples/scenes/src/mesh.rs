//! Triangle meshes built in code.

use std::f32::consts::TAU;

use glam::Vec3;

/// An indexed triangle mesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// In metres.
    pub positions: Vec<Vec3>,
    /// Anticlockwise seen from the front.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A flat sheet of `columns` × `rows` vertices, stored a row at a time. The first row spans
    /// `across` and is centred on the origin; the last lies `down` from it.
    pub fn grid(columns: u32, rows: u32, across: Vec3, down: Vec3) -> Self {
        Self::lattice(columns, rows, |column, row| {
            across * (column as f32 / (columns - 1) as f32 - 0.5)
                + down * (row as f32 / (rows - 1) as f32)
        })
    }

    /// An open tube of `around` × `along` quads, hanging down from a rim centred on the origin.
    /// As in a textured mesh, each ring ends with a copy of its first vertex.
    pub fn cylinder(around: u32, along: u32, radius: f32, length: f32) -> Self {
        Self::lattice(around + 1, along + 1, |column, row| {
            let (sin, cos) = libm::sincosf(TAU * (column % around) as f32 / around as f32);
            Vec3::new(radius * sin, -length * row as f32 / along as f32, radius * cos)
        })
    }

    /// A closed ball about the origin, of `2 × along` by `along` quads. Its seam and its poles are
    /// split, as in a textured mesh.
    pub fn ball(along: u32, radius: f32) -> Self {
        Self::lattice(2 * along + 1, along + 1, |column, row| {
            let (sin, cos) =
                libm::sincosf(0.5 * TAU * (column % (2 * along)) as f32 / along as f32);
            let (out, up) = libm::sincosf(0.5 * TAU * row as f32 / along as f32);
            Vec3::new(out * sin, up, out * cos) * radius
        })
    }

    fn lattice(columns: u32, rows: u32, place: impl Fn(u32, u32) -> Vec3) -> Self {
        assert!(columns >= 2 && rows >= 2, "a sheet needs at least 2 × 2 vertices");
        let corners = (0..columns * (rows - 1)).filter(|i| i % columns != columns - 1);
        Self {
            positions: (0..columns * rows).map(|i| place(i % columns, i / columns)).collect(),
            triangles: corners
                .flat_map(|i| [[i, i + columns, i + 1], [i + 1, i + columns, i + columns + 1]])
                .collect(),
        }
    }

    /// Scales the mesh to a height, with the top of its bounds centred on the origin.
    pub fn hang_at_height(&mut self, height: f32) {
        let low = self.positions.iter().copied().fold(Vec3::INFINITY, Vec3::min);
        let high = self.positions.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
        let (top, scale) = (low.midpoint(high).with_y(high.y), height / (high.y - low.y));
        for position in &mut self.positions {
            *position = (*position - top) * scale;
        }
    }

    /// Every edge once, in order.
    pub fn edges(&self) -> Vec<[u32; 2]> {
        let mut edges = self.sides();
        edges.dedup();
        edges
    }

    /// The vertices of the open boundary that reaches highest, in order; none if the mesh is closed.
    pub fn top_rim(&self) -> Vec<u32> {
        let sides = self.sides();
        let open: Vec<[u32; 2]> =
            sides.chunk_by(|a, b| a == b).filter(|uses| uses.len() == 1).map(|e| e[0]).collect();
        let height = |vertex: &u32| self.positions[*vertex as usize].y;
        let highest = open.iter().flatten().max_by(|a, b| height(a).total_cmp(&height(b)));

        let mut rim = std::collections::BTreeSet::new();
        let mut pending = Vec::from_iter(highest.copied());
        while let Some(vertex) = pending.pop() {
            if rim.insert(vertex) {
                pending.extend(open.iter().filter(|edge| edge.contains(&vertex)).flatten());
            }
        }
        rim.into_iter().collect()
    }

    /// The sides of all triangles, sorted so that the uses of an edge are neighbours.
    fn sides(&self) -> Vec<[u32; 2]> {
        let mut sides: Vec<[u32; 2]> = (self.triangles.iter())
            .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
            .map(|[a, b]| [a.min(b), a.max(b)])
            .collect();
        sides.sort_unstable();
        sides
    }
}

/// The edges along the rows and columns of a [`Mesh::grid`], without its diagonals.
pub fn grid_edges(columns: u32, rows: u32) -> Vec<[u32; 2]> {
    let across = (0..columns * rows).filter(|i| i % columns != columns - 1).map(|i| [i, i + 1]);
    across.chain((0..columns * (rows - 1)).map(|i| [i, i + columns])).collect()
}
