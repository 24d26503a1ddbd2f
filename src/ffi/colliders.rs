//! Collider sets.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use glam::{DQuat, DVec3};

use super::call::{call, exclusive, shared};
use super::memory::{
    Elements, Out, Slots, check_flags, growable, read_label, read_sized_or_default, write_sized,
};
use super::{CrumplePose, CrumpleResult, CrumpleWorld};
use crate::error::{Result, check_limit, ensure};
use crate::{Collider, ColliderSet, Handle, MAX_COLLIDERS, Pose};

/// Colliders that are written together, such as a character's. Any number of cloths can use one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleColliderSet {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// How a collider set starts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleColliderSetDesc {
    /// Set by `crumple_collider_set_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_OBJECT_*`. Default none.
    pub flags: u32,
    /// The caller's own.
    pub user_data: u64,
    /// Shown in captures: up to 1024 bytes of UTF-8, or null.
    pub name: *const c_char,
    /// Must be null.
    pub reserved: *const c_void,
}

/// Facts about a collider set.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleColliderSetInfo {
    /// Set by `crumple_collider_set_get_info`.
    pub struct_size: u32,
    /// As last written.
    pub collider_count: u32,
    /// As it was created with.
    pub user_data: u64,
    /// As last written.
    pub solid_count: u32,
    /// Always 0.
    pub reserved: u32,
}

/// A collider's kind: a sphere of `radius_a` about `a`.
pub const CRUMPLE_COLLIDER_SPHERE: u32 = 1;
/// The hull of a sphere of `radius_a` about `a` and one of `radius_b` about `b`.
pub const CRUMPLE_COLLIDER_CAPSULE: u32 = 2;
/// Everything behind the plane through `a` whose normal, of any length, is `b`.
pub const CRUMPLE_COLLIDER_PLANE: u32 = 3;

/// A solid shape. Fields that its kind does not name are ignored.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleCollider {
    /// A `CRUMPLE_COLLIDER_*`.
    pub kind: u32,
    /// In metres, from 0 to 1000.
    pub radius_a: f32,
    /// In metres, from 0 to 1000.
    pub radius_b: f32,
    /// Must be 0.
    pub reserved: u32,
    /// In metres.
    pub a: [f64; 3],
    /// In metres, or a direction.
    pub b: [f64; 3],
}

/// A write's flag: the colliders jump, and sweep nothing along.
pub const CRUMPLE_WRITE_TELEPORT: u32 = 1;

/// Where one set's colliders are at the end of the next step. Each moves there smoothly from the one
/// that had its index. If their number or kinds changed, they all jump there.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleColliderWrite {
    /// The set to write.
    pub set: CrumpleColliderSet,
    /// All of its colliders.
    pub colliders: *const CrumpleCollider,
    /// The frame that they are given in, or null for the world's.
    pub frame: *const CrumplePose,
    /// Up to 4096.
    pub count: u32,
    /// `sizeof(CrumpleCollider)`.
    pub stride: u32,
    /// Bits of `CRUMPLE_WRITE_*`.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
}

growable!(CrumpleColliderSetInfo, CrumpleColliderSetDesc, CrumpleCollider, CrumpleColliderWrite);

impl Default for CrumpleColliderSetDesc {
    fn default() -> Self {
        let struct_size = size_of::<Self>() as u32;
        Self { struct_size, flags: 0, user_data: 0, name: null(), reserved: null() }
    }
}

impl From<CrumpleColliderSet> for Handle<ColliderSet> {
    fn from(set: CrumpleColliderSet) -> Self {
        Self::from_bits(set.id)
    }
}

impl From<&Collider> for CrumpleCollider {
    fn from(collider: &Collider) -> Self {
        let (kind, a, b, radius_a, radius_b) = match *collider {
            Collider::Capsule { a, b, radius_a, radius_b } if (a, radius_a) == (b, radius_b) => {
                (CRUMPLE_COLLIDER_SPHERE, a, DVec3::ZERO, radius_a, 0.0)
            }
            Collider::Capsule { a, b, radius_a, radius_b } => {
                (CRUMPLE_COLLIDER_CAPSULE, a, b, radius_a, radius_b)
            }
            Collider::Plane { point, normal } => {
                (CRUMPLE_COLLIDER_PLANE, point, normal.as_dvec3(), 0.0, 0.0)
            }
        };
        Self { kind, radius_a, radius_b, reserved: 0, a: a.into(), b: b.into() }
    }
}

impl CrumpleCollider {
    pub(super) fn check(&self) -> Result<()> {
        let known = (CRUMPLE_COLLIDER_SPHERE..=CRUMPLE_COLLIDER_PLANE).contains(&self.kind);
        ensure!(known, InvalidArgument, "kind must be a CRUMPLE_COLLIDER_*, got {}", self.kind);
        check_flags("reserved", self.reserved, 0)
    }

    pub(super) fn in_world(&self, frame: Option<(DVec3, DQuat)>) -> Collider {
        let turn = |v: [f64; 3]| frame.map_or(v.into(), |(_, rotation)| rotation * DVec3::from(v));
        let place = |v: [f64; 3]| turn(v) + frame.map_or(DVec3::ZERO, |(position, _)| position);
        let Self { a, b, radius_a, radius_b, .. } = *self;
        match self.kind {
            CRUMPLE_COLLIDER_SPHERE => Collider::sphere(place(a), radius_a),
            CRUMPLE_COLLIDER_CAPSULE => {
                Collider::Capsule { a: place(a), b: place(b), radius_a, radius_b }
            }
            _ => Collider::Plane { point: place(a), normal: turn(b).as_vec3() },
        }
    }
}

impl CrumpleColliderWrite {
    unsafe fn colliders(&self) -> Result<impl Iterator<Item = Collider> + Clone + use<>> {
        check_flags("flags", self.flags, CRUMPLE_WRITE_TELEPORT)?;
        check_flags("reserved", self.reserved, 0)?;
        check_limit("colliders", self.count as usize, MAX_COLLIDERS)?;
        let given = unsafe { Elements::new("colliders", self.colliders, self.count, self.stride) }?;
        given.check_each("colliders", |collider| collider.check())?;

        let frame =
            (!self.frame.is_null()).then(|| Pose::from(unsafe { self.frame.read_unaligned() }));
        let frame = frame.map(|pose| pose.checked("frame")).transpose()?;
        let frame = frame.map(|pose| (pose.position, pose.rotation.as_dquat().normalize()));
        Ok(given.map(move |collider| collider.in_world(frame)))
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_collider_set_desc_init(
    desc: *mut CrumpleColliderSetDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Adds an empty set. A null `desc` gives the defaults.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_collider_set_create(
    world: CrumpleWorld,
    desc: *const CrumpleColliderSetDesc,
    set: *mut CrumpleColliderSet,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (desc, out) = unsafe { (read_sized_or_default("desc", desc)?, Out::new("set", set)?) };
        ensure!(desc.reserved.is_null(), InvalidArgument, "collider_set.reserved must be null");
        let label = unsafe { read_label(desc.name, desc.user_data, desc.flags) };
        let label = label.map_err(|error| error.inside("collider_set"))?;
        out.set(CrumpleColliderSet { id: hosted.world.create_collider_set(label)?.to_bits() });
        Ok(())
    })
}

/// Removes a set. Cloths that used it carry on without it.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_collider_set_destroy(
    world: CrumpleWorld,
    set: CrumpleColliderSet,
) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.destroy_collider_set(set.into()))
}

/// Copies out facts about a set. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_collider_set_get_info(
    world: CrumpleWorld,
    set: CrumpleColliderSet,
    info: *mut CrumpleColliderSetInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let set = hosted.world.collider_set(set.into())?;
        let facts = CrumpleColliderSetInfo {
            struct_size: size,
            collider_count: set.colliders().len() as u32,
            user_data: set.label().user_data,
            solid_count: set.solids().len() as u32,
            reserved: 0,
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Writes many sets, or none if any write is invalid. `stride` is `sizeof(*writes)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_collider_set_write(
    world: CrumpleWorld,
    writes: *const CrumpleColliderWrite,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut writes = unsafe { Elements::new("writes", writes, count, stride) }?;
        writes.check_each("writes", |write| {
            hosted.world.collider_set(write.set.into())?;
            ColliderSet::validate(unsafe { write.colliders() }?)
        })?;
        writes.try_for_each(|write| {
            let mut set = hosted.world.collider_set_mut(write.set.into())?;
            let colliders = unsafe { write.colliders() }?;
            if write.flags == 0 { set.set(colliders) } else { set.teleport(colliders) }
        })
    })
}

/// Writes up to `capacity` of the colliders last written to a set, in world space. `stride` is
/// `sizeof(*colliders)`, and `count` gets the number that there are.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_collider_set_read(
    world: CrumpleWorld,
    set: CrumpleColliderSet,
    colliders: *mut CrumpleCollider,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let slots = Slots::new("colliders", colliders, capacity, stride)?;
        let set = hosted.world.collider_set(set.into())?;
        slots.list(set.colliders().iter().map(Into::into), Out::new("count", count)?);
        Ok(())
    })
}
