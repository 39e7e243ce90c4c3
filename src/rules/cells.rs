use super::Seat;
use serde::{Serialize, Serializer};

const CELLS_PER_BYTE: usize = 4;

/// A row of cells that each hold a seat or nothing, two bits a cell from the low end of a byte.
///
/// The database stores these bytes, so the layout must never change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cells(Vec<u8>);

impl Cells {
    pub fn empty(count: usize) -> Self {
        Self(vec![0; count.div_ceil(CELLS_PER_BYTE)])
    }

    pub fn from_bytes(count: usize, bytes: Vec<u8>) -> Option<Self> {
        (bytes.len() == count.div_ceil(CELLS_PER_BYTE)).then_some(Self(bytes))
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn get(&self, index: usize) -> Option<Seat> {
        match self.number(index) {
            1 => Some(Seat::One),
            2 => Some(Seat::Two),
            _ => None,
        }
    }

    pub fn grid(&self, first: usize, rows: u8, cols: u8) -> Grid<'_> {
        Grid { cells: self, first, rows: rows.into(), cols: cols.into() }
    }

    fn number(&self, index: usize) -> u8 {
        (self.0[index / CELLS_PER_BYTE] >> shift(index)) & 0b11
    }

    pub fn fill(&mut self, index: usize, seat: Seat) {
        self.0[index / CELLS_PER_BYTE] |= u8::from(seat) << shift(index);
    }

    /// How many cells hold a seat: each such cell has exactly one bit set.
    pub fn filled(&self) -> u32 {
        self.0.iter().map(|byte| byte.count_ones()).sum()
    }
}

/// Some of the cells, which serialise as rows of seat numbers, with 0 for an empty cell.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    cells: &'a Cells,
    first: usize,
    rows: usize,
    cols: usize,
}

struct Row<'a>(&'a Cells, std::ops::Range<usize>);

impl Serialize for Grid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let starts = (0..self.rows).map(|row| self.first + row * self.cols);
        serializer.collect_seq(starts.map(|start| Row(self.cells, start..start + self.cols)))
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.clone().map(|index| self.0.number(index)))
    }
}

const fn shift(index: usize) -> usize {
    index % CELLS_PER_BYTE * 2
}
