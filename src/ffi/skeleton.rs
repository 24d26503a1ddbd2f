//! Skeletons, and views of their poses.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use glam::{DMat3, DVec3, Quat};

use super::call::call;
use super::memory::{
    Out, check_not_null, check_span, growable, read_sized, read_text, write_bytes, write_sized,
};
use super::{CRUMPLE_FORMAT_F32X3, CRUMPLE_FORMAT_F64X3, CrumpleResult, CrumpleTransform};
use crate::error::{Result, check_index, check_limit, ensure, error};
use crate::skeleton::{Bone, MAX_BONES, Skeleton, Space, Transform};

/// A pose's space: each bone is relative to its parent, or to the model if it has none.
pub const CRUMPLE_BONES_LOCAL: u32 = 0;
/// Each bone is relative to the model, which Unreal calls the component.
pub const CRUMPLE_BONES_MODEL: u32 = 1;

/// An index that names nothing: the parent of a root.
pub const CRUMPLE_NO_INDEX: u32 = 0xFFFF_FFFF;

/// A pose that Crumple reads from the caller's buffers: a scale, then a rotation, then a translation
/// for each bone. The three may lie in one array of structs, or in three arrays, and need not be
/// aligned. All zeros is no pose. This struct never grows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBonesInput {
    /// The first bone's x, y and z, in the rig's unit.
    pub translations: *const c_void,
    /// The first bone's quaternion: x, y, z, w.
    pub rotations: *const c_void,
    /// The first bone's scale along its x, y and z; negative mirrors. Null for that of the bind
    /// pose, or in a bind pose for 1.
    pub scales: *const c_void,
    /// From the caller's axes and unit to Crumple's, or null. It changes every bone's axes as it
    /// does the model's, so it suits either space. It may mirror, must scale all ways alike, and
    /// must have no origin.
    pub transform: *const CrumpleTransform,
    /// The number of bones.
    pub count: u32,
    /// Bytes from one translation to the next, or 0 if they are packed.
    pub translation_stride: u32,
    /// Likewise for rotations.
    pub rotation_stride: u32,
    /// Likewise for scales.
    pub scale_stride: u32,
    /// `CRUMPLE_FORMAT_F32X3` if all three are floats, or `CRUMPLE_FORMAT_F64X3` for doubles.
    pub format: u32,
    /// A `CRUMPLE_BONES_*`.
    pub space: u32,
}

/// Room for a pose in the caller's buffers, laid out as `CrumpleBonesInput` is. This struct never
/// grows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBonesOutput {
    /// For the first bone's x, y and z.
    pub translations: *mut c_void,
    /// For the first bone's quaternion.
    pub rotations: *mut c_void,
    /// For the first bone's scale, or null.
    pub scales: *mut c_void,
    /// From Crumple's axes and unit to the caller's, or null.
    pub transform: *const CrumpleTransform,
    /// The number of bones that fit.
    pub count: u32,
    /// Bytes from one translation to the next, or 0 if they are packed.
    pub translation_stride: u32,
    /// Likewise for rotations.
    pub rotation_stride: u32,
    /// Likewise for scales.
    pub scale_stride: u32,
    /// `CRUMPLE_FORMAT_F32X3` or `CRUMPLE_FORMAT_F64X3`.
    pub format: u32,
    /// The `CRUMPLE_BONES_*` to write it in.
    pub space: u32,
}

/// A rig's bones, in any order. They keep their indices in every pose.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleSkeletonDesc {
    /// Set by `crumple_skeleton_desc_init`.
    pub struct_size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// For each bone, the index of its parent, or a negative number for none. Must be set.
    pub parents: *const i32,
    /// For each bone, up to 1024 bytes of UTF-8, or null. The array may be null too.
    pub names: *const *const c_char,
    /// Its count, from 1 to 16384, is the number of bones. Must be set.
    pub bind_pose: CrumpleBonesInput,
}

growable!(CrumpleSkeletonDesc);

impl Default for CrumpleSkeletonDesc {
    fn default() -> Self {
        let (struct_size, bind_pose) = (size_of::<Self>() as u32, CrumpleBonesInput::default());
        Self { struct_size, reserved: 0, parents: null(), names: null(), bind_pose }
    }
}

/// Reads and checks the skeleton that a `CrumpleSkeletonDesc` describes.
pub(super) unsafe fn read_skeleton(desc: *const CrumpleSkeletonDesc) -> Result<Skeleton> {
    let desc = unsafe { read_sized("skeleton", desc) }?;
    super::memory::check_flags("skeleton.reserved", desc.reserved, 0)?;
    let pose = unsafe { BoneView::input("skeleton.bind_pose", &desc.bind_pose) }?;
    check_span("skeleton.parents", desc.parents, pose.count as u64, 4)?;
    let bone = |index: usize| {
        let name = match desc.names.is_null() {
            true => "",
            false => {
                unsafe { read_text("skeleton.names", desc.names.add(index).read_unaligned()) }?
            }
        };
        let parent = unsafe { desc.parents.add(index).read_unaligned() }.try_into().ok();
        Ok(Bone { name: name.into(), parent, bind: pose.read(index, &Transform::IDENTITY) })
    };
    Skeleton::new((0..pose.count).map(bone).collect::<Result<_>>()?, pose.space)
}

pub(super) unsafe fn find_bone(
    skeleton: &Skeleton,
    name: *const c_char,
    bone: *mut u32,
) -> Result<()> {
    check_not_null("name", name)?;
    let (name, out) = unsafe { (read_text("name", name)?, Out::new("bone", bone)?) };
    out.set(skeleton.find(name).unwrap_or(CRUMPLE_NO_INDEX));
    Ok(())
}

pub(super) unsafe fn write_bone_name(
    skeleton: &Skeleton,
    bone: u32,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> Result<()> {
    check_index("bone", bone, skeleton.bones().len())?;
    let name = [skeleton.bones()[bone as usize].name.as_bytes(), &[0]].concat();
    unsafe { write_bytes(&name, buffer, capacity, size) }
}

pub(super) unsafe fn write_skeleton(
    skeleton: &Skeleton,
    parents: *mut i32,
    capacity: u32,
    bind_pose: *const CrumpleBonesOutput,
) -> Result<()> {
    let count = skeleton.bones().len();
    let fits = parents.is_null() || capacity as usize >= count;
    ensure!(fits, BufferTooSmall, "capacity must be at least {count}, got {capacity}");
    if !bind_pose.is_null() {
        let view = unsafe { BoneView::output("bind_pose", &bind_pose.read_unaligned(), count) }?;
        view.write(skeleton.bind_pose(view.space));
    }
    for (index, bone) in skeleton.bones().iter().enumerate().filter(|_| !parents.is_null()) {
        unsafe { parents.add(index).write_unaligned(bone.parent.map_or(-1, |up| up as i32)) };
    }
    Ok(())
}

/// A view of a pose that has been checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoneView {
    /// Of translations, rotations and scales: the first, and the stride.
    fields: [(*mut u8, usize); 3],
    pub count: usize,
    pub space: Space,
    doubles: bool,
    /// Unit axes, and the scale.
    change: Option<(DMat3, f64)>,
}

impl BoneView {
    pub unsafe fn input(name: &str, view: &CrumpleBonesInput) -> Result<Self> {
        check_limit(format_args!("{name}'s bones"), view.count as usize, MAX_BONES)?;
        // SAFETY: the two differ only in whether their pointers are const, and neither ever grows.
        let view = unsafe { std::mem::transmute::<CrumpleBonesInput, CrumpleBonesOutput>(*view) };
        unsafe { Self::new(&view) }.map_err(|error| error.inside(name))
    }

    /// Checks that it has room for `bones`.
    pub unsafe fn output(name: &str, view: &CrumpleBonesOutput, bones: usize) -> Result<Self> {
        let count = view.count as usize;
        ensure!(
            count >= bones,
            BufferTooSmall,
            "{name}.count must be at least {bones}, got {count}"
        );
        unsafe { Self::new(view) }.map_err(|error| error.inside(name))
    }

    unsafe fn new(view: &CrumpleBonesOutput) -> Result<Self> {
        let space = match view.space {
            CRUMPLE_BONES_LOCAL => Space::Local,
            CRUMPLE_BONES_MODEL => Space::Model,
            other => {
                return Err(error!(
                    InvalidArgument,
                    "space must be a CRUMPLE_BONES_*, got {other}"
                ));
            }
        };
        let (count, format) = (view.count, view.format);
        let doubles = format == CRUMPLE_FORMAT_F64X3;
        ensure!(
            doubles || format == CRUMPLE_FORMAT_F32X3 || count == 0,
            InvalidArgument,
            "format must be CRUMPLE_FORMAT_F32X3 or F64X3, got {format}"
        );
        let field = |name: &str, first: *mut c_void, stride: u32, numbers: u32, count: u32| {
            let size = numbers * if doubles { 8 } else { 4 };
            let stride = if stride == 0 { size } else { stride };
            ensure!(
                stride >= size,
                InvalidArgument,
                "{name}_stride must be 0 or at least {size}, got {stride}"
            );
            check_span(name, first, count.into(), stride.into())
                .map(|()| (first.cast(), stride as usize))
        };
        let fields = [
            field("translation", view.translations, view.translation_stride, 3, count)?,
            field("rotation", view.rotations, view.rotation_stride, 4, count)?,
            field(
                "scale",
                view.scales,
                view.scale_stride,
                3,
                if view.scales.is_null() { 0 } else { count },
            )?,
        ];
        let change = (!view.transform.is_null())
            .then(|| change_of(unsafe { view.transform.read_unaligned() }));
        Ok(Self { fields, count: count as usize, space, doubles, change: change.transpose()? })
    }

    /// `index` must be below the count. `bind` stands in for a scale that is not given.
    #[inline]
    pub fn read(&self, index: usize, bind: &Transform) -> Transform {
        let scale = (!self.fields[2].0.is_null()).then(|| self.numbers(2, index).into());
        let bone = self.changed(Transform {
            translation: self.numbers(0, index).into(),
            rotation: Quat::from_array(self.numbers(1, index)),
            scale: scale.unwrap_or(bind.scale),
        });
        Transform { scale: scale.map_or(bind.scale, |_| bone.scale), ..bone }
    }

    /// Every bone, with a bind pose in the view's space for the scales that are not given.
    pub fn bones(self, bind: &[Transform]) -> impl ExactSizeIterator<Item = Transform> + Clone {
        (0..self.count)
            .map(move |index| self.read(index, bind.get(index).unwrap_or(&Transform::IDENTITY)))
    }

    /// Writes as many bones as fit.
    pub fn write(&self, pose: &[Transform]) {
        for (index, bone) in (0..self.count).zip(pose) {
            let Transform { translation, rotation, scale } = self.changed(*bone);
            self.set_numbers(0, index, translation.to_array());
            self.set_numbers(1, index, rotation.to_array());
            if !self.fields[2].0.is_null() {
                self.set_numbers(2, index, scale.to_array());
            }
        }
    }

    #[inline]
    fn changed(&self, bone: Transform) -> Transform {
        let Some((axes, size)) = self.change else { return bone };
        let axis = axes * bone.rotation.xyz().as_dvec3() * axes.determinant().signum();
        let shares = DMat3::from_cols_array(&axes.to_cols_array().map(|cos| cos * cos));
        Transform {
            translation: (axes * bone.translation.as_dvec3() * size).as_vec3(),
            rotation: Quat::from_vec4(axis.as_vec3().extend(bone.rotation.w)),
            scale: (shares * bone.scale.as_dvec3()).as_vec3(),
        }
    }

    #[inline]
    fn numbers<const N: usize>(&self, field: usize, index: usize) -> [f32; N] {
        let first = self.fields[field].0.wrapping_add(index * self.fields[field].1);
        match self.doubles {
            true => unsafe { first.cast::<[f64; N]>().read_unaligned() }.map(|wide| wide as f32),
            false => unsafe { first.cast::<[f32; N]>().read_unaligned() },
        }
    }

    #[inline]
    fn set_numbers<const N: usize>(&self, field: usize, index: usize, numbers: [f32; N]) {
        let first = self.fields[field].0.wrapping_add(index * self.fields[field].1);
        match self.doubles {
            true => unsafe { first.cast::<[f64; N]>().write_unaligned(numbers.map(f64::from)) },
            false => unsafe { first.cast::<[f32; N]>().write_unaligned(numbers) },
        }
    }
}

fn change_of(
    CrumpleTransform { x_axis, y_axis, z_axis, origin }: CrumpleTransform,
) -> Result<(DMat3, f64)> {
    let size = DVec3::from(x_axis).length();
    let axes = DMat3::from_cols_array_2d(&[x_axis, y_axis, z_axis]) / size;
    let even = (axes.transpose() * axes).abs_diff_eq(DMat3::IDENTITY, 1e-5);
    ensure!(
        even && origin == [0.0; 3],
        InvalidArgument,
        "transform must scale all ways alike, and have no origin"
    );
    Ok((axes, size))
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_skeleton_desc_init(
    desc: *mut CrumpleSkeletonDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}
