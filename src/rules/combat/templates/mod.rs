//! Templates, such as advanced or celestial, which rewrite a creature's sheet.

mod rebuild;
mod weapons;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use super::{experience, health};
use crate::dice::Dice;
use crate::model::{
    Ability, Attack, BonusType, Challenge, CreatureId, Defenses, Fact, Figure, Lasting, Reduction,
    Ruleset, Sheet, Size, Slug, Special, Stat,
};
use crate::rules::engine::assets::{Asset, Rows};
use crate::rules::engine::validate::{
    Checked, FACTOR, POSITIVE, check_attack, check_figures, check_sheet, check_special, within,
};
use crate::rules::engine::{Ruling, Table, refuse};

/// A template takes no score below this, and raises no animal's Int.
const LEAST_SCORE: i32 = 3;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Template {
    pub note: String,
    /// So many steps up or down the ratings, for a creature of at least `cr_from` Hit Dice.
    pub cr: i8,
    pub cr_from: i32,
    pub hit_dice: i32,
    /// It grows by one size, up to this.
    pub grows_to: Option<Size>,
    /// It shrinks by one size.
    pub shrinks: bool,
    pub natural_armor: i32,
    pub becomes: Option<Slug>,
    pub scores: BTreeMap<Ability, i32>,
    pub reduction: Vec<(i32, i32)>,
    /// What it gains from so many Hit Dice, where that is better than its own.
    pub defenses: Vec<(i32, Defenses)>,
    /// Its spell resistance is its new rating and this much.
    pub resistance: Option<i32>,
    pub senses: BTreeMap<Slug, i32>,
    pub specials: Vec<Special>,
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

/// One table of templates. A rule system adds its own with [`templates!`].
pub struct TemplateTable(pub &'static Asset<Rows<Template>>);
inventory::collect!(TemplateTable);

macro_rules! templates {
    ($path:literal) => {
        const _: () = {
            use $crate::rules::combat::templates::{Template, TemplateTable};
            $crate::rules::engine::assets::rows!(static TABLE: Template = $path, |_, it| it.check());
            inventory::submit!(TemplateTable(&TABLE));
        };
    };
}
pub(crate) use templates;

templates!("pathfinder/templates");

pub fn all() -> impl Iterator<Item = (&'static Slug, &'static Template)> + Clone {
    inventory::iter::<TemplateTable>().flat_map(|it| it.0.iter()).sorted_by_key(|it| it.0)
}

pub fn named(name: &str) -> Option<(&'static Slug, &'static Template)> {
    inventory::iter::<TemplateTable>().find_map(|it| it.0.get_key_value(name))
}

impl Template {
    pub fn check(&self) -> Checked {
        within("hit_dice", FACTOR, [self.hit_dice])?;
        within("scores", FACTOR, self.scores.values().copied())?;
        let reductions = self.reduction.iter().map(|row| row.1);
        check_figures(reductions.chain([self.natural_armor]).chain(self.resistance))?;
        within("more_per_bab", POSITIVE, self.attacks.iter().filter_map(|it| it.more_per_bab))?;
        self.specials.iter().try_for_each(check_special)?;
        self.attacks.iter().try_for_each(|gained| check_attack(&gained.attack))
    }

    /// Its changes of size, scores and natural armour, as far as this creature can take them.
    fn effects(&self, sheet: &Sheet) -> Vec<Lasting> {
        let scores = self.scores.iter().filter_map(|(&ability, &by)| {
            let score = sheet.score(ability)?;
            let is_animal = ability == Ability::Int && score < LEAST_SCORE;
            let by = by.max(LEAST_SCORE.min(score) - score);
            let stat = <&str>::from(ability).parse::<Stat>().ok().filter(|_| !is_animal)?;
            Some(Lasting::Modify(by.into(), vec![stat]))
        });
        let hide = self.natural_armor.max(-natural_armor(sheet));
        let grows = self.grows_to.is_some_and(|most| sheet.size < most);
        let steps = i8::from(grows) - i8::from(self.shrinks && sheet.size > Size::Fine);
        let rest = [Lasting::Modify(hide.into(), vec![Stat::NaturalArmor]), Lasting::Grow(steps)];
        scores.chain(rest).collect()
    }

    /// The sheet as the template of this name leaves it.
    pub fn rewrite(&self, name: &Slug, old: &Sheet, with: Option<usize>) -> Ruling<Sheet> {
        let mut sheet = old.clone();
        if self.enhanced {
            weapons::enhance(&mut sheet, with)?;
        }
        for &ability in self.scores.keys() {
            sheet.scores.entry(ability).or_insert(old.score(ability));
        }
        rebuild::with_effects(&mut sheet, self.effects(old));
        if let Some(hide) = sheet.ac_parts.get_mut(&BonusType::Natural) {
            *hide = (*hide + self.natural_armor).max(0);
        }
        rebuild::with_hit_dice(&mut sheet, self.hit_dice);
        self.attacks.iter().for_each(|it| weapons::arm(&mut sheet, it, self.joins_routine));
        sheet.attacks.sort_by_key(|attack| (attack.kind, attack.routine));
        weapons::sharpen(&mut sheet, self);
        if sheet.figure(Figure::Level) >= self.cr_from {
            rerate(&mut sheet, self.cr);
        }
        toughen(&mut sheet, self);
        sheet.creature_type = self.becomes.clone().or(sheet.creature_type);
        for (sense, &range) in &self.senses {
            sheet.senses.entry(sense.clone()).or_insert(range);
        }
        let specials = self.specials.iter().filter(|it| old.special(&it.name).is_none());
        sheet.specials.extend(specials.cloned());
        let features = sheet.features.iter().chain(&self.features).cloned();
        sheet.features = features.chain([mark(name)]).unique().collect();
        check_sheet(&sheet).map_err(|flaw| flaw.message)?;
        // A save holds dice as text, and reads back only those within the limits.
        for dice in sheet.attacks.iter().filter_map(|attack| attack.damage.as_ref()) {
            dice.to_string().parse::<Dice>().map_err(|error| error.to_string())?;
        }
        Ok(sheet)
    }
}

/// The feature by which a sheet shows that it has the template. `giant` alone is a subtype.
fn mark(name: &Slug) -> Slug {
    if name == "giant" { "giant-creature".into() } else { name.clone() }
}

fn natural_armor(sheet: &Sheet) -> i32 {
    let unexplained =
        || sheet.figure(Figure::Ac) - sheet.touch.unwrap_or(Figure::Ac.usual()) - sheet.armor;
    match sheet.ac_parts.get(&BonusType::Natural) {
        None if sheet.ac_parts.is_empty() => unexplained().max(0),
        printed => printed.copied().unwrap_or(0),
    }
}

/// Any fraction counts as none when the rating rises, and below 1 each fraction is a step.
fn rerate(sheet: &mut Sheet, steps: i8) {
    let is_rated = sheet.xp.is_none() || sheet.xp == sheet.cr.and_then(experience::experience);
    sheet.cr = sheet.cr.map(|cr| match cr {
        _ if steps <= 0 => {
            let lower = experience::ratings().rev().map(|it| it.0);
            let lower = lower.filter(|it| it.rank() < cr.rank());
            lower.take(steps.unsigned_abs().into()).last().unwrap_or(cr)
        }
        Challenge::Whole(cr) => Challenge::Whole(cr.saturating_add_signed(steps)),
        Challenge::Fraction(_) => Challenge::Whole(steps.unsigned_abs()),
    });
    // An award that did not follow from the rating is the GM's own.
    if is_rated {
        sheet.xp = sheet.cr.and_then(experience::experience);
    }
}

/// `with` is the attack whose multiplier rises, where the template has one: else the first natural one.
pub fn apply(
    table: &mut Table,
    id: CreatureId,
    (name, template): (&Slug, &Template),
    with: Option<usize>,
) -> Ruling {
    if table[id].sheet.has(&mark(name)) {
        return refuse(format!("{} is already {name}", table[id].name()));
    }
    if !template.attacks.is_empty() {
        table.need(id, Figure::Bab)?;
    }
    let sheet = template.rewrite(name, &table[id].sheet, with)?;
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

/// The template's DR/- adds to any that the creature has.
fn toughen(sheet: &mut Sheet, template: &Template) {
    let (level, own) = (sheet.figure(Figure::Level), &mut sheet.defenses);
    if let Some((_, gained)) = template.defenses.iter().rfind(|(least, _)| level >= *least) {
        own.dr.extend(gained.dr.iter().cloned());
        for (&energy, &amount) in &gained.resist {
            own.resist.entry(energy).and_modify(|it| *it = amount.max(*it)).or_insert(amount);
        }
    }
    let rating = if let Some(Challenge::Whole(cr)) = sheet.cr { cr.into() } else { 0 };
    own.sr = own.sr.max(template.resistance.map(|it| it + rating));
    let Some(&(_, amount)) = template.reduction.iter().rfind(|(least, _)| level >= *least) else {
        return;
    };
    match sheet.defenses.dr.iter_mut().find(|dr| dr.unless.is_empty()) {
        Some(dr) => dr.amount += amount,
        None => sheet.defenses.dr.push(Reduction { amount, unless: Vec::new() }),
    }
}
