//! A figure whose joints every engine can make.

use glam::{Quat, Vec3, vec3};

use super::{Joint, Part};
use crate::shape::Capsule;

/// A figure of 1.8 m and 70 kg in a T pose, facing +Z with its feet at y = 0. It has 15 capsules,
/// 10 cone-and-twist joints and 4 hinges. Only parts that share a joint touch.
pub fn humanoid() -> Vec<Part> {
    let mut figure = Figure::default();
    let hips = [vec3(-0.06, 1.0, 0.0), vec3(0.06, 1.0, 0.0)];
    let pelvis = figure.add("pelvis", vec3(0.0, 1.0, 0.0), hips, 0.11, 14.0, None);
    let (waist, neck) = (vec3(0.0, 1.1, 0.0), vec3(0.0, 1.54, 0.0));
    let trunk = [vec3(0.0, 1.22, 0.0), vec3(0.0, 1.39, 0.0)];
    let chest = figure.add("chest", waist, trunk, 0.14, 17.0, cone(pelvis, Vec3::Y, 35.0, 30.0));
    let skull = [vec3(0.0, 1.65, 0.0), vec3(0.0, 1.7, 0.0)];
    figure.add("head", neck, skull, 0.1, 4.8, cone(chest, Vec3::Y, 40.0, 60.0));

    for (side, sign) in [("left", 1.0), ("right", -1.0)] {
        let mut limb = |name: &str, pivot: Vec3, tip: Vec3, radius: f32, mass: f32, joint| {
            let inset = (tip - pivot).normalize() * radius / 2.0;
            figure.add(
                &format!("{side}_{name}"),
                pivot,
                [pivot + inset, tip - inset],
                radius,
                mass,
                joint,
            )
        };
        let (out, down) = (Vec3::X * sign, Vec3::NEG_Y);
        let [shoulder, elbow, wrist, finger] =
            [0.19, 0.48, 0.74, 0.88].map(|x| vec3(x * sign, 1.44, 0.0));
        let arm = limb("upper_arm", shoulder, elbow, 0.05, 1.9, cone(chest, out, 85.0, 60.0));
        let forearm = limb("forearm", elbow, wrist, 0.04, 1.15, hinge(arm, down * sign));
        limb("hand", wrist, finger, 0.035, 0.45, cone(forearm, out, 45.0, 30.0));

        let [hip, knee, ankle] = [0.92, 0.5, 0.07].map(|y| vec3(0.1 * sign, y, 0.0));
        let thigh = limb("thigh", hip, knee, 0.075, 9.5, cone(pelvis, down, 70.0, 30.0));
        let shin = limb("shin", knee, ankle, 0.055, 3.1, hinge(thigh, Vec3::X));
        let toe = vec3(0.1 * sign, 0.04, 0.2);
        limb("foot", ankle, toe, 0.04, 1.0, cone(shin, Vec3::Z, 30.0, 15.0));
    }
    figure.0
}

#[derive(Default)]
struct Figure(Vec<Part>);

impl Figure {
    /// Takes points in the figure's space, and returns the part's index.
    fn add(
        &mut self,
        name: &str,
        pivot: Vec3,
        [start, end]: [Vec3; 2],
        radius: f32,
        mass: f32,
        joint: Option<Joint>,
    ) -> usize {
        let capsule = Capsule { start: start - pivot, end: end - pivot, radius };
        self.0.push(Part { name: name.into(), pivot, capsule, mass, joint });
        self.0.len() - 1
    }
}

/// Angles are in degrees.
fn cone(parent: usize, axis: Vec3, swing: f32, twist: f32) -> Option<Joint> {
    let (frame, twist) = (Quat::from_rotation_arc(Vec3::X, axis), twist.to_radians());
    Some(Joint { parent, frame, twist: [-twist, twist], cone: swing.to_radians() })
}

/// Straight in the bind pose, and bends anticlockwise about its axis.
fn hinge(parent: usize, axis: Vec3) -> Option<Joint> {
    let frame = Quat::from_rotation_arc(Vec3::X, axis);
    Some(Joint { parent, frame, twist: [0.0, 140_f32.to_radians()], cone: 0.0 })
}
