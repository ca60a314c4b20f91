//! A review in words.

use rules::AnyMove;
use serde::{Serialize, Serializer};
use words::{Fact, Language, fact};

/// How many of the worst moves a brief table has.
const ROWS_IN_BRIEF: usize = 5;

/// The length of the longest bar in a game's course.
const BAR: usize = 16;

/// A smaller loss of chances is not mentioned.
const MIN_CHANCES: f64 = 0.05;

/// One move beside the best one. All figures are for the seat that made it.
#[derive(Clone, Debug, Serialize)]
pub struct Reviewed {
    pub seat: usize,
    #[serde(rename = "move", serialize_with = "as_text")]
    pub played: AnyMove,
    #[serde(serialize_with = "as_text")]
    pub best: AnyMove,
    pub loss: f64,
    pub points_lost: f64,
    pub exact: bool,
    /// "best", "good", "mistake" or "blunder".
    pub label: String,
    pub value: f64,
    pub margin: f64,
}

fn as_text<S: Serializer>(mv: &AnyMove, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(mv)
}

impl Reviewed {
    pub fn comment(&self, names: &[String], language: Language) -> String {
        let (player, played) = (names[self.seat].clone(), self.played);
        language.say(&match self.label.as_str() {
            "best" => fact!("was-best", player = player, played = played),
            "good" => fact!("was-good", player = player, played = played),
            _ => fact!(
                "was-worse",
                player = player,
                played = played,
                label = self.label(),
                cost = self.cost(names.len()),
                best = self.best,
            ),
        })
    }

    fn cost(&self, players: usize) -> Fact {
        let chances = self.loss * (players - 1) as f64 / players as f64;
        let (points, percent) = (self.points_lost.round() as i32, (100.0 * chances).round() as i32);
        let cost = fact!("cost-in-points", points = points);
        if chances < MIN_CHANCES {
            return cost;
        }
        fact!("cost-in-chances", cost = cost, points = points, percent = percent)
    }

    fn label(&self) -> Fact {
        fact!("label", label = self.label.clone())
    }

    pub(crate) fn is_fault(&self) -> bool {
        matches!(self.label.as_str(), "mistake" | "blunder")
    }
}

/// A review as two tables, each with its headings first. The host lays them out.
pub struct Tables {
    pub moves: Vec<Vec<String>>,
    pub players: Vec<Vec<String>>,
    pub footnote: String,
}

impl Tables {
    /// In brief, the table of moves has only the faults that cost most points.
    pub fn of(moves: &[Reviewed], names: &[String], is_brief: bool, language: Language) -> Self {
        let mut shown: Vec<_> = moves.iter().zip(1..).collect();
        if is_brief {
            shown.retain(|(it, _)| it.is_fault());
            shown.sort_by(|(a, _), (b, _)| b.points_lost.total_cmp(&a.points_lost));
            shown.truncate(ROWS_IN_BRIEF);
            shown.sort_by_key(|&(_, number)| number);
        }
        let move_row = |(it, number): (&Reviewed, u32)| {
            let better =
                [it.best.to_string(), format!("{:.1}", it.points_lost), format!("{:.2}", it.loss)];
            let player = format!("{number:3}. {}", names[it.seat]);
            let label = language.say(&it.label());
            let played =
                [player, it.played.to_string(), signed(it.margin, 1), signed(it.value, 2), label];
            let better = if it.label == "best" { Default::default() } else { better };
            played.into_iter().chain(better).collect()
        };
        let player_row = |(seat, name): (usize, &String)| {
            let own = || moves.iter().filter(move |it| it.seat == seat);
            let count = |label| own().filter(|it| it.label == label).count().to_string();
            let points = own().fold(0.0, |sum, it| sum + it.points_lost);
            vec![name.clone(), count("mistake"), count("blunder"), format!("{points:.1}")]
        };
        let headings =
            |fact| [language.say(&fact).split(" | ").map(str::to_owned).collect()].into_iter();
        Self {
            moves: headings(fact!("columns-of-moves"))
                .chain(shown.into_iter().map(move_row))
                .collect(),
            players: headings(fact!("columns-of-players"))
                .chain(names.iter().enumerate().map(player_row))
                .collect(),
            footnote: language.say(&fact!("experts-play-on")),
        }
    }
}

/// Lines of text: a bar for the expected lead after each move, and then the mistakes in words. Each
/// comes with the label to stress after it, if any. `signs` draw a bar and the axis.
pub fn course(
    moves: &[Reviewed],
    names: &[String],
    signs: [char; 2],
    language: Language,
) -> Vec<(String, String)> {
    let plain = |fact| (language.say(&fact), String::new());
    let mut lines = vec![plain(match names {
        [right, left] => fact!("course-of-two", left = left.clone(), right = right.clone()),
        _ => fact!("course-of-several"),
    })];
    let largest = moves.iter().map(|it| it.margin.abs()).fold(1.0, f64::max);
    for (it, number) in moves.iter().zip(1..) {
        let lead = if names.len() == 2 && it.seat == 1 { -it.margin } else { it.margin };
        let bar =
            |lead: f64| signs[0].to_string().repeat((lead / largest * BAR as f64).round() as usize);
        let (played, figure, [left, right]) =
            (it.played.to_string(), signed(lead, 1), [-lead, lead].map(bar));
        let line =
            format!("{number:3}. {played:8}{figure:>6} {left:>BAR$}{}{right:BAR$} ", signs[1]);
        lines.push((line, if it.is_fault() { language.say(&it.label()) } else { String::new() }));
    }
    let faults = || moves.iter().zip(1..).filter(|(it, _)| it.is_fault());
    lines.push(if faults().next().is_some() {
        Default::default()
    } else {
        plain(fact!("no-mistakes"))
    });
    let comments =
        faults().map(|(it, number)| format!("{number:3}. {}", it.comment(names, language)));
    lines.extend(comments.map(|comment| (comment, String::new())));
    lines
}

/// With its sign, which is a plus for whatever rounds to zero.
fn signed(number: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    let is_negative = number < 0.0 && digits.contains(|digit| matches!(digit, '1'..='9'));
    format!("{}{digits}", if is_negative { '-' } else { '+' })
}
