-- A Dungeon Daybook campaign. Only facts are stored: hit points, healing dates, arrivals and
-- balances are derived from them.
--
-- A moment is a count of seconds and a day a count of days; the calendar tables only name them.
-- Money is counted in the smallest coin. `position` orders a list, from 0.
-- References between entries are deferred, as one command may remove several in any order.
-- Every reference has an index, which follows its table. An older file is brought to this layout
-- as it is opened, so a column that is added needs a default, or must allow null.

CREATE TABLE campaign (
    id         INTEGER PRIMARY KEY CHECK (id = 1),
    name       TEXT NOT NULL,
    ruleset    TEXT NOT NULL,
    seed       INTEGER NOT NULL,  -- feeds the dice that the program rolls
    next_entry INTEGER NOT NULL CHECK (next_entry BETWEEN 1 AND 1e15),
    party      INTEGER NOT NULL REFERENCES party DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX campaign_by_party ON campaign (party);

CREATE TABLE party (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    now  INTEGER NOT NULL CHECK (now BETWEEN -2e14 AND 2e14),
    label  TEXT,  -- a script's own name for it
    secret INTEGER NOT NULL DEFAULT 0 CHECK (secret IN (0, 1))  -- from the other parties' players
) STRICT;

-- The calendar. Months and weekdays are counted from 1.

CREATE TABLE calendar (
    id            INTEGER PRIMARY KEY CHECK (id = 1),
    name          TEXT NOT NULL,
    epoch         INTEGER NOT NULL,  -- the day on which year 1 begins
    year_zero     INTEGER NOT NULL CHECK (year_zero IN (0, 1)),
    first_weekday INTEGER NOT NULL   -- of year 1
) STRICT;

CREATE TABLE weekday (
    calendar INTEGER NOT NULL REFERENCES calendar ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (calendar, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE month (
    calendar      INTEGER NOT NULL REFERENCES calendar ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    name          TEXT NOT NULL,
    days          INTEGER NOT NULL,
    festival      INTEGER NOT NULL CHECK (festival IN (0, 1)),  -- its days take no weekday
    only_in       TEXT,     -- a leap rule such as '400, !100, 4'
    starts_on     INTEGER,  -- a weekday that it always begins on
    number_offset INTEGER NOT NULL,
    PRIMARY KEY (calendar, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE leap_day (
    calendar       INTEGER NOT NULL REFERENCES calendar ON DELETE CASCADE,
    position       INTEGER NOT NULL,
    name           TEXT NOT NULL,
    month          INTEGER NOT NULL,
    years          TEXT NOT NULL,  -- a leap rule
    festival_after INTEGER,        -- set for a day outside the week, inserted after this day
    unnumbered     INTEGER NOT NULL CHECK (unnumbered IN (0, 1)),
    PRIMARY KEY (calendar, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE era (
    calendar INTEGER NOT NULL REFERENCES calendar ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    year     INTEGER NOT NULL,
    month    INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    restarts INTEGER NOT NULL CHECK (restarts IN (0, 1)),  -- its first year is called 1
    PRIMARY KEY (calendar, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE season (
    calendar INTEGER NOT NULL REFERENCES calendar ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    month    INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    PRIMARY KEY (calendar, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE moon (
    calendar INTEGER NOT NULL REFERENCES calendar ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    cycle    REAL NOT NULL,  -- days
    shift    REAL NOT NULL,  -- the day count of any new moon
    phases TEXT NOT NULL DEFAULT '',  -- its own names and their days, like "Dark 1, Growing 13.5"
    PRIMARY KEY (calendar, position)
) STRICT, WITHOUT ROWID;

-- Every dated fact has a row here, and one with the same id in the table of its kind.

CREATE TABLE entry (
    id        INTEGER PRIMARY KEY,
    at        INTEGER NOT NULL CHECK (at BETWEEN -2e14 AND 2e14),
    kind      TEXT NOT NULL,  -- the command that records it
    label     TEXT UNIQUE,  -- a script's own name for it
    secret    INTEGER NOT NULL CHECK (secret IN (0, 1)),  -- for the game master only
    came_with INTEGER REFERENCES entry DEFERRABLE INITIALLY DEFERRED  -- the entry that brought it about, as a blow does a wound
) STRICT;
CREATE INDEX entry_by_cause ON entry (came_with) WHERE came_with IS NOT NULL;

CREATE TABLE allowed_warning (
    entry    INTEGER NOT NULL REFERENCES entry ON DELETE CASCADE,
    position INTEGER NOT NULL,
    warning  TEXT NOT NULL,  -- its kind and figures, which tell it from the entry's other warnings
    PRIMARY KEY (entry, position)
) STRICT, WITHOUT ROWID;

-- Characters

CREATE TABLE creature (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    name    TEXT NOT NULL,
    role    TEXT NOT NULL CHECK (role IN ('player', 'npc', 'animal')),
    race    TEXT NOT NULL,
    class   TEXT,
    level   INTEGER NOT NULL CHECK (level BETWEEN 0 AND 1000),  -- on entering the story
    xp      INTEGER CHECK (xp BETWEEN 0 AND 1e7),  -- null: the least for that level
    max_hp  INTEGER CHECK (max_hp BETWEEN 1 AND 1e7),  -- null: by the rules
    speed   INTEGER NOT NULL CHECK (speed BETWEEN 0 AND 1000),  -- feet a round
    sphere  TEXT CHECK (sphere IN ('arcane', 'divine', 'psionic')),
    notes   TEXT NOT NULL,
    party   INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED,  -- the one that it begins in
    monster TEXT,  -- whose figures it fights by
    encounter INTEGER REFERENCES encounter DEFERRABLE INITIALLY DEFERRED, -- set for a nameless monster
    made_by INTEGER REFERENCES commission DEFERRABLE INITIALLY DEFERRED,  -- for a golem or automaton
    breed   TEXT,  -- which of the book's animals
    pounds  INTEGER CHECK (pounds BETWEEN 0 AND 1e5),
    laden INTEGER NOT NULL CHECK (laden IN (0, 1)),
    stranger INTEGER NOT NULL DEFAULT 0 CHECK (stranger IN (0, 1)),  -- "someone", in a players' version
    removed INTEGER NOT NULL DEFAULT 0 CHECK (removed IN (0, 1)),  -- kept only for others' entries that name it
    max_ep INTEGER CHECK (max_ep BETWEEN 1 AND 1e7), -- these two in the house system
    short INTEGER NOT NULL CHECK (short IN (0, 1)),
    ac         INTEGER CHECK (ac BETWEEN -1000 AND 1000),  -- null: by the rules
    initiative INTEGER CHECK (initiative BETWEEN -1000 AND 1000),  -- its bonus; null: by the rules
    arrives    INTEGER CHECK (arrives BETWEEN 1 AND 1000),  -- the round in which it joins its encounter
    ally       INTEGER NOT NULL DEFAULT 0 CHECK (ally IN (0, 1))  -- one of an encounter's own, on the party's side
) STRICT;
CREATE INDEX creature_by_party ON creature (party);
CREATE INDEX creature_by_encounter ON creature (encounter);
CREATE INDEX creature_by_made_by ON creature (made_by);

CREATE TABLE party_change (
    id    INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who   INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    party INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED  -- null: none
) STRICT;
CREATE INDEX party_change_by_who ON party_change (who);
CREATE INDEX party_change_by_party ON party_change (party);

CREATE TABLE ability_score (
    creature INTEGER NOT NULL REFERENCES creature ON DELETE CASCADE,
    position INTEGER NOT NULL,
    ability  TEXT NOT NULL,
    score    INTEGER NOT NULL CHECK (score BETWEEN 1 AND 100),
    PRIMARY KEY (creature, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE portrait (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who     INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    picture BLOB NOT NULL  -- a PNG or JPEG file
) STRICT;
CREATE INDEX portrait_by_who ON portrait (who);

CREATE TABLE skill_check (
    id       INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    skill    TEXT NOT NULL,  -- or an ability
    dc       INTEGER NOT NULL CHECK (dc BETWEEN -1000 AND 1000),
    modifier INTEGER NOT NULL CHECK (modifier BETWEEN -1000 AND 1000),
    roll     INTEGER NOT NULL CHECK (roll BETWEEN -1000 AND 1000),
    apply INTEGER NOT NULL DEFAULT 0 CHECK (apply IN (0, 1))  -- a Ki feat came with it
) STRICT;
CREATE INDEX skill_check_by_who ON skill_check (who);

-- Magic

CREATE TABLE own_field (
    creature INTEGER NOT NULL REFERENCES creature ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (creature, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE own_counter (
    creature INTEGER NOT NULL REFERENCES creature ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    max      INTEGER NOT NULL CHECK (max BETWEEN 0 AND 1e6),
    resets   TEXT,  -- null: it is refilled by hand
    PRIMARY KEY (creature, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE spending (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who     INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    counter TEXT NOT NULL,
    amount  INTEGER NOT NULL CHECK (amount BETWEEN -1e6 AND 1e6)  -- negative: regained
) STRICT;
CREATE INDEX spending_by_who ON spending (who);

CREATE TABLE retirement (
    id  INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX retirement_by_who ON retirement (who);

CREATE TABLE casting (
    id    INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who   INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    spell TEXT NOT NULL, -- the book's spell id, or # and the id of a row of own_spell
    target INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED, -- whose save it must penetrate
    willing INTEGER NOT NULL CHECK (willing IN (0, 1)),
    roll INTEGER CHECK (roll BETWEEN -1000 AND 1000),
    apply   INTEGER NOT NULL DEFAULT 0 CHECK (apply IN (0, 1)),  -- its effects came with it
    path    TEXT,  -- as typed, where two spells share a name
    feet    INTEGER CHECK (feet BETWEEN 0 AND 1e7),  -- how far off its target is
    summons TEXT,  -- the monster that it calls
    item    INTEGER REFERENCES entry DEFERRABLE INITIALLY DEFERRED  -- the wand or scroll that pays for it
) STRICT;
CREATE INDEX casting_by_item ON casting (item);
CREATE INDEX casting_by_who ON casting (who);
CREATE INDEX casting_by_target ON casting (target);

CREATE TABLE casting_target (
    casting  INTEGER NOT NULL REFERENCES casting ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,  -- a target besides the first
    PRIMARY KEY (casting, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX casting_target_by_who ON casting_target (who);

CREATE TABLE mana_transfer (
    id     INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    "from" INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    "to"   INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    mana   INTEGER NOT NULL CHECK (mana BETWEEN 1 AND 1e4)  -- as sent
) STRICT;
CREATE INDEX mana_transfer_by_from ON mana_transfer ("from");
CREATE INDEX mana_transfer_by_to ON mana_transfer ("to");

CREATE TABLE own_spell (
    id       INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    name     TEXT NOT NULL,
    path     TEXT NOT NULL,
    level    INTEGER NOT NULL CHECK (level BETWEEN 1 AND 20),
    range    TEXT NOT NULL,
    duration TEXT NOT NULL,
    free     INTEGER NOT NULL CHECK (free IN (0, 1)),
    snap     INTEGER NOT NULL CHECK (snap IN (0, 1)),
    text    TEXT NOT NULL DEFAULT '',
    effects TEXT NOT NULL DEFAULT '',  -- in the notation of the book's spells
    targets TEXT NOT NULL DEFAULT ''
) STRICT;

-- Belongings

CREATE TABLE item (
    id       INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who      INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,  -- its first owner is one of these three
    party    INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED,
    place    INTEGER REFERENCES page DEFERRABLE INITIALLY DEFERRED,
    value    INTEGER CHECK (value BETWEEN 0 AND 1e12),  -- of one; null: the book's
    pounds   REAL CHECK (pounds BETWEEN 0 AND 1e6),  -- likewise
    description TEXT NOT NULL DEFAULT '',
    name     TEXT NOT NULL,
    base     TEXT,  -- its name on the book's lists
    quantity INTEGER NOT NULL CHECK (quantity BETWEEN 1 AND 1e6),
    worn     INTEGER NOT NULL CHECK (worn IN (0, 1)),
    paid     INTEGER NOT NULL CHECK (paid BETWEEN 0 AND 1e12),
    recipe   TEXT,  -- for an enchanted item
    effect TEXT, -- its spell, skill or ability
    metal TEXT -- in the house system
) STRICT;
CREATE INDEX item_by_who ON item (who);

CREATE TABLE item_change (
    id       INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who      INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,  -- its owner is one of these three
    party    INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED,
    place    INTEGER REFERENCES page DEFERRABLE INITIALLY DEFERRED,
    item     INTEGER NOT NULL REFERENCES entry DEFERRABLE INITIALLY DEFERRED,
    worn     INTEGER CHECK (worn IN (0, 1)),  -- null: as it was
    gone     INTEGER NOT NULL CHECK (gone BETWEEN 0 AND 1e6),
    sold_for INTEGER NOT NULL CHECK (sold_for BETWEEN 0 AND 1e12),
    to_party INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED,
    to_place INTEGER REFERENCES page DEFERRABLE INITIALLY DEFERRED,
    "to"     INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX item_change_by_who ON item_change (who);
CREATE INDEX item_by_party ON item (party) WHERE party IS NOT NULL;
CREATE INDEX item_by_place ON item (place) WHERE place IS NOT NULL;
CREATE INDEX item_change_by_party ON item_change (party) WHERE party IS NOT NULL;
CREATE INDEX item_change_by_place ON item_change (place) WHERE place IS NOT NULL;
CREATE INDEX item_change_by_to_party ON item_change (to_party) WHERE to_party IS NOT NULL;
CREATE INDEX item_change_by_to_place ON item_change (to_place) WHERE to_place IS NOT NULL;
CREATE INDEX item_change_by_item ON item_change (item);
CREATE INDEX item_change_by_to ON item_change ("to");

-- Healing

CREATE TABLE damage (
    id  INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    hp  INTEGER NOT NULL CHECK (hp BETWEEN 0 AND 1e7)
) STRICT;
CREATE INDEX damage_by_who ON damage (who);

CREATE TABLE heal (
    id  INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    hp  INTEGER NOT NULL CHECK (hp BETWEEN 0 AND 1e7)
) STRICT;
CREATE INDEX heal_by_who ON heal (who);

CREATE TABLE injury (
    id       INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    name     TEXT NOT NULL,
    severity TEXT NOT NULL CHECK (severity IN ('light', 'serious', 'critical')),
    penalty  INTEGER NOT NULL CHECK (penalty BETWEEN -1000 AND 0),
    place    TEXT,
    bleeding INTEGER NOT NULL CHECK (bleeding BETWEEN 0 AND 1000),  -- hit points a round
    heals_in INTEGER CHECK (heals_in BETWEEN 0 AND 1e12), -- seconds; null: by the rules
    dies_in INTEGER CHECK (dies_in BETWEEN 0 AND 1e6)  -- rounds
) STRICT;
CREATE INDEX injury_by_who ON injury (who);

CREATE TABLE injury_part (
    injury   INTEGER NOT NULL REFERENCES injury ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (injury, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE injury_anatomy (
    injury   INTEGER NOT NULL REFERENCES injury ON DELETE CASCADE,
    position INTEGER NOT NULL,  -- that of its part; 0 for a wound without parts
    tissue   TEXT,
    organ    TEXT,
    place    TEXT,
    decayed  INTEGER NOT NULL CHECK (decayed IN (0, 1)),
    lost     INTEGER NOT NULL CHECK (lost IN (0, 1)),  -- for good, unless it is regrown
    PRIMARY KEY (injury, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE injury_status (
    injury   INTEGER NOT NULL REFERENCES injury ON DELETE CASCADE,
    position INTEGER NOT NULL,
    status   TEXT NOT NULL,  -- it holds while the wound is open
    PRIMARY KEY (injury, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE care_change (
    id     INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who    INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    care   TEXT NOT NULL CHECK (care IN ('bed-rest', 'treated', 'untreated')),
    injury INTEGER REFERENCES injury DEFERRABLE INITIALLY DEFERRED  -- null: the whole creature
) STRICT;
CREATE INDEX care_change_by_who ON care_change (who);
CREATE INDEX care_change_by_injury ON care_change (injury);

CREATE TABLE mend (
    id     INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who    INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    injury INTEGER NOT NULL REFERENCES injury DEFERRABLE INITIALLY DEFERRED,
    part   TEXT  -- null: all of it
) STRICT;
CREATE INDEX mend_by_who ON mend (who);
CREATE INDEX mend_by_injury ON mend (injury);

CREATE TABLE status_change (
    id     INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who    INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    status TEXT NOT NULL,
    amount INTEGER NOT NULL CHECK (amount BETWEEN 0 AND 1000),
    lasts  INTEGER CHECK (lasts BETWEEN 0 AND 1e12),  -- seconds; null: until it is ended
    note TEXT NOT NULL,
    "after" INTEGER CHECK ("after" BETWEEN 0 AND 1e12), -- seconds until it begins
    during TEXT -- a status whose end is its end
) STRICT;
CREATE INDEX status_change_by_who ON status_change (who);

CREATE TABLE status_bonus (
    status_change INTEGER NOT NULL REFERENCES status_change ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    "to"          TEXT NOT NULL,  -- the figure that it changes
    amount        INTEGER NOT NULL CHECK (amount BETWEEN -1000 AND 1000),
    "when"        TEXT NOT NULL,  -- the circumstance that it needs, if any
    PRIMARY KEY (status_change, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE status_end (
    id     INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who    INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    status TEXT NOT NULL,
    word   TEXT,  -- only the status of this name
    source INTEGER REFERENCES status_change DEFERRABLE INITIALLY DEFERRED  -- only this one
) STRICT;
CREATE INDEX status_end_by_source ON status_end (source);
CREATE INDEX status_end_by_who ON status_end (who);

CREATE TABLE exposure (
    id          INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who         INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    "to"        TEXT NOT NULL,  -- a poison or disease
    penetration INTEGER CHECK (penetration BETWEEN -1000 AND 1000)  -- null: its usual one
) STRICT;
CREATE INDEX exposure_by_who ON exposure (who);

CREATE TABLE exposure_roll (
    exposure INTEGER NOT NULL REFERENCES exposure ON DELETE CASCADE,
    position INTEGER NOT NULL,
    roll     INTEGER NOT NULL CHECK (roll BETWEEN -1000 AND 1000),  -- typed in, the exposure first
    PRIMARY KEY (exposure, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE exposure_app_roll (
    exposure INTEGER NOT NULL REFERENCES exposure ON DELETE CASCADE,
    position INTEGER NOT NULL,
    roll     INTEGER NOT NULL CHECK (roll BETWEEN -1000 AND 1000),  -- for the checks that have no typed roll
    PRIMARY KEY (exposure, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE exposure_effect (
    exposure INTEGER NOT NULL REFERENCES exposure ON DELETE CASCADE,
    position INTEGER NOT NULL,
    roll     INTEGER NOT NULL CHECK (roll BETWEEN 0 AND 1000),  -- the dice of its damage or length
    PRIMARY KEY (exposure, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE resting (
    id   INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    kind TEXT NOT NULL  -- short or long
) STRICT;

CREATE TABLE rester (
    resting  INTEGER NOT NULL REFERENCES resting ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (resting, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX rester_by_who ON rester (who);

CREATE TABLE rest_hit_die (
    resting  INTEGER NOT NULL REFERENCES resting ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    roll     INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 20),
    PRIMARY KEY (resting, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX rest_hit_die_by_who ON rest_hit_die (who);

CREATE TABLE broken_sleep (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE
) STRICT;

CREATE TABLE sleeper (
    broken_sleep INTEGER NOT NULL REFERENCES broken_sleep ON DELETE CASCADE,
    position     INTEGER NOT NULL,
    who          INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (broken_sleep, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX sleeper_by_who ON sleeper (who);

CREATE TABLE death_save (
    id    INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who   INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    roll  INTEGER CHECK (roll BETWEEN 1 AND 20),
    hours INTEGER CHECK (hours BETWEEN 1 AND 4)  -- until it comes round, if this makes it stable
) STRICT;
CREATE INDEX death_save_by_who ON death_save (who);

CREATE TABLE stabilising (
    id    INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who   INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    hours INTEGER CHECK (hours BETWEEN 1 AND 4)
) STRICT;
CREATE INDEX stabilising_by_who ON stabilising (who);

CREATE TABLE temporary_hit_points (
    id  INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    hp  INTEGER NOT NULL CHECK (hp BETWEEN 0 AND 1e7)
) STRICT;
CREATE INDEX temporary_hit_points_by_who ON temporary_hit_points (who);

CREATE TABLE exhaustion (
    id     INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who    INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    levels INTEGER NOT NULL CHECK (levels BETWEEN -100 AND 100)
) STRICT;
CREATE INDEX exhaustion_by_who ON exhaustion (who);

CREATE TABLE privation (
    id    INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    lacks TEXT NOT NULL,
    days  INTEGER NOT NULL CHECK (days BETWEEN 1 AND 365)
) STRICT;

CREATE TABLE deprived (
    privation INTEGER NOT NULL REFERENCES privation ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    who       INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (privation, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX deprived_by_who ON deprived (who);

CREATE TABLE privation_save (
    privation INTEGER NOT NULL REFERENCES privation ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    who       INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    total     INTEGER NOT NULL CHECK (total BETWEEN -1000 AND 1000),
    PRIMARY KEY (privation, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX privation_save_by_who ON privation_save (who);

CREATE TABLE privation_die (
    privation INTEGER NOT NULL REFERENCES privation ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    who       INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    roll      INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 20),
    PRIMARY KEY (privation, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX privation_die_by_who ON privation_die (who);

CREATE TABLE cure (
    id       INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    "with"   TEXT NOT NULL,  -- a herb's name, a spell's id, or Bandage
    "by"     INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    dose     INTEGER REFERENCES entry DEFERRABLE INITIALLY DEFERRED,  -- the belonging that is used up
    injury   INTEGER REFERENCES injury DEFERRABLE INITIALLY DEFERRED,  -- null: whatever needs it most
    part     TEXT,
    roll     INTEGER CHECK (roll BETWEEN -1000 AND 1000),
    level    INTEGER CHECK (level BETWEEN 1 AND 1000),  -- the caster's
    lasts    INTEGER CHECK (lasts BETWEEN 0 AND 1e12),
    decay    TEXT,  -- what a raising leaves
    exposure INTEGER REFERENCES exposure DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX cure_by_who ON cure (who);
CREATE INDEX cure_by_by ON cure ("by");
CREATE INDEX cure_by_dose ON cure (dose);
CREATE INDEX cure_by_injury ON cure (injury);
CREATE INDEX cure_by_exposure ON cure (exposure);

CREATE TABLE revival (
    id  INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX revival_by_who ON revival (who);

-- Combat. What a blow does is in the damage, injuries and statuses that came with its entry.

CREATE TABLE encounter (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    name TEXT NOT NULL,
    notes TEXT NOT NULL
) STRICT;

CREATE TABLE encounter_member (
    encounter INTEGER NOT NULL REFERENCES encounter ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (encounter, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX encounter_member_by_who ON encounter_member (who);

CREATE TABLE encounter_monster (
    encounter INTEGER NOT NULL REFERENCES encounter ON DELETE CASCADE,
    position INTEGER NOT NULL,
    monster TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count BETWEEN 1 AND 500),
    PRIMARY KEY (encounter, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE encounter_foe (
    encounter  INTEGER NOT NULL REFERENCES encounter ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    name       TEXT NOT NULL,
    count      INTEGER NOT NULL CHECK (count BETWEEN 1 AND 500),
    hp         INTEGER CHECK (hp BETWEEN 1 AND 1e7),
    initiative INTEGER CHECK (initiative BETWEEN -1000 AND 1000),
    ac         INTEGER CHECK (ac BETWEEN -1000 AND 1000),
    notes      TEXT NOT NULL,
    arrives    INTEGER CHECK (arrives BETWEEN 1 AND 1000),  -- a round
    monster    TEXT,  -- whose figures it has
    class      TEXT,
    level      INTEGER CHECK (level BETWEEN 0 AND 1000),
    PRIMARY KEY (encounter, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE round (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    encounter INTEGER NOT NULL REFERENCES encounter DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX round_by_encounter ON round (encounter);

CREATE TABLE initiative (
    round INTEGER NOT NULL REFERENCES round ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    roll INTEGER NOT NULL CHECK (roll BETWEEN -1000 AND 1000),
    PRIMARY KEY (round, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX initiative_by_who ON initiative (who);

CREATE TABLE turn_end (
    id  INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX turn_end_by_who ON turn_end (who);

CREATE TABLE attack_roll (
    id       INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    attacker INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    target   INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    "with"   TEXT NOT NULL,
    edge     TEXT,  -- advantage or disadvantage
    bonus    INTEGER CHECK (bonus BETWEEN -1000 AND 1000),
    total    INTEGER CHECK (total BETWEEN -1000 AND 1000),  -- as typed, in place of dice and bonus
    ac       INTEGER CHECK (ac BETWEEN -1000 AND 1000),
    critical INTEGER CHECK (critical IN (0, 1)),  -- any hit is one
    damage   INTEGER CHECK (damage BETWEEN 0 AND 1e7),  -- as typed
    dealt    INTEGER NOT NULL CHECK (dealt BETWEEN 0 AND 1e7)
) STRICT;
CREATE INDEX attack_roll_by_attacker ON attack_roll (attacker);
CREATE INDEX attack_roll_by_target ON attack_roll (target);

CREATE TABLE attack_die (
    attack_roll INTEGER NOT NULL REFERENCES attack_roll ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    roll        INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 20),
    PRIMARY KEY (attack_roll, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE declaration (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    "action" TEXT NOT NULL,
    declared TEXT NOT NULL, -- with, before or after the monsters
    shift INTEGER NOT NULL CHECK (shift BETWEEN 0 AND 1000), -- attack bonus that goes to dodge
    tempo TEXT NOT NULL,
    spell TEXT
) STRICT;
CREATE INDEX declaration_by_who ON declaration (who);

CREATE TABLE attack (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    attacker INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    "with" TEXT, -- a weapon, spell or monster's attack
    roll INTEGER NOT NULL CHECK (roll BETWEEN -1000 AND 1000),
    "table" TEXT, -- these five are null where the footing holds
    bonus INTEGER CHECK (bonus BETWEEN -1000 AND 1000),
    dodge INTEGER CHECK (dodge BETWEEN -1000 AND 1000),
    ac TEXT,
    size TEXT,
    feet INTEGER CHECK (feet BETWEEN 0 AND 1e5),
    cover TEXT NOT NULL,
    off_hand INTEGER NOT NULL CHECK (off_hand IN (0, 1)),
    attacker_unseen INTEGER NOT NULL CHECK (attacker_unseen IN (0, 1)),
    target_unseen INTEGER NOT NULL CHECK (target_unseen IN (0, 1)),
    target_running INTEGER NOT NULL CHECK (target_running IN (0, 1)),
    centred INTEGER NOT NULL CHECK (centred IN (0, 1)),
    minutes_out INTEGER NOT NULL CHECK (minutes_out BETWEEN 1 AND 20), -- should it knock out
    kills INTEGER NOT NULL CHECK (kills IN (0, 1)), -- should the attacker have the choice
    damage INTEGER CHECK (damage BETWEEN 0 AND 1e7), -- these three overrule the table
    grade TEXT,
    no_critical INTEGER NOT NULL CHECK (no_critical IN (0, 1)),
    mounted INTEGER NOT NULL DEFAULT 0 CHECK (mounted IN (0, 1)),
    sneak   INTEGER NOT NULL DEFAULT 0 CHECK (sneak BETWEEN -19 AND 19)  -- added to each critical roll
) STRICT;
CREATE INDEX attack_by_target ON attack (target);
CREATE INDEX attack_by_attacker ON attack (attacker);

-- What the two sheets said as the blow fell.
CREATE TABLE footing (
    attack INTEGER NOT NULL REFERENCES attack ON DELETE CASCADE,
    position INTEGER NOT NULL,
    "table" TEXT, -- null: a critical by itself
    size TEXT,
    spell TEXT,
    bonus INTEGER NOT NULL CHECK (bonus BETWEEN -1000 AND 1000),
    fatigue INTEGER NOT NULL CHECK (fatigue BETWEEN -1000 AND 1000),
    dodge INTEGER NOT NULL CHECK (dodge BETWEEN -1000 AND 1000),
    shield INTEGER CHECK (shield BETWEEN -1000 AND 1000), -- its part of the dodge; null: none
    ac TEXT NOT NULL,
    helm INTEGER NOT NULL CHECK (helm IN (0, 1)),
    greaves INTEGER NOT NULL CHECK (greaves IN (0, 1)),
    attacker_tempo TEXT NOT NULL,
    target_tempo TEXT NOT NULL,
    PRIMARY KEY (attack, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE critical_type (
    attack INTEGER NOT NULL REFERENCES attack ON DELETE CASCADE,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    PRIMARY KEY (attack, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE critical_roll (
    attack INTEGER NOT NULL REFERENCES attack ON DELETE CASCADE,
    position INTEGER NOT NULL,
    roll INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 20),
    PRIMARY KEY (attack, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE hazard (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    hazard TEXT NOT NULL,
    feet INTEGER NOT NULL, -- these three for a fall
    jump_check INTEGER NOT NULL,
    softness INTEGER NOT NULL,
    bonus INTEGER NOT NULL, -- a trap's, or that of whoever throws oil
    aimed INTEGER NOT NULL CHECK (aimed IN (0, 1)),
    "table" TEXT, -- these three for a trap
    size TEXT,
    damage INTEGER NOT NULL,
    roll INTEGER CHECK (roll BETWEEN -1000 AND 1000), -- null: rolled with the attack that came with it
    deep_breath INTEGER NOT NULL CHECK (deep_breath IN (0, 1)), -- these three for drowning
    gasping INTEGER CHECK (gasping BETWEEN 1 AND 6),
    unconscious INTEGER CHECK (unconscious BETWEEN 2 AND 12)
) STRICT;
CREATE INDEX hazard_by_who ON hazard (who);

CREATE TABLE hazard_critical_roll (
    hazard INTEGER NOT NULL REFERENCES hazard ON DELETE CASCADE,
    position INTEGER NOT NULL,
    roll INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 20),
    PRIMARY KEY (hazard, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE fight_end (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    encounter INTEGER NOT NULL REFERENCES encounter DEFERRABLE INITIALLY DEFERRED,
    apply INTEGER NOT NULL DEFAULT 0 CHECK (apply IN (0, 1))
) STRICT;
CREATE INDEX fight_end_by_encounter ON fight_end (encounter);

-- Crafting

CREATE TABLE commission (
    id            INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    name          TEXT NOT NULL,
    maker         INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    client        INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    paid_by       INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED,  -- in the client's place
    recipe        TEXT,  -- null: made from its own list of spells
    implant_level INTEGER CHECK (implant_level BETWEEN 1 AND 20),
    base          TEXT,  -- the weapon or armour that it is
    effect        TEXT,  -- its spell, skill or ability
    assistant     INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    recharges     INTEGER REFERENCES entry DEFERRABLE INITIALLY DEFERRED,
    price         INTEGER CHECK (price BETWEEN 0 AND 1e12),  -- null: the book's
    deposit       INTEGER CHECK (deposit BETWEEN 0 AND 1e12),  -- null: all up front
    trade_in      INTEGER REFERENCES entry DEFERRABLE INITIALLY DEFERRED,
    item       TEXT,  -- from the game's own lists
    rarity     TEXT,
    consumable INTEGER NOT NULL DEFAULT 0 CHECK (consumable IN (0, 1)),
    scroll     INTEGER CHECK (scroll BETWEEN 0 AND 100),  -- its spell's level
    days       INTEGER CHECK (days BETWEEN 1 AND 10000),  -- null: by the rules
    not_before INTEGER CHECK (not_before BETWEEN -2e14 AND 2e14),
    collected  INTEGER NOT NULL DEFAULT 0 CHECK (collected IN (0, 1))  -- the maker keeps it until it is handed over
) STRICT;
CREATE INDEX commission_by_maker ON commission (maker);
CREATE INDEX commission_by_client ON commission (client);
CREATE INDEX commission_by_assistant ON commission (assistant);
CREATE INDEX commission_by_recharge ON commission (recharges);
CREATE INDEX commission_by_trade_in ON commission (trade_in);

CREATE TABLE commission_spell (
    commission INTEGER NOT NULL REFERENCES commission ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    name       TEXT NOT NULL,
    PRIMARY KEY (commission, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE pause (
    id         INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    commission INTEGER NOT NULL REFERENCES commission DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX pause_by_commission ON pause (commission);

CREATE TABLE resumption (
    id         INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    commission INTEGER NOT NULL REFERENCES commission DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX resumption_by_commission ON resumption (commission);

CREATE TABLE commission_design (
    commission  INTEGER NOT NULL REFERENCES commission ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    material    TEXT NOT NULL,
    power       INTEGER NOT NULL,  -- bonus, free spells, mana multiplier or uses a day
    ability     TEXT NOT NULL,
    spell_level INTEGER NOT NULL,
    sphere      TEXT NOT NULL,
    recharge    INTEGER NOT NULL CHECK (recharge IN (0, 1)),
    PRIMARY KEY (commission, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE own_recipe (
    id   INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    name TEXT NOT NULL
) STRICT;

CREATE INDEX commission_by_paid_by ON commission (paid_by) WHERE paid_by IS NOT NULL;
CREATE TABLE recipe_design (
    own_recipe  INTEGER NOT NULL REFERENCES own_recipe ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    material    TEXT NOT NULL,
    power       INTEGER NOT NULL,  -- bonus, free spells, mana multiplier or uses a day
    ability     TEXT NOT NULL,
    spell_level INTEGER NOT NULL,
    sphere      TEXT NOT NULL,
    recharge    INTEGER NOT NULL CHECK (recharge IN (0, 1)),
    PRIMARY KEY (own_recipe, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE reordering (
    id         INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    commission INTEGER NOT NULL REFERENCES commission DEFERRABLE INITIALLY DEFERRED,
    before     INTEGER REFERENCES commission DEFERRABLE INITIALLY DEFERRED  -- null: last
) STRICT;
CREATE INDEX reordering_by_commission ON reordering (commission);
CREATE INDEX reordering_by_before ON reordering (before);

CREATE TABLE project (
    id            INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    name          TEXT NOT NULL,
    days          INTEGER NOT NULL CHECK (days BETWEEN 1 AND 1e5),
    cost          INTEGER NOT NULL CHECK (cost BETWEEN 0 AND 1e12),
    payer         INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    interruptible INTEGER NOT NULL CHECK (interruptible IN (0, 1)),
    activity      TEXT NOT NULL DEFAULT 'other'
        CHECK (activity IN ('other', 'work', 'research', 'training', 'carousing', 'building', 'resting')),
    wage          INTEGER NOT NULL DEFAULT 0 CHECK (wage BETWEEN 0 AND 1e12),  -- for each worker and day
    complications TEXT,  -- a table's name
    risk          INTEGER NOT NULL DEFAULT 0 CHECK (risk BETWEEN 0 AND 100),  -- of a complication, in percent
    notes         TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX project_by_payer ON project (payer);

CREATE TABLE project_check (
    project  INTEGER NOT NULL REFERENCES project ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    bonus    INTEGER NOT NULL,
    dc       INTEGER NOT NULL,
    PRIMARY KEY (project, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE project_result (
    id           INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    project      INTEGER NOT NULL REFERENCES project DEFERRABLE INITIALLY DEFERRED,
    roll         INTEGER,  -- the d20 of its check
    complication TEXT,
    notes        TEXT NOT NULL,
    who          INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,  -- whose the money and the item are
    gained       INTEGER NOT NULL CHECK (gained BETWEEN 0 AND 1e12),
    lost         INTEGER NOT NULL CHECK (lost BETWEEN 0 AND 1e12),
    item         TEXT NOT NULL,
    reveals      INTEGER REFERENCES page DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX project_result_by_project ON project_result (project);
CREATE INDEX project_result_by_who ON project_result (who);
CREATE INDEX project_result_by_reveals ON project_result (reveals);

CREATE TABLE stay (
    id    INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    party INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED,
    until INTEGER NOT NULL
) STRICT;
CREATE INDEX stay_by_party ON stay (party);

CREATE TABLE living_costs (
    id    INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    daily INTEGER NOT NULL CHECK (daily BETWEEN 0 AND 1e12)  -- for each lodger
) STRICT;

CREATE TABLE lodger (
    living_costs INTEGER NOT NULL REFERENCES living_costs ON DELETE CASCADE,
    position     INTEGER NOT NULL,
    who          INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (living_costs, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX lodger_by_who ON lodger (who);

CREATE TABLE project_worker (
    project  INTEGER NOT NULL REFERENCES project ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (project, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX project_worker_by_who ON project_worker (who);

CREATE TABLE item_use (
    id       INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    item     INTEGER NOT NULL REFERENCES entry DEFERRABLE INITIALLY DEFERRED,
    target   INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,  -- whom its healing spell treats
    inscribe INTEGER NOT NULL CHECK (inscribe IN (0, 1))
) STRICT;
CREATE INDEX item_use_by_who ON item_use (who);
CREATE INDEX item_use_by_item ON item_use (item);
CREATE INDEX item_use_by_target ON item_use (target);

-- Travel

CREATE TABLE journey (
    id               INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    name             TEXT NOT NULL,
    daily_miles REAL CHECK (daily_miles > 0), -- null: by the rules
    rest TEXT NOT NULL CHECK (rest IN ('every-seventh-day', 'press-on')),
    "from"           TEXT,  -- a hex such as 0304
    "to"             TEXT,
    route            TEXT NOT NULL CHECK (route IN ('fastest', 'shortest')),
    continues        INTEGER REFERENCES journey DEFERRABLE INITIALLY DEFERRED,  -- the one that its travellers leave
    turn_back        INTEGER NOT NULL CHECK (turn_back IN (0, 1)),
    roll_weather     INTEGER NOT NULL CHECK (roll_weather IN (0, 1)),
    check_encounters INTEGER NOT NULL CHECK (check_encounters IN (0, 1)),
    check_nights     INTEGER NOT NULL DEFAULT 0 CHECK (check_nights IN (0, 1)),
    game_tables      INTEGER NOT NULL DEFAULT 0 CHECK (game_tables IN (0, 1)),  -- where the campaign has none
    pace             TEXT,  -- where the game has a choice
    hours            INTEGER CHECK (hours BETWEEN 1 AND 24),
    vessel           TEXT CHECK (vessel IN ('boat', 'flight')),
    vessel_miles     REAL CHECK (vessel_miles > 0),  -- a day aboard; null: the game's
    same_way         INTEGER NOT NULL DEFAULT 0 CHECK (same_way IN (0, 1)),  -- its legs follow those it continues
    fork             REAL CHECK (fork > 0),  -- miles along the one it continues, where it was planned to begin
    shares_stores    INTEGER NOT NULL DEFAULT 0 CHECK (shares_stores IN (0, 1)),
    paid             INTEGER NOT NULL DEFAULT 0 CHECK (paid >= 0),  -- for its supplies
    payer            INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    paying_party     INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX journey_by_payer ON journey (payer);
CREATE INDEX journey_by_paying_party ON journey (paying_party);
CREATE INDEX journey_by_continuation ON journey (continues);

CREATE TABLE traveller (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX traveller_by_who ON traveller (who);

CREATE TABLE leg (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    miles    REAL NOT NULL CHECK (miles > 0),
    terrain  TEXT NOT NULL,
    way      TEXT CHECK (way IN ('road', 'trail')),
    hex      TEXT,  -- where it ends
    "by"     TEXT CHECK ("by" IN ('boat', 'flight')),  -- null: over land
    daily_miles REAL CHECK (daily_miles > 0),  -- null: the journey's pace
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE journey_weather (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    weather  TEXT NOT NULL CHECK (weather IN ('clear', 'rain', 'heavy-rain', 'snow')),
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE march_save (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    total    INTEGER NOT NULL CHECK (total BETWEEN -1000 AND 1000),  -- typed, for each hour of forced march
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX march_save_by_who ON march_save (who);

CREATE TABLE march_die (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    roll     INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 20),  -- for the saves that were not typed
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX march_die_by_who ON march_die (who);

CREATE TABLE waypoint (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    hex      TEXT NOT NULL,
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE seat (
    journey   INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    who       INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    rides     INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    pulls     INTEGER CHECK (pulls BETWEEN 1 AND 100),  -- a vehicle, counted from 1
    passenger INTEGER CHECK (passenger BETWEEN 1 AND 100),
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX seat_by_who ON seat (who);
CREATE INDEX seat_by_rides ON seat (rides);

CREATE TABLE vehicle (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    cargo    INTEGER NOT NULL CHECK (cargo BETWEEN 0 AND 1e6),  -- pounds
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE supplies (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    fresh    INTEGER NOT NULL CHECK (fresh BETWEEN 0 AND 1e6),  -- each in days for one mouth
    dried    INTEGER NOT NULL CHECK (dried BETWEEN 0 AND 1e6),
    fodder   INTEGER NOT NULL CHECK (fodder BETWEEN 0 AND 1e6),
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE encounter_roll (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    roll     INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 1e6),
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE lost_day (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;

-- Marched, but no nearer the goal. A lost_day is spent in camp.
CREATE TABLE astray_day (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE night_roll (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    day      INTEGER NOT NULL,  -- whose evening begins the night
    roll     INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 1e6),
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE journey_note (
    journey  INTEGER NOT NULL REFERENCES journey ON DELETE CASCADE,
    position INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (journey, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE halt (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    journey INTEGER NOT NULL REFERENCES journey DEFERRABLE INITIALLY DEFERRED,
    hex     TEXT  -- null: at a night's camp
) STRICT;
CREATE INDEX halt_by_journey ON halt (journey);

-- Without any, a halt is for all the travellers.
CREATE TABLE left_behind (
    halt     INTEGER NOT NULL REFERENCES halt ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (halt, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX left_behind_by_who ON left_behind (who);

CREATE TABLE provisioning (
    id           INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    journey      INTEGER NOT NULL REFERENCES journey DEFERRABLE INITIALLY DEFERRED,
    fresh        INTEGER NOT NULL CHECK (fresh BETWEEN 0 AND 1e6),  -- each in days for one mouth
    dried        INTEGER NOT NULL CHECK (dried BETWEEN 0 AND 1e6),
    fodder       INTEGER NOT NULL CHECK (fodder BETWEEN 0 AND 1e6),
    foraged      INTEGER NOT NULL CHECK (foraged IN (0, 1)),
    paid         INTEGER NOT NULL CHECK (paid >= 0),
    payer        INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    paying_party INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX provisioning_by_journey ON provisioning (journey);
CREATE INDEX provisioning_by_payer ON provisioning (payer);
CREATE INDEX provisioning_by_paying_party ON provisioning (paying_party);

CREATE TABLE meeting (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    journey INTEGER NOT NULL REFERENCES journey DEFERRABLE INITIALLY DEFERRED,
    day     INTEGER,  -- of the check that it answers
    watch   TEXT NOT NULL CHECK (watch IN ('day', 'night')),
    what    TEXT NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('met', 'fought', 'passed')),
    notes   TEXT NOT NULL
) STRICT;
CREATE INDEX meeting_by_journey ON meeting (journey);

CREATE TABLE roll_table (
    id         INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    kind       TEXT NOT NULL CHECK (kind IN ('weather', 'encounters', 'other')),
    name       TEXT,
    applies_to TEXT,  -- a season or terrain; null: any
    chance     INTEGER NOT NULL CHECK (chance BETWEEN 0 AND 100)
) STRICT;

CREATE TABLE roll_table_row (
    roll_table INTEGER NOT NULL REFERENCES roll_table ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    weight     INTEGER NOT NULL CHECK (weight BETWEEN 0 AND 1000),
    result     TEXT NOT NULL,
    PRIMARY KEY (roll_table, position)
) STRICT, WITHOUT ROWID;

-- The map. Hexes are flat-topped, and those of even x lie half a hex lower.

CREATE TABLE map (
    id            INTEGER PRIMARY KEY CHECK (id = 1),
    hex_miles     REAL NOT NULL CHECK (hex_miles > 0),
    picture_x     REAL NOT NULL,  -- these three in lengths of a hex's side
    picture_y     REAL NOT NULL,
    picture_width REAL NOT NULL,
    paint INTEGER NOT NULL DEFAULT 45 CHECK (paint BETWEEN 0 AND 100)  -- how much of the picture the paint hides, in percent
) STRICT;

CREATE TABLE map_picture (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    picture BLOB NOT NULL  -- a PNG or JPEG file
) STRICT;

CREATE TABLE hex (
    x       INTEGER NOT NULL CHECK (x BETWEEN -99 AND 500),
    y       INTEGER NOT NULL CHECK (y BETWEEN -99 AND 500),
    terrain TEXT NOT NULL,
    place   TEXT NOT NULL,
    note    TEXT NOT NULL,
    roads   INTEGER NOT NULL CHECK (roads BETWEEN 0 AND 63),  -- a bit for each side, clockwise from the upper left
    trails  INTEGER NOT NULL CHECK (trails BETWEEN 0 AND 63),
    rivers  INTEGER NOT NULL CHECK (rivers BETWEEN 0 AND 63),
    PRIMARY KEY (x, y)
) STRICT, WITHOUT ROWID;

-- Experience

CREATE TABLE session (
    id        INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    title     TEXT NOT NULL,
    played    TEXT,  -- the real date, as YYYY-MM-DD
    since     INTEGER CHECK (since BETWEEN -2e14 AND 2e14),  -- null: since the session before
    notes     TEXT NOT NULL,
    gm_notes  TEXT NOT NULL,
    recap     TEXT NOT NULL DEFAULT '',  -- empty: it is written from the entries
    party     INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED,  -- null: that of those present
    xp_each   INTEGER NOT NULL CHECK (xp_each BETWEEN -1e7 AND 1e7),  -- these three go to all present
    wealth    INTEGER NOT NULL CHECK (wealth BETWEEN 0 AND 1e12),
    milestone INTEGER NOT NULL CHECK (milestone IN (0, 1))
) STRICT;

CREATE INDEX session_by_party ON session (party) WHERE party IS NOT NULL;

CREATE TABLE attendance (
    session  INTEGER NOT NULL REFERENCES session ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (session, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX attendance_by_who ON attendance (who);

CREATE TABLE award (
    session  INTEGER NOT NULL REFERENCES session ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    xp       INTEGER NOT NULL CHECK (xp BETWEEN -1e7 AND 1e7),
    PRIMARY KEY (session, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX award_by_who ON award (who);

CREATE TABLE xp_award (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    name    TEXT NOT NULL,
    xp_each INTEGER NOT NULL CHECK (xp_each BETWEEN -1e7 AND 1e7)
) STRICT;

CREATE TABLE xp_earner (
    xp_award INTEGER NOT NULL REFERENCES xp_award ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who      INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (xp_award, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX xp_earner_by_who ON xp_earner (who);

CREATE TABLE level_up (
    id             INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who            INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    starting_level INTEGER CHECK (starting_level BETWEEN 0 AND 1000),  -- set for one from before the story
    path_roll INTEGER CHECK (path_roll BETWEEN 1 AND 20),
    endurance INTEGER NOT NULL CHECK (endurance BETWEEN 0 AND 1000) -- gained, in the house system
) STRICT;
CREATE INDEX level_up_by_who ON level_up (who);

CREATE TABLE ability_raise (
    level_up INTEGER NOT NULL REFERENCES level_up ON DELETE CASCADE,
    position INTEGER NOT NULL,
    ability  TEXT NOT NULL,
    PRIMARY KEY (level_up, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE skill_purchase (
    level_up INTEGER NOT NULL REFERENCES level_up ON DELETE CASCADE,
    position INTEGER NOT NULL,
    skill    TEXT NOT NULL,
    ranks    INTEGER NOT NULL CHECK (ranks BETWEEN 1 AND 1e6),
    PRIMARY KEY (level_up, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE hit_die (
    level_up INTEGER NOT NULL REFERENCES level_up ON DELETE CASCADE,
    position INTEGER NOT NULL,
    roll     INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 100),
    PRIMARY KEY (level_up, position)
) STRICT, WITHOUT ROWID;

-- Money

-- A side with neither a creature nor a party is the world.
CREATE TABLE payment (
    id         INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    amount     INTEGER NOT NULL CHECK (amount BETWEEN 0 AND 1e12),
    "from"     INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    "to"       INTEGER REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    from_party INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED,
    to_party   INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED,
    note       TEXT NOT NULL,
    every      INTEGER CHECK (every BETWEEN 3600 AND 1e12),  -- seconds, for one that recurs
    until      INTEGER CHECK (until BETWEEN -2e14 AND 2e14)
) STRICT;
CREATE INDEX payment_by_from ON payment ("from");
CREATE INDEX payment_by_to ON payment ("to");
CREATE INDEX payment_by_from_party ON payment (from_party);
CREATE INDEX payment_by_to_party ON payment (to_party);

CREATE TABLE share_out (
    id     INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    party  INTEGER NOT NULL REFERENCES party DEFERRABLE INITIALLY DEFERRED,
    amount INTEGER NOT NULL CHECK (amount BETWEEN 0 AND 1e12)
) STRICT;
CREATE INDEX share_out_by_party ON share_out (party);

CREATE TABLE sharer (
    share_out INTEGER NOT NULL REFERENCES share_out ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    who       INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (share_out, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX sharer_by_who ON sharer (who);

-- The house system

CREATE TABLE attribute_score (
    creature INTEGER NOT NULL REFERENCES creature ON DELETE CASCADE,
    position INTEGER NOT NULL,
    attribute TEXT NOT NULL,
    score INTEGER NOT NULL CHECK (score BETWEEN 1 AND 100),
    PRIMARY KEY (creature, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE skill_score (
    creature INTEGER NOT NULL REFERENCES creature ON DELETE CASCADE,
    position INTEGER NOT NULL,
    skill TEXT NOT NULL,
    percent INTEGER NOT NULL CHECK (percent BETWEEN 0 AND 1000),
    PRIMARY KEY (creature, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE training (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    subject TEXT NOT NULL, -- an attribute or a skill
    fee INTEGER NOT NULL CHECK (fee BETWEEN 1 AND 3), -- times the usual one
    full_time INTEGER NOT NULL CHECK (full_time IN (0, 1)),
    instructor INTEGER NOT NULL CHECK (instructor BETWEEN 1 AND 100), -- these three are dice totals
    improve INTEGER NOT NULL CHECK (improve BETWEEN -1000 AND 1000),
    gain INTEGER NOT NULL CHECK (gain BETWEEN -1000 AND 1000)
) STRICT;
CREATE INDEX training_by_who ON training (who);

CREATE TABLE turning (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    undead TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count BETWEEN 1 AND 1e4),
    roll INTEGER NOT NULL CHECK (roll BETWEEN -1000 AND 1000)
) STRICT;
CREATE INDEX turning_by_who ON turning (who);

CREATE TABLE other_undead (
    turning INTEGER NOT NULL REFERENCES turning ON DELETE CASCADE,
    position INTEGER NOT NULL,
    undead TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count BETWEEN 1 AND 1e4),
    PRIMARY KEY (turning, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE exertion (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    ep INTEGER NOT NULL CHECK (ep BETWEEN -1e7 AND 1e7) -- endurance points lost; negative: won back
) STRICT;
CREATE INDEX exertion_by_who ON exertion (who);

CREATE TABLE combat_award (
    id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    name TEXT NOT NULL,
    xp INTEGER NOT NULL CHECK (xp BETWEEN 0 AND 1e7) -- the pool
) STRICT;

CREATE TABLE award_sharer (
    combat_award INTEGER NOT NULL REFERENCES combat_award ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (combat_award, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX award_sharer_by_who ON award_sharer (who);

CREATE TABLE spell_tried (
    combat_award INTEGER NOT NULL REFERENCES combat_award ON DELETE CASCADE,
    position INTEGER NOT NULL,
    who INTEGER NOT NULL REFERENCES creature DEFERRABLE INITIALLY DEFERRED,
    spell TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    failed INTEGER NOT NULL CHECK (failed IN (0, 1)),
    PRIMARY KEY (combat_award, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX spell_tried_by_who ON spell_tried (who);

CREATE TABLE payment_coin (
    payment INTEGER NOT NULL REFERENCES payment ON DELETE CASCADE,
    position INTEGER NOT NULL,
    coin TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count BETWEEN 0 AND 1e9),
    PRIMARY KEY (payment, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE item_coin (
    item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
    position INTEGER NOT NULL,
    coin TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count BETWEEN 0 AND 1e9), -- paid for it
    PRIMARY KEY (item, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE item_extra (
    item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
    position INTEGER NOT NULL,
    extra TEXT NOT NULL,
    PRIMARY KEY (item, position)
) STRICT, WITHOUT ROWID;

-- Notes

CREATE TABLE note (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    title   TEXT NOT NULL,
    text    TEXT NOT NULL,
    repeats TEXT NOT NULL CHECK (repeats IN ('never', 'weekly', 'monthly', 'yearly', 'lunar')),
    stops   INTEGER NOT NULL DEFAULT 0 CHECK (stops IN (0, 1)),  -- the clock
    known   INTEGER NOT NULL DEFAULT 0 CHECK (known IN (0, 1)),  -- to the players, before its day
    page    INTEGER REFERENCES page DEFERRABLE INITIALLY DEFERRED,  -- that it is about
    outcome TEXT CHECK (outcome IN ('happened', 'foiled')),
    days INTEGER CHECK (days BETWEEN 1 AND 10000),  -- null: one
    moon TEXT  -- it comes again with this moon
) STRICT;

CREATE INDEX note_by_page ON note (page) WHERE page IS NOT NULL;

-- A line jotted in play, until a session gathers it.
CREATE TABLE jotting (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    text    TEXT NOT NULL,
    party   INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED  -- in whose session
) STRICT;
CREATE INDEX jotting_by_party ON jotting (party);

CREATE TABLE table_roll (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    "table" TEXT NOT NULL,  -- its name when it was rolled
    roll    INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 1e6),
    text    TEXT NOT NULL
) STRICT;

-- The world. A character or a hex with a page's title is that page, and keeps the GM's text in its notes.

CREATE TABLE page (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    title   TEXT NOT NULL,
    kind    TEXT NOT NULL,  -- person, place, faction, quest, or any word
    text    TEXT NOT NULL,  -- Markdown that players may read once they know the page
    gm_text TEXT NOT NULL,
    status  TEXT,  -- until the first page_status
    hex     TEXT,
    known   INTEGER NOT NULL CHECK (known IN (0, 1)),  -- to the players, from the start
    folder  TEXT NOT NULL,  -- tells apart pages of one title
    home    INTEGER REFERENCES page DEFERRABLE INITIALLY DEFERRED,
    faction INTEGER REFERENCES page DEFERRABLE INITIALLY DEFERRED,
    attitude TEXT NOT NULL,
    source   INTEGER,  -- a fingerprint of the path that it was imported from
    imported INTEGER  -- a fingerprint of its words as imported
) STRICT;

CREATE INDEX page_by_home ON page (home) WHERE home IS NOT NULL;
CREATE INDEX page_by_faction ON page (faction) WHERE faction IS NOT NULL;

CREATE TABLE page_alias (
    page     INTEGER NOT NULL REFERENCES page ON DELETE CASCADE,
    position INTEGER NOT NULL,
    alias    TEXT NOT NULL,
    PRIMARY KEY (page, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE page_tag (
    page     INTEGER NOT NULL REFERENCES page ON DELETE CASCADE,
    position INTEGER NOT NULL,
    tag      TEXT NOT NULL,
    PRIMARY KEY (page, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE page_status (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    page    INTEGER NOT NULL REFERENCES page DEFERRABLE INITIALLY DEFERRED,
    status  TEXT
) STRICT;

CREATE INDEX page_status_by_page ON page_status (page);

CREATE TABLE reveal (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    page    INTEGER NOT NULL REFERENCES page DEFERRABLE INITIALLY DEFERRED,
    party   INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED  -- null: every party
) STRICT;

CREATE INDEX reveal_by_party ON reveal (party) WHERE party IS NOT NULL;
CREATE INDEX reveal_by_page ON reveal (page);

-- The fog is brushed off some hexes, or back over them.
CREATE TABLE map_reveal (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    hide    INTEGER NOT NULL CHECK (hide IN (0, 1)),
    party   INTEGER REFERENCES party DEFERRABLE INITIALLY DEFERRED  -- null: every party
) STRICT;

CREATE INDEX map_reveal_by_party ON map_reveal (party) WHERE party IS NOT NULL;

CREATE TABLE map_reveal_hex (
    map_reveal INTEGER NOT NULL REFERENCES map_reveal ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    hex        TEXT NOT NULL,
    PRIMARY KEY (map_reveal, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE page_picture (
    id      INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    page    INTEGER NOT NULL REFERENCES page DEFERRABLE INITIALLY DEFERRED,
    name    TEXT NOT NULL,  -- what ![[name]] shows
    picture BLOB NOT NULL  -- a PNG or JPEG file
) STRICT;

CREATE INDEX page_picture_by_page ON page_picture (page);

-- House rules

CREATE TABLE house_rule (
    id    INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    key   TEXT NOT NULL,
    value TEXT CHECK (value IS NULL OR json_valid(value)),  -- NULL takes an addition away
    dated INTEGER NOT NULL CHECK (dated IN (0, 1))  -- 0: it holds for the whole campaign
) STRICT;

-- What undo and redo would do. It is no part of the story, and may be emptied.

CREATE TABLE undo_step (
    id      INTEGER PRIMARY KEY,
    title   TEXT NOT NULL,
    undone  INTEGER NOT NULL CHECK (undone IN (0, 1)),
    changes TEXT NOT NULL CHECK (json_valid(changes)),
    format  INTEGER NOT NULL DEFAULT 1  -- in which the changes are written
) STRICT;

CREATE INDEX undo_step_by_side ON undo_step (undone, id);

-- Words that have been typed, and are in no entry yet. Undo leaves them alone.
CREATE TABLE draft_text (
    field   TEXT PRIMARY KEY,  -- where they were typed
    text    TEXT NOT NULL
) STRICT;
