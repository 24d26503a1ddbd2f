//! Actuators inside the solver.

use super::Members;
use crate::rigid::{Port, Velocity};

/// Tells ports how their bodies are moving. `slots` are those of the bodies in the table.
///
/// # Safety
/// No thread may be writing a body.
pub(super) unsafe fn read(ports: &mut [Port], slots: &[u32], members: Members<'_>) {
    for port in ports {
        let slot = slots[port.body as usize] as usize;
        // SAFETY: the caller rules out writes.
        let (motion, inertial) =
            unsafe { (members.motions.get(slot), members.inertials.get(slot)) };
        *port = Port {
            body: port.body,
            velocity: Velocity { linear: motion.linear.xyz(), angular: motion.angular.xyz() },
            travel: motion.travel.xyz(),
            turn: motion.turn.xyz(),
            rotation: inertial.rotation(),
            force: Velocity::ZERO,
        };
    }
}

/// Applies the ports' forces for a substep of `h` seconds.
///
/// # Safety
/// No other thread may be using a body.
pub(super) unsafe fn exert(ports: &[Port], slots: &[u32], members: Members<'_>, h: f32) {
    for port in ports {
        let slot = slots[port.body as usize];
        if slot >= members.first_movable {
            let slot = slot as usize;
            // SAFETY: the caller rules out other uses.
            let (motion, inertial) =
                unsafe { (&mut *members.motions.pointer(slot), members.inertials.get(slot)) };
            motion.linear += (port.force.linear * inertial.inverse_mass * h).into();
            motion.angular += (inertial.inverse_inertia * port.force.angular * h).into();
        }
    }
}
