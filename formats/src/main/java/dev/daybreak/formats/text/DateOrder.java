package dev.daybreak.formats.text;

/** How to read a date such as 01/02/2026. */
public enum DateOrder {
  DMY,
  MDY
}
