//! One ragdoll in a world, and short ways to handle it.

use std::sync::Arc;

use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::ragdoll::{
    Animation, BodyState, Mode, Part, Ragdoll, RagdollAsset, RagdollDesc, RagdollMut, RagdollRef,
};
use crumple::rigid::{Body, BodyDesc, BodyKind, BodySettings};
use crumple::skeleton::{Space, Transform};
use crumple::{Handle, Pose, Stages, World};

pub const G: f32 = 9.81;
pub const RATES: [u32; 3] = [30, 60, 120];
pub const PLACES: [DVec3; 3] =
    [DVec3::ZERO, DVec3::new(5000.0, 0.0, -5000.0), DVec3::new(-3.0, 5000.0, 7.0)];
pub const FULL: Mode = Mode::Powered { strength: 1.0 };

/// With no drag and no sleep.
pub fn at(root: Pose, mode: Mode) -> RagdollDesc<'static> {
    let settings = BodySettings { angular_damping: 0.0, can_sleep: false, ..Default::default() };
    RagdollDesc { animation: Animation::at(root), mode, settings, ..Default::default() }
}

/// A root that puts the figure's hips at a place.
pub fn hips_at(place: DVec3, rotation: Quat) -> Pose {
    Pose { position: place - (rotation * Vec3::Y).as_dvec3(), rotation }
}

pub struct Stage {
    pub world: World,
    pub ragdoll: Handle<Ragdoll>,
    pub asset: Arc<RagdollAsset>,
    pub rate: u32,
}

impl Stage {
    pub fn new(asset: &Arc<RagdollAsset>, desc: &RagdollDesc<'_>, rate: u32) -> Self {
        let mut world = World::default();
        let ragdoll = world.create_ragdoll(asset, desc).unwrap();
        Self { world, ragdoll, asset: asset.clone(), rate }
    }

    pub fn with_floor(mut self, place: DVec3) -> Self {
        self.fix(&Shape::plane(Vec3::Y, 0.0, Material::default()).unwrap(), Pose::at(place));
        self
    }

    pub fn weightless(mut self) -> Self {
        let settings = crumple::WorldSettings { gravity: Vec3::ZERO, ..*self.world.settings() };
        self.world.set_settings(&settings).unwrap();
        self
    }

    pub fn fix(&mut self, shape: &Arc<Shape>, pose: Pose) -> Handle<Body> {
        self.world
            .create_body(shape, &BodyDesc { kind: BodyKind::Static, pose, ..Default::default() })
            .unwrap()
    }

    pub fn get(&self) -> RagdollRef<'_> {
        self.world.ragdoll(self.ragdoll).unwrap()
    }

    pub fn change(&mut self) -> RagdollMut<'_> {
        self.world.ragdoll_mut(self.ragdoll).unwrap()
    }

    pub fn set_mode(&mut self, part: Part, mode: Mode) {
        self.change().set_mode(part, mode, 0.0).unwrap();
    }

    pub fn bone(&self, name: &str) -> u32 {
        self.asset.data().skeleton.find(name).unwrap()
    }

    pub fn state(&self, name: &str) -> BodyState {
        self.get().body_state(self.bone(name)).unwrap()
    }

    pub fn states(&self) -> Vec<BodyState> {
        self.asset
            .data()
            .bodies
            .iter()
            .map(|body| self.get().body_state(body.bone).unwrap())
            .collect()
    }

    pub fn body(&self, name: &str) -> &Body {
        self.world.body(self.state(name).body).unwrap()
    }

    pub fn bodies(&self) -> Vec<&Body> {
        self.get().bodies().map(|body| self.world.body(body).unwrap()).collect()
    }

    pub fn animate(&self, root: Pose, pose: &[Transform]) {
        self.world
            .animate_ragdoll(self.ragdoll, &Animation { root, pose, space: Space::Model })
            .unwrap();
    }

    pub fn step(&mut self) {
        self.world.step(1.0 / self.rate as f32, Stages::ALL).unwrap();
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| ());
    }

    /// Steps, and gives what `look` sees after each step.
    pub fn watch<T>(&mut self, seconds: f32, mut look: impl FnMut(&mut Self) -> T) -> Vec<T> {
        self.play(seconds, |_, _| (), |stage, _| look(stage))
    }

    /// Has `animate` set each step's end, by its time from now.
    pub fn play<T>(
        &mut self,
        seconds: f32,
        animate: impl Fn(&Self, f32),
        mut look: impl FnMut(&mut Self, f32) -> T,
    ) -> Vec<T> {
        let rate = self.rate as f32;
        let frame = |frame: u32| {
            animate(self, frame as f32 / rate);
            self.step();
            look(self, frame as f32 / rate)
        };
        (1..=(seconds * rate).round() as u32).map(frame).collect()
    }

    pub fn pose(&self, space: Space) -> Vec<Transform> {
        let mut pose = vec![Transform::IDENTITY; self.asset.data().skeleton.bones().len()];
        self.get().read_pose(&mut pose, space, 1.0).unwrap();
        pose
    }

    /// Where a pose in model space has each bone in the world.
    pub fn places_of(&self, pose: &[Transform]) -> Vec<DVec3> {
        let (root, unit) =
            (self.get().animation().root, self.asset.data().unit * self.get().scale());
        pose.iter().map(|bone| root.transform(bone.translation * unit)).collect()
    }

    /// Where each bone that a body carries is shown. The others are at the origin.
    pub fn places(&self) -> Vec<DVec3> {
        self.carried(self.places_of(&self.pose(Space::Model)))
    }

    pub fn carried(&self, places: Vec<DVec3>) -> Vec<DVec3> {
        (0..)
            .zip(places)
            .map(|(bone, place)| self.asset.body_of(bone).map_or(DVec3::ZERO, |_| place))
            .collect()
    }

    pub fn place(&self, name: &str) -> DVec3 {
        self.places()[self.bone(name) as usize]
    }

    pub fn gap(&self) -> f64 {
        largest(self.states().iter().map(|state| state.gap))
    }

    pub fn speed(&self) -> f64 {
        largest(self.bodies().iter().map(|body| body.velocity().linear.length()))
    }

    /// Of the centre of mass.
    pub fn velocity(&self) -> Vec3 {
        let mass: f32 = self.bodies().iter().map(|body| body.mass().mass).sum();
        self.bodies().iter().map(|body| body.velocity().linear * body.mass().mass).sum::<Vec3>()
            / mass
    }

    /// Kinetic, and potential from a height.
    pub fn energy(&self, floor: f64) -> f32 {
        let of_body = |body: &&Body| {
            let (velocity, mass) = (body.velocity(), body.mass());
            let spin = body.pose().rotation.inverse() * velocity.angular;
            mass.mass
                * (velocity.linear.length_squared() / 2.0 + G * (body.centre().y - floor) as f32)
                + spin.dot(mass.inertia * spin) / 2.0
        };
        self.bodies().iter().map(of_body).sum()
    }
}

#[track_caller]
pub fn assert_near(got: impl Into<f64>, expected: impl Into<f64>, margin: f64) {
    let (got, expected) = (got.into(), expected.into());
    assert!((got - expected).abs() <= margin, "got {got}, expected {expected} ± {margin}");
}

#[track_caller]
pub fn assert_below(got: impl Into<f64>, limit: f64) {
    assert_near(got, 0.0, limit);
}

/// A NaN is larger than all else.
pub fn largest(values: impl IntoIterator<Item = impl Into<f64>>) -> f64 {
    values.into_iter().map(|value| value.into().abs()).max_by(f64::total_cmp).unwrap()
}

pub fn furthest(a: &[DVec3], b: &[DVec3]) -> f64 {
    largest(a.iter().zip(b).map(|(a, b)| a.distance(*b)))
}

/// In degrees, and exact for small ones.
pub fn angle(a: Quat, b: Quat) -> f32 {
    let turn = a.inverse() * b;
    (2.0 * turn.xyz().length().atan2(turn.w.abs())).to_degrees()
}
