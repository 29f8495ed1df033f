//! What a game is made of.

use serde_json::{Map, Value};

use super::marching::ByTerrain;
use super::recovery::{AsTyped, ByHealingTimes};
use super::{Characters, GameWindow, Goods, MagicItems, Marching, Medicine, Progression};
use crate::campaign::Campaign;
use crate::games::{FightWindow, Fighting, Quoting, Recovering};
use crate::refusal::Result;
use crate::rules::settings::{Collection, Section, Setting};
use crate::rules::{Fault, Feature, Rules};
use crate::search::reference::Page;

/// A game's name and data. Its behaviour is in the small traits that this one requires, whose
/// defaults suit a game that has no rule on the subject.
pub(crate) trait Game:
    Characters + Progression + Goods + Fighting + GameWindow + FightWindow + Sync
{
    /// What `--rules` and the campaign file call it, and the table of its own figures.
    fn id(&self) -> &'static str;

    fn title(&self) -> &'static str;

    /// One line, for choosing among the games.
    fn pitch(&self) -> &'static str;

    /// Whose rules they are, and on what terms they are used.
    fn credit(&self) -> &'static str {
        ""
    }

    /// The full text of a licence that must go with every copy.
    fn licence(&self) -> &'static str {
        ""
    }

    fn sample(&self) -> Sample;

    /// Its figures. Each takes the place of what the default game has under the same dotted key.
    fn figures(&self) -> Map<String, Value>;

    /// The dotted keys of the figures that only it reads.
    fn own_keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// Reads those with [`Rules::read_own`], and keeps them with [`Rules::set_own`].
    fn read_figures(&self, _rules: &mut Rules) -> Result<(), Fault> {
        Ok(())
    }

    /// The tables of figures that count in it, beside those of time and of the subjects that it uses.
    fn tables_in_play(&self) -> &'static [&'static str];

    /// The labels of its own figures.
    fn settings(&self) -> &'static [(Section, &'static [Setting])] {
        &[]
    }

    /// Its own lists that a campaign may add to.
    fn collections(&self) -> &'static [Collection] {
        &[]
    }

    /// What stands for the `*` in the label of one of its settings.
    fn setting_name(&self, key: &str) -> String {
        crate::rules::settings::name_of(key)
    }

    /// Whether one of its own figures is read once for the whole campaign, and so cannot be dated.
    fn is_timeless(&self, _key: &str) -> bool {
        false
    }

    /// What the program does where the game is silent, in Markdown under `##` headings.
    fn rulings(&self) -> &'static str {
        ""
    }

    /// Its tables, for the Rules screen and for search.
    fn reference(&self, _rules: &Rules) -> Vec<Page> {
        Vec::new()
    }

    /// Those of its tables that go with the rules which a campaign borrows from it.
    fn lent_reference(&self, _rules: &Rules) -> Vec<Page> {
        Vec::new()
    }

    /// Its spells, as scripts are shown them.
    fn spells(&self, _campaign: &Campaign) -> Vec<Value> {
        Vec::new()
    }

    /// The name of each of its spells, and what that does.
    fn spell_lines(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    fn recovery(&self, rules: &Rules) -> &'static dyn Recovering {
        if rules.uses(Feature::Healing) { &ByHealingTimes } else { &AsTyped }
    }

    fn medicine(&self) -> &'static dyn Medicine {
        &AsTyped
    }

    fn quoting(&self, _rules: &Rules) -> &'static dyn Quoting {
        &AsTyped
    }

    fn magic_items(&self) -> &'static dyn MagicItems {
        &AsTyped
    }

    /// How its journeys go.
    fn marching(&self, _rules: &Rules) -> &'static dyn Marching {
        &ByTerrain
    }

    /// The commands of [`super::kinds`] that it takes.
    fn verbs(&self) -> &'static [&'static str] {
        &[]
    }

    /// Writes out what a script may say more briefly, or leave out, as the fields of a fact.
    fn expand(&self, _verb: &str, _fields: &mut Map<String, Value>) -> Result<()> {
        Ok(())
    }
}

/// A campaign in mid-story, for looking around.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) name: &'static str,
    pub(crate) blurb: &'static str,
    /// The commands that make it, as JSON Lines.
    pub(crate) script: &'static str,
}
