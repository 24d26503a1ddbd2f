//! The two ways to fill lanes with particles.
//!
//! A kernel that is generic over [`Layout`] does the same arithmetic on each particle in both, so
//! an instance's bits do not depend on which one it gets, or on its neighbours in the lanes.

use std::marker::PhantomData;

use bytemuck::Pod;
use glam::Vec3;

use crate::simd::{Lanes, MAX_WIDTH, Point, Vector};

/// Particles that are worked on, and culled, together. Particle arrays are padded to a multiple.
pub(crate) const CHUNK: usize = 32;

/// A particle's index, stored as its [`Point`]'s byte offset to save a shift at every use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Index(u32);

impl Index {
    pub fn new(particle: u32) -> Self {
        Self(particle * size_of::<Point>() as u32)
    }

    #[inline(always)]
    fn byte_offset<Cell>(self) -> usize {
        let (offset, cell, point) = (self.0 as usize, size_of::<Cell>(), size_of::<Point>());
        if cell.is_multiple_of(point) { offset * (cell / point) } else { offset / point * cell }
    }
}

/// What the lanes hold: neighbouring particles of one instance, or one particle of many.
pub(crate) trait Layout: Copy {
    type L: Lanes;
    /// One particle in memory.
    type Cell: Pod;
    /// The particles, or constraints, that one set of lanes covers.
    const SPAN: usize;
    /// The sets of lanes in a [`CHUNK`].
    const STEPS: usize = CHUNK / Self::SPAN;

    /// The first [`Layout::SPAN`] of an asset's values, each in the lanes that it applies to.
    fn shared(values: &[f32]) -> Self::L;

    /// The lanes of one instance.
    fn lanes_of(instance: usize) -> std::ops::Range<usize>;

    /// The first [`Layout::SPAN`] particles.
    fn load(cells: &[Self::Cell]) -> Vector<Self::L>;

    fn store(cells: &mut [Self::Cell], points: Vector<Self::L>);

    /// The first [`Layout::SPAN`] of `indices`, left as they lie in memory. Such rows can be added
    /// and subtracted, which needs no transposing.
    ///
    /// # Safety
    /// The indices must lie within `cells`.
    unsafe fn gather(cells: &[Self::Cell], indices: &[Index]) -> [Self::L; 4];

    /// Adds `rows` to the first [`Layout::SPAN`] of `indices`.
    ///
    /// # Safety
    /// The indices must lie within `cells`.
    unsafe fn displace(cells: &mut [Self::Cell], indices: &[Index], rows: [Self::L; 4]);

    fn vector(rows: [Self::L; 4]) -> Vector<Self::L>;

    fn rows(vector: Vector<Self::L>) -> [Self::L; 4];

    /// The rows that scale each particle by its lane of `factor`.
    fn factor_rows(factor: Self::L) -> [Self::L; 4];

    /// Fills [`Layout::STEPS`] of `block` from a chunk of each instance.
    fn import(chunks: &[&[Point; CHUNK]], block: &mut [Vector<Self::L>]);

    fn export(block: &[Vector<Self::L>], chunks: &mut [&mut [Point; CHUNK]]);

    /// A value of each instance, in its lanes. Spare lanes repeat the first.
    #[inline(always)]
    fn each<T>(instances: &[T], value: impl Fn(&T) -> f32) -> Self::L {
        let mut lanes = Self::L::splat(value(&instances[0]));
        for (lane, instance) in instances.iter().enumerate().skip(1) {
            lanes.lanes_mut()[lane] = value(instance);
        }
        lanes
    }

    /// [`Layout::each`] for vectors.
    #[inline(always)]
    fn each_vector<T>(instances: &[T], value: impl Fn(&T) -> Vec3) -> Vector<Self::L> {
        let mut lanes = Vector::splat(value(&instances[0]));
        for (lane, instance) in instances.iter().enumerate().skip(1) {
            lanes.set(lane, value(instance));
        }
        lanes
    }

    #[inline(always)]
    fn scaled(rows: [Self::L; 4], factor: Self::L) -> [Self::L; 4] {
        let by = Self::factor_rows(factor);
        [rows[0] * by[0], rows[1] * by[1], rows[2] * by[2], rows[3] * by[3]]
    }

    #[inline(always)]
    fn sum(a: [Self::L; 4], b: [Self::L; 4]) -> [Self::L; 4] {
        [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]]
    }

    #[inline(always)]
    fn difference(a: [Self::L; 4], b: [Self::L; 4]) -> [Self::L; 4] {
        [a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]]
    }
}

/// One instance, with a particle or a constraint in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Solo<L>(PhantomData<L>);

impl<L: Lanes> Layout for Solo<L> {
    type L = L;
    type Cell = Point;
    const SPAN: usize = L::WIDTH;

    #[inline(always)]
    fn shared(values: &[f32]) -> L {
        L::load(values)
    }

    #[inline(always)]
    fn lanes_of(_: usize) -> std::ops::Range<usize> {
        0..L::WIDTH
    }

    #[inline(always)]
    fn load(cells: &[Point]) -> Vector<L> {
        let cells = &cells[..L::WIDTH];
        Vector::from_rows(L::gather(|lane| &cells[lane]))
    }

    #[inline(always)]
    fn store(cells: &mut [Point], points: Vector<L>) {
        let cells = &mut cells[..L::WIDTH];
        L::scatter(points.to_rows(), |lane, point| cells[lane] = point);
    }

    #[inline(always)]
    unsafe fn gather(cells: &[Point], indices: &[Index]) -> [L; 4] {
        // SAFETY: the caller vouches for the indices.
        L::gather(|lane| unsafe { &*cells.as_ptr().byte_add(indices[lane].byte_offset::<Point>()) })
    }

    #[inline(always)]
    unsafe fn displace(cells: &mut [Point], indices: &[Index], rows: [L; 4]) {
        let first = cells.as_mut_ptr();
        // SAFETY: the caller vouches for the indices.
        L::scatter(rows, |lane, offset| unsafe {
            *first.byte_add(indices[lane].byte_offset::<Point>()) += offset;
        });
    }

    #[inline(always)]
    fn vector(rows: [L; 4]) -> Vector<L> {
        Vector::from_rows(rows)
    }

    #[inline(always)]
    fn rows(vector: Vector<L>) -> [L; 4] {
        vector.to_rows()
    }

    #[inline(always)]
    fn factor_rows(factor: L) -> [L; 4] {
        factor.to_rows()
    }

    #[inline(always)]
    fn import(chunks: &[&[Point; CHUNK]], block: &mut [Vector<L>]) {
        for (step, points) in block[..Self::STEPS].iter_mut().enumerate() {
            *points = Self::load(&chunks[0][step * L::WIDTH..]);
        }
    }

    #[inline(always)]
    fn export(block: &[Vector<L>], chunks: &mut [&mut [Point; CHUNK]]) {
        for (step, points) in block[..Self::STEPS].iter().enumerate() {
            Self::store(&mut chunks[0][step * L::WIDTH..], *points);
        }
    }
}

/// An instance of one asset in each lane, which needs no shuffle between import and export.
#[derive(Clone, Copy)]
pub(crate) struct Packed<L>(PhantomData<L>);

impl<L: Lanes> Layout for Packed<L> {
    type L = L;
    type Cell = Vector<L>;
    const SPAN: usize = 1;

    #[inline(always)]
    fn shared(values: &[f32]) -> L {
        L::splat(values[0])
    }

    #[inline(always)]
    fn lanes_of(instance: usize) -> std::ops::Range<usize> {
        instance..instance + 1
    }

    #[inline(always)]
    fn load(cells: &[Vector<L>]) -> Vector<L> {
        cells[0]
    }

    #[inline(always)]
    fn store(cells: &mut [Vector<L>], points: Vector<L>) {
        cells[0] = points;
    }

    #[inline(always)]
    unsafe fn gather(cells: &[Vector<L>], indices: &[Index]) -> [L; 4] {
        // SAFETY: the caller vouches for the index.
        Self::rows(unsafe { *cells.as_ptr().byte_add(indices[0].byte_offset::<Vector<L>>()) })
    }

    #[inline(always)]
    unsafe fn displace(cells: &mut [Vector<L>], indices: &[Index], rows: [L; 4]) {
        // SAFETY: the caller vouches for the index.
        let cell =
            unsafe { &mut *cells.as_mut_ptr().byte_add(indices[0].byte_offset::<Vector<L>>()) };
        *cell = *cell + Self::vector(rows);
    }

    #[inline(always)]
    fn vector([x, y, z, _]: [L; 4]) -> Vector<L> {
        Vector::new(x, y, z)
    }

    #[inline(always)]
    fn rows(vector: Vector<L>) -> [L; 4] {
        [vector.x, vector.y, vector.z, L::zero()]
    }

    #[inline(always)]
    fn factor_rows(factor: L) -> [L; 4] {
        [factor; 4]
    }

    #[inline(always)]
    fn import(chunks: &[&[Point; CHUNK]], block: &mut [Vector<L>]) {
        let mut sources = [chunks[0]; MAX_WIDTH];
        sources[..chunks.len()].copy_from_slice(chunks);
        for (particle, points) in block[..CHUNK].iter_mut().enumerate() {
            *points = Vector::from_rows(L::gather(|lane| &sources[lane][particle]));
        }
    }

    #[inline(always)]
    fn export(block: &[Vector<L>], chunks: &mut [&mut [Point; CHUNK]]) {
        for (particle, points) in block[..CHUNK].iter().enumerate() {
            L::scatter(points.to_rows(), |lane, point| {
                if let Some(chunk) = chunks.get_mut(lane) {
                    chunk[particle] = point;
                }
            });
        }
    }
}
