//! The vehicle scene, and how each engine is entered in it.

mod ours;
mod peers;
mod trial;

use crumple_scenes::vehicle;

use self::trial::{CarEngine, CarTrial};
use crate::options::{Engine, Options};
use crate::race::{Field, Trial};
use crate::targets::Targets;
use crate::{Result, Scene, host};

pub const SCENES: &[Scene] = &[Scene {
    name: "cars",
    enter,
    targets: Targets {
        peers: &[Engine::Jolt],
        by_lanes: &[(4, 1.5), (8, 1.5)],
        two_threads: None,
        quality: &[("airborne_pct", 0.5), ("lag_pct", 2.0)],
        ceilings: &[("overturned", 0.0)],
    },
}];

fn enter(options: &Options, thread_counts: &[u32]) -> Result<Field> {
    let scene = vehicle::cars();
    let (count, triangles) = (scene.starts.len(), scene.ground.mesh().triangles.len());
    let trial = |_: Engine, engine: Box<dyn CarEngine>| -> Result<Box<dyn Trial>> {
        Ok(Box::new(CarTrial::new(count, engine)))
    };
    let mut field =
        Field { summary: format!("{count} cars, {triangles} triangles"), ..Field::default() };
    host::enter(&mut field, options, thread_counts, |world| {
        trial(Engine::Crumple, Box::new(ours::Fleet::new(world, &scene)?))
    })?;
    field.enter_peers(options, &[Engine::Jolt], |_| peers::jolt(&scene), trial)?;
    Ok(field)
}
