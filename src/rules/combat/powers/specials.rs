//! Using a special or an item: as an action, on a hit, or when something sets it off.

use std::rc::Rc;

use super::{Power, activate, apply, class_features, concentration, sides, spend_charges};
use crate::model::{
    Attack, Circumstance, Course, CreatureId, Duration, Fact, Instant, Lasting, Maintain, Moment,
    Ongoing, Remark, Sheet, Slug, Special, Test, Trigger, short_name,
};
use crate::rules::combat::effects::{self, Cause, Verdict};
use crate::rules::combat::{afflictions, agenda, attack, conditions, holds, readiness, supplies};
use crate::rules::engine::catalog::{self, AFFLICTIONS, Category, Definition};
use crate::rules::engine::{Hint, Ruling, Table, refuse};

/// Spends a use, and plays it on those named. With no `user`, each of them uses its own.
pub fn use_power(
    table: &mut Table,
    power: Power,
    targets: &[CreatureId],
    anyway: bool,
    cause: &Cause,
) -> Ruling {
    if !anyway {
        let patients = targets.iter().copied().chain(cause.other.filter(|_| targets.is_empty()));
        ensure_needs(table, power.rules, patients, cause)?;
    }
    let (limit, dosed, name) = (power.limit(), power.rules.dosed, power.name.clone());
    let targets = &*sides::pick(table, &power, targets, cause)?;
    let Some(user) = cause.other else {
        if let Some(&first) = targets.first().filter(|_| power.rules.taken.is_some()) {
            let level = class_features::level(table, &name, None, first)?;
            let damage = power.damage_at(level, None);
            let mut cause = cause.playing(Rc::new(power), None, level, 10 + level / 2);
            cause.origin.damage = damage;
            return activate(table, targets, &cause);
        }
        let power = Rc::new(power);
        return targets.iter().try_for_each(|&id| {
            limit.spend(table, id, anyway)?;
            supplies::spend(table, id, &name)?;
            activate(
                table,
                &[id],
                &cause.playing(power.clone(), None, 0, power.dc(&table.figures(id))),
            )
        });
    };
    if !anyway && power.rules.passive {
        return refuse(format!("{name} works by itself, and is nothing to use"));
    }
    if !anyway && !table.figures(user).can_use(power.rules, None) {
        return Hint::Add("anyway", "uses it all the same")
            .refuse(format!("{} has no {name} to use", table[user].name()));
    }
    if power.figures.entry() == "swallow-whole" {
        return holds::maintain(table, user, targets.first().copied(), Maintain::Swallow, None);
    }
    let holds = |&id: &CreatureId| table[user].status.holding.iter().any(|it| it.other == id);
    if power.rules.only == Some(Circumstance::Held) && !anyway && !targets.iter().any(holds) {
        return refuse(format!("{name} is for a creature that {} has hold of", table[user].name()));
    }
    let is_on_itself = targets.is_empty() && (power.rules.harmless || power.is_helpful_item());
    let mut targets = if is_on_itself { vec![user] } else { targets.to_vec() };
    // A group may take in the user, whom its own breath or aura spares.
    if targets.len() > 1 && !power.rules.harmless && table[user].sheet.special(&name).is_some() {
        targets.retain(|&id| id != user);
    }
    // One that describes an attack of its own name comes with that attack's hit.
    let sheet = table[user].sheet.clone();
    let is_namesake = |it: &&Attack| power.rides(it) && Slug::new(&it.name) == name;
    if let Some(own) = sheet.attacks.iter().find(is_namesake).filter(|_| !targets.is_empty()) {
        return targets.iter().try_for_each(|&id| attack::repeatedly(table, user, id, own));
    }
    (0..if dosed { targets.len() } else { 1 })
        .try_for_each(|_| limit.spend(table, user, anyway))?;
    if let Some((count, other)) = power.rules.draws.as_ref().filter(|_| limit.most.is_none())
        && let Some(pool) = sheet.special(other).map(|it| Power::of_special(it).limit())
    {
        (0..*count).try_for_each(|_| pool.spend(table, user, anyway))?;
    }
    let doses = if power.rules.area { 1 } else { targets.len() };
    (0..doses).try_for_each(|_| supplies::spend(table, user, &name))?;
    if !power.figures.aura && power.figures.when.is_none() && !power.is_helpful_item() {
        readiness::note_action(table, user);
        // What harms takes its standard action. What helps is often only a swift one.
        if !power.rules.harmless {
            concentration::stop(table, user);
        }
    }
    agenda::note(table, user, &name);
    // Turning it on somebody in its own turn is besides the one that each meets in theirs.
    if power.figures.is_gaze() && table.encounter.active() != Some(user) {
        targets.iter().for_each(|&id| agenda::note(table, id, &agenda::meeting(&name, user)));
    }
    if power.rules.taken.is_some() && table[user].sheet.special(&name).is_none() {
        class_features::level(table, &name, Some(user), user)?;
    }
    let has_foe = targets.iter().any(|&id| table[id].status.side != table[user].status.side);
    if let Some(dc) = power.rules.dc.as_ref().filter(|_| has_foe && power.figures.dc.is_none()) {
        table.aiming((&name, None), |table| class_features::need_scores(table, user, dc))?;
    }
    let cause = power.cause(&table.figures(user), cause);
    activate(table, &targets, &cause)?;
    concentration::begin(table, user, cause.rules().level, &cause)
}

/// Refuses an entry for the first of these creatures that lacks what it needs.
pub(super) fn ensure_needs(
    table: &Table,
    rules: &Definition,
    creatures: impl IntoIterator<Item = CreatureId>,
    cause: &Cause,
) -> Ruling {
    let Some((needed, why)) = &rules.needs else { return Ok(()) };
    match creatures.into_iter().find(|&id| !effects::holds(table, id, needed, cause)) {
        Some(id) => Hint::Add("anyway", "uses it all the same")
            .refuse(format!("{} {why}", table[id].name())),
        None => Ok(()),
    }
}

/// Whether `use` can do something with this condition: a web that lingers, a fire to put out.
pub fn ongoing_action(ongoing: &Ongoing) -> bool {
    catalog::ongoing(&ongoing.name).is_some_and(|(_, it)| {
        if ongoing.origin().lingers { it.lingers } else { !it.lingers && !it.again.is_empty() }
    })
}

/// Uses the creature's condition at `index` on those named, or on itself, in a new form if the GM
/// has chosen one.
pub fn use_ongoing(
    table: &mut Table,
    id: CreatureId,
    index: usize,
    targets: &[CreatureId],
    choice: Option<Slug>,
    anyway: bool,
) -> Ruling {
    let ongoing = table[id].status.ongoing[index].clone();
    agenda::note(table, id, &ongoing.name);
    let mut cause = Cause { other: Some(id), lenient: true, ..Cause::default() }
        .under(&table.encounter, &ongoing);
    cause.origin.choice = choice.or(cause.origin.choice);
    let again = catalog::ongoing(&ongoing.name).map_or(&[][..], |it| &it.1.again);
    if !ongoing.origin().lingers {
        cause.posthumous = again.iter().any(Instant::raises);
        let own = [id];
        return if targets.is_empty() { &own } else { targets }.iter().try_for_each(|&target| {
            table.log_between(
                Some(id),
                target,
                Fact::Used { name: ongoing.name.clone(), secret: ongoing.secret },
            );
            effects::happen(table, target, again, &cause).map(drop)
        });
    }
    if targets.is_empty() {
        return refuse(format!("name those whom the {} falls on", ongoing.name.spoken()));
    }
    use_lingering(table, id, targets, cause, anyway)
}

/// A later use of the spell of `cause`, which lingers with its caster.
pub(super) fn use_lingering(
    table: &mut Table,
    id: CreatureId,
    targets: &[CreatureId],
    mut cause: Cause,
    anyway: bool,
) -> Ruling {
    if let Some(power) = &cause.power {
        power.limit().spend(table, id, anyway)?;
        if !power.rules.touches {
            spend_charges(table, id, power, targets.len());
        }
    }
    // The tags of a spell that helps its caster are not those of the breath or the stone it gives.
    if cause.rules().harmless {
        cause.tags.clear();
    }
    // Its end marks this as a later use, even of a spell that has none.
    cause
        .until
        .get_or_insert(Moment { clock: table.encounter.clock + Duration::LONGEST, place: None });
    activate(table, targets, &cause)
}

/// A special that happens by itself. With nobody to fall on, it is put to the GM.
pub fn set_off(table: &mut Table, id: CreatureId, special: &Special, cause: &Cause) -> Ruling {
    let power = Power::of_special(special);
    let Some(other) = cause.other.filter(|_| special.when != Some(Trigger::Felled)) else {
        table.remark(id, Remark::Due(special.name.clone()));
        agenda::owe(table, id, &special.name);
        return Ok(());
    };
    let limit = power.limit();
    if !limit.is_ready(&table[id].status) || table[other].status.dead {
        return Ok(());
    }
    limit.spend(table, id, false)?;
    let cause = power.own_cause(&table.figures(id));
    apply(table, other, &cause)
}

/// The powers that a hit with this attack carries, in their printed order, each with its words
/// on the attack's line. A rider that names none comes with `None`.
pub fn riders<'a>(sheet: &Sheet, attack: &'a Attack) -> Vec<(&'a str, Option<Power>)> {
    let named = attack.riders.iter().map(|text| {
        let name = Slug::new(text);
        // Of two poisons, `plus poison` on a sting means the sting's own.
        let particular = sheet.specials.iter().find(|it| {
            it.course.as_ref().is_some_and(|it| name == *<&str>::from(it.kind))
                && it.name != name
                && it.rides.iter().any(|word| catalog::is_called(attack, word))
        });
        let called = || sheet.specials.iter().find(|it| it.called.as_ref() == Some(&name));
        let usual = || {
            Category::Ability
                .get(&name)
                .filter(|it| it.1.optional || it.1.condition.is_some() || sheet.has(&name))
        };
        (
            &**text,
            particular
                .or_else(|| sheet.special(&name))
                .or_else(called)
                .map(Power::of_special)
                .or_else(|| usual().map(Power::of)),
        )
    });
    let mut all = named.collect::<Vec<_>>();
    let has_rides = |name: &str| catalog::feature(name).filter(|it| !it.1.rides.is_empty());
    let specials = sheet.specials.iter();
    let specials = specials.filter(|it| !it.rides.is_empty() || has_rides(it.entry()).is_some());
    // Every swarm has distraction, whether or not its block says so.
    let innate = sheet.subtypes.iter().filter(|it| *it == "swarm").map(|_| "distraction");
    let features = sheet.features.iter().map(|it| &**it).chain(innate);
    let features = features.filter(|it| sheet.special(it).is_none()).filter_map(has_rides);
    for power in specials.map(Power::of_special).chain(features.map(Power::of)) {
        let is_listed =
            all.iter().any(|(_, it)| it.as_ref().is_some_and(|it| it.name == power.name));
        // Snatch is a grab, and one hit starts one grapple.
        let repeats = power.name == *"snatch" && attack.riders.iter().any(|it| it == "grab");
        if !is_listed && !repeats && power.rides(attack) {
            all.push(("", Some(power)));
        }
    }
    // These wait for a moment of their own, such as a critical.
    let waits = |it: Trigger| it.is_attackers() || matches!(it, Trigger::Grapples | Trigger::Pins);
    all.retain(|(_, power)| !power.as_ref().and_then(|it| it.figures.when).is_some_and(waits));
    all
}

/// Plays the specials that follow the damage of the one in `cause`. One that is itself carried by
/// a special carries none, so that there is an end to it.
pub fn carry_on(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling {
    let user = cause.origin.from.filter(|&it| it != id).and_then(|it| table.encounter.creature(it));
    let (Some(carrier), Some(user)) = (&cause.power, user) else { return Ok(()) };
    let (user, sheet) = (user.id, user.sheet.clone());
    if carrier.is_spell || carrier.figures.rides.iter().any(|it| sheet.special(it).is_some()) {
        return Ok(());
    }
    for special in sheet.specials.iter().filter(|it| it.rides.contains(&carrier.name)) {
        set_off(table, user, special, &Cause { other: Some(id), ..Cause::default() })?;
    }
    Ok(())
}

/// What a special's figures do to one creature, but for its affliction and its attacks.
pub fn printed_effects(special: &Special) -> Vec<Instant> {
    let damage = special.damage.iter().cloned().map(Instant::Damage);
    let sapped = special.abilities.iter().map(|(&ability, dice)| match special.drains {
        true => Instant::Drain(ability, dice.clone().into()),
        false => Instant::Weaken(ability, dice.clone().into()),
    });
    let condition = special.condition.clone().map(|name| match &special.lasts {
        Some(span) => Instant::For(span.clone(), name),
        None => Instant::Gain(name),
    });
    let (half, negated) = if special.negates {
        (Vec::new(), damage.collect())
    } else {
        (damage.collect(), Vec::new())
    };
    let fail = negated
        .into_iter()
        .chain(sapped)
        .chain(condition)
        .chain(special.effects.iter().cloned())
        .collect();
    let pass = special.saved.clone();
    match (special.save, &special.repeats) {
        (Some(save), Some(span)) => {
            let (test, dc) = (Some(Test::Save(save)), special.dc.map(Into::into));
            let check = Instant::Check { test, dc, roll: None, half, pass, fail };
            vec![Instant::Under(
                span.clone(),
                vec![Lasting::When(Trigger::TurnBegins, vec![check])],
            )]
        }
        (Some(_), None) => {
            vec![Instant::Check { test: None, dc: None, roll: None, half, pass, fail }]
        }
        (None, _) => [half, fail].concat(),
    }
}

/// The affliction that a special carries: its own, or the one that it names. Poisonous blood
/// that has neither is its owner's poison.
pub fn course_of(table: &Table, power: &Power, user: Option<CreatureId>) -> Option<Course> {
    let (special, user) = (&power.figures, user.map(|it| table.figures(it)));
    if let Some(course) = special.course.clone() {
        let shift = user.map_or(0, |it| power.dc_shift(&it));
        return Some(Course { dc: course.dc + shift, ..course });
    }
    let venom = || user.as_ref()?.creature.sheet.special("poison")?.course.as_ref();
    let named = special.called.as_ref().and_then(|it| AFFLICTIONS.get(it));
    let course = named.or_else(|| venom().filter(|_| special.entry() == "poisonous-blood"))?;
    Some(Course { dc: special.dc.unwrap_or(course.dc), ..course.clone() })
}

/// Plays [`Instant::Printed`].
pub fn printed(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling<Verdict> {
    let Some(power) = &cause.power else { return Ok(Verdict::Stands) };
    let (special, mut cause) = (&power.figures, cause.clone());
    if let Some((attack, user)) = special.attack.as_ref().zip(cause.other) {
        attack::repeatedly(table, user, id, attack)?;
    }
    if let Some(condition) = &special.condition {
        let is_all =
            special.damage.is_empty() && special.abilities.is_empty() && special.effects.is_empty();
        if let Some(to) = conditions::immunity(table, id, condition).filter(|_| is_all) {
            table.log(id, Fact::Immune { to });
            return Ok(Verdict::Stands);
        }
        cause.tags.extend(catalog::ongoing(condition).into_iter().flat_map(|it| it.1.tags.clone()));
    }
    effects::happen(table, id, &printed_effects(special), &cause)?;
    let user = cause.origin.from.filter(|&it| table.encounter.creature(it).is_some());
    if let Some(course) = course_of(table, power, user).filter(|_| !table[id].status.dead) {
        // Every copy of a creature has the same venom.
        let owner = cause
            .other
            .map_or("", |it| table[it].name().trim_end_matches(|c: char| c.is_ascii_digit()));
        let name = special.called.clone().unwrap_or_else(|| {
            Slug::new(&format!("{} {}", short_name(owner.trim_end()), special.name))
        });
        afflictions::expose(table, id, &name, course)?;
    }
    carry_on(table, id, &cause)?;
    Ok(Verdict::Stands)
}
