//! Soft bodies in a world, and their events.

use std::ffi::c_char;
use std::ptr::null;

use glam::Vec3;

use super::call::{call, exclusive, shared};
use super::deform::read_teleport;
use super::memory::{
    Out, Slots, growable, read_label, read_sized, read_sized_or_default, read_value, write_sized,
};
use super::registry::SOFT_ASSETS;
use super::{CrumplePose, CrumpleResult, CrumpleSoftAsset, CrumpleSoftSettings, CrumpleWorld};
use crate::deform::Teleport;
use crate::rigid::Velocity;
use crate::soft::{SoftBody, SoftDesc, SoftEvent, SoftEventKind};
use crate::{Asset, Handle};

/// An instance of a soft-body asset, in a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleSoft {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// How a soft body starts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleSoftDesc {
    /// Set by `crumple_soft_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_OBJECT_*`. A cosmetic one pushes no rigid body, and meets only cosmetic soft
    /// ones. Default none.
    pub flags: u32,
    /// Carried by its events.
    pub user_data: u64,
    /// Shown in captures and logs: up to 1024 bytes of UTF-8, or null.
    pub name: *const c_char,
    /// Null for the defaults.
    pub settings: *const CrumpleSoftSettings,
    /// What it is an instance of. Must be set.
    pub asset: CrumpleSoftAsset,
    /// Of its asset's frame. This is its first anchor too. Default the identity.
    pub pose: CrumplePose,
    /// Of its centre of mass, in m/s. Default zero.
    pub velocity: [f32; 3],
    /// About that, in rad/s. Default zero.
    pub angular_velocity: [f32; 3],
}

/// Facts about a soft body, and what its last step took.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftInfo {
    /// Set by `crumple_soft_get_info`.
    pub struct_size: u32,
    /// The cuts that have changed it. When this changes, by a restore too, so may the four counts
    /// below: read its mesh anew.
    pub cut_count: u32,
    /// As it was created with.
    pub user_data: u64,
    /// The content hash of its asset. Each cut gives it a new one of its own.
    pub asset_hash: u64,
    /// What its pins follow, as last set.
    pub anchor: CrumplePose,
    /// The lowest corner of the box around its nodes.
    pub bounds_min: [f64; 3],
    /// The highest corner.
    pub bounds_max: [f64; 3],
    /// The corners of its tets.
    pub node_count: u32,
    /// What is simulated.
    pub tet_count: u32,
    /// What is shown.
    pub vertex_count: u32,
    /// Of that mesh: three for each triangle.
    pub index_count: u32,
    /// What rigid bodies and the level put on it in the last step that it was awake for, in N.
    pub contact_force: [f32; 3],
    /// 1 if it is asleep, or else 0.
    pub asleep: u32,
    /// The steps that the last one was cut into.
    pub substep_count: u32,
    /// Of conjugate gradients, in all of those.
    pub iteration_count: u32,
    /// How many times the accurate solver gave one up, and halved it.
    pub split_count: u32,
    /// The largest share of a step's imbalance that it left.
    pub residual: f32,
}

/// A soft body as a whole.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftTotals {
    /// Set by `crumple_soft_get_totals`.
    pub struct_size: u32,
    /// The tets that are inside out.
    pub inverted_count: u32,
    /// Of mass.
    pub centre: [f64; 3],
    /// Of that centre, in m/s.
    pub velocity: [f32; 3],
    /// About it, in N·m·s.
    pub angular_momentum: [f32; 3],
    /// In m³.
    pub volume: f64,
    /// In J.
    pub kinetic_energy: f64,
    /// Of gravity, from the world's origin.
    pub potential_energy: f64,
    /// What would come back if it sprang to rest.
    pub elastic_energy: f64,
}

/// A soft body event's kind: it blew up, and was put back in its shape at rest.
pub const CRUMPLE_SOFT_EVENT_RESET: u32 = 1;
/// A probe went in.
pub const CRUMPLE_SOFT_EVENT_PUNCTURED: u32 = 2;
/// A probe came out.
pub const CRUMPLE_SOFT_EVENT_WITHDRAWN: u32 = 3;

/// Something that happened to a soft body.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftEvent {
    /// The world's tick after the step.
    pub tick: u64,
    /// A `CRUMPLE_SOFT_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// The probe's index, or else 0.
    pub probe: u32,
    /// It may since have been destroyed.
    pub soft: CrumpleSoft,
    /// The soft body's.
    pub user_data: u64,
}

growable!(CrumpleSoftDesc, CrumpleSoftInfo, CrumpleSoftTotals, CrumpleSoftEvent);

impl Default for CrumpleSoftDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            user_data: 0,
            name: null(),
            settings: null(),
            asset: CrumpleSoftAsset::default(),
            pose: CrumplePose::default(),
            velocity: [0.0; 3],
            angular_velocity: [0.0; 3],
        }
    }
}

impl From<CrumpleSoft> for Handle<SoftBody> {
    fn from(soft: CrumpleSoft) -> Self {
        Self::from_bits(soft.id)
    }
}

impl From<SoftEvent> for CrumpleSoftEvent {
    fn from(SoftEvent { kind, soft, user_data, tick }: SoftEvent) -> Self {
        let (kind, probe) = match kind {
            SoftEventKind::Reset => (CRUMPLE_SOFT_EVENT_RESET, 0),
            SoftEventKind::Punctured { probe } => (CRUMPLE_SOFT_EVENT_PUNCTURED, probe),
            SoftEventKind::Withdrawn { probe } => (CRUMPLE_SOFT_EVENT_WITHDRAWN, probe),
        };
        Self { tick, kind, probe, soft: CrumpleSoft { id: soft.to_bits() }, user_data }
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_desc_init(
    desc: *mut CrumpleSoftDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Adds a soft body. It is stepped with `CRUMPLE_STAGE_BODIES`.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_create(
    world: CrumpleWorld,
    desc: *const CrumpleSoftDesc,
    soft: *mut CrumpleSoft,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("soft", soft)?) };
        let asset = SOFT_ASSETS.get(desc.asset.id)?;
        let label = unsafe { read_label(desc.name, desc.user_data, desc.flags) };
        let settings = unsafe { read_sized_or_default("soft.settings", desc.settings) }?;
        let desc = SoftDesc {
            label: label.map_err(|error| error.inside("soft"))?,
            pose: desc.pose.into(),
            velocity: Velocity {
                linear: desc.velocity.into(),
                angular: desc.angular_velocity.into(),
            },
            settings: settings.try_into()?,
        };
        out.set(CrumpleSoft { id: hosted.world.create_soft(&asset, &desc)?.to_bits() });
        Ok(())
    })
}

/// Removes a soft body.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_soft_destroy(world: CrumpleWorld, soft: CrumpleSoft) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.destroy_soft(soft.into()))
}

/// Copies out facts about a soft body. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_get_info(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    info: *mut CrumpleSoftInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let soft = hosted.world.soft(soft.into())?;
        let (asset, effort, [min, max]) = (soft.asset(), soft.effort(), soft.bounds());
        let facts = CrumpleSoftInfo {
            struct_size: size,
            cut_count: soft.cuts(),
            user_data: soft.label().user_data,
            asset_hash: asset.content_hash(),
            anchor: soft.anchor().into(),
            bounds_min: min.into(),
            bounds_max: max.into(),
            node_count: asset.node_count() as u32,
            tet_count: asset.data().tets.len() as u32,
            vertex_count: asset.vertex_count() as u32,
            index_count: asset.indices().len() as u32,
            contact_force: soft.contact_force().into(),
            asleep: soft.is_asleep().into(),
            substep_count: effort.substeps,
            iteration_count: effort.iterations,
            split_count: effort.splits,
            residual: effort.residual,
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Copies out a soft body's settings. `size` is `sizeof(*settings)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_get_settings(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    settings: *mut CrumpleSoftSettings,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let current = *hosted.world.soft(soft.into())?.settings();
        unsafe { write_sized("settings", settings, size, current.into()) }
    })
}

/// Changes a soft body's settings, and wakes it if they differ.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_set_settings(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    settings: *const CrumpleSoftSettings,
) -> CrumpleResult {
    shared(world, |hosted| {
        let settings = unsafe { read_sized("settings", settings) }?.try_into()?;
        hosted.world.soft_mut(soft.into())?.set_settings(&settings)
    })
}

/// Adds up a soft body's motion, volume and energies, in a pass over all its tets. `size` is
/// `sizeof(*totals)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_get_totals(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    totals: *mut CrumpleSoftTotals,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let it = hosted.world.soft(soft.into())?.totals(hosted.world.settings().gravity);
        let sums = CrumpleSoftTotals {
            struct_size: size,
            inverted_count: it.inverted,
            centre: it.centre.into(),
            velocity: it.velocity.into(),
            angular_momentum: it.angular_momentum.into(),
            volume: it.volume,
            kinetic_energy: it.kinetic_energy,
            potential_energy: it.potential_energy,
            elastic_energy: it.elastic_energy,
        };
        unsafe { write_sized("totals", totals, size, sums) }
    })
}

/// Moves a soft body's anchor at once, and all of it along. `mode` is a `CRUMPLE_TELEPORT_*`. After a
/// reset it is still, in its shape at rest and with no plastic strain. Cuts and attachments stay.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_teleport(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    anchor: *const CrumplePose,
    mode: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let anchor = unsafe { read_value("anchor", anchor) }?.into();
        let mut soft = hosted.world.soft_mut(soft.into())?;
        match read_teleport("mode", mode)? {
            Teleport::Keep => soft.teleport(anchor),
            Teleport::Reset => soft.reset(anchor, Velocity::ZERO),
        }
    })
}

/// Shares an impulse of three floats, in N·s, among the nodes within `radius` metres of a point of
/// three doubles, the nearest most. With none so near, the nearest takes it. An infinite radius moves
/// all of the body alike.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_add_impulse(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    impulse: *const f32,
    point: *const f64,
    radius: f32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let impulse: Vec3 = unsafe { read_value("impulse", impulse.cast()) }?;
        let point = unsafe { read_value("point", point.cast()) }?;
        hosted.world.soft_mut(soft.into())?.add_impulse(impulse, point, radius)
    })
}

/// Takes the oldest soft body events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_read_events(
    world: CrumpleWorld,
    events: *mut CrumpleSoftEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        unsafe {
            let slots = Slots::new("events", events, capacity, stride)?;
            slots.drain(hosted.world.soft_events(), Out::new("count", count)?, Out::optional(lost));
        }
        Ok(())
    })
}
