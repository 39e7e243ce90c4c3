use super::{Name, PlayerId};
use crate::bot::Level;
use strum::{EnumString, IntoStaticStr};

/// A seat of one game, and who is in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub occupant: Occupant,
    pub name: Option<Name>,
    pub entry: SeatEntry,
    /// Whether it still waits to be taken. The occupant is then who may take it.
    pub open: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// Someone with no id.
    Guest,
    Player(PlayerId),
    /// A player who has since been erased.
    Erased,
    Bot(Level),
}

/// How a seat is filled. It stays known afterwards, to tell a repeated join from a late one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum SeatEntry {
    /// By the game's creator.
    Placed,
    /// By whoever joins first.
    Open,
    /// By the invited player.
    Invited,
}

impl Place {
    pub fn taken(player: Option<PlayerId>, name: Option<Name>) -> Self {
        Self { occupant: player.into(), name, entry: SeatEntry::Placed, open: false }
    }

    /// A seat that waits for `invited`, or else for anyone.
    pub fn waiting_for(invited: Option<PlayerId>, name: Option<Name>) -> Self {
        let entry = if invited.is_some() { SeatEntry::Invited } else { SeatEntry::Open };
        Self { occupant: invited.into(), name, entry, open: true }
    }

    pub fn player_id(&self) -> Option<&PlayerId> {
        match &self.occupant {
            Occupant::Player(id) => Some(id),
            Occupant::Guest | Occupant::Erased | Occupant::Bot(_) => None,
        }
    }

    pub const fn bot(&self) -> Option<Level> {
        if let Occupant::Bot(level) = self.occupant { Some(level) } else { None }
    }

    pub fn was_joined(&self) -> bool {
        !self.open && self.entry != SeatEntry::Placed
    }

    pub fn is_open_to_anyone(&self) -> bool {
        self.open && self.entry == SeatEntry::Open
    }
}

impl From<Option<PlayerId>> for Occupant {
    fn from(player: Option<PlayerId>) -> Self {
        player.map_or(Self::Guest, Self::Player)
    }
}
