use std::ops::ControlFlow;

use glam::Vec3;

use super::balance::{area, max_height};
use super::{Leaf, NONE, Tree};
use crate::collision::random::Random;
use crate::math::Bounds;

fn cube(centre: Vec3, half: f32) -> Bounds {
    Bounds { min: centre - half, max: centre + half }
}

fn found(tree: &Tree, bounds: Bounds) -> Vec<u32> {
    let mut found = Vec::new();
    tree.query(bounds, |payload| {
        found.push(payload);
        ControlFlow::Continue(())
    });
    found.sort_unstable();
    found
}

/// Checks every link, box and count, and returns the summed area of the branches.
fn audit(tree: &Tree) -> f32 {
    assert_eq!(tree.node(tree.root).parent, NONE);
    let root = tree.node(tree.root);

    let branches = (0..).zip(&tree.nodes).filter(|(_, node)| node.leaves > 1);
    assert_eq!(branches.clone().count() as u32, root.leaves - 1);
    let areas = branches.map(|(index, node)| {
        let [left, right] = node.children.map(|child| tree.node(child));
        assert_eq!([left.parent, right.parent], [index; 2]);
        assert_eq!(node.bounds, left.bounds.union(&right.bounds));
        assert_eq!(node.height, left.height.max(right.height) + 1);
        assert_eq!(node.leaves, left.leaves + right.leaves);
        assert!(node.height <= max_height(node.leaves));
        area(&node.bounds)
    });
    areas.sum()
}

fn filled(boxes: &[Bounds]) -> (Tree, Vec<Leaf>) {
    let mut tree = Tree::default();
    let leaves = (0..).zip(boxes).map(|(payload, bounds)| tree.insert(*bounds, payload)).collect();
    (tree, leaves)
}

#[test]
fn queries_match_a_search_of_every_box_through_any_changes() {
    let mut random = Random::new(1);
    let mut tree = Tree::default();
    let mut slots: Vec<Option<(Leaf, Bounds)>> = vec![None; 300];
    for round in 0..20_000 {
        let slot = random.range(0.0, 299.9) as usize;
        let bounds = cube(random.vector(10.0), random.range(0.0, 2.0));
        slots[slot] = match (slots[slot], round % 3) {
            (None, _) => Some((tree.insert(bounds, slot as u32), bounds)),
            (Some((leaf, _)), 0) => {
                tree.remove(leaf);
                None
            }
            (Some((leaf, old)), kind) => {
                assert_eq!(tree.bounds(leaf), old);
                let bounds = if kind == 1 { bounds } else { cube((old.min + old.max) / 2.0, 0.3) };
                tree.update(leaf, bounds);
                Some((leaf, bounds))
            }
        };
        let probe = cube(random.vector(10.0), 2.0);
        let touches = |b: Bounds| b.min.max(probe.min).cmple(b.max.min(probe.max)).all();
        let expected = (0..300).filter(|&i| slots[i as usize].is_some_and(|(_, b)| touches(b)));
        assert_eq!(found(&tree, probe), expected.collect::<Vec<u32>>());
    }
    audit(&tree);
    slots.iter().flatten().for_each(|(leaf, _)| tree.remove(*leaf));
    assert_eq!(found(&tree, cube(Vec3::ZERO, 100.0)), [0; 0]);
}

#[test]
fn no_order_of_arrival_makes_it_tall() {
    let patterns: [fn(f32) -> Bounds; 5] = [
        |i| cube(Vec3::X * i, 0.4),
        |_| cube(Vec3::ONE, 0.5),
        |_| cube(Vec3::ONE, 0.0),
        |i| cube(Vec3::ZERO, i),
        |i| cube(Vec3::X * 1.005_f32.powf(i), 0.0),
    ];
    for pattern in patterns {
        let boxes: Vec<_> = (0..4000).map(|i| pattern(i as f32)).collect();
        let (mut tree, leaves) = filled(&boxes);
        audit(&tree);
        assert_eq!(found(&tree, cube(Vec3::ZERO, 1e20)).len(), 4000);
        for (_, leaf) in (0_u32..).zip(leaves).filter(|(i, _)| !i.is_power_of_two()) {
            tree.remove(leaf);
        }
        audit(&tree);
    }
}

#[test]
fn it_stays_as_tight_as_a_new_tree_while_everything_moves() {
    let mut random = Random::new(2);
    let mut centres: Vec<_> = (0..2000).map(|_| random.vector(5.0)).collect();
    let boxes = |centres: &[Vec3]| centres.iter().map(|c| cube(*c, 0.3)).collect::<Vec<_>>();
    let (mut tree, leaves) = filled(&boxes(&centres));
    let room = (tree.nodes.capacity(), tree.loose.capacity());
    for _ in 0..200 {
        for (centre, leaf) in centres.iter_mut().zip(&leaves) {
            *centre = (*centre + random.vector(0.3)).clamp(Vec3::splat(-5.0), Vec3::splat(5.0));
            tree.update(*leaf, cube(*centre, 0.3));
        }
    }
    assert!(audit(&tree) < 1.1 * audit(&filled(&boxes(&centres)).0));
    assert_eq!((tree.nodes.capacity(), tree.loose.capacity()), room);
}

#[test]
fn a_cast_finds_the_nearest_box_and_skips_most_others() {
    let mut random = Random::new(3);
    let boxes: Vec<_> = (0..2000).map(|_| cube(random.vector(10.0), 0.5)).collect();
    let (tree, _) = filled(&boxes);
    let (mut visits, mut hits) = (0, 0);
    for _ in 0..500 {
        let (origin, path, half) = (random.vector(10.0), random.vector(20.0), Vec3::splat(0.2));
        let entry = |b: &Bounds| {
            let (low, high) = ((b.min - half - origin) / path, (b.max + half - origin) / path);
            let entry = low.min(high).max_element().max(0.0);
            (entry <= low.max(high).min_element().min(1.0)).then_some(entry)
        };
        let mut nearest = 1.0_f32;
        tree.cast(origin, path, half, |payload| {
            visits += 1;
            nearest = entry(&boxes[payload as usize]).map_or(nearest, |t| t.min(nearest));
            nearest
        });
        assert_eq!(nearest, boxes.iter().filter_map(entry).fold(1.0, f32::min));
        hits += boxes.iter().filter_map(entry).count();
    }
    assert!(visits * 3 < hits, "{visits} visits for {hits} boxes on the way");
}

#[test]
fn a_cast_along_a_side_or_of_no_length_still_touches() {
    let (tree, _) = filled(&[cube(Vec3::ZERO, 1.0), cube(Vec3::Y * 5.0, 1.0)]);
    let cases = [
        (Vec3::new(-3.0, 1.0, -1.0), Vec3::X * 2.0, 1),
        (Vec3::new(3.0, 1.0, -1.0), -Vec3::X * 2.0, 1),
        (Vec3::ONE, Vec3::ZERO, 1),
        (Vec3::Y * 2.0, Vec3::ZERO, 0),
    ];
    for (origin, path, expected) in cases {
        let mut count = 0;
        tree.cast(origin, path, Vec3::ZERO, |_| {
            count += 1;
            1.0
        });
        assert_eq!(count, expected, "from {origin}");
    }
}
