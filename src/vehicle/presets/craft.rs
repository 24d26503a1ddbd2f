//! A boat and an aeroplane.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use super::{Frame, axle, block, piece, sprung, tyre};
use crate::vehicle::{
    Aids, Air, Fluid, Hull, Propeller, Sensor, Steering, VehicleSettings, Wheel, Wing,
};

/// A surface that stands upright and lifts to the left.
fn fin(position: Vec3, area: f32, chord: f32, slope: f32) -> Wing {
    let lift = [-0.4, 0.4].map(|angle| [angle, slope * angle]).into();
    Wing {
        position,
        rotation: Quat::from_rotation_z(-FRAC_PI_2),
        area,
        chord,
        lift,
        ..Wing::default()
    }
}

pub fn boat() -> (Frame, VehicleSettings) {
    let keel = [[0.0, -0.27, -2.3], [0.0, -0.27, 0.8], [0.0, -0.05, 2.0], [0.0, 0.65, 2.7]];
    let sides = [
        [0.85, -0.07, -2.3],
        [0.8, -0.04, 0.7],
        [1.0, 0.55, -2.3],
        [0.95, 0.6, 1.0],
        [0.55, 0.63, 2.1],
    ];
    let screen = [[0.7, 0.6, 0.9], [0.7, 0.6, 0.2], [0.6, 1.05, 0.2], [0.6, 1.05, 0.35]];
    let frame = Frame {
        pieces: vec![piece(&[&keel[..], &sides].concat()), piece(&screen)],
        mass: 900.0,
        centre: Vec3::new(0.0, 0.12, -0.6),
        inertia: Vec3::new(1400.0, 1550.0, 330.0),
    };
    let wet = |wing: Wing| Wing { fluid: Fluid::Water, ..wing };
    let settings = VehicleSettings {
        steering: Steering { time: 0.4, ..Steering::default() },
        wings: vec![
            wet(Wing {
                steer: 0.6,
                wash: 3.0,
                ..fin(Vec3::new(0.0, -0.42, -2.35), 0.08, 0.25, 2.5)
            }),
            wet(fin(Vec3::new(0.0, -0.33, -0.7), 0.2, 0.9, 2.0)),
        ],
        propellers: vec![Propeller {
            position: Vec3::new(0.0, -0.42, -2.1),
            fluid: Fluid::Water,
            thrust: 3600.0,
            top_speed: 28.0,
            reverse: 0.4,
            ..Propeller::default()
        }],
        hull: Hull { drag: Vec3::new(1.0, 1.5, 0.5), ..Hull::default() },
        air: Air { drag_area: 1.0, ..Air::default() },
        ..VehicleSettings::default()
    };
    (frame, settings)
}

/// The wing's curve, area and drag are those of JSBSim's Cessna 172P. The other surfaces are sized
/// and placed to give its derivatives of pitch, roll and yaw.
pub fn aeroplane() -> (Frame, VehicleSettings) {
    let cabin = [
        [0.5, 0.6, 1.0],
        [0.5, 0.6, -0.9],
        [0.5, 1.9, 0.4],
        [0.5, 1.9, -0.9],
        [0.35, 0.85, 2.0],
        [0.35, 1.4, 2.0],
    ];
    let boom = [[0.45, 0.7, -0.9], [0.45, 1.7, -0.9], [0.08, 1.3, -5.0], [0.08, 1.5, -5.0]];
    let legs = [[0.45, 0.7, -0.33], [0.45, 0.7, -0.47], [1.2, 0.42, -0.35], [1.2, 0.42, -0.45]];
    let frame = Frame {
        pieces: vec![
            piece(&cabin),
            piece(&boom),
            piece(&legs),
            block(0.04, [0.38, 0.8], [1.26, 1.34]),
        ],
        mass: 880.0,
        centre: Vec3::new(0.0, 1.2, 0.0),
        inertia: Vec3::new(1825.0, 2667.0, 1285.0),
    };
    let half = |side: f32| Wing {
        position: Vec3::new(side * 2.32, 1.95, 0.15),
        rotation: Quat::from_rotation_z(side * 0.04),
        area: 16.17 / 2.0,
        chord: 1.494,
        lift: [[-0.2, -0.8], [0.0, 0.25], [0.09, 0.73], [0.28, 1.47]].into(),
        drag: 0.027,
        induced_drag: 0.054,
        roll: side * 0.32,
        flaps: 0.35,
        ..Wing::default()
    };
    let tail = Wing {
        position: Vec3::new(0.0, 1.4, -4.6),
        rotation: Quat::from_rotation_x(0.015),
        area: 3.0,
        chord: 0.9,
        lift: [[-0.4, -1.4], [0.4, 1.4]].into(),
        pitch: -0.95,
        ..Wing::default()
    };
    let rudder = Wing { steer: 0.31, ..fin(Vec3::new(0.0, 2.1, -4.6), 1.5, 1.0, 2.85) };

    let wheel = Wheel { sensor: Sensor::Sphere, inertia: 0.3, ..sprung(0.22, 0.15, 0.25, 1.6) };
    let nose = Wheel {
        position: wheel.position.with_z(1.3),
        steering: 1.0,
        brake_torque: 0.0,
        tyre: tyre(0.7, 8.0),
        ..wheel.clone()
    };
    let main =
        Wheel { brake_torque: 500.0, handbrake_torque: 700.0, tyre: tyre(0.85, 14.0), ..wheel };
    let settings = VehicleSettings {
        wheels: [&[nose][..], &axle(&main, 2.5, -0.4)].concat(),
        steering: Steering { lock: 0.4, ..Steering::default() },
        aids: Aids { steering_speed: 4.0, ..Aids::default() },
        wings: vec![half(1.0), half(-1.0), tail, rudder],
        propellers: vec![Propeller {
            position: Vec3::new(0.0, 1.2, 2.0),
            thrust: 2400.0,
            top_speed: 190.0,
            ..Propeller::default()
        }],
        air: Air { drag_area: 0.2, ..Air::default() },
        ..VehicleSettings::default()
    };
    (frame, settings)
}
