//! The ragdoll scenes, and how each engine is entered in them.

mod ours;
mod peers;
#[cfg(feature = "rapier")]
mod rapier;
mod trial;

use std::rc::Rc;

use crumple_scenes::ragdoll::{self, RagdollScene};

use self::ours::Ragdolls;
use self::trial::RagdollTrial;
use crate::options::{Engine, Options};
use crate::race::{Field, Trial};
use crate::rigid::RigidEngine;
use crate::targets::Targets;
use crate::{Result, Scene, host};

const PEERS: &[Engine] = &[Engine::Box3d, Engine::Jolt, Engine::Rapier];

pub const SCENES: &[Scene] = &[Scene {
    name: "ragdolls",
    enter: |options, threads| enter(ragdoll::ragdolls(), options, threads),
    targets: Targets {
        peers: PEERS,
        by_lanes: &[(4, 1.3), (8, 1.3)],
        two_threads: Some(1.7),
        quality: &[("gap_mean_mm", 0.5), ("overrun_mean_deg", 0.5), ("depth_mean_mm", 0.5)],
        ceilings: &[("gap_peak_mm", 30.0)],
    },
}];

fn enter(scene: RagdollScene, options: &Options, thread_counts: &[u32]) -> Result<Field> {
    let scene = Rc::new(scene);
    let trial = |name: Engine, engine: Box<dyn RigidEngine>| -> Result<Box<dyn Trial>> {
        let trial = RagdollTrial::new(scene.clone(), engine);
        Ok(Box::new(trial.map_err(|error| format!("{}: {error}", name.name()))?))
    };
    let summary = format!("{} ragdolls of {} bodies", scene.places.len(), scene.parts.len());
    let mut field = Field { summary, ..Field::default() };

    host::enter(&mut field, options, thread_counts, |world| {
        trial(Engine::Crumple, Box::new(Ragdolls::new(world, &scene)?))
    })?;
    field.enter_peers(options, PEERS, |engine| peers::build(engine, &scene), trial)?;
    Ok(field)
}
