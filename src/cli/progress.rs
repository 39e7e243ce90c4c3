use indicatif::{ProgressBar, ProgressStyle};
use std::io::{Write, stderr};
use std::time::Duration;

/// A bar on standard error, which draws nothing unless that is a terminal.
pub fn bar(template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar =
        ProgressBar::new(0).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// Work in steps. Where no bar can be drawn, it writes a line now and then.
#[derive(Clone)]
pub struct Progress {
    pub bar: ProgressBar,
}

impl Progress {
    pub fn start() -> Self {
        const LINE_INTERVAL: Duration = Duration::from_secs(5);
        let bar = bar("{spinner} {msg} {wide_bar} {percent}% {elapsed}");
        if bar.is_hidden() {
            let watched = bar.downgrade();
            std::thread::spawn(move || {
                std::thread::sleep(LINE_INTERVAL);
                while let Some(bar) = watched.upgrade().filter(|bar| !bar.is_finished()) {
                    let percent = (bar.position() * 100).checked_div(bar.length().unwrap_or(0));
                    let share = percent.map(|percent| format!(": {}%", percent.min(100)));
                    Self { bar: bar.clone() }.say(&(bar.message() + &share.unwrap_or_default()));
                    drop(bar);
                    std::thread::sleep(LINE_INTERVAL);
                }
            });
        }
        Self { bar }
    }

    pub fn begin(&self, step: &'static str, length: u64) {
        self.bar.set_message(step);
        self.bar.set_position(0);
        self.bar.set_length(length);
    }

    /// Writes a line on standard error, above the bar.
    pub fn say(&self, line: &str) {
        self.bar.suspend(|| drop(stderr().write_all(format!("{line}\n").as_bytes())));
    }
}
