use super::*;
use crate::calendar::Span;
use crate::campaign::facts::Bonus;

#[test]
fn every_spell_has_a_line_and_effects_that_can_be_read() {
    for spell in SPELLS.iter() {
        let description = printed(spell).unwrap_or_else(|| panic!("{} has no row", spell.id));
        assert_eq!(description.check(), Ok(()), "{}", spell.id);
        assert!(description.line(spell).len() > 5, "{}", spell.id);
    }
}

#[test]
fn a_length_by_excess_is_at_least_one_unit() {
    let lasts = |written| Effect::read(written).and_then(|effect| effect.lasts).expect("it has a length");
    assert_eq!(lasts("dazed for 1r/2 excess").span(7, 1), Some(Span::ROUND * 3));
    assert_eq!(lasts("dazed for 1r/2 excess").span(0, 1), Some(Span::ROUND));
    assert_eq!(lasts("hasted for 10r/target").span(0, 3), Some(Span::ROUND * 3));
}

#[test]
fn a_circumstance_may_hold_any_words() {
    let effect = Effect::read("+2 spot (if it looks for traps) for 1h").expect("it is well formed");
    let bonus = Bonus { to: "spot".into(), amount: 2, when: "if it looks for traps".into() };
    assert_eq!(effect.what, effects::What::Bonuses(vec![bonus]));
}
