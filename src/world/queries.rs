//! Casts, overlaps and closest points. None allocates, and any number may run at once.

use std::sync::Arc;

use super::World;
use crate::error::Result;
use crate::scene::{Cast, Closest, Hit, Host, Overlap, Scene};

impl World {
    /// Has a host answer queries beside the world's bodies, or no longer. It is not saved.
    pub fn set_host(&mut self, host: Option<Arc<dyn Host>>) {
        self.host = host;
    }

    /// The host that answers its queries.
    pub fn host(&self) -> Option<&Arc<dyn Host>> {
        self.host.as_ref()
    }

    /// The first hit of a ray or a moving shape. Of things that it begins inside, it is the deepest.
    /// At a tie the oldest body wins, and any body wins over the host.
    pub fn cast(&self, cast: &Cast<'_>) -> Result<Option<Hit>> {
        let mut hit = [None];
        self.cast_batch(std::slice::from_ref(cast), &mut hit).map(|()| hit[0])
    }

    /// Answers each cast in the same place of `hits`, or none if any is invalid.
    pub fn cast_batch(&self, casts: &[Cast<'_>], hits: &mut [Option<Hit>]) -> Result<()> {
        self.scene().cast(casts, hits)
    }

    /// Visits all that a point or a shape touches: bodies from the oldest, then the host's things
    /// by their ids.
    pub fn overlap(&self, query: &Overlap<'_>, mut visit: impl FnMut(&Hit)) -> Result<()> {
        self.overlap_batch(std::slice::from_ref(query), |_, hit| visit(hit))
    }

    /// Visits the hits of each query in turn, with its index, or none if any is invalid.
    pub fn overlap_batch(
        &self,
        queries: &[Overlap<'_>],
        mut visit: impl FnMut(usize, &Hit),
    ) -> Result<()> {
        self.scene().overlap(queries, &mut visit)
    }

    /// The nearest surface to a point or a shape, or the deepest in it. Ties go as in a cast.
    pub fn closest(&self, query: &Closest<'_>) -> Result<Option<Hit>> {
        let mut hit = [None];
        self.closest_batch(std::slice::from_ref(query), &mut hit).map(|()| hit[0])
    }

    /// Answers each query in the same place of `hits`, or none if any is invalid.
    pub fn closest_batch(&self, queries: &[Closest<'_>], hits: &mut [Option<Hit>]) -> Result<()> {
        self.scene().closest(queries, hits)
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene::new(&self.rigid, self.host.as_deref(), &self.reporter)
    }
}
