//! What a caller may do to a game.

use super::caller::ONLY_ITSELF;
use super::{Caller, Right};
use crate::game::{
    Action, Game, Name, NewGame, Occupant, Place, PlayerId, RematchAction, SeatEntry,
};
use crate::rules::{Seat, Size};
use crate::service::{Error, Result};
use crate::store::auth::tokens::Permission;

const NO_NAMES: &str = "name: only the API key may set a name";
const RATED_BY_MATCHMAKING: &str = "rated: a token's rated games come from matchmaking";

impl Caller {
    /// The seat that the caller acts for: a token's own, or the one that the key names, if any.
    pub fn acting_seat(&self, game: &Game, named: Option<Seat>) -> Result<Option<Seat>> {
        self.audience(game)?;
        match self.own_seat(game) {
            _ if named.is_some_and(|seat| game.place(seat).bot().is_some()) => {
                Err(Error::Forbidden("seat: a bot plays it, and nobody may act for a bot"))
            }
            _ if self.has(Right::ActForAnyone) => Ok(named),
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
        let (seat, player) = match self.player_key() {
            _ if game.tournament.is_some() && self.audience(game).is_ok() => {
                return Err(Error::Forbidden("only its tournament seats this game's players"));
            }
            _ if self.has(Right::ActForAnyone) => (seat, player),
            _ if name.is_some() => return Err(Error::Forbidden(NO_NAMES)),
            Some(_) if was_open => {
                if self.own_seat(game).is_none() {
                    self.may(Permission::CreateGames)?;
                }
                (seat, self.acting_player(player)?)
            }
            Some(_) => (self.acting_seat(game, seat)?, self.acting_player(player)?),
            None => {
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

    pub fn may_share(&self, game: &Game) -> Result<()> {
        let invited_only = self.acting_seat(game, None)?.is_some_and(|seat| game.place(seat).open);
        self.needs(Right::ActForAnyone, invited_only, "join the game before you share it")
    }

    pub fn may_create(&self, new: &NewGame) -> Result<()> {
        self.may(Permission::CreateGames)?;
        let own = self.acting_player(None)?;
        let is_own = |place: &Place| !place.open && place.player_id() == own.as_ref();
        let [one, two] = &new.seats;
        let is_unclaimed = |place: &Place| place.open || place.bot().is_some();
        self.needs(
            Right::ActForAnyone,
            !(is_own(one) && is_unclaimed(two) || is_own(two) && is_unclaimed(one)),
            "seats: a token seats its own player_id against an open seat, an invitation or a bot",
        )?;
        self.needs(Right::SetTerms, one.name.is_some() || two.name.is_some(), NO_NAMES)?;
        self.needs(
            Right::SetTerms,
            new.first_seat.is_some(),
            "first_seat: only the API key may choose the starter",
        )?;
        self.needs(
            Right::SetTerms,
            new.metadata.is_some(),
            "metadata: only the API key may set it",
        )?;
        self.needs(Right::SetTerms, new.strict, "strict: only the API key may set it")?;
        self.needs(Right::SetTerms, new.rated, RATED_BY_MATCHMAKING)
    }

    pub fn may_rematch(&self, game: &Game, action: RematchAction) -> Result<()> {
        let is_offer = action == RematchAction::Offer;
        self.needs(
            Right::SetTerms,
            is_offer && game.strict,
            "only the API key may ask for a rematch of a strict game",
        )?;
        let rated = game.rated && is_offer;
        self.needs(Right::SetTerms, rated && !game.matchmade, RATED_BY_MATCHMAKING)?;
        self.may_be_rated(rated, game.position.size())
    }

    /// What an edge gives away is advice, which the players of a rated or strict game must not get from us.
    pub fn may_take_advice(&self, game: &Game) -> bool {
        self.has(Right::TakeAdvice) || !((game.rated || game.strict) && game.state.in_play())
    }

    pub fn may_analyse(&self, game: &Game) -> Result<()> {
        self.needs(
            Right::TakeAdvice,
            game.state.in_play(),
            "only the API key may analyse a game that is still in play",
        )
    }

    /// Small boards are solved, so players who could choose one could choose their results.
    pub fn may_be_rated(&self, rated: bool, size: Size) -> Result<()> {
        self.needs(
            Right::SetTerms,
            rated && size != Size::default(),
            "rated: a token's rated games use the 8x8 board",
        )
    }
}
