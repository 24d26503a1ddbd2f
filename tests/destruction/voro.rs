//! Cells in a box, beside those of voro++.

use std::collections::BTreeMap;
use std::process::Command;

use crumple::cook::FractureLevel;
use crumple::glam::Vec3;
use crumple_scenes::destruction::block;
use crumple_scenes::random::Random;

use crate::quarry::*;

/// Faces under this, in m², are slivers that make no bond.
const SLIVER: f64 = 1e-5;

#[test]
fn volumes_and_neighbours_agree_with_voro() {
    let (size, mut random) = (Vec3::new(2.0, 1.0, 1.5), Random::new(7));
    let sites = Vec::from_iter((0..400).map(|_| random.vector(0.0, 1.0) * size));
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("voro-sites");
    let line = |(index, site): (usize, &Vec3)| {
        format!("{index} {:.9} {:.9} {:.9}\n", site.x, site.y, site.z)
    };
    std::fs::write(&path, String::from_iter(sites.iter().enumerate().map(line))).unwrap();
    let bounds = size.to_array().map(|side| ["0".to_string(), side.to_string()]).concat();
    match Command::new("voro++").args(["-c", "%i;%v;%n;%f"]).args(bounds).arg(&path).status() {
        Ok(status) => assert!(status.success()),
        Err(error) if std::env::var_os("CI").is_some() => panic!("cannot run voro++: {error}"),
        Err(error) => return eprintln!("skipped: cannot run voro++: {error}"),
    }

    // In a convex solid, leaves are in the order of their sites.
    let asset = cut(&block(Vec3::ZERO, size), FractureLevel::of_sites(sites));
    let mut ours = BTreeMap::new();
    for bond in &asset.data().bonds {
        let [a, b] = [bond.chunk, bond.other.unwrap()].map(|chunk| i64::from(chunk) - 1);
        ours.extend([[a, b], [b, a]].map(|pair| (pair, f64::from(bond.area))));
    }
    let cells = std::fs::read_to_string(path.with_extension("vol")).unwrap();
    assert_eq!((cells.lines().count(), asset.leaves().len()), (400, 400));
    for cell in cells.lines() {
        let numbers =
            |list: &str| Vec::from_iter(list.split(' ').map(|n| n.parse::<f64>().unwrap()));
        let [site, volume, neighbours, areas] = &Vec::from_iter(cell.split(';').map(numbers))[..]
        else {
            panic!("voro++ wrote {cell}");
        };
        assert_near(asset.data().chunks[site[0] as usize + 1].volume, volume[0], 2e-4);
        for (&other, &area) in neighbours.iter().zip(areas).filter(|(other, _)| **other >= 0.0) {
            let bonded = ours.remove(&[site[0] as i64, other as i64]).unwrap_or(0.0);
            assert!(
                (bonded - area).abs() < SLIVER,
                "{site:?} and {other}: {bonded} against {area}"
            );
        }
    }
    assert_eq!(ours, BTreeMap::new());
}
