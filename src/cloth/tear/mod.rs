//! Tearing. A torn cloth has an asset of its own, which follows from the whole one and a set of cuts.

mod render;
mod split;

use std::sync::Arc;

use glam::{DVec3, Vec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::animation::Animation;
use super::{Cloth, ClothAsset, ClothData};
use crate::error::{Result, check_index, ensure};
use crate::object::{Asset, find_asset};
use crate::simd::Point;
use crate::sort::Arrange;

/// The most links that give way in one step. The load has moved by the next.
const MAX_TEARS: usize = 16;
/// Only links with this share of the worst strain go with it, so that a tear runs and does not shred.
const WORST_SHARE: f32 = 0.8;

/// Two of the whole asset's particles, the lower first, whose edge or rope no longer holds.
pub(super) type Cut = [u32; 2];

#[derive(Debug)]
pub(super) struct Torn {
    pub whole: Arc<ClothAsset>,
    /// In order.
    pub cuts: Vec<Cut>,
    /// What the cuts leave of it.
    pub parted: Arc<ClothAsset>,
    /// Of `whole` and `cuts`.
    key: u64,
    /// The whole asset's particle for each particle, and its vertex for each vertex.
    origins: Vec<u32>,
    sources: Vec<u32>,
}

impl Torn {
    /// Takes it from `assets` if a cloth is still torn so, since parting a mesh costs many steps.
    pub fn find(
        whole: Arc<ClothAsset>,
        cuts: Vec<Cut>,
        assets: &[Arc<dyn Asset>],
    ) -> Result<Arc<Self>> {
        find_asset(assets, Self::key(&whole, &cuts)).or_else(|_| Self::new(whole, cuts))
    }

    fn key(whole: &ClothAsset, cuts: &[Cut]) -> u64 {
        xxh3_64_with_seed(bytemuck::cast_slice(cuts), whole.content_hash())
    }

    fn new(whole: Arc<ClothAsset>, cuts: Vec<Cut>) -> Result<Arc<Self>> {
        ensure!(cuts.is_sorted(), InvalidArgument, "a cloth's cuts are out of order");
        let count = whole.particle_count();
        cuts.iter().flatten().try_for_each(|&end| check_index("a cut's end", end, count))?;
        let split = split::Split::new(whole.data(), &cuts);
        let mut data = split.data();
        let sources = render::part_vertices(whole.data(), &split, &mut data);
        let origins = split.origins;
        let (key, parted) = (Self::key(&whole, &cuts), ClothAsset::new(data)?);
        Ok(Arc::new(Self { whole, cuts, parted, key, origins, sources }))
    }
}

impl Asset for Torn {
    fn content_hash(&self) -> u64 {
        self.key
    }
}

impl Cloth {
    /// The asset that it was made from. [`Cloth::asset`] is another once it has torn.
    pub fn whole_asset(&self) -> &Arc<ClothAsset> {
        self.torn.as_ref().map_or(&self.asset, |torn| &torn.whole)
    }

    /// For each vertex, the one of the whole asset that it is, or that a tear made it a copy of.
    pub fn vertex_sources(&self) -> impl ExactSizeIterator<Item = u32> {
        let source =
            |vertex: u32| self.torn.as_ref().map_or(vertex, |it| it.sources[vertex as usize]);
        (0..self.asset.vertex_count() as u32).map(source)
    }

    /// Parts it where it is strained too far, and says where that was worst.
    pub(super) fn tear(&mut self) -> Option<DVec3> {
        let (data, settings) = (self.asset.data(), &self.settings);
        if settings.tear_strain.is_infinite() || self.playback.is_some() || self.blew_up {
            return None;
        }
        let ends = |particles: [u32; 2]| particles.map(|it| self.positions[it as usize].xyz());
        let strains = data.stretch.iter().map(|link| {
            let [a, b] = ends(link.particles);
            (a.distance(b) / (link.rest_length * settings.length_scale()) - 1.0, link.particles)
        });
        let mut strained =
            Vec::from_iter(strains.filter(|&(strain, _)| strain > settings.tear_strain));
        strained.arrange_by(|a, b| b.0.total_cmp(&a.0));

        let origin = |it: u32| self.torn.as_ref().map_or(it, |torn| torn.origins[it as usize]);
        let (mut edges, mut worst) = (Vec::<[u32; 2]>::new(), None);
        for &(strain, [a, b]) in strained.iter().take(4 * MAX_TEARS) {
            if edges.len() >= 2 * MAX_TEARS
                || worst.is_some_and(|(most, _)| strain < WORST_SHARE * most)
            {
                break;
            }
            let known = edges.len();
            if !edges.iter().flatten().any(|&end| end == a || end == b) {
                _ = cut_across(data, [a, b], &mut edges) || cut_across(data, [b, a], &mut edges);
            }
            worst = worst.or((edges.len() > known).then_some((strain, [a, b])));
        }

        let [a, b] = ends(worst?.1);
        let mut cuts = self.torn.as_ref().map_or(Vec::new(), |torn| torn.cuts.clone());
        let known = cuts.len();
        cuts.extend(edges.iter().map(|edge| edge.map(origin)).map(|[a, b]| [a.min(b), a.max(b)]));
        cuts.arrange();
        cuts.dedup();
        let cuts = Some(cuts).filter(|cuts| cuts.len() > known)?;
        let torn = Torn::new(self.whole_asset().clone(), cuts).ok()?;
        self.take_over(torn.parted.clone());
        self.torn = Some(torn);
        Some(self.origin + a.midpoint(b).as_dvec3())
    }

    /// Gives each particle of a newly torn asset the state of the one that it was.
    fn take_over(&mut self, asset: Arc<ClothAsset>) {
        let mut forebears = Vec::from_iter(0..asset.particle_count() as u32);
        let corners = asset
            .data()
            .triangles
            .iter()
            .flatten()
            .zip(self.asset.data().triangles.iter().flatten());
        corners.for_each(|(&new, &old)| forebears[new as usize] = old);
        let inherit = |old: &[Point]| {
            let mut points = Vec::from_iter(forebears.iter().map(|&it| old[it as usize]));
            points.resize(asset.padded_count(), Point::default());
            points
        };
        for points in
            [&mut self.positions, &mut self.velocities, &mut self.shown, &mut self.shown_before]
        {
            *points = inherit(points);
        }
        if let Some(Animation { from, to, .. }) = self.animation.as_deref_mut() {
            (*from, *to) = (inherit(from), inherit(to));
        }
        for (knot, _) in &mut self.knots {
            knot.particle =
                forebears.iter().position(|&it| it == knot.particle).unwrap_or(0) as u32;
        }
        self.asset = asset;
    }
}

/// Adds the edges that part a particle's faces into those towards another and those away from it, as
/// Müller et al. 2007 do. Says whether there were any.
fn cut_across(data: &ClothData, [hub, other]: [u32; 2], edges: &mut Vec<[u32; 2]>) -> bool {
    let known = edges.len();
    if data.triangles.is_empty() {
        edges.push([hub, other]);
    } else if hub < data.free_count {
        let way = |to: u32| data.rest_positions[to as usize] - data.rest_positions[hub as usize];
        let mut spokes = Vec::new();
        for face in data.triangles.iter().filter(|face| face.contains(&hub)) {
            let is_ahead = face.iter().map(|&it| way(it)).sum::<Vec3>().dot(way(other)) > 0.0;
            spokes.extend(face.iter().filter(|&&it| it != hub).map(|&it| (it, is_ahead)));
        }
        let is_between =
            |&&(end, is_ahead): &&(u32, bool)| is_ahead && spokes.contains(&(end, false));
        edges.extend(spokes.iter().filter(is_between).map(|&(end, _)| [hub, end]));
    }
    edges.len() > known
}
