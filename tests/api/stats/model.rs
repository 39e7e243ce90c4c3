//! Every statistic, computed from the games in the plainest way.

use crate::support::*;
use chrono::{DateTime, Utc};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// An ended game as the API showed it, with its day and its first edge.
#[derive(Clone)]
pub struct Ended {
    pub game: Value,
    pub day: String,
    /// The API shows only milliseconds.
    pub exact_end: DateTime<Utc>,
    pub opening: Value,
}

impl Ended {
    pub fn passes(&self, query: &str) -> bool {
        query.split('&').filter_map(|pair| pair.split_once('=')).all(|(name, value)| match name {
            "since" => self.day.as_str() >= value,
            "until" => self.day.as_str() < value,
            "kind" => self.game["kind"] == value,
            "rated" => self.game["rated"] == (value == "true"),
            side => self.game["board"][side] == value.parse::<u8>().unwrap(),
        })
    }

    pub fn finished(&self) -> bool {
        self.game["status"] == "finished"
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
            "finished": finished.len(), "aborted": games.len() - finished.len(), "decisive": decisive,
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

/// Each player's rated games with the rating after each, by the formula of docs/statistics.md.
pub fn ratings(in_order: &[Ended]) -> HashMap<&str, Vec<(&Ended, Glicko2Rating)>> {
    let mut history: HashMap<&str, Vec<(&Ended, Glicko2Rating)>> = HashMap::new();
    for ended in in_order.iter().filter(|it| it.game["rated"] == true) {
        let Some(players) = ended.players() else { continue };
        let [one, two] = players.map(|player| match history.get(player).and_then(|it| it.last()) {
            Some(last) => aged(last, ended.exact_end),
            None => Glicko2Rating::new(),
        });
        let outcome = [Outcomes::WIN, Outcomes::LOSS, Outcomes::DRAW][ended.winner().unwrap_or(2)];
        let after: [_; 2] = glicko2(&one, &two, &outcome, &Glicko2Config::new()).into();
        for (player, rating) in players.into_iter().zip(after) {
            history.entry(player).or_default().push((ended, rating));
        }
    }
    history
}

pub fn aged((game, rating): &(&Ended, Glicko2Rating), now: DateTime<Utc>) -> Glicko2Rating {
    let days = (now - game.exact_end).num_days().max(0) as f64;
    let deviation =
        (rating.deviation.powi(2) + (173.7178 * rating.volatility).powi(2) * days / 5.0).sqrt();
    Glicko2Rating { deviation: deviation.min(350.0), ..*rating }
}

pub fn shown(rating: &Glicko2Rating) -> Value {
    let rounded = |number: f64| (number * 100.0).round() / 100.0;
    json!({"value": rounded(rating.rating), "deviation": rounded(rating.deviation), "provisional": rating.deviation >= 110.0})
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
