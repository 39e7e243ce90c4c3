//! A game as SVG. It uses no script and no style sheet, so it works in an `<img>` and under any
//! content security policy.

mod board;
mod captions;
mod timeline;

use crate::game::{Game, Move};
use crate::rules::{Played, Seat};
use board::Board;
use timeline::Timeline;

const WIDTH: f64 = 640.0;
const PAPER: &str = "#fffdf8";
const INK: &str = "#22252b";
/// Seats 1 and 2. Blue and orange stay apart in every common kind of colour blindness.
const COLOURS: [&str; 2] = ["#1f62c4", "#c8500a"];

/// The board after `moves`, which are the first of the game's.
pub fn still(game: &Game, moves: &[Move]) -> String {
    draw(game, moves, &Timeline::Still)
}

/// The game playing itself, over and over. A viewer that cannot animate shows its end.
pub fn animated(game: &Game, moves: &[Move]) -> String {
    draw(game, moves, &Timeline::of(moves.len()))
}

fn draw(game: &Game, moves: &[Move], timeline: &Timeline) -> String {
    let moves: Vec<&Played> = moves.iter().map(|made| &made.played).collect();
    let board = Board::new(game.position.size(), captions::HEADER_HEIGHT);
    let height = board.bottom() + captions::FOOTER_HEIGHT;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" height="{height}" role="img" font-family="system-ui, 'Segoe UI', Tahoma, sans-serif" text-anchor="middle" fill="{INK}">
<title>{title}</title>
<rect x="0.5" y="0.5" width="{inner_width}" height="{inner_height}" rx="18" fill="{PAPER}" stroke="#ddd8cc"/>
{header}{board}{footer}</svg>
"##,
        inner_width = WIDTH - 1.0,
        inner_height = height - 1.0,
        title = captions::title(game, &moves),
        header = captions::header(game, &moves, timeline),
        board = board.draw(&moves, timeline),
        footer = captions::footer(game, moves.len(), timeline, height),
    )
}

/// A seat's mark, which tells it from the other without colour: a disc, or a diamond.
fn mark(seat: Seat, x: f64, y: f64, radius: f64) -> String {
    let (colour, reach) = (COLOURS[seat.index()], radius * 1.25);
    match seat {
        Seat::One => {
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"/>"#)
        }
        Seat::Two => format!(
            r#"<path d="M{x:.1} {top:.1}l{reach:.1} {reach:.1}-{reach:.1} {reach:.1}-{reach:.1}-{reach:.1}z" fill="{colour}"/>"#,
            top = y - reach,
        ),
    }
}

/// A seat's line along the path `d`: solid, or hollow.
fn stroke(seat: Seat, d: &str, width: f64) -> String {
    let line = |colour: &str, width: f64| {
        format!(r#"<path d="{d}" stroke="{colour}" stroke-width="{width:.1}"/>"#)
    };
    match seat {
        Seat::One => line(COLOURS[0], width),
        Seat::Two => line(COLOURS[1], width * 1.15) + &line(PAPER, width * 0.35),
    }
}
