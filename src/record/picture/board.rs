use super::{Palette, Timeline, WIDTH};
use crate::rules::{Edge, Orientation, Played, Size, Square};
use std::iter::once;

const LONGEST_SIDE: f64 = 560.0;
const LARGEST_CELL: f64 = 140.0;

/// Where the dots are.
pub struct Board<'a> {
    size: Size,
    cell: f64,
    left: f64,
    top: f64,
    palette: &'a Palette,
}

impl<'a> Board<'a> {
    pub fn new(size: Size, top: f64, palette: &'a Palette) -> Self {
        let cell = (LONGEST_SIDE / f64::from(size.box_rows().max(size.box_cols())))
            .min(LARGEST_CELL)
            .floor();
        Self { size, cell, left: (WIDTH - cell * f64::from(size.box_cols())) / 2.0, top, palette }
    }

    pub fn bottom(&self) -> f64 {
        self.dot(self.size.box_rows(), 0).1
    }

    pub fn draw(&self, moves: &[&Played], timeline: &Timeline) -> String {
        let layer = |draw: &dyn Fn(&Played) -> String| -> String {
            let drawn = moves
                .iter()
                .map(|played| (draw(played), played.ply))
                .filter(|(content, _)| !content.is_empty());
            drawn.map(|(content, ply)| timeline.show(&content, ply.into(), None)).collect()
        };
        let guides: String = self.size.edges().map(|edge| self.path(edge)).collect();
        let rows = 0..=self.size.box_rows();
        let dots =
            rows.flat_map(|row| (0..=self.size.box_cols()).map(move |col| self.dot(row, col)));
        let dots: String = dots.map(|(x, y)| format!("M{x} {y}h0")).collect();
        format!(
            "{boxes}<path d=\"{guides}\" stroke=\"{guide}\"/>\n{glow}{edges}\
             <path d=\"{dots}\" stroke=\"{ink}\" stroke-width=\"{dot_width:.1}\" stroke-linecap=\"round\"/>\n",
            boxes = layer(&|played| played
                .boxes
                .iter()
                .map(|square| self.taken(*square, played))
                .collect()),
            guide = self.palette.line,
            ink = self.palette.ink,
            glow = self.last_edge(moves, timeline),
            edges = layer(&|played| self.palette.stroke(
                played.seat,
                &self.path(played.edge),
                self.line_width()
            )),
            dot_width = self.line_width() * 1.8,
        )
    }

    fn taken(&self, square: Square, played: &Played) -> String {
        let ((x, y), cell, colour) =
            (self.dot(square.row, square.col), self.cell, &self.palette.seats[played.seat.index()]);
        let fill = format!(
            r#"<rect x="{x}" y="{y}" width="{cell}" height="{cell}" fill="{colour}" opacity="0.17"/>"#
        );
        fill + &self.palette.mark(played.seat, x + cell / 2.0, y + cell / 2.0, cell * 0.15)
    }

    /// A glow under the latest edge.
    fn last_edge(&self, moves: &[&Played], timeline: &Timeline) -> String {
        let paths: Vec<String> = moves.iter().map(|played| self.path(played.edge)).collect();
        let Some(last) = paths.last() else { return String::new() };
        let animation =
            timeline.animate("d", once("M0 0").chain(paths.iter().map(String::as_str)).enumerate());
        let (width, glow) = (self.line_width() * 3.2, &self.palette.glow);
        format!(
            "<path id=\"last-edge\" d=\"{last}\" stroke=\"{glow}\" stroke-width=\"{width:.1}\" stroke-linecap=\"round\">{animation}</path>\n"
        )
    }

    fn path(&self, edge: Edge) -> String {
        let (x, y) = self.dot(edge.row, edge.col);
        let direction = if edge.orientation == Orientation::Horizontal { 'h' } else { 'v' };
        format!("M{x} {y}{direction}{}", self.cell)
    }

    fn dot(&self, row: u8, col: u8) -> (f64, f64) {
        (self.left + f64::from(col) * self.cell, self.top + f64::from(row) * self.cell)
    }

    fn line_width(&self) -> f64 {
        (self.cell * 0.1).clamp(2.8, 9.0)
    }
}
