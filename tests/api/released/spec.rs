//! The OpenAPI document still promises all that the released one did, and demands no more.

use crate::support::spec::DOCUMENT;
use crate::support::{Value, json, text};
use std::collections::BTreeSet;
use std::sync::LazyLock;

static RELEASED: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("openapi.json")).unwrap());

/// The breaks that were made on purpose: where each is, what it takes away, and the changelog's words for it.
const NAMED_BREAKS: [(&str, &str, &str); 2] = [
    ("get /v1/stats", " takes tokens", "`/v1/stats` and the routes under it give a token 403"),
    ("get /v1/", " / query status has the ", "The `status` filter"),
];

#[derive(Clone, Copy, PartialEq)]
enum Sender {
    Client,
    Service,
}

/// A document as plain statements, so that two can be compared as sets.
struct Contract<'a> {
    document: &'a Value,
    /// What a client may rely on.
    promises: BTreeSet<String>,
    /// What a client must send: a place, and the name that is required there.
    demands: BTreeSet<(String, String)>,
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn elements(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

impl<'a> Contract<'a> {
    fn of(document: &'a Value) -> Self {
        let mut contract = Self { document, promises: BTreeSet::new(), demands: BTreeSet::new() };
        for (name, _) in entries(&document["components"]["schemas"]) {
            contract.promises.insert(format!("schema {name}"));
        }
        for (template, item) in entries(&document["paths"]) {
            for (method, operation) in entries(item) {
                contract.add_operation(&format!("{method} {template}"), operation, Sender::Client);
            }
        }
        for (name, item) in entries(&document["webhooks"]) {
            contract.add_operation(&format!("webhook {name}"), &item["post"], Sender::Service);
        }
        contract
    }

    fn add_operation(&mut self, at: &str, operation: &'a Value, caller: Sender) {
        self.promises.insert(at.to_owned());
        self.promises.insert(format!("{at} is called {}", operation["operationId"]));
        let who_may = text(&operation["description"]).split_once("**Who may:**");
        for caller in ["token", "read key", "anyone"] {
            if who_may.is_some_and(|(_, who)| who.contains(caller)) {
                self.promises.insert(format!("{at} takes {caller}s"));
            }
        }
        for code in elements(&operation["x-error-codes"]) {
            self.promises.insert(format!("{at} has the code {code}"));
        }
        for parameter in elements(&operation["parameters"]) {
            let name = format!("{} {}", text(&parameter["in"]), text(&parameter["name"]));
            self.add_member(at, &name, parameter["required"] == true, &parameter["schema"], caller);
        }
        let body = &operation["requestBody"];
        for (media_type, content) in entries(&body["content"]) {
            self.add_member(at, media_type, body["required"] == true, &content["schema"], caller);
        }
        for (status, response) in entries(&operation["responses"]) {
            let at = format!("{at} {status}");
            for (name, part) in entries(&response["headers"]).chain(entries(&response["content"])) {
                // A file of JSON lines is typed as a file, with the schema of a line beside it.
                let schema = part.get("x-item-schema").unwrap_or(&part["schema"]);
                self.add_member(&at, name, true, schema, Sender::Service);
            }
            self.promises.insert(at);
        }
    }

    fn add_member(&mut self, owner: &str, name: &str, required: bool, of: &'a Value, by: Sender) {
        let at = format!("{owner} / {name}");
        if required && by == Sender::Client {
            self.demands.insert((owner.to_owned(), name.to_owned()));
        } else if required {
            self.promises.insert(format!("{at} is always present"));
        }
        match (self.add_schema(&at, of, by), by) {
            (true, Sender::Client) => self.promises.insert(format!("{at} may be null")),
            (false, Sender::Service) => self.promises.insert(format!("{at} is never null")),
            _ => false,
        };
        self.promises.insert(at);
    }

    /// Returns whether the schema allows null.
    fn add_schema(&mut self, at: &str, schema: &'a Value, by: Sender) -> bool {
        if let Some(reference) = schema["$ref"].as_str() {
            self.promises.insert(format!("{at} is a {reference}"));
            let referred = self.document.pointer(&reference[1..]).unwrap_or(&Value::Null);
            return self.add_schema(at, referred, by);
        }
        let mut nullable = false;
        for part in ["oneOf", "anyOf", "allOf"].iter().flat_map(|key| elements(&schema[key])) {
            nullable |= self.add_schema(at, part, by);
        }
        for kind in elements(&schema["type"]).chain([&schema["type"]]).filter_map(Value::as_str) {
            if kind == "null" {
                nullable = true;
            } else {
                self.promises.insert(format!("{at} has the type {kind}"));
            }
        }
        for value in elements(&schema["enum"]) {
            self.promises.insert(format!("{at} has the value {value}"));
        }
        for (name, field) in entries(&schema["properties"]) {
            let required = elements(&schema["required"]).any(|it| it == name);
            self.add_member(at, name, required, field, by);
        }
        for key in ["items", "additionalProperties", "contentSchema"] {
            if schema[key].is_object() {
                self.add_member(at, key, false, &schema[key], by);
            }
        }
        nullable
    }
}

fn breaks(document: &Value) -> Vec<String> {
    let (released, current) = (Contract::of(&RELEASED), Contract::of(document));
    let gone = released.promises.difference(&current.promises).map(|it| format!("no more: {it}"));
    // Nobody sends a new route or a new object yet, so those may require what they like.
    let demanded = (current.demands.difference(&released.demands))
        .filter(|(owner, _)| released.promises.contains(owner))
        .map(|(owner, name)| format!("newly required: {owner} / {name}"));
    gone.chain(demanded).collect()
}

#[test]
fn the_document_keeps_every_released_promise_but_those_that_the_changelog_names() {
    let mut found = breaks(&DOCUMENT);
    for (place, loss, words) in NAMED_BREAKS {
        assert!(include_str!("../../../CHANGELOG.md").contains(words), "{words}");
        let before = found.len();
        found.retain(|it| !(it.starts_with(&format!("no more: {place}")) && it.contains(loss)));
        assert!(found.len() < before, "nothing is broken by: {words}");
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn each_kind_of_break_is_noticed() {
    let schemas = "/components/schemas";
    let get_game = "/paths/~1v1~1games~1{id}/get";
    for (owner, field, new, expected) in [
        ("/paths", "/v1/stats", None, "no more: get /v1/stats"),
        (get_game, "operationId", Some(json!("read_game")), "is called \"get_game\""),
        (get_game, "description", Some(json!("**Who may:** the API key.")), "takes tokens"),
        (get_game, "parameters", Some(json!([])), "/ query wait"),
        (&format!("{get_game}/parameters/1"), "required", Some(json!(true)), "newly required"),
        (&format!("{get_game}/responses"), "304", None, "{id} 304"),
        (schemas, "Move", None, "no more: schema Move"),
        (&format!("{schemas}/Game/properties"), "rated", None, "/ rated"),
        (&format!("{schemas}/GameRequest/properties"), "clock", None, "/ clock"),
        (&format!("{schemas}/Status"), "enum", Some(json!(["active"])), "value \"waiting\""),
        (&format!("{schemas}/SeatRequest"), "required", Some(json!(["name"])), "newly required"),
        (&format!("{schemas}/Move"), "required", Some(json!([])), "/ ply is always present"),
        (&format!("{schemas}/WebhookEvent"), "required", Some(json!([])), "is always present"),
        (
            &format!("{schemas}/Game/properties/ply"),
            "type",
            Some(json!(["integer", "null"])),
            "/ ply is never null",
        ),
    ] {
        let mut broken = RELEASED.clone();
        let fields = broken.pointer_mut(owner).unwrap().as_object_mut().unwrap();
        match new {
            Some(value) => fields.insert(field.to_owned(), value),
            None => fields.remove(field),
        };
        let found = breaks(&broken);
        assert!(found.iter().any(|it| it.contains(expected)), "{owner}/{field}: {found:?}");
    }
}
