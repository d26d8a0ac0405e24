//! Specials that a block only names, since a template or a spell has their rules.

use super::mentions::Mentions;
use super::terms;
use super::words::{Text, after, has};
use crate::model::{AfflictionKind, Course, Sheet, Slug, Span, Special};
use crate::rules::engine::assets::table;
use crate::rules::engine::catalog::{self, AFFLICTIONS, Category};
use crate::rules::engine::validate::check_special;

// Each with the type, the feature or a word of the name of the creatures that have it.
table!(static SIGNATURES: Vec<(Slug, Special)> = "pathfinder/signatures", |all| {
    all.iter().try_for_each(|it| check_special(&it.1))
});

/// What a special of this name is, for this kind of creature.
pub fn usual(name: &Slug, sheet: &Sheet) -> Option<&'static Special> {
    let is_of_kind = |sign: &Slug| {
        sheet.traits().any(|it| it == sign)
            || Slug::new(&sheet.name).split('-').any(|it| sign == it)
    };
    SIGNATURES.iter().find(|(sign, it)| it.name == *name && is_of_kind(sign)).map(|it| &it.1)
}

pub fn fill(specials: &mut [Special], all: &[Mentions], sheet: &Sheet) {
    for special in specials {
        let Some(mentions) = all.iter().find(|it| it.name == special.name) else { continue };
        let is_bare = mentions.paragraph.is_empty() && !special.has_effect();
        match usual(&special.name, sheet).filter(|_| is_bare) {
            Some(usual) => {
                let Special { dc, daily, points, area, text, .. } = std::mem::take(special);
                let area = if area.is_empty() { usual.area.clone() } else { area };
                let (daily, points) = (daily.or(usual.daily), usual.points.clone().or(points));
                *special = Special { dc, daily, points, area, text, ..usual.clone() };
            }
            None => as_spell(special, mentions),
        }
        name_affliction(special);
        // The figure of `intense spells (+6 damage)`.
        if catalog::feature(&special.name).is_some_and(|it| it.1.intensifies.is_some()) {
            let text = Text::new(&special.text);
            let bonus = after("+", &text.words()).find_map(|mut it| terms::number(&mut it));
            (special.points, special.damage) = (bonus.map(Into::into), Vec::new());
        }
    }
}

/// Gives a poison or a disease that has no figures the course of the one that it names: `Ghoul Fever: see page 146`.
fn name_affliction(special: &mut Special) {
    if special.has_effect() || special.name.parse::<AfflictionKind>().is_err() {
        return;
    }
    let text = special.called.clone().unwrap_or_else(|| Slug::new(&special.text));
    let Some((name, usual)) = AFFLICTIONS
        .keys()
        .find(|it| text.contains(&***it))
        .and_then(|it| AFFLICTIONS.get_key_value(it))
    else {
        return;
    };
    let course = Course { dc: special.dc.take().unwrap_or(usual.dc), ..usual.clone() };
    (special.course, special.called, special.save, special.guessed) =
        (Some(course), Some(name.clone()), None, false);
}

/// Has it played as the spell of its name, if its figures fit that and no paragraph says otherwise.
fn as_spell(special: &mut Special, mentions: &Mentions) {
    let name = &special.name;
    let is_other = special.like.is_some()
        || mentions.is_aura
        || catalog::feature(name).is_some()
        || Category::Modifier.has(name)
        || name.parse::<AfflictionKind>().is_ok();
    let Some((_, spell)) = Category::Spell.get(name).filter(|it| !is_other && !it.1.told) else {
        return;
    };
    let paragraph = Text::new(&mentions.paragraph);
    let words = paragraph.words();
    // The spell has the attack roll that a bracket's dice alone would go without.
    let is_ray =
        words.is_empty() && spell.choices.is_empty() && spell.used.iter().any(|it| it.attacks());
    let fits = spell.harmless || special.dc.is_some() == spell.save.is_some();
    if fits
        && (words.is_empty() || has("as the spell", &words))
        && (is_ray || !special.has_effect())
    {
        let lasts = after("lasts for?", &words)
            .find_map(|mut it| Some(Span::Of(terms::dice(&mut it)?.into(), terms::unit(&mut it)?)));
        let Special { name, dc, daily, recharge, area, text, .. } = std::mem::take(special);
        let like = Some(name.clone());
        *special =
            Special { name, like, dc, daily, recharge, area, lasts, text, ..Special::default() };
    }
}
