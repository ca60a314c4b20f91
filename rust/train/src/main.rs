//! `make train`: learns all that Expert knows, from nothing.
//!
//! Usage: train WORK OUTPUT [tonga] [balls2] [balls3] [balls4]. Progress is saved in the folder WORK
//! after every step, and a later run goes on from there. The finished weights go to OUTPUT.

mod balls_network;
mod calibration;
mod course;
mod descent;
mod games;
mod spsa;
mod tonga_network;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use course::Course;
use engine::search::expert::Knowledge;

/// The constants as text, and the network as bytes.
fn written(course: Course, mut knowledge: Knowledge) -> (String, Vec<u8>) {
    let constants = course.constants().map(|name| format!("{name} {}\n", knowledge.constant(name)));
    (
        constants.collect(),
        knowledge.network.iter().flat_map(|row| row.0).flat_map(f32::to_le_bytes).collect(),
    )
}

/// One file holds the number of steps done, the constants and the network, with a zero byte after the
/// first two. So a rename saves all or nothing.
fn save(path: &Path, course: Course, done: u64, knowledge: Knowledge) -> io::Result<()> {
    let ((constants, network), draft) = (written(course, knowledge), path.with_extension("draft"));
    fs::write(&draft, [format!("{done}\0{constants}\0").as_bytes(), &network].concat())?;
    fs::rename(draft, path)
}

fn load(path: &Path) -> Option<(u64, Knowledge)> {
    let bytes = fs::read(path).ok()?;
    let mut parts = bytes.splitn(3, |&byte| byte == 0);
    let (done, constants) =
        (str::from_utf8(parts.next()?).ok()?, str::from_utf8(parts.next()?).ok()?);
    Some((done.parse().ok()?, Knowledge::read(constants, parts.next()?)))
}

fn follow(course: Course, work: &Path, output: &Path) -> io::Result<()> {
    let (name, steps) = (course.name(), course.steps());
    let (done, mut knowledge) = load(&work.join(&name)).unwrap_or_else(|| (0, course.untrained()));
    for step in done..steps {
        knowledge = course.step(knowledge, step);
        save(&work.join(&name), course, step + 1, knowledge)?;
        print!("{name}: step {} of {steps}\r", step + 1);
        io::stdout().flush()?;
    }
    let (constants, network) = written(course, knowledge);
    fs::write(output.join(&name).with_extension("txt"), constants)?;
    if !network.is_empty() {
        fs::write(output.join(&name).with_extension("bin"), network)?;
    }
    println!("{name}: all {steps} steps are done");
    Ok(())
}

fn main() -> io::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let is_known = |name: &String| Course::ALL.iter().any(|course| course.name() == *name);
    let (work, output, names) = match &arguments[..] {
        [work, output, names @ ..] if names.iter().all(is_known) => (work, output, names),
        _ => {
            return Err(io::Error::other(
                "usage: train WORK OUTPUT [tonga] [balls2] [balls3] [balls4]",
            ));
        }
    };
    fs::create_dir_all(work)?;
    let is_wanted = |course: &Course| names.is_empty() || names.contains(&course.name());
    let mut courses = Course::ALL.into_iter().filter(is_wanted);
    courses.try_for_each(|course| follow(course, Path::new(work), Path::new(output)))
}
