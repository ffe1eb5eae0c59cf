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
CREATE TABLE daybreak.delivery (
    event text NOT NULL,
    channel text NOT NULL,
    person text NOT NULL,
    round bigint NOT NULL,
    progress text NOT NULL,
    summary bigint NOT NULL,
    tries bigint NOT NULL,
    next_try bigint NOT NULL,
    error text NOT NULL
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
    body text NOT NULL,
    paging_zh text NOT NULL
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
CREATE TABLE daybreak.paper (
    kind text NOT NULL,
    id text NOT NULL,
    dated bigint NOT NULL,
    open bigint NOT NULL,
    body text NOT NULL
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
    rule text NOT NULL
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
    parts integer NOT NULL
);
CREATE TABLE daybreak_metrics.sample (
    minute integer NOT NULL,
    series integer NOT NULL,
    millis integer NOT NULL,
    value double precision NOT NULL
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
INSERT INTO daybreak.attempt VALUES
	(1771286400, 'load', '', 1, 0, 1, 8, 0, 0, 1771290000, 1771292400, 0),
	(1771286400, 'publish', '', 1, 0, 1, 8, 0, 0, 1771292400, 1771292700, 0),
	(1771286400, 'archive', '', 1, 0, 1, 8, 0, 0, 1771311600, 1771312200, 0),
	(1771200000, 'load', '', 1, 0, 1, 8, 0, 0, 1771203600, 1771206000, 0),
	(1771200000, 'publish', '', 1, 0, 1, 8, 0, 0, 1771206000, 1771206300, 0),
	(1771200000, 'archive', '', 1, 0, 1, 8, 0, 0, 1771225200, 1771225800, 0),
	(1771113600, 'load', '', 1, 0, 1, 8, 0, 0, 1771117200, 1771119600, 0),
	(1771113600, 'publish', '', 1, 0, 1, 8, 0, 0, 1771119600, 1771119900, 0),
	(1771113600, 'archive', '', 1, 0, 1, 8, 0, 0, 1771138800, 1771139400, 0),
	(1771027200, 'load', '', 1, 0, 1, 8, 0, 0, 1771030800, 1771033200, 0),
	(1771027200, 'publish', '', 1, 0, 1, 8, 0, 0, 1771033200, 1771033500, 0),
	(1771027200, 'archive', '', 1, 0, 1, 8, 0, 0, 1771052400, 1771053000, 0),
	(1770940800, 'load', '', 1, 0, 1, 8, 0, 0, 1770944400, 1770946800, 0),
	(1770940800, 'publish', '', 1, 0, 1, 8, 0, 0, 1770946800, 1770947100, 0),
	(1770940800, 'archive', '', 1, 0, 1, 8, 0, 0, 1770966000, 1770966600, 0),
	(1770854400, 'load', '', 1, 0, 1, 8, 0, 0, 1770858000, 1770860400, 0),
	(1770854400, 'publish', '', 1, 0, 1, 8, 0, 0, 1770860400, 1770860700, 0),
	(1770854400, 'archive', '', 1, 0, 1, 8, 0, 0, 1770879600, 1770880200, 0),
	(1770768000, 'load', '', 1, 0, 1, 8, 0, 0, 1770771600, 1770774000, 0),
	(1770768000, 'publish', '', 1, 0, 1, 8, 0, 0, 1770774000, 1770774300, 0),
	(1770768000, 'archive', '', 1, 0, 1, 8, 0, 0, 1770793200, 1770793800, 0),
	(1770681600, 'load', '', 1, 0, 1, 8, 0, 0, 1770685200, 1770687600, 0),
	(1770681600, 'publish', '', 1, 0, 1, 8, 0, 0, 1770687600, 1770687900, 0),
	(1770681600, 'archive', '', 1, 0, 1, 8, 0, 0, 1770706800, 1770707400, 0),
	(1770595200, 'load', '', 1, 0, 1, 8, 0, 0, 1770598800, 1770601200, 0),
	(1770595200, 'publish', '', 1, 0, 1, 8, 0, 0, 1770601200, 1770601500, 0),
	(1770595200, 'archive', '', 1, 0, 1, 8, 0, 0, 1770620400, 1770621000, 0),
	(1770508800, 'load', '', 1, 0, 1, 8, 0, 0, 1770512400, 1770514800, 0),
	(1770508800, 'publish', '', 1, 0, 1, 8, 0, 0, 1770514800, 1770515100, 0),
	(1770508800, 'archive', '', 1, 0, 1, 8, 0, 0, 1770534000, 1770534600, 0),
	(1771372800, 'load', '', 1, 0, 1, 6, 0, 0, 1771376400, 1771376460, 0);
INSERT INTO daybreak.delivery VALUES
	('3bb0be3f-9ca2-4084-923a-7e34cae4be58', 'phone', 'primary', 0, 'SENT', 0, 1, 1771389900, '');
INSERT INTO daybreak.edge VALUES
	('api', 'load', 'publish', 0, 0, 0, 0);
INSERT INTO daybreak.event VALUES
	(1, 'fc7ddb4a-a381-41ad-b389-7a157e35b5ea', 1771376520, 'NOTICE', '20260218-010200-1', '{"owner":"","url":"","en":"load failed at 01:01 with no retry left.","zh":"load 于 01:01 失败，不会再自动重试。","hold":"","calls":0,"culprit":{"task":"load","cycle":1771372800,"dated":true},"nights":[{"deadline":"report","due":1771394400}]}'),
	(2, '88a3822e-1f5b-463a-a703-7cd796a54436', 1771376520, 'NOTICE', '20260218-010200-1', '{"owner":"","url":"","en":"report is due at 06:00 and is expected at 02:28 (02:17 to 03:17), given a usual repair. Cause: load failed at 01:01 with no retry left. Act by 05:15. No call yet: its owner can still fix it unrung; it pages at 04:45.","zh":"report 应在 06:00 前产出，预计 02:28 产出（02:17 至 03:17），已计入通常的修复时间。原因：load 于 01:01 失败，不会再自动重试。请在 05:15 前处理。暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。","hold":"","calls":0,"culprit":{"task":"load","cycle":1771372800,"dated":true},"nights":[{"deadline":"report","due":1771394400}]}'),
	(3, '3bb0be3f-9ca2-4084-923a-7e34cae4be58', 1771389900, 'PAGE', '20260218-010200-1', '{"owner":"","url":"","en":"report is due at 06:00 and is expected at 07:05 (05:37 to 13:12), given a usual repair. Cause: load failed at 01:01 with no retry left. Act by 05:15. Calling because a run cannot go on without a person.","zh":"report 应在 06:00 前产出，预计 07:05 产出（05:37 至 13:12），已计入通常的修复时间。原因：load 于 01:01 失败，不会再自动重试。请在 05:15 前处理。呼叫原因：有任务需要人工处理才能继续。","hold":"","calls":1,"culprit":{"task":"load","cycle":1771372800,"dated":true},"nights":[{"deadline":"report","due":1771394400}]}'),
	(4, '0dda698b-ab32-4696-abeb-c5105cb5192b', 1771389900, 'APPROVAL', 'hold-hold01', '{"owner":"","url":"","en":"revenue holds archive, cycle 2026-02-18.\nSend approve hold01 or reject hold01.\nNo deadline is waiting for this run.\n收入 fell by 40%","zh":"revenue 暂停了 archive（周期 2026-02-18）。\n请发送 approve hold01 或 reject hold01。\n没有报表在等待这次运行。\n收入 fell by 40%","hold":"hold01","calls":0,"culprit":{"task":"archive","cycle":1771372800,"dated":true},"nights":[]}');
INSERT INTO daybreak.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"daybreak"', NULL, 'daybreak', '2026-12-31 23:31:28.880192', 0, true),
	(1, '1', 'runs and nights', 'SQL', 'V1__runs_and_nights.sql', 393694627, 'daybreak', '2026-12-31 23:31:28.938113', 88, true);
INSERT INTO daybreak.forecast VALUES
	('report', 1771394400, 1771376520, '{"type":"forecast","at":"2026-02-18T01:02:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:17:00+00:00","p50":"2026-02-18T02:28:49+00:00","p90":"2026-02-18T03:17:54+00:00","miss":0.0,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771376820, '{"type":"forecast","at":"2026-02-18T01:07:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:17:00+00:00","p50":"2026-02-18T02:28:49+00:00","p90":"2026-02-18T03:17:54+00:00","miss":0.0,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771377120, '{"type":"forecast","at":"2026-02-18T01:12:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:17:00+00:00","p50":"2026-02-18T02:28:49+00:00","p90":"2026-02-18T03:17:54+00:00","miss":0.0,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771377420, '{"type":"forecast","at":"2026-02-18T01:17:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:17:00+00:00","p50":"2026-02-18T02:28:49+00:00","p90":"2026-02-18T03:17:54+00:00","miss":0.0,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771377720, '{"type":"forecast","at":"2026-02-18T01:22:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:17:00+00:00","p50":"2026-02-18T02:28:49+00:00","p90":"2026-02-18T03:17:54+00:00","miss":0.0,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771378020, '{"type":"forecast","at":"2026-02-18T01:27:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:17:00+00:00","p50":"2026-02-18T02:28:49+00:00","p90":"2026-02-18T03:17:54+00:00","miss":0.0,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771378320, '{"type":"forecast","at":"2026-02-18T01:32:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:18:02+00:00","p50":"2026-02-18T02:30:15+00:00","p90":"2026-02-18T03:20:57+00:00","miss":0.0,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771378620, '{"type":"forecast","at":"2026-02-18T01:37:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:23:13+00:00","p50":"2026-02-18T02:37:22+00:00","p90":"2026-02-18T03:36:16+00:00","miss":0.01,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771378920, '{"type":"forecast","at":"2026-02-18T01:42:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:28:24+00:00","p50":"2026-02-18T02:44:28+00:00","p90":"2026-02-18T03:51:35+00:00","miss":0.024,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771379220, '{"type":"forecast","at":"2026-02-18T01:47:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:33:35+00:00","p50":"2026-02-18T02:51:35+00:00","p90":"2026-02-18T04:06:53+00:00","miss":0.031,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771379520, '{"type":"forecast","at":"2026-02-18T01:52:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:38:46+00:00","p50":"2026-02-18T02:58:43+00:00","p90":"2026-02-18T04:22:12+00:00","miss":0.039,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771379820, '{"type":"forecast","at":"2026-02-18T01:57:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:43:57+00:00","p50":"2026-02-18T03:05:50+00:00","p90":"2026-02-18T04:37:31+00:00","miss":0.045,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771380120, '{"type":"forecast","at":"2026-02-18T02:02:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:49:08+00:00","p50":"2026-02-18T03:12:57+00:00","p90":"2026-02-18T04:52:49+00:00","miss":0.055,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771380420, '{"type":"forecast","at":"2026-02-18T02:07:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:54:19+00:00","p50":"2026-02-18T03:20:04+00:00","p90":"2026-02-18T05:08:08+00:00","miss":0.063,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771380720, '{"type":"forecast","at":"2026-02-18T02:12:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T02:59:30+00:00","p50":"2026-02-18T03:27:11+00:00","p90":"2026-02-18T05:23:27+00:00","miss":0.074,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771381020, '{"type":"forecast","at":"2026-02-18T02:17:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:04:41+00:00","p50":"2026-02-18T03:34:19+00:00","p90":"2026-02-18T05:38:46+00:00","miss":0.087,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771381320, '{"type":"forecast","at":"2026-02-18T02:22:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:09:51+00:00","p50":"2026-02-18T03:41:26+00:00","p90":"2026-02-18T05:54:04+00:00","miss":0.098,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771381620, '{"type":"forecast","at":"2026-02-18T02:27:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:15:02+00:00","p50":"2026-02-18T03:48:33+00:00","p90":"2026-02-18T06:09:23+00:00","miss":0.112,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771381920, '{"type":"forecast","at":"2026-02-18T02:32:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:20:13+00:00","p50":"2026-02-18T03:55:41+00:00","p90":"2026-02-18T06:24:42+00:00","miss":0.128,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771382220, '{"type":"forecast","at":"2026-02-18T02:37:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:25:24+00:00","p50":"2026-02-18T04:02:48+00:00","p90":"2026-02-18T06:40:01+00:00","miss":0.144,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771382520, '{"type":"forecast","at":"2026-02-18T02:42:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:30:35+00:00","p50":"2026-02-18T04:09:55+00:00","p90":"2026-02-18T06:55:19+00:00","miss":0.16,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771382820, '{"type":"forecast","at":"2026-02-18T02:47:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:35:45+00:00","p50":"2026-02-18T04:17:03+00:00","p90":"2026-02-18T07:10:38+00:00","miss":0.177,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771383120, '{"type":"forecast","at":"2026-02-18T02:52:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:40:56+00:00","p50":"2026-02-18T04:24:10+00:00","p90":"2026-02-18T07:25:57+00:00","miss":0.194,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771383420, '{"type":"forecast","at":"2026-02-18T02:57:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:46:07+00:00","p50":"2026-02-18T04:31:17+00:00","p90":"2026-02-18T07:41:16+00:00","miss":0.211,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771383720, '{"type":"forecast","at":"2026-02-18T03:02:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:51:18+00:00","p50":"2026-02-18T04:38:25+00:00","p90":"2026-02-18T07:56:34+00:00","miss":0.23,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771384020, '{"type":"forecast","at":"2026-02-18T03:07:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T03:56:28+00:00","p50":"2026-02-18T04:45:32+00:00","p90":"2026-02-18T08:11:53+00:00","miss":0.25,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771384320, '{"type":"forecast","at":"2026-02-18T03:12:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:01:39+00:00","p50":"2026-02-18T04:52:40+00:00","p90":"2026-02-18T08:27:12+00:00","miss":0.27,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771384620, '{"type":"forecast","at":"2026-02-18T03:17:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:06:50+00:00","p50":"2026-02-18T04:59:47+00:00","p90":"2026-02-18T08:42:31+00:00","miss":0.291,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771384920, '{"type":"forecast","at":"2026-02-18T03:22:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:12:00+00:00","p50":"2026-02-18T05:06:54+00:00","p90":"2026-02-18T08:57:50+00:00","miss":0.313,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771385220, '{"type":"forecast","at":"2026-02-18T03:27:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:17:11+00:00","p50":"2026-02-18T05:14:02+00:00","p90":"2026-02-18T09:13:08+00:00","miss":0.336,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771385520, '{"type":"forecast","at":"2026-02-18T03:32:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:22:22+00:00","p50":"2026-02-18T05:21:09+00:00","p90":"2026-02-18T09:28:27+00:00","miss":0.359,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771385820, '{"type":"forecast","at":"2026-02-18T03:37:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:27:33+00:00","p50":"2026-02-18T05:28:17+00:00","p90":"2026-02-18T09:43:46+00:00","miss":0.384,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771386120, '{"type":"forecast","at":"2026-02-18T03:42:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:32:43+00:00","p50":"2026-02-18T05:35:24+00:00","p90":"2026-02-18T09:59:05+00:00","miss":0.409,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771386420, '{"type":"forecast","at":"2026-02-18T03:47:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:37:54+00:00","p50":"2026-02-18T05:42:31+00:00","p90":"2026-02-18T10:14:23+00:00","miss":0.436,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771386720, '{"type":"forecast","at":"2026-02-18T03:52:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:43:05+00:00","p50":"2026-02-18T05:49:39+00:00","p90":"2026-02-18T10:29:42+00:00","miss":0.463,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771387020, '{"type":"forecast","at":"2026-02-18T03:57:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:48:16+00:00","p50":"2026-02-18T05:56:46+00:00","p90":"2026-02-18T10:45:01+00:00","miss":0.491,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771387320, '{"type":"forecast","at":"2026-02-18T04:02:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:53:26+00:00","p50":"2026-02-18T06:03:54+00:00","p90":"2026-02-18T11:00:20+00:00","miss":0.52,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771387620, '{"type":"forecast","at":"2026-02-18T04:07:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T04:58:37+00:00","p50":"2026-02-18T06:11:01+00:00","p90":"2026-02-18T11:15:38+00:00","miss":0.549,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771387920, '{"type":"forecast","at":"2026-02-18T04:12:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T05:03:48+00:00","p50":"2026-02-18T06:18:08+00:00","p90":"2026-02-18T11:30:57+00:00","miss":0.579,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771388220, '{"type":"forecast","at":"2026-02-18T04:17:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T05:08:58+00:00","p50":"2026-02-18T06:25:16+00:00","p90":"2026-02-18T11:46:16+00:00","miss":0.61,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771388520, '{"type":"forecast","at":"2026-02-18T04:22:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T05:14:09+00:00","p50":"2026-02-18T06:32:23+00:00","p90":"2026-02-18T12:01:35+00:00","miss":0.641,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771388820, '{"type":"forecast","at":"2026-02-18T04:27:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T05:19:20+00:00","p50":"2026-02-18T06:39:31+00:00","p90":"2026-02-18T12:16:54+00:00","miss":0.672,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771389120, '{"type":"forecast","at":"2026-02-18T04:32:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T05:24:31+00:00","p50":"2026-02-18T06:46:38+00:00","p90":"2026-02-18T12:32:12+00:00","miss":0.704,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771389420, '{"type":"forecast","at":"2026-02-18T04:37:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T05:29:41+00:00","p50":"2026-02-18T06:53:45+00:00","p90":"2026-02-18T12:47:31+00:00","miss":0.735,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771389720, '{"type":"forecast","at":"2026-02-18T04:42:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T05:34:52+00:00","p50":"2026-02-18T07:00:53+00:00","p90":"2026-02-18T13:02:50+00:00","miss":0.765,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"waits: its owner can still fix it unrung; it pages at 04:45"}', '等待：负责人还来得及处理；将于 04:45 呼叫'),
	('report', 1771394400, 1771389900, '{"type":"forecast","at":"2026-02-18T04:45:00+00:00","deadline":"report","due":"2026-02-18T06:00:00+00:00","status":"at_risk","p10":"2026-02-18T05:37:58+00:00","p50":"2026-02-18T07:05:09+00:00","p90":"2026-02-18T13:12:01+00:00","miss":0.783,"culprit":"load","act_by":"2026-02-18T05:15:00+00:00","path":["load","publish"],"reason":"load failed at 01:01 with no retry left","paging":"calls: a run cannot go on without a person"}', '呼叫：有任务需要人工处理才能继续');
INSERT INTO daybreak.lease VALUES
	(1, '-infinity');
INSERT INTO daybreak.news VALUES
	(1, '{"reshaped":true,"whole":true,"facts":{},"rows":[]}'),
	(2, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1771286400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771290000,1771292400,-9223372036854775808],["publish",1771286400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771292400,1771292700,-9223372036854775808],["archive",1771286400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771311600,1771312200,-9223372036854775808],["load",1771200000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771203600,1771206000,-9223372036854775808],["publish",1771200000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771206000,1771206300,-9223372036854775808],["archive",1771200000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771225200,1771225800,-9223372036854775808],["load",1771113600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771117200,1771119600,-9223372036854775808],["publish",1771113600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771119600,1771119900,-9223372036854775808],["archive",1771113600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771138800,1771139400,-9223372036854775808],["load",1771027200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771030800,1771033200,-9223372036854775808],["publish",1771027200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771033200,1771033500,-9223372036854775808],["archive",1771027200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771052400,1771053000,-9223372036854775808],["load",1770940800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770944400,1770946800,-9223372036854775808],["publish",1770940800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770946800,1770947100,-9223372036854775808],["archive",1770940800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770966000,1770966600,-9223372036854775808],["load",1770854400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770858000,1770860400,-9223372036854775808],["publish",1770854400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770860400,1770860700,-9223372036854775808],["archive",1770854400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770879600,1770880200,-9223372036854775808],["load",1770768000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770771600,1770774000,-9223372036854775808],["publish",1770768000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770774000,1770774300,-9223372036854775808],["archive",1770768000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770793200,1770793800,-9223372036854775808],["load",1770681600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770685200,1770687600,-9223372036854775808],["publish",1770681600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770687600,1770687900,-9223372036854775808],["archive",1770681600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770706800,1770707400,-9223372036854775808],["load",1770595200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770598800,1770601200,-9223372036854775808],["publish",1770595200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770601200,1770601500,-9223372036854775808],["archive",1770595200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770620400,1770621000,-9223372036854775808],["load",1770508800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770512400,1770514800,-9223372036854775808],["publish",1770508800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770514800,1770515100,-9223372036854775808],["archive",1770508800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770534000,1770534600,-9223372036854775808],["load",1771372800,true,1,"","FAILED","SCHEDULED",-9223372036854775808,1771376400,1771376460,-9223372036854775808]]}');
INSERT INTO daybreak.note VALUES
	('link key', 'j0UDULB7KxohmnuBoeVv5O3oODm26vpVzgctPVz1gTI'),
	('settings', 'timezone: UTC
deadlines: [{name: report, tasks: [publish], due: "06:00"}]
'),
	('watched
report', '1771376520'),
	('days_after
report
publish
06:00 UTC', '0'),
	('ledger', '{"incidents":[{"id":"20260218-010200-1","opened":1771376520,"failed":1771376460,"called":1771389900,"slip_called":false,"source":"","culprit":{"task":"load","cycle":1771372800,"dated":true},"causes":[{"task":"load","cycle":1771372800,"dated":true}],"nights":[{"deadline":"report","due":1771394400,"paged":true,"promised":1771393078,"on_track_since":-9223372036854775808}],"told":[{"task":"load","cycle":1771372800,"dated":true,"kind":"FAILED","attempt":2,"called":false},{"task":"load","cycle":1771372800,"dated":true,"kind":"FAILED","attempt":2,"called":true}]}],"warned":[],"changes_told":[]}'),
	('decided', '1771389960');
INSERT INTO daybreak.paper VALUES
	('lookout', '', 1771376520, 1, '{}'),
	('call', '20260218-010200-1', 1771389900, 1, '{"by":"","next":"1771390200","number":"1","page":"3bb0be3f-9ca2-4084-923a-7e34cae4be58","round":"1","stage":"RINGING","step":"1"}'),
	('hold', 'hold01', 1771389900, 1, '{"by":"","cycle":"1771372800","dated":"true","decided":"0","name":"revenue","stage":"OPEN","stops_tasks":"false","summary":"收入 fell by 40%","task":"archive"}'),
	('session', '8c1cb33dfd8c31dd4283c364eac9637300e97b7d2e103fae89af9f0be4062ecf', 1771389900, 0, '{"seal":"efea7121a540283ea23d591fe8c191a73ce4236726ec32739a3d14b1875e0335"}');
INSERT INTO daybreak_metrics.checkpoint VALUES
	(2, 1771315200000),
	(3, 1771372800000),
	(0, 1771206600000),
	(1, 1771389900000);
INSERT INTO daybreak_metrics.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"daybreak_metrics"', NULL, 'daybreak', '2026-12-31 23:31:29.502407', 0, true),
	(1, '1', 'samples and rollups', 'SQL', 'V1__samples_and_rollups.sql', -893924797, 'daybreak', '2026-12-31 23:31:29.525928', 62, true);
INSERT INTO daybreak_metrics.rollup VALUES
	(1, 1770514800000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770514800000, 1, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770515100000, 4, 300, 1, 300, 300, 300, 1),
	(1, 1770515100000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770515100000, 1, 300, 1, 300, 300, 300, 1),
	(1, 1770515100000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770534600000, 2, 600, 1, 600, 600, 600, 1),
	(1, 1770534600000, 1, 600, 1, 600, 600, 600, 1),
	(1, 1770601200000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770601200000, 1, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770601500000, 4, 300, 1, 300, 300, 300, 1),
	(1, 1770601500000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770601500000, 1, 300, 1, 300, 300, 300, 1),
	(1, 1770601500000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770621000000, 2, 600, 1, 600, 600, 600, 1),
	(1, 1770621000000, 1, 600, 1, 600, 600, 600, 1),
	(1, 1770687600000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770687600000, 1, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770687900000, 4, 300, 1, 300, 300, 300, 1),
	(1, 1770687900000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770687900000, 1, 300, 1, 300, 300, 300, 1),
	(1, 1770687900000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770707400000, 2, 600, 1, 600, 600, 600, 1),
	(1, 1770707400000, 1, 600, 1, 600, 600, 600, 1),
	(1, 1770774000000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770774000000, 1, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770774300000, 4, 300, 1, 300, 300, 300, 1),
	(1, 1770774300000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770774300000, 1, 300, 1, 300, 300, 300, 1),
	(1, 1770774300000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770793800000, 2, 600, 1, 600, 600, 600, 1),
	(1, 1770793800000, 1, 600, 1, 600, 600, 600, 1),
	(1, 1770860400000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770860400000, 1, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770860700000, 4, 300, 1, 300, 300, 300, 1),
	(1, 1770860700000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770860700000, 1, 300, 1, 300, 300, 300, 1),
	(1, 1770860700000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770880200000, 2, 600, 1, 600, 600, 600, 1),
	(1, 1770880200000, 1, 600, 1, 600, 600, 600, 1),
	(1, 1770946800000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770946800000, 1, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1770947100000, 4, 300, 1, 300, 300, 300, 1),
	(1, 1770947100000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770947100000, 1, 300, 1, 300, 300, 300, 1),
	(1, 1770947100000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1770966600000, 2, 600, 1, 600, 600, 600, 1),
	(1, 1770966600000, 1, 600, 1, 600, 600, 600, 1),
	(1, 1771033200000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1771033200000, 1, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1771033500000, 4, 300, 1, 300, 300, 300, 1),
	(1, 1771033500000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1771033500000, 1, 300, 1, 300, 300, 300, 1),
	(1, 1771033500000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1771053000000, 2, 600, 1, 600, 600, 600, 1),
	(1, 1771053000000, 1, 600, 1, 600, 600, 600, 1),
	(1, 1771119600000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1771119600000, 1, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1771119900000, 4, 300, 1, 300, 300, 300, 1),
	(1, 1771119900000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1771119900000, 1, 300, 1, 300, 300, 300, 1),
	(1, 1771119900000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1771139400000, 2, 600, 1, 600, 600, 600, 1),
	(1, 1771139400000, 1, 600, 1, 600, 600, 600, 1),
	(1, 1771206000000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1771206000000, 1, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1771206300000, 4, 300, 1, 300, 300, 300, 1),
	(1, 1771206300000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1771206300000, 1, 300, 1, 300, 300, 300, 1),
	(1, 1771206300000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1771225800000, 2, 600, 1, 600, 600, 600, 1),
	(1, 1771225800000, 1, 600, 1, 600, 600, 600, 1),
	(1, 1771292400000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1771292400000, 1, 2400, 1, 2400, 2400, 2400, 1),
	(1, 1771292700000, 4, 300, 1, 300, 300, 300, 1),
	(1, 1771292700000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1771292700000, 1, 300, 1, 300, 300, 300, 1),
	(1, 1771292700000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1771312200000, 2, 600, 1, 600, 600, 600, 1),
	(1, 1771312200000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1770512400000, 1, 2700, 2, 300, 2400, 2700, 2),
	(2, 1770512400000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(2, 1770512400000, 4, 300, 1, 300, 300, 300, 1),
	(2, 1770512400000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770512400000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770534000000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1770534000000, 2, 600, 1, 600, 600, 600, 1),
	(2, 1770598800000, 1, 2700, 2, 300, 2400, 2700, 2),
	(2, 1770598800000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(2, 1770598800000, 4, 300, 1, 300, 300, 300, 1),
	(2, 1770598800000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770598800000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770620400000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1770620400000, 2, 600, 1, 600, 600, 600, 1),
	(2, 1770685200000, 1, 2700, 2, 300, 2400, 2700, 2),
	(2, 1770685200000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(2, 1770685200000, 4, 300, 1, 300, 300, 300, 1),
	(2, 1770685200000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770685200000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770706800000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1770706800000, 2, 600, 1, 600, 600, 600, 1),
	(2, 1770771600000, 1, 2700, 2, 300, 2400, 2700, 2),
	(2, 1770771600000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(2, 1770771600000, 4, 300, 1, 300, 300, 300, 1),
	(2, 1770771600000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770771600000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770793200000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1770793200000, 2, 600, 1, 600, 600, 600, 1),
	(2, 1770858000000, 1, 2700, 2, 300, 2400, 2700, 2),
	(2, 1770858000000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(2, 1770858000000, 4, 300, 1, 300, 300, 300, 1),
	(2, 1770858000000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770858000000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770879600000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1770879600000, 2, 600, 1, 600, 600, 600, 1),
	(2, 1770944400000, 1, 2700, 2, 300, 2400, 2700, 2),
	(2, 1770944400000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(2, 1770944400000, 4, 300, 1, 300, 300, 300, 1),
	(2, 1770944400000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770944400000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1770966000000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1770966000000, 2, 600, 1, 600, 600, 600, 1),
	(2, 1771030800000, 1, 2700, 2, 300, 2400, 2700, 2),
	(2, 1771030800000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(2, 1771030800000, 4, 300, 1, 300, 300, 300, 1),
	(2, 1771030800000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1771030800000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1771052400000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1771052400000, 2, 600, 1, 600, 600, 600, 1),
	(2, 1771117200000, 1, 2700, 2, 300, 2400, 2700, 2),
	(2, 1771117200000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(2, 1771117200000, 4, 300, 1, 300, 300, 300, 1),
	(2, 1771117200000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1771117200000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1771138800000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1771138800000, 2, 600, 1, 600, 600, 600, 1),
	(2, 1771203600000, 1, 2700, 2, 300, 2400, 2700, 2),
	(2, 1771203600000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(2, 1771203600000, 4, 300, 1, 300, 300, 300, 1),
	(2, 1771203600000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1771203600000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1771225200000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1771225200000, 2, 600, 1, 600, 600, 600, 1),
	(2, 1771290000000, 1, 2700, 2, 300, 2400, 2700, 2),
	(2, 1771290000000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(2, 1771290000000, 4, 300, 1, 300, 300, 300, 1),
	(2, 1771290000000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1771290000000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(2, 1771311600000, 1, 600, 1, 600, 600, 600, 1),
	(2, 1771311600000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1770508800000, 1, 3300, 3, 300, 2400, 3300, 3),
	(3, 1770508800000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1770508800000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(3, 1770508800000, 4, 300, 1, 300, 300, 300, 1),
	(3, 1770508800000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770508800000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770595200000, 1, 3300, 3, 300, 2400, 3300, 3),
	(3, 1770595200000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1770595200000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(3, 1770595200000, 4, 300, 1, 300, 300, 300, 1),
	(3, 1770595200000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770595200000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770681600000, 1, 3300, 3, 300, 2400, 3300, 3),
	(3, 1770681600000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1770681600000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(3, 1770681600000, 4, 300, 1, 300, 300, 300, 1),
	(3, 1770681600000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770681600000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770768000000, 1, 3300, 3, 300, 2400, 3300, 3),
	(3, 1770768000000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1770768000000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(3, 1770768000000, 4, 300, 1, 300, 300, 300, 1),
	(3, 1770768000000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770768000000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770854400000, 1, 3300, 3, 300, 2400, 3300, 3),
	(3, 1770854400000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1770854400000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(3, 1770854400000, 4, 300, 1, 300, 300, 300, 1),
	(3, 1770854400000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770854400000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770940800000, 1, 3300, 3, 300, 2400, 3300, 3),
	(3, 1770940800000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1770940800000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(3, 1770940800000, 4, 300, 1, 300, 300, 300, 1),
	(3, 1770940800000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1770940800000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1771027200000, 1, 3300, 3, 300, 2400, 3300, 3),
	(3, 1771027200000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1771027200000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(3, 1771027200000, 4, 300, 1, 300, 300, 300, 1),
	(3, 1771027200000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1771027200000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1771113600000, 1, 3300, 3, 300, 2400, 3300, 3),
	(3, 1771113600000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1771113600000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(3, 1771113600000, 4, 300, 1, 300, 300, 300, 1),
	(3, 1771113600000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1771113600000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1771200000000, 1, 3300, 3, 300, 2400, 3300, 3),
	(3, 1771200000000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1771200000000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(3, 1771200000000, 4, 300, 1, 300, 300, 300, 1),
	(3, 1771200000000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1771200000000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1771286400000, 1, 3300, 3, 300, 2400, 3300, 3),
	(3, 1771286400000, 2, 600, 1, 600, 600, 600, 1),
	(3, 1771286400000, 3, 2400, 1, 2400, 2400, 2400, 1),
	(3, 1771286400000, 4, 300, 1, 300, 300, 300, 1),
	(3, 1771286400000, 5, -15300, 1, -15300, -15300, -15300, 1),
	(3, 1771286400000, 6, -15300, 1, -15300, -15300, -15300, 1),
	(1, 1771388700000, 8, 40, 2, 10, 30, 20, 1),
	(1, 1771388700000, 7, 40, 2, 10, 30, 20, 1),
	(1, 1771389600000, 8, 70, 1, 70, 70, 70, 1),
	(1, 1771389600000, 7, 70, 1, 70, 70, 70, 1);
INSERT INTO daybreak_metrics.sample VALUES
	(29521870, 2, 0, 600),
	(29520430, 2, 0, 600),
	(29521540, 3, 0, 2400),
	(29521545, 4, 0, 300),
	(29521545, 6, 0, -15300),
	(29523145, 8, 0, 10),
	(29523146, 8, 0, 30),
	(29523164, 8, 55000, 70);
INSERT INTO daybreak_metrics.series VALUES
	(1, 510626048, 0, 'task.duration', '', 'daybreak', '', '', '', 's', 1771312200000, 0),
	(5, 1340075254, 0, 'deadline.lateness', '', 'daybreak', '', '', '', 's', 1770515100000, 0),
	(4, 162329615, 1, 'task.duration', '', 'daybreak', '', 'publish', '', 's', 1771292700000, 1771292700000),
	(3, -642396698, 1, 'task.duration', '', 'daybreak', '', 'load', '', 's', 1771292400000, 1771292400000),
	(6, -2000146006, 5, 'deadline.lateness', '', 'daybreak', '', 'report', '', 's', 1770515100000, 1771292700000),
	(2, -350406718, 1, 'task.duration', '', 'daybreak', '', 'archive', '', 's', 1771312200000, 1771312200000),
	(7, -687829040, 0, 'cpu', '', 'HOST', '', '', '', '', 1771388700000, 0),
	(8, 421259417, 7, 'cpu', '', 'HOST', '', 'h1', '', '', 1771388700000, 1771389895000);
INSERT INTO daybreak_metrics.span VALUES
	(0, 1771225800000, 1771226100000, 0),
	(0, 1771292400000, 1771292700000, 0),
	(0, 1771292700000, 1771293000000, 0),
	(0, 1771312200000, 1771312500000, 0),
	(1, 1770514800000, 1770515100000, 0),
	(1, 1770515100000, 1770515400000, 0),
	(1, 1770534600000, 1770534900000, 0),
	(1, 1770601200000, 1770601500000, 0),
	(1, 1770601500000, 1770601800000, 0),
	(1, 1770621000000, 1770621300000, 0),
	(1, 1770687600000, 1770687900000, 0),
	(1, 1770687900000, 1770688200000, 0),
	(1, 1770707400000, 1770707700000, 0),
	(1, 1770774000000, 1770774300000, 0),
	(1, 1770774300000, 1770774600000, 0),
	(1, 1770793800000, 1770794100000, 0),
	(1, 1770860400000, 1770860700000, 0),
	(1, 1770860700000, 1770861000000, 0),
	(1, 1770880200000, 1770880500000, 0),
	(1, 1770946800000, 1770947100000, 0),
	(1, 1770947100000, 1770947400000, 0),
	(1, 1770966600000, 1770966900000, 0),
	(1, 1771033200000, 1771033500000, 0),
	(1, 1771033500000, 1771033800000, 0),
	(1, 1771053000000, 1771053300000, 0),
	(1, 1771119600000, 1771119900000, 0),
	(1, 1771119900000, 1771120200000, 0),
	(1, 1771139400000, 1771139700000, 0),
	(1, 1771206000000, 1771206300000, 0),
	(1, 1771206300000, 1771206600000, 0),
	(1, 1771225800000, 1771226100000, 0),
	(1, 1771292400000, 1771292700000, 0),
	(1, 1771292700000, 1771293000000, 0),
	(1, 1771312200000, 1771312500000, 0),
	(2, 1770512400000, 1770516000000, 0),
	(2, 1770534000000, 1770537600000, 0),
	(2, 1770598800000, 1770602400000, 0),
	(2, 1770620400000, 1770624000000, 0),
	(2, 1770685200000, 1770688800000, 0),
	(2, 1770706800000, 1770710400000, 0),
	(2, 1770771600000, 1770775200000, 0),
	(2, 1770793200000, 1770796800000, 0),
	(2, 1770858000000, 1770861600000, 0),
	(2, 1770879600000, 1770883200000, 0),
	(2, 1770944400000, 1770948000000, 0),
	(2, 1770966000000, 1770969600000, 0),
	(2, 1771030800000, 1771034400000, 0),
	(2, 1771052400000, 1771056000000, 0),
	(2, 1771117200000, 1771120800000, 0),
	(2, 1771138800000, 1771142400000, 0),
	(2, 1771203600000, 1771207200000, 0),
	(2, 1771225200000, 1771228800000, 0),
	(2, 1771290000000, 1771293600000, 0),
	(2, 1771311600000, 1771315200000, 0),
	(3, 1770508800000, 1770595200000, 0),
	(3, 1770595200000, 1770681600000, 0),
	(3, 1770681600000, 1770768000000, 0),
	(3, 1770768000000, 1770854400000, 0),
	(3, 1770854400000, 1770940800000, 0),
	(3, 1770940800000, 1771027200000, 0),
	(3, 1771027200000, 1771113600000, 0),
	(3, 1771113600000, 1771200000000, 0),
	(3, 1771200000000, 1771286400000, 0),
	(3, 1771286400000, 1771372800000, 0),
	(0, 1771388700000, 1771389000000, 0),
	(0, 1771389600000, 1771389900000, 0),
	(2, 1771387200000, 1771390800000, 1),
	(3, 1771372800000, 1771459200000, 1),
	(1, 1771388700000, 1771389000000, 0),
	(1, 1771389600000, 1771389900000, 0);
SELECT pg_catalog.setval('daybreak.event_serial_seq', 4, true);
ALTER TABLE ONLY daybreak.delivery
    ADD CONSTRAINT delivery_pkey PRIMARY KEY (event, channel, person, round);
ALTER TABLE ONLY daybreak.event
    ADD CONSTRAINT event_id_key UNIQUE (id);
ALTER TABLE ONLY daybreak.event
    ADD CONSTRAINT event_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY daybreak.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY daybreak.lease
    ADD CONSTRAINT lease_pkey PRIMARY KEY (epoch);
ALTER TABLE ONLY daybreak.news
    ADD CONSTRAINT news_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY daybreak_metrics.checkpoint
    ADD CONSTRAINT checkpoint_pkey PRIMARY KEY (level);
ALTER TABLE ONLY daybreak_metrics.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY daybreak_metrics.rollup
    ADD CONSTRAINT rollup_pkey PRIMARY KEY (level, since, series);
ALTER TABLE ONLY daybreak_metrics.sample
    ADD CONSTRAINT sample_pkey PRIMARY KEY (minute, series, millis);
ALTER TABLE ONLY daybreak_metrics.series
    ADD CONSTRAINT series_pkey PRIMARY KEY (id);
ALTER TABLE ONLY daybreak_metrics.shelf
    ADD CONSTRAINT shelf_pkey PRIMARY KEY (name);
ALTER TABLE ONLY daybreak_metrics.span
    ADD CONSTRAINT span_pkey PRIMARY KEY (level, since);
CREATE INDEX attempt_by_task ON daybreak.attempt USING btree (md5(task), cycle);
CREATE UNIQUE INDEX attempt_key ON daybreak.attempt USING btree (cycle, md5(task), md5(part), number, slot);
CREATE INDEX delivery_pending ON daybreak.delivery USING btree (event) WHERE (progress = 'PENDING'::text);
CREATE UNIQUE INDEX edge_key ON daybreak.edge USING btree (source, md5(upstream), md5(downstream), offset_days, offset_seconds, span_days, span_seconds);
CREATE INDEX event_by_incident ON daybreak.event USING btree (incident);
CREATE UNIQUE INDEX fact_key ON daybreak.fact USING btree (source, md5(name));
CREATE INDEX flyway_schema_history_s_idx ON daybreak.flyway_schema_history USING btree (success);
CREATE UNIQUE INDEX forecast_key ON daybreak.forecast USING btree (md5(deadline), due, given);
CREATE UNIQUE INDEX note_key ON daybreak.note USING btree (md5(name));
CREATE INDEX paper_by_date ON daybreak.paper USING btree (kind, dated);
CREATE UNIQUE INDEX paper_key ON daybreak.paper USING btree (kind, md5(id));
CREATE INDEX paper_open ON daybreak.paper USING btree (kind) WHERE (open = 1);
CREATE UNIQUE INDEX task_key ON daybreak.task USING btree (source, md5(name));
CREATE INDEX flyway_schema_history_s_idx ON daybreak_metrics.flyway_schema_history USING btree (success);
CREATE INDEX series_by_hash ON daybreak_metrics.series USING btree (hash);
CREATE INDEX series_by_name ON daybreak_metrics.series USING btree (name);
CREATE INDEX span_pending ON daybreak_metrics.span USING btree (level, since) WHERE (pending = 1);
ALTER TABLE ONLY daybreak.delivery
    ADD CONSTRAINT delivery_event_fkey FOREIGN KEY (event) REFERENCES daybreak.event(id) ON DELETE CASCADE;
