//! The soft-body scenes, and how each engine is entered in them.

mod ours;
mod peers;
#[cfg(feature = "rapier")]
mod rapier;
mod trial;

use std::rc::Rc;

use crumple::ffi::{CRUMPLE_SOFT_SOLVER_ACCURATE, CRUMPLE_SOFT_SOLVER_FAST};
use crumple_scenes::soft;

use self::trial::{JellyEngine, JellyTrial};
use crate::options::{Engine, Options};
use crate::race::{Field, Trial};
use crate::targets::Targets;
use crate::{Result, Scene, host};

/// Crumple's solver, and its steps in a frame.
type Method = (u32, u32);

const FAST: Method = (CRUMPLE_SOFT_SOLVER_FAST, 10);
const IMPLICIT: Method = (CRUMPLE_SOFT_SOLVER_ACCURATE, 1);
const ALONE: Targets = Targets {
    peers: &[],
    by_lanes: &[],
    two_threads: None,
    quality: &[("volume_error_pct", 0.1)],
    ceilings: &[("inverted", 0.0)],
};

pub const SCENES: &[Scene] = &[
    Scene {
        name: "jelly",
        enter: |options, threads| enter(17, FAST, &[Engine::Jolt], options, threads),
        targets: Targets { peers: &[Engine::Jolt], by_lanes: &[(4, 2.0), (8, 2.0)], ..ALONE },
    },
    Scene {
        name: "jelly-implicit",
        enter: |options, threads| {
            enter(17, IMPLICIT, &[Engine::Bullet, Engine::Rapier], options, threads)
        },
        targets: Targets { peers: &[Engine::Bullet], by_lanes: &[(4, 5.0), (8, 5.0)], ..ALONE },
    },
    // Half the cell takes twice the substeps.
    Scene {
        name: "jelly-large",
        enter: |options, threads| enter(33, (FAST.0, 20), &[], options, threads),
        targets: ALONE,
    },
    Scene {
        name: "jelly-large-implicit",
        enter: |options, threads| enter(33, IMPLICIT, &[], options, threads),
        targets: ALONE,
    },
];

fn enter(
    cells: u32,
    method: Method,
    peers: &[Engine],
    options: &Options,
    thread_counts: &[u32],
) -> Result<Field> {
    let scene = Rc::new(soft::jelly(cells));
    let trial = |_: Engine, engine: Box<dyn JellyEngine>| -> Result<Box<dyn Trial>> {
        Ok(Box::new(JellyTrial::new(scene.clone(), engine)))
    };
    let mut field = Field { summary: format!("{} tets", scene.tets.len()), ..Field::default() };
    host::enter(&mut field, options, thread_counts, |world| {
        trial(Engine::Crumple, Box::new(ours::Jelly::new(world, &scene, method)?))
    })?;
    field.enter_peers(options, peers, |engine| peers::build(engine, &scene, FAST.1), trial)?;
    Ok(field)
}
