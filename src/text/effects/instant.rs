//! Instant effects in words.

use itertools::Itertools;
use strum::VariantArray;

use super::{after, circumstance, lasting, places};
use crate::model::{Amount, Circumstance, Instant, Loss, Mending, Severity, Site, Slug};
use crate::text::names::test_name;

pub fn instants(effects: &[Instant]) -> String {
    effects.iter().map(instant).join(", ")
}

/// Any instant effect, with all that it holds.
pub fn instant(effect: &Instant) -> String {
    use Instant::*;
    match effect {
        If(when, effects) => after(&format!("if {}", circumstance(when)), effects),
        Check { test, dc, half, pass, fail, .. } => {
            let test = test.map_or("save".into(), test_name);
            let dc = dc.as_ref().map(|dc| format!(" DC {dc}")).unwrap_or_default();
            if half.is_empty() && pass.is_empty() {
                return format!("{test}{dc} or ({})", instants(fail));
            }
            let ways = [("for half", half), ("made", pass), ("failed", fail)];
            let ways =
                ways.iter().filter(|it| !it.1.is_empty()).map(|(way, effects)| after(way, effects));
            format!("{test}{dc} ({})", ways.format("; "))
        }
        Chance(bands) => {
            let (die, lead) = match Instant::sides(bands) {
                100 => ("%".into(), "up to "),
                sides => (sides.to_string(), ""),
            };
            let bands = bands.iter().map(|(top, effects)| after(&format!("{lead}{top}"), effects));
            format!("d{die} ({})", bands.format("; "))
        }
        Odds(chance, effects) => format!("{chance}% of the time ({})", instants(effects)),
        Smash(item, harm) => format!("its {item} takes {harm}"),
        Mend(Mending::Care) => "has had short-term care".into(),
        Cast(name, 0) => name.to_string(),
        Repeat(times, effects) => format!("{times} times ({})", instants(effects)),
        Other(effects) => format!("the other creature ({})", instants(effects)),
        Ally(effects) => format!("an ally in reach ({})", instants(effects)),
        Attack { kind, total, damage, hit, miss, .. } => {
            let total = total.as_ref().map(|it| format!(" at +{it}")).unwrap_or_default();
            let results = damage.iter().map(ToString::to_string).chain(hit.iter().map(instant));
            let results = results.chain((!miss.is_empty()).then(|| after("on a miss", miss)));
            format!("a {kind} attack{total} ({})", results.format(", "))
        }
        Cases(cases) => {
            let case = |(when, effects): &(_, Vec<_>)| match when {
                Circumstance::Always => after("else", effects),
                when => after(&format!("if {}", circumstance(when)), effects),
            };
            cases.iter().map(case).join("; ")
        }
        Halved(effects) => format!("half of ({})", instants(effects)),
        Maneuver { kind, total, pass, .. } => {
            let total = total.as_ref().map(|it| format!(" at {it}")).unwrap_or_default();
            let check = format!("a {} check{total}", kind.map_or("CMB", Into::into));
            if pass.is_empty() { check } else { format!("{check} ({})", instants(pass)) }
        }
        Hold(grip) => format!("is {grip}"),
        Printed => "as its stat block says".into(),
        Drain(ability, amount) => format!("takes {amount} {ability:?} drain"),
        Enervate(amount) => format!("gains {amount} negative levels"),
        Revive(amount) => format!("regains {amount} hp, and may live again"),
        Raise(amount) => format!("lives again, with {amount} hp"),
        Begin { form, lasts, points } => {
            let figures = [
                points.as_ref().map(|it| format!("with {it} points")),
                lasts.as_ref().map(|it| format!("for {it}")),
            ];
            [form.as_ref().map_or("is under it".into(), Slug::spoken)]
                .into_iter()
                .chain(figures.into_iter().flatten())
                .join(" ")
        }
        Break(most, tags) if tags.is_empty() => format!("dispels up to {most}"),
        Break(most, tags) => format!("dispels up to {most} of {}", places(tags)),
        Damage(harm) => {
            format!("takes {}", harm.to_string().replace("weapon", "the weapon's maximum dice"))
        }
        Weaken(ability, amount) => format!("takes {amount} {ability:?} damage"),
        Bleed(amount) => format!("bleeds {amount}"),
        BleedMore(amount) => format!("bleeds {amount} more"),
        Die => "dies".into(),
        Banish => "leaves the fight".into(),
        Infect(name) => format!("has {name}"),
        Wound(Site::Limb | Site::Held, severity, kind) => {
            format!("a {severity} {kind} wound to a limb")
        }
        Wound(Site::Part(name) | Site::Spot(name), severity, kind) => {
            format!("a {severity} {kind} wound to the {}", name.spoken())
        }
        Drop => "drops what it holds".into(),
        Gain(name) => name.to_string(),
        For(span, name) => format!("{name} for {span}"),
        Several(count, span, name) => format!("{name} x ({count}), for {span}"),
        Under(span, all) => format!("{} for {span}", all.iter().map(lasting).join(", ")),
        Prolong(span, names) => format!("{span} more of {}", names.iter().join(", ")),
        Recall(pool, _) => format!("regains a spell, for points of its {}", pool.spoken()),
        Spend => "one is used up".into(),
        Heal(amount) => format!("regains {amount}"),
        Cure(usual, closing) => {
            let closing =
                Severity::VARIANTS.iter().zip(closing).map(|(severity, left)| {
                    match *left == Amount::default() {
                        true => format!("; or only closes a {severity} wound"),
                        false => format!("; or closes a {severity} wound and cures {left}"),
                    }
                });
            format!("cures {usual}{}", closing.format(""))
        }
        Temporary(amount, None) => format!("{amount} temporary hp"),
        Temporary(amount, Some(span)) => format!("{amount} temporary hp for {span}"),
        Restore(Loss::Fatigue, Some(_)) => "exhaustion becomes fatigue, or fatigue ends".into(),
        Restore(loss, amount) => {
            let amount = amount.as_ref().map_or("all".into(), ToString::to_string);
            format!("is rid of {amount} {}", Slug::new(loss.into()).spoken())
        }
        Staunch => "stops bleeding and stabilises".into(),
        Lift(names) => format!("ends {}", names.iter().format(", ")),
        Dispel(kind) => format!("is rid of each {kind} on a caster level check"),
        Mend(Mending::Knit(amount)) => format!("{amount} against a wound's blow"),
        Mend(Mending::KnitBone(Some(amount))) => format!("{amount} against a broken bone's blow"),
        Mend(Mending::KnitBone(None)) => "a broken bone closes".into(),
        Mend(Mending::Hasten) => "a wound heals in half the time".into(),
        Mend(Mending::Scarless) => "a wound will leave no scar".into(),
        Mend(Mending::FadeScars(amount)) => format!("scars cost less by {amount}"),
        Mend(Mending::Reattach) => "a lost part is back, with a moderate wound".into(),
        Mend(Mending::Regrow) => "every lost part grows back".into(),
        Cast(spell, level) => format!("{spell} at caster level {level}"),
        Defy(bonus, ..) => format!("a new save at +{bonus} to suppress such a caster's control"),
        Own(name) => format!("its own {}", name.spoken()),
        Mimic(share) => format!("the chosen spell, at {share}%"),
        Concentrate => "a concentration check to keep its spell".into(),
        StopConcentrating => "its spell ends, or begins to run out".into(),
        Foil => "it is only a normal hit".into(),
        Deflect => "the attack does nothing".into(),
        Tell(text) => text.clone(),
    }
}
