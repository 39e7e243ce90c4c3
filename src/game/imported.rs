//! A game from a record.

use super::{
    AbortReason, Change, Context, Effect, FinishReason, Game, Kind, Metadata, Move, Name, Occupant,
    Place, PlayerId, Setup, State, Time, Voiding,
};
use crate::bot::Level;
use crate::rules::{Edge, Outcome, Position, Seat, Size};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt::Write;

/// A game from a record, whose moves have been checked against the rules. A time is `None` if the record has none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    /// The id that the game had where it was played.
    pub record_id: Option<String>,
    #[serde(deserialize_with = "checked_size")]
    pub size: Size,
    pub first_seat: Seat,
    pub names: [Option<Name>; 2],
    pub players: [Option<PlayerId>; 2],
    /// Whether `players` are ours, and take their seats. Otherwise they only tell games apart.
    pub links_players: bool,
    pub bots: [Option<Level>; 2],
    pub rated: bool,
    pub moves: Vec<ImportedMove>,
    pub ending: Option<Ending>,
    /// Whether its result is known, and its moves are not.
    pub result_only: bool,
    pub reported_scores: Option<[i32; 2]>,
    /// It is set only if the record says so, since a game from before there were forfeits moved ratings.
    pub forfeit: bool,
    pub voiding: Option<Voiding>,
    pub metadata: Metadata,
    pub created_at: Option<Time>,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
}

/// An edge's index, and its time in microseconds. It is small, since a whole history waits in this form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportedMove(u16, Option<i64>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// With its winner, unless it is a draw.
    Finished(Option<Seat>, FinishReason),
    Aborted(AbortReason),
}

impl ImportedMove {
    pub fn new(size: Size, edge: Edge, played_at: Option<Time>) -> Self {
        Self(size.edge_index(edge) as u16, played_at.map(|time| time.timestamp_micros().max(0)))
    }
}

impl Imported {
    /// A stored game as its own record would be read.
    pub fn of(game: &Game, moves: &[Move]) -> Self {
        let size = game.position.size();
        Self {
            record_id: None,
            size,
            first_seat: game.first_seat,
            names: game.seats.each_ref().map(|it| it.name.clone()),
            players: game.seats.each_ref().map(|it| it.player_id().cloned()),
            links_players: true,
            bots: game.seats.each_ref().map(Place::bot),
            rated: game.rated,
            moves: moves
                .iter()
                .map(|it| ImportedMove::new(size, it.played.edge, Some(it.played_at)))
                .collect(),
            ending: match game.state {
                State::Finished { outcome, reason, .. } => {
                    Some(Ending::Finished(outcome.winner(), reason))
                }
                State::Aborted { reason, .. } => Some(Ending::Aborted(reason)),
                State::Waiting { .. } | State::Active { .. } => None,
            },
            result_only: game.result_only,
            reported_scores: game.reported_scores,
            forfeit: game.forfeit,
            voiding: game.voiding.clone(),
            metadata: game.metadata.clone(),
            created_at: Some(game.created_at),
            started_at: game.started_at,
            ended_at: game.state.ended_at(),
        }
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.moves.iter().filter_map(|it| self.size.edge_at(it.0.into()))
    }

    /// The players who take its seats.
    pub fn linked_players(&self) -> [Option<&PlayerId>; 2] {
        self.players.each_ref().map(|it| it.as_ref().filter(|_| self.links_players))
    }

    /// As [`Game::counted_between`].
    pub fn counted_between(&self) -> Option<([&PlayerId; 2], Time)> {
        let ([Some(one), Some(two)], Some(Ending::Finished(..))) =
            (self.linked_players(), self.ending)
        else {
            return None;
        };
        Some(([one, two], self.ended_at?))
    }

    /// The key by which records are sorted for counting: oldest first if they link players, and otherwise all equal.
    pub fn turn_to_be_counted(&self) -> u64 {
        let end = self.ended_at.filter(|_| self.links_players);
        end.map_or(u64::MAX, |time| time.timestamp_micros().unsigned_abs())
    }

    /// What makes two records the same game where they have no id: the board, starter, result, names
    /// and moves. Its hash is stored, so this text must never change.
    pub fn content(&self) -> String {
        let (winner, reason) = match self.ending {
            Some(Ending::Finished(winner, reason)) => (winner.map_or(0, u8::from), reason.into()),
            Some(Ending::Aborted(reason)) => (0, reason.into()),
            None => (0, "unfinished"),
        };
        let [one, two] = self.names.each_ref().map(|name| name.as_ref().map_or("", Name::as_str));
        let mut content =
            format!("{} {} {winner} {reason}\n{one}\n{two}\n", self.size, self.first_seat);
        for edge in self.edges() {
            let _ = write!(content, "{edge}");
        }
        content
    }

    /// What makes two records the same game. Its hash is stored too.
    pub fn identity(&self) -> String {
        self.record_id.as_ref().map_or_else(|| self.content(), |id| format!("game_id {id}"))
    }

    /// The game as the record leaves it, with all its moves. It has no events, having been played elsewhere.
    pub fn to_change(&self, context: &Context) -> Change {
        let not_future = |time: Option<Time>| time.unwrap_or(context.now).min(context.now);
        let ended_at = not_future(self.ended_at);
        let created_at = not_future(self.created_at).min(ended_at);
        let seats = Seat::BOTH.map(|seat| Place {
            occupant: match (self.linked_players()[seat.index()], self.bots[seat.index()]) {
                (None, Some(level)) => Occupant::Bot(level),
                (player, _) => player.cloned().into(),
            },
            ..Place::taken(None, self.names[seat.index()].clone())
        });
        let setup = Setup {
            first_seat: Some(self.first_seat),
            rated: self.rated,
            metadata: self.metadata.clone(),
            ..Setup::new(self.size, seats)
        };
        let new = Game::new(setup, &Context { now: created_at, ..*context });
        let state = match self.ending {
            Some(Ending::Finished(winner, reason)) => {
                State::finished(ended_at, winner.map_or(Outcome::Draw, Outcome::Win), reason)
            }
            Some(Ending::Aborted(reason)) => State::Aborted { at: ended_at, reason, by: None },
            None => State::Active { deadline: new.turn_deadline(context), draw_offered_by: None },
        };
        let mut position = Position::new(self.size, self.first_seat);
        let play = |(edge, ImportedMove(_, at)): (Edge, &ImportedMove)| {
            let played_at = not_future(at.and_then(Time::from_timestamp_micros)).min(ended_at);
            Some(Move { played: position.play(edge).ok()?, played_at })
        };
        let played = self.edges().zip(&self.moves).filter_map(play).collect();
        let game = Game {
            version: new.version + 1,
            kind: Kind::Imported,
            result_only: self.result_only,
            reported_scores: self.reported_scores,
            forfeit: self.forfeit,
            credited_to: Some(context.now),
            position,
            last_edge: self.edges().last(),
            started_at: Some(self.started_at.unwrap_or(created_at).clamp(created_at, ended_at)),
            state,
            voiding: self
                .voiding
                .clone()
                .map(|voiding| Voiding { at: voiding.at.min(context.now), ..voiding }),
            ..new.clone()
        };
        Change {
            game,
            played,
            effect: Effect::RowOnly,
            events: Vec::new(),
            at: context.now,
            previous_deadline: new.state.deadline(),
        }
    }
}

fn checked_size<'de, D: Deserializer<'de>>(json: D) -> Result<Size, D::Error> {
    #[derive(Deserialize)]
    struct Sides {
        box_rows: i64,
        box_cols: i64,
    }
    let Sides { box_rows, box_cols } = Sides::deserialize(json)?;
    Size::new(box_rows, box_cols).map_err(D::Error::custom)
}
