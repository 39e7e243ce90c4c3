//! Statistics as JSON, or the same as CSV with nested fields spread into columns.

use crate::http::headers::NEXT_CURSOR;
use crate::http::input::Paging;
use crate::http::problem::Problem;
use crate::record::spreadsheet;
use crate::service;
use actix_web::http::header::CONTENT_DISPOSITION;
use actix_web::web::Bytes;
use actix_web::{HttpResponse, HttpResponseBuilder};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Format {
    /// `json` by default. `csv` is for spreadsheets, and has every row unless you give a `limit`. With
    /// one, the cursor of its next page is in the `X-Next-Cursor` header.
    #[param(inline)]
    format: Option<TableFormat>,
}

#[derive(Deserialize, PartialEq, ToSchema)]
#[serde(rename_all = "snake_case")]
enum TableFormat {
    Json,
    Csv,
}

impl Format {
    pub fn is_csv(&self) -> bool {
        self.format == Some(TableFormat::Csv)
    }

    /// Whether a paged list is to be sent as one [`whole_csv`].
    pub fn is_whole_csv(&self, paging: &Paging) -> bool {
        self.is_csv() && !paging.has_limit()
    }

    /// Answers with one object. `shape` has every nested field, and so gives the columns.
    pub fn one<T: Serialize>(&self, name: &str, figures: &T, shape: &T) -> HttpResponse {
        if !self.is_csv() {
            return HttpResponse::Ok().json(figures);
        }
        download(name).body(Columns::of(shape).file([figures]))
    }

    /// Answers with a list, whose `data` are rows like `shape`.
    pub fn list(&self, name: &str, list: &impl Serialize, shape: &impl Serialize) -> HttpResponse {
        if !self.is_csv() {
            return HttpResponse::Ok().json(list);
        }
        let (mut response, list) = (download(name), json!(list));
        if let Some(cursor) = list["next_cursor"].as_str() {
            response.insert_header((NEXT_CURSOR, cursor));
        }
        response.body(Columns::of(shape).file(list["data"].as_array().into_iter().flatten()))
    }
}

/// Streams `pages` of rows like `shape` as one file. A failure breaks the connection, so that a short
/// file never looks whole.
pub fn whole_csv<Row: Serialize>(
    name: &str,
    shape: &impl Serialize,
    pages: impl Stream<Item = service::Result<Vec<Row>>> + 'static,
) -> HttpResponse {
    let columns = Columns::of(shape);
    let header = stream::iter([Ok(columns.header())]);
    let rows = pages.map_ok(move |rows| columns.rows(rows)).map_err(Problem::from);
    download(name).streaming(header.chain(rows).map_ok(Bytes::from))
}

pub fn ratio(part: i64, whole: i64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn download(name: &str) -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    response
        .content_type("text/csv; charset=utf-8")
        .insert_header((CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.csv\"")));
    response
}

/// The JSON pointer of each column's field.
struct Columns(Vec<String>);

impl Columns {
    fn of(shape: &impl Serialize) -> Self {
        Self(leaves("", &json!(shape)))
    }

    fn header(&self) -> Vec<u8> {
        spreadsheet::header(self.0.iter().map(|it| it.trim_start_matches('/').replace('/', "_")))
    }

    fn rows(&self, rows: impl IntoIterator<Item = impl Serialize>) -> Vec<u8> {
        spreadsheet::rows(rows.into_iter().map(|row| {
            let row = json!(row);
            self.0.iter().map(|pointer| row.pointer(pointer).cloned().unwrap_or_default()).collect()
        }))
    }

    fn file(&self, rows: impl IntoIterator<Item = impl Serialize>) -> Vec<u8> {
        [self.header(), self.rows(rows)].concat()
    }
}

/// The JSON pointers of all that is not an object.
fn leaves(pointer: &str, value: &Value) -> Vec<String> {
    match value.as_object() {
        Some(fields) => fields
            .iter()
            .flat_map(|(name, field)| leaves(&format!("{pointer}/{name}"), field))
            .collect(),
        None => vec![pointer.to_owned()],
    }
}
