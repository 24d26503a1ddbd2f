//! One substep of position-based dynamics, with a particle at each bone's tail.
//!
//! Lengths are solved for a whole tree at once, so a long chain neither stretches nor bounces.

use glam::{Mat3, Quat, Vec3};

use super::contact::{Edge, End};
use super::instance::Particle;
use super::obstacle::Obstacle;
use super::{ChainAsset, ChainSettings};

/// The most rounds of links, contacts and lengths in a substep.
const MAX_ROUNDS: u32 = 6;
/// A ring of links under a spin's tension gets more, while one is over by [`LINK_TOLERANCE`].
const MAX_TAUT_ROUNDS: u32 = 32;
/// In metres at a scale of 1.
const LINK_TOLERANCE: f32 = 3e-4;
/// Rounds end once none moves a particle by more than this, in metres at a scale of 1.
const TOLERANCE: f32 = 2e-5;
/// The furthest that tension moves a particle in one solve, in lengths of its bone. Past a half, a
/// kink would be thrown further to the other side than it was, and grow.
const MAX_TUG: f32 = 0.25;
/// How fast a bone that was forced past its limit is brought back, in rad/s. At once would pull it
/// through what holds it there.
const RECOVERY: f32 = 3.0;

/// A segment during a substep.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// As animated: its head, its unit direction, its length, and its size against the bind pose.
    pub origin: Vec3,
    pub axis: Vec3,
    pub length: f32,
    pub size: f32,
    /// Its head, unless that is its parent's tail.
    pub head: End,
    pub tail: End,
    /// Where its tail would be with no velocity.
    start: Vec3,
    /// How its tail yields to a push, with all that hangs from it.
    mobility: Mat3,
    /// Likewise with springs in place of lengths, and its own spring's rate times h².
    give: f32,
    spring: f32,
    /// From its animation to where it is. Only kept for those that steer.
    turn: Quat,
    nearby: u64,
}

/// What a substep does besides moving the animation on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Substep {
    pub h: f32,
    /// How much of `h` the particles coast for. Forces act for all of it, so that a look ahead to
    /// the end of a frame leaves what is at rest where it is.
    pub coast: f32,
    pub gravity: Vec3,
    /// The motion of the root that is not felt: a turn about `pivot`, and a shift.
    pub pivot: Vec3,
    pub turn: Option<Quat>,
    pub shift: Vec3,
    /// The turn of the root that is felt, as a rotation vector.
    pub spin: Vec3,
    /// Whether particles take the animation's velocity, and nothing from being pushed out.
    pub launch: bool,
}

pub(super) struct Solver<'a> {
    pub asset: &'a ChainAsset,
    pub settings: &'a ChainSettings,
    pub nodes: &'a mut [Node],
    /// For each thread, the obstacles that are near.
    pub nearby: &'a mut [u64],
    pub obstacles: &'a mut [Obstacle],
}

impl Substep {
    #[inline]
    fn carry(&self, point: Vec3) -> Vec3 {
        self.turn.map_or(point, |turn| self.pivot + turn * (point - self.pivot)) + self.shift
    }
}

impl Node {
    #[inline]
    pub fn goal(&self) -> Vec3 {
        self.origin + self.axis * self.length
    }

    #[inline]
    fn strain(&self, head: Vec3) -> Vec3 {
        self.tail.now - head - self.axis * self.length
    }
}

impl Solver<'_> {
    /// Puts the nodes where the last substep left them.
    pub fn resume(&mut self, particles: &[Particle]) {
        for (index, particle) in particles.iter().enumerate() {
            self.nodes[index].tail.now = particle.position;
            self.place_head(index);
            self.steer(index);
        }
    }

    /// Leaves the result in the nodes.
    pub fn solve(&mut self, particles: &[Particle], step: &Substep) {
        self.predict(particles, step);
        self.pull_to_animation(step.h);
        self.gather_tension();
        self.keep_lengths(Some((particles, RECOVERY * step.h)));
        self.find_obstacles();
        for round in 1..=MAX_TAUT_ROUNDS {
            let excess = self.keep_links();
            let error = excess.max(self.collide());
            if error > 0.0 {
                self.gather_tension();
                self.keep_lengths(None);
            }
            let scale = self.settings.scale;
            if error < TOLERANCE * scale || round >= MAX_ROUNDS && excess < LINK_TOLERANCE * scale {
                break;
            }
        }
    }

    /// Makes the result the state.
    pub fn commit(&self, particles: &mut [Particle], step: &Substep) {
        for (index, particle) in particles.iter_mut().enumerate() {
            let (node, limited) = (&self.nodes[index], self.asset.segments[index].limit.is_some());
            let (position, goal) = (without_denormals(node.tail.now), node.goal());
            let travel = match step.launch {
                true => goal - step.carry(particle.goal),
                false => position - node.start,
            };
            let bend = match limited {
                true => self.direction(index).distance(self.rest_direction(index)),
                false => 0.0,
            };
            *particle = Particle { position, velocity: travel / step.h, goal, bend };
        }
    }

    /// Each segment's turn from its animation under its parent, in the axes of a root.
    pub fn swings(&mut self, root: Quat, swings: &mut [Quat]) {
        for (index, swing) in swings.iter_mut().enumerate() {
            let (above, direction) = (self.turn_above(index), self.direction(index));
            let own = arc(self.nodes[index].axis, above.conjugate() * direction);
            self.nodes[index].turn = above * own;
            *swing = Quat::from_vec4(without_denormals(root.conjugate() * own.xyz()).extend(own.w));
        }
    }

    fn predict(&mut self, particles: &[Particle], step: &Substep) {
        let (settings, h) = (self.settings, step.h);
        for (index, (segment, particle)) in self.asset.segments.iter().zip(particles).enumerate() {
            let (fibre, node) = (&segment.fibre, &mut self.nodes[index]);
            // Where it is and not at its goal, or damping would keep a spinning skirt from flaring.
            let swept = step.spin.cross(particle.position - particle.goal);
            let animated = node.goal() - step.carry(particle.goal) + swept;
            let own = step.turn.map_or(particle.velocity, |turn| turn * particle.velocity);
            let coasted = if step.launch { animated } else { own * (h * step.coast) };
            let look = if settings.keep_look { node.size } else { 1.0 };
            let weight = (step.gravity * fibre.gravity_scale + fibre.pull) * settings.gravity_scale;
            let (damping, drag) = (fibre.damping * settings.damping_scale * h, fibre.drag * h);
            let forced = (weight * h + settings.wind * drag) * (look * h);
            // Implicit damping acts as added mass, to the constraints too.
            let yielding = 1.0 / (1.0 + damping + drag);

            node.start = step.carry(particle.position);
            node.tail = End {
                now: node.start + (coasted + animated * damping + forced) * yielding,
                before: particle.position,
                w: yielding / fibre.mass,
            };
            node.head.before = node.head.now;
            self.place_head(index);
            self.steer(index);
        }
    }

    /// A spring on each bone's vector. It pulls on both ends, so it can add no energy. All are solved
    /// at once, as lengths are, or a chain of many bones would be softer than one of few.
    fn pull_to_animation(&mut self, h: f32) {
        for (node, segment) in self.nodes.iter_mut().zip(&self.asset.segments) {
            let pull = segment.fibre.stiffness * self.settings.stiffness_scale * node.size;
            (node.spring, node.give) = (pull * segment.burden * h * h / node.length, node.tail.w);
        }
        for (index, segment) in self.asset.segments.iter().enumerate().rev() {
            let Some(parent) = segment.joined else { continue };
            let (above, below) = self.nodes.split_at_mut(index);
            let (parent, node) = (&mut above[parent], &below[0]);
            let share = node.spring * parent.give / (1.0 + node.spring * (node.give + parent.give));
            parent.tail.now += node.strain(parent.tail.now) * share;
            parent.give -= parent.give * share;
        }
        for index in 0..self.nodes.len() {
            let (head, node) = (self.head(index).now, &mut self.nodes[index]);
            let stiffness = node.spring * node.give;
            node.tail.now -= node.strain(head) * (stiffness / (1.0 + stiffness));
        }
    }

    /// From the tips to the roots, folds each length constraint into the particle above it: Gaussian
    /// elimination, which on a tree fills nothing in.
    fn gather_tension(&mut self) {
        for node in self.nodes.iter_mut() {
            node.mobility = Mat3::from_diagonal(Vec3::splat(node.tail.w));
        }
        for (index, segment) in self.asset.segments.iter().enumerate().rev() {
            let Some(parent) = segment.joined else { continue };
            let (above, below) = self.nodes.split_at_mut(index);
            let (parent, node) = (&mut above[parent], &below[0]);
            let (n, stretch) = stretch(node, parent.tail.now);
            let give = parent.mobility * n;
            let mass = 1.0 / (n.dot(give) + n.dot(node.mobility * n));
            let most = MAX_TUG * node.length / parent.tail.w;
            parent.tail.now += give * (stretch * mass).max(-most).min(most);
            let lost = give * mass;
            parent.mobility -= Mat3::from_cols(lost * give.x, lost * give.y, lost * give.z);
        }
    }

    /// From the roots to the tips, gives each bone its exact length. Given the last state and how
    /// far a bone may recover, it applies the angle limits too.
    fn keep_lengths(&mut self, limits: Option<(&[Particle], f32)>) {
        for (index, segment) in self.asset.segments.iter().enumerate() {
            self.place_head(index);
            let (head, node) = (self.head(index).now, &self.nodes[index]);
            let (n, stretch) = stretch(node, head);
            let (give, most) = (node.mobility * n, MAX_TUG * node.length / node.tail.w);
            let tail = node.tail.now - give * (stretch / n.dot(give)).max(-most).min(most);
            let mut direction = (tail - head).normalize_or(n);
            if let (Some(limit), Some((particles, recovery))) = (segment.limit, limits) {
                let chord = limit.max(particles[index].bend - recovery);
                direction = within_cone(direction, self.rest_direction(index), chord);
            }
            self.nodes[index].tail.now = head + direction * node.length;
            self.steer(index);
        }
    }

    fn keep_links(&mut self) -> f32 {
        let mut worst: f32 = 0.0;
        for thread in &self.asset.threads {
            let [a, b] = thread.ends.map(|end| &self.nodes[end]);
            let (rest, offset) = (a.goal().distance(b.goal()), b.tail.now - a.tail.now);
            let length = offset.length();
            let excess = length - length.max(rest * thread.range[0]).min(rest * thread.range[1]);
            if excess != 0.0 && length > 0.0 {
                let impulse = offset / length * (excess / (a.tail.w + b.tail.w));
                for (end, impulse) in thread.ends.into_iter().zip([impulse, -impulse]) {
                    let tail = &mut self.nodes[end].tail;
                    tail.now += impulse * tail.w;
                }
                worst = worst.max(excess.abs());
            }
        }
        worst
    }

    fn find_obstacles(&mut self) {
        if self.obstacles.is_empty() {
            return;
        }
        for index in 0..self.nodes.len() {
            self.nodes[index].nearby = self.bone_edge(index).nearby(self.obstacles);
        }
        for (index, thread) in self.asset.threads.iter().enumerate() {
            self.nearby[index] = self.link_edge(thread.ends).nearby(self.obstacles);
        }
    }

    fn collide(&mut self) -> f32 {
        let (friction, mut deepest) = (self.settings.friction, 0.0f32);
        for (thread, &nearby) in self.asset.threads.iter().zip(&*self.nearby) {
            if nearby != 0 {
                let mut edge = self.link_edge(thread.ends);
                deepest = deepest.max(edge.collide(self.obstacles, nearby, friction));
                (0..2).for_each(|end| self.nodes[thread.ends[end]].tail = edge.ends[end]);
            }
        }
        for index in 0..self.nodes.len() {
            if let nearby @ 1.. = self.nodes[index].nearby {
                let mut edge = self.bone_edge(index);
                deepest = deepest.max(edge.collide(self.obstacles, nearby, friction));
                self.set_ends(index, edge.ends.map(|end| end.now));
            }
        }
        deepest
    }

    #[inline]
    fn bone_edge(&self, index: usize) -> Edge {
        let (node, fibre) = (&self.nodes[index], &self.asset.segments[index].fibre);
        let ends = [self.head(index), node.tail];
        Edge { ends, radius: fibre.radius * node.size, groups: fibre.collides_with }
    }

    #[inline]
    fn link_edge(&self, ends: [usize; 2]) -> Edge {
        let [a, b] = ends.map(|end| self.bone_edge(end));
        let ends = [a.ends[1], b.ends[1]];
        Edge { ends, radius: a.radius.min(b.radius), groups: a.groups & b.groups }
    }

    #[inline]
    fn head(&self, index: usize) -> End {
        let joined = self.asset.segments[index].joined;
        joined.map_or(self.nodes[index].head, |parent| self.nodes[parent].tail)
    }

    #[inline]
    fn set_ends(&mut self, index: usize, [head, tail]: [Vec3; 2]) {
        self.nodes[index].tail.now = tail;
        if let Some(parent) = self.asset.segments[index].joined {
            self.nodes[parent].tail.now = head;
        }
    }

    #[inline]
    fn place_head(&mut self, index: usize) {
        let (segment, origin) = (&self.asset.segments[index], self.nodes[index].origin);
        if segment.joined.is_none() {
            self.nodes[index].head.now = segment.parent.map_or(origin, |parent| {
                let above = &self.nodes[parent];
                self.head(parent).now + above.turn * (origin - above.origin)
            });
        }
    }

    #[inline]
    fn steer(&mut self, index: usize) {
        if self.asset.segments[index].steers {
            let own = arc(self.rest_direction(index), self.direction(index));
            self.nodes[index].turn = own * self.turn_above(index);
        }
    }

    #[inline]
    fn turn_above(&self, index: usize) -> Quat {
        self.asset.segments[index].parent.map_or(Quat::IDENTITY, |parent| self.nodes[parent].turn)
    }

    /// Where its animation points under its parent as that now is.
    #[inline]
    fn rest_direction(&self, index: usize) -> Vec3 {
        self.turn_above(index) * self.nodes[index].axis
    }

    #[inline]
    fn direction(&self, index: usize) -> Vec3 {
        let node = &self.nodes[index];
        (node.tail.now - self.head(index).now).normalize_or(node.axis)
    }
}

/// A bone's direction from a head, and by how much it is too long.
#[inline]
fn stretch(node: &Node, head: Vec3) -> (Vec3, f32) {
    let offset = node.tail.now - head;
    let length = offset.length();
    (if length > 1e-12 { offset * length.recip() } else { node.axis }, length - node.length)
}

/// The least rotation between unit vectors. `glam`'s rounds small ones to none, which shows.
#[inline]
fn arc(from: Vec3, to: Vec3) -> Quat {
    let halfway = (from + to).try_normalize().filter(|_| from.dot(to) > -0.999_999);
    let halfway = halfway.unwrap_or_else(|| from.any_orthonormal_vector());
    Quat::from_vec4(from.cross(halfway).extend(from.dot(halfway)).normalize())
}

/// The nearest unit vector that is within a chord of an axis.
#[inline]
fn within_cone(direction: Vec3, axis: Vec3, chord: f32) -> Vec3 {
    let square = chord * chord;
    if direction.distance_squared(axis) <= square {
        return direction;
    }
    let aside = direction.reject_from_normalized(axis).try_normalize();
    let aside = aside.unwrap_or_else(|| axis.any_orthonormal_vector());
    axis * (1.0 - 0.5 * square) + aside * chord * (1.0 - 0.25 * square).max(0.0).sqrt()
}

/// Rounds what has decayed to under 1e-13 to nothing.
#[inline]
fn without_denormals(vector: Vec3) -> Vec3 {
    Vec3::select(vector.abs().cmplt(Vec3::splat(1e-13)), Vec3::ZERO, vector)
}
