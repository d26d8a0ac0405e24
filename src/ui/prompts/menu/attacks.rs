//! The commands of the menu's attacks, rolled here or announced by a player.

use super::{Menu, Plan, Scope};
use crate::command::{Call, call};
use crate::model::{Creature, CreatureId, Slug};
use crate::rules::combat::attack::{offers, tactics};
use crate::rules::combat::repertoire::Deed;
use crate::rules::engine::catalog::Category;
use crate::ui::prompts::announced::{self, is_announced};
use crate::ui::prompts::shorthand::{self, Meaning};
use crate::ui::prompts::{Parsed, UiState};

/// At exactly these letters, these flags win over any name.
const SHORTHANDS: [(&str, &str); 4] =
    [("f", "full"), ("fl", "flanking"), ("c", "cover"), ("cha", "charge")];

pub fn is_shorthand(word: &str) -> bool {
    SHORTHANDS.iter().any(|(letters, _)| *letters == word)
}

/// The row that a plan's words make of it: with `f` an attack is its routine, and with a player's
/// totals it is no weapon of the sheet's.
pub fn restated(mut plan: Plan, ui: &UiState) -> Plan {
    let (Deed::Attack(Some(index)) | Deed::FullAttack(index)) = plan.what.deed else { return plan };
    let attacks = &ui.encounter()[plan.what.by].sheet.attacks;
    if is_announced(&plan.words) {
        plan.what.deed = Deed::Attack(None);
    } else if rolled(&plan, ui).is_ok_and(|it| it.has_flag("full") || it.has("after")) {
        let routine = |index: usize| (attacks[index].kind, attacks[index].routine);
        let user = ui.figures(&ui.encounter()[plan.what.by]);
        let leads = |&it: &usize| routine(it) == routine(index) && !user.has_dropped(&attacks[it]);
        plan.what.deed = Deed::FullAttack((0..index).find(leads).unwrap_or(index));
    }
    plan
}

/// The index of the attack that it is made with, unless words name another.
pub fn weapon(deed: &Deed, attacker: &Creature) -> Option<usize> {
    match deed {
        Deed::Attack(index) => *index,
        Deed::FullAttack(index) => Some(*index),
        Deed::RestOfAttack => attacker.status.turn.unfinished.as_ref()?.with,
        _ => None,
    }
}

/// What it chose on its turn and still has, as it has Power Attack for an attack of opportunity.
pub fn kept_tactics<'c>(attacker: &'c Creature, ui: &UiState) -> &'c [Slug] {
    if ui.encounter().fight.is_some() { &attacker.status.turn.tactics } else { &[] }
}

/// The attack as far as the words describe it, on nobody yet.
fn rolled(Plan { what, words }: &Plan, ui: &UiState) -> Parsed<Call> {
    let (call, attacker) = (call!("attack"), &ui.encounter()[what.by]);
    let (attacks, own) = (&attacker.sheet.attacks, weapon(&what.deed, attacker));
    let shorthands = SHORTHANDS.map(|(letters, flag)| (letters.to_owned(), Meaning::Flag(flag)));
    let weapons = attacks.iter().zip(1..).flat_map(|(attack, number)| {
        let weapon = move || Meaning::Value("with", format!("{number}"));
        attack.name.split(' ').map(move |word| (word.to_lowercase(), weapon()))
    });
    // A feat is a word only with the attacks that it can be used with, so that it picks the weapon.
    let offers =
        attacks.get(own.unwrap_or(0)).map(|it| offers::offers(attacker, &ui.encounter().rules, it));
    let feats = offers.into_iter().flatten().filter(|it| it.is_tactic);
    let feats = shorthand::flags(feats.filter_map(|it| call.verb.flag(&it.flag)));
    let flags = announced::circumstances(call.verb, Some(attacker), ui).into_iter();
    let flags = flags.filter(|(name, _)| !Category::Tactic.has(name));
    let vocabulary = shorthands.into_iter().chain(shorthand::flags(["full"])).chain(weapons);
    let kept = kept_tactics(attacker, ui);
    let refusals =
        kept.iter().map(|it| (format!("no-{it}"), Meaning::Value("without", it.to_string())));
    let vocabulary = vocabulary.chain(feats).chain(flags).chain(refusals);
    let (mut call, amounts) = shorthand::read(call.clone(), words, vocabulary)?;
    call.take("by");
    let without = call.take("without").unwrap_or_default();

    let is_full = matches!(what.deed, Deed::FullAttack(_) | Deed::RestOfAttack);
    let routine = |index: usize| attacks.get(index).map(|it| (it.kind, it.routine));
    // `+1 longsword` and `longbow` may both have a word that was typed.
    let named = call.take("with");
    let number =
        named.as_ref().and_then(|it| it.split(',').next()?.parse::<usize>().ok()?.checked_sub(1));
    if let Some((number, own)) = number.zip(own)
        && number != own
        && !(is_full && routine(number) == routine(own))
    {
        return Err("that is another attack".into());
    }
    let with = number.or(own.filter(|_| named.is_none())).map(|it| (it + 1).to_string()).or(named);
    let (dice, bonus): (Vec<_>, _) = amounts.into_iter().partition(|it| it.contains(['d', 'D']));
    if let Some(total) = bonus.iter().find(|it: &&&str| !it.starts_with(['+', '-'])) {
        return Err(format!(
            "a total needs its damage, as in {total} 7, and a bonus its sign: +{total}"
        ));
    }
    let (user, weapon) = (ui.figures(attacker), attacks.get(number.or(own).unwrap_or(0)));
    let kept = kept.iter().filter(|&name| without.split(',').all(|it| name != it));
    let kept = kept.filter_map(|it| Category::Tactic.get(it));
    let kept = kept.filter(|&tactic| weapon.is_some_and(|it| tactics::suits(&user, tactic, it)));
    Ok(call
        .with_flags(kept.map(|it| &**it.0))
        .on([attacker])
        .with_each("with", with)
        .with_each("extra", dice)
        .with_each("bonus", bonus))
}

impl Menu {
    pub(super) fn attacks(
        &self,
        plan: &Plan,
        targets: &[CreatureId],
        ui: &UiState,
    ) -> Parsed<Vec<Call>> {
        let (Plan { what, words }, encounter) = (plan, ui.encounter());
        let (attacker, targets) = (&encounter[what.by], targets.iter().map(|&id| &encounter[id]));
        let at = if let Scope::CalledShot(part) = &self.scope { Some(part) } else { None };
        let flag = match what.deed {
            Deed::CoupDeGrace => Some("coup"),
            Deed::Opportunity(_) => Some("opportunity"),
            _ => None,
        };
        if words == "1" && what.deed != Deed::CoupDeGrace {
            return Ok(targets
                .take(1)
                .map(|it| call!("fumble").on([attacker]).with("target", it.name()))
                .collect());
        }
        if is_announced(words) {
            let hit = |target| call!("hit").on([target]).with_each("at", at).with_flags(flag);
            let hits = targets.map(|it| announced::hits(&hit(it), words, what.by, ui));
            return Ok(hits.collect::<Parsed<Vec<_>>>()?.concat());
        }
        let mut call = rolled(plan, ui)?.with_each("at", at).with_flags(flag);
        match (&what.deed, &attacker.status.turn.unfinished) {
            (Deed::FullAttack(_), _) => call = call.with_flags(["full"]),
            (Deed::RestOfAttack, Some(rest)) => {
                let tactics: Vec<_> =
                    rest.tactics.iter().filter_map(|it| call.verb.flag(it)).collect();
                call = call.or("after", Some(rest.made)).with_flags(tactics);
            }
            _ => {}
        }
        let names: Vec<_> = targets.map(Creature::name).collect();
        Ok(match &names[..] {
            // A cleave or a whirlwind goes on from one to the next, and any other attack is made on each.
            [first, rest @ ..]
                if ["cleave", "whirlwind-attack"].iter().any(|it| call.has_flag(it)) =>
            {
                vec![call.with("target", first).with_each("then", rest)]
            }
            _ => names.iter().map(|name| call.clone().with("target", name)).collect(),
        })
    }
}
