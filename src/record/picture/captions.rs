//! The words around the board: names, scores and the result.

use super::{Look, Timeline, WIDTH, words};
use crate::game::Game;
use crate::rules::{Played, Seat};
use crate::view::Audience;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub const HEADER_HEIGHT: f64 = 140.0;
pub const FOOTER_HEIGHT: f64 = 68.0;
/// The room above a score. A long name gets smaller type to fit it, and is then cut.
const NAME_WIDTH: f64 = 276.0;
const LARGEST_NAME_SIZE: f64 = 22.0;
const SMALLEST_NAME_SIZE: f64 = 16.0;

pub struct Captions<'a> {
    game: &'a Game,
    look: Look<'a>,
    names: [String; 2],
    name_sizes: [f64; 2],
}

impl<'a> Captions<'a> {
    pub fn new(game: &'a Game, audience: Audience, look: Look<'a>) -> Self {
        let [(one, size_1), (two, size_2)] =
            Seat::BOTH.map(|seat| fitted(&words::name(look.language, game, seat, audience)));
        Self { game, look, names: [one, two], name_sizes: [size_1, size_2] }
    }

    pub fn title(&self, moves: &[&Played]) -> String {
        let scores = Seat::BOTH
            .map(|seat| self.score(seat, moves.last().map_or(0, |it| it.scores[seat.index()])));
        let ([one, two], title) = (&self.names, self.look.language.say("title", &[]));
        let values = [
            ("title", &title),
            ("name1", one),
            ("score1", &scores[0]),
            ("name2", two),
            ("score2", &scores[1]),
        ];
        escaped(
            &self
                .look
                .language
                .say("picture.title", &values.map(|(gap, value)| (gap, value.as_str()))),
        )
    }

    fn score(&self, seat: Seat, boxes: u16) -> String {
        match self.game.reported_scores {
            Some(scores) => {
                words::score(self.look.language, scores[seat.index()].unsigned_abs() as usize)
            }
            None if self.game.result_only => "–".to_owned(),
            None => words::score(self.look.language, boxes.into()),
        }
    }

    /// What a game with only a result shows, and where that ends.
    pub fn in_place_of_board(&self) -> (String, f64) {
        let (x, y, words) = (
            WIDTH / 2.0,
            HEADER_HEIGHT + 12.0,
            escaped(&self.look.language.say("picture.resultOnly", &[])),
        );
        (format!("<text x=\"{x}\" y=\"{y}\" font-size=\"16\">{words}</text>\n"), y)
    }

    pub fn header(&self, moves: &[&Played], timeline: &Timeline) -> String {
        let palette = self.look.palette;
        let mut header = String::new();
        // Seat 1 is on the side where reading begins, as on the page.
        let sides = if self.look.language.is_right_to_left { [0.73, 0.27] } else { [0.27, 0.73] };
        for (seat, x) in Seat::BOTH.into_iter().zip(sides.map(|side| side * WIDTH)) {
            let (name, size) = (escaped(&self.names[seat.index()]), self.name_sizes[seat.index()]);
            header += &format!(
                "<text x=\"{x:.0}\" y=\"48\" font-size=\"{size}\" font-weight=\"600\">{name}</text>\n"
            );
            header += &palette.mark(seat, x - 68.0, 88.0, 10.0);
            header += &palette.stroke(seat, &format!("M{:.0} 88h32", x + 54.0), 7.0);

            let scoring =
                moves.iter().filter(|played| played.seat == seat && !played.boxes.is_empty());
            let mut steps = vec![(0, 0)];
            steps.extend(
                scoring.map(|played| (usize::from(played.ply), played.scores[seat.index()])),
            );
            for (index, (from, score)) in steps.iter().enumerate() {
                let (colour, score) =
                    (&palette.seats[seat.index()], escaped(&self.score(seat, *score)));
                let text = format!(
                    r#"<text x="{x:.0}" y="102" font-size="38" font-weight="700" fill="{colour}">{score}</text>"#
                );
                header +=
                    &timeline.show(&text, *from, steps.get(index + 1).map(|(until, _)| *until));
            }
        }
        header
    }

    pub fn footer(&self, ply: usize, timeline: &Timeline, height: f64) -> String {
        let words = words::status(self.look.language, self.game, ply, &self.names);
        let size = ((WIDTH - 40.0) / words.graphemes(true).map(ems).sum::<f64>()).floor().min(19.0);
        let words = escaped(&words);
        let direction = if self.look.language.is_right_to_left { "rtl" } else { "ltr" };
        let (x, y) = (WIDTH / 2.0, height - 24.0);
        timeline.show(
            &format!(
                r#"<text x="{x}" y="{y}" font-size="{size}" direction="{direction}">{words}</text>"#
            ),
            ply,
            None,
        )
    }
}

/// As the text of an XML or HTML element.
pub fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // XML has no way to write these.
    text.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), "\u{FFFD}")
}

/// A name that fits, and its font size. It is isolated, so that it takes its own direction and turns
/// nothing around it.
fn fitted(name: &str) -> (String, f64) {
    let most = NAME_WIDTH / SMALLEST_NAME_SIZE;
    let whole: f64 = name.graphemes(true).map(ems).sum();
    let (mut shown, mut width) = (String::new(), 0.0);
    for letter in name.graphemes(true) {
        width += ems(letter);
        if whole > most && width + ems("…") > most {
            shown.push('…');
            break;
        }
        shown += letter;
    }
    let size = (NAME_WIDTH / whole).floor().clamp(SMALLEST_NAME_SIZE, LARGEST_NAME_SIZE);
    (format!("\u{2068}{shown}\u{2069}"), size)
}

/// About how wide a bold letter is, with its marks. The viewer's font is unknown, so this goes by the
/// widest common one.
fn ems(letter: &str) -> f64 {
    match letter.chars().next().unwrap_or(' ') {
        _ if letter.width() == 0 => 0.0,
        _ if letter.width() > 1 => 1.25,
        ' ' | 'I' | 'J' | 'i' | 'j' | 'l' | '.' | ',' | '\'' => 0.38,
        'M' | 'W' | 'm' | 'w' | '@' | '%' => 1.11,
        'a'..='z' | '0'..='9' | '\u{600}'..='\u{6FF}' => 0.71,
        '!'..='~' => 0.87,
        _ => 1.0,
    }
}
