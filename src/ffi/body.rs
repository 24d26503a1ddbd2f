//! Rigid bodies.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use super::call::{call, exclusive, shared};
use super::memory::{
    Out, check_flags, growable, read_label, read_sized, read_sized_or_default, write_sized,
};
use super::registry::SHAPES;
use super::{
    CrumpleBodySettings, CrumpleMassDesc, CrumplePose, CrumpleResult, CrumpleShape, CrumpleWorld,
};
use crate::error::{Result, ensure, error};
use crate::rigid::{Body, BodyDesc, BodyKind, Velocity};
use crate::{Asset, Handle};

/// A shape that moves as one piece, in a world. Any change to it wakes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleBody {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// A body's kind: forces, contacts and joints move it.
pub const CRUMPLE_BODY_DYNAMIC: u32 = 1;
/// Nothing moves it.
pub const CRUMPLE_BODY_STATIC: u32 = 2;
/// The host moves it, by a velocity or a target. It pushes others, and nothing pushes it.
pub const CRUMPLE_BODY_KINEMATIC: u32 = 3;
/// The host's own physics moves it: see `crumple_body_mirror`. It meets dynamic bodies only, and
/// feels no gravity or damping here.
pub const CRUMPLE_BODY_MIRRORED: u32 = 4;

/// How a body starts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleBodyDesc {
    /// Set by `crumple_body_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_OBJECT_*`, but a body cannot be cosmetic. Default none.
    pub flags: u32,
    /// Carried by its events, reads and hits.
    pub user_data: u64,
    /// Shown in captures and logs: up to 1024 bytes of UTF-8, or null.
    pub name: *const c_char,
    /// Null for the defaults.
    pub settings: *const CrumpleBodySettings,
    /// Null for the defaults.
    pub mass: *const CrumpleMassDesc,
    /// Must be null.
    pub reserved_pointer: *const c_void,
    /// What it collides as. Must be set.
    pub shape: CrumpleShape,
    /// Where the shape's frame is. Default the identity.
    pub pose: CrumplePose,
    /// Of the centre of mass, in world space, in m/s within ±1e4. Default zero.
    pub velocity: [f32; 3],
    /// In world space, in rad/s within ±1000. Default zero.
    pub angular_velocity: [f32; 3],
    /// `CRUMPLE_BODY_DYNAMIC` (the default), `_STATIC`, `_KINEMATIC` or `_MIRRORED`. A plane, mesh
    /// or height field can only be static or kinematic.
    pub kind: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// Facts about a body.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBodyInfo {
    /// Set by `crumple_body_get_info`.
    pub struct_size: u32,
    /// What moves it, as in its descriptor.
    pub kind: u32,
    /// As it was created with.
    pub user_data: u64,
    /// The content hash of its shape.
    pub shape_hash: u64,
    /// Where its shape's frame is.
    pub pose: CrumplePose,
    /// The lowest corner of a box around it, in world space.
    pub bounds_min: [f64; 3],
    /// The highest corner.
    pub bounds_max: [f64; 3],
    /// Of the centre of mass, in world space, in m/s.
    pub velocity: [f32; 3],
    /// In world space, in rad/s.
    pub angular_velocity: [f32; 3],
    /// In kg. This, `centre` and `inertia` are zero if it is static, or its shape has no volume.
    pub mass: f32,
    /// Its centre of mass, in its own frame.
    pub centre: [f32; 3],
    /// About the centre, in its own frame, in kg·m².
    pub inertia: [f32; 9],
    /// 1 if it rests at no cost until something disturbs it, or else 0.
    pub asleep: u32,
}

growable!(CrumpleBodyDesc, CrumpleBodyInfo);

impl Default for CrumpleBodyDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            user_data: 0,
            name: null(),
            settings: null(),
            mass: null(),
            reserved_pointer: null(),
            shape: CrumpleShape::default(),
            pose: CrumplePose::default(),
            velocity: [0.0; 3],
            angular_velocity: [0.0; 3],
            kind: CRUMPLE_BODY_DYNAMIC,
            reserved: 0,
        }
    }
}

impl From<CrumpleBody> for Handle<Body> {
    fn from(body: CrumpleBody) -> Self {
        Self::from_bits(body.id)
    }
}

impl From<Handle<Body>> for CrumpleBody {
    fn from(body: Handle<Body>) -> Self {
        Self { id: body.to_bits() }
    }
}

pub(super) fn read_velocity(linear: [f32; 3], angular: [f32; 3]) -> Velocity {
    Velocity { linear: linear.into(), angular: angular.into() }
}

fn read_kind(kind: u32) -> Result<BodyKind> {
    match kind {
        CRUMPLE_BODY_DYNAMIC => Ok(BodyKind::Dynamic),
        CRUMPLE_BODY_STATIC => Ok(BodyKind::Static),
        CRUMPLE_BODY_KINEMATIC => Ok(BodyKind::Kinematic),
        CRUMPLE_BODY_MIRRORED => Ok(BodyKind::Mirrored),
        _ => Err(error!(InvalidArgument, "body.kind must be a CRUMPLE_BODY_*, got {kind}")),
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_desc_init(
    desc: *mut CrumpleBodyDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Adds a body. Its cost does not depend on the size of its shape, so a level can stream in.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_create(
    world: CrumpleWorld,
    desc: *const CrumpleBodyDesc,
    body: *mut CrumpleBody,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("body", body)?) };
        check_flags("body.reserved", desc.reserved, 0)?;
        let unset = desc.reserved_pointer.is_null();
        ensure!(unset, InvalidArgument, "body.reserved_pointer must be null");
        let shape = SHAPES.get(desc.shape.id)?;
        let label = unsafe { read_label(desc.name, desc.user_data, desc.flags) };
        let desc = BodyDesc {
            label: label.map_err(|error| error.inside("body"))?,
            kind: read_kind(desc.kind)?,
            pose: desc.pose.into(),
            velocity: read_velocity(desc.velocity, desc.angular_velocity),
            mass: unsafe { read_sized_or_default("body.mass", desc.mass) }?.try_into()?,
            settings: unsafe { read_sized_or_default("body.settings", desc.settings) }?
                .try_into()?,
        };
        out.set(hosted.world.create_body(&shape, &desc)?.into());
        Ok(())
    })
}

/// Removes a body and its joints. What rested on it wakes.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_body_destroy(world: CrumpleWorld, body: CrumpleBody) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.destroy_body(body.into()))
}

/// Copies out facts about a body. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_get_info(
    world: CrumpleWorld,
    body: CrumpleBody,
    info: *mut CrumpleBodyInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let body = hosted.world.body(body.into())?;
        let facts = CrumpleBodyInfo {
            struct_size: size,
            kind: match body.kind() {
                BodyKind::Dynamic => CRUMPLE_BODY_DYNAMIC,
                BodyKind::Static => CRUMPLE_BODY_STATIC,
                BodyKind::Kinematic => CRUMPLE_BODY_KINEMATIC,
                BodyKind::Mirrored => CRUMPLE_BODY_MIRRORED,
            },
            user_data: body.label().user_data,
            shape_hash: body.shape().content_hash(),
            pose: body.pose().into(),
            bounds_min: body.bounds().min.as_dvec3().into(),
            bounds_max: body.bounds().max.as_dvec3().into(),
            velocity: body.velocity().linear.into(),
            angular_velocity: body.velocity().angular.into(),
            mass: body.mass().mass,
            centre: body.mass().centre.into(),
            inertia: body.mass().inertia.to_cols_array(),
            asleep: body.is_asleep().into(),
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Copies out a body's settings. `size` is `sizeof(*settings)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_get_settings(
    world: CrumpleWorld,
    body: CrumpleBody,
    settings: *mut CrumpleBodySettings,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let current = *hosted.world.body(body.into())?.settings();
        unsafe { write_sized("settings", settings, size, current.into()) }
    })
}

/// Changes a body's settings.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_set_settings(
    world: CrumpleWorld,
    body: CrumpleBody,
    settings: *const CrumpleBodySettings,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let settings = unsafe { read_sized("settings", settings) }?.try_into()?;
        hosted.world.body_mut(body.into())?.set_settings(&settings)
    })
}

/// Copies out where a body's mass comes from; its info has what came of that. `size` is
/// `sizeof(*mass)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_get_mass(
    world: CrumpleWorld,
    body: CrumpleBody,
    mass: *mut CrumpleMassDesc,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let current = *hosted.world.body(body.into())?.mass_desc();
        unsafe { write_sized("mass", mass, size, current.into()) }
    })
}

/// Changes a body's mass. Its frame stays where it is, and moves as it did.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_set_mass(
    world: CrumpleWorld,
    body: CrumpleBody,
    mass: *const CrumpleMassDesc,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let mass = unsafe { read_sized("mass", mass) }?.try_into()?;
        hosted.world.body_mut(body.into())?.set_mass(&mass)
    })
}

/// Changes what moves a body. It keeps its velocity, unless it becomes static.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_body_set_kind(
    world: CrumpleWorld,
    body: CrumpleBody,
    kind: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.body_mut(body.into())?.set_kind(read_kind(kind)?))
}

/// Changes a body's shape, and whatever of its mass follows from that.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_body_set_shape(
    world: CrumpleWorld,
    body: CrumpleBody,
    shape: CrumpleShape,
) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.body_mut(body.into())?.set_shape(&SHAPES.get(shape.id)?))
}

/// Makes a new handle to a body's shape, which is the caller's to destroy. Nothing is copied.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_from_body(
    world: CrumpleWorld,
    body: CrumpleBody,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    shared(world, |hosted| {
        let out = unsafe { Out::new("shape", shape) }?;
        let id = SHAPES.insert(hosted.world.body(body.into())?.shape().clone())?;
        out.set(CrumpleShape { id });
        Ok(())
    })
}

/// Wakes a body, and at the next step all that it fell asleep with.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_body_wake(world: CrumpleWorld, body: CrumpleBody) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.body_mut(body.into()).map(|mut body| body.wake()))
}
