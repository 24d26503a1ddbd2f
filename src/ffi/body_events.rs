//! Contact and body events.

use super::call::exclusive;
use super::memory::{Out, Slots, growable};
use super::{CrumpleBody, CrumpleResult, CrumpleWorld};
use crate::rigid::{BodyEvent, BodyEventKind, ContactEvent, ContactEventKind};

/// A contact event's kind: two bodies began to touch.
pub const CRUMPLE_CONTACT_EVENT_BEGIN: u32 = 1;
/// They parted.
pub const CRUMPLE_CONTACT_EVENT_END: u32 = 2;
/// The second body entered the first, which is a sensor.
pub const CRUMPLE_CONTACT_EVENT_ENTER: u32 = 3;
/// It left.
pub const CRUMPLE_CONTACT_EVENT_EXIT: u32 = 4;

/// Two bodies began or ceased to touch. When they part, all is zero but `tick`, `kind`, `bodies`
/// and `user_data`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleContactEvent {
    /// The world's tick after the step.
    pub tick: u64,
    /// A `CRUMPLE_CONTACT_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// All that they pushed each other apart with as they met, in N·s.
    pub impulse: f32,
    /// A sensor comes first. Either may since have been destroyed.
    pub bodies: [CrumpleBody; 2],
    /// Each body's.
    pub user_data: [u64; 2],
    /// Where they met hardest, in world space.
    pub point: [f64; 3],
    /// Unit, from the first body to the second.
    pub normal: [f32; 3],
    /// How fast they were closing, in m/s.
    pub speed: f32,
    /// The child or triangle of each shape.
    pub parts: [u32; 2],
    /// The `user_id` of each part's material.
    pub material_ids: [u32; 2],
    /// Each material's friction.
    pub frictions: [f32; 2],
    /// Each material's restitution.
    pub restitutions: [f32; 2],
}

/// A body event's kind: it blew up or left the world's range, and was stopped where it last was.
pub const CRUMPLE_BODY_EVENT_PARKED: u32 = 1;

/// Something that happened to a body.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBodyEvent {
    /// The world's tick after the step.
    pub tick: u64,
    /// A `CRUMPLE_BODY_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// Always 0.
    pub reserved: u32,
    /// It may since have been destroyed.
    pub body: CrumpleBody,
    /// The body's.
    pub user_data: u64,
}

growable!(CrumpleContactEvent, CrumpleBodyEvent);

impl From<ContactEvent> for CrumpleContactEvent {
    fn from(event: ContactEvent) -> Self {
        let (kind, touching) = match event.kind {
            ContactEventKind::Begin => (CRUMPLE_CONTACT_EVENT_BEGIN, true),
            ContactEventKind::End => (CRUMPLE_CONTACT_EVENT_END, false),
            ContactEventKind::Enter => (CRUMPLE_CONTACT_EVENT_ENTER, true),
            ContactEventKind::Exit => (CRUMPLE_CONTACT_EVENT_EXIT, false),
        };
        let ContactEvent { tick, user_data, materials, .. } = event;
        let bodies = event.bodies.map(CrumpleBody::from);
        let pair = Self { tick, kind, bodies, user_data, ..Self::default() };
        if !touching {
            return pair;
        }
        Self {
            point: event.point.into(),
            normal: event.normal.into(),
            impulse: event.impulse,
            speed: event.speed,
            parts: event.parts,
            material_ids: materials.map(|material| material.user_id),
            frictions: materials.map(|material| material.friction),
            restitutions: materials.map(|material| material.restitution),
            ..pair
        }
    }
}

impl From<BodyEvent> for CrumpleBodyEvent {
    fn from(BodyEvent { kind, tick, body, user_data }: BodyEvent) -> Self {
        let kind = match kind {
            BodyEventKind::Parked => CRUMPLE_BODY_EVENT_PARKED,
        };
        Self { tick, kind, reserved: 0, body: body.into(), user_data }
    }
}

/// Takes the oldest contact events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_contact_read_events(
    world: CrumpleWorld,
    events: *mut CrumpleContactEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let slots = Slots::new("events", events, capacity, stride)?;
        slots.drain(hosted.world.contact_events(), Out::new("count", count)?, Out::optional(lost));
        Ok(())
    })
}

/// Takes the oldest body events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_read_events(
    world: CrumpleWorld,
    events: *mut CrumpleBodyEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let slots = Slots::new("events", events, capacity, stride)?;
        slots.drain(hosted.world.body_events(), Out::new("count", count)?, Out::optional(lost));
        Ok(())
    })
}
