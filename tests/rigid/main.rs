//! Rigid bodies and joints, through the public API.

mod contacts;
#[path = "../common/counting.rs"]
mod counting;
mod events;
mod flight;
mod joints;
mod lab;
mod levels;
mod meddling;
mod stacks;
mod state;
