//! The steps of `make train` that fit Expert's constants. `train/course.py` calls them.
//!
//! Each reads the files of NAME in FOLDER, and prints the new file of constants.

mod calibration;
mod constants;
mod games;
mod spsa;

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use constants::Tunable;
use engine::search::expert::Knowledge;
use rules::balls::Balls;
use rules::tonga::Tonga;

const USAGE: &str = "usage: tune FOLDER NAME (start | spsa SEED TRIALS SECONDS RATE | \
                     calibrate SEED GAMES), where NAME is tonga, balls2, balls3 or balls4";

fn run<G: Tunable>(
    game: G,
    folder: &Path,
    name: &str,
    step: &[&str],
) -> Result<(), Box<dyn Error>> {
    let known = || Knowledge::from_folder(game, folder, name);
    let knowledge = match step {
        ["start"] => {
            let network =
                game.read_network(&std::fs::read(folder.join(name).with_extension("bin"))?)?;
            constants::untuned(game, Knowledge::blank(Box::leak(Box::new(network))))
        }
        ["spsa", seed, trials, seconds, rate] => {
            let trials = (seed.parse()?, trials.parse()?);
            spsa::step(
                game,
                known()?,
                trials,
                Duration::try_from_secs_f64(seconds.parse()?)?,
                rate.parse()?,
            )
        }
        ["calibrate", seed, games] => {
            calibration::fit(game, known()?, (seed.parse()?, games.parse()?))
        }
        _ => return Err(USAGE.into()),
    };
    print!("{}", knowledge.constants_text());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let [folder, name, step @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    match name.strip_prefix("balls") {
        Some(players) => {
            run(Balls::new(players.parse()?, 7, None, false)?, folder.as_ref(), name, step)
        }
        None => run(Tonga::default(), folder.as_ref(), name, step),
    }
}
