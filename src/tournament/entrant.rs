//! A player's entry, and the rules of entering.

use super::{Entry, Format, Status, Tournament};
use crate::game::Time;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    /// From 1. Before the start it is what the organiser has chosen, if anything.
    pub seed: Option<u32>,
    pub withdrawal: Option<Withdrawal>,
    pub checked_in: bool,
    pub demotion: Demotion,
}

/// Why an entrant is paired no more.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Withdrawal {
    Request,
    NoShow,
    Removed,
    Suspended,
    Erased,
}

/// What puts an entrant below others, whatever their points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr)]
#[repr(i32)]
pub enum Demotion {
    #[default]
    None,
    /// It is set at the end.
    NeverCame,
    Disqualified,
}

impl Demotion {
    /// How far it moves a row, in half points. The index `entrants_by_rank` has the same number.
    pub const fn weight(self) -> i64 {
        (self as i64) << 24
    }
}

/// What is asked for with an entry.
#[derive(Clone, Copy, Debug, Default)]
pub struct Application {
    pub is_by_organiser: bool,
    pub check_in: bool,
    pub seed: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EntryRefusal {
    #[error("{0}")]
    Closed(&'static str),
    #[error("{0}")]
    Invalid(&'static str),
    #[error("seed: the tournament has started")]
    SeedTooLate,
}

impl Entrant {
    pub const fn is_active(&self) -> bool {
        self.withdrawal.is_none()
    }

    pub fn is_disqualified(&self) -> bool {
        self.demotion == Demotion::Disqualified
    }
}

impl Tournament {
    /// The entry after an application, if there is room. `was_removed` says whether the organiser has removed the
    /// player.
    pub fn enter(
        &self,
        before: Option<Entrant>,
        was_removed: bool,
        application: Application,
        now: Time,
    ) -> Result<Entrant, EntryRefusal> {
        let mut entrant = before.unwrap_or_default();
        if !before.is_some_and(|it| it.is_active()) {
            let refusal = self.why_closed_to(before, was_removed, application.is_by_organiser, now);
            refusal.map_or(Ok(()), |cause| Err(EntryRefusal::Closed(cause)))?;
            entrant.withdrawal = None;
        }
        match application.seed {
            Some(_) if self.is_arena() => {
                return Err(EntryRefusal::Invalid("seed: an arena has none"));
            }
            Some(seed) if self.status == Status::Open => entrant.seed = Some(seed),
            Some(_) => return Err(EntryRefusal::SeedTooLate),
            None => {}
        }
        match self.terms.check_in_opens_at() {
            _ if !application.check_in || self.status != Status::Open => {}
            Some(opens_at) if opens_at <= now => entrant.checked_in = true,
            Some(_) => {
                return Err(EntryRefusal::Closed("check_in: the check-in has not opened yet"));
            }
            None => return Err(EntryRefusal::Invalid("check_in: this tournament has no check-in")),
        }
        Ok(entrant)
    }

    fn why_closed_to(
        &self,
        before: Option<Entrant>,
        was_removed: bool,
        is_by_organiser: bool,
        now: Time,
    ) -> Option<&'static str> {
        let takes_late = self.status == Status::Running
            && match self.terms.format {
                // In the last round there is none left for a latecomer to play.
                Format::Swiss => before.is_some() || Some(self.round) < self.terms.rounds,
                Format::RoundRobin => before.is_some(),
                Format::Knockout | Format::Arena { .. } => false,
            };
        if before.is_some_and(|it| it.is_disqualified()) {
            Some("the player has been disqualified")
        } else if !(self.takes_entries(now) || is_by_organiser && takes_late) {
            Some("the tournament takes no more entries")
        } else if takes_late
            && self.terms.format == Format::RoundRobin
            && before.is_some_and(|it| it.seed.is_none())
        {
            Some("the player was out at the start, so the schedule has no place for them")
        } else if is_by_organiser {
            None
        } else if was_removed {
            Some(
                "the organiser has removed this player, and only the organiser can bring them back",
            )
        } else {
            (self.terms.entry == Entry::Closed)
                .then_some("only the organiser enters this tournament's players")
        }
    }
}
