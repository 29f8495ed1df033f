use crate::calendar::Moment;
use crate::campaign::facts::Cure;
use crate::campaign::history::Supply;
use crate::rules::healing::Remedy;
use crate::ui::prelude::*;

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
    if cure.with.is_empty()
        && let Some(&(remedy, supply)) = remedies.first()
    {
        choose(cure, remedy, supply);
    }
    form.field("with", "What would help", |form| remedy_list(form.ui, history, patient, &remedies, cure));
    let Some(remedy) = cure.remedy() else { return };
    form.ui.label(format!("{} {}.", remedy.name(), remedy.purpose(patient.rules())));
    if !remedy.note.is_empty() {
        form.ui.caption(format!("For the GM to see to: {}.", remedy.note));
    }
    if remedy.spell().is_some() {
        form.optional_creature("by", "Cast by", "A stranger", &mut cure.by);
    } else if remedy.price().is_some() {
        form.optional_creature("by", "Given or bought by", "Whoever has it", &mut cure.by);
    }
    if let Some(dice) = &remedy.dice {
        form.roll("roll", &dice.to_string(), "The app rolls", &mut cure.roll, |roller| dice.throw(roller).0);
    }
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
    if remedies.is_empty() {
        ui.muted("No herb or spell is known to help. Cures go by a wound’s parts, such as bone, muscle or burn: amend the wound to name them.");
        return;
    }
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
    let (name, level) = (|who| history.campaign().name(who), remedy.spell().map_or(0, |spell| spell.level));
    match supply {
        Supply::AtHand => "Anyone".to_owned(),
        Supply::Carried { by, doses } => format!("{} has {doses}", name(by)),
        Supply::Known { by, lacks_mana: false } => format!("{}, {level} mana", name(by)),
        Supply::Known { by, .. } => format!("{} lacks mana", name(by)),
        Supply::ForSale => format!("Buy for {}", history.coins().show(remedy.price().unwrap_or_default())),
        Supply::Unknown => format!("A level {level} spell"),
    }
}
