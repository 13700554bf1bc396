-- +goose Up
CREATE TABLE campaigns (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    key         TEXT NOT NULL UNIQUE, -- the name, folded: NOCASE knows only ASCII
    current     INTEGER NOT NULL DEFAULT 0,
    head        INTEGER NOT NULL,     -- the entry whose state holds now
    last        INTEGER NOT NULL,     -- the newest entry
    last_caster INTEGER NOT NULL,     -- ids are never reused, even after undo
    redo        TEXT NOT NULL         -- JSON: heads that redo can return to, the next one last
) STRICT;

CREATE TABLE entries (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    number   INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    standing TEXT NOT NULL,    -- the one column that changes: live, undone or replaced
    parent   INTEGER NOT NULL, -- the entry whose state this one started from
    undo_to  INTEGER NOT NULL, -- the head before the step that holds this entry
    origin   INTEGER NOT NULL, -- for an entry that amend wrote again, its first number
    at       INTEGER NOT NULL, -- Unix seconds
    rules    TEXT NOT NULL,    -- a built-in rule set's name, or a hash in sources
    memory   TEXT,             -- JSON: records kept and names first seen
    body     TEXT NOT NULL,    -- JSON: command, rolls, explanation and measures
    state    TEXT NOT NULL,    -- JSON: the world afterwards
    UNIQUE (campaign, number)
) STRICT;

CREATE INDEX entries_with_memory ON entries (campaign, number) WHERE memory IS NOT NULL;

CREATE TABLE entry_casters (
    campaign INTEGER NOT NULL,
    caster   INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    PRIMARY KEY (campaign, caster, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE sources (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    hash     TEXT NOT NULL,
    file     TEXT NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (campaign, hash)
) STRICT;

PRAGMA user_version = 1;
