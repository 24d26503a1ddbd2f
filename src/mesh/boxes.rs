//! A tree of boxes in doubles, built once.

use glam::DVec3;

/// A box aligned with the axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub min: DVec3,
    pub max: DVec3,
}

impl Extent {
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        let empty = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        points.into_iter().fold(empty, |b, p| Self { min: b.min.min(p), max: b.max.max(p) })
    }

    pub fn around(boxes: impl IntoIterator<Item = Self>) -> Self {
        let join = |a: Self, b: Self| Self { min: a.min.min(b.min), max: a.max.max(b.max) };
        boxes.into_iter().fold(Self::of([]), join)
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    pub fn centre(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn meets(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn distance_squared(&self, point: DVec3) -> f64 {
        (self.min - point).max(point - self.max).max(DVec3::ZERO).length_squared()
    }
}

/// Each node is a run of the items, halved at its median.
#[derive(Debug)]
pub(crate) struct BoxTree {
    items: Vec<(Extent, u32)>,
    /// The box of each run of two or more, at the index where its second half begins.
    nodes: Vec<Extent>,
}

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = Extent>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().zip(0..).collect();
        let mut nodes = vec![Extent::of([]); items.len()];
        Self::build(&mut items, &mut nodes);
        Self { items, nodes }
    }

    fn build(items: &mut [(Extent, u32)], nodes: &mut [Extent]) {
        if items.len() < 2 {
            return;
        }
        let half = items.len() / 2;
        nodes[half] = Extent::around(items.iter().map(|item| item.0));
        let axis = Extent::of(items.iter().map(|item| item.0.centre())).size().max_position();
        let key = |item: &(Extent, u32)| item.0.min[axis] + item.0.max[axis] + 0.0;
        items.select_nth_unstable_by(half, |a, b| key(a).total_cmp(&key(b)).then(a.1.cmp(&b.1)));
        Self::build(&mut items[..half], &mut nodes[..half]);
        Self::build(&mut items[half..], &mut nodes[half..]);
    }

    /// The items' numbers, in an order in which each half of any node lies together.
    pub fn order(&self) -> impl Iterator<Item = u32> {
        self.items.iter().map(|item| item.1)
    }

    /// Visits each item whose box meets `bounds`.
    pub fn overlap(&self, bounds: &Extent, mut visit: impl FnMut(u32)) {
        self.descend([0, self.items.len()], None, &mut |extent, item| {
            let meets = extent.meets(bounds);
            item.filter(|_| meets).map(&mut visit);
            meets
        });
    }

    /// Offers nodes and items, the nearer to a point first. A node is entered if `enter` says so.
    pub fn walk(&self, near: DVec3, mut enter: impl FnMut(&Extent, Option<u32>) -> bool) {
        self.descend([0, self.items.len()], Some(near), &mut enter);
    }

    fn extent(&self, [start, end]: [usize; 2]) -> &Extent {
        if end - start == 1 { &self.items[start].0 } else { &self.nodes[start.midpoint(end)] }
    }

    fn descend(
        &self,
        run @ [start, end]: [usize; 2],
        near: Option<DVec3>,
        enter: &mut impl FnMut(&Extent, Option<u32>) -> bool,
    ) {
        if end - start == 1 {
            enter(self.extent(run), Some(self.items[start].1));
        } else if end > start && enter(self.extent(run), None) {
            let mut halves = [[start, start.midpoint(end)], [start.midpoint(end), end]];
            let distances = near.map(|p| halves.map(|half| self.extent(half).distance_squared(p)));
            if distances.is_some_and(|[first, second]| second < first) {
                halves.reverse();
            }
            halves.into_iter().for_each(|half| self.descend(half, near, enter));
        }
    }
}
