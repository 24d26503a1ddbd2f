//! Soft bodies, through the public API.

#[macro_use]
mod kitchen;

mod beams;
mod contacts;
#[path = "../common/counting.rs"]
mod counting;
mod cutting;
mod energy;
mod holds;
mod materials;
mod probes;
mod state;
