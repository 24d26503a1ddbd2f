//! Ragdoll assets.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use glam::{DVec3, Vec3};

use super::call::call;
use super::memory::{
    Elements, Out, Slots, growable, read_bytes, read_or_default, read_sized, read_switch,
    write_bytes, write_sized,
};
use super::registry::RAGDOLL_ASSETS;
use super::skeleton::{find_bone, read_skeleton, write_bone_name, write_skeleton};
use super::view::{Content, View};
use super::{
    CrumpleBonesOutput, CrumpleInput, CrumpleOutput, CrumpleRagdollBody, CrumpleRagdollShape,
    CrumpleResult, CrumpleSkeletonDesc,
};
use crate::Asset;
use crate::collision::MAX_HULL_POINTS;
use crate::error::{Error, Result, check_index, check_limit, ensure};
use crate::ragdoll::{MAX_BODIES, MAX_SHAPES, RagdollAsset, RagdollData, ShapeData};
use crate::skeleton::MAX_BONES;

/// A ragdoll, ready to spawn. It never changes, belongs to no world, and is shared by its instances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleRagdollAsset {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// All of a ragdoll, stated outright. To change a cooked one, read its parts and name it in
/// `skeleton_of`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleRagdollAssetDesc {
    /// Set by `crumple_ragdoll_asset_desc_init`.
    pub struct_size: u32,
    /// The length of the unit of its poses, in metres: 0.01 for centimetres. Default 1.
    pub unit: f32,
    /// An asset whose skeleton it has, if `skeleton` is null.
    pub skeleton_of: CrumpleRagdollAsset,
    /// The whole rig.
    pub skeleton: *const CrumpleSkeletonDesc,
    /// In any order.
    pub bodies: *const CrumpleRagdollBody,
    /// In any order.
    pub shapes: *const CrumpleRagdollShape,
    /// Must be null.
    pub reserved_pointer: *const c_void,
    /// From 1 to 256.
    pub body_count: u32,
    /// `sizeof(*bodies)`.
    pub body_stride: u32,
    /// At least one for each body.
    pub shape_count: u32,
    /// `sizeof(*shapes)`.
    pub shape_stride: u32,
    /// The points of hulls, in the bind pose's model space, in metres.
    pub points: CrumpleInput,
    /// Indices in twos: a body, and a bone that it carries although that does not descend from its
    /// own.
    pub followers: CrumpleInput,
    /// Indices in twos: bodies that do not collide. Jointed ones never do, nor do those that
    /// overlap in the bind pose.
    pub ignored_pairs: CrumpleInput,
    /// In model space, away from the ground that it stands on. Default y.
    pub up: [f32; 3],
    /// In model space, the way that it faces. Default z.
    pub forward: [f32; 3],
    /// 1 lets its bodies collide with each other; 0 does not. Default 1.
    pub self_collision: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// Facts about a ragdoll asset.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleRagdollAssetInfo {
    /// Set by `crumple_ragdoll_asset_get_info`.
    pub struct_size: u32,
    /// The bones of its skeleton, and of every pose.
    pub bone_count: u32,
    /// What snapshots know it by.
    pub content_hash: u64,
    /// Its rigid parts.
    pub body_count: u32,
    /// Of all its bodies.
    pub shape_count: u32,
    /// Of all its hulls.
    pub point_count: u32,
    /// Two for each follower.
    pub follower_index_count: u32,
    /// Two for each pair that was listed as not colliding.
    pub ignored_index_count: u32,
    /// 1 if its bodies collide with each other, or else 0.
    pub self_collision: u32,
    /// In kg.
    pub mass: f32,
    /// The length of the unit of its poses, in metres.
    pub unit: f32,
    /// In model space.
    pub up: [f32; 3],
    /// In model space.
    pub forward: [f32; 3],
}

growable!(CrumpleRagdollAssetDesc, CrumpleRagdollAssetInfo);

impl Default for CrumpleRagdollAssetDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            unit: 1.0,
            skeleton_of: CrumpleRagdollAsset::default(),
            skeleton: null(),
            bodies: null(),
            shapes: null(),
            reserved_pointer: null(),
            body_count: 0,
            body_stride: 0,
            shape_count: 0,
            shape_stride: 0,
            points: CrumpleInput::default(),
            followers: CrumpleInput::default(),
            ignored_pairs: CrumpleInput::default(),
            up: Vec3::Y.into(),
            forward: Vec3::Z.into(),
            self_collision: 1,
            reserved: 0,
        }
    }
}

impl CrumpleRagdollAssetDesc {
    unsafe fn read(&self) -> Result<RagdollData> {
        let unset = self.reserved == 0 && self.reserved_pointer.is_null();
        ensure!(unset, InvalidArgument, "ragdoll's reserved fields must be 0");
        let skeleton = match (self.skeleton.is_null(), self.skeleton_of.id) {
            (true, id @ 1..) => RAGDOLL_ASSETS.get(id)?.data().skeleton.clone(),
            _ => unsafe { read_skeleton(self.skeleton) }?,
        };
        check_limit("ragdoll.bodies", self.body_count as usize, MAX_BODIES)?;
        check_limit("ragdoll.shapes", self.shape_count as usize, MAX_BODIES * MAX_SHAPES)?;
        let at = |list: &'static str, index: usize| {
            move |error: Error| error.inside(format_args!("ragdoll.{list}[{index}]"))
        };

        let given = unsafe {
            Elements::new("ragdoll.bodies", self.bodies, self.body_count, self.body_stride)
        }?;
        let bodies =
            given.enumerate().map(|(index, body)| body.read().map_err(at("bodies", index)));
        let mut bodies: Vec<_> = bodies.collect::<Result<_>>()?;
        let points = unsafe {
            View::input("ragdoll.points", &self.points, Content::Positions, MAX_HULL_POINTS)
        }?;
        let (points, mut used) = (points.read_positions(), 0);
        let shapes = unsafe {
            Elements::new("ragdoll.shapes", self.shapes, self.shape_count, self.shape_stride)
        }?;
        for (index, shape) in shapes.enumerate() {
            check_index("body", shape.body, bodies.len()).map_err(at("shapes", index))?;
            let solid = shape.read(&points).map_err(at("shapes", index))?;
            used += points_of(&solid).len();
            check_limit("ragdoll's points in hulls", used, MAX_HULL_POINTS)?;
            bodies[shape.body as usize].shapes.push(solid);
        }
        for [body, bone] in unsafe { read_pairs("ragdoll.followers", &self.followers, MAX_BONES) }?
        {
            check_index("the body of each of ragdoll.followers", body, bodies.len())?;
            bodies[body as usize].followers.push(bone);
        }
        let most = MAX_BODIES * MAX_BODIES;
        Ok(RagdollData {
            skeleton,
            unit: self.unit,
            up: self.up.into(),
            forward: self.forward.into(),
            bodies,
            self_collision: read_switch("ragdoll.self_collision", self.self_collision)?,
            ignored_pairs: unsafe {
                read_pairs("ragdoll.ignored_pairs", &self.ignored_pairs, most)
            }?,
        })
    }
}

unsafe fn read_pairs(name: &str, view: &CrumpleInput, most: usize) -> Result<Vec<[u32; 2]>> {
    let indices: Vec<u32> =
        unsafe { View::input(name, view, Content::Indices, 2 * most) }?.integers().collect();
    let (pairs, odd) = indices.as_chunks();
    ensure!(odd.is_empty(), InvalidArgument, "{name}.count must be even, got {}", indices.len());
    Ok(pairs.to_vec())
}

fn points_of(shape: &ShapeData) -> &[Vec3] {
    if let ShapeData::Hull { points } = shape { points } else { &[] }
}

fn shapes_of(data: &RagdollData) -> impl Iterator<Item = (u32, &ShapeData)> {
    (0..)
        .zip(&data.bodies)
        .flat_map(|(index, body)| body.shapes.iter().map(move |shape| (index, shape)))
}

fn follower_indices(data: &RagdollData) -> impl Iterator<Item = u32> {
    (0..)
        .zip(&data.bodies)
        .flat_map(|(index, body)| body.followers.iter().flat_map(move |&bone| [index, bone]))
}

fn info_of(asset: &RagdollAsset) -> CrumpleRagdollAssetInfo {
    let data = asset.data();
    CrumpleRagdollAssetInfo {
        struct_size: 0,
        bone_count: data.skeleton.bones().len() as u32,
        content_hash: asset.content_hash(),
        body_count: data.bodies.len() as u32,
        shape_count: shapes_of(data).count() as u32,
        point_count: shapes_of(data).map(|(_, shape)| points_of(shape).len() as u32).sum(),
        follower_index_count: follower_indices(data).count() as u32,
        ignored_index_count: data.ignored_pairs.as_flattened().len() as u32,
        self_collision: data.self_collision.into(),
        mass: asset.mass(),
        unit: data.unit,
        up: data.up.into(),
        forward: data.forward.into(),
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_desc_init(
    desc: *mut CrumpleRagdollAssetDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Checks a description and builds it. This needs no cooking, and is in every build.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_create(
    desc: *const CrumpleRagdollAssetDesc,
    asset: *mut CrumpleRagdollAsset,
) -> CrumpleResult {
    call(|| {
        let (data, out) = unsafe { (read_sized("desc", desc)?.read()?, Out::new("asset", asset)?) };
        out.set(CrumpleRagdollAsset { id: RAGDOLL_ASSETS.insert(RagdollAsset::new(data)?)? });
        Ok(())
    })
}

/// Loads what `crumple cook ragdoll` or `crumple_ragdoll_asset_save` wrote, after checking all of
/// it. The bytes are not needed afterwards.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_load(
    bytes: *const c_void,
    size: u64,
    asset: *mut CrumpleRagdollAsset,
) -> CrumpleResult {
    call(|| {
        let (bytes, out) =
            unsafe { (read_bytes("bytes", bytes, size)?, Out::new("asset", asset)?) };
        out.set(CrumpleRagdollAsset {
            id: RAGDOLL_ASSETS.insert(RagdollAsset::from_bytes(bytes)?)?,
        });
        Ok(())
    })
}

/// Writes the asset as a file holds it, as `crumple_cloth_asset_save` does a cloth's.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_save(
    asset: CrumpleRagdollAsset,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    call(|| unsafe {
        write_bytes(&RAGDOLL_ASSETS.get(asset.id)?.to_bytes(), buffer, capacity, size)
    })
}

/// Retires the handle. The asset lives on for as long as an instance uses it.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_ragdoll_asset_destroy(asset: CrumpleRagdollAsset) -> CrumpleResult {
    call(|| RAGDOLL_ASSETS.remove(asset.id).map(drop))
}

/// Copies out facts about the asset. `size` is `sizeof(*info)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_get_info(
    asset: CrumpleRagdollAsset,
    info: *mut CrumpleRagdollAssetInfo,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("info", info, size, info_of(&*RAGDOLL_ASSETS.get(asset.id)?)) })
}

/// Finds the first bone with a name. `bone` gets its index, or `CRUMPLE_NO_INDEX`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_find_bone(
    asset: CrumpleRagdollAsset,
    name: *const c_char,
    bone: *mut u32,
) -> CrumpleResult {
    call(|| unsafe { find_bone(&RAGDOLL_ASSETS.get(asset.id)?.data().skeleton, name, bone) })
}

/// Writes a bone's name in UTF-8, with a zero after it that counts in its length. `buffer`,
/// `capacity` and `size` are as in a save.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_get_bone_name(
    asset: CrumpleRagdollAsset,
    bone: u32,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    call(|| unsafe {
        write_bone_name(
            &RAGDOLL_ASSETS.get(asset.id)?.data().skeleton,
            bone,
            buffer,
            capacity,
            size,
        )
    })
}

/// Writes the index of each bone's parent, or -1, and the bind pose. Either may be null. `capacity`
/// is the room in `parents`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_read_skeleton(
    asset: CrumpleRagdollAsset,
    parents: *mut i32,
    capacity: u32,
    bind_pose: *const CrumpleBonesOutput,
) -> CrumpleResult {
    call(|| unsafe {
        write_skeleton(&RAGDOLL_ASSETS.get(asset.id)?.data().skeleton, parents, capacity, bind_pose)
    })
}

/// Writes up to `capacity` of the asset's bodies, with each joint's friction, damping and muscle
/// filled in. `stride` is `sizeof(*bodies)`. `count` gets the number that there are.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_read_bodies(
    asset: CrumpleRagdollAsset,
    bodies: *mut CrumpleRagdollBody,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    call(|| {
        let asset = RAGDOLL_ASSETS.get(asset.id)?;
        let (slots, count) =
            unsafe { (Slots::new("bodies", bodies, capacity, stride)?, Out::new("count", count)?) };
        let all = asset.data().bodies.iter();
        slots.list(
            all.map(|it| CrumpleRagdollBody::of(it.bone, it.mass, it.material, it.joint)),
            count,
        );
        Ok(())
    })
}

/// Writes up to `capacity` of the asset's shapes. `stride` is `sizeof(*shapes)`. `count` gets the
/// number that there are.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_read_shapes(
    asset: CrumpleRagdollAsset,
    shapes: *mut CrumpleRagdollShape,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    call(|| {
        let (asset, mut points) = (RAGDOLL_ASSETS.get(asset.id)?, 0);
        let (slots, count) =
            unsafe { (Slots::new("shapes", shapes, capacity, stride)?, Out::new("count", count)?) };
        let describe = |(body, shape): (u32, &ShapeData)| {
            let shape = CrumpleRagdollShape::of(body, shape, points);
            points += shape.point_count;
            shape
        };
        slots.list(shapes_of(asset.data()).map(describe), count);
        Ok(())
    })
}

/// Writes the rest of what `CrumpleRagdollAssetDesc` lists. Each view is null, empty, or has room
/// for all.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_asset_read_lists(
    asset: CrumpleRagdollAsset,
    points: *const CrumpleOutput,
    followers: *const CrumpleOutput,
    ignored_pairs: *const CrumpleOutput,
) -> CrumpleResult {
    call(|| {
        let asset = RAGDOLL_ASSETS.get(asset.id)?;
        let (data, info) = (asset.data(), info_of(&asset));
        let view = |name, output: *const CrumpleOutput, content, needed: u32| {
            let view = unsafe { View::output(name, &read_or_default(output), content) }?;
            view.check_room(name, needed as usize).map(|()| view)
        };
        let points = view("points", points, Content::Positions, info.point_count)?;
        let followers = view("followers", followers, Content::Indices, info.follower_index_count)?;
        let ignored =
            view("ignored_pairs", ignored_pairs, Content::Indices, info.ignored_index_count)?;
        points.write_positions(
            DVec3::ZERO,
            shapes_of(data).flat_map(|(_, shape)| points_of(shape)).copied(),
        );
        followers.write_indices(MAX_BONES, follower_indices(data))?;
        ignored.write_indices(MAX_BODIES, data.ignored_pairs.as_flattened().iter().copied())
    })
}
