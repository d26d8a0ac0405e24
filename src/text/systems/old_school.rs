//! The old-school rules in words, and a creature in their terms.

use super::{Wording, place_forecast};
use crate::model::{
    Ability, Attack, AttackKind, ChartResult, Creature, Encounter, Figure, Health, Movement,
    OldSchoolFact, PartKind, Ruleset, Sheet, Strike, Wielded, flip_ac,
};
use crate::rules::combat::system::FumbleRules;
use crate::rules::figures::{Derived, Figures};
use crate::rules::recovery::prognosis::Prognosis;
use crate::rules::systems::old_school::{OldSchool, strikes};
use crate::text::log::{Tone, shift, sum, verdict};
use crate::text::recovery::Forecast;
use crate::text::reference::{self, Article};
use crate::text::stat_block::{self, named};
use crate::text::summary::{Listed, StatusLine};
use crate::text::{capitalized, effects};
use itertools::Itertools;
use serde_json::{Value, json};
use strum::VariantArray;

fn penalties(strike: &Strike) -> String {
    let effects = strikes::location(&strike.location).into_iter().flat_map(|it| &it.effects);
    effects.filter_map(effects::standing).join("; ")
}

pub fn tell(who: &str, fact: &OldSchoolFact) -> (String, Tone) {
    match fact {
        OldSchoolFact::Critical { face, result } => {
            let result = match result {
                ChartResult::Normal => "a normal hit",
                ChartResult::Doubled => "double damage",
                ChartResult::KnockOut => "a stunning blow",
                ChartResult::Incapacitating => "an incapacitating strike",
            };
            (format!("Critical, {face} on the chart: {result}"), Tone::Harm)
        }
        OldSchoolFact::Struck(strike) => {
            let how = if strike.permanent { "maimed for good" } else { "struck" };
            let place = strike.location.spoken();
            (format!("{who}'s {place} is {how}: {}", penalties(strike)), Tone::Harm)
        }
        OldSchoolFact::RolledUnder { ability, face, score } => {
            let check = ability.map_or("The healing".into(), |it| format!("{who}'s {it:?}"));
            let verdict = verdict(face <= score);
            (format!("{check} check: {face} vs {score} or under, {verdict}"), Tone::Plain)
        }
        OldSchoolFact::Parry { roll, ac, blocked } => (
            format!("{who}'s parry: {} vs AC {ac}, {}", sum(*roll), verdict(*blocked)),
            Tone::Plain,
        ),
        OldSchoolFact::Bandaged => {
            (format!("{who} is bandaged, and now loses 1 hp in ten rounds"), Tone::Relief)
        }
        OldSchoolFact::Parries { ready, ripostes } => {
            let then = if *ripostes { ", and means to riposte" } else { "" };
            (format!("{who} (parry): holds {ready} ready{then}"), Tone::Notice)
        }
        OldSchoolFact::WeaponHolds => {
            (format!("{who}'s magic weapon saves against a crushing blow"), Tone::Notice)
        }
        OldSchoolFact::Herbs(doses) => {
            (format!("{who}: {} doses of herbs", shift(*doses)), Tone::Plain)
        }
    }
}

impl Wording for OldSchool {
    fn status_lines(&self, _: &Encounter, figures: &Figures) -> Vec<StatusLine> {
        let status = &figures.creature.status;
        let struck = status.strikes.iter().map(|strike| {
            let place = capitalized(&strike.location.spoken());
            match strike.permanent {
                true => StatusLine::plain(format!("{place} maimed"), "permanent"),
                false => StatusLine::plain(format!("{place} struck"), "until full hp"),
            }
        });
        let bandaged = status.sickbed.bandaged.filter(|_| figures.is_sinking());
        let herbs = Some(status.sickbed.herbs).filter(|&doses| doses > 0);
        struck
            .chain(bandaged.map(|_| StatusLine::plain("Bandaged", "-1 hp in 10 rd")))
            .chain(herbs.map(|doses| StatusLine::plain(format!("{doses} doses of herbs"), "")))
            .collect()
    }

    /// AC and initiative count down, THAC0 joins them, and Pathfinder's saves step back.
    fn restate<'a>(&self, figures: &Figures<'a>, listed: &mut Vec<Listed<'a>>) {
        if !figures.rules.descends() {
            return;
        }
        for it in listed.iter_mut() {
            let figure = &mut it.figure;
            match it.of {
                Some(Figure::Ac) => figure.base = flip_ac(figure.base),
                Some(Figure::Init) => figure.base = -figure.base,
                other => {
                    it.main &= !matches!(other, Some(Figure::Save(_)));
                    continue;
                }
            }
            figure.changes.iter_mut().for_each(|(_, by)| *by = -*by);
        }
        let sheet = &figures.creature.sheet;
        let thac0 = Listed::new("THAC0", Derived::new(sheet.figure(Figure::Thac0))).main(true);
        let known = sheet.thac0.or(sheet.bab).is_some();
        listed.insert(1, Listed { of: Some(Figure::Thac0), known, ..thac0 });
    }

    fn stat_lines(&self, rules: &Ruleset, sheet: &Sheet) -> Option<Vec<String>> {
        let (thac0, max_hp) = (Some(sheet.figure(Figure::Thac0)), Some(sheet.max_hp));
        let ac = sheet.ac.map(flip_ac);
        let speed = |how| sheet.speeds.get(&how).map(i32::to_string);
        let score = |it: &Ability| (format!("{it:?}"), sheet.scores.get(it).copied().flatten());
        let lines = [
            named([("AC", ac), ("THAC0", thac0), ("HD", sheet.level), ("hp", max_hp)]),
            named([
                ("MV", speed(Movement::Land)),
                ("Fl", speed(Movement::Fly)),
                ("Init", sheet.init.map(|init| format!("{:+}", -init))),
                ("XP", sheet.xp.map(|xp| xp.to_string())),
            ]),
            stat_block::attacks(sheet, AttackKind::Melee),
            stat_block::attacks(sheet, AttackKind::Ranged),
            named(Ability::VARIANTS.iter().map(score)),
            stat_block::features(&sheet.features),
        ];
        rules.descends().then(|| lines.into_iter().filter(|line| !line.is_empty()).collect())
    }

    fn forecasts(&self, prognosis: &Prognosis) -> Vec<Forecast> {
        let strikes = prognosis.figures.creature.status.strikes.iter();
        strikes.map(|it| place_forecast(prognosis, &it.location, it.permanent)).collect()
    }

    fn describe(&self, value: &mut Value, encounter: &Encounter, creature: &Creature) {
        if encounter.rules.descends() {
            value["thac0"] = creature.sheet.figure(Figure::Thac0).into();
        }
        let strikes = &creature.status.strikes;
        if encounter.rules.health == Health::OldSchool || !strikes.is_empty() {
            value["strikes"] = strikes
                .iter()
                .map(|it| json!({ "location": it.location, "permanent": it.permanent }))
                .collect();
        }
    }

    fn articles(&self) -> Vec<Article> {
        let bite = Attack { wielded: Wielded::Natural(PartKind::Head), ..Attack::default() };
        let places = (1..).zip(strikes::LOCATIONS.iter());
        let places = places.map(|(face, it)| {
            format!("{face}: {}, {}", it.name.spoken(), effects::lastings(&it.effects))
        });
        vec![
            reference::mishaps("armed-misses", self.mishaps(None)),
            reference::mishaps("unarmed-misses", self.mishaps(Some(&bite))),
            reference::article("strikes", "table", places.collect()),
        ]
    }
}
