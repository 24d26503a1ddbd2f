//! Bone chains, through the public API.

mod collision;
#[path = "../common/counting.rs"]
mod counting;
mod mechanics;
mod motion;
mod poses;
mod rig;
mod rigid;
mod state;
