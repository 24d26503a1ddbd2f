//! The rigid-body scenes, and how each engine is entered in them.

mod ours;
mod peers;
#[cfg(feature = "rapier")]
pub mod rapier;
mod trial;

use std::rc::Rc;

use crumple_scenes::rigid::quality::Gauge;
use crumple_scenes::rigid::{self, RigidScene};

pub use self::ours::Bodies;
pub use self::peers::Peer;
pub use self::trial::RigidEngine;
use self::trial::RigidTrial;
use crate::options::{Engine, Options};
use crate::race::{Field, Trial};
use crate::targets::Targets;
use crate::{Result, Scene, host};

const PEERS: &[Engine] = &[Engine::Rapier, Engine::Box3d, Engine::Jolt];

pub const SCENES: &[Scene] = &[Scene {
    name: "debris",
    enter: |options, threads| enter(&rigid::debris(), options, threads),
    targets: Targets {
        peers: PEERS,
        by_lanes: &[(4, 1.0), (8, 1.0)],
        two_threads: Some(1.7),
        // A maximum is one body at one moment, and too erratic to judge by.
        quality: &[
            ("escaped", 0.0),
            ("depth_mean_mm", 0.5),
            ("level_mean_mm", 0.5),
            ("residual_mean_mm_s", 1.0),
        ],
        ceilings: &[],
    },
}];

fn enter(scene: &RigidScene, options: &Options, thread_counts: &[u32]) -> Result<Field> {
    let gauge = Rc::new(Gauge::new(scene));
    let trial = |name: Engine, engine: Box<dyn RigidEngine>| -> Result<Box<dyn Trial>> {
        let trial = RigidTrial::new(gauge.clone(), engine, options.frames);
        Ok(Box::new(trial.map_err(|error| format!("{}: {error}", name.name()))?))
    };
    let tonnes = gauge.masses().sum::<f32>() / 1e3;
    let summary = format!("{} bodies, {tonnes:.0} t", scene.bodies.len());
    let mut field = Field { summary, ..Field::default() };

    host::enter(&mut field, options, thread_counts, |world| {
        trial(Engine::Crumple, Box::new(Bodies::new(world, scene)?))
    })?;
    field.enter_peers(options, PEERS, |engine| peers::build(engine, scene), trial)?;
    Ok(field)
}
