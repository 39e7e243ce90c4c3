use super::cells::{Cells, Grid};
use super::{Edge, Orientation, Seat, Size, Square};
use std::cmp::Ordering;

/// A board at one moment of a game: who drew each edge, who owns each box, and whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    /// The edges in the order of [`Size::edges`], then the boxes.
    cells: Cells,
    mover: Seat,
    ply: u16,
    scores: [u16; 2],
}

/// What one move did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The move's number, from 1.
    pub ply: u16,
    /// The seat that made it.
    pub seat: Seat,
    /// The edge that it drew.
    pub edge: Edge,
    /// The boxes that it closed: none, one or two.
    pub boxes: Vec<Square>,
    /// Whether the same seat moves next. False after the last edge.
    pub extra_turn: bool,
    /// The scores of seats 1 and 2 after it.
    pub scores: [u16; 2],
}

/// Why an edge cannot be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The board has no such edge.
    #[error("edge {0} is not on the board")]
    OutOfBounds(Edge),
    /// The edge has been drawn before.
    #[error("edge {0} is already drawn")]
    AlreadyDrawn(Edge),
}

/// Who has won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This seat.
    Win(Seat),
    /// Neither.
    Draw,
}

impl Outcome {
    /// The seat that won, if one did.
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Self::Win(seat) => Some(seat),
            Self::Draw => None,
        }
    }
}

impl Position {
    /// An empty board with `starter` on turn.
    pub fn new(size: Size, starter: Seat) -> Self {
        let cells = Cells::empty(cell_count(size));
        Self { size, cells, mover: starter, ply: 0, scores: [0, 0] }
    }

    /// Draws `edge` for the seat on turn, in constant time. A refused move changes nothing.
    pub fn play(&mut self, edge: Edge) -> Result<Played, IllegalMove> {
        if !self.size.contains(edge) {
            return Err(IllegalMove::OutOfBounds(edge));
        }
        if self.drawn_by(edge).is_some() {
            return Err(IllegalMove::AlreadyDrawn(edge));
        }
        let seat = self.mover;
        self.cells.fill(self.size.edge_index(edge), seat);
        self.ply += 1;

        let closed = |square: &Square| self.open_sides(*square).next().is_none();
        let boxes: Vec<Square> = self.size.beside(edge).filter(closed).collect();
        for &square in &boxes {
            self.cells.fill(self.square_cell(square), seat);
            self.scores[seat.index()] += 1;
        }
        if boxes.is_empty() {
            self.mover = seat.other();
        }
        let extra_turn = self.turn() == Some(seat);
        Ok(Played { ply: self.ply, seat, edge, boxes, extra_turn, scores: self.scores })
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// How many edges have been drawn.
    pub const fn ply(&self) -> u16 {
        self.ply
    }

    /// How many edges are still to be drawn.
    pub const fn edges_left(&self) -> u16 {
        self.size.edge_count() - self.ply
    }

    /// How many boxes seats 1 and 2 own.
    pub const fn scores(&self) -> [u16; 2] {
        self.scores
    }

    /// The seat that moves next, or `None` once the board is full.
    pub fn turn(&self) -> Option<Seat> {
        (self.edges_left() > 0).then_some(self.mover)
    }

    /// Who has won, or `None` until the board is full, however great the lead.
    pub fn outcome(&self) -> Option<Outcome> {
        let outcome = match self.scores[0].cmp(&self.scores[1]) {
            Ordering::Greater => Outcome::Win(Seat::One),
            Ordering::Less => Outcome::Win(Seat::Two),
            Ordering::Equal => Outcome::Draw,
        };
        (self.edges_left() == 0).then_some(outcome)
    }

    /// The seat that drew `edge`, or `None` if it is undrawn or off the board.
    pub fn drawn_by(&self, edge: Edge) -> Option<Seat> {
        self.size.contains(edge).then(|| self.cells.get(self.size.edge_index(edge)))?
    }

    /// The seat that closed `square`, or `None` if it is open or off the board.
    pub fn owner(&self, square: Square) -> Option<Seat> {
        self.size.has_square(square).then(|| self.cells.get(self.square_cell(square)))?
    }

    /// The rows of the edges that run one way, each edge as its seat's number or 0.
    pub(crate) fn edge_grid(&self, orientation: Orientation) -> Grid<'_> {
        let (rows, cols) = self.size.edge_grid(orientation);
        self.cells.grid(self.size.edge_index(Edge { orientation, row: 0, col: 0 }), rows, cols)
    }

    /// As [`Self::edge_grid`], for the boxes.
    pub(crate) fn box_grid(&self) -> Grid<'_> {
        self.cells.grid(self.size.edge_count().into(), self.size.box_rows(), self.size.box_cols())
    }

    /// The edges and boxes in their stored form: 52 bytes for an 8x8 board.
    pub(crate) fn snapshot(&self) -> &[u8] {
        self.cells.as_bytes()
    }

    /// The seat on turn, or the one that drew the last edge of a full board.
    pub(crate) const fn mover(&self) -> Seat {
        self.mover
    }

    /// Whether `seat` has half of all the boxes or more, so that the other can no longer win.
    pub(crate) const fn cannot_lose(&self, seat: Seat) -> bool {
        2 * self.scores[seat.index()] >= self.size.box_count()
    }

    /// The inverse of [`Self::snapshot`]; `None` if the parts contradict each other.
    pub(crate) fn restore(
        size: Size,
        snapshot: Vec<u8>,
        mover: Seat,
        ply: u16,
        scores: [u16; 2],
    ) -> Option<Self> {
        let cells = Cells::from_bytes(cell_count(size), snapshot)?;
        let boxes = u32::from(scores[0]) + u32::from(scores[1]);
        (ply <= size.edge_count() && cells.filled() == u32::from(ply) + boxes).then_some(Self {
            size,
            cells,
            mover,
            ply,
            scores,
        })
    }

    pub(super) fn open_sides(&self, square: Square) -> impl Iterator<Item = Edge> {
        square.sides().into_iter().filter(|side| self.drawn_by(*side).is_none())
    }

    fn square_cell(&self, square: Square) -> usize {
        usize::from(self.size.edge_count()) + self.size.square_index(square)
    }
}

fn cell_count(size: Size) -> usize {
    usize::from(size.edge_count() + size.box_count())
}
