//! The solver: soft constraints in substeps (Catto 2011, "Soft Constraints"; Catto 2024, "Solver2D").
//!
//! A substep solves each constraint once with a bias that removes its error, moves the bodies, and
//! solves once more without, which takes the bias's energy out again. Constraints of one colour share
//! no body that they can move, so they fill lanes and threads, and no result depends on either.

mod bodies;
mod contacts;
mod joints;
mod motion;
mod pair;
mod pivots;
mod plan;
mod ports;
mod shock;

pub(super) use bodies::Outcome;
pub(crate) use bodies::flush;
use bodies::{Inertial, Motion};
use contacts::{Batch, PatchResult};
use joints::{Coupling, SolverRow};
use motion::Flight;
use pivots::Pivots;
use plan::{Pass, Plan, Task};

use super::contact::Contact;
use super::glance::Glance;
use super::system::Entry;
use super::{Actuation, Interval, Joint, StepContext};
use crate::handle::Handle;
use crate::jobs::Shared;
use crate::room::make_room;
use crate::simd::{Kernel, Lanes, Scratch, outlined, prefetch_all};

/// The natural frequency of a rigid constraint, as a share of the substep rate. Stacks shake apart
/// above 1/π.
const FREQUENCY: f32 = 0.25;
/// Contacts are well overdamped, so that overlap eases out. At twice this, a light body under a heavy
/// one begins to rattle.
const CONTACT_DAMPING_RATIO: f32 = 10.0;
const JOINT_DAMPING_RATIO: f32 = 2.0;

/// How a collision step is cut into substeps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    count: u32,
    pub h: f32,
    contact: Softness,
    joint: Softness,
}

impl Timing {
    pub fn new(dt: f32, rate: u32) -> Self {
        // Without the allowance, rounding would add a substep to a frame that fits exactly.
        let count = (dt * rate as f32 - 1e-3).ceil().max(1.0);
        let (h, omega) = (dt / count, std::f32::consts::TAU * FREQUENCY * rate as f32);
        Self {
            count: count as u32,
            h,
            contact: Softness::new(omega, CONTACT_DAMPING_RATIO, h),
            joint: Softness::new(omega, JOINT_DAMPING_RATIO, h),
        }
    }
}

/// A spring that is as stiff, beside its effective mass m, whatever that is. A row's impulse λ
/// changes by −`mass` m (velocity + `bias` × error) − `leak` λ.
#[derive(Clone, Copy, Debug)]
struct Softness {
    bias: f32,
    mass: f32,
    leak: f32,
}

impl Softness {
    fn new(omega: f32, zeta: f32, h: f32) -> Self {
        let a = 2.0 * zeta + h * omega;
        let leak = 1.0 / (1.0 + h * omega * a);
        Self { bias: omega / a, mass: 1.0 - leak, leak }
    }
}

/// All that acts on bodies in a collision step.
type Constraints<'a, 'b> =
    (&'a mut [Contact], &'a mut [(Handle<Joint>, Joint)], &'a mut Actuation<'b>);

/// Working memory, and the outcome of the last solve.
#[derive(Debug, Default)]
pub(super) struct Solver {
    plan: Plan,
    motions: Vec<Motion>,
    inertials: Vec<Inertial>,
    batches: Scratch,
    results: Vec<PatchResult>,
    couplings: Vec<Coupling>,
    rows: Vec<SolverRow>,
}

impl Solver {
    /// Solves one collision step. Joints get their new forces, and what became of contacts and bodies
    /// is left to be asked for.
    pub fn solve(
        &mut self,
        bodies: &[Entry],
        glances: &[Glance],
        (contacts, joints, actuation): Constraints<'_, '_>,
        timing: Timing,
        context: &StepContext<'_>,
    ) {
        self.plan.make(bodies, glances, contacts, joints, context.simd.width());
        self.plan.schedule(
            timing.count,
            actuation.spans.len(),
            context.settings.actuation_stride(),
        );
        let plan = &self.plan;
        let slots = plan.members.len().next_multiple_of(context.simd.width());
        self.motions.resize(slots, Motion::default());
        self.inertials.resize(slots, Inertial::FIXED);
        self.results.resize(plan.patches.len(), PatchResult::default());
        self.couplings.resize(plan.joints.len(), Coupling::default());
        self.rows.resize(plan.row_count, SolverRow::default());
        let actuation = Actuation { ports: actuation.ports, ..*actuation };
        let solver = &mut *self;
        context.simd.run(Solve { solver, bodies, contacts, joints, actuation, timing, context });

        for (planned, coupling) in self.plan.joints.iter().zip(&self.couplings) {
            coupling.store(&mut joints[planned.joint as usize].1, timing);
        }
    }

    pub fn reserve(&mut self, bodies: usize, patches: usize) {
        // A lane takes the same bytes at any width.
        type Lane = crate::simd::Scalar;
        let slots = bodies + 16;
        let places = self.plan.reserve(slots, patches);
        make_room!(slots; self.motions, self.inertials);
        make_room!(places; self.results);
        let bytes =
            Scratch::footprint::<Flight<Lane>>(slots) + Scratch::footprint::<Batch<Lane>>(places);
        self.batches.reserve(bytes);
    }

    /// Gives a contact its new forces and gaps.
    #[inline]
    pub fn update(&self, contact: &mut Contact) {
        let Some(first) = contact.links.solved else { return };
        for (patch, &place) in contact.patches.iter_mut().zip(&self.plan.places[first as usize..]) {
            self.results[place as usize].store(patch);
        }
    }

    /// What became of the body at an index of the table, if it moved.
    #[inline]
    pub fn outcome(&self, index: usize) -> Option<Outcome> {
        let slot = self.plan.slots[index] as usize;
        (slot != 0).then(|| Outcome::new(&self.motions[slot], &self.inertials[slot]))
    }

    pub fn moving_count(&self) -> usize {
        self.plan.members.len() - 1
    }
}

struct Solve<'a> {
    solver: &'a mut Solver,
    bodies: &'a [Entry],
    contacts: &'a [Contact],
    joints: &'a mut [(Handle<Joint>, Joint)],
    actuation: Actuation<'a>,
    timing: Timing,
    context: &'a StepContext<'a>,
}

/// The solver's bodies, as its tasks share them.
#[derive(Clone, Copy)]
struct Members<'a> {
    motions: Shared<'a, Motion>,
    inertials: Shared<'a, Inertial>,
    /// Those before this slot have no mass. Many constraints may read one at once, so none writes it.
    first_movable: u32,
}

impl Members<'_> {
    /// Moves a body with no change to its velocity.
    ///
    /// # Safety
    /// No other thread may be using the body.
    unsafe fn displace(self, slot: u32, travel: glam::Vec3, turn: glam::Vec3) {
        let (inertial, motion) =
            (self.inertials.pointer(slot as usize), self.motions.pointer(slot as usize));
        // SAFETY: the caller rules out other uses.
        unsafe { (*inertial).displace(&mut *motion, travel, turn) };
    }
}

impl Kernel for Solve<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { solver, bodies, contacts, joints, actuation, timing, context } = self;
        let Actuation { ports, spans, ask } = actuation;
        let (all_ports, ports) = (0..ports.len(), Shared::new(ports));
        let Solver { plan, motions, inertials, batches, results, couplings, rows } = solver;
        let batch_count = plan.patches.len() / L::WIDTH;
        let set_count = plan.pivots.len() / L::WIDTH;
        let flight_count = motions.len() / L::WIDTH;
        let bytes = Scratch::footprint::<Flight<L>>(flight_count)
            + Scratch::footprint::<Batch<L>>(batch_count)
            + Scratch::footprint::<Pivots<L>>(set_count);
        if batches.size() < bytes {
            batches.reserve(bytes.next_power_of_two());
        }
        let mut arena = batches.arena();
        let batches = Shared::new(arena.take::<Batch<L>>(batch_count));
        let sets = Shared::new(arena.take::<Pivots<L>>(set_count));
        let (flights, joints) =
            (Shared::new(arena.take::<Flight<L>>(flight_count)), Shared::new(joints));
        let (motions, inertials) = (Shared::new(motions), Shared::new(inertials));
        let members = Members { motions, inertials, first_movable: plan.first_movable };
        let (results, couplings, rows) =
            (Shared::new(results), Shared::new(couplings), Shared::new(rows));

        // SAFETY: the tasks of a stage have their own ranges of bodies, batches or joints, and those
        // of one colour share no body that they write. A stage starts once the one before has ended.
        let work = |pass: Pass, task: &Task| unsafe {
            match task {
                Task::Bodies(range) => outlined!(L, {
                    for (index, flight) in range.clone().zip(flights.slice(range.clone())) {
                        let lanes = index * L::WIDTH..(index + 1) * L::WIDTH;
                        let (motions, inertials) =
                            (motions.slice(lanes.clone()), inertials.slice(lanes.clone()));
                        match pass {
                            Pass::Prepare => {
                                for (lane, slot) in lanes.enumerate() {
                                    let member = plan.members.get(slot).copied().flatten();
                                    let body = member.map(|index| &bodies[index as usize].1);
                                    (motions[lane], inertials[lane]) =
                                        bodies::prepare(body, context.gravity);
                                    flight.set(lane, body, &inertials[lane], timing.h);
                                }
                            }
                            Pass::Accelerate => flight.accelerate(motions, inertials, timing.h),
                            _ => motion::advance::<L>(motions, inertials, timing.h),
                        }
                    }
                }),
                Task::Batches(range) => outlined!(L, {
                    for (index, batch) in range.clone().zip(batches.slice(range.clone())) {
                        let lanes = index * L::WIDTH..(index + 1) * L::WIDTH;
                        let settings = &context.settings;
                        match pass {
                            Pass::Prepare => {
                                // These lie all over, and each would be waited for in turn.
                                let next = plan.patches[lanes.end..].iter().take(L::WIDTH);
                                next.flatten()
                                    .for_each(|it| prefetch_all(&contacts[it.contact as usize]));
                                batch.prepare(
                                    &plan.patches[lanes],
                                    contacts,
                                    members,
                                    timing,
                                    settings,
                                )
                            }
                            Pass::WarmStart => batch.warm_start(members),
                            Pass::Solve | Pass::Tighten => batch.push_apart(members, timing),
                            Pass::Relax => batch.relax(members, timing),
                            Pass::Bounce => batch.bounce(members, settings),
                            _ => batch.finish(members, results.slice(lanes), timing),
                        }
                    }
                }),
                Task::Pivots(range) => outlined!(L, {
                    for (index, set) in range.clone().zip(sets.slice(range.clone())) {
                        let planned = || &plan.pivots[index * L::WIDTH..][..L::WIDTH];
                        match pass {
                            Pass::Prepare => {
                                let next =
                                    plan.pivots[(index + 1) * L::WIDTH..].iter().take(L::WIDTH);
                                next.flatten()
                                    .for_each(|it| prefetch_all(joints.pointer(it.joint as usize)));
                                set.prepare(planned(), joints, bodies, members, timing.h)
                            }
                            Pass::WarmStart => set.warm_start(members),
                            Pass::Solve => set.correct(members, timing),
                            Pass::Relax => set.relax(members, timing),
                            Pass::Tighten => set.tighten(members, timing),
                            Pass::Finish => {
                                for (lane, planned) in planned().iter().flatten().enumerate() {
                                    set.store(
                                        lane,
                                        &mut (*joints.pointer(planned.joint as usize)).1,
                                        timing,
                                    );
                                }
                            }
                            _ => {}
                        }
                    }
                }),
                Task::Actuators { range, substeps } => {
                    let [start, length] =
                        [substeps.start, substeps.len() as u32].map(|n| n as f32 * timing.h);
                    for index in range.clone() {
                        let ports = ports.slice(spans[index].clone());
                        ports::read(ports, &plan.slots, members);
                        ask(index, Interval { start, length }, ports);
                    }
                }
                Task::Ports => {
                    ports::exert(ports.slice(all_ports.clone()), &plan.slots, members, timing.h)
                }
                Task::Joints(range) => {
                    for (planned, coupling) in
                        plan.joints[range.clone()].iter().zip(couplings.slice(range.clone()))
                    {
                        let (joint, rows) = (
                            &joints.get(planned.joint as usize).1,
                            rows.slice(planned.rows.clone()),
                        );
                        match pass {
                            Pass::Prepare => coupling.prepare(
                                joint,
                                planned.slots,
                                bodies,
                                rows,
                                members,
                                timing,
                            ),
                            Pass::WarmStart => coupling.warm_start(rows, members),
                            Pass::Solve => {
                                coupling.solve(rows, members, true);
                                coupling.shove(rows, members);
                            }
                            Pass::Tighten => coupling.solve(rows, members, true),
                            Pass::Relax => coupling.relax(joint, rows, members, timing),
                            _ => {}
                        }
                    }
                }
            }
        };
        let size = |stage: usize| plan.stages[stage].1.len();
        context.jobs.in_stages(plan.useful_workers(), plan.stages.len(), &size, &|stage, index| {
            let (pass, tasks) = &plan.stages[stage];
            work(*pass, &plan.tasks[tasks.start + index]);
        });
    }
}
