//! Cloth instances.

use std::ffi::c_char;
use std::ptr::null;

use super::call::{call, exclusive, shared};
use super::deform::{read_collider_sets, read_teleport, write_collider_sets};
use super::memory::{
    Elements, Out, Slots, growable, read_label, read_sized, read_sized_or_default, read_value,
    write_sized,
};
use super::registry::CLOTH_ASSETS;
use super::view::{Content, View};
use super::{
    CrumpleClothAsset, CrumpleClothSettings, CrumpleColliderSet, CrumpleOutput, CrumplePose,
    CrumpleResult, CrumpleWorld,
};
use crate::cloth::{Cloth, ClothDesc, ClothEvent, ClothEventKind, MAX_COLLIDER_SETS};
use crate::error::{Result, check_range};
use crate::{Asset, Handle, Pose};

/// An instance of a cloth asset, in a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleCloth {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// How a cloth starts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleClothDesc {
    /// Set by `crumple_cloth_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_OBJECT_*`. Default none.
    pub flags: u32,
    /// Carried by its events.
    pub user_data: u64,
    /// Shown in captures and logs: up to 1024 bytes of UTF-8, or null.
    pub name: *const c_char,
    /// Null for the defaults.
    pub settings: *const CrumpleClothSettings,
    /// What it is an instance of. Must be set.
    pub asset: CrumpleClothAsset,
    /// Where the asset's frame is. The cloth starts there, at rest. Default the identity.
    pub anchor: CrumplePose,
    /// What it collides with. Null handles are skipped.
    pub collider_sets: [CrumpleColliderSet; 8],
}

/// Facts about a cloth, as its last step left it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleClothInfo {
    /// Set by `crumple_cloth_get_info`.
    pub struct_size: u32,
    /// The elements that a read writes. Tears add to them.
    pub vertex_count: u32,
    /// As it was created with.
    pub user_data: u64,
    /// The content hash of its asset.
    pub asset_hash: u64,
    /// The anchor last set.
    pub anchor: CrumplePose,
    /// The lowest corner of the box around it, in world space.
    pub bounds_min: [f64; 3],
    /// The highest corner.
    pub bounds_max: [f64; 3],
    /// In kg.
    pub mass: f32,
    /// The speed of its fastest free particle, in m/s.
    pub max_speed: f32,
    /// 1 if it is resting at no cost, or else 0.
    pub asleep: u32,
    /// Three for each triangle of its mesh. Tears do not change it.
    pub index_count: u32,
}

/// Where one cloth's anchor is at the end of the next step. It moves there smoothly, carrying the
/// pins and the centres of the maximum distances.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleClothAnchor {
    /// The cloth to move.
    pub cloth: CrumpleCloth,
    /// In world space.
    pub pose: CrumplePose,
}

/// Where to write one cloth's vertices, in the order of its render mesh. Each view is
/// empty, or has room for all of them.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleClothRead {
    /// The cloth to read.
    pub cloth: CrumpleCloth,
    /// In world space, before the view's transform.
    pub positions: CrumpleOutput,
    /// Unit: as they were cooked, or else smooth across seams and on the side that each vertex's
    /// triangles face.
    pub normals: CrumpleOutput,
    /// Unit: as they were cooked, or else any that are square to the normals. In a normal's formats.
    pub tangents: CrumpleOutput,
}

/// A teleport's mode: the cloth goes along, with its shape and motion.
pub const CRUMPLE_TELEPORT_KEEP: u32 = 0;
/// The cloth starts again, at rest in its animated pose.
pub const CRUMPLE_TELEPORT_RESET: u32 = 1;

/// A cloth event's kind: it blew up, and was put back at rest on its anchor.
pub const CRUMPLE_CLOTH_EVENT_RESET: u32 = 1;
/// It tore. Its reads may now have more vertices: ask for its info, and read its mesh again.
pub const CRUMPLE_CLOTH_EVENT_TORN: u32 = 2;

/// Something that happened to a cloth.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleClothEvent {
    /// The world's tick after the step.
    pub tick: u64,
    /// A `CRUMPLE_CLOTH_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// Always 0.
    pub reserved: u32,
    /// It may since have been destroyed.
    pub cloth: CrumpleCloth,
    /// The cloth's.
    pub user_data: u64,
    /// Where it tore, or else its anchor.
    pub position: [f64; 3],
}

growable!(
    CrumpleClothDesc,
    CrumpleClothInfo,
    CrumpleClothAnchor,
    CrumpleClothRead,
    CrumpleClothEvent
);

impl Default for CrumpleClothDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            user_data: 0,
            name: null(),
            settings: null(),
            asset: CrumpleClothAsset::default(),
            anchor: CrumplePose::default(),
            collider_sets: [CrumpleColliderSet::default(); MAX_COLLIDER_SETS],
        }
    }
}

impl From<CrumpleCloth> for Handle<Cloth> {
    fn from(cloth: CrumpleCloth) -> Self {
        Self::from_bits(cloth.id)
    }
}

impl From<ClothEvent> for CrumpleClothEvent {
    fn from(ClothEvent { kind, cloth, user_data, tick, position }: ClothEvent) -> Self {
        let kind = match kind {
            ClothEventKind::Reset => CRUMPLE_CLOTH_EVENT_RESET,
            ClothEventKind::Torn => CRUMPLE_CLOTH_EVENT_TORN,
        };
        let cloth = CrumpleCloth { id: cloth.to_bits() };
        Self { tick, kind, reserved: 0, cloth, user_data, position: position.into() }
    }
}

impl CrumpleClothRead {
    unsafe fn views(&self, cloth: &Cloth) -> Result<[View; 3]> {
        let view = |name, output, content| {
            let view = unsafe { View::output(name, output, content) }?;
            view.check_room(name, cloth.asset().vertex_count()).map(|()| view)
        };
        Ok([
            view("positions", &self.positions, Content::Positions)?,
            view("normals", &self.normals, Content::Normals)?,
            view("tangents", &self.tangents, Content::Normals)?,
        ])
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_desc_init(
    desc: *mut CrumpleClothDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Adds a cloth. Instances of one asset share lanes when they agree on `substep_rate`, and on which
/// features they use.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_create(
    world: CrumpleWorld,
    desc: *const CrumpleClothDesc,
    cloth: *mut CrumpleCloth,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("cloth", cloth)?) };
        let asset = CLOTH_ASSETS.get(desc.asset.id)?;
        let label = unsafe { read_label(desc.name, desc.user_data, desc.flags) };
        let sets = desc.collider_sets.into_iter().filter(|set| set.id != 0);
        let desc = ClothDesc {
            label: label.map_err(|error| error.inside("cloth"))?,
            anchor: desc.anchor.into(),
            settings: unsafe { read_sized_or_default("cloth.settings", desc.settings) }?
                .try_into()?,
            collider_sets: sets.map(Handle::from).collect(),
        };
        out.set(CrumpleCloth { id: hosted.world.create_cloth(&asset, &desc)?.to_bits() });
        Ok(())
    })
}

/// Removes a cloth.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_cloth_destroy(world: CrumpleWorld, cloth: CrumpleCloth) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.destroy_cloth(cloth.into()))
}

/// Copies out facts about a cloth. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_get_info(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    info: *mut CrumpleClothInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let cloth = hosted.world.cloth(cloth.into())?;
        let (surface, settings) = (cloth.surface(1.0)?, cloth.settings());
        let (origin, bounds) = (surface.origin(), surface.bounds());
        let facts = CrumpleClothInfo {
            struct_size: size,
            vertex_count: cloth.asset().vertex_count() as u32,
            user_data: cloth.label().user_data,
            asset_hash: cloth.whole_asset().content_hash(),
            anchor: cloth.anchor().into(),
            bounds_min: (origin + bounds.min.as_dvec3()).into(),
            bounds_max: (origin + bounds.max.as_dvec3()).into(),
            mass: cloth.asset().data().area() * settings.density * settings.scale * settings.scale,
            max_speed: cloth.max_speed(),
            asleep: cloth.is_asleep().into(),
            index_count: cloth.asset().data().render_triangles().as_flattened().len() as u32,
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Copies out a cloth's settings. `size` is `sizeof(*settings)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_get_settings(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    settings: *mut CrumpleClothSettings,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let current = *hosted.world.cloth(cloth.into())?.settings();
        unsafe { write_sized("settings", settings, size, current.into()) }
    })
}

/// Changes a cloth's settings, from the next step.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_set_settings(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    settings: *const CrumpleClothSettings,
) -> CrumpleResult {
    shared(world, |hosted| {
        let settings = unsafe { read_sized("settings", settings) }?.try_into()?;
        hosted.world.cloth_mut(cloth.into())?.set_settings(&settings)
    })
}

/// Replaces what a cloth collides with, by up to 8 sets. Null handles are skipped.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_set_collider_sets(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    sets: *const CrumpleColliderSet,
    count: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        hosted
            .world
            .set_cloth_collider_sets(cloth.into(), &unsafe { read_collider_sets(sets, count) }?)
    })
}

/// Writes up to `capacity` of the sets that a cloth was given. `count` gets the number that there are.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_get_collider_sets(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    sets: *mut CrumpleColliderSet,
    capacity: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let cloth = hosted.world.cloth(cloth.into())?;
        unsafe { write_collider_sets(cloth.collider_sets(), sets, capacity, count) }
    })
}

/// Sets many anchors, or none if any is invalid. `stride` is `sizeof(*anchors)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_set_anchors(
    world: CrumpleWorld,
    anchors: *const CrumpleClothAnchor,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut anchors = unsafe { Elements::new("anchors", anchors, count, stride) }?;
        anchors.check_each("anchors", |anchor| {
            hosted.world.cloth(anchor.cloth.into())?;
            Pose::from(anchor.pose).checked("pose").map(drop)
        })?;
        anchors.try_for_each(|anchor| {
            hosted.world.cloth_mut(anchor.cloth.into())?.set_anchor(anchor.pose.into())
        })
    })
}

/// Moves a cloth's anchor at once, without the cloth feeling it. `mode` is a `CRUMPLE_TELEPORT_*`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_teleport(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    anchor: *const CrumplePose,
    mode: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let anchor = unsafe { read_value("anchor", anchor) }?;
        let mode = read_teleport("mode", mode)?;
        hosted.world.cloth_mut(cloth.into())?.teleport(anchor.into(), mode)
    })
}

/// Writes many cloths into the caller's vertex buffers, or none if any read is invalid. `stride` is
/// `sizeof(*reads)`. A `blend` of 1 gives the last step, 0 the one before, and others lie between.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_read(
    world: CrumpleWorld,
    reads: *const CrumpleClothRead,
    count: u32,
    stride: u32,
    blend: f32,
) -> CrumpleResult {
    shared(world, |hosted| {
        check_range("blend", blend, 0.0..=1.0)?;
        let mut reads = unsafe { Elements::new("reads", reads, count, stride) }?;
        reads.check_each("reads", |read| {
            unsafe { read.views(&*hosted.world.cloth(read.cloth.into())?) }.map(drop)
        })?;
        reads.try_for_each(|read| {
            let cloth = hosted.world.cloth(read.cloth.into())?;
            let (surface, [positions, normals, tangents]) =
                (cloth.surface(blend)?, unsafe { read.views(&cloth) }?);
            positions.write_positions(surface.origin(), surface.offsets());
            if normals.count > 0 {
                normals.write_directions(false, surface.normals());
            }
            if tangents.count > 0 {
                tangents.write_directions(true, surface.tangents());
            }
            Ok(())
        })
    })
}

/// Takes the oldest cloth events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_read_events(
    world: CrumpleWorld,
    events: *mut CrumpleClothEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let slots = Slots::new("events", events, capacity, stride)?;
        slots.drain(hosted.world.cloth_events(), Out::new("count", count)?, Out::optional(lost));
        Ok(())
    })
}
