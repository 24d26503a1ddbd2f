//! A cloth against itself: particles keep apart, by enough that none fits between others.
//!
//! The pairs that may meet in the rest of the frame are listed from their velocities, and listed
//! again once a particle has strayed from that forecast.

use glam::Vec3;

use super::clusters::{Clusters, bits};
use super::pairs::{Pair, Pairs, Part};
use super::{CLUSTER, Moving};
use crate::math::Bounds;
use crate::simd::{Kernel, Lanes, Point, Simd, Vector};
use crate::xpbd::{Layout, Solo};

/// Particles that are nearer at rest than this many times their distance are neighbours.
const NEIGHBOURS: f32 = 1.5;
/// A pair is listed if it may come within this share of each one's distance, added up.
const REACH: f32 = 0.65;
/// How far a particle may stray from the forecast, as a share of its distance.
const MAX_STRAY: f32 = 0.4;
/// How far one may move against the cloth as a whole in a substep, as a share of its distance.
const MAX_STRIDE: f32 = 0.5;
/// The furthest ahead that a forecast looks, in seconds.
const HORIZON: f32 = 1.0 / 60.0;

/// A cluster, a field at a time.
#[derive(Clone, Copy, Debug, Default)]
struct Forecast {
    /// Half way through, and the way to there. Both leave out the motion of the whole.
    middle: [[f32; CLUSTER]; 3],
    way: [[f32; CLUSTER]; 3],
    rest: [[f32; CLUSTER]; 3],
    /// Half of each one's distance, with the margin.
    reach: [f32; CLUSTER],
}

/// A cloth's particles as a substep begins.
pub(crate) struct Swarm<'a> {
    /// Both are padded to whole clusters.
    pub positions: &'a [Point],
    pub velocities: &'a mut [Point],
    /// For each particle. The first `free_count` have velocities.
    pub inverse_masses: &'a [f32],
    pub free_count: usize,
    /// At rest, in units of `scale` metres.
    pub rest: &'a [Vec3],
    pub scale: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Folds {
    /// How far each particle keeps from others.
    distances: Vec<f32>,
    listed: Vec<Pair>,
    pairs: Pairs,
    forecasts: Vec<Forecast>,
    clusters: Clusters,
    /// The clusters whose boxes meet.
    meetings: Vec<[usize; 2]>,
    /// The forecast's velocity of the whole, its age, and how far it looks.
    drift: Vec3,
    age: f32,
    span: f32,
}

impl Folds {
    /// Begins a frame.
    pub fn begin(&mut self, distances: impl Iterator<Item = f32>) {
        self.distances.clear();
        self.distances.extend(distances);
        self.span = 0.0;
    }

    /// Begins a substep of `h` seconds, with `left` of the frame to go.
    pub fn prepare(&mut self, swarm: &mut Swarm<'_>, [h, left]: [f32; 2], simd: Simd) {
        let is_due = self.age + 0.5 * h > self.span;
        let [has_strayed, is_too_fast] =
            if is_due { [true; 2] } else { simd.run(Check(self, swarm, h)) };
        if has_strayed {
            let free = &swarm.velocities[..swarm.free_count];
            self.drift = free.iter().map(|it| it.xyz()).sum::<Vec3>() / free.len().max(1) as f32;
        }
        if has_strayed || is_too_fast {
            self.cap_speeds(&mut swarm.velocities[..swarm.free_count], h);
        }
        if has_strayed {
            (self.age, self.span) = (0.0, left.min(HORIZON).max(h));
            self.forecast(swarm);
            self.meetings.clear();
            self.clusters.each_pair(&mut |first, second| self.meetings.push([first, second]));
            simd.run(List(self));
            self.pairs.set(&self.listed, swarm.inverse_masses);
        }
        self.age += h;
    }

    /// Pushes apart the pairs that are too near.
    pub fn part(&mut self, particles: &mut Moving<'_>, simd: Simd) {
        simd.run(Part(&mut self.pairs, particles));
    }

    fn cap_speeds(&self, velocities: &mut [Point], h: f32) {
        let per_distance = MAX_STRIDE / h;
        for (velocity, distance) in velocities.iter_mut().zip(&self.distances) {
            let (own, most) = (velocity.xyz() - self.drift, per_distance * distance);
            if own.length_squared() > most * most {
                *velocity = (self.drift + own * (most / own.length())).into();
            }
        }
    }

    fn forecast(&mut self, swarm: &Swarm<'_>) {
        self.forecasts.clear();
        self.clusters.fit(self.distances.chunks(CLUSTER).enumerate().map(
            |(cluster, distances)| {
                // Padding reaches nothing.
                let mut forecast = Forecast { reach: [f32::NAN; CLUSTER], ..Forecast::default() };
                let mut bounds = Bounds::of([]);
                for (lane, distance) in distances.iter().enumerate() {
                    let particle = cluster * CLUSTER + lane;
                    let time = if particle < swarm.free_count { 0.5 * self.span } else { 0.0 };
                    let way = (swarm.velocities[particle].xyz() - self.drift) * time;
                    let (middle, reach) = (swarm.positions[particle].xyz() + way, REACH * distance);
                    for axis in 0..3 {
                        forecast.rest[axis][lane] = swarm.rest[particle][axis] * swarm.scale;
                        (forecast.middle[axis][lane], forecast.way[axis][lane]) =
                            (middle[axis], way[axis]);
                    }
                    forecast.reach[lane] = reach;
                    let half = way.abs() + reach;
                    bounds = bounds.union(&Bounds { min: middle - half, max: middle + half });
                }
                self.forecasts.push(forecast);
                bounds
            },
        ));
    }
}

/// Lists the pairs of particles that may meet, in each two clusters that may.
struct List<'a>(&'a mut Folds);

impl Kernel for List<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Folds { listed, forecasts, clusters, meetings, distances, .. } = self.0;
        listed.clear();
        for &[first, second] in meetings.iter() {
            let (own, other) = (&forecasts[first], &forecasts[second]);
            for lane in bits(own.meeting::<L>(clusters.bounds(second))) {
                let later = if first == second { u32::MAX << (lane + 1) } else { u32::MAX };
                for other_lane in bits(other.passing::<L>(own, lane) & later) {
                    let [a, b] = [first * CLUSTER + lane, second * CLUSTER + other_lane];
                    listed.push(Pair {
                        particles: [a as u32, b as u32],
                        distance: 0.5 * (distances[a] + distances[b]),
                    });
                }
            }
        }
    }
}

/// Whether any particle has strayed from the forecast, and whether any is too fast for a substep.
struct Check<'a, 'b>(&'a Folds, &'a Swarm<'b>, f32);

impl Kernel for Check<'_, '_> {
    type Output = [bool; 2];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [bool; 2] {
        let Self(Folds { forecasts, drift, age, span, .. }, swarm, h) = self;
        let (time, carried) = (L::splat(2.0 * age / span - 1.0), Vector::splat(drift * age));
        let (mut strayed, mut fast) = (false, false);
        for (cluster, Forecast { middle, way, reach, .. }) in forecasts.iter().enumerate() {
            for step in 0..CLUSTER / L::WIDTH {
                let (lane, first) = (step * L::WIDTH, cluster * CLUSTER + step * L::WIDTH);
                let expected = row::<L>(middle, lane) + row(way, lane) * time + carried;
                let reach = L::load(&reach[lane..]);
                let (stray, speed) =
                    (reach * L::splat(MAX_STRAY / REACH), reach * L::splat(MAX_STRIDE / REACH / h));
                let position = Solo::<L>::load(&swarm.positions[first..]);
                let velocity = Solo::<L>::load(&swarm.velocities[first..]) - Vector::splat(*drift);
                strayed |= (stray * stray).lt((position - expected).length_squared()).any();
                fast |= (speed * speed).lt(velocity.length_squared()).any();
            }
        }
        [strayed, fast]
    }
}

#[inline(always)]
fn row<L: Lanes>([x, y, z]: &[[f32; CLUSTER]; 3], lane: usize) -> Vector<L> {
    Vector::new(L::load(&x[lane..]), L::load(&y[lane..]), L::load(&z[lane..]))
}

impl Forecast {
    /// The bits of those whose ways may touch a box.
    #[inline(always)]
    fn meeting<L: Lanes>(&self, bounds: &Bounds) -> u32 {
        let mut bits = 0;
        for step in 0..CLUSTER / L::WIDTH {
            let lane = step * L::WIDTH;
            let (middle, way, reach) = (
                row::<L>(&self.middle, lane),
                row::<L>(&self.way, lane),
                L::load(&self.reach[lane..]),
            );
            let half = Vector::new(way.x.abs(), way.y.abs(), way.z.abs()) + Vector::uniform(reach);
            let meets = (middle - half).below(Vector::splat(bounds.max))
                & Vector::splat(bounds.min).below(middle + half);
            bits |= meets.bits() << lane;
        }
        bits
    }

    /// The bits of those that may come within reach of one of another cluster, and are no neighbours of it.
    #[inline(always)]
    fn passing<L: Lanes>(&self, other: &Self, one: usize) -> u32 {
        let [middle, way, rest] = [&other.middle, &other.way, &other.rest];
        let middle = Vector::splat(Vec3::new(middle[0][one], middle[1][one], middle[2][one]));
        let way = Vector::splat(Vec3::new(way[0][one], way[1][one], way[2][one]));
        let rest = Vector::splat(Vec3::new(rest[0][one], rest[1][one], rest[2][one]));
        let mut bits = 0;
        for step in 0..CLUSTER / L::WIDTH {
            let lane = step * L::WIDTH;
            let reach = L::load(&self.reach[lane..]) + L::splat(other.reach[one]);
            let far = reach + (row::<L>(&self.way, lane) - way).length();
            let near = reach * L::splat(0.5 * NEIGHBOURS / REACH);
            let meets = (row::<L>(&self.middle, lane) - middle).length_squared().lt(far * far);
            let is_stranger =
                (near * near).lt((row::<L>(&self.rest, lane) - rest).length_squared());
            bits |= (meets & is_stranger).bits() << lane;
        }
        bits
    }
}
