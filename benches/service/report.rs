//! The table of results.

use std::process::ExitCode;

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

#[derive(Default)]
pub struct Report {
    rows: Vec<String>,
    missed: bool,
}

impl Report {
    /// A ratio of two measurements in the same `unit`.
    pub fn ratio(&mut self, work: &str, (ours, baseline): (f64, f64), unit: &str, target: Target) {
        let measured = format!("{} / {} {unit}", figure(ours), figure(baseline));
        self.row(work, &measured, ours / baseline, target);
    }

    pub fn row(&mut self, work: &str, measured: &str, result: f64, target: Target) {
        let (wanted, met) = match target {
            Target::AtLeast(least) => (format!("at least {least}"), result >= least),
            Target::AtMost(most) => (format!("at most {most}"), result <= most),
            Target::None => (String::new(), true),
        };
        self.missed |= !met;
        let verdict = if met { "" } else { " MISSED" };
        self.rows.push(format!("| {work} | {measured} | {} | {wanted}{verdict} |", figure(result)));
    }

    pub fn print(self) -> ExitCode {
        println!(
            "\n| Work | Measured | Result | Target |\n|---|---|---|---|\n{}",
            self.rows.join("\n")
        );
        if self.missed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

pub fn figure(value: f64) -> String {
    let decimals = if value >= 20.0 { 0 } else { 2 };
    format!("{value:.decimals$}")
}

pub fn percentile(values: &[f64], fraction: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() as f64 * fraction) as usize]
}

pub fn median(values: &[f64]) -> f64 {
    percentile(values, 0.5)
}
