use crate::rules::Seat;

/// A picture's colours.
pub struct Palette {
    pub paper: String,
    pub line: String,
    pub ink: String,
    pub glow: String,
    /// Seats 1 and 2.
    pub seats: [String; 2],
}

impl Palette {
    /// A seat's mark, which tells it from the other without colour: a disc, or a diamond.
    pub(super) fn mark(&self, seat: Seat, x: f64, y: f64, radius: f64) -> String {
        let (colour, reach) = (&self.seats[seat.index()], radius * 1.25);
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

    /// A seat's line along the path `d`.
    pub(super) fn stroke(&self, seat: Seat, d: &str, width: f64) -> String {
        format!(
            r#"<path d="{d}" stroke="{}" stroke-width="{width:.1}"/>"#,
            self.seats[seat.index()]
        )
    }
}
