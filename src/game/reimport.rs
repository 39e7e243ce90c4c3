//! What a record means for the game that already has its id.

use super::{
    Change, Context, Effect, Ending, Game, Imported, Kind, Metadata, Move, Occupant, PlayerId,
    Rematch, State, Time,
};
use crate::rules::Seat;
use chrono::TimeDelta;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reimport {
    Same,
    /// It is that game, but has another date or rating, which only voiding the game can change.
    SameButForDetails,
    /// The game was imported without its players.
    AddsPlayers,
    /// The game was imported with only a result, and without its scores.
    AddsScores,
    /// The game was a wrong import and has been voided, so the record is a new game that takes over the id.
    Mends,
    Conflicts(Difference),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Difference {
    #[strum(to_string = "other players")]
    Players,
    #[strum(to_string = "other moves")]
    Moves,
    #[strum(to_string = "another result")]
    Result,
}

impl Imported {
    pub fn against_stored(&self, game: &Game, moves: &[Move]) -> Reimport {
        let stored = Self::of(game, moves);
        let erased = game.seats.each_ref().map(|it| it.occupant == Occupant::Erased);
        let is_import = game.kind == Kind::Imported;
        let has_nobody = stored.players == [None, None] && erased == [false; 2];
        // A stored import may have had a time with no zone read as UTC, so a difference of up to a day is ignored.
        let has_other_date = self
            .ending
            .and(self.ended_at)
            .zip(stored.ended_at)
            .is_some_and(|(own, stored)| (own - stored).abs() > TimeDelta::days(1));
        let has_other_details = is_import
            && (has_other_date
                || self.links_players
                    && stored.players.iter().all(Option::is_some)
                    && self.rated != stored.rated);
        let adds_players = is_import
            && has_nobody
            && self.ending.is_some()
            && self.linked_players() != [None, None];
        match self.difference(&stored, erased, is_import && has_nobody) {
            difference
                if is_import
                    && game.voiding.is_some()
                    && (difference.is_some() || has_other_details) =>
            {
                Reimport::Mends
            }
            Some(difference) => Reimport::Conflicts(difference),
            // A result alone must not take the place of moves.
            None if adds_players && self.moves.len() >= moves.len() => Reimport::AddsPlayers,
            None if has_other_details => Reimport::SameButForDetails,
            None if stored.result_only
                && stored.reported_scores.is_none()
                && self.reported_scores.is_some() =>
            {
                Reimport::AddsScores
            }
            None if self.result_only
                && !stored.result_only
                && self
                    .reported_scores
                    .is_some_and(|it| it != game.position.scores().map(i32::from)) =>
            {
                Reimport::Conflicts(Difference::Result)
            }
            None => Reimport::Same,
        }
    }

    /// As [`Self::against_stored`], for an earlier record of the same import.
    pub fn against_record(&self, earlier: &Self) -> Reimport {
        match self.difference(earlier, [false; 2], false) {
            Some(difference) => Reimport::Conflicts(difference),
            None if self.ending.is_some()
                && (self.ended_at, self.rated) != (earlier.ended_at, earlier.rated) =>
            {
                Reimport::SameButForDetails
            }
            None => Reimport::Same,
        }
    }

    /// How two records differ, if they do. A fact that either lacks is no difference, nor are moves after the end of an
    /// unfinished record.
    fn difference(
        &self,
        other: &Self,
        erased: [bool; 2],
        may_lack_players: bool,
    ) -> Option<Difference> {
        let is_other_player = |seat: usize| match (&self.players[seat], &other.players[seat]) {
            (Some(own), Some(others)) => own != others,
            _ if erased[seat] => false,
            (Some(_), None) if !may_lack_players => true,
            // Names tell players apart only where no id does, since a player can be renamed.
            (_, None) => {
                differ(&self.names[seat], &other.names[seat])
                    || differ(&self.bots[seat], &other.bots[seat])
            }
            (None, Some(_)) => self.bots[seat].is_some(),
        };
        let knows_moves = !self.result_only && !other.result_only;
        let has_same_moves = self.size == other.size
            && (self.first_seat == other.first_seat || self.moves.is_empty())
            && self.edges().eq(other.edges().take(if self.ending.is_some() {
                usize::MAX
            } else {
                self.moves.len()
            }));
        let has_same_result = match (self.ending, other.ending) {
            (None, _) => knows_moves,
            // The reason of a game with only a result may have been guessed.
            (Some(Ending::Finished(own, _)), Some(Ending::Finished(others, _))) if !knows_moves => {
                own == others && !differ(&self.reported_scores, &other.reported_scores)
            }
            (own, others) => own == others,
        };
        let differences = [
            (Difference::Players, (0..2).any(is_other_player)),
            (Difference::Moves, knows_moves && !has_same_moves),
            (Difference::Result, !has_same_result),
        ];
        differences.into_iter().find_map(|(difference, is_there)| is_there.then_some(difference))
    }
}

fn differ<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
    one.is_some() && other.is_some() && one != other
}

impl Game {
    /// Its players and its end, if it counts in standings.
    pub fn counted_between(&self) -> Option<([&PlayerId; 2], Time)> {
        let State::Finished { at, .. } = self.state else { return None };
        Some((self.players()?, at))
    }

    pub fn with_reported_scores(
        &self,
        reported_scores: Option<[i32; 2]>,
        context: &Context,
    ) -> Change {
        Change {
            game: Self { version: self.version + 1, reported_scores, ..self.clone() },
            played: Vec::new(),
            effect: Effect::RowOnly,
            events: Vec::new(),
            at: context.now,
            previous_deadline: None,
        }
    }
    /// Becomes the game that was imported `earlier` without its players, and keeps what has happened to that since.
    pub fn take_place_of(&mut self, earlier: &Self) {
        (self.id, self.series, self.version) = (earlier.id, earlier.series, earlier.version + 1);
        (self.visibility, self.voiding) =
            (earlier.visibility, earlier.voiding.clone().or(self.voiding.take()));
        if earlier.metadata != Metadata::default() {
            self.metadata = earlier.metadata.clone();
        }
        if let (State::Finished { rematch, .. }, Some(id)) =
            (&mut self.state, earlier.state.rematch_game_id())
        {
            *rematch = Rematch::Made(id);
        }
    }

    /// Keeps a player who was erased from the `voided` game out of this one, which mends it. Returns the seat that
    /// each erased player had there.
    pub fn keep_erased_from(&mut self, voided: &Self) -> [Option<Seat>; 2] {
        let is_kept =
            |seat| self.place(seat).player_id().is_none_or(|id| voided.seat_of(id).is_some());
        let is_erased = |seat| voided.place(seat).occupant == Occupant::Erased;
        let former_seats = Seat::BOTH.map(|seat| match seat.other() {
            _ if is_kept(seat) => None,
            _ if is_erased(seat) => Some(seat),
            other => Some(other).filter(|_| is_erased(other) && is_kept(other)),
        });
        for (place, _) in self.seats.iter_mut().zip(former_seats).filter(|(_, seat)| seat.is_some())
        {
            (place.occupant, place.name) = (Occupant::Erased, None);
        }
        former_seats
    }
}

/// What becomes of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    New,
    /// Its game was imported without its players, and gets them.
    Linked,
    Known,
    KnownWithOtherDetails,
    Refused(Difference),
}

impl From<Reimport> for Verdict {
    fn from(reimport: Reimport) -> Self {
        match reimport {
            Reimport::Same | Reimport::AddsScores => Self::Known,
            Reimport::SameButForDetails => Self::KnownWithOtherDetails,
            Reimport::AddsPlayers => Self::Linked,
            Reimport::Mends => Self::New,
            Reimport::Conflicts(difference) => Self::Refused(difference),
        }
    }
}

impl Verdict {
    pub fn refusal(self, record: &Imported) -> Option<String> {
        let Self::Refused(difference) = self else { return None };
        Some(format!(
            "game_id: {:?} is already a game with {difference}; give this one another id, or void the other if it was imported wrongly",
            record.record_id.as_deref().unwrap_or_default()
        ))
    }
}
