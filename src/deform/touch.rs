//! Contacts at places between particles, one at a time.

use glam::Vec3;

use super::Mount;
use crate::simd::Point;
use crate::xpbd::TINY;

/// How fast old overlap between cloths is undone, in m/s.
pub(super) const RECOVERY: f32 = 0.5;
/// The same for a face in something rigid.
const FACE_RECOVERY: f32 = 0.02;
/// A place with less of its weight on free particles is not pushed: they would be flung.
const LEAST_SHARE: f32 = 0.25;

/// A weighted sum of particles: one of them, or a point of an edge or a face.
#[derive(Clone, Copy)]
pub(super) struct Place<const N: usize> {
    pub particles: [u32; N],
    pub weights: [f32; N],
}

impl Place<1> {
    #[inline]
    pub fn at(particle: usize) -> Self {
        Self { particles: [particle as u32], weights: [1.0] }
    }
}

impl<const N: usize> Place<N> {
    #[inline]
    pub fn of(&self, points: &[Point]) -> Vec3 {
        (0..N).map(|i| points[self.particles[i] as usize].xyz() * self.weights[i]).sum()
    }

    /// Its inverse mass, if it can be moved.
    #[inline]
    fn mobility(&self, inverse_masses: &[f32]) -> Option<f32> {
        let (mut sum, mut share) = (0.0, 0.0);
        for (&particle, weight) in self.particles.iter().zip(self.weights) {
            let w = inverse_masses[particle as usize];
            sum += w * weight * weight;
            share += if w > 0.0 { weight } else { 0.0 };
        }
        (share >= LEAST_SHARE).then_some(sum)
    }

    #[inline]
    fn push(&self, points: &mut [Point], inverse_masses: &[f32], impulse: Vec3) {
        for (&particle, weight) in self.particles.iter().zip(self.weights) {
            let particle = particle as usize;
            points[particle] += (impulse * (weight * inverse_masses[particle])).into();
        }
    }
}

/// Where a place is in something.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub normal: Vec3,
    pub depth: f32,
    /// How far that thing's surface moved in the substep.
    pub motion: Vec3,
}

/// The part of a relative motion that friction undoes, under a push of `pressed` along `normal`.
#[inline]
fn grip(relative: Vec3, normal: Vec3, pressed: f32, friction: f32) -> Vec3 {
    let slip = relative - normal * relative.dot(normal);
    slip * (friction * pressed / (slip.length() + TINY)).min(1.0)
}

/// Particles in the middle of a substep. What moves them now also becomes their velocity.
pub(crate) struct Moving<'a> {
    pub positions: &'a mut [Point],
    /// As the substep began.
    pub previous: &'a [Point],
    pub inverse_masses: &'a [f32],
    pub h: f32,
    pub friction: f32,
}

impl Moving<'_> {
    /// Only this substep's approach is undone at once, and older overlap at [`RECOVERY`].
    #[inline]
    pub(super) fn part<const N: usize>(&mut self, place: Place<N>, touch: Touch) {
        let Some(mobility) = place.mobility(self.inverse_masses) else { return };
        let relative = place.of(self.positions) - place.of(self.previous) - touch.motion;
        let pressed = touch.depth.min(RECOVERY * self.h - relative.dot(touch.normal));
        if pressed > 0.0 {
            let push =
                touch.normal * pressed - grip(relative, touch.normal, pressed, self.friction);
            place.push(self.positions, self.inverse_masses, push * (1.0 / mobility));
        }
    }
}

/// Particles at the end of a substep, whose positions and velocities are corrected apart.
pub(crate) struct Arrived<'a> {
    pub positions: &'a mut [Point],
    pub velocities: &'a mut [Point],
    /// As the substep began.
    pub previous: &'a [Point],
    /// In 1/kg, for each particle and no padding.
    pub inverse_masses: &'a [f32],
    pub h: f32,
    pub thickness: f32,
    pub friction: f32,
    pub restitution: f32,
}

impl Arrived<'_> {
    /// The height to hold an edge or a face at that should be at `wanted`, and began the substep at
    /// `was`. A pin may hold it inside a body for good, and pushing it out would then shake the cloth.
    #[inline]
    pub(super) fn eased(&self, corners: &[u32], wanted: f32, was: f32) -> f32 {
        let is_free = corners.iter().all(|&corner| self.inverse_masses[corner as usize] > 0.0);
        wanted.min(if is_free { was + FACE_RECOVERY * self.h } else { was })
    }

    /// As [`Contact::resolve`](super::contact::Contact::resolve) does, with the reaction on a body.
    #[inline]
    pub(super) fn resolve<const N: usize>(
        &mut self,
        place: Place<N>,
        Touch { normal, mut depth, mut motion }: Touch,
        mount: Option<&mut Mount>,
    ) {
        let Some(own) = place.mobility(self.inverse_masses) else { return };
        let (point, mount) = (place.of(self.positions), mount.filter(|mount| mount.yields()));
        if let Some([shift, gain]) = mount.as_ref().map(|mount| mount.yielded_at(point)) {
            (depth, motion) = (depth + normal.dot(shift), motion + gain * self.h);
        }
        if depth <= 0.0 {
            return;
        }
        let relative = place.of(self.velocities) * self.h - motion;
        let approach = (-relative.dot(normal)).max(0.0);
        let pressed = match self.restitution > 0.0 {
            true => approach + approach * self.restitution,
            false => depth.min(approach),
        };
        let grip = grip(relative, normal, pressed, self.friction);
        let impulse = |way: Vec3| {
            way / (own + mount.as_ref().map_or(0.0, |mount| mount.mobility_at(point, way)))
        };
        let (shove, kick) =
            (impulse(normal * depth - grip), impulse(normal * pressed - grip) / self.h);
        place.push(self.positions, self.inverse_masses, shove);
        place.push(self.velocities, self.inverse_masses, kick);
        if let Some(mount) = mount {
            mount.push(point, -shove, -kick);
        }
    }

    /// Brings a particle of inverse mass `w` and a point of a mount's frame together.
    pub fn join(&mut self, particle: usize, w: f32, mount: &mut Mount, local: Vec3) {
        let target = mount.place_of(local);
        let way = target - self.positions[particle].xyz();
        let shove = way / (w + mount.mobility_at(target, way));
        self.positions[particle] += (shove * w).into();
        self.velocities[particle] += (shove * (w / self.h)).into();
        mount.push(target, -shove, -shove / self.h);
    }
}
