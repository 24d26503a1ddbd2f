//! A character as the world sees it: saved, hashed, shifted and drawn.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::instance::State;
use super::{Character, Footing};
use crate::archive::{self, Payload, Sink};
use crate::collision::Shape;
use crate::debug::{Detail, Figure, Pen, Primitive, System};
use crate::error::{Result, ensure};
use crate::math::Isometry;
use crate::object::{Asset, Label, Object};
use crate::scene::Owner;

/// How long the ground's normal is drawn, in metres.
const NORMAL_LENGTH: f32 = 0.3;

/// Whose its ground and its crusher are, with their user data, and whom it pushes.
type Owners = ([Option<(Owner, u64)>; 2], Option<Owner>);

impl Object for Character {
    const SYSTEM: System = System::Characters;
    const NAME: &'static str = "character";

    fn label(&self) -> &Label {
        &self.label
    }

    fn write_state(&self, sink: &mut impl Sink) {
        self.shape.write(sink);
        archive::write(sink, &(&self.settings, &self.state));
    }

    fn write_handles(&self, out: &mut Vec<u8>) {
        let ground = self.state.ground.map(|ground| (ground.owner, ground.user_data));
        let owners: Owners = ([ground, self.crusher()], self.state.push.map(|push| push.owner));
        archive::write(out, &(self.body, owners));
    }

    fn read(label: Label, payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self> {
        let shape = Shape::read(payload, assets)?;
        let (settings, mut state): (_, State) = payload.read()?;
        let (body, ([ground, crusher], pushed)): (_, Owners) = payload.read()?;
        if let Some((ground, name)) = state.ground.as_mut().zip(ground) {
            (ground.owner, ground.user_data) = name;
        }
        if let Some((it, name)) = state.crusher.as_mut().zip(crusher) {
            (it.owner, it.user_data) = name;
        }
        if let Some((push, owner)) = state.push.as_mut().zip(pushed) {
            push.owner = owner;
        }
        state.validate()?;
        Ok(Self { body, ..Self::new(label, shape, settings, state)? })
    }

    fn shift_origin(&mut self, offset: DVec3) {
        let State { pose, ground, ground_pose, push, .. } = &mut self.state;
        let poses = [pose].into_iter().chain(ground_pose).map(|pose| &mut pose.position);
        (poses.chain(ground.as_mut().map(|ground| &mut ground.point)))
            .chain(push.as_mut().map(|push| &mut push.point))
            .chain(self.hits.iter_mut().map(|hit| &mut hit.point))
            .for_each(|point| *point -= offset);
    }

    fn draw(&self, pen: &mut Pen<'_>) {
        let pose = self.shape_pose();
        let frame = Isometry { position: Vec3::ZERO, rotation: pose.rotation };
        self.shape.draw(&frame, &mut |figure| pen.draw(Detail::Surfaces, pose.position, || figure));
        if let Some(ground) = &self.state.ground {
            pen.draw(Detail::Constraints, ground.point, || {
                Figure::list(Primitive::Lines, vec![Vec3::ZERO, ground.normal * NORMAL_LENGTH])
            });
        }
        let bounds = self.shape.bounds_at(pose.rotation).grown(self.settings.skin);
        pen.draw(Detail::Bounds, pose.position, || Figure::outline(bounds));
    }
}

impl State {
    fn validate(&self) -> Result<()> {
        for pose in [self.pose].into_iter().chain(self.ground_pose) {
            pose.checked("character.pose")?;
        }
        let ground = self.ground.iter().flat_map(|ground| {
            [ground.point.as_vec3(), ground.normal, ground.velocity, ground.angular_velocity]
        });
        let push = self.push.iter().flat_map(|push| {
            [
                push.point.as_vec3(),
                push.direction,
                Vec3::new(
                    push.speed,
                    push.time + push.missed,
                    push.last.map_or(0.0, |(force, speed)| force + speed),
                ),
            ]
        });
        let numbers = Vec3::new(self.stance.base, self.dropping, self.camera_offset);
        let sound = ground.chain(push).chain([self.stance.lean, numbers]).all(Vec3::is_finite)
            && self.motor.is_sound()
            && self.ground.is_none() == (self.footing == Footing::Air);
        ensure!(sound, InvalidArgument, "a character's state cannot have been saved");
        Ok(())
    }
}
