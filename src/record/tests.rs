use super::*;
use crate::bot::Level;
use crate::game::{
    Action, Clock, Context, DrawAction, Imported, Name, Occupant, Place, PlayerId, Setup, Time,
    Timeouts,
};
use crate::rules::{Edge, Seat, Size};
use rand::prelude::*;

const FORMATS: [Format; 4] = [Format::Json, Format::Csv, Format::Openspiel, Format::Ccgc];

fn read_all(bytes: &[u8], hints: &Hints) -> Result<Vec<Imported>> {
    let mut games = Vec::new();
    read_each(bytes, hints, &mut Default::default(), &mut |found| {
        found.record.map(|it| games.push(it))
    })?;
    Ok(games)
}

fn read(bytes: &[u8], hints: Hints) -> Result<Imported> {
    read_all(bytes, &hints).map(|mut games| games.remove(0))
}

fn context(random: u128) -> Context {
    let now = Time::from_timestamp_secs(1_700_000_000).unwrap();
    Context {
        clocks_stopped_at: None,
        fair_play: false,
        now,
        random: random as _,
        timeouts: Timeouts::default(),
    }
}

/// A random game that is complete, or else cut short in one of the ways that games are.
fn random_game(rng: &mut StdRng, size: Size, complete: bool) -> (Game, Vec<Move>) {
    let context = context(rng.random());
    let names = ["红方", "'=1+1", "a,\"b\";c", "-5", " ۳ ", "a;=1+1|'@", "＝1", "NULL"]
        .map(|name| Name::try_from(name.to_owned()).ok());
    let ids = ["43.0", " 43", "NULL", "1.2E+15", "a\n=b", "۴۳"]
        .map(|id| PlayerId::try_from(id.to_owned()).ok());
    let mut seats = [Place::taken(None, names[0].clone()), Place::taken(None, None)];
    if !complete {
        seats[0] =
            Place::taken(ids.choose(rng).unwrap().clone(), names.choose(rng).unwrap().clone());
        seats[1].occupant =
            [Occupant::Guest, Occupant::Bot(Level::Hard)].choose(rng).unwrap().clone();
    }
    let setup = Setup { clock: Clock::new(Some(5), None, None).ok(), ..Setup::new(size, seats) };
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
        act(&mut game, Action::Turn { seat, edges: vec![edge], ply: None });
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
    if !complete && rng.random_ratio(1, 4) {
        act(&mut game, Action::Void("=a;-b".to_owned().try_into().ok()));
    }
    (game, moves)
}

fn linking() -> Hints {
    Hints {
        link_players: true,
        dates: Dates { zone: time_zone("Asia/Tehran"), ..Dates::default() },
        ..Hints::default()
    }
}

fn random_result(rng: &mut StdRng) -> (Game, Vec<Move>) {
    let results = [
        "40,24,,",
        "0,0,,",
        "0,0,2,",
        "40,24,2,resignation",
        ",,1,",
        ",,draw,",
        "3,3,,timeout",
        ",,,agreement",
    ];
    let row =
        format!("1,a,b,2021-03-0{},{}", rng.random_range(1..10), results.choose(rng).unwrap());
    let file =
        format!("game_id,player_id_1,player_id_2,ended_at,score_1,score_2,winner,reason\n{row}");
    (read(file.as_bytes(), linking()).unwrap().to_change(&context(1)).game, Vec::new())
}

fn five_by_five() -> Hints {
    Hints { box_rows: Some(5), box_cols: Some(5), link_players: false, ..linking() }
}

fn clean_file(format: Format) -> String {
    let (game, moves) = random_game(&mut StdRng::seed_from_u64(3), Size::new(5, 5).unwrap(), true);
    String::from_utf8(write(format, &game, moves, Audience::Owner, None).unwrap())
        .unwrap()
        .replace('\u{FEFF}', "")
        .replace("\r\n", "\n")
}

#[test]
fn every_download_of_a_game_imports_as_that_game_as_far_as_its_format_goes() {
    let mut fitted = [0; 4];
    for seed in 0..400 {
        let mut rng = StdRng::seed_from_u64(seed);
        let (rows, cols) =
            if seed % 2 == 0 { (5, 5) } else { (rng.random_range(1..7), rng.random_range(1..7)) };
        let size = Size::new(rows, cols).unwrap();
        let (game, moves) = if seed % 7 == 0 {
            random_result(&mut rng)
        } else {
            random_game(&mut rng, size, seed % 3 == 0)
        };
        for (format, fitted) in FORMATS.into_iter().zip(&mut fitted) {
            let zone = linking().dates.zone;
            let Ok(file) = write(format, &game, moves.clone(), Audience::Owner, zone) else {
                continue;
            };
            *fitted += 1;
            let hints = match format {
                Format::Json | Format::Csv => linking(),
                Format::Openspiel => {
                    Hints { box_rows: Some(rows), box_cols: Some(cols), ..Hints::default() }
                }
                Format::Ccgc => Hints { link_players: false, ..linking() },
            };
            let back = read(&file, hints)
                .unwrap_or_else(|error| panic!("{format:?}, seed {seed}: {error}"));
            let later = Context {
                now: game.created_at.max(context(0).now) + chrono::TimeDelta::days(9),
                ..context(0)
            };
            let back = back.to_change(&later);

            let facts = |game: &Game, moves: &[Move]| {
                let mut replay =
                    serde_json::json!(Replay::new(game, moves.to_vec(), Audience::Owner));
                let whole =
                    ["board", "status", "result_only", "abort_reason", "voided_at", "void_reason"]
                        .map(|it| replay[it].take());
                if matches!(format, Format::Json | Format::Csv) {
                    let rest = ["seats", "first_seat", "result", "ended_at", "moves"]
                        .map(|it| replay[it].take());
                    return serde_json::json!([whole, rest]);
                }
                // These two write the starter as seat 1, so compare from the starter's side.
                let (starter, is_ccgc) = (game.first_seat, format == Format::Ccgc);
                let moves: Vec<_> =
                    moves.iter().map(|it| (it.played.edge, it.played.seat == starter)).collect();
                let names = [starter, starter.other()]
                    .map(|seat| game.place(seat).name.clone().filter(|_| is_ccgc));
                let day = game
                    .state
                    .ended_at()
                    .filter(|_| is_ccgc)
                    .map(|at| at.with_timezone(&zone.unwrap()).date_naive());
                let result = &replay["result"];
                serde_json::json!([
                    whole,
                    moves,
                    names,
                    day,
                    result["winner"] == u8::from(starter),
                    result["reason"]
                ])
            };
            assert_eq!(
                facts(&back.game, &back.played),
                facts(&game, &moves),
                "{format:?}, seed {seed}"
            );
        }
    }
    assert!(
        fitted[..2] == [400, 400] && fitted[2..].iter().all(|games| (50..400).contains(games)),
        "{fitted:?}"
    );
}

#[test]
fn no_part_of_a_cell_that_a_spreadsheet_may_split_off_is_a_formula() {
    for text in ["a;=1+1", "＝1+1", "a;\"=1", "a\t@b", "a\n-1", "a| +1", "a;'=1"] {
        let row = String::from_utf8(spreadsheet::rows([vec![text.into()]])).unwrap();
        for part in row.split([';', '|', '\t', '\n']) {
            assert!(
                !part.trim_start_matches(['"', ' ']).starts_with(['=', '＝', '+', '-', '@']),
                "{row}"
            );
        }
    }
}

#[test]
fn dates_are_read_as_they_are_meant_or_the_refusal_names_the_flag() {
    let in_form = |form: &str| Dates { format: form.parse().ok(), ..linking().dates };
    let (usual, persian) =
        (linking().dates, Dates { calendar: Calendar::Persian, ..linking().dates });
    let berlin = Dates { zone: time_zone("Europe/Berlin"), ..Dates::default() };
    let (noon, evening) = ("2024-03-02T08:30:00Z", "2024-03-02T15:00:00Z");
    for (dates, text, meant) in [
        (&usual, "2024-03-02 15:00:00+00", evening),
        (&usual, "2024-03-02 18:30:00.000 +0330", evening),
        (&usual, "2024-03-02t15:00z", evening),
        (&usual, "2024-03-02 15:00:00 UTC", evening),
        (&usual, "Sat, 02 Mar 2024 15:00:00 GMT", evening),
        (&usual, "2024/3/2 18:30", evening),
        (&usual, "2 Mar 2024 6:30 PM", evening),
        (&usual, "March 2, 2024, 6:30:00\u{202F}pm", evening),
        (&usual, "20240302T183000", evening),
        (&usual, "2024.03.02", noon),
        (&usual, "20240302", noon),
        (&usual, "۲۰۲۴-۰۳-۰۲", noon),
        (&usual, "25/02/2024", "2024-02-25T08:30:00Z"),
        (&usual, "02/03/2024", "could mean two days; give its form with --date-format"),
        (&usual, "24-03-02", "--date-format"),
        (&usual, "2024111", "--date-format"),
        (&usual, "45353", "--date-format"),
        (&usual, "2024-02-30", "--date-format"),
        (&usual, "2024-03-02 18:30 EST", "--date-format"),
        (&usual, "1402/12/12", "--calendar persian"),
        (&persian, "۱۴۰۲/۱۲/۱۲ ۱۸:۳۰", evening),
        (&persian, "1403/12/30", "2025-03-20T08:30:00Z"),
        (&persian, "1403-02-31", "2024-05-20T08:30:00Z"),
        (&persian, "1402/12/30", "--date-format"),
        (&persian, "2024-03-02", "no year of the Solar Hijri"),
        (&in_form("%d/%m/%Y %H:%M"), "02/03/2024 18:30", evening),
        (&in_form("%m/%d/%y"), "3/2/24", noon),
        (&in_form("%s"), "1709391600", evening),
        (&in_form("%Y-%d-%m"), "2024-02-03", noon),
        (&berlin, "2024-03-31 02:30", "2024-03-31T01:30:00Z"),
        (&berlin, "2024-10-27 02:30", "2024-10-27T00:30:00Z"),
    ] {
        match (dates.read(text), meant.parse::<Time>()) {
            (Err(refusal), Err(_)) => assert!(refusal.contains(meant), "{refusal}"),
            (found, meant) => assert_eq!(found, meant.map_err(|_| String::new()), "{text}"),
        }
    }
}

#[test]
fn a_history_is_the_same_in_each_of_its_shapes() {
    let header = "game_id,player_id_1,player_id_2,ended_at,winner";
    let clean = format!("{header}\n1,42,43,2024-03-01,1\n2,43,42,2024-03-02,draw\n");
    let one = r#"{"game_id": 1, "seats": [{"player_id": 42}, {"player_id": "43"}], "ended_at": "2024-03-01", "winner": 1, "note": "}\"{"}"#;
    let two = r#"{"game_id": "2", "player_id_1": 43.0, "player_id_2": 42, "ended_at": "2024-03-02", "result": {"outcome": "draw"}}"#;
    for shape in [
        format!("{one}\r{two}\r"),
        format!("[{one},{two}]"),
        format!("Games\n[\n{},\n{two}\n]\n", one.replace(", ", ",\n")),
        format!("{}\n{}", one.replace(", ", ",\n"), two.replace(", ", ",\n")),
        format!(
            "{header},reason,note\n1.0, 42,43.0,2024-03-01,1,NULL,\"a,\n\"\"b\"\n{header},reason,note\n2,۴۳,42 ,2024-03-02,Draw,\\N,5\" disk"
        ),
        format!("{header}_id\n1,42,43,2024-03-01,42.0\n2,43,42,2024-03-02,draw\n"),
    ] {
        assert_eq!(
            read_all(shape.as_bytes(), &linking()),
            read_all(clean.as_bytes(), &linking()),
            "{shape}"
        );
    }
    assert_eq!(read_all(clean.as_bytes(), &linking()).unwrap().len(), 2);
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
        let found = read(&variant, five_by_five()).map(|game| game.content());
        assert_eq!(found, Ok(expected.content()), "{}", String::from_utf8_lossy(&variant));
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
        ];
        for (label, bytes) in [
            ("utf-16le", utf_16(&clean, u16::to_le_bytes)),
            ("gbk", encoding_rs::GBK.encode(&format!("决赛\n{clean}")).0.into_owned()),
        ] {
            assert!(read(&bytes, five_by_five()).unwrap_err().to_string().contains("--encoding"));
            let named = Hints { encoding: encoding(label).ok(), ..five_by_five() };
            assert_eq!(read(&bytes, named), read(clean.as_bytes(), five_by_five()));
        }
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
    let played = read(clean.as_bytes(), five_by_five()).unwrap().to_change(&context(0)).played;
    let in_words = played.iter().map(|Move { played: it, .. }| {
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
        ("1 144".into(), "do not tell its size; give box_rows"),
        ("P1(h,0,0) P2(h,0,1)".into(), "do not tell its size; give box_rows"),
        ("1 2 1".into(), "ply 3: the edge of action \"1\" is already drawn"),
        (
            "id,p1,p2,s1\n1,42,43,40\n".into(),
            "line 1: the header has the columns \"id\", \"p1\", \"p2\", \"s1\", but",
        ),
        ("orientation,row,col\nh,0,0,x".into(), "line 2: has a cell beyond the header's"),
        ("game_id,orientation,row,col\n1,h,0,0\nTotal,,,".into(), "has no move and no result"),
        (
            "P1(h,0,0) P1(h,1,0) P1(v,0,0) P1(v,0,1)".into(),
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
            "line 3, box_rows: is \"2\" here and \"1\" in line 2",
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
        ((0..3000).map(|it| format!("{it} ")).collect(), "action 2112 is not on the 32x32 board"),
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
    let other_size = Hints { box_rows: Some(4), ..five_by_five() };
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
