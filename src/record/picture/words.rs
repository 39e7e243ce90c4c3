//! What a picture says, in English and Persian.

use crate::bot::Level;
use crate::game::{FinishReason, Game, Kind, Occupant, State};
use crate::rules::{Outcome, Seat};
use crate::view::Audience;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    English,
    Persian,
}

impl Language {
    /// Fills each `{}` of the sentence in turn.
    fn say(self, [english, persian]: [&str; 2], values: &[&str]) -> String {
        let sentence = if self == Self::Persian { persian } else { english };
        sentence
            .split("{}")
            .zip(values.iter().copied().chain([""]))
            .flat_map(<[&str; 2]>::from)
            .collect()
    }

    pub(super) fn digits(self, number: impl Into<usize>) -> String {
        let persian = |digit: char| char::from_u32(u32::from('۰') + digit.to_digit(10)?);
        let latin = number.into().to_string();
        if self == Self::Persian { latin.chars().filter_map(persian).collect() } else { latin }
    }

    pub(super) fn title(self, names: &[String; 2], [one, two]: &[String; 2]) -> String {
        self.say(
            ["Dots and Boxes: {} {}, {} {}", "نقطه و مربع: {} {}، {} {}"],
            &[&names[0], one, &names[1], two],
        )
    }

    pub(super) fn result_only(self) -> String {
        self.say(["Only the result of this game is known", "فقط نتیجهٔ این بازی ثبت شده است"], &[])
    }

    pub(super) fn name(self, game: &Game, seat: Seat, audience: Audience) -> String {
        let place = game.place(seat);
        let sentence = match (&place.name, &place.occupant) {
            (Some(name), _) => return name.as_str().to_owned(),
            // A history often has no names.
            (None, Occupant::Player(id))
                if game.kind == Kind::Imported && audience != Audience::Outsider =>
            {
                return id.as_str().to_owned();
            }
            (None, Occupant::Bot(Level::Easy)) => ["Bot (easy)", "ربات آسان"],
            (None, Occupant::Bot(Level::Medium)) => ["Bot (medium)", "ربات متوسط"],
            (None, Occupant::Bot(Level::Hard)) => ["Bot (hard)", "ربات سخت"],
            (None, Occupant::Bot(Level::Expert)) => ["Bot (expert)", "ربات استاد"],
            (None, Occupant::Erased) => ["Deleted player", "بازیکن حذف‌شده"],
            (None, _) if place.is_open_to_anyone() => ["Open seat", "جای خالی"],
            (None, _) => {
                return self.say(["Player {}", "بازیکن {}"], &[&self.digits(u8::from(seat))]);
            }
        };
        self.say(sentence, &[])
    }

    /// How the game stands after `ply` moves.
    pub(super) fn status(self, game: &Game, ply: usize, names: &[String; 2]) -> String {
        let about = |sentence, seat: Seat| self.say(sentence, &[&names[seat.index()]]);
        match game.state {
            _ if ply < usize::from(game.ply()) => self.say(
                ["Move {} of {}", "حرکت {} از {}"],
                &[&self.digits(ply), &self.digits(game.ply())],
            ),
            _ if game.voiding.is_some() => self.say(["Voided", "باطل شد"], &[]),
            State::Waiting { .. } => self.say(["Waiting for a player", "در انتظار بازیکن"], &[]),
            State::Active { .. } => about(["{} to move", "نوبت {}"], game.position.mover()),
            State::Aborted { .. } => self.say(["Aborted", "بازی لغو شد"], &[]),
            // An earlier release guessed the reason of a game with only a result.
            State::Finished { outcome, reason, .. } => {
                match (outcome, if game.result_only { FinishReason::Completed } else { reason }) {
                    (Outcome::Win(seat), FinishReason::Resignation) => {
                        about(["{} won by resignation", "{} با تسلیم حریف برنده شد"], seat)
                    }
                    (Outcome::Win(seat), FinishReason::Timeout) => {
                        about(["{} won on time", "{} با پایان وقت حریف برنده شد"], seat)
                    }
                    (Outcome::Win(seat), _) => about(["{} won", "{} برنده شد"], seat),
                    (Outcome::Draw, FinishReason::Agreement) => {
                        self.say(["Drawn by agreement", "تساوی با توافق"], &[])
                    }
                    (Outcome::Draw, FinishReason::Timeout) => {
                        self.say(["Drawn on time", "تساوی با پایان وقت"], &[])
                    }
                    (Outcome::Draw, _) => self.say(["Drawn", "مساوی"], &[]),
                }
            }
        }
    }
}
