//! Damage, and which bonds it reaches.

use glam::{DVec3, Vec3};

use super::instance::Stage;
use super::{Bond, DamageEventKind, Destructible, Falloff, MAX_HEALTH};
use crate::collision::{MAX_EXTENT, StartOverlap};
use crate::error::{Result, check_index, check_range};
use crate::math::{MAX_COORDINATE, Pose, check_vector, checked_direction};

/// In m/s.
const MAX_SPEED: f32 = 1e3;

/// Something that hurts bonds. Places are in world space, and a bond's is its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Damage {
    /// A blow, as a host reports one. Its damage is the impulse over the hardness, and fades by the
    /// destructible's own falloff. It moves nothing.
    Impact {
        /// Where.
        point: DVec3,
        /// What the object took, in N·s.
        impulse: Vec3,
    },
    /// Damage that fades from a centre.
    Blast {
        /// Where.
        centre: DVec3,
        /// Within the falloff's least radius.
        damage: f32,
        /// How it fades.
        falloff: Falloff,
        /// What loose pieces gain outwards, in m/s. It fades alike.
        speed: f32,
    },
    /// Damage to every bond of the leaves that a line passes through, and to the bonds near it.
    Bullet {
        /// Where it starts.
        from: DVec3,
        /// Where it stops.
        to: DVec3,
        /// How near, in metres.
        radius: f32,
        /// To each.
        damage: f32,
        /// What the pieces that it frees on its way gain along it, in m/s.
        speed: f32,
    },
    /// Damage to the bonds between leaves whose centres a plane parts.
    Cut {
        /// On the plane.
        point: DVec3,
        /// Across it.
        normal: Vec3,
        /// How far from `point` it reaches, in metres.
        radius: f32,
        /// To each.
        damage: f32,
    },
    /// Damage to the bonds that hold a chunk, of any level, to all else.
    Chunk {
        /// Its index in the asset.
        chunk: u32,
        /// To each.
        damage: f32,
    },
    /// Damage to one bond, whatever its level's threshold.
    Bond {
        /// Its index in the asset.
        bond: u32,
        /// How much.
        damage: f32,
    },
}

/// What some damage broke.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Toll {
    pub bonds: u32,
    /// The most health that one of them had.
    pub strongest: f32,
}

/// A place in the world, in a frame.
pub(super) fn local(pose: Pose, point: DVec3) -> Vec3 {
    Pose::at(point).seen_from(&pose).position.as_vec3()
}

impl Damage {
    pub(super) fn check(&self, target: &Destructible) -> Result<()> {
        let place = |name: &str, point: DVec3| check_vector(name, point, MAX_COORDINATE);
        let amount = |damage: f32| check_range("damage", damage, 0.0..=MAX_HEALTH);
        let reach = |radius: f32| check_range("radius", radius, 0.0..=MAX_EXTENT);
        let pace = |speed: f32| check_range("speed", speed, -MAX_SPEED..=MAX_SPEED);
        match *self {
            Self::Impact { point, impulse } => {
                place("point", point).and(check_vector("impulse", impulse, 1e15))
            }
            Self::Blast { centre, damage, falloff, speed } => {
                place("centre", centre).and(amount(damage)).and(falloff.check()).and(pace(speed))
            }
            Self::Bullet { from, to, radius, damage, speed } => {
                place("from", from).and(place("to", to))?;
                reach(radius).and(amount(damage)).and(pace(speed))
            }
            Self::Cut { point, normal, radius, damage } => {
                checked_direction("normal", normal)?;
                place("point", point).and(reach(radius)).and(amount(damage))
            }
            Self::Chunk { chunk, damage } => {
                check_index("chunk", chunk, target.asset.nodes.len()).and(amount(damage))
            }
            Self::Bond { bond, damage } => {
                check_index("bond", bond, target.health.len()).and(amount(damage))
            }
        }
    }
}

impl Destructible {
    /// Damages the bonds of the piece at an index. It is left to be split.
    pub(super) fn hurt(&mut self, index: usize, damage: &Damage, stage: &mut Stage<'_>) -> Toll {
        let (asset, pose) = (self.asset.clone(), self.pieces[index].motion(stage.rigid).pose);
        let near = |leaf: u32, centre: Vec3, radius: f32| {
            let node = &asset.nodes[leaf as usize];
            node.centre.distance_squared(centre) <= (node.reach + radius) * (node.reach + radius)
        };
        let felt = |bond: u32, damage: f32| {
            if damage >= asset.thresholds[bond as usize] { damage } else { 0.0 }
        };
        let mut wear = |leaves: &dyn Fn(u32) -> bool, dose: &dyn Fn(u32, &Bond) -> f32| {
            self.wear(index, leaves, dose, stage)
        };
        match *damage {
            Damage::Impact { point: centre, impulse } => {
                let (damage, falloff) =
                    (impulse.length() / self.settings().hardness, self.settings().falloff);
                let damage = damage.min(MAX_HEALTH);
                self.hurt(index, &Damage::Blast { centre, damage, falloff, speed: 0.0 }, stage)
            }
            Damage::Blast { centre, damage, falloff, .. } => {
                let centre = local(pose, centre);
                wear(&|leaf| near(leaf, centre, falloff.max_radius), &|index, bond| {
                    felt(index, damage * falloff.share(bond.centre.distance(centre)))
                })
            }
            Damage::Bullet { from, to, radius, damage, .. } => {
                let path = Path::new(pose, from, to);
                wear(&|_| true, &|index, bond| {
                    let mut leaves = [bond.chunk].into_iter().chain(bond.other);
                    let hit = path.distance(bond.centre) <= radius
                        || leaves.any(|leaf| path.passes(&asset, leaf));
                    if hit { felt(index, damage) } else { 0.0 }
                })
            }
            Damage::Cut { point, normal, radius, damage } => {
                let (point, normal) = (local(pose, point), pose.rotation.conjugate() * normal);
                let above = |place: Vec3| (place - point).dot(normal) > 0.0;
                wear(&|leaf| near(leaf, point, radius), &|index, bond| {
                    let other = bond.other.map_or(bond.centre, |other| asset.chunk(other).centre);
                    let parted = above(asset.chunk(bond.chunk).centre) != above(other);
                    if parted && bond.centre.distance(point) <= radius {
                        felt(index, damage)
                    } else {
                        0.0
                    }
                })
            }
            Damage::Chunk { chunk, damage } => {
                let inside = |leaf: u32| asset.leaves_of(chunk).binary_search(&leaf).is_ok();
                wear(&|_| true, &|index, bond| {
                    let holds = inside(bond.chunk) != bond.other.is_some_and(inside);
                    if holds { felt(index, damage) } else { 0.0 }
                })
            }
            Damage::Bond { bond, damage } => {
                let holder = asset.data().bonds[bond as usize].chunk;
                wear(&|leaf| leaf == holder, &|index, _| if index == bond { damage } else { 0.0 })
            }
        }
    }

    /// Takes a dose from each whole bond of a piece whose first leaf is among `leaves`.
    fn wear(
        &mut self,
        index: usize,
        leaves: &dyn Fn(u32) -> bool,
        dose: &dyn Fn(u32, &Bond) -> f32,
        stage: &mut Stage<'_>,
    ) -> Toll {
        let (asset, mut toll) = (self.asset.clone(), Toll::default());
        for place in self.pieces[index].run.clone() {
            let leaf = self.leaves[place];
            if !leaves(leaf) {
                continue;
            }
            for link in asset.links(leaf) {
                let (bond, health) =
                    (&asset.data().bonds[link.bond as usize], self.health[link.bond as usize]);
                if bond.chunk != leaf || health <= 0.0 {
                    continue;
                }
                let left = health - dose(link.bond, bond);
                self.health[link.bond as usize] = left;
                if left < f32::MIN_POSITIVE {
                    self.break_bond(index, link.bond, stage);
                    toll = Toll { bonds: toll.bonds + 1, strongest: toll.strongest.max(health) };
                }
            }
        }
        toll
    }

    pub(super) fn break_bond(&mut self, index: usize, bond: u32, stage: &mut Stage<'_>) {
        (self.health[bond as usize], self.pieces[index].cracked) = (0.0, true);
        if self.pieces[index].anchored {
            self.stress.invalidate();
        }
        let pose = self.pieces[index].motion(stage.rigid).pose;
        let Bond { centre, normal, .. } = self.asset.data().bonds[bond as usize];
        let place = (pose.transform(centre), pose.rotation * normal);
        self.report_damage(DamageEventKind::BondBroken { bond }, index, place, stage);
    }

    /// The velocity that some damage adds to a loose piece, which may be `new` from it.
    pub(super) fn kick(&self, index: usize, damage: &Damage, new: bool, pose: Pose) -> Vec3 {
        let piece = &self.pieces[index];
        match *damage {
            Damage::Blast { centre, falloff, speed, .. } => {
                let away = (pose.transform(piece.form.mass.centre) - centre).as_vec3();
                away.normalize_or_zero() * speed * falloff.share(away.length())
            }
            Damage::Bullet { from, to, radius, speed, .. } if new => {
                let path = Path::new(pose, from, to);
                let carried = |&leaf: &u32| {
                    let node = &self.asset.nodes[leaf as usize];
                    path.distance(node.centre) <= radius + node.reach
                        || path.passes(&self.asset, leaf)
                };
                let share = f32::from(self.leaves_of(piece).iter().all(carried));
                (to - from).normalize_or_zero().as_vec3() * speed * share
            }
            _ => Vec3::ZERO,
        }
    }
}

/// A segment in the asset's frame. It may start far away, so it is kept in doubles.
struct Path {
    start: DVec3,
    way: DVec3,
}

impl Path {
    fn new(pose: Pose, from: DVec3, to: DVec3) -> Self {
        let [start, end] = [from, to].map(|point| Pose::at(point).seen_from(&pose).position);
        Self { start, way: end - start }
    }

    fn distance(&self, point: Vec3) -> f32 {
        let offset = point.as_dvec3() - self.start;
        let share = offset.dot(self.way) / self.way.length_squared().max(f64::MIN_POSITIVE);
        offset.distance(self.way * share.clamp(0.0, 1.0)) as f32
    }

    fn passes(&self, asset: &super::DestructibleAsset, leaf: u32) -> bool {
        let shape = asset.shape(leaf);
        self.distance(shape.bounds().centre()) <= shape.bounds().size().length() / 2.0
            && shape.cast_ray(self.start, self.way, StartOverlap::Report).is_some()
    }
}
