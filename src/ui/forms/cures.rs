use crate::calendar::Moment;
use crate::campaign::facts::Cure;
use crate::campaign::history::Supply;
use crate::rules::healing::Remedy;
use crate::ui::prelude::*;
use crate::words::mentions;

const ROWS_IN_SIGHT: f32 = 7.0;

pub(super) fn cure(form: &mut Form<'_>, cure: &mut Cure, at: Moment) {
    let history = form.history();
    let Some(patient) = history.creature_at(cure.who, at) else { return };
    let what = cure.aim().map_or("", |aim| history.campaign().name(aim));
    form.ui.bold(
        [patient.name(), what, cure.part.as_deref().unwrap_or_default()]
            .into_iter()
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" · "),
    );
    let mut remedies = patient.remedies(cure.aim());
    if cure.part.is_some() {
        remedies.retain(|(remedy, _)| {
            patient.why_in_vain(&Cure { with: remedy.id.clone(), by: None, ..cure.clone() }).is_none()
        });
    }
    // Several paths may teach one spell. Its readiest source comes first, and a stranger can cast that too.
    let mut listed = std::collections::HashSet::new();
    remedies.retain(|(remedy, supply)| {
        listed.insert(remedy.name()) || *supply != Supply::Unknown || remedy.id == cure.with
    });
    let has_any = !remedies.is_empty();
    let (Search { query, began, .. }, is_new_search) =
        if has_any { search(form) } else { Default::default() };
    remedies.retain(|&(remedy, supply)| {
        let source = source(remedy, supply, history);
        mentions(&format!("{} {} {source}", remedy.name(), remedy.purpose(patient.rules())), &query)
    });
    if (cure.with.is_empty() || (is_new_search && !query.is_empty()))
        && let Some(&(remedy, supply)) = remedies.first()
    {
        choose(cure, remedy, supply);
    }
    form.field("with", "What would help", |form| {
        if !has_any {
            form.ui.muted(
                "No herb or spell is known to help. Cures go by a wound’s parts, such as bone, muscle or \
                burn: amend the wound to name them.",
            );
        } else if remedies.is_empty() {
            form.ui.muted("Nothing matches.");
        } else {
            // A list that is opened or searched anew takes a new id, and so begins at its top.
            form.ui.push_id(began, |ui| remedy_list(ui, history, patient, &remedies, cure));
        }
    });
    let Some(remedy) = cure.remedy(history.campaign()) else { return };
    form.ui.label(format!("{} {}.", remedy.name(), remedy.purpose(patient.rules())));
    if !remedy.note.is_empty() {
        form.ui.caption(format!("For the GM to see to: {}.", remedy.note));
    }
    if remedy.spell.is_some() {
        form.optional_creature("by", "Cast by", "A stranger", &mut cure.by);
    } else if remedy.price.is_some() {
        form.optional_creature("by", "Given or bought by", "Whoever has it", &mut cure.by);
    }
    if let Some(dice) = &remedy.dice {
        form.roll("roll", &dice.to_string(), "The app rolls", &mut cure.roll, |roller| dice.throw(roller).0);
    }
}

/// What is typed above the list, for as long as the form stays open.
#[derive(Clone, Default)]
struct Search {
    query: String,
    /// The passes in which it was last changed, and last drawn.
    began: u64,
    drawn: u64,
}

/// Also returns whether it has just changed.
fn search(form: &mut Form<'_>) -> (Search, bool) {
    let id = egui::Id::unique("search of the cures");
    let pass = form.ui.ctx().cumulative_pass_nr();
    let kept = form.ui.data(|data| data.get_temp::<Search>(id)).filter(|it| it.drawn + 1 >= pass);
    let mut search = kept.unwrap_or(Search { began: pass, ..Search::default() });
    let read = |text: &str| Ok(text.to_owned());
    let is_changed =
        form.input("Search the cures", "Search the cures…", &mut search.query, String::clone, read).changed();
    (search.began, search.drawn) = (if is_changed { pass } else { search.began }, pass);
    form.ui.data_mut(|data| data.insert_temp(id, search.clone()));
    (search, is_changed)
}

fn choose(cure: &mut Cure, remedy: &Remedy, supply: Supply) {
    *cure = Cure { with: remedy.id.clone(), by: supply.giver(), roll: None, level: None, ..cure.clone() };
}

fn remedy_list(
    ui: &mut Ui,
    history: &History,
    patient: CreatureAt<'_>,
    remedies: &[(&Remedy, Supply)],
    cure: &mut Cure,
) {
    let columns = [Column::Wide("Cure"), Column::Wide("What it does"), Column::Text("From", 1.3)];
    ui.table(
        "remedies",
        &columns,
        remedies,
        size::CONTROL * ROWS_IN_SIGHT,
        |ui, &(remedy, supply), column| match column {
            0 if ui.radio(cure.with == remedy.id, remedy.name()).clicked() => choose(cure, remedy, supply),
            1 => _ = ui.muted(capitalised(&remedy.purpose(patient.rules()))),
            2 => {
                _ = ui.toned(
                    if supply < Supply::ForSale { Tone::Plain } else { Tone::Muted },
                    source(remedy, supply, history),
                )
            }
            _ => {}
        },
    );
}

fn source(remedy: &Remedy, supply: Supply, history: &History) -> String {
    let (name, level) = (|who| history.campaign().name(who), remedy.spell.map_or(0, |spell| spell.level));
    match supply {
        Supply::AtHand => "Anyone".to_owned(),
        Supply::Carried { by, doses } => format!("{} has {doses}", name(by)),
        Supply::Known { by, lacks_mana: false } => format!("{}, {level} mana", name(by)),
        Supply::Known { by, .. } => format!("{} lacks mana", name(by)),
        Supply::ForSale => format!("Buy for {}", history.coins().show(remedy.price.unwrap_or_default())),
        Supply::Unknown => format!("A level {level} spell"),
    }
}
