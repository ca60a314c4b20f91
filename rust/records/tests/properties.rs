//! Seeded properties of the writers and the reader, over random records.

use rules::balls::Balls;
use rules::random::{Purpose, Rng};
use rules::tonga::{Scoring, Ties, Tonga};
use rules::{AnyGame, Game, State, map_game, per_game};
use tonga_balls_records::{Format, Found, Reader, Reason, Record, Then, UserText, Writer};

const CASES: u64 = 1500;

/// All that means something in either form, and what is hard to see or to encode.
const SCRAPS: &str = "Ana|Ана|李| | |,|;|#|\"|\\|=|:|{|}|[|]|\n|\r|\t|\0|\u{a0}|\u{200b}|\u{2028}|\
    \u{feff}|\u{ffff}|😀|://|```|Game: Tonga|Result: |seat 1|agreement|time|draw|wins|1-0|e5,e6| v ";

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len())]
}

fn any_text(rng: &mut Rng) -> UserText {
    let lone_surrogate = &b"\xed\xb0\x80"[..];
    let scraps: Vec<_> = SCRAPS.split('|').map(str::as_bytes).chain([lone_surrogate]).collect();
    UserText::from_wtf8((0..rng.below(4)).flat_map(|_| pick(rng, &scraps)).copied().collect())
}

fn any_game(rng: &mut Rng) -> AnyGame {
    let game = if rng.below(2) == 0 {
        let (size, diagonal, islands) = (3 + rng.below(9), rng.below(2) == 0, 1 + rng.below(3));
        let (scoring, ties) = (pick(rng, &Scoring::ALL), pick(rng, &Ties::ALL));
        AnyGame::Tonga(Tonga::new(size, diagonal, islands, scoring, ties).unwrap())
    } else {
        let (size, colors) = pick(rng, &[(5, 4), (5, 6), (7, 6), (7, 8), (9, 5)]);
        AnyGame::Balls(Balls::new(2 + rng.below(3), size, Some(colors), rng.below(2) == 0).unwrap())
    };
    let most = pick(rng, &[1, 1, 2, 101]);
    let points: Vec<_> = (0..game.players()).map(|_| rng.below(most)).collect();
    map_game!(game, |game| game.with_head_start(&points).unwrap())
}

fn play_on(record: &mut Record, moves: usize, rng: &mut Rng) {
    for _ in 0..moves {
        if let Some(action) = per_game!(record.last(), |state| state.random_action(rng)) {
            record.play(action).unwrap();
        }
    }
}

fn any_record(rng: &mut Rng) -> Record {
    let game = any_game(rng);
    let mut opening = Record::new(game.start(rng.next_u64()));
    play_on(&mut opening, pick(rng, &[0, 0, 1, 2, 9]), rng);
    let mut record = Record::new(*opening.last());
    play_on(&mut record, pick(rng, &[0, 1, 7, 255]), rng);
    if rng.below(4) > 0 {
        record.set_names((0..game.players()).map(|_| any_text(rng)).collect()).unwrap();
    }
    for _ in 0..rng.below(3) {
        let (name, value) = (any_text(rng), any_text(rng));
        record.tags.retain(|(other, _)| *other != name);
        record.tags.push((name, value));
    }
    if record.outcome().is_none() && rng.below(3) > 0 {
        let seats: Vec<_> = (1..game.players()).map(|_| rng.below(game.players())).collect();
        let reason = pick(rng, &Reason::ALL);
        record.end(reason, (reason != Reason::Agreement).then_some(&seats)).unwrap();
    }
    record
}

/// A few records, and their file.
fn any_file(case: u64) -> (Rng, Vec<Record>, String) {
    let mut rng = Rng::new(1, case, Purpose::Search);
    let records: Vec<_> = (0..1 + rng.below(3)).map(|_| any_record(&mut rng)).collect();
    let mut writer = Writer::new([Format::Text, Format::JsonLines][case as usize % 2]);
    let file = records.iter().map(|record| writer.write(record).unwrap()).collect();
    (rng, records, file)
}

fn read_whole(file: &str) -> Vec<Found> {
    Reader::default().feed(file.as_bytes(), Then::End)
}

/// With a few stretches replaced by scraps.
fn damaged(file: &str, rng: &mut Rng) -> String {
    let (mut file, scraps) = (file.to_owned(), SCRAPS.split('|').collect::<Vec<_>>());
    for _ in 0..1 + rng.below(3) {
        let start = file.floor_char_boundary(rng.below(file.len()));
        file.replace_range(
            start..file.floor_char_boundary(start + rng.below(4)),
            pick(rng, &scraps),
        );
    }
    file
}

#[test]
fn any_record_survives_both_forms() {
    for case in 0..CASES {
        let (_, records, file) = any_file(case);
        assert_eq!(read_whole(&file), records.into_iter().map(Ok).collect::<Vec<_>>(), "{file}");
    }
}

#[test]
fn how_a_file_is_cut_into_pieces_changes_nothing() {
    for case in 0..CASES {
        let (mut rng, _, file) = any_file(case);
        let file = damaged(&file, &mut rng).replace('\n', pick(&mut rng, &["\n", "\r\n", "\r"]));
        let (mut reader, mut found, mut rest) = (Reader::default(), Vec::new(), file.as_str());
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(rest.ceil_char_boundary(rng.below(40)));
            found.extend(reader.feed(piece.as_bytes(), Then::More));
            rest = after;
        }
        found.extend(reader.feed(b"", Then::End));
        assert_eq!(found, read_whole(&file), "{file}");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_with_a_line() {
    let mut refusals = 0;
    for case in 0..CASES {
        let (mut rng, _, file) = any_file(case);
        for game in read_whole(&damaged(&file, &mut rng)) {
            match game {
                Ok(record) => assert_eq!(Record::from_text(record.to_text().unwrap()), Ok(record)),
                Err(refusal) => {
                    assert!(refusal.to_string().starts_with("line "), "{refusal}");
                    refusals += 1;
                }
            }
        }
    }
    assert!(refusals > CASES / 2);
}

#[test]
fn broken_json_blames_the_encoding_only_for_the_character_at_fault() {
    let cases: [(&[u8], bool); 5] = [
        (b"{\"claims\":fals\xffe}", true),
        (b"{\"claims\":fals\0e}", true),
        (b"{\"claims\":false\xff}", true),
        (b"{\"claims\":fals\n\xffe}", false),
        (b"{\"claims\":falsy\0}", false),
    ];
    for (file, is_blamed) in cases {
        let whole = Reader::default().feed(file, Then::End);
        assert_eq!(whole, tonga_balls_records::read_all(file).collect::<Vec<_>>());
        let refusal = whole[0].as_ref().unwrap_err().to_string();
        assert_eq!(refusal.contains("cannot decode"), is_blamed, "{refusal}");
    }
}
