use super::database::DatabaseArgs;
use super::entries;
use super::key::KeyArgs;
use super::limits::LimitArgs;
use crate::game::Timeouts;
use crate::http::Origins;
use crate::service::auth::Keys;
use crate::service::webhooks::AddressFilter;
use crate::startup::{self, Failure};
use crate::web::Site;
use crate::{http, service};
use chrono::TimeDelta;
use clap::builder::FalseyValueParser;
use clap::value_parser;
use ipnet::IpNet;
use std::net::IpAddr;
use std::time::Duration;

/// Longer than nginx (60) and Caddy (120) keep theirs, so that we never close one under a proxy.
const KEEP_ALIVE_SECONDS: u64 = 130;
const TEN_YEARS_SECONDS: i64 = TimeDelta::days(3650).num_seconds();

#[derive(clap::Args)]
pub struct BindArg {
    /// The service's address and port
    #[arg(long, env = "DOTBOX_BIND", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    pub bind: String,
}

#[derive(clap::Args)]
pub struct BasePathArg {
    /// The prefix that a proxy strips from every path, such as /dots
    #[arg(long, env = "DOTBOX_BASE_PATH", value_name = "PATH")]
    base_path: Option<String>,
}

impl BasePathArg {
    /// Empty, or with a slash at its start and none at its end.
    pub fn base_path(&self) -> Result<String, Failure> {
        let given = self.base_path.as_deref().unwrap_or_default().trim();
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~%".contains(&byte);
        if !given.bytes().all(is_plain) {
            return Err(format!(
                "--base-path {given:?} is not a path; write it like /dots, percent-encoded"
            )
            .into());
        }
        Ok(given.split('/').filter(|part| !part.is_empty()).flat_map(|part| ["/", part]).collect())
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    bind: BindArg,
    #[command(flatten)]
    keys: KeyArgs,
    #[command(flatten)]
    base_path: BasePathArg,
    /// How long an idle connection stays open; keep it longer than your proxy's
    #[arg(long, env = "DOTBOX_KEEP_ALIVE_SECONDS", default_value_t = KEEP_ALIVE_SECONDS, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..=86_400))]
    keep_alive_seconds: u64,
    /// An origin whose pages may call the API, or * for any; repeatable
    #[arg(
        long = "cors-origin",
        env = "DOTBOX_CORS_ORIGINS",
        value_delimiter = ',',
        value_name = "ORIGIN"
    )]
    cors_origins: Vec<String>,
    /// A folder with your own words, colours and logo for the pages
    #[arg(long, env = "DOTBOX_PAGES", value_name = "DIR", value_parser = clap::builder::OsStringValueParser::new())]
    pages: Option<std::ffi::OsString>,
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
    /// Let clocks run while no move can be stored, instead of giving that time back
    #[arg(long, env = "DOTBOX_CLOCKS_RUN_IN_OUTAGES", value_parser = FalseyValueParser::new())]
    clocks_run_in_outages: bool,
    /// Whether tokens and matchmaking are held to the rules of fair play
    #[arg(
        long,
        env = "DOTBOX_FAIR_PLAY",
        default_value = "true",
        default_missing_value = "true",
        num_args = 0..=1,
        require_equals = true,
        action = clap::ArgAction::Set,
        value_name = "BOOL",
        value_parser = on_unless_false
    )]
    fair_play: bool,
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
    let (keys, folder_key) = args.keys.keys(&args.database)?;
    let settings = args.settings(keys)?;
    let listener = startup::listen(&args.bind.bind)?;
    let stop = startup::stop_signal()?;
    let database = super::until_stopped(args.database.open()).await?;
    startup::serve(listener, database, settings, folder_key, stop).await
}

impl Args {
    fn settings(&self, keys: Keys) -> Result<(service::Settings, http::Settings), Failure> {
        let cors_origins = Origins::parse(entries(self.cors_origins.iter().map(String::as_str)))?;
        let timeouts = Timeouts {
            idle: TimeDelta::seconds(self.idle_seconds),
            waiting: TimeDelta::seconds(self.waiting_seconds),
        };
        let webhook_addresses =
            AddressFilter { allowed: ranges("--webhook-allow", &self.webhook_allow)?.into() };
        let half_the_cores =
            std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        let service = service::Settings {
            keys,
            rules: service::Rules {
                timeouts,
                clocks_run_in_outages: self.clocks_run_in_outages,
                fair_play: self.fair_play,
            },
            webhook_addresses,
            limits: self.limits.limits(),
            bot_threads: self.bot_threads.map_or(half_the_cores, usize::from),
            analysis_threads: self.analysis_threads.map_or(half_the_cores.max(2), usize::from),
        };
        Ok((
            service,
            http::Settings {
                site: Site::load(
                    self.pages.as_ref().filter(|it| !it.is_empty()).map(AsRef::as_ref),
                )?
                .into(),
                cors_origins,
                trusted_proxies: ranges("--trusted-proxy", &self.trusted_proxies)?,
                stall: Duration::from_secs(self.stall_seconds),
                keep_alive: Duration::from_secs(self.keep_alive_seconds),
                base_path: self.base_path.base_path()?,
            },
        ))
    }
}

/// An empty variable counts as none, since compose files and shells set those easily.
fn on_unless_false(text: &str) -> Result<bool, &'static str> {
    match text.trim().to_ascii_lowercase().as_str() {
        "" | "true" | "t" | "yes" | "y" | "on" | "1" => Ok(true),
        "false" | "f" | "no" | "n" | "off" | "0" => Ok(false),
        _ => Err("must be true or false"),
    }
}

/// A bare address is a range of one.
fn ranges(flag: &str, list: &[String]) -> Result<Vec<IpNet>, Failure> {
    let range = |text: &str| text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    let wrong = |text: &str| {
        format!("{flag} {text:?} is not a range of addresses; write it like 10.0.0.0/8").into()
    };
    entries(list.iter().map(String::as_str))
        .map(|text| range(text).map_err(|_| wrong(text)))
        .collect()
}
