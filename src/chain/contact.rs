//! Keeps bones and links, as whole segments, out of obstacles.

use glam::Vec3;

use super::obstacle::{Obstacle, Solid, TINY, mix};

/// How far an edge may yet move in a substep once its obstacles are chosen, in its own lengths.
const MARGIN: f32 = 0.25;
/// The furthest that one contact swings a bone on a fixed head, in the bone's lengths.
const MAX_SWING: f32 = 0.5;

/// One end of an [`Edge`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct End {
    pub now: Vec3,
    /// At the start of the substep.
    pub before: Vec3,
    /// The inverse of its mass.
    pub w: f32,
}

/// A bone or a link. Only its first end can be fixed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub ends: [End; 2],
    pub radius: f32,
    pub groups: u64,
}

/// Where an edge is inside an obstacle.
struct Touch {
    /// How far along the edge.
    share: f32,
    normal: Vec3,
    depth: f32,
    /// How far the edge moved there in this substep, as the obstacle saw it.
    slip: Vec3,
}

impl Edge {
    /// The obstacles that it may meet in this substep: a bit for each index, modulo 64.
    #[inline]
    pub fn nearby(&self, obstacles: &[Obstacle]) -> u64 {
        let [a, b] = self.ends;
        let travel = a.now.distance_squared(a.before).max(b.now.distance_squared(b.before)).sqrt();
        let reach = a.now.distance(b.now) * (0.5 + MARGIN) + self.radius + travel;
        let middle = a.now.midpoint(b.now);
        obstacles.iter().enumerate().fold(0, |bits, (index, obstacle)| {
            let near = self.meets(obstacle)
                && obstacle.now.clearance(obstacle.plane, middle) < reach + obstacle.travel;
            bits | u64::from(near) << (index % 64)
        })
    }

    /// Pushes it out of the obstacles that [`Edge::nearby`] chose. Returns the greatest depth.
    pub fn collide(&mut self, obstacles: &[Obstacle], mut nearby: u64, friction: f32) -> f32 {
        let mut deepest: f32 = 0.0;
        while nearby != 0 {
            for obstacle in obstacles[nearby.trailing_zeros() as usize..].iter().step_by(64) {
                if self.meets(obstacle) {
                    deepest = deepest.max(self.leave(obstacle, friction));
                }
            }
            nearby &= nearby - 1;
        }
        deepest
    }

    #[inline]
    fn meets(&self, obstacle: &Obstacle) -> bool {
        obstacle.groups.is_none_or(|groups| groups & self.groups != 0)
    }

    fn leave(&mut self, obstacle: &Obstacle, friction: f32) -> f32 {
        if obstacle.plane {
            return self.push(self.touch_plane(obstacle), friction);
        }
        let [head, tail] = self.ends;
        let solid = &obstacle.now;
        // Hair grows from inside the head's collider. Such a bone can only keep from going deeper
        // than its root, and keep its tail out.
        let sunk = match head.w == 0.0 {
            true => self.radius - surface_distance(solid, head.now),
            false => 0.0,
        };
        let share = nearest_share([head.now, tail.now], solid);
        let depth = self.push(self.touch(obstacle, share, self.radius - sunk.max(0.0)), friction);
        match sunk > 0.0 {
            true => depth.max(self.push(self.touch(obstacle, 1.0, self.radius), friction)),
            false => depth,
        }
    }

    /// A plane can only meet an end first, and every free end is some bone's tail.
    fn touch_plane(&self, Obstacle { now, before, .. }: &Obstacle) -> Touch {
        let tail = self.ends[1];
        let depth = self.radius - now.clearance(true, tail.now);
        Touch {
            share: 1.0,
            normal: now.b,
            depth,
            slip: tail.now - tail.before - (now.a - before.a),
        }
    }

    fn touch(&self, Obstacle { now, before, .. }: &Obstacle, share: f32, radius: f32) -> Touch {
        let [head, tail] = self.ends;
        let point = mix(head.now, tail.now, share);
        let along = sphere_nearest(now, point);
        let reach = radius + mix(now.radii[0], now.radii[1], along);
        let offset = point - mix(now.a, now.b, along);
        let earlier = mix(head.before, tail.before, share) - mix(before.a, before.b, along);
        let slip = offset - earlier;
        let side = match offset.dot(earlier) < 0.0 {
            true => entry(earlier, slip, reach).unwrap_or(offset),
            false => offset,
        };
        let across = || (tail.now - head.now).normalize_or(Vec3::Y).any_orthonormal_vector();
        let normal = side.try_normalize().unwrap_or_else(across);
        Touch { share, normal, depth: reach - offset.dot(normal), slip }
    }

    fn push(&mut self, Touch { share, normal, depth, slip }: Touch, friction: f32) -> f32 {
        let [head, tail] = &mut self.ends;
        let shares = [(1.0 - share) * head.w, share * tail.w];
        let w = (1.0 - share) * shares[0] + share * shares[1];
        if depth <= 0.0 || w <= TINY {
            return 0.0;
        }
        let depth = match head.w == 0.0 {
            true => depth.min(MAX_SWING * share * head.now.distance(tail.now)),
            false => depth,
        };
        let grip = slip.reject_from_normalized(normal).clamp_length_max(friction * depth);
        let impulse = (normal * depth - if friction > 0.0 { grip } else { Vec3::ZERO }) / w;
        head.now += impulse * shares[0];
        tail.now += impulse * shares[1];
        depth
    }
}

/// Where a path first meets a sphere about the origin: the side that a fast limb must not leave an
/// edge behind on.
fn entry(start: Vec3, travel: Vec3, radius: f32) -> Option<Vec3> {
    let (a, b) = (travel.length_squared().max(TINY), start.dot(travel));
    let discriminant = b * b - a * (start.length_squared() - radius * radius);
    (discriminant > 0.0).then(|| start + travel * ((-b - discriminant.sqrt()) / a).max(0.0))
}

/// Which of a capsule's spheres has the surface nearest to a point, as a share of its axis.
fn sphere_nearest(solid: &Solid, point: Vec3) -> f32 {
    let (axis, growth) = (solid.b - solid.a, solid.radii[1] - solid.radii[0]);
    if growth == 0.0 {
        return solid.share_nearest(point);
    }
    let (square, offset) = (axis.length_squared(), point - solid.a);
    let side = square - growth * growth;
    if side <= TINY {
        return f32::from(growth > 0.0);
    }
    ((offset.dot(axis) + offset.cross(axis).length() * growth / side.sqrt()) / square)
        .clamp(0.0, 1.0)
}

fn surface_distance(solid: &Solid, point: Vec3) -> f32 {
    let along = sphere_nearest(solid, point);
    point.distance(mix(solid.a, solid.b, along)) - mix(solid.radii[0], solid.radii[1], along)
}

/// How far along an edge it comes nearest to a capsule.
fn nearest_share([a, b]: [Vec3; 2], solid: &Solid) -> f32 {
    let edge = Solid { a, b, radii: [0.0; 2] };
    let (along, axis) = (b - a, solid.b - solid.a);
    let normal = along.cross(axis);
    let between_lines =
        (solid.a - a).cross(axis).dot(normal) / normal.length_squared().max(TINY * TINY);
    let point = mix(a, b, between_lines.clamp(0.0, 1.0));
    edge.share_nearest(mix(solid.a, solid.b, sphere_nearest(solid, point)))
}
