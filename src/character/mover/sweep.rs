//! One sweep of a character, and where it must stop.

use glam::DVec3;

use super::Mover;
use crate::collision::StartOverlap;
use crate::scene::{Among, Hit};

/// A sweep looks this many gaps past its end, and at least this share of the radius ahead, so that
/// it also finds what a slow or a glancing move is creeping up on.
const LOOK_PAST: f64 = 4.0;
const LOOK_AHEAD: f64 = 0.25;
/// A hit is taken to oppose its sweep by at least this sine, so that sliding gets clear of it.
const MIN_CLOSING: f64 = 2e-3;
/// Feet that are no deeper in a one-way platform than this share of the radius are on it.
const ONE_WAY_DEPTH: f64 = 0.25;

/// What a sweep ran into.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub hit: Hit,
    /// Of the sweep.
    pub direction: DVec3,
    pub normal: DVec3,
    /// The normal's part along up.
    pub rise: f64,
    /// Along the sweep to where the skin touches, in metres. Below zero, it is in the skin already.
    pub distance: f64,
}

impl Mover<'_> {
    /// The first thing that the skin touches as the feet go from `from` along a unit direction.
    pub(super) fn sweep(&mut self, from: DVec3, direction: DVec3, length: f64) -> Option<Touch> {
        let reach = self.sweep_length(length);
        let (frame, translation) = (self.frame_at(from), direction * reach);
        let margin = self.sweep_margin();
        let solid = self.vicinity.cast(
            frame,
            translation,
            margin,
            StartOverlap::ReportEntering,
            self.solid,
        );
        let hit = match (solid, self.sweep_one_way(frame, translation)) {
            (Some(solid), Some(platform)) if platform.fraction < solid.fraction => platform,
            (solid, platform) => solid.or(platform)?,
        };

        let mut normal = hit.normal.as_dvec3();
        let closing = -normal.dot(direction);
        normal = (normal - direction * (MIN_CLOSING - closing).max(0.0)).normalize_or(-direction);
        let back_off = (self.build.gap - hit.separation) / closing.max(MIN_CLOSING);
        let distance = hit.fraction * reach - back_off;
        let rise = normal.dot(self.up);
        (distance <= length).then_some(Touch { hit, direction, normal, rise, distance })
    }

    fn sweep_one_way(&mut self, frame: DVec3, translation: DVec3) -> Option<Hit> {
        let mask = self.settings.mask & self.settings.one_way_layers;
        if mask == 0 || self.state.dropping > 0.0 {
            return None;
        }
        let (margin, among) = (self.sweep_margin(), Among { mask, ..self.solid });
        for start in [StartOverlap::ReportEntering, StartOverlap::Ignore] {
            let hit = self.vicinity.cast(frame, translation, margin, start, among)?;
            if self.is_walkable(hit.normal.as_dvec3()) && -hit.separation <= self.one_way_depth() {
                return Some(hit);
            }
        }
        None
    }

    /// The first hit of a ray on anything that it could stand on.
    pub(super) fn ray(&self, from: DVec3, translation: DVec3) -> Option<Hit> {
        self.vicinity.cast_ray(from, translation, Among { mask: self.settings.mask, ..self.solid })
    }

    pub(super) fn is_walkable(&self, normal: DVec3) -> bool {
        normal.dot(self.up) >= self.build.slope_cosine
    }

    pub(super) fn sweep_length(&self, length: f64) -> f64 {
        (length + LOOK_PAST * self.build.gap).max(LOOK_AHEAD * self.build.radius)
    }

    pub(super) fn sweep_margin(&self) -> f32 {
        (self.build.skin - self.build.gap) as f32
    }

    pub(super) fn one_way_depth(&self) -> f64 {
        ONE_WAY_DEPTH * self.build.radius
    }
}
