//! What holds a body's nodes: pins, bones, rigid bodies and a grab.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::SoftBody;
use super::elements::NONE;
use crate::deform::Anchor;
use crate::error::{Result, check_index, check_limit, ensure};
use crate::handle::Handle;
use crate::math::{MAX_COORDINATE, Pose, check_vector};
use crate::rigid::Body;
use crate::simd::Point;

/// The most bones that a soft body can follow.
pub const MAX_BONES: usize = 4096;
/// How far from its holder's origin a node may be fixed, in metres along each axis.
pub(super) const MAX_ARM: f64 = 1e4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Holder {
    Bone(u32),
    /// By its key.
    Body(u64),
    Grab,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Knot {
    /// As the asset numbers it.
    pub node: u32,
    pub holder: Holder,
    /// In the holder's frame.
    pub place: Vec3,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Grab {
    pub hand: Anchor,
    pub strength: f32,
    /// On the hand, in the last step.
    pub force: Vec3,
}

/// A pose on its way through a frame, with a share of that `done`.
pub(super) fn between(Anchor { from, to }: &Anchor, done: f32) -> Pose {
    match done < 1.0 {
        true => Pose {
            position: from.position.lerp(to.position, done.into()),
            rotation: from.rotation.lerp(to.rotation, done),
        },
        false => *to,
    }
}

impl SoftBody {
    /// The poses of its bones, in world space.
    pub fn bones(&self) -> impl ExactSizeIterator<Item = Pose> {
        self.bones.iter().map(|bone| bone.to)
    }

    /// Says where its bones are at the end of the next step. A bone that is new starts there, and one
    /// that is left out lets go of its nodes.
    pub fn set_bones(&mut self, poses: impl ExactSizeIterator<Item = Pose> + Clone) -> Result<()> {
        let count = poses.len();
        check_limit("bones", count, MAX_BONES)?;
        let checked =
            poses.enumerate().map(|(index, pose)| pose.checked(format_args!("bones[{index}]")));
        checked.clone().try_for_each(|pose| pose.map(drop))?;
        for (index, pose) in checked.flatten().enumerate() {
            match self.bones.get_mut(index) {
                Some(bone) if bone.to == pose => continue,
                Some(bone) => bone.to = pose,
                None => self.bones.push(Anchor::still(pose)),
            }
            self.wake();
        }
        if count < self.bones.len() {
            self.bones.truncate(count);
            self.untie(&|knot| matches!(knot.holder, Holder::Bone(bone) if bone as usize >= count));
        }
        Ok(())
    }

    /// Fixes nodes to a bone, where they now are. The bone feels nothing.
    pub fn attach_to_bone(&mut self, nodes: &[u32], bone: u32) -> Result<()> {
        check_index("bone", bone, self.bones.len())?;
        self.tie(nodes, Holder::Bone(bone), self.bones[bone as usize].from, Handle::default())
    }

    pub(crate) fn attach_to_body(
        &mut self,
        nodes: &[u32],
        handle: Handle<Body>,
        body: &Body,
    ) -> Result<()> {
        self.tie(nodes, Holder::Body(body.key()), body.pose(), handle)
    }

    /// Frees nodes from their bones, bodies or grab. The asset's pins stay.
    pub fn detach(&mut self, nodes: &[u32]) -> Result<()> {
        let mut chosen = vec![false; self.asset.node_count()];
        for (index, &node) in nodes.iter().enumerate() {
            check_index(format_args!("nodes[{index}]"), node, chosen.len())?;
            chosen[node as usize] = true;
        }
        self.untie(&|knot| chosen[knot.node as usize]);
        Ok(())
    }

    /// Takes hold of the free nodes within `radius` of a hand, or else the nearest, with a force of
    /// at most `strength` newtons. It ends any earlier grab.
    pub fn grab(&mut self, hand: Pose, radius: f32, strength: f32) -> Result<()> {
        let hand = hand.checked("hand")?;
        ensure!(strength > 0.0, InvalidArgument, "strength must be above 0, got {strength}");
        let (share, elements) = (self.falloff(hand.position, radius)?, &self.asset.elements);
        let is_taken = |node: u32| {
            let found = self.knots.binary_search_by_key(&node, |(knot, _)| knot.node);
            found.is_ok_and(|at| self.knots[at].0.holder != Holder::Grab)
        };
        let near = elements
            .nodes
            .iter()
            .zip(&self.positions)
            .filter(|(_, at)| share.as_ref().is_some_and(|it| it(at) > 0.0));
        let nodes: Vec<u32> = near.map(|(&node, _)| node).filter(|&node| !is_taken(node)).collect();
        let knots = self.knots_of(&nodes, Holder::Grab, hand)?;
        self.release();
        self.add_knots(knots, Handle::default());
        self.state.grab = Some(Grab { hand: Anchor::still(hand), strength, force: Vec3::ZERO });
        Ok(())
    }

    /// Says where the hand is at the end of the next step.
    pub fn move_grab(&mut self, hand: Pose) -> Result<()> {
        let hand = hand.checked("hand")?;
        ensure!(self.state.grab.is_some(), InvalidArgument, "the soft body must be grabbed first");
        if self
            .state
            .grab
            .as_mut()
            .is_some_and(|grab| std::mem::replace(&mut grab.hand.to, hand) != hand)
        {
            self.wake();
        }
        Ok(())
    }

    /// Ends a grab, if there is one.
    pub fn release(&mut self) {
        if self.state.grab.take().is_some() {
            self.untie(&|knot| knot.holder == Holder::Grab);
        }
    }

    /// The hand, and the force that it felt in the last step, in N.
    pub fn grabbed(&self) -> Option<(Pose, Vec3)> {
        self.state.grab.map(|grab| (grab.hand.to, grab.force))
    }

    fn tie(&mut self, nodes: &[u32], holder: Holder, pose: Pose, body: Handle<Body>) -> Result<()> {
        let knots = self.knots_of(nodes, holder, pose)?;
        self.add_knots(knots, body);
        Ok(())
    }

    /// Nodes that no tet uses are left out.
    fn knots_of(&self, nodes: &[u32], holder: Holder, pose: Pose) -> Result<Vec<Knot>> {
        let mut knots = Vec::new();
        for (index, &node) in nodes.iter().enumerate() {
            check_index(format_args!("nodes[{index}]"), node, self.asset.node_count())?;
            let slot = self.asset.elements.slots[node as usize];
            let is_free = self.asset.pins.binary_search(&slot).is_err();
            ensure!(
                is_free,
                InvalidArgument,
                "nodes[{index}] is pinned, and so cannot be attached"
            );
            if slot != NONE {
                let place = Pose::at(self.place_of(slot as usize)).seen_from(&pose).position;
                check_vector(
                    format_args!("the way from its holder to nodes[{index}]"),
                    place,
                    MAX_ARM,
                )?;
                knots.push(Knot { node, holder, place: place.as_vec3() });
            }
        }
        Ok(knots)
    }

    fn add_knots(&mut self, knots: Vec<Knot>, body: Handle<Body>) {
        let mut by_node = vec![None; self.asset.node_count()];
        for entry in self.knots.drain(..).chain(knots.into_iter().map(|knot| (knot, body))) {
            by_node[entry.0.node as usize] = Some(entry);
        }
        self.knots.extend(by_node.into_iter().flatten());
        self.weigh();
        self.wake();
    }

    pub(super) fn untie(&mut self, is_loosed: &dyn Fn(&Knot) -> bool) {
        self.knots.retain(|(knot, _)| !is_loosed(knot));
        self.weigh();
        self.wake();
    }

    pub(super) fn place_of(&self, slot: usize) -> DVec3 {
        self.state.origin + self.positions[slot].xyz().as_dvec3()
    }

    /// Fills the arrays out, and gives each node its inverse mass: none if a pin or a bone drives it.
    pub(super) fn weigh(&mut self) {
        let asset = &self.asset;
        self.positions.resize(asset.elements.padded, Point::default());
        self.velocities.resize(asset.elements.padded, Point::default());
        self.positions.iter_mut().zip(&asset.masses).for_each(|(it, mass)| it.0[3] = mass.recip());
        let boned = self.knots.iter().filter(|(knot, _)| matches!(knot.holder, Holder::Bone(_)));
        let boned = boned.map(|(knot, _)| &asset.elements.slots[knot.node as usize]);
        asset.pins.iter().chain(boned).for_each(|&slot| self.positions[slot as usize].0[3] = 0.0);
    }

    /// Where each node that a pin or a bone drives is, from the origin, with a share of the frame `done`.
    pub(super) fn driven(&self, done: f32) -> impl Iterator<Item = (usize, Vec3)> {
        let (asset, anchor) = (&*self.asset, between(&self.state.anchor, done));
        let pins =
            asset.pins.iter().map(move |&slot| (slot, anchor.transform(asset.rest[slot as usize])));
        let boned = self.knots.iter().filter_map(move |(Knot { node, holder, place }, _)| {
            let Holder::Bone(bone) = *holder else { return None };
            Some((
                asset.elements.slots[*node as usize],
                between(&self.bones[bone as usize], done).transform(*place),
            ))
        });
        pins.chain(boned)
            .map(|(slot, place)| (slot as usize, (place - self.state.origin).as_vec3()))
    }

    /// The furthest that a pin or a bone takes a node in the next step.
    pub(super) fn driven_travel(&self) -> f32 {
        let moves = |anchor: &Anchor| anchor.from != anchor.to;
        if !moves(&self.state.anchor) && !self.bones.iter().any(moves) {
            return 0.0;
        }
        let travel = |(slot, goal): (usize, Vec3)| goal.distance(self.positions[slot].xyz());
        self.driven(1.0).map(travel).fold(0.0, f32::max).min(MAX_COORDINATE as f32)
    }

    /// Ends a step: all that the host moves is where it was going.
    pub(super) fn arrive(&mut self) {
        let state = &mut self.state;
        let hands = state.grab.iter_mut().map(|grab| &mut grab.hand);
        let tips = state.probes.iter_mut().flatten().map(|probe| &mut probe.path);
        for anchor in self.bones.iter_mut().chain([&mut state.anchor]).chain(hands).chain(tips) {
            anchor.from = anchor.to;
        }
    }
}
