//! Skeletons and ragdolls, through the public API.

mod assets;
mod clothed;
#[path = "../common/counting.rs"]
mod counting;
mod falling;
mod figure;
mod fit;
mod joints;
mod mapping;
mod modes;
mod stage;
mod state;
