//! Rigid bodies, their contacts and their joints.
//!
//! ```
//! use crumple::collision::{Material, Shape};
//! use crumple::glam::{DVec3, Vec3};
//! use crumple::rigid::{BodyDesc, BodyKind};
//! use crumple::{Pose, Stages, World};
//!
//! let mut world = World::default();
//! let floor = Shape::plane(Vec3::Y, 0.0, Material::default())?;
//! world.create_body(&floor, &BodyDesc { kind: BodyKind::Static, ..Default::default() })?;
//! let ball = Shape::sphere(0.5, Material::default())?;
//! let ball = world.create_body(&ball, &BodyDesc { pose: Pose::at(DVec3::Y), ..Default::default() })?;
//!
//! (0..120).try_for_each(|_| world.step(1.0 / 60.0, Stages::ALL))?;
//! assert!((world.body(ball)?.pose().position.y - 0.5).abs() < 0.001);
//! # Ok::<(), crumple::Error>(())
//! ```

mod actuator;
mod body;
mod broadphase;
mod contact;
mod continuous;
mod crew;
mod edit;
mod events;
mod fragment;
mod glance;
mod group;
mod holdback;
mod joint;
mod loads;
mod mass;
mod narrowphase;
mod pairs;
mod population;
mod reserve;
mod settings;
mod sleep;
mod snapshot;
mod solver;
mod stand_in;
mod step;
mod system;

pub(crate) use actuator::{Actuation, Interval, Port};
pub use body::{Body, BodyDesc, BodyKind, Velocity};
pub(crate) use broadphase::outwards;
pub use edit::BodyMut;
pub(crate) use edit::check_load;
pub use events::{
    BodyEvent, BodyEventKind, ContactEvent, ContactEventKind, JointEvent, JointEventKind,
};
pub(crate) use fragment::{Burden, Fragment, Impact};
pub(crate) use group::{Group, MemberSet, Membership};
pub use joint::{Axis, Drive, Freedom, Joint, JointDesc, JointSettings};
pub(crate) use joint::{cone_centre, twist_and_swing};
pub use mass::MassDesc;
pub use settings::{BodySettings, RigidSettings};
pub(crate) use solver::flush;
pub(crate) use step::StepContext;
pub(crate) use system::RigidSystem;
