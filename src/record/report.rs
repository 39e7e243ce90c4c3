//! What an import has found, and what it does.

use crate::game::{Ending, Imported, Time, Verdict};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Report {
    pub counts: Counts,
    /// The first and the last end among the records that were not refused, which the rest describes too.
    pub dates: Option<[Time; 2]>,
    pub wins: [usize; 2],
    pub draws: usize,
    pub players: usize,
    pub ignored: BTreeSet<String>,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub new: usize,
    pub linked: usize,
    pub already_there: usize,
    /// How many of those have another date or rating than their games.
    pub with_other_details: usize,
    pub refused: usize,
    pub out_of_order: usize,
}

impl Counts {
    pub fn add(&mut self, verdict: Verdict) {
        self.with_other_details += usize::from(verdict == Verdict::KnownWithOtherDetails);
        *match verdict {
            Verdict::New => &mut self.new,
            Verdict::Linked => &mut self.linked,
            Verdict::Known | Verdict::KnownWithOtherDetails => &mut self.already_there,
            Verdict::Refused(_) => &mut self.refused,
        } += 1;
    }
}

impl Report {
    pub fn add(&mut self, record: &Imported, verdict: Verdict, is_out_of_order: bool) {
        self.counts.add(verdict);
        self.counts.out_of_order += usize::from(is_out_of_order);
        if let Verdict::Refused(_) = verdict {
            return;
        }
        if let Some(at) = record.ended_at {
            self.dates =
                Some(self.dates.map_or([at; 2], |[first, last]| [first.min(at), last.max(at)]));
        }
        match record.ending {
            Some(Ending::Finished(Some(seat), _)) => self.wins[seat.index()] += 1,
            Some(Ending::Finished(None, _)) => self.draws += 1,
            Some(Ending::Aborted(_)) | None => {}
        }
    }
}
