//! From a keystroke to its diagnostics, through the pipes of a real `so_long server`.

#![allow(missing_docs, reason = "a benchmark has no API")]

use std::path::Path;

use criterion::{Criterion, criterion_group, criterion_main};
use so_long_benches::server::Server;
use so_long_core::Position;
use so_long_core::generate::Style;

fn keystroke(criterion: &mut Criterion) {
    let mut server = Server::start(&so_long_benches::program(env!("CARGO_TARGET_TMPDIR")));
    let text = so_long_benches::map(Style::Maze, 100).to_string();
    server.open(Path::new("/project/maps/a.ber"), &text);

    // It opens the border, types a letter that is no tile there, and mends it.
    let mut keys = ['0', '?', '1'].into_iter().cycle();
    criterion.bench_function("server/keystroke-100x100", |bencher| {
        bencher.iter(|| {
            let key = keys.next().expect("the keys go round");
            assert_eq!(server.type_over(Position::new(5, 0), key).is_empty(), key == '1');
        })
    });
}

criterion_group!(benches, keystroke);
criterion_main!(benches);
