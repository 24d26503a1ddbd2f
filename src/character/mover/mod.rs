//! One move of one character.
//!
//! It is made of sweeps, rays and overlaps alone, and asks no more of them than any engine gives.

mod ground;
mod push;
mod recover;
mod ride;
mod slide;
mod step;
mod sweep;

use glam::DVec3;

use self::slide::Slide;
use self::sweep::Touch;
use super::build::Build;
use super::instance::{Hits, Ride, State};
use super::motor::Drive;
use super::{Character, CharacterSettings, Footing, Intent, Move, Sides};
use crate::math::MAX_COORDINATE;
use crate::scene::{Among, Gathered, Hit, Scene, Vicinity, Visitor};

/// A move is made in strides of at most this share of the radius, so that it follows the same
/// ground at any speed and frame rate.
const STRIDE: f64 = 0.5;
/// A longer move than this many takes longer strides.
const MAX_STRIDES: f64 = 128.0;
/// A displacement within this sine of level has only rounding for a rise.
const LEVEL_SINE: f64 = 1e-4;
/// A surface whose normal is within this sine of level is a wall: neither ground nor ceiling.
const WALL_SINE: f64 = 0.1;

pub(super) struct Mover<'a> {
    vicinity: Vicinity<'a>,
    settings: &'a CharacterSettings,
    build: &'a Build,
    state: &'a mut State,
    hits: &'a mut Hits,
    up: DVec3,
    /// In seconds.
    dt: f32,
    /// All that blocks it from every side.
    solid: Among,
    /// Whether it overlaps something that it could not get out of.
    pinned: bool,
    /// What it last found its ground by.
    support: Option<Hit>,
}

impl<'a> Mover<'a> {
    pub fn new(
        character: &'a mut Character,
        scene: Scene<'a>,
        scratch: &'a mut Gathered,
        dt: f32,
    ) -> Self {
        let Character { label, shape, host_shape, settings, build, state, hits, body, .. } =
            character;
        let visitor = Visitor {
            shape,
            host_shape,
            rotation: state.pose.rotation,
            margin: settings.skin,
            layers: settings.layers,
            mask: settings.mask,
            body: *body,
            host_id: settings.host_id,
            user_data: label.user_data,
        };
        let mask = settings.mask & !settings.one_way_layers;
        Self {
            vicinity: Vicinity::new(scene, scratch, visitor),
            up: state.up(),
            solid: Among { mask, loose: true, characters: true, except: None },
            settings,
            build,
            state,
            hits,
            dt,
            pinned: false,
            support: None,
        }
    }

    /// Makes a move under a strength of gravity. Returns how far other characters can have moved
    /// without coming into its way, in metres.
    pub fn go(mut self, request: &Move, gravity: f32) -> f32 {
        self.hits.clear();
        self.state.sides = Sides::NONE;
        let pushed = self.state.push.take();
        let (settings, up) = (&self.settings.motor, self.up.as_vec3());
        let drive = Drive { settings, up, gravity, dt: self.dt };
        let mut motor = self.state.motor;

        self.ride(0.0);
        let ridden = self.state.ground.map(|ground| ground.owner);
        if request.drop_through {
            self.state.dropping = self.one_way_depth() as f32 + self.settings.skin;
        }
        let displacement = match request.intent {
            Intent::Displace(displacement) => displacement,
            Intent::Drive { velocity, jump } => motor.plan(self.state, velocity, jump, &drive),
        };
        self.travel(displacement.as_dvec3());
        self.note_ground(ridden);
        self.keep_pushing(pushed, request.intent);
        match request.intent {
            Intent::Displace(_) => motor.follow(self.state, up),
            Intent::Drive { .. } => motor.absorb(self.state, self.hits, &drive),
        }

        self.state.motor = motor;
        self.state.rides = [self.state.rides[1], Ride::default()];
        if let Some(support) = self.support {
            self.state.sides |= Sides::BELOW;
            self.hits.truncate(self.hits.capacity() - 1);
            self.hits.push(Hit { fraction: 0.0, ..support });
        }
        self.vicinity.elbow_room()
    }

    /// Goes along with what has moved in a step. Unless `is_due`, that can only be a wall.
    pub fn keep_up(mut self, is_due: bool) {
        if !is_due && !self.vicinity.has_machinery(self.frame_at(self.at())) {
            return;
        }
        // The others are on their way too, and not yet where they will be.
        self.solid.characters = false;
        let start = self.at();
        self.ride(self.dt);
        let ridden = self.state.ground.map(|ground| ground.owner);
        self.recover();
        if ridden.is_some() && (is_due || self.at() != start) {
            self.settle(0.0, self.build.snap_distance);
            self.note_ground(ridden);
        }
    }

    /// Whether a character now stands between `from` and where it is.
    pub fn was_cut_off(self, from: DVec3) -> bool {
        self.vicinity.meets_character(self.frame_at(from), self.at() - from, self.sweep_margin())
    }

    fn travel(&mut self, displacement: DVec3) {
        let (mut across, mut rise) = (self.across(displacement), displacement.dot(self.up));
        if rise > 0.0 && rise <= LEVEL_SINE * displacement.length() {
            rise = 0.0;
        }
        let strides =
            (across.length() / (STRIDE * self.build.radius)).ceil().clamp(1.0, MAX_STRIDES);
        self.look_ahead(across / strides, rise / strides);

        let before = self.at();
        self.recover();
        let mut start = self.at();
        // Being eased off an edge that it is leaving anyway must not make it faster than asked.
        let eased = (start - before).dot(across) / across.length_squared();
        if eased > 0.0 && start.distance(before) < self.build.gap {
            (across, start) = (across * (1.0 - eased).max(0.0), before);
        }

        let mut climb = 0.0;
        for _ in 0..strides as u32 {
            let (from, was_grounded) = (self.at(), self.state.footing == Footing::Ground);
            self.stride(across / strides, rise / strides);
            if was_grounded && self.state.footing == Footing::Ground {
                climb += (self.at() - from).dot(self.up);
            }
            if self.at() == from {
                break;
            }
        }
        let limit = DVec3::splat(MAX_COORDINATE - self.build.shape_height.abs());
        self.state.pose.position = self.at().clamp(-limit, limit);
        self.account(self.at() - start, climb as f32);
    }

    /// Gathers in one go for the usual stride: across, and down to the ground.
    fn look_ahead(&mut self, across: DVec3, rise: f64) {
        let snap = if self.state.footing == Footing::Air { 0.0 } else { self.build.snap_distance };
        let ahead = across.normalize_or_zero() * self.sweep_length(across.length());
        let vertical = [rise.max(0.0), rise.min(0.0) - snap].map(|length| {
            self.up * length.signum() * self.sweep_length(length.abs() + across.length())
        });
        let (low, high) = (vertical[0].min(vertical[1]), vertical[0].max(vertical[1]));
        let (frame, room) = (self.frame_at(self.at()), self.build.skin);
        let range = [low + ahead.min(DVec3::ZERO) - room, high + ahead.max(DVec3::ZERO) + room];
        self.vicinity.cover(frame, range.map(|offset| frame + offset));
    }

    /// Up, across and down.
    fn stride(&mut self, across: DVec3, rise: f64) {
        if rise > 0.0 {
            self.state.leave_ground();
            let mut slide = Slide::free(self.at(), self.up * rise);
            while let Some(touch) = self.advance(&mut slide) {
                self.record(&touch);
                slide.deflect(touch.normal);
            }
            self.state.pose.position = slide.at;
        }
        let has_stepped = self.walk(across);
        if !has_stepped {
            let snaps = matches!(self.state.footing, Footing::Ground | Footing::Held);
            self.settle((-rise).max(0.0), if snaps { self.build.snap_distance } else { 0.0 });
        }
    }

    /// Goes across, over steps and along walls. Says whether it ended on a step that it mounted.
    fn walk(&mut self, across: DVec3) -> bool {
        let mut slide = self.upright_slide(across);
        let mut landing = None;
        while let Some(touch) = self.advance(&mut slide) {
            if self.state.footing == Footing::Ground && self.step_up(&mut slide, &touch) {
                landing = Some(slide.at);
            } else {
                self.record(&touch);
                self.lean_on(&touch, slide.at);
                slide.deflect(touch.normal);
            }
        }
        self.arrive(&slide);
        landing == Some(slide.at)
    }

    fn record(&mut self, touch: &Touch) {
        self.state.sides |= if touch.rise < -WALL_SINE { Sides::ABOVE } else { Sides::NONE };
        // A slanted ceiling that stops a walk is in the way as a wall is.
        let is_ahead = touch.rise >= -WALL_SINE || touch.direction.dot(self.up).abs() < 0.5;
        self.state.sides |= if is_ahead { Sides::AROUND } else { Sides::NONE };
        let Hit { owner, normal, .. } = touch.hit;
        if !self.hits.iter().any(|hit| hit.owner == owner && hit.normal.abs_diff_eq(normal, 0.01)) {
            _ = self.hits.try_push(Hit { fraction: 0.0, ..touch.hit });
        }
    }

    /// Notes how far it has gone, of which `climb` was up or down along the ground.
    fn account(&mut self, travel: DVec3, climb: f32) {
        let is_walking = self.across(travel).length() > slide::STILL;
        let (state, dt) = (&mut *self.state, self.dt);
        state.stirred |= is_walking;
        if dt > 0.0 {
            state.velocity =
                (travel / f64::from(dt)).clamp_length_max(super::MAX_MOVE.into()).as_vec3();
        }
        let has_dropped = state.footing != Footing::Air;
        let sunk = travel.dot(self.up).abs() as f32;
        state.dropping = if has_dropped { 0.0 } else { (state.dropping - sunk).max(0.0) };
        state.camera_offset = glide(state.camera_offset, climb, dt, self.settings);
    }

    #[inline]
    fn at(&self) -> DVec3 {
        self.state.pose.position
    }

    /// Where its shape's frame is when its feet are at a place.
    #[inline]
    fn frame_at(&self, feet: DVec3) -> DVec3 {
        feet + self.up * self.build.shape_height
    }

    /// The part of a vector that is square to its up.
    #[inline]
    fn across(&self, vector: DVec3) -> DVec3 {
        vector - self.up * vector.dot(self.up)
    }
}

/// The camera's offset after the feet climbed at an even pace for `dt` seconds: the exact solution
/// of a first-order lag, and so the same at any frame rate.
fn glide(offset: f32, climb: f32, dt: f32, settings: &CharacterSettings) -> f32 {
    /// A smaller offset, in metres, is none: it would decay into denormals.
    const SETTLED: f32 = 1e-6;
    if settings.step_smoothing == 0.0 {
        return 0.0;
    }
    let time = dt / settings.step_smoothing;
    let made_up = -libm::expm1f(-time);
    let offset = offset * (1.0 - made_up) - climb * if time > 0.0 { made_up / time } else { 1.0 };
    let most = settings.step_height.max(settings.snap_distance);
    if offset.abs() < SETTLED { 0.0 } else { offset.clamp(-most, most) }
}
