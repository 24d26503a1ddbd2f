//! The character scenes, and how each engine is entered in them.

mod ours;
mod peers;
#[cfg(feature = "rapier")]
mod rapier;
mod roam;
mod trial;

use std::rc::Rc;

use crumple_scenes::character::{self, WalkerScene};

use self::ours::Crowd;
use self::trial::{WalkerEngine, WalkerTrial};
use crate::options::{Engine, Options};
use crate::race::{Field, Trial};
use crate::targets::Targets;
use crate::{Result, Scene, host};

pub const SCENES: &[Scene] = &[
    Scene {
        name: "walkers",
        enter: |options, threads| enter(character::walkers(), options, threads),
        targets: Targets {
            peers: &[Engine::Jolt],
            by_lanes: &[(4, 2.0), (8, 2.0)],
            two_threads: Some(1.7),
            quality: &[("slowing_pct", 0.5), ("airborne_pct", 0.5), ("depth_mm", 1.0)],
            ceilings: &[("stalls", 0.0)],
        },
    },
    Scene {
        name: "roam",
        enter: roam::enter,
        targets: Targets {
            peers: &[],
            by_lanes: &[],
            two_threads: None,
            quality: &[],
            ceilings: &[("inside", 0.0), ("through", 0.0), ("stuck", 0.0)],
        },
    },
];

fn enter(scene: WalkerScene, options: &Options, thread_counts: &[u32]) -> Result<Field> {
    let (level, scene) = (scene.ground.mesh(), Rc::new(scene));
    let trial = |_: Engine, engine: Box<dyn WalkerEngine>| -> Result<Box<dyn Trial>> {
        Ok(Box::new(WalkerTrial::new(scene.clone(), engine)))
    };
    let summary = format!("{} walkers, {} triangles", scene.walkers.len(), level.triangles.len());
    let mut field = Field { summary, ..Field::default() };

    host::enter(&mut field, options, thread_counts, |world| {
        trial(Engine::Crumple, Box::new(Crowd::new(world, &scene, &level)?))
    })?;
    let build = |engine| peers::build(engine, &scene, &level);
    field.enter_peers(options, &[Engine::Jolt, Engine::Rapier], build, trial)?;
    Ok(field)
}
