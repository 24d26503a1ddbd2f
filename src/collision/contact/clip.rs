//! From an axis to the points that touch along it.

use glam::Vec3;

use super::ManifoldPoint;
use super::solid::{Corner, Patch, Solid, greater, lesser};
use crate::collision::{Plane, separation};
use crate::room::make_room;

/// The cosine of 6°. A face this near to square with the normal, or two edges this near to
/// parallel, get all their points before they land on them.
pub(super) const ALIGNED: f32 = 0.9945;
/// An overlap of up to this many slops is shallow: a way out that works is as good as the best.
const SHALLOW: f32 = 10.0;

/// Two solids, in the frame of the first.
pub(super) struct Pair<'a> {
    pub a: &'a Solid<'a>,
    pub b: &'a Solid<'a>,
    pub margin: f32,
    pub slop: f32,
}

/// A direction from `a` to `b`, and the gap between their shadows on it. No axis has a wider gap
/// than the true one, so an axis is the best when some point of contact bears its gap out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub normal: Vec3,
    pub separation: f32,
}

impl Axis {
    /// Worse than any other.
    pub const NONE: Self = Self { normal: Vec3::Y, separation: f32::MIN };

    #[inline]
    pub fn or_better(self, other: Self) -> Self {
        if other.separation > self.separation { other } else { self }
    }
}

impl Pair<'_> {
    #[inline]
    pub fn along(&self, normal: Vec3) -> Axis {
        Axis { normal, separation: -self.b.reach(-normal) - self.a.reach(normal) }
    }

    #[inline]
    pub fn shallow(&self) -> f32 {
        SHALLOW * self.slop
    }

    /// The best axis and a point on it, by the general search.
    #[inline(never)]
    pub fn search(&self, max_distance: f32) -> Option<(Axis, Vec3)> {
        let found = separation(&self.a.convex()?, &self.b.convex()?, max_distance.into())?;
        let axis = Axis { normal: -found.normal.as_vec3(), separation: found.distance as f32 };
        Some((axis, found.on_b.midpoint(found.on_a()).as_vec3()))
    }
}

/// Half of a point's id: a vertex twice, an edge's ends in rising order, or [`FACE`].
type Tag = u16;
const FACE: Tag = 0xFF00;

#[inline]
fn tag(from: u8, to: u8) -> Tag {
    u16::from_be_bytes([from.min(to), from.max(to)])
}

/// The tag on `b` is in the low half.
#[inline]
fn id([on_a, on_b]: [Tag; 2]) -> u32 {
    u32::from(on_a) << 16 | u32::from(on_b)
}

/// Whether a point is on a face of `b`, and not an edge or a corner.
#[inline]
pub(super) fn is_on_face(point: &ManifoldPoint) -> bool {
    point.id as Tag == FACE
}

/// A corner of the incident patch as it is cut down.
#[derive(Clone, Copy, Debug)]
struct Cut {
    position: Vec3,
    /// On the reference face, and on the incident patch.
    tags: [Tag; 2],
    /// The side that leaves it: an edge of one of them, and the face of the other.
    onward: [Tag; 2],
}

/// The patches of `a` and `b`, and the points between them.
#[derive(Debug, Default)]
pub(super) struct Clipper {
    pub patches: [Patch; 2],
    pub points: Vec<ManifoldPoint>,
    cuts: [Vec<Cut>; 2],
}

impl Clipper {
    pub fn reserve(&mut self, count: usize) {
        let Self { patches: [a, b], points, cuts: [first, second] } = self;
        make_room!(count; a.corners, b.corners, points, first, second);
    }

    /// Finds the points along an axis, and says whether one of them bears it out.
    pub fn spread(&mut self, pair: &Pair<'_>, axis: Axis) -> bool {
        self.patches[0].turn_to(pair.a, axis.normal, pair.slop);
        self.patches[1].turn_to(pair.b, -axis.normal, pair.slop);
        let facing =
            |side: usize, normal| self.patches[side].plane.map_or(0.0, |p| p.normal.dot(normal));
        let (a, b) = (facing(0, axis.normal), facing(1, -axis.normal));
        self.points.clear();
        if greater(a, b) > ALIGNED
            && self.clip(pair, usize::from(b > a), axis.normal) <= axis.separation + pair.slop
        {
            return true;
        }
        let edges =
            [self.patches[0].leading_edge(axis.normal), self.patches[1].leading_edge(-axis.normal)];
        self.cross(pair, edges, axis)
    }

    /// Finds the points along the axis of the general search, which needs no bearing out.
    pub fn spread_around(&mut self, pair: &Pair<'_>, (axis, position): (Axis, Vec3)) -> Axis {
        if !self.spread(pair, axis) && axis.separation <= pair.margin {
            self.points.push(ManifoldPoint {
                position,
                separation: axis.separation,
                id: id([FACE; 2]),
            });
        }
        axis
    }

    /// Finds the points of a solid over an endless plane.
    pub fn rest_on(&mut self, solid: &Solid<'_>, plane: Plane, margin: f32, slop: f32) {
        self.points.clear();
        if -solid.reach(-plane.normal) - plane.offset > margin {
            return;
        }
        self.patches[0].turn_to(solid, -plane.normal, slop);
        for &Corner { position, vertex } in &self.patches[0].corners {
            let separation = plane.distance(position) - solid.radius;
            if separation <= margin {
                let position = position - plane.normal * (solid.radius + separation / 2.0);
                self.points.push(ManifoldPoint {
                    position,
                    separation,
                    id: id([tag(vertex, vertex), FACE]),
                });
            }
        }
    }

    /// Cuts one patch down to what lies over the face of the other, the `reference` (Sutherland and
    /// Hodgman, 1974). Returns the least separation, even if it is past the margin.
    pub fn clip(&mut self, pair: &Pair<'_>, reference: usize, normal: Vec3) -> f32 {
        self.points.clear();
        let (face, incident) = (&self.patches[reference], &self.patches[1 - reference].corners);
        let Some(plane) = face.plane else { return f32::MAX };
        let (up, radius) =
            if reference == 0 { (normal, pair.b.radius) } else { (-normal, pair.a.radius) };

        let [cuts, spare] = &mut self.cuts;
        let (mut cuts, mut spare) = (cuts, spare);
        cuts.clear();
        cuts.extend(incident.iter().enumerate().map(|(index, &Corner { position, vertex })| {
            let next = incident.get(index + 1).unwrap_or(&incident[0]).vertex;
            Cut { position, tags: [FACE, tag(vertex, vertex)], onward: [FACE, tag(vertex, next)] }
        }));
        // The face grows by a slop, so that the corners of like faces do not flit in and out.
        // Moving each side by that much would make a needle's tip far longer.
        let positions = face.corners.iter().map(|corner| corner.position);
        let centre = positions.clone().sum::<Vec3>() / face.corners.len() as f32;
        let growth =
            pair.slop / positions.map(|p| p.distance_squared(centre)).fold(0.0, greater).sqrt();
        let mut from = face.corners[face.corners.len() - 1];
        for &to in &face.corners {
            let outwards = (to.position - from.position).cross(up);
            let offset = outwards.dot(from.position + (from.position - centre) * growth);
            let side = Plane { normal: outwards, offset };
            if cut(cuts, spare, side, [from.vertex, to.vertex], incident.len() > 2) {
                std::mem::swap(&mut cuts, &mut spare);
            }
            if cuts.is_empty() {
                return f32::MAX;
            }
            from = to;
        }

        let (stretch, mut least) = (1.0 / plane.normal.dot(up), f32::MAX);
        for &Cut { position, tags: [on_face, on_incident], .. } in &*cuts {
            let separation = plane.distance(position) * stretch - radius;
            least = lesser(least, separation);
            if separation <= pair.margin {
                let id = id(if reference == 0 {
                    [on_face, on_incident]
                } else {
                    [on_incident, on_face]
                });
                let position = position - up * (radius + separation / 2.0);
                self.points.push(ManifoldPoint { position, separation, id });
            }
        }
        least
    }

    /// Adds the points between an edge of `a` and one of `b`, if they bear the axis out. Either
    /// may have no length.
    pub fn cross(&mut self, pair: &Pair<'_>, edges: [[Corner; 2]; 2], axis: Axis) -> bool {
        let [a, b] = edges.map(|edge| edge.map(|corner| corner.position));
        let (u, v, radii) = (a[1] - a[0], b[1] - b[0], pair.a.radius + pair.b.radius);
        let between = |[s, t]: [f32; 2]| (b[0] + v * t) - (a[0] + u * s);
        let point = |[s, t]: [f32; 2], separation: f32| {
            let tag_at = |[from, to]: [Corner; 2], share: f32| match share {
                ..=0.0 => tag(from.vertex, from.vertex),
                1.0.. => tag(to.vertex, to.vertex),
                _ => tag(from.vertex, to.vertex),
            };
            let gap = between([s, t]);
            let way = if gap.dot(axis.normal) > pair.slop { gap.normalize() } else { axis.normal };
            let position = a[0] + u * s + (gap + way * (pair.a.radius - pair.b.radius)) / 2.0;
            ManifoldPoint {
                position,
                separation,
                id: id([tag_at(edges[0], s), tag_at(edges[1], t)]),
            }
        };

        // Seen along the axis, the edges meet where they touch.
        let shift = axis.normal * (axis.separation + radii);
        let nearest = nearest_shares(a.map(|end| end + shift), b);
        if (between(nearest) - shift).length_squared() > pair.slop * pair.slop {
            return false;
        }
        let mut least = f32::MAX;
        let lengths = u.length_squared() * v.length_squared();
        if self.points.is_empty() && u.dot(v) * u.dot(v) > ALIGNED * ALIGNED * lengths {
            for shares in shared_ends(a, b, pair.slop).into_iter().flatten() {
                let (gap, along) = (between(shares), between(shares).dot(axis.normal));
                let aside = greater((gap - axis.normal * along).length() - pair.slop, 0.0);
                let apart = if along > 0.0 {
                    (along * along + aside * aside).sqrt()
                } else {
                    along + aside
                };
                // Round surfaces face the way between their cores, which must be near the normal.
                if apart - radii <= pair.margin && (radii == 0.0 || aside <= along.abs() / 2.0) {
                    least = lesser(least, apart - radii);
                    self.points.push(point(shares, apart - radii));
                }
            }
        }
        if least > axis.separation + pair.slop && axis.separation <= pair.margin {
            let point = point(nearest, axis.separation);
            self.points.retain(|other| other.id != point.id);
            self.points.push(point);
        }
        true
    }
}

/// Keeps what is behind one side of the reference face. Returns false, and writes nothing, if that
/// is all of it.
#[inline]
fn cut(cuts: &[Cut], kept: &mut Vec<Cut>, side: Plane, ends: [u8; 2], closed: bool) -> bool {
    if cuts.iter().all(|cut| side.distance(cut.position) <= 0.0) {
        return false;
    }
    kept.clear();
    let edge = tag(ends[0], ends[1]);
    let mut from = &cuts[cuts.len() - 1];
    let mut before = side.distance(from.position);
    for (index, to) in cuts.iter().enumerate() {
        let after = side.distance(to.position);
        if (before > 0.0) != (after > 0.0) && (closed || index > 0) {
            let position =
                from.position + (to.position - from.position) * (before / (before - after));
            let tags = if from.onward[0] == FACE {
                [edge, from.onward[1]]
            } else {
                // Two sides of the reference face meet at the corner that they share.
                let shared = ends[usize::from(!from.onward[0].to_be_bytes().contains(&ends[0]))];
                [tag(shared, shared), FACE]
            };
            let onward = if after > 0.0 && closed { [edge, FACE] } else { from.onward };
            kept.push(Cut { position, tags, onward });
        }
        if after <= 0.0 {
            kept.push(*to);
        }
        (from, before) = (to, after);
    }
    true
}

/// How far along each of two segments their nearest points lie, from 0 to 1.
#[inline]
pub(super) fn nearest_shares(a: [Vec3; 2], b: [Vec3; 2]) -> [f32; 2] {
    let (u, v) = (a[1] - a[0], b[1] - b[0]);
    // Cross products keep their bits as the segments turn parallel, where dot products cancel.
    let across = u.cross(v);
    let s = share((b[0] - a[0]).cross(v).dot(across), across.length_squared());
    let t = share_at(b, a[0] + u * s);
    [share_at(a, b[0] + v * t), t]
}

/// The two ends of the stretch along which two nearly parallel segments run side by side.
fn shared_ends(a: [Vec3; 2], b: [Vec3; 2], slop: f32) -> Option<[[f32; 2]; 2]> {
    let length = a[0].distance(a[1]);
    let ends = [0, 1].map(|end| {
        let along = (b[end] - a[0]).dot(a[1] - a[0]) / length;
        let s = share(along, length);
        // As with faces, ends that are level count as one's alone.
        match (-slop..=length + slop).contains(&along) {
            true => [s.clamp(f32::EPSILON, 1.0 - f32::EPSILON), end as f32],
            false => [s, share_at(b, a[0].lerp(a[1], s))],
        }
    });
    ((ends[0][0] - ends[1][0]).abs() * length > slop).then_some(ends)
}

#[inline]
fn share_at([from, to]: [Vec3; 2], point: Vec3) -> f32 {
    share((point - from).dot(to - from), from.distance_squared(to))
}

/// `part / whole` within 0 and 1, and 0 if there is no whole.
#[inline]
fn share(part: f32, whole: f32) -> f32 {
    lesser(greater(part / whole, 0.0), 1.0)
}
