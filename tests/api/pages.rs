//! An app's own folder for the pages, and the lessons' data.

use crate::support::*;
use dotbox::rules::{Edge, Position, Seat, Size};
use std::fs;
use tempfile::TempDir;

const OUR_COLOURS: [&str; 11] =
    ["paper", "card", "ink", "faint", "line", "accent", "seat-1", "seat-2", "good", "bad", "glow"];

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

/// A made-up language in Greek letters, with markup in its title, and colours whose blue is all 7.
pub fn made_up_brand() -> TempDir {
    fn translate(value: &mut Value) {
        let Some(text) = value.as_str() else {
            return value.as_object_mut().unwrap().values_mut().for_each(translate);
        };
        let letter = |it: char| {
            if it.is_ascii_alphabetic() {
                char::from_u32(0x3B1 + (it as u32 - 1) % 32 % 25).unwrap()
            } else {
                it
            }
        };
        let parts = text.split(['{', '}']).enumerate();
        *value = parts
            .map(|(index, part)| {
                if index % 2 == 1 {
                    format!("{{{part}}}")
                } else {
                    part.chars().map(letter).collect()
                }
            })
            .collect::<String>()
            .into();
    }
    let mut words: Value = serde_json::from_str(include_str!("../../src/words/en.json")).unwrap();
    translate(&mut words);
    words["title"] = "<β>&".into();
    let colour = |(index, name)| {
        format!("--{name}: rgb({0}, {0}, 7);", if index < 2 { 250 } else { 5 * index })
    };
    let style = format!(
        ":root {{ {} }}",
        OUR_COLOURS.into_iter().enumerate().map(colour).collect::<String>()
    );
    let logo = br#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9H0z"/></svg>"#;
    folder(&[
        ("words/qaa.json", words.to_string().as_bytes()),
        ("style.css", style.as_bytes()),
        ("files/logo.svg", logo),
    ])
}

#[tokio::test]
async fn a_folder_replaces_some_words_and_colours_and_adds_a_language_with_its_direction_and_digits()
 {
    let style = ":root[data-theme='dark'] { --seat-1: #abcdef; }\n/* } */ :root { --brand: teal; --seat-1: var(--brand) } .card { --ink: red }
                 :root[data-theme=light] { --seat-2: navy } :root:not([data-theme=dark]) { --card: ivory }";
    let files: [(&str, &[u8]); 8] = [
        ("words/de-AT.json", br#"{"title": "Kastl"}"#),
        ("words/de-CH.json", b"{}"),
        ("words/EN.json", b"\xEF\xBB\xBF{\"title\": \"Squares & <Co>\", \"tilte\": \"x\"}"),
        ("words/ckb.json", r#"{"counter": "<i>{ply}/{total}"}"#.as_bytes()),
        ("words/.DS_Store", b"\xFF"),
        ("style.css", style.as_bytes()),
        ("files/fonts/own.woff2", b"font"),
        ("files/.secret", b"secret"),
    ];
    let folder = folder(&files);
    let app = App::start_with(&["--pages", folder.path().to_str().unwrap()]).await;
    eventually("the unknown key is logged", async || app.server.log().contains("tilte")).await;
    let page =
        app.with_header("Accept-Language", "fr, ckb-IQ;q=0.8, en;q=0.5").get("/play").await.text;
    assert!(
        page.contains(r#"lang="ckb" dir="rtl""#)
            && page.contains("<title>Squares &amp; &lt;Co&gt;</title>"),
        "{page}"
    );

    let game = app.play(&app.guests(1, 1).await, &ONE_BOX).await;
    let picture =
        async |query: &str| app.get(&path(&game, &format!("/board.svg?ply=1&{query}"))).await.text;
    let (light, dark) = (picture("lang=ckb").await, picture("theme=dark").await);
    assert!(
        light.contains("&lt;i&gt;١/٤")
            && light.contains("Player ١")
            && light.contains("\"teal\"")
            && !light.contains("red"),
        "{light}"
    );
    assert!(dark.contains("#abcdef") && !dark.contains("teal"));
    assert!(["navy", "ivory"].iter().all(|it| light.contains(it) && !dark.contains(it)));
    assert!(app.get("/play?lang=de-CH").await.text.contains("<title>Squares"));

    let own = async |name: &str| app.get(&format!("/view/assets/latest/own/{name}")).await;
    assert_eq!(own("files/fonts/own.woff2").await.header("content-type"), "font/woff2");
    assert_eq!(own("files/.secret").await.status, 404);
    assert_eq!(app.anonymous().read("/words/en.json").await["title"], "Dots and Boxes");
}

#[test]
fn a_mistake_in_the_folder_names_its_file_and_its_key_and_stops_the_start() {
    let cases: [(&str, &[u8], &str); 10] = [
        ("words/de.json", br#"{"toMove": "{name zieht"}"#, "de.json: toMove: has a { with no }"),
        ("words/de.json", br#"{"title": {"other": "x"}}"#, "de.json: title: must be one sentence"),
        ("words/de.json", br#"{"title": 3}"#, "de.json: title: must be a sentence"),
        ("words/de.json", br#"{"days": {"one": "Tag"}}"#, "de.json: days: must be"),
        ("words/de.json", br#"{"toMove": "{nmae} zieht"}"#, "de.json: toMove: has no gap {nmae}"),
        ("words/de.json", b"{\n\"title\": \"x\",\n}", "de.json: trailing comma at line 3"),
        ("words/de.json", b"{\"title\": \"K\xE4stchen\"}", "de.json: save it as UTF-8"),
        ("words/german words.json", b"{}", "is no language tag"),
        ("style.css", b":root { --ink: \"><script>; }", "style.css: --ink: must be a colour"),
        ("styles.css", b"", "must be a folder with words/"),
    ];
    for (name, content, words) in cases {
        let folder = folder(&[(name, content)]);
        let message = failure_of(dotbox().arg("--pages").arg(folder.path()));
        assert!(message.contains(words), "{message}");
    }
    let (own, other) = (folder(&[("files/logo.svg", b"")]), folder(&[("secret", b"")]));
    std::os::unix::fs::symlink(other.path(), own.path().join("files/more")).unwrap();
    let message = failure_of(dotbox().arg("--pages").arg(own.path()));
    assert!(message.contains("files/more: is a link out of the folder"), "{message}");
}

fn edges(names: &Value) -> Vec<Edge> {
    let edge = |name: &[u8]| {
        if name[0] == b'h' {
            h(name[1] - b'0', name[2] - b'0')
        } else {
            v(name[1] - b'0', name[2] - b'0')
        }
    };
    names
        .as_str()
        .unwrap_or_default()
        .split_whitespace()
        .map(|name| edge(name.as_bytes()))
        .collect()
}

/// The learner's final margin with best play after these edges, as the engine proves it.
async fn margin(app: &App, start: &Position, played: &[Edge]) -> i64 {
    let mut position = start.clone();
    played.iter().for_each(|edge| drop(position.play(*edge).unwrap()));
    let analysis = app
        .post("/v1/analysis", json!({"board": position.size(), "edges": played, "time_ms": 10_000}))
        .await
        .expect(200);
    assert_eq!(analysis["exact"], true);
    let [own, other] = position.scores().map(i64::from);
    own - other
        + analysis["value"].as_i64().unwrap()
            * if position.turn() == Some(Seat::One) { 1 } else { -1 }
}

#[tokio::test]
async fn the_engine_proves_each_lessons_answers_and_replies() {
    let app = App::start().await;
    let lessons: Vec<Vec<Value>> =
        serde_json::from_value(app.read("/view/assets/latest/learn/lessons.json").await).unwrap();
    assert_eq!(lessons.len(), 7);
    for task in lessons.concat() {
        let size =
            Size::new(task["board"][0].as_i64().unwrap(), task["board"][1].as_i64().unwrap())
                .unwrap();
        let (start, drawn) = (
            Position::new(size, serde_json::from_value(task["starter"].clone()).unwrap()),
            edges(&task["drawn"]),
        );
        let mut before = start.clone();
        drawn.iter().for_each(|edge| drop(before.play(*edge).unwrap()));
        assert_eq!(before.turn(), Some(Seat::One), "{task}");
        let can_take = |position: &Position| {
            size.edges().any(|it| position.clone().play(it).is_ok_and(|it| !it.boxes.is_empty()))
        };

        let mut merits = Vec::new();
        for edge in size.edges().filter(|it| !drawn.contains(it)) {
            let (mut position, mut played) = (before.clone(), [&drawn[..], &[edge]].concat());
            let taken = position.play(edge).unwrap().boxes.len() as i64;
            let merit = match text(&task["goal"]) {
                "any" => 0,
                "most boxes" => taken,
                "safe" => i64::from(!can_take(&position)),
                _ => margin(&app, &start, &played).await,
            };
            merits.push((merit, edge));
            let name = format!("{}{}{}", text(&json!(edge)["orientation"]), edge.row, edge.col);
            for reply in edges(&task["replies"][name]) {
                let (made, ()) = (position.play(reply).unwrap(), played.push(reply));
                match task["goal"] == "best" {
                    true => assert_eq!(margin(&app, &start, &played).await, merit, "{played:?}"),
                    false => {
                        assert!(made.seat == Seat::Two && !made.boxes.is_empty(), "{played:?}")
                    }
                }
            }
            // A line is played out to the end of the game, or until the opponent has taken all that it gave.
            let is_played_out = if task["goal"] == "best" {
                position.turn().is_none()
            } else {
                taken > 0 || !can_take(&position)
            };
            assert!(is_played_out || task["goal"] == "any", "{played:?}");
        }
        let best = merits.iter().map(|it| it.0).max().unwrap();
        let answers: Vec<_> = merits.iter().filter(|it| it.0 == best).map(|it| it.1).collect();
        assert_eq!(answers, edges(&task["answers"]), "{}", task["name"]);
    }
}
