//! Every language has exactly the messages that the code asks for.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use tonga_balls_words::{Language, Value, fact};

/// By a source file's extension: what stands before a message's name, and the prefix that it gets.
const CALLS: [(&str, &str, &str); 8] = [
    ("rs", "fact!(", ""),
    ("py", "words(", ""),
    ("py", "lang, ", ""),
    ("js", "say(", "page-"),
    ("html", "data-say=", "page-"),
    ("html", "data-label=", "page-"),
    ("html", "data-title=", "page-"),
    ("html", "data-rich=", "page-"),
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn add_asked_for(path: &Path, names: &mut BTreeSet<String>) {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .for_each(|it| add_asked_for(&it.unwrap().path(), names));
    }
    for (_, call, prefix) in CALLS.iter().filter(|it| path.extension() == Some(it.0.as_ref())) {
        let source = fs::read_to_string(path).unwrap();
        let quoted =
            source.split(call).skip(1).filter_map(|it| it.trim_start().strip_prefix(['"', '\'']));
        names.extend(quoted.map(|it| format!("{prefix}{}", it.split(['"', '\'']).next().unwrap())));
    }
}

fn asked_for() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for member in fs::read_dir(root().join("..")).unwrap() {
        add_asked_for(&member.unwrap().path().join("src"), &mut names);
    }
    add_asked_for(&root().join("../../python/tonga_balls"), &mut names);
    add_asked_for(&root().join("../../web/page"), &mut names);
    names
}

/// Each message's text, by its name.
fn messages(language: Language) -> BTreeMap<String, String> {
    let file = fs::read_to_string(root().join(format!("languages/{}.ftl", language.code())));
    let mut messages: Vec<(String, String)> = Vec::new();
    for line in file.unwrap().lines().filter(|line| !line.starts_with('#')) {
        match (line.split_once(" ="), messages.last_mut()) {
            (Some((name, text)), _) if !line.starts_with(' ') => {
                messages.push((name.to_owned(), text.to_owned()));
            }
            (_, Some((_, text))) => text.push_str(line),
            (_, None) => {}
        }
    }
    messages.into_iter().collect()
}

/// The message's name, its variables with their `$`, and the same of the messages that it uses.
fn reach(name: &str, messages: &BTreeMap<String, String>) -> BTreeSet<String> {
    let mut found = BTreeSet::from([name.to_owned()]);
    let text = messages.get(name).unwrap_or_else(|| panic!("the message {name} is missing"));
    for used in text.split('{').skip(1).filter_map(|rest| rest.split_whitespace().next()) {
        match used.as_bytes()[0] {
            b'$' => found.extend([used.to_owned()]),
            b'"' => {}
            _ => found.extend(reach(used, messages)),
        }
    }
    found
}

#[test]
fn no_message_is_missing_or_unused() {
    for language in Language::all() {
        let messages = messages(language);
        let used: BTreeSet<_> = asked_for().iter().flat_map(|it| reach(it, &messages)).collect();
        let unused: Vec<_> = messages.keys().filter(|name| !used.contains(*name)).collect();
        assert!(unused.is_empty(), "unused in {}: {unused:?}", language.code());
    }
}

/// A translation shows each value that English shows, and asks for no other, but for those that only
/// its grammar needs.
#[test]
fn a_translation_has_the_variables_of_english() {
    let for_grammar = [("list", "$initial"), ("left", "$count")];
    let english = messages(Language::ENGLISH);
    for language in Language::all() {
        let own = messages(language);
        for name in asked_for() {
            let [expected, found] = [&english, &own].map(|messages| {
                let mut all = reach(&name, messages);
                all.retain(|it| it.starts_with('$') && !for_grammar.contains(&(&name, it)));
                all
            });
            assert_eq!(found, expected, "{name} in {}", language.code());
        }
    }
}

/// The page only fills in values, so it could not choose among variants.
#[test]
fn a_message_of_the_page_has_no_variants() {
    for (name, text) in Language::all().flat_map(messages) {
        assert!(!(name.starts_with("page-") && text.contains("->")), "{name}");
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
    assert_eq!(Language::named("es_AR").map(Language::code), Ok("es"));
    assert!(
        Language::named("english").unwrap_err().to_string().contains("one of 'en', 'bg', 'es'")
    );
}
