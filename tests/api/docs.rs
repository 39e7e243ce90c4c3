//! What the docs tell a newcomer to do, done.

use crate::support::spec::operations;
use crate::support::*;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

const INTEGRATING: &str = include_str!("../../docs/integrating.md");

pub fn code_blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command
        .env("NO_PROXY", "127.0.0.1")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test]
async fn the_readme_plays_a_whole_game_with_curl_and_links_to_one_against_the_bot() {
    let folder = Folder::new();
    let server = Server::start(folder.dotbox().env_remove("DOTBOX_API_KEYS"));
    let readme = include_str!("../../README.md");
    let key =
        format!("'{}' key --data-dir '{}'", env!("CARGO_BIN_EXE_dotbox"), folder.path.display());
    let script = (code_blocks(readme, "sh")[1..].concat())
        .replace("127.0.0.1:8080", &server.address)
        .replace("cargo run --release --quiet -- key", &key);
    let output = output_of(Command::new("sh").args(["-ec", &script]));

    let result = r#""result":{"outcome":"win","winner":2,"reason":"completed","forfeit":false}"#;
    assert!(readme.contains(result) && output.contains(result), "{output}");
    assert!(
        output.contains("dotbox-replay")
            && output.contains(r#""finished":1"#)
            && !output.contains("about:blank")
    );

    let (_, link) = output.trim_end().rsplit_once("/view/").unwrap();
    let (id, token) = link.split_once("#token=").unwrap();
    let game = server.client().with_bearer(token).read(&format!("/v1/games/{id}")).await;
    assert_has(&game, json!({"status": "active", "seats": [{"name": "Sara"}, {"bot": "hard"}]}));
}

#[test]
fn every_link_between_the_docs_leads_to_a_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages
        .filter(|it| it.extension().is_some_and(|it| it == "md"))
        .chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)))
    {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter(|link| !link.starts_with("http")) {
            let file = link.split([')', '#']).next().unwrap();
            assert!(page.parent().unwrap().join(file).exists(), "{page:?}: {file}");
        }
    }
}

/// Gives each `$NAME` of `expected` that is new the value that `actual` has in its place.
fn learn(expected: &Value, actual: &Value, names: &mut HashMap<String, String>) {
    match expected {
        Value::String(name) if name.starts_with('$') => {
            _ = names.entry(name.clone()).or_insert_with(|| text(actual).to_owned())
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(field, it)| learn(it, &actual[field], names))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, it)| learn(it, &actual[index], names))
        }
        _ => {}
    }
}

#[tokio::test]
async fn the_integration_guide_gets_the_answers_that_it_shows() {
    follow_guide(INTEGRATING).await;
}

#[tokio::test]
async fn the_guide_to_tournaments_gets_the_answers_that_it_shows() {
    follow_guide(include_str!("../../docs/tournaments.md")).await;
}

async fn follow_guide(guide: &str) {
    let app = App::start().await;
    let month_end = (chrono::Utc::now() + chrono::TimeDelta::days(30)).to_rfc3339();
    let mut names =
        HashMap::from([("$KEY".to_owned(), KEY.to_owned()), ("$MONTH_END".to_owned(), month_end)]);
    let fill = |text: &str, names: &HashMap<String, String>| {
        names.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
    };
    let exchanges = code_blocks(guide, "http");
    assert!(exchanges.len() > 10);

    for exchange in exchanges {
        let (request, answer) = exchange.split_once("\n---\n").unwrap();
        let request = fill(request, &names);
        let (head, body) = request.split_once("\n\n").unwrap_or((&request, ""));
        let (method, address) = head.lines().next().unwrap().split_once(' ').unwrap();
        let headers = head.lines().skip(1).map(|line| line.split_once(": ").unwrap());
        let client =
            headers.fold(app.anonymous(), |client, (name, value)| client.with_header(name, value));

        let (status, expected) = answer.split_once('\n').unwrap();
        let actual =
            client.send(method, address, body.to_owned()).await.expect(status.parse().unwrap());
        let parse = |text: &str| {
            if text.is_empty() { Value::Null } else { serde_json::from_str(text).unwrap() }
        };
        learn(&parse(expected), &actual, &mut names);
        assert_has(&actual, parse(&fill(expected, &names)));
        if address == "/v1/matchmaking" && guide == INTEGRATING {
            names.insert(
                "$STARTER".to_owned(),
                names[if actual["turn"] == 1 { "$SARA" } else { "$OMID" }].clone(),
            );
        }
    }
}

#[test]
fn the_guide_explains_every_error_code() {
    for code in
        operations().flat_map(|operation| operation.spec["x-error-codes"].as_array().unwrap())
    {
        assert!(INTEGRATING.contains(&format!("`{}`", text(code))), "{code}");
    }
}

#[test]
fn the_operating_guide_lists_every_setting() {
    let help = output_of(dotbox().args(["serve", "--help"]));
    let is_setting =
        |word: &&str| word.starts_with("--") && *word != "--help" || word.starts_with("DOTBOX_");
    let settings: Vec<_> = help
        .split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_')
        .filter(is_setting)
        .collect();
    assert!(settings.len() > 20);
    for setting in settings {
        assert!(
            include_str!("../../docs/operating.md").contains(&format!("`{setting}")),
            "{setting}"
        );
    }
}
