//! The bones and weights of a skinned mesh, as any cooker's descriptor gives them.

use super::view::{Content, View};
use super::{CRUMPLE_FORMAT_F32, CRUMPLE_FORMAT_U8, CRUMPLE_FORMAT_U16, CrumpleInput};
use crate::cook::{MAX_INFLUENCES, MAX_SKIN_ELEMENTS};
use crate::error::{Result, check_range, ensure};

/// Reads `influences` bones and weights for each of some vertices in turn. Errors name `owner`.
pub(super) unsafe fn read_weights(
    owner: &str,
    [bones, weights]: [&CrumpleInput; 2],
    vertices: u32,
    influences: u32,
) -> Result<(Vec<u32>, Vec<f32>)> {
    let read = || {
        check_range("influences", influences, 1..=MAX_INFLUENCES as u32)?;
        let (format, floats) = (weights.format, weights.format == CRUMPLE_FORMAT_F32);
        ensure!(
            floats
                || [CRUMPLE_FORMAT_U8, CRUMPLE_FORMAT_U16].contains(&format)
                || weights.count == 0,
            InvalidArgument,
            "weights.format must be CRUMPLE_FORMAT_F32, U8 or U16, got {format}"
        );
        let weighed = if floats { Content::Scalars } else { Content::Labels };
        let bones = unsafe { columns("bones", bones, Content::Labels, vertices, influences) }?;
        let weights = unsafe { columns("weights", weights, weighed, vertices, influences) }?;
        let read_weights = |column: &View| match floats {
            true => column.read_scalars(),
            false => column.integers().map(|weight| weight as f32).collect(),
        };
        Ok((
            interleave(&bones, |column| column.integers().collect()),
            interleave(&weights, read_weights),
        ))
    };
    read().map_err(|error: crate::Error| error.inside(owner))
}

/// A view of every vertex's first influence, one of its second, and so on.
unsafe fn columns(
    name: &str,
    first: &CrumpleInput,
    content: Content,
    vertices: u32,
    influences: u32,
) -> Result<Vec<View>> {
    let count = first.count;
    ensure!(count == vertices, InvalidArgument, "{name}.count must be {vertices}, got {count}");
    let size = match first.format {
        CRUMPLE_FORMAT_U8 => 1,
        CRUMPLE_FORMAT_U16 => 2,
        _ => 4,
    };
    let least = size * influences;
    let stride = if first.stride == 0 { least } else { first.stride };
    ensure!(
        stride >= least,
        InvalidArgument,
        "{name}.stride must be 0 or at least {least}, got {stride}"
    );
    let column = |index: u32| {
        let data = first.data.wrapping_byte_add((index * size) as usize);
        unsafe {
            View::input(name, &CrumpleInput { data, stride, ..*first }, content, MAX_SKIN_ELEMENTS)
        }
    };
    (0..influences).map(column).collect()
}

fn interleave<T: Copy>(columns: &[View], read: impl Fn(&View) -> Vec<T>) -> Vec<T> {
    let columns = &Vec::from_iter(columns.iter().map(read));
    let vertex = |index: usize| columns.iter().map(move |column| column[index]);
    (0..columns[0].len()).flat_map(vertex).collect()
}
