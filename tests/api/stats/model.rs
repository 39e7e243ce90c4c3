//! Every statistic, computed from the games in the plainest way.

use crate::support::*;
use chrono::{DateTime, NaiveDate, TimeDelta, Utc, Weekday};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// An ended game as the API showed it, with its first edge and its place among the endings.
#[derive(Clone)]
pub struct Ended {
    pub game: Value,
    /// That of the database's time zone.
    pub offset: TimeDelta,
    /// The API shows only milliseconds.
    pub exact_end: DateTime<Utc>,
    pub opening: Value,
    /// Its number in the order of endings.
    pub number: i64,
    /// The number and the time of its voiding.
    pub voiding: Option<(i64, DateTime<Utc>)>,
}

impl Ended {
    pub fn day(&self) -> String {
        (self.exact_end + self.offset).date_naive().to_string()
    }

    pub fn passes(&self, query: &str) -> bool {
        self.passes_at(self.exact_end, query)
    }

    /// As if it had ended at `time`.
    pub fn passes_at(&self, time: DateTime<Utc>, query: &str) -> bool {
        let day = (time + self.offset).date_naive().to_string();
        query.split('&').filter_map(|pair| pair.split_once('=')).all(|(name, value)| match name {
            "since" => day.as_str() >= value,
            "until" => day.as_str() < value,
            "kind" => self.game["kind"] == value,
            "rated" => self.counts_as_rated() == (value == "true"),
            side => self.game["board"][side] == value.parse::<u8>().unwrap(),
        })
    }

    pub fn finished(&self) -> bool {
        self.game["status"] == "finished" && self.voiding.is_none()
    }

    /// A game that was given up before both seats had moved does not.
    fn counts_as_rated(&self) -> bool {
        let is_forfeit = self.winner().is_some() && self.game["ply"].as_u64() < Some(2);
        self.game["rated"] == true && !is_forfeit
    }

    fn winner(&self) -> Option<usize> {
        self.game["result"]["winner"].as_u64().map(|seat| seat as usize - 1)
    }

    fn starter(&self) -> usize {
        self.game["first_seat"].as_u64().unwrap() as usize - 1
    }

    fn score(&self, seat: usize) -> i64 {
        self.game["seats"][seat]["score"].as_i64().unwrap()
    }

    pub fn seat_of(&self, player: &str) -> Option<usize> {
        (0..2).find(|seat| self.finished() && self.game["seats"][seat]["player_id"] == player)
    }

    /// Both players, if two finished it.
    pub fn players(&self) -> Option<[&str; 2]> {
        let [one, two] = [0, 1]
            .map(|seat| self.game["seats"][seat]["player_id"].as_str().filter(|_| self.finished()));
        Some([one?, two?])
    }
}

fn ratio(part: i64, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

pub fn by_starter(games: &[&Ended]) -> Value {
    let finished = || games.iter().filter(|it| it.finished());
    let first = finished().filter(|it| it.winner() == Some(it.starter())).count();
    json!({
        "first_mover_wins": first,
        "second_mover_wins": finished().filter(|it| it.winner() == Some(1 - it.starter())).count(),
        "draws": finished().filter(|it| it.winner().is_none()).count(),
        "first_mover_win_rate": ratio(first as i64, finished().count()),
    })
}

pub fn overall(games: &[&Ended]) -> Value {
    let finished: Vec<_> = games.iter().filter(|it| it.finished()).collect();
    let decisive = finished.iter().filter(|it| it.winner().is_some()).count();
    let reasons = ["completed", "resignation", "timeout", "agreement"];
    let by_reason = reasons.map(|reason| {
        (reason, finished.iter().filter(|it| it.game["result"]["reason"] == reason).count())
    });
    merged(
        by_starter(games),
        json!({
            "finished": finished.len(), "aborted": games.iter().filter(|it| it.game["status"] == "aborted").count(),
            "aborted_by_reason": BTreeMap::from(["cancelled", "declined", "no_show", "expired", "admin"].map(|reason| {
                (reason, games.iter().filter(|it| it.game["abort_reason"] == reason).count())
            })),
            "voided": games.iter().filter(|it| it.voiding.is_some()).count(), "decisive": decisive,
            "draw_rate": ratio((finished.len() - decisive) as i64, finished.len()), "by_reason": BTreeMap::from(by_reason),
            "average_margin": ratio(finished.iter().map(|it| (it.score(0) - it.score(1)).abs()).sum(), finished.len()),
        }),
    )
}

pub fn tally<'a>(player: &str, games: impl IntoIterator<Item = &'a &'a Ended>) -> Value {
    let results: Vec<_> = games
        .into_iter()
        .filter_map(|it| it.seat_of(player).map(|seat| it.winner().map(|it| it == seat)))
        .collect();
    let count = |result| results.iter().filter(|it| **it == result).count();
    json!({"games": results.len(), "wins": count(Some(true)), "losses": count(Some(false)), "draws": count(None)})
}

pub fn bot(level: &str, games: &[&Ended]) -> Value {
    let own: Vec<_> =
        games.iter().filter(|it| it.finished() && it.game["seats"][1]["bot"] == level).collect();
    let count = |winner| own.iter().filter(|it| it.winner() == winner).count();
    json!({"bot": level, "games": own.len(), "wins": count(Some(1)), "losses": count(Some(0)), "draws": count(None)})
}

pub fn record(player: &str, games: &[&Ended], as_first: Option<bool>) -> Value {
    let counts = |game: &&Ended| {
        game.seat_of(player)
            .is_some_and(|seat| as_first.is_none_or(|first| first == (seat == game.starter())))
    };
    let own: Vec<&Ended> = games.iter().copied().filter(counts).collect();
    let boxes = |flip: usize| {
        own.iter().map(|it| it.score(it.seat_of(player).unwrap() ^ flip)).sum::<i64>()
    };
    let tally = tally(player, &own);
    let win_rate = ratio(tally["wins"].as_i64().unwrap(), own.len());
    merged(tally, json!({"win_rate": win_rate, "boxes_for": boxes(0), "boxes_against": boxes(1)}))
}

pub fn streaks(player: &str, in_order: &[Ended]) -> Value {
    let own = in_order.iter().filter(|it| it.players().is_some() && it.seat_of(player).is_some());
    let wins: Vec<bool> = own.map(|it| it.winner() == it.seat_of(player)).collect();
    let runs: Vec<usize> = wins.split(|won| !won).map(<[bool]>::len).collect();
    json!({"current_win_streak": runs.last(), "best_win_streak": runs.iter().max()})
}

/// A player's ended games, the last to end first.
pub fn by_ending<'a>(player: &str, games: impl IntoIterator<Item = &'a Ended>) -> Vec<&'a Ended> {
    let is_seated = |it: &&Ended| (0..2).any(|seat| it.game["seats"][seat]["player_id"] == player);
    let mut own: Vec<_> = games.into_iter().filter(is_seated).collect();
    own.sort_by_key(|it| std::cmp::Reverse((it.exact_end, text(&it.game["id"]))));
    own
}

pub fn form(player: &str, all: &[Ended]) -> Value {
    let result = |it: &Ended| {
        let seat = it.seat_of(player)?;
        Some(it.winner().map_or("draw", |winner| if winner == seat { "win" } else { "loss" }))
    };
    by_ending(player, all).into_iter().filter_map(result).take(10).collect()
}

/// The rows of `/v1/stats/players`, by days or else by weeks that begin on this day.
pub fn activity(players: &[&str], all: &[Ended], week: Option<Weekday>) -> Value {
    let mut periods: BTreeMap<NaiveDate, BTreeSet<&str>> = BTreeMap::new();
    for game in all {
        let day = (game.exact_end + game.offset).date_naive();
        for player in players.iter().filter(|it| game.seat_of(it).is_some()) {
            periods
                .entry(week.map_or(day, |start| day.week(start).first_day()))
                .or_default()
                .insert(player);
        }
    }
    let row = |(date, active): (&NaiveDate, &BTreeSet<&str>)| {
        let new = active
            .iter()
            .filter(|it| periods.range(..date).all(|(_, earlier)| !earlier.contains(*it)));
        let before = periods.get(&(*date - TimeDelta::days(if week.is_some() { 7 } else { 1 })));
        json!({"date": date, "active": active.len(), "new": new.count(), "retained": before.map_or(0, |it| it.intersection(active).count())})
    };
    periods.iter().map(row).collect()
}

/// A row of a player's rating history.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub game: &'a Ended,
    pub voided: bool,
    pub at: DateTime<Utc>,
    pub rating: Glicko2Rating,
    /// The opponent's last step before the game, and how it ended. A voiding has none.
    against: Option<(Option<Dated>, Outcomes)>,
}

type Dated = (Glicko2Rating, DateTime<Utc>);

fn rate(
    own: Option<Dated>,
    opponent: Option<Dated>,
    outcome: Outcomes,
    at: DateTime<Utc>,
) -> Dated {
    let [own, opponent] = [own, opponent]
        .map(|it| it.map(|(rating, since)| aged(rating, since, at)).unwrap_or_default());
    let mut after = glicko2(&own, &opponent, &outcome, &Glicko2Config::new()).0;
    if own.deviation < 110.0 {
        after.deviation = after.deviation.min(100.0);
    }
    let (rating, deviation) = (rounded(after.rating, 6), rounded(after.deviation, 6));
    (Glicko2Rating { rating, deviation, volatility: rounded(after.volatility, 9) }, at)
}

impl Step<'_> {
    /// The history keeps no volatility.
    fn as_stored(&self) -> Dated {
        (Glicko2Rating { volatility: 0.06, ..self.rating }, self.at)
    }
}

#[derive(Default)]
pub struct History<'a> {
    pub steps: Vec<Step<'a>>,
    /// The rating, and the time of the last rated game.
    current: Option<Dated>,
}

impl<'a> History<'a> {
    pub fn at(&self, now: DateTime<Utc>) -> Option<Glicko2Rating> {
        self.current.map(|(rating, since)| aged(rating, since, now))
    }

    fn void(&mut self, game: &'a Ended, at: DateTime<Utc>) {
        let is_voided =
            |step: &Step| step.game.voiding.is_some_and(|it| it.0 <= game.voiding.unwrap().0);
        let games: Vec<_> = self.steps.iter().filter(|step| !step.voided).collect();
        let first = games.iter().position(|step| is_voided(step)).unwrap();
        let later = games[first..].iter().filter(|step| !is_voided(step));
        self.current =
            later.fold(games[..first].last().map(|step| step.as_stored()), |own, step| {
                let (opponent, outcome) = step.against.unwrap();
                Some(rate(own, opponent, outcome, step.at))
            });
        self.steps.push(Step {
            game,
            voided: true,
            at,
            rating: self.at(at).unwrap_or_default(),
            against: None,
        });
    }
}

/// Each player's ratings, by the formulas of docs/statistics.md.
pub fn ratings(all: &[Ended]) -> HashMap<&str, History<'_>> {
    let rated = all.iter().filter(|it| it.counts_as_rated() && it.game["status"] == "finished");
    let mut events = BTreeMap::new();
    for ended in rated {
        events.insert(ended.number, (ended, None));
        events.extend(ended.voiding.map(|(number, at)| (number, (ended, Some(at)))));
    }
    let mut histories: HashMap<&str, History> = HashMap::new();
    for (game, voided_at) in events.into_values() {
        let players = [0, 1].map(|seat| text(&game.game["seats"][seat]["player_id"]));
        if let Some(at) = voided_at {
            players.iter().for_each(|player| histories.get_mut(player).unwrap().void(game, at));
            continue;
        }
        let at = game.exact_end;
        let before = players.map(|player| histories.entry(player).or_default().current);
        let stored = players.map(|player| histories[player].steps.last().map(Step::as_stored));
        for seat in 0..2 {
            let outcome = game.winner().map_or(Outcomes::DRAW, |it| {
                if it == seat { Outcomes::WIN } else { Outcomes::LOSS }
            });
            let (rating, at) = rate(before[seat], before[1 - seat], outcome, at);
            let history = histories.get_mut(players[seat]).unwrap();
            history.current = Some((rating, at));
            history.steps.push(Step {
                game,
                voided: false,
                at,
                rating,
                against: Some((stored[1 - seat], outcome)),
            });
        }
    }
    histories
}

fn aged(rating: Glicko2Rating, since: DateTime<Utc>, now: DateTime<Utc>) -> Glicko2Rating {
    let days = (now - since).num_days().max(0) as f64;
    let deviation =
        (rating.deviation.powi(2) + (173.7178 * rating.volatility).powi(2) * days / 5.0).sqrt();
    Glicko2Rating { deviation: deviation.min(350.0), ..rating }
}

fn rounded(number: f64, decimals: i32) -> f64 {
    (number * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

pub fn shown(rating: &Glicko2Rating) -> Value {
    json!({"value": rounded(rating.rating, 2), "deviation": rounded(rating.deviation, 2), "provisional": rating.deviation >= 110.0})
}

pub fn grouped<'a, K: Ord>(
    games: &[&'a Ended],
    key: impl Fn(&Ended) -> Option<K>,
) -> Vec<Vec<&'a Ended>> {
    let keys: BTreeSet<K> = games.iter().filter_map(|it| key(it)).collect();
    keys.iter()
        .map(|wanted| games.iter().copied().filter(|it| key(it).as_ref() == Some(wanted)).collect())
        .collect()
}
