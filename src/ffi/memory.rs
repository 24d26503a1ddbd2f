//! The caller's memory: structs that grow, arrays of them, bytes and strings.

use std::ffi::{CStr, c_char, c_void};
use std::{ptr, slice};

use crate::error::{Error, Result, check_range, ensure, error};
use crate::{EventQueue, Label};

/// No struct will ever be larger, so a larger size is one that was never set.
const MAX_STRUCT_SIZE: u32 = 4096;

/// A struct of the C API that later releases may lengthen.
///
/// # Safety
/// It must have no padding, and be valid with any bytes.
pub(super) unsafe trait Growable: Copy + Default {
    /// Its name in C.
    const NAME: &'static str;
    /// Its size when it was first released. Once it grows, this must be spelled out.
    const FIRST_SIZE: usize = size_of::<Self>();

    fn check_size(what: &str, size: u32) -> Result<usize> {
        check_struct_size(what, size, Self::NAME, Self::FIRST_SIZE).map(|()| size as usize)
    }
}

// The checks here are neither generic nor inlined, as hundreds of functions make them.
#[inline(never)]
fn check_struct_size(what: &str, size: u32, name: &str, least: usize) -> Result<()> {
    let is_sound = (least as u32..=MAX_STRUCT_SIZE).contains(&size);
    ensure!(is_sound, InvalidArgument, "{what} must be sizeof({name}), got {size}");
    Ok(())
}

#[cold]
#[inline(never)]
fn null(name: &str) -> Error {
    error!(InvalidArgument, "{name} must not be null")
}

/// Implements [`Growable`] for structs that the ABI tests check for padding.
macro_rules! growable {
    ($($name:ident),+) => {$(
        // SAFETY: its fields are integers, floats and nullable pointers.
        unsafe impl $crate::ffi::memory::Growable for $name {
            const NAME: &'static str = stringify!($name);
        }
    )+};
}
pub(super) use growable;

pub(super) fn check_not_null<T>(name: &str, pointer: *const T) -> Result<()> {
    if pointer.is_null() { Err(null(name)) } else { Ok(()) }
}

/// A struct that never grows, or a few numbers.
pub(super) unsafe fn read_value<T>(name: &str, from: *const T) -> Result<T> {
    check_not_null(name, from).map(|()| unsafe { from.read_unaligned() })
}

/// The first `size` bytes of a struct, over its defaults.
#[inline]
unsafe fn read_prefix<T: Growable>(from: *const T, size: usize) -> T {
    if size >= size_of::<T>() {
        return unsafe { from.read_unaligned() };
    }
    let mut value = T::default();
    unsafe { ptr::copy_nonoverlapping(from.cast::<u8>(), (&raw mut value).cast(), size) };
    value
}

unsafe fn write_prefix<T: Growable>(to: *mut T, size: usize, value: &T) {
    let size = size.min(size_of::<T>());
    unsafe { ptr::copy_nonoverlapping(ptr::from_ref(value).cast::<u8>(), to.cast(), size) };
}

/// Reads a struct that starts with `struct_size`.
pub(super) unsafe fn read_sized<T: Growable>(name: &str, from: *const T) -> Result<T> {
    let size = unsafe { check_sized(name, from.cast(), T::NAME, [T::FIRST_SIZE, size_of::<T>()]) }?;
    Ok(unsafe { read_prefix(from, size) })
}

/// Gives the `struct_size` of a struct that had one size at first and has another now.
#[inline(never)]
unsafe fn check_sized(name: &str, from: *const u8, kind: &str, sizes: [usize; 2]) -> Result<usize> {
    check_not_null(name, from)?;
    let size = unsafe { from.cast::<u32>().read_unaligned() };
    check_struct_size("struct_size", size, kind, sizes[0]).map_err(|error| error.inside(name))?;
    // An init function zeroes the fields that it does not know.
    let bytes = unsafe { slice::from_raw_parts(from, size as usize) };
    let unknown = bytes.iter().skip(sizes[1]).any(|&byte| byte != 0);
    ensure!(!unknown, NewerVersion, "{name} sets fields of {kind} that this release lacks");
    Ok(bytes.len())
}

/// Like [`read_sized`], with null for the defaults.
pub(super) unsafe fn read_sized_or_default<T: Growable>(name: &str, from: *const T) -> Result<T> {
    if from.is_null() { Ok(T::default()) } else { unsafe { read_sized(name, from) } }
}

/// Fills a caller's struct of `size` bytes that starts with `struct_size`.
pub(super) unsafe fn write_sized<T: Growable>(
    name: &str,
    to: *mut T,
    size: u32,
    value: T,
) -> Result<()> {
    check_not_null(name, to)?;
    let bytes = T::check_size("size", size)?;
    unsafe {
        to.cast::<u8>().write_bytes(0, bytes);
        write_prefix(to, bytes, &value);
        to.cast::<u32>().write_unaligned(size);
    }
    Ok(())
}

/// A struct that never grows, with null for its default.
pub(super) unsafe fn read_or_default<T: Default>(from: *const T) -> T {
    if from.is_null() { T::default() } else { unsafe { from.read_unaligned() } }
}

/// Somewhere to put a result, checked before anything changes.
pub(super) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub unsafe fn new(name: &str, pointer: *mut T) -> Result<Self> {
        check_not_null(name, pointer).map(|()| Self(pointer))
    }

    /// For a result that the caller may not want.
    pub unsafe fn optional(pointer: *mut T) -> Self {
        Self(pointer)
    }

    pub fn set(self, value: T) {
        if !self.0.is_null() {
            unsafe { self.0.write_unaligned(value) };
        }
    }
}

/// Checks that `count` things `stride` apart could exist.
pub(super) fn check_span<T>(name: &str, first: *const T, count: u64, stride: u64) -> Result<()> {
    check_bytes(name, first.cast(), count, stride)
}

#[inline(never)]
fn check_bytes(name: &str, first: *const u8, count: u64, stride: u64) -> Result<()> {
    if count > 0 {
        check_not_null(name, first)?;
    }
    let fits = count.checked_mul(stride).is_some_and(|bytes| isize::try_from(bytes).is_ok());
    ensure!(fits, InvalidArgument, "{name} is larger than memory");
    Ok(())
}

/// The structs of a caller's array.
#[derive(Clone)]
pub(super) struct Elements<T> {
    first: *const T,
    stride: usize,
    indices: std::ops::Range<usize>,
}

impl<T: Growable> Elements<T> {
    pub unsafe fn new(name: &str, first: *const T, count: u32, stride: u32) -> Result<Self> {
        check_span(name, first, count.into(), stride.into())?;
        let stride = if count > 0 { T::check_size("stride", stride)? } else { 0 };
        Ok(Self { first, stride, indices: 0..count as usize })
    }

    /// Checks every element before any is acted on, and names the first that fails.
    pub fn check_each(&self, name: &str, mut check: impl FnMut(T) -> Result<()>) -> Result<()> {
        self.clone().enumerate().try_for_each(|(index, element)| {
            check(element).map_err(|error| error.inside(format_args!("{name}[{index}]")))
        })
    }
}

impl<T: Growable> Iterator for Elements<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let offset = self.indices.next()? * self.stride;
        Some(unsafe { read_prefix(self.first.byte_add(offset), self.stride) })
    }
}

/// Room for structs in a caller's array.
pub(super) struct Slots<T>(Elements<T>);

impl<T: Growable> Slots<T> {
    pub unsafe fn new(name: &str, first: *mut T, capacity: u32, stride: u32) -> Result<Self> {
        Ok(Self(unsafe { Elements::new(name, first, capacity, stride) }?))
    }

    /// Takes one more value, if it fits.
    pub fn push(&mut self, value: &T) {
        let Elements { first, stride, indices } = &mut self.0;
        if let Some(index) = indices.next() {
            unsafe { write_prefix(first.cast_mut().byte_add(index * *stride), *stride, value) };
        }
    }

    /// Takes no more values than fit.
    pub fn fill(self, values: impl Iterator<Item = T>) {
        let Elements { first, stride, indices } = self.0;
        for (index, value) in indices.zip(values) {
            unsafe { write_prefix(first.cast_mut().byte_add(index * stride), stride, &value) };
        }
    }

    /// Takes as many values as fit, and counts them all.
    pub fn list(self, mut values: impl Iterator<Item = T>, count: Out<u32>) {
        let mut taken = 0;
        self.fill(values.by_ref().inspect(|_| taken += 1));
        count.set(taken + values.count() as u32);
    }

    /// Takes as many events as fit.
    pub fn drain<E: Into<T>>(self, queue: &EventQueue<E>, count: Out<u32>, lost: Out<u32>) {
        count.set(queue.waiting() as u32);
        if !lost.0.is_null() {
            lost.set(queue.take_lost());
        }
        self.fill(std::iter::from_fn(|| queue.pop().map(E::into)));
    }
}

/// A caller's packed array of handles, after checking each of them.
pub(super) unsafe fn read_handles<T>(
    name: &str,
    first: *const T,
    count: u32,
    check: &dyn Fn(T) -> Result<()>,
) -> Result<impl Iterator<Item = T> + use<T>> {
    check_span(name, first, count.into(), size_of::<T>() as u64)?;
    let read = move |index: usize| unsafe { first.add(index).read_unaligned() };
    for index in 0..count as usize {
        check(read(index)).map_err(|error| error.inside(format_args!("{name}[{index}]")))?;
    }
    Ok((0..count as usize).map(read))
}

pub(super) unsafe fn read_bytes<'a>(
    name: &str,
    first: *const c_void,
    size: u64,
) -> Result<&'a [u8]> {
    check_span(name, first, size, 1)?;
    Ok(if size == 0 { &[] } else { unsafe { slice::from_raw_parts(first.cast(), size as usize) } })
}

/// Copies out all of `bytes`, or only reports their size if there is no buffer.
#[inline(never)]
pub(super) unsafe fn write_bytes(
    bytes: &[u8],
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> Result<()> {
    let needed = bytes.len() as u64;
    check_span("buffer", buffer, capacity, 1)?;
    unsafe { Out::new("size", size) }?.set(needed);
    if !buffer.is_null() {
        ensure!(
            needed <= capacity,
            BufferTooSmall,
            "capacity must be at least {needed}, got {capacity}"
        );
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), buffer.cast(), bytes.len()) };
    }
    Ok(())
}

/// A UTF-8 string, with null for none.
pub(super) unsafe fn read_text<'a>(name: &str, text: *const c_char) -> Result<&'a str> {
    let text = if text.is_null() { c"" } else { unsafe { CStr::from_ptr(text) } };
    text.to_str().map_err(|_| error!(InvalidArgument, "{name} must be UTF-8"))
}

/// The fields that every object's descriptor has.
#[inline(never)]
pub(super) unsafe fn read_label(name: *const c_char, user_data: u64, flags: u32) -> Result<Label> {
    check_flags("flags", flags, super::CRUMPLE_OBJECT_COSMETIC)?;
    Ok(Label { name: unsafe { read_text("name", name) }?.into(), user_data, cosmetic: flags != 0 })
}

/// A field that is 0 or 1.
#[inline(never)]
pub(super) fn read_switch(name: &str, value: u32) -> Result<bool> {
    check_range(name, value, 0..=1).map(|()| value == 1)
}

/// Refuses bits that a later release may give a meaning.
#[inline(never)]
pub(super) fn check_flags(name: &str, flags: u32, known: u32) -> Result<()> {
    ensure!(flags & !known == 0, InvalidArgument, "{name} has unknown bits {:#x}", flags & !known);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No real struct has grown yet. This one had two fields at first.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C)]
    struct Grown {
        struct_size: u32,
        first: u32,
        added: u32,
    }

    impl Default for Grown {
        fn default() -> Self {
            Self { struct_size: 12, first: 1, added: 2 }
        }
    }

    // SAFETY: it is three integers.
    unsafe impl Growable for Grown {
        const NAME: &'static str = "Grown";
        const FIRST_SIZE: usize = 8;
    }

    #[test]
    fn an_earlier_header_gets_the_defaults_of_later_fields_and_no_write_past_its_end() {
        let mut old = [9u32; 3];
        unsafe { write_sized("it", old.as_mut_ptr().cast(), 8, Grown::default()) }.unwrap();
        assert_eq!(old, [8, 1, 9]);
        old[1] = 5;
        let read = unsafe { read_sized::<Grown>("it", old.as_ptr().cast()) };
        assert_eq!(read, Ok(Grown { struct_size: 8, first: 5, added: 2 }));
    }

    #[test]
    fn arrays_of_an_earlier_header_keep_their_stride() {
        let mut old = [9u32; 5];
        let slots = unsafe { Slots::<Grown>::new("them", old.as_mut_ptr().cast(), 2, 8) }.unwrap();
        slots.fill((3..).map(|first| Grown { struct_size: 0, first, added: 7 }));
        assert_eq!(old, [0, 3, 0, 4, 9]);
        let read = unsafe { Elements::<Grown>::new("them", old.as_ptr().cast(), 2, 8) }.unwrap();
        assert_eq!(read.map(|it| [it.first, it.added]).collect::<Vec<_>>(), [[3, 2], [4, 2]]);
    }
}
