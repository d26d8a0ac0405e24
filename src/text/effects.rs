//! Effects in words, for the reference and the log.

use itertools::Itertools;
use strum::VariantArray;

use super::names::test_name;
use super::summary::skill_name;
use crate::model::{
    Amount, Circumstance, Flag, Gauge, Instant, Lasting, Loss, Measure, Mending, Pace, Rating,
    Severity, Site, Slug, Stat, Trigger,
};

/// Any lasting effect, in a phrase.
pub fn lasting(effect: &Lasting) -> String {
    let stats = |stats: &[Stat]| stats.iter().map(|&stat| stat_name(stat)).join(", ");
    let signed = |by: &Amount| match by.fixed() {
        Some(dice) => format!("{:+}", dice.bonus()),
        None => by_level(by).unwrap_or_else(|| format!("({by})")),
    };
    match effect {
        Lasting::Modify(by, to) if *to == [Stat::Reduction] => format!("DR {by}/-"),
        Lasting::Modify(by, to) => format!("{} {}", signed(by), stats(to)),
        Lasting::Bonus(kind, by, to) => format!("{} {kind} to {}", signed(by), stats(to)),
        Lasting::Has(flag) => flag_name(*flag).into(),
        Lasting::Rated(Rating::Concealment | Rating::Obscured, chance) => {
            format!("{chance}% of attacks on it miss")
        }
        Lasting::Rated(Rating::MissChance, chance) => format!("{chance}% of its attacks miss"),
        Lasting::Rated(Rating::FastHealing, points) => format!("fast healing {points}"),
        Lasting::Rated(Rating::ThreatTimes, times) => format!("{times} times the threat range"),
        Lasting::Rated(Rating::Suit, by) => format!("{} armour", signed(by)),
        Lasting::Rated(Rating::SpellResistance, sr) => format!("SR {sr}"),
        Lasting::Rated(Rating::Globe, level) => format!("spells below level {level} do nothing"),
        Lasting::Rated(Rating::SpellFailure, chance) if *chance == 100.into() => {
            "no verbal spells".into()
        }
        Lasting::Rated(Rating::SpellFailure, chance) => {
            format!("verbal spells fail {chance}% of the time")
        }
        Lasting::Rated(Rating::ExtraAttacks, count) => format!("{count} more in a full attack"),
        Lasting::Rated(Rating::TopSpeed, feet) => format!("at most {feet} ft. on foot"),
        Lasting::Rated(Rating::WeaponSize, steps) => format!("damage as if {steps} sizes larger"),
        Lasting::Rated(Rating::SpellsMiss, chance) => {
            format!("{chance}% of spells aimed at it fail")
        }
        Lasting::Rated(Rating::ExtraDice, times) => format!("{times} more of the weapon's dice"),
        Lasting::Rated(Rating::ExtraDamage, times) => format!("{times} more of its whole damage"),
        Lasting::Rated(Rating::Enhancement, by) => format!("{} enhancement against DR", signed(by)),
        Lasting::Rated(Rating::Cleaves, foes) => format!("hits carry on to up to {foes} more"),
        Lasting::Rated(Rating::Escape, dc) => format!("escape DC {dc}"),
        Lasting::Rated(Rating::Fortification, chance) => {
            format!("{chance}% of criticals and sneak attacks fail")
        }
        Lasting::Rated(Rating::Hardness, points) => format!("hardness {points}"),
        Lasting::Rated(Rating::Endures, hp) => format!("stays up down to -{hp} hp"),
        Lasting::Rated(Rating::GestureFailure, chance) if *chance == 100.into() => {
            "no spells with gestures".into()
        }
        Lasting::Rated(Rating::GestureFailure, chance) => {
            format!("spells with gestures fail {chance}% of the time")
        }
        Lasting::Rated(Rating::Incurable, dc) => {
            format!("a cure needs a DC {dc} caster level check")
        }
        Lasting::Rated(Rating::Distraction, dc) => format!("concentration DC {dc} to cast"),
        Lasting::Rated(Rating::Pierces, foes) => {
            format!("a shot that fells goes on to up to {foes} more")
        }
        Lasting::Unhealed(ability, points) => format!("{points} {ability:?} damage does not heal"),
        Lasting::Slow(Pace::Swim, kept, of) => format!("{kept}/{of} swim speed"),
        Lasting::Resist(to, amount) => format!("resist {to} {amount}"),
        Lasting::Reduce(amount, unless) if unless.is_empty() => format!("DR {amount}/-"),
        Lasting::Reduce(amount, unless) => format!("DR {amount}/{}", unless.iter().format(" or ")),
        Lasting::Grow(steps) => format!("{steps:+} size"),
        Lasting::Moves(how, feet) => format!("{how} {feet} ft."),
        Lasting::Natural(line) => format!("attacks with {}", line.replace(" +0", "")),
        Lasting::Extra(harm) => format!("attacks add {harm}"),
        Lasting::Counts(all) => format!("attacks count as {}", places(all)),
        Lasting::Score(ability, 0, _) => format!("{ability:?} 0"),
        Lasting::Score(ability, 1, 100..) => format!("{ability:?} 1"),
        Lasting::Score(ability, kept, of) => format!("{kept}/{of} {ability:?}"),
        Lasting::Slow(Pace::Flight, 0, _) => "cannot fly".into(),
        Lasting::Slow(_, 0, _) => "cannot move".into(),
        Lasting::Slow(Pace::Flight, kept, of) => format!("{kept}/{of} fly speed"),
        Lasting::Slow(_, kept, of) => format!("{kept}/{of} speed"),
        Lasting::Immune(to) => format!("immune to {}", to.iter().join(", ")),
        Lasting::Quell(all) => format!("suppresses earlier {}", places(all)),
        Lasting::Suppress(all) => format!("suppresses {}", places(all)),
        Lasting::Vulnerable(to) => format!("vulnerable to {to}"),
        Lasting::Bleed(dice) => format!("bleeds {dice}"),
        Lasting::As(condition) => condition.to_string(),
        Lasting::Remind(text) => text.clone(),
        Lasting::When(Trigger::Inflicted, effects) => instants(effects),
        Lasting::When(trigger, effects) => after(moment(*trigger), effects),
        Lasting::If(when, effects) => format!("if {}: {}", circumstance(when), lastings(effects)),
        Lasting::Brittle(blunt, edged) => format!(
            "{blunt} bludgeoning or {edged} slashing in one blow breaks a bone, or worsens its wound a step"
        ),
        Lasting::Critical(threat, times) => format!("threatens from {threat}, for x{times}"),
        Lasting::Deals(damage_type) => format!("deals {damage_type} damage"),
        Lasting::Covers(by, at) => {
            format!("{by:+} armour against called shots at the {}", places(at))
        }
        Lasting::Screens(by, at) => {
            format!("a further {} to called shots at the {}", -by, places(at))
        }
    }
}

/// `+4 (+6 at level 11, +8 at 20)`, for a number that goes by level alone and takes few steps.
fn by_level(amount: &Amount) -> Option<String> {
    let at = |level| {
        let figure = |it: Measure| if it.gauge == Gauge::Level { Ok(level) } else { Err(()) };
        let dice = amount.dice(figure, |_| None).ok().filter(|it| it.count() == 0)?;
        Some((level, dice.bonus()))
    };
    let all = (1..=20).map(at).collect::<Option<Vec<_>>>()?;
    let steps = all.into_iter().dedup_by(|a, b| a.1 == b.1).collect_vec();
    let is_plain = amount.times.is_none() && amount.ceiling.is_none() && steps.len() <= 5;
    let ([(_, first), (level, second)], later) = steps.split_first_chunk().filter(|_| is_plain)?;
    let later = later.iter().map(|(level, by)| format!(", {by:+} at {level}")).join("");
    Some(format!("{first:+} ({second:+} at level {level}{later})"))
}

/// A lasting effect that changes a figure, as one that waits for a moment does not.
pub fn standing(effect: &Lasting) -> Option<String> {
    (!matches!(effect, Lasting::When(..) | Lasting::If(..))).then(|| lasting(effect))
}

pub fn lastings(effects: &[Lasting]) -> String {
    effects.iter().map(lasting).join(", ")
}

pub fn instants(effects: &[Instant]) -> String {
    effects.iter().map(instant).join(", ")
}

fn after(lead: &str, effects: &[Instant]) -> String {
    format!("{lead}: {}", instants(effects))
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
        Foil => "it is only a normal hit".into(),
        Deflect => "the attack does nothing".into(),
        Tell(text) => text.clone(),
    }
}

fn places(names: &[Slug]) -> String {
    names.iter().map(Slug::spoken).join(", ")
}

fn flag_name(flag: Flag) -> &'static str {
    match flag {
        Flag::NoDex => "no Dex to AC",
        Flag::Useless => "useless",
        Flag::Unhindered => "no penalties from wounds, except for lost parts",
        Flag::NoRegeneration => "no regeneration",
        Flag::RapidHealing => "rest heals twice as much",
        Flag::AlwaysWounds => "every critical wounds",
        Flag::Subdues => "deals nonlethal damage",
        Flag::Lethal => "deals lethal damage",
        Flag::PassesArmor => "ignores armour and shields",
        Flag::Seeking => "ignores miss chances",
        Flag::TwoArrows => "a hit lands two arrows",
        Flag::Gulps => "swallows what it grabs",
        Flag::Breathless => "holds its breath",
        Flag::Focus => "the lower DC to aim a called shot",
        Flag::IgnoresArmor => "ignores worn armour",
        Flag::CannotAct => "takes no actions",
        Flag::NoCharge => "cannot charge",
        Flag::TrueAim => "its attacks ignore concealment",
        Flag::SharesWounds => "the caster takes half of its damage",
        Flag::Disenchanted => "its gear has no magic",
        Flag::Dispelled => "a constant spell does nothing",
        Flag::Lucky => "rolls each d20 twice, and takes the better",
        Flag::Unlucky => "rolls each d20 twice, and takes the worse",
        Flag::Evades => "no damage on a Reflex save for half",
        Flag::TurnsSpells => "spells that are aimed at it fall on their caster",
        Flag::DelaysPoison => "poison waits until it ends",
        Flag::SeesInvisible => "sees the invisible",
        Flag::TrueSight => "sees through illusions",
        Flag::Outlined => "no concealment or invisibility",
        Flag::Images => "attacks may strike an image",
        Flag::NoNaturalArmor => "no natural armour",
        Flag::NoShield => "no bonus from a held shield",
        Flag::NoArmor => "no bonus from worn armour",
        Flag::Polymorphed => "in another shape",
        Flag::PlainCriticals => "a critical is only a normal hit",
        Flag::SureCriticals => "every threat is a critical",
        Flag::Undrained => "no penalties from negative levels",
        Flag::HalfDamage => "takes half damage",
        Flag::Bound => "escapes by Strength or Escape Artist",
        Flag::Patchy => "partial armour",
        Flag::Numb => "no penalties from mild wounds",
        Flag::Sighted => "sees as with both eyes",
        Flag::Unusable => "the attack cannot be made",
        Flag::Latches => "attaches itself to one limb",
        Flag::Exposed => "no immunity to magic",
        Flag::Practised => "the maneuver provokes nothing",
        Flag::DexDamage => "Dex on damage in place of Str",
        Flag::StrongOffHand => "all of its Str in an off hand",
        Flag::StrongTwoHanded => "twice its Str in two hands",
        Flag::ChaAttack => "Cha on the attack roll in place of Str",
        Flag::Light => "the weapon counts as light",
        Flag::Penetrates => "a critical goes on to one more foe",
        Flag::Twinned => "shares its next magical healing",
        Flag::PassesCriticals => "may pass a critical on",
        Flag::Scapegoat => "Will save or take the wearer's criticals",
    }
}

pub(super) fn moment(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::Attacks => "when it attacks",
        Trigger::HasAttacked => "once it has attacked",
        Trigger::HasSwung => "after an attack roll",
        Trigger::Tested => "after a save or a skill check",
        Trigger::Struck => "when hit in melee",
        Trigger::Grapples => "on a grapple check that it makes",
        Trigger::Holds => "as its turn ends with a creature held",
        Trigger::Digests => "each turn of a creature inside it",
        Trigger::TurnEnds => "as each turn ends",
        Trigger::Cured => "when a cure is cast on it",
        Trigger::Ends => "when it ends",
        Trigger::Misfires => "on a natural 1",
        Trigger::Confirms | Trigger::Crits => "on a critical",
        Trigger::Hits => "on a hit that does damage",
        Trigger::HitsWithAll => "when two of them hit",
        Trigger::Lands => "when its attack would hit",
        Trigger::HitsWithBoth => "when both hands hit",
        Trigger::Hurt => "when it loses hit points",
        Trigger::CritsOnTwenty => "on a confirmed natural 20",
        Trigger::Sneaks => "on a sneak attack",
        Trigger::Fells => "on dropping the target",
        Trigger::Parries => "when a melee weapon misses it",
        Trigger::Bespelled => "when a spell is aimed at it",
        Trigger::Targeted => "when an attack would hit it",
        Trigger::Threatened => "against a critical",
        Trigger::Crushed => "against a bludgeoning critical",
        Trigger::Sneaked => "against a sneak attack",
        Trigger::Damaged => "when it is struck",
        Trigger::Cut => "on piercing or slashing damage",
        Trigger::Touched => "when hit unarmed or by a natural weapon",
        Trigger::Critted => "after taking a critical",
        Trigger::Felled => "when it drops below 0 hp",
        Trigger::TurnBegins => "each turn",
        Trigger::Wounded => "after taking a wound",
        Trigger::Inflicted => "at once",
        Trigger::Seized => "when it is grappled",
        Trigger::SpellReaches => "when a spell reaches it",
        Trigger::Clings => "as its turn begins with a creature held",
        Trigger::Outlasts => "as the turn ends of a creature that it holds",
        Trigger::Pins => "each round of a pin",
        Trigger::Saved => "after a save",
    }
}

/// What is so of a creature of which `needs` is not, where a few words can say it.
pub fn shortfall(needs: &Circumstance) -> Option<String> {
    use Circumstance::*;
    match needs {
        Living | Conscious | Held | Is(_) => Some(format!("not {}", circumstance(needs))),
        Not(inner) if matches!(**inner, Is(_)) => Some(circumstance(inner)),
        Smaller(_) | SizeAtMost(_) => Some("too large".into()),
        AtMost(..) if circumstance(needs).starts_with("hit-dice") => {
            Some("too many Hit Dice".into())
        }
        _ => None,
    }
}

pub fn circumstance(when: &Circumstance) -> String {
    use Circumstance::*;
    match when {
        All(all) => all.iter().map(circumstance).join(" and "),
        Any(all) => all.iter().map(circumstance).join(" or "),
        Is(what) | Chosen(what) => what.spoken(),
        Has(flag) => flag_name(*flag).into(),
        AtMost(one, other) => format!("{one} is at most {other}"),
        Smaller(0) => "no larger".into(),
        Smaller(steps @ ..0) => format!("at most {} size larger", steps.unsigned_abs()),
        Smaller(steps) => format!("{steps} size smaller"),
        Not(inner) => format!("not {}", circumstance(inner)),
        Other(inner) => format!("the other is {}", circumstance(inner)),
        With(attack) => format!("using its {}", attack.spoken()),
        Against(tag) => format!("against {}", tag.spoken()),
        MadeBy(margin) => format!("made by {margin}"),
        HasPart(kind) => format!("one with a {kind}"),
        Immune(to) => format!("immune to {to}"),
        Armor(least) => format!("in armour of {least:+} or more"),
        SizeAtMost(size) => format!("{size} or smaller"),
        Imbued => "using that attack".into(),
        Touching => "it is a touch attack".into(),
        ScoreAtMost(ability, most) => format!("{ability:?} {most} or less"),
        Kindred => "of the other's type".into(),
        Dealt(least) => format!("that was {least} or more"),
        Fighting => "in a fight".into(),
        Alone => "the only target".into(),
        Itself => "it is the caster".into(),
        Alike(what) => format!("as {} as the other", what.spoken()),
        Outranked => "it has fewer Hit Dice".into(),
        Spent(ability) => format!("it has no {ability:?} left"),
        Bane => "against the foe in its name".into(),
        Flies => "it can fly".into(),
        Wielding => "with a weapon".into(),
        On(kind) => format!("it is on its {kind}"),
        Fitted(kind) => format!("it has a prosthetic {kind}"),
        Since(what, span) => format!("within {span} of {}", what.spoken()),
        Guarded(kind) => format!("it has a {kind} bonus"),
        Light => "with a light weapon".into(),
        Best(ability) => format!("{ability:?} is its best score"),
        Botched => "that was a natural 1".into(),
        Solid => "it is physical".into(),
        Wounds => "the rules have wounds".into(),
        MovesByTail => "it moves by its tail".into(),
        Always | Secondary | Critical | Friend | Held | Conscious | Living | Bleeding | Armed
        | Unarmored | Shooting => format!("{when:?}").to_lowercase(),
    }
}

fn stat_name(stat: Stat) -> String {
    match stat {
        Stat::Ac => "AC".into(),
        Stat::AcVsMelee => "AC against melee".into(),
        Stat::AcVsRanged => "AC against ranged".into(),
        Stat::DexToAc => "Dex bonus to AC".into(),
        Stat::Attack => "attacks".into(),
        Stat::MeleeAttack => "melee attacks".into(),
        Stat::RangedAttack => "ranged attacks".into(),
        Stat::PartAttack => "attacks with it".into(),
        Stat::Might => "damage, by the grip".into(),
        Stat::Shots => "shots in a full attack".into(),
        Stat::Confirm => "rolls to confirm".into(),
        Stat::Threat => "threat range".into(),
        Stat::Multiplier => "critical multiplier".into(),
        Stat::Margin => "a critical's margin".into(),
        Stat::Severity => "severity of wounds dealt".into(),
        Stat::SeverityTaken => "severity of wounds taken".into(),
        Stat::Cmb | Stat::Cmd => stat.to_string().to_uppercase(),
        Stat::VsPoison => "saves against poison".into(),
        Stat::VsDisease => "saves against disease".into(),
        Stat::Treatment => "Heal checks made on it".into(),
        Stat::BoneSetting => "checks to treat a fracture".into(),
        Stat::Cures => "hit points from its cure spells".into(),
        Stat::CareLevels => "factor levels off its DCs for the wounded".into(),
        Stat::Expedite => "times its Wis modifier in days off a wound that it treats".into(),
        Stat::Penetration => "checks against SR".into(),
        Stat::Armor => "worn armour".into(),
        Stat::Shield => "its shield".into(),
        Stat::NaturalArmor => "natural armour".into(),
        Stat::LandSpeed => "land speed".into(),
        Stat::CasterLevel => "caster level".into(),
        Stat::Init => "initiative".into(),
        Stat::MaxHp => "hit points".into(),
        Stat::Rest => "percent of the hit points from rest".into(),
        Stat::Maneuverability => "manoeuvrability".into(),
        Stat::Dcs => "the DCs of its specials".into(),
        Stat::Fortified => "its armour's save against losing a limb".into(),
        Stat::Damage
        | Stat::Saves
        | Stat::Skills
        | Stat::AbilityChecks
        | Stat::Speed
        | Stat::CalledShots => stat.to_string().replace('-', " "),
        _ => stat.skill().map_or_else(|| format!("{stat:?}"), skill_name),
    }
}
