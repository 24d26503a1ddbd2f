//! The scenes are what they claim to be, and their measures agree with geometry.

mod character;
mod cloth;
mod ragdoll;
mod rigid;
