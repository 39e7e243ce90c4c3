use super::{Audience, Timestamp};
use crate::game::{Clock, Event, Metadata, PlayerId, Time, TournamentId, TournamentName};
use crate::rules::Size;
use crate::tournament::{Entry, FormatName, Status, Tournament};
use serde::Serialize;
use utoipa::ToSchema;

/// A tournament as it stands.
#[derive(Serialize, ToSchema)]
#[schema(as = Tournament)]
pub struct TournamentView<'a> {
    /// The tournament's id.
    #[schema(value_type = Uuid)]
    id: TournamentId,
    /// What it is called.
    #[schema(value_type = String)]
    name: &'a TournamentName,
    format: FormatName,
    status: Status,
    /// The latest round to have begun. It is 0 before the start, and in an arena.
    round: u16,
    /// How many rounds it has. Null in an arena, and until the start unless a Swiss has named it.
    #[schema(required)]
    rounds: Option<u16>,
    /// How many have entered, with those who withdrew after the start and those who were erased.
    players: u32,
    /// How many may enter.
    max_players: u32,
    entry: Entry,
    board: Size,
    clock: TournamentClock,
    /// Each seat's time for its first move, which is not taken from its clock. If null, the clock alone counts.
    #[schema(required)]
    first_move_seconds: Option<i32>,
    /// How long before `starts_at` the check-in opens. Null if there is none.
    #[schema(required)]
    check_in_seconds: Option<i32>,
    /// The ids of up to 100 players who rank first. It is empty before the end, and if nobody has won.
    #[schema(value_type = Vec<String>)]
    winners: &'a [PlayerId],
    /// How often a rank has changed since the end.
    revision: u32,
    /// Whether its games change ratings.
    rated: bool,
    /// When it starts by itself. Null if it waits for a request.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    starts_at: Option<Timestamp>,
    /// When an arena stops pairing.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    ends_at: Option<Timestamp>,
    /// The time from a round's last result to the next round.
    round_pause_seconds: i32,
    /// When the next round begins. Null except in that pause.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    next_round_at: Option<Timestamp>,
    /// How often two may meet in an arena.
    #[schema(required)]
    max_games_per_pair: Option<u16>,
    /// The integrator's own notes. Empty for tokens.
    #[schema(value_type = BTreeMap<String, String>)]
    metadata: &'a Metadata,
    /// When it was created.
    #[schema(value_type = String, format = DateTime)]
    created_at: Timestamp,
    /// When it started.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    started_at: Option<Timestamp>,
    /// When it finished or was cancelled.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    ended_at: Option<Timestamp>,
}

/// The clock of each of its games.
#[derive(Serialize, ToSchema)]
struct TournamentClock {
    /// The time for each move.
    #[schema(required)]
    move_seconds: Option<i32>,
    /// The time that each seat starts with.
    #[schema(required)]
    initial_seconds: Option<i32>,
    /// The time that a seat gains with each move.
    #[schema(required)]
    increment_seconds: Option<i32>,
}

/// What a webhook is sent of a tournament.
#[derive(Serialize, ToSchema)]
pub struct TournamentEvent<'a> {
    r#type: Event,
    /// When it happened.
    #[schema(value_type = String, format = DateTime)]
    timestamp: Timestamp,
    data: TournamentEventData<'a>,
}

/// What a tournament's event is about.
#[derive(Serialize, ToSchema)]
struct TournamentEventData<'a> {
    /// The tournament as of the event.
    tournament: TournamentView<'a>,
    /// The same as the tournament's `winners`.
    #[schema(value_type = Vec<String>)]
    winners: &'a [PlayerId],
}

impl<'a> TournamentView<'a> {
    pub fn new(tournament: &'a Tournament, audience: Audience) -> Self {
        let terms = &tournament.terms;
        let [move_seconds, initial_seconds, increment_seconds] = Clock::fields(Some(terms.clock));
        Self {
            id: tournament.id,
            name: &terms.name,
            format: terms.format_name(),
            status: tournament.status,
            round: tournament.round,
            rounds: terms.rounds,
            players: tournament.players,
            max_players: terms.max_players,
            entry: terms.entry,
            board: terms.size,
            clock: TournamentClock { move_seconds, initial_seconds, increment_seconds },
            first_move_seconds: terms.first_move_seconds,
            check_in_seconds: terms.check_in_seconds,
            winners: tournament.winners.as_deref().unwrap_or_default(),
            revision: tournament.revision,
            rated: terms.rated,
            starts_at: terms.starts_at.map(Timestamp),
            ends_at: terms.ends_at().map(Timestamp),
            round_pause_seconds: terms.round_pause_seconds,
            next_round_at: tournament.next_round_at().map(Timestamp),
            max_games_per_pair: terms.max_games_per_pair(),
            metadata: if audience == Audience::Owner { &terms.metadata } else { Metadata::EMPTY },
            created_at: Timestamp(tournament.created_at),
            started_at: tournament.started_at.map(Timestamp),
            ended_at: tournament.ended_at.map(Timestamp),
        }
    }
}

impl<'a> TournamentEvent<'a> {
    pub fn new(event: Event, at: Time, tournament: &'a Tournament) -> Self {
        let tournament = TournamentView::new(tournament, Audience::Owner);
        Self {
            r#type: event,
            timestamp: Timestamp(at),
            data: TournamentEventData { winners: tournament.winners, tournament },
        }
    }
}
