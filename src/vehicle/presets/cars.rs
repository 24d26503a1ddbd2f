//! Light vehicles. Each has more grip at the back, and so runs wide before it spins.

use glam::Vec3;

use super::{Frame, axle, block, piece, slab, sprung, tyre};
use crate::vehicle::{
    Aids, Air, AntiRollBar, Differential, DifferentialKind, Engine, Gearbox, Sensor, Steering,
    VehicleSettings, Wheel, WheelSet,
};

const FRONT: [WheelSet; 2] = [WheelSet(0b0001), WheelSet(0b0010)];
const REAR: [WheelSet; 2] = [WheelSet(0b0100), WheelSet(0b1000)];
const CENTRE: [WheelSet; 2] = [WheelSet(0b0011), WheelSet(0b1100)];

fn bars(front: f32, rear: f32) -> Vec<AntiRollBar> {
    vec![
        AntiRollBar { wheels: [0, 1], stiffness: front },
        AntiRollBar { wheels: [2, 3], stiffness: rear },
    ]
}

pub fn kart() -> (Frame, VehicleSettings) {
    let frame = Frame {
        pieces: vec![
            slab(0.38, &[[0.13, -0.75], [0.13, 0.75], [0.2, 0.95], [0.3, 0.5], [0.3, -0.8]]),
            piece(&[[0.2, 0.3, -0.5], [0.2, 0.3, 0.0], [0.14, 0.8, -0.42], [0.14, 0.8, -0.2]]),
        ],
        mass: 170.0,
        centre: Vec3::new(0.0, 0.24, -0.03),
        inertia: Vec3::new(40.0, 50.0, 22.0),
    };
    let wheel = Wheel { inertia: 0.08, ..sprung(0.17, 0.18, 0.12, 2.4) };
    let front =
        Wheel { steering: 1.0, brake_torque: 160.0, tyre: tyre(1.35, 22.0), ..wheel.clone() };
    let rear = Wheel {
        drive: 1.0,
        brake_torque: 90.0,
        handbrake_torque: 250.0,
        tyre: tyre(1.5, 28.0),
        ..wheel
    };
    let settings = VehicleSettings {
        wheels: [axle(&front, 1.05, 0.58), axle(&rear, 1.1, -0.58)].concat(),
        anti_roll_bars: bars(4e3, 1e3),
        steering: Steering { lock: 0.5, time: 0.12, ..Steering::default() },
        engine: Some(Engine::electric(50.0, 14e3, 6500.0)),
        gearbox: Gearbox {
            ratios: vec![1.0],
            reverse_ratio: 1.0,
            final_drive: 4.4,
            shift_time: 0.0,
            ..Gearbox::default()
        },
        differentials: vec![Differential {
            sides: REAR,
            kind: DifferentialKind::LimitedSlip { preload: 5.0, locking: 0.3 },
        }],
        aids: Aids {
            anti_lock_slip: 0.14,
            traction_slip: 0.12,
            steering_speed: 6.5,
            drift_assist: 0.8,
            air_control: 8.0,
            righting_delay: 0.7,
            ..Aids::default()
        },
        air: Air { drag_area: 0.55, ..Air::default() },
        ..VehicleSettings::default()
    };
    (frame, settings)
}

pub fn saloon() -> (Frame, VehicleSettings) {
    let body = [
        [0.22, -1.7],
        [0.22, 1.7],
        [0.4, 2.2],
        [0.75, 2.2],
        [0.92, 1.0],
        [0.95, -2.2],
        [0.4, -2.25],
    ];
    let cabin = [[0.72, 0.9, 1.0], [0.72, 0.9, -1.6], [0.58, 1.42, 0.3], [0.58, 1.42, -1.0]];
    let frame = Frame {
        pieces: vec![slab(0.78, &body), piece(&cabin)],
        mass: 1450.0,
        centre: Vec3::new(0.0, 0.53, 0.2),
        inertia: Vec3::new(2200.0, 2450.0, 540.0),
    };
    let wheel = sprung(0.32, 0.21, 0.26, 1.4);
    let front = Wheel {
        steering: 1.0,
        drive: 1.0,
        brake_torque: 2200.0,
        tyre: tyre(1.0, 17.0),
        ..wheel.clone()
    };
    let rear =
        Wheel { brake_torque: 900.0, handbrake_torque: 2000.0, tyre: tyre(1.08, 22.0), ..wheel };
    let settings = VehicleSettings {
        wheels: [axle(&front, 1.56, 1.35), axle(&rear, 1.56, -1.35)].concat(),
        anti_roll_bars: bars(16e3, 10e3),
        engine: Some(Engine::default()),
        aids: Aids {
            anti_lock_slip: 0.12,
            traction_slip: 0.12,
            stability: 1.0,
            steering_speed: 9.0,
            ..Aids::default()
        },
        air: Air { drag_area: 0.68, ..Air::default() },
        ..VehicleSettings::default()
    };
    (frame, settings)
}

pub fn sports_car() -> (Frame, VehicleSettings) {
    let body = [
        [0.15, -1.7],
        [0.15, 1.7],
        [0.25, 2.15],
        [0.45, 2.15],
        [0.75, 0.9],
        [0.85, -2.05],
        [0.3, -2.1],
    ];
    let cabin = [[0.72, 0.72, 0.95], [0.72, 0.8, -1.7], [0.52, 1.17, 0.1], [0.52, 1.17, -0.6]];
    let frame = Frame {
        pieces: vec![slab(0.8, &body), piece(&cabin)],
        mass: 1350.0,
        centre: Vec3::new(0.0, 0.42, -0.12),
        inertia: Vec3::new(1750.0, 2000.0, 450.0),
    };
    let wheel = sprung(0.33, 0.27, 0.15, 2.0);
    let front =
        Wheel { steering: 1.0, brake_torque: 2600.0, tyre: tyre(1.15, 22.0), ..wheel.clone() };
    let rear = Wheel {
        drive: 1.0,
        brake_torque: 1300.0,
        handbrake_torque: 2800.0,
        tyre: tyre(1.3, 30.0),
        ..wheel
    };
    let engine = Engine {
        torque: [[900.0, 260.0], [3000.0, 450.0], [6000.0, 480.0], [7800.0, 390.0]].into(),
        idle_rpm: 900.0,
        max_rpm: 7800.0,
        braking: 80.0,
        ..Engine::default()
    };
    let settings = VehicleSettings {
        wheels: [axle(&front, 1.62, 1.3), axle(&rear, 1.62, -1.3)].concat(),
        anti_roll_bars: bars(35e3, 12e3),
        steering: Steering { lock: 0.55, time: 0.15, ..Steering::default() },
        engine: Some(engine),
        gearbox: Gearbox {
            ratios: vec![3.2, 2.2, 1.65, 1.3, 1.06, 0.88],
            final_drive: 3.5,
            shift_time: 0.1,
            upshift_rpm: 7300.0,
            downshift_rpm: 2400.0,
            ..Gearbox::default()
        },
        differentials: vec![Differential {
            sides: REAR,
            kind: DifferentialKind::LimitedSlip { preload: 60.0, locking: 0.3 },
        }],
        aids: Aids {
            anti_lock_slip: 0.12,
            traction_slip: 0.1,
            stability: 0.6,
            steering_speed: 9.5,
            drift_assist: 0.4,
            ..Aids::default()
        },
        air: Air {
            drag_area: 0.72,
            downforce_area: 0.8,
            downforce_position: Vec3::new(0.0, 0.42, -0.4),
            ..Air::default()
        },
        ..VehicleSettings::default()
    };
    (frame, settings)
}

pub fn off_roader() -> (Frame, VehicleSettings) {
    let body = [[0.42, -1.5], [0.42, 1.5], [0.7, 2.05], [1.15, 2.05], [1.22, -2.05], [0.7, -2.05]];
    let cabin = [[0.78, 1.2, 0.8], [0.78, 1.2, -2.0], [0.7, 1.85, 0.45], [0.7, 1.85, -1.9]];
    let frame = Frame {
        pieces: vec![slab(0.8, &body), piece(&cabin)],
        mass: 2100.0,
        centre: Vec3::new(0.0, 0.68, 0.05),
        inertia: Vec3::new(3300.0, 3600.0, 950.0),
    };
    let wheel = Wheel { drive: 1.0, inertia: 2.8, ..sprung(0.41, 0.3, 0.4, 1.2) };
    let front =
        Wheel { steering: 1.0, brake_torque: 3200.0, tyre: tyre(0.88, 12.0), ..wheel.clone() };
    let rear =
        Wheel { brake_torque: 1500.0, handbrake_torque: 3500.0, tyre: tyre(0.96, 16.0), ..wheel };
    let engine = Engine {
        torque: [[750.0, 250.0], [1800.0, 480.0], [3200.0, 470.0], [4600.0, 320.0]].into(),
        inertia: 0.35,
        idle_rpm: 750.0,
        max_rpm: 4600.0,
        braking: 110.0,
        ..Engine::default()
    };
    let limited = DifferentialKind::LimitedSlip { preload: 150.0, locking: 0.6 };
    let settings = VehicleSettings {
        wheels: [axle(&front, 1.74, 1.4), axle(&rear, 1.74, -1.4)].concat(),
        anti_roll_bars: bars(16e3, 9e3),
        engine: Some(engine),
        gearbox: Gearbox {
            ratios: vec![4.4, 2.6, 1.7, 1.2, 0.9],
            reverse_ratio: 4.2,
            final_drive: 4.0,
            efficiency: 0.85,
            upshift_rpm: 4200.0,
            downshift_rpm: 1400.0,
            ..Gearbox::default()
        },
        differentials: vec![
            Differential { sides: FRONT, kind: limited },
            Differential { sides: REAR, kind: limited },
            Differential { sides: CENTRE, kind: DifferentialKind::Locked },
        ],
        aids: Aids {
            anti_lock_slip: 0.15,
            traction_slip: 0.2,
            stability: 0.8,
            steering_speed: 8.0,
            ..Aids::default()
        },
        air: Air { drag_area: 1.35, ..Air::default() },
        ..VehicleSettings::default()
    };
    (frame, settings)
}

pub fn motorcycle() -> (Frame, VehicleSettings) {
    let frame = Frame {
        pieces: vec![
            slab(0.15, &[[0.3, -0.3], [0.3, 0.3], [0.8, 0.65], [1.0, 0.45], [0.85, -0.95]]),
            slab(0.2, &[[0.85, -0.45], [0.85, -0.1], [1.35, 0.2], [1.4, -0.05]]),
            block(0.1, [1.38, 1.6], [0.02, 0.26]),
        ],
        mass: 260.0,
        centre: Vec3::new(0.0, 0.58, 0.0),
        inertia: Vec3::new(60.0, 45.0, 26.0),
    };
    // A ray is a thin disc, which is what a leaning wheel is.
    let wheel = Wheel { inertia: 0.6, sensor: Sensor::Ray, ..sprung(0.31, 0.14, 0.18, 1.9) };
    let at = |z: f32| wheel.position.with_z(z);
    let front = Wheel {
        position: at(0.75),
        steering: 1.0,
        brake_torque: 480.0,
        tyre: tyre(1.15, 20.0),
        ..wheel.clone()
    };
    let rear = Wheel {
        position: at(-0.75),
        drive: 1.0,
        brake_torque: 130.0,
        handbrake_torque: 600.0,
        tyre: tyre(1.25, 24.0),
        ..wheel.clone()
    };
    let engine = Engine {
        torque: [[1200.0, 35.0], [4000.0, 56.0], [7500.0, 62.0], [10_000.0, 50.0]].into(),
        inertia: 0.02,
        idle_rpm: 1200.0,
        max_rpm: 10_000.0,
        braking: 12.0,
        ..Engine::default()
    };
    let settings = VehicleSettings {
        wheels: vec![front, rear],
        steering: Steering { lock: 0.5, time: 0.4, ..Steering::default() },
        engine: Some(engine),
        gearbox: Gearbox {
            ratios: vec![2.3, 1.75, 1.42, 1.2, 1.05, 0.95],
            reverse_ratio: 2.3,
            final_drive: 5.0,
            shift_time: 0.1,
            upshift_rpm: 9300.0,
            downshift_rpm: 3000.0,
            ..Gearbox::default()
        },
        aids: Aids {
            anti_lock_slip: 0.1,
            traction_slip: 0.07,
            steering_speed: 4.6,
            air_control: 3.0,
            max_lean: 0.8,
            ..Aids::default()
        },
        air: Air { drag_area: 0.45, ..Air::default() },
        ..VehicleSettings::default()
    };
    (frame, settings)
}
