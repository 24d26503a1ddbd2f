//! Assets to break, a place to break them, and ways to judge the result.

use std::sync::{Arc, LazyLock};

use crumple::collision::{Material, Shape};
use crumple::cook::{self, Anchor, FractureLevel, FractureSettings, FractureSource, Pattern};
use crumple::destruction::*;
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::{Body, BodyDesc, BodyKind, MassDesc, Velocity};
use crumple::{EventQueue, Handle, Pose, Stages, World, WorldDesc};
use crumple_scenes::destruction::block;
use crumple_scenes::mesh::Mesh;

pub const FRAME: f32 = 1.0 / 60.0;
pub type Asset = Arc<DestructibleAsset>;

pub fn cube() -> Mesh {
    block(Vec3::ZERO, Vec3::ONE)
}

pub fn source(mesh: &Mesh) -> FractureSource<'_> {
    FractureSource { positions: &mesh.positions, triangles: &mesh.triangles, ..Default::default() }
}

pub fn levels(levels: impl Into<Vec<FractureLevel>>) -> FractureSettings {
    FractureSettings { levels: levels.into(), ..Default::default() }
}

pub fn cut(mesh: &Mesh, level: FractureLevel) -> Asset {
    cook::fracture(&source(mesh), &levels([level])).unwrap()
}

pub fn grid(slices: [u32; 3]) -> FractureLevel {
    FractureLevel { pattern: Pattern::Slices, slices, jitter: 0.0, ..Default::default() }
}

/// Anchored along its foot.
pub fn standing(mesh: &Mesh, cuts: impl Into<Vec<FractureLevel>>) -> Asset {
    let settings = FractureSettings { anchors: vec![Anchor::Side(Vec3::NEG_Y)], ..levels(cuts) };
    cook::fracture(&source(mesh), &settings).unwrap()
}

/// 4 m wide, 3 m high and 0.2 m thick, in 300 cells that go right through it.
pub static WALL: LazyLock<Asset> = LazyLock::new(|| {
    let mesh = block(Vec3::new(-2.0, 0.0, -0.1), Vec3::new(2.0, 3.0, 0.1));
    standing(&mesh, [FractureLevel { flat: true, ..FractureLevel::uniform(300) }])
});

/// So many 1 m cubes, one on another.
pub fn column(count: u32) -> Asset {
    standing(&block(Vec3::ZERO, Vec3::new(1.0, count as f32, 1.0)), [grid([1, count, 1])])
}

pub fn leaves(asset: &Asset) -> impl Iterator<Item = &Chunk> {
    asset.leaves().iter().map(|&leaf| &asset.data().chunks[leaf as usize])
}

pub fn triangles(mesh: &ChunkMesh) -> impl Iterator<Item = ([DVec3; 3], u32)> {
    let corners = |t: &[u32; 3]| t.map(|i| mesh.vertices[i as usize].position.as_dvec3());
    mesh.triangles.iter().map(corners).zip(mesh.materials.iter().copied())
}

pub fn area([a, b, c]: [DVec3; 3]) -> f64 {
    (b - a).cross(c - a).length() / 2.0
}

/// Checks that every chunk is a closed solid, and returns what the leaves' meshes enclose.
#[track_caller]
pub fn sound_volume(asset: &Asset) -> f64 {
    let enclosed = |chunk: &Chunk| -> f64 {
        let cone = |corners: [DVec3; 3]| {
            let [a, b, c] = corners.map(|corner| corner - chunk.centre.as_dvec3());
            a.dot(b.cross(c)) / 6.0
        };
        triangles(&chunk.mesh).map(|(corners, _)| cone(corners)).sum()
    };
    for (index, chunk) in asset.data().chunks.iter().enumerate() {
        assert!(chunk.mesh.is_closed(), "chunk {index} is open");
        assert!(chunk.mass > 0.0 && chunk.inertia.as_dmat3().determinant() > 0.0);
        assert_near(enclosed(chunk), chunk.volume, 1e-4);
    }
    leaves(asset).map(enclosed).sum()
}

#[track_caller]
pub fn assert_near(got: impl Into<f64>, expected: impl Into<f64>, share: f64) {
    let (got, expected) = (got.into(), expected.into());
    assert!((got - expected).abs() <= share * expected.abs(), "got {got}, expected {expected}");
}

pub fn drain<T>(queue: &EventQueue<T>) -> Vec<T> {
    assert_eq!(queue.take_lost(), 0);
    std::iter::from_fn(|| queue.pop()).collect()
}

pub fn blast(centre: DVec3, radius: f32, speed: f32) -> Damage {
    let falloff = Falloff { min_radius: radius, max_radius: radius, exponent: 1.0 };
    Damage::Blast { centre, damage: 1.0, falloff, speed }
}

/// One destructible over a floor.
pub struct Site {
    pub world: World,
    pub object: Handle<Destructible>,
    pub origin: DVec3,
}

impl Site {
    pub fn new(asset: &Asset, desc: DestructibleDesc) -> Self {
        Self::within(WorldDesc::default(), asset, desc)
    }

    pub fn within(world: WorldDesc, asset: &Asset, desc: DestructibleDesc) -> Self {
        let mut world = World::new(WorldDesc { event_capacity: 1 << 14, ..world }).unwrap();
        let floor = Shape::plane(Vec3::Y, 0.0, Material::default()).unwrap();
        world
            .create_body(&floor, &BodyDesc { kind: BodyKind::Static, ..Default::default() })
            .unwrap();
        let object = world.create_destructible(asset, &desc).unwrap();
        Self { world, object, origin: desc.pose.position }
    }

    pub fn with(asset: &Asset, settings: DestructibleSettings) -> Self {
        Self::new(asset, DestructibleDesc { settings, ..Default::default() })
    }

    /// A ball of 0.2 m radius that gravity leaves alone.
    pub fn throw(&mut self, from: DVec3, linear: Vec3, mass: f32) -> Handle<Body> {
        let mut desc = BodyDesc {
            pose: Pose::at(self.origin + from),
            velocity: Velocity { linear, angular: Vec3::ZERO },
            mass: MassDesc::of(mass),
            ..Default::default()
        };
        desc.settings.gravity_scale = 0.0;
        self.world.create_body(&Shape::sphere(0.2, Material::default()).unwrap(), &desc).unwrap()
    }

    pub fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.world.step(FRAME, Stages::ALL).unwrap());
    }

    pub fn get(&self) -> DestructibleRef<'_> {
        self.world.destructible(self.object).unwrap()
    }

    pub fn edit(&mut self) -> DestructibleMut<'_> {
        self.world.destructible_mut(self.object).unwrap()
    }

    pub fn damage(&mut self, damage: Damage) -> Outcome {
        self.edit().damage(None, &damage).unwrap()
    }

    pub fn loose(&self) -> usize {
        self.get().pieces().filter(|piece| !piece.is_anchored()).count()
    }

    pub fn set_debris(&mut self, settings: DebrisSettings) {
        self.world.set_debris_settings(&settings).unwrap();
    }
}
