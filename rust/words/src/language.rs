//! Putting facts into words, with Fluent.

use std::borrow::Cow;
use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::{Fact, Refusal, Value, fact, shown};

macro_rules! language {
    ($code:literal) => {
        ($code, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/languages/", $code, ".ftl")))
    };
}

// `FILES` has each language's code and its messages. English is first.
include!(concat!(env!("OUT_DIR"), "/files.rs"));

static MESSAGES: LazyLock<[FluentResource; FILES.len()]> = LazyLock::new(|| {
    FILES.map(|(code, text)| {
        FluentResource::try_new(text.to_owned())
            .unwrap_or_else(|(_, errors)| panic!("{code}.ftl is not valid: {errors:?}"))
    })
});

type Bundle = FluentBundle<&'static FluentResource>;

thread_local! {
    // Avoid Fluent's thread-safe bundle: a forked child could find its lock held forever.
    static BUNDLES: [Bundle; FILES.len()] = std::array::from_fn(|index| {
        let mut bundle = Bundle::new(vec![FILES[index].0.parse().expect("a language's code")]);
        // Otherwise each value is wrapped in invisible direction marks.
        bundle.set_use_isolating(false);
        bundle.add_resource(&MESSAGES[index]).expect("no message is defined twice");
        bundle
    });
}

/// Parses the messages now, so that a later fork cannot interrupt the parsing.
pub fn prepare() {
    LazyLock::force(&MESSAGES);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

impl Language {
    pub const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..FILES.len()).map(Self)
    }

    /// The language of a tag such as "es" or "es-AR".
    pub fn named(tag: &str) -> Result<Self, Refusal> {
        let code = tag.split(['-', '_']).next().unwrap_or(tag);
        let codes = FILES.map(|(code, _)| code);
        codes.iter().position(|known| known.eq_ignore_ascii_case(code)).map(Self).ok_or_else(|| {
            let known = codes.map(shown).join(", ");
            Refusal::invalid(format!("lang must be one of {known}, not {}", shown(tag)))
        })
    }

    pub fn code(self) -> &'static str {
        FILES[self.0].0
    }

    pub fn say(self, fact: &Fact) -> String {
        self.fill(fact.kind, &fact.values)
    }

    /// Formats a message whose name is known only at run time.
    pub fn fill(self, kind: &str, values: &[(impl AsRef<str>, Value)]) -> String {
        let mut variables = FluentArgs::with_capacity(values.len());
        for (name, value) in values {
            match value {
                Value::Number(number) => variables.set(name.as_ref(), FluentValue::from(number)),
                _ => variables.set(name.as_ref(), self.words(value)),
            }
        }
        self.format(kind, Some(&variables))
    }

    /// The messages whose names start with `prefix`, without it. Each variable is left as `{$name}`.
    pub fn templates(self, prefix: &str) -> impl Iterator<Item = (&'static str, String)> {
        let names = FILES[self.0].1.lines().filter_map(|line| line.split(' ').next());
        names.filter_map(move |name| Some((name.strip_prefix(prefix)?, self.format(name, None))))
    }

    /// A move that was typed with this language's words, such as "4 izquierda", in the notation.
    pub fn in_notation(self, typed: &str) -> Cow<'_, str> {
        if self == Self::ENGLISH {
            return typed.into();
        }
        let table = self.say(&fact!("typed-words"));
        let pairs = table.split(',').filter_map(|pair| pair.trim().split_once(" = "));
        pairs
            .fold(typed.to_lowercase(), |text, (word, notation)| text.replace(word, notation))
            .into()
    }

    pub fn words(self, value: &Value) -> Cow<'_, str> {
        match value {
            Value::Number(number) => number.to_string().into(),
            Value::Text(text) => Cow::Borrowed(text),
            Value::Fact(fact) => self.say(fact).into(),
            Value::List(items) => match items.as_slice() {
                [] => "".into(),
                [only] => self.words(only),
                [others @ .., last] => {
                    let others: Vec<_> = others.iter().map(|item| self.words(item)).collect();
                    let (others, last) = (others.join(", "), self.words(last).into_owned());
                    let initial: String =
                        last.chars().take(1).flat_map(char::to_lowercase).collect();
                    self.say(&fact!("list", others = others, last = last, initial = initial)).into()
                }
            },
        }
    }

    fn format(self, kind: &str, variables: Option<&FluentArgs>) -> String {
        BUNDLES.with(|bundles| {
            let (bundle, mut errors) = (&bundles[self.0], Vec::new());
            let pattern = bundle.get_message(kind).and_then(|message| message.value());
            let pattern = pattern.unwrap_or_else(|| panic!("there is no message {kind}"));
            let words = bundle.format_pattern(pattern, variables, &mut errors).into_owned();
            debug_assert!(variables.is_none() || errors.is_empty(), "{kind}: {errors:?}");
            words
        })
    }
}
