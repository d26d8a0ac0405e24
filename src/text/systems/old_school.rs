//! The old-school rules in words, and a creature in their terms.

use super::{Wording, place_forecast};
use crate::model::{
    Ability, Attack, AttackKind, ChartResult, Creature, Encounter, Figure, Health, Movement,
    OldSchoolFact, PartKind, Ruleset, Sheet, Strike, Wielded, flip_ac,
};
use crate::rules::combat::system::FumbleRules;
use crate::rules::engine::attack_notation;
use crate::rules::figures::{Derived, Figures};
use crate::rules::recovery::prognosis::Prognosis;
use crate::rules::systems::old_school::{OldSchool, strikes};
use crate::text::log::{Tone, shift, sum, verdict};
use crate::text::recovery::Forecast;
use crate::text::reference::{self, Article};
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
        let figure = Derived { base: sheet.figure(Figure::Thac0), changes: Vec::new() };
        let known = sheet.thac0.or(sheet.bab).is_some();
        listed.insert(
            1,
            Listed {
                name: "THAC0".into(),
                figure,
                of: Some(Figure::Thac0),
                signed: false,
                known,
                main: true,
            },
        );
    }

    fn stat_lines(&self, rules: &Ruleset, sheet: &Sheet) -> Option<Vec<String>> {
        let line = |figures: Vec<Option<String>>| figures.into_iter().flatten().join(", ");
        let attacks = |kind: AttackKind| {
            let attacks = sheet.attacks.iter().filter(|it| it.kind == kind).cloned().collect_vec();
            line(vec![
                (!attacks.is_empty())
                    .then(|| format!("{kind:?} {}", attack_notation::line(&attacks))),
            ])
        };
        let score = |it: &Ability| Some(format!("{it:?} {}", sheet.scores.get(it).copied()??));
        let lines = [
            line(vec![
                sheet.ac.map(|ac| format!("AC {}", flip_ac(ac))),
                Some(format!("THAC0 {}", sheet.figure(Figure::Thac0))),
                sheet.level.map(|level| format!("HD {level}")),
                Some(format!("hp {}", sheet.max_hp)),
            ]),
            line(vec![
                sheet.speeds.get(&Movement::Land).map(|speed| format!("MV {speed}")),
                sheet.speeds.get(&Movement::Fly).map(|speed| format!("Fl {speed}")),
                sheet.init.map(|init| format!("Init {:+}", -init)),
                sheet.xp.map(|xp| format!("XP {xp}")),
            ]),
            attacks(AttackKind::Melee),
            attacks(AttackKind::Ranged),
            line(Ability::VARIANTS.iter().map(score).collect()),
            capitalized(&sheet.features.iter().map(|it| it.spoken()).join(", ")),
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
