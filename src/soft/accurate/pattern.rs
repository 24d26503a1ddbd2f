//! Where the blocks of a mesh's matrix lie: one for each edge, above the diagonal.

use std::ops::Range;

use crate::simd::MAX_WIDTH;
use crate::soft::elements::Elements;

/// The corners of a tet's edges.
pub(super) const EDGES: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
/// Rows are factored in chunks of at most this many, which threads can take at once.
const CHUNK: usize = 1600;

/// Runs of a row's entries: those inside its chunk, and the rest.
#[derive(Clone, Debug)]
pub(super) struct Entries {
    pub near: Range<u32>,
    pub far: Range<u32>,
}

#[derive(Debug)]
pub(in crate::soft) struct Pattern {
    /// For each node: its edges to later nodes.
    pub(super) upper: Vec<Entries>,
    /// The later node of each edge.
    pub(super) columns: Vec<u32>,
    /// For each node: its places in `earlier`.
    pub(super) lower: Vec<Entries>,
    /// An earlier node, and the edge from it.
    pub(super) earlier: Vec<[u32; 2]>,
    /// Of each batch. Spare lanes have an edge past the real ones.
    pub(super) edges: Vec<[[u32; MAX_WIDTH]; 6]>,
    /// Real and spare.
    pub(super) edge_count: usize,
    pub(super) chunk: usize,
}

impl Pattern {
    pub fn new(elements: &Elements) -> Self {
        let (count, key) =
            (elements.nodes.len(), |a: u32, b: u32| u64::from(a) << 32 | u64::from(b));
        let ends = |batch: usize, lane: usize, (a, b): (usize, usize)| {
            let nodes = &elements.batches[batch].nodes;
            key(nodes[a][lane], nodes[b][lane])
        };
        let all =
            elements.lanes().flat_map(|(_, batch, lane)| EDGES.map(|edge| ends(batch, lane, edge)));
        let mut keys: Vec<u64> = all.collect();
        keys.sort_unstable();
        keys.dedup();
        let mut flipped: Vec<u64> = keys.iter().map(|key| key.rotate_left(32)).collect();
        flipped.sort_unstable();

        let place = |keys: &[u64], key: u64| keys.partition_point(|&other| other < key) as u32;
        let chunks = if count <= CHUNK { 1 } else { count.div_ceil(CHUNK).next_multiple_of(2) };
        let chunk = elements.padded.div_ceil(chunks);
        let (mut upper, mut lower) = (Vec::new(), Vec::new());
        for row in 0..elements.padded as u32 {
            let first = row - row % chunk as u32;
            let cuts =
                |keys, at| [key(row, 0), key(row, at), key(row + 1, 0)].map(|it| place(keys, it));
            let ([a, b, c], [d, e, f]) = (cuts(&keys, first + chunk as u32), cuts(&flipped, first));
            upper.push(Entries { near: a..b, far: b..c });
            lower.push(Entries { far: d..e, near: e..f });
        }
        let edge = |key: u64| place(&keys, key) + (key as u32).saturating_sub(count as u32);
        let of_batch =
            |batch| EDGES.map(|it| std::array::from_fn(|lane| edge(ends(batch, lane, it))));
        Self {
            upper,
            lower,
            columns: keys.iter().map(|&key| key as u32).collect(),
            earlier: flipped
                .iter()
                .map(|&key| [key as u32, place(&keys, key.rotate_left(32))])
                .collect(),
            edges: (0..elements.batches.len()).map(of_batch).collect(),
            edge_count: keys.len() + elements.padded - count,
            chunk,
        }
    }
}
