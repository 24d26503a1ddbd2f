//! Taking memory ahead of need, so that a step need not.

/// Lets each of some vectors grow to a length without allocating.
macro_rules! make_room {
    ($length:expr; $($vector:expr),+ $(,)?) => {{
        let length: usize = $length;
        $($vector.reserve_exact(length.saturating_sub($vector.len()));)+
    }};
}

pub(crate) use make_room;
