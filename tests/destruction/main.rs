//! Fracture and destruction, through the public API.

mod breaking;
#[path = "../common/counting.rs"]
mod counting;
mod debris;
mod fracture;
mod hosted;
mod patterns;
mod quarry;
mod repair;
mod robustness;
mod state;
mod stress;
mod voro;
