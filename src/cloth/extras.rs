//! What is done between the stages of a substep, to a cloth that needs more than its lanes do.

use std::sync::Arc;

use super::surroundings::Surroundings;
use super::{Cloth, ClothAsset, Method};
use crate::clock::Substeps;
use crate::deform::{Arrived, Folds, Layer, Moving, Renewal, Swarm, Sweeps};
use crate::object::Objects;
use crate::simd::{Point, Simd};

/// How many times a second the contacts between layers are found anew, and brought up to date.
const SEARCH_RATE: u32 = 60;
const FOLLOW_RATE: u32 = 300;

/// The substep in hand.
#[derive(Clone, Copy)]
pub(super) struct Tick {
    pub substeps: Substeps,
    pub index: u32,
    pub simd: Simd,
}

/// Working memory, none of which outlives a step.
#[derive(Debug, Default)]
pub(super) struct Extras {
    pub surroundings: Surroundings,
    /// The assets of the inner garments, and for each of those a layer.
    inner: Vec<Arc<ClothAsset>>,
    layers: Vec<Layer>,
    folds: Folds,
    sweeps: Sweeps,
    /// The particles as the substep began.
    previous: Vec<Point>,
    spare: Vec<Point>,
    /// In 1/kg. Zero for a particle that is pinned or attached, which contacts leave alone.
    inverse_masses: Vec<f32>,
}

impl Cloth {
    /// Whether its settings alone keep it from sharing lanes.
    pub(super) fn is_intricate(&self) -> bool {
        let settings = &self.settings;
        settings.method != Method::Xpbd || settings.self_thickness > 0.0 || settings.pressure > 0.0
    }

    fn inverse_density(&self) -> f32 {
        1.0 / (self.settings.density * self.settings.scale * self.settings.scale)
    }
}

impl Extras {
    /// Begins a frame, which the inner garments have finished.
    pub fn begin(&mut self, cloth: &Cloth, cloths: &Objects<Cloth>) {
        let (anatomy, settings) = (cloth.asset.anatomy(), &cloth.settings);
        let Surroundings { props, rods, inner, .. } = &mut self.surroundings;
        props.iter_mut().for_each(|prop| prop.mount.begin(cloth.origin, cloth.jumped));
        rods.iter_mut().for_each(|rod| rod.begin(cloth.origin, cloth.jumped));
        if !props.is_empty() || !rods.is_empty() {
            self.sweeps.begin(
                cloth.asset.particle_count(),
                props.len(),
                anatomy.sheet.longest(&cloth.positions),
            );
        }

        self.inverse_masses.clear();
        self.inverse_masses
            .extend(anatomy.inverse_areas.iter().map(|w| w * cloth.inverse_density()));
        cloth.knots.iter().for_each(|(knot, _)| self.inverse_masses[knot.particle as usize] = 0.0);
        if settings.self_thickness > 0.0 {
            let guards = anatomy.sheet.guards.iter();
            self.folds
                .begin(guards.map(|guard| guard.max(settings.self_thickness) * settings.scale));
        }

        self.inner.clear();
        self.layers.resize_with(inner.len(), Layer::default);
        for (under, layer) in inner.iter().filter_map(|&it| cloths.find(it)).zip(&mut self.layers) {
            let under = under.read_recursive();
            let [from, to] =
                [under.origin_before, under.origin].map(|it| (it - cloth.origin).as_vec3());
            let path =
                under.shown_before.iter().zip(&under.shown).take(under.asset.particle_count());
            layer.begin(path.map(|(before, now)| [from + before.xyz(), to + now.xyz()]));
            self.inner.push(under.asset.clone());
        }
    }

    /// Changes velocities, before a substep moves the particles by them.
    pub fn accelerate(&mut self, cloth: &mut Cloth, asset: &ClothAsset, tick: &Tick) {
        let Tick { substeps, index, .. } = *tick;
        let (data, h) = (asset.data(), substeps.h);
        if cloth.settings.method == Method::MassSpring {
            cloth.spring(asset.anatomy(), h, &mut self.spare);
        }
        if cloth.settings.pressure > 0.0 {
            cloth.inflate(asset.anatomy(), h, &mut self.spare);
        }
        if cloth.settings.self_thickness > 0.0 {
            let mut swarm = Swarm {
                positions: &cloth.positions,
                velocities: &mut cloth.velocities,
                inverse_masses: &self.inverse_masses,
                free_count: data.free_count as usize,
                rest: &data.rest_positions,
                scale: cloth.settings.scale,
            };
            self.folds.prepare(&mut swarm, [h, (substeps.count - index) as f32 * h], tick.simd);
        }
        self.previous.clone_from(&cloth.positions);
    }

    /// Moves the particles, after their constraints and before their limits.
    pub fn constrain(&mut self, cloth: &Cloth, positions: &mut [Point], tick: &Tick) {
        let Tick { substeps, index, .. } = *tick;
        let (anatomy, settings) = (cloth.asset.anatomy(), &cloth.settings);
        if settings.method == Method::Pbd {
            cloth.project(anatomy, positions);
        }
        let (previous, inverse_masses) = (&self.previous[..], &self.inverse_masses[..]);
        let mut particles = Moving {
            positions,
            previous,
            inverse_masses,
            h: substeps.h,
            friction: settings.self_friction,
        };
        if settings.self_thickness > 0.0 {
            self.folds.part(&mut particles, tick.simd);
        }

        let is_due = |rate: u32| index.is_multiple_of(settings.substep_rate.div_ceil(rate));
        let renewal = match () {
            _ if is_due(SEARCH_RATE) => Renewal::Everything,
            _ if is_due(FOLLOW_RATE) => Renewal::Places,
            _ => Renewal::Nothing,
        };
        for (under, layer) in self.inner.iter().zip(&mut self.layers) {
            layer.part(
                &mut particles,
                [under.anatomy().garment(), anatomy.garment()],
                [substeps.remaining(index), substeps.share],
                [settings.layer_thickness * settings.scale, settings.scale],
                renewal,
            );
        }
    }

    /// Ends a substep: rigid things have the last word.
    pub fn collide(&mut self, cloth: &mut Cloth, asset: &ClothAsset, tick: &Tick) {
        let Tick { substeps, index, .. } = *tick;
        let (anatomy, settings, h) = (asset.anatomy(), cloth.settings, substeps.h);
        // Dampers, and faces with a pinned corner, must know how the pins move.
        for pin in asset.data().free_count as usize..asset.particle_count() {
            cloth.velocities[pin] =
                ((cloth.positions[pin].xyz() - self.previous[pin].xyz()) / h).into();
        }
        let surroundings = &mut self.surroundings;
        if surroundings.props.is_empty() && surroundings.rods.is_empty() {
            return;
        }
        let (remaining, inverse_density) = (substeps.remaining(index), cloth.inverse_density());
        let remaining = [remaining + substeps.share, remaining];
        let mut particles = Arrived {
            positions: &mut cloth.positions,
            velocities: &mut cloth.velocities,
            previous: &self.previous,
            inverse_masses: &self.inverse_masses,
            h,
            thickness: settings.thickness * settings.scale,
            friction: settings.friction,
            restitution: settings.restitution,
        };
        surroundings.props.iter_mut().for_each(|prop| prop.mount.advance(remaining, h));
        for (knot, _) in &cloth.knots {
            let (particle, Some(prop)) = (knot.particle as usize, surroundings.prop_of(knot.key))
            else {
                continue;
            };
            let mount = &mut surroundings.props[prop].mount;
            // Through the particle, a load would stretch the cloth by as much as it outweighs that.
            if let Some(tether) = asset.data().tethers[particle].filter(|_| settings.is_tethered())
            {
                let pin = particles.positions[tether.pin as usize].xyz();
                mount.tether(knot.place, pin, tether.length * settings.tether_scale(), h);
            }
            particles.join(
                particle,
                anatomy.inverse_areas[particle] * inverse_density,
                mount,
                knot.place,
            );
        }
        self.sweeps.bound(&particles);
        for rod in &surroundings.rods {
            rod.meet(&mut particles, &anatomy.sheet, &self.sweeps, remaining);
        }
        for (index, prop) in surroundings.props.iter_mut().enumerate() {
            if let Some(form) = &prop.form {
                self.sweeps.meet(&mut particles, &anatomy.sheet, (index, form), &mut prop.mount);
            }
        }
    }
}
