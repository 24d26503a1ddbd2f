//! What a host implements to answer queries from its own scene.

use std::fmt;

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

use super::Filter;
use crate::collision::Material;
use crate::error::{Result, check_range};
use crate::math::{MAX_COORDINATE, Pose, check_vector};
use crate::rigid::Velocity;

/// The most queries that a host is asked at once.
pub const MAX_HOST_BATCH: usize = 32;
/// The most hits in one answer. A batch that has more is asked again in parts, and a single query
/// keeps the first of them.
pub const MAX_HOST_HITS: usize = 64;

/// An engine's own scene, which answers beside a world's bodies.
///
/// It is called on the thread that made the query, and so on several at once if queries are. It may
/// query a world in turn, with a filter that leaves out [`Include::HOST`](super::Include::HOST).
/// Hits may come in any order. One that makes no sense is dropped with a warning.
pub trait Host: Send + Sync {
    /// Reports what each shape hits as it moves: all of it, or at least the first thing that the
    /// filter admits.
    ///
    /// What it begins inside is a hit at fraction 0, which needs no point or normal, and which
    /// should not hide the first hit after it. Crumple then asks [`Host::overlap`] for the way out.
    fn cast(&self, queries: &[HostQuery<'_>], answers: &mut HostAnswers);

    /// Reports each thing that each shape overlaps, with a depth and the way out as its normal.
    fn overlap(&self, queries: &[HostQuery<'_>], answers: &mut HostAnswers);
}

impl fmt::Debug for dyn Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Host")
    }
}

/// The shapes that every engine can query with, in metres and with any margin added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HostShape {
    /// A ray's origin. It is only ever cast.
    Point,
    /// A ball.
    Sphere {
        /// Above 0.
        radius: f32,
    },
    /// All within `radius` of a segment along y.
    Capsule {
        /// Above 0.
        radius: f32,
        /// From its middle to the centre of a cap.
        half_height: f32,
    },
    /// A box.
    Cuboid {
        /// Each above 0.
        half_extents: Vec3,
    },
}

/// A question to a host, in the world's coordinates.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HostQuery<'a> {
    /// What is cast or tested.
    pub shape: HostShape,
    /// Where its middle is, or starts.
    pub pose: Pose,
    /// The whole way that a cast moves, which is never zero. An overlap has none.
    pub translation: DVec3,
    /// The host applies its layers and kinds. Crumple drops the ids that it ignores.
    pub filter: &'a Filter<'a>,
}

/// One thing that a host found. Leave what it does not know at the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HostHit {
    /// The host's name for it.
    pub id: u64,
    /// Of a cast: the share of the translation that is free, from 0 to 1.
    pub fraction: f64,
    /// Of an overlap: how far the shape must move along `normal` to be free, in metres from 0.
    pub depth: f32,
    /// Out of its surface, of any length.
    pub normal: Vec3,
    /// The normal of the face that was hit, if that is known. Otherwise `normal` stands for it.
    pub face_normal: Option<Vec3>,
    /// On its surface. Otherwise it is worked out from the shape and the normal.
    pub point: Option<DVec3>,
    /// The point of it whose velocity is given, such as its centre of mass.
    pub centre: DVec3,
    /// In m/s and rad/s.
    pub velocity: Velocity,
    /// Of any frame that is fixed in it. With this, a character rides it exactly, however it is
    /// moved. Otherwise it rides by `velocity`, in each step.
    pub pose: Option<Pose>,
    /// The host's number for the triangle or child.
    pub part: u32,
    /// What it is made of.
    pub material: Material,
}

impl HostHit {
    /// Checks all but the normals.
    pub(super) fn validate(&self) -> Result<()> {
        check_range("fraction", self.fraction, 0.0..=1.0)?;
        check_range("depth", self.depth, 0.0..=MAX_COORDINATE as f32)?;
        check_vector("point", self.point.unwrap_or_default(), MAX_COORDINATE)?;
        check_vector("centre", self.centre, MAX_COORDINATE)?;
        self.pose.map(|pose| pose.checked("pose")).transpose()?;
        self.velocity.validate()?;
        self.material.validate()
    }
}

/// Where a host puts its hits.
#[derive(Debug)]
pub struct HostAnswers {
    pub(super) hits: ArrayVec<(usize, HostHit), MAX_HOST_HITS>,
    pub(crate) overflowed: bool,
}

impl HostAnswers {
    pub(super) fn new() -> Self {
        Self { hits: ArrayVec::new(), overflowed: false }
    }

    /// Adds a hit for the query that has this index in the batch.
    pub fn push(&mut self, query: usize, hit: HostHit) {
        self.overflowed |= self.hits.try_push((query, hit)).is_err();
    }
}
