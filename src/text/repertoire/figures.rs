//! The effective figures of something that a creature can do, in a line and in full.

use itertools::Itertools;

use crate::model::{Attack, Creature, CreatureId, Encounter, Hold, Maintain, Slug};
use crate::rules::combat::attack::offers;
use crate::rules::combat::powers::{self, Power, spell_lists};
use crate::rules::combat::repertoire::{self, Deed, Possibility};
use crate::rules::combat::{holds, maneuvers};
use crate::rules::engine::attack_notation;
use crate::rules::engine::catalog::Category;
use crate::rules::figures::Figures;
use crate::text::reference::{self, Article};
use crate::text::{self, effects, summary};

/// `6d10 fire, Ref 19, 40-ft. cone`.
pub fn figures(encounter: &Encounter, what: &Possibility) -> String {
    let user = &Figures::of(&encounter[what.by], &encounter.rules);
    let (sheet, status) = (&user.creature.sheet, &user.creature.status);
    let others = |holds: &[Hold]| {
        let others = holds.iter().filter_map(|it| encounter.creature(it.other));
        others.map(|it| it.name().to_owned()).collect_vec()
    };
    let power = what.deed.power(user.creature);
    match (&what.deed, &power) {
        (Deed::Attack(Some(index)), _) => {
            let line = attack_notation::notation(&as_made(user, &sheet.attacks[*index]));
            line.split_once(&sheet.attacks[*index].name).map_or(&*line, |it| it.1).trim().to_owned()
        }
        (Deed::Attack(None), _) => "a player's total and damage: 23 11s".into(),
        (Deed::FullAttack(first), _) => routine(user, &sheet.attacks[*first]),
        (Deed::RestOfAttack, _) => "on another target".into(),
        (Deed::Feint, _) => "to catch a foe off guard with the next attack".into(),
        (Deed::DazzlingDisplay, _) => {
            "one Intimidate check, to demoralize foes within 30 ft.".into()
        }
        (Deed::PickUp, _) => {
            let weapons = user.dropped().map(|it| &it.name).unique().join(", ");
            text::joined(" · ", [&weapons, &"a move action, which provokes".to_owned()])
        }
        (Deed::CoupDeGrace, _) => "a sure critical on one who is helpless".into(),
        (Deed::Opportunity(target), _) => {
            format!("{} attacks {}", user.creature.name(), encounter[*target].name())
        }
        (Deed::Maneuver(kind), _) => {
            let cmb = sheet.cmb.map(|_| maneuvers::cmb(encounter, what.by, None, Some(*kind)));
            cmb.map_or("CMB, or a player's total".into(), |it| format!("CMB {it:+}"))
        }
        (Deed::Maintain(aim, held), _) => hold(user, *aim, *held),
        (Deed::Release, _) => others(&status.holding).join(", "),
        (Deed::Escape, _) => {
            let snares = holds::snares(user).into_iter();
            let snares = snares.map(|(name, dc)| format!("{} (DC {dc})", name.spoken()));
            format!("from {}", others(&status.held_by).into_iter().chain(snares).format(", "))
        }
        (Deed::Reverse, _) => format!("and hold {}", others(&status.held_by).join(", ")),
        (Deed::Dismiss(spell), _) => format!("on {}", under(encounter, what.by, spell)),
        (Deed::BeforeCombat, _) => {
            let all = repertoire::preparations(user.creature).into_iter();
            all.map(|deed| super::name(encounter, &Possibility::new(encounter, what.by, deed)))
                .join(", ")
        }
        (Deed::Summon, _) => "from the library, for a round a level".into(),
        (Deed::Spell(name), Some(power)) => spell(encounter, user.creature, name, power),
        (Deed::Carried(_), Some(power)) => {
            let level = what.deed.item(user.creature).map_or(1, |it| powers::items::level(&it));
            let save = power.figures.save.filter(|_| !power.rules.harmless);
            let save = save.map(|it| format!(", {it:?} {}", power.rules.least_dc()));
            format!("CL {level}{} · {}", save.unwrap_or_default(), power.rules.note)
        }
        (Deed::Modifier(_), Some(power)) if !power.rules.note.is_empty() => {
            power.rules.note.clone()
        }
        (Deed::Modifier(_), Some(power)) => summary::definition(power.rules),
        (Deed::Ongoing(_), Some(power)) => power.rules.note.replace("`use` it for ", ""),
        (_, Some(power)) => special(power, user),
        (_, None) => String::new(),
    }
}

/// The attack with its wielder's present bonuses, and with all that rides on it.
fn as_made(user: &Figures, attack: &Attack) -> Attack {
    let riders = powers::riders(&user.creature.sheet, attack).into_iter();
    let rider = |(text, power): (&str, Option<Power>)| {
        power.filter(|_| text.is_empty()).map_or(text.to_owned(), |it| it.name.spoken())
    };
    Attack { riders: riders.map(rider).collect(), ..user.as_it_stands(attack) }
}

/// `bite +15, 2 claws +15`.
fn routine(user: &Figures, first: &Attack) -> String {
    let all = user.creature.sheet.attacks.iter();
    let all = all.filter(|it| (it.kind, it.routine) == (first.kind, first.routine));
    let all = all.filter(|it| !user.has_dropped(it));
    let bare = |it: &Attack| {
        let Attack { name, count, bonuses, riders, .. } = as_made(user, it);
        let count = count.map(|it| format!("{it} ")).unwrap_or_default();
        let bonuses = bonuses.iter().map(|it| format!("{it:+}")).format("/");
        text::bracketed(format!("{count}{name} {bonuses}"), riders)
    };
    all.map(bare).join(", ")
}

/// What keeping a hold does, with what follows any grapple check of its holder's.
fn hold(user: &Figures, aim: Maintain, held: CreatureId) -> String {
    let (sheet, status) = (&user.creature.sheet, &user.creature.status);
    let with = status.holding.iter().find(|it| it.other == held).and_then(|it| it.with.as_ref());
    let attack = sheet.attacks.iter().find(|it| Some(&it.name) == with).or(sheet.attacks.first());
    let damage =
        attack.and_then(|it| Some(format!("{} {}", it.name, user.wielding(it).damage(it)?)));
    let special = |name: &str| {
        let figures = text::powers::figures(&Power::of_special(sheet.special(name)?), user);
        Some(format!("{} {figures}", Slug::new(name).spoken()))
    };
    let own = holds::special_of(sheet, with.map(String::as_str));
    let damage = own.and_then(|it| special(&it.name)).or(damage);
    let parts = match aim {
        Maintain::Damage => [damage.or(Some("for damage".into())), special("constrict")],
        Maintain::Swallow => [damage, special("swallow-whole")],
        Maintain::Pin | Maintain::Move => [None, special("constrict")],
    };
    parts.into_iter().flatten().join(", ")
}

/// The names of those who are under this caster's spell.
fn under(encounter: &Encounter, caster: CreatureId, spell: &Slug) -> String {
    let is_under = |it: &&Creature| {
        let mut origins = it.status.ongoing.iter().map(|it| it.origin());
        origins.any(|it| it.source == *spell && it.from == Some(caster))
    };
    encounter.creatures.iter().filter(is_under).take(12).map(Creature::name).join(", ")
}

fn special(power: &Power, user: &Figures) -> String {
    let figures = text::joined(", ", [&text::powers::figures(power, user), &power.figures.area]);
    let words =
        [&figures, &power.figures.text, &power.rules.note].into_iter().find(|it| !it.is_empty());
    words.cloned().unwrap_or_else(|| effects::instants(&power.rules.used))
}

/// Its dice and DC as this caster has them, and then what its block and its entry say.
fn spell(encounter: &Encounter, caster: &Creature, name: &Slug, power: &Power) -> String {
    let terms = powers::terms_of_spell(encounter, caster.id, name);
    let shots = terms.shots.map(|it| format!("{it} x ")).unwrap_or_default();
    let dice = terms.dice.map(|(dice, kind)| format!("{shots}{dice}{}", text::led(" ", kind)));
    let save = match (power.figures.save.filter(|_| !power.rules.harmless), terms.dc) {
        (Some(save), Some(dc)) => Some(format!("{save:?} {dc}")),
        (Some(save), None) => Some(format!("{save:?}")),
        (None, dc) => dc.filter(|_| !Category::Spell.has(&power.name)).map(|dc| format!("DC {dc}")),
    };
    let ways = spell_lists::ways(&caster.sheet, name);
    let printed = ways.iter().map(|it| it.spell.note.clone()).find(|it| !it.is_empty());
    let figures = dice.into_iter().chain(save).chain(printed).join(", ");
    text::joined(" · ", [&figures, &power.rules.note])
}

/// Its figures, the words of its stat block, and its entry in the reference.
pub fn article(encounter: &Encounter, what: &Possibility) -> Article {
    let (user, name) = (&encounter[what.by], super::name(encounter, what));
    let power = what.deed.power(user);
    let kinds: &[&str] = match what.deed {
        Deed::Spell(_) | Deed::Carried(_) | Deed::Dismiss(_) => &["spell"],
        Deed::Modifier(_) => &["modifier"],
        Deed::Maneuver(_) => &["maneuver"],
        Deed::Special(_) => &["ability", "feat"],
        _ => &[],
    };
    let entry = power.as_ref().and_then(|it| reference::find(it.figures.entry(), kinds));
    let attack = match what.deed {
        Deed::Attack(Some(index)) | Deed::FullAttack(index) => user.sheet.attacks.get(index),
        _ => None,
    };
    let riders =
        attack.into_iter().flat_map(|it| powers::riders(&user.sheet, it)).filter_map(|it| it.1);
    let riders = riders.map(|it| {
        let figures = text::powers::figures(&it, &Figures::of(user, &encounter.rules));
        format!("{}: {figures} {}", it.name.spoken(), it.figures.text)
    });
    let mut lines = vec![figures(encounter, what)];
    lines.extend(power.map(|it| it.figures.text).into_iter().chain(riders));
    let flags = attack.into_iter().flat_map(|it| offers::offers(user, &encounter.rules, it));
    let flags = flags.map(|it| (text::odds::offer(&it), it.flag)).filter(|it| !it.0.is_empty());
    lines.extend(flags.map(|(does, flag)| format!("{flag}: {does}")));
    // The figures end with a spell's note, which its entry would repeat.
    let more = entry.into_iter().flat_map(|it| &it.lines).filter(|it| !lines[0].ends_with(*it));
    let lines = lines.iter().chain(more).filter(|it| !it.is_empty()).unique();
    reference::article(&name, entry.map_or("action", |it| it.kind), lines.cloned().collect())
}
