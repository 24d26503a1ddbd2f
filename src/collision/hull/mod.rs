//! Convex polyhedra.

mod faces;
mod wrap;

use glam::{Mat3, Quat, Vec3};

use super::mass::Moments;
use super::{MAX_EXTENT, MIN_SIZE, Plane};
use crate::archive::{self, Payload, Sink};
use crate::error::{Result, check_limit, check_range, ensure};
use crate::math::{Bounds, check_vector};
use crate::simd::prefetch;
use crate::sort::Arrange;

/// The most vertices that a hull keeps.
pub const MAX_HULL_VERTICES: usize = 256;
/// The most points that a hull is built from.
pub const MAX_HULL_POINTS: usize = 1 << 22;
/// How far a face's corner may lie below its plane, as a share of the hull's reach from its origin.
/// It only refuses stored nonsense: built hulls are a thousand times flatter.
const MAX_WARP: f32 = 0.02;

/// A convex polyhedron whose faces are whole polygons.
#[derive(Clone, Debug)]
pub(crate) struct Hull {
    vertices: Vec<Vec3>,
    planes: Vec<Plane>,
    faces: Vec<Face>,
    corners: Vec<u8>,
    edges: Vec<Edge>,
    centre: Vec3,
    half_extents: Option<Vec3>,
}

/// A run of a hull's corners.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub first: u16,
    pub count: u16,
}

/// An edge, listed once. It runs anticlockwise round `faces[0]`, and clockwise round `faces[1]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub vertices: [u8; 2],
    pub faces: [u16; 2],
}

/// What defines a hull. The rest is derived from it.
#[derive(Default)]
struct Outline {
    vertices: Vec<Vec3>,
    normals: Vec<Vec3>,
    /// How many of `corners` each face takes.
    counts: Vec<u16>,
    corners: Vec<u8>,
}

impl Hull {
    /// Bits 0, 1 and 2 of a vertex's index say whether it is on the high side of x, y and z.
    /// The faces are −x, +x, −y, +y, −z, +z.
    pub(super) fn cuboid(half_extents: Vec3) -> Result<Self> {
        for (half, axis) in half_extents.to_array().into_iter().zip(["x", "y", "z"]) {
            check_range(format_args!("cuboid.half_extents.{axis}"), half, MIN_SIZE..=MAX_EXTENT)?;
        }
        let signs = |i: u8| Vec3::from([1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }));
        let outline = Outline {
            vertices: (0..8).map(|i| signs(i) * half_extents).collect(),
            normals: vec![Vec3::NEG_X, Vec3::X, Vec3::NEG_Y, Vec3::Y, Vec3::NEG_Z, Vec3::Z],
            counts: vec![4; 6],
            corners: vec![0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6],
        };
        Self::new(outline, Some(half_extents))
    }

    pub(super) fn around(points: &[Vec3], limit: usize) -> Result<Self> {
        check_limit("hull.points", points.len(), MAX_HULL_POINTS)?;
        for (index, point) in points.iter().enumerate() {
            check_vector(format_args!("hull.points[{index}]"), *point, MAX_EXTENT.into())?;
        }
        Self::new(faces::outline(points, limit)?, None)
    }

    /// Its image under a linear map, which may mirror it.
    pub(super) fn mapped(&self, map: Mat3) -> Result<Self> {
        let diagonal = Vec3::new(map.x_axis.x, map.y_axis.y, map.z_axis.z);
        if let Some(half) = self.half_extents.filter(|_| map == Mat3::from_diagonal(diagonal)) {
            return Self::cuboid(half * diagonal.abs());
        }
        let for_normals = map.as_dmat3().inverse().transpose();
        let turned = |plane: &Plane| (for_normals * plane.normal.as_dvec3()).normalize().as_vec3();
        let mut outline = Outline {
            vertices: self.vertices.iter().map(|&vertex| map * vertex).collect(),
            normals: self.planes.iter().map(turned).collect(),
            counts: self.faces.iter().map(|face| face.count).collect(),
            corners: self.corners.clone(),
        };
        if map.determinant() < 0.0 {
            self.faces.iter().for_each(|face| outline.corners[face.range()].reverse());
        }
        Self::new(outline, None)
    }

    pub(super) fn write(&self, sink: &mut impl Sink) {
        archive::write_slice(sink, &self.vertices);
        archive::write_slice(sink, &self.corners);
        archive::write(sink, &self.faces.len());
        for (face, plane) in self.faces.iter().zip(&self.planes) {
            archive::write(sink, &(face.count, plane.normal));
        }
    }

    pub(super) fn read(payload: &mut Payload<'_>) -> Result<Self> {
        let (vertices, corners) = (payload.read_vec()?, payload.read_vec()?);
        let (counts, normals) = payload.read::<Vec<(u16, Vec3)>>()?.into_iter().unzip();
        Self::new(Outline { vertices, normals, counts, corners }, None)
    }

    fn new(outline: Outline, half_extents: Option<Vec3>) -> Result<Self> {
        outline.validate()?;
        let Outline { vertices, normals, counts, corners } = outline;
        let mut next = 0;
        let face = |count: u16| {
            next += count;
            Face { first: next - count, count }
        };
        let faces: Vec<Face> = counts.into_iter().map(face).collect();
        let support = |normal: Vec3| {
            let heights = vertices.iter().map(|vertex| vertex.dot(normal));
            Plane { normal, offset: heights.fold(f32::MIN, |a, b| if b > a { b } else { a }) }
        };
        let planes = normals.into_iter().map(support).collect();
        let edges = pair_edges(&faces, &corners)?;
        let mut hull =
            Self { vertices, planes, faces, corners, edges, centre: Vec3::ZERO, half_extents };
        hull.centre = Moments::of_hull(&hull).centre.as_vec3();

        let bounds = Bounds::of(hull.vertices.iter().copied());
        let warp = MAX_WARP * bounds.max.max(-bounds.min).max_element();
        let is_flat =
            |face: usize| hull.polygon(face).all(|v| hull.planes[face].distance(v) > -warp);
        let sound = hull.vertices.len() + hull.faces.len() == hull.edges.len() + 2
            && hull.centre.is_finite()
            && (0..hull.faces.len()).all(is_flat);
        ensure!(sound, InvalidArgument, "hull.faces must enclose a convex solid");
        Ok(hull)
    }

    #[inline]
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// One for each face. No vertex lies outside any.
    #[inline]
    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    #[inline]
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    #[inline]
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The indices of a face's vertices, anticlockwise from outside.
    #[inline(always)]
    pub fn corners(&self, face: usize) -> &[u8] {
        &self.corners[self.faces[face].range()]
    }

    /// A face's vertices, anticlockwise from outside.
    #[inline]
    pub fn polygon(&self, face: usize) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        self.corners(face).iter().map(|&vertex| self.vertices[usize::from(vertex)])
    }

    /// The centre of its volume.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        self.centre
    }

    /// Its size, if it is a cuboid about the origin.
    #[inline]
    pub fn half_extents(&self) -> Option<Vec3> {
        self.half_extents
    }

    /// The index of the first vertex that lies furthest along `direction`.
    #[inline]
    pub fn support(&self, direction: Vec3) -> usize {
        if self.half_extents.is_some() {
            return direction.cmpgt(Vec3::ZERO).bitmask() as usize;
        }
        let mut best = (0, f32::MIN);
        for (index, vertex) in self.vertices.iter().enumerate() {
            let height = vertex.dot(direction);
            if height > best.1 {
                best = (index, height);
            }
        }
        best.0
    }

    /// Asks for what its contacts will read, so that the misses overlap with other work.
    pub fn prefetch(&self) {
        fn each_line<T>(items: &[T]) {
            items.iter().step_by(64 / size_of::<T>()).chain(items.last()).for_each(prefetch);
        }
        each_line(&self.vertices);
        each_line(&self.planes);
        each_line(&self.faces);
        each_line(&self.corners);
        each_line(&self.edges);
    }

    /// Its faces, cut into fans.
    pub fn triangles(&self) -> impl Iterator<Item = [u8; 3]> {
        (0..self.faces.len())
            .map(|face| self.corners(face))
            .flat_map(|corners| corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]))
    }

    pub(super) fn bounds_at(&self, rotation: Quat) -> Bounds {
        let turn = Mat3::from_quat(rotation);
        Bounds::of(self.vertices.iter().map(|&vertex| turn * vertex))
    }
}

impl Face {
    #[inline]
    fn range(&self) -> std::ops::Range<usize> {
        usize::from(self.first)..usize::from(self.first + self.count)
    }
}

impl Outline {
    fn validate(&self) -> Result<()> {
        check_range("hull.vertices' count", self.vertices.len(), 4..=MAX_HULL_VERTICES)?;
        for vertex in &self.vertices {
            check_vector("hull.vertices", *vertex, MAX_EXTENT.into())?;
        }
        let size = Bounds::of(self.vertices.iter().copied()).size().max_element();
        check_range("hull.vertices' span", size, MIN_SIZE..=2.0 * MAX_EXTENT)?;
        let sound = self.corners.len() <= 6 * MAX_HULL_VERTICES
            && self.counts.iter().map(|&n| u64::from(n)).sum::<u64>() == self.corners.len() as u64
            && self.counts.iter().all(|&count| count >= 3)
            && self.corners.iter().all(|&vertex| usize::from(vertex) < self.vertices.len())
            && self.normals.iter().all(|normal| normal.is_normalized());
        ensure!(sound, InvalidArgument, "hull.faces must be polygons of its vertices");
        Ok(())
    }
}

fn pair_edges(faces: &[Face], corners: &[u8]) -> Result<Vec<Edge>> {
    let mut sides = Vec::with_capacity(corners.len());
    for (index, face) in (0u16..).zip(faces) {
        let ring = &corners[face.range()];
        let ends = ring.iter().zip(ring.iter().cycle().skip(1));
        sides.extend(ends.map(|(&a, &b)| ([a.min(b), a.max(b)], a > b, index)));
    }
    sides.arrange();
    (sides.chunk_by(|a, b| a.0 == b.0))
        .map(|sides| match *sides {
            [(vertices, false, a), (_, true, b)] => Ok(Edge { vertices, faces: [a, b] }),
            _ => Err(crate::error::error!(InvalidArgument, "hull.faces must meet in pairs")),
        })
        .collect()
}
