//! A ragdoll as the world sees it: saved, hashed, shifted and drawn. Its bodies and joints are
//! saved with all others.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{DVec3, Quat, Vec2, Vec3};

use super::instance::{LimbState, State};
use super::limb::Link;
use super::{MAX_STRENGTH, Mode, Ragdoll, RagdollAsset, RagdollRef};
use crate::archive::{self, Payload, Sink};
use crate::debug::{Detail, Figure, Pen, Primitive, System};
use crate::error::{Result, check_range, ensure};
use crate::math::Pose;
use crate::object::{Asset, Label, Object, find_asset};
use crate::rigid::cone_centre;
use crate::skeleton::Space;

/// The lines in the drawing of a joint's limits.
const RIM_SEGMENTS: u32 = 24;

impl Object for Ragdoll {
    const SYSTEM: System = System::Ragdolls;
    const NAME: &'static str = "ragdoll";

    fn label(&self) -> &Label {
        &self.label
    }

    fn write_state(&self, sink: &mut impl Sink) {
        archive::write(sink, &(self.asset.content_hash(), &self.state));
        self.limbs.iter().for_each(|limb| archive::write(sink, limb));
        sink.write_raw(bytemuck::cast_slice(&self.local));
    }

    fn write_handles(&self, out: &mut Vec<u8>) {
        self.limbs.iter().for_each(|limb| archive::write(out, &(limb.body, limb.joint)));
    }

    fn read(label: Label, payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self> {
        let (hash, state): (u64, State) = payload.read()?;
        let asset = find_asset::<RagdollAsset>(assets, hash)?;
        state.root.checked("ragdoll.root").and(state.root_before.checked("ragdoll.root"))?;
        check_range("ragdoll.dt", state.dt, 0.0..=f32::MAX)?;
        let mut ragdoll = Self { state, ..Self::new(label, &asset, state.scale, Mode::Dynamic)? };
        for limb in &mut ragdoll.limbs {
            *limb = payload.read()?;
            limb.validate()?;
        }
        payload.read_raw(&mut ragdoll.local)?;
        for limb in &mut ragdoll.limbs {
            (limb.body, limb.joint) = payload.read()?;
        }
        ragdoll.follow_pose();
        Ok(ragdoll)
    }

    fn asset(&self) -> Option<Arc<dyn Asset>> {
        Some(self.asset.clone())
    }

    fn shift_origin(&mut self, offset: DVec3) {
        self.state.root.position -= offset;
        self.state.root_before.position -= offset;
        for limb in 0..self.limbs.len() {
            if self.holds_a_pose(limb) {
                self.limbs[limb].held.position -= offset;
            }
        }
    }

    /// The animation that its powered limbs are pulled to.
    fn draw(&self, pen: &mut Pen<'_>) {
        let ends = self.limbs.iter().zip(&self.asset.limbs).filter_map(|(state, limb)| {
            let parent = limb.parent().filter(|_| !state.kinematic && state.power() > 0.0)?;
            Some([&self.limbs[parent], state].map(|end| end.animated.position))
        });
        let Pose { position, rotation } = self.state.root;
        let ends: Vec<Vec3> = ends.flatten().map(|end| rotation * end).collect();
        if !ends.is_empty() {
            pen.draw(Detail::Anchors, position, || Figure::list(Primitive::Lines, ends));
        }
    }
}

impl LimbState {
    fn validate(&self) -> Result<()> {
        self.mode.validate()?;
        let shares = [self.weakness, self.weight, self.tone, self.hold];
        let sound = shares.iter().all(|fade| fade.is_within(1.0))
            && self.strength.is_within(MAX_STRENGTH)
            && self.excess.is_normalized();
        ensure!(sound, InvalidArgument, "a ragdoll's state cannot have been saved");
        Ok(())
    }
}

impl RagdollRef<'_> {
    /// What needs its bodies: the skeleton as it is shown, and the limits of its joints.
    pub(crate) fn draw_constraints(&self, pen: &mut Pen<'_>) -> Result<()> {
        let (root, skeleton) = (self.state.root, &self.asset.data().skeleton);
        let bones: Vec<Vec3> = self.with_pose(Space::Model, 1.0, |pose| {
            let ends = skeleton.bones().iter().zip(pose).filter_map(|(bone, transform)| {
                let parent = bone.parent.filter(|&up| self.asset.body_of(up).is_some())?;
                Some([pose[parent as usize].translation, transform.translation])
            });
            ends.flatten().map(|end| root.rotation * end * self.unit()).collect()
        })?;
        pen.draw(Detail::Constraints, root.position, || Figure::list(Primitive::Lines, bones));

        for (limb, link) in (0..self.limbs.len()).filter_map(|limb| Some((limb, self.link(limb)?)))
        {
            let parent = self.simulated(self.rigid, link.parent, 1.0)?;
            let length = 2.0 * self.asset.limbs[limb].shape.inner_radius() * self.scale();
            let lines = rim(link).map(|point| parent.rotation * (link.axes * point) * length);
            let figure = || Figure::list(Primitive::Lines, lines.collect());
            pen.draw(Detail::Constraints, parent.transform(self.socket(link, limb)), figure);
        }
        Ok(())
    }
}

/// Pairs of ends of the lines that a limb's direction traces along its joint's limits.
fn rim(link: &Link) -> impl Iterator<Item = Vec3> {
    let twists = Link::bends_by_twisting(link.kind);
    let point = move |step: u32| {
        let round = Vec2::from_angle(TAU * step as f32 / RIM_SEGMENTS as f32);
        let [twist, y, z] = link.settings.angular.map(|axis| axis.range().unwrap_or_default());
        // A circle through the middle of each side of the ranges.
        let along = |[min, max]: [f32; 2], share: f32| {
            let centre = cone_centre([min, max]);
            centre + share.abs() * (if share < 0.0 { min } else { max } - centre)
        };
        match twists {
            true => {
                Quat::from_rotation_y(along(y, round.y))
                    * (Quat::from_rotation_x(along(twist, round.x)) * Vec3::Z)
            }
            false => {
                Quat::from_scaled_axis(Vec3::new(0.0, along(y, round.x), along(z, round.y)))
                    * Vec3::X
            }
        }
    };
    let spokes = (0..4).flat_map(move |quarter| [Vec3::ZERO, point(quarter * RIM_SEGMENTS / 4)]);
    (0..RIM_SEGMENTS).flat_map(move |step| [point(step), point(step + 1)]).chain(spokes)
}
