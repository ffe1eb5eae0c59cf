-- Each kind of record gets a table of its own. Words for people are stored as a JSON object with one
-- field for each language, or as an empty text.

-- A hold is active while it still explains why its runs are not going on.
CREATE TABLE hold (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  task TEXT NOT NULL,
  cycle INTEGER NOT NULL,
  dated INTEGER NOT NULL,
  summary TEXT NOT NULL,
  stops_tasks INTEGER NOT NULL,
  opened INTEGER NOT NULL,
  stage TEXT NOT NULL,
  decided_by TEXT NOT NULL,
  decided INTEGER NOT NULL,
  ends INTEGER NOT NULL,
  active INTEGER NOT NULL
);
CREATE INDEX hold_active ON hold (opened) WHERE active = 1;
INSERT INTO hold
SELECT id, json_extract(body, '$.name'), json_extract(body, '$.task'), CAST(json_extract(body, '$.cycle') AS INTEGER),
       CASE WHEN json_extract(body, '$.dated') = 'true' THEN 1 ELSE 0 END, json_extract(body, '$.summary'),
       CASE WHEN json_extract(body, '$.stops_tasks') = 'true' THEN 1 ELSE 0 END, dated, json_extract(body, '$.stage'),
       json_extract(body, '$.by'), CAST(json_extract(body, '$.decided') AS INTEGER),
       coalesce(CAST(json_extract(body, '$.until') AS INTEGER), dated + 259200), open
FROM paper WHERE kind = 'hold';

-- A retry, run or kill that was asked for. done is when it was carried out, or 0.
CREATE TABLE offer (
  code TEXT PRIMARY KEY,
  person TEXT NOT NULL,
  action TEXT NOT NULL,
  task TEXT NOT NULL,
  cycle INTEGER NOT NULL,
  dated INTEGER NOT NULL,
  seen TEXT NOT NULL,
  made INTEGER NOT NULL,
  confirmed INTEGER NOT NULL,
  done INTEGER NOT NULL
);
INSERT INTO offer
SELECT id, json_extract(body, '$.who'), json_extract(body, '$.action'), json_extract(body, '$.task'),
       CAST(json_extract(body, '$.cycle') AS INTEGER), CASE WHEN json_extract(body, '$.dated') = 'true' THEN 1 ELSE 0 END,
       json_extract(body, '$.seen'), dated, 0, 0
FROM paper WHERE kind = 'offer';
UPDATE offer SET confirmed = 1 WHERE code IN (SELECT id FROM paper WHERE kind = 'confirmed');
UPDATE offer SET done = coalesce((
  SELECT dated FROM paper
  WHERE kind = 'steered' AND id = offer.action || ' ' || offer.seen || ' ' || offer.cycle || ' ' || offer.task), 0)
WHERE confirmed = 1;

CREATE TABLE audit_entry (
  id TEXT PRIMARY KEY,
  made INTEGER NOT NULL,
  who TEXT NOT NULL,
  via TEXT NOT NULL,
  what TEXT NOT NULL,
  outcome TEXT NOT NULL
);
CREATE INDEX audit_entry_by_time ON audit_entry (made);
INSERT INTO audit_entry
SELECT id, dated, json_extract(body, '$.who'), json_extract(body, '$.via'), json_extract(body, '$.what'), json_extract(body, '$.outcome')
FROM paper WHERE kind = 'audit';

CREATE TABLE session (
  digest TEXT PRIMARY KEY,
  seal TEXT NOT NULL,
  opened INTEGER NOT NULL
);
INSERT INTO session
SELECT id, json_extract(body, '$.seal'), dated FROM paper WHERE kind = 'session' AND body <> '{}';

CREATE TABLE used_link (
  token TEXT NOT NULL,
  used INTEGER NOT NULL
);
CREATE UNIQUE INDEX used_link_key ON used_link (token);
INSERT INTO used_link SELECT id, dated FROM paper WHERE kind = 'link';

CREATE TABLE sent_report (
  id TEXT NOT NULL,
  sent INTEGER NOT NULL
);
CREATE UNIQUE INDEX sent_report_key ON sent_report (id);
INSERT INTO sent_report SELECT id, dated FROM paper WHERE kind = 'round';

-- beyond is a JSON array of series. silent is a JSON object that says since when each series has had no data.
CREATE TABLE rule_breach (
  rule TEXT NOT NULL,
  incident TEXT NOT NULL,
  opened INTEGER NOT NULL,
  well_since INTEGER NOT NULL,
  beyond TEXT NOT NULL,
  silent TEXT NOT NULL
);
INSERT INTO rule_breach
SELECT id, json_extract(body, '$.incident'), dated, CAST(json_extract(body, '$.well') AS INTEGER),
       (SELECT json_group_array(substr(key, 2)) FROM json_each(body) WHERE key LIKE '+%'),
       (SELECT json_group_object(substr(key, 2), CAST(value AS INTEGER)) FROM json_each(body) WHERE key LIKE '?%')
FROM paper WHERE kind = 'rule' AND open = 1;

-- The leader writes these two afresh when it takes over, so nothing is carried into them.
CREATE TABLE stale_source (
  source TEXT NOT NULL,
  why TEXT NOT NULL,
  catching_up INTEGER NOT NULL
);
CREATE TABLE obstacle (
  task TEXT NOT NULL,
  why TEXT NOT NULL
);

DROP TABLE paper;

CREATE TABLE watched_deadline (
  deadline TEXT NOT NULL,
  since INTEGER NOT NULL
);
CREATE UNIQUE INDEX watched_deadline_key ON watched_deadline (deadline);
INSERT INTO watched_deadline
SELECT substr(name, 9), CAST(body AS INTEGER) FROM note WHERE name LIKE 'watched' || char(10) || '%';

CREATE TABLE schedule_digest (
  deadline TEXT NOT NULL,
  digest TEXT NOT NULL,
  changed INTEGER NOT NULL
);
CREATE UNIQUE INDEX schedule_digest_key ON schedule_digest (deadline);
INSERT INTO schedule_digest
SELECT substr(name, 11), substr(body, 1, instr(body, ' ') - 1), CAST(substr(body, instr(body, ' ') + 1) AS INTEGER)
FROM note WHERE name LIKE 'schedules' || char(10) || '%';

-- The seconds from a task's firing to its deadline's due, as first inferred.
CREATE TABLE due_gap (
  name TEXT NOT NULL,
  seconds INTEGER NOT NULL
);
CREATE UNIQUE INDEX due_gap_key ON due_gap (name);
INSERT INTO due_gap
SELECT substr(name, 15), CAST(body AS INTEGER) FROM note WHERE name LIKE 'firing_to_due' || char(10) || '%';

DELETE FROM note WHERE instr(name, char(10)) > 0;

-- A time that does not apply is NULL. path is a JSON array of tasks.
ALTER TABLE forecast RENAME TO old_forecast;
CREATE TABLE forecast (
  deadline TEXT NOT NULL,
  due INTEGER NOT NULL,
  given INTEGER NOT NULL,
  status TEXT NOT NULL,
  landed INTEGER,
  p10 INTEGER,
  p50 INTEGER,
  p90 INTEGER,
  miss REAL,
  culprit TEXT NOT NULL,
  act_by INTEGER,
  path TEXT NOT NULL,
  reason TEXT NOT NULL,
  paging TEXT NOT NULL
);
INSERT INTO forecast
SELECT deadline, due, given, upper(json_extract(body, '$.status')), unixepoch(json_extract(body, '$.landed')),
       unixepoch(json_extract(body, '$.p10')), unixepoch(json_extract(body, '$.p50')),
       unixepoch(json_extract(body, '$.p90')), json_extract(body, '$.miss'), coalesce(json_extract(body, '$.culprit'), ''),
       unixepoch(json_extract(body, '$.act_by')), json_extract(body, '$.path'), coalesce(json_extract(body, '$.reason'), ''),
       json_object('en', coalesce(json_extract(body, '$.paging'), ''), 'zh', paging_zh)
FROM old_forecast;
DROP TABLE old_forecast;
CREATE UNIQUE INDEX forecast_key ON forecast (deadline, due, given);

UPDATE event SET body = json_remove(
  json_set(body, '$.words', json_object('en', json_extract(body, '$.en'), 'zh', json_extract(body, '$.zh'))), '$.en', '$.zh');
UPDATE delivery SET error = json_object('en', error) WHERE error <> '';
UPDATE channel_error SET error = json_object('en', error);

CREATE INDEX page_call_by_trouble ON page_call (trouble);
