//! A seeded model test: requests by both seats, repeated and delayed, break no invariant.

use super::*;
use crate::bot::Level;
use crate::rules::{Outcome, Size};
use chrono::TimeDelta;
use rand::prelude::*;
use std::collections::{BTreeSet, HashSet};

struct Request {
    action: Action,
    version: Option<i64>,
}

fn player(id: &str) -> PlayerId {
    PlayerId::try_from(id.to_owned()).unwrap()
}

const TIMEOUTS: Timeouts = Timeouts { idle: TimeDelta::seconds(9), waiting: TimeDelta::seconds(9) };

fn context(rng: &mut StdRng) -> Context {
    Context {
        now: Time::from_timestamp_secs(1_800_000_000).unwrap(),
        clocks_stopped_at: None,
        fair_play: rng.random(),
        random: rng.random(),
        timeouts: TIMEOUTS,
    }
}

fn random_game(rng: &mut StdRng, context: &Context) -> Game {
    let second = [
        Place::taken(Some(player("b")), None),
        Place::waiting_for(Some(player("b")), None),
        Place::waiting_for(None, None),
        Place { occupant: Occupant::Bot(Level::Easy), ..Place::taken(None, None) },
    ];
    let second = second.choose(rng).unwrap().clone();
    let clocks =
        [None, Clock::new(Some(5), None, None).ok(), Clock::new(None, Some(8), Some(1)).ok()];
    let setup = Setup {
        first_move_seconds: None,
        size: Size::new(rng.random_range(1..=2), rng.random_range(1..=2)).unwrap(),
        rated: second.bot().is_none() && rng.random(),
        seats: [Place::taken(Some(player("a")), None), second],
        first_seat: None,
        matchmade: false,
        pool: None,
        rating_range: None,
        listed: false,
        tournament: None,
        by_token: false,
        strict: rng.random_bool(0.2),
        visibility: Visibility::Private,
        clock: *clocks.choose(rng).unwrap(),
        metadata: Metadata::default(),
    };
    Game::new(setup, context)
}

fn random_request(rng: &mut StdRng, game: &Game) -> Request {
    let seat = *Seat::BOTH.choose(rng).unwrap();
    let draws = [DrawAction::Offer, DrawAction::Accept, DrawAction::Decline];
    let edge = game.position.size().edges().choose(rng).unwrap();
    let a_move = Action::Turn { seat, edges: vec![edge], ply: Some(i64::from(game.ply()) + 1) };
    let action = match rng.random_range(0..100) {
        // A bot only moves.
        _ if game.place(seat).bot().is_some() => a_move,
        0 => Action::Resign(seat),
        1 => Action::Abort(Some(seat).filter(|_| rng.random_bool(0.8))),
        2..8 => Action::Draw(seat, *draws.choose(rng).unwrap()),
        8..14 => Action::Rematch(Some(seat), RematchAction::Offer),
        14..16 => Action::Rematch(Some(seat), RematchAction::Decline),
        16..30 => {
            let player = [Some("a"), Some("b"), Some("c"), None].choose(rng).unwrap().map(player);
            Action::Join { seat: None, player, name: None }
        }
        30..33 => Action::Share(*[Visibility::Private, Visibility::Public].choose(rng).unwrap()),
        33 => Action::Renew,
        34 if rng.random_bool(0.3) => Action::Abandon(seat),
        36 => Action::Void(None),
        37 => Action::Describe(serde_json::from_str(r#"{"table": "7"}"#).unwrap(), None),
        35 => Action::AddTime(seat, TimeDelta::seconds(2)),
        _ => a_move,
    };
    Request { action, version: rng.random_bool(0.5).then_some(game.version) }
}

/// `action` is `None` for a deadline that has passed.
fn check_step(before: &Game, action: Option<&Action>, change: &Change, now: Time) {
    let after = &change.game;
    assert_eq!((after.rated, after.kind), (before.rated, before.kind));
    assert_eq!(after.kind == Kind::Bot, after.seats[1].bot().is_some());
    assert!(
        !after.rated || after.seats.iter().all(|place| place.open || place.player_id().is_some())
    );
    assert_eq!(change.is_ordinary_move(), change.played.len() == 1 && after.state.in_play());
    let replayed = MoveNotice::of(change).and_then(|notice| notice.replay(before, TIMEOUTS));
    assert_eq!(
        replayed.map(|it| (it.game, it.played)),
        change.is_ordinary_move().then(|| (after.clone(), change.played.clone()))
    );
    match action {
        None => assert_eq!(before.bot_on_turn(), None, "a bot is never overdue"),
        Some(&Action::Share(visibility)) => {
            assert_ne!(visibility, before.visibility);
            assert_eq!(*after, Game { visibility, version: before.version + 1, ..before.clone() });
            return assert!(change.events.is_empty());
        }
        Some(Action::Describe(metadata, _)) => {
            return assert_eq!(
                *after,
                Game { metadata: metadata.clone(), version: before.version + 1, ..before.clone() }
            );
        }
        Some(Action::Void(_)) => {
            assert_eq!((before.state.status(), &before.voiding), (Status::Finished, &None));
            assert_eq!(
                *after,
                Game {
                    voiding: Some(Voiding { at: now, reason: None }),
                    version: after.version,
                    event_versions: EventVersions {
                        voided: Some(after.version),
                        ..before.event_versions
                    },
                    ..before.clone()
                }
            );
            return assert_eq!(change.events, [Event::Voided]);
        }
        Some(Action::Renew) => {
            assert_eq!(before.state.status(), Status::Waiting);
            assert_eq!(after.state, State::Waiting { deadline: now + Game::SEARCH_LIFE });
        }
        Some(Action::Abandon(_)) => assert!(!after.state.in_play()),
        Some(&Action::AddTime(seat, time)) => {
            let moved = after.state.deadline().unwrap() - before.state.deadline().unwrap();
            assert_eq!(moved, if before.turn() == Some(seat) { time } else { TimeDelta::zero() });
            assert_eq!(after.credited_ms - before.credited_ms, 2000);
        }
        Some(_) => {}
    }
    assert_eq!(after.visibility, before.visibility);
    assert_eq!(after.version, before.version + 1);
    assert_eq!(after.events_after(before.version), change.events);
    assert_eq!(after.ply(), before.ply() + change.played.len() as u16);
    let ended_now = before.state.in_play() && !after.state.in_play();
    assert_eq!(matches!(change.effect, Effect::Ended), ended_now);
    for played in &change.played {
        assert_eq!(Some(played.played.seat), before.turn());
        assert!(Some(now) < before.state.deadline() || before.bot_on_turn().is_some());
        assert_ne!(after.state.draw_offered_by(), Some(played.played.seat.other()));
    }
    for seat in Seat::BOTH {
        assert!(before.place(seat).open || before.place(seat) == after.place(seat));
    }
    assert_ne!(after.seats[0].player_id(), after.seats[1].player_id());
    assert!(after.remaining_ms.iter().all(|ms| *ms >= 0));

    let was_won = matches!(after.state, State::Finished { outcome: Outcome::Win(_), .. });
    assert_eq!(after.forfeit, was_won && after.ply() < 2);

    let any_open = after.seats.iter().any(|place| place.open);
    match after.state {
        State::Waiting { .. } => assert!(any_open && after.started_at.is_none()),
        State::Active { .. } => assert!(!any_open && after.position.edges_left() > 0),
        State::Finished { outcome, reason, .. } => match reason {
            FinishReason::Completed => assert_eq!(after.position.outcome(), Some(outcome)),
            FinishReason::Agreement => assert_eq!(outcome, Outcome::Draw),
            FinishReason::Timeout => {
                let (late, boxes) = (after.position.mover(), after.position.size().box_count());
                match action {
                    Some(Action::Abandon(seat)) => assert_eq!(outcome, Outcome::Win(seat.other())),
                    None if after.position.scores()[late.index()] * 2 >= boxes => {
                        assert_eq!(outcome, Outcome::Draw);
                    }
                    None => assert_eq!(outcome, Outcome::Win(late.other())),
                    Some(_) => assert!(!ended_now),
                }
                assert!(after.ply() >= 2 || after.strict);
            }
            FinishReason::Resignation => assert_ne!(outcome, Outcome::Draw),
        },
        State::Aborted { reason, by, .. } => {
            assert!(after.ply() < 2 || reason == AbortReason::Admin);
            assert_eq!(by.is_none(), matches!(reason, AbortReason::Admin | AbortReason::Expired));
            assert!(!after.strict || by.is_none());
        }
    }
    if let State::Finished { at, outcome, reason, rematch } = before.state {
        let State::Finished { rematch: next, .. } = after.state else { panic!("{after:?}") };
        assert_eq!(after.state, State::Finished { at, outcome, reason, rematch: next });
        assert!(!matches!(rematch, Rematch::Made(_)), "a second rematch");
    }
    assert_ne!(before.state.status(), Status::Aborted);
    if let Effect::Rematched(next) = &change.effect {
        assert!(before.state.rematch_offered_by().is_some() || before.kind == Kind::Bot);
        assert_eq!(
            (next.rated, next.kind, next.visibility),
            (before.rated, before.kind, before.visibility)
        );
        assert_eq!(
            (next.first_seat, next.rematch_of),
            (before.first_seat.other(), Some(before.id))
        );
    }
}

#[test]
fn repeated_and_delayed_requests_break_no_invariant() {
    let mut endings = BTreeSet::new();
    let mut actions = HashSet::new();
    for seed in 0..1500 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut context = context(&mut rng);
        let mut game = random_game(&mut rng, &context);
        let mut promised_no_deadline_before = None;
        let mut sent = Vec::new();
        let mut must_move = [false; 2];

        for _ in 0..120 {
            context.now += TimeDelta::milliseconds(rng.random_range(0..400));
            if let Some(ending) = game.overdue(context.now) {
                check_step(&game, None, &ending, context.now);
                game = ending.game;
            }
            sent.push(random_request(&mut rng, &game));
            let delayed = sent.choose(&mut rng).filter(|_| rng.random_bool(0.3));
            let Request { action, version } = delayed.or(sent.last()).unwrap();
            let Ok(Some(change)) = game.decide(action, *version, &context) else { continue };

            assert!(version.is_none_or(|version| version == game.version));
            check_step(&game, Some(action), &change, context.now);
            actions.insert(std::mem::discriminant(action));
            match *action {
                Action::Draw(seat, DrawAction::Decline) => must_move[seat.other().index()] = true,
                Action::Turn { seat, .. } => must_move[seat.index()] = false,
                Action::Draw(seat, DrawAction::Offer) if change.game.state.in_play() => {
                    assert!(!(context.fair_play && must_move[seat.index()]), "seed {seed}");
                }
                _ => {}
            }
            game = change.game;
            if game.turn().is_some() {
                assert!(game.state.deadline() >= promised_no_deadline_before, "seed {seed}");
                promised_no_deadline_before =
                    promised_no_deadline_before.max(game.earliest_deadline(context.now));
            }
            match (action, game.decide(action, *version, &context)) {
                (_, Ok(None)) => {}
                // A stored move or an idempotency key recognises these repeats.
                (Action::Turn { .. } | Action::Join { player: None, .. }, Err(_)) => {}
                (Action::AddTime(..), _)
                | (Action::Renew, Err(Refusal::VersionMismatch { .. })) => {}
                (Action::Renew, Ok(Some(again))) => assert_eq!(again.game.state, game.state),
                (_, again) => panic!("seed {seed}: {action:?} again gave {again:?}"),
            }
        }
        endings.extend(match game.state {
            State::Finished { reason, .. } => Some(<&str>::from(reason)),
            State::Aborted { reason, .. } => Some(reason.into()),
            _ => None,
        });
    }
    assert_eq!(actions.len(), 12, "the seeds must land every kind of action");
    assert_eq!(endings.len(), 9, "the seeds must reach every ending: {endings:?}");
}

#[test]
fn ids_sort_as_games_were_created_and_starters_vary() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut context = context(&mut rng);
    let mut games = Vec::new();
    for _ in 0..2000 {
        context.now += TimeDelta::microseconds(1);
        context.random = rng.random();
        games.push(random_game(&mut rng, &context));
    }
    assert!(games.is_sorted_by_key(|game| game.id));
    assert!(games.iter().all(|game| GameId::first_at(game.created_at) <= game.id));
    assert!(games.iter().all(|game| game.id.0.get_version_num() == 7));
    let first_seat_starts = games.iter().filter(|game| game.first_seat == Seat::One).count();
    assert!((900..1100).contains(&first_seat_starts));
}
