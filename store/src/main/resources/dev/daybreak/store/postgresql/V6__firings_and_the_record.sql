-- The tables are those of ../sqlite, which explains them.

ALTER TABLE attempt ADD COLUMN fired BIGINT NOT NULL DEFAULT 0;
ALTER TABLE task ADD COLUMN since TEXT;

ALTER TABLE outcome ADD COLUMN runs TEXT NOT NULL DEFAULT '[]';
ALTER TABLE outcome ADD COLUMN changed BIGINT NOT NULL DEFAULT 0;
ALTER TABLE outcome ADD COLUMN fixed BIGINT NOT NULL DEFAULT 1;
UPDATE outcome SET runs = json_build_array(json_build_array(task, cycle))::text WHERE task <> '';
ALTER TABLE outcome DROP COLUMN task;
ALTER TABLE outcome DROP COLUMN cycle;
CREATE INDEX outcome_by_deadline ON outcome (md5(deadline), due);

DROP TABLE schedule_digest;
CREATE TABLE deadline_terms (
  deadline TEXT NOT NULL,
  digest TEXT NOT NULL,
  fixed_up_to BIGINT NOT NULL
);
CREATE UNIQUE INDEX deadline_terms_key ON deadline_terms (md5(deadline));

CREATE TABLE pipeline_schedule (
  task TEXT NOT NULL,
  periods TEXT NOT NULL,
  follows BIGINT NOT NULL
);
CREATE UNIQUE INDEX pipeline_schedule_key ON pipeline_schedule (md5(task));

CREATE TABLE inferred_cutoff (
  deadline TEXT NOT NULL,
  seconds BIGINT NOT NULL
);
INSERT INTO inferred_cutoff
SELECT split_part(name, chr(10), 1), max((seconds - 1) / 86400 * 86400) FROM due_gap WHERE seconds > 86400 GROUP BY 1;
DROP TABLE due_gap;
