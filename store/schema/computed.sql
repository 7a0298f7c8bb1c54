-- What whydish worked out. All of it can be rebuilt from the entered tables.

CREATE TABLE recipe_facts (
    recipe INTEGER PRIMARY KEY REFERENCES recipes,
    facts TEXT NOT NULL, -- JSON
    flags INTEGER NOT NULL, -- a bit for each allergen, each diet ruled out, and unidentified lines
    course TEXT,
    kcal REAL,
    who_share REAL,
    food_names TEXT NOT NULL, -- plain names and families
    food_tokens TEXT NOT NULL -- the same, each run together into one word
);

-- Narrow, so that filtering and sorting every recipe stays quick.
CREATE TABLE listing (
    recipe INTEGER PRIMARY KEY REFERENCES recipes,
    position INTEGER NOT NULL, -- the rowid in both search indexes; most rated first
    hidden INTEGER NOT NULL,
    folded_name TEXT NOT NULL,
    minutes INTEGER,
    flags INTEGER NOT NULL,
    course TEXT,
    kcal REAL,
    who_share REAL,
    raters INTEGER NOT NULL,
    star_sum REAL NOT NULL
);
CREATE UNIQUE INDEX listing_by_position ON listing (position);
CREATE INDEX listing_hidden ON listing (hidden) WHERE hidden;

CREATE VIRTUAL TABLE name_search USING fts5 (
    name, tokenize = 'unicode61 remove_diacritics 2', prefix = '1 2 3', columnsize = 0
);
CREATE VIRTUAL TABLE recipe_search USING fts5 (
    name, ingredients, tags, foods,
    tokenize = 'porter unicode61 remove_diacritics 2', columnsize = 0
);

CREATE TABLE builds (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    state TEXT NOT NULL CHECK (state IN ('unfinished', 'current', 'pinned')),
    settings TEXT NOT NULL, -- JSON
    revision INTEGER NOT NULL, -- of the data that it was fitted on
    simulated INTEGER NOT NULL
);

CREATE TABLE arrays (
    build INTEGER NOT NULL REFERENCES builds ON DELETE CASCADE,
    name TEXT NOT NULL,
    dtype TEXT NOT NULL,
    shape TEXT NOT NULL, -- JSON
    data BLOB NOT NULL,
    UNIQUE (build, name)
);

CREATE TABLE lists (
    build INTEGER NOT NULL REFERENCES builds ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    revision INTEGER NOT NULL, -- the person's, when the list was made
    PRIMARY KEY (build, person)
) WITHOUT ROWID;

CREATE TABLE recommendations (
    build INTEGER NOT NULL,
    person INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    recipe INTEGER NOT NULL,
    score REAL NOT NULL,
    evidence TEXT NOT NULL, -- JSON, for every style
    UNIQUE (build, person, rank),
    FOREIGN KEY (build, person) REFERENCES lists ON DELETE CASCADE
);
