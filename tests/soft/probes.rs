//! Feeling and puncturing.

use crate::kitchen::*;

on_both_solvers!(a_probe_feels_what_holds_the_body_up, a_needle_goes_in_at_its_force_and_comes_out);

fn pad(kitchen: &mut Kitchen) -> Handle<SoftBody> {
    kitchen.add(&block([0.12, 0.06, 0.12], [6, 3, 6], stuff(3e4, 0.45, 0.01)), at(0.0, 0.031, 0.0))
}

/// Takes the tip to a height at 3 cm/s, and gives the force and the news of each frame.
fn travel(
    kitchen: &mut Kitchen,
    pad: Handle<SoftBody>,
    probe: &mut SoftProbe,
    height: f64,
) -> Vec<(f32, Vec<SoftEventKind>)> {
    let mut log = Vec::new();
    while (probe.pose.position.y - height).abs() > 1e-9 {
        probe.pose.position.y += (height - probe.pose.position.y).clamp(-0.0005, 0.0005);
        kitchen.edit(pad).set_probe(0, Some(probe)).unwrap();
        let news = kitchen.step(FRAME);
        log.push((kitchen.get(pad).probe(0).unwrap().unwrap().1.force.y, news));
    }
    log
}

fn a_probe_feels_what_holds_the_body_up(solver: Solver) {
    let mut kitchen = Kitchen::with_floor(solver, 0.6);
    let pad = pad(&mut kitchen);
    let mut probe = SoftProbe { pose: at(0.007, 0.07, 0.003), radius: 0.01, ..Default::default() };
    let mut last = 0.0;
    assert!(travel(&mut kitchen, pad, &mut probe, 0.064).iter().all(|it| it.0 == 0.0));
    for height in [0.056, 0.052, 0.048] {
        travel(&mut kitchen, pad, &mut probe, height);
        kitchen.run(0.5);
        let felt = kitchen.get(pad).probe(0).unwrap().unwrap().1.force.y;
        assert!(felt > last + 0.5, "{felt} after {last}");
        near!(kitchen.get(pad).contact_force().y - felt, 0.864 * G, 0.2);
        last = felt;
    }
}

fn a_needle_goes_in_at_its_force_and_comes_out(solver: Solver) {
    let mut kitchen = Kitchen::with_floor(solver, 0.6);
    let (pad, pose) = (pad(&mut kitchen), at(0.007, 0.065, 0.003));
    let mut needle =
        SoftProbe { pose, radius: 0.001, puncture_force: 3.0, drag: 0.5, ..Default::default() };
    let log = travel(&mut kitchen, pad, &mut needle, 0.03);
    let when = log.iter().position(|it| it.1 == [SoftEventKind::Punctured { probe: 0 }]).unwrap();
    assert!(log[when].0 > 2.95 && log[..when].iter().all(|it| it.0 < 3.05));
    near!(log.last().unwrap().0, 0.5, 0.05);
    assert!(kitchen.get(pad).probe(0).unwrap().unwrap().1.is_inside);

    let log = travel(&mut kitchen, pad, &mut needle, 0.08);
    near!(log[30].0, -0.5, 0.05);
    assert_eq!(
        Vec::from_iter(log.iter().flat_map(|it| it.1.clone())),
        [SoftEventKind::Withdrawn { probe: 0 }]
    );
    assert_eq!(log.last().unwrap().0, 0.0);
}
