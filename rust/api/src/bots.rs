//! The built-in bots by name, such as `level@3`. Every host parses names here.

use std::time::Duration;

use engine::runtime::Limits;
use engine::search::Bot;
use engine::search::level::LEVELS;
use words::{Refusal, shown};

const MAX_SIMULATIONS: u64 = 10u64.pow(15);
const MAX_SECONDS: f64 = 1e9;

/// The memory limit affects the move, so a reproducible search gets the same limit on every host.
const MEMORY: usize = 256 << 20;
/// A timed search gets less in WebAssembly, which is slower and often runs on a phone.
const TIMED_MEMORY: usize = if cfg!(target_family = "wasm") { 64 << 20 } else { MEMORY };

/// What a search may spend. With neither field set, it runs its default number of simulations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Budget {
    pub simulations: Option<u64>,
    pub seconds: Option<f64>,
}

impl Budget {
    /// `max_seconds` is a server's own limit.
    pub(crate) fn checked(self, max_seconds: Option<f64>) -> Result<Self, Refusal> {
        let most = max_seconds.unwrap_or(MAX_SECONDS);
        if let Some(seconds) = self.seconds.filter(|&seconds| !(0.0 < seconds && seconds <= most)) {
            let cause = format!("seconds must be above 0 and at most {most}, not {seconds:?}");
            return Err(Refusal::invalid(cause));
        }
        match self.simulations.filter(|count| !(1..=MAX_SIMULATIONS).contains(count)) {
            Some(count) => {
                Err(Refusal::invalid(format!("simulations must be from 1 to 10^15, not {count}")))
            }
            None => Ok(self),
        }
    }

    pub(crate) fn limits(self) -> Limits {
        let time = self.seconds.map(Duration::from_secs_f64);
        let memory = if time.is_some() { TIMED_MEMORY } else { MEMORY };
        Limits { simulations: self.simulations, time, memory }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Named {
    Random,
    Greedy,
    Mcts(Budget),
    Expert(Budget),
    Level(f64),
}

impl Named {
    pub fn read(name: &str) -> Result<Self, Refusal> {
        let lower = name.to_ascii_lowercase();
        let (kind, after) = lower
            .split_once('@')
            .map_or((&*lower, None), |(kind, after)| (kind, Some(after.trim())));
        let cause = match (kind.trim(), after) {
            ("random", None) => return Ok(Self::Random),
            ("greedy", None) => return Ok(Self::Greedy),
            ("mcts", _) => return after.map_or(Ok(Budget::default()), budget).map(Self::Mcts),
            ("expert", _) => return after.map_or(Ok(Budget::default()), budget).map(Self::Expert),
            ("level", _) => match after.and_then(|level| number(&level.replace(',', "."))) {
                Some(level) if (1.0..=LEVELS as f64).contains(&level) => {
                    return Ok(Self::Level(level));
                }
                Some(level) => format!("a level must be from 1 to {LEVELS}, not {level:?}"),
                None => {
                    format!("cannot read the level in {}: give level@1 to level@10", shown(name))
                }
            },
            (kind @ ("random" | "greedy"), Some(_)) => {
                format!("{kind} does not search, so it takes no budget as in {}", shown(name))
            }
            _ => format!(
                "unknown bot {}: choose from random, greedy, mcts, expert, \
                 expert@1000 (simulations), expert@0.1s or level@3",
                shown(name)
            ),
        };
        Err(Refusal::invalid(cause))
    }

    /// For a bot that searches, `limits` turns the budget in its name into its limits.
    pub(crate) fn bot(
        self,
        limits: impl Fn(Budget) -> Result<Limits, Refusal>,
    ) -> Result<Bot, Refusal> {
        Ok(match self {
            Self::Random => Bot::Random,
            Self::Greedy => Bot::Greedy,
            Self::Mcts(budget) => Bot::Mcts(limits(budget)?),
            Self::Expert(budget) => Bot::Expert { limits: limits(budget)?, threads: 1 },
            Self::Level(level) => Bot::Level(level as f32),
        })
    }
}

fn budget(text: &str) -> Result<Budget, Refusal> {
    let in_milliseconds = text.strip_suffix("ms").and_then(number).map(|count| count / 1000.0);
    let seconds = in_milliseconds.or_else(|| number(text.strip_suffix('s')?));
    let simulations = number(text).filter(|count| count.fract() == 0.0).map(|count| count as u64);
    if seconds.is_none() && simulations.is_none() {
        return Err(Refusal::invalid(format!(
            "cannot read the budget {}: give simulations, as in expert@1000, or a time, as in \
             expert@0.1s",
            shown(text)
        )));
    }
    Budget { simulations, seconds }.checked(None)
}

/// As in "1000", "1_000", "0.5" or "1e3".
fn number(text: &str) -> Option<f64> {
    let is_plain = text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    is_plain.then(|| text.trim_end().replace('_', "").parse().ok())?
}
