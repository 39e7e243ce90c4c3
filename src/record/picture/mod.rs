//! A game as SVG. It uses no script and no style sheet, so it works in an `<img>` and under any
//! content security policy.

mod board;
mod captions;
mod palette;
mod timeline;
mod words;

pub use captions::escaped;
pub use palette::Palette;

use crate::game::{Game, Move};
use crate::rules::Played;
use crate::view::Audience;
use crate::words::Language;
use board::Board;
use captions::Captions;
use timeline::Timeline;

const WIDTH: f64 = 640.0;

#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub palette: &'a Palette,
    pub language: &'a Language,
}

/// The board after `moves`, which are the first of the game's.
pub fn still(game: &Game, moves: &[Move], audience: Audience, look: Look<'_>) -> String {
    draw(game, moves, audience, look, &Timeline::Still)
}

/// The game playing itself, over and over. A viewer that cannot animate shows its end.
pub fn animated(game: &Game, moves: &[Move], audience: Audience, look: Look<'_>) -> String {
    draw(game, moves, audience, look, &Timeline::of(moves.len()))
}

fn draw(
    game: &Game,
    moves: &[Move],
    audience: Audience,
    look: Look<'_>,
    timeline: &Timeline,
) -> String {
    let (captions, Palette { ink, paper, line, .. }) =
        (Captions::new(game, audience, look), look.palette);
    let moves: Vec<&Played> = moves.iter().map(|made| &made.played).collect();
    let board = Board::new(game.position.size(), captions::HEADER_HEIGHT, look.palette);
    let (board, bottom) = if game.result_only {
        captions.in_place_of_board()
    } else {
        (board.draw(&moves, timeline), board.bottom())
    };
    let height = bottom + captions::FOOTER_HEIGHT;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" height="{height}" role="img" font-family="system-ui, 'Segoe UI', Tahoma, sans-serif" text-anchor="middle" fill="{ink}">
<title>{title}</title>
<rect x="0.5" y="0.5" width="{inner_width}" height="{inner_height}" rx="18" fill="{paper}" stroke="{line}"/>
{header}{board}{footer}</svg>
"##,
        inner_width = WIDTH - 1.0,
        inner_height = height - 1.0,
        title = captions.title(&moves),
        header = captions.header(&moves, timeline),
        footer = captions.footer(moves.len(), timeline, height),
    )
}
