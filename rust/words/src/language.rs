//! Putting facts into words, with Fluent.

use std::borrow::Cow;
use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::{Fact, Refusal, Value, shown};

/// Each language's code and its messages.
const FILES: [(&str, &str); 1] = [("en", include_str!("../languages/en.ftl"))];

static MESSAGES: LazyLock<[FluentResource; FILES.len()]> = LazyLock::new(|| {
    FILES.map(|(code, text)| {
        FluentResource::try_new(text.to_owned())
            .unwrap_or_else(|(_, errors)| panic!("{code}.ftl is not valid: {errors:?}"))
    })
});

type Bundle = FluentBundle<&'static FluentResource>;

thread_local! {
    // A bundle that threads share has a lock, which a forked child could find held for good.
    static BUNDLES: [Bundle; FILES.len()] = std::array::from_fn(|index| {
        let mut bundle = Bundle::new(vec![FILES[index].0.parse().expect("a language's code")]);
        // Otherwise each value is wrapped in invisible direction marks.
        bundle.set_use_isolating(false);
        bundle.add_resource(&MESSAGES[index]).expect("no message is defined twice");
        bundle
    });
}

/// Reads the messages now, so that no fork finds that half done.
pub fn prepare() {
    LazyLock::force(&MESSAGES);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

impl Language {
    pub const ENGLISH: Self = Self(0);

    /// The language of a tag such as "en" or "en-GB".
    pub fn named(tag: &str) -> Result<Self, Refusal> {
        let code = tag.split(['-', '_']).next().unwrap_or(tag);
        let codes = FILES.map(|(code, _)| code);
        codes.iter().position(|known| known.eq_ignore_ascii_case(code)).map(Self).ok_or_else(|| {
            let known = codes.map(shown).join(", ");
            Refusal::invalid(format!("lang must be one of {known}, not {}", shown(tag)))
        })
    }

    pub fn say(self, fact: &Fact) -> String {
        let mut variables = FluentArgs::with_capacity(fact.values.len());
        for (name, value) in &fact.values {
            match value {
                Value::Number(number) => variables.set(*name, FluentValue::from(number)),
                _ => variables.set(*name, self.words(value)),
            }
        }
        self.format(fact.kind, &variables)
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
                    let parts = [("others", others.join(", ").into()), ("last", self.words(last))];
                    self.format("list", &parts.into_iter().collect()).into()
                }
            },
        }
    }

    fn format(self, kind: &str, variables: &FluentArgs) -> String {
        BUNDLES.with(|bundles| {
            let (bundle, mut errors) = (&bundles[self.0], Vec::new());
            let pattern = bundle.get_message(kind).and_then(|message| message.value());
            let pattern = pattern.unwrap_or_else(|| panic!("there is no message {kind}"));
            let words = bundle.format_pattern(pattern, Some(variables), &mut errors).into_owned();
            debug_assert!(errors.is_empty(), "{kind}: {errors:?}");
            words
        })
    }
}
