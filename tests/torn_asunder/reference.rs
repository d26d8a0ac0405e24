//! The reference, and through it every table.

use itertools::Itertools;
use woundbook::text::reference::{about, articles};

use super::duel;

fn text(kind: &str, name: &str) -> String {
    articles().iter().find(|it| it.kind == kind && it.name == name).unwrap().lines.join("\n")
}

#[test]
fn every_article_says_something_and_is_listed_once() {
    for article in articles() {
        let is_blank =
            article.lines.is_empty() || article.lines.iter().any(|line| line.trim().is_empty());
        assert!(!is_blank, "{article:?}");
    }
    assert!(articles().iter().map(|it| (&it.name, it.kind)).all_unique());
}

#[test]
fn articles_carry_the_figures_that_the_rules_use() {
    assert!(text("wound", "leg").contains("Fortitude DC 20"));
    assert!(text("called shot", "knee").starts_with("-8 to hit"));
    assert!(text("body", "humanoid").contains("7: head (called shot -8"));
    assert!(text("feat", "greater-critical").starts_with("3 times the threat range"));
    assert!(text("spell", "bonebrittle").contains("1 round per 2 levels"));
    assert!(text("template", "primal").contains("+4 Str"));
    assert!(text("table", "fumbles").contains("4: trips; prone"));
}

#[test]
fn a_creature_leads_to_what_bears_on_it() {
    let game = duel(
        r#"set Ria gear=helm features=greater-critical-rapier,toughness melee="keen rapier +5 (1d6)"
        wound Ria left-leg mild slashing
        condition Ria shaken"#,
    );
    let found = about(&game.encounter, game.encounter.creatures.iter().next().unwrap());
    assert_eq!(
        found.iter().map(|it| &it.name).join(" "),
        "leg shaken keen greater-critical helm humanoid"
    );
}
