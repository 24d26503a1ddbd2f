//! What `crumple inspect` says of a level, or of any other stored shape.

use std::collections::BTreeMap;
use std::fmt;

use crumple::collision::{Material, MeshReport, Shape, ShapeType};
use crumple::{Asset, Bounds};
use serde::Serialize;

use crate::terminal::brief;

/// A level whose longest side is outside this, in metres, is probably in other units.
const USUAL_SIZE: std::ops::RangeInclusive<f32> = 0.1..=20_000.0;
/// Past this many metres from the origin, a float's steps are a millimetre or more.
const PRECISE_REACH: f32 = 8192.0;

#[derive(Serialize)]
pub struct Summary {
    kind: &'static str,
    content_hash: String,
    parts: usize,
    min: [f32; 3],
    max: [f32; 3],
    size: [f32; 3],
    volume: Option<f32>,
    materials: Vec<Use>,
    report: Option<MeshReport>,
    pub warnings: Vec<String>,
}

/// A material, and how many parts have it.
#[derive(Serialize)]
struct Use {
    #[serde(flatten)]
    material: Material,
    parts: usize,
}

impl Summary {
    pub fn of(shape: &Shape) -> Self {
        let mut uses = BTreeMap::new();
        for material in (0..shape.part_count() as u32).map(|part| shape.material(part)) {
            let key =
                (material.user_id, material.friction.to_bits(), material.restitution.to_bits());
            uses.entry(key).or_insert(Use { material, parts: 0 }).parts += 1;
        }
        let bounds = shape.bounds();
        Self {
            kind: match shape.shape_type() {
                ShapeType::Mesh => "level",
                ShapeType::HeightField => "height field",
                _ => "shape",
            },
            content_hash: format!("{:016x}", shape.content_hash()),
            parts: shape.part_count(),
            min: bounds.min.into(),
            max: bounds.max.into(),
            size: bounds.size().into(),
            volume: shape.mass_properties(1.0).map(|properties| properties.mass),
            materials: uses.into_values().collect(),
            report: shape.mesh_report(),
            warnings: shape.mesh_report().map_or(Vec::new(), |report| warnings(&report, bounds)),
        }
    }

    pub fn headline(&self) -> String {
        let MeshReport { triangles, vertices, .. } = self.report.unwrap_or_default();
        format!(
            "{triangles} triangles, {vertices} vertices, {} m",
            self.size.map(brief).join(" × ")
        )
    }
}

fn warnings(report: &MeshReport, bounds: Bounds) -> Vec<String> {
    let (longest, reach) = (bounds.size().max_element(), bounds.max.max(-bounds.min).max_element());
    let MeshReport { given_triangles, degenerate_triangles, .. } = *report;
    let checks = [
        (
            !USUAL_SIZE.contains(&longest),
            format!(
                "it is {} m across; if the mesh is not in metres, cook it with --scale",
                brief(longest)
            ),
        ),
        (
            reach > PRECISE_REACH,
            format!(
                "it reaches {} m from its origin, where vertices round by millimetres; centre it or split it",
                brief(reach)
            ),
        ),
        (
            degenerate_triangles > given_triangles / 2,
            format!(
                "{degenerate_triangles} of {given_triangles} triangles have no area; check --scale and --weld-distance"
            ),
        ),
    ];
    checks.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![("asset", format!("{} {}", self.kind, self.content_hash))];
        match self.report {
            Some(report) => {
                let MeshReport { vertices, welded_vertices, triangles, .. } = report;
                let MeshReport { degenerate_triangles, duplicate_triangles, .. } = report;
                let dropped =
                    format!("{degenerate_triangles} without area, {duplicate_triangles} repeated");
                rows.extend([
                    ("vertices", format!("{vertices} ({welded_vertices} more welded)")),
                    ("triangles", format!("{triangles} (dropped: {dropped})")),
                    ("open edges", report.open_edges.to_string()),
                ]);
            }
            None => rows.push(("parts", self.parts.to_string())),
        }
        rows.push(("size", format!("{} m", self.size.map(brief).join(" × "))));
        let [min, max] = [self.min, self.max].map(|corner| corner.map(brief).join(", "));
        rows.push(("bounds", format!("({min}) to ({max}) m")));
        rows.extend(self.volume.map(|volume| ("volume", format!("{} m³", brief(volume)))));
        let noun = if self.report.is_some() { "triangles" } else { "parts" };
        rows.extend(self.materials.iter().map(|Use { material, parts }| {
            let Material { friction, restitution, user_id } = material;
            let surface = format!("friction {friction}, restitution {restitution}");
            ("material", format!("user id {user_id}, {surface}: {parts} {noun}"))
        }));
        rows.extend(self.warnings.iter().map(|warning| ("warning", warning.clone())));
        let lines = rows.into_iter().map(|(name, text)| format!("{name:12} {text}"));
        f.write_str(&Vec::from_iter(lines).join("\n"))
    }
}
