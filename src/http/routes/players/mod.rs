//! Players and their tokens.

mod accounts;
mod tokens;

use crate::http::route_table::Routes;

pub fn register(routes: &mut Routes<'_, '_>) {
    routes
        .add(tokens::create_token)
        .add(accounts::put_player)
        .add(accounts::get_player)
        .add(accounts::erase_player)
        .add(accounts::sign_out_player);
}
