//! Orders that keep near things near.

use glam::Vec3;

use crate::math::Bounds;

/// Sorts indices of `points` so that each run of `size`, or of `size` times a power of two, is a
/// compact cluster.
pub(crate) fn sort_into_clusters(indices: &mut [u32], points: &[Vec3], size: usize) {
    if indices.len() <= size {
        return indices.sort_unstable();
    }
    let axis = Bounds::of(indices.iter().map(|&i| points[i as usize])).size().max_position();
    let half = indices.len().div_ceil(size).next_power_of_two() / 2 * size;
    indices.select_nth_unstable_by(half, |&a, &b| {
        points[a as usize][axis].total_cmp(&points[b as usize][axis]).then(a.cmp(&b))
    });
    let (low, high) = indices.split_at_mut(half);
    sort_into_clusters(low, points, size);
    sort_into_clusters(high, points, size);
}
