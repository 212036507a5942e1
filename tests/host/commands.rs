//! Typed commands: parsing, the permission check, and the order in which errors are found.

use tuxel::host::HostMode;
use tuxel::host::commands::{self, COMMANDS, Caller, Command, SelectionChange, Selector};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, WORLD_EDGE};

use crate::support::operator::Operator;

fn error(operator: &mut Operator, is_operator: bool, line: &str) -> String {
    format!("{:#}", operator.host.run_line(Caller { is_operator, ..operator.caller() }, line).unwrap_err())
}

#[test]
fn each_form_parses_to_its_own_command() {
    let operator = Operator::scratch();
    for spec in COMMANDS.iter() {
        for form in spec.forms {
            let words = form.split_whitespace().map(|slot| match slot.trim_matches(['[', ']']) {
                "BLOCK" | "FILTER" | "ITEM" => "stone",
                "KIND" => "tnt",
                "RULE" => "keepInventory",
                "DIRECTION" => "up",
                "DIMENSION" => "the_end",
                "COMMAND" => "help",
                slot if slot.starts_with(char::is_uppercase) => "1",
                choices => choices.split('|').next().unwrap(),
            });
            let line = format!("{} {}", spec.name, words.collect::<Vec<_>>().join(" "));
            let command = commands::parse(&operator.host, operator.caller(), &line).expect(&line).unwrap();
            assert_eq!(command.kind().spec().name, spec.name);
        }
    }
    assert_eq!(commands::parse(&operator.host, operator.caller(), "  # a comment").unwrap(), None);
}

#[test]
fn a_command_that_was_never_a_line_is_checked_too() {
    let mut operator = Operator::scratch();
    let guest = Caller { is_operator: false, ..operator.caller() };
    assert_eq!(
        operator.host.run(guest, Command::Kill(Selector::Caller)).unwrap_err().to_string(),
        "`kill` is only for operators"
    );
    assert!(operator.host.run(guest, Command::Pos).is_ok());
    let outside = Command::Select(SelectionChange::Corner(BlockPos::new(WORLD_EDGE + 1, 4, 0)));
    let refusal = format!("{:#}", operator.host.run(operator.caller(), outside).unwrap_err());
    assert_eq!(refusal, error(&mut operator, true, &format!("select {} 4 0", WORLD_EDGE + 1)));
}

#[test]
fn permission_comes_before_usage_and_arguments_before_the_world() {
    let mut operator = Operator::scratch();
    assert_eq!(error(&mut operator, false, "replace @a"), "`replace` is only for operators");
    assert!(error(&mut operator, true, "replace @a").starts_with("`@a` cannot be used"));
    assert_eq!(error(&mut operator, true, "replace dirt"), "usage: replace FILTER BLOCK");
    assert!(error(&mut operator, true, "replace first second").contains("first"));
    assert_eq!(error(&mut operator, true, "replace dirt stone"), "replace: nothing is selected");
}

#[test]
fn the_mode_holds_from_the_start_and_polling_does_not_change_it() {
    let (mut live, mut batch) = (Operator::live(), Operator::scratch());
    assert!(error(&mut live, true, "tick 3601").ends_with("the limit of 3600"));
    batch.host.poll(batch.now);
    assert_eq!(batch.host.mode(), HostMode::Batch);
    assert!(batch.run("tick 3601; status").contains("ticks 3601;"));
}

#[test]
fn a_guest_has_a_few_markers_under_their_own_name() {
    let mut operator = Operator::scratch();
    let guest = operator.host.join("ada").unwrap();
    let (owner, guest, host) = (operator.caller(), operator.host.caller(guest), &mut operator.host);
    host.add_marker(owner, "Mine", BlockPos::default()).unwrap();
    let added = (0..20).take_while(|number| host.add_marker(guest, &number.to_string(), BlockPos::default()).is_ok());
    assert_eq!(added.count(), 8);
    assert!(host.remove_marker(guest, "Mine").is_err());
    host.remove_marker(owner, "ada: 0").unwrap();
    assert_eq!([&host.markers(Overworld)[0].0, &host.markers(Overworld)[1].0], ["Mine", "ada: 1"]);
}
