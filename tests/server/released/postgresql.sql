CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);

CREATE TABLE public.drawings (
    id character varying NOT NULL,
    player character varying NOT NULL,
    round character varying NOT NULL,
    word character varying NOT NULL,
    won boolean NOT NULL,
    strokes json NOT NULL,
    drawn_at double precision NOT NULL,
    link character varying,
    gallery character varying
);

CREATE TABLE public.games (
    id character varying NOT NULL,
    player character varying,
    mode character varying NOT NULL,
    length integer NOT NULL,
    version integer NOT NULL,
    score integer NOT NULL,
    script json DEFAULT '[]'::json NOT NULL,
    saved_at double precision
);

CREATE TABLE public.lessons (
    player character varying NOT NULL,
    word character varying NOT NULL,
    drawings json NOT NULL,
    model character varying NOT NULL,
    weights bytea NOT NULL
);

CREATE TABLE public.rooms (
    code character varying NOT NULL,
    version integer NOT NULL,
    state character varying NOT NULL,
    saved_at double precision NOT NULL
);

CREATE TABLE public.rounds (
    game character varying NOT NULL,
    number integer NOT NULL,
    word character varying NOT NULL,
    started_at double precision,
    outcome character varying,
    seconds double precision,
    points integer NOT NULL,
    hints integer DEFAULT 0 NOT NULL
);

CREATE TABLE public.servers (
    id character varying NOT NULL,
    seen_at double precision NOT NULL
);

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY public.drawings
    ADD CONSTRAINT drawings_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.lessons
    ADD CONSTRAINT lessons_pkey PRIMARY KEY (player, word);

ALTER TABLE ONLY public.drawings
    ADD CONSTRAINT one_drawing_a_link UNIQUE (link);

ALTER TABLE ONLY public.drawings
    ADD CONSTRAINT one_drawing_a_round UNIQUE (player, round);

ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (code);

ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (game, number);

ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (id);

CREATE INDEX ix_drawings_gallery ON public.drawings USING btree (gallery);

CREATE INDEX ix_games_player ON public.games USING btree (player);

CREATE INDEX ix_games_saved_at ON public.games USING btree (saved_at);

CREATE INDEX ix_rooms_saved_at ON public.rooms USING btree (saved_at);

ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_game_fkey FOREIGN KEY (game) REFERENCES public.games(id) ON DELETE CASCADE;
