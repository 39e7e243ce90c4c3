//! The words around the board: names, scores and the result.

use super::{COLOURS, Timeline, WIDTH, mark, stroke};
use crate::game::{FinishReason, Game, State};
use crate::rules::{Outcome, Played, Seat};

pub const HEADER_HEIGHT: f64 = 140.0;
pub const FOOTER_HEIGHT: f64 = 68.0;
/// About how many Latin letters fit above a score.
const NAME_WIDTH: usize = 20;

pub fn title(game: &Game, moves: &[&Played]) -> String {
    let [one, two] = moves.last().map_or([0, 0], |played| played.scores);
    format!("Dots and Boxes: {} {one}, {} {two}", name(game, Seat::One), name(game, Seat::Two))
}

pub fn header(game: &Game, moves: &[&Played], timeline: &Timeline) -> String {
    let mut header = String::new();
    for (seat, x) in [(Seat::One, WIDTH * 0.27), (Seat::Two, WIDTH * 0.73)] {
        header += &format!(
            "<text x=\"{x:.0}\" y=\"48\" font-size=\"22\" font-weight=\"600\">{}</text>\n",
            name(game, seat)
        );
        header += &(mark(seat, x - 68.0, 88.0, 10.0)
            + &stroke(seat, &format!("M{:.0} 88h32", x + 54.0), 7.0));

        let scoring = moves.iter().filter(|played| played.seat == seat && !played.boxes.is_empty());
        let mut steps = vec![(0, 0)];
        steps.extend(scoring.map(|played| (usize::from(played.ply), played.scores[seat.index()])));
        for (index, (from, score)) in steps.iter().enumerate() {
            let colour = COLOURS[seat.index()];
            let text = format!(
                r#"<text x="{x:.0}" y="102" font-size="38" font-weight="700" fill="{colour}">{score}</text>"#
            );
            header += &timeline.show(&text, *from, steps.get(index + 1).map(|(until, _)| *until));
        }
    }
    header
}

pub fn footer(game: &Game, ply: usize, timeline: &Timeline, height: f64) -> String {
    let words = match game.state {
        _ if ply < usize::from(game.ply()) => format!("Move {ply} of {}", game.ply()),
        State::Waiting { .. } => "Waiting for a player".to_owned(),
        State::Active { .. } => format!("{} to move", name(game, game.position.mover())),
        State::Aborted { .. } => "Aborted".to_owned(),
        State::Finished { outcome, reason, .. } => {
            let how = match reason {
                FinishReason::Completed => "",
                FinishReason::Resignation => " by resignation",
                FinishReason::Timeout => " on time",
                FinishReason::Agreement => " by agreement",
            };
            match outcome {
                Outcome::Win(seat) => format!("{} won{how}", name(game, seat)),
                Outcome::Draw => format!("Drawn{how}"),
            }
        }
    };
    timeline.show(
        &format!(
            r#"<text x="{}" y="{}" font-size="19">{words}</text>"#,
            WIDTH / 2.0,
            height - 24.0
        ),
        ply,
        None,
    )
}

/// A name as XML text. It is isolated, so that it takes its own direction and turns nothing around it.
fn name(game: &Game, seat: Seat) -> String {
    let name = match (&game.place(seat).name, game.place(seat).bot()) {
        (Some(name), _) => name,
        (None, Some(level)) => return format!("Bot ({})", <&str>::from(level)),
        (None, None) => return format!("Player {seat}"),
    };
    let (mut shown, mut width) = (String::new(), 0);
    for character in name.as_str().chars() {
        width += if character < '\u{2E80}' { 1 } else { 2 };
        match character {
            _ if width > NAME_WIDTH => {
                shown.push('…');
                break;
            }
            '&' => shown += "&amp;",
            '<' => shown += "&lt;",
            '>' => shown += "&gt;",
            // XML has no way to write these.
            '\u{FFFE}' | '\u{FFFF}' => shown.push(char::REPLACEMENT_CHARACTER),
            other => shown.push(other),
        }
    }
    format!("\u{2068}{shown}\u{2069}")
}
