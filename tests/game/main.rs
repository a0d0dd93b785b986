//! One test binary, so that it is linked once.

mod air;
mod building;
mod captain;
mod colony;
mod command_line;
mod days;
mod destruction;
mod fetching;
mod goods;
mod hauling;
mod mangled;
mod map;
mod modding;
mod needs;
mod orders;
mod painter;
mod production;
mod pty;
mod raids;
mod random_play;
mod saves;
mod screens;
mod ssh;
mod story;
mod tasks;
mod terminal;
