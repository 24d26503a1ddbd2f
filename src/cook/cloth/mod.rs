//! Cooking cloth.

mod bind;
mod lining;
mod physical;
mod pins;
mod rope;
mod settings;
mod skin;
mod weave;

use std::cmp::Reverse;
use std::sync::Arc;

use glam::Vec3;
pub use settings::{Bending, ClothCookSettings, ClothSource, PinRule, RenderMesh};
use weave::Weave;

use crate::cloth::{ClothAsset, ClothCookReport, ClothData, Hinge, Link, Tether};
use crate::deform::CLUSTER;
use crate::error::{Result, error};
use crate::graph;
use crate::math::checked_direction;
use crate::mesh::{self, Edges, Mesh, Repaired};
use crate::simd::StandardFloats;

/// Cooks any triangle mesh into a cloth, or lines into a rope. Reads keep the source's vertex order
/// and count.
pub fn cloth(source: &ClothSource<'_>, settings: &ClothCookSettings) -> Result<Arc<ClothAsset>> {
    let _floats = StandardFloats::enter();
    settings.validate()?;
    source.validate()?;
    let up = checked_direction("cook.up", settings.up)?;
    if !source.lines.is_empty() {
        return ClothAsset::new(assemble(
            source,
            settings,
            up,
            rope::draft(source, settings, up)?,
        )?);
    }

    let mut data = assemble(source, settings, up, draft(source, settings, up)?)?;
    let (positions, triangles) = (source.positions, source.triangles);
    let own = RenderMesh { positions, triangles, ..RenderMesh::default() };
    if let Some(render) = source.render.or((settings.physical_share < 1.0).then_some(own)) {
        let are_source = render.positions == positions;
        data.binding = Some(bind::bind(&render, &data, are_source, settings.weld_distance)?);
    }
    ClothAsset::new(data)
}

/// A cloth in terms of its mesh's points.
struct Draft {
    repaired: Repaired,
    /// Each one's maximum distance, with zero for a pin.
    reaches: Vec<f32>,
    /// Each one's nearest pin, and the way there.
    nearest_pins: Vec<Option<(u32, f32)>>,
    areas: Vec<f32>,
    /// Stretch, shear and bend.
    links: [Vec<Link>; 3],
    hinges: Vec<Hinge>,
    report: ClothCookReport,
}

fn draft(source: &ClothSource<'_>, settings: &ClothCookSettings, up: Vec3) -> Result<Draft> {
    let mut repaired = mesh::repair(source.positions, source.triangles, settings.weld_distance)
        .ok_or_else(|| {
            error!(InvalidArgument, "cook.indices must hold a triangle that has area")
        })?;
    let mended = mended(&repaired);
    let is_reduced = settings.physical_share < 1.0;
    let count = (settings.physical_share * repaired.mesh.points.len() as f32).round() as usize;
    if is_reduced && settings.max_thickness > 0.0 {
        repaired = physical::single_sided(repaired, settings.max_thickness)?;
    }
    let mut reaches = reaches(source, &repaired, settings, up);
    if is_reduced {
        repaired = physical::coarse(repaired, count, &mut reaches);
    }

    let mesh = &repaired.mesh;
    let edges = Edges::new(&mesh.triangles);
    let weave = Weave::new(mesh, &edges);
    let is_pin = |point: &u32| reaches[*point as usize] == 0.0;
    let is_clamped = |triangle: u32| mesh.triangles[triangle as usize].iter().all(is_pin);
    let (bend, hinges) = match settings.bending {
        Bending::Edge => (weave.bend(), Vec::new()),
        Bending::Dihedral => (Vec::new(), weave.hinges(settings.rest_angle_scale, is_clamped)),
        Bending::None => (Vec::new(), Vec::new()),
    };
    Ok(Draft {
        nearest_pins: mesh::nearest_sources(mesh, (0..mesh.points.len() as u32).filter(is_pin)),
        areas: weave.areas(),
        links: [shortest_first(weave.stretch()), shortest_first(weave.shear()), bend],
        hinges,
        report: report(mended, mesh, &edges, &weave, &reaches),
        reaches,
        repaired,
    })
}

/// Puts a draft in the solver's order, with what the source says of each vertex.
fn assemble(
    source: &ClothSource<'_>,
    settings: &ClothCookSettings,
    up: Vec3,
    draft: Draft,
) -> Result<ClothData> {
    let Draft { repaired, mut reaches, nearest_pins, areas, links, hinges, report } = draft;
    let mesh = &repaired.mesh;
    let particles = Particles::new(mesh, &reaches);
    if source.skeleton.is_some() && source.max_distances.is_empty() {
        for (reach, nearest) in
            reaches.iter_mut().zip(&nearest_pins).filter(|(reach, _)| **reach > 0.0)
        {
            *reach = nearest.map_or(*reach, |(_, way)| {
                way.max(f32::MIN_POSITIVE) * settings.max_distance_gradient
            });
        }
    }
    let particle_vertices = skin::particle_vertices(&repaired, &particles);
    let limited = particles.free(&reaches).any(f32::is_finite);
    let tether = |(pin, length)| Tether { pin: particles.number(pin), length };
    let [stretch, shear, bend] =
        links.map(|all| particles.schedule(all, |link: &mut Link| &mut link.particles));

    Ok(ClothData {
        rest_positions: particles.all(&mesh.points).collect(),
        areas: particles.all(&areas).collect(),
        free_count: particles.free_count,
        max_distances: particles.free(&reaches).filter(|_| limited).collect(),
        paint: skin::paint(source, &particle_vertices),
        skin: skin::skin(source, &particle_vertices)?,
        particle_vertices,
        tethers: particles.free(&nearest_pins).map(|nearest| nearest.map(tether)).collect(),
        stretch,
        shear,
        bend,
        hinges: particles.schedule(hinges, |hinge: &mut Hinge| &mut hinge.particles),
        triangles: mesh
            .triangles
            .iter()
            .map(|corners| corners.map(|p| particles.number(p)))
            .collect(),
        vertex_particles: repaired.vertex_points.iter().map(|&p| particles.number(p)).collect(),
        vertex_flips: vertex_flips(source, &repaired),
        vertex_triangles: source.triangles.to_vec(),
        binding: None,
        up,
        report,
    })
}

/// Each point's maximum distance, with zero for a pin that was given or that the rule finds.
fn reaches(
    source: &ClothSource<'_>,
    repaired: &Repaired,
    settings: &ClothCookSettings,
    up: Vec3,
) -> Vec<f32> {
    let (mesh, mut reaches) = (&repaired.mesh, given_reaches(source, repaired));
    let by_rule = match settings.pin_rule {
        PinRule::None => Vec::new(),
        PinRule::Auto if reaches.contains(&0.0) => Vec::new(),
        PinRule::Auto | PinRule::TopRim => {
            pins::top_rims(mesh, &Edges::new(&mesh.triangles), &mesh.parts(), up, settings.pin_band)
        }
        PinRule::TopBand => pins::top_bands(mesh, &mesh.parts(), up, settings.pin_band),
    };
    by_rule.into_iter().for_each(|point| reaches[point as usize] = 0.0);
    reaches
}

/// Each point's maximum distance, with zero for a pin: the least that its vertices were given.
fn given_reaches(source: &ClothSource<'_>, repaired: &Repaired) -> Vec<f32> {
    let mut reaches = vec![f32::INFINITY; repaired.mesh.points.len()];
    let painted = source.max_distances.iter().copied().enumerate();
    for (vertex, reach) in painted.chain(source.pins.iter().map(|&pin| (pin as usize, 0.0))) {
        let point = repaired.vertex_points[vertex] as usize;
        if repaired.vertex_used[vertex] && reach < reaches[point] {
            reaches[point] = reach;
        }
    }
    reaches
}

/// Which vertices face against the repaired mesh.
fn vertex_flips(source: &ClothSource<'_>, repaired: &Repaired) -> Vec<bool> {
    let ours = bind::normal_sums(&repaired.mesh.points, &repaired.mesh.triangles, |point| point);
    let theirs = bind::normal_sums(source.positions, source.triangles, |vertex| vertex);
    // Where a vertex serves both sides, its sum is rounding noise, which must not decide.
    let flips = |(theirs, &point): (&Vec3, &u32)| {
        let ours: Vec3 = ours[point as usize];
        theirs.dot(ours) < -1e-4 * ours.length_squared()
    };
    theirs.iter().zip(&repaired.vertex_points).map(flips).collect()
}

/// What repair did to the source.
fn mended(repaired: &Repaired) -> ClothCookReport {
    let used = repaired.vertex_used.iter().filter(|&&used| used).count();
    ClothCookReport {
        welded_vertices: (used - repaired.mesh.points.len()) as u32,
        unused_vertices: (repaired.vertex_used.len() - used) as u32,
        degenerate_triangles: repaired.degenerate_triangles,
        duplicate_triangles: repaired.duplicate_triangles,
        ..ClothCookReport::default()
    }
}

/// That, and what the simulated mesh is like.
fn report(
    mended: ClothCookReport,
    mesh: &Mesh,
    edges: &Edges,
    weave: &Weave<'_>,
    reaches: &[f32],
) -> ClothCookReport {
    let parts = mesh.parts();
    let loose = |part: &&Vec<u32>| part.iter().all(|&point| reaches[point as usize] > 0.0);
    ClothCookReport {
        non_manifold_edges: edges.iter().filter(|sides| sides.len() > 2).count() as u32,
        quads: weave.quad_count(),
        parts: parts.len() as u32,
        unpinned_parts: parts.iter().filter(loose).count() as u32,
        ..mended
    }
}

/// The same error is the most strain on the shortest link. Lengths are compared only roughly, so
/// that a regular grid keeps its regular colours.
fn shortest_first(mut links: Vec<Link>) -> Vec<Link> {
    let longest = links.iter().map(|link| link.rest_length).fold(0.0, f32::max);
    links.sort_by_key(|link| Reverse((2.0 * libm::log2f(longest / link.rest_length)) as u32));
    links
}

/// The mesh's points in the solver's order: the free ones in compact clusters, then the pins.
struct Particles {
    points: Vec<u32>,
    numbers: Vec<u32>,
    free_count: u32,
}

impl Particles {
    fn new(mesh: &Mesh, reaches: &[f32]) -> Self {
        let (mut points, pins): (Vec<u32>, Vec<u32>) =
            (0..mesh.points.len() as u32).partition(|&point| reaches[point as usize] > 0.0);
        mesh::sort_into_clusters(&mut points, &mesh.points, CLUSTER);
        let free_count = points.len() as u32;
        points.extend(pins);
        let mut numbers = vec![0; points.len()];
        (0..).zip(&points).for_each(|(number, &point)| numbers[point as usize] = number);
        Self { points, numbers, free_count }
    }

    fn number(&self, point: u32) -> u32 {
        self.numbers[point as usize]
    }

    /// Values of points, for every particle.
    fn all<T: Copy>(&self, values: &[T]) -> impl Iterator<Item = T> {
        self.points.iter().map(|&point| values[point as usize])
    }

    fn free<T: Copy>(&self, values: &[T]) -> impl Iterator<Item = T> {
        self.all(values).take(self.free_count as usize)
    }

    /// Renumbers constraints, drops those that can move nothing, and orders the rest by colour.
    ///
    /// A colour's constraints share no particle, so they fill lanes. The order also settles, which
    /// one from top to bottom never does. Constraints early in `all` are solved late, and kept best.
    fn schedule<C, const N: usize>(
        &self,
        mut all: Vec<C>,
        ends: fn(&mut C) -> &mut [u32; N],
    ) -> Vec<C> {
        all.retain_mut(|constraint| {
            *ends(constraint) = ends(constraint).map(|point| self.number(point));
            ends(constraint).iter().any(|&particle| particle < self.free_count)
        });
        let particles: Vec<[u32; N]> = all.iter_mut().map(|constraint| *ends(constraint)).collect();
        let colours = graph::colour(self.points.len(), &particles);
        let mut keyed: Vec<_> = colours.into_iter().zip(particles).zip(all).collect();
        keyed.sort_by_key(|((colour, particles), _)| (Reverse(*colour), *particles));
        keyed.into_iter().map(|(_, constraint)| constraint).collect()
    }
}
