use super::{
    AbortReason, Change, Context, Effect, FinishReason, Game, Kind, Metadata, Move, Name, Place,
    Setup, State, Time, Visibility, Voiding,
};
use crate::rules::{Outcome, Played, Position, Seat};
use std::fmt::Write;

/// A game from a record, already replayed under the rules. A time is `None` if the record has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub position: Position,
    pub first_seat: Seat,
    pub names: [Option<Name>; 2],
    pub moves: Vec<(Played, Option<Time>)>,
    pub ending: Option<Ending>,
    pub voiding: Option<Voiding>,
    pub metadata: Metadata,
    pub created_at: Option<Time>,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished(Outcome, FinishReason),
    Aborted(AbortReason),
}

impl Imported {
    /// What makes two records the same game: the board, starter, result, names and moves. Its hash
    /// is stored, so this text must never change.
    pub fn identity(&self) -> String {
        let (winner, reason) = match self.ending {
            Some(Ending::Finished(outcome, reason)) => {
                (outcome.winner().map_or(0, u8::from), reason.into())
            }
            Some(Ending::Aborted(reason)) => (0, reason.into()),
            None => (0, "unfinished"),
        };
        let [one, two] = self.names.each_ref().map(|name| name.as_ref().map_or("", Name::as_str));
        let mut identity = format!(
            "{} {} {winner} {reason}\n{one}\n{two}\n",
            self.position.size(),
            self.first_seat
        );
        for (played, _) in &self.moves {
            let _ = write!(identity, "{}", played.edge);
        }
        identity
    }

    /// A new game, and the one change that makes all its moves.
    pub fn into_game(self, context: &Context) -> (Game, Change) {
        let not_future = |time: Option<Time>| time.unwrap_or(context.now).min(context.now);
        let ended_at = not_future(self.ended_at);
        let created_at = not_future(self.created_at).min(ended_at);
        let setup = Setup {
            size: self.position.size(),
            seats: self.names.map(|name| Place::taken(None, name)),
            first_seat: Some(self.first_seat),
            rated: false,
            matchmade: false,
            pool: None,
            by_token: false,
            strict: false,
            visibility: Visibility::Private,
            clock: None,
            metadata: self.metadata,
        };
        let new = Game {
            kind: Kind::Imported,
            credited_to: Some(context.now),
            ..Game::new(setup, &Context { now: created_at, ..*context })
        };
        let (state, effect) = match self.ending {
            Some(Ending::Finished(outcome, reason)) => {
                (State::finished(ended_at, outcome, reason), Effect::Ended)
            }
            Some(Ending::Aborted(reason)) => {
                (State::Aborted { at: ended_at, reason, by: None }, Effect::Ended)
            }
            None => (
                State::Active { deadline: new.turn_deadline(context), draw_offered_by: None },
                Effect::None,
            ),
        };
        let played_out = Game {
            position: self.position,
            last_edge: self.moves.last().map(|(played, _)| played.edge),
            started_at: Some(self.started_at.unwrap_or(created_at).clamp(created_at, ended_at)),
            state,
            ..new.clone()
        };
        let played = self
            .moves
            .into_iter()
            .map(|(played, at)| Move { played, played_at: not_future(at).min(ended_at) });
        let change = Change {
            played: played.collect(),
            events: Vec::new(),
            ..Change::new(&new, played_out, effect, context.now)
        };
        (new, change)
    }
}

impl Game {
    /// The change that voids a game which has just been imported, as its record says.
    pub fn imported_voiding(&self, voiding: Voiding, context: &Context) -> Change {
        let voiding = Some(Voiding { at: voiding.at.min(context.now), ..voiding });
        let voided = Self { voiding, ..self.clone() };
        Change { events: Vec::new(), ..Change::new(self, voided, Effect::Voided, context.now) }
    }
}
