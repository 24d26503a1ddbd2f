//! The cloth scenes, and how each engine is entered in them.

mod fabric;
mod ours;
mod peers;
mod trial;

use std::rc::Rc;

use crumple_scenes::cloth::{self, ClothScene};

use self::fabric::Fabric;
use self::ours::{Asset, Cloths};
use self::peers::Peer;
use self::trial::{ClothEngine, ClothTrial};
use crate::options::{Engine, Options};
use crate::race::{Entrant, Field, Trial};
use crate::targets::Targets;
use crate::{Result, Scene, host};

const PEERS: [Engine; 3] = [Engine::Nvcloth, Engine::Jolt, Engine::Bullet];

// Jolt solves a grid's constraints row by row from the pins, and never settles if they are rigid.
// These are about the least compliances that calm it, in m/N, and so give it its lowest strain.
const JOLT_SHEET: f32 = 0.05;
const JOLT_CAPE: f32 = 0.04;

pub const SCENES: &[Scene] = &[
    Scene {
        name: "sheet",
        enter: |options, threads| enter(cloth::sheet(), JOLT_SHEET, options, threads),
        targets: over_nvcloth(&[(4, 1.3), (8, 1.7)]),
    },
    Scene {
        name: "dress",
        enter: |options, threads| enter(cloth::dress()?, 0.0, options, threads),
        targets: over_nvcloth(&[(4, 1.3), (8, 1.7)]),
    },
    Scene {
        name: "cape",
        enter: |options, threads| enter(cloth::cape(), JOLT_CAPE, options, threads),
        targets: over_nvcloth(&[(4, 1.7), (8, 1.7)]),
    },
    Scene {
        name: "crowd",
        enter: |options, threads| enter(cloth::crowd(), JOLT_CAPE, options, threads),
        targets: Targets { two_threads: Some(1.7), ..over_nvcloth(&[(4, 2.0), (8, 4.0)]) },
    },
    Scene {
        name: "fold",
        enter: |options, threads| enter(cloth::fold(), 0.0, options, threads),
        targets: Targets {
            quality: &[
                ("strain_mean_pct", 0.05),
                ("strain_p99_pct", 0.25),
                ("crossings_mean", 0.0),
            ],
            ..over_nvcloth(&[(4, 1.5), (8, 1.5)])
        },
    },
];

const fn over_nvcloth(by_lanes: &'static [(u32, f64)]) -> Targets {
    Targets {
        peers: &[Engine::Nvcloth],
        by_lanes,
        two_threads: None,
        // A maximum is one vertex at one moment, and too erratic to judge by.
        quality: &[("strain_mean_pct", 0.05), ("strain_p99_pct", 0.25), ("depth_mean_mm", 0.1)],
        ceilings: &[],
    }
}

fn enter(
    scene: ClothScene,
    jolt_compliance: f32,
    options: &Options,
    thread_counts: &[u32],
) -> Result<Field> {
    let scene = Rc::new(scene);
    let trial = |engine: Box<dyn ClothEngine>| -> Box<dyn Trial> {
        Box::new(ClothTrial::new(scene.clone(), engine, options.frames))
    };
    let asset = Rc::new(Asset::cook(&scene)?);
    let fabric = Fabric::new(&asset, &scene)?;
    let summary = format!(
        "{} × {} particles, {} constraints in {} colours, {} substeps",
        scene.mounts.len(),
        fabric.positions.len(),
        fabric.links.len(),
        fabric.colour_ends.len(),
        scene.substeps,
    );
    let mut field = Field { summary, ..Field::default() };

    host::enter(&mut field, options, thread_counts, |world| {
        Ok(trial(Box::new(Cloths::new(world, asset.clone(), &scene)?)))
    })?;
    for engine in PEERS.into_iter().filter(|&peer| options.wants(peer)) {
        match Peer::new(engine, &scene, &fabric, jolt_compliance) {
            Ok(peer) => {
                let version = peer.version.clone();
                let entrant = Entrant { engine, version, lanes: None, threads: 1 };
                field.trials.push((entrant, trial(Box::new(peer))));
            }
            Err(reason) => field.absences.push(format!("{} left out: {reason}", engine.name())),
        }
    }
    Ok(field)
}
