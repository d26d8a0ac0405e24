//! The figures that the command `special` sets, which are also the rows of a special's form.

use itertools::Itertools;
use strum::VariantNames;

use super::names::{choose, number, number_within, pick, word};
use super::signature::Kind;
use super::values::{
    Read, YES_OR_NO, answer, list, optional, pair, parsed, shown, slugs, yes_or_no,
};
use crate::dice::Dice;
use crate::model::{Ability, Course, Duration, Instant, Save, Slug, Span, Special, Trigger};
use crate::rules::engine::attack_notation;
use crate::rules::engine::catalog::Category;
use crate::text;

pub struct SpecialField {
    pub name: &'static str,
    pub doc: &'static str,
    pub kind: Kind,
    /// As it would be typed. `None` where such a special has no such figure.
    pub get: fn(&Special) -> Option<String>,
    pub set: fn(&mut Special, &str) -> Read<()>,
}

macro_rules! field {
    ($name:literal, $doc:literal, $kind:expr, |$it:ident| $get:expr, |$text:ident| $set:expr) => {
        SpecialField {
            name: $name,
            doc: $doc,
            kind: $kind,
            get: |$it| Option::<String>::from($get),
            set: |$it, $text| {
                $set;
                Ok(())
            },
        }
    };
}

#[rustfmt::skip]
pub const SPECIAL_FIELDS: &[SpecialField] = &[
    field!("damage", "6d6 fire", Kind::Text, |it| shown(&it.damage), |text| {
        it.damage = list(text, |item| item.replace(':', " ").to_lowercase().parse())?;
    }),
    field!("save", "fort, ref or will", Kind::Among(|| Save::VARIANTS.to_vec()),
        |it| shown(it.save.or(it.course.as_ref().map(|it| it.save))), |text| set_save(it, text)?),
    field!("dc", "The save's DC", Kind::Number, |it| shown(it.dc.or(it.course.as_ref().map(|it| it.dc))), |text| {
        it.dc = optional(text, |text| number("dc", text, i32::MIN))?;
        it.course.iter_mut().for_each(|course| course.dc = it.dc.unwrap_or(course.dc));
    }),
    field!("saving", "What a save does to the damage", Kind::Among(|| vec!["halves", "negates"]),
        |it| (!it.damage.is_empty()).then(|| if it.negates { "negates" } else { "halves" }.to_owned()), |text| {
        it.negates = choose("saving", text, [("halves", false), ("negates", true)])?;
        it.saved.retain(|effect| !matches!(effect, Instant::Damage(_)));
    }),
    field!("condition", "What a failed save leaves", Kind::Among(|| Category::Condition.names()), |it| shown(&it.condition), |text| {
        let names = [Category::Condition, Category::Aftermath].map(Category::names).concat();
        // A golem's slow is the spell's, but no spell is found by its first letters here.
        let names = [names, Vec::from_iter(Category::Spell.get(text).map(|it| &**it.0))].concat();
        it.condition = optional(text, |text| pick("condition", text, names).map(Slug::new))?;
    }),
    field!("for", "How long that lasts: 1d4 rounds", Kind::Time, |it| shown(&it.lasts), |text| it.lasts = optional(text, span)?),
    field!("abilities", "Ability damage: str:1d4", Kind::Text,
        |it| shown(text::powers::abilities(it).iter().map(|(ability, dice)| format!("{ability}:{dice}"))), |text| set_abilities(it, text)?),
    field!("drains", "That is drain, and not damage", YES_OR_NO,
        |it| (!it.abilities.is_empty()).then(|| yes_or_no(it.drains)), |text| it.drains = answer(text)? == Some(true)),
    field!("every", "The time between an affliction's saves", Kind::Time,
        |it| it.course.as_ref().map(|it| it.every.to_string()), |text| course(it)?.every = parsed(text)?),
    field!("times", "How often an affliction strikes", Kind::Number, |it| it.course.as_ref().map(|it| shown(it.times)),
        |text| course(it)?.times = optional(text, |text| count("times", text, Course::MOST_TIMES))?),
    field!("cure", "The saves in a row that end an affliction", Kind::Number, |it| it.course.as_ref().map(|it| shown(it.cure)),
        |text| course(it)?.cure = optional(text, |text| count("cure", text, u16::MAX))?),
    field!("attack", "The attack that it makes: 2 claws +7 (1d4+3)", Kind::Text, |it| shown(it.attack.as_ref().map(attack_notation::notation)),
        |text| it.attack = optional(text, |text| attack_notation::read(text, None))?.and_then(|all| all.into_iter().next())),
    field!("others", "What else was read, which `none` drops", Kind::Text,
        |it| Some(text::effects::instants(&[&it.effects[..], &it.saved].concat())).filter(|it| !it.is_empty()), |text| {
        optional(text, |_| Err::<(), _>("others can only be none".into()))?;
        (it.effects, it.saved) = Default::default();
    }),
    field!("only", "Whom it is limited to, which `none` drops", Kind::Text, |it| it.only.as_ref().map(text::effects::circumstance),
        |text| it.only = optional(text, |_| Err("only can only be none".into()))?),
    field!("daily", "Its uses a day", Kind::Number, |it| shown(it.daily), |text| it.daily = optional(text, |text| count("daily", text, u16::MAX))?),
    field!("recharge", "The wait between two uses: 1d4 rounds", Kind::Text, |it| shown(&it.recharge), |text| it.recharge = optional(text, span)?),
    field!("points", "Its one other number, such as negative levels", Kind::Dice, |it| shown(&it.points), |text| it.points = optional(text, parsed)?),
    field!("rides", "The attacks that carry it: bite, melee", Kind::Text, |it| shown(&it.rides), |text| it.rides = slugs(text)?),
    field!("when", "The moment at which it happens by itself", Kind::Among(|| Trigger::VARIANTS.to_vec()), |it| shown(it.when),
        |text| it.when = optional(text, |text| word("moment", text))?),
    field!("aura", "It takes no action, and is due as a turn begins", YES_OR_NO, |it| if it.aura { yes_or_no(true) } else { String::new() }, |text| it.aura = answer(text)? == Some(true)),
    field!("wards", "One who saves is safe from it for a day", YES_OR_NO, |it| if it.wards { yes_or_no(true) } else { String::new() }, |text| it.wards = answer(text)? == Some(true)),
    field!("area", "How far it reaches: 30-ft. cone", Kind::Text, |it| it.area.clone(), |text| it.area = optional(text, parsed)?.unwrap_or_default()),
    field!("tags", "What bonuses and immunities know it as: fear, poison", Kind::Text, |it| shown(&it.tags), |text| it.tags = slugs(text)?),
];

fn count(name: &str, text: &str, most: u16) -> Read<u16> {
    number_within(name, text, 1..=most.into()).map(|it| it as u16)
}

/// `1d4` is that many rounds.
fn span(text: &str) -> Read<Span> {
    let rounds = |error| {
        text.parse::<Dice>().map(|it| Span::Of(it.into(), Duration::ROUND)).map_err(|_| error)
    };
    text.parse().or_else(rounds)
}

fn course(special: &mut Special) -> Read<&mut Course> {
    special
        .course
        .as_mut()
        .ok_or_else(|| format!("{} is no poison, disease or curse", special.name))
}

/// An affliction has a save of its own.
fn set_save(special: &mut Special, text: &str) -> Read<()> {
    let saves = [("fortitude", Save::Fort), ("reflex", Save::Ref), ("will", Save::Will)];
    let save = optional(text, |text| choose("save", text, saves))?;
    match &mut special.course {
        Some(course) => (course.save, special.save) = (save.unwrap_or(course.save), None),
        None => special.save = save,
    }
    Ok(())
}

/// An affliction does its ability damage each time that it strikes.
fn set_abilities(special: &mut Special, text: &str) -> Read<()> {
    let abilities: Vec<(Ability, Dice)> = list(text, |item| {
        let (ability, dice) = pair(item, "str:1d4")?;
        Ok((word("ability", ability)?, parsed(dice)?))
    })?;
    let Some(course) = &mut special.course else {
        (special.abilities, special.drains) = (abilities.into_iter().collect(), false);
        return Ok(());
    };
    let old =
        course.effects.extract_if(.., |it| matches!(it, Instant::Weaken(..) | Instant::Drain(..)));
    let drained =
        old.filter_map(|it| if let Instant::Drain(ability, _) = it { Some(ability) } else { None });
    let drained = drained.collect_vec();
    course.effects.extend(abilities.into_iter().map(|(ability, dice)| {
        match drained.contains(&ability) {
            true => Instant::Drain(ability, dice.into()),
            false => Instant::Weaken(ability, dice.into()),
        }
    }));
    special.abilities.clear();
    Ok(())
}
