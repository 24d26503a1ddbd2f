//! Damage from contacts, between finding them and solving them.

use super::punch::Punch;
use super::{Damage, DamageEventKind, DestructionSystem};
use crate::handle::Handle;
use crate::rigid::{Impact, RigidSystem, StepContext};

impl DestructionSystem {
    /// How many times in a collision step what broke may be struck again: a large body meets the rim
    /// of the hole that it has just made.
    pub const ROUNDS: u32 = 3;

    /// Deals the damage of the impacts that the next `dt` seconds hold: after the first `round`, only
    /// to the pieces that the one before made. Returns whether any body came, changed or went.
    pub fn take_impacts(
        &mut self,
        rigid: &mut RigidSystem,
        round: u32,
        dt: f32,
        context: &StepContext<'_>,
    ) -> bool {
        let (mut least, mut impacts) = (f32::MAX, std::mem::take(&mut self.impacts));
        for (_, object) in self.objects.iter_mut() {
            let object = object.get_mut();
            least = least.min(object.settings().impact_speed);
            object.exposed = if round == 0 { 0 } else { object.exposed.end }..object.state.born;
        }
        rigid.find_impacts(dt, context, least, &mut impacts);
        let mut broke = false;
        impacts.drain(..).for_each(|impact| broke |= self.take_impact(rigid, impact, context.tick));
        self.impacts = impacts;
        if !broke {
            return false;
        }

        let mut split = false;
        self.for_each(rigid, context.tick, |it, stage| split |= it.split_cracked(stage));
        for index in 0..self.punches.len() {
            let punch = self.punches[index];
            if let Ok((object, mut stage)) = self.on_stage(rigid, punch.object, context.tick) {
                object.punch(punch, object.exposed.end, &mut stage);
            }
        }
        self.punches.clear();
        self.trim_debris(rigid, context.tick);
        split
    }

    /// Returns whether a bond broke.
    fn take_impact(&mut self, rigid: &mut RigidSystem, impact: Impact, tick: u64) -> bool {
        let Impact { bodies: [first, second], point, normal, impulse, speed } = impact;
        let sides = [(first, second, -normal), (second, first, normal)];
        let mut spent = 0.0;
        for (body, other, normal) in sides {
            let Some(fragment) = rigid.bodies.find(body).and_then(|body| body.fragment()) else {
                continue;
            };
            let object = Handle::from_bits(fragment.object);
            let Ok((struck, mut stage)) = self.on_stage(rigid, object, tick) else { continue };
            let felt =
                speed > struck.settings().impact_speed && struck.exposed.contains(&fragment.piece);
            let Some(index) = struck.find(fragment.piece).filter(|_| felt) else { continue };
            let kind = DamageEventKind::PieceHit { other, impulse, speed };
            struck.report_damage(kind, index, (point, normal), &mut stage);
            let toll = struck.hurt(
                index,
                &Damage::Impact { point, impulse: normal * impulse },
                &mut stage,
            );
            spent += toll.strongest * struck.settings().hardness;
            if toll.bonds > 0 && struck.pieces[index].anchored {
                self.punches.push(Punch { object, striker: other, point });
            }
        }
        // Bonds passed this much on before they broke. The rest goes to the pieces.
        for (body, _, normal) in sides.into_iter().filter(|_| spent > 0.0) {
            _ = rigid.body_mut(body).and_then(|mut body| {
                let load = body.load_at(normal * impulse.min(spent), point)?;
                body.add_impulse(load)
            });
        }
        spent > 0.0
    }
}
