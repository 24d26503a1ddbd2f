//! Colouring and islands.

use crate::room::make_room;

/// Colours items as they come, so that no two on one node are alike. It keeps its memory.
#[derive(Debug, Default)]
pub(crate) struct Colouring {
    /// For each node: a mask of the first 64 colours, and the next free one after those.
    taken: Vec<(u64, u32)>,
    count: u32,
}

impl Colouring {
    pub fn reserve(&mut self, node_count: usize) {
        make_room!(node_count; self.taken);
    }

    pub fn reset(&mut self, node_count: usize) {
        self.taken.clear();
        self.taken.resize(node_count, (0, u64::BITS));
        self.count = 0;
    }

    /// The colour of an item on these nodes: the lowest that is free, if that is among the first 64.
    pub fn take<const N: usize>(&mut self, nodes: [Option<u32>; N]) -> u32 {
        let nodes = || nodes.into_iter().flatten().map(|node| node as usize);
        let (mask, next) =
            nodes().map(|node| self.taken[node]).fold((0, 0), |a, b| (a.0 | b.0, b.1.max(a.1)));
        let colour = if mask == u64::MAX { next } else { mask.trailing_ones() };
        for node in nodes() {
            let (mask, next) = &mut self.taken[node];
            (*mask, *next) = (*mask | 1_u64.unbounded_shl(colour), (colour + 1).max(*next));
        }
        self.count = self.count.max(colour + 1);
        colour
    }

    /// One more than the highest colour given.
    pub fn count(&self) -> u32 {
        self.count
    }
}

/// Disjoint sets of nodes, each known by its lowest. It keeps its memory.
#[derive(Debug, Default)]
pub(crate) struct Sets(Vec<u32>);

impl Sets {
    pub fn reserve(&mut self, node_count: usize) {
        make_room!(node_count; self.0);
    }

    /// Puts each node in a set of its own.
    pub fn reset(&mut self, node_count: usize) {
        self.0.clear();
        self.0.extend(0..node_count as u32);
    }

    pub fn join(&mut self, nodes: [u32; 2]) {
        let [a, b] = nodes.map(|node| self.first(node));
        self.0[a.max(b) as usize] = a.min(b);
    }

    pub fn first(&mut self, mut node: u32) -> u32 {
        while self.0[node as usize] != node {
            self.0[node as usize] = self.0[self.0[node as usize] as usize];
            node = self.0[node as usize];
        }
        node
    }
}

/// The colour of each item, in turn.
#[cfg(feature = "cook")]
pub(crate) fn colour<const N: usize>(node_count: usize, items: &[[u32; N]]) -> Vec<u32> {
    let mut colouring = Colouring::default();
    colouring.reset(node_count);
    items.iter().map(|nodes| colouring.take(nodes.map(Some))).collect()
}

/// The nodes that `links` join, as islands. Islands and their nodes are in rising order, and a node
/// with no link is in none.
#[cfg(feature = "cook")]
pub(crate) fn islands(node_count: usize, links: impl Iterator<Item = [u32; 2]>) -> Vec<Vec<u32>> {
    let mut sets = Sets::default();
    sets.reset(node_count);
    links.for_each(|link| sets.join(link));
    let mut islands = vec![Vec::new(); node_count];
    for node in 0..node_count as u32 {
        islands[sets.first(node) as usize].push(node);
    }
    islands.retain(|island| island.len() > 1);
    islands
}

#[cfg(all(test, feature = "cook"))]
mod tests {
    use super::*;

    #[test]
    fn a_chain_takes_two_colours_and_a_fan_one_for_each_spoke() {
        let chain: Vec<[u32; 2]> = (0..5).map(|i| [i, i + 1]).collect();
        assert_eq!(colour(6, &chain), [0, 1, 0, 1, 0]);
        let fan: Vec<[u32; 2]> = (1..=200).map(|i| [0, i]).collect();
        assert_eq!(colour(201, &fan), Vec::from_iter(0..200));
    }

    #[test]
    fn islands_hold_what_is_linked() {
        let links = [[5, 3], [0, 4], [3, 1]];
        assert_eq!(islands(6, links.into_iter()), [vec![0, 4], vec![1, 3, 5]]);
    }
}
