//! The flags that say where the data is.

use crate::postgres::{self, Embedded};
use crate::startup::{Database, Failure};
use crate::store::{self, Schema};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Database")]
pub struct DatabaseArgs {
    /// Your own Postgres, as postgres://USER:PASSWORD@HOST/DATABASE, or with HOST,HOST [default: the embedded one]
    #[arg(long, env = "DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// The same database with no pooler between, if --database-url leads to PgBouncer
    #[arg(long, env = "DOTBOX_DIRECT_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    direct_database_url: Option<String>,
    #[arg(from_global)]
    schema: Option<String>,
    /// The most pooled connections, besides the few that carry moves
    #[arg(long, env = "DOTBOX_POOL_SIZE", default_value_t = 10, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=1000))]
    pool_size: u32,
    /// Refuse to run without --database-url, where a data folder would not last
    #[arg(long, env = "DOTBOX_NO_EMBEDDED", value_parser = clap::builder::FalseyValueParser::new())]
    no_embedded: bool,
    #[command(flatten)]
    embedded: EmbeddedArgs,
}

#[derive(clap::Args)]
pub struct FolderArg {
    /// The folder for the embedded Postgres and the API key [default: dotbox, in the platform's user data folder]
    #[arg(long, env = "DOTBOX_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Embedded Postgres")]
pub struct EmbeddedArgs {
    #[command(flatten)]
    pub folder: FolderArg,
    /// The only folder in which to look for installed Postgres programs
    #[arg(long, env = "DOTBOX_POSTGRES_BIN", value_name = "DIR")]
    postgres_bin: Option<PathBuf>,
    /// Where to download Postgres from, if none is installed
    #[arg(long, env = "DOTBOX_POSTGRES_MIRROR", value_name = "URL", default_value = postgres::DEFAULT_MIRROR)]
    postgres_mirror: String,
}

impl DatabaseArgs {
    pub fn check(&self) -> Result<(), Failure> {
        if self.no_embedded && given(self.database_url.as_deref()).is_none() {
            return Err("there is no embedded Postgres here; set DATABASE_URL to postgres://USER:PASSWORD@HOST/DATABASE, and DOTBOX_API_KEYS to a long random key".into());
        }
        Ok(())
    }

    /// The data folder, unless the database is elsewhere.
    pub fn data_dir(&self) -> Result<Option<PathBuf>, Failure> {
        let is_embedded = given(self.database_url.as_deref()).is_none();
        is_embedded.then(|| self.embedded.folder.path()).transpose()
    }

    pub async fn open(self) -> Result<Database, Failure> {
        self.open_as(false).await
    }

    /// As [`Self::open`], on a standby if no host takes writes.
    pub async fn open_to_read(self) -> Result<Database, Failure> {
        self.open_as(true).await
    }

    async fn open_as(self, only_reads: bool) -> Result<Database, Failure> {
        self.check()?;
        let schema = schema(self.schema.as_deref())?;
        let (url, direct_url, embedded) = match given(self.database_url.as_deref()) {
            Some(url) => (url, given(self.direct_database_url.as_deref()), None),
            None => {
                let embedded = Embedded::open(&self.embedded.settings()?).await?;
                (embedded.url(), None, Some(embedded))
            }
        };
        let settings =
            store::Settings { url, direct_url, schema, pool_size: self.pool_size, only_reads };
        Database::open(&settings, embedded).await
    }
}

pub fn schema(name: Option<&str>) -> Result<Option<Schema>, Failure> {
    Ok(given(name)
        .map(|name| name.parse())
        .transpose()
        .map_err(|cause| format!("--schema: {cause}"))?)
}

impl FolderArg {
    pub fn path(&self) -> Result<PathBuf, Failure> {
        let path = self.data_dir.clone().or_else(|| Some(dirs::data_dir()?.join("dotbox")));
        Ok(path.ok_or("this user has no home folder; choose one for the data with --data-dir")?)
    }

    /// Keeps `command` from making a data folder where the service uses none.
    pub fn require_embedded(&self, command: &str, advice: &str) -> Result<(), Failure> {
        let has_url = std::env::var_os("DATABASE_URL").is_some_and(|url| !url.is_empty());
        if has_url && self.data_dir.is_none() {
            return Err(format!("DATABASE_URL is set, but `{command}` is for the embedded Postgres; {advice}, or name a --data-dir").into());
        }
        Ok(())
    }
}

impl EmbeddedArgs {
    pub fn settings(self) -> Result<postgres::Settings, Failure> {
        Ok(postgres::Settings {
            data_dir: self.folder.path()?,
            programs_dir: self.postgres_bin,
            mirror: self.postgres_mirror,
        })
    }
}

/// An empty variable counts as none, since compose files and shells set those easily.
fn given(value: Option<&str>) -> Option<String> {
    value.map(str::trim).filter(|value| !value.is_empty()).map(str::to_owned)
}
