//! A creature in a few words: what the screen and `show` both say of it.

use itertools::Itertools;
use strum::VariantArray;

pub use super::status::{StatusLine, conditions, status_lines, until};
use super::{capitalized, effects, systems};
use crate::model::{
    Ability, AfflictionKind, Attack, Duration, Encounter, Figure, Lasting, Movement, Ruleset, Save,
    Sheet, Skill, State, Trigger,
};
use crate::rules::combat::timers;
use crate::rules::engine::catalog::{self, Category};
use crate::rules::figures::{Derived, Figures, Guard};

pub fn skill_name(skill: Skill) -> String {
    skill
        .to_string()
        .split('-')
        .map(|word| if word == "of" { word.into() } else { capitalized(word) })
        .join(" ")
}

pub(super) fn movement_name(movement: Movement) -> String {
    if movement == Movement::Land { "Speed".into() } else { format!("{movement:?}") }
}

/// What a condition or a modifier does, in one line.
pub fn definition(definition: &catalog::Definition) -> String {
    let each_turn = definition
        .effects
        .iter()
        .any(|effect| matches!(effect, Lasting::When(Trigger::TurnBegins, _)));
    let each_turn = each_turn.then(|| "rolled at the start of each turn".to_owned());
    definition.effects.iter().filter_map(effects::standing).chain(each_turn).join("; ")
}

/// A time left, rounded up to the unit that a GM would count it in.
pub fn left(time: Duration) -> String {
    let units = [(Duration::DAY, "d"), (Duration::HOUR, "h"), (Duration::MINUTE, "min")];
    // Rounding 100 minutes up to 2 hours would mislead, so a few of a unit must be whole ones.
    let suits = |unit: Duration| {
        let count = time.covering(unit);
        let is_whole = unit.times(count) == time && (count > 1 || unit > Duration::MINUTE);
        time > unit.times(3) || (count > 0 && is_whole)
    };
    let unit = units.into_iter().find(|it| suits(it.0));
    let (unit, letters) = unit.unwrap_or((Duration::ROUND, "rd"));
    format!("{} {letters}", time.covering(unit))
}

/// What is wrong with it, the most urgent first, in a word or two each.
pub fn badges(encounter: &Encounter, figures: &Figures) -> Vec<String> {
    let status = &figures.creature.status;
    if status.dead {
        return vec![State::Dead.to_string()];
    }
    let state = Some(figures.state())
        .filter(|&state| state != State::Ok && !figures.is("shock") || state == State::Dying);
    let unaware = status.turn.surprised && encounter.fight.is_none_or(|fight| fight.surprise);
    let words = [
        timers::dies_in(encounter, status).map(|rounds| format!("dies {rounds}")),
        state.map(|state| state.to_string()),
        status.out.map(|out| out.to_string()),
        status.turn.waiting.map(|waiting| waiting.to_string()),
        figures.is("shock").then(|| "shock".into()),
        figures.is_bleeding().then(|| "bleed".into()),
        unaware.then(|| "unaware".into()),
    ];
    let named =
        figures.conditions().filter(|&name| !matches!(&**name, "shock" | "bleed" | "flat-footed"));
    // A spell or a modifier of the GM's is more often a help than a harm.
    let (conditions, modifiers): (Vec<_>, Vec<_>) =
        named.partition(|name| Category::Condition.has(name) || Category::Aftermath.has(name));
    let afflicted =
        AfflictionKind::VARIANTS.iter().filter(|&&it| !figures.creature.afflictions(it).is_empty());
    let last = [
        (!status.prosthetics.is_empty(), "prosthetic"),
        (is_tended(encounter, figures), "tended"),
        (figures.is("flat-footed"), "flat"),
    ];
    let last = last.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.to_owned());
    let own = systems::ALL.iter().find_map(|it| it.badge(figures));
    let is_wounded = own.is_none() && figures.creature.is_wounded();
    let [doomed, state, others @ ..] = words;
    [doomed, state, own]
        .into_iter()
        .chain(others)
        .flatten()
        .chain(afflicted.map(ToString::to_string))
        .chain(conditions.into_iter().map(ToString::to_string))
        .chain(status.hidden.then(|| "hidden".into()))
        .chain(is_wounded.then(|| "wound".into()))
        .chain(modifiers.into_iter().map(ToString::to_string))
        .chain(last)
        .unique()
        .collect()
}

/// Long-term care stays arranged, but is worth a word only while it has something to heal.
pub(super) fn is_tended(encounter: &Encounter, figures: &Figures) -> bool {
    let status = &figures.creature.status;
    let is_hurt =
        figures.creature.is_wounded() || status.is_weakened() || status.hp < figures.whole_hp();
    status.tending.is_some() && encounter.fight.is_none() && is_hurt
}

/// A figure with its name, as it is listed.
pub struct Listed<'a> {
    pub name: String,
    pub figure: Derived<'a>,
    /// The figure of the sheet that it rests on, where that is one that may be unknown.
    pub of: Option<Figure>,
    /// It is a bonus, and shows its sign.
    pub signed: bool,
    /// The sheet gives it. Otherwise it rests on a default.
    pub known: bool,
    /// It is listed even when nothing has changed it.
    pub main: bool,
}

impl<'a> Listed<'a> {
    pub const UNKNOWN: &'static str = "?";

    pub fn new(name: &str, figure: Derived<'a>) -> Self {
        Self { name: capitalized(name), figure, of: None, signed: false, known: true, main: false }
    }

    #[must_use]
    pub fn main(self, main: bool) -> Self {
        Self { main, ..self }
    }
    pub fn show(&self, value: i32) -> String {
        if self.signed { format!("{value:+}") } else { value.to_string() }
    }

    /// As it stands. One that the sheet does not know is `?` with any change to it, never a guess.
    pub fn now(&self) -> String {
        match (self.known, self.figure.change()) {
            (true, _) => self.show(self.figure.value()),
            (false, 0) => Self::UNKNOWN.into(),
            (false, change) => format!("{}{change:+}", Self::UNKNOWN),
        }
    }

    pub fn reasons(&self) -> String {
        reasons(&self.figure)
    }
}

/// `shaken -2, left leg -8`.
pub(super) fn reasons(figure: &Derived) -> String {
    figure.changes.iter().map(|(source, by)| format!("{source} {by:+}")).join(", ")
}

/// Every figure of a fight, the most used first.
pub fn listed<'a>(figures: &Figures<'a>) -> Vec<Listed<'a>> {
    let (sheet, any) = (&figures.creature.sheet, Attack::default());
    let number = |name: &str, figure| Listed::new(name, figure);
    let bonus = |name: &str, figure| Listed { signed: true, ..Listed::new(name, figure) };
    let given = |of, it| Listed { of: Some(of), known: sheet.known(of).is_some(), ..it };

    let mut all = vec![given(Figure::Ac, number("AC", figures.ac(Guard::default()))).main(true)];
    for &how in Movement::VARIANTS {
        let name = &movement_name(how);
        let is_main = matches!(how, Movement::Land | Movement::Fly);
        all.extend(figures.speed(how).map(|it| number(name, it).main(is_main)));
    }
    for (index, attack) in sheet.attacks.iter().enumerate() {
        let figures = figures.wielding(attack);
        let total = figures
            .printed_bonuses(attack)
            .first()
            .map(|&base| figures.attack_bonus(attack, base, 0));
        all.extend(total.map(|it| bonus(&attack.name, it).main(index == 0)));
    }
    // A player who rolls their own attacks still needs to hear the penalty.
    all.extend(
        sheet.attacks.is_empty().then(|| bonus("Attacks", figures.attack_bonus(&any, 0, 0))),
    );
    let damage = sheet.attacks.first().map(|it| figures.wielding(it).damage_bonus(it));
    all.push(bonus("Damage", damage.unwrap_or_else(|| figures.damage_bonus(&any))));
    for &save in Save::VARIANTS {
        all.push(given(Figure::Save(save), bonus(save.into(), figures.save(save))).main(true));
    }
    all.push(given(Figure::Init, bonus("Init", figures.initiative())));
    all.push(number("Max hp", figures.max_hp()));
    all.extend(figures.cmb().map(|it| bonus("CMB", it)));
    all.extend(figures.cmd().map(|it| number("CMD", it)));
    for &ability in Ability::VARIANTS {
        let score = figures.score(ability).map(|it| number(ability.into(), it));
        all.extend(score.map(|it| given(Figure::Score(ability), it)));
    }
    systems::ALL.iter().for_each(|it| it.restate(figures, &mut all));
    all
}

/// Changes to skills, the worst first: `-10 Climb, Stealth`, `-2 other skills`.
pub fn skill_changes(figures: &Figures) -> Vec<String> {
    // Skills are Pathfinder's.
    if figures.rules.descends() {
        return Vec::new();
    }
    let groups =
        figures.skill_changes().into_iter().map(|(skill, by)| (by, skill)).into_group_map();
    let all = groups.values().map(Vec::len).sum::<usize>() == Skill::VARIANTS.len();
    let rest = groups
        .iter()
        .max_by_key(|(by, skills)| (skills.len(), **by))
        .filter(|_| all)
        .map(|(&by, _)| by);
    let only = groups.len() == 1;
    let sorted = groups.into_iter().sorted_by_key(|&(by, _)| (Some(by) == rest, by));
    let phrase = |(by, skills): (i32, Vec<Skill>)| match Some(by) == rest {
        true => format!("{by:+} {} skills", if only { "all" } else { "other" }),
        false => format!("{by:+} {}", skills.into_iter().map(skill_name).join(", ")),
    };
    sorted.map(phrase).collect()
}

/// `Large humanoid (giant)`.
pub fn kind(sheet: &Sheet) -> String {
    let mut kind = capitalized(sheet.size.into());
    kind.extend(sheet.creature_type.as_ref().map(|it| format!(" {}", it.spoken())));
    if !sheet.subtypes.is_empty() {
        kind += &format!(" ({})", sheet.subtypes.iter().join(", "));
    }
    kind
}

/// The figures of a critical that a player gives, with an example.
pub fn announced_critical(rules: &Ruleset) -> String {
    match (rules.criticals().multiplies(), rules.criticals().weapon_kinds()) {
        (false, _) => "attack total, then normal damage, not multiplied: 20 7s".into(),
        (true, []) => "attack total, then final damage: 27 17s".into(),
        (true, kinds) => format!("total, then final damage: 27 17s · {}", kinds.join(" · ")),
    }
}

/// `Round 3`, `Surprise Round`, or nothing between fights.
pub fn round(encounter: &Encounter) -> Option<String> {
    encounter.fight.map(|fight| {
        if fight.surprise { "Surprise Round".into() } else { format!("Round {}", fight.round) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_left_is_not_rounded_far() {
        let rounds = [10, 20, 23, 31, 600, 1000, 2000, 14_400, 21_600];
        let told = rounds.map(|it| left(Duration::ROUND.times(it))).join(", ");
        assert_eq!(told, "10 rd, 2 min, 23 rd, 4 min, 1 h, 100 min, 4 h, 1 d, 36 h");
    }
}
