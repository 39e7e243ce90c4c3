//! Entering a tournament. Every entry needs the tournament's lock, so simultaneous entries are served in batches.

use super::Tournaments;
use crate::game::{PlayerId, TournamentId};
use crate::service::auth::{Caller, Right};
use crate::service::queues::Desk;
use crate::service::writer::SeatCheck;
use crate::service::{Error, Result};
use crate::store::audit_log::Act;
use crate::store::auth::tokens::Permission;
use crate::store::tournaments::{self, Lock, entrants};
use crate::store::{Store, players};
use crate::tournament::{Application, Status};

pub struct EntryDesk(pub Store);

pub struct EntryRequest {
    caller: Caller,
    player: PlayerId,
    application: Application,
}

impl Tournaments {
    pub async fn enter(
        &self,
        caller: &Caller,
        id: TournamentId,
        player: PlayerId,
        check_in: bool,
        seed: Option<u32>,
    ) -> Result<()> {
        may_act_for(caller, &player)?;
        caller.needs(Right::Organise, seed.is_some(), "seed: only the organiser may set it")?;
        let application =
            Application { is_by_organiser: caller.has(Right::Organise), check_in, seed };
        self.entries.submit(&id, EntryRequest { caller: caller.clone(), player, application }).await
    }
}

pub(super) fn may_act_for(caller: &Caller, player: &PlayerId) -> Result<()> {
    caller.acting_player(Some(player.clone()))?;
    caller.may(Permission::Tournaments)
}

impl Desk for EntryDesk {
    type Key = TournamentId;
    type Request = EntryRequest;
    type Answer = ();

    fn player(request: &EntryRequest) -> &PlayerId {
        &request.player
    }

    async fn serve(
        &self,
        &id: &TournamentId,
        requests: &[EntryRequest],
    ) -> Result<Vec<Result<()>>> {
        let mut transaction = self.0.begin().await?;
        let (mut tournament, now) = tournaments::lock(&mut transaction, id, Lock::Entries)
            .await?
            .ok_or(Error::NO_TOURNAMENT)?;
        let ids: Vec<_> = requests.iter().map(|it| &it.player).collect();
        let found = players::lock_known(&mut transaction, &ids).await?;
        let keys: Vec<_> = found.iter().flatten().map(|it| it.key).collect();
        let mut known = entrants::look_up(&mut transaction, id, &keys).await?.into_iter();
        let check =
            SeatCheck::read(&mut transaction, requests.iter().map(|it| &it.caller), 0).await?;

        let most = tournament.terms.max_players;
        let mut taken = tournament.players as usize;
        // `players` may count withdrawn entrants, who hold no place, so near the limit the active ones are counted.
        if taken + requests.len() > most as usize {
            taken = entrants::count_active(&mut transaction, id, most).await?;
        }
        let (mut outcomes, mut changed) = (Vec::new(), Vec::new());
        for (request, player) in requests.iter().zip(&found) {
            let before = player.as_ref().and_then(|_| known.next()).unwrap_or_default();
            let decided = check.check_token(&request.caller).and_then(|_| {
                if player.as_ref().is_some_and(|it| it.is_suspended) {
                    return Err(Error::Suspended);
                }
                let after = tournament.enter(
                    before.entrant,
                    before.was_removed,
                    request.application,
                    now,
                )?;
                let takes_place = before.entrant.is_none_or(|it| !it.is_active());
                if takes_place && taken >= most as usize {
                    return Err(Error::TournamentFull(most));
                }
                taken += usize::from(takes_place);
                Ok(after)
            });
            if let Ok(after) = decided
                && before.entrant != Some(after)
            {
                tournament.players += u32::from(before.entrant.is_none());
                let key = match player {
                    Some(player) => player.key,
                    None => players::register(&mut transaction, &request.player, None).await?.key,
                };
                if tournament.status != Status::Open {
                    request
                        .caller
                        .record(&mut transaction, &Act::Enter.in_tournament(id, Some(key)))
                        .await?;
                }
                changed.push((key, after));
            }
            outcomes.push(decided.map(drop));
        }
        if !changed.is_empty() {
            let is_seeded = tournament.status == Status::Running && !tournament.is_arena();
            entrants::put(&mut transaction, id, &changed, is_seeded).await?;
            tournaments::update(&mut transaction, &mut tournament).await?;
        }
        transaction.commit().await?;
        Ok(outcomes)
    }
}
