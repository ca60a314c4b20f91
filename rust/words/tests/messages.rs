//! The messages and the facts that the crates state are the same set.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use tonga_balls_words::{Language, Value, fact};

fn kinds_in(path: &Path, kinds: &mut BTreeSet<String>) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| kinds_in(&entry.unwrap().path(), kinds));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let source = fs::read_to_string(path).unwrap();
        let calls = source.split("fact!(").skip(1);
        let named = calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next());
        kinds.extend(named.map(str::to_owned));
    }
}

#[test]
fn no_message_is_missing_or_unused() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut kinds = BTreeSet::from(["game".to_owned()]);
    for member in fs::read_dir(root.join("..")).unwrap() {
        kinds_in(&member.unwrap().path().join("src"), &mut kinds);
    }
    for file in fs::read_dir(root.join("languages")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let messages = text.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let names = messages.map(|line| line.split(' ').next().unwrap().to_owned());
        assert_eq!(names.collect::<BTreeSet<_>>(), kinds);
    }
}

#[test]
fn a_list_has_commas_and_one_and() {
    let words = |items: &[u8]| {
        Language::ENGLISH.words(&items.iter().copied().collect::<Value>()).into_owned()
    };
    assert_eq!([&[][..], &[3], &[3, 2], &[3, 2, 1]].map(words), ["", "3", "3 and 2", "3, 2 and 1"]);
}

#[test]
fn a_value_is_never_taken_for_a_pattern() {
    let fact = fact!("occupied", cell = "{ $cell } { game-over }");
    assert_eq!(Language::ENGLISH.say(&fact), "{ $cell } { game-over } is not empty");
}

#[test]
fn a_language_is_known_by_its_first_subtag() {
    assert_eq!(Language::named("EN-gb"), Ok(Language::ENGLISH));
    assert!(Language::named("english").unwrap_err().to_string().contains("one of 'en'"));
}
