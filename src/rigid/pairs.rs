//! Finding a collision step's contacts.

use super::contact::{Contact, pairing};
use super::glance::Glance;
use super::narrowphase::MARGIN;
use super::solver::Timing;
use super::system::Entry;
use super::{BodyKind, RigidSystem, StepContext, Velocity};
use crate::jobs::Jobs;

/// Contacts look no further ahead of a body than this, in metres. Beyond it, the body is swept.
const MAX_REACH: f32 = 0.25;

impl RigidSystem {
    /// Finds the contacts of the next `dt` seconds, and wakes what they reach.
    pub fn collide(&mut self, dt: f32, context: &StepContext<'_>) {
        self.find_contacts(dt, context, true);
    }

    /// Follows [`RigidSystem::collide`] once bodies have been added or changed, and finds only
    /// their contacts.
    pub fn collide_changed(&mut self, dt: f32, context: &StepContext<'_>) {
        self.find_contacts(dt, context, false);
    }

    fn find_contacts(&mut self, dt: f32, context: &StepContext<'_>, all: bool) {
        // The last substep readies velocities for one more.
        let dt = dt + Timing::new(dt, context.settings.substep_rate).h;
        self.crew.hire(context.jobs.workers(), context.simd);
        self.link_joints();
        self.make_room(dt);
        self.find_pairs(context.jobs);
        self.link_contacts(context.jobs, context.tick, all);
        self.islands.spread_waking(self.bodies.tracked_mut());
        loop {
            self.renew_patches(dt, context.jobs);
            self.wake_neighbours();
            if !self.islands.spread_waking(self.bodies.tracked_mut()) {
                break;
            }
        }
    }

    fn link_joints(&mut self) {
        self.joined.clear();
        self.bodies.iter_mut().for_each(|(_, body)| body.jointed = false);
        for (_, joint) in self.joints.iter_mut() {
            joint.find_bodies(&self.bodies);
            for index in joint.indices.into_iter().flatten() {
                self.bodies.tracked_mut()[index as usize].1.jointed = true;
            }
            if !joint.is_broken() && !joint.settings().collide {
                self.joined.insert(joint.keys());
            }
        }
    }

    fn make_room(&mut self, dt: f32) {
        self.glances.clear();
        for (_, body) in self.bodies.iter_mut() {
            let Velocity { linear, angular } = body.velocity();
            body.reach = ((linear.length() + angular.length() * body.swing()) * dt).min(MAX_REACH);
            if body.kind() != BodyKind::Static {
                self.broadphase.fit_closely(body, body.reach + MARGIN);
            }
            self.glances.push(Glance::at(body));
        }
    }

    fn find_pairs(&mut self, jobs: &Jobs) {
        let Self { bodies, broadphase, paired, crew, contacts, glances, .. } = self;
        let entries = bodies.tracked();
        let load = glances.iter().filter(|glance| glance.shifted).count();
        if load == 0 {
            return;
        }
        let found = crew.for_each(jobs, &mut vec![(); entries.len()], load, |worker, index, ()| {
            let body = &entries[index as usize].1;
            if !body.state.searching {
                return;
            }
            broadphase.query(body.roomy_bounds(), body.kind() != BodyKind::Static, |slot| {
                let other_index = bodies.index_at(slot) as u32;
                let other = &entries[other_index as usize].1;
                // Of two that search, the later finds the pair.
                if (other_index < index || !other.state.searching)
                    && !paired.contains([body.state.key, other.state.key])
                    && let Some(goes_first) = pairing(body, other)
                {
                    worker.notes.push(if goes_first {
                        [index, other_index]
                    } else {
                        [other_index, index]
                    });
                }
            });
        });
        let first = contacts.len();
        contacts.extend(found.iter().map(|&indices| Contact::new(entries, indices)));
        // In a loop of their own, the table's cache misses overlap.
        contacts[first..].iter().for_each(|contact| _ = paired.insert(contact.keys));
        bodies.iter_mut().for_each(|(_, body)| body.state.searching = false);
    }

    /// Points contacts at their bodies, and ends those whose bodies parted, changed or are gone.
    fn link_contacts(&mut self, jobs: &Jobs, tick: u64, all: bool) {
        let Self { bodies, contacts, crew, paired, events, glances, spares, .. } = self;
        let (load, reshuffled) = (contacts.len() / 16, std::mem::take(&mut self.reshuffled));
        let ended = crew.for_each(jobs, contacts, load, |worker, index, contact| {
            contact.links.stale |= all;
            if !reshuffled
                && contact.links.indices.iter().all(|&end| !glances[end as usize].shifted)
            {
                return;
            }
            if let [Some(first), Some(second)] =
                contact.links.handles.map(|body| bodies.index_of(body))
            {
                contact.links.indices = [first as u32, second as u32];
                let [a, b] = contact.bodies(bodies.tracked());
                let changed = a.state.disturbed || b.state.disturbed;
                contact.links.stale |= changed;
                let same = !changed
                    || pairing(a, b) == Some(true) && contact.sensing == a.settings().sensor;
                if same && a.roomy_bounds().meets(&b.roomy_bounds()) {
                    return;
                }
            }
            worker.notes.push([index, 0]);
        });

        // Last first, so that a removal moves none that is yet to come.
        for &[index, _] in ended.iter().rev() {
            let contact = &mut contacts[index as usize];
            let found = contact.links.handles.map(|body| bodies.index_of(body));
            let entries = bodies.tracked_mut();
            if contact.is_solid() {
                found.into_iter().flatten().for_each(|index| entries[index].1.wake());
            }
            contact.part(tick, &mut events.contacts);
            spares.take_back(std::mem::take(&mut contact.patches));
            match successor(entries, found) {
                Some(new) => *contact = new,
                None => paired.remove(contacts.swap_remove(index as usize).keys),
            }
        }
    }

    fn renew_patches(&mut self, dt: f32, jobs: &Jobs) {
        let (entries, joined, spares) = (self.bodies.tracked(), &self.joined, &self.spares);
        // What slept may have been woken since.
        for (glance, (_, body)) in self.glances.iter_mut().zip(entries).filter(|(it, _)| !it.active)
        {
            glance.active = body.is_active();
        }
        let (glances, load) = (&self.glances, self.glances.iter().filter(|it| it.active).count());
        if load == 0 {
            return;
        }
        self.crew.for_each(jobs, &mut self.contacts, load, |worker, _, contact| {
            let [a, b] = contact.links.indices.map(|index| &glances[index as usize]);
            if !contact.links.stale || !a.active && !b.active {
                return;
            }
            (contact.links.stale, contact.links.was_near) = (false, contact.is_solid());
            contact.links.reported = contact.sensing || a.reports_contacts || b.reports_contacts;
            contact.slack -= a.stir + b.stir;
            let changed = a.disturbed || b.disturbed || contact.sensing;
            if a.jointed && b.jointed && joined.contains(contact.keys) {
                contact.patches.clear();
                contact.slack = 0.0;
            } else if changed || a.reach + b.reach >= contact.slack {
                worker.narrowphase.update(contact, contact.bodies(entries), dt, spares);
            }
        });
    }

    /// Wakes what sleeps against, or is joined to, something active.
    fn wake_neighbours(&mut self) {
        let entries = self.bodies.tracked_mut();
        if !entries.iter().any(|(_, body)| body.is_asleep()) {
            return;
        }
        let near = |contact: &&Contact| {
            !contact.links.stale && (contact.is_solid() || contact.links.was_near)
        };
        let contacts = self.contacts.iter().filter(near).map(|contact| contact.links.indices);
        let joints = self.joints.tracked().iter().filter_map(|(_, joint)| Some(joint.link()?.0));
        for ends in contacts.chain(joints) {
            let ends = ends.map(|end| end as usize);
            if ends.iter().any(|&end| entries[end].1.is_active()) {
                for end in ends {
                    if entries[end].1.is_asleep() {
                        entries[end].1.wake();
                    }
                }
            }
        }
    }
}

/// The contact of two bodies that changed, if they are still a pair: in the other order, or of the
/// other sort.
fn successor(entries: &[Entry], indices: [Option<usize>; 2]) -> Option<Contact> {
    let (first, second) = (indices[0]?, indices[1]?);
    let (a, b) = (&entries[first].1, &entries[second].1);
    let goes_first = pairing(a, b).filter(|_| a.roomy_bounds().meets(&b.roomy_bounds()))?;
    let [first, second] = if goes_first { [first, second] } else { [second, first] };
    Some(Contact::new(entries, [first as u32, second as u32]))
}
