//! Vehicles through the public API.

mod aids;
#[path = "../common/counting.rs"]
mod counting;
mod craft;
mod driveline;
#[path = "../character/engine.rs"]
mod engine;
mod garage;
mod ground;
mod handling;
mod hosted;
mod presets;
mod rest;
mod state;
