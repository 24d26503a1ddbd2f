//! Reading a cloth, vertex by vertex.

use either::Either;
use glam::{DVec3, Mat3, Vec3};

use super::{Cloth, Tie};
use crate::error::{Result, check_range};
use crate::math::Bounds;
use crate::simd::Point;

/// A cloth at one moment, with the vertices of its render mesh, in their order.
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    cloth: &'a Cloth,
    /// The cloth's, held here so that a write through a raw pointer does not force a reload.
    shown: &'a [Point],
    /// How much of the frame before to take.
    lag: f32,
}

impl Cloth {
    /// The cloth between its last two steps: a `blend` of 1 is the last, and 0 the one before.
    pub fn surface(&self, blend: f32) -> Result<Surface<'_>> {
        check_range("blend", blend, 0.0..=1.0)?;
        Ok(Surface { cloth: self, shown: &self.shown, lag: 1.0 - blend })
    }
}

impl<'a> Surface<'a> {
    /// A point near the cloth, from which [`Surface::offsets`] are measured.
    pub fn origin(&self) -> DVec3 {
        self.cloth.origin + (self.cloth.origin_before - self.cloth.origin) * f64::from(self.lag)
    }

    /// Each vertex, from [`Surface::origin`].
    pub fn offsets(self) -> impl ExactSizeIterator<Item = Vec3> + 'a {
        // Vertex order jumps about, which no prefetcher follows. A straight run through is quicker.
        std::hint::black_box(
            self.shown.iter().step_by(4).fold(0, |bits, point| bits | point.0[0].to_bits()),
        );
        let scale = self.cloth.settings.scale;
        match self.framed(move |tie, origin, axes| origin + axes * (tie.offset * scale)) {
            Some(bound) => Either::Left(bound),
            None => Either::Right(
                self.cloth
                    .asset
                    .data()
                    .vertex_particles
                    .iter()
                    .map(move |&index| self.particle(index)),
            ),
        }
    }

    /// Each particle, from [`Surface::origin`].
    pub fn particles(self) -> impl ExactSizeIterator<Item = Vec3> + 'a {
        (0..self.cloth.asset.particle_count() as u32).map(move |index| self.particle(index))
    }

    /// Each vertex in world space.
    pub fn positions(self) -> impl ExactSizeIterator<Item = DVec3> + 'a {
        let origin = self.origin();
        self.offsets().map(move |offset| origin + offset.as_dvec3())
    }

    /// The box around [`Surface::offsets`].
    pub fn bounds(self) -> Bounds {
        if self.cloth.asset.data().binding.is_some() {
            Bounds::of(self.offsets())
        } else {
            Bounds::of(self.particles())
        }
    }

    /// Each vertex's unit normal: as the render mesh gave it, or else smooth across seams and on the
    /// side that its triangles face.
    pub fn normals(self) -> impl ExactSizeIterator<Item = Vec3> + 'a {
        if let Some(bound) = self.framed(|tie, _, axes| axes * tie.normal) {
            return Either::Left(bound);
        }
        let (data, sums) = (self.cloth.asset.data(), self.normal_sums());
        Either::Right(data.vertex_particles.iter().zip(&data.vertex_flips).map(
            move |(&particle, &flip)| {
                let normal = sums.get(particle).normalize_or(data.up);
                if flip { -normal } else { normal }
            },
        ))
    }

    /// Each vertex's unit tangent: as the render mesh gave it, or else any that is square to the normal.
    pub fn tangents(self) -> impl ExactSizeIterator<Item = Vec3> + 'a {
        match self.framed(|tie, _, axes| axes * tie.tangent) {
            Some(bound) => Either::Left(bound),
            None => Either::Right(self.normals().map(|normal| normal.any_orthonormal_vector())),
        }
    }

    /// What `of` makes of each tie and its frame, if a mesh is bound to the cloth.
    fn framed(
        self,
        of: impl Fn(&Tie, Vec3, Mat3) -> Vec3 + 'a,
    ) -> Option<impl ExactSizeIterator<Item = Vec3> + 'a> {
        let binding = self.cloth.asset.data().binding.as_ref()?;
        let mut normals = self.normal_sums();
        normals.points.iter_mut().for_each(|sum| *sum = sum.xyz().normalize_or_zero().into());
        Some(binding.vertices.iter().map(move |tie| {
            let (origin, axes) = tie.frame(|it| self.particle(it), |it| normals.get(it));
            of(tie, origin, axes)
        }))
    }

    fn normal_sums(self) -> Borrowed<'a> {
        let mut sums = Borrowed::take(self.cloth);
        self.cloth.asset.sum_normals_of(|index| self.particle(index), &mut sums.points);
        sums
    }

    #[inline]
    fn particle(&self, index: u32) -> Vec3 {
        let now = self.shown[index as usize].xyz();
        if self.lag == 0.0 {
            return now;
        }
        now + (self.cloth.shown_before[index as usize].xyz() - now) * self.lag
    }
}

/// A cloth's room for normals, given back when dropped. No lock is held meanwhile, so two reads of
/// one cloth never wait for each other.
struct Borrowed<'a> {
    cloth: &'a Cloth,
    points: Vec<Point>,
}

impl<'a> Borrowed<'a> {
    fn take(cloth: &'a Cloth) -> Self {
        Self { cloth, points: std::mem::take(&mut cloth.normals.lock()) }
    }

    fn get(&self, particle: u32) -> Vec3 {
        self.points[particle as usize].xyz()
    }
}

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        *self.cloth.normals.lock() = std::mem::take(&mut self.points);
    }
}
