//! What a picture says. It has the same words as the pages.

use crate::game::{FinishReason, Game, Kind, Occupant, State};
use crate::rules::{Outcome, Seat};
use crate::view::Audience;
use crate::words::Language;
use unicode_width::UnicodeWidthChar;

/// Hangul's fillers and the blank of Braille count as letters, and show nothing.
const BLANK_LETTERS: [char; 5] = ['\u{115F}', '\u{1160}', '\u{3164}', '\u{FFA0}', '\u{2800}'];

pub fn name(language: &Language, game: &Game, seat: Seat, audience: Audience) -> String {
    let place = game.place(seat);
    let is_seen =
        |it: char| !it.is_whitespace() && it.width() != Some(0) && !BLANK_LETTERS.contains(&it);
    match (place.name.as_ref().filter(|it| it.as_str().contains(is_seen)), &place.occupant) {
        (Some(name), _) => name.as_str().to_owned(),
        // A history often has no names.
        (None, Occupant::Player(id))
            if game.kind == Kind::Imported && audience != Audience::Outsider =>
        {
            id.as_str().to_owned()
        }
        (None, Occupant::Bot(level)) => language.say(level.into(), &[]),
        (None, Occupant::Erased) => language.say("erased", &[]),
        (None, _) if place.is_open_to_anyone() => language.say("openSeat", &[]),
        (None, _) => language.say("player", &[("seat", &language.digits(seat.index() + 1))]),
    }
}

/// A Persian zero is only a dot, so a score of none has a word of its own.
pub fn score(language: &Language, boxes: usize) -> String {
    if boxes == 0 { language.say("zeroScore", &[]) } else { language.digits(boxes) }
}

/// How the game stands after `ply` moves.
pub fn status(language: &Language, game: &Game, ply: usize, names: &[String; 2]) -> String {
    let about = |key, seat: Seat| {
        language
            .say(key, &[("name", &names[seat.index()]), ("loser", &names[seat.other().index()])])
    };
    let key = match game.state {
        _ if ply < usize::from(game.ply()) => {
            return language.say(
                "counter",
                &[("ply", &language.digits(ply)), ("total", &language.digits(game.ply().into()))],
            );
        }
        _ if game.voiding.is_some() => "voided",
        State::Waiting { .. } => "waiting",
        State::Active { .. } => return about("toMove", game.position.mover()),
        State::Aborted { .. } => "aborted",
        // Format 2 guessed the reason of a game with only a result.
        State::Finished { outcome, reason, .. } => {
            match (outcome, if game.result_only { FinishReason::Completed } else { reason }) {
                (Outcome::Win(seat), FinishReason::Resignation) => {
                    return about("resignation", seat);
                }
                (Outcome::Win(seat), FinishReason::Timeout) => return about("timeout", seat),
                (Outcome::Win(seat), _) => return about("completed", seat),
                (Outcome::Draw, FinishReason::Agreement) => "agreement",
                (Outcome::Draw, FinishReason::Timeout) => "drawnOnTime",
                (Outcome::Draw, _) => "drawn",
            }
        }
    };
    language.say(key, &[])
}
