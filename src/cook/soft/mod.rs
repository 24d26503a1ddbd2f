//! Cooking soft bodies.

mod block;

pub use block::soft_box;
