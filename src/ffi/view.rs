//! Reading and writing through strided views.

use glam::{DAffine3, DMat3, DVec3, Mat3, Vec2, Vec3};

use super::memory::{check_flags, check_span};
use super::types::*;
use crate::error::{Result, ensure, error};

/// What a view holds, and so which formats it may have.
#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    Positions,
    Normals,
    Scalars,
    Uvs,
    Heights,
    Indices,
    /// Small numbers: materials and holes.
    Labels,
}

impl Content {
    fn element_size(self, format: u32) -> Result<u32> {
        let allowed = match (self, format) {
            (Self::Positions | Self::Normals, CRUMPLE_FORMAT_F32X3) => return Ok(12),
            (Self::Positions, CRUMPLE_FORMAT_F64X3) => return Ok(24),
            (Self::Positions, _) => "F32X3 or F64X3",
            (Self::Normals, CRUMPLE_FORMAT_SNORM16X3) => return Ok(6),
            (Self::Normals, CRUMPLE_FORMAT_SNORM8X3) => return Ok(3),
            (Self::Normals, _) => "F32X3, SNORM16X3 or SNORM8X3",
            (Self::Scalars, CRUMPLE_FORMAT_F32) => return Ok(4),
            (Self::Scalars, _) => "F32",
            (Self::Uvs, CRUMPLE_FORMAT_F32X2) => return Ok(8),
            (Self::Uvs, _) => "F32X2",
            (Self::Labels, CRUMPLE_FORMAT_U8) => return Ok(1),
            (Self::Heights | Self::Indices | Self::Labels, CRUMPLE_FORMAT_U16) => return Ok(2),
            (Self::Indices | Self::Labels, CRUMPLE_FORMAT_U32) => return Ok(4),
            (Self::Heights, CRUMPLE_FORMAT_F32) => return Ok(4),
            (Self::Heights, _) => "F32 or U16",
            (Self::Indices, _) => "U16 or U32",
            (Self::Labels, _) => "U8, U16 or U32",
        };
        Err(error!(InvalidArgument, "format must be CRUMPLE_FORMAT_{allowed}, got {format}"))
    }
}

/// A view that has been checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    data: *mut u8,
    pub count: usize,
    stride: usize,
    format: u32,
    transform: Option<DAffine3>,
}

impl View {
    pub unsafe fn output(name: &str, view: &CrumpleOutput, content: Content) -> Result<Self> {
        unsafe { Self::new(view, content) }.map_err(|error| error.inside(name))
    }

    unsafe fn new(view: &CrumpleOutput, content: Content) -> Result<Self> {
        let &CrumpleOutput { data, transform, count, stride, format, reserved } = view;
        check_flags("reserved", reserved, 0)?;
        let size = if count > 0 { content.element_size(format)? } else { 0 };
        let stride = if stride == 0 { size } else { stride };
        ensure!(
            stride >= size,
            InvalidArgument,
            "stride must be 0 or at least {size}, got {stride}"
        );
        check_span("data", data, count.into(), stride.into())?;

        let transform = (!transform.is_null()).then(|| {
            let CrumpleTransform { x_axis, y_axis, z_axis, origin } =
                unsafe { transform.read_unaligned() };
            DAffine3::from_cols_array_2d(&[x_axis, y_axis, z_axis, origin])
        });
        let sound = transform.is_none_or(|t| t.is_finite() && t.matrix3.determinant().is_normal());
        ensure!(sound, InvalidArgument, "transform must be finite and invertible");
        Ok(Self {
            data: data.cast(),
            count: count as usize,
            stride: stride as usize,
            format,
            transform,
        })
    }

    /// Checks that a view has room for `needed` elements, unless it is all zeros.
    pub fn check_room(&self, name: &str, needed: usize) -> Result<()> {
        let (count, absent) = (self.count, self.count == 0 && self.data.is_null());
        ensure!(
            absent || count >= needed,
            BufferTooSmall,
            "{name}.count must be at least {needed}, got {count}"
        );
        Ok(())
    }

    /// Whether the transform turns anticlockwise triangles clockwise.
    pub fn mirrors(&self) -> bool {
        self.transform.is_some_and(|transform| transform.matrix3.determinant() < 0.0)
    }

    /// The same with no origin in its transform, for velocities.
    pub fn unmoved(self) -> Self {
        Self { transform: self.transform.map(|it| DAffine3::from_mat3(it.matrix3)), ..self }
    }

    /// The elements from `first` on.
    pub fn skip(&self, first: usize) -> Self {
        let first = first.min(self.count);
        Self {
            data: self.data.wrapping_add(first * self.stride),
            count: self.count - first,
            ..*self
        }
    }

    /// Writes as many values as fit. `T` must be the view's format.
    #[inline]
    fn fill<T>(&self, values: impl Iterator<Item = T>) {
        let Self { data, stride, count, .. } = *self;
        if count == 0 {
            return;
        }
        // Unlike a loop, this lets an iterator of several kinds choose only once.
        values.enumerate().filter(|&(index, _)| index < count).for_each(|(index, value)| {
            unsafe { data.add(index * stride).cast::<T>().write_unaligned(value) };
        });
    }

    /// Writes points that are measured from `origin`.
    #[inline]
    pub fn write_positions(&self, origin: DVec3, offsets: impl Iterator<Item = Vec3>) {
        let origin = self.transform.map_or(origin, |transform| transform.transform_point3(origin));
        let (axes, base) = (self.transform.map(|transform| transform.matrix3), origin.as_vec3());
        match (self.format, axes) {
            (CRUMPLE_FORMAT_F32X3, None) => self.fill(offsets.map(|offset| base + offset)),
            (CRUMPLE_FORMAT_F32X3, Some(axes)) => {
                let axes = axes.as_mat3();
                self.fill(offsets.map(|offset| base + axes * offset));
            }
            _ => {
                let axes = axes.unwrap_or(DMat3::IDENTITY);
                self.fill(offsets.map(|offset| origin + axes * offset.as_dvec3()));
            }
        }
    }

    /// What the transform does to normals, or to tangents if `along` the surface.
    fn turn(&self, along: bool) -> Option<Mat3> {
        self.transform.map(|transform| {
            let turn =
                if along { transform.matrix3 } else { transform.matrix3.inverse().transpose() };
            (turn / turn.x_axis.length()).as_mat3()
        })
    }

    /// Writes unit normals, or tangents if `along` the surface.
    #[inline]
    pub fn write_directions(&self, along: bool, normals: impl Iterator<Item = Vec3>) {
        let turn = self.turn(along);
        let normals = normals.map(|n| turn.map_or(n, |turn| (turn * n).normalize_or(n)));
        // `round` is a library call on baseline x86-64.
        let scaled = |n: Vec3, one: f32| n * one + Vec3::splat(0.5).copysign(n);
        match self.format {
            CRUMPLE_FORMAT_F32X3 => self.fill(normals),
            CRUMPLE_FORMAT_SNORM16X3 => self.fill(normals.map(|n| scaled(n, 32767.0).as_i16vec3())),
            _ => self.fill(normals.map(|n| scaled(n, 127.0).as_i8vec3())),
        }
    }

    pub fn write_scalars(&self, values: impl Iterator<Item = f32>) {
        self.fill(values);
    }

    pub fn write_uvs(&self, uvs: impl Iterator<Item = Vec2>) {
        self.fill(uvs);
    }

    /// Writes indices that are all below `limit`.
    pub fn write_indices(&self, limit: usize, indices: impl Iterator<Item = u32>) -> Result<()> {
        if self.format == CRUMPLE_FORMAT_U16 {
            ensure!(limit <= 1 << 16, InvalidArgument, "16 bits cannot index {limit} vertices");
            self.fill(indices.map(|index| index as u16));
        } else {
            self.fill(indices);
        }
        Ok(())
    }

    /// Checks an input of at most `limit` elements, before memory is taken for them.
    pub unsafe fn input(
        name: &str,
        view: &CrumpleInput,
        content: Content,
        limit: usize,
    ) -> Result<Self> {
        let &CrumpleInput { data, transform, count, stride, format, reserved } = view;
        crate::error::check_limit(name, count as usize, limit)?;
        let view =
            CrumpleOutput { data: data.cast_mut(), transform, count, stride, format, reserved };
        unsafe { Self::output(name, &view, content) }
    }

    /// `T` must be the view's format, and `index` below its count.
    fn value<T>(&self, index: usize) -> T {
        unsafe { self.data.add(index * self.stride).cast::<T>().read_unaligned() }
    }

    fn values<T>(&self) -> impl Iterator<Item = T> {
        (0..self.count).map(|index| self.value(index))
    }

    /// `index` must be below the count.
    #[inline]
    pub fn position(&self, index: usize) -> Vec3 {
        self.precise_position(index).as_vec3()
    }

    #[inline]
    pub fn precise_position(&self, index: usize) -> DVec3 {
        assert!(index < self.count);
        let point: DVec3 = match self.format {
            CRUMPLE_FORMAT_F32X3 => self.value::<Vec3>(index).into(),
            _ => self.value(index),
        };
        self.transform.map_or(point, |t| t.transform_point3(point))
    }

    /// Reads normals, or tangents if `along` the surface, as the transform turns them.
    #[cfg(feature = "cook")]
    pub fn read_directions(&self, along: bool) -> Vec<Vec3> {
        let turn = self.turn(along).unwrap_or_default();
        let direction = |index: usize| match self.format {
            CRUMPLE_FORMAT_F32X3 => self.value(index),
            CRUMPLE_FORMAT_SNORM16X3 => self.value::<glam::I16Vec3>(index).as_vec3() / 32767.0,
            _ => self.value::<glam::I8Vec3>(index).as_vec3() / 127.0,
        };
        (0..self.count).map(|index| turn * direction(index)).collect()
    }

    pub fn read_positions(&self) -> Vec<Vec3> {
        (0..self.count).map(|index| self.position(index)).collect()
    }

    #[cfg(feature = "cook")]
    pub fn read_uvs(&self) -> Vec<Vec2> {
        self.values().collect()
    }

    pub fn read_scalars(&self) -> Vec<f32> {
        match self.format {
            CRUMPLE_FORMAT_U16 => self.values::<u16>().map(f32::from).collect(),
            _ => self.values().collect(),
        }
    }

    fn integer(&self, index: usize) -> u32 {
        match self.format {
            CRUMPLE_FORMAT_U8 => self.value::<u8>(index).into(),
            CRUMPLE_FORMAT_U16 => self.value::<u16>(index).into(),
            _ => self.value(index),
        }
    }

    pub fn integers(&self) -> impl Iterator<Item = u32> {
        (0..self.count).map(|index| self.integer(index))
    }

    /// Reads indices in threes, and turns each triangle over if its positions were `mirrored`.
    pub fn read_triangles(&self, name: &str, mirrored: bool) -> Result<Vec<[u32; 3]>> {
        let count = self.count;
        ensure!(
            count.is_multiple_of(3),
            InvalidArgument,
            "{name}.count must be a multiple of 3, got {count}"
        );
        let corners = if mirrored { [0, 2, 1] } else { [0, 1, 2] };
        let triangle = |first: usize| corners.map(|corner| self.integer(first + corner));
        Ok((0..count).step_by(3).map(triangle).collect())
    }
}
