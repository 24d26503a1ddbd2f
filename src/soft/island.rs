//! Soft bodies that may touch each other or push the same rigid one, solved together.

use std::ops::Range;

use glam::Vec3;

use super::accurate::Accurate;
use super::contact::{Answer, Feature, Outline, meet_prop, meet_soft};
use super::elements::Crew;
use super::fast::Fast;
use super::holds::Holder;
use super::pieces::Motions;
use super::prop::{Prop, Role};
use super::report::Effort;
use super::tie::{Law, Link, Load, Site, Tie, Ties};
use super::{SoftBody, SoftEventKind, Solver, needle, plastic};
use crate::collision::ShapeType;
use crate::handle::Handle;
use crate::math::Pose;
use crate::rigid::Velocity;
use crate::simd::Point;

/// Contacts are found anew at least this often, in Hz. It is the accurate solver's usual rate too.
pub(super) const ROUND_RATE: f32 = 60.0;
/// And each time that things go this share of a cell past each other, up to a number of times as often.
const ROUND_TRAVEL: f32 = 1.0;
const MAX_HASTE: [f32; 2] = [8.0, 4.0];

/// A body, while it is being solved.
#[derive(Debug)]
pub(super) struct Member {
    pub handle: Handle<SoftBody>,
    pub body: SoftBody,
    pub gravity: Vec3,
    /// Its first node among the island's.
    pub first: usize,
    /// Whether pins or bones drive it.
    pub is_held: bool,
    /// Whether nothing at all acts on it but gravity.
    pub is_loose: bool,
}

impl Member {
    pub fn range(&self) -> Range<usize> {
        self.first..self.first + self.body.asset.elements.padded
    }
}

/// The nodes of all members, each from its own origin, and then two for each rigid.
#[derive(Debug, Default)]
pub(super) struct Nodes {
    /// With inverse masses in w.
    pub positions: Vec<Point>,
    pub velocities: Vec<Point>,
}

#[derive(Debug, Default)]
pub(super) struct Island {
    pub members: Vec<Member>,
    /// Rigid bodies, and then the members' own.
    pub props: Vec<Prop>,
    /// Members whose boxes meet.
    pub pairs: Vec<[usize; 2]>,
    nodes: Nodes,
    ties: Ties,
    outlines: Vec<Outline>,
    answers: Vec<Answer>,
    order: Vec<u128>,
    /// Of each member, before a round and after.
    momenta: Vec<[Motions; 2]>,
    fast: Fast,
    accurate: Accurate,
}

/// The parts into which `dt` seconds fall at a rate. A frame that is a little long is not cut again.
fn parts(dt: f32, rate: f32) -> u32 {
    ((dt * rate - 0.05).ceil() as u32).max(1)
}

impl Island {
    pub fn is_large(&self) -> bool {
        self.members.iter().any(|member| member.body.asset.elements.is_large())
    }

    pub fn step(&mut self, dt: f32, crew: Crew<'_>) {
        let is_accurate =
            self.members.iter().any(|it| it.body.state.settings.solver == Solver::Accurate);
        let asked = |it: &Member| it.body.substep_rate(is_accurate, it.body.standing.level);
        let rate = self.members.iter().map(asked).fold(1, u32::max) as f32;
        let rounds = parts(
            dt,
            if is_accurate { rate.min(ROUND_RATE) } else { ROUND_RATE }
                * self.haste(dt, is_accurate),
        );
        let (h, count) = (dt / rounds as f32, parts(dt, rate).div_ceil(rounds));

        self.load();
        for round in 0..rounds {
            let done = [round, round + 1].map(|at| at as f32 / rounds as f32);
            self.place_holders(done, h);
            self.find_ties(h);
            self.note_momenta();
            let (island, steps) = (
                (&mut self.members[..], &mut self.nodes, &mut self.ties),
                (count, h / count as f32),
            );
            recall_loads(island.0, island.2);
            if is_accurate {
                self.accurate.solve(island, steps, &mut self.fast, crew);
            } else {
                self.fast.solve(island, steps, crew);
            }
            self.keep_momenta(h);
            self.keep_loads();
            self.end_round(done[1], h, dt);
            let is_finite = |point: &Point| point.xyz().abs().cmple(Vec3::splat(1e9)).all();
            if round + 1 < rounds
                && !self.nodes.positions.iter().chain(&self.nodes.velocities).all(is_finite)
            {
                break;
            }
        }
        self.store(dt);
    }

    /// How many times as often as usual contacts must be found. A plane is the same everywhere.
    fn haste(&self, dt: f32, is_accurate: bool) -> f32 {
        let speed = |member: &Member, other: Vec3| {
            let velocities = member.body.extent[1];
            (velocities.centre().distance(other) + 0.25 * velocities.size().length())
                / member.body.asset.cell
        };
        let mut most = 0.0_f32;
        for prop in self
            .props
            .iter()
            .filter(|it| it.shape.as_ref().is_some_and(|it| it.shape_type() != ShapeType::Plane))
        {
            most = self
                .members
                .iter()
                .map(|it| speed(it, prop.mount.travel() / dt))
                .fold(most, f32::max);
        }
        for [a, b] in self.pairs.iter().map(|pair| pair.map(|index| &self.members[index])) {
            most = most
                .max(speed(a, b.body.extent[1].centre()))
                .max(speed(b, a.body.extent[1].centre()));
        }
        (most / (ROUND_TRAVEL * ROUND_RATE)).ceil().clamp(1.0, MAX_HASTE[usize::from(is_accurate)])
    }

    fn load(&mut self) {
        self.nodes.positions.clear();
        self.nodes.velocities.clear();
        self.outlines.resize_with(self.outlines.len().max(self.members.len()), Outline::default);
        for member in &mut self.members {
            member.first = self.nodes.positions.len();
            member.is_held = member.body.driven(1.0).next().is_some();
            (member.body.effort, member.body.state.contact_force) = (Effort::default(), Vec3::ZERO);
            self.nodes.positions.extend(&member.body.positions);
            self.nodes.velocities.extend(&member.body.velocities);
        }
    }

    /// Sets the pins, the bones and the props going, from one share of the frame to another.
    fn place_holders(&mut self, done: [f32; 2], h: f32) {
        let Self { members, props, nodes, ties, .. } = self;
        for member in &*members {
            for (slot, goal) in member.body.driven(done[1]) {
                let node = member.first + slot;
                nodes.velocities[node] = ((goal - nodes.positions[node].xyz()) / h).into();
            }
        }
        let count = members.last().map_or(0, |member| member.range().end);
        nodes.positions.truncate(count);
        nodes.velocities.truncate(count);
        ties.rigids.clear();
        props.iter_mut().for_each(|prop| prop.begin(done.map(|done| 1.0 - done), h, nodes, ties));
    }

    fn find_ties(&mut self, h: f32) {
        let Self { members, props, pairs, nodes, ties, outlines, answers, .. } = self;
        ties.all.clear();
        for (owner, (member, outline)) in members.iter_mut().zip(&mut *outlines).enumerate() {
            tie_knots((owner, member), props, (nodes, h), ties);
            outline.begin(member, nodes, h);
        }
        let own = (0..members.len()).filter(|&it| members[it].body.state.settings.self_collision);
        for pair in own.map(|it| [it, it]).chain(pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]))
        {
            pair.iter().for_each(|&index| outlines[index].detail(&members[index], nodes));
            meet_soft(pair, (members, outlines), nodes, ties);
        }
        // The last tie has the last word, so the level's come last.
        let is_level =
            |prop: &&Prop| matches!(prop.role, Role::Body { .. }) && !prop.mount.yields();
        for prop in props.iter().filter(|it| !is_level(it)).chain(props.iter().filter(is_level)) {
            for (owner, (member, outline)) in members.iter_mut().zip(&mut *outlines).enumerate() {
                let meets = match prop.role {
                    Role::Body { layers, mask, .. } => {
                        member.body.state.settings.meets(layers, mask)
                    }
                    Role::Probe { member: its, index } => {
                        its == owner && !needle::hold((owner, member), (index, prop), nodes, ties)
                    }
                    Role::Hand { .. } => false,
                };
                if let Some(shape) = prop.shape.as_ref().filter(|_| meets) {
                    meet_prop((owner, member, outline), (prop, shape), (nodes, h), answers, ties);
                }
            }
        }
    }

    fn note_momenta(&mut self) {
        let Self { members, nodes, momenta, .. } = self;
        momenta.resize_with(momenta.len().max(members.len()), Default::default);
        for (member, [before, _]) in members.iter().zip(momenta).filter(|it| !it.0.is_held) {
            let range = member.range();
            before.fit(
                &member.body.asset,
                &nodes.positions[range.clone()],
                &nodes.velocities[range],
            );
        }
    }

    /// Both solvers drain spin, and leak a little momentum. What nothing has touched gets them back.
    fn keep_momenta(&mut self, h: f32) {
        let Self { members, nodes, ties, momenta, .. } = self;
        mark_loose(members, ties.all.iter().filter(|tie| tie.impulse != Vec3::ZERO));
        for (member, [before, after]) in members.iter().zip(momenta).filter(|it| it.0.is_loose) {
            let (asset, positions) = (&member.body.asset, &nodes.positions[member.range()]);
            let velocities = &mut nodes.velocities[member.range()];
            after.fit(asset, positions, velocities);
            for (now, old) in after.all.iter_mut().zip(&before.all) {
                let spin = old.angular_momentum - now.angular_momentum;
                now.linear = old.linear + member.gravity * h - now.linear;
                now.angular = (now.inverse_inertia * spin).as_vec3();
            }
            for ((v, x), &piece) in velocities.iter_mut().zip(positions).zip(&asset.pieces.of_nodes)
            {
                *v += after.all[piece as usize].velocity_at(x.xyz()).into();
            }
        }
    }

    fn keep_loads(&mut self) {
        self.members.iter_mut().for_each(|member| member.body.loads.clear());
        let loaded = self.ties.all.iter().zip(0..).filter(|(tie, _)| tie.force != Vec3::ZERO);
        self.order.clear();
        self.order
            .extend(loaded.map(|(tie, index): (_, u128)| u128::from(tie.link.key) << 64 | index));
        self.order.sort_unstable();
        for tie in self.order.iter().map(|&entry| &self.ties.all[entry as u32 as usize]) {
            let (Link { owner, key, .. }, force) = (tie.link, tie.force);
            let slip = tie.vector(&self.nodes.positions, &self.ties.rigids) - tie.anchor;
            self.members[owner].body.loads.push(Load { key, force, slip });
        }
    }

    fn end_round(&mut self, done: f32, h: f32, dt: f32) {
        let Self { members, props, nodes, ties, .. } = self;
        for prop in &mut *props {
            prop.end(h, nodes, ties);
            if let Role::Probe { member, index } = prop.role {
                needle::press(&mut members[member], (index, prop), ties, h);
            }
        }
        let own = props
            .iter()
            .find(|it| !matches!(it.role, Role::Body { .. }))
            .map_or(usize::MAX, Prop::rigid);
        for tie in
            ties.all.iter().filter(|tie| tie.link.rigid.is_some_and(|(rigid, _)| rigid < own))
        {
            members[tie.link.owner].body.state.contact_force += tie.impulse / dt;
        }
        for member in members {
            let positions = &mut nodes.positions[member.range()];
            member.body.driven(done).for_each(|(slot, goal)| positions[slot].set_xyz(goal));
            if member.body.asset.can_yield {
                plastic::flow(&member.body.asset, positions, &mut member.body.shapes);
            }
        }
    }

    fn store(&mut self, dt: f32) {
        for prop in &self.props {
            let force = Some(prop.impulse / dt).filter(|it| it.is_finite()).unwrap_or_default();
            match prop.role {
                Role::Probe { member, index } => self.members[member].body.state.probes[index]
                    .iter_mut()
                    .for_each(|it| it.force = force),
                Role::Hand { member } => {
                    self.members[member].body.state.grab.iter_mut().for_each(|it| it.force = force)
                }
                Role::Body { .. } => {}
            }
        }
        for member in &mut self.members {
            let (range, body) = (member.range(), &mut member.body);
            let centre = body.state.origin + body.extent[0].centre().as_dvec3();
            std::mem::swap(&mut body.previous, &mut body.positions);
            body.positions.copy_from_slice(&self.nodes.positions[range.clone()]);
            for (own, &velocity) in body.velocities.iter_mut().zip(&self.nodes.velocities[range]) {
                *own = velocity.xyz().map(crate::rigid::flush).into();
            }
            body.arrive();
            if body.is_sound() && body.state.contact_force.is_finite() {
                body.survey();
                body.recentre();
            } else {
                let anchor = body.state.anchor.to;
                let place = Pose {
                    position: centre - (anchor.rotation * body.asset.centre).as_dvec3(),
                    ..anchor
                };
                let pose =
                    if member.is_held || place.checked("").is_err() { anchor } else { place };
                body.reset(pose, Velocity::ZERO).expect("the pose was checked");
                (body.state.contact_force, body.effort.residual) = (Vec3::ZERO, 0.0);
                body.news.clear();
                body.news.push(SoftEventKind::Reset);
            }
        }
    }
}

/// Notes which members nothing holds, and none of some ties acts on.
pub(super) fn mark_loose<'a>(members: &mut [Member], ties: impl Iterator<Item = &'a Tie>) {
    members.iter_mut().for_each(|member| member.is_loose = !member.is_held);
    for (node, _) in ties.flat_map(|tie| tie.link.site.parts()) {
        let member = members.partition_point(|member| member.first <= node) - 1;
        members[member].is_loose = false;
    }
}

/// Starts each tie with the force that it last had.
fn recall_loads(members: &[Member], ties: &mut Ties) {
    for tie in &mut ties.all {
        let Link { owner, key, normal, law, .. } = tie.link;
        let loads = &members[owner].body.loads;
        if let Ok(at) = loads.binary_search_by_key(&key, |load| load.key) {
            tie.force = law.admit(loads[at].force, normal);
            tie.anchor -= loads[at].slip.reject_from_normalized(normal);
        }
    }
}

/// Ties nodes to the bodies and the hand that hold them.
fn tie_knots(
    (owner, member): (usize, &Member),
    props: &[Prop],
    (nodes, h): (&Nodes, f32),
    ties: &mut Ties,
) {
    let (body, hand) = (&member.body, Role::Hand { member: owner });
    let grabbed = body.knots.iter().filter(|(knot, _)| knot.holder == Holder::Grab).count();
    for (knot, handle) in &body.knots {
        let is_holder = |prop: &&Prop| match (knot.holder, prop.role) {
            (Holder::Body(_), Role::Body { handle: its, .. }) => its == *handle,
            (holder, role) => holder == Holder::Grab && role == hand,
        };
        let Some(prop) = props.iter().find(is_holder) else { continue };
        let strength = body
            .state
            .grab
            .filter(|_| prop.role == hand)
            .map_or(f32::INFINITY, |it| it.strength / grabbed as f32);
        let node = member.first as u32 + body.asset.elements.slots[knot.node as usize];
        let [start, end] = prop.mount.poses().map(|pose| pose.transform(knot.place));
        // The solvers move the place along a tangent, so it starts where that will end right.
        let arm = (start - prop.centre()).as_vec3();
        let place = (end - body.state.origin).as_vec3()
            - (prop.velocity.linear + prop.velocity.angular.cross(arm)) * h;
        let link = Link {
            owner,
            key: Feature::Knot.key(knot.node as usize, prop.key()),
            site: Site::of([(node, 1.0)]),
            rigid: Some((prop.rigid(), arm)),
            normal: arm.normalize_or(Vec3::Y),
            gap: nodes.positions[node as usize].xyz() - place,
            law: Law::Hold { strength },
        };
        ties.add(link, &nodes.positions);
    }
}
