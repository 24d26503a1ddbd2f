//! A probe going in, being held, and coming out.

use glam::Vec3;

use super::SoftEventKind;
use super::contact::Feature;
use super::island::{Member, Nodes};
use super::prop::Prop;
use super::tie::{Law, Link, Site, Ties};

/// If the probe is inside, holds its wound to its shaft, or lets it out. Returns whether it was.
pub(super) fn hold(
    (owner, member): (usize, &mut Member),
    (index, prop): (usize, &Prop),
    nodes: &Nodes,
    ties: &mut Ties,
) -> bool {
    let body = &mut member.body;
    let Some(probing) = &mut body.state.probes[index] else { return false };
    let Some(wound) = probing.wound else { return false };
    let slot = |node: u32| member.first as u32 + body.asset.elements.slots[node as usize];
    let site = Site::of(wound.map(|(node, weight)| (slot(node), weight)));
    let arm = site.value(&nodes.positions) - (prop.centre() - body.state.origin).as_vec3();
    let normal = prop.pose().rotation * Vec3::Y;
    let depth = arm.dot(normal) + 0.5 * probing.probe.length;
    if depth < -(probing.probe.radius + 2.0 * body.state.settings.thickness) {
        probing.wound = None;
        _ = body.news.try_push(SoftEventKind::Withdrawn { probe: index as u32 });
        return false;
    }
    let (on_axis, law) = (normal * arm.dot(normal), Law::Sleeve { drag: probing.probe.drag });
    let (key, rigid) = (Feature::Knot.key(0, prop.key()), Some((prop.rigid(), on_axis)));
    ties.add(Link { owner, key, site, rigid, normal, gap: arm - on_axis, law }, &nodes.positions);
    true
}

/// Lets the probe in if it pressed hard enough in a round of `h` seconds.
pub(super) fn press(member: &mut Member, (index, prop): (usize, &Prop), ties: &Ties, h: f32) {
    let body = &mut member.body;
    let Some(probing) = body.state.probes[index].as_mut().filter(|it| it.wound.is_none()) else {
        return;
    };
    let (ahead, mut total, mut hardest) = (prop.pose().rotation * Vec3::NEG_Y, 0.0, (0.0, None));
    for tie in &ties.all {
        let (is_its, push) =
            (tie.link.rigid.is_some_and(|it| it.0 == prop.rigid()), tie.impulse.dot(ahead));
        // Friction along the shaft makes no hole.
        if is_its && matches!(tie.link.law, Law::Contact { .. }) && tie.link.normal.dot(ahead) > 0.3
        {
            total += push;
            hardest = if push > hardest.0 { (push, Some(tie.link.site)) } else { hardest };
        }
    }
    if let Some(site) = hardest.1.filter(|_| total > probing.probe.puncture_force * h) {
        let node = |at: usize| {
            body.asset.elements.nodes[site.nodes[at % site.count] as usize - member.first]
        };
        probing.wound = Some(std::array::from_fn(|at| (node(at), site.weights[at])));
        _ = body.news.try_push(SoftEventKind::Punctured { probe: index as u32 });
    }
}
