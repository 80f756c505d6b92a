//! A record never names its own stack, so it holds wherever the stack's state is moved to, in or out of a project.

use std::collections::BTreeMap;

use super::run::{Changes, InSync, RunRecord};
use crate::address::Address;
use crate::spec::SpecCopy;

pub(super) type NewAddress<'a> = &'a dyn Fn(&Address) -> Address;

pub(super) trait Readdress {
    fn readdress(&mut self, new: NewAddress<'_>);
}

fn with_new_keys<V>(map: &mut BTreeMap<Address, V>, new: NewAddress<'_>) {
    *map = std::mem::take(map).into_iter().map(|(name, value)| (new(&name), value)).collect();
}

impl Readdress for RunRecord {
    fn readdress(&mut self, new: NewAddress<'_>) {
        with_new_keys(&mut self.moves, new);
        with_new_keys(&mut self.losses, new);
        with_new_keys(&mut self.created, new);
        self.moves.values_mut().chain(&mut self.failed).for_each(|name| *name = new(name));
        let (InSync::AllBut(names) | InSync::Only(names)) = &mut self.in_sync;
        *names = names.iter().map(new).collect();
    }
}

impl Readdress for Changes {
    fn readdress(&mut self, new: NewAddress<'_>) {
        for step in &mut self.steps {
            step.moved_from.iter_mut().chain([&mut step.name]).for_each(|name| *name = new(name));
        }
        self.parameters.iter_mut().for_each(|(name, _)| *name = new(&name.as_str().into()).to_string());
    }
}

impl Readdress for SpecCopy {
    fn readdress(&mut self, new: NewAddress<'_>) {
        self.resources.iter_mut().for_each(|name| *name = new(name));
        let code = std::mem::take(&mut self.code).into_iter();
        self.code = code.map(|(place, object)| (new(&place.as_str().into()).to_string(), object)).collect();
    }
}
