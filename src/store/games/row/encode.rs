//! From a game to its row.

use super::GameRow;
use crate::game::{Clock, Game, State, Time, Visibility};
use crate::store::columns::{Bytea, seat_number};
use chrono::TimeDelta;
use sqlx::types::Json;

impl GameRow {
    pub fn new(game: &Game) -> Self {
        let (position, state) = (&game.position, game.state);
        let [move_seconds, initial_seconds, increment_seconds] = Clock::fields(game.clock);
        let (reason, winner, aborted_by) = match state {
            State::Finished { reason, outcome, .. } => {
                (Some(reason.into()), outcome.winner(), None)
            }
            State::Aborted { reason, by, .. } => (Some(reason.into()), None, by),
            State::Waiting { .. } | State::Active { .. } => (None::<&str>, None, None),
        };
        Self {
            id: game.id.0,
            kind: <&str>::from(game.kind).to_owned(),
            result_only: game.result_only,
            reported_score_1: game.reported_scores.map(|[one, _]| one),
            reported_score_2: game.reported_scores.map(|[_, two]| two),
            box_rows: position.size().box_rows().into(),
            box_cols: position.size().box_cols().into(),
            first_seat: seat_number(game.first_seat),
            rated: game.rated,
            matchmade: game.matchmade,
            pool: game.pool.as_ref().map(|pool| pool.as_str().to_owned()),
            rating_range: game.rating_range.map(i32::from),
            listed: game.listed,
            by_token: game.by_token,
            strict: game.strict,
            tournament_id: game.tournament_id().map(|id| id.0),
            round: game.tournament.and_then(|it| it.round).map(u16::cast_signed),
            metadata: Json(game.metadata.clone()),
            move_seconds,
            initial_seconds,
            increment_seconds,
            first_move_seconds: game.first_move_seconds,
            series: game.series.0,
            rematch_of: game.rematch_of.map(|id| id.0),
            created_at: in_microseconds(game.created_at),
            version: game.version,
            status: <&str>::from(state.status()).to_owned(),
            reason: reason.map(str::to_owned),
            winner: winner.map(seat_number),
            forfeit: game.forfeit,
            aborted_by: aborted_by.map(seat_number),
            public: game.visibility == Visibility::Public,
            snapshot: Bytea(position.snapshot().to_vec()),
            ply: position.ply().cast_signed(),
            mover: seat_number(position.mover()),
            score_1: position.scores()[0].cast_signed(),
            score_2: position.scores()[1].cast_signed(),
            last_edge: last_edge_index(game),
            remaining_ms_1: game.remaining_ms[0],
            remaining_ms_2: game.remaining_ms[1],
            credited_ms: game.credited_ms,
            credited_to: game.credited_to,
            deadline: state.deadline().map(in_microseconds),
            draw_offered_by: state.draw_offered_by().map(seat_number),
            draw_declined_by: game.draw_declined_by.map(seat_number),
            declined_at_edges_1: game.declined_at_edges[0].map(u16::cast_signed),
            declined_at_edges_2: game.declined_at_edges[1].map(u16::cast_signed),
            rematch_lapses_at: state.rematch_lapses_at(),
            rematch_offered_by: state.rematch_offered_by().map(seat_number),
            rematch_declined_by: state.rematch_declined_by().map(seat_number),
            rematch_game_id: state.rematch_game_id().map(|id| id.0),
            voided_at: game.voiding.as_ref().map(|voiding| in_microseconds(voiding.at)),
            void_reason: game
                .voiding
                .as_ref()
                .and_then(|it| Some(it.reason.as_ref()?.as_str().to_owned())),
            started_at: game.started_at.map(in_microseconds),
            ended_at: state.ended_at().map(in_microseconds),
            started_version: game.event_versions.started,
            turn_version: game.event_versions.turn_changed,
            ended_version: game.event_versions.ended,
            voided_version: game.event_versions.voided,
            rematch_offer_version: game.event_versions.rematch_offered,
        }
    }
}

pub fn last_edge_index(game: &Game) -> Option<i16> {
    i16::try_from(game.position.size().edge_index(game.last_edge?)).ok()
}

/// A time as a binary parameter would store it. From text, Postgres would round an imported time's
/// nanoseconds up, and refuse its leap second.
fn in_microseconds(time: Time) -> Time {
    Time::UNIX_EPOCH + TimeDelta::microseconds(time.timestamp_micros())
}
