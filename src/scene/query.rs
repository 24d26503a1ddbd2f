//! The questions that can be put to a world.

use glam::DVec3;

use super::Filter;
use crate::collision::{MAX_EXTENT, Probe, StartOverlap};
use crate::error::{Result, check_range, ensure};
use crate::math::{MAX_COORDINATE, check_vector};

/// What a query places in the world. A `DVec3` or a [`Probe`] converts to it.
#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    /// A point, which when cast is a ray.
    Point(DVec3),
    /// A convex shape or a compound, in world space.
    Shape(Probe<'a>),
}

impl From<DVec3> for Subject<'_> {
    fn from(point: DVec3) -> Self {
        Self::Point(point)
    }
}

impl<'a> From<Probe<'a>> for Subject<'a> {
    fn from(probe: Probe<'a>) -> Self {
        Self::Shape(probe)
    }
}

impl Subject<'_> {
    fn validate(&self) -> Result<()> {
        match self {
            Self::Point(point) => check_vector("pose.position", *point, MAX_COORDINATE),
            Self::Shape(Probe { shape, pose, margin }) => {
                ensure!(
                    shape.has_volume(),
                    InvalidArgument,
                    "shape must not be a plane, mesh or height field"
                );
                pose.checked("pose")?;
                check_range("margin", *margin, 0.0..=MAX_EXTENT)
            }
        }
    }
}

/// Asks what a ray, or a shape that moves without turning, hits first.
#[derive(Clone, Copy, Debug)]
pub struct Cast<'a> {
    /// What moves, and from where.
    pub subject: Subject<'a>,
    /// The whole way that it moves, in metres.
    pub translation: DVec3,
    /// What it makes of the things that it begins inside.
    pub start: StartOverlap,
    /// What it may hit.
    pub filter: Filter<'a>,
}

impl<'a> Cast<'a> {
    /// A cast that any solid stops, also at its start.
    pub fn new(subject: impl Into<Subject<'a>>, translation: DVec3) -> Self {
        let (start, filter) = Default::default();
        Self { subject: subject.into(), translation, start, filter }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.subject.validate()?;
        check_vector("translation", self.translation, MAX_COORDINATE)
    }
}

/// Asks for all that a point or a shape touches or overlaps.
#[derive(Clone, Copy, Debug)]
pub struct Overlap<'a> {
    /// What is tested, and where.
    pub subject: Subject<'a>,
    /// Whether a shape gets a hit for each child or triangle, or only each body's deepest.
    pub each_part: bool,
    /// What it may find.
    pub filter: Filter<'a>,
}

impl<'a> Overlap<'a> {
    /// Asks for one hit on each solid.
    pub fn new(subject: impl Into<Subject<'a>>) -> Self {
        Self { subject: subject.into(), each_part: false, filter: Filter::default() }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.subject.validate()
    }
}

/// Asks for the surface that is nearest to a point or a shape, or deepest in it.
#[derive(Clone, Copy, Debug)]
pub struct Closest<'a> {
    /// What is measured from, and where.
    pub subject: Subject<'a>,
    /// How far to look, in metres from 0. It may be infinite.
    pub max_distance: f64,
    /// What it may find.
    pub filter: Filter<'a>,
}

impl<'a> Closest<'a> {
    /// Asks for the nearest of all solids.
    pub fn new(subject: impl Into<Subject<'a>>, max_distance: f64) -> Self {
        Self { subject: subject.into(), max_distance, filter: Filter::default() }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.subject.validate()?;
        check_range("max_distance", self.max_distance, 0.0..=f64::INFINITY)
    }
}
