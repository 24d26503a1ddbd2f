//! Splits a face into triangles.

use glam::{DVec3, Vec3};

/// Below this sine of its turn, a corner counts as lying on a straight edge.
const STRAIGHT: f64 = 1e-4;

/// Clips ears, so a convex face becomes the usual fan and a concave one stays inside its outline.
/// Corners on a straight edge are kept, since the neighbouring face is sewn to them.
pub fn triangulate(face: &[u32], positions: &[Vec3], out: &mut Vec<[u32; 3]>) {
    let at = |index: u32| (positions[index as usize] - positions[face[0] as usize]).as_dvec3();
    let normal: DVec3 = face.windows(2).map(|edge| at(edge[0]).cross(at(edge[1]))).sum();
    let normal = normal.normalize_or_zero();
    // Positive when `c` lies to the left of the line from `a` to `b`.
    let sine = |a: DVec3, b: DVec3, c: DVec3| {
        (b - a).normalize_or_zero().cross((c - a).normalize_or_zero()).dot(normal)
    };

    let mut ring = face.to_vec();
    let (mut tip, mut refused) = (1, 0);
    while ring.len() > 3 {
        let ear = [tip + ring.len() - 1, tip, tip + 1].map(|i| ring[i % ring.len()]);
        let [a, b, c] = ear.map(at);
        let covers = |p: DVec3| {
            ![a, b, c].contains(&p)
                && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| sine(from, to, p) > -STRAIGHT)
        };
        if sine(a, b, c) > STRAIGHT && !ring.iter().any(|&other| covers(at(other))) {
            out.push(ear);
            ring.remove(tip);
            refused = 0;
        } else if refused == ring.len() {
            // The outline crosses itself or has no area, so no split is better than another.
            break;
        } else {
            tip += 1;
            refused += 1;
        }
        tip %= ring.len();
    }
    out.extend(ring[1..].windows(2).map(|edge| [ring[0], edge[0], edge[1]]));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Signed areas of the triangles of a face in the XY plane.
    fn areas(outline: &[[f32; 2]]) -> Vec<f32> {
        let positions: Vec<Vec3> = outline.iter().map(|&[x, y]| Vec3::new(x, y, 0.0)).collect();
        let mut triangles = Vec::new();
        triangulate(&Vec::from_iter(0..outline.len() as u32), &positions, &mut triangles);
        let corners = triangles.iter().map(|t| t.map(|i| positions[i as usize]));
        corners.map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).collect()
    }

    fn assert_tiles(mut outline: Vec<[f32; 2]>, area: f32) {
        for _ in 0..outline.len() {
            let areas = areas(&outline);
            assert_eq!(areas.len(), outline.len() - 2);
            assert!(areas.iter().all(|&area| area > 0.0), "{outline:?} gave {areas:?}");
            assert_eq!(areas.iter().sum::<f32>(), area);
            outline.rotate_left(1);
        }
    }

    #[test]
    fn concave_faces_stay_inside_their_outline() {
        assert_tiles(vec![[0., 0.], [2., 1.], [4., 0.], [2., 3.]], 4.0);
        assert_tiles(vec![[0., 0.], [2., 0.], [2., 1.], [1., 1.], [1., 2.], [0., 2.]], 3.0);
    }

    #[test]
    fn corners_on_a_straight_edge_are_kept() {
        assert_tiles(vec![[0., 0.], [1., 0.], [2., 0.], [3., 0.], [3., 1.], [0., 1.]], 3.0);
    }

    #[test]
    fn a_face_without_area_still_ends() {
        assert_eq!(areas(&[[0., 0.], [1., 0.], [2., 0.], [3., 0.]]), [0.0, 0.0]);
    }
}
