//! The form of each kind of fact. The same one writes a new entry and amends an old one.

pub(crate) mod belongings;
pub(crate) mod characters;

pub(crate) mod crafting;
mod cures;
mod downtime;
mod encounter;
pub(crate) mod experience;
pub(crate) mod healing;
pub(crate) mod house_rules;
pub(crate) mod money;
mod own_sheet;
pub(crate) mod pages;
mod resting;
mod roll_tables;
pub(crate) mod rule_fields;

pub(crate) mod travel;

use super::prelude::*;
use crate::campaign::facts::Fact;
use crate::campaign::{Entry, EntryId, Id};
use crate::daybook::{Draft, Outcome};
use crate::games::KindForm;
use crate::games::kinds::game_kind;
use crate::rules::Rules;

const AN_AWARD: &str = "Good play";

/// The dialog's title, and its button.
pub(crate) fn wording(fact: &Fact) -> (&'static str, &'static str) {
    match fact {
        game_kind!() => fact.game_form().map(KindForm::wording).unwrap_or_default(),
        Fact::Creature(_) => ("Add a character", "Add"),
        Fact::PartyChange(_) => ("Change party", "Move"),
        Fact::Retirement(_) => ("Retire a character", "Retire"),
        Fact::Spending(_) => ("Use a counter", "Record"),
        Fact::Resting(_) => ("Take a rest", "Rest"),
        Fact::BrokenSleep(_) => ("A night without rest", "Record"),
        Fact::TurnEnd(_) => ("End a turn", "End it"),
        Fact::XpAward(_) => ("Award experience", "Award"),

        Fact::Note(_) => ("Add a note", "Add"),
        Fact::Jotting(_) => ("Jot a line", "Jot"),
        Fact::Page(_) => ("New page", "Make it"),
        Fact::PageStatus(_) => ("Change the status", "Change"),
        Fact::MapReveal(_) => ("Change the fog", "Change"),
        Fact::Reveal(_) => ("Reveal to the players", "Reveal"),
        Fact::PagePicture(_) => ("Add a picture", "Add"),
        Fact::TableRoll(_) => ("Roll on a table", "Roll"),
        Fact::Portrait(_) => ("Choose a portrait", "Save"),
        Fact::Item(_) => ("Add a belonging", "Add"),
        Fact::ItemChange(_) => ("Sell, give or use up", "Record"),
        Fact::ShareOut(_) => ("Share out the party’s purse", "Share"),
        Fact::Damage(_) => ("Record damage", "Record"),
        Fact::Heal(_) => ("Restore hit points", "Restore"),
        Fact::Injury(_) => ("Record an injury", "Record"),
        Fact::CareChange(_) => ("Change the care", "Change"),
        Fact::Mend(_) => ("Mend an injury", "Mend"),
        Fact::StatusChange(_) => ("Add a condition", "Add"),
        Fact::StatusEnd(_) => ("End a condition", "End it"),
        Fact::Exposure(_) => ("Poison or disease", "Expose"),
        Fact::Cure(_) => ("Apply a cure", "Apply"),
        Fact::Revival(_) => ("Restore to life", "Restore"),
        Fact::Encounter(_) => ("Prepare an encounter", "Save"),
        Fact::Round(_) => ("Begin a round", "Begin"),
        Fact::FightEnd(_) => ("End the fight", "End it"),
        Fact::Commission(_) => ("New commission", "Commission"),
        Fact::Reordering(_) => ("Change the queue", "Move"),
        Fact::Project(_) => ("Begin a project", "Begin"),
        Fact::ProjectResult(_) => ("What came of it?", "Record"),
        Fact::Stay(_) => ("Stay a while", "Stay"),
        Fact::LivingCosts(_) => ("Set living costs", "Set"),
        Fact::ItemUse(_) => ("Use an item", "Use"),
        Fact::Pause(_) => ("Pause work", "Pause"),
        Fact::Resumption(_) => ("Resume work", "Resume"),
        Fact::Journey(_) => ("Plan a journey", "Set out"),
        Fact::Halt(_) => ("Halt the journey", "Halt"),
        Fact::Provisioning(_) => ("Forage or buy food", "Add the food"),
        Fact::Meeting(_) => ("What happened on the road", "Record"),
        Fact::RollTable(_) => ("Make a table", "Save"),
        Fact::Session(_) => ("Log a session", "Log"),
        Fact::LevelUp(_) => ("Take a level", "Take it"),
        Fact::Payment(_) => ("Record a payment", "Record"),
        Fact::HouseRule(_) => ("Set a house rule", "Apply"),
    }
}

pub(crate) fn fields(form: &mut Form<'_>, draft: &mut Draft, amends: Option<EntryId>) {
    let at = draft.at;
    let game = form.rules().game();
    match &mut draft.fact {
        fact @ (game_kind!()) => {
            if let Some(kind) = fact.game_form_mut() {
                kind.fields(form, at, amends);
            }
        }
        Fact::Creature(creature) => {
            game.creature_form(form, creature);
            own_sheet::fields_and_counters(form, creature);
        }
        Fact::Retirement(retirement) => {
            form.creature("who", "Who", &mut retirement.who);
            form.ui.caption("They leave the party and keep their history. Joining a party brings them back.");
        }
        Fact::Spending(spending) => own_sheet::spending(form, spending, at),
        Fact::Resting(rest) => resting::rest(form, rest, at),
        Fact::BrokenSleep(broken) => resting::broken_sleep(form, broken, at),
        Fact::TurnEnd(end) => form.creature("who", "Who", &mut end.who),
        Fact::XpAward(award) => {
            form.pair(
                |form| form.number("xp_each", "Experience for each", &mut award.xp_each),
                |form| form.text("name", "For", AN_AWARD, &mut award.name),
            );
            form.people("who", "Who", &mut award.who);
            if let Some(guide) = form.rules().game().experience_guide() {
                form.ui.caption(guide);
            }
        }
        Fact::PartyChange(change) => {
            form.creature("who", "Who", &mut change.who);
            let parties =
                form.history().campaign().parties().iter().map(|(&id, party)| (Some(id), party.name.clone()));
            form.choice(
                "party",
                "Goes over to",
                &mut change.party,
                parties.chain([(None, "No party".to_owned())]),
            );
        }
        Fact::Note(note) => pages::note(form, note),
        Fact::Jotting(jotting) => form.notes("text", "Text", &mut jotting.text),
        Fact::Page(page) => form.text("title", "Title", "", &mut page.title),
        Fact::PageStatus(change) => pages::status(form, change),
        Fact::MapReveal(brush) => form.switch("The fog covers these hexes", &mut brush.hide),
        Fact::Reveal(reveal) => _ = form.ui.label(form.history().campaign().name(reveal.page)),
        Fact::PagePicture(picture) => form.text("name", "Name", "", &mut picture.name),
        Fact::TableRoll(roll) => roll_tables::roll(form, roll),
        Fact::Portrait(portrait) => form.creature("who", "Who", &mut portrait.who),
        Fact::Item(item) => game.item_form(form, item),
        Fact::ItemChange(change) => belongings::change(form, change),
        Fact::ShareOut(shared) => money::share_out(form, shared),
        Fact::Damage(damage) => healing::hit_points(form, "Hit points lost", &mut damage.who, &mut damage.hp),
        Fact::Heal(heal) => healing::hit_points(form, "Hit points restored", &mut heal.who, &mut heal.hp),
        Fact::Injury(injury) => healing::injury(form, injury),
        Fact::CareChange(change) => healing::care(form, change, at),
        Fact::Mend(mend) => healing::mend(form, mend, at),
        Fact::StatusChange(change) => healing::status(form, change),
        Fact::StatusEnd(end) => healing::status_end(form, end, at),
        Fact::Exposure(exposure) => form.rules().recovery().exposure_fields(form, exposure, at),
        Fact::Cure(cure) => cures::cure(form, cure, at),
        Fact::Revival(revival) => form.creature("who", "Who", &mut revival.who),
        Fact::Encounter(encounter) => encounter::encounter(form, encounter),
        Fact::Round(round) => encounter::round(form, round, at),
        Fact::FightEnd(_) => _ = form.ui.label("Those who are down get up, and dropped gear is picked up."),
        Fact::Commission(commission) => crafting::commission(form, commission, at, amends.is_none()),
        Fact::Reordering(moved) => crafting::which_commission(form, &mut moved.commission),
        Fact::Project(project) => downtime::project(form, project, at),
        Fact::ProjectResult(result) => downtime::result(form, result),
        Fact::Stay(stay) => form.moment("until", "Until", &mut stay.until),
        Fact::LivingCosts(costs) => downtime::living_costs(form, costs, at),
        Fact::ItemUse(used) => {
            let (history, name) = (form.history(), form.history().campaign().name(used.item));
            form.ui.bold(history.charges(used.item, at).map_or_else(
                || name.to_owned(),
                |charges| format!("{name}, with {} of {} charges", charges.left, charges.full),
            ));
            form.creature("who", "Who", &mut used.who);
            if history.campaign().magic_items().cure(used, history.campaign()).is_some() {
                form.optional_creature("target", "To heal", "Its user", &mut used.target);
            }
        }
        Fact::Pause(pause) => crafting::which_commission(form, &mut pause.commission),
        Fact::Resumption(resumption) => crafting::which_commission(form, &mut resumption.commission),
        Fact::Journey(journey) => travel::journey(form, journey, at),
        Fact::Halt(halt) => travel::halt(form, halt),
        Fact::Provisioning(more) => travel::food::provisioning(form, more, at),
        Fact::Meeting(meeting) => travel::meeting(form, meeting),
        Fact::RollTable(table) => roll_tables::table(form, table),
        Fact::Session(session) => experience::session(form, session),
        Fact::LevelUp(level_up) => experience::level_up(form, level_up, at, amends),
        Fact::Payment(payment) => money::payment(form, payment),
        Fact::HouseRule(rule) => house_rules::house_rule(form, rule, at, amends),
    }
    when_and_for_whom(form, draft);
}

fn when_and_for_whom(form: &mut Form<'_>, draft: &mut Draft) {
    let can_be_secret =
        draft.secret || !matches!(draft.fact, Fact::HouseRule(_) | Fact::Round(_) | Fact::FightEnd(_));
    let Draft { at, secret, fact, .. } = draft;
    let mut when = |form: &mut Form<'_>| form.moment("at", "When", at);
    let mut secret = |form: &mut Form<'_>| _ = can_be_secret.then(|| form.switch("For the GM only", secret));
    if fact.is_dated() && form.ui.available_width() > size::NOTICE + size::CELL {
        return form.pair(when, |form| {
            form.field("", "", |form| {
                form.ui.add_space(space::SMALL);
                secret(form);
            })
        });
    }
    if fact.is_dated() {
        when(form);
    }
    secret(form);
}

/// Gives a name to what was left without one, where the form suggests one.
pub(crate) fn fill_in(fact: &mut Fact, history: &History) {
    match fact {
        Fact::Injury(injury) if injury.name.trim().is_empty() => {
            injury.name = healing::suggested_name(injury, history)
        }
        Fact::Commission(order) if order.name.trim().is_empty() => {
            order.name = history.rules_at(history.now()).quoting().suggested_name(order, history)
        }
        Fact::Encounter(encounter) if encounter.name.trim().is_empty() => {
            encounter.name = encounter::suggested_name(encounter)
        }
        Fact::Item(item) if item.name.trim().is_empty() => item.name = item.base.clone().unwrap_or_default(),
        Fact::Project(project) if project.name.trim().is_empty() => {
            project.name = downtime::suggested_name(project, history)
        }
        Fact::Journey(journey) if journey.name.trim().is_empty() => {
            journey.name = travel::suggested_name(journey, history)
        }
        Fact::XpAward(award) if award.name.trim().is_empty() => AN_AWARD.clone_into(&mut award.name),
        Fact::Session(session) if session.title.trim().is_empty() => {
            session.title = experience::suggested_title(history)
        }
        _ => {}
    }
}

/// The figures that an entry would lead to.
pub(crate) fn consequences(ui: &mut Ui, outcome: &Outcome) {
    let history = &*outcome.history;
    let Some(entry) = outcome.entry.and_then(|id| history.campaign().entry(id).ok()) else { return };
    if let Some(kind) = entry.fact.game_form() {
        return kind.consequences(ui, history, entry);
    }
    match entry.fact.subject() {
        Subject::Healing if matches!(entry.fact, Fact::Resting(_)) => {
            resting::consequences(ui, history, entry)
        }
        Subject::Healing => healing::consequences(ui, history, entry),
        Subject::Combat => encounter::consequences(ui, history, entry),
        Subject::Crafting if matches!(entry.fact, Fact::ItemUse(_)) => {}
        Subject::Crafting => crafting::consequences(ui, history, entry),
        Subject::Downtime => downtime::consequences(ui, history, entry),
        Subject::Travel => travel::consequences(ui, history, entry),
        Subject::Money => money::consequences(ui, history, entry),
        Subject::Characters if matches!(entry.fact, Fact::Item(_) | Fact::ItemChange(_)) => {
            money::consequences(ui, history, entry)
        }
        Subject::Experience => history.rules_at(entry.at).game().level_consequences(ui, history, entry),
        Subject::Rules => {
            for moves in outcome.moves.iter() {
                house_rules::what_moves(ui, moves);
            }
        }
        Subject::Characters | Subject::Notes | Subject::World => {}
    }
}

/// The creatures that an entry is about, as it leaves them.
pub(crate) fn concerned<'a>(
    history: &'a History,
    entry: &Entry,
) -> impl Iterator<Item = CreatureAt<'a>> + use<'a> {
    let at = entry.at;
    entry.links().into_iter().filter_map(move |id| history.creature_at(Id::new(id), at))
}

impl<'a> Form<'a> {
    /// Those in force now.
    pub(crate) fn rules(&self) -> &'a Rules {
        self.history().rules_at(self.history().now())
    }
}
