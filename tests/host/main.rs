//! The host as the loop drives it: streaming, saving in the background, large edits and the console.

#[path = "../support/home.rs"]
mod home;
#[path = "../support/operator.rs"]
mod operator;

mod console;
mod edits;
mod exactness;
mod filters;
mod saving;
mod streaming;
