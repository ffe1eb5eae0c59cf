ALTER TABLE attempt ADD COLUMN fired INTEGER NOT NULL DEFAULT 0;
ALTER TABLE task ADD COLUMN since TEXT;

-- runs is a JSON array of each promised run's task and cycle. changed is the latest time in their rows, or 0.
-- An outcome is fixed once its deadline, or the graph under it, has been edited.
ALTER TABLE outcome ADD COLUMN runs TEXT NOT NULL DEFAULT '[]';
ALTER TABLE outcome ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outcome ADD COLUMN fixed INTEGER NOT NULL DEFAULT 1;
UPDATE outcome SET runs = json_array(json_array(task, cycle)) WHERE task <> '';
ALTER TABLE outcome DROP COLUMN task;
ALTER TABLE outcome DROP COLUMN cycle;
CREATE INDEX outcome_by_deadline ON outcome (deadline, due);

DROP TABLE schedule_digest;
CREATE TABLE deadline_terms (
  deadline TEXT NOT NULL,
  digest TEXT NOT NULL,
  fixed_up_to INTEGER NOT NULL
);
CREATE UNIQUE INDEX deadline_terms_key ON deadline_terms (deadline);

-- What was stated and assumed about the firings of a task's pipeline. periods is a JSON array, oldest first.
CREATE TABLE pipeline_schedule (
  task TEXT NOT NULL,
  periods TEXT NOT NULL,
  follows INTEGER NOT NULL
);
CREATE UNIQUE INDEX pipeline_schedule_key ON pipeline_schedule (task);

-- The deadlines whose runs were counted for a later due than the first, and the cutoff that says so.
CREATE TABLE inferred_cutoff (
  deadline TEXT NOT NULL,
  seconds INTEGER NOT NULL
);
INSERT INTO inferred_cutoff
SELECT substr(name, 1, instr(name, char(10)) - 1), max((seconds - 1) / 86400 * 86400) FROM due_gap WHERE seconds > 86400 GROUP BY 1;
DROP TABLE due_gap;
