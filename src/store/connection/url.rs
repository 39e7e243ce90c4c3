//! Reading a database URL as libpq would, and naming a database without its password.

use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

const ROOT_CERTIFICATE: [&str; 3] = ["sslrootcert", "ssl-root-cert", "ssl-ca"];
/// The other parameters that sqlx reads. It would drop any else with only a log line.
const KNOWN_PARAMETERS: &str = "sslmode ssl-mode sslcert ssl-cert sslkey ssl-key host hostaddr port \
    dbname user password application_name options statement-cache-capacity";

pub struct DatabaseUrl {
    /// At least one, in the order given.
    pub hosts: Vec<PgConnectOptions>,
    /// The parameters that have no effect, each with what to use instead. No value is in here.
    pub ignored: Vec<String>,
}

pub fn parse(text: &str) -> Option<DatabaseUrl> {
    let (scheme, rest) = text.split_once("://")?;
    let (authority, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let (user, hosts) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
    let mut parsed = DatabaseUrl { hosts: Vec::new(), ignored: Vec::new() };
    for host in hosts.split(',') {
        let url = Url::parse(&format!("{scheme}://{user}{host}{tail}")).ok().filter(is_sound)?;
        parsed.ignored =
            url.query_pairs().filter_map(|(name, value)| ignored(&name, &value)).collect();
        for url in one_for_each_host_parameter(&url)? {
            parsed.hosts.push(options(&url)?);
        }
    }
    Some(parsed)
}

/// A password with a bare `/`, `?` or `#` ends up in parts of the URL that messages would show.
fn is_sound(url: &Url) -> bool {
    let in_query = url.query_pairs().any(|(name, _)| name.contains('@'));
    let password_astray = url.path().contains('@') || in_query || url.fragment().is_some();
    matches!(url.scheme(), "postgres" | "postgresql") && !password_astray
}

/// `?host=one,two&port=5432,5433` lists hosts too. One port stands for all.
fn one_for_each_host_parameter(url: &Url) -> Option<Vec<Url>> {
    let listed = |wanted: &str| {
        let value = url.query_pairs().filter(|(name, _)| name == wanted).last();
        value.map_or_else(Vec::new, |(_, list)| list.split(',').map(str::to_owned).collect())
    };
    let (hosts, ports) = (listed("host"), listed("port"));
    if hosts.len() < 2 {
        return Some(vec![url.clone()]);
    }
    if ports.len() > 1 && ports.len() != hosts.len() {
        return None;
    }
    let with_host = |(index, host): (usize, &String)| {
        let mut single = url.clone();
        let others = url.query_pairs().filter(|(name, _)| name != "host" && name != "port");
        let port = ports.get(index).or(ports.first()).map(|port| ("port", port));
        single
            .query_pairs_mut()
            .clear()
            .extend_pairs(others)
            .append_pair("host", host)
            .extend_pairs(port);
        single
    };
    Some(hosts.iter().enumerate().map(with_host).collect())
}

fn options(url: &Url) -> Option<PgConnectOptions> {
    let mut options = PgConnectOptions::from_url(url).ok()?.disable_statement_logging();
    if options.get_application_name().is_none() {
        options = options.application_name("dotbox");
    }
    let in_url = url.query_pairs().filter(|(name, _)| ROOT_CERTIFICATE.contains(&&**name)).last();
    let authority = in_url.map(|(_, file)| file.into_owned());
    let authority = authority.or_else(|| std::env::var("PGSSLROOTCERT").ok());
    Some(match (authority.as_deref(), options.get_ssl_mode()) {
        (None | Some(""), _) | (_, PgSslMode::Disable) => options,
        // sqlx always trusts the system's authorities, so there is no file to add.
        (Some("system"), _) => {
            options.ssl_root_cert_from_pem(Vec::new()).ssl_mode(PgSslMode::VerifyFull)
        }
        // As in libpq. sqlx would leave the file unread.
        (Some(_), PgSslMode::Require) => options.ssl_mode(PgSslMode::VerifyCa),
        (Some(_), _) => options,
    })
}

fn ignored(name: &str, value: &str) -> Option<String> {
    let is_known = KNOWN_PARAMETERS.split_whitespace().chain(ROOT_CERTIFICATE).any(|it| it == name)
        || name.starts_with("options[")
        || name == "target_session_attrs" && matches!(value, "read-write" | "primary");
    // A word with no value may be the end of a password that has a bare `&`.
    if is_known || value.is_empty() {
        return None;
    }
    let instead = match name.to_ascii_lowercase().replace('_', "").as_str() {
        "schema" | "currentschema" | "searchpath" => " (use --schema)",
        "ssl" | "tls" | "sslmode" | "sslaccept" => " (use sslmode, in lower case)",
        _ => "",
    };
    Some(format!("{}{instead}", name.escape_debug()))
}

pub fn describe(options: &PgConnectOptions) -> String {
    let database = options.get_database().unwrap_or(options.get_username());
    match options.get_socket() {
        Some(socket) => format!("database {database} at {}", socket.display()),
        None => format!("database {database} at {}:{}", options.get_host(), options.get_port()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_are_listed_in_either_of_libpqs_ways() {
        for (url, places) in [
            ("postgres://u:p%40,x@one:1,[::1]:2/db", ["one:1", "[::1]:2"]),
            ("postgresql:///db?host=one,two&port=1,2", ["one:1", "two:2"]),
            ("postgres:///db?port=1&host=one,/run/two", ["one:1", "/run/two"]),
        ] {
            let found: Vec<_> = parse(url).unwrap().hosts.iter().map(describe).collect();
            assert_eq!(found, places.map(|place| format!("database db at {place}")));
        }
        assert!(parse("postgres:///db?host=one,two&port=1,2,3").is_none());
    }
}
