-- What people imported or entered. None of it can be rebuilt.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) WITHOUT ROWID;

CREATE TABLE recipes (
    key INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    source_id TEXT NOT NULL,
    id TEXT NOT NULL, -- source_id, or source:source_id where two sources use the same one
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    ingredients TEXT NOT NULL, -- JSON, as are steps, nutrition and tags
    steps TEXT NOT NULL,
    servings REAL,
    minutes INTEGER,
    nutrition TEXT NOT NULL,
    serving_grams REAL,
    tags TEXT NOT NULL,
    description TEXT NOT NULL,
    url TEXT NOT NULL,
    edited INTEGER NOT NULL DEFAULT 0, -- an import never overwrites an edit
    removed INTEGER NOT NULL DEFAULT 0, -- the row stays, so that its ratings do
    UNIQUE (source_id, source)
);
CREATE INDEX recipes_by_name ON recipes (folded_name);

CREATE TABLE photos (
    recipe INTEGER PRIMARY KEY REFERENCES recipes,
    image BLOB NOT NULL
);

CREATE TABLE people (
    key INTEGER PRIMARY KEY AUTOINCREMENT, -- an erased person's key is never given out again
    source TEXT NOT NULL,
    source_id TEXT NOT NULL,
    id TEXT NOT NULL,
    profile TEXT NOT NULL DEFAULT '{}', -- JSON
    revision INTEGER NOT NULL DEFAULT 0, -- grows with each change that outdates their list
    UNIQUE (source_id, source)
);

CREATE TABLE ratings (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    recipe INTEGER NOT NULL REFERENCES recipes,
    stars REAL CHECK (stars BETWEEN 1 AND 5), -- NULL: cooked, no stars
    date TEXT,
    entered INTEGER NOT NULL DEFAULT 0, -- when given in whydish, in microseconds; 0 if imported
    ignored INTEGER NOT NULL DEFAULT 0, -- kept, but not used for recommending
    PRIMARY KEY (person, recipe)
) WITHOUT ROWID;
CREATE INDEX ratings_by_recipe ON ratings (recipe, stars);

CREATE TABLE marks (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    recipe INTEGER NOT NULL REFERENCES recipes,
    mark TEXT NOT NULL CHECK (mark IN ('saved', 'dismissed')),
    PRIMARY KEY (person, recipe)
) WITHOUT ROWID;

CREATE TABLE taught_words (
    word TEXT PRIMARY KEY,
    food TEXT NOT NULL
) WITHOUT ROWID;
