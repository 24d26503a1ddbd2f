//! Opens any bytes as whatever they claim to be, and uses what opens.

#![no_main]

use std::sync::{Arc, LazyLock};

use crumple::capture::Capture;
use crumple::chain::ChainAsset;
use crumple::cloth::{ClothAsset, ClothBake, Playback};
use crumple::collision::{Material, Shape};
use crumple::destruction::{Damage, DestructibleAsset};
use crumple::glam::{DVec3, Vec3};
use crumple::ragdoll::RagdollAsset;
use crumple::rigid::{BodyDesc, BodyKind};
use crumple::soft::SoftAsset;
use crumple::{Asset, DistanceField, Form, Pose, Result, Solid, Stages, World};

const HEADER: usize = 32;

macro_rules! stored {
    ($kind:ident, $name:literal) => {
        $kind::from_bytes(include_bytes!(concat!("../../tests/world/stored/1/", $name))).unwrap()
    };
}

static BANNER: LazyLock<Arc<ClothAsset>> = LazyLock::new(|| stored!(ClothAsset, "banner"));
static STONE: LazyLock<Arc<DestructibleAsset>> =
    LazyLock::new(|| stored!(DestructibleAsset, "destructible"));
/// All that the stored snapshots name.
static ASSETS: LazyLock<[Arc<dyn Asset>; 10]> = LazyLock::new(|| {
    [
        BANNER.clone(),
        STONE.clone(),
        stored!(ClothAsset, "cloth"),
        stored!(ClothAsset, "rope"),
        stored!(ClothBake, "bake"),
        stored!(DistanceField, "field"),
        stored!(ChainAsset, "chain"),
        stored!(RagdollAsset, "ragdoll"),
        stored!(SoftAsset, "soft"),
        stored!(Shape, "shape"),
    ]
});

// They may be refused, and must not panic, hang or take much memory.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    reseal(&mut bytes);
    _ = open_and_use(&bytes);
});

/// Mends each chunk's length and checksum, or no change would get past them.
fn reseal(mut bytes: &mut [u8]) {
    while bytes.len() >= HEADER {
        let (header, rest) = bytes.split_at_mut(HEADER);
        let is_chunk = matches!(&header[8..12], b"CAPT" | b"FRAM");
        let claimed = u64::from_le_bytes(header[16..24].try_into().unwrap());
        let length = if is_chunk { claimed.min(rest.len() as u64) } else { rest.len() as u64 };
        let (payload, rest) = rest.split_at_mut(length as usize);
        header[16..24].copy_from_slice(&length.to_le_bytes());
        header[24..].copy_from_slice(&xxhash_rust::xxh3::xxh3_64(payload).to_le_bytes());
        bytes = rest;
    }
}

fn open_and_use(bytes: &[u8]) -> Result<()> {
    let mut world = World::default();
    let floor = Shape::plane(Vec3::Y, 0.0, Material::default())?;
    let fixed = BodyDesc { kind: BodyKind::Static, ..Default::default() };
    world.create_body(&floor, &fixed)?;
    match bytes.get(8..12).unwrap_or_default() {
        b"CLTH" => _ = world.create_cloth(&ClothAsset::from_bytes(bytes)?, &Default::default())?,
        b"CHAN" => _ = world.create_chain(&ChainAsset::from_bytes(bytes)?, &Default::default())?,
        b"SOFT" => _ = world.create_soft(&SoftAsset::from_bytes(bytes)?, &Default::default())?,
        b"RGDL" => {
            _ = world.create_ragdoll(&RagdollAsset::from_bytes(bytes)?, &Default::default())?
        }
        b"SHAP" => {
            world.create_body(&Shape::from_bytes(bytes)?, &fixed)?;
            world.create_body(
                &Shape::cuboid(Vec3::ONE, Material::default())?,
                &Default::default(),
            )?;
        }
        b"BAKE" => {
            let playback = Playback { bake: ClothBake::from_bytes(bytes)?, time: 0.0, weight: 0.5 };
            let cloth = world.create_cloth(&BANNER, &Default::default())?;
            world.cloth_mut(cloth)?.play(Some(playback))?;
        }
        b"DIST" => {
            let form = Form::Field(DistanceField::from_bytes(bytes)?);
            let set = world.create_collider_set(Default::default())?;
            world.collider_set_mut(set)?.set_solids([Solid { form, pose: Pose::IDENTITY }])?;
            let desc = crumple::cloth::ClothDesc { collider_sets: vec![set], ..Default::default() };
            world.create_cloth(&BANNER, &desc)?;
        }
        b"DSTR" => {
            let asset = DestructibleAsset::from_bytes(bytes)?;
            let it = world.create_destructible(&asset, &Default::default())?;
            let cut =
                Damage::Cut { point: DVec3::Y * 0.4, normal: Vec3::Y, radius: 9.0, damage: 1.0 };
            world.destructible_mut(it)?.damage(None, &cut)?;
        }
        b"DAMG" => {
            let it = world.create_destructible(&STONE, &Default::default())?;
            world.destructible_mut(it)?.load_damage(bytes)?;
        }
        b"SNAP" => world.restore(bytes, &*ASSETS)?,
        _ => return Capture::from_bytes(bytes).map(drop),
    }
    for _ in 0..2 {
        world.step(1.0 / 60.0, Stages::ALL)?;
    }
    world.save(&mut Vec::new());
    Ok(())
}
