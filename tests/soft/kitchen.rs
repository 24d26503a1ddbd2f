//! What the tests build their scenes from.

pub use std::sync::Arc;

pub use crumple::collision::{Material, Shape};
pub use crumple::glam::{DVec3, Quat, Vec3};
pub use crumple::rigid::{Body, BodyDesc, BodyKind, MassDesc, Velocity};
pub use crumple::soft::*;
pub use crumple::{Handle, Pose, Stages, World, WorldSettings, cook};

pub const G: f64 = 9.81;
pub const FRAME: f32 = 1.0 / 60.0;
/// The gap that a body keeps by default.
pub const MARGIN: f64 = 0.001;

/// Makes each function of a solver two tests.
macro_rules! on_both_solvers {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            #[test]
            fn fast() {
                super::$name(crumple::soft::Solver::Fast);
            }

            #[test]
            fn accurate() {
                super::$name(crumple::soft::Solver::Accurate);
            }
        }
    )+};
}

macro_rules! near {
    ($got:expr, $expected:expr, $most:expr $(, $context:expr)?) => {{
        let (got, expected) = (f64::from($got), f64::from($expected));
        let context = format!("{:?}", ($($context)?));
        assert!((got - expected).abs() <= $most, "{got} is not near {expected} {context}");
    }};
}

pub fn at(x: f64, y: f64, z: f64) -> Pose {
    Pose::at(DVec3::new(x, y, z))
}

pub fn stuff(youngs_modulus: f32, poisson_ratio: f32, damping: f32) -> SoftMaterial {
    SoftMaterial { youngs_modulus, poisson_ratio, damping, ..Default::default() }
}

/// A box about its origin, with the nodes that are `pinned`.
pub fn held_block(
    size: [f32; 3],
    cells: [u32; 3],
    material: SoftMaterial,
    pinned: impl Fn(Vec3) -> bool,
) -> Arc<SoftAsset> {
    let mut data = cook::soft_box(size.into(), cells, material).unwrap();
    data.pins = nodes_where(&data, pinned);
    SoftAsset::new(data).unwrap()
}

pub fn block(size: [f32; 3], cells: [u32; 3], material: SoftMaterial) -> Arc<SoftAsset> {
    held_block(size, cells, material, |_| false)
}

/// 0.2 m and 8 kg, of the default material.
pub fn cube() -> Arc<SoftAsset> {
    block([0.2; 3], [4; 3], SoftMaterial::default())
}

pub fn nodes_where(data: &SoftData, test: impl Fn(Vec3) -> bool) -> Vec<u32> {
    (0..).zip(&data.nodes).filter(|(_, node)| test(**node)).map(|it| it.0).collect()
}

pub fn grip(friction: f32) -> Material {
    Material { friction, ..Default::default() }
}

pub struct Kitchen {
    pub world: World,
    /// What the next body gets.
    pub settings: SoftSettings,
}

impl Kitchen {
    pub fn new(solver: Solver) -> Self {
        Self { world: World::default(), settings: SoftSettings { solver, ..Default::default() } }
    }

    pub fn weightless(solver: Solver) -> Self {
        let mut kitchen = Self::new(solver);
        kitchen.set_gravity(Vec3::ZERO);
        kitchen
    }

    pub fn with_floor(solver: Solver, friction: f32) -> Self {
        let mut kitchen = Self::new(solver);
        kitchen.settings.friction = friction;
        let floor = Shape::plane(Vec3::Y, 0.0, grip(friction)).unwrap();
        kitchen.body(&floor, BodyKind::Static, Pose::IDENTITY);
        kitchen
    }

    pub fn set_gravity(&mut self, gravity: Vec3) {
        self.world.set_settings(&WorldSettings { gravity, ..*self.world.settings() }).unwrap();
    }

    pub fn body(&mut self, shape: &Arc<Shape>, kind: BodyKind, pose: Pose) -> Handle<Body> {
        self.world.create_body(shape, &BodyDesc { kind, pose, ..Default::default() }).unwrap()
    }

    pub fn weight(&mut self, shape: &Arc<Shape>, mass: f32, pose: Pose, v: Vec3) -> Handle<Body> {
        let (mass, velocity) = (MassDesc::of(mass), Velocity { linear: v, angular: Vec3::ZERO });
        let mut desc = BodyDesc { pose, mass, velocity, ..Default::default() };
        (desc.settings.linear_damping, desc.settings.angular_damping) = (0.0, 0.0);
        self.world.create_body(shape, &desc).unwrap()
    }

    pub fn add(&mut self, asset: &Arc<SoftAsset>, pose: Pose) -> Handle<SoftBody> {
        self.throw(asset, pose, Vec3::ZERO, Vec3::ZERO)
    }

    pub fn throw(
        &mut self,
        asset: &Arc<SoftAsset>,
        pose: Pose,
        linear: Vec3,
        angular: Vec3,
    ) -> Handle<SoftBody> {
        let (velocity, settings) = (Velocity { linear, angular }, self.settings);
        let desc = SoftDesc { pose, velocity, settings, ..Default::default() };
        self.world.create_soft(asset, &desc).unwrap()
    }

    pub fn get(&self, soft: Handle<SoftBody>) -> impl std::ops::Deref<Target = SoftBody> {
        self.world.soft(soft).unwrap()
    }

    pub fn edit(&self, soft: Handle<SoftBody>) -> impl std::ops::DerefMut<Target = SoftBody> {
        self.world.soft_mut(soft).unwrap()
    }

    /// Nothing may blow up in it.
    #[track_caller]
    pub fn step(&mut self, dt: f32) -> Vec<SoftEventKind> {
        self.world.step(dt, Stages::ALL).unwrap();

        let news =
            Vec::from_iter(std::iter::from_fn(|| self.world.soft_events().pop()).map(|it| it.kind));
        assert!(!news.contains(&SoftEventKind::Reset));
        news
    }

    #[track_caller]
    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME).round() as u32 {
            self.step(FRAME);
        }
    }

    pub fn totals(&self, soft: Handle<SoftBody>) -> Totals {
        self.get(soft).totals(self.world.settings().gravity)
    }

    pub fn size(&self, soft: Handle<SoftBody>) -> DVec3 {
        let [low, high] = self.get(soft).bounds();
        high - low
    }

    pub fn nodes(&self, soft: Handle<SoftBody>) -> Vec<DVec3> {
        let soft = self.get(soft);
        soft.nodes(1.0).unwrap().map(|(at, _)| soft.origin() + at.as_dvec3()).collect()
    }

    /// The middle of the nodes that pass a test at rest.
    pub fn middle(&self, soft: Handle<SoftBody>, test: impl Fn(Vec3) -> bool) -> DVec3 {
        let (chosen, nodes) = (nodes_where(self.get(soft).asset().data(), test), self.nodes(soft));
        chosen.iter().map(|&it| nodes[it as usize]).sum::<DVec3>() / chosen.len() as f64
    }

    /// Puts each node where `place` takes its place at rest, and stops it.
    pub fn mould(&self, soft: Handle<SoftBody>, place: impl Fn(Vec3) -> Vec3) {
        let rest = self.get(soft).asset().data().nodes.clone();
        let nodes = Vec::from_iter(rest.iter().map(|&it| (place(it).as_dvec3(), Vec3::ZERO)));
        self.edit(soft).set_nodes(nodes.into_iter()).unwrap();
    }

    /// How deep the deepest of some points is in a body, measured straight up or down.
    pub fn depth_in(&self, soft: Handle<SoftBody>, points: &[DVec3]) -> f64 {
        let soft = self.get(soft);
        let depth = |&point: &DVec3| {
            let [up, down] = [DVec3::Y, DVec3::NEG_Y].map(|way| {
                let hit = soft.cast_ray(point + way * 0.02, way * -0.02).unwrap();
                hit.map_or(0.0, |hit| hit.point.distance(point))
            });
            up.max(down)
        };
        points.iter().map(depth).fold(0.0, f64::max)
    }
}
