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
	('38badda6-6bff-4a1d-affe-6bbf6d573168', 'phone', 'primary', 0, 'SENT', 0, 1, 1771389900, '', '', 1771389900, 'UNKNOWN');
INSERT INTO daybreak.due_gap VALUES
	('report
publish
due: "06:00" UTC
', 18000);
INSERT INTO daybreak.edge VALUES
	('api', 'load', 'publish', 0, 0, 0, 0);
INSERT INTO daybreak.event VALUES
	(1, '0aa4ef6b-f884-48a0-98aa-628ce83a16eb', 1771376520, 'NOTICE', '20260218-010200-1', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"load failed at 01:01, with no retries left.","zh":"load 于 01:01 失败，不会再自动重试。"},"answers":[],"culprit":{"task":"load","cycle":1771372800,"dated":true},"nights":[{"deadline":"report","due":1771394400}]}'),
	(2, 'b7eace4f-00cd-4f23-87ae-c4007ff916d3', 1771376520, 'NOTICE', '20260218-010200-1', '{"owner":"","url":"","hold":"","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"report is at risk: due 06:00, now expected 02:28 (02:17 to 03:17), if the repair takes as long as usual\nCause: load failed at 01:01, with no retries left\nRetry it by 05:15 to make the deadline\nNo call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"report 有延迟风险：截止 06:00，预计 02:28（02:17 至 03:17） 产出，已计入通常的修复时间\n原因：load 于 01:01 失败，不会再自动重试\n请在 05:15 前重试，才能赶上截止时间\n暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"},"answers":[],"culprit":{"task":"load","cycle":1771372800,"dated":true},"nights":[{"deadline":"report","due":1771394400}]}'),
	(3, '38badda6-6bff-4a1d-affe-6bbf6d573168', 1771389900, 'PAGE', '20260218-010200-1', '{"owner":"","url":"","hold":"","calls":1,"route":0,"trouble":1771389900000000,"ends":false,"words":{"en":"report will be late: due 06:00, now expected 07:05 (05:37 to 13:12), if the repair takes as long as usual\nCause: load failed at 01:01, with no retries left\nRetry it by 05:15 to make the deadline\nCalling now: a run cannot go on without a person.","zh":"report 将会延迟：截止 06:00，预计 07:05（05:37 至 13:12） 产出，已计入通常的修复时间\n原因：load 于 01:01 失败，不会再自动重试\n请在 05:15 前重试，才能赶上截止时间\n正在呼叫：有任务需要人工处理才能继续。"},"answers":[],"culprit":{"task":"load","cycle":1771372800,"dated":true},"nights":[{"deadline":"report","due":1771394400}]}'),
	(4, 'd873e5e3-ad51-460c-873b-4e8b7debbfbe', 1771389900, 'APPROVAL', 'hold-hold01', '{"owner":"","url":"","hold":"hold01","calls":0,"route":-1,"trouble":0,"ends":false,"words":{"en":"The check revenue is waiting for approval before archive, cycle 2026-02-18 goes on.\nSend \"approve hold01\" or \"reject hold01\".\nNo deadline is waiting for this run.\n收入 fell by 40%","zh":"检查 revenue 暂停了 archive（周期 2026-02-18），等待审批。\n请发送 approve hold01 或 reject hold01。\n没有报表在等待这次运行。\n收入 fell by 40%"},"answers":[],"culprit":{"task":"archive","cycle":1771372800,"dated":true},"nights":[]}');
INSERT INTO daybreak.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"daybreak"', NULL, 'daybreak', '2027-01-01 00:33:32.866185', 0, true),
	(1, '1', 'runs and nights', 'SQL', 'V1__runs_and_nights.sql', 393694627, 'daybreak', '2027-01-01 00:33:32.962661', 139, true),
	(2, '2', 'calls commands and outcomes', 'SQL', 'V2__calls_commands_and_outcomes.sql', -1362836542, 'daybreak', '2027-01-01 00:33:33.228957', 48, true),
	(3, '3', 'a table for each record', 'SQL', 'V3__a_table_for_each_record.sql', 433583200, 'daybreak', '2027-01-01 00:33:33.310825', 109, true),
	(4, '4', 'pools groups and errors', 'SQL', 'V4__pools_groups_and_errors.sql', -955631995, 'daybreak', '2027-01-01 00:33:33.471728', 14, true);
INSERT INTO daybreak.forecast VALUES
	('report', 1771394400, 1771376520, 'AT_RISK', NULL, 1771381020, 1771381729, 1771384674, 0, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771376820, 'AT_RISK', NULL, 1771381020, 1771381729, 1771384674, 0, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771377120, 'AT_RISK', NULL, 1771381020, 1771381729, 1771384674, 0, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771377420, 'AT_RISK', NULL, 1771381020, 1771381729, 1771384674, 0, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771377720, 'AT_RISK', NULL, 1771381020, 1771381729, 1771384674, 0, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771378020, 'AT_RISK', NULL, 1771381020, 1771381729, 1771384674, 0, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771378320, 'AT_RISK', NULL, 1771381082, 1771381815, 1771384857, 0, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771378620, 'AT_RISK', NULL, 1771381393, 1771382242, 1771385776, 0.01, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771378920, 'AT_RISK', NULL, 1771381704, 1771382668, 1771386695, 0.024, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771379220, 'AT_RISK', NULL, 1771382015, 1771383095, 1771387613, 0.031, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771379520, 'AT_RISK', NULL, 1771382326, 1771383523, 1771388532, 0.039, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771379820, 'AT_RISK', NULL, 1771382637, 1771383950, 1771389451, 0.045, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771380120, 'AT_RISK', NULL, 1771382948, 1771384377, 1771390369, 0.055, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771380420, 'AT_RISK', NULL, 1771383259, 1771384804, 1771391288, 0.063, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771380720, 'AT_RISK', NULL, 1771383570, 1771385231, 1771392207, 0.074, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771381020, 'AT_RISK', NULL, 1771383881, 1771385659, 1771393126, 0.087, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771381320, 'AT_RISK', NULL, 1771384191, 1771386086, 1771394044, 0.098, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771381620, 'AT_RISK', NULL, 1771384502, 1771386513, 1771394963, 0.112, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771381920, 'AT_RISK', NULL, 1771384813, 1771386941, 1771395882, 0.128, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771382220, 'AT_RISK', NULL, 1771385124, 1771387368, 1771396801, 0.144, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771382520, 'AT_RISK', NULL, 1771385435, 1771387795, 1771397719, 0.16, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771382820, 'AT_RISK', NULL, 1771385745, 1771388223, 1771398638, 0.177, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771383120, 'AT_RISK', NULL, 1771386056, 1771388650, 1771399557, 0.194, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771383420, 'AT_RISK', NULL, 1771386367, 1771389077, 1771400476, 0.211, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771383720, 'AT_RISK', NULL, 1771386678, 1771389505, 1771401394, 0.23, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771384020, 'AT_RISK', NULL, 1771386988, 1771389932, 1771402313, 0.25, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771384320, 'AT_RISK', NULL, 1771387299, 1771390360, 1771403232, 0.27, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771384620, 'AT_RISK', NULL, 1771387610, 1771390787, 1771404151, 0.291, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771384920, 'AT_RISK', NULL, 1771387920, 1771391214, 1771405070, 0.313, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771385220, 'AT_RISK', NULL, 1771388231, 1771391642, 1771405988, 0.336, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771385520, 'AT_RISK', NULL, 1771388542, 1771392069, 1771406907, 0.359, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771385820, 'AT_RISK', NULL, 1771388853, 1771392497, 1771407826, 0.384, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771386120, 'AT_RISK', NULL, 1771389163, 1771392924, 1771408745, 0.409, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771386420, 'AT_RISK', NULL, 1771389474, 1771393351, 1771409663, 0.436, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771386720, 'AT_RISK', NULL, 1771389785, 1771393779, 1771410582, 0.463, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771387020, 'AT_RISK', NULL, 1771390096, 1771394206, 1771411501, 0.491, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771387320, 'AT_RISK', NULL, 1771390406, 1771394634, 1771412420, 0.52, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771387620, 'AT_RISK', NULL, 1771390717, 1771395061, 1771413338, 0.549, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771387920, 'AT_RISK', NULL, 1771391028, 1771395488, 1771414257, 0.579, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771388220, 'AT_RISK', NULL, 1771391338, 1771395916, 1771415176, 0.61, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771388520, 'AT_RISK', NULL, 1771391649, 1771396343, 1771416095, 0.641, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771388820, 'AT_RISK', NULL, 1771391960, 1771396771, 1771417014, 0.672, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771389120, 'AT_RISK', NULL, 1771392271, 1771397198, 1771417932, 0.704, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771389420, 'AT_RISK', NULL, 1771392581, 1771397625, 1771418851, 0.735, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771389720, 'AT_RISK', NULL, 1771392892, 1771398053, 1771419770, 0.765, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"No call for now: there is still time to fix this, and Daybreak will call if it is not fixed by 04:45.","zh":"暂不呼叫：负责人还来得及处理；将于 04:45 呼叫。"}'),
	('report', 1771394400, 1771389900, 'AT_RISK', NULL, 1771393078, 1771398309, 1771420321, 0.783, 'load', 1771391700, '["load","publish"]', 'load failed at 01:01, with no retries left', '{"en":"Calling now: a run cannot go on without a person.","zh":"正在呼叫：有任务需要人工处理才能继续。"}');
INSERT INTO daybreak.hold VALUES
	('hold01', 'revenue', 'archive', 1771372800, 1, '收入 fell by 40%', 0, 1771389900, 'OPEN', '', 0, 1771649100, 1);
INSERT INTO daybreak.lease VALUES
	(1, '-infinity');
INSERT INTO daybreak.news VALUES
	(1, '{"reshaped":true,"whole":true,"facts":{},"rows":[]}'),
	(2, '{"reshaped":false,"whole":true,"facts":{},"rows":[["load",1771286400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771290000,1771292400,-9223372036854775808],["publish",1771286400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771292400,1771292700,-9223372036854775808],["archive",1771286400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771311600,1771312200,-9223372036854775808],["load",1771200000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771203600,1771206000,-9223372036854775808],["publish",1771200000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771206000,1771206300,-9223372036854775808],["archive",1771200000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771225200,1771225800,-9223372036854775808],["load",1771113600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771117200,1771119600,-9223372036854775808],["publish",1771113600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771119600,1771119900,-9223372036854775808],["archive",1771113600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771138800,1771139400,-9223372036854775808],["load",1771027200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771030800,1771033200,-9223372036854775808],["publish",1771027200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771033200,1771033500,-9223372036854775808],["archive",1771027200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1771052400,1771053000,-9223372036854775808],["load",1770940800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770944400,1770946800,-9223372036854775808],["publish",1770940800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770946800,1770947100,-9223372036854775808],["archive",1770940800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770966000,1770966600,-9223372036854775808],["load",1770854400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770858000,1770860400,-9223372036854775808],["publish",1770854400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770860400,1770860700,-9223372036854775808],["archive",1770854400,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770879600,1770880200,-9223372036854775808],["load",1770768000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770771600,1770774000,-9223372036854775808],["publish",1770768000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770774000,1770774300,-9223372036854775808],["archive",1770768000,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770793200,1770793800,-9223372036854775808],["load",1770681600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770685200,1770687600,-9223372036854775808],["publish",1770681600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770687600,1770687900,-9223372036854775808],["archive",1770681600,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770706800,1770707400,-9223372036854775808],["load",1770595200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770598800,1770601200,-9223372036854775808],["publish",1770595200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770601200,1770601500,-9223372036854775808],["archive",1770595200,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770620400,1770621000,-9223372036854775808],["load",1770508800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770512400,1770514800,-9223372036854775808],["publish",1770508800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770514800,1770515100,-9223372036854775808],["archive",1770508800,true,1,"","SUCCESS","SCHEDULED",-9223372036854775808,1770534000,1770534600,-9223372036854775808],["load",1771372800,true,1,"","FAILED","SCHEDULED",-9223372036854775808,1771376400,1771376460,-9223372036854775808]]}');
INSERT INTO daybreak.note VALUES
	('link key', 'YsuDli5RRRQAy62skLv-r-mMK8iQEsGBw2eWro-_cs8'),
	('settings', 'timezone: UTC
deadlines: [{name: report, tasks: [publish], due: "06:00"}]
'),
	('decided', '1771389960'),
	('outcomes recorded', '1771389960'),
	('ledger', '{"incidents":[{"id":"20260218-010200-1","opened":1771376520,"failed":1771376460,"called":1771389900,"slip_called":false,"source":"","route":0,"recipients":"[] [primary, backup]","hold":"","trouble":1771389900000000,"culprit":{"task":"load","cycle":1771372800,"dated":true},"causes":[{"task":"load","cycle":1771372800,"dated":true}],"nights":[{"deadline":"report","due":1771394400,"paged":true,"promised":1771393078,"on_track_since":-9223372036854775808,"owner":"","run":{"task":"publish","cycle":1771372800,"dated":false}}],"told":[{"task":"load","cycle":1771372800,"dated":true,"kind":"FAILED","attempt":2,"called":false},{"task":"load","cycle":1771372800,"dated":true,"kind":"FAILED","attempt":2,"called":true}]}],"warned":[],"changes_told":[]}');
INSERT INTO daybreak.page_call VALUES
	('20260218-010200-1', 1, 0, 1771389900000000, '38badda6-6bff-4a1d-affe-6bbf6d573168', 1771389900, 'RINGING', 1, 1, 1771390200, 'primary', 1, '');
INSERT INTO daybreak.session VALUES
	('bc73b0071a909e1552c2a284044d7d49d63248983c8677c42bc688bdbe8fad29', 'b7782eeb99ad6273e55c96be762e78fd02281f4f128d9b19173d8c3a2a98a9d6', 1771389900);
INSERT INTO daybreak.watched_deadline VALUES
	('report', 1771376520);
INSERT INTO daybreak_metrics.checkpoint VALUES
	(0, 1771206600000),
	(1, 1771389900000),
	(2, 1771315200000),
	(3, 1771372800000);
INSERT INTO daybreak_metrics.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"daybreak_metrics"', NULL, 'daybreak', '2027-01-01 00:33:34.220115', 0, true),
	(1, '1', 'samples and rollups', 'SQL', 'V1__samples_and_rollups.sql', -893924797, 'daybreak', '2027-01-01 00:33:34.266018', 84, true);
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
	(2, -350406718, 1, 'task.duration', '', 'daybreak', '', 'archive', '', 's', 1771312200000, 1771312200000),
	(6, -2000146006, 5, 'deadline.lateness', '', 'daybreak', '', 'report', '', 's', 1770515100000, 1771292700000),
	(4, 162329615, 1, 'task.duration', '', 'daybreak', '', 'publish', '', 's', 1771292700000, 1771292700000),
	(3, -642396698, 1, 'task.duration', '', 'daybreak', '', 'load', '', 's', 1771292400000, 1771292400000),
	(7, -687829040, 0, 'cpu', '', 'HOST', '', '', '', '', 1771388700000, 0),
	(8, 421259417, 7, 'cpu', '', 'HOST', '', 'h1', '', '', 1771388700000, 1771389895000);
INSERT INTO daybreak_metrics.span VALUES
	(0, 1771388700000, 1771389000000, 0),
	(0, 1771389600000, 1771389900000, 0),
	(2, 1771387200000, 1771390800000, 1),
	(3, 1771372800000, 1771459200000, 1),
	(1, 1771388700000, 1771389000000, 0),
	(1, 1771389600000, 1771389900000, 0),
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
	(3, 1771286400000, 1771372800000, 0);
SELECT pg_catalog.setval('daybreak.event_serial_seq', 4, true);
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
