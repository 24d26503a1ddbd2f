//! Reading a soft body's vertices, nodes and stress.

use glam::DVec3;

use super::call::shared;
use super::cloth_asset::roomy_view;
use super::memory::{Elements, Out, Slots, growable, read_or_default};
use super::soft_asset::{write_soft_mesh, write_soft_tets};
use super::view::{Content, View};
use super::{
    CRUMPLE_NO_INDEX, CrumpleInput, CrumpleOutput, CrumpleResult, CrumpleSoft, CrumpleWorld,
};
use crate::error::{Result, check_range, ensure};
use crate::soft::{MAX_TETS, SoftBody, VertexSource};

/// Where to write what one soft body shows. Each view is empty, or has room for every vertex.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftRead {
    /// The soft body to read.
    pub soft: CrumpleSoft,
    /// In world space, before the view's transform.
    pub positions: CrumpleOutput,
    /// Unit.
    pub normals: CrumpleOutput,
    /// Von Mises, in Pa, as `CRUMPLE_FORMAT_F32`. It takes a pass over all tets, and allocates.
    pub stresses: CrumpleOutput,
}

/// Where a vertex that a cut added to a render mesh takes its other attributes from.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftVertexSource {
    /// The two earlier vertices that it lies between, or `CRUMPLE_NO_INDEX` if it is on the new
    /// surface: texture that by its place at rest.
    pub vertices: [u32; 2],
    /// The weight of the second.
    pub share: f32,
}

growable!(CrumpleSoftRead, CrumpleSoftVertexSource);

impl CrumpleSoftRead {
    unsafe fn views(&self, soft: &SoftBody) -> Result<[View; 3]> {
        let count = soft.asset().vertex_count();
        let view = |name, output: &CrumpleOutput, content| unsafe {
            roomy_view(name, output, content, count)
        };
        Ok([
            view("positions", &self.positions, Content::Positions)?,
            view("normals", &self.normals, Content::Normals)?,
            view("stresses", &self.stresses, Content::Scalars)?,
        ])
    }
}

impl From<&VertexSource> for CrumpleSoftVertexSource {
    fn from(source: &VertexSource) -> Self {
        match *source {
            VertexSource::Between { vertices, share } => Self { vertices, share },
            VertexSource::Inner { .. } => Self { vertices: [CRUMPLE_NO_INDEX; 2], share: 0.0 },
        }
    }
}

/// Writes many soft bodies into the caller's vertex buffers, or none if any read is invalid. `stride`
/// is `sizeof(*reads)`. A `blend` of 1 gives the last step, 0 the one before, and others lie between.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_read(
    world: CrumpleWorld,
    reads: *const CrumpleSoftRead,
    count: u32,
    stride: u32,
    blend: f32,
) -> CrumpleResult {
    shared(world, |hosted| {
        check_range("blend", blend, 0.0..=1.0)?;
        let mut reads = unsafe { Elements::new("reads", reads, count, stride) }?;
        reads.check_each("reads", |read| {
            unsafe { read.views(&*hosted.world.soft(read.soft.into())?) }.map(drop)
        })?;
        reads.try_for_each(|read| {
            let soft = hosted.world.soft(read.soft.into())?;
            let [positions, normals, stresses] = unsafe { read.views(&soft) }?;
            positions.write_positions(soft.origin(), soft.vertices(blend)?.map(|it| it.0));
            normals.write_directions(false, soft.vertices(blend)?.map(|it| it.1));
            if stresses.count > 0 {
                stresses.write_scalars(soft.vertex_stresses().into_iter());
            }
            Ok(())
        })
    })
}

/// As `crumple_soft_asset_read_mesh`, for a body that may have been cut. A render mesh keeps its
/// vertices, and gains more after them. The tets' own surface is numbered anew.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_read_mesh(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    positions: *const CrumpleOutput,
    indices: *const CrumpleOutput,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        write_soft_mesh(hosted.world.soft(soft.into())?.asset(), positions, indices)
    })
}

/// Writes up to `capacity` sources, one for each vertex that cuts have added to its render mesh.
/// `stride` is `sizeof(*sources)`, and `count` gets the number that there are.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_read_vertex_sources(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    sources: *mut CrumpleSoftVertexSource,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let soft = hosted.world.soft(soft.into())?;
        let (slots, count) = unsafe {
            (Slots::new("sources", sources, capacity, stride)?, Out::new("count", count)?)
        };
        slots.list(soft.vertex_sources().iter().map(Into::into), count);
        Ok(())
    })
}

/// As `crumple_soft_asset_read_tets`, for a body that may have been cut: its tets keep their order,
/// and it gains nodes after its own. `stresses` gets each tet's von Mises stress in Pa, as
/// `CRUMPLE_FORMAT_F32`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_read_tets(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    nodes: *const CrumpleOutput,
    indices: *const CrumpleOutput,
    stresses: *const CrumpleOutput,
) -> CrumpleResult {
    shared(world, |hosted| {
        let soft = hosted.world.soft(soft.into())?;
        let count = soft.asset().data().tets.len();
        let stresses = unsafe { roomy_view("stresses", stresses, Content::Scalars, count) }?;
        unsafe { write_soft_tets(soft.asset(), nodes, indices) }?;
        if stresses.count > 0 {
            stresses.write_scalars(soft.tet_stresses().into_iter());
        }
        Ok(())
    })
}

/// Writes where each node is in world space, and its velocity in m/s. Each view is null, empty, or has
/// room for all, in a position's format. Velocities ignore their transform's origin.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_read_nodes(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    positions: *const CrumpleOutput,
    velocities: *const CrumpleOutput,
) -> CrumpleResult {
    shared(world, |hosted| {
        let soft = hosted.world.soft(soft.into())?;
        let view = |name, output| unsafe {
            roomy_view(name, output, Content::Positions, soft.asset().node_count())
        };
        let (positions, velocities) =
            (view("positions", positions)?, view("velocities", velocities)?);
        positions.write_positions(soft.origin(), soft.nodes(1.0)?.map(|it| it.0));
        velocities.unmoved().write_positions(DVec3::ZERO, soft.nodes(1.0)?.map(|it| it.1));
        Ok(())
    })
}

/// Puts every node anywhere, as `crumple_soft_read_nodes` gives them. With null or empty `velocities`,
/// they stand still.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_write_nodes(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    positions: *const CrumpleInput,
    velocities: *const CrumpleInput,
) -> CrumpleResult {
    shared(world, |hosted| {
        let view = |name, input| unsafe {
            View::input(name, &read_or_default(input), Content::Positions, MAX_TETS)
        };
        let (positions, velocities) =
            (view("positions", positions)?, view("velocities", velocities)?.unmoved());
        let (count, moving) = (positions.count, velocities.count);
        ensure!(
            moving == 0 || moving == count,
            InvalidArgument,
            "velocities.count must be 0 or {count}, got {moving}"
        );
        let velocity =
            |node: usize| if moving > 0 { velocities.position(node) } else { Default::default() };
        let nodes = (0..count).map(|node| (positions.precise_position(node), velocity(node)));
        hosted.world.soft_mut(soft.into())?.set_nodes(nodes)
    })
}
