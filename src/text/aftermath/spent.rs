//! What the party has spent in a fight.

use itertools::Itertools;

use super::some_of;
use crate::model::{Event, Fact, Remark, Side, Slug};
use crate::rules::combat::powers::class_features;
use crate::rules::combat::repertoire;
use crate::rules::engine::catalog::{Category, Taken};
use crate::text::counted;

/// Who has used what.
type Use<'a> = (&'a str, &'a Slug);

/// `Anselm: bless, cure light wounds x2 · Wren: fireball`.
pub fn spent(steps: &[Vec<Event>]) -> String {
    let (mut uses, mut held) = (Vec::new(), Vec::new());
    for step in steps {
        // A spell is logged once for each of its targets.
        for used in step.iter().filter_map(use_in).unique() {
            // A charge that was held has been paid for already.
            let was_held = held.contains(&used);
            held.retain(|it: &Use| it.0 != used.0 || (!was_held && !Category::Spell.has(used.1)));
            uses.extend((!was_held && !is_later_use(step, used)).then_some(used));
        }
        held.extend(step.iter().filter_map(|it| match &it.what {
            Fact::Remarked(Remark::HoldsCharge(name)) => Some((&*it.who.as_ref()?.name, name)),
            _ => None,
        }));
    }
    let counts = uses.iter().counts();
    let told = uses.iter().map(|it| it.0).unique().map(|user| {
        let own = uses.iter().filter(|it| it.0 == user).unique();
        format!("{user}: {}", own.map(|it| counted(it.1.spoken(), counts[it])).format(", "))
    });
    some_of(told).join(" · ")
}

fn use_in(event: &Event) -> Option<Use<'_>> {
    let name = match &event.what {
        Fact::Used { name, secret: false } | Fact::Remarked(Remark::SpellLost(name)) => name,
        // A rage or a smite is logged only as what its user comes under.
        Fact::Gained { name, .. } if is_costly_feature(name) => name,
        _ => return None,
    };
    // A potion has no user but the one who drinks it.
    let user = event.who.as_ref().or(event.whom.as_ref())?;
    let is_free =
        repertoire::is_common(name) || Category::Spell.get(name).is_some_and(|it| it.1.level == 0);
    (user.side == Side::Party && !is_free).then_some((&*user.name, name))
}

/// A bonus against a foe that never runs out, as a ranger's does not, uses nothing up.
fn is_costly_feature(name: &str) -> bool {
    class_features::modifier(name).is_some_and(|(_, it)| match it.taken {
        Some(Taken::AgainstFoe) => it.until_rest || it.for_the_fight || it.lasts.is_some(),
        taken => taken == Some(Taken::OnItself),
    })
}

/// A spell that lingers is cast in the step that leaves it with its caster, or that loses it.
fn is_later_use(step: &[Event], (user, spell): Use) -> bool {
    let casts = |event: &Event| {
        matches!(&event.what, Fact::Gained { name, .. } | Fact::Remarked(Remark::SpellLost(name)) if name == spell)
            && event.who.as_ref().is_some_and(|it| *it.name == *user)
    };
    Category::Spell.get(spell).is_some_and(|it| it.1.lingers && it.1.lasts.is_some())
        && !step.iter().any(casts)
}
