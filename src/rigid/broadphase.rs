//! Which bodies are near each other.
//!
//! Each body has a box with room to move in, and looks for new neighbours only when it leaves it.

use std::ops::ControlFlow;

use glam::{DVec3, Vec3};

use super::narrowphase::MARGIN;
use super::{Body, BodyKind};
use crate::collision::{Kind, Leaf, Shape, Tree};
use crate::handle::Handle;
use crate::math::{Bounds, Pose};

/// The room in a moving body's box, as a share of its radius.
const ROOM: f32 = 0.2;
/// The most room, in metres.
const MAX_ROOM: f32 = 0.25;

/// A body's place in the broad phase.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proxy {
    tree: usize,
    leaf: Leaf,
}

/// Trees of the slots of bodies' handles: for planes, whose boxes would spoil any other tree, for
/// the other static bodies, and for the rest.
#[derive(Debug, Default)]
pub(super) struct Broadphase {
    trees: [Tree; 3],
    /// For each, every layer that a body in it has been on.
    layers: [u32; 3],
}

const PLANES: usize = 0;
const STATIC: usize = 1;
const MOVABLE: usize = 2;

impl Broadphase {
    pub fn reserve(&mut self, bodies: usize) {
        self.trees[STATIC..].iter_mut().for_each(|tree| tree.reserve(bodies));
    }

    /// Adds a body, with a new box.
    pub fn add(&mut self, handle: Handle<Body>, body: &mut Body) {
        give_room(body, 0.0);
        self.restore(handle, body);
    }

    /// Adds a body, with the box that it has.
    pub fn restore(&mut self, handle: Handle<Body>, body: &mut Body) {
        let tree = tree_for(body);
        let leaf = self.trees[tree].insert(body.roomy_bounds(), handle.slot() as u32);
        body.proxy = Some(Proxy { tree, leaf });
        self.note_layers(body);
    }

    /// Gives a body's place to what a restore puts in its stead, if that belongs in the same tree.
    pub fn hand_over(&mut self, old: &mut Body, new: Option<&mut Body>) {
        match (old.proxy, new) {
            (Some(Proxy { tree, leaf }), Some(new)) if tree == tree_for(new) => {
                if new.state.roomy_bounds != old.state.roomy_bounds {
                    self.trees[tree].update(leaf, new.roomy_bounds());
                }
                new.proxy = old.proxy.take();
                self.note_layers(new);
            }
            _ => self.remove(old),
        }
    }

    pub fn note_layers(&mut self, body: &Body) {
        if let Some(Proxy { tree, .. }) = body.proxy {
            self.layers[tree] |= body.settings().layers;
        }
    }

    pub fn remove(&mut self, body: &mut Body) {
        if let Some(Proxy { tree, leaf }) = body.proxy.take() {
            self.trees[tree].remove(leaf);
        }
    }

    /// Makes sure that a body's box holds it, with `reach` to spare.
    #[inline]
    pub fn fit(&mut self, body: &mut Body, reach: f32) {
        if !body.roomy_bounds().contains(&body.bounds.grown(reach)) {
            self.refit(body, reach);
        }
    }

    /// As [`Broadphase::fit`], and takes back room that it was given while it was faster. A body
    /// that has landed would otherwise keep a contact with all that it might have hit.
    #[inline]
    pub fn fit_closely(&mut self, body: &mut Body, reach: f32) {
        let (roomy, needed) = (body.roomy_bounds(), body.bounds.grown(reach));
        // Grown as a new box is, so that rounding far out cannot make a new one look too large.
        let ample = body.bounds.grown(1.5 * reach + 2.0 * room_for(body));
        if !roomy.contains(&needed) || !ample.contains(&roomy) {
            self.refit(body, reach);
        }
    }

    fn refit(&mut self, body: &mut Body, reach: f32) {
        if let Some(Proxy { tree, leaf }) = body.proxy {
            give_room(body, reach);
            self.trees[tree].update(leaf, body.roomy_bounds());
        }
    }

    /// Visits the slot of each body whose box meets `bounds`, in no order that can be relied on.
    #[inline]
    pub fn query(&self, bounds: Bounds, with_static: bool, mut visit: impl FnMut(u32)) {
        for (index, tree) in self.trees.iter().enumerate() {
            if with_static || index != STATIC {
                tree.query(bounds, |slot| {
                    visit(slot);
                    ControlFlow::Continue(())
                });
            }
        }
    }

    /// Gives a body that is about to leave its box one with room to go on by `lead`.
    #[inline]
    pub fn fit_ahead(&mut self, body: &mut Body, lead: Vec3) {
        if let Some(Proxy { tree, leaf }) = body.proxy
            && !body.roomy_bounds().contains(&body.bounds.grown(MARGIN))
        {
            let Bounds { min, max } =
                body.bounds.grown(MARGIN + (ROOM * body.radius).min(MAX_ROOM));
            body.state.roomy_bounds = [min + lead.min(Vec3::ZERO), max + lead.max(Vec3::ZERO)];
            body.state.searching = true;
            self.trees[tree].update(leaf, body.roomy_bounds());
        }
    }

    /// Those that may hold a body on one of some layers.
    #[inline]
    pub fn trees(&self, mask: u32) -> impl Iterator<Item = &Tree> {
        self.trees
            .iter()
            .zip(self.layers)
            .filter_map(move |(tree, layers)| (layers & mask != 0).then_some(tree))
    }
}

fn tree_for(body: &Body) -> usize {
    match (body.shape.kind(), body.kind()) {
        (Kind::Plane(_), _) => PLANES,
        (_, BodyKind::Static) => STATIC,
        _ => MOVABLE,
    }
}

fn room_for(body: &Body) -> f32 {
    if body.kind() == BodyKind::Static { 0.0 } else { (ROOM * body.radius).min(MAX_ROOM) }
}

fn give_room(body: &mut Body, reach: f32) {
    let Bounds { min, max } = body.bounds.grown(reach + room_for(body));
    (body.state.roomy_bounds, body.state.searching) = ([min, max], true);
}

impl Body {
    #[inline]
    pub(super) fn roomy_bounds(&self) -> Bounds {
        let [min, max] = self.state.roomy_bounds;
        Bounds { min, max }
    }
}

/// A box of floats that is sure to hold a shape, however far out.
#[inline]
pub(super) fn world_bounds(shape: &Shape, pose: &Pose) -> Bounds {
    let Bounds { min, max } = shape.bounds_at(pose.rotation);
    outwards(pose.position + min.as_dvec3(), pose.position + max.as_dvec3())
}

/// Rounds a box to floats, away from its centre.
#[inline]
pub(crate) fn outwards(min: DVec3, max: DVec3) -> Bounds {
    let (min, max): (Vec3, Vec3) = (min.as_vec3(), max.as_vec3());
    Bounds { min: min - min.abs() * f32::EPSILON, max: max + max.abs() * f32::EPSILON }
}
