CREATE TABLE alembic_version (
    version_num VARCHAR(32) NOT NULL,
    CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);

CREATE TABLE games (
    id VARCHAR NOT NULL,
    player VARCHAR,
    mode VARCHAR NOT NULL,
    length INTEGER NOT NULL,
    version INTEGER NOT NULL,
    score INTEGER NOT NULL, script JSON DEFAULT '[]' NOT NULL, saved_at DOUBLE,
    PRIMARY KEY (id)
);

CREATE INDEX ix_games_player ON games (player);

CREATE TABLE rounds (
    game VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    word VARCHAR NOT NULL,
    started_at DOUBLE,
    outcome VARCHAR,
    seconds DOUBLE,
    points INTEGER NOT NULL, hints INTEGER DEFAULT '0' NOT NULL,
    PRIMARY KEY (game, number),
    FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);

CREATE INDEX ix_games_saved_at ON games (saved_at);

CREATE TABLE rooms (
    code VARCHAR NOT NULL,
    version INTEGER NOT NULL,
    state VARCHAR NOT NULL,
    saved_at DOUBLE NOT NULL,
    PRIMARY KEY (code)
);

CREATE INDEX ix_rooms_saved_at ON rooms (saved_at);

CREATE TABLE servers (
    id VARCHAR NOT NULL,
    seen_at DOUBLE NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE drawings (
    id VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    round VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    won BOOLEAN NOT NULL,
    strokes JSON NOT NULL,
    drawn_at DOUBLE NOT NULL,
    link VARCHAR,
    gallery VARCHAR,
    PRIMARY KEY (id),
    CONSTRAINT one_drawing_a_round UNIQUE (player, round),
    CONSTRAINT one_drawing_a_link UNIQUE (link)
);

CREATE INDEX ix_drawings_gallery ON drawings (gallery);

CREATE TABLE lessons (
    player VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    drawings JSON NOT NULL,
    model VARCHAR NOT NULL,
    weights BLOB NOT NULL,
    PRIMARY KEY (player, word)
);
