//! Character controllers through the public API, on own bodies and through a host's queries.

mod bodies;
#[path = "../common/counting.rs"]
mod counting;
mod course;
mod crowds;
mod engine;
mod motor;
mod platforms;
mod roaming;
mod shapes;
mod slopes;
mod state;
mod steps;
mod walls;
