use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::HashMap;

const fn h(row: u8, col: u8) -> Edge {
    Edge::horizontal(row, col)
}

const fn v(row: u8, col: u8) -> Edge {
    Edge::vertical(row, col)
}

fn after(rows: i64, cols: i64, edges: &[Edge]) -> Position {
    let mut position = Position::new(Size::new(rows, cols).unwrap(), Seat::One);
    for edge in edges {
        position.play(*edge).unwrap();
    }
    position
}

#[test]
fn the_default_board_has_64_boxes_and_144_edges() {
    let size = Size::default();
    assert_eq!((size.box_count(), size.edge_count(), size.edges().count()), (64, 144, 144));
}

#[test]
fn a_side_has_1_to_32_boxes() {
    assert_eq!(Size::new(1, 32).unwrap().edge_count(), 97);
    assert_eq!(Size::new(32, 32).unwrap().edge_count(), 2112);
    for length in [0, -1, 33, 257, i64::MAX, i64::MIN] {
        assert!(Size::new(length, 8).unwrap_err().to_string().starts_with("box_rows"));
        assert!(Size::new(8, length).unwrap_err().to_string().starts_with("box_cols"));
    }
}

#[test]
fn two_dots_name_an_edge_only_if_they_are_neighbours() {
    let size = Size::default();
    assert_eq!(Edge::between(size, (0, 1), (0, 0)), Ok(h(0, 0)));
    assert_eq!(Edge::between(size, (7, 8), (8, 8)), Ok(v(7, 8)));
    assert_eq!(Edge::between(size, (0, 1), (1, 0)), Err(EdgeError::Diagonal));
    assert_eq!(Edge::between(size, (0, 0), (0, 2)), Err(EdgeError::NotAdjacent));
    assert_eq!(Edge::between(size, (3, 3), (3, 3)), Err(EdgeError::NotAdjacent));
}

#[test]
fn coordinates_off_the_board_never_wrap_around() {
    let size = Size::default();
    let refused = Err(EdgeError::OutOfBounds(size));
    for off in [-1, -256, 9, 256, 65_536, i64::MAX, i64::MIN] {
        assert_eq!(Edge::at(size, Orientation::Horizontal, off, 0), refused);
        assert_eq!(Edge::at(size, Orientation::Vertical, 0, off), refused);
        assert_eq!(Edge::between(size, (0, 0), (0, off)), refused);
    }
    assert_eq!(Edge::at(size, Orientation::Horizontal, 0, 8), refused);
    assert_eq!(Edge::at(size, Orientation::Vertical, 8, 0), refused);
    assert_eq!(after(8, 8, &[]).play(h(255, 255)), Err(IllegalMove::OutOfBounds(h(255, 255))));
    assert_eq!(after(8, 8, &[]).owner(Square { row: 255, col: 255 }), None);
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut position = after(2, 2, &[h(0, 0)]);
    assert_eq!(position.play(h(0, 0)), Err(IllegalMove::AlreadyDrawn(h(0, 0))));
    assert_eq!(position, after(2, 2, &[h(0, 0)]));
}

#[test]
fn a_corner_edge_that_closes_nothing_passes_the_turn() {
    for edge in [h(0, 0), v(0, 0), h(0, 1), v(0, 2), h(2, 0), v(1, 0), h(2, 1), v(1, 2)] {
        assert_eq!(after(2, 2, &[edge]).turn(), Some(Seat::Two), "{edge}");
    }
}

#[test]
fn the_fourth_side_takes_a_box_whoever_drew_the_others() {
    let mut position = after(2, 2, &[h(0, 0), h(2, 1), v(0, 0), v(1, 2), h(1, 0)]);
    let played = position.play(v(0, 1)).unwrap();
    assert_eq!((played.seat, played.scores, played.extra_turn), (Seat::Two, [0, 1], true));
    assert_eq!(position.owner(Square { row: 0, col: 0 }), Some(Seat::Two));
}

#[test]
fn a_double_box_gives_exactly_one_more_move() {
    let mut position = after(2, 2, &[h(0, 0), h(0, 1), h(1, 0), h(1, 1), v(0, 0), v(0, 2)]);
    let played = position.play(v(0, 1)).unwrap();
    assert_eq!((played.boxes.len(), played.scores), (2, [2, 0]));
    assert_eq!(position.play(h(2, 0)).unwrap().seat, Seat::One);
    assert_eq!(position.turn(), Some(Seat::Two));
}

#[test]
fn a_box_with_three_sides_stays_open_and_may_be_left() {
    let position = after(2, 2, &[h(0, 0), v(0, 0), h(1, 0), h(2, 1)]);
    assert_eq!((position.scores(), position.turn()), ([0, 0], Some(Seat::One)));
}

#[test]
fn play_goes_on_after_a_seat_has_most_boxes() {
    let edges = [h(0, 0), h(0, 1), h(1, 0), h(1, 1), v(0, 0), v(0, 2), v(0, 1)];
    let position = after(1, 3, &edges);
    assert_eq!((position.scores(), position.outcome()), ([2, 0], None));
}

#[test]
fn equal_scores_draw_and_the_last_edge_gives_no_extra_turn() {
    let mut position = after(1, 2, &[h(0, 0), h(1, 0), v(0, 0), v(0, 1), h(0, 1)]);
    position.play(h(1, 1)).unwrap();
    let mut drawn = after(1, 2, &[h(0, 0), h(1, 0), v(0, 0), h(0, 1), v(0, 1), h(1, 1)]);
    assert!(!position.play(v(0, 2)).unwrap().extra_turn);
    drawn.play(v(0, 2)).unwrap();
    assert_eq!(position.outcome(), Some(Outcome::Win(Seat::Two)));
    assert_eq!(
        (drawn.scores(), drawn.outcome(), drawn.turn()),
        ([1, 1], Some(Outcome::Draw), None)
    );
}

#[test]
fn the_snapshot_layout_is_fixed() {
    let position = after(1, 1, &[h(0, 0), h(1, 0), v(0, 0), v(0, 1)]);
    assert_eq!(position.snapshot(), [0b10_01_10_01, 0b10]);
    assert_eq!(Position::restore(position.size(), vec![0, 0], Seat::Two, 4, [0, 1]), None);
    assert_eq!(Position::restore(position.size(), vec![], Seat::Two, 0, [0, 0]), None);
}

/// The rules in the plainest way: look at every box after every move.
#[derive(Clone)]
struct Model {
    size: Size,
    edges: HashMap<Edge, Seat>,
    boxes: HashMap<Square, Seat>,
    turn: Seat,
}

impl Model {
    fn missing_sides(&self, Square { row, col }: Square) -> Vec<Edge> {
        let mut sides = vec![h(row, col), h(row + 1, col), v(row, col), v(row, col + 1)];
        sides.retain(|side| !self.edges.contains_key(side));
        sides
    }

    fn play(&mut self, edge: Edge) -> Vec<Square> {
        self.edges.insert(edge, self.turn);
        let newly_closed = |square: &Square| {
            self.missing_sides(*square).is_empty() && !self.boxes.contains_key(square)
        };
        let closed: Vec<Square> = self.size.squares().filter(newly_closed).collect();
        self.boxes.extend(closed.iter().map(|square| (*square, self.turn)));
        if closed.is_empty() {
            self.turn = self.turn.other();
        }
        closed
    }

    fn score(&self, seat: Seat) -> u16 {
        self.boxes.values().filter(|owner| **owner == seat).count() as u16
    }

    fn legal_move(&self, edge: Edge) -> LegalMove {
        let mut model = self.clone();
        let completes = model.play(edge).len() as u8;
        let mut gives_away = 0;
        while completes == 0
            && let Some(sides) = model
                .size
                .squares()
                .map(|square| model.missing_sides(square))
                .find(|sides| sides.len() == 1)
        {
            gives_away += model.play(sides[0]).len() as u16;
        }
        LegalMove { edge, completes, gives_away }
    }
}

fn whole_games(max_side: i64) -> impl Strategy<Value = (Model, Vec<Edge>)> {
    (1..=max_side, 1..=max_side, 0..2_usize).prop_flat_map(|(rows, cols, starter)| {
        let size = Size::new(rows, cols).unwrap();
        let turn = Seat::BOTH[starter];
        let model = Model { size, edges: HashMap::new(), boxes: HashMap::new(), turn };
        (Just(model), Just(size.edges().collect::<Vec<_>>()).prop_shuffle())
    })
}

impl std::fmt::Debug for Model {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} with seat {} on turn", self.size, self.turn)
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1889),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_move_agrees_with_the_model((mut model, edges) in whole_games(9)) {
        let mut position = Position::new(model.size, model.turn);
        for edge in edges {
            prop_assert_eq!(position.turn(), Some(model.turn));
            prop_assert_eq!(position.outcome(), None);
            let played = position.play(edge).unwrap();
            prop_assert_eq!(played.boxes, model.play(edge));
            prop_assert_eq!(played.scores, Seat::BOTH.map(|seat| model.score(seat)));
            let (size, bytes) = (position.size(), position.snapshot().to_vec());
            let restored = Position::restore(size, bytes, position.mover(), played.ply, played.scores);
            prop_assert_eq!(restored.as_ref(), Some(&position));
        }
        for (index, edge) in model.size.edges().enumerate() {
            prop_assert_eq!((model.size.edge_index(edge), model.size.edge_at(index)), (index, Some(edge)));
            prop_assert_eq!(position.drawn_by(edge), Some(model.edges[&edge]));
        }
        for square in model.size.squares() {
            prop_assert_eq!(position.owner(square), Some(model.boxes[&square]));
        }
        let leader = Seat::BOTH.into_iter().find(|seat| model.score(*seat) > model.score(seat.other()));
        prop_assert_eq!(position.outcome().map(Outcome::winner), Some(leader));
    }

    #[test]
    fn legal_moves_agree_with_trying_each_edge((mut model, edges) in whole_games(4)) {
        let mut position = Position::new(model.size, model.turn);
        for edge in edges {
            let undrawn = model.size.edges().filter(|edge| !model.edges.contains_key(edge));
            let expected: Vec<LegalMove> = undrawn.map(|edge| model.legal_move(edge)).collect();
            prop_assert_eq!(position.legal_moves(), expected);
            position.play(edge).unwrap();
            model.play(edge);
        }
    }
}
