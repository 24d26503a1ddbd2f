//! A chain as the world sees it: saved, hashed, shifted and drawn.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::instance::{SLEEP_TIME, State};
use super::obstacle::Solid;
use super::{Chain, ChainDesc};
use crate::archive::{self, Payload, Sink};
use crate::budget::{FRAME_RATE, Level, Standing};
use crate::debug::{Detail, Figure, Pen, Primitive, System};
use crate::error::{Result, check_range, ensure};
use crate::math::{Bounds, Isometry, Pose};
use crate::object::{Asset, Label, Object, find_asset};
use crate::skeleton::Space;

/// What a bone or a thread costs in a substep, against a particle of cloth.
const BONE_WORK: f32 = 30.0;

impl Object for Chain {
    const SYSTEM: System = System::Chains;
    const NAME: &'static str = "chain";

    fn label(&self) -> &Label {
        &self.label
    }

    fn write_state(&self, sink: &mut impl Sink) {
        archive::write(sink, &(self.asset.content_hash(), &self.state));
        for pose in [&self.local, &self.model, &self.model_before] {
            sink.write_raw(bytemuck::cast_slice(pose));
        }
        sink.write_raw(bytemuck::cast_slice(&self.particles));
        sink.write_raw(bytemuck::cast_slice(&self.swings));
    }

    fn write_handles(&self, out: &mut Vec<u8>) {
        archive::write(out, &self.collider_sets);
    }

    fn read(label: Label, payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self> {
        let (hash, state): (u64, State) = payload.read()?;
        state.root.from.checked("chain.root").and(state.root.to.checked("chain.root"))?;
        check_range("chain.still_time", state.still_time, 0.0..=SLEEP_TIME)?;
        let desc = ChainDesc { label, settings: state.settings, ..ChainDesc::default() };
        let mut chain = Self { state, ..Self::new(&find_asset(assets, hash)?, &desc)? };
        for pose in [&mut chain.local, &mut chain.model, &mut chain.model_before] {
            payload.read_raw(pose)?;
        }
        payload.read_raw(&mut chain.particles)?;
        payload.read_raw(&mut chain.swings)?;
        chain.collider_sets = payload.read()?;
        ensure!(chain.is_sound(), InvalidArgument, "a chain's particle is not finite");
        Ok(chain)
    }

    fn asset(&self) -> Option<Arc<dyn Asset>> {
        Some(self.asset.clone())
    }

    fn shift_origin(&mut self, offset: DVec3) {
        self.state.root.from.position -= offset;
        self.state.root.to.position -= offset;
    }

    fn standing(&mut self) -> Option<&mut Standing> {
        Some(&mut self.standing)
    }

    fn work(&self, level: Level) -> Option<f32> {
        let is_resting = self.is_asleep() || self.state.settings.weight == 0.0;
        let rate = match level {
            Level::Skinned => 0.0,
            _ if !level.is_simulated() => return None,
            _ if is_resting => 0.0,
            _ => level.rate(self.state.settings.substep_rate) as f32 + FRAME_RATE,
        };
        Some(BONE_WORK * rate * (self.asset.segments.len() + self.asset.threads.len()) as f32)
    }

    fn draw(&self, pen: &mut Pen<'_>) {
        let (Pose { position, rotation }, segments) = (self.state.root.to, &self.asset.segments);
        let bones: Vec<([Vec3; 2], f32)> = self.with_pose(Space::Model, |pose| {
            let shown = segments.iter().map(|segment| {
                let goal = self.goal(segment, pose);
                let ends = [goal.head, goal.head + goal.offset].map(|end| rotation * end);
                (ends, segment.fibre.radius * goal.size)
            });
            shown.collect()
        });
        for &([a, b], radius) in &bones {
            let figure = || Figure::Capsule { a, b, radius_a: radius, radius_b: radius };
            pen.draw(Detail::Surfaces, position, figure);
        }
        let ends = || bones.iter().flat_map(|(ends, _)| *ends);
        pen.draw(Detail::Constraints, position, || {
            let threads = self.asset.threads.iter().flat_map(|thread| thread.ends);
            let lines = ends().chain(threads.map(|end| bones[end].0[1]));
            Figure::list(Primitive::Lines, lines.collect())
        });
        for collider in &self.asset.data().colliders {
            let plane = collider.shape.is_plane();
            let solid =
                Solid::on_bone(&collider.shape, &self.model[collider.bone as usize], self.unit());
            let Solid { a, b, radii: [radius_a, radius_b] } =
                solid.placed(plane, &Isometry { position: Vec3::ZERO, rotation });
            pen.draw(Detail::Constraints, position, || match plane {
                true => Figure::Plane { point: a, normal: b },
                false => Figure::Capsule { a, b, radius_a, radius_b },
            });
        }
        pen.draw(Detail::Anchors, position, || {
            let roots = segments.iter().zip(&bones).filter(|(segment, _)| segment.parent.is_none());
            Figure::list(Primitive::Points, roots.map(|(_, (ends, _))| ends[0]).collect())
        });
        pen.draw(Detail::Bounds, position, || Figure::outline(Bounds::of(ends())));
    }
}
