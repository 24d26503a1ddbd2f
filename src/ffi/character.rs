//! Character controllers.

use std::ffi::c_char;
use std::ptr::null;

use super::call::{call, exclusive, shared};
use super::memory::{
    Out, Slots, growable, read_label, read_sized, read_sized_or_default, write_sized,
};
use super::query::write_owner;
use super::registry::SHAPES;
use super::{
    CrumpleBody, CrumpleCharacterSettings, CrumplePose, CrumpleResult, CrumpleShape, CrumpleWorld,
};
use crate::character::{Character, CharacterDesc, CharacterEvent, CharacterEventKind};
use crate::{Asset, Handle};

/// A convex shape that goes where it is told, as far as the world's bodies and the host's scene
/// allow. Its pose is that of its feet: the bottom of its skin, which on level ground is on the
/// ground. Its up is the y of its rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleCharacter {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// How a character starts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleCharacterDesc {
    /// Set by `crumple_character_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_OBJECT_*`. A cosmetic character is blocked by all, and noticed by nothing.
    /// Default none.
    pub flags: u32,
    /// Carried by its events and reads, and by hits on it.
    pub user_data: u64,
    /// Shown in captures and logs: up to 1024 bytes of UTF-8, or null.
    pub name: *const c_char,
    /// Null for the defaults.
    pub settings: *const CrumpleCharacterSettings,
    /// A capsule, box, sphere, cylinder or hull, whose y is up. Must be set.
    pub shape: CrumpleShape,
    /// Where its feet are. Default the identity.
    pub pose: CrumplePose,
}

/// Facts about a character. What its last move did is in its `CrumpleCharacterState`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleCharacterInfo {
    /// Set by `crumple_character_get_info`.
    pub struct_size: u32,
    /// The y of its rotation.
    pub up: [f32; 3],
    /// As it was created with.
    pub user_data: u64,
    /// The content hash of its shape.
    pub shape_hash: u64,
    /// Where its shape's frame is.
    pub shape_pose: CrumplePose,
    /// The kinematic body by which queries, sensors and other bodies know it, or null if it is
    /// cosmetic. That has the character's user data. Only the character can destroy it or change its
    /// kind or shape, and each move puts it in its place.
    pub body: CrumpleBody,
    /// The `CRUMPLE_HIT_*` of what is crushing it, which is `_NONE` if nothing is.
    pub crusher_kind: u32,
    /// Always 0.
    pub reserved: u32,
    /// That body, or else null.
    pub crusher_body: CrumpleBody,
    /// That body's user data, or the host's id.
    pub crusher_user_data: u64,
}

/// A character event's kind: something came through its skin, and it has nowhere to go.
pub const CRUMPLE_CHARACTER_EVENT_CRUSHED: u32 = 1;

/// Something that happened to a character.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleCharacterEvent {
    /// The world's tick at the time.
    pub tick: u64,
    /// A `CRUMPLE_CHARACTER_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// The `CRUMPLE_HIT_*` of what did it.
    pub other_kind: u32,
    /// It may since have been destroyed.
    pub character: CrumpleCharacter,
    /// The character's.
    pub user_data: u64,
    /// The body that did it, or null for a thing of the host's.
    pub other_body: CrumpleBody,
    /// That body's user data, or the host's id.
    pub other_user_data: u64,
}

growable!(CrumpleCharacterDesc, CrumpleCharacterInfo, CrumpleCharacterEvent);

impl Default for CrumpleCharacterDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            user_data: 0,
            name: null(),
            settings: null(),
            shape: CrumpleShape::default(),
            pose: CrumplePose::default(),
        }
    }
}

impl From<CrumpleCharacter> for Handle<Character> {
    fn from(character: CrumpleCharacter) -> Self {
        Self::from_bits(character.id)
    }
}

impl From<Handle<Character>> for CrumpleCharacter {
    fn from(character: Handle<Character>) -> Self {
        Self { id: character.to_bits() }
    }
}

impl From<CharacterEvent> for CrumpleCharacterEvent {
    fn from(event: CharacterEvent) -> Self {
        let CharacterEvent { tick, user_data, other_user_data, .. } = event;
        let kind = match event.kind {
            CharacterEventKind::Crushed => CRUMPLE_CHARACTER_EVENT_CRUSHED,
        };
        let (character, (other_kind, other_body)) =
            (event.character.into(), write_owner(event.other));
        Self { tick, kind, other_kind, character, user_data, other_body, other_user_data }
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_desc_init(
    desc: *mut CrumpleCharacterDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Adds a character. It finds its ground, and gets out of what it is in, in its first move.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_create(
    world: CrumpleWorld,
    desc: *const CrumpleCharacterDesc,
    character: *mut CrumpleCharacter,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("character", character)?) };
        let shape = SHAPES.get(desc.shape.id)?;
        let label = unsafe { read_label(desc.name, desc.user_data, desc.flags) };
        let desc = CharacterDesc {
            label: label.map_err(|error| error.inside("character"))?,
            pose: desc.pose.into(),
            settings: unsafe { read_sized_or_default("character.settings", desc.settings) }?
                .try_into()?,
        };
        out.set(hosted.world.create_character(&shape, &desc)?.into());
        Ok(())
    })
}

/// Removes a character and its body.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_character_destroy(
    world: CrumpleWorld,
    character: CrumpleCharacter,
) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.destroy_character(character.into()))
}

/// Copies out facts about a character. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_get_info(
    world: CrumpleWorld,
    character: CrumpleCharacter,
    info: *mut CrumpleCharacterInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let character = hosted.world.character(character.into())?;
        let crusher = character.crusher().map(|(owner, user_data)| (write_owner(owner), user_data));
        let ((crusher_kind, crusher_body), crusher_user_data) = crusher.unwrap_or_default();
        let facts = CrumpleCharacterInfo {
            struct_size: size,
            up: character.up().into(),
            user_data: character.label().user_data,
            shape_hash: character.shape().content_hash(),
            shape_pose: character.shape_pose().into(),
            body: character.body().map(Into::into).unwrap_or_default(),
            crusher_kind,
            reserved: 0,
            crusher_body,
            crusher_user_data,
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Copies out a character's settings. `size` is `sizeof(*settings)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_get_settings(
    world: CrumpleWorld,
    character: CrumpleCharacter,
    settings: *mut CrumpleCharacterSettings,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let current = *hosted.world.character(character.into())?.settings();
        unsafe { write_sized("settings", settings, size, current.into()) }
    })
}

/// Changes a character's settings.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_set_settings(
    world: CrumpleWorld,
    character: CrumpleCharacter,
    settings: *const CrumpleCharacterSettings,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let settings = unsafe { read_sized("settings", settings) }?.try_into()?;
        hosted.world.set_character_settings(character.into(), &settings)
    })
}

/// Gives a character another shape if there is room for it, as to crouch or stand. `resized` gets 1
/// if there was, or else 0, which is no error. `pivot` is the share of its height that stays where
/// it is: from 0 for its feet to 1 for its head.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_resize(
    world: CrumpleWorld,
    character: CrumpleCharacter,
    shape: CrumpleShape,
    pivot: f32,
    resized: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (out, shape) = (unsafe { Out::new("resized", resized) }?, SHAPES.get(shape.id)?);
        out.set(hosted.world.resize_character(character.into(), &shape, pivot)?.into());
        Ok(())
    })
}

/// Makes a new handle to a character's shape, which is the caller's to destroy. Nothing is copied.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_from_character(
    world: CrumpleWorld,
    character: CrumpleCharacter,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    shared(world, |hosted| {
        let out = unsafe { Out::new("shape", shape) }?;
        let id = SHAPES.insert(hosted.world.character(character.into())?.shape().clone())?;
        out.set(CrumpleShape { id });
        Ok(())
    })
}

/// Takes the oldest character events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_read_events(
    world: CrumpleWorld,
    events: *mut CrumpleCharacterEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let slots = Slots::new("events", events, capacity, stride)?;
        slots.drain(
            hosted.world.character_events(),
            Out::new("count", count)?,
            Out::optional(lost),
        );
        Ok(())
    })
}
