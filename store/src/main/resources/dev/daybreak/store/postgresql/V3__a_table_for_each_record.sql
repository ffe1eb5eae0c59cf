-- The tables are those of ../sqlite, which explains them.

-- PostgreSQL cannot read JSON that has an escaped NUL.
DELETE FROM paper WHERE kind = 'lookout';
UPDATE paper SET body = replace(body, '\u0000', '\ufffd') WHERE strpos(body, '\u0000') > 0;
UPDATE event SET body = replace(body, '\u0000', '\ufffd') WHERE strpos(body, '\u0000') > 0;
UPDATE forecast SET body = replace(body, '\u0000', '\ufffd') WHERE strpos(body, '\u0000') > 0;

CREATE TABLE hold (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  task TEXT NOT NULL,
  cycle BIGINT NOT NULL,
  dated BIGINT NOT NULL,
  summary TEXT NOT NULL,
  stops_tasks BIGINT NOT NULL,
  opened BIGINT NOT NULL,
  stage TEXT NOT NULL,
  decided_by TEXT NOT NULL,
  decided BIGINT NOT NULL,
  ends BIGINT NOT NULL,
  active BIGINT NOT NULL
);
CREATE INDEX hold_active ON hold (opened) WHERE active = 1;
INSERT INTO hold
SELECT id, (body::json ->> 'name'), (body::json ->> 'task'), CAST((body::json ->> 'cycle') AS BIGINT),
       CASE WHEN (body::json ->> 'dated') = 'true' THEN 1 ELSE 0 END, (body::json ->> 'summary'),
       CASE WHEN (body::json ->> 'stops_tasks') = 'true' THEN 1 ELSE 0 END, dated, (body::json ->> 'stage'),
       (body::json ->> 'by'), CAST((body::json ->> 'decided') AS BIGINT),
       coalesce(CAST((body::json ->> 'until') AS BIGINT), dated + 259200), open
FROM paper WHERE kind = 'hold';

CREATE TABLE offer (
  code TEXT PRIMARY KEY,
  person TEXT NOT NULL,
  action TEXT NOT NULL,
  task TEXT NOT NULL,
  cycle BIGINT NOT NULL,
  dated BIGINT NOT NULL,
  seen TEXT NOT NULL,
  made BIGINT NOT NULL,
  confirmed BIGINT NOT NULL,
  done BIGINT NOT NULL
);
INSERT INTO offer
SELECT id, (body::json ->> 'who'), (body::json ->> 'action'), (body::json ->> 'task'),
       CAST((body::json ->> 'cycle') AS BIGINT), CASE WHEN (body::json ->> 'dated') = 'true' THEN 1 ELSE 0 END,
       (body::json ->> 'seen'), dated, 0, 0
FROM paper WHERE kind = 'offer';
UPDATE offer SET confirmed = 1 WHERE code IN (SELECT id FROM paper WHERE kind = 'confirmed');
UPDATE offer SET done = coalesce((
  SELECT dated FROM paper
  WHERE kind = 'steered' AND id = offer.action || ' ' || offer.seen || ' ' || offer.cycle || ' ' || offer.task), 0)
WHERE confirmed = 1;

CREATE TABLE audit_entry (
  id TEXT PRIMARY KEY,
  made BIGINT NOT NULL,
  who TEXT NOT NULL,
  via TEXT NOT NULL,
  what TEXT NOT NULL,
  outcome TEXT NOT NULL
);
CREATE INDEX audit_entry_by_time ON audit_entry (made);
INSERT INTO audit_entry
SELECT id, dated, (body::json ->> 'who'), (body::json ->> 'via'), (body::json ->> 'what'), (body::json ->> 'outcome')
FROM paper WHERE kind = 'audit';

CREATE TABLE session (
  digest TEXT PRIMARY KEY,
  seal TEXT NOT NULL,
  opened BIGINT NOT NULL
);
INSERT INTO session
SELECT id, (body::json ->> 'seal'), dated FROM paper WHERE kind = 'session' AND body <> '{}';

CREATE TABLE used_link (
  token TEXT NOT NULL,
  used BIGINT NOT NULL
);
CREATE UNIQUE INDEX used_link_key ON used_link (md5(token));
INSERT INTO used_link SELECT id, dated FROM paper WHERE kind = 'link';

CREATE TABLE sent_report (
  id TEXT NOT NULL,
  sent BIGINT NOT NULL
);
CREATE UNIQUE INDEX sent_report_key ON sent_report (md5(id));
INSERT INTO sent_report SELECT id, dated FROM paper WHERE kind = 'round';

CREATE TABLE rule_breach (
  rule TEXT NOT NULL,
  incident TEXT NOT NULL,
  opened BIGINT NOT NULL,
  well_since BIGINT NOT NULL,
  beyond TEXT NOT NULL,
  silent TEXT NOT NULL
);
INSERT INTO rule_breach
SELECT id, (body::json ->> 'incident'), dated, CAST((body::json ->> 'well') AS BIGINT),
       (SELECT coalesce(json_agg(substr(key, 2))::text, '[]') FROM json_each_text(body::json) WHERE key LIKE '+%'),
       (SELECT coalesce(json_object_agg(substr(key, 2), value::bigint)::text, '{}') FROM json_each_text(body::json) WHERE key LIKE '?%')
FROM paper WHERE kind = 'rule' AND open = 1;

CREATE TABLE stale_source (
  source TEXT NOT NULL,
  why TEXT NOT NULL,
  catching_up BIGINT NOT NULL
);
CREATE TABLE obstacle (
  task TEXT NOT NULL,
  why TEXT NOT NULL
);

DROP TABLE paper;

CREATE TABLE watched_deadline (
  deadline TEXT NOT NULL,
  since BIGINT NOT NULL
);
CREATE UNIQUE INDEX watched_deadline_key ON watched_deadline (md5(deadline));
INSERT INTO watched_deadline
SELECT substr(name, 9), CAST(body AS BIGINT) FROM note WHERE name LIKE 'watched' || chr(10) || '%';

CREATE TABLE schedule_digest (
  deadline TEXT NOT NULL,
  digest TEXT NOT NULL,
  changed BIGINT NOT NULL
);
CREATE UNIQUE INDEX schedule_digest_key ON schedule_digest (md5(deadline));
INSERT INTO schedule_digest
SELECT substr(name, 11), substr(body, 1, strpos(body, ' ') - 1), CAST(substr(body, strpos(body, ' ') + 1) AS BIGINT)
FROM note WHERE name LIKE 'schedules' || chr(10) || '%';

CREATE TABLE due_gap (
  name TEXT NOT NULL,
  seconds BIGINT NOT NULL
);
CREATE UNIQUE INDEX due_gap_key ON due_gap (md5(name));
INSERT INTO due_gap
SELECT substr(name, 15), CAST(body AS BIGINT) FROM note WHERE name LIKE 'firing_to_due' || chr(10) || '%';

DELETE FROM note WHERE strpos(name, chr(10)) > 0;

ALTER TABLE forecast RENAME TO old_forecast;
CREATE TABLE forecast (
  deadline TEXT NOT NULL,
  due BIGINT NOT NULL,
  given BIGINT NOT NULL,
  status TEXT NOT NULL,
  landed BIGINT,
  p10 BIGINT,
  p50 BIGINT,
  p90 BIGINT,
  miss DOUBLE PRECISION,
  culprit TEXT NOT NULL,
  act_by BIGINT,
  path TEXT NOT NULL,
  reason TEXT NOT NULL,
  paging TEXT NOT NULL
);
INSERT INTO forecast
SELECT deadline, due, given, upper((body::json ->> 'status')), CAST(extract(epoch FROM (body::json ->> 'landed')::timestamptz) AS BIGINT),
       CAST(extract(epoch FROM (body::json ->> 'p10')::timestamptz) AS BIGINT), CAST(extract(epoch FROM (body::json ->> 'p50')::timestamptz) AS BIGINT),
       CAST(extract(epoch FROM (body::json ->> 'p90')::timestamptz) AS BIGINT), (body::json ->> 'miss')::double precision, coalesce((body::json ->> 'culprit'), ''),
       CAST(extract(epoch FROM (body::json ->> 'act_by')::timestamptz) AS BIGINT), (body::json ->> 'path'), coalesce((body::json ->> 'reason'), ''),
       json_build_object('en', coalesce((body::json ->> 'paging'), ''), 'zh', paging_zh)::text
FROM old_forecast;
DROP TABLE old_forecast;
CREATE UNIQUE INDEX forecast_key ON forecast (md5(deadline), due, given);

UPDATE event SET body = ((body::jsonb - 'en' - 'zh')
  || jsonb_build_object('words', jsonb_build_object('en', body::jsonb -> 'en', 'zh', body::jsonb -> 'zh')))::text;
UPDATE delivery SET error = json_build_object('en', error)::text WHERE error <> '';
UPDATE channel_error SET error = json_build_object('en', error)::text;

CREATE INDEX page_call_by_trouble ON page_call (trouble);
