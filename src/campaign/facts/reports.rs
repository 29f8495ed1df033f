//! The JSON that a command's reply and `show` have in common.

use serde_json::Value;

use super::Project;
use crate::calendar::Moment;
use crate::campaign::history::{Fight, Job, Side};
use crate::campaign::{History, Id, shown};
use crate::rules::healing::Status;

pub(crate) fn fight(fight: &Fight<'_>, history: &History) -> Value {
    let game = history.campaign().header().ruleset;

    let order = fight.order().into_iter().map(|(fighter, turn)| {
        let mut row = shown!(history, {
            "name": fighter.name(),
            "side": if fighter.side() == Side::Party { "party" } else { "foes" },
            "initiative": turn.map(|turn| turn.value.total()),
            "hp": fighter.hit_points().value,
            "condition": fighter.condition(),
            "fled": fighter.has(Status::Fled),
            "arrives": fighter.fact.arrives
        });
        if let Some(keys) = row.as_object_mut() {
            keys.extend(game.fighter_report(fighter));
        }
        row
    });
    shown!(history, {
        "name": fight.encounter.name,
        "round": fight.rounds.len(),
        "under_way": fight.is_under_way(),
        "xp": game.experience(fight).map(|xp| xp.value),
        "difficulty": game.difficulty(fight).map(|difficulty| difficulty.value),
        "next": fight.whose_turn().map(|who| history.campaign().name(who)),
        "order": order.collect::<Value>(),
    })
}

pub(crate) fn job(job: &Job, at: Moment, history: &History) -> Value {
    let project = history.campaign().get::<Project>(Id::new(job.id)).ok();
    shown!(history, {
        "name": history.campaign().name(job.id),
        "maker": history.campaign().name(job.maker()),
        "weeks": job.enchantment().map(|quote| quote.weeks),
        "level": job.enchantment().map(|quote| quote.level),
        "cost_mites": job.estimate.map(|estimate| estimate.cost().0),
        "status": job.status(at),
        "days": job.days,
        "activity": project.map(|project| project.activity),
        "wage_mites": project.map(|project| project.wage.0),
        "notes": project.map(|project| &project.notes),
        "days_worked": job.days_worked(at),
        "days_off_left": job.days_off_left(at, history).value,
        "ready_on": job.ready_on(),
        "ruined_on": job.ruined_on(),
    })
}
