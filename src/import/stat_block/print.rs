//! A block in the standard layout: the text that is kept of a source that had no such text.

use std::fmt;

use itertools::Itertools;
use strum::VariantArray;

use super::BlockLabel::{self, *};
use super::{BlockFigure, Chapter, PrintedList, PrintedWeapon, SpecialAbility, StatBlock};
use crate::model::{self, Ability, AttackKind};
use crate::text::{between, joined};

impl fmt::Display for StatBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plain, marked): (Vec<_>, Vec<_>) =
            self.specials.iter().partition(|it| it.kind.is_none());
        let sections = [
            ("", self.head()),
            ("Defense", self.defense()),
            ("Offense", self.offense()),
            ("Tactics", self.chapter(Chapter::Tactics)),
            ("Statistics", self.statistics()),
            ("Ecology", self.chapter(Chapter::Ecology)),
            // After one with a kind, one without would read as more of its paragraph.
            ("Special Abilities", plain.into_iter().chain(marked).map(special).collect()),
            ("Description", self.chapter(Chapter::Description)),
        ];
        let lines = sections.iter().flat_map(|(heading, lines)| {
            let is_empty = lines.iter().all(String::is_empty);
            (!is_empty).then_some(*heading).into_iter().chain(lines.iter().map(String::as_str))
        });
        write!(f, "{}", lines.filter(|line| !line.is_empty()).format("\n"))
    }
}

impl StatBlock {
    /// The label and its value, or nothing for one that is absent.
    fn field(&self, label: BlockLabel) -> String {
        let figure = self.figures.get(&label).map(|it| figure(label, it));
        let value = figure.as_deref().unwrap_or(self.text(label));
        let gap = if matches!(label, Player | Damage | Attack | FullAttack) { ": " } else { " " };
        between(&format!("{}{gap}", label.title()), value, "")
    }

    fn fields(&self, joint: &str, labels: impl IntoIterator<Item = BlockLabel>) -> String {
        joined(joint, labels.into_iter().map(|label| self.field(label)))
    }

    fn head(&self) -> Vec<String> {
        let cr = self.cr.map(|cr| format!("CR {cr}")).unwrap_or_default();
        // Hit Dice give the level where there are any.
        let level = self.class_level().filter(|_| self.text(HitDice).is_empty());
        let senses = joined("; ", [self.text(Senses), &self.field(Perception)]);
        let mut lines = vec![joined(" ", [&self.name, &cr]), self.field(Xp)];
        lines.push(joined(" ", [Gender, Race, Class].map(|label| self.text(label))));
        lines.extend(self.kind_lines());
        lines.extend([
            level.map(|level| format!("Level: {level}")).unwrap_or_default(),
            self.field(Player),
            joined("; ", [self.field(Init), between("Senses ", &senses, "")]),
            self.field(Aura),
        ]);
        lines
    }

    /// A size or a type alone would not be known for what it is, and so has a label.
    fn kind_lines(&self) -> Vec<String> {
        let kind = &self.kind;
        let alignment = kind.alignment.as_deref().unwrap_or_default();
        let size = kind.size.map(|size| format!("{size:?}")).unwrap_or_default();
        let name = kind.creature_type.as_ref().map(|it| it.spoken()).unwrap_or_default();
        let subtypes = kind.subtypes.iter().map(|it| it.spoken()).join(", ");
        if kind.size.is_some() && kind.creature_type.is_some() {
            return vec![joined(" ", [alignment, &size, &name, &between("(", &subtypes, ")")])];
        }
        let parts = [(Alignment, alignment), (Size, &size), (Type, &name), (Subtypes, &subtypes)];
        parts.map(|(label, value)| between(&format!("{}: ", label.title()), value, "")).into()
    }

    fn defense(&self) -> Vec<String> {
        let parts = self.armor_parts.iter().map(|it| format!("{:+} {}", it.bonus, it.source));
        let armor =
            self.fields(", ", [Ac, Touch, FlatFooted]) + &between(" (", &joined(", ", parts), ")");
        let hit_points = match self.number(Hp) {
            Some(_) => self.field(Hp) + &between(" (", self.text(HitDice), ")"),
            None => self.field(HitDice),
        };
        let saves = self.fields(", ", model::Save::VARIANTS.iter().copied().map(Save));
        vec![
            armor + &between(" (", self.text(AcNotes), ")"),
            joined("; ", [&hit_points, self.text(HpNotes)]),
            joined("; ", [&saves, self.text(SaveNotes)]),
            self.fields("; ", [Defensive, Dr, Immune, Resist, Sr]),
            self.field(Weaknesses),
        ]
    }

    fn offense(&self) -> Vec<String> {
        let weapons = |before, kind| between(before, &PrintedWeapon::line(&self.weapons, kind), "");
        let mut lines = vec![self.field(Speed)];
        lines
            .extend([weapons("Melee ", AttackKind::Melee), weapons("Ranged ", AttackKind::Ranged)]);
        lines.extend([Melee, Ranged, Attack, FullAttack, Damage].map(|label| self.field(label)));
        lines.extend([self.fields("; ", [Space, Reach]), self.field(SpecialAttacks)]);
        lines.extend(self.magic.iter().flat_map(spell_list));
        lines
    }

    fn statistics(&self) -> Vec<String> {
        vec![
            self.fields(", ", Ability::VARIANTS.iter().copied().map(Score)),
            self.fields("; ", [Bab, Cmb, Cmd]),
            self.field(Feats),
            self.field(Traits),
            self.fields("; ", [Skills, RacialModifiers]),
            self.field(Languages),
            self.field(Qualities),
            self.fields("; ", [CombatGear, Gear]),
        ]
    }

    fn chapter(&self, chapter: Chapter) -> Vec<String> {
        let joint = if chapter == Chapter::Description { ": " } else { " " };
        let passages = self.passages.iter().filter(|passage| passage.chapter == chapter);
        passages.map(|passage| joined(joint, [&passage.title, &passage.text])).collect()
    }
}

fn figure(label: BlockLabel, BlockFigure { value, note }: &BlockFigure) -> String {
    let number = match (value, label) {
        (None, Sr | Perception) if !note.is_empty() => String::new(),
        (None, _) => "—".into(),
        (Some(bonus), Init | Perception | Save(_) | Bab | Cmb) => format!("{bonus:+}"),
        (Some(number), _) => number.to_string(),
    };
    joined(if note.starts_with(['/', ';']) { "" } else { " " }, [&number, note])
}

fn spell_list(list: &PrintedList) -> impl Iterator<Item = String> {
    let heading = match &*list.casting {
        "" => format!("{}:", list.title),
        casting => format!("{} ({casting})", list.title),
    };
    let lines = list.lines.iter().map(|line| joined("—", [&line.rate, &line.spells.join(", ")]));
    [heading].into_iter().chain(lines).chain(list.notes.iter().cloned())
}

fn special(SpecialAbility { name, kind, paragraph }: &SpecialAbility) -> String {
    match kind {
        Some(kind) => joined(" ", [&format!("{name} ({kind})"), paragraph]),
        None => joined(": ", [name, paragraph]),
    }
}
