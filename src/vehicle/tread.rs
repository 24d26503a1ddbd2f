//! Tyres: from slip to force, a batch at a time.
//!
//! A tread is a damped spring in series with a slider, which gives way by the slip that the tyre's
//! curve asks for the force. Rolling, it settles on that curve. At rest the slider is locked, so a
//! parked vehicle hangs on springs and cannot creep. Pairs are [along, across to the left].

use std::array::from_fn;
use std::f32::consts::{FRAC_PI_2, PI};

use bytemuck::Zeroable;

use super::batch::{Each, lanes_in};
use super::tyre::CRAWL;
use super::{Grip, Tyre, Wheel};
use crate::simd::Lanes;

/// A tread's natural frequency, in radians an interval, and its damping ratio. They are as high as
/// forces that are held for an interval allow, with the suspension acting on the same body.
const FREQUENCY: f32 = 0.33;
const DAMPING_RATIO: f32 = 0.5;
/// The share of a change in force that goes into the spring in an interval.
const SPRINGINESS: f32 = FREQUENCY / (FREQUENCY + 2.0 * DAMPING_RATIO);
/// Below this share of the slip at which it would peak, every curve is a straight line.
const STRAIGHT: f32 = 0.01;
/// What a tyre's resting load is taken under, in m/s².
const STANDARD_GRAVITY: f32 = 9.81;
/// A tyre with less load × friction than this, in N, has no force.
const MIN_GRIP: f32 = 1e-9;

/// The [`Tyre`]s of a batch.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Tyres {
    grips: [Grips; 2],
    pub rolling_resistance: Each,
    load_sensitivity: Each,
    per_resting_load: Each,
}

/// Their [`Grip`]s in one direction.
#[derive(Clone, Copy, Zeroable)]
struct Grips {
    stiffness: Each,
    friction: Each,
    /// Zero where it is not the Magic Formula.
    shape: Each,
    curvature: Each,
    /// A mask.
    linear: Each,
    /// A bit for each lane that has a curve of points.
    plotted: u32,
}

/// Their [`Tread`](super::tyre::Tread)s.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Treads {
    pub strain: [Each; 2],
    pub sliding: [Each; 2],
}

/// Where they meet the ground.
pub(super) struct Patch {
    /// In N.
    pub load: Each,
    /// The surface's coefficient.
    pub friction: Each,
    /// Of the hub over the ground, in m/s.
    pub velocity: [Each; 2],
    /// Spin × radius.
    pub rim_speed: Each,
    /// The mass that the tread may act on as if it were alone, over the interval, in kg/s.
    pub impedance: Each,
}

/// Their forces over an interval, as the wheels' spins at its end will have them.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Response {
    /// If the spin does not change, and friction has no limit.
    pub force: [Each; 2],
    /// What each m/s more of rim speed adds along it.
    pub gain: Each,
    /// The semi-axes of the ellipse that friction allows.
    peak: [Each; 2],
}

impl Grips {
    #[inline]
    fn set(&mut self, lane: usize, grip: &Grip) {
        let (stiffness, friction) = grip.scale();
        let (shape, curvature) = match *grip {
            Grip::Magic { shape, curvature, .. } => (shape, curvature),
            _ => (0.0, 0.0),
        };
        self.stiffness.set(lane, stiffness);
        self.friction.set(lane, friction);
        self.shape.set(lane, shape);
        self.curvature.set(lane, curvature);
        self.linear.set_mask(lane, matches!(grip, Grip::Linear { .. }));
        self.plotted |= u32::from(matches!(grip, Grip::Curve(_))) << lane;
    }

    /// The share of its first slope's force that it gives at a slip, which is 1 where that slope
    /// reaches the peak. `grip` gives a lane's settings.
    #[inline(always)]
    fn secant<'a>(&self, slip: Each, grip: impl Fn(usize) -> &'a Grip) -> Each {
        let (one, mut x) = (Each::splat(1.0), slip / self.shape);
        if Each::zero().lt(self.curvature.abs()).any() {
            x = x - self.curvature * (x - arctangent(x));
        }
        let level = self.linear.select(slip.min(one), sine(self.shape * arctangent(x)));
        let mut secant = level / slip;
        for lane in lanes_in(self.plotted) {
            if let Grip::Curve(curve) = grip(lane) {
                let level = slip.get(lane) * self.friction.get(lane);
                secant.set(lane, curve.at(level / self.stiffness.get(lane)) / level);
            }
        }
        slip.lt(Each::splat(STRAIGHT)).select(one, secant)
    }
}

impl Tyres {
    #[inline]
    pub fn set(&mut self, lane: usize, tyre: &Tyre, sprung_mass: f32) {
        self.grips[0].set(lane, &tyre.along);
        self.grips[1].set(lane, &tyre.across);
        self.rolling_resistance.set(lane, tyre.rolling_resistance);
        self.load_sensitivity.set(lane, tyre.load_sensitivity);
        self.per_resting_load.set(lane, 1.0 / (sprung_mass * STANDARD_GRAVITY));
    }

    /// The two slips combine by their length, each in units of where it would peak (Pacejka, "Tyre
    /// and Vehicle Dynamics", the similarity method). `wheels` are the batch's.
    #[inline(always)]
    pub fn respond(&self, wheels: &[Wheel], treads: &Treads, patch: &Patch) -> Response {
        let (all, zero, one) = (Each::splat, Each::zero(), Each::splat(1.0));
        let overload = (patch.load * self.per_resting_load - one).max(zero);
        let load = patch.load / (one + self.load_sensitivity * overload);
        let slope = self.grips.each_ref().map(|it| it.stiffness * it.linear.select(one, load));
        let peak = self.grips.each_ref().map(|it| it.friction * load * patch.friction);

        let rolling = patch.velocity[0].abs().max(patch.rim_speed.abs());
        let (sliding, pace) = (sliding(patch.rim_speed, patch.velocity), rolling.max(all(CRAWL)));
        // The spin was solved for the hub's last velocity, and lags the new one by an interval.
        let along = treads.sliding[0] * slope[0] / (pace * peak[0]);
        let across = sliding[1] * slope[1] / (pace * peak[1]);
        let slip = (along * along + across * across).sqrt();
        let stiffness = [
            slope[0] * self.grips[0].secant(slip, |lane| &wheels[lane].tyre.along),
            slope[1] * self.grips[1].secant(slip, |lane| &wheels[lane].tyre.across),
        ];

        let firmness = patch.impedance * all(FREQUENCY * (FREQUENCY + 2.0 * DAMPING_RATIO));
        let held = stiffness.map(|it| it / (it + firmness * rolling + all(f32::MIN_POSITIVE)));
        let grips = all(MIN_GRIP).lt(patch.load * patch.friction);
        Response {
            force: from_fn(|i| grips & ((treads.strain[i] + sliding[i] * firmness) * held[i])),
            gain: grips & (firmness * held[0]),
            peak,
        }
    }
}

impl Response {
    /// The forces after a change of rim speed, and the mask of those that friction cut short.
    #[inline(always)]
    pub fn after(&self, change: Each) -> ([Each; 2], Each) {
        let force = [self.force[0] + self.gain * change, self.force[1]];
        let (along, across) = (force[0] / self.peak[0], force[1] / self.peak[1]);
        let usage = along * along + across * across;
        // With no grip that is not a number, and so not above 1.
        let cut = Each::splat(1.0).lt(usage);
        (if cut.any() { force.map(|it| cut.select(it / usage.sqrt(), it)) } else { force }, cut)
    }
}

impl Treads {
    /// Ends an interval under a force, and eases those that are not `down`. `pace` is that
    /// interval's share of the longest.
    #[inline(always)]
    pub fn bear(&mut self, down: Each, force: [Each; 2], sliding: [Each; 2], pace: f32) {
        for axis in 0..2 {
            let (strain, share) = (self.strain[axis], Each::splat(SPRINGINESS * pace));
            self.strain[axis] = down & (strain + (force[axis] - strain) * share).flush();
            self.sliding[axis] = down & sliding[axis].flush();
        }
    }
}

/// How fast the ground passes a tread, from the velocity of its hub.
#[inline(always)]
pub(super) fn sliding(rim_speed: Each, velocity: [Each; 2]) -> [Each; 2] {
    [rim_speed - velocity[0], Each::zero() - velocity[1]]
}

/// For an x from 0, to 2e-5 (Abramowitz and Stegun 4.4.47).
#[inline(always)]
fn arctangent(x: Each) -> Each {
    let (all, steep) = (Each::splat, Each::splat(1.0).lt(x));
    let t = steep.select(all(1.0) / x, x);
    let s = t * t;
    let high = all(0.180_141) + s * (all(0.020_835_1) * s - all(0.085_133));
    let angle = t * ((all(0.999_866) - all(0.330_299_5) * s) + s * s * high);
    steep.select(all(FRAC_PI_2) - angle, angle)
}

/// For an x from 0 to π, to 2e-4, by Taylor's series.
#[inline(always)]
fn sine(x: Each) -> Each {
    let (all, t) = (Each::splat, x.min(Each::splat(PI) - x));
    let s = t * t;
    t * ((all(1.0) - s * all(1.0 / 6.0)) + s * s * (all(1.0 / 120.0) - s * all(1.0 / 5040.0)))
}
