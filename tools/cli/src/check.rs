//! `check`: what an `.inputmap` file says.

use std::collections::HashMap;
use std::fmt::Display;

use input_router::action::{BindingPlace, Combine, Label};
use input_router::{ActionDef, ActionMap, Binding, KeyLabels, Modifier, Trigger};

use crate::output::Output;

pub(crate) fn print(map: &ActionMap, output: &Output) {
    let keys = KeyLabels::default();
    for action in &map.actions {
        let strongest = if action.combine == Combine::Strongest { ", strongest binding" } else { "" };
        output.line(format_args!(
            "{} ({}){strongest}{}",
            action.name.escape_debug(),
            action.kind,
            rules(&action.modifiers, &action.triggers)
        ));
        for binding in &action.bindings {
            output.line(format_args!("  {}{}", describe(binding, &keys), warning(binding, action)));
        }
        if action.bindings.is_empty() {
            output.line("  no bindings");
        }
    }

    let by_name: HashMap<_, _> = map.actions.iter().map(|action| (&action.name, action)).collect();
    let conflicts = map.conflicts();
    if !conflicts.is_empty() {
        output.line("");
    }
    for places in &conflicts {
        let described = |place: &BindingPlace| {
            let part = place.part.map(|part| format!(", {part:?}").to_lowercase()).unwrap_or_default();
            let label = Label::new(&by_name[&place.action].bindings[place.index], &keys);
            format!("{} ({label}{part})", place.action.escape_debug())
        };
        output.line(format_args!("conflict: {}", places.iter().map(described).collect::<Vec<_>>().join(" and ")));
    }

    let bindings = map.actions.iter().map(|action| action.bindings.len()).sum();
    let mismatched: usize = map.actions.iter().map(|action| action.mismatched_bindings().count()).sum();
    let mismatched =
        if mismatched == 0 { String::new() } else { format!(", {} reading zero", count(mismatched, "binding")) };
    let counts = [count(map.actions.len(), "action"), count(bindings, "binding"), count(conflicts.len(), "conflict")];
    output.line(format_args!("\n{}{mismatched}", counts.join(", ")));
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn describe(binding: &Binding, keys: &KeyLabels) -> String {
    let exact = if binding.exact { ", no other modifier key" } else { "" };
    format!("{}{exact}{}", Label::new(binding, keys), rules(&binding.modifiers, &binding.triggers))
}

fn warning(binding: &Binding, action: &ActionDef) -> String {
    if binding.source.feeds(action.kind) {
        return String::new();
    }
    format!("  <- warning: mismatch, this cannot feed an action of type {} and reads zero", action.kind)
}

fn rules(modifiers: &[Modifier], triggers: &[Trigger]) -> String {
    let all = modifiers.iter().map(|rule| rule as &dyn Display).chain(triggers.iter().map(|rule| rule as &dyn Display));
    all.map(|rule| format!(", {rule}")).collect()
}
