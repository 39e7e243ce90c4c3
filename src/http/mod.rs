//! The HTTP API. A request passes [`trace`], CORS and the [`gate`], then reaches one of [`routes`].

mod client;
mod code;
mod docs;
mod gate;
mod headers;
mod input;
mod openapi;
mod origins;
mod pages;
mod problem;
mod response_defaults;
mod route_table;
mod routes;
mod trace;

pub use openapi::document_text;
pub use origins::Origins;

use crate::service::Service;
use actix_web::dev::Server;
use actix_web::middleware::from_fn;
use actix_web::web::{Bytes, Data, ServiceConfig};
use actix_web::{App, HttpServer};
use ipnet::IpNet;
use route_table::{RouteTable, Routes};
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;
use tokio_util::task::TaskTracker;

pub struct Settings {
    pub site: Arc<crate::web::Site>,
    pub cors_origins: Origins,
    /// Those whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// How long a client may leave an answer unread.
    pub stall: Duration,
    /// How long an idle connection stays open.
    pub keep_alive: Duration,
    /// The prefix that a proxy strips: empty, or like `/dots`.
    pub base_path: String,
}

/// What the gate needs to know.
struct Shared {
    settings: Settings,
    routes: RouteTable,
    requests: TaskTracker,
}

/// Serves on `listener` once awaited. Each request counts in `requests` while it runs, and closing
/// that tracker turns new ones away.
pub fn server(
    listener: TcpListener,
    service: Arc<Service>,
    settings: Settings,
    requests: TaskTracker,
) -> std::io::Result<Server> {
    // Accepted connections inherit this. An answer is produced only as fast as it is read, so until
    // then a stalled client costs no more than its socket.
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(&listener).set_tcp_user_timeout(Some(settings.stall))?;
    let (document, mut routes) = openapi::describe(&settings.base_path)?;
    docs::TEMPLATES.into_iter().chain(pages::templates()).for_each(|page| routes.add_page(page));
    let document = Bytes::from(document);
    let keep_alive = settings.keep_alive;
    let shared = Data::new(Shared { settings, routes, requests });
    let app = move || {
        App::new()
            .configure(|config| provide_parts(config, &service))
            .app_data(shared.clone())
            .app_data(Data::from(Arc::clone(&shared.settings.site)))
            .configure(|config| routes::register(&mut Routes::Router(config)))
            .configure(|config| {
                docs::register(config, document.clone(), &shared.settings.base_path)
            })
            .configure(pages::register)
            .wrap(from_fn(gate::admit))
            .wrap(shared.settings.cors_origins.cors())
            .wrap(from_fn(trace::trace))
    };
    let server = HttpServer::new(app)
        .disable_signals()
        .shutdown_timeout(2)
        .keep_alive(keep_alive)
        .tcp_nodelay(true);
    Ok(server.listen(listener)?.run())
}

/// Lets a handler ask for each part of the service by its type.
fn provide_parts(config: &mut ServiceConfig, service: &Service) {
    config
        .app_data(service.stopping.clone())
        .app_data(Data::from(Arc::clone(&service.metrics)))
        .app_data(Data::from(Arc::clone(&service.auth)))
        .app_data(Data::from(Arc::clone(&service.live)))
        .app_data(Data::from(Arc::clone(&service.games)))
        .app_data(Data::from(Arc::clone(&service.analyses)))
        .app_data(Data::from(Arc::clone(&service.webhooks)))
        .app_data(Data::from(Arc::clone(&service.players)))
        .app_data(Data::from(Arc::clone(&service.stats)))
        .app_data(Data::from(Arc::clone(&service.records)))
        .app_data(Data::from(Arc::clone(&service.matchmaking)))
        .app_data(Data::from(Arc::clone(&service.tournaments)))
        .app_data(Data::from(Arc::clone(&service.health)));
}
