//! The cars that the tests drive, and a world to drive them in.

use std::ops::Deref;
use std::sync::Arc;

use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Mat3, Quat, Vec3};
use crumple::rigid::{Body, BodyDesc, BodyKind, BodySettings, MassDesc, Velocity};
use crumple::vehicle::*;
use crumple::{Handle, Pose, Stages, World, WorldDesc};

pub const G: f32 = 9.81;
pub const SENSORS: [Sensor; 3] = [Sensor::Ray, Sensor::Sphere, Sensor::Cylinder];

macro_rules! near {
    ($got:expr, $expected:expr, $tolerance:expr, $case:expr) => {{
        let (got, expected) = (f64::from($got), f64::from($expected));
        let close = (got - expected).abs() <= f64::from($tolerance);
        assert!(close, "{:?}: got {got}, expected {expected}", $case);
    }};
}
pub(crate) use near;

/// Within a share of what is expected.
macro_rules! within {
    ($got:expr, $expected:expr, $share:expr, $case:expr) => {
        near!($got, $expected, $share * f64::from($expected).abs(), $case)
    };
}
pub(crate) use within;

/// A chassis whose origin rests on the ground, and its parts.
#[derive(Clone)]
pub struct Design {
    pub shape: Arc<Shape>,
    pub body: BodyDesc,
    pub settings: VehicleSettings,
}

impl From<Preset> for Design {
    fn from(preset: Preset) -> Self {
        let (shape, body) = preset.chassis(Pose::IDENTITY);
        Self { shape, body, settings: preset.settings() }
    }
}

impl Design {
    fn new(mass: f32, centre: Vec3, inertia: Vec3, wheels: Vec<Wheel>) -> Self {
        let corners = (0..8)
            .map(|i| Vec3::new([-0.7, 0.7][i & 1], [0.35, 1.1][i >> 1 & 1], [-1.9, 1.9][i >> 2]));
        let (centre, inertia) = (Some(centre), Some(Mat3::from_diagonal(inertia)));
        let settings =
            BodySettings { angular_damping: 0.0, can_sleep: false, ..Default::default() };
        let mass = MassDesc { centre, inertia, ..MassDesc::of(mass) };
        Self {
            shape: Shape::hull(&Vec::from_iter(corners), Material::default()).unwrap(),
            body: BodyDesc { mass, settings, ..Default::default() },
            settings: VehicleSettings { wheels, ..Default::default() },
        }
    }

    /// 1,500 kg on linear tyres, with no engine, drag or rolling resistance.
    pub fn plain(axles: usize, sensor: Sensor) -> Self {
        let spring = Spring::Rates { stiffness: 35e3, bump: 3500.0, rebound: 3500.0 };
        let sag = 1500.0 * G / (2.0 * axles as f32 * 35e3);
        let grip = |stiffness| Grip::Linear { stiffness, friction: 1.0 };
        let wheel = |index: usize| {
            let z = 1.35 - 2.7 * (index / 2) as f32 / (axles - 1) as f32;
            Wheel {
                position: Vec3::new([0.8, -0.8][index % 2], 0.33 + 0.25 - sag, z),
                sensor,
                steering: f32::from(index < 2),
                brake_torque: 5000.0,
                suspension: Suspension { spring, ..Default::default() },
                tyre: Tyre {
                    along: grip(8e4),
                    across: grip(6e4),
                    rolling_resistance: 0.0,
                    load_sensitivity: 0.0,
                },
                ..Default::default()
            }
        };
        let wheels = (0..2 * axles).map(wheel).collect();
        Self::new(1500.0, Vec3::Y * 0.5, Vec3::new(2200.0, 2500.0, 550.0), wheels)
    }

    pub fn with_wheels(mut self, mut change: impl FnMut(usize, &mut Wheel)) -> Self {
        self.settings.wheels.iter_mut().enumerate().for_each(|(i, wheel)| change(i, wheel));
        self
    }

    pub fn with(mut self, change: impl FnOnce(&mut VehicleSettings)) -> Self {
        change(&mut self.settings);
        self
    }
}

/// CommonRoad's BMW 320i, all counted as sprung, with the powertrain of Project Chrono's sedan.
pub mod bmw {
    use super::*;

    pub const MASS: f32 = 1093.3;
    pub const WHEELBASE: f32 = 2.579;
    /// From the front axle back to the centre of mass.
    pub const FRONT: f32 = 1.156;
    pub const HEIGHT: f32 = 0.575;
    pub const RADIUS: f32 = 0.344;
    pub const FRICTION: f32 = 1.1739;

    /// With its centre of mass elsewhere, and level on its springs.
    pub fn laden(front: f32, height: f32) -> Design {
        let wheel = |index: usize| {
            let axle = index / 2;
            let (stiffness, damping) = ([24_453.0, 19_636.0][axle], [1786.0, 1649.0][axle]);
            let sag = MASS * G * [WHEELBASE - front, front][axle] / WHEELBASE / 2.0 / stiffness;
            let x = [0.5, -0.5][index % 2] * [1.387, 1.364][axle];
            let spring = Spring::Rates { stiffness, bump: damping, rebound: damping };
            Wheel {
                position: Vec3::new(x, RADIUS + 0.3 - sag, [0.5, -0.5][axle] * WHEELBASE),
                radius: RADIUS,
                inertia: 1.7,
                steering: [1.0, 0.0][axle],
                drive: [0.0, 1.0][axle],
                brake_torque: [0.66, 0.34][axle] * 4000.0,
                suspension: Suspension {
                    rest_length: 0.3,
                    min_length: 0.0,
                    max_length: 0.3,
                    spring,
                },
                tyre: Tyre {
                    along: Grip::Magic {
                        stiffness: 22.303,
                        friction: FRICTION,
                        shape: 1.6411,
                        curvature: 0.46403,
                    },
                    across: Grip::Magic {
                        stiffness: 21.92,
                        friction: 1.0489,
                        shape: 1.3507,
                        curvature: -0.0074722,
                    },
                    rolling_resistance: 0.0,
                    load_sensitivity: 0.0,
                },
                ..Default::default()
            }
        };
        let centre = Vec3::new(0.0, height, WHEELBASE / 2.0 - front);
        let inertia = Vec3::new(1565.8, 1791.6, 207.3);
        let design = Design::new(MASS, centre, inertia, (0..4).map(wheel).collect());
        design.with(|it| it.steering.lock = 1.066)
    }

    pub fn car() -> Design {
        laden(FRONT, HEIGHT)
    }

    pub fn powered() -> Design {
        let torque = [
            [1000.0, 236.8],
            [1400.0, 338.3],
            [1600.0, 370.0],
            [4500.0, 370.0],
            [5000.0, 353.3],
            [5500.0, 321.2],
            [6000.0, 294.4],
            [6500.0, 244.6],
        ];
        car().with(|it| {
            it.engine = Some(Engine { torque: torque.into(), ..Default::default() });
            it.gearbox.ratios = [0.265, 0.489, 0.784, 1.063, 1.276, 1.499].map(f32::recip).into();
            (it.gearbox.reverse_ratio, it.gearbox.final_drive) = (1.0 / 0.333, 5.0);
        })
    }
}

pub fn surface(friction: f32) -> Material {
    Material { friction, ..Default::default() }
}

pub fn at(x: f64, y: f64, z: f64) -> Pose {
    Pose::at(DVec3::new(x, y, z))
}

pub fn turned(rotation: Quat) -> Pose {
    Pose { rotation, ..Pose::IDENTITY }
}

pub fn add(world: &mut World, shape: &Arc<Shape>, kind: BodyKind, pose: Pose) -> Handle<Body> {
    world.create_body(shape, &BodyDesc { kind, pose, ..Default::default() }).unwrap()
}

/// A box of friction 1 whose top's middle is at a pose.
pub fn slab(world: &mut World, half: [f32; 3], kind: BodyKind, pose: Pose) -> Handle<Body> {
    let shape = Shape::cuboid(half.into(), surface(1.0)).unwrap();
    add(world, &shape, kind, pose * at(0.0, -f64::from(half[1]), 0.0))
}

pub fn plane(friction: f32, pose: Pose) -> World {
    let mut world = World::new(WorldDesc::default()).unwrap();
    add(
        &mut world,
        &Shape::plane(Vec3::Y, 0.0, surface(friction)).unwrap(),
        BodyKind::Static,
        pose,
    );
    world
}

/// One vehicle in a world.
pub struct Run {
    pub world: World,
    pub chassis: Handle<Body>,
    pub vehicle: Handle<Vehicle>,
    pub input: VehicleInput,
    pub rate: f32,
}

impl Run {
    pub fn new(mut world: World, design: impl Into<Design>, pose: Pose) -> Self {
        let Design { shape, body, settings } = design.into();
        let chassis = world.create_body(&shape, &BodyDesc { pose, ..body }).unwrap();
        let desc = VehicleDesc { settings, ..Default::default() };
        let vehicle = world.create_vehicle(chassis, &desc).unwrap();
        Self { world, chassis, vehicle, input: VehicleInput::default(), rate: 60.0 }
    }

    /// On level ground of friction 1.
    pub fn level(design: impl Into<Design>) -> Self {
        Self::new(plane(1.0, Pose::IDENTITY), design, Pose::IDENTITY)
    }

    pub fn rolling(mut self, speed: f32) -> Self {
        let linear = self.body().pose().rotation * Vec3::Z * speed;
        self.set_velocity(Velocity { linear, ..Velocity::ZERO });
        self.world.reset_vehicle(self.vehicle).unwrap();
        self
    }

    pub fn set_velocity(&mut self, velocity: Velocity) {
        self.world.body_mut(self.chassis).unwrap().set_velocity(velocity).unwrap();
    }

    pub fn step(&mut self) {
        self.world.vehicle_mut(self.vehicle).unwrap().set_input(&self.input).unwrap();
        self.world.step(1.0 / self.rate, Stages::ALL).unwrap();
    }

    /// Calls `each` after every step.
    pub fn watch(&mut self, seconds: f32, mut each: impl FnMut(&mut Self)) {
        for _ in 0..(seconds * self.rate).round() as u32 {
            self.step();
            each(self);
        }
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// The seconds until something is so.
    #[track_caller]
    pub fn until(&mut self, most: f32, mut done: impl FnMut(&mut Self) -> bool) -> f32 {
        let steps = (1..(most * self.rate) as u32).find(|_| (self.step(), done(self)).1);
        assert!(steps.is_some(), "not in {most} s, at {} m/s", self.speed());
        steps.unwrap() as f32 / self.rate
    }

    /// Gives the rear wheels a torque each, as a caller with no engine does.
    pub fn push(&mut self, drive_torque: f32) {
        let mut vehicle = self.world.vehicle_mut(self.vehicle).unwrap();
        for wheel in [2, 3] {
            vehicle
                .set_wheel_input(wheel, &WheelInput { drive_torque, ..Default::default() })
                .unwrap();
        }
    }

    /// Keeps to a speed by the rear wheels.
    pub fn cruise(&mut self, speed: f32, seconds: f32) {
        self.watch(seconds, |run| run.push((1500.0 * (speed - run.speed())).clamp(-500.0, 500.0)));
    }

    pub fn car(&self) -> impl Deref<Target = Vehicle> {
        self.world.vehicle(self.vehicle).unwrap()
    }

    pub fn body(&self) -> &Body {
        self.world.body(self.chassis).unwrap()
    }

    pub fn wheels(&self) -> Vec<WheelReport> {
        self.car().wheels().collect()
    }

    pub fn loads(&self) -> Vec<f32> {
        self.car().wheels().map(|wheel| wheel.contact.map_or(0.0, |it| it.load)).collect()
    }

    pub fn speed(&self) -> f32 {
        self.car().speed()
    }

    pub fn place(&self) -> DVec3 {
        self.body().pose().position
    }

    pub fn axis(&self, axis: Vec3) -> Vec3 {
        self.body().pose().rotation * axis
    }

    /// To the right, in rad/s.
    pub fn turning(&self) -> f32 {
        -self.body().velocity().angular.y
    }

    /// Of its centre's path, to the right.
    pub fn radius(&self) -> f32 {
        self.body().velocity().linear.length() / self.turning()
    }

    /// The angle between where it points and where it goes.
    pub fn slide(&self) -> f32 {
        self.axis(Vec3::Z).with_y(0.0).angle_between(self.body().velocity().linear.with_y(0.0))
    }
}
