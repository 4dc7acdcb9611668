//! The public parser.

use so_long_core::ber::{self, NoGrid};
use so_long_core::{Document, Map, MapOptions, Position, Tile};

#[test]
fn rows_are_found_in_an_untidy_text_and_keep_their_places() {
    let document = Document::from("Level one\r\n\r\n  11111\r\n  1PCE1 # start\r\n\r\n  11111\r\n");
    let options = MapOptions::default();
    let rows = ber::parse(&document, &options);
    assert_eq!((rows.width(), rows.height()), (5, 3));
    assert_eq!(&document.text()[rows.get(1).unwrap().span()], b"1PCE1");
    assert_eq!(rows.location(Position::new(2, 1)).unwrap().to_string(), "4:5");
    assert_eq!(rows.location(Position::new(0, 2)).unwrap().to_string(), "6:3");
    assert_eq!(rows.location(Position::new(5, 1)), None);
    assert!(rows.get(3).is_none());
    assert_eq!(rows.to_grid().unwrap(), *"11111\n1PCE1\n11111\n".parse::<Map>().unwrap().grid());
}

#[test]
fn a_grid_need_not_be_valid_but_must_be_a_rectangle() {
    let options = MapOptions::default();
    let grid_of = |text: &str| ber::parse(&text.into(), &options).to_grid();
    assert_eq!(grid_of("1101\n1P?1\n1111\n").unwrap().tile(Position::new(2, 1)), Some(Tile::Floor));
    assert_eq!(grid_of("\n\n"), Err(NoGrid::Empty));
    assert_eq!(grid_of("1111\n1P1\n1111\n"), Err(NoGrid::Ragged { row: 1, width: 3, expected: 4 }));
}

#[test]
fn a_grid_keeps_its_letters() {
    let options = MapOptions::default().with_enemies("MX").unwrap();
    let text = "1111111\n1PCEXM1\n1111111\n";
    let grid = ber::parse(&text.into(), &options).to_grid().unwrap();
    assert_eq!(grid.to_map(&options).unwrap().to_string(), text);
}
