//! Cooking: meshes in, assets out. The calls are pure, run on any thread, and give the same bytes
//! on every platform.

mod cloth;
mod level;

pub use cloth::{Bending, ClothCookSettings, ClothSource, PinRule, cloth};
pub use level::{LevelCookSettings, LevelSource, level};
