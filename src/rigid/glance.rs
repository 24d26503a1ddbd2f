//! What the passes over all contacts need of a body, packed so that all bodies' stay in the cache.

use glam::Vec3;

use super::Body;

#[derive(Clone, Copy, Debug)]
pub(super) struct Glance {
    pub velocity: Vec3,
    /// How fast its spin can move its surface, in m/s.
    pub swing: f32,
    /// How far its surface moved in the last collision step, and may in this one.
    pub stir: f32,
    pub reach: f32,
    /// Whether its box in the broad phase is new, or the host changed it.
    pub shifted: bool,
    pub disturbed: bool,
    pub active: bool,
    pub jointed: bool,
    pub reports_contacts: bool,
}

impl Glance {
    #[inline]
    pub fn at(body: &Body) -> Self {
        Self {
            velocity: body.velocity().linear,
            swing: body.velocity().angular.length() * body.swing(),
            stir: body.state.stir,
            reach: body.reach,
            shifted: body.state.searching || body.state.disturbed,
            disturbed: body.state.disturbed,
            active: body.is_active(),
            jointed: body.jointed,
            reports_contacts: body.settings().reports_contacts,
        }
    }
}
