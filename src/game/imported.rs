use super::{
    AbortReason, Change, Context, Effect, FinishReason, Game, Kind, Metadata, Move, Name, Occupant,
    Place, Setup, State, Time, Voiding,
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
    /// Whether its result is known, and its moves are not.
    pub result_only: bool,
    /// Only if the record says so, since games from before there were forfeits did move ratings.
    pub forfeit: bool,
    pub voiding: Option<Voiding>,
    pub metadata: Metadata,
    pub created_at: Option<Time>,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
    pub link: Option<Link>,
}

/// What is kept only of a service's own history.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The id that the game had there.
    pub record_id: String,
    pub occupants: [Occupant; 2],
    pub rated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished(Outcome, FinishReason),
    Aborted(AbortReason),
}

impl Imported {
    /// What makes two records the same game where they have no id: the board, starter, result, names
    /// and moves. Its hash is stored, so this text must never change.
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

    /// Whether a stored game has this record's moves and result. An unfinished record's may have gone on.
    pub fn agrees_with(&self, game: &Game, moves: &[Move]) -> bool {
        let ending = match game.state {
            State::Finished { outcome, reason, .. } => Some(Ending::Finished(outcome, reason)),
            State::Aborted { reason, .. } => Some(Ending::Aborted(reason)),
            State::Waiting { .. } | State::Active { .. } => None,
        };
        let begins_alike = self.moves.len() <= moves.len()
            && self.moves.iter().zip(moves).all(|((own, _), stored)| *own == stored.played);
        let ends_alike = self.ending == ending && self.moves.len() == moves.len();
        self.position.size() == game.position.size()
            && begins_alike
            && (ends_alike || self.ending.is_none())
    }

    /// The game as the record leaves it, with all its moves. It has no events, having been played elsewhere.
    pub fn to_change(&self, context: &Context) -> Change {
        let not_future = |time: Option<Time>| time.unwrap_or(context.now).min(context.now);
        let ended_at = not_future(self.ended_at);
        let created_at = not_future(self.created_at).min(ended_at);
        let seats = Seat::BOTH.map(|seat| Place {
            occupant: self
                .link
                .as_ref()
                .map_or(Occupant::Guest, |link| link.occupants[seat.index()].clone()),
            ..Place::taken(None, self.names[seat.index()].clone())
        });
        let setup = Setup {
            first_seat: Some(self.first_seat),
            rated: self.link.as_ref().is_some_and(|link| link.rated),
            metadata: self.metadata.clone(),
            ..Setup::new(self.position.size(), seats)
        };
        let new = Game::new(setup, &Context { now: created_at, ..*context });
        let state = match self.ending {
            Some(Ending::Finished(outcome, reason)) => State::finished(ended_at, outcome, reason),
            Some(Ending::Aborted(reason)) => State::Aborted { at: ended_at, reason, by: None },
            None => State::Active { deadline: new.turn_deadline(context), draw_offered_by: None },
        };
        let game = Game {
            kind: Kind::Imported,
            result_only: self.result_only,
            forfeit: self.forfeit,
            credited_to: Some(context.now),
            position: self.position.clone(),
            last_edge: self.moves.last().map(|(played, _)| played.edge),
            started_at: Some(self.started_at.unwrap_or(created_at).clamp(created_at, ended_at)),
            state,
            voiding: self
                .voiding
                .clone()
                .map(|voiding| Voiding { at: voiding.at.min(context.now), ..voiding }),
            ..new.clone()
        };
        let played = self.moves.iter().map(|(played, at)| Move {
            played: played.clone(),
            played_at: not_future(*at).min(ended_at),
        });
        Change {
            game: Game { version: new.version + 1, ..game },
            played: played.collect(),
            effect: Effect::RowOnly,
            events: Vec::new(),
            at: context.now,
            previous_deadline: new.state.deadline(),
        }
    }
}
