//! The forces that bonds carry while something stands.
//!
//! Leaves are rigid, and those that the world holds are fixed. Each bond is an elastic slab, as
//! stiff as its area over the distance between its leaves. Only the ratios of stiffnesses share out
//! a load, so no modulus is needed. Conjugate gradients find the equilibrium a few passes a step,
//! and bonds are judged only once it is found, so no passing error breaks one.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::damage::local;
use super::instance::Stage;
use super::{Bond, Destructible, DestructibleAsset};
use crate::archive::{self, Payload, Sink};
use crate::error::Result;
use crate::rigid::Burden;

/// It is solved once the residual's weighted square is under this share of the load's.
const TOLERANCE: f64 = 1e-9;
/// Or after this many passes.
const MAX_PASSES: u32 = 5000;
/// It is solved anew when the resting loads have changed by this share.
const LOAD_CHANGE: f32 = 0.02;

/// What a bond carries, in Pa, at the place on its face where each is greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BondStress {
    /// From pressure and bending.
    pub compression: f32,
    /// From pulling and bending.
    pub tension: f32,
    /// From sliding and twisting.
    pub shear: f32,
}

/// A shift and a turn, or a force and a torque.
type Six = [DVec3; 2];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Node {
    shift: Six,
    residual: Six,
    direction: Six,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Stale,
    Solving,
    Solved,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Progress {
    phase: Phase,
    passes: u32,
    /// The residual's weighted square, and what that must fall to.
    error: f64,
    goal: f64,
    /// Whether the host has changed a load since the solve began.
    reloaded: bool,
    gravity: Vec3,
    /// The resting loads' sum, and that of their moments, when it began.
    totals: [Vec3; 2],
}

/// Each list has an entry for every chunk, or is empty if stress is off.
#[derive(Debug)]
pub(super) struct Stress {
    progress: Progress,
    nodes: Vec<Node>,
    loads: Vec<Vec3>,
    // Working memory.
    /// The inverse of the stiffness's diagonal: zero for what is fixed, or not part of the problem.
    weights: Vec<Six>,
    forces: Vec<Six>,
}

/// A bond, as the solver sees it.
struct Slab {
    ends: [usize; 2],
    arms: Six,
    stiffness: f64,
    /// The square of its radius of gyration, as if it were square.
    gyration: f64,
}

impl Slab {
    fn of(bond: &Bond, asset: &DestructibleAsset) -> Option<Self> {
        let ends = [bond.chunk as usize, bond.other? as usize];
        let arms = ends.map(|end| (bond.centre - asset.nodes[end].centre).as_dvec3());
        let area = f64::from(bond.area);
        let length = arms[0].distance(arms[1]).max(0.01 * area.sqrt());
        Some(Self { ends, arms, stiffness: area / length, gyration: area / 12.0 })
    }

    /// The force and the moment on the first leaf, at the bond's centre.
    fn load(&self, [first, second]: [Six; 2]) -> Six {
        let gap =
            second[0] + second[1].cross(self.arms[1]) - first[0] - first[1].cross(self.arms[0]);
        [gap * self.stiffness, (second[1] - first[1]) * self.stiffness * self.gyration]
    }
}

fn dot(a: Six, b: Six) -> f64 {
    a[0].dot(b[0]) + a[1].dot(b[1])
}

fn times(a: Six, b: Six) -> Six {
    [a[0] * b[0], a[1] * b[1]]
}

fn plus(a: Six, b: Six, scale: f64) -> Six {
    [a[0] + b[0] * scale, a[1] + b[1] * scale]
}

impl Stress {
    pub fn new(chunks: usize) -> Self {
        Self {
            progress: Progress::default(),
            nodes: bytemuck::zeroed_vec(chunks),
            loads: vec![Vec3::ZERO; chunks],
            weights: bytemuck::zeroed_vec(chunks),
            forces: bytemuck::zeroed_vec(chunks),
        }
    }

    pub fn invalidate(&mut self) {
        self.progress.phase = Phase::Stale;
    }

    pub fn set_load(&mut self, chunk: u32, force: Vec3) {
        self.progress.reloaded |=
            std::mem::replace(&mut self.loads[chunk as usize], force) != force;
    }

    pub fn write(&self, sink: &mut impl Sink) {
        archive::write(sink, &self.progress);
        sink.write_raw(bytemuck::cast_slice(&self.nodes));
        sink.write_raw(bytemuck::cast_slice(&self.loads));
    }

    pub fn read(&mut self, payload: &mut Payload<'_>) -> Result<()> {
        self.progress = payload.read()?;
        payload.read_raw(&mut self.nodes)?;
        payload.read_raw(&mut self.loads)
    }

    /// Sets `forces` to what holds the leaves at some displacements.
    fn resist(&mut self, slabs: impl Iterator<Item = Slab>, of: impl Fn(&Node) -> Six) {
        self.forces.fill(Six::zeroed());
        for slab in slabs {
            let [force, moment] = slab.load(slab.ends.map(|end| of(&self.nodes[end])));
            for (side, sign) in [(0, -1.0), (1, 1.0)] {
                let sum = &mut self.forces[slab.ends[side]];
                *sum = plus(*sum, [force, moment + slab.arms[side].cross(force)], sign);
            }
        }
    }

    /// Finds the error, and directions that are conjugate to those that left `last_error`, if any did.
    fn steer(&mut self, last_error: f64) {
        let weighted = self.nodes.iter().zip(&self.weights);
        let error: f64 =
            weighted.map(|(node, &w)| dot(node.residual, times(node.residual, w))).sum();
        let kept = if last_error > 0.0 { error / last_error } else { 0.0 };
        for (node, &weight) in self.nodes.iter_mut().zip(&self.weights) {
            node.direction = plus(times(node.residual, weight), node.direction, kept);
        }
        self.progress.error = error;
    }

    fn improve(&mut self, slabs: impl Iterator<Item = Slab>) {
        self.resist(slabs, |node| node.direction);
        let curvature: f64 =
            self.nodes.iter().zip(&self.forces).map(|(n, &f)| dot(n.direction, f)).sum();
        let step = if curvature > 0.0 { self.progress.error / curvature } else { 0.0 };
        for (node, &force) in self.nodes.iter_mut().zip(&self.forces) {
            node.shift = plus(node.shift, node.direction, step);
            node.residual = plus(node.residual, force, -step);
        }
        self.steer(self.progress.error);
        self.progress.passes += 1;
    }

    fn is_solved(&self) -> bool {
        let Progress { error, goal, passes, .. } = self.progress;
        error <= goal || passes >= MAX_PASSES
    }
}

impl Destructible {
    /// The lasting force that was set on a chunk, in N and world axes.
    pub fn load_on(&self, chunk: u32) -> Result<Vec3> {
        crate::error::check_index("chunk", chunk, self.islands.len())?;
        Ok(self.stress.loads.get(chunk as usize).copied().unwrap_or_default())
    }

    /// What a bond carries, if stress is on. It is exact once [`Destructible::is_stress_solved`].
    pub fn bond_stress(&self, bond: u32) -> BondStress {
        let carried = || {
            let whole = self.settings().stress && *self.health.get(bond as usize)? > 0.0;
            let bond = whole.then(|| &self.asset.data().bonds[bond as usize])?;
            let (slab, normal) = (Slab::of(bond, &self.asset)?, bond.normal.as_dvec3());
            let [force, moment] = slab.load(slab.ends.map(|end| self.stress.nodes[end].shift));
            let area = f64::from(bond.area);
            // The section moduli of a square: a³ / 6 in bending, and 0.208 a³ in torsion.
            let (pull, cube) = (force.dot(normal) / area, area * area.sqrt());
            let bending = 6.0 * moment.reject_from_normalized(normal).length() / cube;
            let twisting = moment.dot(normal).abs() / (0.208 * cube);
            Some(BondStress {
                compression: (bending - pull).max(0.0) as f32,
                tension: (bending + pull).max(0.0) as f32,
                shear: (force.reject_from_normalized(normal).length() / area + twisting) as f32,
            })
        };
        carried().unwrap_or_default()
    }

    /// Whether stress is on, and has caught up with the last change.
    pub fn is_stress_solved(&self) -> bool {
        self.settings().stress && self.stress.progress.phase == Phase::Solved
    }

    /// Takes this step's passes, and breaks the bonds that turn out to carry too much.
    pub(super) fn bear(&mut self, gravity: Vec3, burdens: &[Burden], stage: &mut Stage<'_>) {
        let Some(index) = self.pieces.iter().position(|piece| piece.anchored) else {
            if std::mem::replace(&mut self.stress.progress.phase, Phase::Solved) != Phase::Solved {
                self.stress.nodes.fill(Node::zeroed());
            }
            return;
        };
        let (pose, own) = (self.pieces[index].motion(stage.rigid).pose, stage.handle.to_bits());
        let into = pose.rotation.conjugate();
        let resting = burdens.iter().filter(|burden| burden.object == own);
        let resting = resting.map(|burden| (local(pose, burden.point), into * burden.force));
        let (centre, size) = (self.asset.bounds().centre(), self.asset.bounds().size().length());
        let (mut totals, mut weight) = ([Vec3::ZERO; 2], 0.0);
        for (point, force) in resting.clone() {
            totals = [totals[0] + force, totals[1] + (point - centre).cross(force) / size];
            weight += force.length();
        }

        let progress = &mut self.stress.progress;
        let moved = (0..2).any(|i| totals[i].distance(progress.totals[i]) > LOAD_CHANGE * weight);
        let changed = moved || progress.reloaded || progress.gravity != into * gravity;
        if progress.phase == Phase::Solved && !changed {
            return;
        }
        let restarts = std::mem::replace(&mut progress.phase, Phase::Solving) != Phase::Solving;
        self.weigh(index);
        if restarts {
            let gravity = into * gravity;
            self.stress.progress =
                Progress { phase: Phase::Solving, gravity, totals, ..Default::default() };
            self.load(index, into, resting);
        }
        for _ in 0..self.settings().stress_iterations {
            if !self.stress.is_solved() {
                self.stress.improve(slabs(&self.asset, &self.health));
            }
        }
        if self.stress.is_solved() {
            self.stress.progress.phase = Phase::Solved;
            self.judge(index, stage);
        }
    }

    fn weigh(&mut self, index: usize) {
        let Stress { forces: diagonal, weights, .. } = &mut self.stress;
        diagonal.fill(Six::zeroed());
        for slab in slabs(&self.asset, &self.health) {
            for (end, arm) in slab.ends.into_iter().zip(slab.arms) {
                let turning = slab.gyration + arm.length_squared() - arm * arm;
                diagonal[end] = plus(diagonal[end], [DVec3::ONE, turning], slab.stiffness);
            }
        }
        weights.fill(Six::zeroed());
        for place in self.pieces[index].run.clone() {
            let leaf = self.leaves[place];
            let diagonal = self.stress.forces[leaf as usize];
            if diagonal[0].x > 0.0 && !self.is_held_by_world(leaf) {
                self.stress.weights[leaf as usize] = diagonal.map(DVec3::recip);
            }
        }
    }

    /// Starts a solve from the last one's displacements.
    fn load(
        &mut self,
        index: usize,
        into: glam::Quat,
        resting: impl Iterator<Item = (Vec3, Vec3)>,
    ) {
        let Stress { nodes, weights, loads, progress, .. } = &mut self.stress;
        for (chunk, node) in nodes.iter_mut().enumerate() {
            let force =
                progress.gravity * self.asset.chunk(chunk as u32).mass + into * loads[chunk];
            let shift = if weights[chunk][0].x > 0.0 { node.shift } else { Six::zeroed() };
            *node = Node { shift, residual: [force.into(), DVec3::ZERO], ..Node::zeroed() };
        }
        for (point, force) in resting {
            let (leaf, _) = self.nearest_leaf(&self.pieces[index], point);
            let torque = (point - self.asset.chunk(leaf).centre).cross(force);
            let node = &mut self.stress.nodes[leaf as usize];
            node.residual = plus(node.residual, [force.into(), torque.into()], 1.0);
        }
        let stress = &mut self.stress;
        stress.steer(0.0);
        stress.progress.goal = TOLERANCE * stress.progress.error;
        if stress.progress.goal == 0.0 {
            stress.nodes.iter_mut().for_each(|node| node.shift = Six::zeroed());
        }
        stress.resist(slabs(&self.asset, &self.health), |node| node.shift);
        for (node, &force) in stress.nodes.iter_mut().zip(&stress.forces) {
            node.residual = plus(node.residual, force, -1.0);
        }
        stress.steer(0.0);
    }

    fn judge(&mut self, index: usize, stage: &mut Stage<'_>) {
        let limits = *self.settings();
        for bond in 0..self.health.len() as u32 {
            let BondStress { compression, tension, shear } = self.bond_stress(bond);
            let fails = compression > limits.compression_limit
                || tension > limits.tension_limit
                || shear > limits.shear_limit;
            if fails && self.health[bond as usize].is_finite() {
                self.break_bond(index, bond, stage);
            }
        }
        self.split_cracked(stage);
    }
}

/// The bonds between leaves that still hold.
fn slabs<'a>(asset: &'a DestructibleAsset, health: &'a [f32]) -> impl Iterator<Item = Slab> {
    let whole = asset.data().bonds.iter().zip(health).filter(|(_, health)| **health > 0.0);
    whole.filter_map(|(bond, _)| Slab::of(bond, asset))
}
