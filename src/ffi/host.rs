//! Queries that the engine answers from its own scene.

use std::ffi::c_void;
use std::ptr::null;
use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::body::read_velocity;
use super::call::{call, exclusive};
use super::host_allocator::with_hook;
use super::library::User;
use super::memory::{Growable, check_flags, growable, read_sized, write_sized};
use super::{
    CRUMPLE_SHAPE_BOX, CRUMPLE_SHAPE_CAPSULE, CRUMPLE_SHAPE_SPHERE, CrumplePose, CrumpleResult,
    CrumpleWorld,
};
use crate::collision::Material;
use crate::error::{Result, ensure};
use crate::scene::{
    Host, HostAnswers, HostHit, HostQuery, HostShape, MAX_HOST_BATCH, MAX_HOST_HITS,
};

/// A question to the host, in the world's coordinates. Any margin is in its sizes. A cylinder comes
/// as the capsule around it, and a hull or a compound as the box around it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleHostQuery {
    /// Where its middle is, or starts.
    pub pose: CrumplePose,
    /// The whole way that a cast moves, in metres: at least 1e-5 long. Zero in an overlap.
    pub translation: [f64; 3],
    /// The filter's.
    pub user_data: u64,
    /// Ids to pass over, as the filter gave them. Crumple drops any hit on one, so only a host that
    /// reports just the first hit of a cast needs them.
    pub ignored_ids: *const u64,
    /// Always null.
    pub reserved: *const c_void,
    /// How many there are.
    pub ignored_id_count: u32,
    /// The filter's layers, for the host to apply.
    pub mask: u32,
    /// The filter's `CRUMPLE_INCLUDE_*`, for the host to apply to its kinds and sensors.
    pub include: u32,
    /// `CRUMPLE_SHAPE_SPHERE`, `_CAPSULE` or `_BOX`; or, in a cast, 0 for a ray.
    pub shape: u32,
    /// Of a sphere or capsule, in metres above 0.
    pub radius: f32,
    /// Of a box. For a capsule, y is from its middle to the centre of a cap, along its own y.
    pub half_extents: [f32; 3],
}

/// A host hit's flag: `point` is given. Otherwise it is worked out from the shape and the normal.
pub const CRUMPLE_HOST_HIT_POINT: u32 = 1;
/// `face_normal` is given. Otherwise `normal` stands for it.
pub const CRUMPLE_HOST_HIT_FACE_NORMAL: u32 = 2;
/// `pose` is given. A character then rides the thing exactly, however it is moved. Otherwise it
/// rides by the velocities, in each step of `CRUMPLE_STAGE_CHARACTERS`.
pub const CRUMPLE_HOST_HIT_POSE: u32 = 4;

/// One thing that the host found. Each arrives zeroed, but for the default material: set only what
/// you know. One that makes no sense, such as with a NaN, is dropped with a warning in the log.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleHostHit {
    /// The index of the query in this call.
    pub query: u32,
    /// Bits of `CRUMPLE_HOST_HIT_*`.
    pub flags: u32,
    /// The host's name for the thing.
    pub id: u64,
    /// Of a cast: the share of the translation that is free, from 0 to 1.
    pub fraction: f64,
    /// On the thing's surface.
    pub point: [f64; 3],
    /// The point of it that `velocity` is of, such as its centre of mass.
    pub centre: [f64; 3],
    /// Of any frame that is fixed in the thing.
    pub pose: CrumplePose,
    /// Of an overlap: how far the shape must move along `normal` to be free, in metres from 0.
    pub depth: f32,
    /// Out of the thing's surface, of any length.
    pub normal: [f32; 3],
    /// The normal of the face that was hit.
    pub face_normal: [f32; 3],
    /// In m/s within ±1e4.
    pub velocity: [f32; 3],
    /// In rad/s within ±1000.
    pub angular_velocity: [f32; 3],
    /// The host's number for the triangle or child.
    pub part: u32,
    /// As in a `CrumpleMaterial`.
    pub friction: f32,
    /// As in a `CrumpleMaterial`.
    pub restitution: f32,
    /// The game's own name for the surface.
    pub material_id: u32,
    /// Leave it 0.
    pub reserved: u32,
}

/// Answers `count` queries. It writes up to `capacity` hits, in any order, and returns the number
/// that there are. If that is more, the queries are asked again in parts; a single one keeps those
/// that fit, which are at least 64.
///
/// It runs on the thread that made the query, and must return on it; so it runs on several at once
/// if queries do. It may make shared calls, and queries whose filter lacks `CRUMPLE_INCLUDE_HOST`.
/// Others fail with `CRUMPLE_ERROR_BUSY`, as every call on its world does if a character is asking.
pub type CrumpleHostQueryFn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        queries: *const CrumpleHostQuery,
        count: u32,
        hits: *mut CrumpleHostHit,
        capacity: u32,
    ) -> u32,
>;

/// The engine's own scene. Its callbacks must stay callable for as long as a world has it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleHost {
    /// Set by `crumple_host_init`.
    pub struct_size: u32,
    /// Must be set to `sizeof(CrumpleHostQuery)`, so that later releases lay them out as you do.
    pub query_stride: u32,
    /// Must be set to `sizeof(CrumpleHostHit)`.
    pub hit_stride: u32,
    /// Must be 0.
    pub flags: u32,
    /// Reports what each shape hits as it moves: all of it, or at least the first thing that its
    /// filter admits. What it begins inside is a hit at fraction 0, which needs no point or normal,
    /// and should not hide the first hit after it. Must be set.
    pub cast: CrumpleHostQueryFn,
    /// Reports each thing that each shape overlaps, with a depth and the way out. Must be set.
    pub overlap: CrumpleHostQueryFn,
    /// Handed to both.
    pub user: *mut c_void,
    /// Must be null.
    pub reserved: *const c_void,
}

growable!(CrumpleHostQuery, CrumpleHostHit, CrumpleHost);

impl From<&HostQuery<'_>> for CrumpleHostQuery {
    fn from(HostQuery { shape, pose, translation, filter }: &HostQuery<'_>) -> Self {
        let (shape, radius, half_extents) = match *shape {
            HostShape::Point => (0, 0.0, Vec3::ZERO),
            HostShape::Sphere { radius } => (CRUMPLE_SHAPE_SPHERE, radius, Vec3::ZERO),
            HostShape::Capsule { radius, half_height } => {
                (CRUMPLE_SHAPE_CAPSULE, radius, Vec3::Y * half_height)
            }
            HostShape::Cuboid { half_extents } => (CRUMPLE_SHAPE_BOX, 0.0, half_extents),
        };
        let ignored = filter.host_ids();
        Self {
            pose: (*pose).into(),
            translation: (*translation).into(),
            user_data: filter.user_data(),
            ignored_ids: if ignored.is_empty() { null() } else { ignored.as_ptr().cast() },
            reserved: null(),
            ignored_id_count: ignored.len() as u32,
            mask: filter.mask(),
            include: filter.include().0,
            shape,
            radius,
            half_extents: half_extents.into(),
        }
    }
}

impl From<&CrumpleHostHit> for HostHit {
    fn from(hit: &CrumpleHostHit) -> Self {
        let CrumpleHostHit { id, fraction, depth, part, friction, restitution, .. } = *hit;
        let given = |flag: u32| hit.flags & flag != 0;
        Self {
            id,
            fraction,
            depth,
            normal: hit.normal.into(),
            face_normal: given(CRUMPLE_HOST_HIT_FACE_NORMAL).then_some(hit.face_normal.into()),
            point: given(CRUMPLE_HOST_HIT_POINT).then_some(hit.point.into()),
            centre: hit.centre.into(),
            velocity: read_velocity(hit.velocity, hit.angular_velocity),
            pose: given(CRUMPLE_HOST_HIT_POSE).then(|| hit.pose.into()),
            part,
            material: Material { friction, restitution, user_id: hit.material_id },
        }
    }
}

/// A host behind C callbacks.
struct Callbacks {
    cast: CrumpleHostQueryFn,
    overlap: CrumpleHostQueryFn,
    user: User,
}

impl Callbacks {
    fn new(host: &CrumpleHost) -> Result<Self> {
        check_stride::<CrumpleHostQuery>("host.query_stride", host.query_stride)?;
        check_stride::<CrumpleHostHit>("host.hit_stride", host.hit_stride)?;
        check_flags("host.flags", host.flags, 0)?;
        ensure!(host.reserved.is_null(), InvalidArgument, "host.reserved must be null");
        ensure!(host.cast.is_some(), InvalidArgument, "host.cast must not be null");
        ensure!(host.overlap.is_some(), InvalidArgument, "host.overlap must not be null");
        Ok(Self { cast: host.cast, overlap: host.overlap, user: User(host.user) })
    }

    fn ask(
        &self,
        answer: CrumpleHostQueryFn,
        queries: &[HostQuery<'_>],
        answers: &mut HostAnswers,
    ) {
        let Some(answer) = answer else { return };
        let queries: ArrayVec<CrumpleHostQuery, MAX_HOST_BATCH> =
            queries.iter().map(Into::into).collect();
        let Material { friction, restitution, .. } = Material::default();
        let mut hits =
            [CrumpleHostHit { friction, restitution, ..Default::default() }; MAX_HOST_HITS];
        let (count, capacity) = (queries.len() as u32, MAX_HOST_HITS as u32);
        let found = with_hook(false, || unsafe {
            answer(self.user.0, queries.as_ptr(), count, hits.as_mut_ptr(), capacity)
        });
        hits.iter()
            .take(found as usize)
            .for_each(|hit| answers.push(hit.query as usize, hit.into()));
        answers.overflowed |= found > capacity;
    }
}

/// These structs have had one size so far, so there is only one way to lay them out.
fn check_stride<T: Growable>(name: &str, stride: u32) -> Result<()> {
    let known = T::check_size(name, stride)? == size_of::<T>();
    ensure!(known, NewerVersion, "{name} is of a {} with fields that this release lacks", T::NAME);
    Ok(())
}

impl Host for Callbacks {
    fn cast(&self, queries: &[HostQuery<'_>], answers: &mut HostAnswers) {
        self.ask(self.cast, queries, answers);
    }

    fn overlap(&self, queries: &[HostQuery<'_>], answers: &mut HostAnswers) {
        self.ask(self.overlap, queries, answers);
    }
}

/// Clears a host, for you to fill in. `size` is `sizeof(*host)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_host_init(host: *mut CrumpleHost, size: u32) -> CrumpleResult {
    call(|| unsafe { write_sized("host", host, size, Default::default()) })
}

/// Has the engine answer queries beside the world's bodies, or with null no longer. The nearer
/// answer wins. The host is not in snapshots, and its answers are as deterministic as it is.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_set_host(
    world: CrumpleWorld,
    host: *const CrumpleHost,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let read = || Callbacks::new(&unsafe { read_sized("host", host) }?);
        let callbacks = (!host.is_null()).then(read).transpose()?;
        hosted.world.set_host(callbacks.map(|callbacks| Arc::new(callbacks) as _));
        Ok(())
    })
}
