//! Random calls of every kind, between steps of any length.

use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{
    Axis, BodyKind, BodySettings, ContactEventKind, Drive, JointDesc, JointSettings, MassDesc,
    Velocity,
};
use crumple::{Pose, Stages, World};

use crate::lab::*;
use crate::levels::assortment;

#[derive(Clone)]
struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % sides
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.roll(from.len())].clone()
    }

    fn vector(&mut self, reach: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.roll(2001) as f32 / 1000.0 - 1.0)) * reach
    }

    fn pose(&mut self, reach: f32) -> Pose {
        Pose {
            position: (self.vector(reach) + Vec3::Y * reach).into(),
            rotation: Quat::from_scaled_axis(self.vector(3.0)),
        }
    }

    fn axis(&mut self) -> Axis {
        let drive = self.pick(&[
            Drive::default(),
            Drive::default(),
            Drive::motor(2.0, 10.0),
            Drive::spring(0.3, 0.01, 1.0),
        ]);
        let base = self.pick(&[Axis::locked(), Axis::locked(), Axis::limited(-0.3, 1.0)]);
        Axis {
            drive,
            compliance: self.pick(&[0.0, 0.0, 0.01]),
            friction: self.pick(&[0.0, 0.5]),
            ..base
        }
    }
}

/// Makes one call, and takes one step.
fn meddle(
    world: &mut World,
    dice: &mut Dice,
    shapes: &[std::sync::Arc<crumple::collision::Shape>],
) {
    let kinds = [
        BodyKind::Dynamic,
        BodyKind::Dynamic,
        BodyKind::Dynamic,
        BodyKind::Static,
        BodyKind::Kinematic,
        BodyKind::Mirrored,
    ];
    // The ground is first, and is left alone.
    let bodies: Vec<_> = world.bodies().skip(1).map(|(handle, _)| handle).collect();
    let choice = if bodies.len() < 20 { 0 } else { dice.roll(30) };
    if choice == 0 {
        let desc = crumple::rigid::BodyDesc {
            kind: dice.pick(&kinds),
            pose: dice.pose(1.5),
            ..Default::default()
        };
        world.create_body(&dice.pick(shapes), &desc).unwrap();
    } else {
        let (handle, other) = (dice.pick(&bodies), dice.pick(&bodies));
        let mut body = world.body_mut(handle).unwrap();
        match choice {
            1 => world.destroy_body(handle),
            2 => body.teleport(dice.pose(1.5)),
            3 => body.set_kind(dice.pick(&kinds)),
            4 => body.set_shape(&dice.pick(shapes)),
            5 => body.set_mass(&MassDesc::of(dice.pick(&[1.0, 30.0, 300.0]))),
            6 => body.set_settings(&BodySettings {
                sensor: dice.roll(3) == 0,
                layers: dice.pick(&[1, 2]),
                mask: dice.pick(&[1, 3]),
                ..Default::default()
            }),
            7 => {
                body.set_velocity(Velocity { linear: dice.vector(3.0), angular: dice.vector(10.0) })
            }
            8 if body.kind() == BodyKind::Kinematic => {
                body.move_to(body.pose() * Pose::at(dice.vector(0.05).into()))
            }
            9 if handle != other => {
                // A free slide on something that spins runs away, as it would in life.
                let [linear, angular] = [(); 2].map(|()| [(); 3].map(|()| dice.axis()));
                let angular = dice.pick(&[angular, angular, [Axis::free(); 3]]);
                let settings = JointSettings {
                    linear,
                    angular,
                    break_force: 1e5,
                    collide: dice.roll(2) == 0,
                    ..Default::default()
                };
                let bodies = [Some(handle), dice.pick(&[Some(other), Some(other), None])];
                world
                    .create_joint(&JointDesc {
                        bodies,
                        frames: [dice.pose(0.2), dice.pose(0.2)],
                        settings,
                        ..Default::default()
                    })
                    .map(drop)
            }
            10 => world.shift_origin(DVec3::X * 0.1 - world.origin()),
            _ => Ok(()),
        }
        .unwrap();
    }
    world.step(dice.pick(&[1.0 / 60.0, 1.0 / 60.0, 0.05, 0.001, 0.0]), Stages::ALL).unwrap();
}

#[test]
fn no_body_is_parked_events_pair_up_and_a_snapshot_holds_all_that_matters() {
    let shapes = assortment();
    for seed in 0..6 {
        let (mut lab, mut twin, mut dice) = (Lab::new(60), World::default(), Dice(seed));
        lab.ground(&cuboid(60.0, 0.2, 60.0));
        let (mut snapshot, mut touching) = (Vec::new(), std::collections::HashSet::new());
        for step in 0..1000 {
            lab.world.save(&mut snapshot);
            twin.restore(&snapshot, &[]).unwrap();
            meddle(&mut twin, &mut dice.clone(), &shapes);
            meddle(&mut lab.world, &mut dice, &shapes);
            assert_eq!(lab.world.hash(), twin.hash(), "seed {seed}, step {step}");

            while let Some(event) = lab.world.contact_events().pop() {
                let paired = match event.kind {
                    ContactEventKind::Begin | ContactEventKind::Enter => {
                        touching.insert(event.bodies)
                    }
                    _ => touching.remove(&event.bodies),
                };
                assert!(paired, "seed {seed}, step {step}: {event:?}");
            }
            assert_eq!(lab.world.body_events().pop(), None, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn any_joint_that_starts_far_out_of_place_comes_together_without_a_fling() {
    let shapes = assortment();
    for seed in 0..400 {
        let (mut lab, mut dice) = (Lab::under(Vec3::ZERO, 60), Dice(seed));
        let pair = [(); 2].map(|()| {
            let desc = crumple::rigid::BodyDesc { pose: dice.pose(1.5), ..at(0.0, 0.0, 0.0) };
            lab.add(&dice.pick(&shapes), desc.weighing(dice.pick(&[1.0, 30.0])))
        });
        let rigid = [Axis::free(), Axis::locked(), Axis::locked(), Axis::limited(-0.3, 1.0)];
        let [linear, angular] = [(); 2].map(|()| [(); 3].map(|()| dice.pick(&rigid)));
        // A swing cannot be held about one axis once it is a half turn about the other.
        let angular =
            if angular[1..].contains(&Axis::free()) { [Axis::free(); 3] } else { angular };
        let settings = JointSettings { linear, angular, ..Default::default() };
        let bodies = [Some(pair[0]), dice.pick(&[Some(pair[1]), None])];
        let desc = JointDesc {
            bodies,
            frames: [dice.pose(0.2), dice.pose(0.2)],
            settings,
            ..Default::default()
        };
        let joint = lab.world.create_joint(&desc).unwrap();
        let speed =
            largest(lab.watch(3.0, |lab| largest(pair.map(|body| lab.velocity(body).length()))));
        let values = lab.world.joint_coordinates(joint).unwrap();
        let locked =
            linear.iter().chain(&angular).zip(values).filter(|(axis, _)| **axis == Axis::locked());
        let error = locked.map(|(_, value)| value.abs()).fold(0.0, f32::max);
        // It starts metres out, and is brought back at 10 m/s.
        assert!(speed < 10.0 && error < 0.001, "seed {seed}: {speed} m/s, and out by {error}");
    }
}
