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
        outcome: Outcomes,
        at: Time,
    ) -> Self {
        let before = |rating: Option<Self>| {
            rating.map_or(NEWCOMER, |it| Glicko2Rating {
                rating: it.value,
                deviation: it.deviation_at(at),
                volatility: it.volatility,
            })
        };
        let new = glicko2_rating_period(&before(own), &[(before(opponent), outcome)], &CONFIG);
        Self { value: new.rating, deviation: new.deviation, volatility: new.volatility, at }
            .rounded()
    }

    /// The rating with one game taken out. That game had changed the value by `change`, and the
    /// deviation from the first of `deviations` to the second.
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
            (rated(1400.0, 30.0), Outcomes::WIN, 0, 1563.564, 175.403),
            (rated(1550.0, 100.0), Outcomes::LOSS, 0, 1426.686, 175.903),
            (rated(1700.0, 300.0), Outcomes::DRAW, 0, 1528.738, 186.983),
            (rated(1400.0, 30.0), Outcomes::WIN, 500, 1575.412, 194.249),
        ] {
            let at = Time::UNIX_EPOCH + TimeDelta::days(idle_days);
            let after = Rating::after(rated(1500.0, 200.0), opponent, outcome, at);
            assert_near(after.value, value, 0.001);
            assert_near(after.deviation, deviation, 0.001);
            assert_eq!(after.at, at);
        }
    }

    #[test]
    fn a_first_game_moves_two_newcomers_by_162_points() {
        for (outcome, value) in
            [(Outcomes::WIN, 1662.3), (Outcomes::LOSS, 1337.7), (Outcomes::DRAW, 1500.0)]
        {
            let rating = Rating::after(None, None, outcome, Time::UNIX_EPOCH);
            assert_near(rating.value, value, 0.05);
            assert_near(rating.deviation, 290.3, 0.05);
            assert_eq!(rating.ranked_until(), None);
        }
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
