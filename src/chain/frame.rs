//! One step of one instance: teleports, sleep, and the animation's way through the substeps.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::asset::Segment;
use super::instance::{Life, Particle, SLEEP_TIME, State};
use super::obstacle::{Obstacle, Solid, mix};
use super::solver::{Node, Solver, Substep};
use super::{Chain, ChainEventKind, StepContext};
use crate::deform::Anchor;
use crate::math::{Bounds, Isometry, Pose, rotation_vector};
use crate::skeleton::Transform;

/// No coordinate or speed of a sound chain is larger.
pub(super) const MAX_VALUE: f32 = 1e9;
/// What a bone that is scaled to nothing is simulated as, in metres.
const SHORTEST: f32 = 1e-6;

/// One job's room.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// Of each segment, at the start and the end of the frame.
    goals: Vec<[Goal; 2]>,
    nodes: Vec<Node>,
    nearby: Vec<u64>,
    obstacles: Vec<Obstacle>,
}

/// A segment as animated, in the model's frame and in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Goal {
    pub head: Vec3,
    pub offset: Vec3,
    length: f32,
    pub size: f32,
}

impl Scratch {
    /// Makes room for so many segments, threads and colliders, whichever job comes to need it.
    pub fn reserve(&mut self, [segments, threads, colliders]: [usize; 3]) {
        fn room<T>(vector: &mut Vec<T>, count: usize) {
            vector.clear();
            vector.reserve(count);
        }
        room(&mut self.goals, segments);
        room(&mut self.nodes, segments);
        room(&mut self.nearby, threads);
        room(&mut self.obstacles, colliders);
    }
}

impl Chain {
    pub(super) fn step(&mut self, scratch: &mut Scratch, context: &StepContext<'_>) {
        let substeps = context.frame.substeps(self.substep_rate());
        let dt = substeps.h / substeps.share;
        let jumped = self.state.life != Life::Fresh && self.detect_teleport(dt);
        self.standing.presence.advance(self.standing.level.is_simulated(), dt);
        if self.weight() == 0.0 {
            self.reset();
        } else if self.state.life == Life::Fresh {
            self.place();
        } else {
            self.gather_goals(scratch);
            self.gather_obstacles(scratch, context, jumped);
            let disturbed = self.is_disturbed(scratch, context.gravity);
            if disturbed || !self.is_asleep() {
                self.simulate(scratch, context);
                self.doze(disturbed, dt);
            }
        }
        self.arrive(dt);
    }

    /// A root that jumped is taken to have moved on as before, and to have jumped the rest.
    fn detect_teleport(&mut self, dt: f32) -> bool {
        let State { settings, root: Anchor { from, to }, velocity, spin, .. } = self.state;
        let (moved, turn) = (to.seen_from(&from).near(), Quat::from_scaled_axis(spin * dt));
        let angle = rotation_vector(moved.rotation * turn.conjugate()).length().min(PI);
        // Stopping dead is no teleport, however fast it was.
        let distance = moved.position.distance(velocity * dt).min(moved.position.length());
        let jumped = distance > settings.teleport_distance * settings.scale
            || angle.min(rotation_vector(moved.rotation).length()) > settings.teleport_angle;
        if jumped {
            let rotation = (to.rotation * turn.conjugate()).normalize();
            let position = to.position - (rotation * velocity * dt).as_dvec3();
            self.jump(Pose { position, rotation }, settings.teleport);
            self.event = Some(ChainEventKind::Teleported);
        }
        jumped
    }

    fn place(&mut self) {
        self.reset();
        let rotation = self.state.root.to.rotation;
        for (index, segment) in self.asset.segments.iter().enumerate() {
            let Goal { head, offset, .. } = self.goal(segment, &self.model);
            let goal = rotation * (head + offset);
            self.particles[index] = Particle { position: goal, goal, ..Particle::default() };
        }
        self.state.life = Life::Placed;
        // Its first frame may be anywhere, and says nothing of its speed.
        self.state.root.from = self.state.root.to;
    }

    pub(super) fn goal(&self, segment: &Segment, pose: &[Transform]) -> Goal {
        let (bone, unit) = (&pose[segment.bone], self.unit());
        let offset = (segment.tail.place(segment.bone, pose) - bone.translation) * unit;
        let size = bone.scale.abs().max_element() / segment.scale * self.state.settings.scale;
        Goal { head: bone.translation * unit, offset, length: offset.length().max(SHORTEST), size }
    }

    fn gather_goals(&self, scratch: &mut Scratch) {
        let path = |segment| [&self.model_before, &self.model].map(|pose| self.goal(segment, pose));
        scratch.goals.clear();
        scratch.goals.extend(self.asset.segments.iter().map(path));
    }

    /// Takes the asset's colliders, and those of the sets that are in reach.
    fn gather_obstacles(&self, scratch: &mut Scratch, context: &StepContext<'_>, jumped: bool) {
        scratch.obstacles.clear();
        scratch.obstacles.extend(self.asset.data().colliders.iter().map(|collider| {
            let on = |pose: &Vec<Transform>| {
                Solid::on_bone(&collider.shape, &pose[collider.bone as usize], self.unit())
            };
            let path = [&self.model_before, &self.model].map(on);
            Obstacle::new(path, collider.shape.is_plane(), Some(collider.groups))
        }));
        if self.collider_sets.is_empty() {
            return;
        }
        let (centre, reach) = self.reach(scratch);
        let Anchor { from, to } = self.state.root;
        for set in self.collider_sets.iter().filter_map(|&set| context.collider_sets.find(set)) {
            for (start, end) in set.read_recursive().paths() {
                // After a jump the set may have come along, and has swept nothing.
                let path = [if jumped { end } else { start }, end];
                let (path, plane) = (path.map(|it| Solid::near(it, to.position)), end.is_plane());
                let travel = path[0].travel(&path[1]) + from.position.distance(to.position) as f32;
                if path[1].clearance(plane, centre) < reach + travel {
                    scratch.obstacles.push(Obstacle::new(path, plane, None));
                }
            }
        }
    }

    /// A sphere about all that the chains can touch at the end of the frame, and did at its start.
    fn reach(&self, scratch: &mut Scratch) -> (Vec3, f32) {
        let rotation = self.state.root.to.rotation;
        let mut bounds = Bounds::of(self.particles.iter().map(|particle| particle.position));
        // The nodes are free until the substeps, and hold each chain's root and length so far.
        scratch.nodes.clear();
        for (segment, [_, goal]) in self.asset.segments.iter().zip(&scratch.goals) {
            let mut node = Node::default();
            (node.origin, node.length) = segment.parent.map_or((rotation * goal.head, 0.0), |up| {
                let (above, [_, its]) = (&scratch.nodes[up], &scratch.goals[up]);
                (above.origin, above.length - its.length + goal.head.distance(its.head))
            });
            node.length += goal.length;
            let radius = node.length + segment.fibre.radius * goal.size;
            bounds = bounds.union(&Bounds::of([node.origin]).grown(radius));
            scratch.nodes.push(node);
        }
        (bounds.centre(), 0.5 * bounds.size().length())
    }

    fn is_disturbed(&mut self, scratch: &Scratch, gravity: Vec3) -> bool {
        let digest = (scratch.obstacles.iter())
            .fold(xxh3_64_with_seed(bytemuck::bytes_of(&gravity), 0), |seed, obstacle| {
                xxh3_64_with_seed(bytemuck::bytes_of(&obstacle.path), seed)
            });
        std::mem::replace(&mut self.state.surroundings, digest) != digest
            || self.state.root.from != self.state.root.to
            || scratch.goals.iter().any(|[from, to]| from != to)
    }

    fn simulate(&mut self, scratch: &mut Scratch, context: &StepContext<'_>) {
        let substeps = context.frame.substeps(self.substep_rate());
        let Self { asset, state, particles, swings, .. } = self;
        let State { settings, root: Anchor { from, to }, .. } = *state;
        let back = (from.position - to.position).as_vec3();
        state.pivot += back;
        for particle in particles.iter_mut() {
            (particle.position, particle.goal) = (particle.position + back, particle.goal + back);
        }
        let Scratch { goals, nodes, nearby, obstacles } = scratch;
        nodes.clear();
        nodes.resize(goals.len(), Node::default());
        nearby.clear();
        nearby.resize(asset.threads.len(), 0);
        let mut solver = Solver { asset, settings: &settings, nodes, nearby, obstacles };

        let turn = rotation_vector(to.rotation * from.rotation.conjugate());
        let animate = |solver: &mut Solver<'_>, remaining: f32| {
            let rotation = Quat::from_scaled_axis(turn * -remaining) * to.rotation;
            let root = Isometry { position: back * remaining, rotation };
            follow(solver, goals, 1.0 - remaining, &root);
            root
        };
        animate(&mut solver, 1.0);
        solver.resume(particles);
        for index in 0..substeps.count {
            let root = animate(&mut solver, substeps.remaining(index).min(1.0));
            let step = state.substep(&root, substeps.h, 1.0, context.gravity);
            solver.solve(particles, &step);
            solver.commit(particles, &step);
            (state.pivot, state.facing, state.life) = (root.position, root.rotation, Life::Moving);
        }
        if substeps.leftover > 0.0 {
            let root = animate(&mut solver, 0.0);
            solver.solve(
                particles,
                &state.substep(&root, substeps.h, substeps.leftover, context.gravity),
            );
        }
        solver.swings(to.rotation, swings);
    }

    fn doze(&mut self, disturbed: bool, dt: f32) {
        let settings = self.state.settings;
        let still = !disturbed && self.max_speed() < settings.sleep_speed * settings.scale;
        self.state.still_time =
            if still { (self.state.still_time + dt).min(SLEEP_TIME) } else { 0.0 };
        if self.is_asleep() {
            self.particles.iter_mut().for_each(|particle| particle.velocity = Vec3::ZERO);
        }
        if !self.is_sound() {
            self.reset();
            self.event = Some(ChainEventKind::Reset);
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        let sound =
            |values: &[f32]| values.iter().fold(true, |all, it| all & (it.abs() <= MAX_VALUE));
        sound(bytemuck::cast_slice(&self.particles)) && sound(bytemuck::cast_slice(&self.swings))
    }

    fn arrive(&mut self, dt: f32) {
        let State { root, velocity, spin, .. } = &mut self.state;
        let moved = root.to.seen_from(&root.from).near();
        (*velocity, *spin) = (moved.position / dt, rotation_vector(moved.rotation) / dt);
        root.from = root.to;
        self.model_before.copy_from_slice(&self.model);
    }
}

impl State {
    fn substep(&self, root: &Isometry, h: f32, coast: f32, gravity: Vec3) -> Substep {
        let whole = rotation_vector(root.rotation * self.facing.conjugate());
        let spin = whole * self.settings.angular_inertia;
        let turn = (spin != whole).then(|| Quat::from_scaled_axis(whole - spin));
        let shift = (root.position - self.pivot) * (1.0 - self.settings.linear_inertia);
        let launch = self.life == Life::Placed;
        Substep { h, coast, gravity, pivot: self.pivot, turn, shift, spin, launch }
    }
}

/// Moves the animation and the obstacles on to a share of the frame.
fn follow(solver: &mut Solver<'_>, goals: &[[Goal; 2]], share: f32, root: &Isometry) {
    let axes = glam::Mat3::from_quat(root.rotation);
    for (node, [from, to]) in solver.nodes.iter_mut().zip(goals) {
        node.origin = root.position + axes * mix(from.head, to.head, share);
        node.axis = (axes * mix(from.offset, to.offset, share)).normalize_or(Vec3::NEG_Y);
        (node.length, node.size) =
            (mix(from.length, to.length, share), mix(from.size, to.size, share));
    }
    solver.obstacles.iter_mut().for_each(|obstacle| obstacle.advance(share, root));
}
