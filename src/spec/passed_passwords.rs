//! Parameters that lack `NoEcho`, and are the whole of a nested stack's parameter that has it. They are treated as if
//! they had it too, in every use.

use std::collections::HashSet;

use super::password_parameters::is_password;
use super::problem::{Problem, Problems};
use super::scope::{ROOT, Scope};
use super::stack::Stack;
use crate::address::Address;

/// Each by the address of its template's scope, and its name.
#[derive(Default)]
pub struct PassedPasswords(HashSet<(Address, String)>);

impl PassedPasswords {
    pub fn of(stack: &Stack) -> Self {
        let mut found = HashSet::new();
        for scope in &stack.scopes {
            for parameter in scope.parameters.values().filter(|it| it.feeds_no_echo && !it.no_echo && !it.is_stored) {
                if parameter.text.as_deref().is_some_and(is_password) {
                    found.insert((scope.address.clone(), parameter.name.clone()));
                }
            }
        }
        Self(found)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The warning has no place, since the declaration's line may have the password as its default.
    pub fn conceal(&self, scope: &mut Scope, problems: &mut Problems) {
        for (name, parameter) in &mut scope.parameters {
            if !self.0.contains(&(scope.address.clone(), name.clone())) {
                continue;
            }
            (parameter.no_echo, parameter.is_remembered) = (true, false);
            if scope.id == ROOT {
                let message =
                    format!("parameter {name} is NoEcho in a nested stack, so it is treated as such here too");
                let help = format!(
                    "add `NoEcho: true` to {name}; state does not remember a new value, so pass it to each run"
                );
                problems.push(Problem::error(message).with_help(help).into_warning());
            }
        }
    }
}
