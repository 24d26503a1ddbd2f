//! All the soft bodies of a world: their islands, their sleep, and what they do to rigid bodies.

use std::ops::ControlFlow;

use glam::Vec3;
use xxhash_rust::xxh3::Xxh3Default;

use super::SoftBody;
use super::elements::Crew;
use super::holds::{Holder, Knot};
use super::island::{Island, Member};
use super::prop::{Prop, Role};
use super::report::Effort;
use crate::archive;
use crate::deform::Mount;
use crate::events::EventQueue;
use crate::graph::Sets;
use crate::handle::Handle;
use crate::jobs::Jobs;
use crate::math::Bounds;
use crate::monitor::Reporter;
use crate::object::{Asset, Objects, OnDemand};
use crate::rigid::{Body, BodyKind, RigidSystem, outwards};
use crate::simd::Simd;
use crate::sort::Arrange;

/// The furthest that a rigid body is followed back through its step, in metres.
const MAX_BODY_TRAVEL: f32 = 8.0;
/// A body is still while no node is faster than this, in m/s, and sleeps after this many seconds.
const SLEEP_SPEED: f32 = 0.002;
pub(super) const SLEEP_TIME: f32 = 0.5;
/// The most that a soft body's weight may speed up one that it rests on, in m/s², should that tip.
const MAX_BORNE: f32 = 200.0;

/// Something that happened to a soft body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoftEvent {
    /// What.
    pub kind: SoftEventKind,
    /// To which.
    pub soft: Handle<SoftBody>,
    /// Its user data.
    pub user_data: u64,
    /// The world's tick after the step.
    pub tick: u64,
}

/// What can happen to a soft body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoftEventKind {
    /// It blew up, and was put back in its shape at rest.
    Reset,
    /// A probe went in.
    Punctured {
        /// Its index.
        probe: u32,
    },
    /// A probe came out.
    Withdrawn {
        /// Its index.
        probe: u32,
    },
}

/// What a step of soft bodies needs from its world.
#[derive(Clone, Copy)]
pub(crate) struct StepContext<'a> {
    pub dt: f32,
    pub gravity: Vec3,
    pub tick: u64,
    pub simd: Simd,
    pub jobs: &'a Jobs,
    pub reporter: &'a Reporter,
}

#[derive(Debug)]
pub(crate) struct SoftSystem {
    pub softs: Objects<SoftBody>,
    pub events: EventQueue<SoftEvent>,
    plan: OnDemand<Plan>,
}

#[derive(Debug, Default)]
struct Plan {
    entries: Vec<Entry>,
    /// The rigid bodies near each entry, as key, entry and handle. Once the islands are known, as the
    /// island's first entry, the body's place in its table, and handle.
    found: Vec<(u64, u32, u64)>,
    pairs: Vec<[u32; 2]>,
    order: Vec<u64>,
    sets: Sets,
    supports: Vec<(u64, Vec3)>,
    /// Those in use come first.
    islands: Vec<Island>,
    used: usize,
    workers: Vec<()>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    handle: Handle<SoftBody>,
    bounds: Bounds,
    layers: u32,
    mask: u32,
    /// The first entry of its island, and its own place there.
    first: u32,
    place: usize,
}

impl SoftSystem {
    pub fn new(event_capacity: u32) -> Self {
        Self {
            softs: Objects::empty(),
            events: EventQueue::new(event_capacity),
            plan: OnDemand::default(),
        }
    }

    pub fn is_in_use(&self) -> bool {
        self.softs.iter().next().is_some()
    }

    /// Moves them on, through the time that the rigid bodies have just taken.
    pub fn step(&mut self, rigid: &mut RigidSystem, context: &StepContext<'_>) {
        let plan = &mut **self.plan;
        plan.survey(&mut self.softs, rigid, context);
        plan.join(rigid);
        plan.gather(&mut self.softs, rigid, context);

        let (islands, StepContext { dt, simd, jobs, .. }) =
            (&mut plan.islands[..plan.used], *context);
        let small = islands.iter().filter(|island| !island.is_large()).count();
        plan.workers.resize(jobs.workers().min(small), ());
        let alone = Crew { simd, jobs: &Jobs::default() };
        jobs.for_each(
            &mut plan.workers,
            islands.iter_mut().filter(|it| !it.is_large()),
            |_, it| it.step(dt, alone),
        );
        islands
            .iter_mut()
            .filter(|it| it.is_large())
            .for_each(|it| it.step(dt, Crew { simd, jobs }));

        for island in islands {
            push_bodies(island, rigid, context);
            settle(island, dt);
            for Member { handle, mut body, .. } in island.members.drain(..) {
                for kind in body.news.drain(..) {
                    if kind == SoftEventKind::Reset {
                        let name = &body.label.name;
                        context.reporter.warn(format_args!(
                            "soft body {handle:?} {name:?} blew up, and was reset"
                        ));
                    }
                    self.events.push(SoftEvent {
                        kind,
                        soft: handle,
                        user_data: body.label.user_data,
                        tick: context.tick,
                    });
                }
                *self.softs.get_mut(handle).expect("it was just there").get_mut() = body;
            }
            island.props.clear();
        }
    }
}

impl SoftBody {
    /// Takes back what the bodies that it pushed were given to catch up.
    pub(crate) fn let_go(self, rigid: &mut RigidSystem) {
        for (_, lead, handle) in self.leads {
            let Ok(mut body) = rigid.body_mut(handle) else { continue };
            let mount = Mount::yielding([body.pose(); 2], body.mass(), 1.0, lead);
            _ = mount.finish(1.0).map(|(impulse, _)| body.add_impulse(impulse));
        }
    }
}

impl Plan {
    /// Lists the soft bodies, and the rigid ones near each.
    fn survey(
        &mut self,
        softs: &mut Objects<SoftBody>,
        rigid: &RigidSystem,
        context: &StepContext<'_>,
    ) {
        self.entries.clear();
        self.found.clear();
        for (handle, soft) in softs.iter_mut() {
            let (soft, index) = (soft.get_mut(), self.entries.len() as u32);
            if soft.is_frozen() {
                soft.carry_frozen();
                continue;
            }
            let is_gone = |(knot, body): &(Knot, Handle<Body>)| {
                matches!(knot.holder, Holder::Body(_)) && rigid.bodies.find(*body).is_none()
            };
            while let Some(&(Knot { holder, .. }, _)) = soft.knots.iter().find(|it| is_gone(it)) {
                soft.untie(&|knot| knot.holder == holder);
            }
            let ([min, max], settings) =
                (soft.swept_bounds(context.dt, context.gravity), &soft.state.settings);
            let (bounds, layers, mask) = (outwards(min, max), settings.layers, settings.mask);
            self.entries.push(Entry { handle, bounds, layers, mask, first: index, place: 0 });

            let held = soft.knots.iter().map(|it| it.1).chain(soft.leads.iter().map(|it| it.2));
            self.found.extend(
                held.filter_map(|it| Some((rigid.bodies.find(it)?.key(), index, it.to_bits()))),
            );
            for tree in rigid.trees(mask) {
                tree.query(bounds.grown(MAX_BODY_TRAVEL), |slot| {
                    let (handle, body) = &rigid.bodies.tracked()[rigid.bodies.index_at(slot)];
                    let (now, its) = (body.bounds(), body.settings());
                    let back = (body.pose_before().position - body.pose().position).as_vec3();
                    let swept = now.union(&Bounds { min: now.min + back, max: now.max + back });
                    let is_near = swept.meets(&bounds) && now.meets(&bounds.grown(MAX_BODY_TRAVEL));
                    if is_near && !its.sensor && settings.meets(its.layers, its.mask) {
                        self.found.push((body.key(), index, handle.to_bits()));
                    }
                    ControlFlow::Continue(())
                });
            }
        }
        self.found.order_by_key(|&it| it);
        self.found.dedup();
    }

    /// Finds the islands.
    fn join(&mut self, rigid: &RigidSystem) {
        let Self { entries, found, pairs, order, sets, .. } = self;
        sets.reset(entries.len());
        // A float's bits, in an order that follows its value.
        let rank = |value: f32| value.to_bits() ^ ((value.to_bits() as i32 >> 31) as u32 | 1 << 31);
        order.clear();
        order.extend(
            entries
                .iter()
                .zip(0..)
                .map(|(it, index)| u64::from(rank(it.bounds.min.x)) << 32 | index),
        );
        order.sort_unstable();
        pairs.clear();
        for (at, &first) in order.iter().enumerate() {
            let a = &entries[first as u32 as usize];
            let later = order[at + 1..].iter().map(|&it| (it as u32, &entries[it as u32 as usize]));
            for (second, b) in later.take_while(|(_, b)| b.bounds.min.x <= a.bounds.max.x) {
                let are_alike = a.handle.is_cosmetic() == b.handle.is_cosmetic();
                if are_alike
                    && a.layers & b.mask != 0
                    && b.layers & a.mask != 0
                    && a.bounds.meets(&b.bounds)
                {
                    pairs.push([second.min(first as u32), second.max(first as u32)]);
                    sets.join([first as u32, second]);
                }
            }
        }
        for pair in found.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let yields = rigid
                .bodies
                .find(Handle::from_bits(pair[0].2))
                .is_some_and(|it| it.kind().has_mass());
            if yields && pair.iter().all(|it| !entries[it.1 as usize].handle.is_cosmetic()) {
                sets.join([pair[0].1, pair[1].1]);
            }
        }
        (0..).zip(&mut *entries).for_each(|(index, entry)| entry.first = sets.first(index));

        // From here on, each list is in the order of the islands.
        order.clear();
        order.extend(entries.iter().zip(0..).map(|(it, index)| u64::from(it.first) << 32 | index));
        order.sort_unstable();
        for members in order.chunk_by(|a, b| a >> 32 == b >> 32) {
            members
                .iter()
                .enumerate()
                .for_each(|(place, &it)| entries[it as u32 as usize].place = place);
        }
        for it in &mut *found {
            let place = rigid.bodies.index_of(Handle::from_bits(it.2)).unwrap_or(0);
            *it = (entries[it.1 as usize].first.into(), place as u32, it.2);
        }
        found.order_by_key(|&it| it);
        found.dedup();
    }

    /// Moves the bodies of each island that is awake into it, and gives it its props.
    fn gather(
        &mut self,
        softs: &mut Objects<SoftBody>,
        rigid: &RigidSystem,
        context: &StepContext<'_>,
    ) {
        let (mut has_supports, entries) = (false, &self.entries);
        let mut near = self.found.chunk_by(|a, b| a.0 == b.0).peekable();
        self.used = 0;
        for members in self.order.chunk_by(|a, b| a >> 32 == b >> 32) {
            let first = members[0] >> 32;
            let handles = || members.iter().map(|&it| entries[it as u32 as usize].handle);
            let found = near.next_if(|it| it[0].0 == first).unwrap_or_default();
            let bodies = || found.iter().map(|it| &rigid.bodies.tracked()[it.1 as usize]);

            let mut hasher = Xxh3Default::new();
            archive::write(&mut hasher, &(context.gravity, members.len()));
            bodies().for_each(|(_, it)| {
                archive::write(&mut hasher, &(it.key(), it.pose(), it.shape().content_hash()))
            });
            let (digest, mut sleeps) = (hasher.digest(), true);
            for handle in handles() {
                let soft = softs.get_mut(handle).expect("it was just there").get_mut();
                sleeps &= soft.state.asleep && soft.state.surroundings == digest;
                (soft.state.surroundings, soft.effort) = (digest, Effort::default());
            }
            if sleeps {
                continue;
            }

            self.islands.resize_with(self.islands.len().max(self.used + 1), Island::default);
            let island = &mut self.islands[self.used];
            self.used += 1;
            island.members.extend(handles().map(|handle| {
                let soft = softs.get_mut(handle).expect("it was just there").get_mut();
                let hollow = SoftBody::hollow(soft.label.clone(), soft.asset.clone(), soft.state);
                let (gravity, body) = (
                    context.gravity * soft.state.settings.gravity_scale,
                    std::mem::replace(soft, hollow),
                );
                Member { handle, body, gravity, first: 0, is_held: false, is_loose: false }
            }));
            let own = self
                .pairs
                .iter()
                .filter(|pair| u64::from(entries[pair[0] as usize].first) == first);
            island.pairs.clear();
            island.pairs.extend(own.map(|pair| pair.map(|index| entries[index as usize].place)));
            for (handle, body) in bodies() {
                let mut prop = body_prop(&island.members, *handle, body);
                if prop.mount.yields() {
                    if !std::mem::replace(&mut has_supports, true) {
                        rigid.find_supports(&mut self.supports);
                    }
                    prop.support =
                        self.supports.iter().find(|it| it.0 == body.key()).map(|it| it.1);
                }
                island.props.push(prop);
            }
            add_own_props(island);
        }
    }
}

fn body_prop(members: &[Member], handle: Handle<Body>, body: &Body) -> Prop {
    let (key, path, settings) = (body.key(), [body.pose_before(), body.pose()], body.settings());
    let lead = members.iter().flat_map(|it| &it.body.leads).find(|lead| lead.0 == key);
    let mount = match body.kind().has_mass() && !members[0].handle.is_cosmetic() {
        true => {
            Mount::yielding(path, body.mass(), 1.0, lead.map(|lead| lead.1).unwrap_or_default())
        }
        false => {
            Mount::fixed(path, if body.kind().has_mass() { body.mass().centre } else { Vec3::ZERO })
        }
    };
    let role = Role::Body { key, handle, layers: settings.layers, mask: settings.mask };
    Prop::new(role, (!settings.sensor).then(|| body.shape().clone()), mount)
}

fn add_own_props(Island { members, props, .. }: &mut Island) {
    let follow = |path: crate::deform::Anchor| Mount::fixed([path.from, path.to], Vec3::ZERO);
    for (member, Member { body, .. }) in members.iter().enumerate() {
        props.extend(
            body.state.grab.map(|grab| Prop::new(Role::Hand { member }, None, follow(grab.hand))),
        );
        for (index, (probe, shape)) in body.state.probes.iter().zip(&body.probe_shapes).enumerate()
        {
            props.extend(probe.map(|it| {
                Prop::new(Role::Probe { member, index }, shape.clone(), follow(it.path))
            }));
        }
    }
}

fn push_bodies(island: &mut Island, rigid: &mut RigidSystem, context: &StepContext<'_>) {
    let StepContext { dt, gravity, .. } = *context;
    let blew_up = island.members.iter().any(|it| it.body.news.contains(&SoftEventKind::Reset));
    island.members.iter_mut().for_each(|member| member.body.leads.clear());
    for prop in island.props.iter_mut().filter(|it| !blew_up && it.mount.yields()) {
        let Role::Body { key, handle, .. } = prop.role else { continue };
        // Only its engine can move a mirrored body.
        if rigid.bodies.find(handle).is_some_and(|body| body.kind() == BodyKind::Dynamic) {
            let back = prop.mount.retrace(gravity.length() * dt * dt);
            if back != Vec3::ZERO {
                rigid.draw_back(handle, back);
            }
        }
        let Some((impulse, lead)) = prop.mount.finish(dt) else { continue };
        let is_sound = lead.is_none_or(|lead| lead.validate().is_ok());
        if is_sound && rigid.body_mut(handle).and_then(|mut it| it.add_impulse(impulse)).is_ok() {
            island.members[0].body.leads.extend(lead.map(|lead| (key, lead, handle)));
        }
        if let Some(body) = rigid.bodies.find(handle).filter(|_| prop.borne != Vec3::ZERO) {
            let force = (prop.borne / dt).clamp_length_max(MAX_BORNE * body.mass().mass);
            let point = body.centre() + (prop.borne_moment.0 / prop.borne_moment.1).as_dvec3();
            let stirs = island.members.iter().any(|member| member.body.state.still_time == 0.0);
            rigid.press(handle, force, point, dt, stirs);
        }
    }
}

/// Puts an island to sleep once all of it has been still for a while.
fn settle(island: &mut Island, dt: f32) {
    let is_stirred = island
        .props
        .iter()
        .any(|prop| prop.mount.travel().length() > SLEEP_SPEED * dt && prop.impulse != Vec3::ZERO);
    for Member { body, .. } in &mut island.members {
        // What is thick creeps slowly, and is not done.
        let damping = body.asset.pieces.all.iter().fold(0.0, |most: f32, it| most.max(it.damping));
        let limit = SLEEP_SPEED / (10.0 * damping * body.state.settings.damping_scale).max(1.0);
        let is_slow = body.extent[1].max.max(-body.extent[1].min).max_element() < limit;
        let is_still =
            is_slow && !is_stirred && body.state.settings.can_sleep && body.leads.is_empty();
        body.state.still_time =
            if is_still { (body.state.still_time + dt).min(SLEEP_TIME) } else { 0.0 };
    }
    let sleeps = island.members.iter().all(|member| member.body.state.still_time >= SLEEP_TIME);
    for Member { body, .. } in &mut island.members {
        body.state.asleep = sleeps;
        if sleeps {
            body.velocities.fill(Default::default());
            body.previous.copy_from_slice(&body.positions);
            body.survey();
        }
    }
}
