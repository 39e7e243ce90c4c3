//! Replays, pictures, export and import.

mod pictures;
mod replays;
mod transfer;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn register(config: &mut ServiceConfig<'_>) {
    config
        .service(replays::get_replay)
        .service(replays::get_position)
        .service(pictures::get_board_picture)
        .service(pictures::get_replay_picture)
        .service(transfer::export_replays)
        .service(transfer::import_record);
}
