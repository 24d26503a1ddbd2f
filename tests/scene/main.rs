//! Queries on a world, against geometry and against asking every body.

mod brute_force;
#[path = "../common/counting.rs"]
mod counting;
mod geometry;
mod host;
mod yard;
