//! The primal, spined and vicious templates, which rewrite a creature's sheet.

mod advance;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use crate::dice::Dice;
use crate::model::{
    Ability, Attack, AttackKind, Challenge, CreatureId, Fact, Figure, Reduction, Ruleset, Sheet,
    Size, Slug,
};
use crate::rules::combat::{experience, health};
use crate::rules::engine::assets::rows;
use crate::rules::engine::catalog;
use crate::rules::engine::validate::{
    FACTOR, POSITIVE, check_attack, check_figures, check_sheet, within,
};
use crate::rules::{Ruling, Table, refuse};
use advance::Advance;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Template {
    pub note: String,
    pub cr: u8,
    pub hit_dice: i32,
    /// It grows by one size, up to this.
    pub grows_to: Option<Size>,
    pub natural_armor: i32,
    pub becomes: Option<Slug>,
    pub scores: BTreeMap<Ability, i32>,
    pub reduction: Vec<(i32, i32)>,
    pub features: Vec<Slug>,
    pub attacks: Vec<Gained>,
    /// Its new melee attacks are part of its first full attack, even one made with weapons.
    joins_routine: bool,
    pub keen: Option<Keen>,
    /// One natural attack's multiplier rises by one.
    pub enhanced: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gained {
    pub attack: Attack,
    pub dice: [Dice; 9],
    /// At -2, with half its Str.
    #[serde(default)]
    secondary: bool,
    /// One more of it for every so much base attack bonus.
    pub more_per_bab: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Keen {
    Gained,
    Natural,
}

rows!(pub static TEMPLATES: Template = "torn-asunder/templates", |_, it| {
    within("hit_dice", FACTOR, [it.hit_dice])?;
    within("scores", FACTOR, it.scores.values().copied())?;
    check_figures(it.reduction.iter().map(|row| row.1).chain([it.natural_armor]))?;
    within("more_per_bab", POSITIVE, it.attacks.iter().filter_map(|it| it.more_per_bab))?;
    it.attacks.iter().try_for_each(|gained| check_attack(&gained.attack))
});

/// `with` is the attack whose multiplier rises, where the template has one: else the first natural one.
pub fn apply(
    table: &mut Table,
    id: CreatureId,
    (name, template): (&Slug, &Template),
    with: Option<usize>,
) -> Ruling {
    if table[id].sheet.has(name) {
        return refuse(format!("{} is already {name}", table[id].name()));
    }
    if !template.attacks.is_empty() {
        table.need(id, Figure::Bab)?;
    }
    let mut sheet = Sheet::clone(&table[id].sheet);
    if template.enhanced {
        enhance(&mut sheet, with)?;
    }
    let size =
        template.grows_to.map_or(sheet.size, |most| sheet.size.grown(1).min(most).max(sheet.size));
    Advance {
        hit_dice: template.hit_dice,
        size,
        scores: &template.scores,
        natural_armor: template.natural_armor,
    }
    .apply(&mut sheet);
    template.attacks.iter().for_each(|gained| arm(&mut sheet, gained, template.joins_routine));
    sheet.attacks.sort_by_key(|attack| (attack.kind, attack.routine));
    sharpen(&mut sheet, template);
    toughen(&mut sheet, template);
    sheet.creature_type = template.becomes.clone().or(sheet.creature_type);
    sheet.features =
        sheet.features.iter().chain(&template.features).chain([name]).unique().cloned().collect();
    let rated = sheet.xp.is_none() || sheet.xp == sheet.cr.and_then(experience::experience);
    sheet.cr = sheet.cr.map(|cr| match cr {
        Challenge::Whole(cr) => Challenge::Whole(cr.saturating_add(template.cr)),
        Challenge::Fraction(_) => Challenge::Whole(template.cr),
    });

    // An award that did not follow from the rating is the GM's own.
    if rated {
        sheet.xp = sheet.cr.and_then(experience::experience);
    }
    check_sheet(&sheet).map_err(|flaw| flaw.message)?;
    // A save holds dice as text, and reads back only those within the limits.
    for dice in sheet.attacks.iter().filter_map(|attack| attack.damage.as_ref()) {
        dice.to_string().parse::<Dice>().map_err(|error| error.to_string())?;
    }

    table.status(id).hp += sheet.max_hp - table[id].sheet.max_hp;
    let changes = changes(&table[id].sheet, &sheet, &table.encounter.rules);
    let fields =
        std::iter::once((Slug::new("template"), name.to_string())).chain(changes).collect();
    *table[id].sheet_mut() = sheet;
    table.log(id, Fact::Edited { fields });
    health::settle(table, id);
    Ok(())
}

/// Those of the chief figures that differ, for the log: `hp 6 → 21`.
fn changes(old: &Sheet, new: &Sheet, rules: &Ruleset) -> Vec<(Slug, String)> {
    let figures = |it: &Sheet| {
        [
            ("hp", it.max_hp.to_string()),
            ("AC", rules.written_ac(it.figure(Figure::Ac)).to_string()),
            ("size", it.size.to_string()),
            ("CR", it.cr.iter().join("")),
        ]
    };
    let pairs = figures(old).into_iter().zip(figures(new)).filter(|(old, new)| old != new);
    pairs.map(|((name, old), (_, new))| (Slug::new(name), format!("{old} → {new}"))).collect()
}

/// The name as a feat spells it: `claw` for `claws`.
fn form(attack: &Attack) -> &str {
    attack.name.strip_suffix('s').filter(|_| attack.count() > 1).unwrap_or(&attack.name)
}

fn enhance(sheet: &mut Sheet, with: Option<usize>) -> Ruling {
    let is_fit = |attack: &Attack| attack.is_natural() && !attack.nonlethal;
    let index = with.or_else(|| sheet.attacks.iter().position(is_fit));
    let Some(attack) = index.map(|index| &mut sheet.attacks[index]).filter(|it| is_fit(it)) else {
        return refuse(format!("{} needs a natural attack for that template", sheet.name));
    };
    attack.multiplier = Some((attack.multiplier() as u8 + 1).min(Attack::LARGEST_MULTIPLIER));
    sheet.features.push(Slug::new(&format!("enhanced-critical-{}", form(attack))));
    Ok(())
}

/// Adds the attack, or gives one that it already has the better of the two sets of dice.
fn arm(sheet: &mut Sheet, gained: &Gained, joins_routine: bool) {
    let (model, dice) = (&gained.attack, &gained.dice[sheet.size as usize]);
    if dice.max() == 0 {
        return;
    }
    let is_same =
        |own: &&mut Attack| own.kind == model.kind && catalog::is_called(own, form(model));
    if let Some(own) = sheet.attacks.iter_mut().find(is_same) {
        let weaker = own.damage.take_if(|own| own.max_dice() < dice.max_dice());
        own.damage = weaker.map(|weaker| dice.clone().plus(weaker.bonus())).or(own.damage.take());
        own.riders = own.riders.iter().chain(&model.riders).unique().cloned().collect();
        return;
    }
    let (bab, strength) = (sheet.figure(Figure::Bab), sheet.modifier(Ability::Str));
    let aim =
        if model.kind == AttackKind::Ranged { sheet.modifier(Ability::Dex) } else { strength };
    let (penalty, strength) =
        if gained.secondary { (2, strength.min(strength / 2)) } else { (0, strength) };
    let count =
        gained.more_per_bab.map(|per| (1 + bab / per).clamp(1, Attack::MOST_REPEATS.into()) as u8);
    let of_kind = || sheet.attacks.iter().filter(|it| it.kind == model.kind);
    let natural = of_kind()
        .find(|it| it.is_natural() || joins_routine)
        .filter(|_| model.kind == AttackKind::Melee);
    let apart = || of_kind().map(|it| it.routine.saturating_add(1)).max().unwrap_or(0);
    sheet.attacks.push(Attack {
        count: count.filter(|&count| count > 1).or(model.count),
        bonuses: vec![bab + aim + sheet.size.modifier() - penalty],
        damage: Some(dice.clone().plus(strength)),
        routine: natural.map_or_else(apart, |it| it.routine),
        ..model.clone()
    });
}

/// Improved Critical, for the attacks that do not have it yet.
fn sharpen(sheet: &mut Sheet, template: &Template) {
    let Some(keen) = template.keen else { return };
    for attack in sheet.attacks.iter_mut().filter(|it| it.is_natural()) {
        let is_gained =
            template.attacks.iter().any(|it| catalog::is_called(attack, form(&it.attack)));
        let feat = Slug::new(&format!("improved-critical-{}", form(attack)));
        if (is_gained || keen == Keen::Natural) && !sheet.features.contains(&feat) {
            attack.threat = Some((2 * attack.threat() - 21).max(2) as u8);
            sheet.features.push(feat);
        }
    }
}

/// The template's DR/- adds to any that the creature has.
fn toughen(sheet: &mut Sheet, template: &Template) {
    let level = sheet.figure(Figure::Level);
    let Some(&(_, amount)) = template.reduction.iter().rfind(|(least, _)| level >= *least) else {
        return;
    };
    match sheet.defenses.dr.iter_mut().find(|dr| dr.unless.is_empty()) {
        Some(dr) => dr.amount += amount,
        None => sheet.defenses.dr.push(Reduction { amount, unless: Vec::new() }),
    }
}
