//! How a chassis's mass is shared among its wheels.

use glam::{DMat2, DVec2, Vec3, Vec3Swizzles};

use super::Wheel;

/// A wheel is taken to bear at least this much of an even share, so that its spring has a rate.
const LEAST_SHARE: f64 = 0.01;

/// Gives `bear` each wheel's index and sprung mass. They are the most even masses that balance about
/// the centre, as equal springs would have it. A wheel that would have to pull is left out.
pub(super) fn share(wheels: &[Wheel], mass: f32, centre: Vec3, mut bear: impl FnMut(usize, f32)) {
    let place = |index: usize| (wheels[index].position - centre).xz().as_dvec2();
    let mut lifted = 0_u64;
    loop {
        let bearing = (0..wheels.len()).filter(move |index| lifted >> index & 1 == 0);
        let count = bearing.clone().count() as f64;
        let middle = bearing.clone().map(place).sum::<DVec2>() / count;
        let offsets = bearing.clone().map(|index| place(index) - middle);
        let spread: DMat2 = offsets.map(|it| DMat2::from_cols(it * it.x, it * it.y)).sum();
        // Wheels in a line cannot balance across it.
        let slack = 1e-6 * (spread.x_axis.x + spread.y_axis.y) + 1e-12;
        let tilt = (spread + DMat2::IDENTITY * slack).inverse() * -middle;
        let part = |index: usize| 1.0 / count + tilt.dot(place(index) - middle);

        let lightest = bearing.min_by(|&a, &b| part(a).total_cmp(&part(b)));
        if let Some(index) = lightest.filter(|&index| part(index) < 0.0) {
            lifted |= 1 << index;
            continue;
        }
        for index in 0..wheels.len() {
            let part = if lifted >> index & 1 == 0 { part(index) } else { 0.0 };
            bear(index, mass * part.max(LEAST_SHARE / wheels.len() as f64) as f32);
        }
        return;
    }
}

/// The total of some sprung masses, and the centre that they have at the height of another.
pub(super) fn combine(wheels: &[Wheel], masses: &[f32], centre: Vec3) -> (f32, Vec3) {
    let total: f32 = masses.iter().sum();
    let moment: Vec3 = wheels.iter().zip(masses).map(|(wheel, mass)| wheel.position * mass).sum();
    (total, (moment / total).with_y(centre.y))
}
