//! What can be taken out of a campaign, in which formats and for whom.

mod chronicle;
mod document;
mod handouts;
mod lists;
mod map;
mod markdown;
mod pdf;
mod sheet;
mod site;
mod table;

use std::path::Path;

use self::document::{Block, Document};
pub(crate) use self::map::MapDrawing;
use self::table::Table;
pub(super) use self::table::unguarded;
use super::{Progress, archive, calendars};
use crate::calendar::{Day, Moment};
use crate::campaign::facts::{Commission, Creature, Journey, Kind, Session};
use crate::campaign::players::PlayersVersion;
use crate::campaign::{Campaign, EntryId, History, Id};
use crate::files;
use crate::refusal::{Refusal, Result};
use crate::words::{Keyword, keywords, listed};

keywords! {
    Topic {
        Character = "character", "Character sheet";
        Journey = "journey", "Itinerary";
        Commission = "commission", "Quote";
        Recap = "recap", "Recap";
        Chronicle = "chronicle", "Chronicle";
        Map = "map", "Map";
        Site = "site", "Web page";
        Vault = "vault", "Folder of notes";
        Characters = "characters", "Characters";
        Sessions = "sessions", "Sessions";
        Commissions = "commissions", "Commissions";
        Journeys = "journeys", "Journeys";
        Injuries = "injuries", "Injuries";
        Belongings = "belongings", "Belongings";
        Ledger = "ledger", "Ledger";
        Places = "places", "Places";
        Notes = "notes", "Notes";
        Agenda = "agenda", "Agenda";
        Entries = "entries", "Entries";
        Calendar = "calendar", "Calendar";
        Rules = "rules", "House rules";
        Campaign = "campaign", "Whole campaign";
    }
}

keywords! {
    /// Each key is a file's extension.
    Format {
        Pdf = "pdf", "PDF";
        Markdown = "md", "Markdown";
        Png = "png", "PNG";
        Html = "html", "HTML";
        Csv = "csv", "CSV";
        Json = "json", "JSON";
        Toml = "toml", "TOML";
        Folder = "", "Markdown files";
    }
}

keywords! {
    Audience {
        GameMaster = "gm", "The GM";
        Players = "players", "The players";
    }
}

impl Topic {
    /// The usual one first.
    pub(crate) fn formats(self) -> &'static [Format] {
        match self {
            Self::Character | Self::Commission | Self::Recap => &[Format::Pdf, Format::Markdown],
            Self::Journey => &[Format::Pdf, Format::Markdown, Format::Csv],
            Self::Chronicle => &[Format::Markdown, Format::Pdf],
            Self::Calendar | Self::Campaign => &[Format::Json],
            Self::Rules => &[Format::Toml],
            Self::Map => &[Format::Png, Format::Pdf],
            Self::Site => &[Format::Html],
            Self::Vault => &[Format::Folder],
            _ => &[Format::Csv, Format::Markdown],
        }
    }

    /// Whatever may be handed over is for the players, unless the game master says otherwise.
    pub(crate) fn usual_audience(self) -> Audience {
        match self {
            Self::Character | Self::Journey | Self::Commission | Self::Recap | Self::Map | Self::Site => {
                Audience::Players
            }
            _ => Audience::GameMaster,
        }
    }

    /// For a topic that is about one thing, what it can be about, in date order.
    pub(crate) fn subjects(self, campaign: &Campaign) -> Option<Vec<EntryId>> {
        fn all<K: Kind>(campaign: &Campaign) -> Option<Vec<EntryId>> {
            Some(campaign.all::<K>().map(|(id, ..)| id.entry()).collect())
        }
        match self {
            Self::Character => all::<Creature>(campaign),
            Self::Journey => all::<Journey>(campaign),
            Self::Commission => all::<Commission>(campaign),
            Self::Recap => all::<Session>(campaign),
            _ => None,
        }
    }

    pub(crate) fn subject_called(self, name: Option<&str>, campaign: &Campaign) -> Result<Option<EntryId>> {
        let found = match (self, name) {
            (Self::Character, Some(name)) => campaign.find::<Creature>(name)?.entry(),
            (Self::Journey, Some(name)) => campaign.find::<Journey>(name)?.entry(),
            (Self::Commission, Some(name)) => campaign.find::<Commission>(name)?.entry(),
            (Self::Recap, Some(name)) => campaign.find::<Session>(name)?.entry(),
            (_, None) => return Ok(None),
            (_, Some(name)) => {
                return Err(Refusal::new(format!(
                    "export {} takes no name, but was given \"{name}\"",
                    self.key()
                )));
            }
        };
        Ok(Some(found))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Export {
    pub(crate) topic: Topic,
    pub(crate) subject: Option<EntryId>,
    pub(crate) audience: Audience,
    /// The moment as of which it shows the campaign.
    pub(crate) at: Moment,
}

/// What every page and list is made from.
#[derive(Clone, Copy)]
struct View<'a> {
    history: &'a History,
    at: Moment,
    audience: Audience,
    format: Format,
}

enum Contents {
    Page(Document),
    List(Table),
    Bytes(Vec<u8>),
    Text(String),
}

impl Export {
    /// The extension of `path` picks the format. Returns any warnings.
    pub(crate) fn write(self, history: &History, path: &Path, progress: &Progress) -> Result<Vec<String>> {
        let view = View { history, at: self.at, audience: self.audience, format: self.format_of(path)? };
        if self.audience == Audience::GameMaster && self.topic != Topic::Site {
            return self.write_view(view, path, progress);
        }
        progress.begin("Working out what the players know");
        let known = PlayersVersion::about(self.subject, history, self.at)?;
        let is_whole = |&id: &EntryId| {
            known.history.campaign().get::<Creature>(Id::new(id)).ok().is_none_or(Creature::is_listed)
        };
        let subject = self.subject.map(|id| {
            known.number_of(id).filter(is_whole).ok_or_else(|| {
                let name = history.campaign().name(id);
                Refusal::new(format!("{name} is for the GM only, and has no players’ version"))
            })
        });
        let export = Self { subject: subject.transpose()?, ..self };
        export.write_view(
            View { history: &known.history, at: known.at, audience: Audience::Players, ..view },
            path,
            progress,
        )
    }

    fn write_view(self, view: View<'_>, path: &Path, progress: &Progress) -> Result<Vec<String>> {
        if self.topic == Topic::Vault {
            return super::vault::write_vault(view.history, view.at, view.audience, path, progress)
                .map(|()| Vec::new());
        }
        let format = view.format;
        progress.begin("Gathering");
        let (bytes, warnings) = match self.contents(view, progress)? {
            Contents::Page(document) if format == Format::Pdf => pdf::write(&document, progress)?,
            Contents::Page(document) => (markdown::write(&document).into_bytes(), Vec::new()),
            Contents::List(table) if format == Format::Csv => (table.csv(), Vec::new()),
            Contents::List(table) => {
                let page = view.document(self.topic.label(), String::new());
                (
                    markdown::write(&Document { blocks: vec![Block::Table(table)], ..page }).into_bytes(),
                    Vec::new(),
                )
            }
            Contents::Bytes(bytes) => (bytes, Vec::new()),
            Contents::Text(text) => (text.into_bytes(), Vec::new()),
        };
        progress.begin("Saving");
        files::write(path, &bytes).map(|()| warnings)
    }

    fn format_of(self, path: &Path) -> Result<Format> {
        let formats = self.topic.formats();
        if formats == [Format::Folder] {
            return Ok(Format::Folder);
        }
        Format::from_word(&files::extension(path)).ok().filter(|format| formats.contains(format)).ok_or_else(
            || {
                let endings = listed(formats.iter().map(|format| format!(".{}", format.key())))
                    .replace(" and ", " or ");
                Refusal::new(format!("{}: the file’s name must end in {endings}", path.display()))
            },
        )
    }

    fn contents(self, view: View<'_>, progress: &Progress) -> Result<Contents> {
        let campaign = view.history.campaign();
        let subject =
            self.subject.ok_or_else(|| Refusal::new(format!("export {} needs a name", self.topic.key())));
        let missing = || Refusal::new("there is no such entry");
        let trip = || view.history.trip(Id::new(subject.clone()?)).ok_or_else(missing);
        Ok(match self.topic {
            Topic::Character => Contents::Page(sheet::of(
                view.history.creature_at(Id::new(subject?), view.at).ok_or_else(missing)?,
                view,
            )),
            Topic::Journey if view.format == Format::Csv => Contents::List(handouts::log(trip()?, view)),
            Topic::Journey => Contents::Page(handouts::itinerary(trip()?, view)?),
            Topic::Commission => {
                Contents::Page(handouts::quote(view.history.job(subject?).ok_or_else(missing)?, view)?)
            }
            Topic::Recap => Contents::Page(handouts::recap(Id::new(subject?), view)?),
            Topic::Chronicle => Contents::Page(chronicle::of(view, progress)),
            Topic::Map if view.format == Format::Png => {
                Contents::Bytes(handouts::map_picture(view)?.0.to_vec())
            }
            Topic::Map => Contents::Page(handouts::map(view)?),
            Topic::Site => Contents::Text(site::write(view, progress)?),
            Topic::Vault => return Err(Refusal::new("a vault is a folder, not one file")),

            Topic::Characters => Contents::List(lists::characters(view)),
            Topic::Sessions => Contents::List(lists::sessions(view)),
            Topic::Commissions => Contents::List(lists::commissions(view)),
            Topic::Journeys => Contents::List(lists::journeys(view)),
            Topic::Injuries => Contents::List(lists::injuries(view)),
            Topic::Belongings => Contents::List(lists::belongings(view)),
            Topic::Ledger => Contents::List(lists::ledger(view)),
            Topic::Places => Contents::List(lists::places(view)),
            Topic::Notes => Contents::List(lists::notes(view)),
            Topic::Agenda => Contents::List(lists::agenda(view)),
            Topic::Entries => Contents::List(lists::entries(view)),
            Topic::Calendar => Contents::Bytes(calendars::write_calendar(campaign)?),
            Topic::Rules => Contents::Text(super::rule_file::write_rules(view.history.rules_at(view.at))),
            Topic::Campaign => Contents::Bytes(archive::write_campaign(campaign, progress)?),
        })
    }
}

impl View<'_> {
    /// Whatever is left in the players' version, they know.
    fn is_secret(&self, id: impl Into<EntryId>) -> bool {
        self.audience == Audience::GameMaster && self.history.campaign().is_secret(id.into())
    }

    fn date(&self, day: Day) -> String {
        self.history.calendar().long_date(day)
    }

    /// A page with the campaign's name and the date at its foot.
    fn document(&self, title: &str, subtitle: String) -> Document {
        let footer =
            format!("{} · as of {}", self.history.campaign().header().name, self.date(self.at.day()));
        Document { title: title.to_owned(), subtitle, footer, portrait: None, blocks: Vec::new() }
    }
}
