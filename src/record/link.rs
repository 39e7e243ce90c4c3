//! What a record says of its players, for importing a service's own history.

use super::{Result, bad};
use crate::bot::Level;
use crate::game::{Ending, Link, Occupant, PlayerId};
use crate::rules::Seat;

const MAX_ID_BYTES: usize = 1024;

#[derive(Default)]
pub struct ClaimedLink {
    pub record_id: Option<String>,
    pub players: [Option<PlayerId>; 2],
    pub bots: [Option<Level>; 2],
    pub has_erased_player: bool,
    pub rated: bool,
    /// Whether a record with no move says that there was none, as a dotbox's own replay does.
    pub has_all_moves: bool,
}

impl ClaimedLink {
    pub fn judge(self, ending: Option<Ending>) -> Result<Link> {
        // A rated search that found nobody was aborted with one player.
        let was_aborted = matches!(ending, Some(Ending::Aborted(_)));
        let record_id = self.record_id.map(|id| id.trim().to_owned());
        let record_id =
            record_id.ok_or_else(|| bad("game_id", "is missing, and linking players needs it"))?;
        if record_id.len() > MAX_ID_BYTES {
            return Err(bad("game_id", format!("must have at most {MAX_ID_BYTES} bytes")));
        }
        let [one, two] = &self.players;
        if one.is_some() && one == two {
            return Err(bad("player_id", "one player cannot hold both seats"));
        }
        // With no opponent left to rate it against, an erased player's game comes unrated.
        let rated = self.rated && one.is_some() && two.is_some();
        if self.rated && !rated && !was_aborted && !self.has_erased_player {
            return Err(bad("rated", "a rated game needs the player_id of both seats"));
        }
        let occupants =
            Seat::BOTH.map(|seat| match (&self.players[seat.index()], self.bots[seat.index()]) {
                // No bot plays on in an imported game.
                (None, Some(level)) if ending.is_some() => Occupant::Bot(level),
                (player, _) => player.clone().into(),
            });
        Ok(Link { record_id, occupants, rated })
    }
}
