//! A cloth as the world sees it: saved, hashed, shifted and drawn.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::animation::Animation;
use super::attach::{Knot, MAX_ARM};
use super::frame::Memory;
use super::solver::{MAX_OFFSET, MAX_SPEED};
use super::tear::{Cut, Torn};
use super::{Cloth, ClothAsset, ClothSettings, Playback};
use crate::archive::{self, Payload, Sink};
use crate::budget::{Level, Standing};
use crate::debug::{Detail, Figure, Pen, Primitive, System};
use crate::deform::{Anchor, Lead};
use crate::error::{Result, check_index, ensure};
use crate::handle::Handle;
use crate::math::{Bounds, MAX_COORDINATE, check_vector};
use crate::object::{Asset, Label, Object, find_asset};
use crate::simd::Point;

/// What precedes a cloth's four arrays of particles, and those of its animation.
#[derive(Serialize, Deserialize)]
struct Head {
    asset: u64,
    settings: ClothSettings,
    anchor: Anchor,
    origins: [DVec3; 2],
    memory: Memory,
    is_animated: bool,
    /// The bake, its time and its weight.
    playback: Option<(u64, f32, f32)>,
    /// How many knots and leads follow, after its cuts.
    counts: [usize; 2],
}

impl Head {
    fn validate(&self) -> Result<()> {
        let Self { settings, anchor, origins, memory, .. } = self;
        settings.validate()?;
        anchor.from.checked("cloth.anchor").and(anchor.to.checked("cloth.anchor"))?;
        origins.iter().try_for_each(|o| check_vector("cloth.origin", *o, 2.0 * MAX_COORDINATE))?;
        let numbers = Vec3::new(memory.gust_phase, memory.still_time, 0.0);
        let sound = memory.carriage.into_iter().chain([numbers]).all(Vec3::is_finite);
        ensure!(sound, InvalidArgument, "a cloth's motion is not finite");
        Ok(())
    }
}

impl Cloth {
    fn read_points(&mut self, payload: &mut Payload<'_>) -> Result<()> {
        let mut read = |points: &mut [Point], limit: f32| {
            payload.read_raw(points)?;
            // Recentring can leave a point further out than the solver allows.
            let values: &[f32] = bytemuck::cast_slice(points);
            let sound = values.iter().fold(true, |sound, v| sound & (v.abs() <= 4.0 * limit));
            ensure!(sound, InvalidArgument, "a particle is not finite");
            Ok(())
        };
        let count = self.asset.particle_count();
        read(&mut self.positions[..count], MAX_OFFSET)?;
        read(&mut self.velocities[..count], MAX_SPEED)?;
        read(&mut self.shown[..count], MAX_OFFSET)?;
        read(&mut self.shown_before[..count], MAX_OFFSET)?;
        let Some(Animation { from, to, balls: [before, after], .. }) =
            self.animation.as_deref_mut()
        else {
            return Ok(());
        };
        [&mut from[..count], &mut to[..count], before.as_flattened_mut(), after.as_flattened_mut()]
            .into_iter()
            .try_for_each(|points| read(points, MAX_OFFSET))
    }
}

impl Object for Cloth {
    const SYSTEM: System = System::Cloth;
    const NAME: &'static str = "cloth";

    fn label(&self) -> &Label {
        &self.label
    }

    fn write_state(&self, sink: &mut impl Sink) {
        let (asset, origins) =
            (self.whole_asset().content_hash(), [self.origin, self.origin_before]);
        archive::write(
            sink,
            &Head {
                asset,
                settings: self.settings,
                anchor: self.anchor,
                origins,
                memory: self.memory,
                is_animated: self.animation.is_some(),
                playback: self
                    .playback
                    .as_ref()
                    .map(|it| (it.bake.content_hash(), it.time, it.weight)),
                counts: [self.knots.len(), self.leads.len()],
            },
        );
        archive::write(sink, &self.torn.as_ref().map_or(&[][..], |torn| &torn.cuts));
        self.knots.iter().for_each(|(knot, _)| archive::write(sink, knot));
        self.leads.iter().for_each(|(key, lead, _)| archive::write(sink, &(key, lead)));
        let animated = self.animation.iter().flat_map(|animation| [&animation.from, &animation.to]);
        for points in [&self.positions, &self.velocities, &self.shown, &self.shown_before]
            .into_iter()
            .chain(animated)
        {
            sink.write_raw(bytemuck::cast_slice(&points[..self.asset.particle_count()]));
        }
        for balls in self.animation.iter().flat_map(|animation| &animation.balls) {
            sink.write_raw(bytemuck::cast_slice(balls));
        }
    }

    fn write_handles(&self, out: &mut Vec<u8>) {
        archive::write(out, &self.collider_sets);
        self.knots.iter().for_each(|(_, body)| archive::write(out, body));
        self.leads.iter().for_each(|(.., body)| archive::write(out, body));
    }

    fn read(label: Label, payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self> {
        let head: Head = payload.read()?;
        head.validate()?;
        let (mut asset, mut torn) = (find_asset::<ClothAsset>(assets, head.asset)?, None);
        let cuts: Vec<Cut> = payload.read()?;
        if !cuts.is_empty() {
            let record = Torn::find(asset, cuts, assets)?;
            (asset, torn) = (record.parted.clone(), Some(record));
        }
        let mut cloth = Self { torn, ..Self::blank(&asset, label, head.settings, head.anchor) };
        (cloth.memory, [cloth.origin, cloth.origin_before]) = (head.memory, head.origins);

        for _ in 0..head.counts[0] {
            let knot: Knot = payload.read()?;
            check_index("an attached particle", knot.particle, asset.data().free_count as usize)?;
            check_vector("an attachment", knot.place, MAX_ARM)?;
            cloth.knots.push((knot, Handle::from_bits(0)));
        }
        for _ in 0..head.counts[1] {
            let (key, lead): (u64, Lead) = payload.read()?;
            lead.validate()?;
            cloth.leads.push((key, lead, Handle::from_bits(0)));
        }
        cloth.animation = head.is_animated.then(|| Animation::at_rest(&asset).into());
        cloth.read_points(payload)?;

        cloth.collider_sets = payload.read()?;
        let bodies = cloth
            .knots
            .iter_mut()
            .map(|it| &mut it.1)
            .chain(cloth.leads.iter_mut().map(|it| &mut it.2));
        for body in bodies {
            *body = payload.read()?;
        }
        if let Some((bake, time, weight)) = head.playback {
            cloth.play(Some(Playback { bake: find_asset(assets, bake)?, time, weight }))?;
            cloth.memory = head.memory;
        }
        cloth.ensure_animation();
        Ok(cloth)
    }

    fn asset(&self) -> Option<Arc<dyn Asset>> {
        Some(self.whole_asset().clone())
    }

    fn collect_more_assets(&self, assets: &mut Vec<Arc<dyn Asset>>) {
        assets.extend(self.torn.iter().map(|torn| torn.clone() as Arc<dyn Asset>));
        assets.extend(self.playback.iter().map(|playback| playback.bake.clone() as Arc<dyn Asset>));
    }

    fn shift_origin(&mut self, offset: DVec3) {
        let Anchor { from, to } = &mut self.anchor;
        for place in
            [&mut from.position, &mut to.position, &mut self.origin, &mut self.origin_before]
        {
            *place -= offset;
        }
    }

    fn standing(&mut self) -> Option<&mut Standing> {
        Some(&mut self.detail.standing)
    }

    fn work(&self, level: Level) -> Option<f32> {
        self.work_at(level)
    }

    fn take_level(&mut self) {
        self.begin_level();
    }

    fn draw(&self, pen: &mut Pen<'_>) {
        let data = self.asset.data();
        let particles = || self.shown[..data.rest_positions.len()].iter().map(|point| point.xyz());
        let links = || {
            let indices = data.stretch.iter().flat_map(|link| link.particles).collect();
            Figure::mesh(Primitive::Lines, particles().collect(), indices)
        };
        pen.draw(Detail::Surfaces, self.origin, || {
            if data.triangles.is_empty() {
                return links();
            }
            let (positions, triangles) = match (&data.binding, self.surface(1.0)) {
                (Some(binding), Ok(surface)) => (surface.offsets().collect(), &binding.triangles),
                _ => (particles().collect(), &data.triangles),
            };
            Figure::mesh(Primitive::Triangles, positions, triangles.as_flattened().into())
        });
        pen.draw(Detail::Constraints, self.origin, links);
        for [a, b] in self.animation.iter().flat_map(|animation| &animation.balls[1]) {
            let (frame, scale) = (self.frame(), self.settings.scale);
            pen.draw(Detail::Constraints, self.origin, || Figure::Capsule {
                a: frame.transform_point3(a.xyz()),
                b: frame.transform_point3(b.xyz()),
                radius_a: a.0[3] * scale,
                radius_b: b.0[3] * scale,
            });
        }
        if data.pin_count() > 0 {
            let pins = particles().skip(data.free_count as usize);
            pen.draw(Detail::Anchors, self.origin, || {
                Figure::list(Primitive::Points, pins.collect())
            });
        }
        pen.draw(Detail::Bounds, self.origin, || Figure::outline(Bounds::of(particles())));
    }
}
