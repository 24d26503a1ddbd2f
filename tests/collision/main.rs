//! Shapes and the queries on them, against geometry worked out another way.

mod convex;
#[path = "../common/counting.rs"]
mod counting;
mod hulls;
mod impact;
#[cfg(feature = "cook")]
mod levels;
mod memory;
mod rays;
mod reference;
mod seams;
mod shapes;
mod storage;
mod sweeps;
