//! Working memory for kernels.

use bytemuck::Pod;

/// Memory for lanes of any width, which a kernel cuts into typed slices.
#[derive(Debug, Default)]
pub(crate) struct Scratch(Vec<CacheLine>);

#[derive(Clone, Copy, Debug, Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

impl Scratch {
    /// The bytes that a slice of `count` takes from an [`Arena`].
    pub const fn footprint<T>(count: usize) -> usize {
        (count * size_of::<T>()).next_multiple_of(size_of::<CacheLine>())
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Grows to at least `bytes`.
    pub fn reserve(&mut self, bytes: usize) {
        let lines = bytes.div_ceil(size_of::<CacheLine>());
        if self.0.len() < lines {
            self.0 = bytemuck::zeroed_vec(lines);
        }
    }

    pub fn arena(&mut self) -> Arena<'_> {
        Arena(bytemuck::cast_slice_mut(&mut self.0))
    }
}

/// What is left of a [`Scratch`].
pub(crate) struct Arena<'a>(&'a mut [u8]);

impl<'a> Arena<'a> {
    /// A slice that holds whatever its last user left.
    pub fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        let (taken, rest) =
            std::mem::take(&mut self.0).split_at_mut(Scratch::footprint::<T>(count));
        self.0 = rest;
        bytemuck::cast_slice_mut(&mut taken[..count * size_of::<T>()])
    }
}
