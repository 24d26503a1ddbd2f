//! Where objects may be by the end of the next step: what a host must mirror around.

use glam::DVec3;

use super::World;
use crate::debug::System;
use crate::error::{Result, check_range};
use crate::rigid::BodyKind;

/// As long as a step can be, in seconds.
const MAX_DT: f32 = 10.0;

/// A box around all that one object may reach.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweptBounds {
    /// What kind of object it is.
    pub system: System,
    /// The bits of its handle.
    pub object: u64,
    /// The object's.
    pub user_data: u64,
    /// Whether it is asleep.
    pub asleep: bool,
    /// The lowest corner, in world space.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl World {
    /// A box for each dynamic body, each cloth, each soft body and each simulated piece of a ragdoll or a
    /// destructible, around all that it may reach in `dt` seconds.
    /// `systems` is a mask of [`System::bit`].
    pub fn swept_bounds(&self, systems: u32, dt: f32) -> Result<impl Iterator<Item = SweptBounds>> {
        check_range("dt", dt, 0.0..=MAX_DT)?;
        let gravity = self.state.settings.gravity;
        let wanted = move |system: System| systems & system.bit() != 0;

        // What is anchored counts too: the host's bodies must be mirrored to hit it.
        let bodies = self
            .bodies()
            .filter(|(_, body)| body.kind() == BodyKind::Dynamic || body.fragment().is_some());
        let bodies = bodies.filter_map(move |(handle, body)| {
            let (system, object) = match body.fragment() {
                Some(fragment) => (System::Destruction, fragment.object),
                None => {
                    body.membership().is_none().then_some((System::Bodies, handle.to_bits()))?
                }
            };
            let bounds = wanted(system).then(|| body.swept_bounds(dt, gravity))?;
            Some(SweptBounds {
                system,
                object,
                user_data: body.label().user_data,
                asleep: body.is_asleep() || body.kind() == BodyKind::Static,
                min: bounds.min.as_dvec3(),
                max: bounds.max.as_dvec3(),
            })
        });
        let cloths = self.cloth.cloths.iter().take_while(move |_| wanted(System::Cloth));
        let cloths = cloths.map(move |(handle, cloth)| {
            let cloth = cloth.read_recursive();
            let [min, max] = cloth.swept_bounds(dt, gravity);
            let (object, user_data, asleep) =
                (handle.to_bits(), cloth.label().user_data, cloth.is_asleep());
            SweptBounds { system: System::Cloth, object, user_data, asleep, min, max }
        });
        let ragdolls = self.ragdolls().take_while(move |_| wanted(System::Ragdolls));
        let ragdolls = ragdolls.filter_map(|handle| Some((handle, self.ragdoll(handle).ok()?)));
        let ragdolls = ragdolls.flat_map(move |(handle, ragdoll)| {
            let (system, object) = (System::Ragdolls, handle.to_bits());
            (0..ragdoll.asset().data().bodies.len()).filter_map(move |top| {
                let (bounds, asleep) = ragdoll.swept_piece(top, dt)?;
                let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
                let user_data = ragdoll.label().user_data;
                Some(SweptBounds { system, object, user_data, asleep, min, max })
            })
        });
        let softs = self.soft.softs.iter().take_while(move |_| wanted(System::SoftBodies));
        let softs = softs.map(move |(handle, soft)| {
            let soft = soft.read_recursive();
            let [min, max] = soft.swept_bounds(dt, gravity);
            let (object, user_data, asleep) =
                (handle.to_bits(), soft.label().user_data, soft.is_asleep());
            SweptBounds { system: System::SoftBodies, object, user_data, asleep, min, max }
        });
        Ok(bodies.chain(cloths).chain(ragdolls).chain(softs))
    }
}
