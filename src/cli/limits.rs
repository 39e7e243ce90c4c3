use crate::service::auth::Limits;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Requests a second for each token, and for each address with no credential; 0 is no limit
    #[arg(long, env = "DOTBOX_RATE_LIMIT", default_value_t = Limits::default().requests_a_second, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    rate_limit: u32,
    /// The most games in play that a player may reach by using a token
    #[arg(long, env = "DOTBOX_MAX_OPEN_GAMES", default_value_t = Limits::default().open_games, value_name = "N")]
    max_open_games: u32,
    /// The most event streams and long polls at once
    #[arg(long, env = "DOTBOX_MAX_STREAMS", default_value_t = Limits::default().streams, value_name = "N")]
    max_streams: usize,
    /// The same, for one player or seat
    #[arg(long, env = "DOTBOX_MAX_PLAYER_STREAMS", default_value_t = Limits::default().player_streams, value_name = "N")]
    max_player_streams: usize,
}

impl LimitArgs {
    pub const fn limits(&self) -> Limits {
        Limits {
            requests_a_second: self.rate_limit,
            open_games: self.max_open_games,
            streams: self.max_streams,
            player_streams: self.max_player_streams,
        }
    }
}
