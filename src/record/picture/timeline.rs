/// When each ply is shown.
pub enum Timeline {
    /// Only the last.
    Still,
    /// Each in turn, in a loop that rests on the last.
    Playing { last_ply: usize, step_seconds: f64 },
}

const REST_SECONDS: f64 = 4.0;

impl Timeline {
    /// Paced so that most games take about half a minute.
    pub fn of(plies: usize) -> Self {
        match plies {
            0 => Self::Still,
            _ => Self::Playing {
                last_ply: plies,
                step_seconds: (30.0 / plies as f64).clamp(0.04, 0.7),
            },
        }
    }

    /// `content`, seen from the ply `from` on, and up to the ply `until` if there is one.
    pub fn show(&self, content: &str, from: usize, until: Option<usize>) -> String {
        let changes =
            [(from > 0).then_some((0, "0")), Some((from, "1")), until.map(|until| (until, "0"))];
        let animation = self.animate("opacity", changes.into_iter().flatten());
        match (self, until) {
            (Self::Still, None) => format!("{content}\n"),
            (Self::Still, Some(_)) => String::new(),
            (Self::Playing { .. }, None) => format!("<g>{content}{animation}</g>\n"),
            (Self::Playing { .. }, Some(_)) => {
                format!("<g opacity=\"0\">{content}{animation}</g>\n")
            }
        }
    }

    /// An element that gives `attribute` each value from its ply on. The first ply must be 0.
    pub fn animate<'a>(
        &self,
        attribute: &str,
        changes: impl Iterator<Item = (usize, &'a str)>,
    ) -> String {
        let Self::Playing { last_ply, step_seconds } = *self else { return String::new() };
        let seconds = last_ply as f64 * step_seconds + REST_SECONDS;
        let (times, values): (Vec<_>, Vec<_>) = changes
            .map(|(ply, value)| (format!("{:.5}", ply as f64 * step_seconds / seconds), value))
            .unzip();
        format!(
            r#"<animate attributeName="{attribute}" values="{}" keyTimes="{}" dur="{seconds:.2}s" calcMode="discrete" repeatCount="indefinite"/>"#,
            values.join(";"),
            times.join(";"),
        )
    }
}
