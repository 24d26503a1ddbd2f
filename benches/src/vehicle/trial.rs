//! Drives any engine's cars through a scene, and measures what they give back.

use crumple_scenes::shape::Pose;
use crumple_scenes::vehicle::{SPEED, controls};
use glam::Vec3;

use crate::Result;
use crate::race::{Outcome, Trial};

/// The frames in which the cars land and get up to speed, and which are not judged.
const RUN_UP: u32 = 240;

/// Where a step left a car: all that a renderer needs.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Car {
    pub chassis: Pose,
    pub wheels: [Pose; 4],
    pub speed: f32,
    pub wheels_down: u32,
}

/// An engine with a scene's cars in it.
pub trait CarEngine {
    /// Sets each car's throttle and steering, steps, and reads the cars back.
    fn frame(&mut self, controls: &[[f32; 2]], cars: &mut [Car]) -> Result<()>;
}

pub struct CarTrial {
    engine: Box<dyn CarEngine>,
    controls: Vec<[f32; 2]>,
    cars: Vec<Car>,
    frame: u32,
    /// Over all the looks at a car.
    looks: u32,
    wheels_down: u32,
    speed: f32,
}

impl CarTrial {
    pub fn new(count: usize, engine: Box<dyn CarEngine>) -> Self {
        let (controls, cars) = (vec![[0.0; 2]; count], vec![Car::default(); count]);
        Self { engine, controls, cars, frame: 0, looks: 0, wheels_down: 0, speed: 0.0 }
    }
}

impl Trial for CarTrial {
    fn prepare(&mut self, frame: u32) {
        self.frame = frame;
        for (index, (given, car)) in self.controls.iter_mut().zip(&self.cars).enumerate() {
            *given = controls(index, car.speed);
        }
    }

    fn frame(&mut self) -> Result<()> {
        self.engine.frame(&self.controls, &mut self.cars)
    }

    fn sample(&mut self) {
        for car in self.cars.iter().filter(|_| self.frame > RUN_UP) {
            self.looks += 1;
            self.wheels_down += car.wheels_down;
            self.speed += car.speed;
        }
    }

    fn finish(self: Box<Self>) -> Result<Outcome> {
        let upright = |car: &&Car| (car.chassis.rotation * Vec3::Y).y > 0.5;
        let overturned = self.cars.len() - self.cars.iter().filter(upright).count();
        let shortfall = |got: f32, due: f32| match self.looks {
            0 => 0.0,
            looks => 100.0 * (1.0 - got / (due * looks as f32)),
        };
        let quality = vec![
            ("overturned", overturned as f32),
            ("airborne_pct", shortfall(self.wheels_down as f32, 4.0)),
            ("lag_pct", shortfall(self.speed, SPEED)),
        ];
        Ok(Outcome { quality, bytes_per_particle: None })
    }
}
