//! A fine mesh that rides on a coarse one.

use std::sync::Arc;

use crumple::Pose;
use crumple::cloth::{ClothAsset, ClothSettings, Teleport};
use crumple::cook::{self, ClothCookSettings, ClothSource, RenderMesh};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple_scenes::assets::{self, AssetError};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

fn reduced(mesh: &Mesh, physical_share: f32) -> Arc<ClothAsset> {
    cook::cloth(&source(mesh), &ClothCookSettings { physical_share, ..Default::default() }).unwrap()
}

fn at_rest(mesh: &Mesh) -> Vec<DVec3> {
    mesh.positions.iter().map(|position| position.as_dvec3()).collect()
}

/// Swings it about, and lets it come to rest.
fn swung(asset: &Arc<ClothAsset>) -> Rig {
    let mut rig = Rig::new(asset, ClothSettings { damping: 4.0, ..Default::default() });
    for frame in 1..=30u8 {
        rig.set_anchor(Pose::at(
            DVec3::Z * 0.2 * (f64::from(frame) / 30.0 * std::f64::consts::TAU).sin(),
        ));
        rig.step(FRAME);
    }
    rig.run(2.5);
    rig
}

/// Two copies of a mesh, `gap` apart along its normals and back to back, with their rims joined.
fn thickened(mesh: &Mesh, outwards: impl Fn(Vec3) -> Vec3, gap: f32) -> Mesh {
    let (mut thick, count) = (mesh.clone(), mesh.positions.len() as u32);
    thick.positions.extend(mesh.positions.iter().map(|&p| p - outwards(p) * gap));
    thick
        .triangles
        .extend(mesh.triangles.iter().map(|&[a, b, c]| [a + count, c + count, b + count]));
    let sides =
        Vec::from_iter(mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
    for &[a, b] in sides.iter().filter(|&&[a, b]| !sides.contains(&[b, a])) {
        thick.triangles.extend([[b, a, a + count], [b, a + count, b + count]]);
    }
    thick
}

#[test]
fn a_share_of_the_vertices_is_simulated_and_keeps_the_outline_and_the_pins() {
    let mesh = Mesh::grid(61, 61, Vec3::X, Vec3::NEG_Y);
    for share in [0.25, 0.1] {
        let asset = reduced(&mesh, share);
        let data = asset.data();
        assert_near(asset.particle_count() as f32, share * 3721.0, 0.15);
        assert_near(data.area(), 1.0, 0.005);
        assert!(data.rest_positions[data.free_count as usize..].iter().all(|pin| pin.y == 0.0));
        assert_eq!(
            (data.report.non_manifold_edges, data.report.parts, data.report.unused_vertices),
            (0, 1, 0)
        );

        let rig = swung(&asset);
        assert!(largest_gap(&rig.positions()[..61], &at_rest(&mesh)[..61]) < 1e-5);
        assert!(largest_gap(&rig.positions(), &at_rest(&mesh)) < 0.01);
    }
}

#[test]
fn wrinkles_normals_and_tangents_turn_with_an_artists_physical_mesh() {
    let mut fine = Mesh::grid(40, 40, Vec3::X * 1.1, Vec3::NEG_Y);
    fine.positions.iter_mut().for_each(|p| p.z = 0.01 * (40.0 * p.x).sin());
    let slope = |p: &Vec3| Vec3::new(1.0, 0.0, 0.4 * (40.0 * p.x).cos()).normalize();
    let tangents = Vec::from_iter(fine.positions.iter().map(slope));
    let normals = Vec::from_iter(tangents.iter().map(|tangent| tangent.cross(Vec3::Y)));
    let render = RenderMesh {
        positions: &fine.positions,
        triangles: &fine.triangles,
        normals: &normals,
        tangents: &tangents,
    };
    let coarse = Mesh::grid(6, 6, Vec3::X, Vec3::NEG_Y);
    let asset =
        cook::cloth(&ClothSource { render: Some(render), ..source(&coarse) }, &Default::default())
            .unwrap();
    assert_eq!((asset.vertex_count(), asset.particle_count()), (1600, 36));

    let rig = Rig::new(&ClothAsset::from_bytes(&asset.to_bytes()).unwrap(), Default::default());
    let rotation = Quat::from_scaled_axis(Vec3::new(1.0, 2.0, 0.5));
    rig.world
        .cloth_mut(rig.cloth)
        .unwrap()
        .teleport(Pose { rotation, ..Pose::IDENTITY }, Teleport::Keep)
        .unwrap();
    let cloth = rig.world.cloth(rig.cloth).unwrap();
    let surface = cloth.surface(1.0).unwrap();
    let read: [Vec<Vec3>; 3] =
        [surface.offsets().collect(), surface.normals().collect(), surface.tangents().collect()];
    for (read, given) in read.iter().zip([&fine.positions, &normals, &tangents]) {
        assert!(
            read.iter().zip(given).all(|(read, given)| read.distance(rotation * *given) < 1e-5)
        );
    }
    let bounds = surface.bounds().grown(1e-6);
    assert!(read[0].iter().all(|&p| bounds.min.cmple(p).all() && p.cmple(bounds.max).all()));
}

#[test]
fn a_thick_garment_is_simulated_as_one_sheet_and_keeps_its_thickness() {
    let flat = Mesh::grid(25, 25, Vec3::X, Vec3::NEG_Y);
    let tube = Mesh::cylinder(40, 16, 0.2, 0.5);
    let area = std::f32::consts::TAU * 0.2 * 0.5;
    for (mesh, area) in [
        (thickened(&flat, |_| Vec3::Z, 0.006), 1.0),
        (thickened(&tube, |p| p.with_y(0.0) * 5.0, 0.006), area),
    ] {
        let (asset, half) = (reduced(&mesh, 0.1), mesh.positions.len() / 2);
        assert_near(asset.data().area(), area, 0.06);
        let rig = swung(&asset);
        let (positions, normals) = (rig.positions(), rig.normals());
        assert!(largest_gap(&positions, &at_rest(&mesh)) < 0.05);
        for vertex in 0..half {
            assert_near(positions[vertex].distance(positions[vertex + half]), 0.006, 0.1);
        }
        assert!(normals[half / 2].dot(normals[half / 2 + half]) < -0.9);
    }
}

#[test]
fn sheets_that_lie_close_stay_apart_and_a_seam_stays_shut() {
    let mut mesh = Mesh::cylinder(48, 20, 0.2, 0.5);
    let count = mesh.positions.len();
    mesh.positions.extend_from_within(..);
    mesh.positions[count..].iter_mut().for_each(|p| *p *= Vec3::new(1.01, 1.0, 1.01));
    mesh.triangles
        .extend(mesh.triangles.clone().iter().map(|it| it.map(|vertex| vertex + count as u32)));
    let pins = Vec::from_iter(
        (0..count as u32).filter(|&vertex| mesh.positions[vertex as usize].y > -1e-4),
    );
    let settings = ClothCookSettings { physical_share: 0.15, ..Default::default() };
    let asset = cook::cloth(&ClothSource { pins: &pins, ..source(&mesh) }, &settings).unwrap();

    let positions = swung(&asset).positions();
    assert!(
        positions[..count].iter().all(|p| p.y > -0.6)
            && positions[count..].iter().all(|p| p.y < -3.0)
    );
    for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let are_twins = mesh.positions[a].distance(mesh.positions[b]) < 1e-6;
        assert!(!are_twins || positions[a].distance(positions[b]) < 1e-6);
    }
}

#[test]
fn real_garments_hang_on_a_fifth_of_their_vertices_without_tearing() {
    for name in ["dress-handsup-drape", "female_elegantsuit01", "skirthelper"] {
        let mut mesh = match assets::read_obj(format!("garments/{name}.obj")) {
            Err(absent @ AssetError::Absent(_)) => return eprintln!("skipped: {absent}"),
            mesh => mesh.unwrap(),
        };
        mesh.hang_at_height(1.0);
        let asset = reduced(&mesh, 0.2);
        assert!(
            largest_gap(&Rig::new(&asset, Default::default()).positions(), &at_rest(&mesh)) < 1e-5
        );
        assert!(
            asset.particle_count() * 4 <= pinned(&mesh).particle_count(),
            "{name}: {}",
            asset.particle_count()
        );
        assert_near(asset.data().area(), pinned(&mesh).data().area(), 0.15);

        let offsets = swung(&asset).offsets();
        let growth = |[a, b]: [u32; 2]| {
            let length = |points: &[Vec3]| points[a as usize].distance(points[b as usize]);
            length(&offsets) - length(&mesh.positions)
        };
        // Wrinkles that are finer than the particles open a little. A tear would open by more than
        // the particles are apart.
        let links = &asset.data().stretch;
        let spacing = links.iter().map(|link| link.rest_length).sum::<f32>() / links.len() as f32;
        let most = mesh.edges().into_iter().map(growth).fold(0.0, f32::max);
        assert!(most < spacing, "{name}: an edge grew by {most}, with particles {spacing} apart");
    }
}
