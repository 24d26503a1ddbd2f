//! Sorts that take little code. The standard library's adds about 6 kB for each use.

use std::cmp::Ordering;

pub(crate) trait Arrange<T> {
    /// A heapsort, for the short lists of a step. It does not allocate, and is not stable.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    /// A stable sort, for what is in no hurry. All uses share one copy of the code. It allocates.
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }
}

impl<T> Arrange<T> for [T] {
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if self.is_sorted_by_key(&key) {
            return;
        }
        // The first turns build the heap, and the rest each move its top to the end.
        let count = self.len();
        for turn in (0..count + count / 2).rev() {
            if turn < count {
                self.swap(0, turn);
            }
            let (heap, mut parent) = (&mut self[..turn.min(count)], turn.saturating_sub(count));
            while let Some(left) = heap.get(2 * parent + 1) {
                let goes_right = heap.get(2 * parent + 2).is_some_and(|it| key(left) < key(it));
                let child = 2 * parent + 1 + usize::from(goes_right);
                if key(&heap[parent]) >= key(&heap[child]) {
                    break;
                }
                heap.swap(parent, child);
                parent = child;
            }
        }
    }

    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }
}

/// What each place in turn must be swapped with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = merge_sorted(count, compare);
    for place in 0..count {
        // What was at an earlier place has been swapped away.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

/// The indices below `count` in order, with equals as they came.
fn merge_sorted(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let (mut runs, mut merged) = (Vec::from_iter(0..count), vec![0; count]);
    let mut width = 1;
    while width < count {
        for (pair, out) in runs.chunks(2 * width).zip(merged.chunks_mut(2 * width)) {
            let (mut left, mut right) = (0, width);
            for slot in out {
                let from_right = left == width
                    || (right < pair.len() && compare(pair[right], pair[left]).is_lt());
                let next = if from_right { &mut right } else { &mut left };
                *slot = pair[*next];
                *next += 1;
            }
        }
        std::mem::swap(&mut runs, &mut merged);
        width *= 2;
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort() {
        for count in 0..60 {
            let mut ours = Vec::from_iter((0..count).map(|index| (index * 37 % 11, index)));
            let mut theirs = ours.clone();
            ours.arrange_by_key(|it| it.0);
            theirs.sort_by_key(|it| it.0);
            assert_eq!(ours, theirs);
        }
    }

    #[test]
    fn the_heapsort_orders_any_length() {
        for count in 0..60 {
            let mut ours = Vec::from_iter((0..count).map(|index| (index * 37 % 11, index)));
            let mut theirs = ours.clone();
            ours.order_by_key(|&it| it);
            theirs.sort();
            assert_eq!(ours, theirs);
        }
    }
}
