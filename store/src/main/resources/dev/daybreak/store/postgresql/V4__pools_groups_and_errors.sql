-- The tables are those of ../sqlite, which explains them.

ALTER TABLE task ADD COLUMN pool TEXT NOT NULL DEFAULT '';
ALTER TABLE task ADD COLUMN slots BIGINT NOT NULL DEFAULT 1;
ALTER TABLE task ADD COLUMN pool_size BIGINT NOT NULL DEFAULT 0;
ALTER TABLE task ADD COLUMN inside TEXT NOT NULL DEFAULT '';
ALTER TABLE task ADD COLUMN part_of TEXT NOT NULL DEFAULT '[]';

CREATE TABLE run_error (
  cycle BIGINT NOT NULL,
  task TEXT NOT NULL,
  ended BIGINT NOT NULL,
  excerpt TEXT NOT NULL
);
CREATE UNIQUE INDEX run_error_key ON run_error (cycle, md5(task));
