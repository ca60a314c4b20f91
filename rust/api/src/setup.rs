//! The route `setup`: what a page can offer for a new game.

use pictures::Scene;
use records::json::Pairs;
use records::{Record, options};
use rules::random::{Purpose, Rng};
use rules::{AnyGame, State, per_game};
use serde::Serialize;
use serde_json::Value;
use words::{Language, Refusal, fact};

use crate::opponents::{self, Opponent};
use crate::request::Request;
use crate::{Host, Task};

/// Candidates for a size or a number of colours. The rules say which of them they accept.
const NUMBERS: std::ops::Range<u8> = 1..20;

const SAMPLE_SIZE: u8 = 5;
const SAMPLE_SEED: u64 = 3;

#[derive(Serialize)]
struct Setup {
    games: Pairs<&'static str, Offer>,
    bots: Vec<Opponent>,
    /// Each language's code, and its name for itself.
    languages: Pairs<&'static str, String>,
    /// The words of our own page.
    messages: Pairs<&'static str, String>,
}

#[derive(Serialize)]
struct Offer {
    rules: Pairs<&'static str, Value>,
    boards: Vec<options::Options>,
    picture: String,
}

pub fn setup(request: Request, _: Host) -> Result<Task, Refusal> {
    let language = request.language;
    Ok(Task::new(true, move |_| {
        let sizes = NUMBERS.map(|size| board(&[("size", size)]));
        let with_colors = NUMBERS.flat_map(|size| {
            NUMBERS.map(move |colors| board(&[("size", size), ("colors", colors)]))
        });
        let boards = [("tonga", sizes.collect()), ("balls", with_colors.collect())];
        let games = boards.into_iter().map(|(name, boards)| offer(name, boards, language));
        let named = |language: Language| (language.code(), language.say(&fact!("language")));
        Ok(Setup {
            games: games.collect::<Result<_, _>>()?,
            bots: opponents::all(language),
            languages: Language::all().map(named).collect(),
            messages: language.templates("page-").collect(),
        })
    }))
}

fn board(options: &[(&str, u8)]) -> options::Options {
    options.iter().map(|&(name, number)| (name.to_owned(), number.into())).collect()
}

fn offer(
    name: &'static str,
    mut boards: Vec<options::Options>,
    language: Language,
) -> Result<(&'static str, Offer), Refusal> {
    boards.retain(|board| options::build(name, board).is_ok());
    let rules = options::options_of(options::build(name, &board(&[]))?);
    let picture = sample(options::build(name, &board(&[("size", SAMPLE_SIZE)]))?, language);
    Ok((name, Offer { rules, boards, picture }))
}

/// A full board: the end of a random game of Tonga, or a deal of Balls.
fn sample(game: AnyGame, language: Language) -> String {
    let (mut state, mut rng) = (game.start(SAMPLE_SEED), Rng::new(SAMPLE_SEED, 0, Purpose::Search));
    while let AnyGame::Tonga(_) = game
        && let Some(action) = per_game!(state, |state| state.random_action(&mut rng))
    {
        state = state.after(action);
    }
    Scene::of(&Record::new(state), language).with_words().to_svg()
}
