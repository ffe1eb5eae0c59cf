-- The tables are those of ../sqlite, which explains them.

ALTER TABLE attempt ADD COLUMN fired BIGINT NOT NULL DEFAULT 0;
ALTER TABLE task ADD COLUMN since TEXT;
