//! The program in the README. Run it in the repository's top folder:
//! `cargo run -p so_long_core --features project --example win_a_level`

#![allow(clippy::print_stdout, reason = "an example prints")]

#[rustfmt::skip]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = so_long_core::project::Project::default().load_map("maps/bonus/night_watch.ber")?;
    for fault in file.report().diagnostics() {
        let place = fault.span().map(|span| span.start().to_string()); // line:column
        println!("{}: {fault}", place.unwrap_or_default());
    }
    let game = file.solver().game(&file.map()?); // in the level's own mode, with its seed
    let mut replay = file.solver().alive(game.map()).route().ok_or("no win")?.replay(game);
    while let Some(events) = replay.step() {
        println!("{} {events:?}", replay.game().player().position());
    }
    Ok(())
}
