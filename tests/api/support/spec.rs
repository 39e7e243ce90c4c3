//! The committed OpenAPI document.

use super::{Reply, Value, json, text};
use jsonschema::Validator;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

/// Set by the benchmark, which also talks to other builds.
pub static SKIPS_CHECKS: AtomicBool = AtomicBool::new(false);

pub static DOCUMENT: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../openapi/openapi.json")).unwrap());

pub struct Operation {
    pub method: String,
    pub template: &'static str,
    pub spec: &'static Value,
}

pub fn operations() -> impl Iterator<Item = Operation> {
    DOCUMENT["paths"].as_object().unwrap().iter().flat_map(|(template, item)| {
        let methods = item.as_object().unwrap().iter();
        methods.map(move |(method, spec)| Operation {
            method: method.to_uppercase(),
            template,
            spec,
        })
    })
}

impl Operation {
    pub fn id(&self) -> &'static str {
        text(&self.spec["operationId"])
    }

    /// The example bodies, in the order that Swagger UI offers them.
    pub fn examples(&self) -> Vec<&'static Value> {
        let content = &self.spec["requestBody"]["content"]["application/json"];
        let named = content["examples"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(_, example)| &example["value"]);
        named.chain(content.get("example")).collect()
    }

    pub fn serves(&self, method: &str, path: &str) -> bool {
        let (wanted, given) =
            (self.template.split('/'), path.split('?').next().unwrap().split('/'));
        self.method == method
            && wanted.clone().count() == given.clone().count()
            && wanted.zip(given).all(|(wanted, given)| {
                wanted == given || wanted.starts_with('{') && !given.is_empty()
            })
    }
}

/// Fails unless the document allows this answer to this request.
pub fn check(method: &str, path: &str, reply: &Reply) {
    if SKIPS_CHECKS.load(Ordering::Relaxed) {
        return;
    }
    assert!(
        !reply.header("x-request-id").is_empty() && !reply.header("x-server-time").is_empty(),
        "{reply:?}"
    );
    if reply.status >= 400 && method != "HEAD" {
        assert_eq!(reply.header("content-type"), "application/problem+json", "{}", reply.text);
        assert_eq!(reply.body["status"], reply.status);
        assert!(!text(&reply.body["detail"]).is_empty());
    }
    let Some(operation) = operations().find(|operation| operation.serves(method, path)) else {
        return;
    };
    let id = operation.id();
    let response = &operation.spec["responses"][reply.status.to_string()];
    assert!(response.is_object(), "{id} does not document {}: {}", reply.status, reply.text);
    if reply.status >= 400 {
        let listed = format!("`{}`", text(&reply.body["code"]));
        assert!(
            text(&response["description"]).contains(&listed),
            "{id} does not document {listed}"
        );
    }
    let media_type = reply.header("content-type").split(';').next().unwrap();
    if !reply.text.is_empty() {
        let content = &response["content"][media_type];
        assert!(content.is_object(), "{id} does not document {media_type}");
        let bodies = match media_type {
            "application/json" | "application/problem+json" => vec![reply.body.clone()],
            "application/x-ndjson" => {
                reply.text.lines().map(|line| line.parse().unwrap()).collect()
            }
            _ => Vec::new(),
        };
        for body in bodies {
            check_body(
                &body,
                text(&content.get("x-item-schema").unwrap_or(&content["schema"])["$ref"])
                    .rsplit('/')
                    .next()
                    .unwrap(),
            );
        }
    }
}

/// Fails unless `body` fits the schema of this name, bounds and formats included.
#[track_caller]
pub fn check_body(body: &Value, schema: &str) {
    static VALIDATORS: LazyLock<Mutex<HashMap<String, Arc<Validator>>>> =
        LazyLock::new(Mutex::default);
    let compile = || Arc::new(strict_validator(schema));
    let validator =
        Arc::clone(VALIDATORS.lock().unwrap().entry(schema.to_owned()).or_insert_with(compile));
    if !validator.is_valid(body) {
        panic!("not a {schema}: {:?}\n{body}", validator.validate(body));
    }
}

/// Stricter than the document in one way: an object must have exactly its schema's fields, and the
/// schema must list them all as required.
fn strict_validator(name: &str) -> Validator {
    let mut schemas = DOCUMENT["components"]["schemas"].clone();
    for schema in schemas.as_object_mut().unwrap().values_mut() {
        if let Some(fields) = schema["properties"].as_object().map(|fields| fields.len()) {
            let required = schema["required"].as_array().map_or(0, Vec::len);
            schema["additionalProperties"] = false.into();
            schema["maxProperties"] = required.into();
            schema["minProperties"] = fields.into();
        }
    }
    let root =
        json!({"$ref": format!("#/components/schemas/{name}"), "components": {"schemas": schemas}});
    jsonschema::draft202012::options().should_validate_formats(true).build(&root).unwrap()
}
