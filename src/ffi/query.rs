//! Casts, overlaps and closest points.

use std::ffi::c_void;
use std::ptr::null;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::call::{call, shared};
use super::memory::{
    Elements, Out, Slots, check_flags, growable, read_bytes, read_sized_or_default, write_sized,
};
use super::registry::SHAPES;
use super::{CrumpleBody, CrumplePose, CrumpleResult, CrumpleShape, CrumpleWorld};
use crate::World;
use crate::collision::{Probe, Shape, StartOverlap};
use crate::error::{Result, error};
use crate::scene::{Cast, Closest, Filter, Hit, Include, MAX_HOST_BATCH, Overlap, Owner, Subject};

/// A thing for a filter to include: the world's bodies.
pub const CRUMPLE_INCLUDE_BODIES: u32 = 1;
/// What the host finds in its own scene: see `crumple_world_set_host`.
pub const CRUMPLE_INCLUDE_HOST: u32 = 2;
/// Of those, the dynamic ones.
pub const CRUMPLE_INCLUDE_DYNAMIC: u32 = 4;
/// The static ones.
pub const CRUMPLE_INCLUDE_STATIC: u32 = 8;
/// The kinematic ones.
pub const CRUMPLE_INCLUDE_KINEMATIC: u32 = 16;
/// The mirrored ones.
pub const CRUMPLE_INCLUDE_MIRRORED: u32 = 32;
/// Sensors of those kinds, as well as solids.
pub const CRUMPLE_INCLUDE_SENSORS: u32 = 64;
/// All of the above but sensors.
pub const CRUMPLE_INCLUDE_SOLIDS: u32 = 63;

/// What a query may find.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleFilter {
    /// Set by `crumple_filter_init`.
    pub struct_size: u32,
    /// It finds only what is on one of these layers. Default all.
    pub mask: u32,
    /// Bits of `CRUMPLE_INCLUDE_*`. Default `CRUMPLE_INCLUDE_SOLIDS`.
    pub include: u32,
    /// Default 0.
    pub ignored_body_count: u32,
    /// Default 0.
    pub ignored_host_id_count: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Bodies to pass over. They are only compared, so one that was destroyed does no harm.
    pub ignored_bodies: *const CrumpleBody,
    /// Things of the host's to pass over.
    pub ignored_host_ids: *const u64,
    /// Handed to the host with each query, such as to say which of its own rules to apply.
    pub user_data: u64,
}

/// A cast's start: of the parts that it begins inside, the deepest is the hit, at fraction 0. A part
/// that it only touches, within 1e-6 m, always stops it only if it moves inwards.
pub const CRUMPLE_START_REPORT: u32 = 0;
/// Only those count that it would sink further into, so that it can slide along or back out.
pub const CRUMPLE_START_REPORT_ENTERING: u32 = 1;
/// It passes through them.
pub const CRUMPLE_START_IGNORE: u32 = 2;

/// A query's flag: a shape's overlap gets a hit for each child or triangle, not only the deepest.
pub const CRUMPLE_QUERY_EACH_PART: u32 = 1;

/// A point or a shape to ask about, in world space. A call ignores the fields that are for others.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleQuery {
    /// A convex shape or a compound. Null is a point, which when cast is a ray.
    pub shape: CrumpleShape,
    /// Null for the defaults. Queries can share one.
    pub filter: *const CrumpleFilter,
    /// Must be null.
    pub reserved: *const c_void,
    /// Where it is, or starts. A point's rotation is ignored.
    pub pose: CrumplePose,
    /// For a cast: the whole way that it moves, without turning, in metres within ±1e9.
    pub translation: [f64; 3],
    /// For a closest point: how far to look, in metres from 0. It may be infinite.
    pub max_distance: f32,
    /// Grows a shape on every side, in metres from 0 to 1e5. It must be 0 for a point.
    pub margin: f32,
    /// For a cast: a `CRUMPLE_START_*`.
    pub start: u32,
    /// Bits of `CRUMPLE_QUERY_*`.
    pub flags: u32,
}

/// A hit's kind: nothing was found, and all its other fields but `query` are zero.
pub const CRUMPLE_HIT_NONE: u32 = 0;
/// One of the world's bodies.
pub const CRUMPLE_HIT_BODY: u32 = 1;
/// A thing in the host's scene.
pub const CRUMPLE_HIT_HOST: u32 = 2;

/// A place on a surface, in world space.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleHit {
    /// A `CRUMPLE_HIT_*`.
    pub kind: u32,
    /// The index of the query that found it.
    pub query: u32,
    /// The body, or null for a thing of the host's.
    pub body: CrumpleBody,
    /// The body's user data, or the host's id.
    pub user_data: u64,
    /// The share of a cast's translation that is free, from 0 to 1. Other queries give 0.
    pub fraction: f64,
    /// The gap between the surfaces there, in metres. Below zero, it is the depth of their overlap.
    /// A cast gives 0, unless it began in overlap.
    pub separation: f64,
    /// On the surface that was found.
    pub point: [f64; 3],
    /// Out of that surface. In overlap, it is the way out.
    pub normal: [f32; 3],
    /// The normal of the face at `point`. At an edge, it is of the face that most opposes a cast.
    pub face_normal: [f32; 3],
    /// Of the surface at `point`, in m/s.
    pub velocity: [f32; 3],
    /// Of the body or thing, in rad/s.
    pub angular_velocity: [f32; 3],
    /// The child or triangle that was found.
    pub part: u32,
    /// The child of the query's shape that found it.
    pub query_part: u32,
    /// Of the part's material.
    pub friction: f32,
    /// Of the part's material.
    pub restitution: f32,
    /// The `user_id` of the part's material.
    pub material_id: u32,
    /// Always 0.
    pub reserved: u32,
}

growable!(CrumpleFilter, CrumpleQuery, CrumpleHit);

impl Default for CrumpleFilter {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            mask: u32::MAX,
            include: CRUMPLE_INCLUDE_SOLIDS,
            ignored_body_count: 0,
            ignored_host_id_count: 0,
            reserved: 0,
            ignored_bodies: null(),
            ignored_host_ids: null(),
            user_data: 0,
        }
    }
}

/// A caller's filter, with null for the defaults. It borrows the caller's lists.
pub(super) unsafe fn read_filter<'a>(filter: *const CrumpleFilter) -> Result<Filter<'a>> {
    let given = unsafe { read_sized_or_default("filter", filter) }?;
    check_flags("filter.include", given.include, CRUMPLE_INCLUDE_SOLIDS | CRUMPLE_INCLUDE_SENSORS)?;
    check_flags("filter.reserved", given.reserved, 0)?;
    let ids = |name: &str, first: *const u64, count: u32| {
        unsafe { read_bytes(name, first.cast(), 8 * u64::from(count)) }.map(|b| b.as_chunks().0)
    };
    let filter = Filter::default().on_layers(given.mask).including(Include(given.include));
    Ok(filter.with_user_data(given.user_data).ignoring_packed(
        ids("filter.ignored_bodies", given.ignored_bodies.cast(), given.ignored_body_count)?,
        ids("filter.ignored_host_ids", given.ignored_host_ids, given.ignored_host_id_count)?,
    ))
}

/// A caller's query, with its shape kept alive.
struct Held {
    query: CrumpleQuery,
    shape: Option<Arc<Shape>>,
}

impl Held {
    fn new(query: CrumpleQuery) -> Result<Self> {
        check_flags("flags", query.flags, CRUMPLE_QUERY_EACH_PART)?;
        if !query.reserved.is_null() {
            return Err(error!(InvalidArgument, "reserved must be null"));
        }
        let shape = (query.shape.id != 0).then(|| SHAPES.get(query.shape.id)).transpose()?;
        Ok(Self { query, shape })
    }

    fn subject(&self) -> Result<Subject<'_>> {
        let CrumpleQuery { pose, margin, .. } = self.query;
        match &self.shape {
            Some(shape) => Ok(Subject::Shape(Probe { shape, pose: pose.into(), margin })),
            None if margin == 0.0 => Ok(Subject::Point(pose.position.into())),
            None => Err(error!(InvalidArgument, "margin must be 0 with no shape, got {margin}")),
        }
    }

    unsafe fn cast(&self) -> Result<Cast<'_>> {
        let start = match self.query.start {
            CRUMPLE_START_REPORT => StartOverlap::Report,
            CRUMPLE_START_REPORT_ENTERING => StartOverlap::ReportEntering,
            CRUMPLE_START_IGNORE => StartOverlap::Ignore,
            other => {
                return Err(error!(
                    InvalidArgument,
                    "start must be a CRUMPLE_START_*, got {other}"
                ));
            }
        };
        let filter = unsafe { read_filter(self.query.filter) }?;
        Ok(Cast { start, filter, ..Cast::new(self.subject()?, self.query.translation.into()) })
    }

    unsafe fn overlap(&self) -> Result<Overlap<'_>> {
        let filter = unsafe { read_filter(self.query.filter) }?;
        let each_part = self.query.flags & CRUMPLE_QUERY_EACH_PART != 0;
        Ok(Overlap { subject: self.subject()?, each_part, filter })
    }

    unsafe fn closest(&self) -> Result<Closest<'_>> {
        let filter = unsafe { read_filter(self.query.filter) }?;
        Ok(Closest { filter, ..Closest::new(self.subject()?, self.query.max_distance.into()) })
    }
}

type Batch<T> = ArrayVec<T, MAX_HOST_BATCH>;

/// Checks every query, and then answers them a batch at a time, with the index of its first.
/// `check` gives a sound query's filter.
fn in_batches(
    world: &World,
    mut queries: Elements<CrumpleQuery>,
    check: impl Fn(&Held) -> Result<Filter<'_>>,
    mut answer: impl FnMut(usize, &[Held]) -> Result<()>,
) -> Result<()> {
    let scene = world.scene();
    let check = |query| scene.check_filter(&check(&Held::new(query)?)?);
    queries.check_each("queries", check)?;
    for first in (0..).step_by(MAX_HOST_BATCH) {
        let batch = queries.by_ref().take(MAX_HOST_BATCH).map(Held::new);
        match &batch.collect::<Result<Batch<_>>>()?[..] {
            [] => break,
            batch => answer(first, batch)?,
        }
    }
    Ok(())
}

/// A `CRUMPLE_HIT_*`, and the body if it is one.
pub(super) fn write_owner(owner: Owner) -> (u32, CrumpleBody) {
    match owner {
        Owner::Body(body) => (CRUMPLE_HIT_BODY, body.into()),
        Owner::Host(_) => (CRUMPLE_HIT_HOST, CrumpleBody::default()),
    }
}

impl CrumpleHit {
    pub(super) fn new(query: usize, hit: Option<&Hit>) -> Self {
        let query = query as u32;
        let Some(hit) = hit else { return Self { query, ..Self::default() } };
        let (kind, body) = write_owner(hit.owner);
        Self {
            kind,
            query,
            body,
            user_data: hit.user_data,
            fraction: hit.fraction,
            separation: hit.separation,
            point: hit.point.into(),
            normal: hit.normal.into(),
            face_normal: hit.face_normal.into(),
            velocity: hit.velocity.into(),
            angular_velocity: hit.angular_velocity.into(),
            part: hit.part,
            query_part: hit.probe_part,
            friction: hit.material.friction,
            restitution: hit.material.restitution,
            material_id: hit.material.user_id,
            reserved: 0,
        }
    }
}

/// Has `find` answer a batch with a hit or none for each query, and writes those out.
fn write_each(
    slots: &mut Slots<CrumpleHit>,
    queries: std::ops::Range<usize>,
    find: impl FnOnce(&mut [Option<Hit>]) -> Result<()>,
) -> Result<()> {
    let mut hits: Batch<_> = queries.clone().map(|_| None).collect();
    find(&mut hits)?;
    queries.zip(&hits).for_each(|(query, hit)| slots.push(&CrumpleHit::new(query, hit.as_ref())));
    Ok(())
}

/// Fills in the defaults. `size` is `sizeof(*filter)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_filter_init(
    filter: *mut CrumpleFilter,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("filter", filter, size, Default::default()) })
}

/// Writes the first hit of each of `count` rays or moving shapes, or nothing if any is invalid. At a
/// tie the oldest body wins, and any body wins over the host. `stride` is `sizeof(*queries)`, and
/// `hit_stride` is `sizeof(*hits)`. Like the other queries, it runs on the calling thread and
/// allocates nothing.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_query_cast(
    world: CrumpleWorld,
    queries: *const CrumpleQuery,
    count: u32,
    stride: u32,
    hits: *mut CrumpleHit,
    hit_stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let mut slots = Slots::new("hits", hits, count, hit_stride)?;
        in_batches(
            &hosted.world,
            Elements::new("queries", queries, count, stride)?,
            |held| held.cast().and_then(|cast| cast.validate().map(|()| cast.filter)),
            |first, batch| {
                let casts = batch.iter().map(|held| held.cast()).collect::<Result<Batch<_>>>()?;
                let find = |hits: &mut [_]| hosted.world.cast_batch(&casts, hits);
                write_each(&mut slots, first..first + batch.len(), find)
            },
        )
    })
}

/// Writes the surface that is nearest to each of `count` points or shapes, or deepest in it, as
/// `crumple_query_cast` does.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_query_closest(
    world: CrumpleWorld,
    queries: *const CrumpleQuery,
    count: u32,
    stride: u32,
    hits: *mut CrumpleHit,
    hit_stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let mut slots = Slots::new("hits", hits, count, hit_stride)?;
        in_batches(
            &hosted.world,
            Elements::new("queries", queries, count, stride)?,
            |held| held.closest().and_then(|query| query.validate().map(|()| query.filter)),
            |first, batch| {
                let asked =
                    batch.iter().map(|held| held.closest()).collect::<Result<Batch<_>>>()?;
                let find = |hits: &mut [_]| hosted.world.closest_batch(&asked, hits);
                write_each(&mut slots, first..first + batch.len(), find)
            },
        )
    })
}

/// Writes up to `capacity` hits on all that `count` points or shapes touch or overlap, or nothing if
/// any is invalid. They come query by query: bodies from the oldest, then the host's things by their
/// ids. `hit_count` gets the number that there are, which may exceed `capacity`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_query_overlap(
    world: CrumpleWorld,
    queries: *const CrumpleQuery,
    count: u32,
    stride: u32,
    hits: *mut CrumpleHit,
    capacity: u32,
    hit_stride: u32,
    hit_count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let mut slots = Slots::new("hits", hits, capacity, hit_stride)?;
        let (out, mut found) = (Out::new("hit_count", hit_count)?, 0_u32);
        in_batches(
            &hosted.world,
            Elements::new("queries", queries, count, stride)?,
            |held| held.overlap().and_then(|query| query.validate().map(|()| query.filter)),
            |first, batch| {
                let asked =
                    batch.iter().map(|held| held.overlap()).collect::<Result<Batch<_>>>()?;
                hosted.world.overlap_batch(&asked, |index, hit| {
                    slots.push(&CrumpleHit::new(first + index, Some(hit)));
                    found = found.saturating_add(1);
                })
            },
        )?;
        out.set(found);
        Ok(())
    })
}
