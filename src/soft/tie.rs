//! What acts on a few nodes from outside their tets: contacts, attachments and needles.
//!
//! A tie is one vector, from a point of something rigid to a weighted sum of nodes, and a law that
//! bounds the force which brings it to zero. A rigid thing is two more nodes: its travel and its turn.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use crate::simd::Point;

/// How fast old overlap is undone, in m/s.
const RECOVERY: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Law {
    /// It pushes along its normal, and grips by Coulomb's law.
    Contact { friction: f32 },
    /// It holds in every direction, up to a force.
    Hold { strength: f32 },
    /// It holds across its normal, and slides along it against a force.
    Sleeve { drag: f32 },
}

impl Law {
    /// The nearest to `force` that it allows.
    #[inline]
    pub fn admit(self, force: Vec3, normal: Vec3) -> Vec3 {
        let along = force.dot(normal);
        let across = force - normal * along;
        match self {
            Self::Contact { .. } if along <= 0.0 => Vec3::ZERO,
            Self::Contact { friction } => normal * along + limited(across, friction * along),
            Self::Hold { strength } => limited(force, strength),
            Self::Sleeve { drag } => across + normal * along.clamp(-drag, drag),
        }
    }
}

#[inline]
fn limited(vector: Vec3, most: f32) -> Vec3 {
    let square = vector.length_squared();
    if square > most * most { vector * (most / square.sqrt()) } else { vector }
}

/// A point between an island's nodes. Unused places have no weight.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Site {
    pub nodes: [u32; 4],
    pub weights: [f32; 4],
    pub count: usize,
}

impl Site {
    pub fn of(parts: impl IntoIterator<Item = (u32, f32)>) -> Self {
        let mut site = Self::default();
        for (node, weight) in parts.into_iter().filter(|part| part.1 != 0.0) {
            (site.nodes[site.count], site.weights[site.count]) = (node, weight);
            site.count += 1;
        }
        site
    }

    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = (usize, f32)> {
        self.nodes
            .iter()
            .zip(self.weights)
            .take(self.count)
            .map(|(&node, weight)| (node as usize, weight))
    }

    #[inline]
    pub fn value(&self, points: &[Point]) -> Vec3 {
        self.parts().fold(Point::default(), |sum, (node, weight)| sum + points[node] * weight).xyz()
    }
}

/// What the solvers know of something rigid.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rigid {
    /// The first of its two nodes.
    pub node: usize,
    /// Zero if nothing moves it off its path.
    pub inverse_mass: f32,
    pub inverse_inertia: [Vec3; 3],
}

impl Rigid {
    #[inline]
    pub fn inverse_inertia(&self) -> Mat3 {
        Mat3::from_cols(self.inverse_inertia[0], self.inverse_inertia[1], self.inverse_inertia[2])
    }
}

/// All that makes a tie.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    /// The member that remembers it from step to step, and by what.
    pub owner: usize,
    pub key: u64,
    pub site: Site,
    /// Its index, and the point from its centre.
    pub rigid: Option<(usize, Vec3)>,
    pub normal: Vec3,
    /// The vector now.
    pub gap: Vec3,
    pub law: Law,
}

/// What a tie hands on to the one that has its key in the next round.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Load {
    pub key: u64,
    pub force: Vec3,
    /// How far other ties have pushed it from where it stuck. Forgotten, that would add up to a creep.
    pub slip: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tie {
    pub link: Link,
    /// What makes the vector come out as the gap did.
    base: Vec3,
    /// The vector where it last stuck.
    pub anchor: Vec3,
    /// Along its normal, and at worst across it.
    masses: [f32; 2],
    /// On the site in the last step, in N.
    pub force: Vec3,
    /// In all steps, in N·s.
    pub impulse: Vec3,
}

impl Tie {
    /// What resists it along its normal, in kg.
    pub fn mass(&self) -> f32 {
        self.masses[0]
    }

    /// How the vector changes when the nodes do by `points`.
    #[inline]
    pub fn change(&self, points: &[Point], rigids: &[Rigid]) -> Vec3 {
        let own = self.link.site.value(points);
        self.link.rigid.map_or(own, |(index, arm)| {
            let node = rigids[index].node;
            own - points[node].xyz() - points[node + 1].xyz().cross(arm)
        })
    }

    #[inline]
    pub fn vector(&self, positions: &[Point], rigids: &[Rigid]) -> Vec3 {
        self.change(positions, rigids) - self.base
    }

    /// The transpose of [`Tie::change`]: adds a force to the nodes that feel it.
    #[inline]
    pub fn load(&self, force: Vec3, points: &mut [Point], rigids: &[Rigid]) {
        self.link
            .site
            .parts()
            .for_each(|(node, weight)| points[node] += Point::from(force) * weight);
        if let Some((index, arm)) = self.link.rigid {
            let node = rigids[index].node;
            points[node] += (-force).into();
            points[node + 1] += force.cross(arm).into();
        }
    }

    /// Gives each node that can move what a push does to it, but for its inverse mass.
    #[inline]
    fn share(&self, push: Vec3, rigids: &[Rigid], mut give: impl FnMut(usize, Point)) {
        self.link.site.parts().for_each(|(node, weight)| give(node, Point::from(push) * weight));
        if let Some((index, arm)) = self.link.rigid.filter(|it| rigids[it.0].inverse_mass > 0.0) {
            let rigid = &rigids[index];
            give(rigid.node, (-push).into());
            give(
                rigid.node + 1,
                (rigid.inverse_inertia() * push.cross(arm) / rigid.inverse_mass).into(),
            );
        }
    }

    /// What the vector should be at the end of a step of `h` seconds.
    #[inline]
    pub fn goal(&self, h: f32) -> Vec3 {
        let (normal, along) = (self.link.normal, self.anchor.dot(self.link.normal));
        match self.link.law {
            Law::Contact { .. } => self.anchor + normal * ((along + RECOVERY * h).min(0.0) - along),
            Law::Hold { .. } => Vec3::ZERO,
            Law::Sleeve { .. } => normal * along,
        }
    }
}

/// The ties of an island.
#[derive(Debug, Default)]
pub(super) struct Ties {
    pub all: Vec<Tie>,
    pub rigids: Vec<Rigid>,
}

impl Ties {
    /// Adds one, unless nothing that it acts on can move.
    pub fn add(&mut self, link: Link, positions: &[Point]) {
        let own: f32 = link.site.parts().map(|(node, w)| w * w * positions[node].0[3]).sum();
        let mut mobilities = [own; 2];
        if let Some((index, arm)) = link.rigid {
            let rigid = &self.rigids[index];
            let turning = |way: Vec3| arm.cross(way).dot(rigid.inverse_inertia() * arm.cross(way));
            let (along, all) = (turning(link.normal), Vec3::AXES.map(turning).iter().sum::<f32>());
            mobilities = [along, all].map(|turning| own + rigid.inverse_mass + turning);
        }
        if mobilities[0] > 0.0 {
            let (masses, zero) = (mobilities.map(f32::recip), Vec3::ZERO);
            let mut tie =
                Tie { link, base: zero, anchor: link.gap, masses, force: zero, impulse: zero };
            tie.base = tie.change(positions, &self.rigids) - link.gap;
            self.all.push(tie);
        }
    }

    /// Begins a substep of `h` seconds with half of each one's last force. Were all of it to come
    /// after the tets, they would be solved for nodes that are pressed further than they end up.
    pub fn lean(&mut self, positions: &[Point], velocities: &mut [Point], h: f32) {
        for tie in self.all.iter_mut().filter(|tie| tie.force != Vec3::ZERO) {
            tie.force *= 0.5;
            tie.impulse += tie.force * h;
            tie.share(tie.force * h, &self.rigids, |node, way| {
                velocities[node] += way * positions[node].0[3]
            });
        }
    }

    /// Corrects positions and velocities for each in turn.
    pub fn project(&mut self, [positions, velocities]: [&mut [Point]; 2], h: f32) {
        let per_second = 1.0 / h;
        for tie in &mut self.all {
            let (vector, Link { normal, law, .. }) =
                (tie.vector(positions, &self.rigids), tie.link);
            let error = (tie.goal(h) - vector) * (per_second * per_second);
            let along = normal * error.dot(normal);
            let wanted = tie.force + along * tie.masses[0] + (error - along) * tie.masses[1];
            let force = law.admit(wanted, normal);
            let shove = (force - std::mem::replace(&mut tie.force, force)) * (h * h);
            if shove == Vec3::ZERO {
                tie.anchor = vector;
                continue;
            }
            tie.share(shove, &self.rigids, |node, way| {
                let way = way * positions[node].0[3];
                positions[node] += way;
                velocities[node] += way * per_second;
            });
            let made = normal * shove.dot(normal);
            tie.anchor = vector + made / tie.masses[0] + (shove - made) / tie.masses[1];
            tie.impulse += shove * per_second;
        }
    }
}
