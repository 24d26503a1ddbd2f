//! A shape that is some of a compound's parts. It shares the compound's children and tree, so it can
//! become any other choice of them without building or allocating anything.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Kind, Shape};
use crate::math::Bounds;

#[derive(Clone, Debug)]
pub(super) struct Selection {
    /// A bit for each part.
    words: Box<[u64]>,
    pub count: usize,
    pub bounds: Bounds,
    /// That of the compound.
    whole_hash: u64,
}

impl Selection {
    #[inline]
    pub fn has(&self, part: u32) -> bool {
        self.words[part as usize / 64] >> (part % 64) & 1 != 0
    }

    pub fn parts(&self) -> impl Iterator<Item = u32> + Clone {
        (0..).step_by(64).zip(&self.words).flat_map(|(first, &word): (u32, &u64)| {
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&word| word != 0).map(move |word| first + word.trailing_zeros())
        })
    }
}

impl Shape {
    /// A copy of a compound, on which [`Shape::select`] must be called before it is used.
    pub(crate) fn selector(&self) -> Self {
        let mut kind = self.kind.clone();
        if let Kind::Compound(compound) = &mut kind {
            let words = vec![0; self.part_count().div_ceil(64)].into();
            let (bounds, whole_hash) = (self.bounds, self.content_hash);
            compound.selection = Some(Selection { words, count: 0, bounds, whole_hash });
        }
        Self { kind, ..*self }
    }

    /// Whether it came from [`Shape::selector`].
    pub(crate) fn is_selector(&self) -> bool {
        matches!(&self.kind, Kind::Compound(compound) if compound.selection.is_some())
    }

    /// Makes a selector consist of these parts: at least one. They keep their numbers.
    pub(crate) fn select(&mut self, parts: impl Iterator<Item = u32>) {
        let Kind::Compound(compound) = &mut self.kind else { return };
        let Some(mut selection) = compound.selection.take() else { return };
        selection.words.fill(0);
        parts.for_each(|part| selection.words[part as usize / 64] |= 1 << (part % 64));
        let boxes = selection.parts().map(|part| compound.gauge(part).bounds);
        self.bounds = boxes.fold(Bounds::of([]), |all, bounds| all.union(&bounds));
        (selection.count, selection.bounds) = (selection.parts().count(), self.bounds);
        let bytes = bytemuck::cast_slice(&selection.words);
        self.content_hash = xxh3_64_with_seed(bytes, selection.whole_hash);
        compound.selection = Some(selection);
        self.inner_radius = self.kind.inner_radius();
    }
}
