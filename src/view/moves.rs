use super::Timestamp;
use crate::game::Move;
use crate::rules::{Edge, Orientation, Seat, Square};
use serde::Serialize;
use utoipa::ToSchema;

/// A move, with the boxes that it closed and the scores after it.
#[derive(Serialize, ToSchema)]
#[schema(as = Move)]
pub struct MoveView {
    /// The move's number, from 1.
    ply: u16,
    seat: Seat,
    edge: Edge,
    /// The boxes that it closed: none, one or two.
    boxes: Vec<Square>,
    /// Whether the same seat moves next. False after the last edge.
    extra_turn: bool,
    /// The scores of seats 1 and 2 after it.
    #[schema(min_items = 2, max_items = 2)]
    scores: [u16; 2],
    /// When the service received it.
    #[schema(value_type = String, format = DateTime)]
    played_at: Timestamp,
}

impl From<Move> for MoveView {
    fn from(Move { played, played_at }: Move) -> Self {
        Self {
            ply: played.ply,
            seat: played.seat,
            edge: played.edge,
            boxes: played.boxes,
            extra_turn: played.extra_turn,
            scores: played.scores,
            played_at: Timestamp(played_at),
        }
    }
}

impl MoveView {
    /// Appends the JSON that `Serialize` gives, several times as fast. A replay is little else.
    pub(super) fn write_json(&self, out: &mut Vec<u8>) {
        let is_horizontal = self.edge.orientation == Orientation::Horizontal;
        push(out, r#"{"ply":"#, self.ply);
        push(out, r#","seat":"#, u8::from(self.seat));
        push(
            out,
            if is_horizontal {
                r#","edge":{"orientation":"h","row":"#
            } else {
                r#","edge":{"orientation":"v","row":"#
            },
            self.edge.row,
        );
        push(out, r#","col":"#, self.edge.col);
        out.extend_from_slice(br#"},"boxes":["#);
        for (index, square) in self.boxes.iter().enumerate() {
            push(out, if index == 0 { r#"{"row":"# } else { r#",{"row":"# }, square.row);
            push(out, r#","col":"#, square.col);
            out.push(b'}');
        }
        push(
            out,
            if self.extra_turn {
                r#"],"extra_turn":true,"scores":["#
            } else {
                r#"],"extra_turn":false,"scores":["#
            },
            self.scores[0],
        );
        push(out, ",", self.scores[1]);
        out.extend_from_slice(br#"],"played_at":"#);
        self.played_at.write_json(out);
        out.push(b'}');
    }
}

#[inline]
fn push(out: &mut Vec<u8>, text: &str, number: impl Into<u16>) {
    out.extend_from_slice(text.as_bytes());
    let number = number.into();
    for unit in [10_000, 1000, 100, 10].into_iter().filter(|unit| number >= *unit).chain([1]) {
        out.push(b'0' + (number / unit % 10) as u8);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Time;
    use crate::rules::{Position, Size};
    use rand::prelude::*;

    #[test]
    fn the_quick_json_is_that_of_serde() {
        let (size, mut rng) = (Size::new(32, 32).unwrap(), StdRng::seed_from_u64(0));
        let (mut position, mut edges) =
            (Position::new(size, Seat::One), size.edges().collect::<Vec<_>>());
        edges.shuffle(&mut rng);
        for edge in edges {
            let played_at =
                Time::from_timestamp_micros(rng.random_range(-1 << 57..1 << 59)).unwrap();
            let (view, mut quick) = (
                MoveView::from(Move { played: position.play(edge).unwrap(), played_at }),
                Vec::new(),
            );
            view.write_json(&mut quick);
            assert_eq!(String::from_utf8(quick).unwrap(), serde_json::to_string(&view).unwrap());
        }
    }
}
