//! Players, their tokens and their blocks.

mod accounts;
mod blocks;
mod directory;
pub mod events;
mod suspension;
mod tokens;

use crate::http::route_table::Routes;

pub fn register(routes: &mut Routes<'_>) {
    routes
        .add(tokens::create_token)
        .add(accounts::put_player)
        .add(accounts::get_player)
        .add(accounts::get_me)
        .add(events::stream_player_events)
        .add(accounts::erase_player)
        .add(accounts::sign_out_player)
        .add(blocks::block_player)
        .add(blocks::unblock_player)
        .add(blocks::list_blocks)
        .add(directory::list_players)
        .add(suspension::suspend_player)
        .add(suspension::lift_suspension);
}
