//! From the bodies back to the whole skeleton.
//!
//! Only the root takes its place from its body. Every other limb takes its rotation in its parent,
//! and hangs from where that one is shown, so no bone stretches whatever the joints do.

use glam::{DVec3, Quat, Vec3};

use super::bones::Role;
use super::instance::{moved, turned};
use super::limb::Link;
use super::{JointKind, Ragdoll};
use crate::error::Result;
use crate::math::{Isometry, Pose};
use crate::rigid::{MemberSet, RigidSystem};
use crate::skeleton::{Space, Transform};

struct Mapping<'a> {
    ragdoll: &'a Ragdoll,
    rigid: &'a RigidSystem,
    blend: f32,
    /// Places in model space are measured from here until the end, so that a ragdoll that has left
    /// its root far behind keeps its precision.
    centre: DVec3,
    /// The limbs that show the animation exactly.
    animated: MemberSet,
}

impl Ragdoll {
    /// `pose` must have a place for each bone.
    pub(super) fn map(
        &self,
        rigid: &RigidSystem,
        pose: &mut [Transform],
        space: Space,
        blend: f32,
    ) -> Result<()> {
        let (centre, animated) = (DVec3::ZERO, MemberSet::default());
        let mut mapping = Mapping { ragdoll: self, rigid, blend, centre, animated };
        if mapping.share(self.asset.order[0]) > 0.0 {
            mapping.centre = mapping.shown_alone(self.asset.order[0])?.position;
        }
        for &bone in &self.asset.bones.order {
            pose[bone as usize] = mapping.bone(bone as usize, pose)?;
        }
        mapping.finish(pose, space);
        Ok(())
    }
}

impl Mapping<'_> {
    fn bone(&mut self, bone: usize, pose: &[Transform]) -> Result<Transform> {
        let Ragdoll { asset, local, model, .. } = self.ragdoll;
        let skeleton = &asset.data().skeleton;
        let parent = || &pose[skeleton.bones()[bone].parent.unwrap_or(0) as usize];
        let bind = |space: Space| &skeleton.bind_pose(space)[bone];
        Ok(match asset.bones.roles[bone] {
            Role::Free => shifted(model[bone], -self.centre),
            Role::Leaf(_) => *parent() * local[bone],
            Role::Between(limb) => *parent() * self.toned(limb, bind(Space::Local), &local[bone]),
            Role::Follower(limb) => {
                let own = asset.limbs[limb].bone;
                let in_limb =
                    |pose: &[Transform]| pose[bone].seen_from(&self.frame(limb, &pose[own]));
                let (bind, animated) = (in_limb(skeleton.bind_pose(Space::Model)), in_limb(model));
                self.frame(limb, &pose[own]) * self.toned(limb, &bind, &animated)
            }
            Role::Body { limb, chained } => {
                let link = self.ragdoll.link(limb);
                if self.share(limb) == 0.0 && link.is_none_or(|link| self.animated.has(link.parent))
                {
                    self.animated.set(limb, true);
                    return Ok(model[bone]);
                }
                let (translation, rotation) = match link {
                    Some(link) => {
                        let tone = self.tone(link.parent);
                        let offset =
                            bind(Space::Local).translation.lerp(local[bone].translation, tone);
                        self.shown_on(
                            link,
                            limb,
                            chained.then(|| parent().transform(offset)),
                            pose,
                        )?
                    }
                    None => {
                        let Pose { position, rotation } = self.shown_alone(limb)?;
                        ((position - self.centre).as_vec3(), rotation)
                    }
                };
                let scale = model[bone].scale;
                let rotation = (rotation * asset.limbs[limb].unbind(scale).conjugate()).normalize();
                Transform { translation, rotation, scale }
            }
        })
    }

    /// Whether a limb is kinematic, as its parent is, and so needs nothing from its body.
    fn is_led(&self, limb: usize) -> bool {
        let limbs = &self.ragdoll.limbs;
        limbs[limb].kinematic && self.ragdoll.link(limb).is_none_or(|l| limbs[l.parent].kinematic)
    }

    fn weight(&self, limb: usize) -> f32 {
        let state = &self.ragdoll.limbs[limb];
        if state.detached { 1.0 } else { state.weight.at(self.blend) }
    }

    /// How far a limb is shown away from the animation.
    fn share(&self, limb: usize) -> f32 {
        let hold = self.ragdoll.limbs[limb].hold.at(self.blend);
        self.weight(limb) * if self.is_led(limb) { hold } else { 1.0 }
    }

    fn tone(&self, limb: usize) -> f32 {
        1.0 - self.weight(limb) * (1.0 - self.ragdoll.limbs[limb].tone.at(self.blend))
    }

    fn toned(&self, limb: usize, bind: &Transform, animated: &Transform) -> Transform {
        match self.tone(limb) {
            0.0 => *bind,
            1.0 => *animated,
            tone => bind.lerp(animated, tone),
        }
    }

    /// A limb's frame, in the rig's unit, from its bone's transform.
    fn frame(&self, limb: usize, bone: &Transform) -> Transform {
        let rotation = bone.rotation * self.ragdoll.asset.limbs[limb].unbind(bone.scale);
        Transform { rotation, ..Transform::at(bone.translation) }
    }

    /// The frame of a limb that hangs from none, in model space and the rig's unit.
    fn shown_alone(&self, limb: usize) -> Result<Pose> {
        let Self { ragdoll, rigid, blend, .. } = *self;
        let source = match self.is_led(limb) {
            true => ragdoll.limbs[limb].held,
            false => ragdoll.simulated(rigid, limb, blend)?,
        };
        let source = source.seen_from(&ragdoll.state.root);
        let shown = moved(ragdoll.limbs[limb].animated.into(), source, self.share(limb));
        Ok(Pose { position: shown.position / f64::from(ragdoll.unit()), ..shown })
    }

    /// The frame of a limb that hangs from another. `chained` is where its parent bone puts it.
    fn shown_on(
        &self,
        link: &Link,
        limb: usize,
        chained: Option<Vec3>,
        pose: &[Transform],
    ) -> Result<(Vec3, Quat)> {
        let Self { ragdoll, rigid, blend, .. } = *self;
        let (unit, scale) = (ragdoll.unit(), ragdoll.state.scale);
        let parent = self.frame(link.parent, &pose[ragdoll.asset.limbs[link.parent].bone]);
        let (share, tone) = (self.share(limb), self.tone(link.parent));
        let limp = share == 1.0 && tone == 0.0;
        let animated =
            if limp { Isometry::IDENTITY } else { ragdoll.animated_in(link.parent, limb) };
        let strain = match self.is_led(limb) {
            true => ragdoll.limbs[limb].held.near(),
            false => ragdoll.strain(rigid, link, limb, blend)?,
        };
        let rotation = turned(animated.rotation, strain.rotation, share);

        let offset = ((link.socket - link.anchor) * scale).lerp(animated.position, tone);
        let place = chained.unwrap_or_else(|| parent.transform(offset / unit));
        // Only a joint that is away from its bone's origin, or that slides, moves that origin.
        let anchor = link.anchor * scale;
        let mut shift = anchor.lerp(animated.rotation * anchor, tone) - rotation * anchor;
        if link.kind == JointKind::Gliding {
            shift += strain.position.reject_from_normalized(link.axes * Vec3::X) * share;
        }
        Ok((place + parent.rotation * shift / unit, parent.rotation * rotation))
    }

    fn finish(&self, pose: &mut [Transform], space: Space) {
        let Ragdoll { asset, local, model, .. } = self.ragdoll;
        let skeleton = &asset.data().skeleton;
        for bone in skeleton.order().iter().rev().map(|&bone| bone as usize) {
            pose[bone] = match (space, asset.bones.roles[bone], skeleton.bones()[bone].parent) {
                (Space::Model, Role::Free, _) => model[bone],
                (Space::Local, Role::Free | Role::Leaf(_), _) => local[bone],
                (Space::Local, _, Some(parent)) => pose[bone].seen_from(&pose[parent as usize]),
                _ => shifted(pose[bone], self.centre),
            };
        }
    }
}

fn shifted(transform: Transform, by: DVec3) -> Transform {
    Transform { translation: (transform.translation.as_dvec3() + by).as_vec3(), ..transform }
}
