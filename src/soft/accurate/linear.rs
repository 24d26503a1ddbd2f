//! Conjugate gradients on A = L + diag + Lᵀ + E, where E is whatever has no place in the pattern.
//!
//! The preconditioner is a relaxed incomplete Cholesky factor that changes only the diagonal:
//! (D + L) D⁻¹ (D + Lᵀ). By Eisenstat, "Efficient implementation of a class of preconditioned conjugate
//! gradient methods" (1981), its two sweeps then make the product with A too. Chunks of rows are
//! factored apart, so that threads can sweep them at once; what joins them counts as part of E.

use std::ops::Range;

use super::block::Block;
use super::pattern::{Entries, Pattern};
use crate::jobs::{Jobs, Shared};
use crate::simd::Point;
use crate::soft::island::Member;

/// Iterations in one dispatch. Those after the last that is needed return at once.
const ITERATIONS_A_DISPATCH: usize = 16;
/// A pivot keeps at least this share of its diagonal's trace, or the factor has broken down there.
const LEAST_PIVOT: f32 = 0.02;

/// Rows that are factored together.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    /// Among the island's nodes.
    pub rows: Range<usize>,
    /// Their body, or none for rows that have only a diagonal.
    pub member: Option<usize>,
    /// Where that body's nodes and edges begin.
    pub first_node: usize,
    pub first_edge: usize,
    /// If not, the preconditioner is block Jacobi.
    pub is_factored: bool,
    /// The share of the factor's change to the diagonal that is made. As a material nears keeping its
    /// volume, the whole change leaves pivots that are all but singular.
    pub relaxation: f32,
}

#[derive(Debug, Default)]
pub(super) struct Linear {
    pub chunks: Vec<Chunk>,
    pub blocks: Vec<Block>,
    pub diagonal: Vec<Block>,
    /// The diagonal of E, or as much of it as is known.
    pub hints: Vec<Block>,
    /// Goes in as the right-hand side.
    pub residual: Vec<Point>,
    pub solution: Vec<Point>,
    pivots: Vec<Block>,
    /// Zero at a node that is held, which then never moves.
    inverses: Vec<Block>,
    direction: Vec<Point>,
    swept: Vec<Point>,
    product: Vec<Point>,
    extra: Vec<Point>,
    /// Each chunk's share of r·z before each iteration, and of p·Ap in it.
    shares: Vec<[f64; 2]>,
}

/// How a solve went. Energies are rᵀ M⁻¹ r.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    pub iterations: u32,
    pub remaining: f64,
}

/// One chunk's part of the matrix. Nodes are numbered as in its body.
struct Part<'a> {
    rows: Range<usize>,
    first: usize,
    pattern: Option<&'a Pattern>,
    blocks: &'a [Block],
    is_factored: bool,
}

impl<'a> Part<'a> {
    fn new(chunk: &Chunk, blocks: &'a [Block], members: &'a [Member]) -> Self {
        let Chunk { ref rows, member, first_node: first, first_edge, is_factored, .. } = *chunk;
        let rows = rows.start - first..rows.end - first;
        Self {
            rows,
            first,
            pattern: member.map(|index| members[index].body.asset.pattern()),
            blocks: &blocks[first_edge..],
            is_factored,
        }
    }

    /// The entries that are in the factor, or those that are not.
    #[inline(always)]
    fn run(&self, Entries { near, far }: &Entries, factored: bool) -> Range<usize> {
        let run = match (self.is_factored, factored) {
            (true, true) => near.clone(),
            (true, false) => far.clone(),
            (false, true) => 0..0,
            (false, false) => near.start.min(far.start)..near.end.max(far.end),
        };
        run.start as usize..run.end as usize
    }

    /// The blocks right of the diagonal, each with its node.
    #[inline(always)]
    fn upper(
        &self,
        row: usize,
        factored: bool,
    ) -> impl DoubleEndedIterator<Item = (&Block, usize)> {
        let (blocks, columns) = match self.pattern {
            Some(pattern) => {
                let run = self.run(&pattern.upper[row], factored);
                (&self.blocks[run.clone()], &pattern.columns[run])
            }
            None => (&[][..], &[][..]),
        };
        blocks.iter().zip(columns).map(|(block, &column)| (block, column as usize))
    }

    /// The transposes of those left of it.
    #[inline(always)]
    fn lower(&self, row: usize, factored: bool) -> impl Iterator<Item = (&Block, usize)> {
        let entries = match self.pattern {
            Some(pattern) => &pattern.earlier[self.run(&pattern.lower[row], factored)],
            None => &[],
        };
        entries.iter().map(|&[node, edge]| (&self.blocks[edge as usize], node as usize))
    }

    fn own(&self) -> Range<usize> {
        self.first + self.rows.start..self.first + self.rows.end
    }
}

impl Linear {
    pub fn resize(&mut self, nodes: usize, edges: usize) {
        self.blocks.resize(edges, Block::default());
        for blocks in [&mut self.diagonal, &mut self.hints, &mut self.pivots, &mut self.inverses] {
            blocks.resize(nodes, Block::default());
        }
        let Self { residual, solution, direction, swept, product, extra, .. } = self;
        for points in [residual, solution, direction, swept, product, extra] {
            points.resize(nodes, Point::default());
        }
    }

    fn workers(&self) -> usize {
        self.chunks.len() - 1
    }

    /// Adds to the diagonal what makes each row of blocks sum to nothing.
    pub fn complete_diagonal(&mut self, members: &[Member], jobs: &Jobs) {
        let (workers, diagonal) = (self.workers(), Shared::new(&mut self.diagonal));
        let work = |_, chunk: usize| {
            let part = Part::new(&self.chunks[chunk], &self.blocks, members);
            // SAFETY: a chunk's rows are its job's alone.
            for (row, diagonal) in part.rows.clone().zip(unsafe { diagonal.slice(part.own()) }) {
                // Transposes do not matter to the symmetric part.
                let mut sum = Block::default();
                for factored in [true, false] {
                    part.upper(row, factored).for_each(|(block, _)| sum = sum + *block);
                    part.lower(row, factored).for_each(|(block, _)| sum = sum + *block);
                }
                *diagonal = *diagonal - sum.symmetric();
            }
        };
        jobs.in_stages(workers, 1, &|_| self.chunks.len(), &work);
    }

    /// Finds the pivots, and takes the right-hand side through the first sweep. Returns its energy.
    /// A node is held if the w of its position is zero.
    pub fn factor(&mut self, positions: &[Point], members: &[Member], jobs: &Jobs) -> f64 {
        let (workers, count) = (self.workers(), self.chunks.len());
        self.shares.clear();
        self.shares.resize(count * (ITERATIONS_A_DISPATCH + 1), [0.0; 2]);
        let (pivots, inverses) = (Shared::new(&mut self.pivots), Shared::new(&mut self.inverses));
        let (residual, shares) = (Shared::new(&mut self.residual), Shared::new(&mut self.shares));
        let work = |_, chunk: usize| {
            let part = Part::new(&self.chunks[chunk], &self.blocks, members);
            // SAFETY: a chunk's rows and its share are its job's alone.
            let (pivots, inverses, residual, share) = unsafe {
                let share = &mut *shares.pointer(chunk);
                (
                    pivots.slice(part.own()),
                    inverses.slice(part.own()),
                    residual.slice(part.own()),
                    share,
                )
            };
            let (start, relaxation) = (part.rows.start, self.chunks[chunk].relaxation);
            for (at, node) in part.own().enumerate() {
                let whole = self.diagonal[node] + self.hints[node];
                let (mut taken, mut sum) = (Block::default(), Block::default());
                for (block, other) in part.lower(start + at, true) {
                    if relaxation > 0.0 {
                        taken = taken + block.transposed() * (inverses[other - start] * *block);
                    }
                    sum.gather(block, residual[other - start]);
                }
                let pivot = Some((whole - taken * relaxation).symmetric())
                    .filter(|it| it.trace() > LEAST_PIVOT * whole.trace());
                let invert = |pivot: Block| Some((pivot, pivot.inverse()?));
                (pivots[at], inverses[at]) = (pivot.and_then(invert).or_else(|| invert(whole)))
                    .or_else(|| invert(Block::uniform(whole.trace())))
                    .filter(|_| positions[node].0[3] > 0.0)
                    .unwrap_or_default();
                residual[at] = inverses[at] * (residual[at] - sum.column_sums());
                share[0] += dot(residual[at], pivots[at] * residual[at]);
            }
        };
        jobs.in_stages(workers, 1, &|_| count, &work);
        self.shares[..count].iter().map(|share| share[0]).sum()
    }

    /// Iterates until the energy is down to `target`, or `most` times. `extra` adds E times its first
    /// argument to its second.
    pub fn solve(
        &mut self,
        (target, most): (f64, u32),
        extra: &(dyn Fn(&[Point], &mut [Point]) + Sync),
        members: &[Member],
        jobs: &Jobs,
    ) -> Outcome {
        let (workers, count) = (self.workers(), self.chunks.len());
        self.solution.fill(Point::default());
        self.direction.fill(Point::default());
        let (mut iterations, mut before) = (0, f64::INFINITY);
        loop {
            let planned = ITERATIONS_A_DISPATCH.min((most - iterations) as usize);
            let run = Iterations {
                chunks: &self.chunks,
                blocks: &self.blocks,
                diagonal: &self.diagonal,
                pivots: &self.pivots,
                inverses: &self.inverses,
                residual: Shared::new(&mut self.residual),
                solution: Shared::new(&mut self.solution),
                direction: Shared::new(&mut self.direction),
                swept: Shared::new(&mut self.swept),
                product: Shared::new(&mut self.product),
                extra: Shared::new(&mut self.extra),
                shares: Shared::new(&mut self.shares),
                members,
                multiply_extra: extra,
                target,
                before,
            };
            let size = |stage| if stage % 4 == 1 { 1 } else { count };
            jobs.in_stages(workers, 4 * planned, &size, &|stage, chunk| run.work(stage, chunk));

            let energy =
                |at: usize| self.shares[at * count..][..count].iter().map(|it| it[0]).sum::<f64>();
            let done = (0..planned).take_while(|&at| energy(at) > target).count();
            let remaining = energy(done);
            iterations += done as u32;
            if done < planned || iterations == most || remaining <= target {
                return Outcome { iterations, remaining };
            }
            before = energy(done - 1);
            self.shares.copy_within(done * count..(done + 1) * count, 0);
            self.shares[count..].fill([0.0; 2]);
        }
    }
}

#[inline(always)]
fn dot(a: Point, b: Point) -> f64 {
    let Point([x, y, z, _]) = a * b;
    f64::from(x + y + z)
}

/// One dispatch of iterations, in four stages each.
struct Iterations<'a> {
    chunks: &'a [Chunk],
    blocks: &'a [Block],
    diagonal: &'a [Block],
    pivots: &'a [Block],
    inverses: &'a [Block],
    residual: Shared<'a, Point>,
    solution: Shared<'a, Point>,
    direction: Shared<'a, Point>,
    swept: Shared<'a, Point>,
    product: Shared<'a, Point>,
    extra: Shared<'a, Point>,
    shares: Shared<'a, [f64; 2]>,
    members: &'a [Member],
    multiply_extra: &'a (dyn Fn(&[Point], &mut [Point]) + Sync),
    target: f64,
    /// The energy before the iteration before the first.
    before: f64,
}

impl Iterations<'_> {
    fn work(&self, stage: usize, chunk: usize) {
        let (iteration, count) = (stage / 4, self.chunks.len());
        let share = |at: usize, chunk: usize, which: usize| {
            self.shares.pointer(at * count + chunk).cast::<f64>().wrapping_add(which)
        };
        // SAFETY: a stage sums only what earlier stages wrote.
        let sum = |at, which| (0..count).map(|it| unsafe { *share(at, it, which) }).sum::<f64>();
        let energy = sum(iteration, 0);
        if energy <= self.target || energy.is_nan() {
            return;
        }
        let part = Part::new(&self.chunks[chunk], self.blocks, self.members);
        let all = 0..self.pivots.len();
        // SAFETY: a stage writes only its chunk's rows and share, and reads other chunks' rows only of
        // `swept`, in stages that do not write it. The second stage has one job.
        unsafe {
            match stage % 4 {
                0 => {
                    let before = iteration.checked_sub(1).map_or(self.before, |at| sum(at, 0));
                    self.sweep_back(&part, (energy / before) as f32);
                }
                1 => (self.multiply_extra)(self.swept.view(all.clone()), self.extra.slice(all)),
                2 => *share(iteration, chunk, 1) = self.sweep_forward(&part),
                _ => {
                    // Where rounding leaves no curvature there is no step, and no convergence.
                    let curvature = sum(iteration, 1);
                    let alpha = if curvature > 0.0 { energy / curvature } else { 0.0 };
                    *share(iteration + 1, chunk, 0) = self.advance(&part, alpha as f32);
                }
            }
        }
    }

    /// p = D r + β p, and t = (D + Lᵀ)⁻¹ p.
    unsafe fn sweep_back(&self, part: &Part<'_>, beta: f32) {
        let (own, start) = (part.own(), part.rows.start);
        // SAFETY: see `work`.
        let (r, p, t, extra) = unsafe {
            let (p, t) = (self.direction.slice(own.clone()), self.swept.slice(own.clone()));
            (self.residual.view(own.clone()), p, t, self.extra.slice(own.clone()))
        };
        extra.fill(Point::default());
        let (pivots, inverses) = (&self.pivots[own.clone()], &self.inverses[own]);
        for at in (0..t.len()).rev() {
            p[at] = pivots[at] * r[at] + p[at] * beta;
            // The nearest was found last, so it is waited for last.
            let mut sum = p[at];
            for (block, other) in part.upper(start + at, true).rev() {
                sum = sum - *block * t[other - start];
            }
            t[at] = inverses[at] * sum;
        }
    }

    /// s = (D + L)⁻¹ (p + (diag − 2 D + E) t), so that the product is t + s. Returns its share of p·Ap.
    unsafe fn sweep_forward(&self, part: &Part<'_>) -> f64 {
        let (own, start, mut curvature) = (part.own(), part.rows.start, 0.0);
        // SAFETY: see `work`.
        let (p, t, extra, s) = unsafe {
            let (p, t) =
                (self.direction.view(own.clone()), self.swept.view(part.first..self.pivots.len()));
            (p, t, self.extra.view(own.clone()), self.product.slice(own.clone()))
        };
        for (at, node) in own.enumerate() {
            let (row, pivot) = (start + at, self.pivots[node]);
            let mut sum = p[at] + extra[at] + (self.diagonal[node] - pivot - pivot) * t[row];
            let mut transposed = Block::default();
            for (block, other) in part.upper(row, false) {
                sum += *block * t[other];
            }
            for (block, other) in part.lower(row, false) {
                transposed.gather(block, t[other] * -1.0);
            }
            for (block, other) in part.lower(row, true) {
                transposed.gather(block, s[other - start]);
            }
            s[at] = self.inverses[node] * (sum - transposed.column_sums());
            curvature += dot(p[at], t[row] + s[at]);
        }
        curvature
    }

    /// Returns its share of the new energy.
    unsafe fn advance(&self, part: &Part<'_>, alpha: f32) -> f64 {
        let (own, mut energy) = (part.own(), 0.0);
        // SAFETY: see `work`.
        let (x, r, t, s) = unsafe {
            let (x, r) = (self.solution.slice(own.clone()), self.residual.slice(own.clone()));
            (x, r, self.swept.view(own.clone()), self.product.view(own.clone()))
        };
        for ((((x, r), &t), &s), &pivot) in x.iter_mut().zip(r).zip(t).zip(s).zip(&self.pivots[own])
        {
            *x += t * alpha;
            *r = *r - (t + s) * alpha;
            energy += dot(*r, pivot * *r);
        }
        energy
    }
}
