use crate::support::spec::{DOCUMENT, Operation, operations};
use crate::support::*;

#[tokio::test]
async fn the_committed_document_is_the_one_that_is_printed_and_served() {
    let printed = dotbox().arg("openapi").env("DATABASE_URL", "nowhere").output().unwrap().stdout;
    let committed = include_str!("../../openapi/openapi.json");
    assert!(printed == committed.as_bytes(), "stale: cargo run -- openapi > openapi/openapi.json");
    assert!(App::start().await.anonymous().get("/openapi.json").await.text == committed);
    assert!(text(&DOCUMENT["openapi"]).starts_with("3.1"));
}

#[tokio::test]
async fn swagger_ui_is_served_from_the_program_itself() {
    let app = App::start().await;
    let anyone = app.anonymous();
    for start in ["/", "/docs"] {
        assert_eq!(anyone.get(start).await.header("location"), "docs/");
    }
    let page = anyone.get("/docs/?from=a-link").await.text;
    assert!(page.contains("<title>dotbox API</title>"));
    assert!(page.contains("swagger-ui-bundle.js") && !page.contains("https://"));
    assert!(
        anyone
            .get("/view/assets/latest/docs/main.js")
            .await
            .text
            .contains(r#"validatorUrl: "none""#)
    );
    for (name, media_type, content) in [
        ("swagger-ui-bundle.js", "text/javascript", "SwaggerUIBundle"),
        ("swagger-ui.css", "text/css", ".swagger-ui"),
        ("index.css", "text/css", "box-sizing"),
    ] {
        let file = anyone.get(&format!("/docs/{name}")).await;
        assert!(page.contains(name) && file.text.contains(content), "{name}");
        assert_eq!(file.header("content-type"), media_type);
        assert_eq!(file.header("cache-control"), "max-age=3600");
    }
    assert_eq!(anyone.get("/docs/package.json").await.expect(404)["code"], "not_found");
}

#[test]
fn everything_in_the_document_is_described() {
    let described =
        |item: &Value| item["description"].as_str().is_some_and(|it| !it.trim().is_empty());
    for operation in operations() {
        let (id, spec) = (operation.id(), operation.spec);
        assert!(
            spec["summary"].is_string() && !text(&spec["description"]).starts_with('\n'),
            "{id}"
        );
        assert!(spec["parameters"].as_array().into_iter().flatten().all(described), "{id}");
        let takes_json = spec["requestBody"]["content"].get("application/json").is_some();
        assert!(!takes_json || !operation.examples().is_empty(), "{id} has no example");
    }
    for (name, schema) in DOCUMENT["components"]["schemas"].as_object().unwrap() {
        assert!(described(schema), "{name}");
        for (field, property) in schema["properties"].as_object().into_iter().flatten() {
            let refers = property.get("$ref").or(property.get("oneOf")).is_some();
            assert!(refers || described(property), "{name}.{field}");
        }
    }
}

/// A game on which the operation's examples make sense.
async fn game_for(app: &App, operation: &Operation) -> Value {
    let creation = operations().find(|it| it.id() == "create_game").unwrap().examples();
    let game = app
        .create(
            creation[if matches!(operation.id(), "join_game" | "add_time") { 2 } else { 0 }]
                .clone(),
        )
        .await;
    if operation.id() == "add_time" {
        app.act(&game, "join", json!({"player_id": "43"})).await.expect(200)
    } else if matches!(
        operation.id(),
        "answer_rematch" | "void_game" | "stream_events" | "review_game"
    ) {
        app.play(&game, &ONE_BOX).await
    } else {
        game
    }
}

#[tokio::test]
async fn every_example_works_when_sent_in_order() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    for operation in operations() {
        let webhook = receiver.register(&app, &["game.started"]).await;
        let game = game_for(&app, &operation).await;
        let delivery = app.read(&format!("{webhook}/deliveries")).await["data"][0]["id"].clone();
        let mut address =
            operation.template.replace("games/{id}", &format!("games/{}", text(&game["id"])));
        address = address
            .replace("/v1/webhooks/{id}", &webhook)
            .replace("{delivery_id}", delivery.as_str().unwrap_or_default());
        if address.starts_with("/v1/tournaments/") {
            let tournament = app.tournament("swiss", 2, json!({})).await;
            app.enter(&tournament, "42").await.expect(204);
            if operation.id() == "get_round" {
                app.begin(&tournament).await;
            }
            address = address.replace("{id}", text(&tournament["id"]));
        }
        let mut query = String::new();
        for parameter in operation.spec["parameters"].as_array().into_iter().flatten() {
            let Some(example) = parameter.get("example") else { continue };
            let (name, example) = (text(&parameter["name"]), example.to_string().replace('"', ""));
            match text(&parameter["in"]) {
                "path" => address = address.replace(&format!("{{{name}}}"), &example),
                _ => query += &format!("{name}={example}&"),
            }
        }
        let mut bodies: Vec<String> =
            operation.examples().iter().map(ToString::to_string).collect();
        bodies.extend(
            operation.spec["requestBody"]["content"]["text/plain"]["example"]
                .as_str()
                .map(str::to_owned),
        );
        bodies.resize(bodies.len().max(1), String::new());
        for body in bodies {
            // Tests send to nobody but their own receiver.
            let body = body.replace("https://games.example/dotbox", &receiver.url);
            let caller =
                if operation.id() == "get_me" { app.player("42").await } else { app.clone() };
            let method =
                if operation.id() == "stream_player_events" { "HEAD" } else { &operation.method };
            let reply = caller.send(method, &format!("{address}?{query}"), body).await;
            assert!(reply.status < 300, "{}: {}", operation.id(), reply.text);
        }
        app.delete(&webhook).await.expect(204);
    }
}
