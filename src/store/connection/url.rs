//! Reading a database URL, and naming a database without its password.

use super::tls::Tls;
use super::tunnel::Tunnel;
use crate::store::OpenError;
use percent_encoding::percent_decode_str;
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use std::sync::Arc;
use url::Url;

/// The parameters that sqlx reads for us. It would drop any else with only a log line.
const PASSED_ON: [&str; 9] = [
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
    "statement-cache-capacity",
];

/// sqlx keeps 100 prepared statements unless the URL says otherwise. We have more, and preparing one again
/// costs two round trips.
const KEEP_EVERY_STATEMENT: (&str, &str) = ("statement-cache-capacity", "500");

/// Names and values in their order. A later value of a name overrides an earlier one.
pub type Parameters = Vec<(String, String)>;

pub struct DatabaseUrl {
    /// At least one, in the order given.
    pub hosts: Vec<Host>,
    /// The parameters that have no effect, each with what to use instead. No value is in here.
    pub ignored: Vec<String>,
}

#[derive(Clone)]
pub struct Host {
    pub options: PgConnectOptions,
    /// Which database it is, with no password.
    pub place: String,
    _tunnel: Option<Arc<Tunnel>>,
}

pub fn parse(text: &str) -> Result<DatabaseUrl, OpenError> {
    if !text.contains("://") && text.contains('=') {
        return Err(OpenError::Url("dotbox does not read the form `host=... dbname=...`; write DATABASE_URL as postgres://USER:PASSWORD@HOST:5432/DATABASE".to_owned()));
    }
    let parameters = parameters(text).ok_or(OpenError::InvalidUrl)?;
    if let Some((name, _)) =
        parameters.iter().find(|(name, _)| name == "passfile" || name == "service")
    {
        return Err(OpenError::Url(format!(
            "dotbox does not read {name}; put the password in the URL, in PGPASSWORD or in ~/.pgpass, and the rest in the URL"
        )));
    }
    let (hosts, ports) = (listed(&parameters, "host"), listed(&parameters, "port"));
    if ports.len() > 1 && ports.len() != hosts.len() {
        return Err(OpenError::InvalidUrl);
    }
    // One port stands for all.
    let host = |(index, host): (usize, &&str)| {
        Host::new(&parameters, host, ports.get(index).unwrap_or(&ports[0]))
    };
    Ok(DatabaseUrl {
        hosts: hosts.iter().enumerate().map(host).collect::<Result<_, _>>()?,
        ignored: parameters.iter().filter_map(|(name, value)| ignored(name, value)).collect(),
    })
}

/// Every part of the URL as a parameter. A `+` is itself, and no space.
fn parameters(text: &str) -> Option<Parameters> {
    let rest = text
        .split_once("://")
        .filter(|(scheme, _)| matches!(&*scheme.to_lowercase(), "postgres" | "postgresql"))?
        .1;
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (authority, database) = rest.split_once('/').unwrap_or((rest, ""));
    let (login, places) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) = places
        .split(',')
        .map(|place| {
            place.rsplit_once(':').filter(|_| !place.ends_with(']')).unwrap_or((place, ""))
        })
        .unzip();
    let query: Vec<_> =
        query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, ""))).collect();
    // A password with a bare `/`, `?` or `#` ends up in parts of the URL that messages would show.
    let has_ports = ports.iter().all(|port| port.is_empty() || port.parse::<u16>().is_ok());
    if !has_ports
        || text.contains('#')
        || database.contains('@')
        || query.iter().any(|(name, _)| name.contains('@'))
    {
        return None;
    }
    let (hosts, ports) = (hosts.join(","), ports.join(","));
    let parts = [
        ("user", user),
        ("password", password),
        ("host", &hosts),
        ("port", &ports),
        ("dbname", database),
    ];
    let decoded = |text| Some(percent_decode_str(text).decode_utf8().ok()?.into_owned());
    let given =
        parts.into_iter().filter(|(_, value)| !value.replace(',', "").is_empty()).chain(query);
    given.map(|(name, value)| decoded(name).zip(decoded(value))).collect()
}

/// The comma-separated values of a parameter. There is at least one, which may be empty.
fn listed<'a>(parameters: &'a Parameters, wanted: &str) -> Vec<&'a str> {
    parameters
        .iter()
        .rfind(|(name, _)| name == wanted)
        .map_or("", |(_, list)| list)
        .split(',')
        .collect()
}

fn is_passed_on(name: &str) -> bool {
    PASSED_ON.contains(&name) || name.starts_with("options[")
}

impl Host {
    fn new(parameters: &Parameters, host: &str, port: &str) -> Result<Self, OpenError> {
        let others = parameters
            .iter()
            .filter(|(name, _)| is_passed_on(name) && name != "host" && name != "port");
        let place =
            [("host", host), ("port", port)].into_iter().filter(|(_, value)| !value.is_empty());
        let url = Url::parse_with_params(
            "postgres://",
            [KEEP_EVERY_STATEMENT]
                .into_iter()
                .chain(others.map(|(name, value)| (&**name, &**value)))
                .chain(place),
        );
        let options = url
            .ok()
            .and_then(|url| PgConnectOptions::from_url(&url).ok())
            .ok_or(OpenError::InvalidUrl)?;
        let name = options.get_application_name().unwrap_or("dotbox").to_owned();
        let options = options.application_name(&name).disable_statement_logging();

        let (database, host) =
            (options.get_database().unwrap_or(options.get_username()), options.get_host());
        let socket = options
            .get_socket()
            .map(|it| it.display().to_string())
            .or(host.starts_with('/').then(|| host.to_owned()));
        let place = format!(
            "database {database} at {}",
            socket.clone().unwrap_or(format!("{host}:{}", options.get_port()))
        );
        // A socket never leaves the machine, and Postgres has no TLS on one.
        let tls = if socket.is_some() {
            Tls::NONE
        } else {
            Tls::asked_by(parameters).map_err(OpenError::Url)?
        };
        if !tls.needs_tunnel() {
            return Ok(Self {
                options: options.ssl_mode(tls.mode).ssl_root_cert_from_pem(Vec::new()),
                place,
                _tunnel: None,
            });
        }
        let address = listed(parameters, "hostaddr")[0];
        let address = Some(address.to_owned())
            .filter(|it| !it.is_empty())
            .or(std::env::var("PGHOSTADDR").ok());
        let tunnel =
            Tunnel::open(host, address, options.get_port(), &tls).map_err(OpenError::Url)?;
        let options = options.socket(tunnel.folder()).ssl_mode(PgSslMode::Disable);
        Ok(Self { options, place, _tunnel: Some(Arc::new(tunnel)) })
    }
}

fn ignored(name: &str, value: &str) -> Option<String> {
    let is_read = is_passed_on(name)
        || Tls::is_about_security(name)
        || name == "target_session_attrs" && matches!(value, "read-write" | "primary");
    // A word with no value may be the end of a password that has a bare `&`.
    if is_read || value.is_empty() {
        return None;
    }
    let is_schema = matches!(
        &*name.to_ascii_lowercase().replace('_', ""),
        "schema" | "currentschema" | "searchpath"
    );
    Some(format!("{}{}", name.escape_debug(), if is_schema { " (use --schema)" } else { "" }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_are_listed_in_either_of_libpqs_ways() {
        for (url, places) in [
            ("postgres://u:p%40,x@one:1,[::1]:2/db", ["one:1", "[::1]:2"]),
            ("postgresql:///db?host=one,two&port=1,2", ["one:1", "two:2"]),
            ("postgresql://u:p@/db?port=1&host=one,/cloudsql/a:b:c", ["one:1", "/cloudsql/a:b:c"]),
        ] {
            let found: Vec<_> = parse(url).unwrap().hosts.into_iter().map(|it| it.place).collect();
            assert_eq!(found, places.map(|place| format!("database db at {place}")));
        }
        assert!(parse("postgres:///db?host=one,two&port=1,2,3").is_err());
    }
}
