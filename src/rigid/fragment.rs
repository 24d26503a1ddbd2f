//! Bodies that are pieces of something breakable, and what strikes or weighs on them.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::broadphase::world_bounds;
use super::contact::{Contact, Patch, PatchPoint};
use super::solver::Timing;
use super::{
    Body, BodyDesc, BodyKind, Group, MassDesc, Membership, RigidSystem, StepContext, Velocity,
};
use crate::collision::{Kind, Shape};
use crate::debug::System;
use crate::error::Result;
use crate::handle::Handle;

/// Marks a body as a piece. Neither this nor its shape is saved: its owner restores both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fragment {
    /// The bits of its owner's handle.
    pub object: u64,
    /// Its number there.
    pub piece: u32,
    /// Whether it passes through others that are aloof.
    pub aloof: bool,
    /// Whether it passes through its owner's other pieces.
    pub slipping: bool,
}

impl Fragment {
    #[inline]
    pub(super) fn ignores(&self, other: &Self) -> bool {
        self.aloof && other.aloof
            || (self.slipping || other.slipping) && self.object == other.object
    }
}

/// A blow that the solver is about to deal, between two bodies of which one is a fragment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub bodies: [Handle<Body>; 2],
    pub point: DVec3,
    /// From the first body to the second.
    pub normal: Vec3,
    /// What would stop them closing, in N·s.
    pub impulse: f32,
    pub speed: f32,
}

/// A steady force on a static fragment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Burden {
    pub object: u64,
    pub point: DVec3,
    pub force: Vec3,
}

impl Body {
    #[inline]
    pub(crate) fn fragment(&self) -> Option<Fragment> {
        self.fragment
    }

    fn mark(&mut self, fragment: Fragment) {
        let group = Group { system: System::Destruction, object: fragment.object };
        self.membership = Some(Membership { group, index: 0, ignored: Default::default() });
        self.fragment = Some(fragment);
    }
}

impl RigidSystem {
    /// Adds a piece. If it broke from a `parent`, it has that one's settings and last pose.
    pub fn create_fragment(
        &mut self,
        (shape, desc): (&Arc<Shape>, BodyDesc),
        fragment: Fragment,
        parent: Option<Handle<Body>>,
    ) -> Result<Handle<Body>> {
        if let Kind::Hull(hull) = shape.kind() {
            hull.prefetch();
        }
        let parent = parent.and_then(|parent| self.bodies.find(parent));
        let settings = parent.map_or(desc.settings, |parent| *parent.settings());
        let before = parent.map(|parent| parent.state.pose_before);
        let handle = self.create_body(shape, &BodyDesc { settings, ..desc })?;
        let body = self.bodies.get_mut(handle)?;
        body.state.pose_before = before.unwrap_or(body.state.pose);
        body.mark(fragment);
        Ok(handle)
    }

    /// Makes a piece's body that of another, whose frame moves as this one's did. Returns the shape
    /// that it had.
    pub fn recast_fragment(
        &mut self,
        handle: Handle<Body>,
        (shape, kind, mass): (Arc<Shape>, BodyKind, MassDesc),
        fragment: Fragment,
    ) -> Result<Arc<Shape>> {
        let mut body = self.body_mut(handle)?;
        let old = body.shape().clone();
        body.rebuild(kind, shape, &mass)?;
        body.body.mark(fragment);
        Ok(old)
    }

    /// Removes a piece, and returns its shape.
    pub fn destroy_fragment(&mut self, handle: Handle<Body>) -> Result<Arc<Shape>> {
        let body = self.bodies.get_mut(handle)?;
        body.membership = None;
        let shape = body.shape.clone();
        self.destroy_body(handle).map(|()| shape)
    }

    /// Gives a restored piece what the snapshot left out.
    pub fn revive_fragment(&mut self, handle: Handle<Body>, shape: Arc<Shape>, fragment: Fragment) {
        if let Ok(body) = self.bodies.get_mut(handle) {
            body.radius = shape.outer_radius(body.mass().centre);
            (body.bounds, body.shape) = (world_bounds(&shape, &body.state.pose), shape);
            body.mark(fragment);
        }
    }

    /// Changes what a piece passes through.
    pub fn update_fragment(&mut self, handle: Handle<Body>, fragment: Fragment) {
        if let Ok(mut body) = self.body_mut(handle)
            && body.fragment.is_some_and(|old| old != fragment)
        {
            body.body.fragment = Some(fragment);
            body.disturb();
        }
    }

    /// Lists the impacts, faster than `least` m/s, of the collision step whose contacts were just found.
    pub fn find_impacts(
        &self,
        dt: f32,
        context: &StepContext<'_>,
        least: f32,
        impacts: &mut Vec<Impact>,
    ) {
        let ahead = dt + Timing::new(dt, context.settings.substep_rate).h;
        let found =
            self.contacts.iter().filter(|contact| contact.is_solid()).filter_map(|contact| {
                let [a, b] = contact.links.indices.map(|index| &self.glances[index as usize]);
                let fast = a.velocity.distance(b.velocity) + a.swing + b.swing > least;
                let bodies = fast.then(|| contact.bodies(self.bodies.tracked()))?;
                bodies[0].fragment.or(bodies[1].fragment)?;
                contact.impact(bodies, ahead, least)
            });
        impacts.extend(found);
    }

    /// Lists what rested on static fragments in the last collision step.
    pub fn find_burdens(&self, impact_speed: f32, burdens: &mut Vec<Burden>) {
        for contact in self.contacts.iter().filter(|contact| contact.is_solid()) {
            let [Some(load), Some(bearer)] = contact.links.handles.map(|h| self.bodies.find(h))
            else {
                continue;
            };
            let Some(fragment) = bearer.fragment.filter(|_| bearer.kind() == BodyKind::Static)
            else {
                continue;
            };
            for patch in contact.patches.iter().filter(|patch| patch.speed < impact_speed) {
                let total: f32 = patch.points.iter().map(|point| point.force).sum();
                let borne = patch.points.iter().filter(|point| point.force > 0.0);
                burdens.extend(borne.map(|point| Burden {
                    object: fragment.object,
                    point: load.centre() + point.arm.as_dvec3(),
                    force: (patch.normal + patch.friction / total) * point.force,
                }));
            }
        }
    }
}

impl Contact {
    /// The first blow within `ahead` seconds.
    fn impact(&self, [a, b]: [&Body; 2], ahead: f32, least: f32) -> Option<Impact> {
        let (centre, apart) = (a.centre(), (a.centre() - b.centre()).as_vec3());
        let at = |Velocity { linear, angular }, arm: Vec3| linear + angular.cross(arm);
        let closing = |patch: &Patch, arm: Vec3| {
            (at(a.velocity(), arm) - at(b.velocity(), arm + apart)).dot(patch.normal)
        };
        let mut first: Option<(f32, &Patch, &PatchPoint)> = None;
        for (patch, point) in self.patches.iter().flat_map(|p| p.points.iter().map(move |q| (p, q)))
        {
            let speed = closing(patch, point.arm);
            if speed > least && point.force > 0.0 {
                // The last step began to stop this blow, and has counted it.
                return None;
            }
            let time = point.separation.max(0.0) / speed;
            if speed > least && time < first.map_or(ahead, |first| first.0) {
                first = Some((time, patch, point));
            }
        }
        let (_, patch, point) = first?;
        // A face that lands flat is stopped at its middle, where more of the body's mass tells.
        let arm =
            Some(patch.middle()).filter(|&arm| closing(patch, arm) > least).unwrap_or(point.arm);
        let (speed, place) = (closing(patch, arm), centre + arm.as_dvec3());
        let massive = [a, b].into_iter().filter(|body| body.kind().has_mass());
        let mobility: f32 = massive.map(|body| 1.0 / body.mass_along(patch.normal, place)).sum();
        // A patch's points lie midway across its gap.
        let side = if b.fragment.is_some() { 0.5 } else { -0.5 };
        Some(Impact {
            bodies: self.links.handles,
            point: place + (patch.normal * side * point.separation).as_dvec3(),
            normal: patch.normal,
            impulse: speed / mobility,
            speed,
        })
    }
}
