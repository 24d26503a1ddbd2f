//! Keeping jointed bodies together when a sweep cuts one of them short.
//!
//! The whole assembly loses the rest of the collision step. Its bodies then lie on straight lines
//! between their starts and their ends, which they did not follow, so its joints are closed again.

use glam::Vec3;

use super::broadphase::world_bounds;
use super::solver::Outcome;
use super::system::Entry;
use super::{Freedom, Joint};
use crate::graph::Sets;
use crate::handle::Handle;
use crate::math::{Bounds, Pose};

/// The rest of an assembly goes on for as long as the stopped body would take to go this far, in
/// metres, so that a graze does not stall it.
const ALLOWANCE: f32 = 0.02;
/// How readily the body that was stopped is moved to close a joint, beside the others.
const STOPPED_WEIGHT: f32 = 0.05;
const CLOSING_PASSES: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Holdback {
    assemblies: Sets,
    /// For each body of the table.
    members: Vec<Member>,
    /// The bodies of each joint to close, and the way from its first frame to its second.
    gaps: Vec<([u32; 2], Vec3)>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    /// Of its way, as its own sweep left it.
    share: f32,
    /// That of its assembly, if it is the first of one that was cut short.
    common: Option<f32>,
    shift: Vec3,
}

impl Holdback {
    /// `cuts` are the indices of jointed bodies that were cut short, with the bits of their shares.
    /// `endings` has where each body would end alone.
    pub fn apply(
        &mut self,
        bodies: &[Entry],
        joints: &[(Handle<Joint>, Joint)],
        cuts: &[[u32; 2]],
        outcome: &dyn Fn(usize) -> Option<Outcome>,
        endings: &mut [Option<(Pose, Bounds)>],
    ) {
        let free = |end: &u32| bodies[*end as usize].1.is_lively();
        let linked = || {
            let links = joints.iter().filter_map(|(_, joint)| Some((joint.link()?.0, joint)));
            links.filter(|(ends, _)| ends[0] != ends[1] && ends.iter().all(free))
        };
        self.assemblies.reset(bodies.len());
        linked().for_each(|(ends, _)| self.assemblies.join(ends));
        self.members.clear();
        self.members.resize(bodies.len(), Member { share: 1.0, common: None, shift: Vec3::ZERO });
        for &[index, share] in cuts {
            let Some(Outcome { travel, turn, .. }) = outcome(index as usize) else { continue };
            let way = travel.length() + turn.length() * bodies[index as usize].1.radius;
            self.members[index as usize].share = f32::from_bits(share);
            let common = &mut self.members[self.assemblies.first(index) as usize].common;
            *common = Some(common.unwrap_or(1.0).min(f32::from_bits(share) + ALLOWANCE / way));
        }
        for (index, (_, body)) in bodies.iter().enumerate() {
            if let Some(common) =
                self.common(index as u32).filter(|&it| it < self.members[index].share)
            {
                endings[index] = outcome(index).map(|outcome| body.ending(&outcome, common));
            }
        }

        self.gaps.clear();
        for (ends, joint) in linked() {
            let pinned = joint
                .settings()
                .linear
                .iter()
                .all(|it| it.freedom == Freedom::Locked && it.compliance == 0.0);
            let anchor =
                |end: usize| Some((endings[ends[end] as usize]?.0 * joint.frames()[end]).position);
            if pinned
                && self.common(ends[0]).is_some()
                && let (Some(first), Some(second)) = (anchor(0), anchor(1))
            {
                self.gaps.push((ends, (second - first).as_vec3()));
            }
        }
        self.close_gaps();
        for ((member, ending), (_, body)) in self.members.iter().zip(endings).zip(bodies) {
            if let Some((pose, bounds)) = ending.as_mut().filter(|_| member.shift != Vec3::ZERO) {
                pose.position += member.shift.as_dvec3();
                *bounds = world_bounds(&body.shape, pose);
            }
        }
    }

    fn common(&mut self, index: u32) -> Option<f32> {
        self.members[self.assemblies.first(index) as usize].common
    }

    fn close_gaps(&mut self) {
        for (ends, gap) in (0..CLOSING_PASSES).flat_map(|_| &self.gaps) {
            let [first, second] = ends.map(|end| self.members[end as usize]);
            let [a, b] =
                [first, second].map(|it| if it.share < 1.0 { STOPPED_WEIGHT } else { 1.0 });
            let left = (*gap + second.shift - first.shift) / (a + b);
            self.members[ends[0] as usize].shift += left * a;
            self.members[ends[1] as usize].shift -= left * b;
        }
    }
}
