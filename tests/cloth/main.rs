//! Cloth, through the public API.

#![cfg(feature = "cook")]

mod collision;
#[path = "../common/mod.rs"]
mod common;
mod cooking;
mod garments;
mod mechanics;
mod motion;
