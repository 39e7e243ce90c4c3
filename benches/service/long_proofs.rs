//! The empty boards that no request has the time to prove.

use crate::bot::{Budget, analyse};
use crate::report::{Report, Target};
use crate::rules::{Position, Seat, Size};
use std::time::{Duration, Instant};

const TIME: Duration = Duration::from_secs(300);

pub fn run(report: &mut Report) {
    let prove = |rows, cols| {
        let started = Instant::now();
        let spent = || started.elapsed().div_duration_f64(TIME);
        (
            analyse(&Position::new(Size::new(rows, cols).unwrap(), Seat::One), Budget::new(&spent)),
            started.elapsed(),
        )
    };
    let boards = [(3, 5, -1), (4, 4, 0)];
    let results = std::thread::scope(|scope| {
        boards
            .map(|(rows, cols, _)| scope.spawn(move || prove(rows, cols)))
            .map(|it| it.join().unwrap())
    });
    for ((rows, cols, published), (analysis, took)) in boards.into_iter().zip(results) {
        assert!((analysis.at_least..=analysis.at_most).contains(&published));
        let bounds = format!("from {} to {}; seconds", analysis.at_least, analysis.at_most);
        report.row(
            &format!("The value of the empty {rows}x{cols}"),
            &bounds,
            took.as_secs_f64(),
            Target::None,
        );
    }
}
