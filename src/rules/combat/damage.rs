//! A blow, and what a creature's defences leave of it.

use super::effects::{self, Cause};
use super::powers::talents;
use super::{conditions, health, hurt_by, materials, splitting};
use crate::model::{
    Alignment, CreatureId, DamageType, Fact, Flag, Lasting, Note, Origin, Physical, Reduction,
    Regenerating, Shift, Size, Slug, Trigger,
};
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table, refuse};

/// The hardness of adamantine.
pub const ADAMANTINE: i32 = 20;

#[derive(Clone, Debug, Default)]
pub struct Blow {
    pub amount: i32,
    /// Every type that it counts as. With none, no defence applies, though a spell's damage still
    /// meets the body of a swarm or a ghost.
    pub types: Vec<DamageType>,
    /// It is physical though it has no type, as a swarm's is.
    pub solid: bool,
    /// Materials, magic and alignments. A number is an enhancement bonus.
    pub qualities: Vec<Slug>,
    pub nonlethal: bool,
    pub from: Option<CreatureId>,
    /// The armour in its way, where that is not the whole suit.
    pub armor: Option<i32>,
    /// It is a critical or a called shot, whose wound is settled afterwards.
    pub wounds: bool,
    pub depth: Depth,
    /// Those of its spell or special, or `melee` or `ranged` for an attack.
    pub tags: Vec<Slug>,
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
        let bonus = self.qualities.iter().filter_map(|it| it.parse::<i32>().ok()).max();
        let is_enough =
            |quality: &str| materials::enhancement_for(quality).is_some_and(|it| Some(it) <= bonus);
        let is_delivery =
            |quality: &str| quality == "melee" && self.tags.iter().any(|it| it == quality);
        self.has("anything")
            || self.has("spell")
            || reduction
                .is_met(|quality| self.has(quality) || is_enough(quality) || is_delivery(quality))
    }

    /// Whether it suspends this regeneration, which no mere enhancement bonus does.
    fn stops(&self, regeneration: &Reduction) -> bool {
        regeneration.is_met(|quality| self.has(quality) || self.tags.iter().any(|it| it == quality))
    }

    /// Whether it is an attack's holy damage or the like: by that name, or as the good magic that the
    /// name stands for.
    fn is_aligned(&self) -> bool {
        let is_word = |it: &Slug| {
            materials::hurts(it).is_some() || (Alignment::is_word(it) && self.has("magic"))
        };
        self.tags.iter().any(|it| it == "melee" || it == "ranged")
            && self.qualities.iter().any(is_word)
    }

    fn is_physical(&self) -> bool {
        self.types.first().map_or(self.solid, |it| it.physical().is_some())
    }

    /// The tags under which its target's figures are wanted.
    pub fn all_tags(&self) -> Vec<Slug> {
        let types = self.types.iter().map(|&it| Slug::new(it.into()));
        self.tags.iter().cloned().chain(types).chain(self.area.then(|| "area".into())).collect()
    }

    /// What the target's defences would leave of this much of it.
    pub fn left_of(&self, amount: i32, target: &Figures) -> i32 {
        let mut blow = Self { amount, notes: Vec::new(), ..self.clone() };
        blow.meet(target);
        if blow.nonlethal && target.is_immune("nonlethal") { 0 } else { blow.amount }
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

    /// Returns the condition whose points have stopped some of it, and how much.
    fn meet(&mut self, target: &Figures) -> Option<(usize, i32)> {
        if self.types.is_empty() && !self.solid && !self.has("spell") {
            // Holy damage and its like have no type, and still come from something with a body.
            if self.is_aligned() {
                self.meet_body(target);
            }
            return None;
        }
        if !self.types.is_empty() && self.types.iter().all(|&it| target.is_immune(it.into())) {
            self.meet_with(0, "immune");
            return None;
        }
        self.meet_body(target);
        if self.is_physical() {
            let armor =
                target.armor_reduction(self.armor.unwrap_or_else(|| target.overall_armor()));
            self.adjust(self.amount - armor, Note::Soaked(self.amount, armor));
        }
        let hardness = self.hardness_met(target.hardness());
        self.adjust(self.amount - hardness, Note::Hardness(self.amount, hardness));
        let (guard, origin) = self.best_guard(target)?;
        let (before, is_pool) = (self.amount, origin.points > 0);
        let less = if is_pool { guard.amount.min(origin.points) } else { guard.amount };
        self.adjust(
            before - less,
            if self.is_physical() {
                Note::Reduced(before, guard)
            } else {
                Note::Resisted(before, less)
            },
        );
        let index = target
            .creature
            .status
            .ongoing
            .iter()
            .position(|it| is_pool && std::ptr::eq(it.origin(), origin))?;
        Some((index, before - self.amount)).filter(|it| it.1 > 0)
    }

    /// The part of this hardness that counts. Adamantine cuts through any that is less than its own.
    pub fn hardness_met(&self, hardness: i32) -> i32 {
        if hardness < ADAMANTINE && self.has("adamantine") { 0 } else { hardness }
    }

    /// What the target's nature makes of it: a weakness, no body, or a thousand bodies.
    fn meet_body(&mut self, target: &Figures) {
        let is_vulnerable = self.types.iter().any(|&it| target.is_vulnerable(it));
        let is_swarm = target.is_swarm();
        // Two multipliers each work on the original damage.
        match (is_vulnerable, is_swarm && self.area) {
            (true, true) => self.meet_with(4, "a vulnerable swarm"),
            (true, false) => self.meet_with(3, "vulnerable"),
            (false, true) => self.meet_with(3, "swarm"),
            (false, false) => {}
        }
        if target.has(Flag::HalfDamage) {
            self.meet_with(1, "halved");
        }
        let reaches_spirits = || {
            ["ghost-touch", "force", "incorporeal"].iter().any(|it| self.has(it))
                || self.tags.iter().any(|it| it == "channel")
        };
        if target.is("incorporeal") && !reaches_spirits() {
            let mundane = self.is_physical() && !self.has("magic");
            self.meet_with((!mundane).into(), "incorporeal");
        }
        if is_swarm && !self.area && self.is_physical() && !self.solid {
            let halves = match target.size() {
                Size::Fine | Size::Diminutive => 0,
                Size::Tiny if !self.types.contains(&DamageType::Bludgeoning) => 1,
                _ => 2,
            };
            self.meet_with(halves, "swarm");
        }
    }

    /// The greatest resistance or damage reduction that stands against it.
    fn best_guard<'a>(&self, target: &Figures<'a>) -> Option<(Reduction, &'a Origin)> {
        let (defenses, is_physical) = (&target.creature.sheet.defenses, self.is_physical());
        let kind = self.types.first().copied();
        let flat = |amount| Reduction { amount, unless: Vec::new() };
        let own = match is_physical {
            true => defenses.dr.iter().cloned().chain([flat(target.granted_reduction())]).collect(),
            false => {
                Vec::from_iter(kind.and_then(|it| defenses.resist.get(&it)).copied().map(flat))
            }
        };
        let granted = target.influences().iter().filter_map(|it| {
            let guard = match it.effect {
                Lasting::Resist(to, amount)
                    if kind.map(<&str>::from) == Some(it.origin.resolve(to)) =>
                {
                    flat(target.measure(amount, it.origin))
                }
                Lasting::Reduce(amount, unless) if is_physical => Reduction {
                    amount: target.measure(amount, it.origin),
                    unless: unless.iter().map(|it| vec![it.clone()]).collect(),
                },
                _ => return None,
            };
            Some((guard, it.origin))
        });
        let all = granted.chain(own.into_iter().map(|it| (it, Origin::NONE)));
        all.filter(|(it, _)| !is_physical || !self.passes(it)).max_by_key(|(it, _)| it.amount)
    }
}

/// Lands the blow, and returns the damage that got through.
pub fn deal(table: &mut Table, id: CreatureId, blow: Blow) -> Ruling<i32> {
    if splitting::splits(table, id, &blow)? || super::powers::exceptions::absorbs(table, id, &blow)?
    {
        return Ok(0);
    }
    let magic = blow.has("magic").then(|| Slug::new("magic"));
    let (other, tags) = (blow.from, blow.all_tags().into_iter().chain(magic).collect::<Vec<_>>());
    // Some things answer only a blow of one kind, as spores do fire.
    let target = Figures::against(&table[id], &table.encounter.rules, None, &tags);
    let answers = target
        .influences()
        .iter()
        .any(|it| matches!(it.effect, Lasting::When(..) | Lasting::Brittle(..)));
    if !(answers || table[id].sheet.specials.iter().any(|it| it.when.is_some()))
        || table[id].status.dead
    {
        return take(table, id, blow);
    }
    let (was_up, wounds) = (target.hp() >= 0, blow.wounds);
    let damage_type = blow.types.iter().copied().filter_map(DamageType::physical).max();
    let dealt = take(table, id, blow)?;
    if let Some(damage_type) = damage_type.filter(|_| !wounds) {
        table.encounter.rules.criticals().plain_blow(table, id, damage_type, dealt)?;
    }
    let moments = [
        (Trigger::Damaged, true),
        (Trigger::Hurt, dealt > 0),
        (Trigger::Cut, dealt > 0 && damage_type > Some(Physical::Bludgeoning)),
        (Trigger::Felled, was_up && (table[id].status.dead || table.figures(id).hp() < 0)),
    ];
    for (trigger, _) in moments.into_iter().filter(|(_, came)| *came) {
        effects::fire(
            table,
            id,
            trigger,
            &Cause { other, dealt, tags: tags.clone(), ..Cause::default() },
        )?;
    }
    Ok(dealt)
}

/// The living caster who has taken on half of the creature's wounds.
fn sharer(table: &Table, target: &Figures) -> Option<CreatureId> {
    let bonds =
        target.influences().iter().filter(|it| *it.effect == Lasting::Has(Flag::SharesWounds));
    let mut casters = bonds.filter_map(|it| table.encounter.creature(it.origin.from?));
    casters.find(|it| it.id != target.creature.id && !it.status.dead).map(|it| it.id)
}

fn take(table: &mut Table, id: CreatureId, mut blow: Blow) -> Ruling<i32> {
    let tags = blow.all_tags();
    let target =
        Figures::against(&table[id], &table.encounter.rules, blow.from.map(|it| &table[it]), &tags);
    let (drawn, kinds) = (blow.meet(&target), hurt_by::kinds(&target, &blow));
    let sharer = sharer(table, &target).filter(|_| blow.amount > 0 && !blow.has("shared"));
    let regeneration = target.creature.sheet.defenses.regeneration.as_ref();
    let (regenerates, stops) =
        (regeneration.is_some(), regeneration.is_some_and(|it| blow.stops(&it.0)));
    let (immune, max_hp) = (target.is_immune("nonlethal"), target.max_hp().value());
    if let Some((index, points)) = drawn {
        conditions::draw_on(table, id, index, points);
    }
    if stops && blow.amount > 0 {
        table.status(id).regeneration = Regenerating::Struck;
        blow.notes.push(Note::StopsRegeneration);
    }
    if blow.nonlethal && immune {
        table.log(id, Fact::Immune { to: Slug::new("nonlethal damage") });
        return Ok(0);
    }

    if let Some(sharer) = sharer {
        let share = Blow::exactly(blow.amount - blow.amount / 2, "shared-wound");
        blow.meet_with(1, "shared");
        let (qualities, nonlethal) = (vec!["shared".into()], blow.nonlethal);
        deal(table, sharer, Blow { qualities, nonlethal, ..share })?;
    }

    talents::roll_with(table, id, &mut blow)?;
    talents::offer_opening(table, id, &blow);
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
    for kind in kinds {
        let lost = table.status(id).hurt_by.entry(kind).or_default();
        *lost = lost.saturating_add(left);
    }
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
