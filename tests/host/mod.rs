//! The host as the loop drives it: streaming, saving in the background, large edits and the console.

mod commands;
mod console;
mod destroying;
mod dimensions;
mod edits;
mod exactness;
mod filters;
mod floors;
mod killing;
mod large_edits;
mod mirroring;
mod mixtures;
mod saving;
mod shapes;
mod streaming;
