use super::coins::Coins;
use super::control::Control;
use super::engine::Engine;
use super::graph::{GROUND, Graph, LOOP, Link};
use super::review::Verdict;
use super::shape::Shapes;
use super::*;
use crate::rules::{Edge, Orientation, Position, Seat, Size};
use rand::prelude::*;
use std::cell::Cell;
use std::collections::HashMap;

const LEVELS: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Expert];
const ENDLESS: Budget<'static> = Budget::new(&|| 0.0);

/// Runs `work` on a clock that ticks each time that it is read, so that results repeat.
fn within<T>(ticks: u32, work: impl FnOnce(Budget<'_>) -> T) -> (T, u32) {
    let read = Cell::new(0);
    let spent = || f64::from(read.replace(read.get() + 1)) / f64::from(ticks);
    (work(Budget::new(&spent)), read.get())
}

fn empty(rows: i64, cols: i64) -> Position {
    Position::new(Size::new(rows, cols).unwrap(), Seat::One)
}

fn free_edges(position: &Position) -> Vec<Edge> {
    position.size().edges().filter(|edge| position.drawn_by(*edge).is_none()).collect()
}

/// Plays until `left` edges are: mostly as `medium` does, and with this chance just any edge.
fn played_on(mut position: Position, left: u16, lapses: f64, rng: &mut StdRng) -> Position {
    while position.edges_left() > left {
        let any = free_edges(&position).choose(rng).copied().filter(|_| rng.random_bool(lapses));
        position
            .play(any.or(Level::Medium.choose(&position, rng.random(), ENDLESS)).unwrap())
            .unwrap();
    }
    position
}

/// Plain minimax over every set of the free edges, which knows nothing but the rules.
struct Minimax {
    edges: Vec<Edge>,
    /// The free sides of each open box, as a set.
    boxes: Vec<usize>,
    values: Vec<i16>,
}

impl Minimax {
    fn of(position: &Position) -> Self {
        let edges = free_edges(position);
        let bit = |side: &Edge| edges.iter().position(|edge| edge == side).map_or(0, |at| 1 << at);
        let boxes = position.size().squares().map(|it| it.sides().iter().map(bit).sum()).collect();
        let mut minimax = Self { values: vec![0], boxes, edges };
        for free in 1..1 << minimax.edges.len() {
            let bits = (0..minimax.edges.len()).map(|at| 1 << at).filter(|bit| free & bit != 0);
            minimax.values.push(bits.map(|bit| minimax.after(free, bit)).max().unwrap());
        }
        minimax
    }

    fn after(&self, free: usize, bit: usize) -> i16 {
        match self.boxes.iter().filter(|sides| **sides & free == bit).count() as i16 {
            0 => -self.values[free ^ bit],
            closed => closed + self.values[free ^ bit],
        }
    }

    fn value(&self) -> i16 {
        *self.values.last().unwrap()
    }

    fn value_of(&self, edge: Edge) -> i16 {
        self.after(
            self.values.len() - 1,
            1 << self.edges.iter().position(|it| *it == edge).unwrap(),
        )
    }
}

/// Every link of every graph, with no bound, formula or shortcut.
fn plain_value(graph: &Graph, known: &mut HashMap<Vec<([u16; 2], i16)>, i16>) -> i16 {
    let mut key: Vec<_> = graph.links.iter().map(|link| (link.ends, link.coins)).collect();
    key.sort();
    if let Some(value) = known.get(&key) {
        return *value;
    }
    let options = (0..graph.links.len()).map(|index| graph.without(index));
    let value =
        options.map(|(rest, gift)| gift.margin(plain_value(&rest, known))).max().unwrap_or(0);
    known.insert(key, value);
    value
}

fn key_of(graph: &Graph) -> u64 {
    Shapes::default().key(&graph.links, graph.end_count, 0)
}

/// The graph of a carefully played game, once it has at most `links`.
fn late_graph(side: i64, links: usize, rng: &mut StdRng) -> Graph {
    let mut graph = Graph::of(&Coins::of(&empty(side, side))).0;
    while graph.links.len() > links {
        graph.open(playouts::cheapest(&graph, rng).unwrap());
    }
    graph
}

#[test]
fn exact_values_and_best_edges_agree_with_plain_minimax() {
    for seed in 0..4000 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut position = empty(rng.random_range(1..=4), rng.random_range(1..=4));
        if seed % 2 == 0 {
            // Nobody takes anything, so that many chains lie open at once.
            let (mut edges, left) = (free_edges(&position), rng.random_range(1..=11));
            edges.shuffle(&mut rng);
            edges.sort_by_key(|edge| (edge.row > 2 || edge.col > 2) != (seed % 4 == 0));
            edges.iter().skip(left).for_each(|edge| drop(position.play(*edge)));
        } else {
            position = played_on(position, rng.random_range(1..=11), 0.2, &mut rng);
        }
        let (minimax, analysis) = (Minimax::of(&position), analyse(&position, ENDLESS));
        assert_eq!((analysis.value, analysis.exact), (minimax.value(), true), "seed {seed}");
        assert!(!analysis.best_edges.is_empty());
        let played = Level::Expert.choose(&position, seed, ENDLESS);
        for edge in analysis.best_edges.into_iter().chain(played) {
            assert_eq!(minimax.value_of(edge), minimax.value(), "seed {seed}, {edge}");
        }
    }
}

#[test]
fn the_cheapest_chain_is_kept_to_be_declined_when_three_lie_open_on_one_joint() {
    // Three chains of two hang from the middle box, one more from the border, and one is closed.
    let (h, v) = (Edge::horizontal, Edge::vertical);
    let star = [v(0, 1), v(0, 2), v(0, 3), v(0, 4), h(1, 2), h(2, 2)];
    let others = [v(2, 0), h(2, 0), v(3, 0), v(3, 1), v(3, 2), v(3, 3), v(3, 4), v(3, 5)];
    let mut position = empty(4, 5);
    for edge in
        free_edges(&position).into_iter().filter(|it| !star.contains(it) && !others.contains(it))
    {
        position.play(edge).unwrap();
    }
    assert_eq!((analyse(&position, ENDLESS).value, Minimax::of(&position).value()), (10, 10));
}

#[test]
fn the_endgame_formula_agrees_with_a_plain_search() {
    let mut known = HashMap::new();
    for seed in 0..5000 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut link = || match *[1, 2, 3, 3, 3, 3, 4, 5, 6, 9, -4, -4, -4, -6, -6, -8]
            .choose(&mut rng)
            .unwrap()
        {
            coins @ 0.. => Link { ends: [GROUND; 2], coins },
            coins => Link { ends: [LOOP; 2], coins: -coins },
        };
        let graph = Graph { links: (0..seed % 11).map(|_| link()).collect(), end_count: 2 };
        assert_eq!(
            endgame::simple_value(&graph.links),
            plain_value(&graph, &mut known),
            "{graph:?}"
        );
    }
}

#[test]
fn pruning_changes_no_value_on_large_boards_even_after_guesses() {
    for seed in 0..300 {
        let mut rng = StdRng::seed_from_u64(seed);
        let graph = late_graph(rng.random_range(4..=9), 14, &mut rng);
        let (mut engine, mut known) = (Engine::new(seed), HashMap::new());
        within(200, |budget| engine.deepen(&graph, budget));
        let verdict = engine.solve(&graph, 0, ENDLESS).unwrap();
        let (rest, gift) = graph.without(verdict.link.unwrap());
        assert_eq!(verdict.value, plain_value(&graph, &mut known), "seed {seed}");
        assert_eq!(verdict.value, gift.margin(plain_value(&rest, &mut known)), "seed {seed}");
    }
}

#[test]
fn nimbers_tell_who_must_open_the_first_long_link() {
    fn wins(graph: &Graph, known: &mut HashMap<u64, bool>) -> bool {
        let key = key_of(graph);
        if !known.contains_key(&key) {
            let mut short = (0..graph.links.len()).filter(|it| graph.links[*it].is_short());
            let won = short.any(|index| !wins(&graph.without(index).0, known));
            known.insert(key, won);
        }
        known[&key]
    }
    let (mut known, mut sacrifices) = (HashMap::new(), 0);
    for seed in 0..200 {
        let graph = late_graph(4 + seed as i64 % 4, 20, &mut StdRng::seed_from_u64(seed));
        let winners = Control::default().fight(&graph, ENDLESS).winners;
        assert_eq!(!winners.is_empty(), wins(&graph, &mut known), "seed {seed}");
        assert!(winners.iter().all(|index| !wins(&graph.without(*index).0, &mut known)));
        sacrifices += winners
            .iter()
            .filter(|it| graph.has_safe_move() && graph.links[**it].coins > 0)
            .count();
    }
    assert!(sacrifices > 0, "the seeds must reach a fight that only a sacrifice wins");
}

#[test]
fn empty_boards_have_their_published_values() {
    for (rows, cols, value) in [(1, 1, -1), (1, 2, 0), (2, 2, 2), (2, 3, -2), (3, 3, -3)] {
        let analysis = analyse(&empty(rows, cols), ENDLESS);
        assert_eq!((analysis.value, analysis.exact), (value, true), "{rows}x{cols}");
    }
}

#[test]
fn a_mirror_image_mostly_has_the_same_key() {
    let mut recognised = 0;
    for seed in 0..50 {
        let position = played_on(empty(5, 5), 38, 0.0, &mut StdRng::seed_from_u64(seed));
        let mut mirrored = empty(5, 5);
        for edge in position.size().edges().filter(|edge| position.drawn_by(*edge).is_some()) {
            let last = if edge.orientation == Orientation::Horizontal { 4 } else { 5 };
            mirrored.play(Edge { col: last - edge.col, ..edge }).unwrap();
        }
        let [one, other] =
            [position, mirrored].map(|it| key_of(&Graph::of(&Coins::of(&it).swept()).0));
        recognised += usize::from(one == other);
    }
    assert!(recognised >= 40, "{recognised}");
}

#[test]
fn a_short_budget_gives_a_guess_and_never_a_false_proof() {
    let mut guesses = 0;
    for seed in 0..300 {
        let position = played_on(empty(3, 4), 18, 0.05, &mut StdRng::seed_from_u64(seed));
        let (hurried, _) = within(1 << (seed % 14), |budget| analyse(&position, budget));
        assert!(position.drawn_by(hurried.best_edges[0]).is_none());
        let (value, bounds) =
            (analyse(&position, ENDLESS).value, hurried.at_least..=hurried.at_most);
        assert!(!hurried.exact || hurried.value == value, "seed {seed}");
        assert!(
            bounds.contains(&value)
                && bounds.contains(&hurried.value)
                && (value - hurried.value) % 2 == 0,
            "seed {seed}"
        );
        guesses += usize::from(!hurried.exact);
    }
    assert!((30..270).contains(&guesses), "{guesses}");
}

#[test]
fn every_level_moves_legally_and_stops_in_time_on_every_board() {
    let mut rng = StdRng::seed_from_u64(1);
    for (rows, cols) in
        [(1, 1), (1, 2), (1, 32), (32, 1), (2, 17), (3, 3), (5, 5), (8, 8), (13, 21), (32, 32)]
    {
        let mut position = empty(rows, cols);
        let step = position.edges_left().div_ceil(12);
        while position.turn().is_some() {
            for level in LEVELS {
                let (edge, ticks) =
                    within(10, |budget| level.choose(&position, rng.random(), budget));
                assert!(
                    position.clone().play(edge.unwrap()).is_ok() && ticks < 25,
                    "{level:?} {rows}x{cols}: {ticks}"
                );
            }
            let left = position.edges_left().saturating_sub(step);
            position = played_on(position, left, 0.01, &mut rng);
        }
        assert!(LEVELS.iter().all(|level| level.choose(&position, 0, ENDLESS).is_none()));
    }
}

#[test]
fn a_forced_capture_takes_no_thought_and_openings_vary() {
    let mut position = empty(8, 8);
    let openings: Vec<_> =
        (0..8).map(|seed| within(5, |it| Level::Expert.choose(&position, seed, it)).0).collect();
    assert!(openings.iter().any(|edge| *edge != openings[0]));

    for edge in [Edge::horizontal(0, 0), Edge::horizontal(1, 0), Edge::vertical(0, 0)] {
        position.play(edge).unwrap();
    }
    assert_eq!(
        within(100, |it| Level::Expert.choose(&position, 0, it)),
        (Some(Edge::vertical(0, 1)), 0)
    );
}

#[test]
fn a_review_names_exactly_the_moves_that_minimax_faults() {
    let mut lost_games = 0;
    for seed in 0..100 {
        let mut rng = StdRng::seed_from_u64(seed);
        let (mut position, mut edges, mut expected) = (empty(2, 2), Vec::new(), Vec::new());
        while let Some(edge) = Level::Easy.choose(&position, rng.random(), ENDLESS) {
            let minimax = Minimax::of(&position);
            let ply = position.play(edge).unwrap().ply;
            expected.extend(
                Some((ply, (minimax.value() - minimax.value_of(edge)) / 2)).filter(|it| it.1 > 0),
            );
            edges.push(edge);
        }
        let loser = position.outcome().unwrap().winner().map(Seat::other);
        let review = review(empty(2, 2), &edges, loser, ENDLESS);
        assert_eq!(
            review.data.iter().map(|it| (it.ply, it.boxes_lost)).collect::<Vec<_>>(),
            expected
        );
        assert_eq!(review.from_ply, Some(1));
        let (hurried, _) = within(1, |budget| super::review(empty(2, 2), &edges, loser, budget));
        assert!(hurried.from_ply.is_some());
        // The starter wins this board with best play, so if it lost, some move of its own did it.
        let verdict = match (loser, review.losing_ply) {
            (None, None) => Verdict::Draw,
            (Some(Seat::Two), None) => Verdict::LostFromStart,
            _ => Verdict::Mistake,
        };
        assert_eq!(
            (review.verdict, review.losing_ply.is_some()),
            (verdict, verdict == Verdict::Mistake)
        );

        lost_games += usize::from(review.losing_ply.is_some());
    }
    assert!(lost_games > 20);
}

#[test]
fn an_estimate_is_near_the_value_that_a_longer_search_proves() {
    let (mut error, mut guesses) = (0, 0);
    for seed in 0..20 {
        let position = played_on(empty(5, 5), 35, 0.0, &mut StdRng::seed_from_u64(seed));
        let (hurried, _) = within(1000, |budget| analyse(&position, budget));
        error += (hurried.value - analyse(&position, ENDLESS).value).abs();
        guesses += i16::from(!hurried.exact);
    }
    assert!(guesses > 5 && error < 4 * guesses, "{error} in {guesses}");
    for (rows, cols, parity) in [(4, 4, 0), (3, 5, 1)] {
        let (guess, _) = within(2000, |budget| analyse(&empty(rows, cols), budget));
        assert!(guess.value.abs() <= 2 && guess.value.abs() % 2 == parity, "{guess:?}");
    }
}

#[test]
fn the_move_that_lost_control_is_proven_beyond_the_reach_of_the_score() {
    let mut beyond = 0;
    for seed in 0..12 {
        let (mut position, mut edges, mut rng) =
            (empty(5, 5), Vec::new(), StdRng::seed_from_u64(seed));
        while position.turn().is_some() {
            let level = if position.mover() == Seat::Two && position.edges_left() < 38 {
                Level::Expert
            } else {
                Level::Medium
            };
            edges.extend(within(5000, |budget| level.choose(&position, rng.random(), budget)).0);
            position.play(edges[edges.len() - 1]).unwrap();
        }
        let loser = position.outcome().unwrap().winner().map(Seat::other);
        let (review, _) = within(8000, |budget| review(empty(5, 5), &edges, loser, budget));
        assert!(matches!(review.verdict, Verdict::Mistake | Verdict::LostEarlier), "{review:?}");
        let Some(lost) = review.control_lost else { continue };
        beyond += usize::from(Some(lost.ply) < review.from_ply);
        for (edge, keeps_control) in [(lost.edge, false), (lost.better_edge, true)] {
            let mut after = empty(5, 5);
            edges[..usize::from(lost.ply) - 1].iter().for_each(|edge| drop(after.play(*edge)));
            assert_eq!(after.turn(), loser);
            after.play(edge).unwrap();
            let line = line::Line::of(Coins::of(&after));
            let is_movers =
                line.has_choice() || !Control::default().is_lost(&line.rest, ENDLESS).ok().unwrap();
            assert_eq!(is_movers == (after.turn() == loser), keeps_control, "seed {seed}");
        }
    }
    assert!(beyond >= 3, "{beyond}");
}
