//! The targets for record files and for requests.

use api::{Host, Task};
use engine::kernel::Kernel;
use engine::runtime::Control;
use records::{Format, Reader, Then, Writer, read_all};

const MAX_MESSAGE_BYTES: usize = 2000;

/// A file gives the same in one piece as by lines, and each game survives both forms.
pub fn records(bytes: &[u8]) {
    let games = Reader::default().feed(bytes, Then::End);
    assert_eq!(games, read_all(bytes).collect::<Vec<_>>());
    for game in games {
        let record = match game {
            Ok(record) => record,
            Err(refusal) => {
                let message = refusal.to_string();
                assert!(message.starts_with("line ") && message.len() < MAX_MESSAGE_BYTES);
                continue;
            }
        };
        for format in [Format::Text, Format::JsonLines] {
            let file = Writer::new(format).write(&record).unwrap();
            assert!(read_all(file.as_bytes()).eq([Ok(record.clone())]), "{file}");
        }
    }
}

/// The bytes as a request to every route. Searches are stopped before they begin.
pub fn requests(bytes: &[u8]) {
    let kernel = Kernel::chosen().unwrap();
    let host = Host { kernel, threads: || 1, entropy: 1, today: 20261231, max_seconds: None };
    let control = Control::default();
    control.stop();
    for route in api::route_names() {
        let answer = Task::read(route, bytes, host).map_err(Into::into);
        match answer.and_then(|task| task.answer(&control)) {
            Ok(answer) => assert!(answer.starts_with('{')),
            Err(failure) => assert!(failure.to_string().len() < MAX_MESSAGE_BYTES),
        }
    }
}
