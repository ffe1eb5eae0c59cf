CREATE SCHEMA daybreak;
CREATE SCHEMA daybreak_metrics;
CREATE TABLE daybreak.attempt (
    cycle bigint NOT NULL,
    task text NOT NULL,
    part text NOT NULL,
    number bigint NOT NULL,
    slot bigint NOT NULL,
    dated bigint NOT NULL,
    state bigint NOT NULL,
    cause bigint NOT NULL,
    queued bigint NOT NULL,
    started bigint NOT NULL,
    ended bigint NOT NULL,
    observed bigint NOT NULL
);
CREATE TABLE daybreak.audit_entry (
    id text NOT NULL,
    made bigint NOT NULL,
    who text NOT NULL,
    via text NOT NULL,
    what text NOT NULL,
    outcome text NOT NULL
);
CREATE TABLE daybreak.channel_error (
    channel text NOT NULL,
    error text NOT NULL
);
CREATE TABLE daybreak.command (
    channel text NOT NULL,
    id text NOT NULL,
    identity text NOT NULL,
    words text NOT NULL,
    heard bigint NOT NULL,
    done bigint NOT NULL
);
CREATE TABLE daybreak.delivery (
    event text NOT NULL,
    channel text NOT NULL,
    person text NOT NULL,
    round bigint NOT NULL,
    progress text NOT NULL,
    summary bigint NOT NULL,
    tries bigint NOT NULL,
    next_try bigint NOT NULL,
    error text NOT NULL,
    receipt text DEFAULT ''::text NOT NULL,
    sent bigint DEFAULT 0 NOT NULL,
    outcome text DEFAULT 'UNKNOWN'::text NOT NULL
);
CREATE TABLE daybreak.due_gap (
    name text NOT NULL,
    seconds bigint NOT NULL
);
CREATE TABLE daybreak.edge (
    source text NOT NULL,
    upstream text NOT NULL,
    downstream text NOT NULL,
    offset_days bigint NOT NULL,
    offset_seconds bigint NOT NULL,
    span_days bigint NOT NULL,
    span_seconds bigint NOT NULL
);
CREATE TABLE daybreak.event (
    serial bigint NOT NULL,
    id text NOT NULL,
    told bigint NOT NULL,
    type text NOT NULL,
    incident text NOT NULL,
    body text NOT NULL
);
CREATE SEQUENCE daybreak.event_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE daybreak.event_serial_seq OWNED BY daybreak.event.serial;
CREATE TABLE daybreak.fact (
    source text NOT NULL,
    name text NOT NULL,
    body text NOT NULL,
    saved bigint NOT NULL
);
CREATE TABLE daybreak.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE daybreak.forecast (
    deadline text NOT NULL,
    due bigint NOT NULL,
    given bigint NOT NULL,
    status text NOT NULL,
    landed bigint,
    p10 bigint,
    p50 bigint,
    p90 bigint,
    miss double precision,
    culprit text NOT NULL,
    act_by bigint,
    path text NOT NULL,
    reason text NOT NULL,
    paging text NOT NULL
);
CREATE TABLE daybreak.hold (
    id text NOT NULL,
    name text NOT NULL,
    task text NOT NULL,
    cycle bigint NOT NULL,
    dated bigint NOT NULL,
    summary text NOT NULL,
    stops_tasks bigint NOT NULL,
    opened bigint NOT NULL,
    stage text NOT NULL,
    decided_by text NOT NULL,
    decided bigint NOT NULL,
    ends bigint NOT NULL,
    active bigint NOT NULL
);
CREATE TABLE daybreak.lease (
    epoch bigint NOT NULL,
    expires timestamp with time zone NOT NULL
);
CREATE TABLE daybreak.news (
    serial bigint NOT NULL,
    body text NOT NULL
);
CREATE TABLE daybreak.note (
    name text NOT NULL,
    body text NOT NULL
);
CREATE TABLE daybreak.obstacle (
    task text NOT NULL,
    why text NOT NULL
);
CREATE TABLE daybreak.offer (
    code text NOT NULL,
    person text NOT NULL,
    action text NOT NULL,
    task text NOT NULL,
    cycle bigint NOT NULL,
    dated bigint NOT NULL,
    seen text NOT NULL,
    made bigint NOT NULL,
    confirmed bigint NOT NULL,
    done bigint NOT NULL
);
CREATE TABLE daybreak.outcome (
    deadline text NOT NULL,
    due bigint NOT NULL,
    task text NOT NULL,
    cycle bigint NOT NULL,
    warning bigint NOT NULL,
    landed bigint NOT NULL,
    repaired bigint NOT NULL
);
CREATE TABLE daybreak.page_call (
    incident text NOT NULL,
    number bigint NOT NULL,
    route bigint NOT NULL,
    trouble bigint NOT NULL,
    page text NOT NULL,
    made bigint NOT NULL,
    stage text NOT NULL,
    step bigint NOT NULL,
    round bigint NOT NULL,
    next_turn bigint NOT NULL,
    person text NOT NULL,
    rung bigint NOT NULL,
    answered_by text NOT NULL
);
CREATE TABLE daybreak.rule_breach (
    rule text NOT NULL,
    incident text NOT NULL,
    opened bigint NOT NULL,
    well_since bigint NOT NULL,
    beyond text NOT NULL,
    silent text NOT NULL
);
CREATE TABLE daybreak.run_error (
    cycle bigint NOT NULL,
    task text NOT NULL,
    ended bigint NOT NULL,
    excerpt text NOT NULL
);
CREATE TABLE daybreak.schedule_digest (
    deadline text NOT NULL,
    digest text NOT NULL,
    changed bigint NOT NULL
);
CREATE TABLE daybreak.sent_report (
    id text NOT NULL,
    sent bigint NOT NULL
);
CREATE TABLE daybreak.session (
    digest text NOT NULL,
    seal text NOT NULL,
    opened bigint NOT NULL
);
CREATE TABLE daybreak.stale_source (
    source text NOT NULL,
    why text NOT NULL,
    catching_up bigint NOT NULL
);
CREATE TABLE daybreak.task (
    source text NOT NULL,
    name text NOT NULL,
    owner text NOT NULL,
    scheduled text,
    zone text,
    retries bigint,
    url text NOT NULL,
    sensor bigint NOT NULL,
    rule text NOT NULL,
    pool text DEFAULT ''::text NOT NULL,
    slots bigint DEFAULT 1 NOT NULL,
    pool_size bigint DEFAULT 0 NOT NULL,
    inside text DEFAULT ''::text NOT NULL,
    part_of text DEFAULT '[]'::text NOT NULL
);
CREATE TABLE daybreak.used_link (
    token text NOT NULL,
    used bigint NOT NULL
);
CREATE TABLE daybreak.waiver (
    deadline text NOT NULL,
    due bigint NOT NULL,
    task text NOT NULL,
    cycle bigint NOT NULL,
    kind text NOT NULL,
    given_by text NOT NULL,
    given bigint NOT NULL
);
CREATE TABLE daybreak.watched_deadline (
    deadline text NOT NULL,
    since bigint NOT NULL
);
CREATE TABLE daybreak_metrics.checkpoint (
    level integer NOT NULL,
    reached bigint NOT NULL
);
CREATE TABLE daybreak_metrics.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE daybreak_metrics.rollup (
    level integer NOT NULL,
    since bigint NOT NULL,
    series integer NOT NULL,
    total double precision NOT NULL,
    samples bigint NOT NULL,
    lowest double precision NOT NULL,
    highest double precision NOT NULL,
    means double precision NOT NULL,
    parts integer NOT NULL,
    increase double precision,
    rates double precision,
    latest_at bigint,
    latest double precision
);
CREATE TABLE daybreak_metrics.sample_block (
    since bigint NOT NULL,
    shard integer NOT NULL,
    serial integer NOT NULL,
    samples bytea NOT NULL
);
CREATE TABLE daybreak_metrics.series (
    id bigint NOT NULL,
    hash bigint NOT NULL,
    cluster bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    labels text NOT NULL,
    app text NOT NULL,
    instance text NOT NULL,
    host text NOT NULL,
    type text NOT NULL,
    units text NOT NULL,
    began bigint NOT NULL,
    seen bigint NOT NULL
);
CREATE TABLE daybreak_metrics.shelf (
    name text NOT NULL
);
CREATE TABLE daybreak_metrics.span (
    level integer NOT NULL,
    since bigint NOT NULL,
    until bigint NOT NULL,
    pending bigint NOT NULL
);
ALTER TABLE ONLY daybreak.event ALTER COLUMN serial SET DEFAULT nextval('daybreak.event_serial_seq'::regclass);
INSERT INTO daybreak.attempt VALUES (1769990400, 'load', '', 1, 0, 1, 8, 0, 0, 1769994000, 1769996400, 0);
INSERT INTO daybreak.attempt VALUES (1769990400, 'publish', '', 1, 0, 1, 8, 0, 0, 1769996400, 1769996700, 0);
INSERT INTO daybreak.attempt VALUES (1769990400, 'train', '', 1, 0, 1, 8, 0, 0, 1769994000, 1770084000, 0);
INSERT INTO daybreak.attempt VALUES (1770076800, 'load', '', 1, 0, 1, 8, 0, 0, 1770080400, 1770082800, 0);
INSERT INTO daybreak.attempt VALUES (1770076800, 'publish', '', 1, 0, 1, 8, 0, 0, 1770082800, 1770083100, 0);
INSERT INTO daybreak.attempt VALUES (1770076800, 'train', '', 1, 0, 1, 8, 0, 0, 1770080400, 1770170400, 0);
INSERT INTO daybreak.attempt VALUES (1770163200, 'load', '', 1, 0, 1, 8, 0, 0, 1770166800, 1770169200, 0);
INSERT INTO daybreak.attempt VALUES (1770163200, 'publish', '', 1, 0, 1, 8, 0, 0, 1770169200, 1770169500, 0);
INSERT INTO daybreak.attempt VALUES (1770163200, 'train', '', 1, 0, 1, 8, 0, 0, 1770166800, 1770256800, 0);
INSERT INTO daybreak.attempt VALUES (1770249600, 'load', '', 1, 0, 1, 8, 0, 0, 1770253200, 1770255600, 0);
INSERT INTO daybreak.attempt VALUES (1770249600, 'publish', '', 1, 0, 1, 8, 0, 0, 1770255600, 1770255900, 0);
INSERT INTO daybreak.attempt VALUES (1770249600, 'train', '', 1, 0, 1, 8, 0, 0, 1770253200, 1770343200, 0);
INSERT INTO daybreak.attempt VALUES (1770336000, 'load', '', 1, 0, 1, 8, 0, 0, 1770339600, 1770342000, 0);
INSERT INTO daybreak.attempt VALUES (1770336000, 'publish', '', 1, 0, 1, 8, 0, 0, 1770342000, 1770342300, 0);
INSERT INTO daybreak.attempt VALUES (1770336000, 'train', '', 1, 0, 1, 8, 0, 0, 1770339600, 1770429600, 0);
INSERT INTO daybreak.attempt VALUES (1770422400, 'load', '', 1, 0, 1, 8, 0, 0, 1770426000, 1770428400, 0);
INSERT INTO daybreak.attempt VALUES (1770422400, 'publish', '', 1, 0, 1, 8, 0, 0, 1770428400, 1770428700, 0);
INSERT INTO daybreak.attempt VALUES (1770422400, 'train', '', 1, 0, 1, 8, 0, 0, 1770426000, 1770516000, 0);
INSERT INTO daybreak.attempt VALUES (1770508800, 'load', '', 1, 0, 1, 8, 0, 0, 1770512400, 1770514800, 0);
INSERT INTO daybreak.attempt VALUES (1770508800, 'publish', '', 1, 0, 1, 8, 0, 0, 1770514800, 1770515100, 0);
INSERT INTO daybreak.attempt VALUES (1770508800, 'train', '', 1, 0, 1, 8, 0, 0, 1770512400, 1770602400, 0);
INSERT INTO daybreak.attempt VALUES (1770595200, 'load', '', 1, 0, 1, 8, 0, 0, 1770598800, 1770601200, 0);
INSERT INTO daybreak.attempt VALUES (1770595200, 'publish', '', 1, 0, 1, 8, 0, 0, 1770601200, 1770601500, 0);
INSERT INTO daybreak.attempt VALUES (1770595200, 'train', '', 1, 0, 1, 8, 0, 0, 1770598800, 1770688800, 0);
INSERT INTO daybreak.attempt VALUES (1770681600, 'load', '', 1, 0, 1, 8, 0, 0, 1770685200, 1770687600, 0);
INSERT INTO daybreak.attempt VALUES (1770681600, 'publish', '', 1, 0, 1, 8, 0, 0, 1770687600, 1770687900, 0);
INSERT INTO daybreak.attempt VALUES (1770681600, 'train', '', 1, 0, 1, 8, 0, 0, 1770685200, 1770775200, 0);
INSERT INTO daybreak.attempt VALUES (1770768000, 'load', '', 1, 0, 1, 8, 0, 0, 1770771600, 1770774000, 0);
INSERT INTO daybreak.attempt VALUES (1770768000, 'publish', '', 1, 0, 1, 8, 0, 0, 1770774000, 1770774300, 0);
INSERT INTO daybreak.attempt VALUES (1770768000, 'train', '', 1, 237668941032956172, 1, 8, 0, 0, 1770771600, 1770861600, 0);
INSERT INTO daybreak.attempt VALUES (1770854400, 'load', '', 1, 0, 1, 8, 0, 0, 1770858000, 1770860400, 0);
INSERT INTO daybreak.attempt VALUES (1770854400, 'publish', '', 1, 0, 1, 8, 0, 0, 1770860400, 1770860700, 0);
INSERT INTO daybreak.attempt VALUES (1770854400, 'train', '', 1, 237680537445346572, 1, 8, 0, 0, 1770858000, 1770948000, 0);
INSERT INTO daybreak.attempt VALUES (1770940800, 'load', '', 1, 237692133857170572, 1, 8, 0, 0, 1770944400, 1770963600, 0);
INSERT INTO daybreak.attempt VALUES (1770940800, 'publish', '', 1, 237694710837552972, 1, 8, 0, 0, 1770963600, 1770964200, 0);
INSERT INTO daybreak.attempt VALUES (1770940800, 'train', '', 1, 237692133857736972, 1, 8, 0, 0, 1770944400, 1771034400, 0);
INSERT INTO daybreak.attempt VALUES (1771027200, 'load', '', 1, 0, 1, 6, 0, 0, 1771030800, 1771033200, 0);
INSERT INTO daybreak.attempt VALUES (1771027200, 'train', '', 1, 237703730270127372, 1, 8, 0, 0, 1771030800, 1771120800, 0);
INSERT INTO daybreak.attempt VALUES (1771113600, 'load', '', 1, 0, 1, 8, 0, 0, 1771117200, 1771119600, 0);
INSERT INTO daybreak.attempt VALUES (1771113600, 'publish', '', 1, 0, 1, 8, 0, 0, 1771119600, 1771119900, 0);
INSERT INTO daybreak.attempt VALUES (1771113600, 'train', '', 1, 237715326682517772, 1, 8, 0, 0, 1771117200, 1771207200, 0);
INSERT INTO daybreak.attempt VALUES (1771200000, 'load', '', 1, 0, 1, 6, 0, 0, 1771203600, 1771206000, 0);
INSERT INTO daybreak.attempt VALUES (1771200000, 'train', '', 1, 237726923094908172, 1, 8, 0, 0, 1771203600, 1771293600, 0);
INSERT INTO daybreak.attempt VALUES (1771286400, 'load', '', 1, 0, 1, 8, 0, 0, 1771290000, 1771292400, 0);
INSERT INTO daybreak.attempt VALUES (1771286400, 'publish', '', 1, 0, 1, 8, 0, 0, 1771292400, 1771292700, 0);
INSERT INTO daybreak.attempt VALUES (1771286400, 'train', '', 1, 237738519507298572, 1, 8, 0, 0, 1771290000, 1771380000, 0);
INSERT INTO daybreak.attempt VALUES (1771372800, 'load', '', 1, 0, 1, 6, 0, 0, 1771376400, 1771378800, 0);
INSERT INTO daybreak.attempt VALUES (1771372800, 'train', '', 1, 0, 1, 2, 0, 0, 1771376400, 0, 0);
INSERT INTO daybreak.audit_entry VALUES ('00000262157d2408-39hgaw', 1771218000, 'token admin', 'api', 'delivered report due 2026-02-16T06:00:00+00:00', 'done');
INSERT INTO daybreak.delivery VALUES ('6f81b429-a709-40ec-bfcf-4fe2ad18f651', 'ops', '', 0, 'SENT', 1, 1, 1770862200, '', '', 1770862200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('a3dec0cd-1c3d-4a8f-9373-cf87f77ccbe9', 'ops', '', 0, 'SENT', 0, 1, 1770862200, '', '', 1770862200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('d76bd698-3af1-42ee-97bf-d232bea765dc', 'ops', '', 0, 'SENT', 1, 1, 1770872400, '', '', 1770872400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('d90a66bd-0e11-4ee7-896f-4a85f95de4e2', 'ops', '', 0, 'SENT', 1, 1, 1770876000, '', '', 1770876000, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('b4a7a988-fe4a-4acb-9d88-5c122e796c63', 'ops', '', 0, 'SENT', 1, 1, 1770878400, '', '', 1770878400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('da22d3b4-3290-4d3d-b510-d9760025acfb', 'ops', '', 0, 'SENT', 1, 1, 1770887100, '', '', 1770887100, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('4ce6d3de-3843-4165-974d-1ccbf4de7aa5', 'ops', '', 0, 'SENT', 1, 1, 1770904800, '', '', 1770904800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('5a24c0e5-91e1-4125-8c9d-88ad6f3ee6c2', 'ops', '', 0, 'SENT', 0, 1, 1770904800, '', '', 1770904800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('a33ef356-4b21-44e9-9bae-f14762d943c6', 'ops', '', 0, 'SENT', 1, 1, 1770940800, '', '', 1770940800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('c710854e-a272-4f71-a00f-eb06759f8be4', 'ops', '', 0, 'SENT', 1, 1, 1770948600, '', '', 1770948600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('ba79c9da-0527-4b00-9a75-23964a9818cf', 'ops', '', 0, 'SENT', 0, 1, 1770948600, '', '', 1770948600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('7f9c7732-7e2a-411f-a106-62a84d4f7d85', 'ops', '', 0, 'SENT', 1, 1, 1770958800, '', '', 1770958800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('fd125a30-d72d-4905-8b92-f204bbef2ae6', 'ops', '', 0, 'SENT', 1, 1, 1770958800, '', '', 1770958800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('446f4f8c-2222-40cb-96bd-1d3867cbf3e2', 'ops', '', 0, 'SENT', 1, 1, 1770958800, '', '', 1770958800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('3d6dfb4f-1655-4421-b3a0-74c5417d0dae', 'ops', '', 0, 'SENT', 1, 1, 1770962400, '', '', 1770962400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('a171d5cc-1fde-486a-8b5a-216168ae84da', 'ops', '', 0, 'SENT', 1, 1, 1770964800, '', '', 1770964800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('ef659767-7cea-4d62-979c-69cac6d8e22b', 'ops', '', 0, 'SENT', 1, 1, 1770964800, '', '', 1770964800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('14d30bfa-469c-46b7-86c4-69ca030bc022', 'ops', '', 0, 'SENT', 1, 1, 1770973500, '', '', 1770973500, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('99f42d7e-560a-402f-a5a4-8f8f8c5aef48', 'ops', '', 0, 'SENT', 1, 1, 1770991200, '', '', 1770991200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('27b3785a-cdc5-4317-a7d3-fc0b52177bfc', 'ops', '', 0, 'SENT', 0, 1, 1770991200, '', '', 1770991200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('3e025db9-7e3e-48b4-8ac5-ca2571960ef3', 'ops', '', 0, 'SENT', 0, 1, 1770991200, '', '', 1770991200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('42916944-744c-4061-b6cf-7ce1e4cf498b', 'ops', '', 0, 'SENT', 1, 1, 1771027200, '', '', 1771027200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('f479f9e4-da38-4a21-b446-65b3ba70b9da', 'ops', '', 0, 'SENT', 1, 1, 1771035000, '', '', 1771035000, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('3c0f2bdf-2d5e-4a1a-912f-8bdc2f06aa21', 'ops', '', 0, 'SENT', 1, 1, 1771035000, '', '', 1771035000, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('d5b0cb99-b3e0-4881-9ac3-06dc1118793b', 'ops', '', 0, 'SENT', 1, 1, 1771045200, '', '', 1771045200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('99ca7bef-800c-48b9-935c-ffb88cdf5fec', 'ops', '', 0, 'SENT', 1, 1, 1771045200, '', '', 1771045200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('249d6cdf-21c5-40c7-9827-a4f1166f86aa', 'ops', '', 0, 'SENT', 1, 1, 1771048800, '', '', 1771048800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('2e18b651-2652-4c51-b2b7-803ea6bb8c87', 'ops', '', 0, 'SENT', 1, 1, 1771051200, '', '', 1771051200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('0626ed12-1f46-4d0b-842a-9dede8686f81', 'ops', '', 0, 'SENT', 1, 1, 1771059900, '', '', 1771059900, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('6191ebc7-e894-49ec-9509-19d924c94842', 'ops', '', 0, 'SENT', 1, 1, 1771077600, '', '', 1771077600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('a2bb4c7b-74a7-48b8-9b20-4c5eead025bd', 'ops', '', 0, 'SENT', 0, 1, 1771077600, '', '', 1771077600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('5e740510-9cfa-4c0b-ab04-45d3c3d51529', 'ops', '', 0, 'SENT', 1, 1, 1771113600, '', '', 1771113600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('295ed995-036a-4507-aaf5-e15c36fd2cea', 'ops', '', 0, 'SENT', 1, 1, 1771121400, '', '', 1771121400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('0ff9216d-c0e1-49bf-8768-f79e5d479704', 'ops', '', 0, 'SENT', 1, 1, 1771121400, '', '', 1771121400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('d96e6c1f-4058-482c-b4ce-6ed149cf24b8', 'ops', '', 0, 'SENT', 1, 1, 1771131600, '', '', 1771131600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('b639ad86-9554-4199-85ed-e3ae31c07127', 'ops', '', 0, 'SENT', 1, 1, 1771135200, '', '', 1771135200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('9fe37c37-3c35-4ffa-ab10-dd9268aa6573', 'ops', '', 0, 'SENT', 1, 1, 1771137600, '', '', 1771137600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('dba513ce-bdfd-40d2-ba7d-fefaa966dd67', 'ops', '', 0, 'SENT', 1, 1, 1771146300, '', '', 1771146300, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('c7a7defa-6825-4563-be3f-2a91499e3726', 'ops', '', 0, 'SENT', 1, 1, 1771164000, '', '', 1771164000, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('4dd40636-8fda-452c-bf5c-adb24fc28772', 'ops', '', 0, 'SENT', 0, 1, 1771164000, '', '', 1771164000, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('e6360b80-be0f-4ec7-819d-6a0b2b65ff18', 'ops', '', 0, 'SENT', 1, 1, 1771200000, '', '', 1771200000, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('1f60fe68-bbac-4c65-97ec-98219517c247', 'ops', '', 0, 'SENT', 1, 1, 1771207800, '', '', 1771207800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('be2a7f75-ff28-4368-a044-7fd3f16b3e2c', 'ops', '', 0, 'SENT', 1, 1, 1771207800, '', '', 1771207800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('eb59f636-271e-449e-ba4c-536bb83d65f7', 'ops', '', 0, 'SENT', 1, 1, 1771218000, '', '', 1771218000, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('6f832ce6-f9d3-4cbb-812c-0a90be48ef9f', 'ops', '', 0, 'SENT', 1, 1, 1771218000, '', '', 1771218000, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('22427eeb-827a-4c77-b8b4-dd0dc21b1337', 'ops', '', 0, 'SENT', 1, 1, 1771221600, '', '', 1771221600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('b293232e-15a6-4cc3-b86b-e3528a2d18d5', 'ops', '', 0, 'SENT', 1, 1, 1771221600, '', '', 1771221600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('1ad24c22-c226-4057-85b8-7d24ccccd8c9', 'ops', '', 0, 'SENT', 1, 1, 1771224000, '', '', 1771224000, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('bfc8da48-ac57-43eb-8ade-395072aa010e', 'ops', '', 0, 'SENT', 1, 1, 1771232700, '', '', 1771232700, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('a9e08113-8cfc-4408-b5ca-a937bf235a56', 'ops', '', 0, 'SENT', 1, 1, 1771250400, '', '', 1771250400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('28a2bfdf-ab5a-4d36-9897-35ba8df8f9bf', 'ops', '', 0, 'SENT', 0, 1, 1771250400, '', '', 1771250400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('dcb9ab7f-ac6d-4960-9ae6-8667f99e486a', 'ops', '', 0, 'SENT', 0, 1, 1771250400, '', '', 1771250400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('9486d9e0-9454-4f55-bf0d-a449d6532b60', 'ops', '', 0, 'SENT', 1, 1, 1771286400, '', '', 1771286400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('b468c8dd-38b5-437c-b211-de0e33712968', 'ops', '', 0, 'SENT', 1, 1, 1771294200, '', '', 1771294200, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('0aced0d1-a262-4f4e-b38d-7003be61b1e7', 'ops', '', 0, 'SENT', 1, 1, 1771304400, '', '', 1771304400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('c2cac4cd-fbef-439f-9ce3-0557572f7e7d', 'ops', '', 0, 'SENT', 1, 1, 1771308000, '', '', 1771308000, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('44593f81-8852-40a8-aa3c-6492e5ac9d08', 'ops', '', 0, 'SENT', 1, 1, 1771310400, '', '', 1771310400, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('00130e20-b6b2-4d5c-86f5-c2f3900be4e8', 'ops', '', 0, 'SENT', 1, 1, 1771319100, '', '', 1771319100, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('dbda24bb-73b6-4ff5-8b41-71546e4d0a01', 'ops', '', 0, 'SENT', 1, 1, 1771336800, '', '', 1771336800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('ce065458-a2d3-4b2d-853e-409b58031f77', 'ops', '', 0, 'SENT', 0, 1, 1771336800, '', '', 1771336800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('7d77df6e-92c5-48d4-9311-ec166a477b16', 'ops', '', 0, 'SENT', 1, 1, 1771372800, '', '', 1771372800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('cee840ac-d4ba-4ec0-8e4b-facd6c271abb', 'ops', '', 0, 'SENT', 1, 1, 1771380600, '', '', 1771380600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('2943fe8f-02a8-4430-81f7-85dedae783b3', 'ops', '', 0, 'SENT', 1, 1, 1771380600, '', '', 1771380600, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('a3d476d0-4fe0-409f-8833-d02f6a8e36ad', 'ops', '', 0, 'SENT', 1, 1, 1771390800, '', '', 1771390800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('601f572d-8a57-4b08-ab36-e8aa3151367e', 'ops', '', 0, 'SENT', 1, 1, 1771390800, '', '', 1771390800, 'UNKNOWN');
INSERT INTO daybreak.delivery VALUES ('b98d0264-6044-4bc1-b39d-b21a9bcd9ce0', 'ops', '', 0, 'SENT', 1, 1, 1771394400, '', '', 1771394400, 'UNKNOWN');
INSERT INTO daybreak.due_gap VALUES ('report
publish
due: "06:00" UTC
', 18000);
INSERT INTO daybreak.due_gap VALUES ('slow
train
due: "09:00" UTC
', 115200);
INSERT INTO daybreak.edge VALUES ('api', 'load', 'publish', 0, 0, 0, 0);
INSERT INTO daybreak.event VALUES (1, '6f81b429-a709-40ec-bfcf-4fe2ad18f651', 1770862200, 'NOTICE', 'daybreak-1770862200', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 00:00 until 02:10.","zh":"Daybreak 从 00:00 到 02:10 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (2, 'a3dec0cd-1c3d-4a8f-9373-cf87f77ccbe9', 1770862200, 'NOTICE', 'daybreak-1770862200', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"train was reported with a time in the future. Such a report is ignored until that time comes. Check the sender''s time zone.","zh":"train 上报的时间在未来，这类记录到时才会生效。请检查发送方的时区。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (3, 'd76bd698-3af1-42ee-97bf-d232bea765dc', 1770872400, 'NOTICE', 'daybreak-1770872400', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 02:10 until 05:00.","zh":"Daybreak 从 02:10 到 05:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (4, 'd90a66bd-0e11-4ee7-896f-4a85f95de4e2', 1770876000, 'NOTICE', 'daybreak-1770876000', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 05:00 until 06:00.","zh":"Daybreak 从 05:00 到 06:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (5, 'b4a7a988-fe4a-4acb-9d88-5c122e796c63', 1770878400, 'NOTICE', 'daybreak-1770878400', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:00 until 06:40.","zh":"Daybreak 从 06:00 到 06:40 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (6, 'da22d3b4-3290-4d3d-b510-d9760025acfb', 1770887100, 'NOTICE', 'daybreak-1770887100', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:40 until 09:05.","zh":"Daybreak 从 06:40 到 09:05 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (7, '4ce6d3de-3843-4165-974d-1ccbf4de7aa5', 1770904800, 'NOTICE', 'daybreak-1770904800', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 09:05 until 14:00.","zh":"Daybreak 从 09:05 到 14:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (8, '5a24c0e5-91e1-4125-8c9d-88ad6f3ee6c2', 1770904800, 'NOTICE', 'roll-call-2026-02-12', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Roll-call for 2026-02-12: 2 of 2 reports in order.\nreport: done 01:45\nslow: done 02:00","zh":"2026-02-12 报表点名：2 份中 2 份正常。\nreport：已完成 01:45\nslow：已完成 02:00"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (9, 'a33ef356-4b21-44e9-9bae-f14762d943c6', 1770940800, 'NOTICE', 'daybreak-1770940800', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from Thu 2026-02-12 14:00 until 00:00.","zh":"Daybreak 从 2026-02-12 周四 14:00 到 00:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (10, 'c710854e-a272-4f71-a00f-eb06759f8be4', 1770948600, 'NOTICE', 'daybreak-1770948600', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 00:00 until 02:10.","zh":"Daybreak 从 00:00 到 02:10 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (11, 'ba79c9da-0527-4b00-9a75-23964a9818cf', 1770948600, 'NOTICE', 'daybreak-1770948600', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"load was reported with a time in the future. Such a report is ignored until that time comes. Check the sender''s time zone.","zh":"load 上报的时间在未来，这类记录到时才会生效。请检查发送方的时区。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (12, 'fd125a30-d72d-4905-8b92-f204bbef2ae6', 1770958800, 'NOTICE', 'daybreak-1770958800', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 02:10 until 05:00.","zh":"Daybreak 从 02:10 到 05:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (13, '7f9c7732-7e2a-411f-a106-62a84d4f7d85', 1770958800, 'PAGE', '20260213-050000-1', '{"owner":"","url":"","hold":"","calls":1,"route":0,"trouble":1770958800000000,"ends":false,"words":{"en":"report will be late: due 06:00, now expected 06:43 (05:17 to 13:18)\nCause: load has been running for 4h00m, where it usually takes 40m\nAct by 05:15 to make the deadline\nCalling now: the chance of missing the deadline is 66%, and the warning time has come.","zh":"report 将会延迟：截止 06:00，预计 06:43（05:17 至 13:18） 产出\n原因：load 已运行 4小时00分钟，通常只需 40分钟\n请在 05:15 前处理，才能赶上截止时间\n正在呼叫：延误的概率为 66%，且已到预警时间。"},"answers":[],"culprit":{"task":"load","cycle":1770940800,"dated":true},"nights":[{"deadline":"report","due":1770962400}]}');
INSERT INTO daybreak.event VALUES (14, '446f4f8c-2222-40cb-96bd-1d3867cbf3e2', 1770958800, 'NOTICE', '20260213-050000-1', '{"owner":"","url":"","hold":"","calls":1,"route":-1,"trouble":0,"ends":false,"words":{"en":"load has been running for 4h00m, where it usually takes 40m.","zh":"load 已运行 4小时00分钟，通常只需 40分钟。"},"answers":[],"culprit":{"task":"load","cycle":1770940800,"dated":true},"nights":[{"deadline":"report","due":1770962400}]}');
INSERT INTO daybreak.event VALUES (15, '3d6dfb4f-1655-4421-b3a0-74c5417d0dae', 1770962400, 'NOTICE', 'daybreak-1770962400', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 05:00 until 06:00.","zh":"Daybreak 从 05:00 到 06:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (16, 'a171d5cc-1fde-486a-8b5a-216168ae84da', 1770964800, 'NOTICE', 'daybreak-1770964800', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:00 until 06:40.","zh":"Daybreak 从 06:00 到 06:40 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (17, 'ef659767-7cea-4d62-979c-69cac6d8e22b', 1770964800, 'RESOLVED', '20260213-050000-1', '{"owner":"","url":"","hold":"","calls":1,"route":-1,"trouble":0,"ends":false,"words":{"en":"Resolved. report landed at 06:30.","zh":"已解决。report 已于 06:30 产出。"},"answers":[1],"culprit":{"task":"load","cycle":1770940800,"dated":true},"nights":[{"deadline":"report","due":1770962400}]}');
INSERT INTO daybreak.event VALUES (18, '14d30bfa-469c-46b7-86c4-69ca030bc022', 1770973500, 'NOTICE', 'daybreak-1770973500', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:40 until 09:05.","zh":"Daybreak 从 06:40 到 09:05 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (19, '99f42d7e-560a-402f-a5a4-8f8f8c5aef48', 1770991200, 'NOTICE', 'daybreak-1770991200', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 09:05 until 14:00.","zh":"Daybreak 从 09:05 到 14:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (20, '27b3785a-cdc5-4317-a7d3-fc0b52177bfc', 1770991200, 'NOTICE', 'roll-call-2026-02-13', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Roll-call for 2026-02-13: 1 of 2 reports in order.\nreport: LATE 06:30\nslow: done 02:00","zh":"2026-02-13 报表点名：2 份中 1 份正常。\nreport：【延迟】06:30\nslow：已完成 02:00"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (21, '3e025db9-7e3e-48b4-8ac5-ca2571960ef3', 1770991200, 'NOTICE', 'digest-2026-02-13-1', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daily digest. Nothing here needs you now.\nload took 5h20m, where it usually takes 40m.","zh":"每日摘要。以下内容无需立即处理。\nload 用了 5小时20分钟，通常为 40分钟。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (22, '42916944-744c-4061-b6cf-7ce1e4cf498b', 1771027200, 'NOTICE', 'daybreak-1771027200', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from Fri 2026-02-13 14:00 until 00:00.","zh":"Daybreak 从 2026-02-13 周五 14:00 到 00:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (23, 'f479f9e4-da38-4a21-b446-65b3ba70b9da', 1771035000, 'NOTICE', 'daybreak-1771035000', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 00:00 until 02:10.","zh":"Daybreak 从 00:00 到 02:10 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (24, '3c0f2bdf-2d5e-4a1a-912f-8bdc2f06aa21', 1771035000, 'NOTICE', '20260214-021000-1', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"report is at risk: due 06:00, now expected 03:09 (02:56 to 05:57), if the repair takes as long as usual\nCause: load failed at 01:40, with no retries left\nRetry it by 05:15 to make the deadline\nNo call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"report 有延迟风险：截止 06:00，预计 03:09（02:56 至 05:57） 产出，已计入通常的修复时间\n原因：load 于 01:40 失败，不会再自动重试\n请在 05:15 前重试，才能赶上截止时间\n暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"},"answers":[],"culprit":{"task":"load","cycle":1771027200,"dated":true},"nights":[{"deadline":"report","due":1771048800}]}');
INSERT INTO daybreak.event VALUES (25, '99ca7bef-800c-48b9-935c-ffb88cdf5fec', 1771045200, 'NOTICE', 'daybreak-1771045200', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 02:10 until 05:00.","zh":"Daybreak 从 02:10 到 05:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (26, 'd5b0cb99-b3e0-4881-9ac3-06dc1118793b', 1771045200, 'PAGE', '20260214-021000-1', '{"owner":"","url":"","hold":"","calls":1,"route":0,"trouble":1771045200000000,"ends":false,"words":{"en":"report will be late: due 06:00, now expected 07:24 (05:57 to 13:46), if the repair takes as long as usual\nCause: load failed at 01:40, with no retries left\nRetry it by 05:15 to make the deadline\nCalling now: a run cannot go on without a person.","zh":"report 将会延迟：截止 06:00，预计 07:24（05:57 至 13:46） 产出，已计入通常的修复时间\n原因：load 于 01:40 失败，不会再自动重试\n请在 05:15 前重试，才能赶上截止时间\n正在呼叫：有任务需要人工处理才能继续。"},"answers":[],"culprit":{"task":"load","cycle":1771027200,"dated":true},"nights":[{"deadline":"report","due":1771048800}]}');
INSERT INTO daybreak.event VALUES (27, '249d6cdf-21c5-40c7-9827-a4f1166f86aa', 1771048800, 'NOTICE', 'daybreak-1771048800', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 05:00 until 06:00.","zh":"Daybreak 从 05:00 到 06:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (28, '2e18b651-2652-4c51-b2b7-803ea6bb8c87', 1771051200, 'NOTICE', 'daybreak-1771051200', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:00 until 06:40.","zh":"Daybreak 从 06:00 到 06:40 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (29, '0626ed12-1f46-4d0b-842a-9dede8686f81', 1771059900, 'NOTICE', 'daybreak-1771059900', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:40 until 09:05.","zh":"Daybreak 从 06:40 到 09:05 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (30, '6191ebc7-e894-49ec-9509-19d924c94842', 1771077600, 'NOTICE', 'daybreak-1771077600', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 09:05 until 14:00.","zh":"Daybreak 从 09:05 到 14:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (31, 'a2bb4c7b-74a7-48b8-9b20-4c5eead025bd', 1771077600, 'NOTICE', 'roll-call-2026-02-14', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Roll-call for 2026-02-14: 1 of 2 reports in order.\nreport: MISSING\nslow: done 02:00","zh":"2026-02-14 报表点名：2 份中 1 份正常。\nreport：【缺失】\nslow：已完成 02:00"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (32, '5e740510-9cfa-4c0b-ab04-45d3c3d51529', 1771113600, 'NOTICE', 'daybreak-1771113600', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from Sat 2026-02-14 14:00 until 00:00.","zh":"Daybreak 从 2026-02-14 周六 14:00 到 00:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (33, '295ed995-036a-4507-aaf5-e15c36fd2cea', 1771121400, 'NOTICE', 'daybreak-1771121400', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 00:00 until 02:10.","zh":"Daybreak 从 00:00 到 02:10 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (34, '0ff9216d-c0e1-49bf-8768-f79e5d479704', 1771121400, 'RESOLVED', '20260214-021000-1', '{"owner":"","url":"","hold":"","calls":1,"route":-1,"trouble":0,"ends":false,"words":{"en":"Resolved. report never landed, and a later one has taken its place.","zh":"已解决。report 始终没有产出，已被之后的周期取代。"},"answers":[1],"culprit":{"task":"load","cycle":1771027200,"dated":true},"nights":[{"deadline":"report","due":1771048800}]}');
INSERT INTO daybreak.event VALUES (35, 'd96e6c1f-4058-482c-b4ce-6ed149cf24b8', 1771131600, 'NOTICE', 'daybreak-1771131600', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 02:10 until 05:00.","zh":"Daybreak 从 02:10 到 05:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (36, 'b639ad86-9554-4199-85ed-e3ae31c07127', 1771135200, 'NOTICE', 'daybreak-1771135200', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 05:00 until 06:00.","zh":"Daybreak 从 05:00 到 06:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (37, '9fe37c37-3c35-4ffa-ab10-dd9268aa6573', 1771137600, 'NOTICE', 'daybreak-1771137600', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:00 until 06:40.","zh":"Daybreak 从 06:00 到 06:40 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (38, 'dba513ce-bdfd-40d2-ba7d-fefaa966dd67', 1771146300, 'NOTICE', 'daybreak-1771146300', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:40 until 09:05.","zh":"Daybreak 从 06:40 到 09:05 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (39, 'c7a7defa-6825-4563-be3f-2a91499e3726', 1771164000, 'NOTICE', 'daybreak-1771164000', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 09:05 until 14:00.","zh":"Daybreak 从 09:05 到 14:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (40, '4dd40636-8fda-452c-bf5c-adb24fc28772', 1771164000, 'NOTICE', 'roll-call-2026-02-15', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Roll-call for 2026-02-15: 2 of 2 reports in order.\nreport: done 01:45\nslow: done 02:00","zh":"2026-02-15 报表点名：2 份中 2 份正常。\nreport：已完成 01:45\nslow：已完成 02:00"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (41, 'e6360b80-be0f-4ec7-819d-6a0b2b65ff18', 1771200000, 'NOTICE', 'daybreak-1771200000', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from Sun 2026-02-15 14:00 until 00:00.","zh":"Daybreak 从 2026-02-15 周日 14:00 到 00:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (42, '1f60fe68-bbac-4c65-97ec-98219517c247', 1771207800, 'NOTICE', 'daybreak-1771207800', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 00:00 until 02:10.","zh":"Daybreak 从 00:00 到 02:10 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (43, 'be2a7f75-ff28-4368-a044-7fd3f16b3e2c', 1771207800, 'NOTICE', '20260216-021000-1', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"report is at risk: due 06:00, now expected 03:11 (02:57 to 05:11), if the repair takes as long as usual\nCause: load failed at 01:40, with no retries left\nRetry it by 04:12 to make the deadline\nNo call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 03:42.","zh":"report 有延迟风险：截止 06:00，预计 03:11（02:57 至 05:11） 产出，已计入通常的修复时间\n原因：load 于 01:40 失败，不会再自动重试\n请在 04:12 前重试，才能赶上截止时间\n暂不呼叫：负责人还来得及处理；将于 03:42 呼叫。"},"answers":[],"culprit":{"task":"load","cycle":1771200000,"dated":true},"nights":[{"deadline":"report","due":1771221600}]}');
INSERT INTO daybreak.event VALUES (44, '6f832ce6-f9d3-4cbb-812c-0a90be48ef9f', 1771218000, 'NOTICE', 'daybreak-1771218000', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 02:10 until 05:00.","zh":"Daybreak 从 02:10 到 05:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (45, 'eb59f636-271e-449e-ba4c-536bb83d65f7', 1771218000, 'PAGE', '20260216-021000-1', '{"owner":"","url":"","hold":"","calls":1,"route":0,"trouble":1771218000000000,"ends":false,"words":{"en":"report will be late: due 06:00, now expected 07:24 (05:57 to 13:25), if the repair takes as long as usual\nCause: load failed at 01:40, with no retries left\nRetry it now\nCalling now: a run cannot go on without a person.","zh":"report 将会延迟：截止 06:00，预计 07:24（05:57 至 13:25） 产出，已计入通常的修复时间\n原因：load 于 01:40 失败，不会再自动重试\n请立即重试\n正在呼叫：有任务需要人工处理才能继续。"},"answers":[],"culprit":{"task":"load","cycle":1771200000,"dated":true},"nights":[{"deadline":"report","due":1771221600}]}');
INSERT INTO daybreak.event VALUES (46, '22427eeb-827a-4c77-b8b4-dd0dc21b1337', 1771221600, 'NOTICE', 'daybreak-1771221600', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 05:00 until 06:00.","zh":"Daybreak 从 05:00 到 06:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (47, 'b293232e-15a6-4cc3-b86b-e3528a2d18d5', 1771221600, 'RESOLVED', '20260216-021000-1', '{"owner":"","url":"","hold":"","calls":1,"route":-1,"trouble":0,"ends":false,"words":{"en":"Resolved. report was marked as delivered by token admin.","zh":"已解决。report 已由 token admin 标记为已交付。"},"answers":[1],"culprit":{"task":"load","cycle":1771200000,"dated":true},"nights":[{"deadline":"report","due":1771221600}]}');
INSERT INTO daybreak.event VALUES (48, '1ad24c22-c226-4057-85b8-7d24ccccd8c9', 1771224000, 'NOTICE', 'daybreak-1771224000', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:00 until 06:40.","zh":"Daybreak 从 06:00 到 06:40 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (49, 'bfc8da48-ac57-43eb-8ade-395072aa010e', 1771232700, 'NOTICE', 'daybreak-1771232700', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:40 until 09:05.","zh":"Daybreak 从 06:40 到 09:05 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (50, 'a9e08113-8cfc-4408-b5ca-a937bf235a56', 1771250400, 'NOTICE', 'daybreak-1771250400', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 09:05 until 14:00.","zh":"Daybreak 从 09:05 到 14:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (51, '28a2bfdf-ab5a-4d36-9897-35ba8df8f9bf', 1771250400, 'NOTICE', 'roll-call-2026-02-16', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Roll-call for 2026-02-16: 2 of 2 reports in order.\nreport: was marked as delivered by token admin\nslow: done 02:00","zh":"2026-02-16 报表点名：2 份中 2 份正常。\nreport：已由 token admin 标记为已交付\nslow：已完成 02:00"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (52, 'dcb9ab7f-ac6d-4960-9ae6-8667f99e486a', 1771250400, 'NOTICE', 'week-2026-02-16', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"From 2026-02-09 to 2026-02-15, 12 of 14 reports were on time.\nBy deadline:\n- report: late 2 of 7 times, failures 1; slow run 30m, retries 1440m\nBy task:\n- load: late 2 of 7 times, failures 1; slow run 29m, retries 1440m\n- publish: late 0 of 7 times, failures 0; slow run 1m\nLate reports: 3. Days covered: 15. Each of these changes was tried alone on those days'' runs:\n1. Fix the failures of load: it failed in 2 of 15 runs, and 1 reports never landed because of it. 1 of 2 late landings would have been on time, with 0s saved in all (report).","zh":"2026-02-09 至 2026-02-15，14 次中 12 次准时。\n按报表：\n- report：7 次中延迟 2 次，失败 1 次；运行缓慢 30 分钟，重试 1440 分钟\n按任务：\n- load：7 次中延迟 2 次，失败 1 次；运行缓慢 29 分钟，重试 1440 分钟\n- publish：7 次中延迟 0 次，失败 0 次；运行缓慢 1 分钟\n最近 15 天报表迟到 3 次。以下每项改动都在这些天的运行上单独回放过：\n1. 修复 load 的失败：15 次运行中失败了 2 次，并使 1 份报表一直未完成。2 次迟到中有 1 次本可准时，共节省 0秒（report）。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (53, '9486d9e0-9454-4f55-bf0d-a449d6532b60', 1771286400, 'NOTICE', 'daybreak-1771286400', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from Mon 2026-02-16 14:00 until 00:00.","zh":"Daybreak 从 2026-02-16 周一 14:00 到 00:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (54, 'b468c8dd-38b5-437c-b211-de0e33712968', 1771294200, 'NOTICE', 'daybreak-1771294200', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 00:00 until 02:10.","zh":"Daybreak 从 00:00 到 02:10 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (55, '0aced0d1-a262-4f4e-b38d-7003be61b1e7', 1771304400, 'NOTICE', 'daybreak-1771304400', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 02:10 until 05:00.","zh":"Daybreak 从 02:10 到 05:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (56, 'c2cac4cd-fbef-439f-9ce3-0557572f7e7d', 1771308000, 'NOTICE', 'daybreak-1771308000', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 05:00 until 06:00.","zh":"Daybreak 从 05:00 到 06:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (57, '44593f81-8852-40a8-aa3c-6492e5ac9d08', 1771310400, 'NOTICE', 'daybreak-1771310400', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:00 until 06:40.","zh":"Daybreak 从 06:00 到 06:40 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (58, '00130e20-b6b2-4d5c-86f5-c2f3900be4e8', 1771319100, 'NOTICE', 'daybreak-1771319100', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 06:40 until 09:05.","zh":"Daybreak 从 06:40 到 09:05 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (59, 'dbda24bb-73b6-4ff5-8b41-71546e4d0a01', 1771336800, 'NOTICE', 'daybreak-1771336800', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 09:05 until 14:00.","zh":"Daybreak 从 09:05 到 14:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (60, 'ce065458-a2d3-4b2d-853e-409b58031f77', 1771336800, 'NOTICE', 'roll-call-2026-02-17', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Roll-call for 2026-02-17: 2 of 2 reports in order.\nreport: done 01:45\nslow: done 02:00","zh":"2026-02-17 报表点名：2 份中 2 份正常。\nreport：已完成 01:45\nslow：已完成 02:00"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (61, '7d77df6e-92c5-48d4-9311-ec166a477b16', 1771372800, 'NOTICE', 'daybreak-1771372800', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from Tue 2026-02-17 14:00 until 00:00.","zh":"Daybreak 从 2026-02-17 周二 14:00 到 00:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (62, 'cee840ac-d4ba-4ec0-8e4b-facd6c271abb', 1771380600, 'NOTICE', 'daybreak-1771380600', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 00:00 until 02:10.","zh":"Daybreak 从 00:00 到 02:10 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (63, '2943fe8f-02a8-4430-81f7-85dedae783b3', 1771380600, 'NOTICE', '20260218-021000-1', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"report is at risk: due 06:00, now expected 03:13 (02:56 to 05:02), if the repair takes as long as usual\nCause: load failed at 01:40, with no retries left\nRetry it by 04:12 to make the deadline\nNo call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 03:42.","zh":"report 有延迟风险：截止 06:00，预计 03:13（02:56 至 05:02） 产出，已计入通常的修复时间\n原因：load 于 01:40 失败，不会再自动重试\n请在 04:12 前重试，才能赶上截止时间\n暂不呼叫：负责人还来得及处理；将于 03:42 呼叫。"},"answers":[],"culprit":{"task":"load","cycle":1771372800,"dated":true},"nights":[{"deadline":"report","due":1771394400}]}');
INSERT INTO daybreak.event VALUES (64, '601f572d-8a57-4b08-ab36-e8aa3151367e', 1771390800, 'NOTICE', 'daybreak-1771390800', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 02:10 until 05:00.","zh":"Daybreak 从 02:10 到 05:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.event VALUES (65, 'a3d476d0-4fe0-409f-8833-d02f6a8e36ad', 1771390800, 'PAGE', '20260218-021000-1', '{"owner":"","url":"","hold":"","calls":1,"route":0,"trouble":1771390800000000,"ends":false,"words":{"en":"report will be late: due 06:00, now expected 07:28 (05:57 to 13:32), if the repair takes as long as usual\nCause: load failed at 01:40, with no retries left\nRetry it now\nCalling now: a run cannot go on without a person.","zh":"report 将会延迟：截止 06:00，预计 07:28（05:57 至 13:32） 产出，已计入通常的修复时间\n原因：load 于 01:40 失败，不会再自动重试\n请立即重试\n正在呼叫：有任务需要人工处理才能继续。"},"answers":[],"culprit":{"task":"load","cycle":1771372800,"dated":true},"nights":[{"deadline":"report","due":1771394400}]}');
INSERT INTO daybreak.event VALUES (66, 'b98d0264-6044-4bc1-b39d-b21a9bcd9ce0', 1771394400, 'NOTICE', 'daybreak-1771394400', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"Daybreak was not running, or could not decide, from 05:00 until 06:00.","zh":"Daybreak 从 05:00 到 06:00 没有运行。"},"answers":[],"nights":[]}');
INSERT INTO daybreak.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"daybreak"', NULL, 'daybreak', '2027-01-01 10:06:58.774228', 0, true);
INSERT INTO daybreak.flyway_schema_history VALUES (1, '1', 'runs and nights', 'SQL', 'V1__runs_and_nights.sql', 393694627, 'daybreak', '2027-01-01 10:06:58.78617', 25, true);
INSERT INTO daybreak.flyway_schema_history VALUES (2, '2', 'calls commands and outcomes', 'SQL', 'V2__calls_commands_and_outcomes.sql', -1362836542, 'daybreak', '2027-01-01 10:06:58.821258', 15, true);
INSERT INTO daybreak.flyway_schema_history VALUES (3, '3', 'a table for each record', 'SQL', 'V3__a_table_for_each_record.sql', 433583200, 'daybreak', '2027-01-01 10:06:58.843308', 34, true);
INSERT INTO daybreak.flyway_schema_history VALUES (4, '4', 'pools groups and errors', 'SQL', 'V4__pools_groups_and_errors.sql', -955631995, 'daybreak', '2027-01-01 10:06:58.887103', 4, true);
INSERT INTO daybreak.forecast VALUES ('report', 1770876000, 1770854400, 'ON_TRACK', NULL, 1770860637, 1770860700, 1770860763, 0, '', NULL, '["load","publish"]', '', '{"en":"No call for now: the chance of missing the deadline is 0%.","zh":"暂不呼叫：延误的概率为 0%。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1770886800, 1770854400, 'ON_TRACK', NULL, 1770859256, 1770861617, 1770863940, 0, '', NULL, '["train"]', '', '{"en":"No call for now: the chance of missing the deadline is 0%.","zh":"暂不呼叫：延误的概率为 0%。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1770876000, 1770862200, 'LANDED', 1770860700, 1770860700, 1770860700, 1770860700, 0, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('slow', 1770886800, 1770862200, 'LANDED', 1770861600, 1770861600, 1770861600, 1770861600, 0, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('report', 1770962400, 1770940800, 'ON_TRACK', NULL, 1770947042, 1770947100, 1770947157, 0, '', NULL, '["load","publish"]', '', '{"en":"No call for now: the chance of missing the deadline is 0%.","zh":"暂不呼叫：延误的概率为 0%。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1770973200, 1770940800, 'ON_TRACK', NULL, 1770945890, 1770948015, 1770950106, 0, '', NULL, '["train"]', '', '{"en":"No call for now: the chance of missing the deadline is 0%.","zh":"暂不呼叫：延误的概率为 0%。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1770962400, 1770948600, 'ON_TRACK', NULL, 1770949107, 1770950641, 1770957535, 0.055, 'load', 1770959700, '["load","publish"]', 'load has been running for 1h10m, where it usually takes 40m, and is 30m past its usual end', '{"en":"No call for now: the chance of missing the deadline is 6%.","zh":"暂不呼叫：延误的概率为 6%。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1770973200, 1770948600, 'LANDED', 1770948000, 1770948000, 1770948000, 1770948000, 0, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('report', 1770962400, 1770958800, 'AT_RISK', NULL, 1770959843, 1770965039, 1770988717, 0.661, 'load', 1770959700, '["load","publish"]', 'load has been running for 4h00m, where it usually takes 40m', '{"en":"Calling now: the chance of missing the deadline is 66%, and the warning time has come.","zh":"正在呼叫：延误的概率为 66%，且已到预警时间。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1770962400, 1770962400, 'LATE', NULL, 1770963633, 1770970129, 1770993871, 1, 'load', 1770959700, '["load","publish"]', 'load has been running for 5h00m, where it usually takes 40m', '{"en":"Already called: it is past its due time.","zh":"已呼叫：已过截止时间。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1770962400, 1770964800, 'LANDED', 1770964200, 1770964200, 1770964200, 1770964200, 1, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('report', 1771048800, 1771027200, 'ON_TRACK', NULL, 1771033449, 1771033502, 1771033565, 0.04, '', NULL, '["load","publish"]', '', '{"en":"No call for now: the chance of missing the deadline is 4%.","zh":"暂不呼叫：延误的概率为 4%。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1771059600, 1771027200, 'ON_TRACK', NULL, 1771032482, 1771034414, 1771036314, 0, '', NULL, '["train"]', '', '{"en":"No call for now: the chance of missing the deadline is 0%.","zh":"暂不呼叫：延误的概率为 0%。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771048800, 1771035000, 'AT_RISK', NULL, 1771037814, 1771038593, 1771048653, 0.085, 'load', 1771046100, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1771059600, 1771035000, 'LANDED', 1771034400, 1771034400, 1771034400, 1771034400, 0, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('report', 1771048800, 1771045200, 'AT_RISK', NULL, 1771048626, 1771053852, 1771076805, 0.878, 'load', 1771046100, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"Calling now: a run cannot go on without a person.","zh":"正在呼叫：有任务需要人工处理才能继续。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771048800, 1771048800, 'LATE', NULL, 1771052447, 1771059244, 1771087498, 1, 'load', 1771046100, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"Already called: it is past its due time.","zh":"已呼叫：已过截止时间。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771048800, 1771051200, 'LATE', NULL, 1771054996, 1771062839, 1771095437, 1, 'load', 1771046100, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"Already called: it is past its due time.","zh":"已呼叫：已过截止时间。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771048800, 1771059900, 'LATE', NULL, 1771064514, 1771065293, 1771075353, 1, 'load', 1771046100, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"Already called: it is past its due time.","zh":"已呼叫：已过截止时间。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771048800, 1771077600, 'LATE', NULL, 1771082214, 1771082993, 1771093053, 1, 'load', 1771046100, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"Already called: it is past its due time.","zh":"已呼叫：已过截止时间。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771135200, 1771113600, 'ON_TRACK', NULL, 1771119854, 1771119904, 1771119977, 0.035, '', NULL, '["load","publish"]', '', '{"en":"No call for now: the chance of missing the deadline is 4%.","zh":"暂不呼叫：延误的概率为 4%。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1771146000, 1771113600, 'ON_TRACK', NULL, 1771119042, 1771120813, 1771122555, 0, '', NULL, '["train"]', '', '{"en":"No call for now: the chance of missing the deadline is 0%.","zh":"暂不呼叫：延误的概率为 0%。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771135200, 1771121400, 'LANDED', 1771119900, 1771119900, 1771119900, 1771119900, 0, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('slow', 1771146000, 1771121400, 'LANDED', 1771120800, 1771120800, 1771120800, 1771120800, 0, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('report', 1771221600, 1771200000, 'ON_TRACK', NULL, 1771206257, 1771206303, 1771206369, 0.03, '', NULL, '["load","publish"]', '', '{"en":"No call for now: the chance of missing the deadline is 3%.","zh":"暂不呼叫：延误的概率为 3%。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1771232400, 1771200000, 'ON_TRACK', NULL, 1771205577, 1771207212, 1771208820, 0, '', NULL, '["train"]', '', '{"en":"No call for now: the chance of missing the deadline is 0%.","zh":"暂不呼叫：延误的概率为 0%。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771221600, 1771207800, 'AT_RISK', NULL, 1771210621, 1771211486, 1771218706, 0.075, 'load', 1771215160, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 03:42.","zh":"暂不呼叫：负责人还来得及处理；将于 03:42 呼叫。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1771232400, 1771207800, 'LANDED', 1771207200, 1771207200, 1771207200, 1771207200, 0, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('report', 1771221600, 1771218000, 'AT_RISK', NULL, 1771221472, 1771226682, 1771248340, 0.884, 'load', 1771215160, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"Calling now: a run cannot go on without a person.","zh":"正在呼叫：有任务需要人工处理才能继续。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771221600, 1771221600, 'DELIVERED', NULL, NULL, NULL, NULL, NULL, '', NULL, '[]', 'it was marked as delivered by token admin', '{"en":"No call: a person has said that none is needed.","zh":"不呼叫：已有人确认无需呼叫。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771221600, 1771224000, 'DELIVERED', NULL, NULL, NULL, NULL, NULL, '', NULL, '[]', 'it was marked as delivered by token admin', '{"en":"No call: a person has said that none is needed.","zh":"不呼叫：已有人确认无需呼叫。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771221600, 1771232700, 'DELIVERED', NULL, NULL, NULL, NULL, NULL, '', NULL, '[]', 'it was marked as delivered by token admin', '{"en":"No call: a person has said that none is needed.","zh":"不呼叫：已有人确认无需呼叫。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771221600, 1771250400, 'DELIVERED', NULL, NULL, NULL, NULL, NULL, '', NULL, '[]', 'it was marked as delivered by token admin', '{"en":"No call: a person has said that none is needed.","zh":"不呼叫：已有人确认无需呼叫。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771308000, 1771286400, 'ON_TRACK', NULL, 1771292660, 1771292704, 1771292781, 0.03, '', NULL, '["load","publish"]', '', '{"en":"No call for now: the chance of missing the deadline is 3%.","zh":"暂不呼叫：延误的概率为 3%。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1771318800, 1771286400, 'ON_TRACK', NULL, 1771292093, 1771293611, 1771295104, 0, '', NULL, '["train"]', '', '{"en":"No call for now: the chance of missing the deadline is 0%.","zh":"暂不呼叫：延误的概率为 0%。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771308000, 1771294200, 'LANDED', 1771292700, 1771292700, 1771292700, 1771292700, 0, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('slow', 1771318800, 1771294200, 'LANDED', 1771293600, 1771293600, 1771293600, 1771293600, 0, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('report', 1771394400, 1771372800, 'ON_TRACK', NULL, 1771379062, 1771379104, 1771379176, 0.03, '', NULL, '["load","publish"]', '', '{"en":"No call for now: the chance of missing the deadline is 3%.","zh":"暂不呼叫：延误的概率为 3%。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1771405200, 1771372800, 'ON_TRACK', NULL, 1771378593, 1771380010, 1771381404, 0, '', NULL, '["train"]', '', '{"en":"No call for now: the chance of missing the deadline is 0%.","zh":"暂不呼叫：延误的概率为 0%。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771394400, 1771380600, 'AT_RISK', NULL, 1771383418, 1771384416, 1771390929, 0.065, 'load', 1771387960, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 03:42.","zh":"暂不呼叫：负责人还来得及处理；将于 03:42 呼叫。"}');
INSERT INTO daybreak.forecast VALUES ('slow', 1771405200, 1771380600, 'LANDED', 1771380000, 1771380000, 1771380000, 1771380000, 0, '', NULL, '[]', '', '');
INSERT INTO daybreak.forecast VALUES ('report', 1771394400, 1771390800, 'AT_RISK', NULL, 1771394248, 1771399684, 1771421552, 0.886, 'load', 1771387960, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"Calling now: a run cannot go on without a person.","zh":"正在呼叫：有任务需要人工处理才能继续。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771394400, 1771394400, 'LATE', NULL, 1771398078, 1771405019, 1771432311, 1, 'load', 1771387960, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"Already called: it is past its due time.","zh":"已呼叫：已过截止时间。"}');
INSERT INTO daybreak.forecast VALUES ('report', 1771394400, 1771395000, 'LATE', NULL, 1771398717, 1771405867, 1771434136, 1, 'load', 1771387960, '["load","publish"]', 'load failed at 01:40, with no retries left', '{"en":"Already called: it is past its due time.","zh":"已呼叫：已过截止时间。"}');
INSERT INTO daybreak.lease VALUES (1, '-infinity');
INSERT INTO daybreak.news VALUES (1, '{"reshaped":true,"whole":true,"facts":{},"rows":[]}');
INSERT INTO daybreak.news VALUES (2, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1769990400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1769994000,1769996400,-9223372036854775808],["publish",1769990400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1769996400,1769996700,-9223372036854775808],["train",1769990400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1769994000,1770084000,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (3, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770076800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770080400,1770082800,-9223372036854775808],["publish",1770076800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770082800,1770083100,-9223372036854775808],["train",1770076800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770080400,1770170400,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (4, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770163200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770166800,1770169200,-9223372036854775808],["publish",1770163200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770169200,1770169500,-9223372036854775808],["train",1770163200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770166800,1770256800,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (5, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770249600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770253200,1770255600,-9223372036854775808],["publish",1770249600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770255600,1770255900,-9223372036854775808],["train",1770249600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770253200,1770343200,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (6, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770336000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770339600,1770342000,-9223372036854775808],["publish",1770336000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770342000,1770342300,-9223372036854775808],["train",1770336000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770339600,1770429600,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (7, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770422400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770426000,1770428400,-9223372036854775808],["publish",1770422400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770428400,1770428700,-9223372036854775808],["train",1770422400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770426000,1770516000,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (8, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770508800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770512400,1770514800,-9223372036854775808],["publish",1770508800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770514800,1770515100,-9223372036854775808],["train",1770508800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770512400,1770602400,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (9, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770595200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770598800,1770601200,-9223372036854775808],["publish",1770595200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770601200,1770601500,-9223372036854775808],["train",1770595200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770598800,1770688800,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (10, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770681600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770685200,1770687600,-9223372036854775808],["publish",1770681600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770687600,1770687900,-9223372036854775808],["train",1770681600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770685200,1770775200,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (11, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770768000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770771600,1770774000,-9223372036854775808],["publish",1770768000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770774000,1770774300,-9223372036854775808],["train",1770768000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770771600,1770861600,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (12, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770854400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770858000,1770860400,-9223372036854775808],["publish",1770854400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770860400,1770860700,-9223372036854775808],["train",1770854400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770858000,1770948000,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (13, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1770940800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770944400,1770963600,-9223372036854775808],["publish",1770940800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770963600,1770964200,-9223372036854775808],["train",1770940800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770944400,1771034400,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (14, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1771027200,true,1,"","FAILED","SCHEDULED",-9223372036854775808,1771030800,1771033200,-9223372036854775808],["train",1771027200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771030800,1771120800,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (15, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1771113600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771117200,1771119600,-9223372036854775808],["publish",1771113600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771119600,1771119900,-9223372036854775808],["train",1771113600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771117200,1771207200,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (16, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1771200000,true,1,"","FAILED","SCHEDULED",-9223372036854775808,1771203600,1771206000,-9223372036854775808],["train",1771200000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771203600,1771293600,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (17, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1771286400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771290000,1771292400,-9223372036854775808],["publish",1771286400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771292400,1771292700,-9223372036854775808],["train",1771286400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771290000,1771380000,-9223372036854775808]]}');
INSERT INTO daybreak.news VALUES (18, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1771372800,true,1,"","FAILED","SCHEDULED",-9223372036854775808,1771376400,1771378800,-9223372036854775808],["train",1771372800,true,1,"","RUNNING","SCHEDULED",-9223372036854775808,1771376400,-9223372036854775808,-9223372036854775808]]}');
INSERT INTO daybreak.note VALUES ('link key', 'u7RJ_eRDr1QxiguYFL6fKI8g5fYJxROJDFaGejnByI0');
INSERT INTO daybreak.note VALUES ('settings', 'timezone: UTC
deadlines:
- {name: report, tasks: [publish], due: "06:00"}
- {name: slow, tasks: [train], due: "09:00"}
');
INSERT INTO daybreak.note VALUES ('ledger', '{"incidents":[{"id":"20260218-021000-1","opened":1771380600,"failed":1771378800,"called":1771390800,"slip_called":false,"source":"","route":0,"recipients":"[] []","hold":"","trouble":1771390800000000,"culprit":{"task":"load","cycle":1771372800,"dated":true},"causes":[{"task":"load","cycle":1771372800,"dated":true}],"nights":[{"deadline":"report","due":1771394400,"paged":true,"promised":1771394248,"on_track_since":-9223372036854775808,"owner":"","run":{"task":"publish","cycle":1771372800,"dated":false}}],"told":[{"task":"load","cycle":1771372800,"dated":true,"kind":"FAILED","attempt":2,"called":false},{"task":"load","cycle":1771372800,"dated":true,"kind":"FAILED","attempt":2,"called":true}]}],"warned":[{"deadline":"report","due":1771394400}],"threats_told":[{"deadline":"report","due":1771394400}],"changes_told":[]}');
INSERT INTO daybreak.note VALUES ('decided', '1771395000');
INSERT INTO daybreak.note VALUES ('outcomes recorded', '1771395000');
INSERT INTO daybreak.outcome VALUES ('report', 1770876000, 'publish', 1770854400, 3600, 1770860700, 0);
INSERT INTO daybreak.outcome VALUES ('slow', 1770886800, 'train', 1770768000, 3600, 1770861600, 0);
INSERT INTO daybreak.outcome VALUES ('report', 1770962400, 'publish', 1770940800, 3600, 1770964200, 0);
INSERT INTO daybreak.outcome VALUES ('slow', 1770973200, 'train', 1770854400, 3600, 1770948000, 0);
INSERT INTO daybreak.outcome VALUES ('report', 1771048800, 'publish', 1771027200, 3600, -9223372036854775808, 0);
INSERT INTO daybreak.outcome VALUES ('slow', 1771059600, 'train', 1770940800, 3600, 1771034400, 0);
INSERT INTO daybreak.outcome VALUES ('report', 1771135200, 'publish', 1771113600, 3600, 1771119900, 0);
INSERT INTO daybreak.outcome VALUES ('slow', 1771146000, 'train', 1771027200, 3600, 1771120800, 0);
INSERT INTO daybreak.outcome VALUES ('report', 1771221600, 'publish', 1771200000, 3600, -9223372036854775808, 0);
INSERT INTO daybreak.outcome VALUES ('slow', 1771232400, 'train', 1771113600, 3600, 1771207200, 0);
INSERT INTO daybreak.outcome VALUES ('report', 1771308000, 'publish', 1771286400, 3600, 1771292700, 0);
INSERT INTO daybreak.outcome VALUES ('slow', 1771318800, 'train', 1771200000, 3600, 1771293600, 0);
INSERT INTO daybreak.outcome VALUES ('report', 1771394400, 'publish', 1771372800, 3600, -9223372036854775808, 0);
INSERT INTO daybreak.page_call VALUES ('20260213-050000-1', 1, 0, 1770958800000000, '7f9c7732-7e2a-411f-a106-62a84d4f7d85', 1770958800, 'OVER', 0, 0, 1770958800, '', 0, '');
INSERT INTO daybreak.page_call VALUES ('20260214-021000-1', 1, 0, 1771045200000000, 'd5b0cb99-b3e0-4881-9ac3-06dc1118793b', 1771045200, 'OVER', 0, 0, 1771045200, '', 0, '');
INSERT INTO daybreak.page_call VALUES ('20260216-021000-1', 1, 0, 1771218000000000, 'eb59f636-271e-449e-ba4c-536bb83d65f7', 1771218000, 'OVER', 0, 0, 1771218000, '', 0, '');
INSERT INTO daybreak.page_call VALUES ('20260218-021000-1', 1, 0, 1771390800000000, 'a3d476d0-4fe0-409f-8833-d02f6a8e36ad', 1771390800, 'UNANSWERED', 0, 0, 1771390800, '', 0, '');
INSERT INTO daybreak.sent_report VALUES ('train was reported with a time in the future. Such a report is ignored until that time comes. Check the sender''s time zone.', 1770862200);
INSERT INTO daybreak.sent_report VALUES ('roll-call-2026-02-12', 1770904800);
INSERT INTO daybreak.sent_report VALUES ('digest-2026-02-12', 1770904800);
INSERT INTO daybreak.sent_report VALUES ('load was reported with a time in the future. Such a report is ignored until that time comes. Check the sender''s time zone.', 1770948600);
INSERT INTO daybreak.sent_report VALUES ('roll-call-2026-02-13', 1770991200);
INSERT INTO daybreak.sent_report VALUES ('digest-2026-02-13', 1770991200);
INSERT INTO daybreak.sent_report VALUES ('roll-call-2026-02-14', 1771077600);
INSERT INTO daybreak.sent_report VALUES ('digest-2026-02-14', 1771077600);
INSERT INTO daybreak.sent_report VALUES ('roll-call-2026-02-15', 1771164000);
INSERT INTO daybreak.sent_report VALUES ('digest-2026-02-15', 1771164000);
INSERT INTO daybreak.sent_report VALUES ('roll-call-2026-02-16', 1771250400);
INSERT INTO daybreak.sent_report VALUES ('week-2026-02-16', 1771250400);
INSERT INTO daybreak.sent_report VALUES ('digest-2026-02-16', 1771250400);
INSERT INTO daybreak.sent_report VALUES ('roll-call-2026-02-17', 1771336800);
INSERT INTO daybreak.sent_report VALUES ('digest-2026-02-17', 1771336800);
INSERT INTO daybreak.waiver VALUES ('report', 1771221600, 'publish', 1771200000, 'DELIVERED', 'token admin', 1771218000);
INSERT INTO daybreak.watched_deadline VALUES ('report', 1770854400);
INSERT INTO daybreak.watched_deadline VALUES ('slow', 1770854400);
INSERT INTO daybreak_metrics.checkpoint VALUES (1, 1771380300000);
INSERT INTO daybreak_metrics.checkpoint VALUES (3, 1771372800000);
INSERT INTO daybreak_metrics.checkpoint VALUES (0, 1771207500000);
INSERT INTO daybreak_metrics.checkpoint VALUES (2, 1771383600000);
INSERT INTO daybreak_metrics.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"daybreak_metrics"', NULL, 'daybreak', '2027-01-01 10:06:58.957776', 0, true);
INSERT INTO daybreak_metrics.flyway_schema_history VALUES (1, '1', 'samples and rollups', 'SQL', 'V1__samples_and_rollups.sql', -893924797, 'daybreak', '2027-01-01 10:06:58.968052', 10, true);
INSERT INTO daybreak_metrics.flyway_schema_history VALUES (2, '5', 'sample blocks and increases', 'JDBC', 'dev.daybreak.metrics.SampleBlockMigration', 5, 'daybreak', '2027-01-01 10:06:58.983506', 4, true);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770255600000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, 0, 2400);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770255600000, 1, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770255900000, 3, 300, 1, 300, 300, 300, 1, 0, 0, 0, 300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770255900000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, 0, -15300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770255900000, 1, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770255900000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770256800000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770256800000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770256800000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770256800000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770342000000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, 0, 2400);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770342000000, 1, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770342300000, 3, 300, 1, 300, 300, 300, 1, 0, 0, 0, 300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770342300000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, 0, -15300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770342300000, 1, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770342300000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770343200000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770343200000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770343200000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770343200000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770428400000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, 0, 2400);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770428400000, 1, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770428700000, 3, 300, 1, 300, 300, 300, 1, 0, 0, 0, 300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770428700000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, 0, -15300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770428700000, 1, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770428700000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770429600000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770429600000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770429600000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770429600000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770514800000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, 0, 2400);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770514800000, 1, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770515100000, 3, 300, 1, 300, 300, 300, 1, 0, 0, 0, 300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770515100000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, 0, -15300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770515100000, 1, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770515100000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770516000000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770516000000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770516000000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770516000000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770601200000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, 0, 2400);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770601200000, 1, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770601500000, 3, 300, 1, 300, 300, 300, 1, 0, 0, 0, 300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770601500000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, 0, -15300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770601500000, 1, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770601500000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770602400000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770602400000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770602400000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770602400000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770687600000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, 0, 2400);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770687600000, 1, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770687900000, 3, 300, 1, 300, 300, 300, 1, 0, 0, 0, 300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770687900000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, 0, -15300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770687900000, 1, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770687900000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770688800000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770688800000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770688800000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770688800000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770774000000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, 0, 2400);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770774000000, 1, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770774300000, 3, 300, 1, 300, 300, 300, 1, 0, 0, 0, 300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770774300000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, 0, -15300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770774300000, 1, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770774300000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770775200000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770775200000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770775200000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770775200000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1769994000000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1769994000000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1769994000000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1769994000000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1769994000000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770080400000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770080400000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770080400000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770080400000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770080400000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770084000000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770084000000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770084000000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770084000000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770166800000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770166800000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770166800000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770166800000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770166800000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770170400000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770170400000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770170400000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770170400000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770253200000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770253200000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770253200000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770253200000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770253200000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770256800000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770256800000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770256800000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770256800000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770339600000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770339600000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770339600000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770339600000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770339600000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770343200000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770343200000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770343200000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770343200000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770426000000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770426000000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770426000000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770426000000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770426000000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770429600000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770429600000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770429600000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770429600000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770512400000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770512400000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770512400000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770512400000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770512400000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770516000000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770516000000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770516000000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770516000000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770598800000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770598800000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770598800000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770598800000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770598800000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770602400000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770602400000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770602400000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770602400000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770685200000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770685200000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770685200000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770685200000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770685200000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770688800000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770688800000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770688800000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770688800000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770771600000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770771600000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770771600000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770771600000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770771600000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770775200000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770775200000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770775200000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770775200000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1769990400000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1769990400000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1769990400000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1769990400000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1769990400000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770076800000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770076800000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770076800000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770076800000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770076800000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770076800000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770076800000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770163200000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770163200000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770163200000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770163200000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770163200000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770163200000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770163200000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770249600000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770249600000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770249600000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770249600000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770249600000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770249600000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770249600000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770336000000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770336000000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770336000000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770336000000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770336000000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770336000000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770336000000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770422400000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770422400000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770422400000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770422400000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770422400000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770422400000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770422400000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770508800000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770508800000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770508800000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770508800000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770508800000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770508800000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770508800000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770595200000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770595200000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770595200000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770595200000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770595200000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770595200000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770595200000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770681600000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770681600000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770681600000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770681600000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770681600000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770681600000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770681600000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770860400000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, 0, 2400);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770860400000, 1, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770860700000, 3, 300, 1, 300, 300, 300, 1, 0, 0, 0, 300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770860700000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, 0, -15300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770860700000, 1, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770860700000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770861600000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770861600000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770861600000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770861600000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770858000000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770858000000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770858000000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770858000000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770858000000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770768000000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770768000000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770768000000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770768000000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770768000000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770768000000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770768000000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770861600000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770861600000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770861600000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770861600000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770948000000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770948000000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770948000000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770948000000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770854400000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770854400000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770854400000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770854400000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770854400000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770854400000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770854400000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770948000000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770948000000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770948000000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770948000000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770963600000, 2, 19200, 1, 19200, 19200, 19200, 1, 16800, 0.16279069767441862, 0, 19200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770963600000, 1, 19200, 1, 19200, 19200, 19200, 1, 16800, 0.16279069767441862, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770964200000, 3, 600, 1, 600, 600, 600, 1, 300, 0.002898550724637681, 0, 600);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770964200000, 6, 1800, 1, 1800, 1800, 1800, 1, 17100, 0.16521739130434782, 0, 1800);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770964200000, 1, 600, 1, 600, 600, 600, 1, 300, 0.002898550724637681, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1770964200000, 5, 1800, 1, 1800, 1800, 1800, 1, 17100, 0.16521739130434782, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770962400000, 1, 19800, 2, 600, 19200, 19800, 2, 17100, 0.1656892483990563, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770962400000, 2, 19200, 1, 19200, 19200, 19200, 1, 16800, 0.16279069767441862, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770962400000, 3, 600, 1, 600, 600, 600, 1, 300, 0.002898550724637681, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770962400000, 5, 1800, 1, 1800, 1800, 1800, 1, 17100, 0.16521739130434782, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1770962400000, 6, 1800, 1, 1800, 1800, 1800, 1, 17100, 0.16521739130434782, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771034400000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771034400000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771034400000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771034400000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770940800000, 1, 109800, 3, 600, 90000, 109800, 3, 17100, 0.1656892483990563, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770940800000, 2, 19200, 1, 19200, 19200, 19200, 1, 16800, 0.16279069767441862, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770940800000, 3, 600, 1, 600, 600, 600, 1, 300, 0.002898550724637681, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770940800000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770940800000, 5, -23400, 2, -25200, 1800, -23400, 2, 17100, 0.16521739130434782, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770940800000, 6, 1800, 1, 1800, 1800, 1800, 1, 17100, 0.16521739130434782, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1770940800000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771034400000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771034400000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771034400000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771034400000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771119600000, 2, 2400, 1, 2400, 2400, 2400, 1, 2400, 0.015384615384615385, 0, 2400);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771119600000, 1, 2400, 1, 2400, 2400, 2400, 1, 2400, 0.015384615384615385, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771119900000, 3, 300, 1, 300, 300, 300, 1, 300, 0.0019267822736030828, 0, 300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771119900000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, 0, -15300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771119900000, 1, 300, 1, 300, 300, 300, 1, 300, 0.0019267822736030828, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771119900000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771120800000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771120800000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771120800000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771120800000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771117200000, 1, 2700, 2, 300, 2400, 2700, 2, 2700, 0.01731139765821847, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771117200000, 2, 2400, 1, 2400, 2400, 2400, 1, 2400, 0.015384615384615385, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771117200000, 3, 300, 1, 300, 300, 300, 1, 300, 0.0019267822736030828, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771117200000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771117200000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771027200000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771027200000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771027200000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771027200000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771120800000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771120800000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771120800000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771120800000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771207200000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771207200000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771207200000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771207200000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771113600000, 1, 92700, 3, 300, 90000, 92700, 3, 2700, 0.01731139765821847, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771113600000, 2, 2400, 1, 2400, 2400, 2400, 1, 2400, 0.015384615384615385, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771113600000, 3, 300, 1, 300, 300, 300, 1, 300, 0.0019267822736030828, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771113600000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771113600000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771113600000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771113600000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771207200000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771207200000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771207200000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771207200000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771292400000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, 0, 2400);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771292400000, 1, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771292700000, 3, 300, 1, 300, 300, 300, 1, 0, 0, 0, 300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771292700000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, 0, -15300);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771292700000, 1, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771292700000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771293600000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771293600000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771293600000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771293600000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771290000000, 1, 2700, 2, 300, 2400, 2700, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771290000000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771290000000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771290000000, 5, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771290000000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771200000000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771200000000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771200000000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771200000000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771293600000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771293600000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771293600000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771293600000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771380000000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, 0, 90000);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771380000000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, 0, -25200);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771380000000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (1, 1771380000000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771286400000, 1, 92700, 3, 300, 90000, 92700, 3, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771286400000, 2, 2400, 1, 2400, 2400, 2400, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771286400000, 3, 300, 1, 300, 300, 300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771286400000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771286400000, 5, -40500, 2, -25200, -15300, -40500, 2, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771286400000, 6, -15300, 1, -15300, -15300, -15300, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (3, 1771286400000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771380000000, 1, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771380000000, 4, 90000, 1, 90000, 90000, 90000, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771380000000, 5, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.rollup VALUES (2, 1771380000000, 7, -25200, 1, -25200, -25200, -25200, 1, 0, 0, NULL, NULL);
INSERT INTO daybreak_metrics.sample_block VALUES (1771292400000, 0, 1, '\x9d0400c0a240');
INSERT INTO daybreak_metrics.sample_block VALUES (1771292700000, 0, 1, '\x9d0600c072401d22bf80');
INSERT INTO daybreak_metrics.sample_block VALUES (1771293600000, 0, 1, '\x9d0800f9f5409d0600652d80');
INSERT INTO daybreak_metrics.sample_block VALUES (1771380000000, 0, 1, '\x9d0800f9f5409d0600652d80');
INSERT INTO daybreak_metrics.series VALUES (1, 510626048, 0, 'task.duration', '', 'daybreak', '', '', '', 's', 1770774000000, 0);
INSERT INTO daybreak_metrics.series VALUES (5, 1340075254, 0, 'deadline.lateness', '', 'daybreak', '', '', '', 's', 1769996700000, 0);
INSERT INTO daybreak_metrics.series VALUES (2, -642396698, 1, 'task.duration', '', 'daybreak', '', 'load', '', 's', 1769996400000, 1771292400000);
INSERT INTO daybreak_metrics.series VALUES (3, 162329615, 1, 'task.duration', '', 'daybreak', '', 'publish', '', 's', 1769996700000, 1771292700000);
INSERT INTO daybreak_metrics.series VALUES (6, -2000146006, 5, 'deadline.lateness', '', 'daybreak', '', 'report', '', 's', 1769996700000, 1771292700000);
INSERT INTO daybreak_metrics.series VALUES (7, 1405774839, 5, 'deadline.lateness', '', 'daybreak', '', 'slow', '', 's', 1770084000000, 1771380000000);
INSERT INTO daybreak_metrics.series VALUES (4, 1568016648, 1, 'task.duration', '', 'daybreak', '', 'train', '', 's', 1770084000000, 1771380000000);
INSERT INTO daybreak_metrics.span VALUES (1, 1770255600000, 1770255900000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770255900000, 1770256200000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770256800000, 1770257100000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770342000000, 1770342300000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770342300000, 1770342600000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770343200000, 1770343500000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770428400000, 1770428700000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770428700000, 1770429000000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770429600000, 1770429900000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770514800000, 1770515100000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770515100000, 1770515400000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770516000000, 1770516300000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770601200000, 1770601500000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770601500000, 1770601800000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770602400000, 1770602700000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770687600000, 1770687900000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770687900000, 1770688200000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770688800000, 1770689100000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770774000000, 1770774300000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770774300000, 1770774600000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770775200000, 1770775500000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1769994000000, 1769997600000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770080400000, 1770084000000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770084000000, 1770087600000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770166800000, 1770170400000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770170400000, 1770174000000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770253200000, 1770256800000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770256800000, 1770260400000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770339600000, 1770343200000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770343200000, 1770346800000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770426000000, 1770429600000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770429600000, 1770433200000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770512400000, 1770516000000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770516000000, 1770519600000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770598800000, 1770602400000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770602400000, 1770606000000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770685200000, 1770688800000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770688800000, 1770692400000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770771600000, 1770775200000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770775200000, 1770778800000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1769990400000, 1770076800000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770076800000, 1770163200000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770163200000, 1770249600000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770249600000, 1770336000000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770336000000, 1770422400000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770422400000, 1770508800000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770508800000, 1770595200000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770595200000, 1770681600000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770681600000, 1770768000000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770860400000, 1770860700000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770860700000, 1770861000000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770861600000, 1770861900000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770858000000, 1770861600000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770768000000, 1770854400000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770861600000, 1770865200000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770948000000, 1770948300000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770854400000, 1770940800000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770948000000, 1770951600000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770963600000, 1770963900000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1770964200000, 1770964500000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1770962400000, 1770966000000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1771034400000, 1771034700000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1770940800000, 1771027200000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1771034400000, 1771038000000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1771119600000, 1771119900000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1771119900000, 1771120200000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1771120800000, 1771121100000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1771117200000, 1771120800000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1771027200000, 1771113600000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1771120800000, 1771124400000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1771207200000, 1771207500000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1771113600000, 1771200000000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1771207200000, 1771210800000, 0);
INSERT INTO daybreak_metrics.span VALUES (0, 1771292400000, 1771292700000, 0);
INSERT INTO daybreak_metrics.span VALUES (0, 1771292700000, 1771293000000, 0);
INSERT INTO daybreak_metrics.span VALUES (0, 1771293600000, 1771293900000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1771292400000, 1771292700000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1771292700000, 1771293000000, 0);
INSERT INTO daybreak_metrics.span VALUES (1, 1771293600000, 1771293900000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1771290000000, 1771293600000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1771200000000, 1771286400000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1771293600000, 1771297200000, 0);
INSERT INTO daybreak_metrics.span VALUES (0, 1771380000000, 1771380300000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1771372800000, 1771459200000, 1);
INSERT INTO daybreak_metrics.span VALUES (1, 1771380000000, 1771380300000, 0);
INSERT INTO daybreak_metrics.span VALUES (3, 1771286400000, 1771372800000, 0);
INSERT INTO daybreak_metrics.span VALUES (2, 1771380000000, 1771383600000, 0);
SELECT pg_catalog.setval('daybreak.event_serial_seq', 66, true);
ALTER TABLE ONLY daybreak.audit_entry
    ADD CONSTRAINT audit_entry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY daybreak.channel_error
    ADD CONSTRAINT channel_error_pkey PRIMARY KEY (channel);
ALTER TABLE ONLY daybreak.delivery
    ADD CONSTRAINT delivery_pkey PRIMARY KEY (event, channel, person, round);
ALTER TABLE ONLY daybreak.event
    ADD CONSTRAINT event_id_key UNIQUE (id);
ALTER TABLE ONLY daybreak.event
    ADD CONSTRAINT event_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY daybreak.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY daybreak.hold
    ADD CONSTRAINT hold_pkey PRIMARY KEY (id);
ALTER TABLE ONLY daybreak.lease
    ADD CONSTRAINT lease_pkey PRIMARY KEY (epoch);
ALTER TABLE ONLY daybreak.news
    ADD CONSTRAINT news_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY daybreak.offer
    ADD CONSTRAINT offer_pkey PRIMARY KEY (code);
ALTER TABLE ONLY daybreak.page_call
    ADD CONSTRAINT page_call_pkey PRIMARY KEY (incident, number);
ALTER TABLE ONLY daybreak.session
    ADD CONSTRAINT session_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY daybreak_metrics.checkpoint
    ADD CONSTRAINT checkpoint_pkey PRIMARY KEY (level);
ALTER TABLE ONLY daybreak_metrics.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY daybreak_metrics.rollup
    ADD CONSTRAINT rollup_pkey PRIMARY KEY (level, since, series);
ALTER TABLE ONLY daybreak_metrics.sample_block
    ADD CONSTRAINT sample_block_pkey PRIMARY KEY (since, shard, serial);
ALTER TABLE ONLY daybreak_metrics.series
    ADD CONSTRAINT series_pkey PRIMARY KEY (id);
ALTER TABLE ONLY daybreak_metrics.shelf
    ADD CONSTRAINT shelf_pkey PRIMARY KEY (name);
ALTER TABLE ONLY daybreak_metrics.span
    ADD CONSTRAINT span_pkey PRIMARY KEY (level, since);
CREATE INDEX attempt_by_task ON daybreak.attempt USING btree (md5(task), cycle);
CREATE UNIQUE INDEX attempt_key ON daybreak.attempt USING btree (cycle, md5(task), md5(part), number, slot);
CREATE INDEX audit_entry_by_time ON daybreak.audit_entry USING btree (made);
CREATE UNIQUE INDEX command_key ON daybreak.command USING btree (channel, md5(id));
CREATE INDEX command_undone ON daybreak.command USING btree (heard) WHERE (done = 0);
CREATE INDEX delivery_awaited ON daybreak.delivery USING btree (channel) WHERE (outcome = 'AWAITED'::text);
CREATE INDEX delivery_pending ON daybreak.delivery USING btree (event) WHERE (progress = 'PENDING'::text);
CREATE UNIQUE INDEX due_gap_key ON daybreak.due_gap USING btree (md5(name));
CREATE UNIQUE INDEX edge_key ON daybreak.edge USING btree (source, md5(upstream), md5(downstream), offset_days, offset_seconds, span_days, span_seconds);
CREATE INDEX event_by_incident ON daybreak.event USING btree (incident);
CREATE UNIQUE INDEX fact_key ON daybreak.fact USING btree (source, md5(name));
CREATE INDEX flyway_schema_history_s_idx ON daybreak.flyway_schema_history USING btree (success);
CREATE UNIQUE INDEX forecast_key ON daybreak.forecast USING btree (md5(deadline), due, given);
CREATE INDEX hold_active ON daybreak.hold USING btree (opened) WHERE (active = 1);
CREATE UNIQUE INDEX note_key ON daybreak.note USING btree (md5(name));
CREATE UNIQUE INDEX outcome_key ON daybreak.outcome USING btree (due, md5(deadline));
CREATE INDEX page_call_by_trouble ON daybreak.page_call USING btree (trouble);
CREATE INDEX page_call_open ON daybreak.page_call USING btree (made) WHERE (stage <> 'OVER'::text);
CREATE UNIQUE INDEX run_error_key ON daybreak.run_error USING btree (cycle, md5(task));
CREATE UNIQUE INDEX schedule_digest_key ON daybreak.schedule_digest USING btree (md5(deadline));
CREATE UNIQUE INDEX sent_report_key ON daybreak.sent_report USING btree (md5(id));
CREATE UNIQUE INDEX task_key ON daybreak.task USING btree (source, md5(name));
CREATE UNIQUE INDEX used_link_key ON daybreak.used_link USING btree (md5(token));
CREATE UNIQUE INDEX waiver_key ON daybreak.waiver USING btree (due, md5(deadline), given);
CREATE UNIQUE INDEX watched_deadline_key ON daybreak.watched_deadline USING btree (md5(deadline));
CREATE INDEX flyway_schema_history_s_idx ON daybreak_metrics.flyway_schema_history USING btree (success);
CREATE INDEX series_by_hash ON daybreak_metrics.series USING btree (hash);
CREATE INDEX series_by_name ON daybreak_metrics.series USING btree (name);
CREATE INDEX span_pending ON daybreak_metrics.span USING btree (level, since) WHERE (pending = 1);
ALTER TABLE ONLY daybreak.delivery
    ADD CONSTRAINT delivery_event_fkey FOREIGN KEY (event) REFERENCES daybreak.event(id) ON DELETE CASCADE;
