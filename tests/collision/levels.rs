//! Real levels, which are other people's and may be absent.

use crumple::Pose;
use crumple::collision::{Probe, Shape, StartOverlap};
use crumple::cook::{self, LevelCookSettings, LevelSource};
use crumple_scenes::assets::{AssetError, read_obj};

use crate::reference::*;

#[test]
fn hiding_inner_edges_never_lets_a_cast_into_a_level() {
    let random = &mut Random(1);
    for name in ["nav_test", "test_map01", "stairs"] {
        let mesh = match read_obj(format!("levels/{name}.obj")) {
            Err(absent @ AssetError::Absent(_)) => return eprintln!("skipped: {absent}"),
            mesh => mesh.unwrap(),
        };
        let (positions, triangles) = (&mesh.positions, &mesh.triangles);
        let source = LevelSource { positions, triangles, ..Default::default() };
        let cooked = cook::level(&source, &LevelCookSettings::default()).unwrap();
        let level = Shape::from_bytes(&cooked.to_bytes()).unwrap();
        let mut hits = 0;
        for case in 0..6000 {
            // At a vertex, where the most edges meet, and often square to the level's faces.
            let target = positions[random.below(positions.len())].as_dvec3();
            let (solid, mut back) = (Solid::new(case, random), random.direction() * 3.0);
            let mut pose =
                Pose { position: target + random.point(0.3), rotation: random.rotation() };
            if case % 2 == 0 {
                (back, pose.rotation) = ((back / 3.0).round() * 3.0, Default::default());
            }
            let probe = |share: f64| {
                let position = pose.position + back * (1.0 - share);
                Probe::new(&solid.shape, Pose { position, ..pose })
            };
            let gap = |share: f64| level.distance(&probe(share), 1.0).map_or(1.0, |p| p.distance);
            let hit = level.cast_shape(&probe(0.0), -back, StartOverlap::Report);
            let began_inside = hit.is_some_and(|hit| hit.started_in_overlap());
            assert_eq!(began_inside, gap(0.0) < -1e-6, "{name}, case {case}");
            if !began_inside {
                let free = hit.map_or(1.0, |hit| hit.fraction);
                let lowest = (1..=4).map(|i| gap(free * f64::from(i) / 4.0)).fold(1.0, f64::min);
                assert!(lowest > -1e-5, "{name}, case {case}: {lowest}");
                assert!(hit.is_none() || gap(free) < 1e-5, "{name}, case {case}");
                hits += usize::from(hit.is_some());
            }
        }
        assert!(hits > 1000, "{name}: {hits}");
    }
}
