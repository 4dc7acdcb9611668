//! The tests of the `so_long` command. They are one program, since each further one would be linked anew.

#![allow(clippy::unwrap_used, reason = "test helpers")]

mod authoring;
mod campaign;
mod convert;
mod defaults;
mod enemies;
mod hook;
mod init;
mod layers;
mod letters;
mod lint;
mod maps;
mod one_project;
mod other_files;
mod real_projects;
mod rules;
mod server;
mod stored_formats;
mod support;
mod test_program;
mod text_games;
mod window;
