//! Cloth, through the public API.

#![cfg(feature = "cook")]

mod air;
mod binding;
mod collision;
#[path = "../common/mod.rs"]
mod common;
mod cooking;
mod garments;
mod mechanics;
mod motion;
mod settling;
mod skinning;
mod skirt;
