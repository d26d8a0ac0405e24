//! Which attacks carry each special, so that nothing is missed and nothing is dealt twice.

use itertools::Itertools;

use super::entries::{self, AS_PRINTED};
use super::mentions::Mentions;
use super::owner::Owner;
use super::phrases::PHRASES;
use super::words::{Text, after, has, is_same_noun};
use super::{prose, signatures};
use crate::dice::Dice;
use crate::import::stat_block::specials::MOST_SPECIALS;
use crate::model::{
    Ability, Attack, AttackKind, DamageType, Harm, Instant, Sheet, Slug, Special, Trigger,
};
use crate::rules::engine::catalog::{self, Category};

pub fn link(specials: &mut [Special], mentions: &[Mentions], sheet: &Sheet) {
    let riders =
        sheet.attacks.iter().flat_map(|it| &it.riders).map(|it| Slug::new(it)).collect_vec();
    answer_to_kind(specials, &riders);
    let carriers = specials.iter().map(|it| carriers_of(it, mentions)).collect_vec();
    for (special, carriers) in specials.iter_mut().zip(carriers) {
        ride(special, &riders, sheet);
        special.rides.extend(carriers);
    }
}

/// The other specials that bring this one: `swallow whole (2d6 acid plus poison)` says so, and so
/// do a poison's `Constrict—injury` and a paragraph's `any creature damaged by its trample`.
fn carriers_of(special: &Special, mentions: &[Mentions]) -> Vec<Slug> {
    let delivery = special.text.split([';', '.']).next().filter(|_| special.course.is_some());
    let (delivery, name) =
        (Text::new(delivery.unwrap_or_default()), special.name.split('-').collect_vec());
    let delivery = delivery.words();
    let text = Text::new(&special.text);
    let words = text.words();
    let opening =
        prose::split(&words).next().filter(|_| special.save.is_some()).unwrap_or_default();
    let premise = opening.split(|&it| it == "must").next().filter(|it| it.len() < opening.len());
    let brings = |carrier: &&Mentions| {
        let lists = |figures: &String| {
            figures.contains(name[0])
                && after("plus|and", &Text::new(&figures.replace(" + ", " plus ")).words())
                    .any(|it| it.starts_with(&name))
        };
        let is_named = has("injury|contact|inhaled", &delivery)
            && carrier.is_offensive
            && carrier.name.split('-').next().is_some_and(|it| delivery.contains(&it));
        let follows = ["damaged by", "take|takes|taking damage from"].iter().any(|lead| {
            let mut rests = after(lead, premise.unwrap_or_default());
            carrier.is_offensive && rests.any(|it| has(&carrier.name.spoken(), it))
        });
        carrier.name != special.name && (is_named || follows || carrier.figures.iter().any(lists))
    };
    let all = mentions.iter().filter(brings).filter(|_| special.when.is_none());
    all.map(|it| it.name.clone()).collect()
}

/// An attack says `plus disease`, and the heading may be `Filth Fever`.
fn answer_to_kind(specials: &mut [Special], riders: &[Slug]) {
    for rider in riders {
        let is_kind = |it: &&mut Special| {
            it.course.as_ref().is_some_and(|it| rider == <&str>::from(it.kind))
                && !riders.contains(&it.name)
        };
        if specials.iter().all(|it| it.name != *rider && it.entry() != rider)
            && let Some(special) = specials.iter_mut().find(is_kind)
        {
            special.like = Some(rider.clone());
        }
    }
}

fn ride(special: &mut Special, riders: &[Slug], sheet: &Sheet) {
    let is_its = |rider: &Slug| {
        [&special.name, special.entry()].contains(&rider) || special.called.as_ref() == Some(rider)
    };
    let is_named = riders.iter().any(is_its);
    let has_entry = Category::Ability.has(&special.name) && special.entry() != AS_PRINTED;
    let namesake =
        sheet.attacks.iter().find(|it| is_same_noun(&Slug::new(&it.name), &special.name));
    let names_it = |it: &&Attack| it.riders.iter().any(|it| is_its(&Slug::new(it)));
    let named = sheet.attacks.iter().filter(names_it).collect_vec();

    if let Some(attack) = namesake.filter(|_| !has_entry && special.when.is_none()) {
        // The paragraph describes that attack, whose line has the roll and the damage.
        special.rides = vec![Slug::new(&attack.name)];
        special.like.take_if(|it| it.ends_with("-touch"));
        if attack.damage.is_some() && special.save.is_none() {
            special.damage.clear();
        }
    } else if is_named && special.when.is_none() {
        special.like.take_if(|it| it.ends_with("-touch"));
        special.aura = false;
        if special.name != *"rend" {
            special.rides.clear();
        }
    } else if !is_named && special.rides.is_empty() {
        special.rides.extend(usual_carrier(special, sheet));
        special.rides.extend(sapping_attacks(special, sheet));
    }
    if matches!(
        special.when,
        Some(
            Trigger::Struck
                | Trigger::Touched
                | Trigger::Felled
                | Trigger::Grapples
                | Trigger::Pins
        )
    ) {
        return special.rides.clear();
    }
    let is_by =
        |it: &Attack, word: &Slug| word == <&str>::from(it.kind) || catalog::is_called(it, word);
    let rides = |it: &&Attack| special.rides.iter().any(|word| is_by(it, word));
    let carriers = named.into_iter().chain(sheet.attacks.iter().filter(rides)).collect_vec();
    if !has_entry && special.when.is_none() {
        carriers.iter().for_each(|it| leave_to_line(special, it));
        // A touch that harms only an ability leaves no wound for the special to wait for.
        if !carriers.is_empty() && carriers.iter().all(|it| is_sapping_touch(it)) {
            special.tags.push("contact".into());
        }
        // Bare damage that the attack's line leaves out comes only in some case.
        let has_more = special.save.is_some()
            || entries::rules(special).optional
            || special.course.is_some()
            || special.condition.is_some()
            || !special.abilities.is_empty()
            || !special.effects.is_empty();
        if !has_more && namesake.is_none_or(|it| it.damage.is_some() || special.damage.is_empty()) {
            special.rides.clear();
            special.guessed &= !special.damage.is_empty();
        }
    }
}

fn is_sapping_touch(attack: &Attack) -> bool {
    attack.touch && attack.riders.iter().any(|it| sapped(it).is_some())
}

/// The ability that a rider such as `2 Str` harms.
fn sapped(rider: &str) -> Option<Ability> {
    Text::new(rider).words().into_iter().find_map(Ability::from_word)
}

/// The attacks whose line has the same harm to an ability as the special, which has the save for it.
fn sapping_attacks(special: &Special, sheet: &Sheet) -> Vec<Slug> {
    let text = Text::new(&special.text);
    let named = Owner::new(sheet).attacks_among(&text.words());
    let is_its = |attack: &&Attack| {
        let is_same = |rider: &String| {
            let dice = rider.split(' ').find_map(|it| it.parse().ok()).or(attack.damage.clone());
            sapped(rider)
                .and_then(|it| special.abilities.get(&it))
                .is_some_and(|it| Some(it) == dice.as_ref())
        };
        let is_meant = special.name.split('-').any(|it| Ability::from_word(it).is_some())
            || named.iter().any(|it| catalog::is_called(attack, it));
        special.save.is_some() && !special.aura && is_meant && attack.riders.iter().any(is_same)
    };
    sheet.attacks.iter().filter(is_its).map(|it| Slug::new(&it.name)).unique().collect()
}

/// Some blocks list these under Special Attacks and not on the attack.
fn usual_carrier(special: &Special, sheet: &Sheet) -> Option<Slug> {
    let mut melee = sheet.attacks.iter().filter(|it| it.kind == AttackKind::Melee);
    let burns = |it: &Attack| it.extra.iter().any(|it| it.damage_type == Some(DamageType::Fire));
    // The 3.5 SRD names it only in the paragraph: `A wolf that hits with a bite can attempt to trip`.
    if entries::rules(special).optional {
        let text = Text::new(&special.text);
        let words = text.words();
        let opening = prose::split(&words).next().filter(|it| has("hit|hits", it));
        let named = Owner::new(sheet).attacks_among(opening.unwrap_or_default());
        if !named.is_empty() {
            return named.into_iter().next();
        }
    }
    let is_carried = match &*special.name {
        "distraction" => sheet.subtypes.iter().any(|it| it == "swarm"),
        // Hero Lab names no attack for it, so it goes with the first.
        _ if special.entry() == "grab" => {
            return melee.find(|it| !catalog::is_part_of_hold(it)).map(|it| Slug::new(&it.name));
        }
        "heat" => !special.damage.is_empty() && !melee.any(burns),
        // Nor does it for a poison, which is in a sting or else in a bite.
        "poison" if special.course.is_some() && special.text.starts_with("Poison deals") => {
            let is_its = |word: &&str| melee.clone().any(|it| catalog::is_called(it, word));
            return ["sting", "bite"].into_iter().find(is_its).map(Slug::new);
        }
        "poison" | "disease" => {
            special.course.is_some() && melee.count() == 1 && special.text.starts_with("Injury")
        }
        _ => false,
    };
    is_carried.then(|| "melee".into())
}

/// Drops what the attack's line deals by itself. Ability damage that allows a save stays with the
/// special, which the rules then play in place of the line's.
fn leave_to_line(special: &mut Special, attack: &Attack) {
    let dealt = attack.damage.iter().chain(attack.extra.iter().map(|it| &it.dice)).collect_vec();
    let is_dealt =
        |dice: &Dice| dealt.iter().any(|&it| it.clone().unmodified() == dice.clone().unmodified());
    let is_sure =
        special.save.is_none() || special.saved.iter().any(|it| matches!(it, Instant::Damage(_)));
    special.damage.retain(|it| !(is_sure && it.amount.fixed().is_some_and(is_dealt)));
    for rider in attack.riders.iter().map(|it| Text::new(it)) {
        let words = rider.words();
        if special.save.is_none() {
            special
                .abilities
                .retain(|&own, _| words.iter().all(|it| Ability::from_word(it) != Some(own)));
        }
        if words == ["energy", "drain"] {
            special.effects.retain(|it| !matches!(it, Instant::Enervate(_)));
        }
    }
    special.drains &= !special.abilities.is_empty();
    if special.damage.is_empty() {
        special.negates = false;
        special.saved.retain(|it| !matches!(it, Instant::Damage(harm) if harm.amount.is_printed()));
    }
}

/// Hero Lab gives a constriction's damage only as that of an attack.
pub fn add_constriction(specials: &mut Vec<Special>, sheet: &Sheet) {
    let attack = sheet.attacks.iter().find(|it| catalog::is_called(it, "constrict"));
    if let Some(dice) = attack.and_then(|it| it.damage.clone()) {
        specials.retain(|it| it.name != *"constrict" || it.has_effect());
        let damage = vec![Harm { amount: dice.into(), ..Harm::default() }];
        let is_new = specials.iter().all(|it| it.name != *"constrict");
        specials.extend(is_new.then(|| Special { damage, ..Special::named("constrict") }));
    }
}

/// A spreadsheet has `plus energy drain` on an attack, and no Special Attacks line for its figures. Where
/// the rules have usual ones, and need no printed dice, it gets those.
pub fn add_bare_riders(specials: &mut Vec<Special>, sheet: &Sheet) {
    for name in sheet.attacks.iter().flat_map(|it| &it.riders).map(|it| Slug::new(it)) {
        if specials.iter().any(|it| it.name == name || *it.entry() == name) {
            continue;
        }
        let is_whole = PHRASES.bare_riders.contains(&name);
        let usual = signatures::usual(&name, sheet).filter(|it| it.has_effect());
        let usual = usual.map(|it| Special { guessed: true, ..it.clone() });
        specials.extend(usual.or_else(|| is_whole.then(|| Special::named(&name))));
    }
}

/// Quills that answer a blow often have other dice for a grapple. A special has one moment, so those
/// make a second.
pub fn add_grapple_backlash(specials: &mut Vec<Special>) {
    let second = |first: &Special| {
        first.when.filter(|it| matches!(it, Trigger::Struck | Trigger::Touched))?;
        let damage = vec![prose::harm_to_grapplers(&Text::new(&first.text).words())?];
        let named = Special::named(&format!("{} in a grapple", first.name));
        let (when, text) = (Some(Trigger::Seized), first.text.clone());
        Some(Special { damage, when, text, guessed: true, ..named })
    };
    let room = MOST_SPECIALS.saturating_sub(specials.len());
    specials.extend(specials.iter().filter_map(second).take(room).collect_vec());
}
