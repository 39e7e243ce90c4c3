//! What a record must say to be counted in its players' figures.

use super::claims::Claims;
use super::text::listed;
use super::{Hints, Result, bad};
use crate::game::Ending;
use chrono::TimeDelta;

impl Claims {
    /// The fields that it has, and that count only when players are linked.
    pub(super) fn unlinked_fields(
        &self,
        hints: &Hints,
    ) -> impl Iterator<Item = &'static str> + use<> {
        let is_lost = !hints.link_players && !self.is_ours;
        let fields = [("player_id", self.players != [None, None]), ("rated", self.rated)];
        fields.into_iter().filter_map(move |(name, is_given)| (is_lost && is_given).then_some(name))
    }

    /// Refuses a record that does not say which game it is, who played it and when.
    pub(super) fn check_complete(&self, ignored: &[String]) -> Result<()> {
        let is_empty = |seat: usize| self.players[seat].is_none() && self.bots[seat].is_none();
        let is_misspelt_player = |name: &String| {
            let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
            ["player", "playerid"].iter().any(|it| letters.to_ascii_lowercase().ends_with(it))
        };
        let lacks_player = self.players == [None, None]
            || (0..2).any(is_empty) && ignored.iter().any(is_misspelt_player);
        let lacking = [
            ("game_id", self.record_id.is_none()),
            ("player_id (in a CSV, player_id_1 and player_id_2)", lacks_player && !self.is_ours),
            ("ended_at", self.ended_at.is_none() && !self.is_ours),
        ];
        let lacking: Vec<_> =
            lacking.into_iter().filter_map(|(name, lacks)| lacks.then_some(name)).collect();
        if lacking.is_empty() {
            return Ok(());
        }
        Err(bad(
            "the record",
            format!(
                "linking players needs its {}{}",
                lacking.join(" and its "),
                not_understood(ignored)
            ),
        ))
    }

    /// Returns whether the game is rated.
    pub(super) fn check_link(&self, ending: Option<Ending>, hints: &Hints) -> Result<bool> {
        if self.ended_at.is_some() && ending.is_none() {
            return Err(bad(
                "winner",
                "is missing, though the game has ended and its board is not full",
            ));
        }
        // A day allows for a time that is in another zone, and does not say so.
        if self
            .ended_at
            .zip(hints.now)
            .is_some_and(|(ended_at, now)| ended_at - now > TimeDelta::days(1))
        {
            return Err(bad("ended_at", "is in the future"));
        }
        let [one, two] = &self.players;
        if one.is_some() && one == two {
            return Err(bad("player_id", "one player cannot hold both seats"));
        }
        // A rated search that found nobody was aborted with one player. An erased player's game comes unrated,
        // with no opponent left to rate it against.
        let may_lack_one =
            matches!(ending, Some(Ending::Aborted(_))) || self.has_erased_player || self.is_ours;
        let rated = self.rated && one.is_some() && two.is_some();
        if self.rated && !rated && !may_lack_one {
            return Err(bad("rated", "a rated game needs the player_id of both seats"));
        }
        Ok(rated)
    }
}

/// The end of a message about something that a record lacks.
pub(super) fn not_understood(ignored: &[String]) -> String {
    if ignored.is_empty() {
        String::new()
    } else {
        format!("; these were not understood: {}", listed(ignored))
    }
}
