//! Which triangles meet at which edge.

/// One side of one triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side {
    /// The lower index first.
    pub ends: [u32; 2],
    pub triangle: u32,
    /// The triangle's third corner.
    pub apex: u32,
    /// Whether the triangle's winding runs from the first end to the second.
    pub forward: bool,
}

/// All sides, sorted so that those of one edge are neighbours.
#[derive(Debug)]
pub(crate) struct Edges(Vec<Side>);

impl Edges {
    pub fn new(triangles: &[[u32; 3]]) -> Self {
        let mut sides = Vec::with_capacity(3 * triangles.len());
        for (triangle, &[a, b, c]) in (0..).zip(triangles) {
            sides.extend([[a, b, c], [b, c, a], [c, a, b]].map(|[from, to, apex]| Side {
                ends: [from.min(to), from.max(to)],
                triangle,
                apex,
                forward: from < to,
            }));
        }
        sides.sort_unstable();
        Self(sides)
    }

    /// Each edge as its sides: one on a boundary, two inside a sheet, more where sheets meet.
    pub fn iter(&self) -> impl Iterator<Item = &[Side]> {
        self.0.chunk_by(|a, b| a.ends == b.ends)
    }

    /// The sides that have no neighbour.
    pub fn boundary(&self) -> impl Iterator<Item = Side> {
        self.iter().filter(|sides| sides.len() == 1).map(|sides| sides[0])
    }

    pub fn contains(&self, [a, b]: [u32; 2]) -> bool {
        self.0.binary_search_by_key(&[a.min(b), a.max(b)], |side| side.ends).is_ok()
    }
}
