//! Taking an open seat.

use super::{Context, Game, Name, PlayerId, Refusal, SeatEntry};
use crate::rules::Seat;

impl Game {
    /// Seats a player or a guest, in `wanted` if that is given, and returns the seat.
    pub(super) fn join(
        &mut self,
        wanted: Option<Seat>,
        player: Option<&PlayerId>,
        name: Option<&Name>,
        context: &Context,
    ) -> Result<Seat, Refusal> {
        let open: Vec<Seat> = Seat::BOTH
            .into_iter()
            .filter(|seat| self.place(*seat).open && wanted.is_none_or(|wanted| wanted == *seat))
            .collect();
        if open.is_empty() {
            return Err(Refusal::Full);
        }
        if !self.state.in_play() {
            return Err(self.not_active());
        }
        let seat = match player.and_then(|id| self.seat_of(id)) {
            Some(own) if open.contains(&own) => own,
            Some(_) => return Err(Refusal::AlreadySeated),
            None => {
                let free = open.into_iter().find(|seat| self.place(*seat).is_open_to_anyone());
                free.ok_or(Refusal::Reserved)?
            }
        };
        if self.rated && player.is_none() {
            return Err(Refusal::GuestInRatedGame);
        }
        let place = &mut self.seats[seat.index()];
        // A name that was waiting for anyone must not become a player's own.
        let placeholder =
            place.name.take().filter(|_| player.is_none() || place.entry == SeatEntry::Invited);
        place.occupant = player.cloned().into();
        place.name = name.cloned().or(placeholder);
        place.open = false;
        self.start_if_full(context);
        Ok(seat)
    }

    pub(super) fn has_joined(&self, player: &PlayerId) -> bool {
        self.seat_of(player).is_some_and(|seat| self.place(seat).was_joined())
    }
}
