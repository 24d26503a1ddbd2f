//! The bones and weights of a skinned mesh, as any cooker takes them.

use crate::error::{Result, check_index, check_range, ensure};
use crate::skeleton::Skeleton;

/// The most bones that a vertex may be given.
pub const MAX_INFLUENCES: usize = 16;

/// Checks that each of some vertices has as many, with an error that calls the source `name`.
pub(super) fn check(
    name: &str,
    skeleton: &Skeleton,
    vertices: usize,
    bones: &[u32],
    weights: &[f32],
) -> Result<()> {
    let given = bones.len();
    ensure!(
        (1..=MAX_INFLUENCES).any(|each| each * vertices == given),
        InvalidArgument,
        "{name}.bones must hold from 1 to {MAX_INFLUENCES} for each of {vertices} vertices, got {given}"
    );
    ensure!(
        weights.len() == given,
        InvalidArgument,
        "{name}.weights must number {given}, got {}",
        weights.len()
    );
    for (i, (&bone, &weight)) in bones.iter().zip(weights).enumerate() {
        check_range(format_args!("{name}.weights[{i}]"), weight, 0.0..=1e9)?;
        if weight > 0.0 {
            check_index(format_args!("{name}.bones[{i}]"), bone, skeleton.bones().len())?;
        }
    }
    Ok(())
}
