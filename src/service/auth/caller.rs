//! What a caller whom a route has let in may see and do.

use crate::game::{
    Action, Game, Name, NewGame, Occupant, Place, PlayerId, RematchAction, SeatEntry, Status,
    Visibility,
};
use crate::rules::{Seat, Size};
use crate::service::{Error, Result};
use crate::store::auth::tokens::{Grant, Permission};
use crate::store::players::PlayerKey;
use crate::view::{Audience, GameView};

const ONLY_ITSELF: &str = "player_id: a token acts only as its own player";
const NO_NAMES: &str = "name: only the API key may set a name";
const RATED_BY_MATCHMAKING: &str = "rated: a token's rated games come from matchmaking";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caller {
    /// The integrator's server, which may do everything.
    Key,
    /// A dashboard or an analyst, who may read what the API key may.
    ReadKey,
    Token(Grant),
    Anonymous,
}

/// A game, and how much of it the caller may see.
pub struct VisibleGame {
    pub game: Game,
    pub audience: Audience,
}

impl VisibleGame {
    pub fn view(&self) -> GameView<'_> {
        GameView::new(&self.game, self.audience)
    }
}

impl Caller {
    /// How the caller sees a game. One that they may not see does not exist for them.
    pub fn audience(&self, game: &Game) -> Result<Audience> {
        let may_watch = match self {
            Self::Token(Grant::Game { id, .. }) => *id == game.id,
            Self::Token(Grant::Player { .. }) => {
                let joinable = game.seats.iter().any(Place::is_open_to_anyone) && !game.matchmade;
                joinable && game.state.status() == Status::Waiting
            }
            Self::Key | Self::ReadKey | Self::Anonymous => false,
        };
        if matches!(self, Self::Key | Self::ReadKey) || self.own_seat(game).is_some() {
            Ok(self.own_audience())
        } else if may_watch || game.visibility == Visibility::Public {
            Ok(Audience::Outsider)
        } else {
            Err(Error::GameNotFound)
        }
    }

    /// How the caller sees what is theirs: for a key, that is everything.
    pub const fn own_audience(&self) -> Audience {
        if matches!(self, Self::Key | Self::ReadKey) { Audience::Owner } else { Audience::Insider }
    }

    /// For a game that the caller has just been allowed to act on.
    pub const fn see_own(&self, game: Game) -> VisibleGame {
        VisibleGame { game, audience: self.own_audience() }
    }

    pub fn see(&self, game: Game) -> Result<VisibleGame> {
        Ok(VisibleGame { audience: self.audience(&game)?, game })
    }

    /// As [`Self::see`], for a caller who may be an entrant of the game's tournament, and so may watch it.
    pub fn see_as(&self, game: Game, is_entrant: bool) -> Result<VisibleGame> {
        match self.audience(&game) {
            // A search stays hidden, or an entrant could choose whom to meet.
            Err(_) if is_entrant && game.started_at.is_some() => {
                Ok(VisibleGame { game, audience: Audience::Outsider })
            }
            audience => Ok(VisibleGame { audience: audience?, game }),
        }
    }

    /// The seat that the caller acts for: a token's own, or the one that the key names, if any.
    pub fn acting_seat(&self, game: &Game, named: Option<Seat>) -> Result<Option<Seat>> {
        self.audience(game)?;
        match self.own_seat(game) {
            _ if named.is_some_and(|seat| game.place(seat).bot().is_some()) => {
                Err(Error::Forbidden("seat: a bot plays it, and nobody may act for a bot"))
            }
            _ if *self == Self::Key => Ok(named),
            None => Err(Error::Forbidden("this token holds no seat in the game")),
            Some(own) if named.is_some_and(|named| named != own) => {
                Err(Error::Forbidden("seat: a token acts only for its own seat"))
            }
            own => Ok(own),
        }
    }

    pub fn required_seat(&self, game: &Game, named: Option<Seat>) -> Result<Seat> {
        self.acting_seat(game, named)?
            .ok_or_else(|| Error::invalid("seat: required, as no token implies it"))
    }

    /// The player that the caller acts for: a token's own, or the one that the key names, if any.
    pub fn acting_player(&self, named: Option<PlayerId>) -> Result<Option<PlayerId>> {
        match self {
            Self::Key | Self::ReadKey => Ok(named),
            Self::Token(Grant::Player { id, .. }) if named.is_none_or(|named| named == *id) => {
                Ok(Some(id.clone()))
            }
            _ => Err(Error::Forbidden(ONLY_ITSELF)),
        }
    }

    pub fn join(
        &self,
        game: &Game,
        seat: Option<Seat>,
        player: Option<PlayerId>,
        name: Option<Name>,
    ) -> Result<Action> {
        // Whoever loses the race for an open seat must hear that it is taken, although they may no
        // longer see the game.
        let was_open =
            game.seats.iter().any(|place| place.entry == SeatEntry::Open) && !game.matchmade;
        let (seat, player) = match self {
            _ if game.tournament.is_some() && self.audience(game).is_ok() => {
                return Err(Error::Forbidden("only its tournament seats this game's players"));
            }
            Self::Key => (seat, player),
            _ if name.is_some() => return Err(Error::Forbidden(NO_NAMES)),
            Self::Token(Grant::Player { .. }) if was_open => {
                if self.own_seat(game).is_none() {
                    self.may(Permission::CreateGames)?;
                }
                (seat, self.acting_player(player)?)
            }
            Self::Token(Grant::Player { .. }) => {
                (self.acting_seat(game, seat)?, self.acting_player(player)?)
            }
            _ => {
                let own = self.required_seat(game, seat)?;
                let place = game.place(own);
                let invited = place.player_id().filter(|_| place.entry != SeatEntry::Open).cloned();
                if player.is_some() && player != invited {
                    return Err(Error::Forbidden(ONLY_ITSELF));
                }
                (Some(own), invited)
            }
        };
        Ok(Action::Join { seat, player, name })
    }

    /// Whether the game has a seat that the caller could take.
    pub fn may_join(&self, game: &Game) -> bool {
        let has_seat = match self.own_seat(game) {
            Some(seat) => game.place(seat).open,
            None => game.seats.iter().any(Place::is_open_to_anyone),
        };
        game.state.in_play() && has_seat && self.join(game, None, None, None).is_ok()
    }

    /// Whether a guest has joined a token's seat, which tells their repeated join from a new one.
    pub fn has_joined_as_guest(&self, game: &Game) -> bool {
        let place = self.own_seat(game).map(|seat| game.place(seat));
        place.is_some_and(|place| place.was_joined() && place.occupant == Occupant::Guest)
    }

    pub fn may(&self, permission: Permission) -> Result<()> {
        let is_withheld =
            matches!(self, Self::Token(Grant::Player { allow, .. }) if !allow.has(permission));
        self.forbid_tokens(
            is_withheld,
            match permission {
                Permission::CreateGames => "this token's `allow` does not list create_games",
                Permission::Matchmaking => "this token's `allow` does not list matchmaking",
                Permission::Tournaments => "this token's `allow` does not list tournaments",
            },
        )
    }

    /// The player whose token this is, if it is a player's.
    pub const fn player_key(&self) -> Option<PlayerKey> {
        if let Self::Token(Grant::Player { key, .. }) = self { Some(*key) } else { None }
    }

    pub fn may_share(&self, game: &Game) -> Result<()> {
        let invited_only = self.acting_seat(game, None)?.is_some_and(|seat| game.place(seat).open);
        self.forbid_tokens(invited_only, "join the game before you share it")
    }

    pub fn may_create(&self, new: &NewGame) -> Result<()> {
        self.may(Permission::CreateGames)?;
        let own = self.acting_player(None)?;
        let is_own = |place: &Place| !place.open && place.player_id() == own.as_ref();
        let [one, two] = &new.seats;
        let is_unclaimed = |place: &Place| place.open || place.bot().is_some();
        self.forbid_tokens(
            !(is_own(one) && is_unclaimed(two) || is_own(two) && is_unclaimed(one)),
            "seats: a token seats its own player_id against an open seat, an invitation or a bot",
        )?;
        self.forbid_tokens(one.name.is_some() || two.name.is_some(), NO_NAMES)?;
        self.forbid_tokens(
            new.first_seat.is_some(),
            "first_seat: only the API key may choose the starter",
        )?;
        self.forbid_tokens(new.metadata.is_some(), "metadata: only the API key may set it")?;
        self.forbid_tokens(new.strict, "strict: only the API key may set it")?;
        self.forbid_tokens(new.rated, RATED_BY_MATCHMAKING)
    }

    pub fn may_rematch(&self, game: &Game, action: RematchAction) -> Result<()> {
        let is_offer = action == RematchAction::Offer;
        self.forbid_tokens(
            is_offer && game.strict,
            "only the API key may ask for a rematch of a strict game",
        )?;
        let rated = game.rated && is_offer;
        self.forbid_tokens(rated && !game.matchmade, RATED_BY_MATCHMAKING)?;
        self.may_be_rated(rated, game.position.size())
    }

    /// What an edge gives away is advice, which the players of a rated or strict game must not get from us.
    pub fn may_take_advice(&self, game: &Game) -> bool {
        *self == Self::Key || !((game.rated || game.strict) && game.state.in_play())
    }

    pub fn may_analyse(&self, game: &Game) -> Result<()> {
        self.forbid_tokens(
            game.state.in_play(),
            "only the API key may analyse a game that is still in play",
        )
    }

    /// Small boards are solved, so players who could choose one could choose their results.
    pub fn may_be_rated(&self, rated: bool, size: Size) -> Result<()> {
        self.forbid_tokens(
            rated && size != Size::default(),
            "rated: a token's rated games use the 8x8 board",
        )
    }

    pub fn forbid_tokens(&self, attempted: bool, rule: &'static str) -> Result<()> {
        if attempted && *self != Self::Key { Err(Error::Forbidden(rule)) } else { Ok(()) }
    }

    /// The seat that a token holds or is invited to.
    pub fn own_seat(&self, game: &Game) -> Option<Seat> {
        match self {
            Self::Token(Grant::Player { id, .. }) => game.seat_of(id),
            // It goes on into rematches, or a guest could agree to a game that they cannot play.
            Self::Token(Grant::Game { id, series, seat }) => {
                seat.filter(|_| *series == game.series && *id <= game.id)
            }
            Self::Key | Self::ReadKey | Self::Anonymous => None,
        }
    }
}
