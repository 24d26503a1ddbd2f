//! Changing a body between steps.

use std::ops::Deref;
use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::broadphase::{Broadphase, world_bounds};
use super::mass::rotated;
use super::{Body, BodyKind, BodySettings, Group, MassDesc, Velocity};
use crate::collision::Shape;
use crate::error::{Result, ensure};
use crate::handle::Handle;
use crate::math::{MAX_COORDINATE, Pose, check_vector};

/// The largest force, torque or impulse, in SI units.
const MAX_LOAD: f64 = 1e18;

/// A body that can be changed. Any change wakes it, and queries see the change at once.
#[derive(Debug)]
pub struct BodyMut<'a> {
    pub(super) handle: Handle<Body>,
    pub(super) body: &'a mut Body,
    pub(super) broadphase: &'a mut Broadphase,
}

impl Deref for BodyMut<'_> {
    type Target = Body;

    fn deref(&self) -> &Body {
        self.body
    }
}

impl BodyMut<'_> {
    /// Puts it somewhere at once, sweeping nothing along. It keeps its velocity.
    pub fn teleport(&mut self, pose: Pose) -> Result<()> {
        let pose = pose.checked("pose")?;
        let state = &mut self.body.state;
        (state.pose_before, state.target) = (pose, None);
        if std::mem::replace(&mut state.pose, pose) != pose {
            self.body.bounds = world_bounds(&self.body.shape, &pose);
            self.broadphase.fit(self.body, 0.0);
            self.disturb();
        }
        Ok(())
    }

    /// Says where a kinematic body is at the end of the next step. It moves there at an even pace,
    /// pushing and carrying what it meets, and then stops.
    pub fn move_to(&mut self, pose: Pose) -> Result<()> {
        self.check_can_take_target()?;
        self.body.state.target = Some(pose.checked("target")?);
        Ok(())
    }

    /// Sets its velocity. A static body has none.
    pub fn set_velocity(&mut self, velocity: Velocity) -> Result<()> {
        velocity.validate()?;
        if self.kind() != BodyKind::Static {
            let state = &mut self.body.state;
            (state.velocity, state.target, state.arrived) = (velocity, None, false);
            self.wake();
        }
        Ok(())
    }

    /// Adds a force and a torque, in N and N·m, that act throughout the next step. Only a dynamic
    /// body feels them.
    pub fn add_force(&mut self, force: Velocity) -> Result<()> {
        check_load(&force, ["force", "torque"])?;
        if self.kind() == BodyKind::Dynamic && force != Velocity::ZERO {
            self.body.state.force.linear += force.linear;
            self.body.state.force.angular += force.angular;
            self.wake();
        }
        Ok(())
    }

    /// Gives it an impulse, in N·s and N·m·s, at once. A mirrored body hands it on to the host.
    pub fn add_impulse(&mut self, impulse: Velocity) -> Result<()> {
        check_load(&impulse, ["impulse", "angular_impulse"])?;
        if self.kind().has_mass() && impulse != Velocity::ZERO {
            let Body { state, mass, .. } = &mut *self.body;
            let turn = rotated(&mass.inverse_inertia, state.pose.rotation) * impulse.angular;
            state.velocity = Velocity {
                linear: state.velocity.linear + impulse.linear * mass.inverse,
                angular: state.velocity.angular + turn,
            }
            .limited();
            if state.kind == BodyKind::Mirrored {
                state.impulse.linear += impulse.linear;
                state.impulse.angular += impulse.angular;
            }
            self.wake();
        }
        Ok(())
    }

    /// The impulse that Crumple gave a mirrored body since this was last called, for the host to
    /// apply at the centre of mass. Gravity is not in it.
    pub fn take_impulse(&mut self) -> Velocity {
        std::mem::take(&mut self.body.state.impulse)
    }

    /// Wakes it, and at the next step all that it fell asleep with.
    pub fn wake(&mut self) {
        self.body.wake();
    }

    /// Changes how it behaves.
    pub fn set_settings(&mut self, settings: &BodySettings) -> Result<()> {
        settings.validate()?;
        if std::mem::replace(&mut self.body.state.settings, *settings) != *settings {
            self.broadphase.note_layers(self.body);
            self.disturb();
        }
        Ok(())
    }

    /// Changes its mass. Its frame stays where it is, and moves as it did.
    pub fn set_mass(&mut self, mass: &MassDesc) -> Result<()> {
        if self.body.state.mass == *mass {
            return Ok(());
        }
        self.rebuild(self.kind(), self.body.shape.clone(), mass)
    }

    /// Changes its shape, and whatever of its mass follows from that.
    pub fn set_shape(&mut self, shape: &Arc<Shape>) -> Result<()> {
        Group::refuse(self.group(), "body", "change its shape")?;
        self.rebuild(self.kind(), shape.clone(), &{ self.body.state.mass })
    }

    /// Changes what moves it. It keeps its velocity, unless it becomes static.
    pub fn set_kind(&mut self, kind: BodyKind) -> Result<()> {
        Group::refuse(self.group(), "body", "change its kind")?;
        self.change_kind(kind)
    }

    pub(crate) fn change_kind(&mut self, kind: BodyKind) -> Result<()> {
        if kind != self.kind() {
            self.rebuild(kind, self.body.shape.clone(), &{ self.body.state.mass })?;
            let state = &mut self.body.state;
            (state.target, state.arrived, state.force) = (None, false, Velocity::ZERO);
        }
        Ok(())
    }

    pub(super) fn rebuild(
        &mut self,
        kind: BodyKind,
        shape: Arc<Shape>,
        desc: &MassDesc,
    ) -> Result<()> {
        let mass = Body::mass_for(kind, &shape, desc)?;
        let body = &mut *self.body;
        let linear = body.velocity_at(body.state.pose.transform(mass.properties.centre));
        body.state.velocity = match kind {
            BodyKind::Static => Velocity::ZERO,
            _ => Velocity { linear, ..body.state.velocity }.limited(),
        };
        self.broadphase.remove(body);
        (body.state.kind, body.state.mass, body.mass) = (kind, *desc, mass);
        body.radius = shape.outer_radius(mass.properties.centre);
        body.bounds = world_bounds(&shape, &body.state.pose);
        body.shape = shape;
        self.broadphase.add(self.handle, body);
        self.disturb();
        Ok(())
    }

    pub(super) fn disturb(&mut self) {
        (self.body.state.disturbed, self.body.state.searching) = (true, true);
        self.wake();
    }
}

impl Body {
    pub(crate) fn check_can_take_target(&self) -> Result<()> {
        let kinematic = self.kind() == BodyKind::Kinematic;
        ensure!(kinematic, InvalidArgument, "target is only for a kinematic body");
        Ok(())
    }

    /// A force or an impulse at a point in the world, as one about the centre of mass.
    pub fn load_at(&self, linear: Vec3, point: DVec3) -> Result<Velocity> {
        check_vector("point", point, MAX_COORDINATE)?;
        Ok(Velocity { linear, angular: (point - self.centre()).as_vec3().cross(linear) })
    }
}

pub(crate) fn check_load(load: &Velocity, names: [&str; 2]) -> Result<()> {
    check_vector(names[0], load.linear, MAX_LOAD).and(check_vector(
        names[1],
        load.angular,
        MAX_LOAD,
    ))
}
