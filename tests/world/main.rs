//! What a world promises of all its systems.

#![cfg(feature = "cook")]

mod budget;
mod capture;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/counting.rs"]
mod counting;
mod determinism;
mod far;
mod imports;
mod memory;
mod pairs;
mod parade;
mod snapshots;
mod stepping;
mod stored;
mod stored_systems;
