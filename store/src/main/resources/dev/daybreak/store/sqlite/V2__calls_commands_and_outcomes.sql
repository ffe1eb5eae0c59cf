-- One page of an incident, and how far its calling has come.
CREATE TABLE page_call (
  incident TEXT NOT NULL,
  number INTEGER NOT NULL,
  route INTEGER NOT NULL,
  trouble INTEGER NOT NULL,
  page TEXT NOT NULL,
  made INTEGER NOT NULL,
  stage TEXT NOT NULL,
  step INTEGER NOT NULL,
  round INTEGER NOT NULL,
  next_turn INTEGER NOT NULL,
  person TEXT NOT NULL,
  rung INTEGER NOT NULL,
  answered_by TEXT NOT NULL,
  PRIMARY KEY (incident, number)
);
CREATE INDEX page_call_open ON page_call (made) WHERE stage <> 'OVER';

INSERT INTO page_call
SELECT id, CAST(json_extract(body, '$.number') AS INTEGER), 0, 0, json_extract(body, '$.page'), dated,
       json_extract(body, '$.stage'), CAST(json_extract(body, '$.step') AS INTEGER),
       CAST(json_extract(body, '$.round') AS INTEGER), CAST(json_extract(body, '$.next') AS INTEGER), '', 0,
       json_extract(body, '$.by')
FROM paper WHERE kind = 'call';

-- A command from a chat service or a phone. It is stored before it is run.
CREATE TABLE command (
  channel TEXT NOT NULL,
  id TEXT NOT NULL,
  identity TEXT NOT NULL,
  words TEXT NOT NULL,
  heard INTEGER NOT NULL,
  done INTEGER NOT NULL
);
CREATE UNIQUE INDEX command_key ON command (channel, id);
CREATE INDEX command_undone ON command (heard) WHERE done = 0;

INSERT INTO command
SELECT substr(id, 1, instr(id, ' ') - 1), substr(id, instr(id, ' ') + 1), '', '', dated, 1
FROM paper WHERE kind = 'heard';

DELETE FROM paper WHERE kind IN ('call', 'heard');

-- The task and cycle are the occurrence's last promised run. The task is empty if it has none.
CREATE TABLE outcome (
  deadline TEXT NOT NULL,
  due INTEGER NOT NULL,
  task TEXT NOT NULL,
  cycle INTEGER NOT NULL,
  warning INTEGER NOT NULL,
  landed INTEGER NOT NULL,
  repaired INTEGER NOT NULL
);
CREATE UNIQUE INDEX outcome_key ON outcome (due, deadline);

CREATE TABLE waiver (
  deadline TEXT NOT NULL,
  due INTEGER NOT NULL,
  task TEXT NOT NULL,
  cycle INTEGER NOT NULL,
  kind TEXT NOT NULL,
  given_by TEXT NOT NULL,
  given INTEGER NOT NULL
);
CREATE UNIQUE INDEX waiver_key ON waiver (due, deadline, given);

-- A channel is here from a failed send until one succeeds.
CREATE TABLE channel_error (
  channel TEXT PRIMARY KEY,
  error TEXT NOT NULL
);

ALTER TABLE delivery ADD COLUMN receipt TEXT NOT NULL DEFAULT '';
ALTER TABLE delivery ADD COLUMN sent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE delivery ADD COLUMN outcome TEXT NOT NULL DEFAULT 'UNKNOWN';
CREATE INDEX delivery_awaited ON delivery (channel) WHERE outcome = 'AWAITED';
