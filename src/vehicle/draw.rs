//! A vehicle's parts as debug figures. Its chassis is drawn with the bodies.

use glam::{Quat, Vec3};

use super::wheel::ON_AXLE;
use super::{Vehicle, Water};
use crate::collision::{Material, Shape};
use crate::debug::{Detail, Figure, Pen, Primitive};
use crate::error::Result;
use crate::math::Isometry;

/// A wing's thickness, in chords.
const THICKNESS: f32 = 0.06;
/// A wheel's force is drawn this long, in metres, for the weight that it bears at rest on Earth.
const FORCE_LENGTH: f32 = 0.5 / 9.81;
/// Water is a grid of this many lines each way from the vehicle, this many metres apart.
const WATER_LINES: i32 = 6;
const WATER_SPACING: f64 = 1.0;

impl Vehicle {
    pub(super) fn draw_parts(&self, pen: &mut Pen<'_>) {
        let origin = self.state.pose.position;
        let turned = Isometry { position: Vec3::ZERO, rotation: self.state.pose.rotation };
        let solid = |pen: &mut Pen<'_>, shape: Result<std::sync::Arc<Shape>>, frame: Isometry| {
            for shape in shape.iter() {
                shape.draw(&frame, &mut |figure| pen.draw(Detail::Surfaces, origin, || figure));
            }
        };
        let (mut spokes, mut forces) = (Vec::new(), Vec::new());
        for (wheel, report) in self.settings.wheels.iter().zip(self.wheels()) {
            let (frame, half) = (turned * report.local_pose, wheel.width / 2.0);
            let tyre = Shape::cylinder(wheel.radius, half, Material::default());
            solid(pen, tyre, frame * Isometry { position: Vec3::ZERO, rotation: ON_AXLE });
            for side in [-1.02, 1.02] {
                let ends = [-0.9, 0.9].map(|y| Vec3::new(side * half, y * wheel.radius, 0.0));
                spokes.extend(ends.map(|end| frame.transform(end)));
            }
            let (point, force) = report.contact.map_or((frame.position, Vec3::ZERO), |contact| {
                ((contact.point - origin).as_vec3(), contact.force)
            });
            forces.extend([point, point + force * (FORCE_LENGTH / report.sprung_mass)]);
        }
        for wing in &self.settings.wings {
            let size = Vec3::new(wing.area / wing.chord, THICKNESS * wing.chord, wing.chord);
            let frame = Isometry { position: wing.position, rotation: wing.rotation.normalize() };
            solid(pen, Shape::cuboid(size / 2.0, Material::default()), turned * self.frame * frame);
        }
        for (detail, lines) in [(Detail::Anchors, spokes), (Detail::Constraints, forces)] {
            if !lines.is_empty() {
                pen.draw(detail, origin, || Figure::list(Primitive::Lines, lines));
            }
        }
        if let Some(water) = &self.state.water {
            self.draw_water(water, pen);
        }
    }

    /// The grid keeps its place as the vehicle moves over it.
    fn draw_water(&self, water: &Water, pen: &mut Pen<'_>) {
        let turn = Quat::from_rotation_arc(Vec3::Y, water.normal);
        let seen = turn.as_dquat().conjugate() * (self.state.pose.position - water.point);
        let middle = (seen / WATER_SPACING).round().with_y(0.0) * WATER_SPACING;
        pen.draw(Detail::Anchors, water.point + turn.as_dquat() * middle, || {
            let ends = (-WATER_LINES..=WATER_LINES).flat_map(|line| {
                [
                    [line, -WATER_LINES],
                    [line, WATER_LINES],
                    [-WATER_LINES, line],
                    [WATER_LINES, line],
                ]
            });
            let place =
                |[x, z]: [i32; 2]| Vec3::new(x as f32, 0.0, z as f32) * WATER_SPACING as f32;
            Figure::list(Primitive::Lines, ends.map(|end| turn * place(end)).collect())
        });
    }
}
