//! Reading a database URL, and naming a database without its password.

use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;

pub fn parse(url: &str) -> Option<PgConnectOptions> {
    let parsed = url::Url::parse(url).ok()?;
    // A password with a bare `/`, `?` or `#` ends up in parts of the URL that messages would show.
    let at_sign = |part: &str| part.contains('@');
    let in_query = parsed.query_pairs().any(|(name, _)| at_sign(&name));
    let password_astray = at_sign(parsed.path()) || in_query || parsed.fragment().is_some();
    if !matches!(parsed.scheme(), "postgres" | "postgresql") || password_astray {
        return None;
    }
    let options = PgConnectOptions::from_url(&parsed).ok()?.disable_statement_logging();
    Some(match options.get_application_name() {
        Some(_) => options,
        None => options.application_name("dotbox"),
    })
}

pub fn describe(options: &PgConnectOptions) -> String {
    let database = options.get_database().unwrap_or(options.get_username());
    match options.get_socket() {
        Some(socket) => format!("database {database} at {}", socket.display()),
        None => format!("database {database} at {}:{}", options.get_host(), options.get_port()),
    }
}
