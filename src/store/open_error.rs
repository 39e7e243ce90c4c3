/// Why the database cannot be used. No message holds the password.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "the database URL is not valid; write DATABASE_URL as \
         postgres://USER:PASSWORD@HOST:5432/DATABASE, percent-encoding any of @ : / ? # in the password"
    )]
    InvalidUrl,
    #[error("cannot use the database URL: {0}")]
    Url(String),
    #[error(
        "the database URL leads to a pooler in transaction mode that does not keep prepared statements; use the \
         database's direct URL or the pooler's session mode, or PgBouncer 1.21 or later with max_prepared_statements = 200"
    )]
    NoPreparedStatements,
    #[error(
        "this migration makes a temporary table, which this role may not; as the database's owner, run: {0}"
    )]
    NoTemporaryTables(String),
    #[error(
        "the view {0} groups by the key of the table moves, which is to become a view, and this role may not change it; \
         have its owner drop it, and create it again after the upgrade with every column that it shows in its group by"
    )]
    ViewInTheWay(String),
    #[error("cannot connect to {0}")]
    Unreachable(String),
    #[error(
        "the database uses the {0} encoding; create it with `createdb --encoding UTF8 --template template0`"
    )]
    Encoding(String),
    #[error("the database was migrated by a newer dotbox (to version {0}); upgrade this program")]
    Newer(i64),
    #[error(
        "another application uses this schema of the database: {0}; give dotbox one of its own, such as with --schema dotbox"
    )]
    Occupied(String),
    #[error(
        "dotbox's tables are missing or out of date, and cannot be made from here: {0}; check \
         --schema, or run `dotbox migrate` on the primary as a role that may create tables"
    )]
    MayNotMigrate(String),
    #[error("cannot migrate the database: {0}")]
    Migration(String),
    #[error(
        "the database URL leads to a pooler, whose sessions dotbox must not change; give its role \
         these settings, and have the pooler reconnect: {0}"
    )]
    RoleSettings(String),
    #[error("cannot open the database: {}", super::error::cause(.0))]
    Statement(#[from] sqlx::Error),
}

/// How rustls names a fault of a certificate, and what mends it.
const CERTIFICATE_ADVICE: [(&str, &str); 5] = [
    (
        "BadSignature",
        "its certificate was not signed by the authority of that name in sslrootcert or on this system; set sslrootcert to the file of the one that signed it",
    ),
    (
        "UnsupportedCertVersion",
        "its certificate is X.509 version 1, which dotbox cannot use; issue it again with an \
         extension, such as subjectAltName=DNS:HOST, which makes it version 3, or do without \
         encryption by ending DATABASE_URL with ?sslmode=disable",
    ),
    (
        "CaUsedAsEndEntity",
        "its certificate is marked as an authority's, as `openssl req -x509` does by default; make \
         it again with `-addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:HOST`",
    ),
    (
        "UnknownIssuer",
        "its certificate is not signed by the authority in sslrootcert, or with no such file by one that this \
         system trusts; set sslrootcert in DATABASE_URL to the file of the one that signed it",
    ),
    (
        "not valid for name",
        "its certificate's subjectAltName must list the host of DATABASE_URL; a common name does not count",
    ),
];

impl OpenError {
    /// From each host's name and refusal, and the URL's ignored parameters, which may be the cause.
    pub(super) fn unreachable(refusals: &[(String, sqlx::Error)], ignored: &[String]) -> Self {
        let causes = refusals.iter().map(|(place, error)| match error {
            sqlx::Error::Database(refusal) => format!("{place}: {}", refusal.message()),
            sqlx::Error::Io(error) => format!("{place}: {error}"),
            other => format!("{place}: {other}"),
        });
        let causes = causes.collect::<Vec<_>>().join(", nor to ");
        let advice = CERTIFICATE_ADVICE.iter().find(|(fault, _)| causes.contains(fault));
        let advice = advice.map_or("check DATABASE_URL, and that Postgres is running", |it| it.1);
        Self::Unreachable(match ignored {
            [] => format!("{causes}; {advice}"),
            _ => format!(
                "{causes}; {advice}; these parameters of the URL are ignored: {}",
                ignored.join(", ")
            ),
        })
    }
}
