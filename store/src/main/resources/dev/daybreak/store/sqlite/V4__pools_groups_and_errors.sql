-- part_of is a JSON array of the groups that a deadline can name, such as dag:etl.
ALTER TABLE task ADD COLUMN pool TEXT NOT NULL DEFAULT '';
ALTER TABLE task ADD COLUMN slots INTEGER NOT NULL DEFAULT 1;
ALTER TABLE task ADD COLUMN pool_size INTEGER NOT NULL DEFAULT 0;
ALTER TABLE task ADD COLUMN inside TEXT NOT NULL DEFAULT '';
ALTER TABLE task ADD COLUMN part_of TEXT NOT NULL DEFAULT '[]';

-- The last lines that a run's latest failed attempt wrote, with secrets masked.
CREATE TABLE run_error (
  cycle INTEGER NOT NULL,
  task TEXT NOT NULL,
  ended INTEGER NOT NULL,
  excerpt TEXT NOT NULL
);
CREATE UNIQUE INDEX run_error_key ON run_error (cycle, task);
