//! What takes both seats: a draw and a rematch.

use super::fair_play::REMATCH_OFFER_LIFE;
use super::{
    Context, DrawAction, Effect, FinishReason, Game, Occupant, Place, Refusal, Rematch,
    RematchAction, SeatEntry, Setup, State, Time,
};
use crate::rules::{Outcome, Seat};

impl Game {
    pub(super) fn answer_draw(
        &mut self,
        seat: Seat,
        action: DrawAction,
        context: &Context,
    ) -> Result<(), Refusal> {
        let State::Active { deadline, draw_offered_by } = self.state else {
            return Err(self.not_active());
        };
        let on_offer = draw_offered_by == Some(seat.other());
        (self.state, self.draw_declined_by) = match (action, on_offer) {
            // Offers that cross on the way are an agreement too.
            (DrawAction::Offer | DrawAction::Accept, true) => {
                (State::finished(context.now, Outcome::Draw, FinishReason::Agreement), None)
            }
            (DrawAction::Offer, false)
                if context.fair_play
                    && self.declined_at_edges[seat.index()] == Some(self.edges_by(seat)) =>
            {
                return Err(Refusal::DrawOfferTooSoon);
            }
            (DrawAction::Offer, false) => {
                (State::Active { deadline, draw_offered_by: Some(seat) }, None)
            }
            (DrawAction::Decline, true) => {
                self.declined_at_edges[seat.other().index()] = Some(self.edges_by(seat.other()));
                (State::Active { deadline, draw_offered_by: None }, Some(seat))
            }
            (DrawAction::Accept | DrawAction::Decline, false) => return Err(Refusal::NoDrawOffer),
        };
        Ok(())
    }

    fn edges_by(&self, seat: Seat) -> u16 {
        let edges = self.position.size().edges();
        edges.map(|edge| u16::from(self.position.drawn_by(edge) == Some(seat))).sum()
    }

    pub(super) fn has_answered_draw(&self, seat: Seat, action: DrawAction) -> bool {
        let agreed = matches!(self.state, State::Finished { reason: FinishReason::Agreement, .. });
        match action {
            DrawAction::Offer => agreed || self.state.draw_offered_by() == Some(seat),
            DrawAction::Accept => agreed,
            DrawAction::Decline => self.draw_declined_by == Some(seat),
        }
    }

    pub(super) fn answer_rematch(
        &mut self,
        by: Option<Seat>,
        action: RematchAction,
        context: &Context,
    ) -> Result<Effect, Refusal> {
        let State::Finished { at, outcome, reason, .. } = self.state else {
            return Err(Refusal::NotFinished);
        };
        if self.tournament.is_some() {
            return Err(Refusal::NoRematch);
        }
        let offerer = self.state.rematch_offered_by();
        let (rematch, effect) = match (action, by) {
            (RematchAction::Decline, Some(seat)) if offerer == Some(seat.other()) => {
                (Rematch::DeclinedBy(seat), Effect::RowOnly)
            }
            (RematchAction::Decline, _) => (Rematch::NotOffered, Effect::RowOnly),
            _ if self.seats.iter().any(|place| place.occupant == Occupant::Erased) => {
                return Err(Refusal::PlayerErased);
            }
            (RematchAction::Offer, Some(seat))
                if offerer.is_none() && self.place(seat.other()).bot().is_none() =>
            {
                let until = context.fair_play.then(|| context.now + REMATCH_OFFER_LIFE);
                (Rematch::OfferedBy(seat, until), Effect::RematchOffered)
            }
            (RematchAction::Offer, _) => {
                let next = self.next_game(context);
                (Rematch::Made(next.id), Effect::Rematched(Box::new(next)))
            }
        };
        self.state = State::Finished { at, outcome, reason, rematch };
        Ok(effect)
    }

    pub(super) fn has_answered_rematch(&self, by: Option<Seat>, action: RematchAction) -> bool {
        let State::Finished { rematch, .. } = self.state else { return false };
        match (rematch, action) {
            (Rematch::Made(_), _)
            | (Rematch::NotOffered | Rematch::DeclinedBy(_), RematchAction::Decline) => true,
            (Rematch::OfferedBy(offerer, _), RematchAction::Offer) => by == Some(offerer),
            _ => false,
        }
    }

    /// The game without its rematch offer, if that has lapsed.
    pub(super) fn after_lapse(&self, now: Time) -> Option<Self> {
        self.state.rematch_lapses_at().filter(|until| *until <= now)?;
        let State::Finished { at, outcome, reason, .. } = self.state else { return None };
        Some(Self { state: State::finished(at, outcome, reason), ..self.clone() })
    }

    /// The same settings and seats, with the other starter. The metadata stays behind, since an app may
    /// pay out by it.
    fn next_game(&self, context: &Context) -> Self {
        let seats = self.seats.clone().map(|place| Place { entry: SeatEntry::Placed, ..place });
        let setup = Setup {
            first_seat: Some(self.first_seat.other()),
            rated: self.rated,
            matchmade: self.matchmade,
            pool: self.pool.clone(),
            by_token: self.by_token,
            strict: self.strict,
            visibility: self.visibility,
            clock: self.clock,
            ..Setup::new(self.position.size(), seats)
        };
        Self { series: self.series, rematch_of: Some(self.id), ..Self::new(setup, context) }
    }
}
