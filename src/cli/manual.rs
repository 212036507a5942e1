//! `tuxel completions` and `tuxel man`, both made from the definition of the command line.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

pub fn completions(mut command: Command, shell: Shell) -> Result<()> {
    command.set_bin_name("tuxel");
    command.build();
    Ok(shell.try_generate(&command, &mut io::stdout().lock())?)
}

/// Prints one man page, with a part for each subcommand.
pub fn man_page(command: Command) -> Result<()> {
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    page.extend(b".SH COMMANDS\n");
    for subcommand in command.get_subcommands() {
        let name = format!("tuxel {}", subcommand.get_name());
        let man = Man::new(subcommand.clone().bin_name(&name).disable_help_flag(true));
        let mut part = Vec::new();
        man.render_synopsis_section(&mut part)?;
        man.render_description_section(&mut part)?;
        man.render_options_section(&mut part)?;
        writeln!(page, ".SS {name}")?;
        for line in String::from_utf8(part)?.lines() {
            writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    page.extend(b".SH \"EXIT STATUS\"\n0 for success, 1 for a failure, 2 for wrong usage.\n");
    Ok(io::stdout().write_all(&page)?)
}
