//! Convex things in a pair's frame, and the patches of surface that they turn to each other.

use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::collision::{Convex, Hull, Kind, Plane, Shape};
use crate::math::Isometry;

/// How many fixed points stand for a cylinder's rim. They cover 98% of its radius.
const RIM_POINTS: u8 = 16;
/// The cosines of a quarter turn of them, and of the next.
const RIM_COSINES: [f32; 5] =
    [1.0, 0.923_879_5, std::f32::consts::FRAC_1_SQRT_2, 0.382_683_43, 0.0];

/// A convex shape in a frame, or a triangle: all within `radius` of a core.
#[derive(Clone, Copy)]
pub(super) struct Solid<'a> {
    pub form: Form<'a>,
    pub radius: f32,
    pub position: Vec3,
    pub turn: Mat3,
    rotation: Quat,
    shape: Option<&'a Shape>,
}

/// The core of a [`Solid`].
#[derive(Clone, Copy)]
pub(super) enum Form<'a> {
    /// The ends are in the pair's frame, and are the same for a sphere.
    Segment([Vec3; 2]),
    Cylinder {
        radius: f32,
        half_height: f32,
    },
    Hull(&'a Hull),
    /// In the pair's frame, with the plane about whose normal the corners run anticlockwise.
    Triangle([Vec3; 3], Plane),
}

/// A point of a core.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub position: Vec3,
    /// Its number in its solid.
    pub vertex: u8,
}

/// A face, a segment or a point of a core.
#[derive(Debug, Default)]
pub(super) struct Patch {
    /// Anticlockwise from outside.
    pub corners: Vec<Corner>,
    /// Only a face has one.
    pub plane: Option<Plane>,
}

impl<'a> Solid<'a> {
    /// A shape in a frame, if it is convex.
    #[inline(always)]
    pub fn of(shape: &'a Shape, Isometry { position, rotation }: Isometry) -> Option<Self> {
        let turn = Mat3::from_quat(rotation);
        let (form, radius) = match *shape.kind() {
            Kind::Sphere { radius } => (Form::Segment([position; 2]), radius),
            Kind::Capsule { radius, half_height } => {
                let half = turn.y_axis * half_height;
                (Form::Segment([position - half, position + half]), radius)
            }
            Kind::Cylinder { radius, half_height } => (Form::Cylinder { radius, half_height }, 0.0),
            Kind::Hull(ref hull) => (Form::Hull(hull), 0.0),
            Kind::Compound(_) | Kind::Plane(_) | Kind::Triangles(_) => return None,
        };
        Some(Self { form, radius, position, turn, rotation, shape: Some(shape) })
    }

    #[inline]
    pub fn triangle(corners: [Vec3; 3], plane: Plane) -> Self {
        Self {
            form: Form::Triangle(corners, plane),
            radius: 0.0,
            position: Vec3::ZERO,
            turn: Mat3::IDENTITY,
            rotation: Quat::IDENTITY,
            shape: None,
        }
    }

    /// The same thing, for the general search.
    pub fn convex(&self) -> Option<Convex<'a>> {
        match self.form {
            Form::Triangle(corners, _) => Some(Convex::triangle(corners)),
            _ => Convex::of(
                self.shape?,
                &Isometry { position: self.position, rotation: self.rotation },
            ),
        }
    }

    /// Takes a point from its own frame to the pair's.
    #[inline]
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.turn * point + self.position
    }

    /// Takes a direction from the pair's frame to its own.
    #[inline]
    pub fn local(&self, direction: Vec3) -> Vec3 {
        self.turn.transpose_mul_vec3(direction)
    }

    /// How far its surface reaches along a unit direction.
    #[inline(always)]
    pub fn reach(&self, direction: Vec3) -> f32 {
        match self.form {
            Form::Segment([p, q]) => greater(p.dot(direction), q.dot(direction)) + self.radius,
            Form::Cylinder { radius, half_height } => {
                let local = self.local(direction);
                self.position.dot(direction)
                    + local.y.abs() * half_height
                    + local.xz().length() * radius
            }
            Form::Hull(hull) => {
                let local = self.local(direction);
                self.position.dot(direction) + hull.vertices()[hull.support(local)].dot(local)
            }
            Form::Triangle(corners, _) => {
                let [p, q, r] = corners.map(|corner| corner.dot(direction));
                greater(greater(p, q), r)
            }
        }
    }

    #[inline]
    pub fn corner(&self, hull: &Hull, vertex: u8) -> Corner {
        Corner { position: self.place(hull.vertices()[usize::from(vertex)]), vertex }
    }

    #[inline]
    pub fn plane(&self, hull: &Hull, face: usize) -> Plane {
        let Plane { normal, offset } = hull.planes()[face];
        let normal = self.turn * normal;
        Plane { normal, offset: offset + normal.dot(self.position) }
    }
}

impl Patch {
    /// Becomes the part of a solid that faces `direction`. It holds the furthest point that way.
    #[inline]
    pub fn turn_to(&mut self, solid: &Solid<'_>, direction: Vec3, slop: f32) {
        self.corners.clear();
        self.plane = None;
        let numbered = |(vertex, position)| Corner { position, vertex };
        match solid.form {
            Form::Segment([p, q]) if p == q => self.corners.push(numbered((0, p))),
            Form::Segment([p, q]) => self.corners.extend([(0, p), (1, q)].map(numbered)),
            Form::Cylinder { radius, half_height } => {
                self.turn_cylinder(solid, [radius, half_height], solid.local(direction), slop);
            }
            Form::Hull(hull) => {
                let local = solid.local(direction);
                self.set_face(solid, hull, leading_face(hull, hull.support(local), local));
            }
            Form::Triangle([p, q, r], Plane { normal, offset }) => {
                let (corners, plane) = match normal.dot(direction) >= 0.0 {
                    true => ([(0, p), (1, q), (2, r)], Plane { normal, offset }),
                    false => ([(0, p), (2, r), (1, q)], Plane { normal: -normal, offset: -offset }),
                };
                self.corners.extend(corners.map(numbered));
                self.plane = Some(plane);
            }
        }
    }

    #[inline]
    pub fn set_face(&mut self, solid: &Solid<'_>, hull: &Hull, face: usize) {
        self.corners.clear();
        self.corners.extend(hull.corners(face).iter().map(|&vertex| solid.corner(hull, vertex)));
        self.plane = Some(solid.plane(hull, face));
    }

    /// A line of the side, or a cap. The furthest point of a rim is exact, and keeps one number as
    /// it runs round. The others are fixed to the cap, so that a level one has still points.
    fn turn_cylinder(&mut self, solid: &Solid<'_>, size: [f32; 2], local: Vec3, slop: f32) {
        let [radius, half_height] = size;
        let (lean, outwards) = (local.xz().length(), local.xz().normalize_or(Vec2::X));
        let on_rim = |side: f32, at: Vec2, number: u8| Corner {
            position: solid.place(Vec3::new(at.x * radius, side * half_height, at.y * radius)),
            vertex: number + u8::from(side > 0.0) * (RIM_POINTS + 1),
        };
        if lean > local.y.abs() {
            self.corners.extend([-1.0, 1.0].map(|side| on_rim(side, outwards, RIM_POINTS)));
            return;
        }
        let side = 1.0_f32.copysign(local.y);
        let mut nearest = (0, f32::MIN);
        for number in 0..RIM_POINTS {
            let step = usize::from(number % 4);
            let (cos, sin) = (RIM_COSINES[step], RIM_COSINES[4 - step]);
            let [x, z] =
                [[cos, sin], [-sin, cos], [-cos, -sin], [sin, -cos]][usize::from(number / 4)];
            let at = Vec2::new(x, -side * z);
            self.corners.push(on_rim(side, at, number));
            if at.dot(outwards) > nearest.1 {
                nearest = (usize::from(number), at.dot(outwards));
            }
        }
        if 2.0 * radius * lean > slop {
            self.corners[nearest.0] = on_rim(side, outwards, RIM_POINTS);
        }
        let normal = solid.turn.y_axis * side;
        self.plane = Some(Plane { normal, offset: normal.dot(solid.position) + half_height });
    }

    /// The flatter of the two edges at its furthest corner along `direction`.
    pub fn leading_edge(&self, direction: Vec3) -> [Corner; 2] {
        let (corners, count) = (&self.corners, self.corners.len());
        if count <= 2 {
            return [corners[0], corners[count - 1]];
        }
        let (top, _) = highest(corners.iter().map(|corner| corner.position.dot(direction)));
        let [before, after] = [count - 1, 1].map(|step| corners[(top + step) % count]);
        let slope = |to: Corner| steepness(to.position - corners[top].position, direction);
        if slope(before) < slope(after) { [before, corners[top]] } else { [corners[top], after] }
    }
}

/// The face that a hull would fall onto from a vertex. The face most like `direction` will not do:
/// it may lack that vertex, or the far end of an edge that the hull rests on.
#[inline]
pub(super) fn leading_face(hull: &Hull, vertex: usize, direction: Vec3) -> usize {
    if hull.half_extents().is_some() {
        let axis = direction.abs().max_position();
        return 2 * axis + usize::from(direction[axis] > 0.0);
    }
    let (mut faces, mut least) = ([0; 2], f32::INFINITY);
    for edge in hull.edges().iter().filter(|edge| edge.vertices.contains(&(vertex as u8))) {
        let [p, q] = edge.vertices.map(|end| hull.vertices()[usize::from(end)]);
        let slope = steepness(q - p, direction);
        if slope < least {
            (faces, least) = (edge.faces.map(usize::from), slope);
        }
    }
    let [first, second] = faces.map(|face| hull.planes()[face].normal.dot(direction));
    faces[usize::from(second > first)]
}

/// The squared cosine between an edge and a unit direction.
#[inline]
fn steepness(edge: Vec3, direction: Vec3) -> f32 {
    edge.dot(direction) * edge.dot(direction) / edge.length_squared()
}

/// The first of the highest values, and its index.
#[inline]
pub(super) fn highest(values: impl Iterator<Item = f32>) -> (usize, f32) {
    values.enumerate().fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best })
}

/// Unlike `f32::max`, it picks the same zero on every processor.
#[inline]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Unlike `f32::min`, it picks the same zero on every processor.
#[inline]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
