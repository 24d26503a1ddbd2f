//! Destructibles as the world sees them: saved, hashed, shifted and drawn. Their bodies are saved
//! with all others, but not those bodies' shapes.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use xxhash_rust::xxh3::Xxh3Default;

use super::instance::{Piece, State};
use super::{DebrisSettings, Destructible, DestructibleAsset, DestructionSystem};
use crate::archive::{self, Payload, Sink};
use crate::debug::{Detail, Figure, Item, Layers, Pen, Primitive, System};
use crate::error::{Result, ensure};
use crate::math::{Bounds, Pose};
use crate::object::{Asset, Label, Object, Population, find_asset};
use crate::rigid::RigidSystem;
use crate::sort::Arrange;

impl Object for Destructible {
    const SYSTEM: System = System::Destruction;
    const NAME: &'static str = "destructible";

    fn label(&self) -> &Label {
        &self.label
    }

    fn write_state(&self, sink: &mut impl Sink) {
        archive::write(sink, &(self.asset.content_hash(), &self.state, &self.leaves, &self.pieces));
        sink.write_raw(bytemuck::cast_slice(&self.health));
        self.stress.write(sink);
    }

    fn write_handles(&self, out: &mut Vec<u8>) {
        self.pieces.iter().for_each(|piece| archive::write(out, &piece.body));
    }

    fn read(label: Label, payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self> {
        let (hash, state, leaves, pieces): (u64, State, Vec<u32>, Vec<Piece>) = payload.read()?;
        state.settings.validate().and(state.body.validate())?;
        state.home.checked("destructible.pose")?;
        let mut object = Self::new(label, &find_asset::<DestructibleAsset>(assets, hash)?, state);
        payload.read_raw(&mut object.health)?;
        object.stress.read(payload)?;

        let mut sorted = leaves.clone();
        sorted.arrange();
        let sound = sorted == object.leaves
            && object.health.iter().all(|&health| health >= 0.0)
            && state.born < u32::MAX / 2
            && pieces.is_sorted_by(|a, b| a.id < b.id);
        ensure!(sound, InvalidArgument, "a destructible's state cannot have been saved");
        object.leaves = leaves;
        let mut taken = vec![false; sorted.len()];
        for piece in pieces {
            let own = object.leaves.get(piece.run.clone()).filter(|own| !own.is_empty());
            let sound = own.is_some_and(<[u32]>::is_sorted)
                && taken[piece.run.clone()].iter_mut().all(|it| !std::mem::replace(it, true))
                && piece.id < state.born
                && piece.age >= 0.0
                && piece.slip >= 0.0;
            ensure!(sound, InvalidArgument, "piece {} cannot have been saved", piece.id);
            piece.motion.pose.checked("a piece's pose").and(piece.motion.velocity.validate())?;
            let (body, form) = (payload.read()?, object.form(piece.run.clone()));
            object.pieces.push(Piece { body, form, ..piece });
        }
        Ok(object)
    }

    fn asset(&self) -> Option<Arc<dyn Asset>> {
        Some(self.asset.clone())
    }

    fn shift_origin(&mut self, offset: DVec3) {
        self.state.home.position -= offset;
        self.pieces.iter_mut().for_each(|piece| piece.motion.pose.position -= offset);
    }

    /// It needs its bodies: see [`DestructionSystem::draw_pieces`].
    fn draw(&self, _: &mut Pen<'_>) {}
}

impl Population for DestructionSystem {
    fn system(&self) -> System {
        System::Destruction
    }

    fn hash(&self, hasher: &mut Xxh3Default) {
        if self.debris != DebrisSettings::default() {
            archive::write(hasher, &self.debris);
        }
        self.objects.hash(hasher);
    }

    fn save(&self, out: &mut Vec<u8>) {
        archive::write(out, &self.debris);
        self.objects.save(out);
    }

    fn prepare_restore(
        &mut self,
        mut payload: Option<&mut Payload<'_>>,
        assets: &[Arc<dyn Asset>],
    ) -> Result<Box<dyn FnOnce() + '_>> {
        let saved: Option<DebrisSettings> = payload.as_mut().map(|it| it.read()).transpose()?;
        let (saved, debris) = (saved.unwrap_or_default(), &mut self.debris);
        saved.validate()?;
        let commit = self.objects.prepare_restore(payload, assets)?;
        Ok(Box::new(move || {
            *debris = saved;
            commit();
        }))
    }

    fn collect_assets(&self, assets: &mut Vec<Arc<dyn Asset>>) {
        self.objects.collect_assets(assets);
    }

    fn shift_origin(&mut self, offset: DVec3) {
        self.objects.shift_origin(offset);
    }

    fn draw(&self, _: Layers, _: &mut Vec<Item>) {}
}

impl DestructionSystem {
    pub fn draw_pieces(&self, rigid: &RigidSystem, layers: Layers, items: &mut Vec<Item>) {
        let (system, details) = (System::Destruction, layers.details);
        for (handle, object) in
            self.objects.iter().take_while(|_| layers.systems & system.bit() != 0)
        {
            let object = object.read_recursive();
            let pen = &mut Pen {
                items,
                details,
                system,
                object: handle.to_bits(),
                name: &object.label.name,
            };
            // In the asset's order, so that a figure keeps its place from one frame to the next.
            let chunks = object.pieces.iter().flat_map(|piece| {
                let pose = piece.motion(rigid).pose;
                object.chunks_of(piece).iter().map(move |&chunk| (chunk, pose))
            });
            let mut chunks: Vec<(u32, Pose)> = chunks.collect();
            chunks.arrange_by_key(|chunk| chunk.0);
            chunks.into_iter().for_each(|(chunk, pose)| object.draw_chunk(chunk, pose, pen));
            object.pieces.iter().for_each(|it| object.draw_bonds(it, it.motion(rigid).pose, pen));
        }
    }
}

impl Destructible {
    fn draw_chunk(&self, chunk: u32, pose: Pose, pen: &mut Pen<'_>) {
        let super::Chunk { centre, mesh, .. } = self.asset.chunk(chunk);
        let positions = || mesh.vertices.iter().map(|it| pose.rotation * (it.position - centre));
        pen.draw(Detail::Surfaces, pose.transform(*centre), || {
            Figure::mesh(
                Primitive::Triangles,
                positions().collect(),
                mesh.triangles.as_flattened().into(),
            )
        });
        pen.draw(Detail::Bounds, pose.transform(*centre), || {
            Figure::outline(Bounds::of(positions()))
        });
    }

    fn draw_bonds(&self, piece: &Piece, pose: Pose, pen: &mut Pen<'_>) {
        let wanted = pen.details & (Detail::Constraints.bit() | Detail::Anchors.bit()) != 0;
        let (mut lines, mut anchors) = (Vec::new(), Vec::new());
        let at = |point: Vec3| pose.rotation * point;
        for &leaf in self.leaves_of(piece).iter().take_while(|_| wanted) {
            for link in
                self.asset.links(leaf).iter().filter(|it| self.health[it.bond as usize] > 0.0)
            {
                match link.other {
                    None => anchors.push(at(self.asset.data().bonds[link.bond as usize].centre)),
                    Some(other) if other > leaf => {
                        lines.extend([leaf, other].map(|end| at(self.asset.chunk(end).centre)));
                    }
                    Some(_) => {}
                }
            }
        }
        let figures = [
            (Detail::Constraints, Primitive::Lines, lines),
            (Detail::Anchors, Primitive::Points, anchors),
        ];
        for (detail, primitive, points) in figures.into_iter().filter(|it| !it.2.is_empty()) {
            pen.draw(detail, pose.position, || Figure::list(primitive, points));
        }
    }
}
