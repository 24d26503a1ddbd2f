//! Casts, overlaps and closest points, against a world's bodies and the host's own scene.
//!
//! ```
//! use crumple::World;
//! use crumple::collision::{Material, Shape};
//! use crumple::glam::{DVec3, Vec3};
//! use crumple::rigid::{BodyDesc, BodyKind};
//! use crumple::scene::{Cast, Owner};
//!
//! let mut world = World::default();
//! let floor = Shape::plane(Vec3::Y, 0.0, Material::default())?;
//! let floor = world.create_body(&floor, &BodyDesc { kind: BodyKind::Static, ..Default::default() })?;
//!
//! let hit = world.cast(&Cast::new(DVec3::Y, DVec3::NEG_Y * 4.0))?.unwrap();
//! assert_eq!((hit.owner, hit.fraction, hit.normal), (Owner::Body(floor), 0.25, Vec3::Y));
//! # Ok::<(), crumple::Error>(())
//! ```

mod bodies;
mod filter;
mod hit;
mod host;
mod hosted;
mod query;
mod stand_in;
mod vicinity;

pub use filter::{Filter, Include};
pub use hit::{Hit, Owner};
pub use host::{Host, HostAnswers, HostHit, HostQuery, HostShape, MAX_HOST_BATCH, MAX_HOST_HITS};
pub use query::{Cast, Closest, Overlap, Subject};
pub(crate) use vicinity::{Among, Gathered, Vicinity, Visitor, Whereabouts};

use self::bodies::Bodies;
use self::hosted::Hosted;
use crate::collision::Trail;
use crate::error::{Result, ensure};
use crate::monitor::Reporter;
use crate::rigid::RigidSystem;
use crate::simd::StandardFloats;

/// The most casts in a cluster.
pub(crate) const MAX_CLUSTER: usize = 8;

/// All that a query can find. Systems ask it, and do not know who answers.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    bodies: Bodies<'a>,
    host: Option<Hosted<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(rigid: &'a RigidSystem, host: Option<&'a dyn Host>, reporter: &'a Reporter) -> Self {
        Self { bodies: Bodies(rigid), host: host.map(|host| Hosted { host, reporter }) }
    }

    pub fn cast(&self, casts: &[Cast<'_>], hits: &mut [Option<Hit>]) -> Result<()> {
        let _floats = StandardFloats::enter();
        self.check(casts, hits.len(), |cast| cast.validate().map(|()| &cast.filter))?;
        for (casts, hits) in casts.chunks(MAX_HOST_BATCH).zip(hits.chunks_mut(MAX_HOST_BATCH)) {
            casts.iter().zip(&mut *hits).for_each(|(cast, hit)| *hit = self.bodies.cast(cast));
            if let Some(host) = self.host {
                host.cast(casts, hits);
            }
        }
        Ok(())
    }

    /// Answers a system's own casts, which are short, lie near each other and have one filter that
    /// includes the bodies. Nothing is checked. Each may have a trail, which speeds a ray up.
    pub fn cast_cluster(&self, casts: &[Cast<'_>], trails: &mut [Trail], hits: &mut [Option<Hit>]) {
        self.bodies.cast_cluster(casts, trails, hits);
        if let Some(host) = self.host.filter(|_| !hosted::is_answering()) {
            host.cast(casts, hits);
        }
    }

    pub fn closest(&self, queries: &[Closest<'_>], hits: &mut [Option<Hit>]) -> Result<()> {
        let _floats = StandardFloats::enter();
        self.check(queries, hits.len(), |query| query.validate().map(|()| &query.filter))?;
        for (queries, hits) in queries.chunks(MAX_HOST_BATCH).zip(hits.chunks_mut(MAX_HOST_BATCH)) {
            queries
                .iter()
                .zip(&mut *hits)
                .for_each(|(query, hit)| *hit = self.bodies.closest(query));
            if let Some(host) = self.host {
                host.closest(queries, hits);
            }
        }
        Ok(())
    }

    pub fn overlap(
        &self,
        queries: &[Overlap<'_>],
        visit: &mut dyn FnMut(usize, &Hit),
    ) -> Result<()> {
        let _floats = StandardFloats::enter();
        self.check(queries, queries.len(), |query| query.validate().map(|()| &query.filter))?;
        // The bodies answer each query just before the host's answers to it are handed on.
        let mut answered = 0;
        let mut answer_up_to = |end: usize, visit: &mut dyn FnMut(usize, &Hit)| {
            while answered < end {
                self.bodies.overlap(&queries[answered], &mut |hit| visit(answered, hit));
                answered += 1;
            }
        };
        if let Some(host) = self.host {
            for (first, batch) in (0..).step_by(MAX_HOST_BATCH).zip(queries.chunks(MAX_HOST_BATCH))
            {
                host.overlap(batch, &mut |index, hit| {
                    answer_up_to(first + index + 1, visit);
                    visit(first + index, hit);
                });
            }
        }
        answer_up_to(queries.len(), visit);
        Ok(())
    }

    /// Checks every query before any is answered. `validate` gives a sound one's filter.
    fn check<'q, Q>(
        &self,
        queries: &'q [Q],
        room: usize,
        validate: impl Fn(&'q Q) -> Result<&'q Filter<'q>>,
    ) -> Result<()> {
        let count = queries.len();
        ensure!(room == count, InvalidArgument, "hits must number {count}, got {room}");
        for (index, query) in queries.iter().enumerate() {
            let filter = validate(query).map_err(|e| e.inside(format_args!("queries[{index}]")))?;
            self.check_filter(filter)?;
        }
        Ok(())
    }

    /// Refuses what would have a host ask itself without end.
    pub fn check_filter(&self, filter: &Filter<'_>) -> Result<()> {
        ensure!(
            self.host.is_none() || !filter.includes(Include::HOST) || !hosted::is_answering(),
            Busy,
            "a query from inside a host's answer must leave the host out of its filter"
        );
        Ok(())
    }
}
