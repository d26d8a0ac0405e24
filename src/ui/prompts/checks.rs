//! The prompt for a saving throw, or for a skill or an ability check.

use itertools::Itertools;
use strum::VariantArray;

use super::choice::Choice;
use super::prompt::{Parsed, Prompt};
use super::shorthand;
use crate::command::{Call, call};
use crate::model::{Ability, Figure, Skill, Slug, Test};
use crate::text::log::test_name;
use crate::ui::modals::Next;
use crate::ui::state::UiState;

/// What is rolled, and the name that a command knows it by: `knowledge-nature` is more than its skill.
type Rolled = (Test, Slug);

/// The skills that a fight calls for most, which win where first letters are shared.
const COMMON: [Skill; 4] =
    [Skill::Perception, Skill::Stealth, Skill::Acrobatics, Skill::SenseMotive];

pub fn prompt(ui: &UiState) -> Next {
    let example = match ui.encounter().rules.descends() {
        true => "a save: poison, wand, petrification, breath, spell · a check: str",
        false => "a save: r15, w12 fear · a check: pe, stealth 20, str",
    };
    Prompt::listing(format!("Roll for {}", ui.subjects_label()), choices)
        .example(example)
        .runs(ui, read)
}

/// `r15 fear` as `r` and `15 fear`.
fn name_and_rest(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| c.is_ascii_digit() || c == ' ').unwrap_or(text.len()))
}

fn choices(text: &str, ui: &UiState) -> Vec<Choice<Rolled>> {
    let subjects = ui.subjects();
    let rules = &ui.encounter().rules;
    let saves = rules.attack_roll().saves().iter().map(|&(name, test)| (test, Slug::new(name)));
    // The older rules have no skills.
    let has_skills = !rules.descends();
    let skills =
        COMMON.iter().chain(Skill::VARIANTS).filter(|_| has_skills).map(|&it| Test::Skill(it));
    let abilities = Ability::VARIANTS.iter().map(|&it| Test::Ability(it));
    let plain = saves.chain(skills.chain(abilities).map(|it| (it, Slug::new(&test_name(it)))));
    let fields =
        subjects.iter().flat_map(|it| it.sheet.skills.keys()).filter(|_| has_skills).filter_map(
            |name| Some((Test::Skill(name.split_once('-')?.0.parse().ok()?), name.clone())),
        );
    let choice = |(test, name): Rolled| {
        let known = match (test, &subjects[..]) {
            (Test::Save(save), [one]) => one.sheet.known(Figure::Save(save)).zip(Some(one)),
            (Test::Skill(_), [one]) => one.sheet.skills.get(&name).copied().zip(Some(one)),
            _ => None,
        };
        let bonus =
            known.map(|(base, it)| format!("{:+}", base + ui.figures(it).test(test).change()));
        Choice::new(name.clone(), bonus.unwrap_or_default(), (test, name))
    };
    let typed = name_and_rest(text).0.to_lowercase();
    let found = plain.chain(fields).filter(|(_, name)| name.starts_with(&typed));
    // `con` is the ability, whatever else begins so.
    found.unique_by(|it| it.1.clone()).sorted_by_key(|it| *it.1 != typed).map(choice).collect()
}

fn read(text: &str, choice: Option<&Rolled>, ui: &UiState) -> Parsed<Call> {
    let (test, name) = choice.ok_or("no save, skill or ability begins like that")?;
    let (call, tags) = match test {
        Test::Save(_) | Test::Against(_) => {
            (call!("save").with("save", name), shorthand::tags().collect())
        }
        _ => (call!("check").with("skill", name), Vec::new()),
    };
    let words = [shorthand::number("dc")].into_iter().chain(tags);
    let (call, dcs) = shorthand::read(call.on(ui.subjects()), name_and_rest(text).1, words)?;
    let call = call.or("dc", dcs.first());
    match dcs.len() <= 1 && (call.has("dc") || !matches!(test, Test::Save(_))) {
        true => Ok(call),
        false => Err("type the save and then its DC, as in r15".into()),
    }
}
