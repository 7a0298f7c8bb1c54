-- A database is one kitchen, with one plan, one shopping list and one pantry.
-- Days that were planned together share a `week`, which is the time at which that was done.
CREATE TABLE plan_days (
    date TEXT NOT NULL PRIMARY KEY,
    week INTEGER NOT NULL,
    recipe INTEGER NOT NULL REFERENCES recipes,
    digest TEXT NOT NULL, -- It is of the recipe as it was planned, so that an edit shows.
    servings REAL,
    kept INTEGER NOT NULL,
    leftovers_of TEXT
) WITHOUT ROWID;

CREATE TABLE plan_eaters (
    date TEXT NOT NULL REFERENCES plan_days ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (date, person)
) WITHOUT ROWID;

-- A meal is its eaters' data, so it is erased with the last of them.
CREATE TRIGGER plan_days_need_eaters AFTER DELETE ON plan_eaters
WHEN NOT EXISTS (SELECT 1 FROM plan_eaters WHERE date = old.date)
BEGIN
    DELETE FROM plan_days WHERE date = old.date;
END;

-- Week 0 holds the wishes that are kept for every plan. A wish about a person belongs to them.
CREATE TABLE plan_wishes (
    week INTEGER NOT NULL,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    wish TEXT NOT NULL,
    place INTEGER NOT NULL,
    PRIMARY KEY (week, person, wish)
) WITHOUT ROWID;

CREATE TABLE plan_redrawn (
    week INTEGER NOT NULL,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    recipe INTEGER NOT NULL REFERENCES recipes,
    PRIMARY KEY (week, person, recipe)
) WITHOUT ROWID;

CREATE TABLE shopping_entries (
    kind TEXT NOT NULL, -- It is 'pantry', 'added' or 'ticked'.
    product TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    text TEXT NOT NULL, -- It is the line as typed or, for a tick, what there was to buy.
    until TEXT, -- A tick lapses after this day.
    PRIMARY KEY (kind, product)
) WITHOUT ROWID;
