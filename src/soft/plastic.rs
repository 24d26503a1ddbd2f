//! Plastic flow, which moves a tet's rest shape towards its present one and keeps its volume.

use glam::{Mat3, Vec3};

use super::SoftAsset;
use super::elements::Shapes;
use crate::simd::Point;

/// The most strain that flows at once. The update is only right to first order.
const MAX_FLOW: f32 = 0.25;
/// A tet stops flowing when its gradients' squares have grown this many times, or it would be a sliver.
const MAX_DISTORTION: f32 = 6.0;

/// Takes each tet's elastic strain back to its material's yield strain.
pub(super) fn flow(asset: &SoftAsset, positions: &[Point], shapes: &mut [Shapes]) {
    let (data, elements) = (asset.data(), &asset.elements);
    for (tet, batch, lane) in elements.lanes() {
        let limit = data.materials[data.region(tet)].yield_strain;
        if limit.is_infinite() {
            continue;
        }
        let [a, b, c, d] =
            elements.batches[batch].nodes.map(|row| positions[row[lane] as usize].xyz());
        let gradients = shapes[batch].gradients(lane);
        let f = Mat3::from_cols(b - a, c - a, d - a) * gradients.transpose();
        let stretch = f.transpose() * f;
        let strain = (stretch * (3.0 / squares(f)) - Mat3::IDENTITY) * 0.5;
        let equivalent = (squares(strain) * (2.0 / 3.0)).sqrt();
        if equivalent > limit && f.determinant() > 0.0 {
            let flow = Mat3::IDENTITY - strain * ((equivalent - limit).min(MAX_FLOW) / equivalent);
            let gradients = flow * gradients / libm::cbrtf(flow.determinant());
            if squares(gradients) < MAX_DISTORTION * squares(elements.shapes[batch].gradients(lane))
            {
                let columns = [gradients.x_axis, gradients.y_axis, gradients.z_axis];
                shapes[batch].set(lane, columns.map(|column: Vec3| column.as_dvec3()));
            }
        }
    }
}

fn squares(m: Mat3) -> f32 {
    m.x_axis.length_squared() + m.y_axis.length_squared() + m.z_axis.length_squared()
}
