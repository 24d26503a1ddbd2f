//! `shatter`, which has no peer: its measure is the frame in which the wall breaks, beside later ones.

use std::ptr::null;

use cpu_time::ThreadTime;
use crumple::ffi::*;
use crumple_scenes::destruction::shatter::{self, *};

use crate::host::{self, World, check, input, size};
use crate::options::Options;
use crate::race::{Field, Outcome, Trial};
use crate::rigid::Bodies;
use crate::targets::Targets;
use crate::{Result, Scene};

/// The frames after the break whose median is the later frame: the second in which the pieces fall.
const FALLING_FRAMES: usize = 60;

pub const SCENES: &[Scene] = &[Scene {
    name: "shatter",
    enter,
    targets: Targets {
        peers: &[],
        by_lanes: &[],
        two_threads: None,
        quality: &[],
        ceilings: &[("break_over_falling", 2.0)],
    },
}];

fn enter(options: &Options, thread_counts: &[u32]) -> Result<Field> {
    let mut field = Field { summary: format!("{CHUNKS} chunks"), ..Field::default() };
    host::enter(&mut field, options, thread_counts, |world| Ok(Box::new(Shatter::new(world)?)))?;
    Ok(field)
}

struct Shatter {
    world: World,
    wall: CrumpleDestructible,
    chunks: Vec<CrumpleVisibleChunk>,
    cook_ms: f32,
    /// The calling thread's time in each frame, from the one in which the wall broke.
    times: Vec<f32>,
}

impl Shatter {
    fn new(world: World) -> Result<Self> {
        let mesh = shatter::wall();
        let cells = CrumpleFractureLevel { chunks: CHUNKS, flat: 1, ..Default::default() };
        let direction = [0.0, -1.0, 0.0];
        let foot =
            CrumpleFractureAnchor { kind: CRUMPLE_ANCHOR_SIDE, direction, ..Default::default() };
        let fracture = CrumpleDestructibleCookDesc {
            positions: input(&mesh.positions, CRUMPLE_FORMAT_F32X3),
            indices: input(mesh.triangles.as_flattened(), CRUMPLE_FORMAT_U32),
            levels: &cells,
            level_count: 1,
            level_stride: size::<CrumpleFractureLevel>(),
            anchors: &foot,
            anchor_count: 1,
            anchor_stride: size::<CrumpleFractureAnchor>(),
            ..Default::default()
        };
        let settings = CrumpleDestructibleSettings {
            hardness: HARDNESS,
            min_radius: DAMAGE_RADIUS,
            max_radius: DAMAGE_RADIUS,
            ..Default::default()
        };
        let awake = Bodies::settings();
        let mut desc = CrumpleDestructibleDesc {
            settings: &settings,
            body_settings: &awake,
            ..Default::default()
        };
        let mut floor = CrumpleBodyDesc { kind: CRUMPLE_BODY_STATIC, ..Default::default() };
        let mass =
            CrumpleMassDesc { given: CRUMPLE_GIVEN_MASS, mass: BALL_MASS, ..Default::default() };
        let mut ball = CrumpleBodyDesc {
            pose: CrumplePose { position: BALL_START.as_dvec3().into(), ..Default::default() },
            velocity: BALL_VELOCITY.into(),
            mass: &mass,
            settings: &awake,
            ..Default::default()
        };

        let (mut wall, start) = (CrumpleDestructible::default(), ThreadTime::now());
        // SAFETY: every pointer is to a live local, and the views are of the mesh.
        let cook_ms = unsafe {
            check(crumple_destructible_asset_cook(&fracture, &mut desc.asset))?;
            let cook_ms = start.elapsed().as_secs_f32() * 1e3;
            check(crumple_shape_create_plane(0.0, 1.0, 0.0, 0.0, null(), &mut floor.shape))?;
            check(crumple_shape_create_sphere(BALL_RADIUS, null(), &mut ball.shape))?;
            for body in [floor, ball] {
                check(crumple_body_create(world.handle, &body, &mut CrumpleBody::default()))?;
                check(crumple_shape_destroy(body.shape))?;
            }
            check(crumple_destructible_create(world.handle, &desc, &mut wall))?;
            cook_ms
        };
        check(crumple_destructible_asset_destroy(desc.asset))?;
        let chunks = vec![CrumpleVisibleChunk::default(); CHUNKS as usize];
        Ok(Self { world, wall, chunks, cook_ms, times: Vec::with_capacity(1 << 12) })
    }
}

impl Trial for Shatter {
    fn prepare(&mut self, _: u32) {}

    fn frame(&mut self) -> Result<()> {
        let (start, mut count) = (ThreadTime::now(), 0);
        self.world.step()?;
        let (world, chunks, stride) =
            (self.world.handle, self.chunks.as_mut_ptr(), size::<CrumpleVisibleChunk>());
        // SAFETY: there is room for every chunk.
        check(unsafe {
            crumple_destructible_read_visible(
                world,
                null(),
                0,
                chunks,
                CHUNKS,
                stride,
                1.0,
                &mut count,
            )
        })?;
        self.times.extend((count > 1).then(|| start.elapsed().as_secs_f32() * 1e3));
        Ok(())
    }

    fn sample(&mut self) {}

    fn finish(self: Box<Self>) -> Result<Outcome> {
        let (breaking, later) =
            self.times.split_first().ok_or("the run ended before the wall broke")?;
        let median = |times: &mut dyn Iterator<Item = &f32>| {
            let mut times: Vec<f32> = times.take(FALLING_FRAMES).copied().collect();
            times.sort_by(f32::total_cmp);
            times.get(times.len() / 2).copied().unwrap_or(f32::NAN)
        };
        let (falling, lying) = (median(&mut later.iter()), median(&mut later.iter().rev()));
        let (mut info, size) =
            (CrumpleDestructibleInfo::default(), size::<CrumpleDestructibleInfo>());
        // SAFETY: the pointer is to a live local of that size.
        check(unsafe {
            crumple_destructible_get_info(self.world.handle, self.wall, &mut info, size)
        })?;
        let quality = vec![
            ("freed", info.piece_count as f32 - 1.0),
            ("break_ms", *breaking),
            ("falling_ms", falling),
            ("lying_ms", lying),
            ("break_over_falling", breaking / falling),
            ("cook_ms", self.cook_ms),
        ];
        Ok(Outcome { quality, bytes_per_particle: None })
    }
}
