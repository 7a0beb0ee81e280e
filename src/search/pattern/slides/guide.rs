//! Looks up the boards of a beam search in the pattern databases.

use super::children::Children;
use super::node::{Arrival, Node};
use super::views::Views;
use super::width::Width;
use crate::error::Result;
use crate::search::pattern::deepening::SearchNode;
use crate::search::short::{Advice, Guide, Step};
use crate::sys::simd::Kernel;

/// The number of lookups whose cache misses overlap.
const BATCH: usize = 128;

pub(super) struct PatternGuide<'a, 'b, W: Width> {
    views: &'a Views<'b, W>,
    root: Node<W>,
    /// The beam's current level.
    level: Vec<Node<W>>,
    /// The boards of the last steps that were looked up.
    next: Vec<Node<W>>,
    children: Box<Children<'b, W>>,
}

impl<'a, 'b, W: Width> PatternGuide<'a, 'b, W> {
    pub fn new(views: &'a Views<'b, W>, root: Node<W>) -> Self {
        let children = Box::new(Children::new(root));
        Self { views, root, level: Vec::new(), next: Vec::new(), children }
    }
}

impl<W: Width> Guide for PatternGuide<'_, '_, W> {
    fn restart(&mut self) -> i32 {
        self.level = vec![self.root];
        self.root.priority() as i32
    }

    fn advise(&mut self, steps: &[Step], advice: &mut Vec<Advice>) -> Result<()> {
        self.next.clear();
        let parent = |step: &Step| &self.level[step.parent as usize];
        for steps in steps.chunks(BATCH) {
            let arrival = |step: &Step| {
                Arrival::after(self.views.shape, parent(step).cells()[0], step.direction)
            };
            self.children.list(steps.iter().map(|step| (parent(step), arrival(step))));
            self.children.make(Kernel::chosen(), self.views, None)?;
            for (child, step) in self.children.iter().zip(steps) {
                let change = child.priority().wrapping_sub(parent(step).priority()) as i8;
                advice.push(Advice { lower_bound: child.estimate(), change });
                self.next.push(*child);
            }
        }
        Ok(())
    }

    fn keep(&mut self, kept: &[u32]) {
        self.level.clear();
        self.level.extend(kept.iter().map(|&step| self.next[step as usize]));
    }
}
