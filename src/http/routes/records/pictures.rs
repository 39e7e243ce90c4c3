use crate::game::Move;
use crate::http::code::Code;
use crate::http::input::{GamePath, Query, within};
use crate::http::problem::Result;
use crate::http::routes::answer;
use crate::record::picture::{self, Look};
use crate::service::auth::{AccessPolicy, Caller, VisibleGame};
use crate::service::games::Games;
use crate::web::Site;
use actix_web::http::StatusCode;
use actix_web::http::header::CONTENT_SECURITY_POLICY;
use actix_web::web::{Data, block};
use actix_web::{HttpRequest, get};
use serde::Deserialize;
use utoipa::IntoParams;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PictureQuery {
    /// The move after which to show the board; 0 is the empty board. By default the latest.
    #[param(minimum = 0)]
    ply: Option<i64>,
}

/// Any other value is passed over, as a shared link may bring its own.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct LookQuery {
    /// `fa` for Persian, or a language of `--pages`; English by default.
    lang: Option<String>,
    /// `dark`; light by default.
    theme: Option<String>,
}

impl LookQuery {
    fn look<'a>(&self, site: &'a Site) -> Look<'a> {
        site.look(
            self.lang.as_deref(),
            self.theme.as_ref().is_some_and(|it| it.eq_ignore_ascii_case("dark")),
        )
    }
}

/// Get a picture of the board
///
/// An SVG with the names and scores, and the last edge marked. A browser checks its copy by the
/// `ETag` before each use, and shared caches keep none.
#[utoipa::path(
    tag = "Replays",
    params(GamePath, PictureQuery, LookQuery),
    responses(
        (status = 200, description = "The picture.", body = String, content_type = "image/svg+xml"),
        (status = 304, description = "The game has not changed since `If-None-Match`."),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::Readers)),
        ("x-error-codes" = json!([Code::GameNotFound])),
        ("x-ignores-unknown-parameters" = json!(true)),
    ),
)]
#[get("/v1/games/{id}/board.svg")]
pub async fn get_board_picture(
    games: Data<Games>,
    site: Data<Site>,
    caller: Caller,
    path: GamePath,
    query: Query<PictureQuery>,
    look: Query<LookQuery>,
    request: HttpRequest,
) -> Result {
    let visible = games.get(&caller, path.id).await?;
    let latest = visible.game.ply();
    let ply = query.0.ply.map_or(Ok(latest), |ply| within("ply", ply, 0..=latest))?;
    respond(&games, &request, visible, ply, move |visible, moves| {
        picture::still(&visible.game, moves, visible.audience, look.0.look(&site))
    })
    .await
}

/// Get an animation of the game
///
/// An SVG that plays the game over and over. It has no script, so it works in an `<img>`. It is
/// cached as the picture of the board is.
#[utoipa::path(
    tag = "Replays",
    params(GamePath, LookQuery),
    responses(
        (status = 200, description = "The animation.", body = String, content_type = "image/svg+xml"),
        (status = 304, description = "The game has not changed since `If-None-Match`."),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::Readers)),
        ("x-error-codes" = json!([Code::GameNotFound])),
        ("x-ignores-unknown-parameters" = json!(true)),
    ),
)]
#[get("/v1/games/{id}/replay.svg")]
pub async fn get_replay_picture(
    games: Data<Games>,
    site: Data<Site>,
    caller: Caller,
    path: GamePath,
    look: Query<LookQuery>,
    request: HttpRequest,
) -> Result {
    let visible = games.get(&caller, path.id).await?;
    let ply = visible.game.ply();
    respond(&games, &request, visible, ply, move |visible, moves| {
        picture::animated(&visible.game, moves, visible.audience, look.0.look(&site))
    })
    .await
}

async fn respond(
    games: &Games,
    request: &HttpRequest,
    visible: VisibleGame,
    ply: u16,
    draw: impl FnOnce(&VisibleGame, &[Move]) -> String + Send + 'static,
) -> Result {
    let is_known = answer::is_known(request, &visible);
    let mut response =
        answer::about(&visible, if is_known { StatusCode::NOT_MODIFIED } else { StatusCode::OK });
    if is_known {
        return Ok(response.finish());
    }
    let moves = games.read_moves(&visible.game, 1..=ply).await?;
    response
        .content_type("image/svg+xml; charset=utf-8")
        .insert_header((CONTENT_SECURITY_POLICY, "default-src 'none'"));
    // A large board takes long enough to hold up the other requests of this thread.
    Ok(response.body(block(move || draw(&visible, &moves)).await?))
}
