//! Reading a ragdoll.

use std::ops::Deref;

use glam::{DVec3, Quat, Vec3};
use parking_lot::RwLockReadGuard;

use super::limb::Link;
use super::{Mode, Ragdoll};
use crate::collision::Shape;
use crate::error::{Result, check_range, error};
use crate::handle::Handle;
use crate::math::{Bounds, Pose};
use crate::rigid::{Body, RigidSystem, twist_and_swing};
use crate::skeleton::{Space, Transform};

/// A ragdoll that can be read. Reading changes nothing.
#[derive(Debug)]
pub struct RagdollRef<'a> {
    pub(super) ragdoll: RwLockReadGuard<'a, Ragdoll>,
    pub(super) rigid: &'a RigidSystem,
    /// The world's.
    pub(super) gravity: Vec3,
}

impl Deref for RagdollRef<'_> {
    type Target = Ragdoll;

    fn deref(&self) -> &Ragdoll {
        &self.ragdoll
    }
}

/// How a ragdoll lies: what a host needs to choose a clip, and to get it up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Posture {
    /// Whether its root is simulated, and all that hangs from that has been still for a moment.
    pub at_rest: bool,
    /// Whether `forward` points above the horizon.
    pub face_up: bool,
    /// The rig's forward as its root body now has it, in world axes.
    pub forward: Vec3,
    /// The rig's up likewise, which tells whether an animal is on its back.
    pub up: Vec3,
    /// The upright root, level with the ragdoll's lowest point, that best lays the animation's root
    /// body over the ragdoll's. Set the first frame of the clip before asking.
    pub root: Pose,
}

/// The state of one body of a ragdoll.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// Its rigid body.
    pub body: Handle<Body>,
    /// As it was last set.
    pub mode: Mode,
    /// What its muscle has now, after fades and blows.
    pub strength: f32,
    /// Its physics weight now.
    pub weight: f32,
    /// Whether it is cut off from the root.
    pub severed: bool,
    /// Its joint's angle from the bind pose, in radians. This and what follows are zero with no joint.
    pub bend: f32,
    /// Likewise.
    pub spread: f32,
    /// Likewise.
    pub twist: f32,
    /// How far its joint has slid or opened, in metres.
    pub gap: f32,
    /// What its joint gave it in the last collision step, about the joint, in world axes and N·m.
    pub torque: Vec3,
}

impl RagdollRef<'_> {
    /// Writes the pose to show, with a transform for each bone, under the animation's root. A `blend`
    /// of 1 gives the last step, 0 the one before, and others lie between. What is animated has the
    /// pose last set, whatever the blend.
    pub fn read_pose(&self, pose: &mut [Transform], space: Space, blend: f32) -> Result<()> {
        check_range("blend", blend, 0.0..=1.0)?;
        self.asset.data().skeleton.check_count("pose", pose.len())?;
        self.map(self.rigid, pose, space, blend)
    }

    /// Lends the pose that [`RagdollRef::read_pose`] would write.
    pub(crate) fn with_pose<R>(
        &self,
        space: Space,
        blend: f32,
        read: impl FnOnce(&[Transform]) -> R,
    ) -> Result<R> {
        let mut pose = self.scratch.lock();
        pose.resize(self.local.len(), Transform::IDENTITY);
        self.read_pose(&mut pose, space, blend).map(|()| read(&pose))
    }

    /// The state of the body that carries a bone.
    pub fn body_state(&self, bone: u32) -> Result<BodyState> {
        let limb = self.carrier(bone)?;
        let state = &self.limbs[limb];
        let ([bend, spread, twist], gap) = match self.link(limb) {
            Some(link) => {
                let strain = self.strain(self.rigid, link, limb, 1.0)?;
                let (x, swing) = twist_and_swing(link.in_joint(strain.rotation));
                let twists = Link::bends_by_twisting(link.kind);
                let angles = if twists { [x, swing.x, swing.y] } else { [swing.x, swing.y, x] };
                (angles, strain.position.length())
            }
            None => ([0.0; 3], 0.0),
        };
        let joint = state.joint.and_then(|joint| self.rigid.joints.find(joint));
        Ok(BodyState {
            body: state.body,
            mode: state.mode,
            strength: state.power(),
            weight: state.weight.value,
            severed: state.detached,
            bend,
            spread,
            twist,
            gap,
            torque: joint.map_or(Vec3::ZERO, |joint| joint.load().angular),
        })
    }

    /// Whether all its simulated bodies are asleep, and there are some.
    pub fn is_asleep(&self) -> bool {
        let mut bodies = self.simulated_bodies().peekable();
        bodies.peek().is_some() && bodies.all(|(_, body)| body.is_asleep())
    }

    /// A box around all its bodies, in world space.
    pub fn bounds(&self) -> Bounds {
        let bodies = self.bodies().filter_map(|body| self.rigid.bodies.find(body));
        bodies.fold(Bounds::of([]), |all, body| all.union(&body.bounds()))
    }

    /// How it lies. Up is against gravity, or with none as the animation's root has it.
    pub fn posture(&self) -> Result<Posture> {
        let (data, root_limb) = (self.asset.data(), self.asset.order[0]);
        let [own_up, own_forward] =
            [data.up, data.forward].map(|v| v.as_dvec3().normalize().as_vec3());
        let up = (-self.gravity).normalize_or(self.state.root.rotation * own_up);
        let (lying, animated) =
            (self.simulated(self.rigid, root_limb, 1.0)?, self.limbs[root_limb].animated);

        // Of all turns about the vertical, the twist about it comes nearest.
        let upright = Quat::from_rotation_arc(own_up, up);
        let wanted = lying.rotation * (upright * animated.rotation).conjugate();
        let heading = (up * wanted.xyz().dot(up)).extend(wanted.w).try_normalize();
        let rotation = (heading.map_or(Quat::IDENTITY, Quat::from_vec4) * upright).normalize();

        let attached = self.limbs.iter().filter(|limb| !limb.detached);
        let bodies = attached.filter_map(|limb| self.rigid.bodies.find(limb.body));
        let floor = lowest(bodies.map(|body| (&**body.shape(), body.pose())), lying.position, up)?;
        let at_bind = self
            .asset
            .limbs
            .iter()
            .map(|limb| (&*limb.shape, Pose::at(limb.origin.into()) * limb.frame.into()));
        let sole = lowest(at_bind, DVec3::ZERO, own_up)? * self.scale();
        let aside = (rotation * animated.position).reject_from_normalized(up);
        let position = lying.position + (up * (floor - sole) - aside).as_dvec3();

        let forward = lying.rotation * own_forward;
        Ok(Posture {
            at_rest: self.is_at_rest(),
            face_up: forward.dot(up) > 0.0,
            forward,
            up: lying.rotation * own_up,
            root: Pose { position, rotation },
        })
    }

    /// For the piece that hangs from a limb, if one does and any of it is simulated: a box around
    /// all that it may reach in `dt` seconds, and whether it is asleep.
    pub(crate) fn swept_piece(&self, top: usize, dt: f32) -> Option<(Bounds, bool)> {
        let top_of = |limb| {
            super::asset::lineage(&self.asset.limbs, limb).find(|&up| self.link(up).is_none())
        };
        self.link(top).is_none().then_some(())?;
        (self.simulated_bodies().filter(|(limb, _)| top_of(*limb) == Some(top)))
            .map(|(_, body)| (body.swept_bounds(dt, self.gravity), body.is_asleep()))
            .reduce(|(all, asleep), (bounds, too)| (all.union(&bounds), asleep && too))
    }

    fn simulated_bodies(&self) -> impl Iterator<Item = (usize, &Body)> {
        let limbs = self.limbs.iter().enumerate().filter(|(_, state)| !state.kinematic);
        limbs.filter_map(|(limb, state)| Some((limb, self.rigid.bodies.find(state.body)?)))
    }
}

/// How far along `up` from a point the lowest of some shapes reaches.
fn lowest<'a>(
    shapes: impl Iterator<Item = (&'a Shape, Pose)>,
    from: DVec3,
    up: Vec3,
) -> Result<f32> {
    let level = Quat::from_rotation_arc(up, Vec3::Y);
    let height = |(shape, pose): (&Shape, Pose)| {
        (pose.position - from).as_vec3().dot(up) + shape.bounds_at(level * pose.rotation).min.y
    };
    shapes
        .map(height)
        .reduce(f32::min)
        .ok_or_else(|| error!(InvalidData, "the ragdoll has no body"))
}
