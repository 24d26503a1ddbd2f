//! What can be read of a soft body.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::elements::{Crew, NONE};
use super::matter::{Matter, Readings};
use super::{Model, SoftBody, Solver};
use crate::deform::{corners, pierce};
use crate::error::{Result, check_range};
use crate::jobs::Jobs;
use crate::math::{MAX_COORDINATE, check_vector};
use crate::simd::{Point, Simd, StandardFloats};

/// What a body's last step took. Bodies that were solved together share it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effort {
    /// The steps that it was cut into. None, if it slept.
    pub substeps: u32,
    /// Of conjugate gradients, in all.
    pub iterations: u32,
    /// How many times the accurate solver gave a step up, and halved it.
    pub splits: u32,
    /// The largest share of a step's imbalance that it left.
    pub residual: f32,
}

/// A body as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    /// Of mass, in world space.
    pub centre: DVec3,
    /// Of that centre.
    pub velocity: Vec3,
    /// About it, in N·m·s.
    pub angular_momentum: Vec3,
    /// In m³.
    pub volume: f64,
    /// The tets that are inside out.
    pub inverted: u32,
    /// In J.
    pub kinetic_energy: f64,
    /// Of gravity, from the world's origin.
    pub potential_energy: f64,
    /// What would come back if it sprang to rest.
    pub elastic_energy: f64,
}

/// Where a ray meets the surface of a body's tets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoftHit {
    /// The share of the ray before it.
    pub fraction: f64,
    /// In world space.
    pub point: DVec3,
    /// Out of the body.
    pub normal: Vec3,
    /// The tet behind it.
    pub tet: u32,
    /// The corner of the face that is nearest.
    pub node: u32,
}

impl SoftBody {
    /// What its last step took.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// What rigid bodies and the level put on it in the last step that it was awake for, in N.
    pub fn contact_force(&self) -> Vec3 {
        self.state.contact_force
    }

    /// What [`SoftBody::nodes`] and [`SoftBody::vertices`] are measured from, in world space.
    pub fn origin(&self) -> DVec3 {
        self.state.origin
    }

    /// The lowest and the highest corner of a box around its nodes, in world space.
    pub fn bounds(&self) -> [DVec3; 2] {
        [self.extent[0].min, self.extent[0].max].map(|corner| self.state.origin + corner.as_dvec3())
    }

    /// Each node's position and velocity, in the asset's order. A `blend` of 0 gives the positions of
    /// the step before, and 1 those of the last.
    pub fn nodes(&self, blend: f32) -> Result<impl ExactSizeIterator<Item = (Vec3, Vec3)> + Clone> {
        let (at, asset) = (self.blended(blend)?, &self.asset);
        Ok(asset.elements.slots.iter().zip(&asset.data().nodes).map(
            move |(&slot, &rest)| match slot {
                NONE => (
                    (self.state.anchor.from.transform(rest) - self.state.origin).as_vec3(),
                    Vec3::ZERO,
                ),
                slot => (at(slot as usize).xyz(), self.velocities[slot as usize].xyz()),
            },
        ))
    }

    /// Each shown vertex's position and unit normal. [`SoftAsset::indices`](super::SoftAsset::indices)
    /// joins them.
    pub fn vertices(
        &self,
        blend: f32,
    ) -> Result<impl ExactSizeIterator<Item = (Vec3, Vec3)> + Clone> {
        let at = self.blended(blend)?;
        Ok(self.asset.skin.vertices.iter().map(move |vertex| vertex.placed(at)))
    }

    fn blended(&self, blend: f32) -> Result<impl Fn(usize) -> Point + Copy> {
        check_range("blend", blend, 0.0..=1.0)?;
        Ok(move |slot: usize| {
            self.positions[slot] + (self.previous[slot] - self.positions[slot]) * (1.0 - blend)
        })
    }

    /// The von Mises stress of each tet, in Pa. It takes a pass over them all.
    pub fn tet_stresses(&self) -> Vec<f32> {
        let (readings, mut stresses) =
            (self.readings(true).0, vec![0.0; self.asset.data().tets.len()]);
        self.asset
            .elements
            .lanes()
            .for_each(|(tet, batch, lane)| stresses[tet] = readings.stress[batch][lane]);
        stresses
    }

    /// The same, smoothed over the nodes, at each shown vertex.
    pub fn vertex_stresses(&self) -> Vec<f32> {
        let (asset, readings) = (&self.asset, self.readings(true).0);
        let mut sums = vec![0.0; asset.masses.len()];
        for (_, index, lane) in asset.elements.lanes() {
            let batch = &asset.elements.batches[index];
            let share = 0.25 * batch.volume[lane] * readings.stress[index][lane];
            batch.nodes.iter().for_each(|row| sums[row[lane] as usize] += share);
        }
        let at = |(&node, weight): (&u32, f32)| {
            weight * sums[node as usize] / asset.node_volumes[node as usize]
        };
        asset
            .skin
            .vertices
            .iter()
            .map(|it| it.nodes.iter().zip(it.weights()).map(at).sum::<f32>().max(0.0))
            .collect()
    }

    /// Its motion, volume and energies under a world's `gravity`. It takes a pass over all tets.
    pub fn totals(&self, gravity: Vec3) -> Totals {
        let (asset, (readings, elastic_energy)) = (&self.asset, self.readings(false));
        let mut totals = Totals { elastic_energy, ..Totals::default() };
        for (_, batch, lane) in asset.elements.lanes() {
            let swelling = readings.swelling[batch][lane];
            totals.volume += f64::from(swelling * asset.elements.batches[batch].volume[lane]);
            totals.inverted += u32::from(swelling <= 0.0);
        }
        let (mut mass, [mut moment, mut momentum, mut spin]) = (0.0, [DVec3::ZERO; 3]);
        for ((x, v), &own) in self.positions.iter().zip(&self.velocities).zip(&asset.masses) {
            let (x, v, own) = (x.xyz().as_dvec3(), v.xyz().as_dvec3(), f64::from(own));
            (mass, moment, momentum) = (mass + own, moment + x * own, momentum + v * own);
            spin += x.cross(v) * own;
            totals.kinetic_energy += 0.5 * own * v.length_squared();
        }
        let (centre, gravity) =
            (self.state.origin + moment / mass, gravity * self.state.settings.gravity_scale);
        Totals {
            centre,
            velocity: (momentum / mass).as_vec3(),
            angular_momentum: (spin - moment.cross(momentum) / mass).as_vec3(),
            potential_energy: -mass * gravity.as_dvec3().dot(centre),
            ..totals
        }
    }

    fn readings(&self, stress: bool) -> (Readings, f64) {
        let (_floats, mut readings) = (StandardFloats::enter(), Readings::default());
        let settings = &self.state.settings;
        let model =
            if settings.solver == Solver::Fast { Model::NeoHookean } else { settings.model };
        let crew = Crew { simd: Simd::detect(4), jobs: &Jobs::default() };
        let energy =
            Matter { model, ..self.matter() }.measure(&self.positions, stress, &mut readings, crew);
        (readings, energy)
    }

    pub(crate) fn check_ray(origin: DVec3, translation: DVec3) -> Result<()> {
        check_vector("origin", origin, MAX_COORDINATE).and(check_vector(
            "translation",
            translation,
            MAX_COORDINATE,
        ))
    }

    /// The first face that a ray enters by, on its way from `origin` to `origin + translation`.
    pub fn cast_ray(&self, origin: DVec3, translation: DVec3) -> Result<Option<SoftHit>> {
        Self::check_ray(origin, translation)?;
        let (start, bounds) = (origin - self.state.origin, self.extent[0]);
        let towards = bounds.centre().as_dvec3() - start;
        let nearest = (towards.dot(translation) / translation.length_squared()).clamp(0.0, 1.0);
        if (translation * nearest).distance(towards) > f64::from(0.501 * bounds.size().length()) {
            return Ok(None);
        }
        let (surface, mut best) = (&self.asset.surface, None::<SoftHit>);
        for (&face, &tet) in surface.faces.iter().zip(&surface.tets) {
            let corners = corners(&self.positions, face);
            let Some((fraction, weights)) = pierce(corners.map(DVec3::from), start, translation)
            else {
                continue;
            };
            let normal = super::surface::normal(corners);
            if normal.as_dvec3().dot(translation) < 0.0
                && best.is_none_or(|best| fraction < best.fraction)
            {
                let node = self.asset.elements.nodes[face[weights.max_position()] as usize];
                best = Some(SoftHit {
                    fraction,
                    point: origin + translation * fraction,
                    normal,
                    tet,
                    node,
                });
            }
        }
        Ok(best)
    }
}
