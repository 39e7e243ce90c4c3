use super::{Game, Occupant, Place, SeatEntry, Status};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use utoipa::ToSchema;

/// Something that an integrator's server can ask to be told of. `game.turn_changed` is sent
/// whenever `turn` takes a new seat, at the start too.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    EnumString,
    IntoStaticStr,
    strum::VariantNames,
)]
#[schema(as = EventType)]
pub enum Event {
    #[serde(rename = "game.invited")]
    #[strum(serialize = "game.invited")]
    Invited,
    #[serde(rename = "game.started")]
    #[strum(serialize = "game.started")]
    Started,
    #[serde(rename = "game.turn_changed")]
    #[strum(serialize = "game.turn_changed")]
    TurnChanged,
    #[serde(rename = "game.finished")]
    #[strum(serialize = "game.finished")]
    Finished,
    #[serde(rename = "game.aborted")]
    #[strum(serialize = "game.aborted")]
    Aborted,
    #[serde(rename = "game.rematch_offered")]
    #[strum(serialize = "game.rematch_offered")]
    RematchOffered,
    #[serde(rename = "game.voided")]
    #[strum(serialize = "game.voided")]
    Voided,
    #[serde(rename = "tournament.started")]
    #[strum(serialize = "tournament.started")]
    TournamentStarted,
    #[serde(rename = "tournament.round_started")]
    #[strum(serialize = "tournament.round_started")]
    TournamentRoundStarted,
    #[serde(rename = "tournament.finished")]
    #[strum(serialize = "tournament.finished")]
    TournamentFinished,
    #[serde(rename = "tournament.cancelled")]
    #[strum(serialize = "tournament.cancelled")]
    TournamentCancelled,
    #[serde(rename = "tournament.corrected")]
    #[strum(serialize = "tournament.corrected")]
    TournamentCorrected,
}

impl Event {
    /// Whether it closes a game or a tournament, and so is what an app pays on.
    pub const fn is_ending(self) -> bool {
        matches!(
            self,
            Self::Finished
                | Self::Aborted
                | Self::Voided
                | Self::TournamentFinished
                | Self::TournamentCancelled
        )
    }

    pub const fn is_of_tournament(self) -> bool {
        matches!(
            self,
            Self::TournamentStarted
                | Self::TournamentRoundStarted
                | Self::TournamentCorrected
                | Self::TournamentFinished
                | Self::TournamentCancelled
        )
    }
}

/// The version of a game at which each kind of event last happened. They are stored with it, so whoever
/// has had one version can tell from any later one what has happened since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventVersions {
    pub started: Option<i64>,
    pub turn_changed: Option<i64>,
    pub ended: Option<i64>,
    pub voided: Option<i64>,
    pub rematch_offered: Option<i64>,
}

impl Game {
    /// The events of the versions after this one, in order. Of each kind there is only the last.
    pub fn events_after(&self, version: i64) -> Vec<Event> {
        let at = self.event_versions;
        let is_aborted = self.state.status() == Status::Aborted;
        let mut events = vec![
            (self.is_invitation().then_some(1), Event::Invited),
            (at.started, Event::Started),
            (at.turn_changed, Event::TurnChanged),
            (at.ended, if is_aborted { Event::Aborted } else { Event::Finished }),
            (at.voided, Event::Voided),
            (at.rematch_offered, Event::RematchOffered),
        ];
        events.retain(|(at, _)| *at > Some(version));
        events.sort();
        events.into_iter().map(|(_, event)| event).collect()
    }

    /// Notes what has happened since `before`, or since there was no game, and returns that.
    pub(super) fn record_events(&mut self, before: Option<&Self>) -> Vec<Event> {
        let events = self.events_since(before);
        let at = &mut self.event_versions;
        for event in &events {
            let last = match event {
                Event::Started => &mut at.started,
                Event::TurnChanged => &mut at.turn_changed,
                Event::Finished | Event::Aborted => &mut at.ended,
                Event::Voided => &mut at.voided,
                Event::RematchOffered => &mut at.rematch_offered,
                _ => continue,
            };
            *last = Some(self.version);
        }
        events
    }

    fn events_since(&self, before: Option<&Self>) -> Vec<Event> {
        let became = |status| {
            self.state.status() == status && before.is_none_or(|it| it.state.status() != status)
        };
        let offerer = self.state.rematch_offered_by();
        [
            (Event::Invited, before.is_none() && self.is_invitation()),
            (Event::Started, became(Status::Active)),
            (
                Event::TurnChanged,
                self.turn().is_some() && self.turn() != before.and_then(Self::turn),
            ),
            (Event::Finished, became(Status::Finished)),
            (Event::Aborted, became(Status::Aborted)),
            (
                Event::Voided,
                self.voiding.is_some() && before.is_some_and(|it| it.voiding.is_none()),
            ),
            (
                Event::RematchOffered,
                offerer.is_some() && offerer != before.and_then(|it| it.state.rematch_offered_by()),
            ),
        ]
        .into_iter()
        .filter_map(|(event, happened)| happened.then_some(event))
        .collect()
    }

    /// Undoes the joins. A stored event keeps the game's row but not its seats, so this restores them for an
    /// invitation.
    pub fn before_anyone_joined(mut self) -> Self {
        for place in &mut self.seats {
            match place.entry {
                SeatEntry::Placed => {}
                SeatEntry::Invited => place.open = true,
                SeatEntry::Open => {
                    *place = Place {
                        occupant: Occupant::Guest,
                        name: None,
                        entry: SeatEntry::Open,
                        open: true,
                    }
                }
            }
        }
        self
    }
}
