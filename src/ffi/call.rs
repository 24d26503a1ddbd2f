//! What surrounds every call: the panic guard, the float mode, and a world's lock.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{Mutex, RwLock};

use super::library::HostMonitor;
use super::registry::WORLDS;
use super::{CRUMPLE_OK, CrumpleResult, CrumpleWorld, host_allocator, result};
use crate::capture::Recorder;
use crate::character::Move;
use crate::error::{Error, ErrorKind, Result, ensure, error};
use crate::simd::StandardFloats;
use crate::{LogLevel, Monitor, World};

/// Runs the body of a C function.
pub(super) fn call(body: impl FnOnce() -> Result<()>) -> CrumpleResult {
    let mut body = Some(body);
    guard(&mut || body.take().map_or(Ok(()), |body| body()))
}

// Not generic, nor are the two below: hundreds of copies would be a tenth of the library.
#[inline(never)]
fn guard(body: &mut dyn FnMut() -> Result<()>) -> CrumpleResult {
    let _floats = StandardFloats::enter();
    host_allocator::with_hook(true, || match catch(body) {
        Ok(()) => CRUMPLE_OK,
        Err(error) => {
            HostMonitor.log(LogLevel::Error, format_args!("{error}"));
            result::remember(&error)
        }
    })
}

fn catch<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    // Whatever a panic leaves half done belongs to a world, which is then retired.
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(error!(Internal, "a bug in Crumple: {text}"))
    })
}

/// A world, and what the C API keeps beside it.
#[derive(Debug)]
pub(super) struct Hosted {
    pub world: World,
    /// A capture that was stopped, and may not all have been read.
    pub stopped_capture: Option<Box<Recorder>>,
    /// Room to save in.
    pub snapshot: Mutex<Vec<u8>>,
    /// Room for the moves of a crowd.
    pub moves: Vec<Move>,
}

/// A world's place in the registry. Its lock is only ever tried, so nothing can deadlock on it.
#[derive(Debug)]
pub(super) struct Seat {
    hosted: RwLock<Hosted>,
    retired: AtomicBool,
}

impl Seat {
    pub fn new(world: World) -> Self {
        let hosted =
            Hosted { world, stopped_capture: None, snapshot: Mutex::default(), moves: Vec::new() };
        Self { hosted: RwLock::new(hosted), retired: AtomicBool::new(false) }
    }

    pub fn check_idle(&self) -> Result<()> {
        self.hosted.try_write().map(drop).ok_or_else(busy)
    }

    fn run(&self, body: impl FnOnce() -> Result<()>) -> Result<()> {
        let retired = self.retired.load(Ordering::Relaxed);
        ensure!(
            !retired,
            Internal,
            "the world was retired by an earlier bug in Crumple: destroy it"
        );
        catch(body).inspect_err(|error| {
            self.retired.fetch_or(error.kind() == ErrorKind::Internal, Ordering::Relaxed);
        })
    }
}

fn busy() -> Error {
    error!(Busy, "the world is in another call: is it stepping, or is this one of its callbacks?")
}

/// Runs the body of a C function that may share its world with others.
pub(super) fn shared(
    world: CrumpleWorld,
    body: impl FnOnce(&Hosted) -> Result<()>,
) -> CrumpleResult {
    let mut body = Some(body);
    read(world, &mut |hosted| body.take().map_or(Ok(()), |body| body(hosted)))
}

#[inline(never)]
fn read(world: CrumpleWorld, body: &mut dyn FnMut(&Hosted) -> Result<()>) -> CrumpleResult {
    call(|| {
        let seat = WORLDS.get(world.id)?;
        seat.run(|| body(&*seat.hosted.try_read().ok_or_else(busy)?))
    })
}

/// Runs the body of a C function that needs its world to itself.
pub(super) fn exclusive(
    world: CrumpleWorld,
    body: impl FnOnce(&mut Hosted) -> Result<()>,
) -> CrumpleResult {
    let mut body = Some(body);
    write(world, &mut |hosted| body.take().map_or(Ok(()), |body| body(hosted)))
}

#[inline(never)]
fn write(world: CrumpleWorld, body: &mut dyn FnMut(&mut Hosted) -> Result<()>) -> CrumpleResult {
    call(|| {
        let seat = WORLDS.get(world.id)?;
        seat.run(|| body(&mut *seat.hosted.try_write().ok_or_else(busy)?))
    })
}
