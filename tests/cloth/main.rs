//! Cloth, through the public API.

#![cfg(feature = "cook")]

mod air;
mod baking;
mod binding;
mod collision;
#[path = "../common/mod.rs"]
mod common;
mod cooking;
mod coupling;
mod fibres;
mod folds;
mod garments;
mod mechanics;
mod methods;
mod motion;
mod settling;
mod skinning;
mod skirt;
mod solids;
mod tearing;
