//! Writing our CSV: a row for each move. What holds for the whole game is repeated on every row, so that
//! the file can be read back alone.

use super::spreadsheet;
use crate::game::{Game, Move, State};
use crate::rules::Outcome;
use crate::view::{Audience, Timestamp};
use serde_json::{Value, json};

const MOVE_COLUMNS: [&str; 8] =
    ["ply", "seat", "orientation", "row", "col", "score_1", "score_2", "played_at"];

pub fn write(game: &Game, moves: &[Move], audience: Audience) -> Vec<u8> {
    let (columns, facts): (Vec<_>, Vec<_>) = facts(game, audience).into_iter().unzip();
    let cells = |Move { played, played_at }: &Move| {
        let (edge, [one, two]) = (played.edge, played.scores);
        [
            json!(played.ply),
            json!(played.seat),
            json!(edge.orientation),
            json!(edge.row),
            json!(edge.col),
            json!(one),
            json!(two),
            json!(Timestamp(*played_at)),
        ]
    };
    // A game with no move still needs a row for its facts.
    let mut only_row = <[Value; 8]>::default();
    [only_row[5], only_row[6]] =
        game.reported_scores.map_or_else(Default::default, |scores| scores.map(Value::from));
    let rows = moves.iter().map(cells).chain(moves.is_empty().then_some(only_row));
    [
        spreadsheet::header(MOVE_COLUMNS.into_iter().chain(columns)),
        spreadsheet::rows(rows.map(|cells| [&cells[..], &facts].concat())),
    ]
    .concat()
}

fn facts(game: &Game, audience: Audience) -> Vec<(&'static str, Value)> {
    let (size, [one, two]) = (game.position.size(), &game.seats);
    let (winner, reason) = match game.state {
        State::Finished { outcome: Outcome::Draw, reason, .. } if game.result_only => {
            (json!("draw"), json!(reason))
        }
        State::Finished { outcome, reason, .. } => (json!(outcome.winner()), json!(reason)),
        State::Aborted { reason, .. } => (Value::Null, json!(reason)),
        State::Waiting { .. } | State::Active { .. } => (Value::Null, Value::Null),
    };
    let private = |value: Value| if audience == Audience::Outsider { Value::Null } else { value };
    let mut facts = vec![
        ("box_rows", json!(size.box_rows())),
        ("box_cols", json!(size.box_cols())),
        ("first_seat", json!(game.first_seat)),
        ("name_1", json!(one.name)),
        ("name_2", json!(two.name)),
        ("winner", winner),
        ("reason", reason),
    ];
    if let Some(voiding) = &game.voiding {
        facts.extend([
            ("voided_at", json!(Timestamp(voiding.at))),
            ("void_reason", private(json!(voiding.reason))),
        ]);
    }
    facts.extend([
        ("game_id", json!(game.id)),
        ("kind", json!(game.kind)),
        ("ended_at", json!(game.state.ended_at().map(Timestamp))),
        ("player_id_1", private(json!(one.player_id()))),
        ("player_id_2", private(json!(two.player_id()))),
        ("bot_1", json!(one.bot())),
        ("bot_2", json!(two.bot())),
        ("rated", json!(game.rated)),
        ("forfeit", json!(game.forfeit)),
        ("result_only", json!(game.result_only)),
    ]);
    facts
}
