use crate::rules::Seat;

/// A picture's colours.
pub struct Palette {
    pub paper: &'static str,
    pub border: &'static str,
    pub guide: &'static str,
    pub ink: &'static str,
    pub glow: &'static str,
    /// Seats 1 and 2. Blue and orange stay apart in every common kind of colour blindness.
    pub seats: [&'static str; 2],
}

impl Palette {
    pub const LIGHT: Self = Self {
        paper: "#fffdf8",
        border: "#ddd8cc",
        guide: "#e9e5da",
        ink: "#22252b",
        glow: "#ffcf33",
        seats: ["#1f62c4", "#c8500a"],
    };
    pub const DARK: Self = Self {
        paper: "#1f222a",
        border: "#393e4a",
        guide: "#393e4a",
        ink: "#ecebe7",
        glow: "#8a7318",
        seats: ["#6aa9ff", "#ff9d57"],
    };

    /// A seat's mark, which tells it from the other without colour: a disc, or a diamond.
    pub(super) fn mark(&self, seat: Seat, x: f64, y: f64, radius: f64) -> String {
        let (colour, reach) = (self.seats[seat.index()], radius * 1.25);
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
    pub(super) fn stroke(&self, seat: Seat, d: &str, width: f64) -> String {
        let line = |colour: &str, width: f64| {
            format!(r#"<path d="{d}" stroke="{colour}" stroke-width="{width:.1}"/>"#)
        };
        match seat {
            Seat::One => line(self.seats[0], width),
            Seat::Two => line(self.seats[1], width * 1.15) + &line(self.paper, width * 0.35),
        }
    }
}
