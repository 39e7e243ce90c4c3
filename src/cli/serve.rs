use super::database::DatabaseArgs;
use super::limits::LimitArgs;
use crate::game::Timeouts;
use crate::http::Origins;
use crate::service::auth::ApiKey;
use crate::service::webhooks::AddressFilter;
use crate::startup::{self, Failure};
use crate::{http, service};
use chrono::TimeDelta;
use clap::value_parser;
use ipnet::IpNet;
use std::net::IpAddr;
use std::time::Duration;

const TEN_YEARS_SECONDS: i64 = TimeDelta::days(3650).num_seconds();

#[derive(clap::Args)]
pub struct BindArg {
    /// The service's address and port
    #[arg(long, env = "DOTBOX_BIND", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    pub bind: String,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    bind: BindArg,
    /// A key that may do everything; repeatable [env: DOTBOX_API_KEYS, comma-separated] [default:
    /// none, and loopback only]
    #[arg(long = "api-key", value_name = "KEY")]
    api_keys: Vec<String>,
    /// An origin whose pages may call the API, or * for any; repeatable
    #[arg(
        long = "cors-origin",
        env = "DOTBOX_CORS_ORIGINS",
        value_delimiter = ',',
        value_name = "ORIGIN"
    )]
    cors_origins: Vec<String>,
    /// A private range that webhooks may reach, such as 10.0.0.0/8; repeatable
    #[arg(long, env = "DOTBOX_WEBHOOK_ALLOW", value_delimiter = ',', value_name = "CIDR")]
    webhook_allow: Vec<String>,
    /// A range of proxies whose X-Forwarded-For is believed; repeatable
    #[arg(
        long = "trusted-proxy",
        env = "DOTBOX_TRUSTED_PROXIES",
        value_delimiter = ',',
        value_name = "CIDR"
    )]
    trusted_proxies: Vec<String>,
    /// How long a client may leave an answer unread before it is dropped
    #[arg(long, env = "DOTBOX_STALL_SECONDS", default_value_t = 60, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..=3600))]
    stall_seconds: u64,
    /// How long a move may take in a game with no clock
    #[arg(long, env = "DOTBOX_IDLE_SECONDS", default_value_t = Timeouts::default().idle.num_seconds(), value_name = "SECONDS", value_parser = value_parser!(i64).range(1..=TEN_YEARS_SECONDS))]
    idle_seconds: i64,
    /// How long a game waits for its open seat to be taken
    #[arg(long, env = "DOTBOX_WAITING_SECONDS", default_value_t = Timeouts::default().waiting.num_seconds(), value_name = "SECONDS", value_parser = value_parser!(i64).range(1..=TEN_YEARS_SECONDS))]
    waiting_seconds: i64,
    /// Threads on which bots think [default: half the cores]
    #[arg(long, env = "DOTBOX_BOT_THREADS", value_name = "N", value_parser = value_parser!(u16).range(1..))]
    bot_threads: Option<u16>,
    /// The most analyses and reviews at once [default: half the cores, and at least 2]
    #[arg(long, env = "DOTBOX_ANALYSIS_THREADS", value_name = "N", value_parser = value_parser!(u16).range(1..))]
    analysis_threads: Option<u16>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    database: DatabaseArgs,
}

pub async fn run(args: Args) -> Result<(), Failure> {
    args.database.check()?;
    let settings = args.settings()?;
    let listener = startup::listen(&args.bind.bind, settings.0.api_keys.is_empty())?;
    let stop = startup::stop_signal()?;
    let database = super::until_stopped(args.database.open()).await?;
    startup::serve(listener, database, settings, stop).await
}

impl Args {
    /// An empty flag is refused, since it is usually a shell variable that was not set.
    fn api_keys(&self) -> Result<Vec<ApiKey>, Failure> {
        let variable = std::env::var_os("DOTBOX_API_KEYS").unwrap_or_default();
        let listed: Vec<String> =
            variable.to_string_lossy().split(',').map(str::to_owned).collect();
        let keys: Vec<&str> = match self.api_keys.as_slice() {
            [] => entries(&listed).collect(),
            flags => flags.iter().map(String::as_str).collect(),
        };
        if keys.iter().any(|key| key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic()))
        {
            return Err("an API key must be one or more visible ASCII characters; `openssl rand -hex 32` makes one".into());
        }
        Ok(keys.into_iter().map(ApiKey::new).collect())
    }

    fn settings(&self) -> Result<(service::Settings, http::Settings), Failure> {
        let api_keys = self.api_keys()?;
        let cors_origins = Origins::parse(entries(&self.cors_origins))?;
        if api_keys.is_empty() && matches!(cors_origins, Origins::Any) {
            return Err("--cors-origin '*' with no API key would let every web page do everything; list the origins, or set --api-key".into());
        }
        let timeouts = Timeouts {
            idle: TimeDelta::seconds(self.idle_seconds),
            waiting: TimeDelta::seconds(self.waiting_seconds),
        };
        let webhook_addresses =
            AddressFilter { allowed: ranges("--webhook-allow", &self.webhook_allow)?.into() };
        let half_the_cores =
            std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        let service = service::Settings {
            api_keys,
            timeouts,
            webhook_addresses,
            limits: self.limits.limits(),
            bot_threads: self.bot_threads.map_or(half_the_cores, usize::from),
            analysis_threads: self.analysis_threads.map_or(half_the_cores.max(2), usize::from),
        };
        Ok((
            service,
            http::Settings {
                cors_origins,
                trusted_proxies: ranges("--trusted-proxy", &self.trusted_proxies)?,
                stall: Duration::from_secs(self.stall_seconds),
            },
        ))
    }
}

/// The entries of a comma-separated list, however it is spaced.
fn entries(list: &[String]) -> impl Iterator<Item = &str> {
    list.iter().map(|entry| entry.trim()).filter(|entry| !entry.is_empty())
}

/// A bare address is a range of one.
fn ranges(flag: &str, list: &[String]) -> Result<Vec<IpNet>, Failure> {
    let range = |text: &str| text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    let wrong = |text: &str| {
        format!("{flag} {text:?} is not a range of addresses; write it like 10.0.0.0/8").into()
    };
    entries(list).map(|text| range(text).map_err(|_| wrong(text))).collect()
}
