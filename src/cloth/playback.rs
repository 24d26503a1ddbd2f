//! Recording a cloth, and showing it as a mix of simulated, baked and merely skinned.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::{Cloth, ClothBake};
use crate::error::{Result, check_limit, check_range, ensure, error};
use crate::math::Pose;
use crate::object::Asset;
use crate::simd::Point;

/// The most particles times frames in a recording.
pub const MAX_RECORDED: usize = 1 << 26;

/// The fastest that a pose hands a particle to the simulation, in m/s along each axis.
const MAX_HANDOVER: f32 = 500.0;

/// A bake on a cloth.
#[derive(Clone, Debug)]
pub struct Playback {
    /// What to play.
    pub bake: Arc<ClothBake>,
    /// Where it is now, in seconds. Steps move it on, round and round.
    pub time: f32,
    /// How much of it is added to the animation, from 0 to 1.
    pub weight: f32,
}

#[derive(Debug, Default)]
pub(super) struct Recording {
    times: Vec<f32>,
    offsets: Vec<Vec3>,
    /// The seconds so far, and the offsets that it was asked to hold.
    elapsed: f64,
    wanted: usize,
}

impl Cloth {
    /// Plays a bake, or with `None` stops. It shows as far as `blend` leaves room for it: at a blend of
    /// 0 the cloth is not simulated at all.
    pub fn play(&mut self, playback: Option<Playback>) -> Result<()> {
        if let Some(Playback { bake, time, weight }) = &playback {
            let fits = bake.asset_hash() == self.asset.content_hash()
                && bake.particle_count() == self.asset.data().free_count as usize;
            ensure!(
                fits,
                InvalidArgument,
                "bake must be of this cloth's asset, and the cloth not torn"
            );
            check_range("time", *time, -1e9..=1e9).and(check_range(
                "weight",
                *weight,
                0.0..=1.0,
            ))?;
        }
        self.playback = playback.map(|it| Playback {
            time: it.time.rem_euclid(it.bake.duration()) % it.bake.duration(),
            ..it
        });
        self.ensure_animation();
        self.wake();
        Ok(())
    }

    /// The bake that it plays.
    pub fn playback(&self) -> Option<&Playback> {
        self.playback.as_ref()
    }

    /// Records it as it is now and after every step, until [`Cloth::stop_recording`]. A snapshot holds none of it.
    pub fn start_recording(&mut self) {
        self.recording = Some(Box::default());
        self.record(0.0);
    }

    /// Ends the recording, and makes it a loop that is within `tolerance` metres where keys can be.
    pub fn stop_recording(&mut self, tolerance: f32) -> Result<Arc<ClothBake>> {
        check_range("tolerance", tolerance, 0.0..=f32::INFINITY)?;
        let recording = self.recording.as_ref().filter(|recording| recording.times.len() > 1);
        let Recording { times, offsets, wanted, .. } = &**recording.ok_or_else(|| {
            error!(InvalidArgument, "the cloth must be recorded for at least a step")
        })?;
        ensure!(self.torn.is_none(), InvalidArgument, "a torn cloth cannot be baked");
        check_limit("a recording's particles times frames", *wanted, MAX_RECORDED)?;
        let bake = ClothBake::fit(self.asset.content_hash(), times, offsets, tolerance)?;
        self.recording = None;
        Ok(bake)
    }

    /// Takes what is shown, `dt` seconds after the last time.
    pub(super) fn record(&mut self, dt: f32) {
        let Some(mut recording) = self.recording.take() else { return };
        let (data, back) = (self.asset.data(), self.frame().inverse());
        recording.elapsed += f64::from(dt);
        recording.wanted = recording.wanted.saturating_add(data.free_count as usize);
        let time = recording.elapsed as f32;
        if recording.wanted <= MAX_RECORDED && recording.times.last() != Some(&time) {
            let animated = |index: usize| {
                self.animation.as_ref().map_or(data.rest_positions[index], |it| it.to[index].xyz())
            };
            let offset =
                |index: usize| back.transform_point3(self.shown[index].xyz()) - animated(index);
            recording.offsets.extend((0..data.free_count as usize).map(offset));
            recording.times.push(time);
        }
        self.recording = Some(recording);
    }

    /// From the asset's frame and size to where the particles are measured from.
    pub(super) fn frame(&self) -> Affine3A {
        self.frame_at(self.anchor.to)
    }

    pub(super) fn frame_at(&self, anchor: Pose) -> Affine3A {
        let (scale, place) = (Vec3::splat(self.settings.scale), anchor.position - self.origin);
        Affine3A::from_scale_rotation_translation(scale, anchor.rotation, place.as_vec3())
    }

    /// How much of the simulation shows.
    fn blend(&self) -> f32 {
        self.settings.blend * self.detail.standing.presence.share()
    }

    pub(super) fn is_simulated(&self) -> bool {
        self.blend() > 0.0
    }

    /// Ends a step of `dt` seconds: mixes the animation and the bake into what is shown.
    pub(super) fn show_animation(&mut self, dt: f32) {
        self.animation.iter_mut().for_each(|animation| animation.arrive());
        if let Some(playback) = &mut self.playback {
            playback.time = (playback.time + dt) % playback.bake.duration();
        }
        if self.is_simulated() {
            self.mix_pose();
        } else {
            if !self.detail.is_frozen() {
                self.show_pose();
            }
            self.show_frost();
            self.hand_over(dt);
        }
    }

    /// Puts the particles where they are shown, so that the simulation can take over with no pop.
    fn hand_over(&mut self, dt: f32) {
        let free = 4 * self.asset.data().free_count as usize;
        let [from, to]: [&[f32]; 2] =
            [&self.positions, &self.shown].map(|it| bytemuck::cast_slice(it));
        let (velocities, rate): (&mut [f32], _) =
            (bytemuck::cast_slice_mut(&mut self.velocities), 1.0 / dt);
        for (velocity, (from, to)) in velocities[..free].iter_mut().zip(from.iter().zip(to)) {
            *velocity = ((to - from) * rate).clamp(-MAX_HANDOVER, MAX_HANDOVER);
        }
        self.positions.copy_from_slice(&self.shown);
    }

    /// Each particle's way from its animated place to its baked one, if a bake shows.
    fn baked(playback: &Option<Playback>, share: f32) -> Option<impl Iterator<Item = Vec3>> {
        let Playback { bake, time, weight } = playback.as_ref()?;
        let weight = weight * share;
        (weight > 0.0).then(|| bake.offsets(*time).map(move |offset| offset * weight))
    }

    fn show_pose(&mut self) {
        let (frame, count) = (self.frame(), self.asset.particle_count());
        let (shown, rest) = (&mut self.shown[..count], &self.asset.data().rest_positions);
        match &self.animation {
            Some(animation) => carry(shown, animation.to.iter().map(|it| it.xyz()), &frame),
            None => carry(shown, rest.iter().copied(), &frame),
        }
        if let Some(baked) = Self::baked(&self.playback, self.detail.bake.share()) {
            for (shown, offset) in self.shown.iter_mut().zip(baked) {
                *shown = (shown.xyz() + frame.transform_vector3(offset)).into();
            }
        }
    }

    fn mix_pose(&mut self) {
        let (frame, blend, data) = (self.frame(), self.blend(), self.asset.data());
        if blend == 1.0 && !self.asset.has_blends {
            return;
        }
        let mut baked = Self::baked(&self.playback, self.detail.bake.share());
        for (index, shown) in self.shown[..data.free_count as usize].iter_mut().enumerate() {
            let place =
                self.animation.as_ref().map_or(data.rest_positions[index], |it| it.to[index].xyz());
            let offset = baked.as_mut().and_then(Iterator::next).unwrap_or_default();
            let blend = blend * data.paint.get(index).map_or(1.0, |paint| paint.blend);
            *shown = frame.transform_point3(place + offset).lerp(shown.xyz(), blend).into();
        }
    }
}

/// Writes places as a frame has them.
#[inline]
pub(super) fn carry(points: &mut [Point], places: impl Iterator<Item = Vec3>, frame: &Affine3A) {
    let axes = [frame.x_axis, frame.y_axis, frame.z_axis, frame.w_axis]
        .map(|it| it.extend(0.0).to_array());
    for (point, Vec3 { x, y, z }) in points.iter_mut().zip(places) {
        // Four at a time, which the compiler puts in lanes.
        let place = |i: usize| axes[0][i] * x + axes[1][i] * y + axes[2][i] * z + axes[3][i] + 0.0;
        *point = Point([place(0), place(1), place(2), place(3)]);
    }
}
