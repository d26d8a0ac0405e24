//! Where a critical lands: a row of the genotype's table, on a part of the creature's own body.

use itertools::Itertools;

use super::tables::{Flank, LOCATIONS, Range, Region, Row, SIGNS, STAND_INS};
use crate::model::{
    Creature, CreatureId, Gap, Genotype, Label, Movement, PartKind, Sheet, Slug, Tissue,
};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::{Ruling, Table};

/// Under this on a d100, a hit to a legless creature's mid-body moves to a limb or a wing.
const TO_A_LIMB: usize = 65;
/// Of two kinds of limb, the first is struck up to this on a d100.
const FIRST_OF_TWO: usize = 60;
/// Of three, the secondary limbs are struck up to the first of these and the primary to the second.
const OF_THREE: (usize, usize) = (30, 70);

/// A part of the body that is still there to be struck.
#[derive(Clone)]
pub struct OwnPart {
    pub name: Slug,
    pub kind: PartKind,
}

pub struct Location {
    pub row: &'static Row,
    pub part: OwnPart,
    pub roll: Option<u8>,
    pub stand_ins: Vec<Gap>,
}

/// How much of the location the GM has chosen.
#[derive(Clone, Copy)]
pub enum Within<'a> {
    Anywhere,
    Part(&'a Slug),
    Row(&'static Row),
}

pub fn genotype(sheet: &Sheet) -> Genotype {
    sheet.genotype.unwrap_or_else(|| match &*sheet.body.profile {
        _ if sheet.creature_type.as_deref() == Some("plant") => Genotype::Woody,
        "bipedal" | "dibrachium" if sheet.speeds.contains_key(&Movement::Fly) => Genotype::Avian,
        profile => SIGNS.bodies.get(profile).copied().unwrap_or(Genotype::Humanoid),
    })
}

fn own_rows(genotype: Genotype) -> &'static [Row] {
    LOCATIONS.get(&genotype).map_or(&[], Vec::as_slice)
}

/// The genotype's own rows, then a stand-in table's from where they break off.
pub fn rows(genotype: Genotype) -> impl Iterator<Item = &'static Row> + Clone {
    let own = own_rows(genotype);
    let end = own.last().map_or(0, |row| row.up_to);
    let borrowed = STAND_INS.tables.get(&genotype).map_or(&[][..], |&other| own_rows(other));
    own.iter().chain(borrowed.iter().filter(move |row| row.up_to > end))
}

/// The parts of a creature, sorted as the tables think of them.
struct Frame<'a> {
    creature: &'a Creature,
    parts: Vec<OwnPart>,
}

impl<'a> Frame<'a> {
    fn of(creature: &'a Creature) -> Self {
        let parts = Anatomy::of(&creature.sheet.body).parts.into_iter();
        let parts = parts.map(|it| OwnPart { name: it.name.clone(), kind: it.kind });
        Self { creature, parts: parts.collect() }
    }

    fn all(&self, kinds: &[PartKind]) -> Vec<OwnPart> {
        self.parts.iter().filter(|it| kinds.contains(&it.kind)).cloned().collect()
    }

    fn left(&self, mut parts: Vec<OwnPart>) -> Vec<OwnPart> {
        self.creature.lost_parts().for_each(|lost| parts.retain(|it| it.name != *lost));
        parts
    }

    /// The parts that a region's rows are written for.
    fn primary(&self, region: Region) -> Vec<OwnPart> {
        use PartKind::*;
        let (arms, legs, wings) = (self.all(&[Arm]), self.all(&[Leg]), self.all(&[Wing]));
        let on = |flank, parts: &[OwnPart]| {
            let other = if flank == Flank::Left { "right" } else { "left" };
            parts.iter().filter(|it| !it.name.contains(other)).cloned().collect()
        };
        let first_arms = &arms[..arms.len().min(2)];
        let (fore, hind) = if legs.len() >= 4 { legs.split_at(2) } else { (first_arms, &legs[..]) };
        self.left(match region {
            Region::Head => self.all(&[Head, Mouth, SensoryOrgan]),
            Region::Torso | Region::MidBody => self.all(&[Torso]),
            Region::Arm(flank) => on(flank, first_arms),
            Region::Leg(flank) => on(flank, &legs),
            Region::Wing(flank) => on(flank, if wings.is_empty() { first_arms } else { &wings }),
            Region::Foreleg => fore.to_vec(),
            Region::Hindleg => hind.to_vec(),
        })
    }

    /// The further kinds of limb that share a region's rows: wings, then other arms.
    fn extras(&self, region: Region) -> Vec<Vec<OwnPart>> {
        let own_arms = match region {
            Region::Foreleg if self.all(&[PartKind::Leg]).len() >= 4 => 0,
            Region::Arm(_) | Region::Foreleg => 2,
            Region::MidBody => 0,
            _ => return Vec::new(),
        };
        let arms = self.all(&[PartKind::Arm]).into_iter().skip(own_arms).collect();
        let kinds = [self.all(&[PartKind::Wing]), arms].map(|parts| self.left(parts));
        kinds.into_iter().filter(|parts| !parts.is_empty()).collect()
    }

    /// Each part of the aim that a region's rows can fall on.
    fn within(&self, region: Region, aim: Within) -> Vec<OwnPart> {
        let Within::Part(wanted) = aim else { return self.primary(region) };
        let all = self.primary(region).into_iter().chain(self.extras(region).concat());
        all.filter(|it| it.name == *wanted).collect()
    }
}

/// Rolls what the aim leaves open. A row that the body or the aim rules out is rolled again, and
/// there is no location when that is every row.
pub fn find(table: &mut Table, id: CreatureId, aim: Within) -> Ruling<Option<Location>> {
    let creature = table[id].clone();
    let (frame, genotype) = (Frame::of(&creature), genotype(&creature.sheet));
    let by_roll = |roll: u8| rows(genotype).find(|row| roll <= row.up_to);
    let is_open = |row: &&'static Row| !frame.within(row.region, aim).is_empty();
    let (row, roll) = match aim {
        Within::Row(row) if is_open(&row) => (row, None),
        Within::Row(_) => return Ok(None),
        _ => {
            match aim {
                _ if !rows(genotype).any(|row| is_open(&row)) => return Ok(None),
                // Pick the part directly: with real dice, rolling until it comes up would take too long.
                Within::Part(_) => {
                    let open = (1..=100).filter_map(by_roll).filter(is_open).collect_vec();
                    (open[pick(table, id, open.len())?], None)
                }
                _ => loop {
                    let roll = table.face(id, Label::Location, 100)? as u8;
                    if let Some(row) = by_roll(roll).filter(is_open) {
                        break (row, Some(roll));
                    }
                },
            }
        }
    };
    let borrowed = !own_rows(genotype).iter().any(|own| std::ptr::eq(own, row));
    let guessed = row.range == Range::Guessed && !matches!(aim, Within::Row(_));
    let stand_ins = [(borrowed, Gap::Table), (guessed, Gap::Range)];
    let stand_ins = stand_ins.into_iter().filter_map(|(is, gap)| is.then_some(gap)).collect();

    let mut parts = frame.within(row.region, aim);
    if matches!(aim, Within::Anywhere) {
        parts = among_limbs(table, id, row.region, parts, frame.extras(row.region))?;
    }
    let part = parts.swap_remove(pick(table, id, parts.len())?);
    let row = match row.region {
        Region::MidBody if part.kind != PartKind::Torso => {
            limb_row(table, id, &part)?.unwrap_or(row)
        }
        _ => row,
    };
    Ok(Some(Location { row, part, roll, stand_ins }))
}

/// An index among `count`, rolled unless there is only one.
fn pick(table: &mut Table, id: CreatureId, count: usize) -> Ruling<usize> {
    Ok(if count > 1 { table.face(id, Label::Location, count)? - 1 } else { 0 })
}

/// Which kind of limb is struck, on a creature with more kinds than its table has.
fn among_limbs(
    table: &mut Table,
    id: CreatureId,
    region: Region,
    primary: Vec<OwnPart>,
    extras: Vec<Vec<OwnPart>>,
) -> Ruling<Vec<OwnPart>> {
    if extras.is_empty() {
        return Ok(primary);
    }
    let roll = table.face(id, Label::Location, 100)?;
    let extra = match (region, extras.len()) {
        (Region::MidBody, _) if roll >= TO_A_LIMB => None,
        (Region::MidBody, 1) => Some(0),
        (Region::MidBody, _) => {
            Some(usize::from(table.face(id, Label::Location, 100)? <= FIRST_OF_TWO))
        }
        (_, 1) => (roll > FIRST_OF_TWO).then_some(0),
        _ if roll <= OF_THREE.0 => Some(0),
        _ => (roll > OF_THREE.1).then_some(1),
    };
    Ok(extra.and_then(|index| extras.into_iter().nth(index)).unwrap_or(primary))
}

/// A legless creature's arm is wounded as a humanoid's and its wing as a bird's: upper, fore or hand.
fn limb_row(table: &mut Table, id: CreatureId, part: &OwnPart) -> Ruling<Option<&'static Row>> {
    let flank = if part.name.contains("left") { Flank::Left } else { Flank::Right };
    let (genotype, region) = match part.kind {
        PartKind::Wing => (Genotype::Avian, Region::Wing(flank)),
        _ => (Genotype::Humanoid, Region::Arm(flank)),
    };
    let limb = own_rows(genotype).iter().filter(|row| row.region == region);
    let thirds = limb.sorted_by_key(|row| row.tissue != Tissue::Flesh).unique_by(|row| &row.site);
    let thirds = thirds.collect_vec();
    Ok(thirds.get(pick(table, id, thirds.len())?).copied())
}
