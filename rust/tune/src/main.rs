//! The steps of `make train` that tune Expert's constants or gather samples. `train/course.py` calls them.
//!
//! Each reads the files of NAME in FOLDER, and prints the new file of constants. Only `samples` and
//! `values` differ: they read the dump of a start on each line, and write their rows as little-endian floats.

mod constants;
mod games;
mod samples;
mod spsa;
mod values;

use std::error::Error;
use std::io::{Write, stdin, stdout};
use std::path::Path;
use std::time::Duration;

use constants::Tunable;
use engine::search::expert::Knowledge;
use rules::balls::Balls;
use rules::tonga::Tonga;
use samples::Kind;
use spsa::Phase;

const USAGE: &str = "usage: tune FOLDER NAME (start | \
                     spsa SEED TRIALS (both | early | late) SECONDS RATE | \
                     samples SEED (varied | level | deep) | values SEED), \
                     where NAME is tonga, balls2, balls3 or balls4";

fn starts<G: Tunable>() -> Result<Vec<G::State>, Box<dyn Error>> {
    let mut starts = Vec::new();
    for line in stdin().lines() {
        starts.push(G::own(rules::dump::load(&line?)?).ok_or("a start of another game")?);
    }
    Ok(starts)
}

fn write(rows: Vec<f32>) -> Result<(), Box<dyn Error>> {
    let bytes: Vec<_> = rows.into_iter().flat_map(f32::to_le_bytes).collect();
    Ok(stdout().write_all(&bytes)?)
}

fn run<G: Tunable>(
    game: G,
    folder: &Path,
    name: &str,
    step: &[&str],
) -> Result<(), Box<dyn Error>> {
    let known = || Knowledge::from_folder(game, folder, name);
    let knowledge = match step {
        ["start"] => constants::untuned(game, Knowledge::blank(game, folder, name)?),
        ["spsa", seed, trials, phase, seconds, rate] => {
            let phase = match *phase {
                "both" => Phase::Both,
                "early" => Phase::Early,
                "late" => Phase::Late,
                _ => return Err(USAGE.into()),
            };
            let (trials, time) =
                ((seed.parse()?, trials.parse()?), Duration::try_from_secs_f64(seconds.parse()?)?);
            spsa::step(game, known()?, trials, (phase, time), rate.parse()?)
        }
        ["values", seed] => {
            let knowledge = Knowledge::from_folder(Tonga::default(), folder, name)?;
            return write(values::rows(&knowledge, &starts::<Tonga>()?, seed.parse()?));
        }
        ["samples", seed, kind] => {
            let kind = match *kind {
                "varied" => Kind::Varied,
                "level" => Kind::Level,
                "deep" => Kind::Deep,
                _ => return Err(USAGE.into()),
            };
            return write(samples::rows(&known()?, &starts::<G>()?, seed.parse()?, kind));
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
