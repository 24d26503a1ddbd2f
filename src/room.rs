//! Taking memory ahead of need, so that a step need not.
//!
//! A system lends a page only once it is written, which takes microseconds. So what is likely to be
//! used is written at once.

use std::collections::VecDeque;

/// Lets each of some vectors grow to a length without allocating, and without a page fault: or with
/// none up to a `likely` length.
macro_rules! make_room {
    ($length:expr; $($vector:expr),+ $(,)?) => {
        $crate::room::make_room!($length, likely usize::MAX; $($vector),+)
    };
    ($length:expr, likely $likely:expr; $($vector:expr),+ $(,)?) => {{
        use $crate::room::Room;
        let (length, likely): (usize, usize) = ($length, $likely);
        $(if $vector.capacity() < length {
            $vector.take_room(length, likely);
        })+
    }};
}

pub(crate) use make_room;

/// What [`make_room`] takes.
pub(crate) trait Room {
    fn take_room(&mut self, length: usize, likely: usize);
}

impl<T> Room for Vec<T> {
    #[cold]
    #[inline(never)]
    fn take_room(&mut self, length: usize, likely: usize) {
        self.reserve_exact(length - self.len());
        let count = likely.min(length).saturating_sub(self.len());
        let spare = self.spare_capacity_mut()[..count].as_mut_ptr();
        // SAFETY: it is `count` spare elements, which may hold any bytes.
        unsafe { spare.write_bytes(0, count) };
        std::hint::black_box(spare);
    }
}

impl<T> Room for VecDeque<T> {
    #[cold]
    #[inline(never)]
    fn take_room(&mut self, length: usize, likely: usize) {
        let mut vector = Vec::from(std::mem::take(self));
        vector.take_room(length, likely);
        *self = vector.into();
    }
}
