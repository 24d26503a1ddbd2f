//! A cloth as the world sees it: saved, hashed, shifted and drawn.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::animation::Animation;
use super::frame::Memory;
use super::solver::{MAX_OFFSET, MAX_SPEED};
use super::{Cloth, ClothAsset, ClothSettings};
use crate::archive::{self, Payload, Sink};
use crate::debug::{Detail, Figure, Pen, Primitive, System};
use crate::deform::Anchor;
use crate::error::{Result, ensure};
use crate::math::{Bounds, MAX_COORDINATE, check_vector};
use crate::object::{Asset, Label, Object, find_asset};
use crate::simd::Point;

/// What precedes a cloth's four arrays of particles, and the two of its animation.
#[derive(Serialize, Deserialize)]
struct Head {
    asset: u64,
    settings: ClothSettings,
    anchor: Anchor,
    origins: [DVec3; 2],
    memory: Memory,
    is_animated: bool,
}

impl Object for Cloth {
    const SYSTEM: System = System::Cloth;
    const NAME: &'static str = "cloth";

    fn label(&self) -> &Label {
        &self.label
    }

    fn write_state(&self, sink: &mut impl Sink) {
        let (asset, origins) = (self.asset.content_hash(), [self.origin, self.origin_before]);
        archive::write(
            sink,
            &Head {
                asset,
                settings: self.settings,
                anchor: self.anchor,
                origins,
                memory: self.memory,
                is_animated: self.animation.is_some(),
            },
        );
        let animated = self.animation.iter().flat_map(|animation| [&animation.from, &animation.to]);
        for points in [&self.positions, &self.velocities, &self.shown, &self.shown_before]
            .into_iter()
            .chain(animated)
        {
            sink.write_raw(bytemuck::cast_slice(&points[..self.asset.particle_count()]));
        }
    }

    fn write_handles(&self, out: &mut Vec<u8>) {
        archive::write(out, &self.collider_sets);
    }

    fn read(label: Label, payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self> {
        let Head { asset, settings, anchor, origins, memory, is_animated } = payload.read()?;
        let asset: Arc<ClothAsset> = find_asset(assets, asset)?;
        settings.validate()?;
        anchor.from.checked("cloth.anchor").and(anchor.to.checked("cloth.anchor"))?;
        origins.iter().try_for_each(|o| check_vector("cloth.origin", *o, 2.0 * MAX_COORDINATE))?;
        let numbers = Vec3::new(memory.gust_phase, memory.still_time, 0.0);
        let sound = memory.carriage.into_iter().chain([numbers]).all(Vec3::is_finite);
        ensure!(sound, InvalidArgument, "a cloth's motion is not finite");

        let mut points = |limit: f32| {
            let mut points = vec![Point::default(); asset.padded_count()];
            payload.read_raw(&mut points[..asset.particle_count()])?;
            // Recentring can leave a point further out than the solver allows.
            let values: &[f32] = bytemuck::cast_slice(&points);
            let sound = values.iter().fold(true, |sound, v| sound & (v.abs() <= 4.0 * limit));
            ensure!(sound, InvalidArgument, "a particle is not finite");
            Ok(points)
        };
        let mut cloth = Self {
            positions: points(MAX_OFFSET)?,
            velocities: points(MAX_SPEED)?,
            shown: points(MAX_OFFSET)?,
            shown_before: points(MAX_OFFSET)?,
            animation: match is_animated {
                true => {
                    let mut animation = Animation::at_rest(&asset);
                    (animation.from, animation.to) = (points(MAX_OFFSET)?, points(MAX_OFFSET)?);
                    Some(animation.into())
                }
                false => None,
            },
            memory,
            wind: Vec3::ZERO,
            facing: Vec::new(),
            jumped: false,
            collider_sets: payload.read()?,
            asset,
            label,
            settings,
            anchor,
            origin: origins[0],
            origin_before: origins[1],
            normals: Default::default(),
            blew_up: false,
        };
        cloth.ensure_animation();
        Ok(cloth)
    }

    fn asset(&self) -> Option<Arc<dyn Asset>> {
        Some(self.asset.clone())
    }

    fn shift_origin(&mut self, offset: DVec3) {
        let Anchor { from, to } = &mut self.anchor;
        for place in
            [&mut from.position, &mut to.position, &mut self.origin, &mut self.origin_before]
        {
            *place -= offset;
        }
    }

    fn draw(&self, pen: &mut Pen<'_>) {
        let data = self.asset.data();
        let particles = || self.shown[..data.rest_positions.len()].iter().map(|point| point.xyz());
        pen.draw(Detail::Surfaces, self.origin, || {
            let (positions, triangles) = match (&data.binding, self.surface(1.0)) {
                (Some(binding), Ok(surface)) => (surface.offsets().collect(), &binding.triangles),
                _ => (particles().collect(), &data.triangles),
            };
            Figure::mesh(Primitive::Triangles, positions, triangles.as_flattened().into())
        });
        pen.draw(Detail::Constraints, self.origin, || {
            let indices = data.stretch.iter().flat_map(|link| link.particles).collect();
            Figure::mesh(Primitive::Lines, particles().collect(), indices)
        });
        if data.pin_count() > 0 {
            let pins = particles().skip(data.free_count as usize);
            pen.draw(Detail::Anchors, self.origin, || {
                Figure::list(Primitive::Points, pins.collect())
            });
        }
        pen.draw(Detail::Bounds, self.origin, || Figure::outline(Bounds::of(particles())));
    }
}
