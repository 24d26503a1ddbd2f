//! A cloth scene in Crumple, through its C functions.

use std::ptr::{null, null_mut};
use std::rc::Rc;

use crumple::ffi::*;
use crumple_scenes::FRAME_TIME;
use crumple_scenes::cloth::{ClothInputs, ClothScene};
use crumple_scenes::shape::Capsule;
use glam::Vec3;

use super::trial::ClothEngine;
use crate::Result;
use crate::host::{World, check, input, pose, size};

/// Owns a cooked cloth.
pub struct Asset(CrumpleClothAsset);

impl Asset {
    pub fn cook(scene: &ClothScene) -> Result<Self> {
        let desc = CrumpleClothCookDesc {
            pin_rule: CRUMPLE_PIN_NONE,
            positions: input(&scene.mesh.positions, CRUMPLE_FORMAT_F32X3),
            indices: input(scene.mesh.triangles.as_flattened(), CRUMPLE_FORMAT_U32),
            pins: input(&scene.pins, CRUMPLE_FORMAT_U32),
            max_distances: input(&scene.max_distances, CRUMPLE_FORMAT_F32),
            bending: CRUMPLE_BENDING_EDGE,
            ..Default::default()
        };
        let mut asset = CrumpleClothAsset::default();
        // SAFETY: each view is of a live slice, in that slice's format.
        check(unsafe { crumple_cloth_asset_cook(&desc, &mut asset) })?;
        Ok(Self(asset))
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut length = 0;
        // SAFETY: a null buffer with no capacity only asks for the length.
        check(unsafe { crumple_cloth_asset_save(self.0, null_mut(), 0, &mut length) })?;
        let mut bytes = vec![0u8; length as usize];
        let buffer = bytes.as_mut_ptr().cast();
        // SAFETY: the buffer has that length.
        check(unsafe { crumple_cloth_asset_save(self.0, buffer, length, &mut length) })?;
        Ok(bytes)
    }

    fn particle_count(&self) -> Result<usize> {
        let (mut info, size) = (CrumpleClothAssetInfo::default(), size::<CrumpleClothAssetInfo>());
        // SAFETY: the pointer is to a live local of that size.
        check(unsafe { crumple_cloth_asset_get_info(self.0, &mut info, size) })?;
        Ok(info.particle_count as usize)
    }
}

impl Drop for Asset {
    fn drop(&mut self) {
        crumple_cloth_asset_destroy(self.0);
    }
}

/// The instances of a scene, and the arrays that a host would keep for them.
pub struct Cloths {
    world: World,
    asset: Rc<Asset>,
    /// One for each instance.
    anchors: Vec<CrumpleClothAnchor>,
    /// One for each instance, or none if the scene has no capsules.
    writes: Vec<CrumpleColliderWrite>,
    reads: Vec<CrumpleClothRead>,
    /// An instance at a time.
    colliders: Vec<CrumpleCollider>,
    positions: Vec<Vec<Vec3>>,
}

impl Cloths {
    pub fn new(world: World, asset: Rc<Asset>, scene: &ClothScene) -> Result<Self> {
        let (start, settings) = (scene.inputs(0), settings(scene));
        let (mut anchors, mut writes, mut reads) = (Vec::new(), Vec::new(), Vec::new());
        for (instance, anchor) in start.anchors.iter().map(pose).enumerate() {
            let mut desc = CrumpleClothDesc {
                settings: &settings,
                asset: asset.0,
                anchor,
                ..Default::default()
            };
            if scene.floor {
                desc.collider_sets[1] = floor(&world)?;
            }
            if let count @ 1.. = start.capsules_of(instance).len() as u32 {
                let set = &mut desc.collider_sets[0];
                // SAFETY: a null descriptor gives the defaults, and `set` is live.
                check(unsafe { crumple_collider_set_create(world.handle, null(), set) })?;
                let stride = size::<CrumpleCollider>();
                writes.push(CrumpleColliderWrite {
                    set: *set,
                    count,
                    stride,
                    ..Default::default()
                });
            }
            let mut cloth = CrumpleCloth::default();
            // SAFETY: every pointer is to a live local.
            check(unsafe { crumple_cloth_create(world.handle, &desc, &mut cloth) })?;
            anchors.push(CrumpleClothAnchor { cloth, pose: anchor });
            reads.push(CrumpleClothRead { cloth, ..Default::default() });
        }
        let positions = vec![vec![Vec3::ZERO; scene.mesh.positions.len()]; anchors.len()];
        let mut cloths =
            Self { world, asset, anchors, writes, reads, colliders: Vec::new(), positions };
        cloths.write_colliders(&start.capsules, CRUMPLE_WRITE_TELEPORT)?;
        cloths.read()?;
        Ok(cloths)
    }

    fn write_anchors(&mut self, inputs: &ClothInputs) -> Result<()> {
        for (anchor, input) in self.anchors.iter_mut().zip(&inputs.anchors) {
            anchor.pose = pose(input);
        }
        let (count, stride) = (self.anchors.len() as u32, size::<CrumpleClothAnchor>());
        // SAFETY: the array has that count and stride.
        check(unsafe {
            crumple_cloth_set_anchors(self.world.handle, self.anchors.as_ptr(), count, stride)
        })
    }

    fn write_colliders(&mut self, capsules: &[Capsule], flags: u32) -> Result<()> {
        self.colliders.clear();
        self.colliders.extend(capsules.iter().map(collider));
        for (instance, write) in self.writes.iter_mut().enumerate() {
            let count = write.count as usize;
            write.colliders = self.colliders[instance * count..][..count].as_ptr();
            write.flags = flags;
        }
        let (count, stride) = (self.writes.len() as u32, size::<CrumpleColliderWrite>());
        // SAFETY: the array has that count and stride, and each write was just given its colliders.
        check(unsafe {
            crumple_collider_set_write(self.world.handle, self.writes.as_ptr(), count, stride)
        })
    }

    /// Positions only, as no peer gives normals.
    fn read(&mut self) -> Result<()> {
        for (read, positions) in self.reads.iter_mut().zip(&mut self.positions) {
            read.positions = CrumpleOutput {
                data: positions.as_mut_ptr().cast(),
                count: positions.len() as u32,
                format: CRUMPLE_FORMAT_F32X3,
                ..Default::default()
            };
        }
        let (count, stride) = (self.reads.len() as u32, size::<CrumpleClothRead>());
        // SAFETY: the array has that count and stride, and each read was just given its buffer.
        check(unsafe {
            crumple_cloth_read(self.world.handle, self.reads.as_ptr(), count, stride, 1.0)
        })
    }

    /// A cloth that blew up is put back at rest, where its quality would look perfect.
    fn check_no_resets(&self) -> Result<()> {
        let (mut event, mut waiting) = (CrumpleClothEvent::default(), 0);
        loop {
            let (world, stride) = (self.world.handle, size::<CrumpleClothEvent>());
            // SAFETY: there is room for one event, and `lost` may be null.
            check(unsafe {
                crumple_cloth_read_events(world, &mut event, 1, stride, &mut waiting, null_mut())
            })?;
            if waiting == 0 {
                return Ok(());
            }
            if event.kind == CRUMPLE_CLOTH_EVENT_RESET {
                return Err(format!("a cloth blew up in frame {}", event.tick).into());
            }
        }
    }
}

impl ClothEngine for Cloths {
    fn frame(&mut self, inputs: &ClothInputs) -> Result<()> {
        self.write_anchors(inputs)?;
        self.write_colliders(&inputs.capsules, 0)?;
        self.world.step()?;
        self.read()
    }

    fn vertices(&self, instance: usize) -> Vec<Vec3> {
        self.positions[instance].clone()
    }

    fn finish(self: Box<Self>) -> Result<Option<f32>> {
        self.check_no_resets()?;
        let particles = self.asset.particle_count()? * self.anchors.len();
        Ok(Some(self.world.weigh()? as f32 / particles as f32))
    }
}

/// As the peers have it: rigid constraints, and particles that are points and slide over each other.
fn settings(scene: &ClothScene) -> CrumpleClothSettings {
    CrumpleClothSettings {
        density: scene.density,
        stretch_compliance: 0.0,
        shear_compliance: 0.0,
        bend_compliance: 0.0,
        damping: scene.damping,
        internal_damping: 0.0,
        friction: scene.friction,
        thickness: 0.0,
        sleep_speed: 0.0,
        substep_rate: (scene.substeps as f32 / FRAME_TIME).round() as u32,
        tethers: scene.tethers.into(),
        self_thickness: scene.self_thickness,
        self_friction: 0.0,
        ..Default::default()
    }
}

fn floor(world: &World) -> Result<CrumpleColliderSet> {
    let mut set = CrumpleColliderSet::default();
    // SAFETY: a null descriptor gives the defaults, and `set` is live.
    check(unsafe { crumple_collider_set_create(world.handle, null(), &mut set) })?;
    let plane =
        CrumpleCollider { kind: CRUMPLE_COLLIDER_PLANE, b: [0.0, 1.0, 0.0], ..Default::default() };
    let stride = size::<CrumpleCollider>();
    let write =
        CrumpleColliderWrite { set, colliders: &plane, count: 1, stride, ..Default::default() };
    // SAFETY: there is one write, of one collider.
    check(unsafe {
        crumple_collider_set_write(world.handle, &write, 1, size::<CrumpleColliderWrite>())
    })?;
    Ok(set)
}

fn collider(capsule: &Capsule) -> CrumpleCollider {
    CrumpleCollider {
        kind: CRUMPLE_COLLIDER_CAPSULE,
        radius_a: capsule.radius,
        radius_b: capsule.radius,
        a: capsule.start.as_dvec3().into(),
        b: capsule.end.as_dvec3().into(),
        ..Default::default()
    }
}
