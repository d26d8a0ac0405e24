//! Casting a spell: spending it, finding its level and its DC, and keeping one's mind on it.

use std::rc::Rc;

use itertools::Itertools;

use super::distractions::concentrates;
use super::spell_lists::{self, Way};
use super::{
    Power, activate, charges, class_features, components, concentration, resistance, use_power,
};
use crate::dice::Dice;
use crate::model::{
    Ability, CreatureId, Decision, Fact, Figure, Flag, Instant, ItemForm, Label, Metamagic,
    Obstacle, Origin, Remark, Save, Sheet, Slug, Stat,
};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::{readiness, summons, unknowns};
use crate::rules::engine::catalog::{self, Category};
use crate::rules::engine::{Hint, Ruling, Table, classes};
use crate::rules::figures::Figures;

/// What the GM has said of one casting. The caster is the other creature of its cause.
#[derive(Clone, Default)]
pub struct Declared {
    pub name: Slug,
    pub targets: Vec<CreatureId>,
    pub cl: Option<i32>,
    pub dc: Option<i32>,
    pub defensively: bool,
    /// It is a touch that has missed and is tried again, which is no new casting.
    pub held: bool,
    /// Whether its touch is delivered by a weapon, if the GM has said.
    pub spellstrike: Option<bool>,
    /// It is cast in the same round as a full attack, at a cost to both.
    pub spell_combat: bool,
    /// The damage that the caster took while casting.
    pub hurt: Option<i32>,
    pub anyway: bool,
    /// The creature that it calls, and how many of them if the GM has said.
    pub summons: Option<(Sheet, Option<Dice>)>,
    /// It comes from an item, and takes nothing of the caster's own.
    pub item: Option<ItemForm>,
}

/// How many of the spells that a creature has cast from no list are remembered.
const HABITS: usize = 20;

const SPELL_COMBAT: &str = "spell-combat";

pub fn cast(table: &mut Table, declared: &Declared, cause: &Cause) -> Ruling {
    let (spell, caster) = (Power::spell(&declared.name), cause.other);
    let mage = caster.filter(|_| declared.item.is_none());
    if let Some(id) = caster.filter(|_| !declared.anyway) {
        ensure_sight(table, id, declared, &spell)?;
        if spell.rules.summons && table[id].status.summoned.is_some() {
            return Hint::Add("anyway", "casts it all the same")
                .refuse(format!("{} was summoned, and cannot summon others", table[id].name()));
        }
    }
    let sheet = mage.map(|id| table[id].sheet.clone());
    let ways = sheet.as_ref().map_or(Vec::new(), |it| spell_lists::ways(it, &declared.name));
    let way = caster.and_then(|id| spell_lists::next(&ways, &table[id].status));
    if let Some(id) = mage.filter(|_| !declared.anyway) {
        components::ensure_free(table, id, way, &spell)?;
    }
    if declared.held {
        return charges::try_again(table, declared, cause);
    }
    // What a block counts among its specials, such as an arcane pool, is spent there.
    let special = sheet.as_ref().and_then(|it| it.special(&spell.name)).map(Power::of_special);
    if let Some(special) = special.filter(|it| {
        way.is_none()
            && it.as_spell.is_some()
            && declared.cl.is_none()
            && declared.dc.is_none()
            && (it.figures.daily.is_some() || it.rules.draws.is_some())
    }) {
        return use_power(table, special, &declared.targets, declared.anyway, cause);
    }
    // Drinking a potion is no casting, and nor is a supernatural power or a feat of arms.
    let is_drunk = declared.item.is_some_and(|it| !matches!(it, ItemForm::Scroll | ItemForm::Wand));
    let thinker = caster.filter(|_| !is_drunk && spell.takes_thought());
    if let Some(id) = thinker {
        charges::lose(table, id);
        concentration::stop(table, id);
    }
    if let Some(id) =
        caster.filter(|&it| declared.spell_combat && !table.figures(it).is(SPELL_COMBAT))
    {
        begin_spell_combat(table, id)?;
    }
    if let Some((id, way)) = caster.zip(way) {
        if !declared.anyway && !way.limit.is_ready(&table[id].status) {
            return Hint::Add("anyway", "casts it all the same").refuse(format!(
                "{} has no {} left",
                table[id].name(),
                declared.name
            ));
        }
        way.limit.spend(table, id, true)?;
    }
    if let Some(id) = mage.filter(|_| way.is_none()) {
        let habits = &mut table.status(id).habits;
        let earlier = habits.iter().filter(|it| **it != declared.name).take(HABITS - 1);
        *habits = std::iter::once(&declared.name).chain(earlier).cloned().collect();
    }
    mage.inspect(|&id| readiness::note_action(table, id));
    let slot = way.and_then(|it| it.spell.level).map(i32::from);
    let unlisted = mage.filter(|_| way.is_none() && declared.dc.is_none());
    let by_class = unlisted.map(|id| unknowns::spell_level(table, id, &spell.name)).transpose()?;
    let level = by_class.flatten().unwrap_or(own_level(&spell, way));
    let level = table.encounter.rules.attack_roll().spell_level(&spell, level)?;
    let (cl, dc) = table.aiming((&declared.name, None), |table| {
        let cl = caster_level(table, declared, caster, way, &spell)?;
        Ok((cl, difficulty(table, declared, mage, way, (&spell, level, cl))?))
    })?;
    // A scroll is read aloud like any spell.
    if let Some(id) = caster.filter(|_| declared.item.is_none_or(|it| it == ItemForm::Scroll))
        && !(components::speaks(table, id, way, &spell)?
            && (thinker.is_none()
                || concentrates(table, id, declared, way, (slot.unwrap_or(level), cl))?)
            && components::gestures(table, id, way, &spell)?)
    {
        table.remark(id, Remark::SpellLost(declared.name.clone()));
        if let Some(left) = way.and_then(|_| spell_lists::left(&ways, &table[id].status)) {
            table.log(id, Fact::Spent { name: declared.name.clone(), left });
        }
        return Ok(());
    }
    let targets = match caster {
        Some(id) if declared.targets.is_empty() && spell.rules.harmless => vec![id],
        _ => declared.targets.clone(),
    };
    let is_known = Category::Spell.has(&spell.name);
    let note = way.map_or("", |it| &it.spell.note);
    let printed = catalog::form_in(spell.rules, note).cloned();
    let mut cause = Cause {
        lenient: way.is_some(),
        cast: Some(table.encounter.clock),
        ..cause.playing(Rc::new(spell.with_note(note)), caster, cl, dc)
    };
    cause.origin.choice = cause.origin.choice.or(printed);
    if !is_known && !targets.is_empty() && way.is_some_and(|it| it.spell.dc.is_some()) {
        cause.origin.save = ask_save(table, &declared.name)?;
    }
    resistance::forget(table, &cause);
    match (&declared.summons, charges::striker(table, declared, way, &cause)?) {
        (Some((sheet, count)), _) => {
            summons::by_spell(table, (sheet, count.as_ref()), &targets, note, &cause)?
        }
        (None, Some(id)) => charges::spellstrike(table, id, targets.first().copied(), &cause)?,
        (None, None) => activate(table, &targets, &cause)?,
    }
    if let Some(id) = thinker {
        concentration::begin(table, id, slot.unwrap_or(level), &cause)?;
    }
    if let Some(id) = caster.filter(|_| !is_known) {
        table.remark(
            id,
            Remark::UnknownSpell(declared.name.clone(), way.and_then(|it| it.spell.dc)),
        );
    }
    Ok(())
}

/// With only its usual penalty. A magus who wants more concentration casts it by itself first.
fn begin_spell_combat(table: &mut Table, id: CreatureId) -> Ruling {
    let power = Power::spell(SPELL_COMBAT);
    let origin = Origin { choice: power.rules.choices.first().cloned(), ..Origin::default() };
    let outer = Cause { other: Some(id), origin, ..Cause::default() };
    super::apply(table, id, &outer.playing(Rc::new(power), Some(id), 1, 0))
}

/// A block prints the DC of a spell that the rules do not know, and not its save.
fn ask_save(table: &mut Table, spell: &Slug) -> Ruling<Option<Save>> {
    let saves = [Save::Will, Save::Fort, Save::Ref];
    let choices = saves.iter().map(|it| format!("{it:?}")).chain(["none".into()]).collect();
    Ok(table.offer(Decision::Save(spell.clone()), choices)?.and_then(|it| saves.get(it).copied()))
}

/// A caster must see or touch whoever a spell picks out. An area, a ray and a touch need no eyes.
fn ensure_sight(table: &mut Table, id: CreatureId, declared: &Declared, spell: &Power) -> Ruling {
    let (caster, rules) = (table.figures(id), spell.rules);
    let is_foe = |it: &CreatureId| table[*it].status.side != table[id].status.side;
    // A shadow may copy an area as well as anything else.
    let needs_no_eyes =
        |it: &Instant| it.has(|it| matches!(it, Instant::Attack { .. } | Instant::Mimic(_)));
    let picks = Category::Spell.has(&spell.name)
        && !(rules.area || rules.harmless || rules.lingers)
        && !rules.used.iter().any(needs_no_eyes);
    if picks
        && caster.is("blinded")
        && !caster.is("blindsight")
        && declared.targets.iter().any(is_foe)
    {
        return Hint::Add("anyway", "casts it by touch").refuse(format!(
            "{} is blinded, and must see the target of {}",
            table[id].name(),
            declared.name.spoken()
        ));
    }
    let is_unseen = |it: &&CreatureId| picks && is_foe(it) && !sees(&caster, &table.figures(**it));
    let Some(&unseen) = declared.targets.iter().find(is_unseen) else { return Ok(()) };
    // A stat block's own spell is never refused because of its target, so the GM is only told.
    if spell_lists::ways(&table[id].sheet, &declared.name).is_empty() {
        return Hint::Add("anyway", "casts it by touch").refuse(format!(
            "{} is invisible, and {} must see the target of {}",
            table[unseen].name(),
            table[id].name(),
            declared.name.spoken()
        ));
    }
    let text = "is invisible, so the caster has to touch it".into();
    table.log(unseen, Fact::Reminder { source: spell.name.clone(), text });
    Ok(())
}

/// Whether no invisibility hides the target from the caster.
fn sees(caster: &Figures, target: &Figures) -> bool {
    !target.is("invisible")
        || target.has(Flag::Outlined)
        || caster.has(Flag::SeesInvisible)
        || caster.has(Flag::TrueSight)
        || caster.counts_as("blindsight")
}

/// The cause that casting this spell would have, with nothing spent and no check made.
pub(super) fn rehearse(
    table: &mut Table,
    caster: CreatureId,
    declared: &Declared,
) -> Ruling<Cause<'static>> {
    let (spell, sheet) = (Power::spell(&declared.name), table[caster].sheet.clone());
    let ways = spell_lists::ways(&sheet, &declared.name);
    let way = spell_lists::next(&ways, &table[caster].status);
    let cl = caster_level(table, declared, Some(caster), way, &spell)?;
    let dc = difficulty(table, declared, Some(caster), way, (&spell, own_level(&spell, way), cl))?;
    let outer = Cause { other: Some(caster), ..Cause::default() };
    let spell = spell.with_note(way.map_or("", |it| &it.spell.note));
    let mut cause = outer.playing(Rc::new(spell), Some(caster), cl, dc);
    cause.tags.push("spell".into());
    Ok(cause)
}

/// Metamagic takes a higher slot, and leaves the spell's own level as it was.
fn own_level(spell: &Power, way: Option<&Way>) -> i32 {
    let is_own = spell.metamagic.iter().all(|it| *it == Metamagic::Heightened);
    let printed = way.and_then(|it| it.spell.level.or_else(|| it.spell.noted_level()));
    printed.filter(|_| is_own).map_or(spell.rules.level, i32::from)
}

/// The spell's DC. A caster without the spell in its block is asked, if anyone may have to save.
fn difficulty(
    table: &mut Table,
    declared: &Declared,
    caster: Option<CreatureId>,
    way: Option<&Way>,
    (spell, level, cl): (&Power, i32, i32),
) -> Ruling<i32> {
    let (rules, least) = (spell.rules, spell.rules.least_dc());
    if let Some(own) = rules.dc.as_ref().and_then(|it| it.fixed()).filter(|_| rules.save.is_none())
    {
        return Ok(own.bonus() + caster.map_or(0, |it| summons::augmented_dc(&table[it].sheet)));
    }
    let formula = rules.dc.as_ref().filter(|_| catalog::is_class_power(&spell.name));
    let (None, Some(id)) = (declared.dc, caster) else {
        return Ok(declared.dc.unwrap_or(if formula.is_some() { 10 + cl / 2 } else { least }));
    };
    let resists =
        |&it: &CreatureId| !rules.harmless || table[it].status.side != table[id].status.side;
    // A sanctuary helps its bearer, and it is the attackers who save.
    let is_for_later = rules.lingers || (rules.harmless && !rules.effects.is_empty());
    let is_wanted = rules.save.is_some() && (is_for_later || declared.targets.iter().any(resists));
    if let Some(formula) = formula.filter(|_| way.is_none_or(|it| it.spell.dc.is_none())) {
        return class_features::dc(table, id, (&spell.name, formula), cl, is_wanted);
    }
    let usual = match way {
        Some(way) => way.dc(level).unwrap_or(least),
        // Metamagic that is added at the table leaves the DC that the block prints.
        None if let Some(dc) =
            spell_lists::ways(&table[id].sheet, &spell.name).iter().find_map(|it| it.dc(level)) =>
        {
            dc
        }
        None if is_wanted => {
            let mind = Ability::MENTAL.map(|it| table[id].sheet.modifier(it)).into_iter().max();
            let usual = least.max(10 + level + mind.unwrap_or(0));
            characters_dc(table, id, (&spell.name, level), usual)?
        }
        None => least,
    };
    Ok(usual + mind_shift(&table.figures(id), way))
}

/// What Spell Focus adds to the DC of this spell. The greater feat needs the lesser, so it counts for both.
fn focus(sheet: &Sheet, spell: &str) -> i32 {
    let Some(school) = catalog::school(spell).map(<&str>::from) else { return 0 };
    match sheet.has(&format!("greater-spell-focus-{school}")) {
        true => 2,
        false => sheet.has(&format!("spell-focus-{school}")).into(),
    }
}

/// A player is asked for this spell's whole DC, and the sheet keeps what holds for every school.
fn characters_dc(
    table: &mut Table,
    id: CreatureId,
    (spell, level): (&str, i32),
    usual: i32,
) -> Ruling<i32> {
    let (figure, focus) =
        (Figure::SpellDc(level.clamp(0, 9) as u8), focus(&table[id].sheet, spell));
    if let Some(known) = table[id].sheet.known(figure) {
        return Ok(known + focus);
    }
    let whole = table.need_or(id, figure, usual + focus)?;
    if focus > 0 && table[id].sheet.known(figure).is_some() {
        table[id].sheet_mut().learn(figure, whole - focus);
    }
    Ok(whole)
}

/// The DC of this spell from a caster without a list, once the GM has given one.
pub(super) fn remembered_dc(caster: &Figures, spell: &str, level: i32) -> Option<i32> {
    let known = caster.creature.sheet.known(Figure::SpellDc(level.clamp(0, 9) as u8));
    Some(known? + focus(&caster.creature.sheet, spell) + mind_shift(caster, None))
}

/// How far the modifier that it casts by is from its sheet's. Without a list, that is its best.
pub(super) fn mind_shift(caster: &Figures, way: Option<&Way>) -> i32 {
    let scores = Ability::MENTAL.into_iter().map(|it| (caster.creature.sheet.score(it), it));
    let best = || scores.max_set_by_key(|it| it.0).into_iter().exactly_one().ok().map(|it| it.1);
    way.map(|it| it.list.ability()).or_else(best).map_or(0, |it| caster.shift(it))
}

fn caster_level(
    table: &mut Table,
    declared: &Declared,
    caster: Option<CreatureId>,
    way: Option<&Way>,
    spell: &Power,
) -> Ruling<i32> {
    let (None, Some(id)) = (declared.cl, caster) else {
        return declared
            .cl
            .map_or_else(|| Hint::Add("by=", "names the caster").refuse("cl= is missing"), Ok);
    };
    let (sheet, is_power) = (table[id].sheet.clone(), catalog::is_class_power(&spell.name));
    // A monster's Hit Dice are more than its levels in a class, which its caster level is nearer to.
    let goes_by_class = is_power
        && (class_features::printed_level(&sheet, &spell.name).is_some()
            || sheet.spell_lists.is_empty());
    let lag = classes::caster_lag(&sheet);
    let whole = match way.and_then(Way::caster_level) {
        Some(level) => level,
        None if goes_by_class => class_features::level(table, &spell.name, Some(id), id)?,
        None if lag > 0 && sheet.known(Figure::CasterLevel).is_none() => {
            table.need_or(id, Figure::Level, lag + 1)? - lag
        }
        None => table.need_or(
            id,
            Figure::CasterLevel,
            table[id].sheet.level.unwrap_or(spell.rules.least_level()),
        )?,
    };
    let figures = table.figures(id);
    let bonus = if is_power { 0 } else { figures.bonus_to(Stat::CasterLevel).value() };
    Ok((whole + bonus - figures.negative_levels()).max(1))
}

/// A caster's check, on which a 1 and a 20 are no more than their faces.
pub fn check(
    table: &mut Table,
    id: CreatureId,
    label: Label,
    against: Obstacle,
    bonus: i32,
    dc: i32,
) -> Ruling<bool> {
    let roll = table.d20(id, label, bonus, dc)?;
    table.log(id, Fact::CasterChecked { against, roll, dc });
    Ok(roll.total() >= dc)
}
