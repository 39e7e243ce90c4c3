use super::{Edge, Position, Size, Square};

/// An undrawn edge, and what drawing it would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegalMove {
    /// The edge.
    pub edge: Edge,
    /// How many boxes it closes: 0, 1 or 2.
    pub completes: u8,
    /// How many boxes the opponent could then take in a row. 0 if it closes one, as the turn stays.
    pub gives_away: u16,
}

impl Position {
    /// Every undrawn edge, in the order of [`Size::edges`].
    pub fn legal_moves(&self) -> Vec<LegalMove> {
        let size = self.size();
        let mut sweep = Sweep::new(self);
        let on_offer = sweep.take_from(size.squares().collect(), &mut Vec::new());
        let mut chain_values = vec![None; usize::from(size.edge_count())];

        size.edges()
            .filter(|edge| self.drawn_by(*edge).is_none())
            .map(|edge| {
                let last_side = |square: &Square| self.open_sides(*square).count() == 1;
                let completes = size.beside(edge).filter(last_side).map(|_| 1).sum();
                let gives_away = match completes {
                    0 => on_offer + sweep.opened_by(edge, &mut chain_values),
                    _ => 0,
                };
                LegalMove { edge, completes, gives_away }
            })
            .collect()
    }
}

/// A scratch board on which boxes are taken for as long as one can be.
///
/// The order of taking does not change what can be taken, so the boxes already on offer are
/// swept once, and each edge is then tried on what is left.
struct Sweep {
    size: Size,
    drawn: Vec<bool>,
}

impl Sweep {
    fn new(position: &Position) -> Self {
        let size = position.size();
        let drawn = size.edges().map(|edge| position.drawn_by(edge).is_some()).collect();
        Self { size, drawn }
    }

    /// The boxes that fall once `edge` is drawn. All edges of a chain open the same boxes, so
    /// `chain_values` remembers the count for each of them.
    fn opened_by(&mut self, edge: Edge, chain_values: &mut [Option<u16>]) -> u16 {
        let index = self.size.edge_index(edge);
        if self.drawn[index] {
            return 0;
        }
        if let Some(boxes) = chain_values[index] {
            return boxes;
        }
        let mut to_undo = vec![index];
        self.drawn[index] = true;
        let boxes = self.take_from(self.size.beside(edge).collect(), &mut to_undo);
        for index in to_undo {
            self.drawn[index] = false;
        }

        let mut chain = vec![edge];
        while let Some(link) = chain.pop() {
            if chain_values[self.size.edge_index(link)].replace(boxes).is_none() {
                let in_chain = |square: &Square| self.open_sides(*square).count() == 2;
                let squares = self.size.beside(link).filter(in_chain);
                chain.extend(squares.flat_map(|square| self.open_sides(square)));
            }
        }
        boxes
    }

    /// Takes each of `candidates` that has three sides, and every box that this leads to.
    fn take_from(&mut self, mut candidates: Vec<Square>, newly_drawn: &mut Vec<usize>) -> u16 {
        let mut taken = 0;
        while let Some(square) = candidates.pop() {
            let Some(edge) = self.only_open_side(square) else { continue };
            let index = self.size.edge_index(edge);
            self.drawn[index] = true;
            newly_drawn.push(index);
            for neighbour in self.size.beside(edge) {
                match self.open_sides(neighbour).next() {
                    None => taken += 1,
                    Some(_) => candidates.push(neighbour),
                }
            }
        }
        taken
    }

    fn only_open_side(&self, square: Square) -> Option<Edge> {
        let mut open = self.open_sides(square);
        open.next().filter(|_| open.next().is_none())
    }

    fn open_sides(&self, square: Square) -> impl Iterator<Item = Edge> {
        square.sides().into_iter().filter(|side| !self.drawn[self.size.edge_index(*side)])
    }
}
