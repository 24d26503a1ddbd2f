//! What resists and drives a joint.
//!
//! Defaults are shares of the torque with which the limb's weight pulls when it is held out level,
//! so a mouse and a giant look alike.

use glam::Vec3;

use super::limb::Limb;
use super::{JointData, Muscle};
use crate::rigid::{Axis, Drive, JointSettings};

/// The gravity that defaults are made for, in m/s².
const GRAVITY: f32 = 9.81;
/// Friction holds a hanging limb up to 2° from the vertical.
const FRICTION: f32 = 0.035;
/// Of a limp limb's swing.
const DAMPING_RATIO: f32 = 0.15;
/// A powered limb that is held out level sags by 1°.
const STIFFNESS: f32 = 57.0;
const MAX_TORQUE: f32 = 20.0;
/// The speed up to which a weak muscle's cap leaves room for the joint's own damping, in rad/s.
const DAMPED_SPEED: f32 = 20.0;

/// The mass that hangs from a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Burden {
    mass: f32,
    /// Of its weight, in N·m.
    torque: f32,
    inertia: f32,
}

impl Burden {
    /// `point` is in the bind pose's model space.
    pub fn about<'a>(point: Vec3, limbs: impl Iterator<Item = &'a Limb>) -> Self {
        limbs.fold(Self { mass: 0.0, torque: 0.0, inertia: 0.0 }, |sum, limb| {
            let mass = limb.mass.mass;
            let inertia =
                mass * point.distance_squared(limb.origin + limb.centre()) + limb.mean_inertia();
            Self {
                mass: sum.mass + mass,
                torque: sum.torque + GRAVITY * (mass * inertia).sqrt(),
                inertia: sum.inertia + inertia,
            }
        })
    }

    /// Fills in what a joint leaves out.
    pub fn complete(&self, joint: &mut JointData) -> Effort {
        let damping = DAMPING_RATIO * self.critical_damping(self.torque);
        Effort {
            friction: *joint.friction.get_or_insert(FRICTION * self.torque),
            damping: *joint.damping.get_or_insert(damping),
            muscle: *joint.muscle.get_or_insert(self.muscle()),
            lever: self.lever(),
            burden: self.inertia,
        }
    }

    /// What holds a powered root to its animation. It carries the whole body, and the reactions
    /// of all its muscles.
    pub fn tether(&self) -> Effort {
        let Muscle { stiffness, damping, max_torque } = self.muscle();
        let muscle = Muscle { stiffness: 4.0 * stiffness, damping: 2.0 * damping, max_torque };
        Effort { friction: 0.0, damping: 0.0, muscle, lever: self.lever(), burden: self.inertia }
    }

    fn muscle(&self) -> Muscle {
        let (stiffness, max_torque) = (STIFFNESS * self.torque, MAX_TORQUE * self.torque);
        Muscle { stiffness, damping: self.critical_damping(stiffness), max_torque }
    }

    fn critical_damping(&self, stiffness: f32) -> f32 {
        2.0 * stiffness.sqrt() * self.inertia.sqrt()
    }

    fn lever(&self) -> f32 {
        (self.inertia / self.mass).sqrt()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    friction: f32,
    damping: f32,
    muscle: Muscle,
    /// What turns these torques into forces, for an axis that slides. In metres.
    lever: f32,
    /// The moment of inertia of what it moves, in kg·m².
    pub burden: f32,
}

impl Effort {
    /// For an instance that is `scale` times as tall, and so as heavy as its cube.
    pub fn scaled(&self, scale: f32) -> Self {
        let torque = (scale * scale) * (scale * scale);
        let (damper, muscle) = (torque * scale.sqrt(), self.muscle);
        Self {
            friction: self.friction * torque,
            damping: self.damping * damper,
            muscle: Muscle {
                stiffness: muscle.stiffness * torque,
                damping: muscle.damping * damper,
                max_torque: muscle.max_torque * torque,
            },
            lever: self.lever * scale,
            burden: self.burden * torque * scale,
        }
    }

    /// Gives each axis that can move its friction and its drive. `velocities` are the animation's:
    /// linear, then angular. As the muscle takes over, the joint's own resistance fades.
    pub fn apply(&self, settings: &mut JointSettings, strength: f32, velocities: [Vec3; 2]) {
        let (muscle, limpness) = (self.muscle, (1.0 - strength).max(0.0));
        let (active, passive) = (muscle.damping * strength.sqrt(), self.damping * limpness);
        let (stiffness, damping) = (muscle.stiffness * strength, active + passive);
        let following = if active > 0.0 { active / damping } else { 0.0 };
        let cap = match strength > 0.0 {
            true => muscle.max_torque * strength + passive * DAMPED_SPEED,
            false => f32::INFINITY,
        };
        let sides = [(&mut settings.linear, self.lever), (&mut settings.angular, 1.0)];
        for ((axes, lever), velocity) in sides.into_iter().zip(velocities) {
            for (axis, velocity) in axes.iter_mut().zip(velocity.to_array()) {
                if !axis.is_held() {
                    let drive = Drive {
                        max_force: cap / lever,
                        compliance: lever * lever / stiffness,
                        damping: damping / (lever * lever),
                        target: 0.0,
                        velocity: (velocity * following).clamp(-1e3, 1e3),
                    };
                    *axis = Axis { friction: self.friction * limpness / lever, drive, ..*axis };
                }
            }
        }
    }
}
