//! Running SQL with no client program, which a downloaded Postgres does not have.

use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};

/// The rows of the statements as lines, with `|` between values. It works inside a runtime or not.
pub fn try_ask(url: &str, sql: &str) -> sqlx::Result<String> {
    let ask = async {
        let mut connection = PgConnection::connect(url).await?;
        let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut connection).await?;
        connection.close().await?;
        let lines = rows.iter().map(|row| {
            let value = |index| row.get_unchecked::<Option<&str>, _>(index).unwrap_or_default();
            (0..row.len()).map(value).collect::<Vec<_>>().join("|")
        });
        Ok(lines.collect::<Vec<_>>().join("\n"))
    };
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    std::thread::scope(|scope| scope.spawn(|| runtime().block_on(ask)).join().unwrap())
}

#[track_caller]
pub fn ask(url: &str, sql: &str) -> String {
    match try_ask(url, sql) {
        Ok(answer) => answer,
        Err(_) if std::thread::panicking() => String::new(),
        Err(error) => panic!("{sql}: {error}"),
    }
}
