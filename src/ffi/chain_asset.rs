//! Chain assets: which bones swing, what links them, and the colliders on the rest.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use super::call::call;
use super::memory::{
    Elements, Out, Slots, check_flags, growable, read_bytes, read_sized, write_bytes, write_sized,
};
use super::registry::CHAIN_ASSETS;
use super::skeleton::{find_bone, read_skeleton, write_bone_name, write_skeleton};
use super::{
    CRUMPLE_NO_INDEX, CrumpleBonesOutput, CrumpleCollider, CrumpleResult, CrumpleSkeletonDesc,
};
use crate::chain::{
    BoneCollider, ChainAsset, ChainBone, ChainData, ChainLink, Fibre, MAX_LINKS, Tail,
};
use crate::error::{Result, check_limit};
use crate::skeleton::MAX_BONES;
use crate::{Asset, MAX_COLLIDERS};

/// Any number of one skeleton's chains. It never changes, and belongs to no world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleChainAsset {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// A bone that swings about its origin. All that is below it goes along. Its figures are for the
/// size of the bind pose.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleChainBone {
    /// Its index in the skeleton. `crumple_chain_bone_init` fills in the rest.
    pub bone: u32,
    /// The bone below it at which it ends, or none for `tail_point`. Default `CRUMPLE_NO_INDEX`.
    pub tail: u32,
    /// It meets the asset's colliders that are in any of these groups. By default, all.
    pub collides_with: u64,
    /// Where it ends, in its own frame and the rig's unit.
    pub tail_point: [f32; 3],
    /// An acceleration beside gravity, in world axes and m/s² within ±1e4. Default zero.
    pub pull: [f32; 3],
    /// Turns it to its animated direction, as a gravity of so many m/s² along that would: from 0 to
    /// 1e6. At 9.81 a level chain sags by 45 degrees. Default 20.
    pub stiffness: f32,
    /// The rate at which its velocity decays to the animation's, in 1/s, from 0 to 1e4. Default 6.
    pub damping: f32,
    /// The rate at which its velocity decays to the wind's, in 1/s, from 0 to 1e4. Default 1.
    pub drag: f32,
    /// Multiplies the world's gravity, within ±100. Default 1.
    pub gravity_scale: f32,
    /// How far it may turn from its animation under its parent, in radians. By default pi: no limit.
    pub max_angle: f32,
    /// How far it stays from colliders, in metres, from 0 to 100. Default 0.01.
    pub radius: f32,
    /// From 0.01 to 100. Only its ratio to the others' matters. Default 1.
    pub mass: f32,
    /// Must be 0.
    pub reserved: u32,
}

/// Threads between the tails of two swinging bones, and of those below them. They collide.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleChainLink {
    /// Their indices in the skeleton.
    pub bones: [u32; 2],
    /// How many pairs to link, going down both chains: at least 1, and `UINT32_MAX` for all.
    pub rows: u32,
    /// A thread's least length, as a share of what the animation gives it: from 0 to 1.
    pub shortest: f32,
    /// Its greatest length likewise: from 1 to 1000.
    pub longest: f32,
}

/// A collider that follows a bone's animation. Its shape is as a `CrumpleCollider`'s, but in the
/// bone's frame and the rig's unit, and is scaled with the bone.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleChainCollider {
    /// Its index in the skeleton.
    pub bone: u32,
    /// A `CRUMPLE_COLLIDER_*`.
    pub kind: u32,
    /// Bits that a bone's `collides_with` chooses among. With none, nothing meets it.
    pub groups: u64,
    /// From 0 to 1000.
    pub radius_a: f32,
    /// From 0 to 1000.
    pub radius_b: f32,
    /// A point.
    pub a: [f32; 3],
    /// A point, or a direction.
    pub b: [f32; 3],
}

/// What a chain asset is built from.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleChainAssetDesc {
    /// Set by `crumple_chain_asset_desc_init`.
    pub struct_size: u32,
    /// Metres in one of the rig's units, from 1e-6 to 1000. Default 1.
    pub unit: f32,
    /// The whole rig, or as much of it as the poses have. Must be set.
    pub skeleton: *const CrumpleSkeletonDesc,
    /// The bones that swing, in any order. Must be set.
    pub bones: *const CrumpleChainBone,
    /// What ties neighbouring chains together.
    pub links: *const CrumpleChainLink,
    /// Shapes that the animation carries.
    pub colliders: *const CrumpleChainCollider,
    /// At least 1.
    pub bone_count: u32,
    /// `sizeof(CrumpleChainBone)`.
    pub bone_stride: u32,
    /// They may have up to 65536 rows in all.
    pub link_count: u32,
    /// `sizeof(CrumpleChainLink)`.
    pub link_stride: u32,
    /// Up to 4096.
    pub collider_count: u32,
    /// `sizeof(CrumpleChainCollider)`.
    pub collider_stride: u32,
}

/// Facts about a chain asset.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleChainAssetInfo {
    /// Set by `crumple_chain_asset_get_info`.
    pub struct_size: u32,
    /// The bones in each of its poses.
    pub bone_count: u32,
    /// What snapshots name it by.
    pub content_hash: u64,
    /// The bones that swing.
    pub swinging_count: u32,
    /// The rows of all its links.
    pub thread_count: u32,
    /// The colliders on its bones.
    pub collider_count: u32,
    /// Metres in one of the rig's units.
    pub unit: f32,
}

growable!(
    CrumpleChainBone,
    CrumpleChainLink,
    CrumpleChainCollider,
    CrumpleChainAssetDesc,
    CrumpleChainAssetInfo
);

impl Default for CrumpleChainBone {
    fn default() -> Self {
        ChainBone { bone: 0, tail: Tail::Point(glam::Vec3::ZERO), fibre: Fibre::default() }.into()
    }
}

impl From<ChainBone> for CrumpleChainBone {
    fn from(ChainBone { bone, tail, fibre }: ChainBone) -> Self {
        let (tail, tail_point) = match tail {
            Tail::Bone(below) => (below, [0.0; 3]),
            Tail::Point(point) => (CRUMPLE_NO_INDEX, point.into()),
        };
        let Fibre { stiffness, damping, drag, gravity_scale, max_angle, radius, mass, .. } = fibre;
        Self {
            bone,
            tail,
            collides_with: fibre.collides_with,
            tail_point,
            pull: fibre.pull.into(),
            stiffness,
            damping,
            drag,
            gravity_scale,
            max_angle,
            radius,
            mass,
            reserved: 0,
        }
    }
}

impl From<CrumpleChainBone> for ChainBone {
    fn from(own: CrumpleChainBone) -> Self {
        let tail = match own.tail {
            CRUMPLE_NO_INDEX => Tail::Point(own.tail_point.into()),
            below => Tail::Bone(below),
        };
        let fibre = Fibre {
            stiffness: own.stiffness,
            damping: own.damping,
            drag: own.drag,
            gravity_scale: own.gravity_scale,
            pull: own.pull.into(),
            max_angle: own.max_angle,
            radius: own.radius,
            mass: own.mass,
            collides_with: own.collides_with,
        };
        Self { bone: own.bone, tail, fibre }
    }
}

impl CrumpleChainCollider {
    fn shape(&self) -> CrumpleCollider {
        let (Self { kind, radius_a, radius_b, .. }, [a, b]) = (*self, [self.a, self.b]);
        let (a, b) = (a.map(f64::from), b.map(f64::from));
        CrumpleCollider { kind, radius_a, radius_b, reserved: 0, a, b }
    }
}

impl Default for CrumpleChainAssetDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            unit: 1.0,
            skeleton: null(),
            bones: null(),
            links: null(),
            colliders: null(),
            bone_count: 0,
            bone_stride: 0,
            link_count: 0,
            link_stride: 0,
            collider_count: 0,
            collider_stride: 0,
        }
    }
}

unsafe fn read_bones(
    name: &str,
    first: *const CrumpleChainBone,
    count: u32,
    stride: u32,
) -> Result<Vec<ChainBone>> {
    check_limit(name, count as usize, MAX_BONES)?;
    let bones = unsafe { Elements::new(name, first, count, stride) }?;
    bones.check_each(name, |bone| check_flags("reserved", bone.reserved, 0))?;
    Ok(bones.map(ChainBone::from).collect())
}

impl CrumpleChainAssetDesc {
    unsafe fn read(&self) -> Result<ChainData> {
        check_limit("chain.links", self.link_count as usize, MAX_LINKS)?;
        check_limit("chain.colliders", self.collider_count as usize, MAX_COLLIDERS)?;
        let links =
            unsafe { Elements::new("chain.links", self.links, self.link_count, self.link_stride) }?;
        let (count, stride) = (self.collider_count, self.collider_stride);
        let colliders = unsafe { Elements::new("chain.colliders", self.colliders, count, stride) }?;
        colliders.check_each("chain.colliders", |collider| collider.shape().check())?;
        let link = |CrumpleChainLink { bones, rows, shortest, longest }| ChainLink {
            bones,
            rows,
            shortest,
            longest,
        };
        let collider = |own: CrumpleChainCollider| BoneCollider {
            bone: own.bone,
            shape: own.shape().in_world(None),
            groups: own.groups,
        };
        Ok(ChainData {
            skeleton: unsafe { read_skeleton(self.skeleton) }?,
            unit: self.unit,
            bones: unsafe {
                read_bones("chain.bones", self.bones, self.bone_count, self.bone_stride)
            }?,
            links: links.map(link).collect(),
            colliders: colliders.map(collider).collect(),
        })
    }
}

/// Fills in the defaults: hair that keeps most of its shape. `size` is `sizeof(*bone)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_bone_init(
    bone: *mut CrumpleChainBone,
    size: u32,
) -> CrumpleResult {
    call(|| {
        unsafe { Slots::new("bone", bone, 1, size) }?.push(&CrumpleChainBone::default());
        Ok(())
    })
}

/// Describes a whole chain: `ends[0].bone` and all below it, with figures that go from those of
/// `ends[0]` there to those of `ends[1]` at the furthest tip. A bone with several children ends at
/// the first. One with none goes on straight for `extension` metres, from 0 to 100; with 0 it only
/// marks the end of its parent. `unit` is the asset's.
///
/// It writes up to `capacity` bones, and `count` gets the number that there are. `stride` is
/// `sizeof(*bones)`, for `ends` too.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_grow(
    skeleton: *const CrumpleSkeletonDesc,
    unit: f32,
    ends: *const CrumpleChainBone,
    extension: f32,
    bones: *mut CrumpleChainBone,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    call(|| {
        let (slots, count) =
            unsafe { (Slots::new("bones", bones, capacity, stride)?, Out::new("count", count)?) };
        let ends = unsafe { read_bones("ends", ends, 2, stride) }?;
        let mut data = ChainData { unit, ..ChainData::new(unsafe { read_skeleton(skeleton) }?) };
        data.grow(ends[0].bone, [ends[0].fibre, ends[1].fibre], extension)?;
        slots.list(data.bones.into_iter().map(Into::into), count);
        Ok(())
    })
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_asset_desc_init(
    desc: *mut CrumpleChainAssetDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Checks a description and builds it. This needs no cooking, and is in every build.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_asset_create(
    desc: *const CrumpleChainAssetDesc,
    asset: *mut CrumpleChainAsset,
) -> CrumpleResult {
    call(|| {
        let (data, out) = unsafe { (read_sized("desc", desc)?.read()?, Out::new("asset", asset)?) };
        out.set(CrumpleChainAsset { id: CHAIN_ASSETS.insert(ChainAsset::new(data)?)? });
        Ok(())
    })
}

/// Loads what `crumple cook chain` or `crumple_chain_asset_save` wrote, after checking all of it.
/// The bytes are not needed afterwards.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_asset_load(
    bytes: *const c_void,
    size: u64,
    asset: *mut CrumpleChainAsset,
) -> CrumpleResult {
    call(|| {
        let (bytes, out) =
            unsafe { (read_bytes("bytes", bytes, size)?, Out::new("asset", asset)?) };
        out.set(CrumpleChainAsset { id: CHAIN_ASSETS.insert(ChainAsset::from_bytes(bytes)?)? });
        Ok(())
    })
}

/// Writes the asset as a file holds it, as `crumple_cloth_asset_save` does a cloth's.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_asset_save(
    asset: CrumpleChainAsset,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    call(|| unsafe { write_bytes(&CHAIN_ASSETS.get(asset.id)?.to_bytes(), buffer, capacity, size) })
}

/// Retires the handle. The asset lives on for as long as an instance uses it.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_chain_asset_destroy(asset: CrumpleChainAsset) -> CrumpleResult {
    call(|| CHAIN_ASSETS.remove(asset.id).map(drop))
}

/// Copies out facts about the asset. `size` is `sizeof(*info)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_asset_get_info(
    asset: CrumpleChainAsset,
    info: *mut CrumpleChainAssetInfo,
    size: u32,
) -> CrumpleResult {
    call(|| {
        let asset = CHAIN_ASSETS.get(asset.id)?;
        let data = asset.data();
        let facts = CrumpleChainAssetInfo {
            struct_size: size,
            bone_count: data.skeleton.bones().len() as u32,
            content_hash: asset.content_hash(),
            swinging_count: data.bones.len() as u32,
            thread_count: asset.linked_bones().len() as u32,
            collider_count: data.colliders.len() as u32,
            unit: data.unit,
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Finds the first bone with a name. `bone` gets its index, or `CRUMPLE_NO_INDEX`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_asset_find_bone(
    asset: CrumpleChainAsset,
    name: *const c_char,
    bone: *mut u32,
) -> CrumpleResult {
    call(|| unsafe { find_bone(&CHAIN_ASSETS.get(asset.id)?.data().skeleton, name, bone) })
}

/// Writes a bone's name, as `crumple_ragdoll_asset_get_bone_name` does.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_asset_get_bone_name(
    asset: CrumpleChainAsset,
    bone: u32,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    call(|| unsafe {
        write_bone_name(&CHAIN_ASSETS.get(asset.id)?.data().skeleton, bone, buffer, capacity, size)
    })
}

/// Writes the parents and the bind pose, as `crumple_ragdoll_asset_read_skeleton` does.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_asset_read_skeleton(
    asset: CrumpleChainAsset,
    parents: *mut i32,
    capacity: u32,
    bind_pose: *const CrumpleBonesOutput,
) -> CrumpleResult {
    call(|| unsafe {
        write_skeleton(&CHAIN_ASSETS.get(asset.id)?.data().skeleton, parents, capacity, bind_pose)
    })
}

/// Writes up to `capacity` of the bones that swing: the only ones whose local rotations a read
/// changes. `stride` is `sizeof(*bones)`. `count` gets the number that there are.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_asset_read_bones(
    asset: CrumpleChainAsset,
    bones: *mut CrumpleChainBone,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    call(|| {
        let asset = CHAIN_ASSETS.get(asset.id)?;
        let (slots, count) =
            unsafe { (Slots::new("bones", bones, capacity, stride)?, Out::new("count", count)?) };
        slots.list(asset.data().bones.iter().map(|&bone| bone.into()), count);
        Ok(())
    })
}
