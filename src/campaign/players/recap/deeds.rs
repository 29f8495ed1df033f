//! The entries worth telling, and what came of them. Bookkeeping is left out.

use itertools::Itertools;

use super::{Chapter, LONGEST_NOTE, Sentence, Telling, mid_sentence};
use crate::campaign::facts::*;
use crate::campaign::history::{CreatureAt, Happening};
use crate::campaign::{Entry, Id};
use crate::money::Money;
use crate::rules::Feature;
use crate::words::{Keyword, count, listed, signed};

impl Telling<'_> {
    pub(super) fn deeds(&self) -> Vec<Sentence> {
        let told = |entry: &Entry| {
            let (chapter, text) = self.deed(entry)?;
            Some(Sentence { chapter, at: entry.at, text })
        };
        self.entries().filter_map(told).chain(self.finds()).collect()
    }

    fn deed(&self, entry: &Entry) -> Option<(Chapter, String)> {
        let campaign = self.history.campaign();
        let is_listed = |who| campaign.get::<Creature>(who).is_ok_and(Creature::is_listed);
        Some(match &entry.fact {
            Fact::Round(round) => (Chapter::Meetings, self.fight(round, entry)?),
            Fact::Meeting(meeting) => (Chapter::Meetings, self.meeting(meeting)),
            Fact::Reveal(reveal) => self.revelation(reveal)?,
            Fact::PageStatus(change) => (Chapter::Deeds, self.change_of_status(change)?),
            Fact::Note(note) if note.repeats == Repeat::Never => match note.outcome {
                Some(StepOutcome::Foiled) => (Chapter::Deeds, format!("they foiled this: {}", note.title)),
                _ => (Chapter::Fates, format!("there was this: {}", note.title)),
            },
            Fact::PartyChange(change) => {
                let has_joined = change.party == Some(campaign.header().party);
                let verb = if has_joined { "joined" } else { "left" };
                (Chapter::Meetings, format!("{} {verb} the party", campaign.name(change.who)))
            }
            Fact::Injury(injury)
                if is_listed(injury.who) && !self.history.rules_at(entry.at).uses(Feature::Healing) =>
            {
                (Chapter::Fates, format!("{} was hurt: {}", campaign.name(injury.who), injury.name))
            }
            Fact::Injury(injury) if is_listed(injury.who) => {
                let (who, severity) = (campaign.name(injury.who), injury.severity.label().to_lowercase());

                (Chapter::Fates, format!("{who} took a {severity} wound: {}", injury.name))
            }
            Fact::Mend(mend) if is_listed(mend.who) => (
                Chapter::Fates,
                format!("{}’s {} was mended", campaign.name(mend.who), campaign.name(mend.injury)),
            ),
            Fact::Cure(cure) if is_listed(cure.who) => {
                let remedy = cure.remedy(campaign).map_or(&*cure.with, |remedy| remedy.name());
                (Chapter::Fates, format!("{} was treated with {remedy}", campaign.name(cure.who)))
            }
            Fact::Commission(order) => (Chapter::Deeds, self.order(order)),
            Fact::Project(project) => (
                Chapter::Deeds,
                format!("{} set to work on “{}”", self.group(&project.who, entry.at), project.name),
            ),
            Fact::LevelUp(level) => {
                let creature = self.history.creature_at(level.who, entry.at)?;
                (Chapter::Deeds, format!("{} reached level {}", creature.name(), creature.level()))
            }
            Fact::Payment(payment) if entry.came_with.is_none() && payment.every.is_none() => {
                self.payment(payment)
            }
            Fact::ShareOut(shared) => {
                (Chapter::Finds, format!("they shared out {}", self.history.coins().show(shared.amount)))
            }
            Fact::ItemChange(change) => self.dealing(change)?,
            fact => return fact.told(entry, self.history),
        })
    }

    /// A fight is told once, as far as it has come.
    fn fight(&self, round: &Round, entry: &Entry) -> Option<String> {
        let fight = self.history.fight(round.encounter, self.session.at)?;
        if fight.rounds.first()?.0.entry() != entry.id {
            return None;
        }
        let (foes, named): (Vec<_>, Vec<_>) = fight.fighters().into_iter().partition(CreatureAt::is_an_extra);
        let ours = named.iter().filter(|fighter| fighter.is_in_the_party()).map(|fighter| fighter.id);
        let who = Some(self.group(&ours.collect_vec(), entry.at)).filter(|who| !who.is_empty());
        let others =
            named.iter().filter(|fighter| !fighter.is_in_the_party()).map(|other| other.name().to_owned());
        let against = if foes.is_empty() { listed(others) } else { bands(&foes) };
        let fallen = foes.iter().filter(|foe| !foe.can_act()).count();
        let ending = match fallen {
            0 => String::new(),
            1 if foes.len() == 1 => ", and felled their foe".to_owned(),
            _ if fallen == foes.len() => ", and felled them all".to_owned(),
            _ => format!(", and felled {fallen} of them"),
        };
        let down = fight
            .fallen()
            .iter()
            .filter(|fighter| !fighter.is_an_extra())
            .map(CreatureAt::name)
            .collect_vec();
        let losses = if down.is_empty() { String::new() } else { format!("; {} went down", listed(down)) };
        let rounds = count(fight.rounds.len() as i64, "round");
        let fought = format!("{} fought {against}", who.as_deref().unwrap_or("they"));
        Some(format!("{} for {rounds}{ending}{losses}", fought.trim_end()))
    }

    fn revelation(&self, reveal: &Reveal) -> Option<(Chapter, String)> {
        let page = self.history.campaign().get(reveal.page).ok()?;
        let title = &page.title;
        Some(match page.kind.as_str() {
            PERSON | FACTION => (Chapter::Meetings, format!("they came to know of {title}")),
            QUEST => (Chapter::Deeds, format!("they took up a quest: {title}")),
            RUMOUR => (Chapter::Finds, format!("they heard a rumour: {title}")),
            _ => (Chapter::Finds, format!("they learnt of {}", mid_sentence(title))),
        })
    }

    fn change_of_status(&self, change: &PageStatus) -> Option<String> {
        let (page, status) = (self.history.campaign().get(change.page).ok()?, change.status.as_deref()?);
        let title = &page.title;
        Some(match (page.kind.as_str(), status) {
            (QUEST, OPEN) => format!("they took up a quest: {title}"),
            (QUEST, "done") => format!("they saw a quest through: {title}"),
            (QUEST, "failed") => format!("they failed in a quest: {title}"),
            (RUMOUR, "true" | "false") => format!("a rumour proved {status}: {title}"),
            _ => format!("{title} was now {status}"),
        })
    }

    fn order(&self, order: &Commission) -> String {
        let campaign = self.history.campaign();
        let maker = campaign.name(order.maker);
        match order.client.filter(|&client| client != order.maker) {
            Some(client) => format!("{} ordered {} from {maker}", campaign.name(client), order.name),
            None => format!("{maker} undertook to make {}", order.name),
        }
    }

    fn holder(&self, holder: Holder) -> &str {
        let campaign = self.history.campaign();
        if holder == Holder::Party(campaign.header().party) { "the party" } else { holder.name(campaign) }
    }

    fn owner(&self, owner: Owner) -> &str {
        owner.purse().map_or(owner.name(self.history.campaign()), |holder| self.holder(holder))
    }

    fn payment(&self, payment: &Payment) -> (Chapter, String) {
        let amount = payment.coins.beside(payment.amount, self.history.coins());
        let note = crate::markdown::opening(&payment.note, LONGEST_NOTE);
        let note = if note.is_empty() { note } else { format!(" ({note})") };
        match [payment.payer(), payment.payee()].map(|side| side.map(|holder| self.holder(holder))) {
            [Some(from), Some(to)] => (Chapter::Deeds, format!("{from} paid {to} {amount}{note}")),
            [Some(from), None] => (Chapter::Deeds, format!("{from} spent {amount}{note}")),
            [None, to] => (Chapter::Finds, format!("{} received {amount}{note}", to.unwrap_or_default())),
        }
    }

    fn dealing(&self, change: &ItemChange) -> Option<(Chapter, String)> {
        let (from, item) = (self.owner(change.owner()), self.history.campaign().name(change.item));
        let price = (change.sold_for > Money::ZERO).then(|| self.history.coins().show(change.sold_for));
        Some(match (change.receiver().map(|to| self.owner(to)), price) {
            (Some(to), Some(price)) => {
                (Chapter::Finds, format!("{to} bought {item} from {from} for {price}"))
            }
            (Some(to), None) => (Chapter::Finds, format!("{to} had {item} from {from}")),
            (None, Some(price)) => (Chapter::Deeds, format!("{from} sold {item} for {price}")),
            (None, None) => return None,
        })
    }

    /// One sentence for all that one of the party got on one day.
    fn finds(&self) -> Vec<Sentence> {
        let is_ours = |owner, at| match owner {
            Owner::Creature(who) => {
                self.history.creature_at(who, at).is_some_and(|owner| owner.is_in_the_party())
            }
            _ => true,
        };
        let items = self.entries().filter_map(Entry::as_kind::<Item>);
        let items = items.filter(|(_, at, item)| is_ours(item.owner(), *at));
        let lots = items.into_group_map_by(|(_, at, item)| {
            (at.day(), item.owner(), item.paid > Money::ZERO || !item.coins.is_empty())
        });
        let told = lots.into_iter().sorted_by_key(|(lot, _)| *lot).map(|((_, owner, were_bought), items)| {
            let names = items.iter().map(|(.., item)| match item.quantity {
                1 => as_spoken(item),
                many => format!("{many} × {}", as_spoken(item)),
            });
            let verb = if were_bought { "bought" } else { "got" };
            let text = format!("{} {verb} {}", self.owner(owner), listed(names));
            Sentence { chapter: Chapter::Finds, at: items[0].1, text }
        });
        told.collect()
    }

    /// What happened without anyone writing it down.
    pub(super) fn outcomes(&self) -> Vec<Sentence> {
        let campaign = self.history.campaign();
        let events = self.history.events_between(self.after.0, self.session.at).filter_map(|event| {
            let name = campaign.name(event.entry());
            let (chapter, text) = match event.what {
                Happening::Dies(_) => (Chapter::Fates, format!("{name} died")),
                Happening::Revives(_) => (Chapter::Fates, format!("{name} came back to life")),
                Happening::WoundHeals(who, _) => {
                    (Chapter::Fates, format!("{}’s {name} healed", campaign.name(who)))
                }
                Happening::IllnessTurns(id, None) => (
                    Chapter::Fates,
                    format!(
                        "{} got over the {name}",
                        campaign.name(campaign.get::<Exposure>(Id::new(id)).ok()?.who)
                    ),
                ),
                Happening::CourseEnds(id) => {
                    let course = self.history.course(id)?;
                    let gain =
                        if course.gain.value == 0 { "nothing".to_owned() } else { signed(course.gain.value) };
                    (
                        Chapter::Deeds,
                        format!(
                            "{} finished training, and gained {gain} in {}",
                            campaign.name(course.who),
                            course.subject_name
                        ),
                    )
                }
                Happening::ItemRuined(_) => (Chapter::Deeds, format!("the work on {name} came to nothing")),
                Happening::ItemReady(id) => match campaign.get::<Project>(Id::new(id)) {
                    Ok(project) => {
                        (Chapter::Deeds, format!("{} finished “{name}”", self.group(&project.who, event.at)))
                    }
                    Err(_) => (
                        Chapter::Deeds,
                        format!("{} finished {name}", campaign.name(self.history.job(id)?.maker())),
                    ),
                },
                _ => return None,
            };
            Some(Sentence { chapter, at: event.at, text })
        });
        let onsets = campaign.all::<Exposure>().filter_map(|(id, _, exposure)| {
            let at = self.history.affliction(id)?.onset().filter(|&onset| self.covers(onset))?;
            let text = format!("{} fell ill with {}", campaign.name(exposure.who), exposure.to);
            Some(Sentence { chapter: Chapter::Fates, at, text })
        });
        events.chain(onsets).collect()
    }
}

/// "Bear and 4 Wolves", from Wolf 1, Wolf 2 and so on.
fn bands(foes: &[CreatureAt<'_>]) -> String {
    let kinds =
        foes.iter().map(|foe| foe.name().trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end());
    listed(kinds.sorted().dedup_with_count().map(|(many, kind)| match many {
        1 => kind.to_owned(),
        _ => format!("{many} {}", plural(kind)),
    }))
}

/// By the usual English endings. "Bear (Black)" and "Spider, Giant" change before their qualifier.
fn plural(name: &str) -> String {
    let (noun, qualifier) =
        name.split_at(name.find(" (").or(name.find(',')).or(name.find(" of ")).unwrap_or(name.len()));
    let endings = [("lf", "lves"), ("arf", "arves"), ("ief", "ieves"), ("ouse", "ice"), ("sman", "smen")];
    let stem = endings.iter().find_map(|(one, many)| Some(format!("{}{many}", noun.strip_suffix(one)?)));
    let is_after_a_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'o', 'u']);
    let plural = match (stem, noun.strip_suffix('y').filter(is_after_a_consonant)) {
        (Some(plural), _) => plural,
        (_, Some(stem)) => format!("{stem}ies"),
        _ if ["ss", "us", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => format!("{noun}es"),
        _ if noun.ends_with('s') => noun.to_owned(),
        _ => format!("{noun}s"),
    };
    plural + qualifier
}

/// A price list's "Bow, Short" is a Short Bow when read aloud.
fn as_spoken(item: &Item) -> String {
    let listed = item.name.split_once(", ").filter(|_| item.base.as_ref() == Some(&item.name));
    listed.map_or_else(|| item.name.clone(), |(thing, kind)| format!("{kind} {thing}"))
}
