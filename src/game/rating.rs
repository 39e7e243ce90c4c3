//! Glicko-2 ratings, updated after every rated game.

use super::Time;
use chrono::TimeDelta;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

const CONFIG: Glicko2Config = Glicko2Config { tau: 0.5, convergence_tolerance: 0.000_001 };
const NEWCOMER: Glicko2Rating =
    Glicko2Rating { rating: 1500.0, deviation: 350.0, volatility: 0.06 };
/// Rating points in one unit of Glicko-2's inner scale.
const SCALE: f64 = 173.7178;
/// Idle days that count as one rating period. A settled rating is provisional again in about a year.
const PERIOD_DAYS: f64 = 5.0;
const PROVISIONAL_DEVIATION: f64 = 110.0;

/// The highest deviation that a ranked player has after a game. It keeps them ranked for three idle months.
const MAX_RANKED_DEVIATION: f64 = 100.0;
/// As on Lichess. With no bound, two players who win in turn drive each other's ratings to infinity.
const MAX_VOLATILITY: f64 = 0.1;

/// Which rules rate a game. A recount must use those that applied when the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RatingRules {
    /// Glicko-2 with no bounds, in which a voiding gives the game's change back.
    Format2,
    Current,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingChange {
    pub before: f64,
    pub change: f64,
}

/// A game in a player's rating history.
pub struct RatedGame {
    /// The player's rating as the game left it.
    pub after: Rating,
    /// The opponent's before it.
    pub opponent: Option<Rating>,
    /// `None` in a draw.
    pub won: Option<bool>,
    pub is_voided: bool,
}

/// A rating as of a player's last rated game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub at: Time,
}

impl Rating {
    /// The rating after a game that ended `at`, from both players' ratings before it.
    pub(super) fn after(
        own: Option<Self>,
        opponent: Option<Self>,
        won: Option<bool>,
        at: Time,
        rules: RatingRules,
    ) -> Self {
        let outcome =
            won.map_or(Outcomes::DRAW, |won| if won { Outcomes::WIN } else { Outcomes::LOSS });
        let before = |rating: Option<Self>| {
            rating.map_or(NEWCOMER, |it| Glicko2Rating {
                rating: it.value,
                deviation: it.deviation_at(at),
                volatility: it.volatility,
            })
        };
        let mut new = glicko2_rating_period(&before(own), &[(before(opponent), outcome)], &CONFIG);
        if rules == RatingRules::Current {
            new.volatility = new.volatility.min(MAX_VOLATILITY);
            // Games against much weaker players tell so little that the deviation would grow.
            if !Self::is_provisional(before(own).deviation) {
                new.deviation = new.deviation.min(MAX_RANKED_DEVIATION);
            }
        }
        Self { value: new.rating, deviation: new.deviation, volatility: new.volatility, at }
            .rounded()
    }

    /// The rating as if the voided ones among the player's latest `games` had never been played. The others are rated
    /// again from the first of those on, against the ratings that the opponents had, so that nobody else moves.
    pub fn replayed(self, games: &[RatedGame]) -> Option<Self> {
        let Some(first) = games.iter().position(|game| game.is_voided) else { return Some(self) };
        let (kept, later) = games.split_at(first);
        let rate = |own, game: &RatedGame| {
            Some(Self::after(own, game.opponent, game.won, game.after.at, RatingRules::Current))
        };
        later.iter().filter(|game| !game.is_voided).fold(kept.last().map(|game| game.after), rate)
    }

    /// The rating with one game taken out by the rules of format 2. That game had changed the value by `change`, and
    /// the deviation from the first of `deviations` to the second.
    pub fn without(self, change: f64, deviations: [f64; 2]) -> Self {
        // Glicko adds up what each game tells as 1 / deviation², so that is what is taken back.
        let [before, after] = deviations.map(|deviation| deviation.powi(-2));
        let certainty = self.deviation.powi(-2) - (after - before).max(0.0);
        let deviation = certainty.max(NEWCOMER.deviation.powi(-2)).sqrt().recip();
        Self { value: self.value - change, deviation, ..self }.rounded()
    }

    /// What a player starts from.
    pub const fn newcomer(at: Time) -> Self {
        Self {
            value: NEWCOMER.rating,
            deviation: NEWCOMER.deviation,
            volatility: NEWCOMER.volatility,
            at,
        }
    }

    /// The last bits of `exp` and `ln` differ between machines, and a rebuild must not.
    fn rounded(self) -> Self {
        let rounded = |number: f64, steps: f64| (number * steps).round() / steps;
        Self {
            value: rounded(self.value, 1e6),
            deviation: rounded(self.deviation, 1e6),
            volatility: rounded(self.volatility, 1e9),
            at: self.at,
        }
    }

    /// The value that a player has, or starts from.
    pub fn value_of(rating: Option<Self>) -> f64 {
        rating.map_or(NEWCOMER.rating, |rating| rating.value)
    }

    pub fn is_provisional(deviation: f64) -> bool {
        deviation >= PROVISIONAL_DEVIATION
    }

    /// The deviation, grown by each whole day with no rated game.
    pub fn deviation_at(self, now: Time) -> f64 {
        let idle_days = (now - self.at).num_days().max(0) as f64;
        (self.deviation.powi(2) + idle_days * self.variance_a_day()).sqrt().min(NEWCOMER.deviation)
    }

    /// When idleness will make the rating provisional, unless it is so already.
    pub fn ranked_until(self) -> Option<Time> {
        const FAR_OFF_DAYS: f64 = 36_500.0;
        let days = (PROVISIONAL_DEVIATION.powi(2) - self.deviation.powi(2)) / self.variance_a_day();
        (days > 0.0).then(|| self.at + TimeDelta::days(days.ceil().min(FAR_OFF_DAYS) as i64))
    }

    fn variance_a_day(self) -> f64 {
        (self.volatility * SCALE).powi(2) / PERIOD_DAYS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(actual: f64, expected: f64, within: f64) {
        assert!((actual - expected).abs() <= within, "{actual} is not {expected}");
    }

    /// The players of the example in Glickman's "Example of the Glicko-2 system". The expected
    /// values follow its steps for a period of one game, worked out apart from this code.
    #[test]
    fn a_game_is_one_rating_period_of_glicko_2() {
        let rated = |value, deviation| {
            Some(Rating { value, deviation, volatility: 0.06, at: Time::UNIX_EPOCH })
        };
        for (opponent, outcome, idle_days, value, deviation) in [
            (rated(1400.0, 30.0), Some(true), 0, 1563.564, 175.403),
            (rated(1550.0, 100.0), Some(false), 0, 1426.686, 175.903),
            (rated(1700.0, 300.0), None, 0, 1528.738, 186.983),
            (rated(1400.0, 30.0), Some(true), 500, 1575.412, 194.249),
        ] {
            let at = Time::UNIX_EPOCH + TimeDelta::days(idle_days);
            let after =
                Rating::after(rated(1500.0, 200.0), opponent, outcome, at, RatingRules::Current);
            assert_near(after.value, value, 0.001);
            assert_near(after.deviation, deviation, 0.001);
            assert_eq!(after.at, at);
        }
    }

    #[test]
    fn a_first_game_moves_two_newcomers_by_162_points() {
        for (outcome, value) in [(Some(true), 1662.3), (Some(false), 1337.7), (None, 1500.0)] {
            let rating = Rating::after(None, None, outcome, Time::UNIX_EPOCH, RatingRules::Current);
            assert_near(rating.value, value, 0.05);
            assert_near(rating.deviation, 290.3, 0.05);
            assert_eq!(rating.ranked_until(), None);
        }
    }

    fn play(ratings: &mut [Option<Rating>], winner: usize, loser: usize) {
        let rate = |own: usize, other: usize, won| {
            Some(Rating::after(
                ratings[own],
                ratings[other],
                Some(won),
                Time::UNIX_EPOCH,
                RatingRules::Current,
            ))
        };
        (ratings[winner], ratings[loser]) = (rate(winner, loser, true), rate(loser, winner, false));
    }

    #[test]
    fn a_champion_who_keeps_beating_a_small_club_stays_ranked() {
        let mut ratings = [None; 7];
        (0..600).for_each(|game| play(&mut ratings, game % 7, (game % 7 + 1 + game / 7 % 6) % 7));
        for game in 0..2000 {
            play(&mut ratings, 0, 1 + game % 6);
            assert!(ratings[0].unwrap().ranked_until().is_some(), "unranked by win {game}");
        }
    }

    #[test]
    fn two_players_who_win_in_turn_stay_near_1500() {
        let mut ratings = [None; 2];
        (0..210_000).for_each(|game| play(&mut ratings, game % 2, 1 - game % 2));
        ratings.iter().for_each(|rating| assert_near(rating.unwrap().value, 1500.0, 25.0));
    }

    #[test]
    fn idleness_makes_a_rating_provisional_exactly_when_it_stops_being_ranked() {
        let settled =
            Rating { value: 1800.0, deviation: 60.0, volatility: 0.06, at: Time::UNIX_EPOCH };
        assert_eq!(settled.ranked_until(), Some(settled.at + TimeDelta::days(392)));
        assert_eq!(settled.deviation_at(settled.at + TimeDelta::days(20_000)), 350.0);
        assert_eq!(settled.deviation_at(settled.at - TimeDelta::days(2)), 60.0);
        for deviation in 30..110 {
            let rating = Rating { deviation: deviation.into(), ..settled };
            let until = rating.ranked_until().unwrap();
            assert!(Rating::is_provisional(rating.deviation_at(until)));
            assert!(!Rating::is_provisional(rating.deviation_at(until - TimeDelta::seconds(1))));
        }
    }
}
