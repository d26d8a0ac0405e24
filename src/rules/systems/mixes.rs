//! Which choices can stand together.

use crate::model::{AttackRoll, CalledShots, Criticals, Fumbles, Health, Recovery, Ruleset};

impl Ruleset {
    /// Why these choices cannot be played together, if they cannot.
    pub fn objection(&self) -> Option<&'static str> {
        criticals(self).or(called_shots(self)).or(fumbles(self)).or(recovery(self))
    }

    /// Why turning this option on would do nothing, if it would not.
    pub fn why_idle(&self, option: &str) -> Option<&'static str> {
        match option {
            "sparring" | "last-gasp-saves" | "high-lethality" => unless(
                self.health == Health::Vitality,
                "that option is about Wound Points: it needs health vitality",
            ),
            "near-threat" => unless(
                self.attack_roll == AttackRoll::OpenEnded,
                "that option adds a d05: it needs attack-roll open-ended",
            ),
            _ => None,
        }
    }
}

fn unless(holds: bool, objection: &'static str) -> Option<&'static str> {
    (!holds).then_some(objection)
}

fn criticals(rules: &Ruleset) -> Option<&'static str> {
    match rules.criticals {
        Criticals::Physician => unless(
            rules.health == Health::HitPoints && !rules.descends(),
            "physician criticals keep their own account of the body, in Pathfinder's time: they need health hit-points, and not thac0",
        ),
        Criticals::TornAsunder => unless(
            rules.health == Health::HitPoints,
            "torn-asunder criticals keep their own account of the body: they need health hit-points",
        )
        .or(unless(
            matches!(rules.attack_roll, AttackRoll::D20 | AttackRoll::Opposed),
            "torn-asunder criticals are graded by a d20's margin: they need attack-roll d20 or opposed",
        )),
        Criticals::Vitality => unless(
            rules.health == Health::Vitality,
            "vitality criticals deal Wound Points: they need health vitality",
        ),
        Criticals::Opposed => unless(
            rules.health == Health::Parts,
            "opposed criticals sever parts: they need health parts",
        ),
        Criticals::OldSchool => unless(
            rules.health == Health::OldSchool,
            "old-school criticals deal incapacitating strikes: they need health old-school",
        ),
        _ => None,
    }
}

fn called_shots(rules: &Ruleset) -> Option<&'static str> {
    match rules.called_shots {
        CalledShots::Off => None,
        CalledShots::TornAsunder => unless(
            rules.health == Health::HitPoints && !rules.descends(),
            "called-shots on are Torn Asunder's: they need health hit-points and an ascending AC",
        ),
        CalledShots::Opposed => unless(
            rules.attack_roll == AttackRoll::Opposed && rules.health == Health::Parts,
            "opposed called-shots need attack-roll opposed and health parts",
        ),
        CalledShots::OldSchool => unless(
            rules.criticals == Criticals::OldSchool,
            "old-school called-shots use the critical chart: they need criticals old-school",
        ),
    }
}

fn fumbles(rules: &Ruleset) -> Option<&'static str> {
    unless(
        rules.fumbles != Fumbles::Vitality || !rules.descends(),
        "vitality fumbles roll the base attack bonus against the AC, which thac0 does not have",
    )
}

fn recovery(rules: &Ruleset) -> Option<&'static str> {
    let paired = |health, recovery| (rules.health == health) == (rules.recovery == recovery);
    unless(
        paired(Health::Vitality, Recovery::Vitality),
        "health vitality and recovery vitality go together: nothing else heals Wound Points",
    )
    .or(unless(
        paired(Health::OldSchool, Recovery::OldSchool),
        "health old-school and recovery old-school go together: they share one way of dying",
    ))
}
