//! A creature's wounds, as the rest of the rules asks about them.

use itertools::Itertools;
use strum::{VariantArray, VariantNames};

use super::wounds::{self, Wounding};
use super::{TornAsunder, cures, difficulty, entries, scars};
use crate::model::{
    Amount, Clock, Creature, CreatureId, Criticals, Duration, Fact, Flag, Injury, Lasting, Mending,
    Physical, PlaceId, Severity, Slug, Stat, Status,
};
use crate::rules::combat::attack::Base;
use crate::rules::combat::effects::Cause;
use crate::rules::combat::grid::{Band, Column, Grid, GridRules};
use crate::rules::combat::harm::HarmRules;
use crate::rules::combat::{health, timers};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::catalog::Category;
use crate::rules::engine::validate::{Checked, NATURAL, check_part, ensure, within};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::{Extent, Figures, HarmFigures, Source};
use crate::rules::recovery::tending;

impl HarmFigures for TornAsunder {
    fn influence(&self, figures: &mut Figures) {
        let creature = figures.creature;
        for (part, injury) in entries::hindering(creature) {
            let is_eased = figures.has(Flag::Unhindered)
                || (injury.severity == Severity::Mild && figures.has(Flag::Numb));
            let sees = injury.entry == *"eye" && figures.has(Flag::Sighted);
            let is_felt = |it: &&Lasting| {
                !(sees && matches!(it, Lasting::Modify(_, to) if to.contains(&Stat::Perception)))
            };
            if !is_eased || creature.has_lost(part) {
                figures.take(
                    Source::Wound(part),
                    entries::effects(injury).map(|it| -> &Lasting { it }).filter(is_felt),
                );
            }
        }
        if figures.rules.criticals == Criticals::TornAsunder
            && difficulty::is_herbalist(&creature.sheet)
        {
            let entry = Category::Feat.get("herbalism");
            figures
                .take(Source::Named("herbalism"), entry.into_iter().flat_map(|it| &it.1.effects));
        }
        figures.take(Source::Named("scars"), scars::effects(&creature.status));
    }

    fn injuries<'a>(&self, Creature { status, .. }: &'a Creature) -> Vec<(&'a Slug, Extent)> {
        let wounded = status.wounds.iter().map(|it| (&it.part, Extent::Hurt));
        wounded.chain(status.lost.iter().map(|it| (&it.part, Extent::Lost))).collect()
    }

    fn last_loss(&self, Creature { status, .. }: &Creature) -> Option<Clock> {
        let part = &status.lost.last()?.part;
        let closed = || status.history.iter().rfind(|it| it.part == *part).map(|it| it.taken);
        status.wound(part).map(|it| it.taken).or_else(closed)
    }

    fn closings(&self, creature: &Creature, tended: Option<Clock>) -> Vec<Clock> {
        let closings = creature.status.wounds.iter().filter_map(|it| it.heals);
        closings.map(|heals| tended.map_or(heals, |now| tending::closing(now, heals))).collect()
    }

    fn check(&self, creature: &Creature) -> Checked {
        let Status { wounds, lost, .. } = &creature.status;
        within("blow", NATURAL, wounds.iter().map(|wound| wound.blow))?;
        within("knit", NATURAL, wounds.iter().map(|wound| wound.care.knit))?;
        let open =
            wounds.iter().map(|wound| (wound.on.as_ref().unwrap_or(&wound.part), &wound.injury));
        for (part, injury) in open.chain(lost.iter().map(|lost| (&lost.part, &lost.injury))) {
            check_part(creature, part)?;
            entries::check_entry(&injury.entry)?;
        }
        ensure(
            wounds.len() < 2 || wounds.iter().map(|it| &it.part).all_unique(),
            &[&"wounds"],
            || "a part holds only one wound".into(),
        )
    }
}

impl HarmRules for TornAsunder {
    fn staunch(&self, table: &mut Table, id: CreatureId) -> bool {
        if table[id].status.wounds.iter().any(|wound| wound.bleeds) {
            table.status(id).wounds.iter_mut().for_each(|wound| wound.bleeds = false);
        }
        false
    }

    fn erase(&self, table: &mut Table, id: CreatureId, place: &Slug) -> bool {
        let was_lost = table.status(id).lost.extract_if(.., |lost| lost.part == *place).count() > 0;
        wounds::take_off(table, id, place).is_some() || was_lost
    }

    /// A reattached part heals as a moderate wound.
    fn restore(&self, table: &mut Table, id: CreatureId, part: &Slug, reattached: bool) -> Ruling {
        let lost = table.status(id).lost.extract_if(.., |lost| lost.part == *part).next();
        match lost {
            Some(lost) if reattached => wounds::replace(
                table,
                id,
                part,
                Injury { severity: Severity::Moderate, ..lost.injury },
            ),
            Some(_) => wounds::close(table, id, part)?,
            None => {}
        }
        Ok(())
    }

    fn is_stump_open(&self, creature: &Creature, part: &Slug) -> bool {
        creature.status.wound(part).is_some_and(|it| it.care.treated != Some(true))
    }

    fn cure(
        &self,
        table: &mut Table,
        id: CreatureId,
        usual: &Amount,
        closing: &[Amount],
        cause: &Cause,
    ) -> Ruling<bool> {
        cures::cure(table, id, usual, closing, cause)
    }

    fn mend(
        &self,
        table: &mut Table,
        id: CreatureId,
        mending: &Mending,
        cause: &Cause,
    ) -> Ruling<bool> {
        cures::mend(table, id, mending, cause)
    }

    fn healed(&self, table: &mut Table, id: CreatureId, amount: i32) {
        cures::credit(table, id, amount);
    }

    /// Half of the time counts again towards each wound's closing.
    fn tended(&self, table: &mut Table, id: CreatureId, time: Duration) {
        for heals in table.status(id).wounds.iter_mut().filter_map(|it| it.heals.as_mut()) {
            heals.0 = heals.0.saturating_sub(time.0 / 2);
        }
    }

    fn fire(&self, table: &mut Table, id: CreatureId, place: Option<PlaceId>) -> Ruling {
        let (now, open) = (table.encounter.clock, table[id].status.wounds.clone());
        if open.iter().filter_map(|it| it.kills).any(|moment| timers::is_due(moment, now, place)) {
            table.log(id, Fact::Doomed { rounds: 0 });
            health::kill(table, id);
        }
        let mut closing = open.iter().filter(|wound| wound.heals.is_some_and(|at| at <= now));
        closing.try_for_each(|wound| wounds::close(table, id, &wound.part))
    }

    fn fight_ends(&self, table: &mut Table, id: CreatureId) {
        wounds::count_losses(table, id);
    }

    fn died(&self, status: &mut Status) {
        status.wounds.iter_mut().for_each(|wound| wound.kills = None);
    }
}

impl GridRules for TornAsunder {
    fn grid<'a>(&self, &Figures { creature, .. }: &Figures<'a>) -> Grid<'a> {
        let columns = Anatomy::of(&creature.sheet.body).parts.into_iter().map(|part| Column {
            mark: creature
                .status
                .wound_on(part.name)
                .map(|it| (it.injury.severity as usize, it.injury.damage_type as usize)),
            lost: creature.has_lost(part.name),
            ..Column::new(part.name, part.kind)
        });
        let bands =
            self.degrees().map(|name| Band { name, rows: <Physical as VariantNames>::VARIANTS });
        Grid { columns: columns.collect(), bands: bands.into() }
    }

    fn mark(
        &self,
        table: &mut Table,
        id: CreatureId,
        part: &Slug,
        (band, row): (usize, usize),
        (blow, base): (i32, Base),
    ) -> Ruling {
        let (severity, damage_type) =
            (<Severity as VariantArray>::VARIANTS[band], <Physical as VariantArray>::VARIANTS[row]);
        wounds::wound(
            table,
            id,
            &Wounding { part: part.clone(), severity, damage_type, blow, base },
        )
    }

    fn degrees(&self) -> [&'static str; 3] {
        std::array::from_fn(|band| <Severity as VariantNames>::VARIANTS[band])
    }

    fn degree(&self, fact: &Fact) -> Option<usize> {
        if let Fact::Wounded { injury, .. } = fact { Some(injury.severity as usize) } else { None }
    }

    fn is_lesser(&self, fact: &Fact) -> bool {
        matches!(fact, Fact::Wounded { injury, .. } if !entries::is_graded(&injury.entry))
    }
}
