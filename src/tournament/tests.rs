use super::tie_breaks::{self, Cell};
use super::*;
use crate::rules::{Outcome, Seat};
use rand::prelude::*;
use std::collections::HashSet;

fn crosstable(format: Format, players: usize) -> Crosstable {
    let (withdrawn, disqualified) = (vec![false; players], vec![false; players]);
    Crosstable { format, rounds: 0, withdrawn, disqualified, pairings: Vec::new() }
}

/// Plays the latest round out. With the chance `trouble`, a game is aborted, voided or forfeited, or a
/// player withdraws.
fn play_round(table: &mut Crosstable, trouble: f64, rng: &mut StdRng) {
    while !table.is_round_over() {
        for pairing in &mut table.pairings {
            let Meeting::Game { players, progress: progress @ Progress::InPlay, .. } =
                &mut pairing.meeting
            else {
                continue;
            };
            let outcome = *[Outcome::Draw, Outcome::Win(Seat::One), Outcome::Win(Seat::Two)]
                .choose(rng)
                .unwrap();
            let no_show = outcome.winner().map(Seat::other).filter(|_| rng.random_bool(trouble));
            *progress = Progress::Finished {
                outcome,
                is_no_show: no_show.is_some(),
                is_voided: rng.random_bool(trouble),
            };
            if rng.random_bool(trouble) {
                *progress = Progress::Aborted;
            }
            for seat in Seat::BOTH {
                table.withdrawn[players[seat.index()]] |=
                    no_show == Some(seat) || rng.random_bool(trouble / 2.0);
            }
        }
        table.add(&table.replays());
    }
}

/// Between two rounds, with the chance `trouble` each: a player is disqualified, one comes back, and one comes late.
fn interfere(table: &mut Crosstable, trouble: f64, rng: &mut StdRng) {
    let mut someone =
        || rng.random_bool(trouble).then(|| rng.random_range(0..table.withdrawn.len()));
    let (cheat, returner, latecomer) = (someone(), someone(), someone());
    if let Some(player) = cheat {
        (table.withdrawn[player], table.disqualified[player]) = (true, true);
    }
    if let Some(player) = returner.filter(|_| table.format != Format::Knockout) {
        table.withdrawn[player] = table.disqualified[player];
    }
    if latecomer.is_some() && table.format == Format::Swiss {
        table.withdrawn.push(false);
        table.disqualified.push(false);
    }
}

/// Whole tournaments of 2 to 200 players, every other one with trouble.
fn tournaments(
    format: Format,
    rounds: impl Fn(usize) -> usize,
) -> impl Iterator<Item = (Crosstable, bool)> {
    let sizes = (2..=24).cycle().take(92).chain([33, 63, 64, 101, 200]);
    sizes.filter(move |size| format != Format::RoundRobin || *size <= 64).zip(0..).map(
        move |(size, seed)| {
            let (mut table, mut rng, has_trouble) =
                (crosstable(format, size), StdRng::seed_from_u64(seed), seed % 2 == 0);
            for _ in 0..rounds(size) {
                let Some(round) = table.next_round() else { break };
                let seated: Vec<_> = round.iter().flat_map(|it| it.meeting.players()).collect();
                assert_eq!(
                    seated.len(),
                    seated.iter().collect::<HashSet<_>>().len(),
                    "twice in a round: {seed}"
                );
                if format != Format::Knockout {
                    assert!(
                        (0..table.withdrawn.len())
                            .all(|it| table.withdrawn[it] || seated.contains(&&it)),
                        "left out: {seed}"
                    );
                }
                for pairing in round.iter().filter(|it| it.meeting.is_game()) {
                    assert!(
                        pairing.meeting.players().iter().all(|it| !table.withdrawn[*it]),
                        "{seed}"
                    );
                }
                table.add(&round);
                play_round(&mut table, if has_trouble { 0.05 } else { 0.0 }, &mut rng);
                interfere(&mut table, if has_trouble { 0.2 } else { 0.0 }, &mut rng);
            }
            let scores = table.scores();
            let mut cheats = scores.iter().zip(&table.disqualified).filter(|(_, it)| **it);
            assert!(cheats.all(|(score, _)| score.wins + score.draws == 0), "{seed}");
            (table, has_trouble)
        },
    )
}

/// Each pair that has met, and each player who has had a bye. None may be there twice.
fn meetings(table: &Crosstable) -> HashSet<Vec<usize>> {
    let sorted = |it: &Pairing| {
        std::collections::BTreeSet::from_iter(it.meeting.players().to_vec()).into_iter().collect()
    };
    let all: HashSet<_> = table.pairings.iter().map(sorted).collect();
    assert_eq!(all.len(), table.pairings.len(), "a repeat or a second bye");
    all
}

fn most_uneven_starts(table: &Crosstable) -> i32 {
    table.starts().iter().map(|it| it.balance.abs()).max().unwrap()
}

fn to_one_winner(players: usize) -> usize {
    players.next_power_of_two().ilog2() as usize
}

#[test]
fn a_swiss_has_no_repeat_one_bye_each_and_even_starts() {
    for (table, has_trouble) in tournaments(Format::Swiss, to_one_winner) {
        meetings(&table);
        assert!(most_uneven_starts(&table) <= 2, "{:?}", table.pairings);
        let scores = table.scores();
        if !has_trouble {
            assert_eq!(usize::from(table.latest_round()), to_one_winner(scores.len()));
            assert_eq!(
                scores.iter().map(|it| it.half_points as usize).sum::<usize>(),
                2 * table.pairings.len()
            );
        }
    }
}

#[test]
fn a_swiss_round_is_found_whenever_brute_force_finds_one() {
    fn exists(players: &[usize], may_have_bye: bool, met: &HashSet<Vec<usize>>) -> bool {
        let Some((&first, rest)) = players.split_first() else { return true };
        may_have_bye && !met.contains(&vec![first]) && exists(rest, false, met)
            || rest.iter().any(|&other| {
                let others: Vec<_> = rest.iter().copied().filter(|it| *it != other).collect();
                !met.contains(&vec![first, other]) && exists(&others, may_have_bye, met)
            })
    }
    let mut dead_ends = 0;
    for seed in 0..400 {
        let (mut table, mut rng) =
            (crosstable(Format::Swiss, 2 + seed % 9), StdRng::seed_from_u64(seed as u64));
        loop {
            let active: Vec<_> =
                (0..table.withdrawn.len()).filter(|it| !table.withdrawn[*it]).collect();
            let round = table.next_round();
            assert_eq!(
                round.is_some(),
                active.len() > 1 && exists(&active, active.len() % 2 == 1, &meetings(&table)),
                "{seed}"
            );
            dead_ends += usize::from(
                round.is_none() && usize::from(table.latest_round()) + 1 < active.len(),
            );
            let Some(round) = round else { break };
            table.add(&round);
            play_round(&mut table, 0.02, &mut rng);
        }
    }
    assert!(dead_ends > 0, "no field ran out of pairings early");
}

#[test]
fn a_swiss_plays_all_its_rounds_however_many() {
    let fields = (3..=12).cycle().take(150).chain([16, 21]);
    for (players, seed) in fields.zip(0..) {
        let rounds = players as u16 - 1 - u16::from(seed % 3 == 0);
        let mut table = Crosstable { rounds, ..crosstable(Format::Swiss, players) };
        let mut rng = StdRng::seed_from_u64(seed);
        for _ in 0..rounds {
            table.add(&table.next_round().unwrap_or_else(|| panic!("{players} players, {seed}")));
            play_round(&mut table, 0.0, &mut rng);
        }
        meetings(&table);
    }
}

#[test]
fn a_swiss_gives_no_third_same_start_running_and_the_bye_to_the_lowest_score() {
    for (players, seed) in (12..=41).cycle().take(90).zip(0..) {
        let (mut table, mut rng) =
            (crosstable(Format::Swiss, players), StdRng::seed_from_u64(seed));
        for _ in 0..(players / 3).min(9) {
            let (scores, met, round) =
                (table.scores(), meetings(&table), table.next_round().unwrap());
            if let Some(Meeting::Bye(player)) = round.last().map(|it| it.meeting) {
                let due = (0..players).filter(|it| !met.contains(&vec![*it]));
                assert_eq!(
                    due.map(|it| scores[it].half_points).min(),
                    Some(scores[player].half_points)
                );
            }
            table.add(&round);
            assert!(table.starts().iter().all(|it| it.run.abs() <= 2), "{seed}");
            play_round(&mut table, 0.0, &mut rng);
        }
    }
}

#[test]
fn a_swiss_keeps_score_groups_together_also_across_blocks() {
    let mut table = crosstable(Format::Swiss, 288);
    for round in 0..3 {
        let scores = table.scores();
        table.add(&table.next_round().unwrap());
        for pairing in table.pairings.iter_mut().filter(|it| it.round > round) {
            let Meeting::Game { players: [one, two], progress, .. } = &mut pairing.meeting else {
                panic!()
            };
            assert_eq!(scores[*one].half_points, scores[*two].half_points);
            assert!(round > 0 || *two == *one + 144);
            *progress = Progress::Finished {
                outcome: Outcome::Win(Seat::One),
                is_no_show: false,
                is_voided: false,
            };
        }
    }
    meetings(&table);
}

#[test]
fn in_a_round_robin_everyone_meets_once_with_even_starts() {
    for (table, has_trouble) in tournaments(Format::RoundRobin, |_| 99) {
        let (players, pairs) =
            (table.withdrawn.len(), meetings(&table).iter().filter(|it| it.len() == 2).count());
        assert!(pairs == players * (players - 1) / 2 || !table.withdrawn.contains(&false));
        assert!(
            most_uneven_starts(&table) <= if has_trouble { 2 } else { 1 },
            "{players} {}",
            most_uneven_starts(&table)
        );
    }
}

#[test]
fn a_knockout_has_one_winner_byes_for_the_best_and_at_most_three_games_a_table() {
    for (table, _) in tournaments(Format::Knockout, |_| 99) {
        let (players, last) = (table.withdrawn.len(), table.latest_round());
        assert_eq!(usize::from(last), to_one_winner(players));
        let reached =
            |round| table.scores().iter().filter(|it| it.round_reached == Some(round)).count();
        let was_deserted = table
            .pairings
            .iter()
            .any(|it| matches!(it.meeting, Meeting::Walkover { winner: None, .. }));
        assert!(
            [reached(last + 1), reached(last)] == [1, 1] || was_deserted && reached(last + 1) <= 1
        );
        let byes: HashSet<_> = table
            .pairings
            .iter()
            .filter_map(
                |it| if let Meeting::Bye(player) = it.meeting { Some(player) } else { None },
            )
            .collect();
        assert_eq!(byes, (0..players.next_power_of_two() - players).collect());
        for [before, again] in table.pairings.array_windows().filter(|[_, again]| again.replay > 0)
        {
            let Meeting::Game {
                starter,
                progress: Progress::Finished { outcome: Outcome::Draw, .. },
                ..
            } = before.meeting
            else {
                panic!("{before:?}")
            };
            assert!(
                again.replay < 3
                    && !matches!(again.meeting, Meeting::Game { starter: same, .. } if same == starter)
            );
        }
    }
}

#[test]
fn a_knockout_promotes_neither_of_two_who_have_withdrawn() {
    let mut table = crosstable(Format::Knockout, 4);
    table.withdrawn = vec![true, false, false, true];
    while let Some(round) = table.next_round() {
        table.add(&round);
        play_round(&mut table, 0.0, &mut StdRng::seed_from_u64(0));
    }
    let mut reached: Vec<_> = table.scores().iter().map(|it| it.round_reached.unwrap()).collect();
    reached[1..3].sort();
    assert_eq!(reached, [1, 1, 3, 1]);
}

#[test]
fn a_no_show_counts_as_draws_for_opponents_and_as_ones_own_score_for_the_winner() {
    let game = |round, table, players, is_no_show| {
        let progress =
            Progress::Finished { outcome: Outcome::Win(Seat::One), is_no_show, is_voided: false };
        Pairing {
            round,
            table,
            replay: 0,
            meeting: Meeting::Game { players, starter: Seat::One, progress },
        }
    };
    let mut table = crosstable(Format::Swiss, 4);
    table.add(&[
        game(1, 0, [0, 2], false),
        game(1, 1, [1, 3], false),
        game(2, 0, [0, 1], false),
        game(2, 1, [2, 3], true),
    ]);
    let tie_breaks: Vec<_> = table
        .scores()
        .iter()
        .map(|it| {
            (it.half_points, it.buchholz_halves.unwrap(), it.sonneborn_berger_quarters.unwrap())
        })
        .collect();
    assert_eq!(tie_breaks, [(4, 4, 8), (2, 5, 2), (2, 6, 4), (0, 2, 0)]);
}

#[test]
#[ignore = "needs DOTBOX_TOURNAMENTS"]
fn fides_exercise_gives_its_tie_breaks() {
    let folder = std::env::var("DOTBOX_TOURNAMENTS").expect("DOTBOX_TOURNAMENTS is not set");
    let text = std::fs::read_to_string(format!("{folder}/fide-exercise-2023.csv")).unwrap();
    let cell = |text: &str| {
        let half_points = "-=+".find(&text[..1]).unwrap() as u32;
        match (&text[1..2], text[2..].parse::<usize>()) {
            ("W" | "B", Ok(number)) => Cell::Played { opponent: number - 1, half_points },
            _ if half_points == 2 => Cell::Unplayed { half_points },
            _ => Cell::Absent { half_points },
        }
    };
    let players: Vec<_> =
        text.lines().skip(1).map(|line| line.split(',').skip(1).map(cell).collect()).collect();
    let all = tie_breaks::swiss(&players);
    let known = [1, 2, 3, 4, 5, 8, 11, 16].map(|player| all[player - 1]);
    assert_eq!(
        known.map(|it| f64::from(it.buchholz_halves) / 2.0),
        [12.5, 13.0, 15.5, 15.0, 8.5, 13.5, 13.5, 12.5]
    );
    assert_eq!(
        known.map(|it| f64::from(it.sonneborn_berger_quarters) / 4.0),
        [8.0, 9.5, 10.5, 9.75, 4.25, 5.25, 5.75, 7.25]
    );
}
