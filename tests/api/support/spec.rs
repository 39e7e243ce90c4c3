//! The committed OpenAPI document.

use super::{Reply, Value, text};
use std::sync::LazyLock;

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

    fn serves(&self, method: &str, path: &str) -> bool {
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
    assert!(!reply.header("x-request-id").is_empty() && !reply.header("x-server-time").is_empty());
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
        let is_json = matches!(media_type, "application/json" | "application/problem+json");
        assert!(
            !is_json || fits(&reply.body, &content["schema"]),
            "{id} answered outside its schema: {}",
            reply.text
        );
    }
}

/// Stricter than JSON Schema in one way: an object must have exactly its schema's fields.
fn fits(value: &Value, schema: &Value) -> bool {
    if let Some(reference) = schema["$ref"].as_str() {
        return fits(value, DOCUMENT.pointer(&reference[1..]).unwrap());
    }
    if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        return choices.iter().any(|choice| fits(value, choice));
    }
    let allows = |name: &str| {
        schema["type"] == name
            || schema["type"].as_array().is_some_and(|all| all.contains(&name.into()))
    };
    match value {
        Value::Null => allows("null"),
        Value::Bool(_) => allows("boolean"),
        Value::Number(number) => allows("number") || allows("integer") && !number.is_f64(),
        Value::String(_) => {
            allows("string") && schema["enum"].as_array().is_none_or(|all| all.contains(value))
        }
        Value::Array(items) => {
            allows("array") && items.iter().all(|item| fits(item, &schema["items"]))
        }
        Value::Object(fields) => match schema["properties"].as_object() {
            Some(known) => {
                let required = schema["required"].as_array().map_or(0, Vec::len);
                (fields.len(), required) == (known.len(), known.len())
                    && fields
                        .iter()
                        .all(|(name, field)| known.get(name).is_some_and(|it| fits(field, it)))
            }
            None => allows("object"),
        },
    }
}
