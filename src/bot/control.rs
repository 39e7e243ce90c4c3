//! The fight for control: whoever must first open a long chain or a loop nearly always loses.
//!
//! Each [region](super::nimstring) has a nimber, and the seat on turn loses if they cancel out. This
//! sees much further than a search of the score.

use super::budget::{Budget, OutOfTime, Timed};
use super::graph::Graph;
use super::nimstring::{Part, Region};
use super::shape::Shapes;
use super::table::Table;
use std::ops::Range;

#[derive(Default)]
pub struct Control {
    table: Table<Nimbers>,
    /// For [`Region::split`].
    work: (Region, Shapes),
    /// Those that no call is using, so that a search allocates next to nothing.
    frames: Vec<Frame>,
}

/// What is known of a region's nimber.
#[derive(Clone, Copy)]
enum Nimbers {
    Is(u8),
    /// A bit for each of the first 16.
    IsNot(u16),
}

impl Default for Nimbers {
    fn default() -> Self {
        Self::IsNot(0)
    }
}

/// One region, and what each of its moves leaves.
#[derive(Default)]
struct Frame {
    region: Region,
    after: Region,
    parts: Vec<Part>,
    options: Vec<Move>,
}

struct Move {
    link: usize,
    parts: Range<usize>,
    /// What the parts must add up to for the move to win.
    nimber: u8,
    effort: usize,
}

/// How the fight for control stands for the seat on turn.
#[derive(Default)]
pub struct Fight {
    pub winners: Vec<usize>,
    /// Whether every short link is proven to lose it.
    is_lost: bool,
    /// The link at which time ran out. Refuting one is quicker than proving it, so it is likely a winner.
    pub unrefuted: Option<usize>,
}

impl Fight {
    /// Whether the seat on turn has control, if that is known.
    pub fn is_won(&self) -> Option<bool> {
        (!self.winners.is_empty() || self.is_lost).then_some(!self.winners.is_empty())
    }
}

impl Control {
    /// Looks for the cheapest links that win control. Sacrifices are among them.
    pub fn fight(&mut self, graph: &Graph, budget: Budget<'_>) -> Fight {
        let mut open: Vec<usize> = graph.short_links().collect();
        if Region::all_of(graph).is_none() {
            return Fight::default();
        }
        open.sort_by_cached_key(|link| {
            let regions = Region::all_of(&graph.without(*link).0).unwrap_or_default().0;
            (
                graph.links[*link].coins,
                regions.iter().map(|it| it.links.len().pow(3)).sum::<usize>(),
            )
        });
        let mut winners: Vec<usize> = Vec::new();
        for link in open {
            if winners.first().is_some_and(|it| graph.links[*it].coins < graph.links[link].coins) {
                break;
            }
            // One winner is enough; others only give a choice.
            match self.is_lost(
                &graph.without(link).0,
                if winners.is_empty() { budget } else { budget.share(0.02) },
            ) {
                Ok(is_winner) => winners.extend(is_winner.then_some(link)),
                Err(OutOfTime) => return Fight { winners, is_lost: false, unrefuted: Some(link) },
            }
        }
        Fight { is_lost: winners.is_empty(), winners, unrefuted: None }
    }

    /// Whether the seat on turn must open the first long link.
    pub fn is_lost(&mut self, graph: &Graph, budget: Budget<'_>) -> Timed<bool> {
        let (mut regions, has_spare) = Region::all_of(graph).ok_or(OutOfTime)?;
        regions.sort_unstable_by_key(|it| it.links.len());
        let mut parts = Vec::new();
        regions.iter_mut().for_each(|it| _ = it.split(&mut parts, &mut self.work));
        self.sum_is(regions.iter().zip(parts), has_spare.into(), budget)
    }

    /// The last and largest part needs only a yes or a no, which is far cheaper than its nimber.
    fn sum_is<'a>(
        &mut self,
        mut parts: impl DoubleEndedIterator<Item = (&'a Region, Part)>,
        mut nimber: u8,
        budget: Budget<'_>,
    ) -> Timed<bool> {
        let Some((region, largest)) = parts.next_back() else { return Ok(nimber == 0) };
        for (region, part) in parts {
            let mut own = 0;
            while !self.is(region, part, own, budget)? {
                own += 1;
            }
            nimber ^= own;
        }
        self.is(region, largest, nimber, budget)
    }

    /// A part has a nimber if it has no lesser one, and no move leads to that one.
    fn is(&mut self, region: &Region, part: Part, nimber: u8, budget: Budget<'_>) -> Timed<bool> {
        if let Some(known) = self.recall(part, nimber) {
            return Ok(known);
        }
        budget.check()?;
        let mut frame = self.frames.pop().unwrap_or_default();
        frame.region.set_part(region, part);
        let mut is_other = self.can_reach(&mut frame, nimber, budget);
        self.frames.push(frame);
        for lesser in 0..nimber {
            is_other = Ok(is_other? || self.is(region, part, lesser, budget)?);
        }
        let known = match (is_other?, self.table.get(part.key).unwrap_or_default()) {
            (false, _) => Nimbers::Is(nimber),
            (true, Nimbers::IsNot(set)) => Nimbers::IsNot(set | bit(nimber)),
            (true, known) => known,
        };
        self.table.put(part.key, part.size, known);
        Ok(matches!(known, Nimbers::Is(it) if it == nimber))
    }

    fn can_reach(&mut self, frame: &mut Frame, nimber: u8, budget: Budget<'_>) -> Timed<bool> {
        let Frame { region, after, parts, options } = frame;
        parts.clear();
        options.clear();
        for link in 0..region.links.len() {
            after.set_after(region, link);
            let first = parts.len();
            let nimber = nimber ^ u8::from(after.split(parts, &mut self.work));
            match self.recall_sum(&parts[first..], nimber) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => options.push(Move {
                    link,
                    parts: first..parts.len(),
                    nimber,
                    effort: parts[first..].iter().map(|it| it.size.pow(3)).sum(),
                }),
            }
        }
        options.sort_unstable_by_key(|it| it.effort);
        for option in options {
            after.set_after(region, option.link);
            if self.sum_is(
                parts[option.parts.clone()].iter().map(|part| (&*after, *part)),
                option.nimber,
                budget,
            )? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn recall(&self, part: Part, nimber: u8) -> Option<bool> {
        match self.table.get(part.key) {
            Some(Nimbers::Is(own)) => Some(own == nimber),
            Some(Nimbers::IsNot(set)) if set & bit(nimber) != 0 => Some(false),
            _ => (usize::from(nimber) > part.size).then_some(false),
        }
    }

    fn recall_sum(&self, parts: &[Part], mut nimber: u8) -> Option<bool> {
        let Some((largest, others)) = parts.split_last() else { return Some(nimber == 0) };
        for part in others {
            let Nimbers::Is(own) = self.table.get(part.key)? else { return None };
            nimber ^= own;
        }
        self.recall(*largest, nimber)
    }
}

fn bit(nimber: u8) -> u16 {
    1_u16.checked_shl(nimber.into()).unwrap_or(0)
}
