//! A program that uses every released item of `dotbox::rules`. A break stops it from compiling.

#![expect(clippy::type_complexity, reason = "it spells the released signatures out")]

use dotbox::rules::{
    Edge, EdgeError, IllegalMove, LegalMove, Orientation, Outcome, Played, Position, Seat,
    SeatError, Size, SizeError, Square,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Requires each of the types to have all of the traits.
macro_rules! implements {
    ([$($bounds:tt)+]: $($item:ty),+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$item>();)+
        };
    };
}

implements!([Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static]:
    Edge, EdgeError, IllegalMove, LegalMove, Orientation, Outcome, Played, Position, Seat,
    SeatError, Size, SizeError, Square);
implements!([Copy]: Edge, EdgeError, IllegalMove, LegalMove, Orientation, Outcome, Seat, SeatError,
    Size, SizeError, Square);
implements!([Hash]: Edge, Orientation, Outcome, Position, Seat, Size, Square);
implements!([Display]: Edge, Orientation, Seat, Size);
implements!([Serialize]: Edge, Orientation, Seat, Size, Square);
implements!([DeserializeOwned]: Orientation, Seat);
implements!([Error]: EdgeError, IllegalMove, SeatError, SizeError);
implements!([Default]: Size);
implements!([Into<u8> + TryFrom<i64, Error = SeatError>]: Seat);

type Dot = (i64, i64);
const _: fn(Size, Orientation, i64, i64) -> Result<Edge, EdgeError> = Edge::at;
const _: fn(Size, Dot, Dot) -> Result<Edge, EdgeError> = Edge::between;
const _: fn(i64, i64) -> Result<Size, SizeError> = Size::new;
const _: fn(Size, Seat) -> Position = Position::new;
const _: fn(&mut Position, Edge) -> Result<Played, IllegalMove> = Position::play;
const _: fn(&Position) -> Option<Seat> = Position::turn;
const _: fn(&Position) -> Option<Outcome> = Position::outcome;
const _: fn(&Position, Edge) -> Option<Seat> = Position::drawn_by;
const _: fn(&Position, Square) -> Option<Seat> = Position::owner;
const _: fn(&Position) -> Vec<LegalMove> = Position::legal_moves;
const _: fn(Size) -> Vec<Edge> = |size| size.edges().collect();
const _: fn(Size) -> Vec<Square> = |size| size.squares().collect();
const _: fn() -> std::process::ExitCode = dotbox::run;

// What is `const` must stay so.
const _: ([Seat; 2], u8) = (Seat::BOTH, Size::MAX_SIDE);
const _: [Edge; 2] = [Edge::horizontal(0_u8, 0_u8), Edge::vertical(0_u8, 0_u8)];
const _: (Seat, usize, Option<Seat>) =
    (Seat::One.other(), Seat::One.index(), Outcome::Draw.winner());
const _: fn(Size, Edge) -> ([u8; 2], [u16; 2], bool) = {
    const fn read(size: Size, edge: Edge) -> ([u8; 2], [u16; 2], bool) {
        let sides = [size.box_rows(), size.box_cols()];
        (sides, [size.box_count(), size.edge_count()], size.contains(edge))
    }
    read
};
const _: fn(&Position) -> (Size, [u16; 2], [u16; 2]) = {
    const fn read(position: &Position) -> (Size, [u16; 2], [u16; 2]) {
        (position.size(), [position.ply(), position.edges_left()], position.scores())
    }
    read
};

// Fields and variants. A pattern with no `..` or `_` also forbids new ones.
const _: fn(Edge) -> (Orientation, [u8; 2]) =
    |Edge { orientation, row, col }| (orientation, [row, col]);
const _: fn(Square) -> [u8; 2] = |Square { row, col }| [row, col];
const _: fn(LegalMove) -> (Edge, u8, u16) = |it| (it.edge, it.completes, it.gives_away);
const _: fn(Played) -> (u16, Seat, Edge) = |it| (it.ply, it.seat, it.edge);
const _: fn(Played) -> (Vec<Square>, bool, [u16; 2]) = |it| (it.boxes, it.extra_turn, it.scores);
const _: fn(Orientation) = |(Orientation::Horizontal | Orientation::Vertical)| ();
const _: fn(Outcome) = |(Outcome::Win(Seat::One | Seat::Two) | Outcome::Draw)| ();
const _: fn(Size) -> EdgeError = EdgeError::OutOfBounds;
const _: [EdgeError; 2] = [EdgeError::Diagonal, EdgeError::NotAdjacent];
const _: [fn(Edge) -> IllegalMove; 2] = [IllegalMove::OutOfBounds, IllegalMove::AlreadyDrawn];

#[test]
fn the_rules_are_written_as_they_were() {
    let (edge, square) = (Edge::vertical(1, 2), Square { row: 3, col: 4 });
    assert_eq!(
        json!([edge, square, Size::default(), Seat::Two]),
        json!([
            {"orientation": "v", "row": 1, "col": 2},
            {"row": 3, "col": 4},
            {"box_rows": 8, "box_cols": 8},
            2
        ])
    );
    assert_eq!(format!("{edge} {} {}", Size::default(), Seat::Two), "v(1,2) 8x8 2");
}
