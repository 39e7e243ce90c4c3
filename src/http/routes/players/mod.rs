//! Players and their tokens.

mod accounts;
mod tokens;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn register(config: &mut ServiceConfig<'_>) {
    config
        .service(tokens::create_token)
        .service(accounts::put_player)
        .service(accounts::get_player)
        .service(accounts::erase_player)
        .service(accounts::sign_out_player);
}
