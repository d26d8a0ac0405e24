//! A blow, and what a creature's defences leave of it.

use super::effects::{self, Cause};
use super::health;
use crate::model::{
    Attack, CreatureId, DamageType, Fact, Lasting, Note, Physical, Reduction, Regenerating, Shift,
    Size, Slug, Trigger,
};
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table, refuse};

/// What damage reduction most often asks of a blow.
pub const MATERIALS: [&str; 9] = [
    "magic",
    "silver",
    "cold-iron",
    "adamantine",
    "good",
    "evil",
    "lawful",
    "chaotic",
    "ghost-touch",
];

#[derive(Clone, Debug, Default)]
pub struct Blow {
    pub amount: i32,
    /// Every type that it counts as. With none, no defence applies.
    pub types: Vec<DamageType>,
    /// Materials, magic and alignments.
    pub qualities: Vec<Slug>,
    pub nonlethal: bool,
    pub from: Option<CreatureId>,
    /// The armour in its way, where that is not the whole suit.
    pub armor: Option<i32>,
    /// It is a critical or a called shot, whose wound is settled afterwards.
    pub wounds: bool,
    pub depth: Depth,
    /// It fills an area.
    pub area: bool,
    /// It falls on a place that has been chosen for it.
    pub placed: bool,
    /// How the amount came about, for the log.
    pub notes: Vec<Note>,
}

/// How far a blow goes, under rules that count Wound Points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    #[default]
    Surface,
    Critical,
    /// It is meant to wound a helpless sparring partner.
    FollowThrough,
    /// A coup de grace.
    Coup,
}

impl Depth {
    /// Refuses a finishing blow that the target is not open to.
    pub fn ensure_open(self, target: &Figures) -> Ruling {
        let name = target.creature.name();
        match self {
            Self::Surface | Self::Critical => Ok(()),
            _ if !target.is("helpless") => refuse(format!("{name} is not helpless")),
            Self::Coup if target.is_immune("crit") => {
                refuse(format!("{name} is immune to criticals"))
            }
            Self::Coup | Self::FollowThrough => Ok(()),
        }
    }
}

impl Blow {
    pub fn exactly(amount: i32, why: &str) -> Self {
        Self { amount, notes: vec![Note::From(Slug::new(why))], ..Self::default() }
    }

    pub fn has(&self, quality: &str) -> bool {
        self.qualities.iter().any(|own| own == quality)
            || self.types.iter().any(|&own| <&str>::from(own) == quality)
    }

    fn passes(&self, reduction: &Reduction) -> bool {
        reduction.unless.iter().any(|all| all.iter().all(|quality| self.has(quality)))
    }

    /// Makes it this much, and notes why if that is a change.
    pub fn adjust(&mut self, to: i32, why: Note) {
        if to.max(0) != self.amount {
            self.notes.push(why);
            self.amount = to.max(0);
        }
    }

    pub fn scale(&mut self, times: i32, over: i32) {
        self.adjust(
            self.amount.saturating_mul(times) / over,
            Note::Scaled(self.amount, times, over),
        );
    }

    pub fn add(&mut self, more: i32) {
        self.adjust(self.amount.saturating_add(more), Note::Added(self.amount, more));
    }

    /// Makes it so many halves of itself, because of something that the target is or has.
    fn meet_with(&mut self, halves: i32, what: &str) {
        self.adjust(
            self.amount.saturating_mul(halves) / 2,
            Note::Met(self.amount, Slug::new(what)),
        );
    }

    fn meet(&mut self, target: &Figures) {
        let Some(&first) = self.types.first() else { return };
        let sheet = &target.creature.sheet;
        if self.types.iter().all(|&it| target.is_immune(it.into())) {
            return self.meet_with(0, "immune");
        }
        if self.types.iter().any(|&it| target.is_vulnerable(it)) {
            self.meet_with(3, "vulnerable");
        }
        if target.is("incorporeal") && !self.has("ghost-touch") && first != DamageType::Force {
            let mundane = first.physical().is_some() && !self.has("magic");
            self.meet_with((!mundane).into(), "incorporeal");
        }
        if sheet.subtypes.iter().any(|subtype| subtype == "swarm") {
            let halves = match sheet.size {
                _ if self.area => 3,
                _ if first.physical().is_none() => 2,
                Size::Fine | Size::Diminutive => 0,
                Size::Tiny if !self.types.contains(&DamageType::Bludgeoning) => 1,
                _ => 2,
            };
            self.meet_with(halves, "swarm");
        }
        if first.physical().is_none() {
            let resisted = sheet.defenses.resist.get(&first).copied().unwrap_or(0);
            return self.adjust(self.amount - resisted, Note::Resisted(self.amount, resisted));
        }
        let armor = target.armor_reduction(self.armor.unwrap_or_else(|| target.overall_armor()));
        self.adjust(self.amount - armor, Note::Soaked(self.amount, armor));
        let granted = Reduction { amount: target.granted_reduction(), unless: Vec::new() };
        let all = sheet.defenses.dr.iter().chain([&granted]);
        let best = all.filter(|dr| !self.passes(dr)).max_by_key(|dr| dr.amount);
        if let Some(dr) = best {
            self.adjust(self.amount - dr.amount, Note::Reduced(self.amount, dr.clone()));
        }
    }
}

/// What an enhancement bonus counts as against damage reduction.
pub fn enhancement_qualities(bonus: i32) -> impl Iterator<Item = Slug> {
    const EQUALS: [(i32, &str); 9] = [
        (1, "magic"),
        (3, "cold-iron"),
        (3, "silver"),
        (4, "adamantine"),
        (5, "good"),
        (5, "evil"),
        (5, "lawful"),
        (5, "chaotic"),
        (6, "epic"),
    ];
    EQUALS.into_iter().filter(move |&(needs, _)| bonus >= needs).map(|(_, name)| Slug::new(name))
}

/// All that an attack counts as, from the weapon and from its wielder.
pub fn qualities(attacker: &Figures, attack: &Attack) -> Vec<Slug> {
    let sheet = &attacker.creature.sheet;
    let aligned =
        sheet.subtypes.iter().filter(|it| matches!(&***it, "good" | "evil" | "lawful" | "chaotic"));
    let own_dr = sheet.defenses.dr.iter().flat_map(|dr| dr.unless.iter().flatten());
    let innate = own_dr.filter(|it| attack.is_natural() && matches!(&***it, "magic" | "epic"));
    let listed = attack.qualities.iter().chain(aligned).chain(innate).cloned();
    listed.chain(enhancement_qualities(attack.enhancement)).collect()
}

/// Lands the blow, and returns the damage that got through.
pub fn deal(table: &mut Table, id: CreatureId, blow: Blow) -> Ruling<i32> {
    let target = table.figures(id);
    let answers = target
        .influences()
        .iter()
        .any(|it| matches!(it.effect, Lasting::When(..) | Lasting::Brittle(..)));
    if !answers || table[id].status.dead {
        return take(table, id, blow);
    }
    let (was_up, wounds) = (target.hp() >= 0, blow.wounds);
    let damage_type = blow.types.iter().copied().filter_map(DamageType::physical).max();
    let other = blow.from;
    let dealt = take(table, id, blow)?;
    if let Some(damage_type) = damage_type.filter(|_| !wounds) {
        table.encounter.rules.criticals().plain_blow(table, id, damage_type, dealt)?;
    }
    let moments = [
        (Trigger::Damaged, true),
        (Trigger::Cut, dealt > 0 && damage_type > Some(Physical::Bludgeoning)),
        (Trigger::Felled, was_up && (table[id].status.dead || table.figures(id).hp() < 0)),
    ];
    for (trigger, _) in moments.into_iter().filter(|(_, came)| *came) {
        effects::fire(table, id, trigger, &Cause { other, dealt, ..Cause::default() })?;
    }
    Ok(dealt)
}

fn take(table: &mut Table, id: CreatureId, mut blow: Blow) -> Ruling<i32> {
    let target = table.figures(id);
    blow.meet(&target);
    let regeneration = target.creature.sheet.defenses.regeneration.as_ref();
    let (regenerates, stops) =
        (regeneration.is_some(), regeneration.is_some_and(|it| blow.passes(&it.0)));
    let (immune, max_hp) = (target.is_immune("nonlethal"), target.max_hp().value());
    if stops && blow.amount > 0 {
        table.status(id).regeneration = Regenerating::Struck;
        blow.notes.push(Note::StopsRegeneration);
    }
    if blow.nonlethal && immune {
        table.log(id, Fact::Immune { to: Slug::new("nonlethal damage") });
        return Ok(0);
    }

    let dealt = blow.amount;
    let mut left = dealt - spend_temp_hp(table, id, dealt);
    if left < dealt {
        blow.notes.push(Note::Temporary(dealt - left));
    }
    if blow.nonlethal {
        let before = table[id].status.nonlethal;
        let room = if regenerates { crate::dice::LARGEST_FIGURE } else { max_hp } - before;
        let tallied = left.min(room.max(0));
        table.status(id).nonlethal += tallied;
        let (notes, total) = (std::mem::take(&mut blow.notes), Shift(before, before + tallied));
        table.log(id, Fact::Nonlethal { amount: dealt - (left - tallied), notes, total });
        left -= tallied;
        if left == 0 {
            health::settle(table, id);
            return Ok(dealt);
        }
        blow.notes.push(Note::PastNonlethal);
        blow.amount = left;
    }
    table.encounter.rules.health().take(table, id, blow, left)?;
    health::settle(table, id);
    Ok(dealt)
}

/// Takes `lost` hit points for the blow, and logs it. The caller settles.
pub fn tally(table: &mut Table, id: CreatureId, blow: &Blow, lost: i32) -> Ruling<Shift> {
    let (hp, notes) = (health::lose(table, id, lost)?, blow.notes.clone());
    let damage_type = Some(&blow.types).filter(|types| types.len() == 1).map(|types| types[0]);
    table.log(id, Fact::Damaged { amount: blow.amount, damage_type, notes, hp });
    Ok(hp)
}

/// Takes up to `amount` from the temporary hit points, oldest first, and returns how much.
pub fn spend_temp_hp(table: &mut Table, id: CreatureId, amount: i32) -> i32 {
    let (pools, mut left) = (&mut table.status(id).temp_hp, amount);
    for pool in pools.iter_mut() {
        let spent = pool.amount.min(left);
        (pool.amount, left) = (pool.amount - spent, left - spent);
    }
    pools.retain(|pool| pool.amount > 0);
    amount - left
}
