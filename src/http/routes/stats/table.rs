//! Statistics as JSON, or the same as CSV with nested fields spread into columns.

use crate::http::headers::NEXT_CURSOR;
use crate::record::spreadsheet;
use actix_web::http::header::CONTENT_DISPOSITION;
use actix_web::{HttpResponse, HttpResponseBuilder};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Format {
    /// `json` by default. `csv` is for spreadsheets; the cursor of its next page is in the
    /// `X-Next-Cursor` header.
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

    /// Answers with one object. `shape` has every nested field, and so gives the columns.
    pub fn one<T: Serialize>(&self, name: &str, figures: &T, shape: &T) -> HttpResponse {
        match self.format {
            Some(TableFormat::Csv) => csv(HttpResponse::Ok(), name, &[json!(figures)], shape),
            _ => HttpResponse::Ok().json(figures),
        }
    }

    /// Answers with a list, whose `data` are rows like `shape`.
    pub fn list(&self, name: &str, list: &impl Serialize, shape: &impl Serialize) -> HttpResponse {
        let mut response = HttpResponse::Ok();
        if !self.is_csv() {
            return response.json(list);
        }
        let list = json!(list);
        if let Some(cursor) = list["next_cursor"].as_str() {
            response.insert_header((NEXT_CURSOR, cursor));
        }
        csv(response, name, list["data"].as_array().map_or(&[], Vec::as_slice), shape)
    }
}

pub fn ratio(part: i64, whole: i64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn csv(
    mut response: HttpResponseBuilder,
    name: &str,
    rows: &[Value],
    shape: &impl Serialize,
) -> HttpResponse {
    let pointers = leaves("", &json!(shape));
    let header: Vec<_> =
        pointers.iter().map(|pointer| pointer.trim_start_matches('/').replace('/', "_")).collect();
    let cells = |row: &Value| {
        pointers.iter().map(|pointer| row.pointer(pointer).cloned().unwrap_or_default()).collect()
    };
    response
        .content_type("text/csv; charset=utf-8")
        .insert_header((CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.csv\"")))
        .body(spreadsheet::write(&header, rows.iter().map(cells)))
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
