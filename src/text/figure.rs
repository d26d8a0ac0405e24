//! A creature's figures as they are printed, on its sheet and by `show`.

use std::fmt;

use itertools::Itertools;
use strum::VariantArray;

use super::summary::skill_name;
use super::{between, capitalized, systems};
use crate::model::{Ability, Attack, Figure, Movement, Save, Skill};
use crate::rules::figures::{Derived, Figures, Guard};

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
fn reasons(figure: &Derived) -> String {
    let mut sums: Vec<(String, i32)> = Vec::new();
    for (source, by) in &figure.changes {
        let name = source.to_string();
        match sums.iter_mut().find(|it| it.0 == name) {
            Some((_, sum)) => *sum += by,
            None => sums.push((name, *by)),
        }
    }
    sums.iter().map(|(name, sum)| format!("{name} {sum:+}")).join(", ")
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
        let base = figures.printed_bonuses(attack).first().copied();
        let total = base.map(|base| figures.attack_bonus(attack, base, 0));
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
    let commonest = groups.iter().max_by_key(|(by, skills)| (skills.len(), **by));
    let rest = commonest.filter(|_| all).map(|(&by, _)| by);
    let only = groups.len() == 1;
    let sorted = groups.into_iter().sorted_by_key(|&(by, _)| (Some(by) == rest, by));
    let phrase = |(by, skills): (i32, Vec<Skill>)| match Some(by) == rest {
        true => format!("{by:+} {} skills", if only { "all" } else { "other" }),
        false => format!("{by:+} {}", skills.into_iter().map(skill_name).join(", ")),
    };
    sorted.map(phrase).collect()
}

pub(super) fn movement_name(movement: Movement) -> String {
    if movement == Movement::Land { "Speed".into() } else { format!("{movement:?}") }
}

/// A figure in words alone, which can outlive the encounter that it is from.
#[derive(PartialEq, Eq)]
pub struct ShownFigure {
    pub name: String,
    pub value: String,
    /// What has changed it, if anything has.
    pub reasons: String,
}

impl ShownFigure {
    /// The main ones, and any others that have changed.
    pub fn listed(figures: &Figures) -> impl Iterator<Item = Self> {
        let listed = listed(figures).into_iter();
        listed.filter(|it| it.main || !it.figure.changes.is_empty()).map(Self::of)
    }

    /// The change to each skill, the worst first. Skills that changed for the same reasons go together.
    pub fn skills(figures: &Figures) -> Vec<Self> {
        let changed = figures.skill_changes();
        let all_changed = changed.len() == Skill::VARIANTS.len();
        let by_reasons =
            changed.into_iter().map(|(skill, by)| ((by, reasons(&figures.skill(skill))), skill));
        let mut groups =
            by_reasons.into_group_map().into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec();
        let largest = groups.iter().position_max_by_key(|(_, skills)| skills.len());
        let rest = largest.filter(|_| all_changed).map(|index| groups.remove(index).0);
        let rest_name = if groups.is_empty() { "All skills" } else { "Other skills" };
        let named = groups
            .into_iter()
            .map(|(change, skills)| (change, skills.into_iter().map(skill_name).join(", ")));
        let shown = |((by, reasons), name)| Self { name, value: format!("{by:+}"), reasons };
        named.chain(rest.map(|change| (change, rest_name.into()))).map(shown).collect()
    }

    fn of(listed: Listed) -> Self {
        Self { value: listed.now(), reasons: listed.reasons(), name: listed.name }
    }

    /// It is neither known nor changed.
    pub fn is_blank(&self) -> bool {
        self.value == Listed::UNKNOWN && self.reasons.is_empty()
    }
}

/// `Speed 15 (left leg -15)`.
impl fmt::Display for ShownFigure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.name, self.value, between(" (", &self.reasons, ")"))
    }
}
