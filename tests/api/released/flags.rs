//! Every released command still has its flags and variables.

use crate::support::dotbox;
use std::collections::BTreeSet;

const RELEASED: &str = include_str!("help.txt");

/// The flags of a help text, each with whether it takes a value and with its variable.
fn flags(help: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut flag = "";
    let mut previous_word = "";
    for line in help.lines() {
        let mut words = line.split_whitespace().skip_while(|word| word.ends_with(','));
        let is_flag_line = line.len() - line.trim_start().len() <= 6;
        if let Some(name) = words.next().filter(|word| is_flag_line && word.starts_with("--")) {
            // A flag whose value is optional is written `--flag[=<VALUE>]`, and still works alone.
            flag = name.split('[').next().unwrap();
            let takes_value = words.next().is_some_and(|word| word.starts_with('<'));
            found.insert(format!("{flag}{}", if takes_value { " VALUE" } else { "" }));
        }
        for word in line.split_whitespace() {
            if previous_word == "[env:" {
                found.insert(format!("{flag} as {}", word.split(['=', ']', ',']).next().unwrap()));
            }
            previous_word = word;
        }
    }
    found
}

fn lost(released: &str, current: &str) -> Vec<String> {
    flags(released).difference(&flags(current)).cloned().collect()
}

#[test]
fn no_released_command_flag_or_variable_is_gone() {
    let commands: Vec<_> = RELEASED.split("$ dotbox ").skip(1).collect();
    assert!(commands.len() > 10);
    for command in commands {
        let (arguments, released) = command.split_once('\n').unwrap();
        let output = dotbox().args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "dotbox {arguments}: {output:?}");
        let lost = lost(released, &String::from_utf8(output.stdout).unwrap());
        assert!(lost.is_empty(), "dotbox {arguments} has lost {lost:?}");
    }
}

#[test]
fn each_kind_of_break_is_noticed() {
    for (old, new, expected) in [
        ("--cursor <", "--after <", "--cursor VALUE"),
        ("DOTBOX_POOL_SIZE", "DOTBOX_POOL", "--pool-size as DOTBOX_POOL_SIZE"),
        ("--no-embedded", "--no-embedded <BOOL>", "--no-embedded"),
    ] {
        assert_eq!(lost(RELEASED, &RELEASED.replace(old, new)), [expected]);
    }
}
