/**
 * What the tests of several modules share: PostgreSQL, a stand-in HTTP server and the test data.
 */
package dev.daybreak.testing;
