//! A soft body as the world sees it: saved, hashed, shifted and drawn.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::accurate::MAX_HALVINGS;
use super::elements::NONE;
use super::holds::{Holder, Knot, MAX_ARM, MAX_BONES};
use super::instance::State;
use super::system::SLEEP_TIME;
use super::{SoftAsset, SoftBody};
use crate::archive::{self, Payload, Sink};
use crate::budget::{Level, Standing};
use crate::debug::{Detail, Figure, Pen, Primitive, System};
use crate::deform::{Anchor, Lead};
use crate::error::{Result, check_index, check_limit, check_range, ensure};
use crate::handle::Handle;
use crate::math::check_vector;
use crate::object::{Asset, Label, Object, find_asset};
use crate::rigid::Body;

/// Beyond any force that a step leaves, in N.
const MAX_FORCE: f64 = f32::MAX as f64;

impl Object for SoftBody {
    const SYSTEM: System = System::SoftBodies;
    const NAME: &'static str = "soft body";

    fn label(&self) -> &Label {
        &self.label
    }

    fn write_state(&self, sink: &mut impl Sink) {
        archive::write(sink, &(self.asset.content_hash(), &self.state, &self.effort, &self.bones));
        archive::write(sink, &(&self.loads, &self.sources, self.knots.len(), self.leads.len()));
        self.knots.iter().for_each(|(knot, _)| archive::write(sink, knot));
        self.leads.iter().for_each(|(key, lead, _)| archive::write(sink, &(key, lead)));
        for points in [&self.positions, &self.velocities, &self.previous] {
            archive::write_slice(sink, points);
        }
        archive::write_slice(sink, &self.shapes);
    }

    fn write_handles(&self, out: &mut Vec<u8>) {
        let handles = self.knots.iter().map(|it| it.1).chain(self.leads.iter().map(|it| it.2));
        handles.for_each(|handle| archive::write(out, &handle));
        // No other world can have the asset that a cut made.
        let own = self.asset.kept_bytes().filter(|_| self.state.cuts > 0);
        archive::write_slice(out, own.unwrap_or_default());
    }

    fn read(label: Label, payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self> {
        let (hash, state, effort, bones): (u64, State, _, _) = payload.read()?;
        let (loads, sources, knots, leads): (_, _, usize, usize) = payload.read()?;
        let knots = (0..knots).map(|_| payload.read()).collect::<Result<Vec<Knot>>>()?;
        let leads = (0..leads).map(|_| payload.read()).collect::<Result<Vec<(u64, Lead)>>>()?;
        let (positions, velocities, previous) =
            (payload.read_vec()?, payload.read_vec()?, payload.read_vec()?);
        let shapes = payload.read_vec()?;
        let mut handle = || payload.read::<Handle<Body>>();
        let knots = knots.into_iter().map(|knot| Ok((knot, handle()?))).collect::<Result<_>>()?;
        let leads = leads
            .into_iter()
            .map(|(key, lead)| Ok((key, lead, handle()?)))
            .collect::<Result<_>>()?;
        let asset = match (payload.read::<&[u8]>()?, find_asset::<SoftAsset>(assets, hash)) {
            (_, Ok(asset)) => asset,
            ([], Err(error)) => return Err(error),
            (bytes, _) => SoftAsset::from_bytes(bytes)?,
        };
        if state.cuts > 0 {
            asset.keep_bytes();
        }
        let hollow = Self::hollow(label, asset, state);
        let mut body = Self {
            effort,
            positions,
            velocities,
            previous,
            shapes,
            bones,
            knots,
            leads,
            loads,
            sources,
            ..hollow
        };
        body.validate()?;
        for (shape, probing) in body.probe_shapes.iter_mut().zip(state.probes) {
            *shape = probing.map(|it| it.probe.shape()).transpose()?;
        }
        body.weigh();
        body.survey();
        Ok(body)
    }

    fn asset(&self) -> Option<Arc<dyn Asset>> {
        Some(self.asset.clone())
    }

    fn shift_origin(&mut self, offset: DVec3) {
        let state = &mut self.state;
        state.origin -= offset;
        state.probes.iter_mut().flatten().for_each(|it| it.probe.pose.position -= offset);
        let hands = state.grab.iter_mut().map(|grab| &mut grab.hand);
        let tips = state.probes.iter_mut().flatten().map(|probe| &mut probe.path);
        for Anchor { from, to } in
            self.bones.iter_mut().chain([&mut state.anchor]).chain(hands).chain(tips)
        {
            (from.position, to.position) = (from.position - offset, to.position - offset);
        }
    }

    fn standing(&mut self) -> Option<&mut Standing> {
        Some(&mut self.standing)
    }

    fn work(&self, level: Level) -> Option<f32> {
        self.work_at(level)
    }

    fn take_level(&mut self) {
        self.begin_level();
    }

    fn draw(&self, pen: &mut Pen<'_>) {
        let (origin, asset) = (self.state.origin, &self.asset);
        let place = |slot: usize| self.positions[slot].xyz();
        let shown = || {
            let vertices =
                asset.skin.vertices.iter().map(|it| it.placed(|slot| self.positions[slot]).0);
            Figure::mesh(Primitive::Triangles, vertices.collect(), asset.skin.indices.clone())
        };
        pen.draw(Detail::Surfaces, origin, shown);
        pen.draw(Detail::Stress, origin, || shown().with_values(self.vertex_stresses()));
        pen.draw(Detail::Constraints, origin, || {
            let sides = asset.surface.faces.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            let indices = sides.filter(|[from, to]| from < to).flatten().collect();
            Figure::mesh(Primitive::Lines, (0..asset.masses.len()).map(place).collect(), indices)
        });
        let knots = self.knots.iter().map(|(knot, _)| &asset.elements.slots[knot.node as usize]);
        if !asset.pins.is_empty() || !self.knots.is_empty() {
            let held = asset.pins.iter().chain(knots).map(|&slot| place(slot as usize));
            pen.draw(Detail::Anchors, origin, || Figure::list(Primitive::Points, held.collect()));
        }
        for probe in self.state.probes.iter().flatten().map(|it| it.probe) {
            let [a, b] = [probe.radius, probe.length - probe.radius]
                .map(|up| probe.pose.rotation * Vec3::Y * up);
            let figure =
                || Figure::Capsule { a, b, radius_a: probe.radius, radius_b: probe.radius };
            pen.draw(Detail::Anchors, probe.pose.position, figure);
        }
        pen.draw(Detail::Bounds, origin, || Figure::outline(self.extent[0]));
    }
}

impl SoftBody {
    fn validate(&self) -> Result<()> {
        let (state, elements) = (&self.state, &self.asset.elements);
        state.settings.validate()?;
        check_range("soft.halvings", state.halvings, 0..=MAX_HALVINGS)?;
        check_range("soft.still_time", state.still_time, 0.0..=SLEEP_TIME)?;
        check_limit("soft.bones", self.bones.len(), MAX_BONES)?;
        let probes = || state.probes.iter().flatten();
        let moved = state.grab.iter().map(|it| &it.hand).chain(probes().map(|it| &it.path));
        for Anchor { from, to } in self.bones.iter().chain([&state.anchor]).chain(moved) {
            from.checked("a soft body's holder").and(to.checked("a soft body's holder"))?;
        }
        let check_node = |node: u32| {
            let is_used = elements.slots.get(node as usize).is_some_and(|&slot| slot != NONE);
            ensure!(
                is_used,
                InvalidArgument,
                "a soft body is held by node {node}, which no tet has"
            );
            Ok(())
        };
        for probing in probes() {
            probing.probe.validate()?;
            for &(node, weight) in probing.wound.iter().flatten() {
                check_node(node).and(check_range("a wound's weight", weight, -0.01..=1.01))?;
            }
        }
        for (Knot { node, holder, place }, _) in &self.knots {
            check_node(*node).and(check_vector("a knot's place", *place, MAX_ARM))?;
            if let Holder::Bone(bone) = *holder {
                check_index("a knot's bone", bone, self.bones.len())?;
            }
        }
        self.leads.iter().try_for_each(|lead| lead.1.validate())?;
        for load in self.loads.iter().flat_map(|load| [load.force, load.slip]) {
            check_vector("a tie's load", load, MAX_FORCE)?;
        }
        let is_strong = state.grab.is_none_or(|grab| grab.strength > 0.0);
        let shapes = if self.asset.can_yield { elements.shapes.len() } else { 0 };
        let fits = [&self.positions, &self.velocities, &self.previous]
            .iter()
            .all(|it| it.len() == elements.padded);
        let numbers: [&[f32]; 2] =
            [bytemuck::cast_slice(&self.shapes), bytemuck::cast_slice(&self.previous)];
        let is_finite = numbers.concat().iter().all(|it| it.is_finite())
            && self.velocities.iter().all(|it| it.0[3] == 0.0);
        let is_sound =
            fits && self.shapes.len() == shapes && is_finite && is_strong && self.is_sound();
        ensure!(
            is_sound,
            InvalidArgument,
            "a soft body's nodes do not fit its asset, or are not finite"
        );
        Ok(())
    }
}
