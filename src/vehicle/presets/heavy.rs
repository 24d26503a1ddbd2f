//! A lorry, its trailer and a tank.

use glam::Vec3;

use super::{Frame, axle, block, slab, sprung, tyre};
use crate::vehicle::{
    Aids, Air, AntiRollBar, Differential, DifferentialKind, Engine, Gearbox, Grip, Sensor, Spring,
    Steering, Tracks, Tyre, VehicleSettings, Wheel, WheelSet,
};

/// Where the trailer rests on the lorry, in the frames of both.
pub const KINGPIN: Vec3 = Vec3::new(0.0, 1.2, -1.3);

/// A wheel whose spring is made for a mass in kg, since the hitch shifts load between the two.
fn laden(mass: f32) -> Wheel {
    let mut wheel = Wheel { inertia: 14.0, brake_torque: 12e3, ..sprung(0.52, 0.4, 0.24, 1.6) };
    let [stiffness, bump, rebound] = wheel.suspension.spring.rates(mass);
    wheel.suspension.spring = Spring::Rates { stiffness, bump, rebound };
    Wheel {
        tyre: Tyre { load_sensitivity: 0.0, rolling_resistance: 0.007, ..tyre(0.8, 12.0) },
        ..wheel
    }
}

fn bars(stiffness: f32) -> Vec<AntiRollBar> {
    (0..3).map(|axle| AntiRollBar { wheels: [2 * axle, 2 * axle + 1], stiffness }).collect()
}

pub fn lorry() -> (Frame, VehicleSettings) {
    let cab = [[0.6, 1.1], [0.6, 3.1], [2.0, 3.1], [3.1, 2.85], [3.1, 1.1]];
    let frame = Frame {
        pieces: vec![slab(1.1, &cab), block(0.6, [0.6, 1.1], [-2.8, 1.1])],
        mass: 8000.0,
        centre: Vec3::new(0.0, 1.0, 0.75),
        inertia: Vec3::new(26e3, 27e3, 6e3),
    };
    let front = Wheel {
        steering: 1.0,
        tyre: Tyre { across: tyre(0.6, 8.0).across, ..laden(0.0).tyre },
        ..laden(2900.0)
    };
    let rear = Wheel { drive: 1.0, handbrake_torque: 12e3, ..laden(1750.0) };
    let engine = Engine {
        torque: [[600.0, 1300.0], [1000.0, 2400.0], [1500.0, 2400.0], [2200.0, 1600.0]].into(),
        inertia: 3.0,
        idle_rpm: 600.0,
        max_rpm: 2200.0,
        braking: 500.0,
        ..Engine::default()
    };
    let settings = VehicleSettings {
        wheels: [axle(&front, 2.1, 2.0), axle(&rear, 2.0, -1.0), axle(&rear, 2.0, -2.2)].concat(),
        anti_roll_bars: bars(2e5),
        steering: Steering { lock: 0.65, time: 0.5, ..Steering::default() },
        engine: Some(engine),
        gearbox: Gearbox {
            ratios: vec![8.0, 5.6, 4.0, 2.9, 2.1, 1.6, 1.25, 1.0],
            reverse_ratio: 8.0,
            final_drive: 3.6,
            shift_time: 0.4,
            upshift_rpm: 2000.0,
            downshift_rpm: 950.0,
            ..Gearbox::default()
        },
        differentials: vec![Differential {
            sides: [WheelSet::of([2, 3]), WheelSet::of([4, 5])],
            kind: DifferentialKind::Locked,
        }],
        aids: Aids {
            anti_lock_slip: 0.1,
            traction_slip: 0.1,
            stability: 1.0,
            steering_speed: 5.5,
            ..Aids::default()
        },
        air: Air { drag_area: 4.5, ..Air::default() },
        ..VehicleSettings::default()
    };
    (frame, settings)
}

pub fn trailer() -> (Frame, VehicleSettings) {
    let frame = Frame {
        pieces: vec![block(1.22, [1.3, 3.7], [-11.0, -0.3])],
        mass: 14e3,
        centre: Vec3::new(0.0, 1.45, -5.9),
        inertia: Vec3::new(135e3, 138e3, 12e3),
    };
    let wheel = Wheel { handbrake_torque: 12e3, ..laden(1500.0) };
    let settings = VehicleSettings {
        wheels: [-7.3, -8.5, -9.7].map(|z| axle(&wheel, 2.1, z)).concat(),
        anti_roll_bars: bars(2.5e5),
        aids: Aids { anti_lock_slip: 0.1, ..Aids::default() },
        air: Air { drag_area: 1.5, ..Air::default() },
        ..VehicleSettings::default()
    };
    (frame, settings)
}

pub fn tank() -> (Frame, VehicleSettings) {
    let hull = [[0.5, -2.4], [0.5, 2.4], [1.05, 3.2], [1.5, 2.0], [1.5, -3.0], [1.0, -3.1]];
    let turret = [[1.5, -1.6], [1.5, 1.2], [2.25, 0.7], [2.25, -1.4]];
    let frame = Frame {
        pieces: vec![slab(1.1, &hull), slab(0.9, &turret), block(0.08, [1.82, 1.98], [0.9, 4.4])],
        mass: 30e3,
        centre: Vec3::new(0.0, 1.0, 0.0),
        inertia: Vec3::new(95e3, 115e3, 32e3),
    };
    let grip =
        |friction: f32| Grip::Magic { stiffness: 15.0, friction, shape: 1.0, curvature: 0.0 };
    let wheel = Wheel {
        sensor: Sensor::Sphere,
        inertia: 25.0,
        drive: 1.0,
        brake_torque: 9e3,
        handbrake_torque: 9e3,
        tyre: Tyre {
            along: grip(1.25),
            across: grip(0.9),
            rolling_resistance: 0.03,
            load_sensitivity: 0.0,
        },
        ..sprung(0.42, 0.5, 0.34, 1.3)
    };
    let engine = Engine {
        torque: [[700.0, 2000.0], [1400.0, 3400.0], [2000.0, 3300.0], [2700.0, 2500.0]].into(),
        inertia: 4.0,
        idle_rpm: 700.0,
        max_rpm: 2700.0,
        braking: 700.0,
        ..Engine::default()
    };
    let settings = VehicleSettings {
        wheels: [2.25, 1.35, 0.45, -0.45, -1.35, -2.25].map(|z| axle(&wheel, 2.7, z)).concat(),
        steering: Steering { time: 0.4, ..Steering::default() },
        engine: Some(engine),
        gearbox: Gearbox {
            ratios: vec![5.0, 3.2, 2.1, 1.45, 1.0],
            reverse_ratio: 4.0,
            final_drive: 6.2,
            efficiency: 0.85,
            shift_time: 0.15,
            upshift_rpm: 2500.0,
            downshift_rpm: 1250.0,
            ..Gearbox::default()
        },
        tracks: Some(Tracks {
            sides: [0, 1].map(|side| WheelSet::of((side..12).step_by(2))),
            steering_speed: 2.6,
            steering_torque: 70e3,
        }),
        aids: Aids { steering_speed: 15.0, ..Aids::default() },
        air: Air { drag_area: 6.0, ..Air::default() },
        ..VehicleSettings::default()
    };
    (frame, settings)
}
