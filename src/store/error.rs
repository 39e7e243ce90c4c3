use std::sync::Arc;

/// It is `Clone` because one failure answers every request of a batch.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The database is down, unreachable or busy. A write may or may not have landed.
    #[error("the database is unavailable: {}", cause(.0))]
    Unavailable(Arc<sqlx::Error>),
    /// The database refused a statement, so nothing of it was stored.
    #[error("a statement failed: {}", cause(.0))]
    Failed(Arc<sqlx::Error>),
    #[error("a stored {0} is not valid")]
    Corrupt(&'static str),
}

/// The error's message, without the line number in Postgres's source that sqlx adds and that readers take for their
/// own.
pub(super) fn cause(error: &sqlx::Error) -> String {
    const INSUFFICIENT_PRIVILEGE: &str = "42501";
    match error.as_database_error() {
        Some(refusal) if refusal.code().as_deref() == Some(INSUFFICIENT_PRIVILEGE) => {
            format!(
                "{}; as its owner, grant this role the rights that the manual lists",
                refusal.message()
            )
        }
        Some(refusal) => refusal.message().to_owned(),
        None => error.to_string(),
    }
}

/// SQLSTATEs, or their classes, that blame the server's condition and not the statement.
const TRANSIENT_CONDITIONS: [&str; 10] =
    ["08", "25", "28", "3D", "40", "53", "55", "57", "58", "XX"];

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let is_transient =
            |code: &str| TRANSIENT_CONDITIONS.iter().any(|start| code.starts_with(start));
        let definite = match &error {
            sqlx::Error::Database(refusal) => {
                !refusal.code().is_some_and(|code| is_transient(&code))
            }
            sqlx::Error::RowNotFound
            | sqlx::Error::ColumnDecode { .. }
            | sqlx::Error::Encode(_) => true,
            _ => false,
        };
        if definite { Self::Failed(error.into()) } else { Self::Unavailable(error.into()) }
    }
}

impl Error {
    /// Whether the disk is full or broken.
    pub fn is_storage_failure(&self) -> bool {
        self.has_code("53100") || self.has_code("58")
    }

    pub fn is_read_only(&self) -> bool {
        self.has_code("25006")
    }

    pub fn is_lock_timeout(&self) -> bool {
        self.has_code("55P03")
    }

    /// Whether the database is unavailable with an SQLSTATE that begins so.
    fn has_code(&self, start: &str) -> bool {
        let Self::Unavailable(error) = self else { return false };
        let code = error.as_database_error().and_then(|refusal| refusal.code());
        code.is_some_and(|code| code.starts_with(start))
    }

    pub(super) fn timed_out() -> Self {
        sqlx::Error::Io(std::io::ErrorKind::TimedOut.into()).into()
    }
}
