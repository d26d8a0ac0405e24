//! The old-school rules in words, and a creature in their terms.

use itertools::Itertools;
use strum::VariantArray;

use crate::export::capitalized;
use crate::export::log::{Tone, shift, sum, verdict};
use crate::export::summary::{Ailment, Listed, lasting};
use crate::model::{Ability, AttackKind, Figure, Movement, OldSchoolFact, Sheet, Strike, flip_ac};
use crate::rules::arms;
use crate::rules::figures::{Derived, Figures};
use crate::rules::old_school::recovery::HEALING_CHECK;
use crate::rules::old_school::strikes;

fn penalties(strike: &Strike) -> String {
    let effects = strikes::location(&strike.location).into_iter().flat_map(|it| &it.effects);
    effects.filter_map(lasting).join("; ")
}

pub fn tell(who: &str, fact: &OldSchoolFact) -> (String, Tone) {
    match fact {
        OldSchoolFact::Critical { face, result } => {
            (format!("Critical, {face} on the chart: {result}"), Tone::Harm)
        }
        OldSchoolFact::Struck(strike) => {
            let how = if strike.permanent { "maimed for good" } else { "struck" };
            let place = strike.location.spoken();
            (format!("{who}'s {place} is {how}: {}", penalties(strike)), Tone::Harm)
        }
        OldSchoolFact::RolledUnder { what, face, score } => {
            let whose = if what == HEALING_CHECK { "The".into() } else { format!("{who}'s") };
            let verdict = verdict(face <= score);
            (format!("{whose} {what} check: {face} vs {score} or under, {verdict}"), Tone::Plain)
        }
        OldSchoolFact::Parry { roll, ac, blocked } => (
            format!("{who}'s parry: {} vs AC {ac}, {}", sum(*roll), verdict(*blocked)),
            Tone::Plain,
        ),
        OldSchoolFact::Bandaged => {
            (format!("{who} is bandaged, and now loses 1 hp in ten rounds"), Tone::Relief)
        }
        OldSchoolFact::Herbs(doses) => {
            (format!("{who}: {} doses of herbs", shift(*doses)), Tone::Plain)
        }
    }
}

pub fn ailments(figures: &Figures) -> Vec<Ailment> {
    let status = &figures.creature.status;
    let plain = |what, timer: &str| Ailment { what, timer: timer.into(), urgent: false };
    let struck = status.strikes.iter().map(|strike| {
        let place = capitalized(&strike.location.spoken());
        match strike.permanent {
            true => plain(format!("{place} maimed"), "permanent"),
            false => plain(format!("{place} struck"), "until full hp"),
        }
    });
    let bandaged = status.sickbed.bandaged.filter(|_| figures.is_sinking());
    let herbs = Some(status.sickbed.herbs).filter(|&doses| doses > 0);
    struck
        .chain(bandaged.map(|_| plain("Bandaged".into(), "-1 hp in 10 rd")))
        .chain(herbs.map(|doses| plain(format!("{doses} doses of herbs"), "")))
        .collect()
}

/// AC and initiative count down, THAC0 joins them, and Pathfinder's saves step back.
pub fn restate<'a>(figures: &Figures<'a>, listed: &mut Vec<Listed<'a>>) {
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

pub fn stat_lines(sheet: &Sheet) -> Vec<String> {
    let line = |figures: Vec<Option<String>>| figures.into_iter().flatten().join(", ");
    let attacks = |kind: AttackKind| {
        let attacks = sheet.attacks.iter().filter(|it| it.kind == kind).cloned().collect_vec();
        line(vec![(!attacks.is_empty()).then(|| format!("{kind:?} {}", attack_notation::line(&attacks)))])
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
    lines.into_iter().filter(|line| !line.is_empty()).collect()
}
