//! `random_games tonga|balls GAMES` plays that number of random games, and prints the number of their moves.
//! With no Python around it, its instructions can be counted.

use rules::balls::Balls;
use rules::tonga::Tonga;
use tonga_balls_kernels::{Kernel, RandomGames, Start};

fn moves_in<G: RandomGames>(game: G, games: u64) -> u64 {
    let (kernel, mut moves) = (Kernel::chosen().expect("the kernel exists"), 0);
    kernel.play(&Start::Fresh(game), 1, 0..games, &mut |_, lengths| {
        moves += lengths.iter().map(|&length| u64::from(length)).sum::<u64>();
    });
    moves
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [game, games] = &arguments[..] else { panic!("usage: random_games tonga|balls GAMES") };
    let games = games.parse().expect("GAMES is a number");
    let moves = match game.as_str() {
        "tonga" => moves_in(Tonga::default(), games),
        _ => moves_in(Balls::default(), games),
    };
    println!("{moves}");
}
