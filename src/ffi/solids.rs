//! Boxes, hulls, meshes and fields in collider sets.

use super::call::shared;
use super::memory::{Elements, Out, Slots, check_flags, growable};
use super::registry::{FIELDS, SHAPES};
use super::{
    CRUMPLE_WRITE_TELEPORT, CrumpleColliderSet, CrumpleField, CrumplePose, CrumpleResult,
    CrumpleShape, CrumpleWorld,
};
use crate::error::{Result, check_limit, error};
use crate::{ColliderSet, Form, MAX_COLLIDERS, Solid};

/// A rigid collider of any form. Give `shape` or `field`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSolid {
    /// Any shape, or null.
    pub shape: CrumpleShape,
    /// Or null.
    pub field: CrumpleField,
    /// In world space.
    pub pose: CrumplePose,
}

/// A solid as it was last written.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSolidState {
    /// The content hash of its shape or field.
    pub content_hash: u64,
    /// In world space.
    pub pose: CrumplePose,
}

growable!(CrumpleSolid, CrumpleSolidState);

impl CrumpleSolid {
    fn find(&self) -> Result<Solid> {
        let form = match (self.shape.id, self.field.id) {
            (shape @ 1.., 0) => Form::Shape(SHAPES.get(shape)?),
            (0, field @ 1..) => Form::Field(FIELDS.get(field)?),
            _ => return Err(error!(InvalidArgument, "shape or field must be set, and not both")),
        };
        Ok(Solid { form, pose: self.pose.into() })
    }
}

/// Says where a set's solids, up to 4096, are at the end of the next step. Each moves there smoothly if
/// the one that had its index was of the same form. Cloth meets them, and bone chains do not. `stride`
/// is `sizeof(*solids)`, and `flags` are bits of `CRUMPLE_WRITE_*`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_collider_set_write_solids(
    world: CrumpleWorld,
    set: CrumpleColliderSet,
    solids: *const CrumpleSolid,
    count: u32,
    stride: u32,
    flags: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        check_flags("flags", flags, CRUMPLE_WRITE_TELEPORT)?;
        check_limit("solids", count as usize, MAX_COLLIDERS)?;
        let given = unsafe { Elements::new("solids", solids, count, stride) }?;
        given.check_each("solids", |solid| solid.find().map(drop))?;
        let write = if flags == 0 { ColliderSet::set_solids } else { ColliderSet::teleport_solids };
        write(
            &mut *hosted.world.collider_set_mut(set.into())?,
            given.filter_map(|solid| solid.find().ok()),
        )
    })
}

/// Writes up to `capacity` of the solids last written to a set. `stride` is `sizeof(*solids)`, and
/// `count` gets the number that there are.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_collider_set_read_solids(
    world: CrumpleWorld,
    set: CrumpleColliderSet,
    solids: *mut CrumpleSolidState,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let slots = Slots::new("solids", solids, capacity, stride)?;
        let state = |solid: &Solid| CrumpleSolidState {
            content_hash: solid.form.content_hash(),
            pose: solid.pose.into(),
        };
        slots.list(
            hosted.world.collider_set(set.into())?.solids().map(state),
            Out::new("count", count)?,
        );
        Ok(())
    })
}
