-- Studies and their participants. Times are seconds since 1970, in UTC.

CREATE TABLE studies (
    key INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL, -- salts participants' ids and signs their links
    source TEXT NOT NULL, -- the study file
    models TEXT NOT NULL, -- JSON: the key of each black box's pinned build
    dishes TEXT NOT NULL -- JSON: keys of the recipes to rate first, in order
);

CREATE TABLE participants (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    study INTEGER NOT NULL REFERENCES studies,
    simulated INTEGER NOT NULL,
    id TEXT NOT NULL, -- a salted hash of the id that they came with
    claim TEXT NOT NULL, -- which browser consented; blank in a terminal or by invitation
    order_number INTEGER NOT NULL,
    started REAL NOT NULL,
    last_seen REAL NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('in progress', 'completed', 'screened out')),
    excluded TEXT NOT NULL, -- why the analysis leaves them out, or blank
    dishes TEXT NOT NULL, -- JSON: those of the study's that suit their diet; null until known
    UNIQUE (study, simulated, id)
);

-- All that is left of someone who withdrew, so that they cannot take part twice.
CREATE TABLE withdrawals (
    study INTEGER NOT NULL REFERENCES studies,
    simulated INTEGER NOT NULL,
    id TEXT NOT NULL,
    PRIMARY KEY (study, simulated, id)
) WITHOUT ROWID;

CREATE TABLE trials (
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    block INTEGER NOT NULL,
    trial INTEGER NOT NULL,
    condition TEXT NOT NULL,
    recipe_key INTEGER NOT NULL REFERENCES recipes,
    recipe TEXT NOT NULL,
    recipe_name TEXT NOT NULL,
    rank INTEGER NOT NULL,
    explainable TEXT NOT NULL CHECK (explainable IN ('by all', 'by this', 'not by this')),
    explanation TEXT NOT NULL,
    cited INTEGER NOT NULL,
    rank_without INTEGER,
    necessity REAL,
    necessity_by_chance REAL,
    UNIQUE (participant, block, trial)
);

CREATE TABLE answers (
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    step TEXT NOT NULL,
    phase TEXT NOT NULL,
    question TEXT NOT NULL,
    block INTEGER,
    trial INTEGER,
    condition TEXT,
    recipe TEXT,
    value INTEGER,
    answer TEXT NOT NULL,
    seconds REAL NOT NULL,
    time REAL NOT NULL,
    UNIQUE (participant, step)
);

CREATE TABLE events (
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    time REAL NOT NULL,
    event TEXT NOT NULL,
    step TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX events_by_participant ON events (participant);
