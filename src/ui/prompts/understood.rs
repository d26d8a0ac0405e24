//! How a line's short words and bare numbers were read, for a preview to begin with.

use itertools::Itertools;

use crate::command::Call;
use crate::model::Slug;
use crate::rules::combat::attack::situation::FLAGS;
use crate::rules::combat::powers::Power;
use crate::rules::engine::catalog::Category;

/// `power attack, partial cover (+2 AC) · `, or nothing where all is plain.
pub fn understood(calls: &[Call]) -> String {
    let each = calls.iter().flat_map(|it| match it.verb.name {
        "attack" | "hit" | "crit" | "maneuver" => of_attack(it),
        "cast" | "use" => of_power(it),
        _ => Vec::new(),
    });
    let words = each.unique().join(", ");
    if words.is_empty() { words } else { words + " · " }
}

fn of_attack(call: &Call) -> Vec<String> {
    let flags = call.flags().filter_map(|name| {
        let spoken = Slug::new(name).spoken();
        Some(match FLAGS.get(name) {
            None => Category::Tactic.has(name).then_some(spoken)?,
            Some(it) if it.cover != 0 => format!("{spoken} ({:+} AC)", it.cover),
            Some(it) if it.miss != 0 => format!("{spoken} ({}% miss)", it.miss),
            // A player's total has the bonus in it already.
            Some(it) if it.attack != 0 && !call.has_flag("final") => {
                format!("{spoken} ({:+})", it.attack)
            }
            Some(_) => spoken,
        })
    });
    flags.chain(call.get("bonus").map(|it| format!("{it} to the roll"))).collect()
}

fn of_power(call: &Call) -> Vec<String> {
    let spell = call.get("spell").map(|it| Power::spell(&Slug::new(it)));
    let metamagic = spell.iter().flat_map(|it| &it.metamagic).map(ToString::to_string);
    // After a ray, a bare number might as well be meant for the attack roll.
    let is_unrolled = !call.has("total") && spell.as_ref().is_some_and(|it| it.rules.takes_total());
    let level = call.get("cl").map(|it| match is_unrolled {
        true => format!("caster level {it} (total{it} is a roll)"),
        false => format!("caster level {it}"),
    });
    metamagic.chain(level).chain(call.get("total").map(|it| format!("a total of {it}"))).collect()
}
