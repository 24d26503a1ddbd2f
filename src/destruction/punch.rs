//! Driving the plug out of a hole.
//!
//! Rigid chunks that fit exactly wedge against each other when a ball hits them, and a wall with a
//! hole right through it would stop the ball. Real ones crush at their edges. So the loose pieces in
//! a projectile's way share its momentum at once, as in a plastic collision, and pass through their
//! own object for the instant that they take to leave it.

use glam::{DVec3, Vec3};

use super::Destructible;
use super::instance::Stage;
use crate::collision::{Probe, StartOverlap};
use crate::handle::Handle;
use crate::math::{Bounds, Pose};
use crate::rigid::{Body, Velocity};

/// A plug that would take longer to leave, in seconds, is left to its contacts: it would sag.
const MAX_SLIP: f32 = 0.1;
/// The speed sideways of a plug's outermost piece, as a share of its speed ahead.
const SPREAD: f32 = 0.2;

/// A blow that broke bonds of what was anchored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Punch {
    pub object: Handle<Destructible>,
    pub striker: Handle<Body>,
    pub point: DVec3,
}

impl Destructible {
    /// Follows the split, in which the pieces from number `first` on were born.
    pub(super) fn punch(&mut self, punch: Punch, first: u32, stage: &mut Stage<'_>) -> Option<()> {
        let striker = stage.rigid.bodies.find(punch.striker).filter(|it| it.kind().has_mass())?;
        let born = self.pieces.partition_point(|piece| piece.id < first);
        let frame = self.pieces.get(born)?.motion(stage.rigid).pose;
        let (way, speed) = striker.velocity().linear.normalize_and_length();
        let (start, ahead) =
            (Pose::at(punch.point).seen_from(&frame).position, frame.rotation.conjugate() * way);
        let probe = Probe::new(striker.shape(), striker.pose().seen_from(&frame));
        let reach =
            f64::from(self.asset.bounds().size().length()) + probe.pose.position.distance(start);

        let girth = striker.shape().outer_radius(Vec3::ZERO);
        let is_near = |bounds: Bounds| {
            let aside = (bounds.centre() - probe.pose.position.as_vec3()).cross(ahead);
            aside.length() <= girth + bounds.size().length() / 2.0
        };

        self.stack.clear();
        let (mut mass, mut moment, mut depth) = (0.0, Vec3::ZERO, 0.0_f32);
        for (index, piece) in (0..).zip(&self.pieces).skip(born) {
            let body = stage.rigid.bodies.find(piece.body)?;
            let hit =
                || body.shape().cast_shape(&probe, ahead.as_dvec3() * reach, StartOverlap::Report);
            let is_free = !piece.anchored && piece.slip == 0.0 && body.pose() == frame;
            if is_free && is_near(piece.form.bounds) && hit().is_some() {
                let bounds = piece.form.bounds;
                let far = (bounds.centre() - start.as_vec3()).dot(ahead)
                    + bounds.size().dot(ahead.abs()) / 2.0;
                (mass, depth) = (mass + piece.form.mass.mass, depth.max(far));
                moment += piece.form.mass.centre * piece.form.mass.mass;
                self.stack.push(index);
            }
        }
        let shared = speed * striker.mass().mass / (striker.mass().mass + mass);
        let standing = self.pieces.iter().find(|piece| piece.anchored);
        let blocked =
            standing.and_then(|piece| stage.rigid.bodies.find(piece.body)).is_some_and(|body| {
                body.shape()
                    .cast_ray(start, (ahead * 1.1 * depth).into(), StartOverlap::Report)
                    .is_some()
            });
        if blocked || !(depth > 0.0 && depth < MAX_SLIP * shared) {
            self.stack.clear();
            return None;
        }

        let aside = |piece: &super::instance::Piece| {
            frame.rotation * (piece.form.mass.centre - moment / mass).reject_from_normalized(ahead)
        };
        let offsets = self.stack.iter().map(|&index| aside(&self.pieces[index as usize]).length());
        let rate = SPREAD * shared / offsets.fold(depth, f32::max);
        for index in self.stack.drain(..) {
            let piece = &mut self.pieces[index as usize];
            let sideways = aside(piece) * rate;
            // Each peels outwards, as from a hinge on the rim.
            let velocity =
                Velocity { linear: way * shared + sideways, angular: way.cross(sideways) / depth };
            piece.slip = depth / shared;
            stage.rigid.update_fragment(piece.body, piece.fragment(stage.handle, stage.debris));
            _ = stage
                .rigid
                .body_mut(piece.body)
                .and_then(|mut it| it.set_velocity(velocity.limited()));
        }
        let recoil = Velocity { linear: -way * shared * mass, angular: Vec3::ZERO };
        stage.rigid.body_mut(punch.striker).and_then(|mut it| it.add_impulse(recoil)).ok()
    }
}
