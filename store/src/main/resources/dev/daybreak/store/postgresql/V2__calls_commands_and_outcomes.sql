-- The tables are those of ../sqlite, which explains them.

CREATE TABLE page_call (
  incident TEXT NOT NULL,
  number BIGINT NOT NULL,
  route BIGINT NOT NULL,
  trouble BIGINT NOT NULL,
  page TEXT NOT NULL,
  made BIGINT NOT NULL,
  stage TEXT NOT NULL,
  step BIGINT NOT NULL,
  round BIGINT NOT NULL,
  next_turn BIGINT NOT NULL,
  person TEXT NOT NULL,
  rung BIGINT NOT NULL,
  answered_by TEXT NOT NULL,
  PRIMARY KEY (incident, number)
);
CREATE INDEX page_call_open ON page_call (made) WHERE stage <> 'OVER';

INSERT INTO page_call
SELECT id, CAST((body::json ->> 'number') AS BIGINT), 0, 0, (body::json ->> 'page'), dated,
       (body::json ->> 'stage'), CAST((body::json ->> 'step') AS BIGINT),
       CAST((body::json ->> 'round') AS BIGINT), CAST((body::json ->> 'next') AS BIGINT), '', 0,
       (body::json ->> 'by')
FROM paper WHERE kind = 'call';

CREATE TABLE command (
  channel TEXT NOT NULL,
  id TEXT NOT NULL,
  identity TEXT NOT NULL,
  words TEXT NOT NULL,
  heard BIGINT NOT NULL,
  done BIGINT NOT NULL
);
CREATE UNIQUE INDEX command_key ON command (channel, md5(id));
CREATE INDEX command_undone ON command (heard) WHERE done = 0;

INSERT INTO command
SELECT substr(id, 1, strpos(id, ' ') - 1), substr(id, strpos(id, ' ') + 1), '', '', dated, 1
FROM paper WHERE kind = 'heard';

DELETE FROM paper WHERE kind IN ('call', 'heard');

CREATE TABLE outcome (
  deadline TEXT NOT NULL,
  due BIGINT NOT NULL,
  task TEXT NOT NULL,
  cycle BIGINT NOT NULL,
  warning BIGINT NOT NULL,
  landed BIGINT NOT NULL,
  repaired BIGINT NOT NULL
);
CREATE UNIQUE INDEX outcome_key ON outcome (due, md5(deadline));

CREATE TABLE waiver (
  deadline TEXT NOT NULL,
  due BIGINT NOT NULL,
  task TEXT NOT NULL,
  cycle BIGINT NOT NULL,
  kind TEXT NOT NULL,
  given_by TEXT NOT NULL,
  given BIGINT NOT NULL
);
CREATE UNIQUE INDEX waiver_key ON waiver (due, md5(deadline), given);

CREATE TABLE channel_error (
  channel TEXT PRIMARY KEY,
  error TEXT NOT NULL
);

ALTER TABLE delivery ADD COLUMN receipt TEXT NOT NULL DEFAULT '';
ALTER TABLE delivery ADD COLUMN sent BIGINT NOT NULL DEFAULT 0;
ALTER TABLE delivery ADD COLUMN outcome TEXT NOT NULL DEFAULT 'UNKNOWN';
CREATE INDEX delivery_awaited ON delivery (channel) WHERE outcome = 'AWAITED';
