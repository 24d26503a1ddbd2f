//! Jumps that are not to be felt.

use serde::{Deserialize, Serialize};

/// What a deformable thing does when what carries it jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Teleport {
    /// It goes along, with its shape and motion.
    Keep,
    /// It starts again from its animated shape.
    Reset,
}
