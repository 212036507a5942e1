//! The host as the loop drives it: streaming, saving in the background, large edits and the console.

mod commands;
mod console;
mod edits;
mod exactness;
mod filters;
mod saving;
mod streaming;
