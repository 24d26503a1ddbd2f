//! Where the bodies of a contact touch, or may within the step.

use arrayvec::ArrayVec;
use glam::{Quat, Vec3};

use super::Body;
use super::contact::{Contact, Patch, PatchPoint};
use super::reserve::{MANIFOLDS, Spares};
use crate::collision::Kind;
use crate::collision::contact::{ContactScratch, Manifold, ManifoldPoint, PairCache, collide};
use crate::math::{Isometry, Pose};
use crate::room::make_room;
use crate::simd::Simd;

/// Surfaces this close, in metres, have a patch even at rest.
pub(super) const MARGIN: f32 = 0.02;
/// Approach in one step of less than this, in metres, is that of things at rest.
const RESTING: f32 = 3e-4;
/// How deep into a patch's plane a body is taken to see if anything is there, in metres.
const PROBE_DEPTH: f32 = 4e-3;
/// Patches are kept until their bodies have moved by this share of the first one's radius, or by
/// this many metres. Their levers are then out by as much, and their gaps by far less.
const SLACK: (f32, f32) = (0.01, 0.002);
/// Deeper than this, in metres, a body is wedged. Its forces are then huge and only cancel each
/// other, and carried into new patches they would shoot it out.
const WEDGED: f32 = 0.05;
/// The cosine of the widest angle between normals of one patch in two steps.
const SAME_NORMAL: f32 = 0.9;
/// A point with a new id takes the force of an old one this near, in metres.
const SAME_POINT: f32 = 0.02;

/// One thread's working memory.
#[derive(Debug)]
pub(super) struct Narrowphase {
    scratch: ContactScratch,
    manifolds: Vec<Manifold>,
    old: Vec<Patch>,
}

impl Narrowphase {
    pub fn new(simd: Simd) -> Self {
        Self { scratch: ContactScratch::new(simd), manifolds: Vec::new(), old: Vec::new() }
    }

    pub fn reserve(&mut self) {
        make_room!(MANIFOLDS; self.manifolds, self.old);
        self.scratch.reserve();
    }

    /// Renews a contact's patches for the `dt` seconds that the solver looks ahead, and carries their forces over.
    pub fn update(&mut self, contact: &mut Contact, [a, b]: [&Body; 2], dt: f32, spares: &Spares) {
        contact.slack = (SLACK.0 * a.radius).min(SLACK.1);
        self.old.clear();
        self.old.extend(contact.patches.drain(..));

        let (va, vb) = (a.velocity(), b.velocity());
        let closing = (va.linear - vb.linear).length()
            + va.angular.length() * a.swing()
            + vb.angular.length() * b.swing();
        let margin =
            if contact.sensing { 0.0 } else { MARGIN + (closing * dt).min(a.reach + b.reach) };
        if !a.bounds.grown(margin).meets(&b.bounds) {
            return;
        }

        self.collide([a, b], [a.pose(), b.pose()], margin, &mut contact.cache);
        spares.widen(&mut contact.patches, self.manifolds.len());
        let (rotation, centre) = (a.pose().rotation, a.mass().centre);
        for manifold in &self.manifolds {
            let mut points = ArrayVec::new();
            for &ManifoldPoint { position, separation, id } in &manifold.points {
                points.push(PatchPoint {
                    arm: rotation * (position - centre),
                    separation,
                    id,
                    force: 0.0,
                });
            }
            let materials =
                [a.shape.material(manifold.parts[0]), b.shape.material(manifold.parts[1])];
            let mut patch = Patch {
                normal: rotation * manifold.normal,
                points,
                parts: manifold.parts,
                grip: (materials[0].friction * materials[1].friction).sqrt(),
                restitution: materials[0].restitution.max(materials[1].restitution),
                friction: Vec3::ZERO,
                twist: 0.0,
                impulse: 0.0,
                speed: 0.0,
            };
            if !self.old.is_empty() && patch.gap() > -WEDGED {
                inherit(&mut patch, &mut self.old);
            }
            contact.patches.push(patch);
        }
        if !contact.sensing {
            self.drop_ghosts(contact, [a, b], dt);
        }
    }

    /// A patch is a plane, which also stops a body that would have passed beside the other, or slid
    /// onto it across a seam. So one that is about to act from afar must be borne out by an overlap
    /// where the bodies are heading. The solver looks `time` ahead.
    fn drop_ghosts(&mut self, contact: &mut Contact, [a, b]: [&Body; 2], time: f32) {
        // A plane is what it seems, and triangles know their own seams.
        if !b.shape.has_volume() {
            return;
        }
        contact.patches.retain(|patch| {
            let gap = patch.gap();
            // Only what is built of pieces has seams, and that does not give way.
            let doubtful =
                if b.kind().has_mass() { gap > PROBE_DEPTH } else { gap > -2.0 * PROBE_DEPTH };
            if !doubtful {
                return true;
            }
            let middle = a.centre() + patch.middle().as_dvec3();
            let approach = (a.velocity_at(middle) - b.velocity_at(middle)).dot(patch.normal) * time;
            if approach <= gap.max(RESTING) {
                return true;
            }
            let depth = approach.min(PROBE_DEPTH);
            let time = time * (gap.max(0.0) + depth) / approach;
            let ahead = [a, b].map(|body| {
                let turn = Quat::from_scaled_axis(body.velocity().angular * time);
                body.displaced(body.velocity().linear * time, turn * body.pose().rotation)
            });
            // The cache would cling to the axis that is in doubt.
            let mut cache = PairCache::default();
            self.collide([a, b], ahead, 0.0, &mut cache);
            let theirs = self.manifolds.iter().filter(|manifold| manifold.parts == patch.parts);
            let expected = gap.min(0.0) - 0.5 * depth;
            let real = theirs
                .flat_map(|manifold| &manifold.points)
                .any(|point| point.separation < expected);
            if !real {
                (contact.cache, contact.slack) = (cache, 0.0);
            }
            real
        });
    }

    fn collide(
        &mut self,
        [a, b]: [&Body; 2],
        poses: [Pose; 2],
        margin: f32,
        cache: &mut PairCache,
    ) {
        let mut offset = poses[1].position - poses[0].position;
        if let Kind::Plane(plane) = b.shape.kind() {
            // Slide the plane's origin to beside the body, where a float is exact enough.
            let normal = (poses[1].rotation * plane.normal).as_dvec3().normalize();
            offset = normal * normal.dot(offset);
        }
        let into_a = poses[0].rotation.conjugate();
        let b_in_a =
            Isometry { position: into_a * offset.as_vec3(), rotation: into_a * poses[1].rotation };
        self.manifolds.clear();
        collide(&a.shape, &b.shape, b_in_a, margin, cache, &mut self.scratch, &mut self.manifolds);
    }
}

/// Moves the forces of the old patch that is most like a new one into it.
fn inherit(patch: &mut Patch, old: &mut Vec<Patch>) {
    let likeness =
        |other: &Patch| other.normal.dot(patch.normal) + f32::from(other.parts == patch.parts);
    let alike = (0..old.len()).filter(|&index| old[index].normal.dot(patch.normal) > SAME_NORMAL);
    let Some(best) = alike.max_by(|&i, &j| likeness(&old[i]).total_cmp(&likeness(&old[j]))) else {
        return;
    };
    let Patch { mut points, friction, twist, .. } = old.swap_remove(best);
    (patch.friction, patch.twist) = (friction, twist);

    for by_id in [true, false] {
        for point in patch.points.iter_mut().filter(|point| point.force == 0.0) {
            let same = |other: &PatchPoint| match by_id {
                true => other.id == point.id,
                false => other.arm.distance_squared(point.arm) < SAME_POINT * SAME_POINT,
            };
            if let Some(index) = points.iter().position(same) {
                point.force = points.swap_remove(index).force;
            }
        }
    }
}
