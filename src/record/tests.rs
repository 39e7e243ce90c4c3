use super::*;
use crate::game::{
    Action, Clock, Context, DrawAction, Metadata, Name, Place, Setup, Time, Timeouts, Visibility,
};
use crate::rules::{Edge, Seat, Size};
use rand::prelude::*;

const FORMATS: [Format; 4] = [Format::Json, Format::Csv, Format::Openspiel, Format::Ccgc];

/// A random game that is complete, or else cut short in one of the ways that games are.
fn random_game(rng: &mut StdRng, size: Size, complete: bool) -> (Game, Vec<Move>) {
    let context = Context {
        clocks_stopped_at: None,
        fair_play: false,
        now: Time::from_timestamp_secs(1_700_000_000).unwrap(),
        random: rng.random(),
        timeouts: Timeouts::default(),
    };
    let names = ["红方", "'=1+1", "a,\"b\";c", "-5", " ۳ "]
        .map(|name| Name::try_from(name.to_owned()).ok());
    let setup = Setup {
        size,
        seats: [
            Place::taken(None, names[..if complete { 1 } else { 5 }].choose(rng).unwrap().clone()),
            Place::taken(None, None),
        ],
        first_seat: None,
        rated: false,
        matchmade: false,
        by_token: false,
        pool: None,
        rating_range: None,
        listed: false,
        tournament: None,
        strict: false,
        visibility: Visibility::Private,
        clock: Clock::new(Some(5), None, None).ok(),
        metadata: Metadata::default(),
    };
    let (mut game, mut moves) = (Game::new(setup, &context), Vec::new());
    let mut edges: Vec<Edge> = size.edges().collect();
    edges.shuffle(rng);
    edges.truncate(if complete { edges.len() } else { rng.random_range(0..=edges.len()) });
    let mut act = |game: &mut Game, action| {
        if let Ok(Some(change)) = game.decide(&action, None, &context) {
            moves.extend(change.played);
            *game = change.game;
        }
    };
    for edge in edges {
        let seat = game.position.mover();
        act(&mut game, Action::Move { seat, edge, ply: None });
    }
    let seat = *Seat::BOTH.choose(rng).unwrap();
    match rng.random_range(0..5) {
        0 => act(&mut game, Action::Resign(seat)),
        1 => Seat::BOTH
            .into_iter()
            .for_each(|seat| act(&mut game, Action::Draw(seat, DrawAction::Offer))),
        2 => act(&mut game, Action::Abort(None)),
        3 => act(&mut game, Action::Abandon(seat)),
        _ => {}
    }
    (game, moves)
}

fn five_by_five() -> Hints {
    Hints { box_rows: Some(5), box_cols: Some(5), ..Hints::default() }
}

fn clean_file(format: Format) -> String {
    let (game, moves) = random_game(&mut StdRng::seed_from_u64(3), Size::new(5, 5).unwrap(), true);
    String::from_utf8(write(format, &game, moves, Audience::Owner).unwrap())
        .unwrap()
        .replace('\u{FEFF}', "")
        .replace("\r\n", "\n")
}

#[test]
fn export_then_import_gives_the_same_game_or_a_reason() {
    let mut fitted = [0; 4];
    for seed in 0..300 {
        let mut rng = StdRng::seed_from_u64(seed);
        let (rows, cols) =
            if seed % 2 == 0 { (5, 5) } else { (rng.random_range(1..7), rng.random_range(1..7)) };
        let (game, moves) = random_game(&mut rng, Size::new(rows, cols).unwrap(), seed % 3 == 0);
        for (format, fitted) in FORMATS.into_iter().zip(&mut fitted) {
            let Ok(file) = write(format, &game, moves.clone(), Audience::Owner) else { continue };
            *fitted += 1;
            let hints = if format == Format::Openspiel {
                Hints { box_rows: Some(rows), box_cols: Some(cols), ..Hints::default() }
            } else {
                Hints::default()
            };
            let context = Context {
                clocks_stopped_at: None,
                fair_play: false,
                now: game.created_at,
                random: 0,
                timeouts: Timeouts::default(),
            };
            let back = read(&file, hints)
                .unwrap_or_else(|error| panic!("{format:?}, seed {seed}: {error}"))
                .to_change(&context);

            // Two formats write the starter as seat 1, so compare from the starter's side.
            let facts = |game: &Game, moves: &[Move]| {
                let sides = [game.first_seat, game.first_seat.other()];
                let moves: Vec<_> =
                    moves.iter().map(|it| (it.played.edge, it.played.seat == sides[0])).collect();
                let mut replay = serde_json::json!(Replay::new(game, Vec::new(), Audience::Owner));
                replay["result"]["winner"] =
                    (replay["result"]["winner"] == u8::from(sides[0])).into();
                // This format has no place for the mark, as it has none for `rated`.
                if format == Format::Ccgc {
                    replay["result"]["forfeit"].take();
                }
                let names = sides.map(|seat| {
                    game.place(seat).name.clone().filter(|_| format != Format::Openspiel)
                });
                (moves, names, replay["result"].take(), replay["abort_reason"].take())
            };
            assert_eq!(
                facts(&back.game, &back.played),
                facts(&game, &moves),
                "{format:?}, seed {seed}"
            );
            assert!(
                back.game.first_seat == game.first_seat
                    || matches!(format, Format::Openspiel | Format::Ccgc)
            );
        }
    }
    assert!(
        fitted[..2] == [300, 300] && fitted[2..].iter().all(|games| (50..300).contains(games)),
        "{fitted:?}"
    );
}

fn with_digits(text: &str, zero: char) -> String {
    text.chars()
        .map(|c| {
            c.to_digit(10).and_then(|digit| char::from_u32(u32::from(zero) + digit)).unwrap_or(c)
        })
        .collect()
}

#[track_caller]
fn assert_same_game(clean: &str, variants: impl IntoIterator<Item = Vec<u8>>) {
    let expected = read(clean.as_bytes(), five_by_five()).unwrap();
    assert_eq!(expected.moves.len(), 60);
    for variant in variants {
        let found = read(&variant, five_by_five()).map(|game| game.identity());
        assert_eq!(found, Ok(expected.identity()), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn every_format_is_read_however_it_was_saved() {
    for format in FORMATS {
        let clean = clean_file(format);
        let utf_16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let texts = [
            format!("\u{FEFF}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            format!("\n \n{}\n\n", clean.replace('\n', "\n\n")),
            format!("[Final] 2026, game 3\nsep=,\n\n{clean}"),
            format!("بازی نهایی\n{clean}\u{1A}"),
            with_digits(&clean, '۰'),
            with_digits(&clean, '٠'),
            clean.to_uppercase(),
        ];
        let encoded = [
            utf_16(&format!("\u{FEFF}{clean}"), u16::to_le_bytes),
            utf_16(&format!("\u{FEFF}{clean}"), u16::to_be_bytes),
            utf_16(&clean, u16::to_le_bytes),
            encoding_rs::GBK.encode(&format!("决赛\n{clean}")).0.into_owned(),
        ];
        let texts = texts.map(|text| {
            text.replace("NULL", "null")
                .replace("TRUE", "true")
                .replace("FALSE", "false")
                .into_bytes()
        });
        assert_same_game(&clean, texts.into_iter().chain(encoded));
    }
}

#[test]
fn csv_is_read_as_any_spreadsheet_writes_it() {
    let clean = clean_file(Format::Csv);
    let rewritten = |separator: &str, change: &dyn Fn(usize, Vec<String>) -> Vec<String>| {
        let rows = clean.lines().enumerate().map(|(line, row)| {
            change(line, row.split(',').map(str::to_owned).collect()).join(separator)
        });
        rows.collect::<Vec<_>>().join("\n")
    };
    let each = |separator, change: fn(&str) -> String| {
        rewritten(separator, &|_, row| row.iter().map(|it| change(it)).collect())
    };
    let variants = [
        format!("sep=;\nGames;;\n;;\n{}\n;;;;\n", each(";", str::to_owned)),
        each("\t", str::to_owned),
        each(",", |cell| format!("\"{cell}\"")),
        each(",", |cell| format!(" {cell} ")),
        each(",", |cell| {
            cell.parse::<u8>().map_or(cell.to_owned(), |number| format!("{number}.0"))
        }),
        each(";", |cell| {
            cell.parse::<u8>().map_or(cell.to_owned(), |number| format!("{number},00"))
        }),
        each(",", |cell| cell.replace("box_", "Box ").replace("2023-11-14T", "14/11/2023 ")),
        rewritten(",", &|_, row| row.into_iter().rev().collect()),
        rewritten(",", &|line, row| {
            [vec![format!("\"note,\n{line}\"").replace("\n0", "")], row].concat()
        }),
        rewritten(",", &|line, row| row[2..if line < 2 { 15 } else { 5 }].to_vec()),
    ];
    assert_same_game(&clean, variants.map(String::into_bytes));
}

#[test]
fn openspiel_and_ccgc_are_read_in_each_of_their_forms() {
    let clean = clean_file(Format::Openspiel);
    let actions: Vec<&str> = clean.split_whitespace().collect();
    let played = read(clean.as_bytes(), five_by_five()).unwrap().moves;
    let in_words = played.iter().map(|(it, _)| {
        format!("P{}({},{},{})", it.seat, it.edge.orientation, it.edge.row, it.edge.col)
    });
    let in_words: Vec<_> = in_words.collect();
    let in_rows: String =
        (1..).zip(&actions).map(|(ply, action)| format!("{ply};{action}\n")).collect();
    let variants = [
        actions.join(","),
        format!("sep=;\n{}", actions.join(";")),
        format!("action\n{}", actions.join("\n")),
        format!("Ply;Action\n{in_rows}"),
        format!("\"{}\"", actions.join("\"\t\"")),
        format!("[{}.0]", actions.join(".0, ")),
        in_words.join(","),
        serde_json::json!(in_words).to_string(),
    ];
    assert_same_game(&clean, variants.map(String::into_bytes));

    let clean = clean_file(Format::Ccgc);
    let mut record: serde_json::Value = serde_json::from_str(&clean).unwrap();
    let pieces: Vec<_> = record["game"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["piece"].as_str().unwrap().to_uppercase())
        .collect();
    record["RScore"] = format!("{}.0", record["RScore"]).into();
    let older = [";", "\t", "; "].map(|separator| {
        record["game"] = (pieces.join(separator) + separator).into();
        format!("{record:#}").into_bytes()
    });
    assert_same_game(&clean, older);
}

#[test]
fn a_wrong_or_ambiguous_record_is_refused_by_line_ply_or_field() {
    let one_box = "orientation,row,col,box_rows,box_cols,winner,reason\n";
    let (three, four) = ("h,1,0\nv,0,0\n", "h,1,0\nv,0,0\nv,0,1\n");
    for (record, cause) in [
        (String::new(), "format is unknown"),
        ("Title\n\n1 2 x3 4".into(), "line 3, ply 3: \"x3\" is neither"),
        ("1O 2 3\n4".into(), "line 1, ply 1:"),
        ("oops 2 3 4\n5".into(), "line 1, ply 1:"),
        ("1 2.5".into(), "ply 2:"),
        ("1 144".into(), "action 144 is not on the 8x8 board"),
        ("1 2 1".into(), "ply 3: edge h(0,1) is already drawn"),
        (
            "P1(h,0,0) P1(h,0,1)".into(),
            "ply 2: it names seat 1 as the mover, but it is seat 2's turn",
        ),
        ("row,col\n0,0".into(), "line 1: the header has no column orientation"),
        ("x\norientation,row,col,Row\n".into(), "line 2: the header has two columns row"),
        (
            "orientation,row,col\n\nh,0,0\n\n\nh,1.000,0".into(),
            "line 6, row: must be a whole number",
        ),
        ("orientation,row,col\nh,0".into(), "line 2, col: is missing"),
        ("orientation,row,col\nh,0,-1".into(), "line 2, ply 1: the edge leaves the 8x8 board"),
        ("ply,orientation,row,col\n1,h,0,0\n3,h,0,1".into(), "line 3, ply 2: it is numbered 3"),
        ("orientation,row,col,score_1\nh,0,0,1".into(), "ply 1: its scores differ"),
        (
            format!("{one_box}h,0,0,1,1\nh,1,0,2,1"),
            "line 3, box_rows: is \"2\" here and \"1\" on line 2",
        ),
        (
            format!("{one_box}h,0,0,1,1,1\n{four}"),
            "winner: the record says that seat 1 won, but the moves give 0-1",
        ),
        (format!("{one_box}h,0,0,1,1,2,completed\n{three}"), "reason: the game is not completed"),
        (format!("{one_box}h,0,0,1,1,,timeout\n{three}"), "winner:"),
        (format!("{one_box}h,0,0,1,1\n{four}h,0,0"), "ply 5: the board is already full"),
        (format!("{one_box}h,0,0,99,1"), "box_rows must be from 1 to 32"),
        ("\n{\"game\": [\n".into(), "line 3: is not one JSON record"),
        (
            r#"{"game": "r(a1,h)", "RScore": 1}"#.into(),
            "RScore: the record says 1, but the moves give 0",
        ),
        (r#"{"game": "r(a6,v)"}"#.into(), "ply 1: the edge leaves the 5x5 board"),
        (r#"{"game": "", "R": "a\u202Eb"}"#.into(), "R: must not contain"),
        (r#"{"format": "dotbox-replay", "format_version": 2}"#.into(), "newer dotbox"),
        ("[".repeat(100_000), "recursion limit"),
        ("1 ".repeat(3000), "no board has so many edges"),
        (" ".repeat(MAX_BYTES + 1), "at most 4 MiB"),
    ] {
        let error = read(record.as_bytes(), Hints::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}\nhas no: {cause}");
    }
    assert!(
        read(b"1\n2\n\xFF", Hints::default())
            .unwrap_err()
            .to_string()
            .starts_with("line 3: is not UTF-8")
    );
    let other_size = Hints { box_rows: Some(4), ..Hints::default() };
    assert!(
        read(clean_file(Format::Ccgc).as_bytes(), other_size)
            .unwrap_err()
            .to_string()
            .starts_with("box_rows")
    );
}

#[test]
fn damaged_input_is_an_error_and_never_a_panic() {
    let splinters = [
        "",
        "\"",
        "\n",
        "(",
        ")",
        "{",
        "[",
        ",",
        "-",
        "۹",
        "é",
        "\0",
        "99999999999999999999",
        "-9223372036854775808",
        "null",
    ];
    for format in FORMATS {
        let (clean, mut refused) = (clean_file(format).into_bytes(), 0);
        for seed in 0..400 {
            let (mut rng, mut file) = (StdRng::seed_from_u64(seed), clean.clone());
            for _ in 0..rng.random_range(1..4) {
                let start = rng.random_range(0..=file.len());
                let end = file.len().min(start + [0, 1, 1, 3, 40, 5000].choose(&mut rng).unwrap());
                let noise = [rng.random::<u8>()];
                file.splice(
                    start..end,
                    if rng.random() {
                        splinters.choose(&mut rng).unwrap().as_bytes()
                    } else {
                        &noise
                    }
                    .to_vec(),
                );
            }
            let format =
                *[None, Some(format), FORMATS.choose(&mut rng).copied()].choose(&mut rng).unwrap();
            refused += usize::from(read(&file, Hints { format, ..five_by_five() }).is_err());
        }
        assert!(refused > 200, "{format:?}: only {refused} were refused");
    }
}
