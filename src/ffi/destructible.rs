//! Destructibles: creating, changing and saving them.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use super::body::read_velocity;
use super::call::{call, exclusive, shared};
use super::memory::{
    Out, growable, read_bytes, read_label, read_sized, read_sized_or_default, read_switch,
    write_bytes, write_sized,
};
use super::registry::DESTRUCTIBLE_ASSETS;
use super::{
    CrumpleBodySettings, CrumpleDestructibleAsset, CrumpleDestructibleSettings, CrumplePose,
    CrumpleResult, CrumpleWorld,
};
use crate::destruction::{Destructible, DestructibleDesc};
use crate::error::Result;
use crate::{Asset, Handle};

/// An instance of a destructible asset, in a world. It starts as one piece, whose number is 0. A piece
/// that splits is gone, and each of its islands is a piece with a new number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleDestructible {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// How a destructible starts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleDestructibleDesc {
    /// Set by `crumple_destructible_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_OBJECT_*`, but a destructible cannot be cosmetic. Default none.
    pub flags: u32,
    /// Carried by its events, and by its bodies.
    pub user_data: u64,
    /// What it is an instance of. Must be set.
    pub asset: CrumpleDestructibleAsset,
    /// Where the asset's frame is. Default the identity.
    pub pose: CrumplePose,
    /// Shown in captures and logs: up to 1024 bytes of UTF-8, or null.
    pub name: *const c_char,
    /// How it breaks. Null for the defaults.
    pub settings: *const CrumpleDestructibleSettings,
    /// Of its body; a piece takes those of the one that it broke from. Null for the defaults, but with
    /// `reports_contacts` at 0.
    pub body_settings: *const CrumpleBodySettings,
    /// Must be null.
    pub reserved: *const c_void,
    /// Of its centre of mass, in m/s within ±1e4. It is unused if it is anchored. Default zero.
    pub velocity: [f32; 3],
    /// In rad/s within ±1000. Default zero.
    pub angular_velocity: [f32; 3],
    /// 1 has the asset's bonds to the world hold; 0 does not. Default 1.
    pub anchored: u32,
    /// 1 leaves it to the host to make the pieces' bodies and report their impacts; 0 makes them
    /// here. Default 0.
    pub hosted: u32,
}

/// Facts about a destructible.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleDestructibleInfo {
    /// Set by `crumple_destructible_get_info`.
    pub struct_size: u32,
    /// How many pieces it is in.
    pub piece_count: u32,
    /// As it was created with.
    pub user_data: u64,
    /// The content hash of its asset.
    pub asset_hash: u64,
    /// How many chunks show it.
    pub visible_chunk_count: u32,
    /// How many bonds no longer hold.
    pub broken_bond_count: u32,
    /// As it was created with.
    pub hosted: u32,
    /// 1 if stress is on and has caught up with the last change, or else 0.
    pub stress_solved: u32,
}

growable!(CrumpleDestructibleDesc, CrumpleDestructibleInfo);

impl Default for CrumpleDestructibleDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            user_data: 0,
            asset: CrumpleDestructibleAsset::default(),
            pose: CrumplePose::default(),
            name: null(),
            settings: null(),
            body_settings: null(),
            reserved: null(),
            velocity: [0.0; 3],
            angular_velocity: [0.0; 3],
            anchored: 1,
            hosted: 0,
        }
    }
}

impl From<CrumpleDestructible> for Handle<Destructible> {
    fn from(destructible: CrumpleDestructible) -> Self {
        Self::from_bits(destructible.id)
    }
}

impl From<Handle<Destructible>> for CrumpleDestructible {
    fn from(handle: Handle<Destructible>) -> Self {
        Self { id: handle.to_bits() }
    }
}

impl CrumpleDestructibleDesc {
    unsafe fn read(&self) -> Result<DestructibleDesc> {
        let own = || -> Result<DestructibleDesc> {
            crate::error::ensure!(
                self.reserved.is_null(),
                InvalidArgument,
                "reserved must be null"
            );
            Ok(DestructibleDesc {
                label: unsafe { read_label(self.name, self.user_data, self.flags) }?,
                pose: self.pose.into(),
                velocity: read_velocity(self.velocity, self.angular_velocity),
                anchored: read_switch("anchored", self.anchored)?,
                hosted: read_switch("hosted", self.hosted)?,
                ..Default::default()
            })
        };
        let mut desc = own().map_err(|error| error.inside("destructible"))?;
        desc.settings =
            unsafe { read_sized_or_default("destructible.settings", self.settings) }?.try_into()?;
        if !self.body_settings.is_null() {
            desc.body = unsafe { read_sized("destructible.body_settings", self.body_settings) }?
                .try_into()?;
        }
        Ok(desc)
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_desc_init(
    desc: *mut CrumpleDestructibleDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Adds a destructible, and takes the memory that breaking it will need.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_create(
    world: CrumpleWorld,
    desc: *const CrumpleDestructibleDesc,
    destructible: *mut CrumpleDestructible,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let (desc, out) = (read_sized("desc", desc)?, Out::new("destructible", destructible)?);
        let asset = DESTRUCTIBLE_ASSETS.get(desc.asset.id)?;
        out.set(hosted.world.create_destructible(&asset, &desc.read()?)?.into());
        Ok(())
    })
}

/// Removes a destructible, with all its pieces and their bodies. That makes no events.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_destructible_destroy(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.destroy_destructible(destructible.into()))
}

/// Copies out facts about a destructible. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_get_info(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    info: *mut CrumpleDestructibleInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let object = hosted.world.destructible(destructible.into())?;
        let facts = CrumpleDestructibleInfo {
            struct_size: size,
            piece_count: object.pieces().len() as u32,
            user_data: object.label().user_data,
            asset_hash: object.asset().content_hash(),
            visible_chunk_count: object.pieces().map(|piece| piece.chunks().len() as u32).sum(),
            broken_bond_count: object.bond_health().iter().filter(|&&left| left == 0.0).count()
                as u32,
            hosted: object.is_hosted().into(),
            stress_solved: object.is_stress_solved().into(),
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Copies out how it breaks. `size` is `sizeof(*settings)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_get_settings(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    settings: *mut CrumpleDestructibleSettings,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let own = *hosted.world.destructible(destructible.into())?.settings();
        unsafe { write_sized("settings", settings, size, own.into()) }
    })
}

/// Changes how it breaks. Turning stress off forgets its loads.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_set_settings(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    settings: *const CrumpleDestructibleSettings,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let settings = unsafe { read_sized("settings", settings) }?.try_into()?;
        hosted.world.destructible_mut(destructible.into())?.set_settings(&settings)
    })
}

/// Swaps in another fracture of the same object, such as one made around an impact. It must still be
/// in one piece. That piece gets a new number, and keeps its body, pose and velocity.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_destructible_set_asset(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    asset: CrumpleDestructibleAsset,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        hosted
            .world
            .destructible_mut(destructible.into())?
            .set_asset(&DESTRUCTIBLE_ASSETS.get(asset.id)?)
    })
}

/// Writes its bonds' health and its pieces' places: a bit for each bond, and about 30 bytes for each
/// piece that has come to rest elsewhere. `size` is as in `crumple_cloth_asset_save`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_save_damage(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut bytes = Vec::new();
        hosted.world.destructible(destructible.into())?.save_damage(&mut bytes);
        unsafe { write_bytes(&bytes, buffer, capacity, size) }
    })
}

/// Takes the damage that was saved of an instance of the same asset, about the place where this one
/// was created. All its pieces are removed, and new ones are born.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_load_damage(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    bytes: *const c_void,
    size: u64,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let bytes = unsafe { read_bytes("bytes", bytes, size) }?;
        hosted.world.destructible_mut(destructible.into())?.load_damage(bytes)
    })
}
